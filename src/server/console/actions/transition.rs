//! Promote, deprecate, mark Defective and restore.

use async_trait::async_trait;
use maud::{Markup, html};

use super::{
    Confirmation, FormAction, decision, having_seen, pins, reason_field, rollback, seen_default,
    seen_field,
};
use crate::domain::IdempotencyKey;
use crate::domain::overview::TimelineEntry;
use crate::domain::versions::{Action, ModuleState, Status, Verdict, Version, lifecycle};
use crate::error::{Code, Error, Result};
use crate::orchestrator::Orchestrator;
use crate::server::console::layout::breadcrumbs_of_version;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge};
use crate::server::console::request::ConsoleRequest;
use crate::server::console::success::SuccessMessage;

pub struct TransitionAction {
    version: Version,
    action: Action,
    module: ModuleState,
    predecessor: Option<Version>,
}

pub fn label(action: Action) -> &'static str {
    match action {
        Action::Promote => "Promote",
        Action::Deprecate => "Deprecate",
        Action::MarkDefective => "Mark Defective",
        Action::Restore => "Restore",
    }
}

#[async_trait]
impl FormAction for TransitionAction {
    async fn load(request: &ConsoleRequest) -> Result<Self> {
        let (orchestrator, action) = (request.orchestrator(), request.action()?);
        let detail =
            orchestrator.version(&request.path("module")?, &request.path("version")?).await?;
        let module = orchestrator.module_state(&request.path("module")?).await?;
        Ok(Self {
            version: detail.version,
            action,
            predecessor: orchestrator.predecessor(&module).await?,
            module,
        })
    }

    fn check(&self, request: &ConsoleRequest) -> Result<()> {
        request.require(&[self.action.permission()])?;
        if lifecycle::decide(&self.module, &self.version, self.action)? == Verdict::AlreadyThere {
            let status = self.version.lifecycle_status.title();
            return Err(Error::new(
                Code::Conflict,
                format!("{} is already {status}", self.version),
            ));
        }
        Ok(())
    }

    async fn confirmation(&self, request: &ConsoleRequest) -> Result<Confirmation> {
        let Self { version, action, module, .. } = self;
        let orchestrator = request.orchestrator();
        // After an incident there is no Default, and it is the withdrawn one that environments run.
        let outgoing = module.latest_default.as_ref().filter(|it| it.uuid != version.uuid);
        let impact = orchestrator.impact(version, *action, outgoing).await?;
        let mut events =
            orchestrator.events(&(&version.module_slug).into(), &version.uuid.into()).await?;
        let latest = events.pop().map(|event| TimelineEntry::of(version, event));
        let slug = &version.module_slug;
        let default = parts::version_link_or_none(self.default());
        Ok(Confirmation {
            title: match action {
                Action::MarkDefective => format!("Mark {version} Defective"),
                _ => format!("{} {version}", label(*action)),
            },
            breadcrumbs: breadcrumbs_of_version(version),
            state: parts::facts([
                ("Version", parts::version_badge(slug, version.number(), version.lifecycle_status)),
                ("Revision", html! { (version.resource_version) }),
                ("The Default", default),
                ("Latest event", parts::timeline(slug, latest.as_slice())),
            ]),
            revision: version.resource_version,
            impact: html! {
                (self.consequence()) @if let Some(impact) = &impact { (parts::reach(impact, version.number())) }
            },
            fields: html! {
                (seen_field("Default", self.default()))
                (reason_field(request))
            },
            button: label(*action).into(),
            is_final: *action == Action::MarkDefective,
        })
    }

    async fn run(
        &self,
        request: &ConsoleRequest,
        key: &IdempotencyKey,
    ) -> Result<Option<(String, SuccessMessage)>> {
        let (version, decision) = (&self.version, decision(request)?);
        let seen = (self.action.target() == Status::Default).then(|| seen_default(request));
        let engine = having_seen(request, &version.module_slug, seen.into_iter().collect());
        let (module, uuid) = ((&version.module_slug).into(), version.uuid.into());
        engine.transition(&module, &uuid, self.action, &decision, key).await?;
        let done = match self.action {
            Action::Promote => SuccessMessage::Promoted,
            Action::Deprecate => SuccessMessage::Deprecated,
            Action::MarkDefective => SuccessMessage::Marked,
            Action::Restore => SuccessMessage::Restored,
        };
        Ok(Some((links::version(version), done)))
    }
}

impl TransitionAction {
    fn default(&self) -> Option<&Version> {
        self.module.default_version()
    }

    fn consequence(&self) -> Markup {
        let (number, target) = (self.version.number(), self.action.target());
        html! {
            ul {
                li {
                    b { (number) } " becomes " (Badge::Status(target))
                    @if target == Status::Defective { " for good" }
                }
                @if target == Status::Default {
                    @if let Some(default) = self.default() {
                        li {
                            b { (default.number()) } " becomes " (Badge::Status(Status::Deprecated))
                        }
                    }
                } @else if self.version.lifecycle_status == Status::Default {
                    li { "The module is left without a Default. " (rollback::way_back_note(&self.module, self.predecessor.as_ref())) }
                }
                @if target == Status::Defective { li { (pins::DEFECTIVE_PIN) } }
                li { "No running infrastructure changes." }
            }
        }
    }
}
