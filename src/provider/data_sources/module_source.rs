use std::path::Path;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::AttributePath;
use tf_provider::schema::Schema;

use super::ManagedDataSource;
use crate::domain::tags::TagPattern;
use crate::format::json::{self, Object};
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::{On, Outcome};
use crate::provider::report::Reporter;
use crate::provider::tag_source::{self, DerivedTag, TagSource};
use crate::provider::values::*;
use crate::release::Waiver;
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
    allow: Text,
    allow_breaking: Text,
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
    fn derive(self, cx: &Context<'_>) -> Outcome<ModuleSourceAttributes> {
        let source = TagSource {
            repo: need("repo", self.repo.known())?.into(),
            url: need("url", self.url.known())?.into(),
            path: self.path.clone().as_option(),
            module: self.module.clone().as_option(),
            pattern: self.tag_pattern.parsed(),
        };
        let repository = Repository::open(Path::new(&source.repo)).on("repo")?;
        let tag = source.reader().read(need("tag", self.tag.known())?).on("tag")?;
        let candidate = source.origin(&repository).candidate(tag)?;
        let derived = DerivedTag {
            source: source.clone(),
            tag: candidate.tag.name.clone(),
            waivers: tag_source::waivers(&self.allow, &self.allow_breaking),
        };
        cx.run()
            .derived_tags
            .insert((candidate.tag.number.clone(), candidate.commit.clone()), derived);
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
             git, so it is the same on every machine. The resource that publishes it fails its plan \
             if `octl release` would refuse it.",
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
                optional(
                    "allow",
                    STRING,
                    "The ids of the checks that it may fail, separated by commas.",
                ),
                optional("allow_breaking", STRING, "Why it may fail the SemVer check."),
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
        report.check("allow", &self.allow, |ids| Waiver::parse_list(ids));
        tag_source::validate_reason(
            report,
            AttributePath::new("allow_breaking"),
            &self.allow_breaking,
        );
        report.document::<Object>("output_schema", &self.output_schema);
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<ModuleSourceAttributes> {
        let answer = tokio::task::block_in_place(|| self.derive(cx))?;
        if !answer.bump_is_sufficient
            && answer.arguments.allow.is_null()
            && answer.arguments.allow_breaking.is_null()
        {
            let findings: String = answer.findings.iter().map(Finding::in_full).collect();
            cx.report.warn(
                format!("{} {} is too small a step", answer.module_id, answer.semantic_version),
                format!("Since the previous release:{findings}\n\nIf that is meant, give this module_source allow_breaking = \"why\"."),
            );
        }
        Ok(answer)
    }
}
