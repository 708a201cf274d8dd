use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use tf_provider::schema::{AttributeType, Schema};

use super::ManagedDataSource;
use crate::domain::versions::DeclaredCall;
use crate::domain::{ModuleRef, VersionRef};
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::report::Reporter;
use crate::provider::values::*;

#[derive(Serialize, Deserialize)]
pub struct UsageDataSource {
    module_id: Text,
    version_id: Text,
}

#[async_trait]
impl ManagedDataSource for UsageDataSource {
    const NAME: &'static str = "module_version_usage";
    type Attributes = Json;

    fn schema() -> Schema {
        let environment = [
            computed("project_id", STRING, "The project's id."),
            computed("environment_id", STRING, "The environment's id."),
            computed("environment_uuid", STRING, "The environment's UUID."),
            computed("environment_type", STRING, "The id of its type."),
            computed("observed_at", STRING, "When the deployment was recorded, in RFC 3339."),
        ];
        let call = || {
            list_of([
                computed("repository", STRING, "The repository that was scanned."),
                computed("root", STRING, "The root's path in it."),
                computed("file", STRING, "The file that has the call."),
                computed("line", NUMBER, "Its line, or 0 for the whole file."),
                computed("scanned_at", STRING, "When it was scanned, in RFC 3339."),
            ])
        };
        let counts = || AttributeType::Map(Box::new(NUMBER));
        schema(
            "The environments that run a version, by their latest recorded deployments, and the \
             roots that declare it, by their latest scans.",
            [
                required("module_id", STRING, "The module's id or UUID."),
                required("version_id", STRING, "The version's SemVer or UUID."),
                computed("semantic_version", STRING, "Its number."),
                computed("version_uuid", STRING, "Its UUID."),
                computed("active_environment_count", NUMBER, "How many environments run it."),
                computed("environments", list_of(environment), "Those environments."),
                computed("by_project", counts(), "Their number in each project."),
                computed("by_environment_type", counts(), "Their number of each type."),
                computed(
                    "unknown_environments",
                    AttributeType::List(Box::new(STRING)),
                    "The UUIDs of environments that may or may not run it. It is unused only if \
                     this is empty too.",
                ),
                computed(
                    "declared_calls",
                    call(),
                    "The calls that name it, or whose range allows it.",
                ),
                computed("unknown_calls", call(), "The calls that may or may not be of it."),
                computed(
                    "scanned_repositories",
                    AttributeType::List(Box::new(STRING)),
                    "Where those calls were looked for.",
                ),
                computed("active_pins", NUMBER, "How many pins hold an environment on it."),
            ],
        )
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<ModuleRef>("module_id", &self.module_id);
        report.parse::<VersionRef>("version_id", &self.version_id);
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Json> {
        let (module, version) = (
            need("module_id", self.module_id.parsed())?,
            need("version_id", self.version_id.parsed())?,
        );
        let usage = cx.orchestrator()?.usage(&module, &version).await?;
        let environments = usage.environments.iter().map(|seen| {
            json!({
                "project_id": seen.project_id,
                "environment_id": seen.environment_id,
                "environment_uuid": seen.environment_uuid,
                "environment_type": seen.environment_type,
                "observed_at": seen.observed_at,
            })
        });
        let call = |it: &DeclaredCall| {
            json!({
                "repository": it.repository,
                "root": it.site.root,
                "file": it.site.file,
                "line": it.site.line,
                "scanned_at": it.scanned_at,
            })
        };
        let declared = &usage.declared;
        Ok(json!({
            "declared_calls": declared.known().map(call).collect::<Json>(),
            "unknown_calls": declared.unknown().map(call).collect::<Json>(),
            "scanned_repositories": declared.scans.iter().map(|it| &*it.repository).collect::<Json>(),
            "module_id": self.module_id.known(),
            "version_id": self.version_id.known(),
            "environments": environments.collect::<Json>(),
            "semantic_version": usage.semantic_version,
            "version_uuid": usage.version_uuid,
            "active_environment_count": usage.active_environment_count,
            "by_project": usage.by_project,
            "by_environment_type": usage.by_environment_type,
            "unknown_environments": usage.unknown_environments,
            "active_pins": usage.active_pins,
        }))
    }
}
