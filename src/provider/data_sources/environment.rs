use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use tf_provider::schema::Schema;

use super::ManagedDataSource;
use crate::domain::Slug;
use crate::domain::environments::EnvironmentRef;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::report::Reporter;
use crate::provider::values::*;

#[derive(Serialize, Deserialize)]
pub struct EnvironmentDataSource {
    id: Text,
    project_id: Text,
    delete_rules: Value<bool>,
}

#[async_trait]
impl ManagedDataSource for EnvironmentDataSource {
    const NAME: &'static str = "environment";
    type Attributes = Json;

    fn schema() -> Schema {
        schema(
            "An environment.",
            [
                required("id", STRING, "Its id within the project."),
                required("project_id", STRING, "The project's id."),
                defaulted(
                    "delete_rules",
                    BOOL,
                    "Has no effect. It is here for configurations written for upstream's provider.",
                ),
                computed("env_type_id", STRING, "The environment type's id."),
                computed("display_name", STRING, "Its name for people."),
                computed("labels", string_map(), "Its labels."),
                computed("uuid", STRING, "Its permanent identity."),
                computed("project_uuid", STRING, "The project's UUID."),
                computed("status", STRING, "`active`."),
                computed("status_message", STRING, "Set only by an upstream server."),
                computed("runner_id", STRING, "Set only by an upstream server."),
                computed("created_at", STRING, "When it was created, in RFC 3339."),
                computed("updated_at", STRING, "When it last changed."),
            ],
        )
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<Slug>("id", &self.id);
        report.parse::<Slug>("project_id", &self.project_id);
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Json> {
        let name = EnvironmentRef {
            project: need("project_id", self.project_id.parsed())?,
            id: need("id", self.id.parsed())?,
        };
        let found = cx.orchestrator()?.environment(&name).await?;
        Ok(json!({
            "id": found.id,
            "project_id": found.project_id,
            "env_type_id": found.env_type_id,
            "display_name": found.display_name,
            "labels": found.labels,
            "uuid": found.uuid,
            "project_uuid": found.project_uuid,
            "status": found.status,
            "status_message": found.status_message,
            "runner_id": found.runner_id,
            "created_at": found.created_at,
            "updated_at": found.updated_at,
            "delete_rules": self.delete_rules.unwrap_or_default(),
        }))
    }
}
