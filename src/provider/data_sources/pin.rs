use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::ManagedDataSource;
use crate::domain::environments::pin;
use crate::format::json;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::report::Reporter;
use crate::provider::values::*;

#[derive(Serialize, Deserialize)]
pub struct PinDataSource {
    id: Text,
}

#[derive(Serialize)]
pub struct PinAttributes {
    id: Text,
    project_uuid: String,
    environment_uuid: String,
    module_uuid: String,
    version_uuid: String,
    status: String,
    resource_version: i64,
    activation_event_id: String,
    created_by: String,
    creation_reason: Option<String>,
    events_json: String,
    override_actor: Option<String>,
    override_reason: Option<String>,
    override_operation_id: Option<String>,
    override_deployment_id: Option<String>,
}

#[async_trait]
impl ManagedDataSource for PinDataSource {
    const NAME: &'static str = "module_version_pin";
    type Attributes = PinAttributes;

    fn schema() -> Schema {
        let overrides = ["actor", "reason", "operation_id", "deployment_id"];
        let overrides = overrides.map(|name| {
            computed(&format!("override_{name}"), STRING, "Set only by an upstream server.")
        });
        let attributes = [
            required("id", STRING, "The pin's UUID."),
            computed("project_uuid", STRING, "The project's UUID."),
            computed("environment_uuid", STRING, "The environment's UUID."),
            computed("module_uuid", STRING, "The module's UUID."),
            computed("version_uuid", STRING, "The pinned version's UUID."),
            computed("status", STRING, "`active` or `removed`."),
            computed("resource_version", NUMBER, "Grows with each change of status."),
            computed("activation_event_id", STRING, "The event that created it."),
            computed("created_by", STRING, "The UUID of whoever created it."),
            computed("creation_reason", STRING, "Why it was created."),
            computed("events_json", STRING, "Its history with its notes, as JSON."),
        ];
        schema("A pin and its history.", attributes.into_iter().chain(overrides))
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.uuid("id", &self.id);
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<PinAttributes> {
        let (orchestrator, id) = (cx.orchestrator()?, need("id", self.id.parsed())?);
        let (pin, events) = (orchestrator.pin(id).await?, orchestrator.pin_events(id).await?);
        Ok(PinAttributes {
            id: self.id,
            project_uuid: pin.project_uuid.into(),
            environment_uuid: pin.environment_uuid.into(),
            module_uuid: pin.module_uuid.into(),
            version_uuid: pin.version_uuid.into(),
            status: pin.status.to_string(),
            resource_version: pin.resource_version.get(),
            activation_event_id: pin.activation_event_id.into(),
            created_by: pin.created_by.into(),
            creation_reason: pin::creation_reason(&events).map(str::to_owned),
            events_json: json::to_string(&events),
            override_actor: pin.overriding.override_actor,
            override_reason: pin.overriding.override_reason,
            override_operation_id: pin.overriding.override_operation_id,
            override_deployment_id: pin.overriding.override_deployment_id,
        })
    }
}
