//! Restore the preceding Default and withdraw the latest, in one step.

use async_trait::async_trait;
use maud::{Markup, html};

use super::{Confirmation, FormAction, decision, reason_field, seen_field};
use crate::domain::access::Permission;
use crate::domain::versions::{Action, ModuleState, Rollback, Status, Version, way_back};
use crate::domain::{Decision, IdempotencyKey, Revision, Slug};
use crate::error::Result;
use crate::server::console::layout::breadcrumbs_of_module;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge};
use crate::server::console::request::ConsoleRequest;
use crate::server::console::success::SuccessMessage;

pub struct RollbackAction {
    module: ModuleState,
    predecessor: Option<Version>,
}

pub fn address(module: &Slug) -> String {
    format!("{}/rollback", links::module(module))
}

/// Names the version that can be restored, or says why there is none.
pub fn way_back_note(module: &ModuleState, predecessor: Option<&Version>) -> Markup {
    html! {
        @match way_back(module, predecessor) {
            Ok([_, restorable]) => {
                b { (restorable.number()) } " can be restored. "
                a href=(address(&module.entry.slug)) { "Roll back in one step" }
            }
            Err(error) => (error.sentences()),
        }
    }
}

#[async_trait]
impl FormAction for RollbackAction {
    async fn load(request: &ConsoleRequest) -> Result<Self> {
        let module = request.orchestrator().module_state(&request.path("module")?).await?;
        Ok(Self { predecessor: request.orchestrator().predecessor(&module).await?, module })
    }

    fn check(&self, request: &ConsoleRequest) -> Result<()> {
        request.require(&[Permission::Restore])?;
        way_back(&self.module, self.predecessor.as_ref()).map(drop)
    }

    async fn confirmation(&self, request: &ConsoleRequest) -> Result<Confirmation> {
        let (slug, latest, predecessor) = (
            &self.module.entry.slug,
            self.module.latest_default.as_ref(),
            self.predecessor.as_ref(),
        );
        let badge = |it: Option<&Version>| {
            it.map_or(parts::quiet("None"), |it| {
                parts::version_badge(slug, it.number(), it.lifecycle_status)
            })
        };
        let mut impact = html! {};
        if let Ok([withdrawn, restored]) = way_back(&self.module, predecessor) {
            let reach =
                request.orchestrator().impact(restored, Action::Restore, Some(withdrawn)).await?;
            impact = html! {
                ul {
                    li { b { (restored.number()) } " becomes " (Badge::Status(Status::Default)) }
                    @if withdrawn.lifecycle_status == Status::Default {
                        li { b { (withdrawn.number()) } " becomes " (Badge::Status(Status::Deprecated)) ", with no moment in between" }
                    }
                    li { "No running infrastructure changes." }
                }
                @if let Some(reach) = reach { (parts::reach(&reach, restored.number())) }
            };
        }
        let markable = latest.filter(|it| {
            it.lifecycle_status != Status::Defective
                && request.require(&[Permission::MarkDefective]).is_ok()
        });
        Ok(Confirmation {
            title: format!("Roll {slug} back"),
            breadcrumbs: breadcrumbs_of_module(slug),
            state: parts::facts([
                ("The latest Default", badge(latest)),
                ("The one before", badge(predecessor)),
            ]),
            revision: latest.map_or(Revision::FIRST, |it| it.resource_version),
            impact,
            fields: html! {
                (seen_field("withdrawn", latest)) (seen_field("restored", predecessor)) (reason_field(request))
                @if let Some(latest) = markable {
                    label.check {
                        input type="checkbox" name="defective" value="true" checked[!request.typed("defective", "").is_empty()];
                        "Mark " (latest.number()) " Defective, for good"
                    }
                }
            },
            button: "Roll back".into(),
            is_final: false,
        })
    }

    async fn run(
        &self,
        request: &ConsoleRequest,
        key: &IdempotencyKey,
    ) -> Result<Option<(String, SuccessMessage)>> {
        let (slug, Decision { reason, expected_resource_version }) =
            (&self.module.entry.slug, decision(request)?);
        let command = Rollback {
            withdrawn: request.field("withdrawn")?,
            expected_resource_version,
            restored: request.field("restored")?,
            mark_defective: !request.typed("defective", "").is_empty(),
            reason,
        };
        request.orchestrator().roll_back(&slug.into(), &command, key).await?;
        Ok(Some((links::numbered(slug, &command.restored), SuccessMessage::RolledBack)))
    }
}
