use std::collections::BTreeSet;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::{AttributeType, Schema};
use uuid::Uuid;

use super::pin_target::{Phase, require_either, uuid_by_name};
use super::receipt::{self, ReceiptChange, or_unknown};
use crate::domain::environments::{
    BulkAction, BulkCommand, BulkItem, BulkPreview, BulkResult, BulkSelection, EnvironmentRef,
    PinFilter, PinStatus,
};
use crate::domain::{IdempotencyKey, Reason, Slug};
use crate::format::json;
use crate::provider::attributes::*;
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::failure::Outcome;
use crate::provider::managed::ManagedResource;
use crate::provider::report::Reporter;
use crate::provider::session::Subject;
use crate::provider::values::*;

#[derive(Clone, Serialize, Deserialize)]
pub struct PinBulkOperation {
    module_id: Text,
    environments: Value<Vec<Text>>,
    module_uuid: Text,
    environment_uuids: Value<Vec<Text>>,
    action: Text,
    reason: Text,
    confirm_defective_version_uuids: Value<Vec<Text>>,
    id: Text,
    preview_fingerprint: Text,
    pins_json: Text,
}

impl PinBulkOperation {
    fn selection(&self) -> Option<BulkSelection> {
        Some(BulkSelection {
            action: self.action.parsed()?,
            module_uuid: self.module_uuid.parsed()?,
            environment_uuids: uuids(&self.environment_uuids)?,
            confirm_defective_version_uuids: uuids(&self.confirm_defective_version_uuids)?,
        })
    }

    async fn with_uuids(mut self, cx: &mut Context<'_>, phase: Phase) -> Outcome<Self> {
        if self.module_uuid.is_null() {
            let module = match self.module_id.parsed() {
                Some(id) => phase.module(cx, &id).await?,
                None => None,
            };
            self.module_uuid = uuid_by_name("module_id", &self.module_uuid, module)?;
        }
        if self.environment_uuids.is_null() {
            let mut found = Vec::new();
            for name in self.environments.iter().flatten().filter_map(TextExt::parsed) {
                found.extend(phase.environment(cx, &name).await?.map(|it| text(it.uuid)));
            }
            let is_complete =
                self.environments.as_ref_option().is_some_and(|all| all.len() == found.len());
            self.environment_uuids = if is_complete { found.into() } else { Value::Unknown };
        }
        Ok(self)
    }

    fn describe(&self) -> String {
        let count = or_unknown(uuids(&self.environment_uuids).map(|uuids| uuids.len()));
        format!(
            "{} module {} in {count} environments",
            or_unknown(self.action.known()),
            or_unknown(self.module_id.known().or(self.module_uuid.known()))
        )
    }

    /// A confirmation, like a revision, only matters until the operation has run.
    fn change_from(&self, prior: &Self) -> ReceiptChange {
        ReceiptChange::of(self.module_uuid.known().map(|_| self.module_uuid == prior.module_uuid))
            .max(ReceiptChange::of(self.action.known().map(|_| self.action == prior.action)))
            .max(ReceiptChange::of(
                uuids(&self.environment_uuids)
                    .map(|now| Some(now) == uuids(&prior.environment_uuids)),
            ))
            .max(ReceiptChange::of_reason(
                self.reason.parsed::<Reason>().map(|reason| Some(reason) == prior.reason.parsed()),
            ))
    }

    fn with_unknown_results(self, cx: &Context<'_>) -> Self {
        if let Some(module) = self.module_uuid.parsed::<Uuid>() {
            cx.note_planned(Subject::PinsOf(module));
            cx.note_planned(Subject::OperationsOn(module.to_string()));
        }
        Self {
            id: Value::Unknown,
            preview_fingerprint: Value::Unknown,
            pins_json: Value::Unknown,
            ..self
        }
    }

    async fn preview(&self, cx: &mut Context<'_>, selection: &BulkSelection) -> Outcome<()> {
        let preview = cx.orchestrator()?.preview_bulk(selection).await?;
        let has_planned_changes = cx.is_planned(&Subject::PinsOf(selection.module_uuid));
        if !has_planned_changes && self.completed(cx, &preview).await?.is_some() {
            cx.warn_reusing(format_args!("The operation ({})", self.describe()));
            return Ok(());
        }
        let line = |item: &BulkItem| {
            let outcome = match (&item.problem, item.version_uuid) {
                (Some(problem), _) => format!("not eligible: {problem}"),
                _ if item.idempotent_match => "already pinned".into(),
                (None, version) => format!("{} version {}", preview.action, or_unknown(version)),
            };
            format!(
                "\n  {}{}: {outcome}",
                item.name(),
                if item.production { " (production)" } else { "" }
            )
        };
        let verdict = if preview.eligible {
            "As things stand"
        } else {
            "Unless an earlier step changes this, the apply fails and changes no pin"
        };
        cx.report.warn(
            format!("Preview: {}", self.describe()),
            format!("{verdict}:{}", preview.items.iter().map(line).collect::<String>()),
        );
        Ok(())
    }

    /// This operation, if it is the last thing that happened to each pin. Once its effect is gone
    /// it runs again, which is what makes "pin, unpin, pin" work.
    async fn completed(
        &self,
        cx: &Context<'_>,
        preview: &BulkPreview,
    ) -> Outcome<Option<BulkResult>> {
        let (orchestrator, action) = (cx.orchestrator()?, preview.action);
        let has_effect = |item: &BulkItem| {
            if action == BulkAction::Pin {
                item.idempotent_match
            } else {
                item.pin_id.is_none() && !item.project_id.is_empty()
            }
        };
        if cx.replacing || !preview.items.iter().all(has_effect) {
            return Ok(None);
        }
        let (mut pins, mut operations) = (Vec::new(), BTreeSet::new());
        for item in &preview.items {
            let filter = PinFilter {
                environment_uuid: Some(item.environment_uuid),
                module_uuid: Some(preview.module_uuid),
                include_removed: true,
            };
            let Some(latest) = orchestrator.pins(filter).await?.into_iter().next() else {
                return Ok(None);
            };
            let events = orchestrator.pin_events(latest.id).await?;
            let ours = events.iter().find(|event| {
                event.event_type == action.event_type()
                    && event.reason.as_deref() == self.reason.known().map(str::trim)
            });
            match ours.and_then(|event| event.bulk_operation_id) {
                Some(operation) => _ = operations.insert(operation),
                None if latest.status == PinStatus::Active => {}
                None => return Ok(None),
            }
            pins.push(latest);
        }
        Ok(operations.last().map(|&operation_id: &Uuid| BulkResult { operation_id, action, pins }))
    }

    async fn run(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        let config = config.with_uuids(cx, Phase::Apply).await?;
        let (orchestrator, selection) =
            (cx.orchestrator()?, need("environment_uuids", config.selection())?);
        let preview = orchestrator.preview_bulk(&selection).await?;
        let result = match config.completed(cx, &preview).await? {
            Some(earlier) => earlier,
            None => {
                preview.check_eligible()?;
                let command = BulkCommand {
                    selection,
                    preview_fingerprint: preview.fingerprint.clone(),
                    reason: need("reason", config.reason.parsed())?,
                };
                orchestrator
                    .run_bulk(&command, &IdempotencyKey::derived(&(&command, preview.operation_id)))
                    .await?
            }
        };
        Ok(Self {
            module_uuid: config.module_uuid,
            environment_uuids: config.environment_uuids,
            id: text(result.operation_id),
            preview_fingerprint: text(preview.fingerprint),
            pins_json: text(json::to_string(&result.pins)),
            ..self
        })
    }
}

#[async_trait]
impl ManagedResource for PinBulkOperation {
    const NAME: &'static str = "module_version_pin_bulk_operation";

    fn schema() -> Schema {
        let strings = || AttributeType::Set(Box::new(STRING));
        schema(
            "A receipt for pinning or unpinning many environments, all or nothing. The plan \
             previews it. It is never replaced, and destroying it undoes nothing.",
            [
                optional("module_id", STRING, "The module's id."),
                optional(
                    "environments",
                    strings(),
                    "1 to 500 environments, each as `<project>/<id>`.",
                ),
                defaulted("module_uuid", STRING, "The module's UUID, in place of `module_id`."),
                defaulted(
                    "environment_uuids",
                    strings(),
                    "Their UUIDs, in place of `environments`.",
                ),
                required(
                    "action",
                    STRING,
                    "`pin` holds each on the version that it runs; `unpin` and `discard` remove \
                     pins.",
                ),
                required("reason", STRING, "Why."),
                optional(
                    "confirm_defective_version_uuids",
                    strings(),
                    "The Defective versions that may be pinned.",
                ),
                computed("id", STRING, "The operation's UUID."),
                computed(
                    "preview_fingerprint",
                    STRING,
                    "Of the preview that the apply made and acted on.",
                ),
                computed("pins_json", STRING, "The pins as it left them, as a JSON array."),
            ],
        )
    }

    fn subject(&self) -> Subject {
        Subject::Operation(format!("{} {:?}", self.describe(), uuids(&self.environment_uuids)))
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        require_either(report, ("module_id", &self.module_id), ("module_uuid", &self.module_uuid));
        require_either(
            report,
            ("environments", &self.environments),
            ("environment_uuids", &self.environment_uuids),
        );
        if self.module_id.is_value() && self.module_uuid.is_value() {
            report.invalid("module_id", "cannot stand beside module_uuid");
        }
        if self.environments.is_value() && self.environment_uuids.is_value() {
            report.invalid("environments", "cannot stand beside environment_uuids");
        }
        report.parse::<Slug>("module_id", &self.module_id);
        report
            .check("environments", &self.environments, |all| BulkSelection::check_count(all.len()));
        for name in self.environments.iter().flatten() {
            report.parse::<EnvironmentRef>("environments", &configured_or(name, text("")));
        }
        report.uuid("module_uuid", &self.module_uuid);
        report.keyword::<BulkAction>("action", &self.action);
        report.parse::<Reason>("reason", &self.reason);
        report.check("environment_uuids", &self.environment_uuids, |uuids| {
            BulkSelection::check_count(uuids.len())
        });
        report.uuids("environment_uuids", &self.environment_uuids);
        report.uuids("confirm_defective_version_uuids", &self.confirm_defective_version_uuids);
    }

    /// Names keep the UUIDs that the operation ran with, even once an environment is deleted.
    async fn resolve(mut self, cx: &mut Context<'_>, prior: Option<&Self>) -> Outcome<Self> {
        let is_same = |prior: &&Self| {
            self.action == prior.action
                && self.module_id == prior.module_id
                && self.environments == prior.environments
        };
        if let Some(prior) = prior.filter(is_same) {
            self.module_uuid = configured_or(&self.module_uuid, prior.module_uuid.clone());
            self.environment_uuids =
                configured_or(&self.environment_uuids, prior.environment_uuids.clone());
        }
        self.with_uuids(cx, Phase::Plan).await
    }

    async fn read(self, _: &mut Context<'_>) -> Outcome<Option<Self>> {
        Ok(Some(self))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        if let Some(selection) = self.selection().filter(|_| cx.connection().is_some()) {
            unless_forbidden(self.preview(cx, &selection).await)?;
        }
        Ok(self.with_unknown_results(cx))
    }

    async fn plan_update(self, cx: &mut Context<'_>, prior: Self) -> Outcome<Self> {
        let change = self.change_from(&prior);
        change.announce(cx, self.describe());
        let [before, after] =
            [&prior, &self].map(|state| state.confirm_defective_version_uuids.clone());
        let prior = Self {
            module_id: self.module_id.clone(),
            environments: self.environments.clone(),
            ..prior
        };
        match change {
            ReceiptChange::Same | ReceiptChange::Reworded
                if before.is_null() == after.is_null() =>
            {
                Ok(prior)
            }
            // The CLI insists that state follows an attribute that is added or removed.
            ReceiptChange::Same | ReceiptChange::Reworded => {
                Ok(Self { confirm_defective_version_uuids: after, ..prior })
            }
            ReceiptChange::Undecided => {
                let reason = undecided(&prior.reason, &self.reason);
                Ok(Self {
                    reason,
                    confirm_defective_version_uuids: undecided(&before, &after),
                    ..self
                }
                .with_unknown_results(cx))
            }
            ReceiptChange::Different => self.plan_create(cx).await,
        }
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        self.run(cx, config).await
    }

    async fn update(self, cx: &mut Context<'_>, prior: Self, config: Self) -> Outcome<Self> {
        if self.id == prior.id { Ok(self) } else { self.run(cx, config).await }
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        receipt::forget(cx, self.describe());
        Ok(())
    }
}
