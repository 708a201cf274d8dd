//! What the console can change. Every action is one page: it shows the present state and the
//! impact, asks why, and comes back with what was typed if the engine refuses.

mod archive;
mod offers;
mod pins;
mod publish;
mod rollback;
mod transition;

use std::sync::Arc;

use async_trait::async_trait;
use maud::{Markup, html};
use uuid::Uuid;

pub use self::archive::Archive;
pub use self::offers::{for_module, for_pin, for_version, offers};
pub use self::pins::{Note, PinAction, PinnedVersion, Unpin, needed_to_pin};
pub use self::publish::Publish;
pub use self::rollback::{RollbackAction, way_back_note};
pub use self::transition::TransitionAction;
use super::layout::{Breadcrumbs, ConsoleResponse};
use super::request::ConsoleRequest;
use super::success::SuccessMessage;
use super::{links, parts};
use crate::domain::versions::Version;
use crate::domain::{Decision, IdempotencyKey, Revision, Slug, fingerprint};
use crate::engine::{Engine, Seen, SeenFact};
use crate::error::{Code, Error, Result};
use crate::limits;
use crate::server::api_request;

#[async_trait]
pub trait FormAction: Sized + Send + Sync {
    /// Reads what the address names, as it is now.
    async fn load(request: &ConsoleRequest) -> Result<Self>;

    /// Why it cannot be done now, if so. The engine checks it again.
    fn check(&self, request: &ConsoleRequest) -> Result<()>;

    async fn confirmation(&self, request: &ConsoleRequest) -> Result<Confirmation>;

    /// `None` if the form should be looked at once more.
    async fn run(
        &self,
        request: &ConsoleRequest,
        key: &IdempotencyKey,
    ) -> Result<Option<(String, SuccessMessage)>>;

    /// Where to go in place of a form that has done its work, and would otherwise invite a second try.
    fn done_before(
        &self,
        _: &ConsoleRequest,
        _: &IdempotencyKey,
    ) -> Result<Option<(String, SuccessMessage)>> {
        Ok(None)
    }
}

/// What somebody sees before deciding.
pub struct Confirmation {
    pub title: String,
    /// Its last page is where "Cancel" leads.
    pub breadcrumbs: Breadcrumbs,
    pub state: Markup,
    pub revision: Revision,
    pub impact: Markup,
    pub fields: Markup,
    pub button: String,
    pub is_final: bool,
}

pub async fn handle_form<A: FormAction>(request: Arc<ConsoleRequest>) -> Result<ConsoleResponse> {
    let redirect = |(address, done): (String, _)| {
        Ok(ConsoleResponse::Redirect(request.address_saying(&address, done)))
    };
    // The form's key comes from its address, so that Back leads to the same form and not to a new one.
    let id = request.query_text("form");
    let mut key: IdempotencyKey = api_request::parse(
        "form",
        &fingerprint(&(request.engine.caller().actor.uuid, request.uri.path(), id)),
    )?;
    if let Some(draft) =
        request.flag("draft")?.then(|| request.engine.draft(&key)).transpose()?.flatten()
    {
        request.resume(&draft);
    }
    let (mut form_action, mut failure) = (A::load(&request).await?, None);
    if !request.is_submitted {
        if id.is_empty() && form_action.check(&request).is_ok() {
            return Ok(ConsoleResponse::Redirect(links::with_parameter(
                &request.uri,
                "form",
                &Uuid::new_v4().simple().to_string(),
            )));
        }
        if let Some(done) = form_action.done_before(&request, &key)? {
            return redirect(done);
        }
    } else {
        // Without `check`: a form that is sent twice must reach the engine, which replays it.
        let sent = request.field("key")?;
        let before = form_action.done_before(&request, &sent)?;
        match form_action.run(&request, &sent).await {
            Ok(Some(done)) => return redirect(before.unwrap_or(done)),
            Ok(None) => {
                // A page that answers a POST could not be gone back to.
                request.engine.save_draft(&key, &request.draft())?;
                return Ok(ConsoleResponse::Redirect(links::with_parameter(
                    &request.uri,
                    "draft",
                    "true",
                )));
            }
            Err(error) => {
                failure = Some(api_request::for_caller(error));
                form_action = A::load(&request).await?;
            }
        }
        // A refusal leaves the key free, and after a fault it is what makes another try safe.
        key = if failure.as_ref().is_some_and(|error| error.code == Code::KeyReused) {
            IdempotencyKey::random()
        } else {
            sent
        };
    }
    let (confirmation, obstacle) =
        (form_action.confirmation(&request).await?, form_action.check(&request).err());
    let body = form(&request, &confirmation, &key, failure.as_ref(), obstacle.as_ref());
    Ok(ConsoleResponse::page(confirmation.title, confirmation.breadcrumbs, body)
        .failing(failure.or(obstacle).as_ref()))
}

fn form(
    request: &ConsoleRequest,
    confirmation: &Confirmation,
    key: &IdempotencyKey,
    failure: Option<&Error>,
    obstacle: Option<&Error>,
) -> Markup {
    let is_news = |obstacle: &&Error| failure.is_none_or(|failure| failure.code != obstacle.code);
    html! {
        div.sheet {
            h1 { (confirmation.title) }
            @if let Some(error) = failure { (parts::alert(&in_console_terms(error))) }
            @if let Some(error) = obstacle.filter(is_news) {
                (parts::alert(error))
            }
            (parts::section("state", "Current state", Ok(confirmation.state.clone())))
            @if obstacle.is_none() {
                (parts::section("impact", "Impact", Ok(confirmation.impact.clone())))
            }
            form.card method="post" {
                input type="hidden" name="form_token" value=(request.form_token);
                input type="hidden" name="key" value=(key);
                input type="hidden" name="revision" value=(confirmation.revision);
                @if obstacle.is_none() || request.has_form() { (confirmation.fields) }
                div.buttons {
                    @if obstacle.is_none() {
                        button.primary.danger[confirmation.is_final] { (confirmation.button) }
                    }
                    @if let Some((name, address)) = confirmation.breadcrumbs.last() {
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

fn decision(request: &ConsoleRequest) -> Result<Decision> {
    Ok(Decision {
        reason: request.field("reason")?,
        expected_resource_version: request.field("revision")?,
    })
}

/// Carries which version was the Default, or Proposed, when the impact was shown. No revision
/// covers that.
fn seen_field(name: &str, holder: Option<&Version>) -> Markup {
    html! { input type="hidden" name=(name) value=[holder.map(Version::number)]; }
}

/// The engine, for a command that is refused unless `facts` still hold.
fn having_seen(request: &ConsoleRequest, module: &Slug, facts: Vec<SeenFact>) -> Engine {
    request.engine.having_seen(Seen { module: module.clone(), facts })
}

fn seen_default(request: &ConsoleRequest) -> SeenFact {
    SeenFact::Default(request.typed("Default", "").into())
}

fn reason_field(request: &ConsoleRequest) -> Markup {
    prose_field(request, "reason", "Reason", "The history keeps it, with your name.")
}

fn prose_field(request: &ConsoleRequest, name: &str, label: &str, help: &str) -> Markup {
    html! {
        label for=(name) { (label) }
        textarea id=(name) name=(name) rows="3" required maxlength=(limits::REASON_CHARS) {
            (contents(request.typed(name, "")))
        }
        p.help { (help) }
    }
}

/// A browser drops the first line break of a `textarea`, so it gets one to drop.
fn contents(text: &str) -> String {
    format!("\n{text}")
}
