//! Promote, deprecate, mark Defective and restore.

use async_trait::async_trait;
use maud::{Markup, html};

use super::{Act, Brief, Done, check_seen, decision, reason_field, seen_field};
use crate::domain::lifecycle::{Action, Status, Verdict};
use crate::domain::overview::Happening;
use crate::domain::version::Version;
use crate::domain::{Code, Error, IdempotencyKey, Result};
use crate::orchestrator::{Impact, Rehearsal};
use crate::server::console::layout::trail_to_version;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge};
use crate::server::console::visit::Visit;

const MOST_LISTED: usize = 100;

pub struct Transition {
    version: Version,
    action: Action,
    rehearsal: Rehearsal,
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
impl Act for Transition {
    async fn load(visit: &Visit) -> Result<Self> {
        let (orchestrator, action) = (visit.orchestrator(), visit.action()?);
        let detail = orchestrator.version(&visit.path("module")?, &visit.path("version")?).await?;
        let rehearsal = orchestrator.rehearse(&detail.version, action).await?;
        Ok(Self { version: detail.version, action, rehearsal })
    }

    fn check(&self, visit: &Visit) -> Result<()> {
        visit.require(&[self.action.permission()])?;
        if self.rehearsal.verdict.clone()? == Verdict::AlreadyThere {
            let status = self.version.lifecycle_status.title();
            return Err(Error::new(
                Code::Conflict,
                format!("{} is already {status}", self.version),
            ));
        }
        Ok(())
    }

    async fn brief(&self, visit: &Visit) -> Result<Brief> {
        let Self { version, action, rehearsal } = self;
        let orchestrator = visit.orchestrator();
        // After an incident there is no Default, and it is the withdrawn one that environments run.
        let withdrawn = rehearsal.withdrawn.as_ref().filter(|it| it.version.uuid != version.uuid);
        let outgoing = rehearsal.default.as_ref().or(withdrawn);
        let impact = orchestrator.impact(version, *action, outgoing).await?;
        let mut events =
            orchestrator.events(&(&version.module_slug).into(), &version.uuid.into()).await?;
        let latest = events.pop().map(|event| Happening::of(version, event));
        let slug = &version.module_slug;
        let default = match self.default() {
            Some(default) => {
                html! { a.number href=(links::version(default)) { (default.number()) } }
            }
            None => parts::quiet("None"),
        };
        Ok(Brief {
            title: match action {
                Action::MarkDefective => format!("Mark {version} Defective"),
                _ => format!("{} {version}", label(*action)),
            },
            trail: trail_to_version(version),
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
                (reason_field(visit))
            },
            button: label(*action).into(),
            is_final: *action == Action::MarkDefective,
        })
    }

    async fn run(&self, visit: &Visit, key: &IdempotencyKey) -> Result<Option<(String, Done)>> {
        let (version, decision) = (&self.version, decision(visit)?);
        // With another revision it is stale or a replay, and the engine says which.
        let is_current = decision.expected_resource_version == version.resource_version;
        if is_current && self.action.target() == Status::Default {
            check_seen(visit, "Default", self.default())?;
        }
        let (module, uuid) = ((&version.module_slug).into(), version.uuid.into());
        visit.orchestrator().transition(&module, &uuid, self.action, &decision, key).await?;
        let done = match self.action {
            Action::Promote => Done::Promoted,
            Action::Deprecate => Done::Deprecated,
            Action::MarkDefective => Done::Marked,
            Action::Restore => Done::Restored,
        };
        Ok(Some((links::version(version), done)))
    }
}

impl Transition {
    fn default(&self) -> Option<&Version> {
        self.rehearsal.default.as_ref().map(|detail| &detail.version)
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
