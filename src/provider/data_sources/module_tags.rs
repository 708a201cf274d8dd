use std::collections::BTreeMap;
use std::path::Path;

use async_trait::async_trait;
use glob::Pattern;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tf_provider::AttributePath;
use tf_provider::schema::{AttributeType, Schema};

use super::ManagedDataSource;
use crate::domain::tags::TagPattern;
use crate::domain::{SemVer, Slug, naming};
use crate::error::Error;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::{Failure, On, Outcome};
use crate::provider::report::Reporter;
use crate::provider::values::*;
use crate::release::{LeftOutTag, Tag, TagFilter, TagProblem, TagReader};
use crate::source::Repository;

#[derive(Serialize, Deserialize)]
pub struct ModuleTagsDataSource {
    repo: Text,
    module: Text,
    tag_pattern: Text,
    since: Text,
    exclude: Value<Vec<Text>>,
}

#[derive(Serialize)]
pub struct ListedTags {
    #[serde(flatten)]
    arguments: ModuleTagsDataSource,
    tags: BTreeMap<String, ListedTag>,
    modules: BTreeMap<Slug, TagsOfModule>,
}

#[derive(Serialize)]
struct ListedTag {
    module_id: Slug,
    semantic_version: SemVer,
    commit: String,
}

#[derive(Default, Serialize)]
struct TagsOfModule {
    versions: BTreeMap<String, String>,
    latest: Option<SemVer>,
}

#[async_trait]
impl ManagedDataSource for ModuleTagsDataSource {
    const NAME: &'static str = "module_tags";
    type Attributes = ListedTags;

    fn schema() -> Schema {
        let tag = [
            computed("module_id", STRING, "The module's id in the catalogue."),
            computed("semantic_version", STRING, "The tag's number."),
            computed("commit", STRING, "The tag's commit."),
        ];
        let module = [
            computed("versions", string_map(), "The tag of each number."),
            computed("latest", STRING, "The highest stable number, if there is one."),
        ];
        schema(
            "The release tags of a git repository, to feed `for_each`. It reads only git.",
            [
                required("repo", STRING, "A local clone with its tags and its whole history."),
                optional(
                    "module",
                    STRING,
                    "Only this module. A repository of one module, with plain tags such as \
                     `v1.2.3`, needs it.",
                ),
                optional(
                    "tag_pattern",
                    STRING,
                    "How the tags are spelt, with `{module}` and `{version}`, if in no usual way.",
                ),
                optional("since", STRING, "Leaves out the tags below this number."),
                optional(
                    "exclude",
                    AttributeType::List(Box::new(STRING)),
                    "Tags to leave out, by name or by a pattern with `*`.",
                ),
                computed("tags", map_of(tag), "By the tag's name."),
                computed("modules", map_of(module), "By the module's id."),
            ],
        )
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<TagPattern>("tag_pattern", &self.tag_pattern);
        report.parse::<SemVer>("since", &self.since);
        for (index, tag) in (0_i64..).zip(self.exclude.iter().flatten()) {
            let place = AttributePath::new("exclude").index(index);
            if tag.is_null() {
                report.invalid(place.clone(), "must not be null");
            }
            report.check(place, tag, |tag| Pattern::new(tag).map_err(|error| error.msg.into()));
        }
        report.check("module", &self.module, |name| naming::slug(name));
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<ListedTags> {
        let path = need("repo", self.repo.known())?;
        let repository =
            tokio::task::block_in_place(|| Repository::open(Path::new(path))).on("repo")?;
        if repository.is_shallow {
            let error = Error::invalid(format!(
                "{path} is a shallow clone, so it may lack release tags"
            ))
            .hint(
                "Run `git fetch --unshallow --tags`. In CI, check it out with its whole history.",
            );
            return Err(Failure::on("repo", error).titled("Shallow clone"));
        }
        let pattern = self.tag_pattern.parsed();
        let reader = TagReader { module: self.module.known(), pattern: pattern.as_ref() };
        let filter = TagFilter {
            since: self.since.parsed(),
            exclude: self.exclude.iter().flatten().filter_map(TextExt::parsed).collect(),
            only: None,
        };
        let (tags, left_out) = reader.all(&repository, &filter);
        report_left_out(cx, &left_out, tags.is_empty())?;
        for pattern in filter.idle_patterns(&repository) {
            let detail =
                format!("{path} has no such tag. Correct it in `exclude`, or take it out.");
            cx.report.warn(format!("Nothing to exclude for \"{pattern}\""), detail);
        }

        let mut listed =
            ListedTags { tags: BTreeMap::new(), modules: BTreeMap::new(), arguments: self };
        for Tag { name, slug, number, .. } in tags {
            let module = listed.modules.entry(slug.clone()).or_default();
            module.versions.insert(number.to_string(), name.clone());
            if !number.is_prerelease() {
                module.latest = Some(number.clone());
            }
            let commit = repository.commit_of(&name)?;
            listed
                .tags
                .insert(name, ListedTag { module_id: slug, semantic_version: number, commit });
        }
        Ok(listed)
    }
}

fn report_left_out(
    cx: &mut Context<'_>,
    left_out: &[LeftOutTag],
    has_no_release: bool,
) -> Outcome<()> {
    const MOST_NAMED: usize = 8;

    if let Some(conflict) = left_out.iter().find(|tag| tag.problem == TagProblem::Conflict) {
        return Err(Failure::on("repo", conflict.error.clone()).titled("Conflicting tags"));
    }
    let unreadable: Vec<_> =
        left_out.iter().filter(|tag| tag.problem == TagProblem::Unreadable).collect();
    if !unreadable.is_empty() {
        // A few of each kind, so that hundreds of plain tags hide no other problem.
        let by_kind =
            unreadable.iter().map(|tag| &tag.error).into_group_map_by(|error| error.hint.clone());
        let (mut lines, mut hints) = (String::new(), Vec::new());
        for (hint, errors) in by_kind.into_iter().sorted_by_key(|(hint, _)| hint.clone()) {
            for message in errors.iter().map(|error| &error.message).dedup().take(MOST_NAMED) {
                lines += &format!("\n  {message}");
            }
            hints.extend(hint);
        }
        let hints = hints.join(" ");
        let detail = format!(
            "{} in all:{lines}\n\n{hints} To pass tags \
             over, list them in `exclude`, or set `since`.",
            unreadable.len()
        );
        cx.report.warn("Some release tags are left out", detail);
    } else if has_no_release {
        let detail = "Run `git fetch --tags` in the clone, and check `module` and `tag_pattern`.";
        cx.report.warn("No release tags were found", detail.into());
    }
    Ok(())
}
