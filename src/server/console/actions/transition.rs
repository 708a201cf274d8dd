//! Promote, deprecate, mark Defective and restore.

use async_trait::async_trait;
use maud::html;

use super::{
    Confirmation, FormAction, decision, outline_field, pins, reason_field, rollback, seen_default,
    seen_field, seen_outline, with_preconditions,
};
use crate::domain::IdempotencyKey;
use crate::domain::overview::TimelineEntry;
use crate::domain::versions::{Action, ModuleState, Status, TransitionEffect, Version, lifecycle};
use crate::engine::Precondition;
use crate::error::{Code, Error, Result};
use crate::server::console::layout::breadcrumbs_of_version;
use crate::server::console::links;
use crate::server::console::parts;
use crate::server::console::request::ConsoleRequest;
use crate::server::console::success::SuccessMessage;

pub struct TransitionAction {
    version: Version,
    action: Action,
    module: ModuleState,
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
        let (orchestrator, action) = (&request.orchestrator, request.action()?);
        let detail =
            orchestrator.version(&request.path("module")?, &request.path("version")?).await?;
        let module = orchestrator.module_state(&request.path("module")?).await?;
        Ok(Self { version: detail.version, action, module })
    }

    fn check(&self, request: &ConsoleRequest) -> Result<()> {
        request.require(&[self.action.permission()])?;
        if lifecycle::decide(&self.module, &self.version, self.action)?
            == TransitionEffect::AlreadyThere
        {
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
        let orchestrator = &request.orchestrator;
        let impact = orchestrator.impact(module, version, *action).await?;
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
                (parts::change_impact(&impact, version.number()))
                @if *action == Action::MarkDefective { p { "That is final. " (pins::DEFECTIVE_PIN) } }
                @if version.lifecycle_status == Status::Default { p { (rollback::rollback_note(request, module)) } }
            },
            fields: html! {
                (seen_field("Default", self.default())) (outline_field(module)) (reason_field(request))
            },
            button: label(*action).into(),
            is_final: *action == Action::MarkDefective,
        })
    }

    fn is_in_effect(&self, _: &ConsoleRequest) -> bool {
        self.version.lifecycle_status == self.action.target()
    }

    async fn run(
        &self,
        request: &ConsoleRequest,
        key: &IdempotencyKey,
    ) -> Result<Option<(String, SuccessMessage)>> {
        let (version, decision) = (&self.version, decision(request)?);
        let own = Precondition::VersionRevision(version.uuid, decision.expected_resource_version);
        let seen = vec![own, seen_default(request), seen_outline(request)];
        let engine = with_preconditions(request, &version.module_slug, seen);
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
}
