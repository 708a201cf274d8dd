//! How packages reach a store, and what is read back from them.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Package, is_configuration, split_path};
use crate::format::input::{FromInput, Input, from_fields};

/// Send it first without chunks, and then again with those that are missing. A package exists once
/// the store has all its chunks.
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct PackageUpload {
    pub packages: Vec<OfferedPackage>,
    #[serde(default)]
    pub chunks: Vec<Chunk>,
}

from_fields!(PackageUpload { packages: required, chunks: or_default });

#[derive(Clone, Serialize, JsonSchema)]
pub struct OfferedPackage {
    pub package: Package,
    /// That of the version that it is for. With another digest it is refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub artifact_digest: Option<String>,
}

from_fields!(OfferedPackage { package: required, artifact_digest: optional });

/// A whole file of up to 256 KiB, or that much of a larger one, in Base64.
#[derive(Clone, JsonSchema)]
pub struct Chunk(#[schemars(with = "String")] pub Vec<u8>);

impl Serialize for Chunk {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl FromInput for Chunk {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        input.accept(STANDARD.decode(input.text()?).map(Self).map_err(|_| "must be Base64".into()))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct UploadProgress {
    /// The id of each package, in the order of the request.
    pub package_ids: Vec<String>,
    /// The hashes of the chunks that this organisation still lacks.
    pub missing_chunks: Vec<String>,
}

/// Gives a package to a version that was published without one.
#[derive(Clone, Serialize, JsonSchema)]
pub struct PackageAttachment {
    pub package_id: String,
}

from_fields!(PackageAttachment { package_id: required });

/// What a version's interface is read from: its Terraform files and READMEs, by path.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct PackageTexts {
    pub directory: String,
    pub files: BTreeMap<String, String>,
}

pub fn is_readme(name: &str) -> bool {
    name.eq_ignore_ascii_case("README.md")
}

pub fn is_read_as_text(path: &str) -> bool {
    is_configuration(path) || is_readme(split_path(path).1)
}
