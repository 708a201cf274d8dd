use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use tf_provider::schema::Schema;

use super::ManagedDataSource;
use crate::domain::ProviderName;
use crate::domain::catalogue::ProviderRef;
use crate::format::json;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::report::Reporter;
use crate::provider::values::*;

#[derive(Serialize, Deserialize)]
pub struct ModuleProviderDataSource {
    id: Text,
    provider_type: Text,
}

#[async_trait]
impl ManagedDataSource for ModuleProviderDataSource {
    const NAME: &'static str = "provider";
    type Attributes = Json;

    fn schema() -> Schema {
        schema(
            "A Terraform provider that definitions can name in `provider_mapping`.",
            [
                required("id", STRING, "Tells it from others of its type."),
                required("provider_type", STRING, "Such as `aws`."),
                computed("source", STRING, "Its registry address."),
                computed("version_constraint", STRING, "Such as `~> 5.0`."),
                computed("description", STRING, "Its description, if it has one."),
                computed("configuration", STRING, "Its settings, as a JSON object."),
            ],
        )
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<ProviderName>("id", &self.id);
        report.parse::<ProviderName>("provider_type", &self.provider_type);
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Json> {
        let name = ProviderRef {
            provider_type: need("provider_type", self.provider_type.parsed())?,
            id: need("id", self.id.parsed())?,
        };
        let settings = cx.orchestrator()?.provider(&name).await?.settings;
        Ok(json!({
            "id": name.id,
            "provider_type": name.provider_type,
            "source": settings.source,
            "version_constraint": settings.version_constraint,
            "description": non_empty(&settings.description).as_option(),
            "configuration": json::to_string(&settings.configuration),
        }))
    }
}
