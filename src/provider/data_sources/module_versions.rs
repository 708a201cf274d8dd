use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::ManagedDataSource;
use super::version_summary::VersionSummary;
use crate::domain::ModuleRef;
use crate::domain::versions::{Status, VersionFilter};
use crate::format::json;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::report::Reporter;
use crate::provider::values::*;

#[derive(Serialize, Deserialize)]
pub struct ModuleVersionsDataSource {
    module_id: Text,
    include_deprecated: Value<bool>,
    include_defective: Value<bool>,
}

#[derive(Serialize)]
pub struct ModuleVersionsAttributes {
    #[serde(flatten)]
    arguments: ModuleVersionsDataSource,
    versions: Vec<VersionSummary>,
    default_version: Option<VersionSummary>,
    versions_json: String,
}

#[async_trait]
impl ManagedDataSource for ModuleVersionsDataSource {
    const NAME: &'static str = "module_versions";
    type Attributes = ModuleVersionsAttributes;

    fn schema() -> Schema {
        schema(
            "The versions of a module, newest first.",
            [
                required("module_id", STRING, "The module's id or UUID."),
                optional("include_deprecated", BOOL, "Also list Deprecated versions."),
                optional("include_defective", BOOL, "Also list Defective versions."),
                computed("versions", list_of(VersionSummary::attributes()), "The versions."),
                computed(
                    "default_version",
                    object(VersionSummary::attributes()),
                    "The Default, or null if there is none.",
                ),
                computed(
                    "versions_json",
                    STRING,
                    "The versions with their definitions, as a JSON array.",
                ),
            ],
        )
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<ModuleRef>("module_id", &self.module_id);
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<ModuleVersionsAttributes> {
        let filter = VersionFilter {
            include_deprecated: self.include_deprecated.unwrap_or_default(),
            include_defective: self.include_defective.unwrap_or_default(),
        };
        let details = cx
            .orchestrator()?
            .all_versions(&need("module_id", self.module_id.parsed())?, filter)
            .await?;
        Ok(ModuleVersionsAttributes {
            arguments: self,
            versions: details.iter().map(VersionSummary::from).collect(),
            default_version: VersionSummary::with_status(&details, Status::Default),
            versions_json: json::to_string(&details),
        })
    }
}
