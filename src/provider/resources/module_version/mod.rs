mod apply;
mod plan;
mod status_plan;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::import_id;
use crate::domain::versions::{
    Definition, Generation, Publication, Status, Version, VersionChange, lifecycle,
};
use crate::domain::{Reason, SemVer, Slug, VersionRef};
use crate::error::{Code, Error};
use crate::format::json;
use crate::plugin::Identity;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::{Failure, Outcome};
use crate::provider::managed::{ManagedResource, changed};
use crate::provider::report::Reporter;
use crate::provider::session::Subject;
use crate::provider::values::*;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ModuleVersionResource {
    module_id: Text,
    semantic_version: Text,
    definition: Text,
    lifecycle_status: Text,
    transition_reason: Text,
    supersede_reason: Text,
    id: Text,
    resource_version: Value<Number>,
    verification_status: Text,
    configured_status: Text,
    store_id: Text,
}

impl ModuleVersionResource {
    fn name(&self) -> String {
        let [module, number] =
            [&self.module_id, &self.semantic_version].map(|part| part.known().unwrap_or("?"));
        format!("{module} {number}")
    }

    fn address(&self) -> Outcome<(Slug, VersionRef)> {
        Ok((need("module_id", self.module_id.parsed())?, need("id", self.id.parsed())?))
    }

    fn publication(&self) -> Option<Publication> {
        Some(Publication::new(self.semantic_version.parsed()?, self.definition.document()?))
    }

    fn change(&self, from: Option<Status>, to: Status) -> Outcome<VersionChange> {
        let number = need("semantic_version", self.semantic_version.parsed())?;
        Ok(VersionChange { number, from, to, supersedes: !self.supersede_reason.is_null() })
    }

    /// The configured reason, which a move to `status` cannot do without.
    fn reason_for(&self, status: Status) -> Outcome<Reason> {
        self.transition_reason.known().unwrap_or_default().parse().map_err(|problem| {
            let error = Error::invalid(format!("transition_reason {problem}")).hint(format!(
                "Say why {} becomes {}; the history keeps it.",
                self.name(),
                status.title()
            ));
            Failure::on("transition_reason", error)
        })
    }

    fn observe(self, version: &Version) -> Self {
        Self {
            id: text(version.uuid),
            lifecycle_status: text(version.lifecycle_status),
            resource_version: number(version.resource_version),
            verification_status: text(&version.verification_status),
            ..self
        }
    }
}

fn check_managed(version: &Version) -> Outcome<()> {
    if version.migration_generation != Generation::V0 {
        return Ok(());
    }
    Err(Error::invalid(format!("{version} predates semantic versions and cannot be managed"))
        .hint("Publish its content under a semantic version.")
        .into())
}

#[async_trait]
impl ManagedResource for ModuleVersionResource {
    const NAME: &'static str = "module_version";
    const IDENTITY: Option<Identity> = Identity::of(&["module_id", "semantic_version"]);

    fn schema() -> Schema {
        schema(
            "An immutable version of a module, and optionally its place in the lifecycle. \
             Destroying it only forgets it.",
            [
                required("module_id", STRING, "The module's id."),
                required(
                    "semantic_version",
                    STRING,
                    "Strict SemVer 2.0, without a leading `v`. Changing it forgets this version \
                     and publishes the new one.",
                ),
                required(
                    "definition",
                    STRING,
                    "The complete definition, as a JSON object. It can never change under the \
                     same number.",
                ),
                defaulted(
                    "lifecycle_status",
                    STRING,
                    "`proposed`, `default`, `deprecated` or `defective`. Left out, it is only \
                     observed. A version that has moved on from this status is left alone, with a \
                     warning.",
                ),
                defaulted(
                    "transition_reason",
                    STRING,
                    "Why the status changes, for the history. Changing it does nothing else.",
                ),
                optional(
                    "supersede_reason",
                    STRING,
                    "If set, a Proposed version that is in the way is deprecated for this reason, \
                     as from `rc.1` to `rc.2`.",
                ),
                store_id(),
                computed("id", STRING, "The version's UUID."),
                computed(
                    "configured_status",
                    STRING,
                    "The `lifecycle_status` that was last applied. It tells a change of \
                     configuration from a change that somebody made in the store.",
                ),
                computed("resource_version", NUMBER, "Grows with each change of status."),
                computed("verification_status", STRING, "Always `unverified`."),
            ],
        )
    }

    fn store_id(&mut self) -> Option<&mut Text> {
        Some(&mut self.store_id)
    }

    fn subject(&self) -> Subject {
        Subject::VersionsOf(self.module_id.clone().unwrap_or_default())
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<Slug>("module_id", &self.module_id);
        report.document::<Definition>("definition", &self.definition);
        report.parse::<Reason>("supersede_reason", &self.supersede_reason);
        let number = report.parse::<SemVer>("semantic_version", &self.semantic_version);
        let status = report.keyword("lifecycle_status", &self.lifecycle_status);
        if let (Some(Status::Default), Some(Err(error))) =
            (status, number.as_ref().map(lifecycle::check_can_be_default))
        {
            report.fail(Failure::on("lifecycle_status", error));
        }
    }

    fn replaced_by(&self, prior: &Self) -> Vec<&'static str> {
        changed!(self, prior; module_id, semantic_version)
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Option<Self>> {
        let (module, version) = self.address()?;
        let version =
            cx.reads()?.version(&module, &version).await.map_err(|error| match error.code {
                Code::NotFound => Error::not_found("version", format_args!("{}", self.name()))
                    .hint(
                        "Versions are never deleted, so the store was restored from a backup that \
                         is older than this state, or is another store. After a restore, remove \
                         the resource with `state rm` and apply, which publishes it again.",
                    ),
                _ => error,
            })?;
        check_managed(&version)?;
        Ok(Some(self.observe(&version)))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        plan::create(cx, self).await
    }

    async fn plan_update(self, cx: &mut Context<'_>, prior: Self) -> Outcome<Self> {
        plan::update(cx, prior, self).await
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        apply::create(cx, self, config).await
    }

    async fn update(self, cx: &mut Context<'_>, prior: Self, config: Self) -> Outcome<Self> {
        apply::update(cx, prior, self, config).await
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        cx.warn_forgotten(
            format_args!("Version {}", self.name()),
            "published versions are permanent",
        );
        Ok(())
    }

    async fn import(cx: &mut Context<'_>, id: &str) -> Outcome<Self> {
        let parts = id.split_once('/').ok_or_else(|| format!("{id:?} has no `/`"));
        let parsed = parts.and_then(|(module, version)| Ok((module.parse()?, version.parse()?)));
        let (module, version) = import_id("<module>/<SemVer or UUID>", parsed)?;
        let orchestrator = cx.orchestrator()?;
        let detail = orchestrator.version(&module, &version).await?;
        check_managed(&detail.version)?;
        let latest = orchestrator.events(&module, &version).await?.pop();
        let imported = Self {
            module_id: text(&detail.version.module_slug),
            semantic_version: text(detail.version.number()),
            definition: text(json::to_string(&detail.to_definition())),
            transition_reason: latest.and_then(|event| event.reason).into(),
            ..Self::default()
        };
        Ok(imported.observe(&detail.version))
    }
}
