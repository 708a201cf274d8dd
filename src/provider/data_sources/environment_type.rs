use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use tf_provider::schema::Schema;

use super::ManagedDataSource;
use crate::domain::Slug;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::report::Reporter;
use crate::provider::values::*;

#[derive(Serialize, Deserialize)]
pub struct EnvironmentTypeDataSource {
    id: Text,
}

#[async_trait]
impl ManagedDataSource for EnvironmentTypeDataSource {
    const NAME: &'static str = "environment_type";
    type Attributes = Json;

    fn schema() -> Schema {
        schema(
            "A kind of environment.",
            [
                required("id", STRING, "The type's id."),
                computed("display_name", STRING, "Its name for people."),
                computed("is_production", BOOL, "Whether its environments count as production."),
                computed("uuid", STRING, "Its permanent identity."),
            ],
        )
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<Slug>("id", &self.id);
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Json> {
        let found = cx.orchestrator()?.environment_type(&need("id", self.id.parsed())?).await?;
        Ok(json!({
            "id": found.id,
            "display_name": found.display_name,
            "is_production": found.is_production,
            "uuid": found.uuid,
        }))
    }
}
