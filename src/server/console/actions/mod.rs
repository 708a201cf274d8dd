//! What the console can change. Every action is one page: it shows the present state and the
//! impact, asks why, and comes back with what was typed if the engine refuses.

mod archive;
mod offers;
mod pins;
mod publish;
mod transition;

use std::sync::Arc;

use async_trait::async_trait;
use maud::{Markup, html};

pub use self::archive::Archive;
pub use self::offers::{for_module, for_pin, for_version, offers};
pub use self::pins::{Hold, Note, Pinned, Unpin, needed_to_pin};
pub use self::publish::Publish;
pub use self::transition::Transition;
use super::layout::{Screen, Trail};
use super::parts;
use super::visit::Visit;
use crate::domain::commands::Reasoned;
use crate::domain::version::Version;
use crate::domain::{Code, Error, IdempotencyKey, Result, Revision, limits};
use crate::server::call;

#[async_trait]
pub trait Act: Sized + Send + Sync {
    /// Reads what the address names, as it is now.
    async fn load(visit: &Visit) -> Result<Self>;

    /// Why it cannot be done now, if so. The engine has the last word.
    fn check(&self, visit: &Visit) -> Result<()>;

    async fn brief(&self, visit: &Visit) -> Result<Brief>;

    /// `None` if the form should be looked at once more.
    async fn run(&self, visit: &Visit, key: &IdempotencyKey) -> Result<Option<(String, Done)>>;
}

/// What somebody sees before deciding.
pub struct Brief {
    pub title: String,
    /// Its last page is where "Cancel" leads.
    pub trail: Trail,
    pub state: Markup,
    pub revision: Revision,
    pub impact: Markup,
    pub fields: Markup,
    pub button: String,
    pub is_final: bool,
}

/// What the next page confirms. It travels in the address, so it is a name and never free text.
#[derive(Clone, Copy, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Done {
    Published,
    Promoted,
    Deprecated,
    Marked,
    Restored,
    Archived,
    Unarchived,
    Pinned,
    Unpinned,
    Noted,
}

impl Done {
    pub fn message(self) -> &'static str {
        match self {
            Self::Published => "The version was published as Proposed.",
            Self::Promoted => "The version was promoted.",
            Self::Deprecated => "The version was deprecated.",
            Self::Marked => "The version was marked Defective.",
            Self::Restored => "The version was restored.",
            Self::Archived => "The module was archived.",
            Self::Unarchived => "The module was unarchived.",
            Self::Pinned => "The environment was pinned.",
            Self::Unpinned => "The pin was removed.",
            Self::Noted => "The note was added.",
        }
    }
}

pub async fn conduct<A: Act>(visit: Arc<Visit>) -> Result<Screen> {
    let mut act = A::load(&visit).await?;
    let (mut key, mut failure) = (IdempotencyKey::random(), None);
    if visit.form.is_some() {
        // Without `check`: a form that is sent twice must reach the engine, which replays it.
        let sent = visit.field("key")?;
        match act.run(&visit, &sent).await {
            Ok(Some((address, done))) => {
                return Ok(Screen::Redirect(format!("{address}?done={done}")));
            }
            Ok(None) => {}
            Err(error) => {
                failure = Some(call::for_caller(error));
                act = A::load(&visit).await?;
            }
        }
        // A refusal leaves the key free, and after a fault it is what makes another try safe.
        if failure.as_ref().is_none_or(|error| error.code != Code::KeyReused) {
            key = sent;
        }
    }
    let (brief, obstacle) = (act.brief(&visit).await?, act.check(&visit).err());
    let body = form(&visit, &brief, &key, failure.as_ref(), obstacle.as_ref());
    Ok(Screen::page(brief.title, brief.trail, body).failing(failure.or(obstacle).as_ref()))
}

fn form(
    visit: &Visit,
    brief: &Brief,
    key: &IdempotencyKey,
    failure: Option<&Error>,
    obstacle: Option<&Error>,
) -> Markup {
    let is_news = |obstacle: &&Error| failure.is_none_or(|failure| failure.code != obstacle.code);
    html! {
        div.sheet {
            h1 { (brief.title) }
            @if let Some(error) = failure { (parts::alert(&in_console_terms(error))) }
            @if let Some(error) = obstacle.filter(is_news) {
                (parts::alert(error))
            }
            (parts::section("state", "Current state", Ok(brief.state.clone())))
            @if obstacle.is_none() {
                (parts::section("impact", "Impact", Ok(brief.impact.clone())))
            }
            form.card method="post" {
                input type="hidden" name="form_token" value=(visit.form_token);
                input type="hidden" name="key" value=(key);
                input type="hidden" name="revision" value=(brief.revision);
                @if obstacle.is_none() || visit.form.is_some() { (brief.fields) }
                div.buttons {
                    @if obstacle.is_none() {
                        button.primary.danger[brief.is_final] { (brief.button) }
                    }
                    @if let Some((name, address)) = brief.trail.last() {
                        a href=(address) {
                            @if obstacle.is_none() { "Cancel" } @else { "Back to " (name) }
                        }
                    }
                }
            }
        }
    }
}

/// The form carries revisions and keys by itself, so advice on choosing them would only puzzle.
fn in_console_terms(error: &Error) -> Error {
    match error.code {
        Code::StaleRevision => error.clone().hint(
            "Somebody changed it after you opened this page, so nothing was done. Below is how \
             it stands now, and what you typed.",
        ),
        Code::KeyReused => Error::new(error.code, "this form was sent before, with other contents")
            .hint("The first took effect, and this one did not."),
        _ => error.clone(),
    }
}

fn decision(visit: &Visit) -> Result<Reasoned> {
    Ok(Reasoned {
        reason: visit.field("reason")?,
        expected_resource_version: visit.field("revision")?,
    })
}

/// Carries which version held a place, such as the Default, when the impact was shown. No revision
/// covers that.
fn seen_field(name: &str, holder: Option<&Version>) -> Markup {
    html! { input type="hidden" name=(name) value=[holder.map(Version::number)]; }
}

fn check_seen(visit: &Visit, name: &str, holder: Option<&Version>) -> Result<()> {
    if visit.typed(name, "") == holder.map_or("", Version::number) {
        return Ok(());
    }
    Err(Error::new(Code::StaleRevision, format!("the module's {name} version has changed")))
}

fn reason_field(visit: &Visit) -> Markup {
    prose_field(visit, "reason", "Reason", "The history keeps it, with your name.")
}

fn prose_field(visit: &Visit, name: &str, label: &str, help: &str) -> Markup {
    html! {
        label for=(name) { (label) }
        textarea id=(name) name=(name) rows="3" required maxlength=(limits::REASON_CHARS) {
            (contents(visit.typed(name, "")))
        }
        p.help { (help) }
    }
}

/// A browser drops the first line break of a `textarea`, so it gets one to drop.
fn contents(text: &str) -> String {
    format!("\n{text}")
}
