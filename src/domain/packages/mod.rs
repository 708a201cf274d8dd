//! A version's files: its directory, and whatever that reaches.

mod links;
mod rules;
mod text;
mod upload;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use self::rules::check_path;
pub use self::text::{TEXT_BYTES, text_sha256};
pub use self::upload::*;
use crate::format::input::{from_fields, keyword_input};

/// Files travel and are stored in pieces of this size, each under its own hash.
pub const CHUNK_BYTES: usize = 256 << 10;

/// In an archive that has the module at its top, the directory that holds the whole package too.
pub const WHOLE_PACKAGE: &str = "_package";

/// The list of the files. Their contents are kept apart, and shared between packages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Package {
    /// The module's directory. Like every path here, it starts at the top of the repository.
    pub directory: String,
    /// In order of path.
    pub files: Vec<PackageFile>,
}

from_fields!(Package { directory: required, files: required });

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PackageFile {
    pub path: String,
    pub kind: PackageFileKind,
    pub size: usize,
    /// Of its content, or of a link's target.
    pub sha256: String,
    /// The SHA-256 of each 256 KiB of a larger file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chunks: Vec<String>,
    /// Where a link leads, as it is written.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub target: String,
    /// For a text of up to 4 MiB with carriage returns or a byte order mark: its hash without them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text_sha256: Option<String>,
}

from_fields!(PackageFile {
    path: required,
    kind: required,
    size: required,
    sha256: required,
    chunks: or_default,
    target: or_default,
    text_sha256: optional
});

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[derive(strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum PackageFileKind {
    File,
    Executable,
    Link,
}

keyword_input!(PackageFileKind);

impl PackageFileKind {
    pub fn git_mode(self) -> &'static str {
        match self {
            Self::File => "100644",
            Self::Executable => "100755",
            Self::Link => "120000",
        }
    }
}

impl PackageFile {
    /// The hash and the size of each piece of its content.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, usize)> {
        let hashes = match &self.chunks[..] {
            _ if self.kind == PackageFileKind::Link || self.size == 0 => &[],
            [] => std::slice::from_ref(&self.sha256),
            chunks => chunks,
        };
        hashes.iter().enumerate().map(|(index, hash)| {
            (hash.as_str(), self.size.saturating_sub(index * CHUNK_BYTES).min(CHUNK_BYTES))
        })
    }
}

impl Package {
    /// The `artifact_digest` of a version with these files.
    pub fn digest(&self) -> String {
        let directory = self.resolve(&self.directory).unwrap_or_default();
        let mut digest = DirectoryDigest::default();
        for file in &self.files {
            if let Some(path) = below(&file.path, &directory) {
                digest.add(file.kind.git_mode(), &file.sha256, path.as_bytes());
            }
        }
        digest.finish()
    }

    /// Whether it holds files that the digest does not cover.
    pub fn reaches_outside(&self) -> bool {
        self.files.iter().any(|file| below(&file.path, &self.directory).is_none())
    }
}

/// The recipe is in the guide to releasing from git. It can never change: digests are stored.
#[derive(Default)]
pub struct DirectoryDigest(Sha256);

impl DirectoryDigest {
    /// Files must come in order of path.
    pub fn add(&mut self, git_mode: &str, sha256: &str, path: &[u8]) {
        self.0.update([format!("{git_mode} {sha256} ").as_bytes(), path, b"\0"].concat());
    }

    pub fn finish(self) -> String {
        format!("sha256:{}", hex::encode(self.0.finalize()))
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// What remains of `path` within `directory`. The top of the repository is `""`.
pub fn below<'a>(path: &'a str, directory: &str) -> Option<&'a str> {
    if directory.is_empty() {
        return Some(path);
    }
    path.strip_prefix(directory)?.strip_prefix('/')
}

pub fn is_within(path: &str, directory: &str) -> bool {
    path == directory || below(path, directory).is_some()
}

/// A path's directory, and its last name.
pub fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub fn join_path(directory: &str, rest: &str) -> String {
    match (directory, rest) {
        ("", path) | (path, "") => path.to_owned(),
        _ => format!("{directory}/{rest}"),
    }
}

/// `base` joined with `path`, without `.` and `..`. `None` if that leaves the repository.
pub fn normalised(base: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in base.split('/').chain(path.split('/')).filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." { parts.pop().map(drop)? } else { parts.push(part) }
    }
    Some(parts.join("/"))
}

/// Whether OpenTofu or Terraform reads this file as configuration.
pub fn is_configuration(path: &str) -> bool {
    let (_, name) = split_path(path);
    let native = name.strip_suffix(".json").unwrap_or(name);
    !name.starts_with('.') && (native.ends_with(".tf") || native.ends_with(".tofu"))
}

/// Of a directory below a module's. Nobody calls its examples and tests.
pub fn is_for_callers(directory: &str) -> bool {
    let is_private = |name: &str| {
        name.starts_with('.') || ["example", "examples", "test", "tests"].contains(&name)
    };
    !directory.split('/').any(is_private)
}

#[cfg(test)]
pub mod tests;
