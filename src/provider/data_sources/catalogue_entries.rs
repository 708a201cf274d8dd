use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use tf_provider::schema::Schema;

use super::ManagedDataSource;
use crate::domain::catalogue::CatalogueFilter;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::report::Reporter;
use crate::provider::values::*;

#[derive(Serialize, Deserialize)]
pub struct CatalogueEntriesDataSource {
    include_archived: Value<bool>,
}

#[async_trait]
impl ManagedDataSource for CatalogueEntriesDataSource {
    const NAME: &'static str = "module_catalogue_entries";
    type Attributes = Json;

    fn schema() -> Schema {
        let entry = [
            computed("id", STRING, "The module's id."),
            computed("uuid", STRING, "Its permanent identity."),
            computed("resource_type", STRING, "The id of its resource type."),
            computed("display_name", STRING, "Its name for people."),
            computed("description", STRING, "Its description."),
            computed("tags", string_map(), "Its labels."),
            computed("status", STRING, "`active` or `archived`."),
            computed("default_version_uuid", STRING, "The UUID of its Default, if it has one."),
        ];
        schema(
            "The modules in the catalogue.",
            [
                optional("include_archived", BOOL, "Also list archived modules."),
                computed("entries", list_of(entry), "The modules, by display name."),
            ],
        )
    }

    fn validate(&self, _: &mut Reporter<'_>) {}

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Json> {
        let include_archived = self.include_archived.as_option();
        let filter = CatalogueFilter { include_archived: include_archived.unwrap_or_default() };
        let entries = cx.orchestrator()?.catalogue(filter).await?.into_iter().map(|entry| {
            json!({
                "id": entry.slug,
                "uuid": entry.uuid,
                "resource_type": entry.resource_type,
                "display_name": entry.metadata.display_name,
                "description": entry.metadata.description,
                "tags": entry.metadata.tags,
                "status": entry.status,
                "default_version_uuid": entry.current_default_version_uuid,
            })
        });
        Ok(json!({"include_archived": include_archived, "entries": entries.collect::<Json>()}))
    }
}
