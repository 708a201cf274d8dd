//! One element of `versions`.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tf_provider::AttributePath;

use crate::domain::SemVer;
use crate::domain::versions::address::INLINE;
use crate::domain::versions::{Content, Definition};
use crate::format::input::suggest;
use crate::format::json::Object;
use crate::provider::report::Reporter;
use crate::provider::tag_source;
use crate::provider::values::*;
use crate::release::{TagReader, Waiver, Waivers};

const CONTENT: [&str; 5] =
    ["tag", "definition", "module_source", "source_revision", "module_source_code"];
const REMARKS: [&str; 3] = ["defective", "allow", "allow_breaking"];

pub const DESCRIPTION: &str = "By SemVer number. The highest one above the Default is Proposed. Each has one of:

  - `tag`: a git tag, derived and checked as `octl release` does it. Once published, it is compared by commit only.
  - `definition`: the complete definition, as a JSON object.
  - `module_source` with `source_revision`: a module's address, and its exact version or commit.
  - `module_source_code`: the module's code, inline.

  `defective` marks it Defective, which is final, and says why. `allow` lists the ids of the checks that it may fail, separated by commas. `allow_breaking` says why a tag may fail the whole SemVer check.";

/// A map and not an object, because the CLIs drop an object's misspelt attributes without a word.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ReleaseEntry(pub BTreeMap<String, Text>);

impl ReleaseEntry {
    pub fn get(&self, key: &str) -> &Text {
        self.0.get(key).unwrap_or(&Value::Null)
    }

    pub fn tag(&self) -> Option<&str> {
        self.get("tag").known()
    }

    pub fn waivers(&self) -> Waivers {
        tag_source::waivers(self.get("allow"), self.get("allow_breaking"))
    }

    pub fn bytes(&self) -> usize {
        self.0.values().filter_map(TextExt::known).map(str::len).sum()
    }

    pub fn is_known(&self) -> bool {
        !self.0.values().any(Value::is_unknown)
    }

    /// Whether the two mean the same, however their JSON is formatted.
    pub fn is_like(&self, other: &Self) -> bool {
        self.has_content_of(other) && REMARKS.iter().all(|key| self.get(key) == other.get(key))
    }

    pub fn has_content_of(&self, other: &Self) -> bool {
        CONTENT.iter().all(|&key| match (self.get(key), other.get(key)) {
            (ours, theirs) if key == "definition" => same_json_or(ours, theirs.clone()) == *ours,
            (ours, theirs) => ours == theirs,
        })
    }

    /// `None` for a tag.
    pub fn written_definition(&self, output_schema: Option<Object>) -> Option<Definition> {
        if self.get("module_source").is_null() && self.get("module_source_code").is_null() {
            return self.get("definition").document();
        }
        Some(Definition {
            content: Content {
                module_source: self.get("module_source").known().unwrap_or(INLINE).to_owned(),
                module_source_code: self.get("module_source_code").clone().as_option(),
                output_schema,
                ..Content::default()
            },
            source_revision: self.get("source_revision").clone().unwrap_or_default(),
            ..Definition::default()
        })
    }

    pub fn validate(
        &self,
        report: &mut Reporter<'_>,
        place: &AttributePath,
        number: Option<&SemVer>,
        reader: Option<TagReader<'_>>,
    ) {
        let at = |attribute: &str| place.clone().key(attribute.to_owned());
        let keys = || CONTENT.into_iter().chain(REMARKS);
        for key in self.0.keys().filter(|key| !keys().any(|known| known == *key)) {
            report.invalid(at(key), &format!("unknown key; {}", suggest(key, keys())));
        }
        for key in ["defective", "allow_breaking"] {
            tag_source::validate_reason(report, at(key), self.get(key));
        }
        report.check(at("allow"), self.get("allow"), |ids| Waiver::parse_list(ids));
        report.document::<Definition>(at("definition"), self.get("definition"));
        if let Some(number) = number {
            if let Some(reader) = reader {
                report.check(at("tag"), self.get("tag"), |tag| match reader.read(tag) {
                    Ok(tag) if tag.number == *number => Ok(()),
                    _ => Err(format!(
                        "must be a tag of {number}, such as network/v{number}, or fit tag_pattern"
                    )),
                });
            }
            let written = self.get("definition").json().and_then(Result::ok).unwrap_or_default();
            if written["semantic_version"].as_str().is_some_and(|it| it != number.to_string()) {
                report.invalid(at("definition"), &format!("its semantic_version is not {number}"));
            }
        }
        if !self.is_known() {
            return;
        }
        let is_short =
            self.get("module_source").is_value() || self.get("module_source_code").is_value();
        if [self.get("tag").is_value(), self.get("definition").is_value(), is_short]
            .iter()
            .filter(|&&it| it)
            .count()
            != 1
        {
            let problem =
                "needs exactly one of tag, definition, and module_source or module_source_code";
            return report.invalid(place.clone(), problem);
        }
        if self.get("source_revision").is_value() && !is_short {
            report.invalid(at("source_revision"), "belongs only with module_source");
        }
        if self.get("allow_breaking").is_value() && self.get("tag").is_null() {
            report.invalid(
                at("allow_breaking"),
                "belongs only with tag, as only a tag gets the SemVer check",
            );
        }
        for definition in self.written_definition(None).iter().filter(|_| is_short) {
            for problem in definition.problems().0 {
                report.invalid(place.clone(), &problem.to_string());
            }
        }
    }
}
