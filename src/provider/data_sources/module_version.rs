use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::ManagedDataSource;
use super::version_summary::VersionSummary;
use crate::domain::versions::Event;
use crate::domain::{ModuleRef, VersionRef};
use crate::format::json;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::{On, Outcome};
use crate::provider::report::Reporter;
use crate::provider::values::*;

#[derive(Serialize, Deserialize)]
pub struct ModuleVersionDataSource {
    module_id: Text,
    id: Text,
    compare_to: Text,
}

#[derive(Serialize)]
pub struct ModuleVersionAttributes {
    module_id: Text,
    compare_to: Text,
    #[serde(flatten)]
    summary: VersionSummary,
    uuid: String,
    verification_status: String,
    module_source_code: Option<String>,
    events: Vec<HistoryItem>,
    active_environment_count: usize,
    definition_json: String,
    lifecycle_events_json: String,
    usage_json: String,
    comparison_json: Option<String>,
}

#[derive(Serialize)]
struct HistoryItem {
    from_status: Option<String>,
    to_status: String,
    reason: Option<String>,
    actor: String,
    created_at: String,
}

impl From<Event> for HistoryItem {
    fn from(event: Event) -> Self {
        Self {
            from_status: event.from_status.map(|status| status.to_string()),
            to_status: event.to_status.to_string(),
            reason: event.reason,
            actor: event.actor_name.unwrap_or_else(|| event.actor.to_string()),
            created_at: event.created_at.to_string(),
        }
    }
}

#[async_trait]
impl ManagedDataSource for ModuleVersionDataSource {
    const NAME: &'static str = "module_version";
    type Attributes = ModuleVersionAttributes;

    fn schema() -> Schema {
        let event = [
            computed("from_status", STRING, "Null for the publication."),
            computed("to_status", STRING, "The status that it moved to."),
            computed("reason", STRING, "Null for the publication."),
            computed(
                "actor",
                STRING,
                "Who did it: their name, or their UUID where no name is known.",
            ),
            computed("created_at", STRING, "When, in RFC 3339."),
        ];
        let own = [
            required("module_id", STRING, "The module's id or UUID."),
            required("id", STRING, "The version's SemVer or UUID. Read back, it is the UUID."),
            optional("compare_to", STRING, "Another version of the module, for `comparison_json`."),
            computed(
                "uuid",
                STRING,
                "The version's UUID. Refer to this, not `id`, which a read that waits for apply \
                 plans as it was written.",
            ),
            computed("verification_status", STRING, "Always `unverified`."),
            computed("module_source_code", STRING, "The code of an inline source."),
            computed("events", list_of(event), "Its history, oldest first."),
            computed(
                "active_environment_count",
                NUMBER,
                "How many environments are known to run it.",
            ),
            computed("definition_json", STRING, "The version with its definition, as JSON."),
            computed("lifecycle_events_json", STRING, "Its history, as JSON."),
            computed("usage_json", STRING, "Who runs it, as JSON."),
            computed(
                "comparison_json",
                STRING,
                "The changes from `id` to `compare_to`, as JSON. Null without `compare_to`.",
            ),
        ];
        schema(
            "One version of a module, with its history and usage.",
            VersionSummary::attributes().into_iter().chain(own),
        )
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<ModuleRef>("module_id", &self.module_id);
        report.parse::<VersionRef>("id", &self.id);
        report.parse::<VersionRef>("compare_to", &self.compare_to);
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<ModuleVersionAttributes> {
        let orchestrator = cx.orchestrator()?;
        let (module, version) =
            (need("module_id", self.module_id.parsed())?, need("id", self.id.parsed())?);
        let detail = orchestrator.version(&module, &version).await?;
        let events = orchestrator.events(&module, &version).await?;
        let usage = orchestrator.usage(&module, &version).await?;
        let comparison = match self.compare_to.parsed() {
            Some(other) => {
                Some(orchestrator.compare(&module, &version, &other).await.on("compare_to")?)
            }
            None => None,
        };
        Ok(ModuleVersionAttributes {
            module_id: self.module_id,
            compare_to: self.compare_to,
            summary: VersionSummary::from(&detail),
            uuid: detail.version.uuid.into(),
            definition_json: json::to_string(&detail),
            lifecycle_events_json: json::to_string(&events),
            usage_json: json::to_string(&usage),
            comparison_json: comparison.as_ref().map(json::to_string),
            verification_status: detail.version.verification_status,
            module_source_code: detail.definition.content.module_source_code,
            events: events.into_iter().map(HistoryItem::from).collect(),
            active_environment_count: usage.active_environment_count,
        })
    }
}
