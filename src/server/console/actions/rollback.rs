//! Go back to the preceding Default, or to an earlier release under a new number, in one step.

use async_trait::async_trait;
use maud::{Markup, html};

use super::{
    Confirmation, FormAction, checkbox, decision, outline_field, reason_field, seen_field,
    seen_outline, with_preconditions,
};
use crate::domain::access::Permission;
use crate::domain::versions::{ModuleState, Rollback, RollbackTarget, Status, Version};
use crate::domain::{Decision, IdempotencyKey, Revision, SemVer};
use crate::engine::Precondition;
use crate::error::{Code, Error, Result};
use crate::limits;
use crate::server::console::layout::breadcrumbs_of_module;
use crate::server::console::request::ConsoleRequest;
use crate::server::console::success::SuccessMessage;
use crate::server::console::{links, parts};

pub struct RollbackAction {
    module: ModuleState,
    /// The version that the form is about: the latest Default when it was first opened.
    withdrawn: Option<Version>,
    target: Option<RollbackTarget>,
    is_under_new_number: bool,
}

/// With `to`, the form publishes that version's definition under a new number.
pub fn address(module: &ModuleState, to: Option<&Version>) -> String {
    let path = format!("{}/rollback", links::module(&module.entry.slug));
    let from = ("from", module.latest_default.as_ref().map_or("", Version::number));
    match to {
        Some(to) => links::with(&path, [from, ("to", to.number())]),
        None => links::with(&path, [from]),
    }
}

/// Names the version that can be restored, or says why there is none.
pub fn rollback_note(request: &ConsoleRequest, module: &ModuleState) -> Markup {
    html! {
        @match module.restorable_version() {
            Ok(restorable) => {
                b { (restorable.number()) } " can be restored. "
                @if request.require(&[Permission::Restore]).is_ok() {
                    a href=(address(module, None)) { "Roll back in one step" }
                }
            }
            Err(error) => { (error.message) "." }
        }
    }
}

#[async_trait]
impl FormAction for RollbackAction {
    async fn load(request: &ConsoleRequest) -> Result<Self> {
        let (orchestrator, slug) = (&request.orchestrator, request.path("module")?);
        let module = orchestrator.module_state(&slug).await?;
        let withdrawn = match request.query("from")? {
            Some(from) => Some(orchestrator.version(&slug, &from).await?.version),
            None => module.latest_default.clone(),
        };
        let to = request.query("to")?;
        let target = match &to {
            Some(to) => Some(RollbackTarget {
                version: orchestrator.version(&slug, to).await?.version,
                publish_as: request.field("number").ok().or(module.floor().map(SemVer::next_patch)),
            }),
            None => module
                .predecessor
                .clone()
                .map(|version| RollbackTarget { version, publish_as: None }),
        };
        Ok(Self { module, withdrawn, target, is_under_new_number: to.is_some() })
    }

    fn subject_parameter(&self) -> Option<(&'static str, String)> {
        Some(("from", self.withdrawn.as_ref()?.number().into()))
    }

    /// A number that will not do is refused when the form is sent, so that it can be corrected.
    fn check(&self, request: &ConsoleRequest) -> Result<()> {
        request.require(&Rollback::permissions_for(self.is_under_new_number, false))?;
        if let Some(withdrawn) = &self.withdrawn
            && self.module.pointers().latest != Some(withdrawn.uuid)
        {
            return Err(Error::new(
                Code::Conflict,
                format!("{withdrawn} is no longer the latest Default"),
            )
            .hint("To roll another version back, start from the module's page."));
        }
        let Some(target) = &self.target else { return self.module.restorable_version().map(drop) };
        let publish_as =
            target.publish_as.as_ref().and(self.module.floor()).map(SemVer::next_patch);
        RollbackTarget { version: target.version.clone(), publish_as }.check(&self.module).map(drop)
    }

    async fn confirmation(&self, request: &ConsoleRequest) -> Result<Confirmation> {
        let (slug, withdrawn) = (&self.module.entry.slug, self.withdrawn.as_ref());
        let restored = self.target.as_ref().map(|target| &target.version);
        let badge = |version: Option<&Version>| match version {
            Some(it) => parts::version_badge(slug, it.number(), it.lifecycle_status),
            None => parts::quiet("None"),
        };
        let mut impact = html! {};
        if let Some(target) = self.target.as_ref().filter(|it| it.check(&self.module).is_ok()) {
            let is_marked = request.is_ticked("defective");
            let change =
                request.orchestrator.impact_of_rollback(&self.module, target, is_marked).await?;
            impact = parts::change_impact(&change, target.version.number());
        }
        let markable = withdrawn.filter(|it| {
            it.lifecycle_status != Status::Defective
                && request.require(&[Permission::MarkDefective]).is_ok()
        });
        let number =
            self.target.as_ref().and_then(|it| it.publish_as.as_ref()).map(SemVer::to_string);
        Ok(Confirmation {
            title: format!(
                "Roll {slug} back{}",
                withdrawn.map(|it| format!(" from {}", it.number())).unwrap_or_default()
            ),
            breadcrumbs: breadcrumbs_of_module(slug),
            state: parts::facts([("From", badge(withdrawn)), ("Back to", badge(restored))]),
            revision: withdrawn.map_or(Revision::FIRST, |it| it.resource_version),
            impact,
            fields: html! {
                (seen_field("withdrawn", withdrawn)) (seen_field("restored", restored))
                (outline_field(&self.module))
                @if let Some(number) = &number {
                    label for="number" { "New version number" }
                    input #number name="number" value=(request.typed("number", number)) required
                        maxlength=(limits::SEMVER_CHARS) spellcheck="false";
                    p.help {
                        "The earlier definition is published under this number, and promoted. "
                        "A candidate below it is deprecated."
                    }
                }
                (reason_field(request))
                @if let Some(version) = markable {
                    (checkbox(request, "defective", &format!("Mark {} Defective, for good", version.number())))
                }
            },
            button: "Roll back".into(),
            is_final: false,
        })
    }

    fn is_in_effect(&self, request: &ConsoleRequest) -> bool {
        self.module.default_version().is_some_and(|it| it.number() == self.new_default(request))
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
            publish_as: self.is_under_new_number.then(|| request.field("number")).transpose()?,
            mark_defective: request.is_ticked("defective"),
            reason,
        };
        let own = self
            .withdrawn
            .iter()
            .map(|it| Precondition::VersionRevision(it.uuid, expected_resource_version));
        let engine =
            with_preconditions(request, slug, own.chain([seen_outline(request)]).collect());
        engine.roll_back(&slug.into(), &command, key).await?;
        Ok(Some((links::numbered(slug, self.new_default(request)), SuccessMessage::RolledBack)))
    }
}

impl RollbackAction {
    fn new_default<'a>(&self, request: &'a ConsoleRequest) -> &'a str {
        request.typed(if self.is_under_new_number { "number" } else { "restored" }, "").trim()
    }
}
