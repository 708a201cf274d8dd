//! The arguments by which `module_source` and `module_releases` find a module at a tag.

use tf_provider::AttributePath;

use super::report::Reporter;
use super::values::{Text, TextExt};
use crate::domain::Reason;
use crate::domain::tags::TagPattern;
use crate::error::Result;
use crate::release::{Origin, TagReader, TaggedModule, Waiver, Waivers};
use crate::source::Repository;

#[derive(Clone)]
pub struct TagSource {
    pub repo: String,
    pub url: String,
    pub path: Option<String>,
    pub module: Option<String>,
    pub pattern: Option<TagPattern>,
}

impl TagSource {
    pub fn origin<'a>(&'a self, clone: &'a Repository) -> Origin<'a> {
        Origin { repository: clone, url: Some(&self.url), path: self.path.as_deref() }
    }

    pub fn reader(&self) -> TagReader<'_> {
        TagReader { module: self.module.as_deref(), pattern: self.pattern.as_ref() }
    }

    pub fn module_at<'a>(&'a self, clone: &'a Repository, tag: &str) -> Result<TaggedModule<'a>> {
        tokio::task::block_in_place(|| self.origin(clone).candidate(self.reader().read(tag)?))
    }
}

/// A tag that a `module_source` has read. The resource that publishes it has it checked.
#[derive(Clone)]
pub struct DerivedTag {
    pub source: TagSource,
    pub tag: String,
    pub waivers: Waivers,
}

pub fn waivers(allow: &Text, allow_breaking: &Text) -> Waivers {
    let named = allow.known().and_then(|ids| Waiver::parse_list(ids).ok());
    Waivers { named: named.unwrap_or_default(), breaking: allow_breaking.is_value() }
}

pub fn validate_reason(report: &mut Reporter<'_>, place: AttributePath, value: &Text) {
    report.check(place, value, |reason| match reason.trim() {
        "true" | "false" => Err("must say why, in words; leave it out if it does not apply".into()),
        _ => reason.parse::<Reason>(),
    });
}
