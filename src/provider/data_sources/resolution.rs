use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::{AttributeType, Schema};

use super::ManagedDataSource;
use crate::domain::environments::{EnvironmentRef, ResolutionRequest, VersionRequest};
use crate::domain::{ModuleRef, Slug, VersionRef};
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::report::Reporter;
use crate::provider::values::*;

#[derive(Serialize, Deserialize)]
pub struct ResolutionDataSource {
    project_id: Text,
    environment_id: Text,
    module_id: Text,
    module_version_id: Text,
    confirm_defective_version_uuids: Value<Vec<Text>>,
}

#[derive(Serialize)]
pub struct ResolutionAttributes {
    #[serde(flatten)]
    arguments: ResolutionDataSource,
    allowed: bool,
    basis: Option<String>,
    version_uuid: Option<String>,
    semantic_version: Option<String>,
    lifecycle_status: Option<String>,
    module_source: Option<String>,
    refusal_code: Option<String>,
    refusal_reason: Option<String>,
}

#[async_trait]
impl ManagedDataSource for ResolutionDataSource {
    const NAME: &'static str = "module_resolution";
    type Attributes = ResolutionAttributes;

    fn schema() -> Schema {
        schema(
            "The version of a module that an environment may run. A refusal is a warning and \
             leaves the version null; use a postcondition to fail on it.",
            [
                required("project_id", STRING, "The project's id."),
                required("environment_id", STRING, "The environment's id."),
                required("module_id", STRING, "The module's id or UUID."),
                optional(
                    "module_version_id",
                    STRING,
                    "A version to ask for. Left out, it is the pinned one, or else the Default.",
                ),
                optional(
                    "confirm_defective_version_uuids",
                    AttributeType::Set(Box::new(STRING)),
                    "Pinned Defective versions that may run all the same.",
                ),
                computed("allowed", BOOL, "Whether there is a version that it may run."),
                computed(
                    "basis",
                    STRING,
                    "`default`, `pin`, or `explicit` for a Proposed version or the head of a \
                     supported line.",
                ),
                computed("version_uuid", STRING, "That version's UUID."),
                computed("semantic_version", STRING, "Its number."),
                computed("lifecycle_status", STRING, "Its status."),
                computed("module_source", STRING, "Where its code is."),
                computed("refusal_code", STRING, "Why there is none, as a code."),
                computed("refusal_reason", STRING, "Why there is none, and what would be allowed."),
            ],
        )
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<Slug>("project_id", &self.project_id);
        report.parse::<Slug>("environment_id", &self.environment_id);
        report.parse::<ModuleRef>("module_id", &self.module_id);
        report.parse::<VersionRef>("module_version_id", &self.module_version_id);
        report.uuids("confirm_defective_version_uuids", &self.confirm_defective_version_uuids);
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<ResolutionAttributes> {
        let (project, id) =
            need("environment_id", self.project_id.parsed().zip(self.environment_id.parsed()))?;
        let request = ResolutionRequest {
            modules: vec![VersionRequest {
                module_id: need("module_id", self.module_id.parsed())?,
                module_version_id: self.module_version_id.parsed(),
            }],
            confirm_defective_version_uuids: uuids(&self.confirm_defective_version_uuids)
                .unwrap_or_default(),
        };
        let name = EnvironmentRef { project, id };
        let resolution =
            need("module_id", cx.orchestrator()?.resolve(&name, &request).await?.modules.pop())?;
        let (release, refusal) = (resolution.version.as_ref(), resolution.refusal.as_ref());
        if let Some(refusal) = refusal {
            cx.report.warn(format!("Refused for {name}: {}", refusal.reason), refusal.hint.clone());
        }
        if let Some(warning) = &resolution.warning {
            cx.report.warn(
                format!("{name} is on an older line of {}", resolution.module_id),
                warning.clone(),
            );
        }
        Ok(ResolutionAttributes {
            arguments: self,
            allowed: release.is_some(),
            basis: resolution.basis.map(|basis| basis.to_string()),
            version_uuid: release.map(|it| it.version.uuid.into()),
            semantic_version: release.map(|it| it.version.number().into()),
            lifecycle_status: release.map(|it| it.version.lifecycle_status.to_string()),
            module_source: release.map(|it| it.module_source.clone()),
            refusal_code: refusal.map(|refusal| refusal.code.to_string()),
            refusal_reason: refusal.map(|refusal| format!("{}. {}", refusal.reason, refusal.hint)),
        })
    }
}
