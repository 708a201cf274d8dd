//! What the console can change. Every action is one page: it shows the present state and the
//! impact, asks why, and comes back with what was typed if the engine refuses.

mod archive;
mod offers;
mod pins;
mod publish;
mod rollback;
mod support;
mod transition;

use std::sync::Arc;

use async_trait::async_trait;
use maud::{Markup, html};
use serde::Serialize;
use uuid::Uuid;

pub use self::archive::Archive;
pub use self::offers::{for_module, for_pin, for_version, offers};
pub use self::pins::{Note, PinAction, PinnedVersion, Unpin, needed_to_pin};
pub use self::publish::Publish;
pub use self::rollback::{RollbackAction, rollback_note};
pub use self::support::{Support, support_address};
pub use self::transition::TransitionAction;
use super::layout::{Breadcrumbs, ConsoleResponse};
use super::request::ConsoleRequest;
use super::success::SuccessMessage;
use super::{links, parts};
use crate::domain::versions::{ModuleState, Version};
use crate::domain::{Decision, IdempotencyKey, Revision, Slug, fingerprint};
use crate::engine::{Precondition, Preconditions};
use crate::error::{Code, Error, Result};
use crate::limits;
use crate::orchestrator::Orchestrator;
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

    /// Whether what the form asks for is so now. A form that is sent again is replayed, and then
    /// its effect may since have been undone.
    fn is_in_effect(&self, _: &ConsoleRequest) -> bool {
        true
    }

    /// A parameter that the form's address must hold. A browser that goes Back loads the address
    /// again and puts back what was ticked, which must not come to mean another version.
    fn subject_parameter(&self) -> Option<(&'static str, String)> {
        None
    }

    /// What became of this key, for a form that would otherwise invite a second try.
    async fn earlier_use(&self, _: &ConsoleRequest, _: &IdempotencyKey) -> Result<KeyUse> {
        Ok(KeyUse::Unused)
    }
}

pub enum KeyUse {
    Unused,
    /// The form has done its work, which this address shows.
    Done(String, SuccessMessage),
    /// Another tab of the form has used it, with other contents.
    Taken,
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
    let redirect =
        |address: &str, done| Ok(ConsoleResponse::Redirect(request.address_saying(address, done)));
    // The form's key comes from its address, so that Back leads to the same form and not to a new one.
    let id = request.query_text("form");
    let form_key = derived_key(&(request.engine.caller().actor.uuid, request.uri.path(), id));
    let draft_name = request.query_text("draft");
    if !draft_name.is_empty()
        && let Some(draft) = request.engine.draft(&derived_key(&(&form_key, draft_name)))?
    {
        request.resume(&draft);
    }
    let mut action = A::load(&request).await?;
    if !request.is_submitted
        && action.check(&request).is_ok()
        && let Some(address) = completed_address(&request, &action)
    {
        return Ok(ConsoleResponse::Redirect(address));
    }

    let mut key = if request.is_submitted { request.field("key")? } else { form_key.clone() };
    loop {
        match action.earlier_use(&request, &key).await? {
            KeyUse::Unused => break,
            KeyUse::Done(address, done) => return redirect(&address, done),
            KeyUse::Taken => key = derived_key(&key),
        }
    }

    let mut failure = None;
    if request.is_submitted {
        // Without `check`: a form that is sent twice must reach the engine, which replays it.
        let outcome = action.run(&request, &key).await;
        action = A::load(&request).await?;
        let error = match outcome {
            Ok(Some((address, done))) if action.is_in_effect(&request) => {
                return redirect(&address, done);
            }
            Ok(Some(_)) => Error::new(
                Code::KeyReused,
                "this form was sent before, and what it did no longer holds",
            )
            .hint("Nothing was done now. Below is how things stand."),
            Ok(None) => return show_as_draft(&request, &form_key),
            Err(error) => in_console_terms(api_request::for_caller(error)),
        };
        // A refusal leaves the key free, and after a fault it is what makes another try safe.
        if error.code == Code::KeyReused {
            key = IdempotencyKey::random();
        }
        failure = Some(error);
    }
    let (confirmation, obstacle) =
        (action.confirmation(&request).await?, action.check(&request).err());
    let body = form(&request, &confirmation, &key, failure.as_ref(), obstacle.as_ref());
    Ok(ConsoleResponse::page(confirmation.title, confirmation.breadcrumbs, body)
        .failing(failure.or(obstacle).as_ref()))
}

fn derived_key(parts: &impl Serialize) -> IdempotencyKey {
    IdempotencyKey::derived(&fingerprint(parts))
}

/// The form's address with its subject and an id, unless it has both.
fn completed_address(request: &ConsoleRequest, action: &impl FormAction) -> Option<String> {
    let id = ("form", Uuid::new_v4().simple().to_string());
    let mut missing: Vec<_> = action.subject_parameter().into_iter().chain([id]).collect();
    missing.retain(|(name, _)| request.query_text(name).is_empty());
    let missing: Vec<_> = missing.iter().map(|(name, value)| (*name, value.as_str())).collect();
    (!missing.is_empty()).then(|| links::with_parameters(&request.uri, &missing))
}

/// A page that answers a POST could not be gone back to. Each draft has a name of its own, so two
/// tabs of one form keep theirs apart.
fn show_as_draft(request: &ConsoleRequest, form_key: &IdempotencyKey) -> Result<ConsoleResponse> {
    let draft = request.draft();
    let name = &fingerprint(&draft)[..16];
    request.engine.save_draft(&derived_key(&(form_key, name)), &draft)?;
    Ok(ConsoleResponse::Redirect(links::with_parameter(&request.uri, "draft", name)))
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
            @if let Some(error) = failure { (parts::alert(error)) }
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
fn in_console_terms(error: Error) -> Error {
    match error.code {
        Code::StaleRevision => error.hint(
            "Somebody changed it after you opened this page, so nothing was done. Below is how \
             it stands now, and what you typed.",
        ),
        Code::KeyReused => Error::new(error.code, "this form was sent before, with other contents")
            .hint("The first took effect, and this one did not."),
        _ => error,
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
fn with_preconditions(
    request: &ConsoleRequest,
    module: &Slug,
    facts: Vec<Precondition>,
) -> Orchestrator {
    Orchestrator::Local(
        request.engine.with_preconditions(Preconditions { module: module.clone(), facts }),
    )
}

fn seen_default(request: &ConsoleRequest) -> Precondition {
    Precondition::Default(request.typed("Default", "").into())
}

fn outline_field(module: &ModuleState) -> Markup {
    html! { input type="hidden" name="outline" value=(module.outline()); }
}

fn seen_outline(request: &ConsoleRequest) -> Precondition {
    Precondition::Outline(request.typed("outline", "").into())
}

fn checkbox(request: &ConsoleRequest, name: &str, label: &str) -> Markup {
    html! {
        label.check {
            input type="checkbox" name=(name) value="true" checked[request.is_ticked(name)];
            (label)
        }
    }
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
