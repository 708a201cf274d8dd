use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::ManagedDataSource;
use super::version_summary::VersionSummary;
use crate::domain::ModuleRef;
use crate::domain::catalogue::Metadata;
use crate::domain::versions::{Status, VersionFilter};
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::report::Reporter;
use crate::provider::values::*;

#[derive(Serialize, Deserialize)]
pub struct CatalogueEntryDataSource {
    id: Text,
}

#[derive(Serialize)]
pub struct CatalogueEntryAttributes {
    id: Text,
    uuid: String,
    resource_type: String,
    #[serde(flatten)]
    metadata: Metadata,
    status: String,
    resource_version: i64,
    default_version: Option<VersionSummary>,
    proposed_version: Option<VersionSummary>,
    previous_default_version_uuid: Option<String>,
}

#[async_trait]
impl ManagedDataSource for CatalogueEntryDataSource {
    const NAME: &'static str = "module_catalogue_entry";
    type Attributes = CatalogueEntryAttributes;

    fn schema() -> Schema {
        schema(
            "A module in the catalogue, with its Default and Proposed versions.",
            [
                required("id", STRING, "The module's id or UUID."),
                computed("uuid", STRING, "The module's permanent identity."),
                computed("resource_type", STRING, "The id of its resource type."),
                computed("display_name", STRING, "Its name for people."),
                computed("description", STRING, "Its description."),
                computed("tags", string_map(), "Its labels."),
                computed("status", STRING, "`active` or `archived`."),
                computed(
                    "resource_version",
                    NUMBER,
                    "Grows with each edit, archive, unarchive and change of Default.",
                ),
                computed(
                    "default_version",
                    object(VersionSummary::attributes()),
                    "The Default, or null if there is none.",
                ),
                computed(
                    "proposed_version",
                    object(VersionSummary::attributes()),
                    "The Proposed version, or null if there is none.",
                ),
                computed(
                    "previous_default_version_uuid",
                    STRING,
                    "The one version that a restore could bring back, if there is one.",
                ),
            ],
        )
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<ModuleRef>("id", &self.id);
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<CatalogueEntryAttributes> {
        let (orchestrator, module) = (cx.orchestrator()?, need("id", self.id.parsed())?);
        let entry = orchestrator.entry(&module).await?;
        let current = orchestrator.all_versions(&module, VersionFilter::default()).await?;
        Ok(CatalogueEntryAttributes {
            id: self.id,
            uuid: entry.uuid.to_string(),
            resource_type: entry.resource_type.to_string(),
            metadata: entry.metadata,
            status: entry.status.to_string(),
            resource_version: entry.resource_version.get(),
            default_version: VersionSummary::with_status(&current, Status::Default),
            proposed_version: VersionSummary::with_status(&current, Status::Proposed),
            previous_default_version_uuid: entry.previous_default_version_uuid.map(String::from),
        })
    }
}
