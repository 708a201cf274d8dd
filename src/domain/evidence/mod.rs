//! What is known of the code that a call loads, and which version that makes it.

mod addresses;
mod comparison;
mod identification;
pub mod keys;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::addresses::{PublishedSource, SourceIndex, as_served};
pub use self::comparison::{PackageHashes, is_essential, short_hash};
pub use self::identification::*;
use crate::domain::SemVer;
use crate::domain::packages::{is_configuration, split_path};
use crate::domain::tags::TagPattern;
use crate::domain::versions::RemoteSource;
use crate::format::input::{Problems, check_text, from_fields};
use crate::limits;

/// Of one module directory. It holds neither credentials nor any file's content.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Evidence {
    /// Where it was fetched from. An archive and a directory of the root's own have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<RemoteSource>,
    /// Its files, and those of the modules that it calls by a relative path: each path from the
    /// directory, with the first 32 digits of its `text_sha256`. Without any, the address decides.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
    /// The `artifact_digest` of the whole directory, which finds a version that has no package.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// It is called by a relative path.
    pub is_local: bool,
    /// The directory is Terragrunt's, which holds more than the module.
    pub is_reused: bool,
    /// The files that a unit or its `generate` blocks put there, perhaps over the module's own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub foreign_files: Vec<String>,
    /// A registry's constraint, where it is not known which version was picked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<String>,
    /// Which of a commit's versions the caller asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meant: Option<SemVer>,
    /// How tags are spelt, if in no usual way.
    #[schemars(with = "Option<String>")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag_pattern: Option<TagPattern>,
    /// Whether the host of a registry address serves this catalogue, if the caller knows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_our_registry: Option<bool>,
}

from_fields!(Evidence {
    source: optional,
    files: or_default,
    digest: optional,
    is_local: or_default,
    is_reused: or_default,
    foreign_files: or_default,
    range: optional,
    meant: optional,
    tag_pattern: optional,
    is_our_registry: optional
});

impl Evidence {
    pub fn of_address(source: RemoteSource) -> Self {
        Self { source: Some(source), ..Self::default() }
    }

    /// The hashes of the Terraform files in the directory itself.
    fn configuration(&self) -> impl Iterator<Item = &str> {
        let is_own = |path: &str| split_path(path).0.is_empty() && is_configuration(path);
        self.files.iter().filter(move |(path, _)| is_own(path)).map(|(_, hash)| hash.as_str())
    }

    pub fn problems(&self) -> Problems {
        let mut problems = Problems::default();
        let check = |text: &String| check_text(text, limits::SOURCE_CHARS);
        let mut files = self.files.iter().flat_map(|(path, hash)| [path, hash]);
        problems.check("files", files.try_for_each(check));
        problems.check("foreign_files", self.foreign_files.iter().try_for_each(check));
        problems.check("digest", self.digest.iter().try_for_each(check));
        if let Some(source) = &self.source {
            let mut parts = [&source.package, &source.directory]
                .into_iter()
                .chain(&source.reference)
                .chain(&source.commit);
            problems.check("source", parts.try_for_each(check));
        }
        problems
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct IdentificationRequest {
    /// Addresses alone. Their answers come first.
    #[serde(default)]
    pub sources: Vec<RemoteSource>,
    /// For `sources`: how tags are spelt, if in no usual way.
    #[schemars(with = "Option<String>")]
    pub tag_pattern: Option<TagPattern>,
    /// For `sources`: the hosts under which this catalogue is served as a registry.
    #[serde(default)]
    pub registries: Vec<String>,
    #[serde(default)]
    pub evidence: Vec<Evidence>,
}

from_fields!(IdentificationRequest {
    sources: or_default,
    tag_pattern: optional,
    registries: or_default,
    evidence: or_default
});

impl IdentificationRequest {
    pub fn all_evidence(&self) -> Vec<Evidence> {
        let of_source = |source: &RemoteSource| Evidence {
            tag_pattern: self.tag_pattern.clone(),
            is_our_registry: source.is_hosted_by(&self.registries).then_some(true),
            ..Evidence::of_address(source.clone())
        };
        self.sources.iter().map(of_source).chain(self.evidence.iter().cloned()).collect()
    }
}
