use std::path::Path;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::ManagedDataSource;
use crate::domain::tags::TagPattern;
use crate::format::json::{self, Object};
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::{On, Outcome};
use crate::provider::report::Reporter;
use crate::provider::values::*;
use crate::release::{Origin, TagReader};
use crate::source::{Finding, Repository};

#[derive(Serialize, Deserialize)]
pub struct ModuleSourceDataSource {
    repo: Text,
    tag: Text,
    url: Text,
    path: Text,
    module: Text,
    tag_pattern: Text,
    output_schema: Text,
}

#[derive(Serialize)]
pub struct ModuleSourceAttributes {
    #[serde(flatten)]
    arguments: ModuleSourceDataSource,
    module_id: String,
    semantic_version: String,
    definition: String,
    source_revision: String,
    compared_with: Option<String>,
    findings: Vec<Finding>,
    bump_is_sufficient: bool,
}

impl ModuleSourceDataSource {
    fn derive(self) -> Outcome<ModuleSourceAttributes> {
        let repository =
            Repository::open(Path::new(need("repo", self.repo.known())?)).on("repo")?;
        let origin = Origin {
            repository: &repository,
            url: Some(need("url", self.url.known())?),
            path: self.path.known(),
        };
        let candidate = origin.candidate(
            TagReader { module: self.module.known(), pattern: self.tag_pattern.parsed().as_ref() }
                .read(need("tag", self.tag.known())?)
                .on("tag")?,
        )?;
        let publication = candidate.publication(self.output_schema.document().as_ref())?;
        let changes = candidate.changes_since_previous_release()?;
        Ok(ModuleSourceAttributes {
            module_id: candidate.tag.slug.to_string(),
            semantic_version: candidate.tag.number.to_string(),
            definition: json::to_string(&publication),
            source_revision: candidate.commit,
            compared_with: changes.as_ref().map(|changes| changes.since.to_string()),
            bump_is_sufficient: changes
                .as_ref()
                .is_none_or(|changes| changes.allow(&candidate.tag.number)),
            findings: changes.map(|changes| changes.findings).unwrap_or_default(),
            arguments: self,
        })
    }
}

#[async_trait]
impl ManagedDataSource for ModuleSourceDataSource {
    const NAME: &'static str = "module_source";
    type Attributes = ModuleSourceAttributes;

    fn schema() -> Schema {
        let finding = [
            computed("rule", STRING, "The id of the SemVer rule."),
            computed("cure", STRING, "HCL that would settle it, where that can be told."),
            computed("level", STRING, "`major`, `minor` or `patch`."),
            computed("message", STRING, "What changed."),
            computed(
                "file",
                STRING,
                "Where, relative to the repository. For something that is gone, it is the old \
                 place.",
            ),
            computed("line", NUMBER, "The line in that file."),
        ];
        schema(
            "The definition of a module at a git tag, as `octl release` derives it. It reads only \
             git, so it is the same on every machine.",
            [
                required(
                    "repo",
                    STRING,
                    "A local clone. A shallow one must reach back to the previous release.",
                ),
                required("tag", STRING, "Such as `network/v1.8.0`."),
                required(
                    "url",
                    STRING,
                    "Where consumers clone it. Remotes differ between machines, so this is never \
                     guessed.",
                ),
                optional(
                    "path",
                    STRING,
                    "The module's directory. Defaults to `modules/<module>`, the directory in the \
                     tag, or the top for a plain tag.",
                ),
                optional("module", STRING, "The module's name, for a plain tag such as `v1.2.3`."),
                optional(
                    "output_schema",
                    STRING,
                    "The outputs to declare, as JSON, for a constrained resource type. Each must \
                     exist.",
                ),
                optional(
                    "tag_pattern",
                    STRING,
                    "How the tags are spelt, with `{module}` and `{version}`, if in no usual way.",
                ),
                computed("module_id", STRING, "The module's id in the catalogue."),
                computed("semantic_version", STRING, "The tag's number."),
                computed(
                    "definition",
                    STRING,
                    "The complete definition as JSON, for a `module_version` or a successor.",
                ),
                computed("source_revision", STRING, "The tag's commit."),
                computed(
                    "compared_with",
                    STRING,
                    "The previous stable tag's number, if there is one.",
                ),
                computed(
                    "findings",
                    list_of(finding),
                    "The changes to the interface since then, gravest first.",
                ),
                computed(
                    "bump_is_sufficient",
                    BOOL,
                    "Whether the number is high enough for them. If not, it warns.",
                ),
            ],
        )
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<TagPattern>("tag_pattern", &self.tag_pattern);
        report.document::<Object>("output_schema", &self.output_schema);
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<ModuleSourceAttributes> {
        let answer = tokio::task::block_in_place(|| self.derive())?;
        if !answer.bump_is_sufficient {
            let findings: String = answer.findings.iter().map(Finding::in_full).collect();
            cx.report.warn(
                format!("{} {} is too small a step", answer.module_id, answer.semantic_version),
                format!("Since the previous release:{findings}"),
            );
        }
        Ok(answer)
    }
}
