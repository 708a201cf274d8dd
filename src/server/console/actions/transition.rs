//! Promote, deprecate, mark Defective and restore.

use async_trait::async_trait;
use maud::{Markup, html};

use super::{Confirmation, FormAction, check_seen, decision, reason_field, seen_field};
use crate::domain::IdempotencyKey;
use crate::domain::overview::TimelineEntry;
use crate::domain::versions::{Action, Impact, ModuleState, Status, Verdict, Version, lifecycle};
use crate::error::{Code, Error, Result};
use crate::server::console::layout::breadcrumbs_of_version;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge};
use crate::server::console::request::ConsoleRequest;
use crate::server::console::success::SuccessMessage;

const MOST_LISTED: usize = 100;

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
        let (orchestrator, action) = (request.orchestrator(), request.action()?);
        let detail =
            orchestrator.version(&request.path("module")?, &request.path("version")?).await?;
        let module = orchestrator.module_state(&request.path("module")?).await?;
        Ok(Self { version: detail.version, action, module })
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
        let Self { version, action, module } = self;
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
                (self.consequence()) @if let Some(impact) = &impact { (self.reach(impact)) }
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
        // With another revision it is stale or a replay, and the engine says which.
        let is_current = decision.expected_resource_version == version.resource_version;
        if is_current && self.action.target() == Status::Default {
            check_seen(request, "Default", self.default())?;
        }
        let (module, uuid) = ((&version.module_slug).into(), version.uuid.into());
        request.orchestrator().transition(&module, &uuid, self.action, &decision, key).await?;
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
                    li { "The module is left without a Default until you restore or promote one." }
                }
                li { "No running infrastructure changes." }
            }
        }
    }

    fn reach(&self, impact: &Impact) -> Markup {
        let (running, old) = (impact.environments.len(), &impact.affected_version);
        let pinned = impact.environments.iter().filter(|it| it.pinned).count();
        let comparison = links::comparison(&impact.module_id, old, self.version.number());
        html! {
            @if let Some(fields) = &impact.changed_fields {
                h3 { "What changes" }
                p {
                    @if fields.is_empty() { "The definition is the same. " }
                    @for (index, field) in fields.iter().enumerate() {
                        code { (field) } @if index + 1 < fields.len() { ", " } @else { ". " }
                    }
                    a href=(comparison) { "See the values" }
                }
            }
            h3 { "Who runs " (old) }
            p {
                b { (parts::count(running, "environment")) } ", " (pinned) " pinned."
                @if impact.unknown_environments > 0 {
                    " " (Badge::Unknown) " " (impact.unknown_environments) " more may or may not."
                }
            }
            ul.names {
                @for it in impact.environments.iter().take(MOST_LISTED) {
                    li {
                        (it.name) " " span.quiet { "(" (it.environment_type) ")" }
                        @if it.pinned { " " (Badge::Pinned) }
                    }
                }
            }
            @if running > MOST_LISTED {
                p {
                    a href={ (links::numbered(&impact.module_id, old)) "#usage" } { "See all " (running) }
                }
            }
        }
    }
}
