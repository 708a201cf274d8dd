use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::ManagedDataSource;
use crate::domain::Slug;
use crate::format::json;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::report::Reporter;
use crate::provider::values::*;

#[derive(Serialize, Deserialize)]
pub struct ResourceTypeDataSource {
    id: Text,
}

#[derive(Serialize)]
pub struct ResourceTypeAttributes {
    id: Text,
    description: Text,
    output_schema: String,
    module_contract: Option<String>,
    is_developer_accessible: bool,
    status: String,
}

#[async_trait]
impl ManagedDataSource for ResourceTypeDataSource {
    const NAME: &'static str = "resource_type";
    type Attributes = ResourceTypeAttributes;

    fn schema() -> Schema {
        schema(
            "The interface that a module's versions must fit.",
            [
                required("id", STRING, "The type's id."),
                computed("description", STRING, "Its description, if any."),
                computed(
                    "output_schema",
                    STRING,
                    "The outputs that versions must declare, as JSON.",
                ),
                computed(
                    "module_contract",
                    STRING,
                    "The schema that definitions must meet, as JSON, if there is one.",
                ),
                computed(
                    "is_developer_accessible",
                    BOOL,
                    "Whether application developers may ask for it.",
                ),
                computed("status", STRING, "`active` or `archived`."),
            ],
        )
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<Slug>("id", &self.id);
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<ResourceTypeAttributes> {
        let found = cx.orchestrator()?.resource_type(&need("id", self.id.parsed())?).await?;
        Ok(ResourceTypeAttributes {
            id: self.id,
            description: non_empty(&found.interface.description),
            output_schema: json::to_string(&found.interface.output_schema),
            module_contract: found.interface.module_contract.as_ref().map(json::to_string),
            is_developer_accessible: found.interface.is_developer_accessible,
            status: found.catalogue_status.to_string(),
        })
    }
}
