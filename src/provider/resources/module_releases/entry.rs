//! One element of `versions`.

use serde::{Deserialize, Serialize};
use tf_provider::AttributePath;

use crate::domain::versions::address::INLINE;
use crate::domain::versions::{Content, Definition};
use crate::domain::{Reason, SemVer, naming};
use crate::format::json::Object;
use crate::provider::attributes::{Named, STRING, optional};
use crate::provider::report::Reporter;
use crate::provider::values::*;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ReleaseEntry {
    pub tag: Text,
    pub definition: Text,
    pub module_source: Text,
    pub source_revision: Text,
    pub module_source_code: Text,
    pub defective: Text,
    pub allow_breaking: Text,
}

impl ReleaseEntry {
    pub fn attributes() -> [Named; 7] {
        [
            optional(
                "tag",
                STRING,
                "A git tag, derived and SemVer-checked as `octl release` does it. Once published, \
                 it is compared by commit only.",
            ),
            optional("definition", STRING, "The complete definition, as a JSON object."),
            optional("module_source", STRING, "A module's address, with `source_revision`."),
            optional("source_revision", STRING, "The exact version or commit of `module_source`."),
            optional("module_source_code", STRING, "The module's code, inline."),
            optional("defective", STRING, "Marks it Defective, which is final, for this reason."),
            optional(
                "allow_breaking",
                STRING,
                "Why a `tag` may be published although it fails the SemVer check.",
            ),
        ]
    }

    fn content(&self) -> [&Text; 5] {
        [
            &self.tag,
            &self.definition,
            &self.module_source,
            &self.source_revision,
            &self.module_source_code,
        ]
    }

    pub fn is_known(&self) -> bool {
        !self
            .content()
            .into_iter()
            .chain([&self.defective, &self.allow_breaking])
            .any(Value::is_unknown)
    }

    pub fn has_content_of(&self, other: &Self) -> bool {
        self.content() == other.content()
    }

    /// `None` for a tag.
    pub fn written_definition(&self, output_schema: Option<Object>) -> Option<Definition> {
        if self.module_source.is_null() && self.module_source_code.is_null() {
            return self.definition.document();
        }
        Some(Definition {
            content: Content {
                module_source: self.module_source.known().unwrap_or(INLINE).to_owned(),
                module_source_code: self.module_source_code.clone().as_option(),
                output_schema,
                ..Content::default()
            },
            source_revision: self.source_revision.clone().unwrap_or_default(),
            ..Definition::default()
        })
    }

    pub fn validate(
        &self,
        report: &mut Reporter<'_>,
        place: &AttributePath,
        number: Option<&SemVer>,
    ) {
        let at = |attribute: &str| place.clone().attribute(attribute.to_owned());
        report.parse::<Reason>(at("defective"), &self.defective);
        report.parse::<Reason>(at("allow_breaking"), &self.allow_breaking);
        report.document::<Definition>(at("definition"), &self.definition);
        if let Some(number) = number {
            report.check(at("tag"), &self.tag, |tag| match naming::number(tag) {
                Some(tagged) if tagged == *number => Ok(()),
                _ => Err(format!("must be a tag that ends in {number}, such as network/v{number}")),
            });
            let written = self.definition.json().and_then(Result::ok).unwrap_or_default();
            if written["semantic_version"].as_str().is_some_and(|it| it != number.to_string()) {
                report.invalid(at("definition"), &format!("its semantic_version is not {number}"));
            }
        }
        if !self.is_known() {
            return;
        }
        let is_short = self.module_source.is_value() || self.module_source_code.is_value();
        if [self.tag.is_value(), self.definition.is_value(), is_short]
            .iter()
            .filter(|&&it| it)
            .count()
            != 1
        {
            let problem =
                "needs exactly one of tag, definition, and module_source or module_source_code";
            return report.invalid(place.clone(), problem);
        }
        if self.source_revision.is_value() && !is_short {
            report.invalid(at("source_revision"), "belongs only with module_source");
        }
        if self.allow_breaking.is_value() && self.tag.is_null() {
            report
                .invalid(at("allow_breaking"), "belongs only with tag, as nothing else is checked");
        }
        for definition in self.written_definition(None).iter().filter(|_| is_short) {
            for problem in definition.problems().0 {
                report.invalid(place.clone(), &problem.to_string());
            }
        }
    }
}
