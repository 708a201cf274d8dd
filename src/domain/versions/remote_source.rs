//! Where a module's code comes from, in one form for every way of spelling it.

use std::fmt;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::address::{AddressParts, GitAddress, decode_parameter, expand_shorthand, is_commit_id};
use crate::domain::{Constraint, SemVer};
use crate::format::input::from_fields;

/// The two CLIs each take an address without a host to mean their own registry.
const PUBLIC_REGISTRIES: [&str; 2] = ["registry.terraform.io/", "registry.opentofu.org/"];

/// It holds no credentials, so it can be sent and shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RemoteSource {
    /// In lower case: `host/path` of a repository, or a registry's `[host/]namespace/name/system`.
    pub package: String,
    pub is_registry: bool,
    pub directory: String,
    /// A git ref, or a registry's exact version.
    pub reference: Option<String>,
    /// The commit that was fetched, where that is known.
    pub commit: Option<String>,
}

from_fields!(RemoteSource {
    package: required,
    is_registry: or_default,
    directory: or_default,
    reference: optional,
    commit: optional
});

impl RemoteSource {
    /// `None` for a local path, an archive or a bucket. `version` is the call's argument.
    pub fn parse(source: &str, version: Option<&str>) -> Option<Self> {
        let source = expand_shorthand(source);
        if let Some(git) = GitAddress::parse(&source) {
            return Some(Self {
                package: git.identity(),
                directory: tidy(git.subdirectory.unwrap_or_default()),
                reference: git.decoded_reference().filter(|it| !it.is_empty()),
                ..Self::default()
            });
        }
        let address = AddressParts::of(&source);
        let (package, version) = match address.package.strip_prefix("tfr://") {
            Some(package) => {
                let version = address.parameters().find(|(name, _)| *name == "version");
                (package.trim_start_matches('/'), version.map(|(_, value)| decode_parameter(value)))
            }
            None if address.query.is_empty() => (address.package, version.map(String::from)),
            None => return None,
        };
        let directory = address.directory.unwrap_or_default();
        let parts: Vec<_> = package.split('/').collect();
        let is_name = |it: &&str| {
            !it.is_empty() && it.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        };
        let (host, names) = parts.split_at_checked(parts.len().checked_sub(3)?)?;
        let is_host = |it: &&str| {
            it.contains('.') && it.starts_with(char::is_alphanumeric) && !it.contains('@')
        };
        if host.len() > 1 || !host.iter().all(is_host) || !names.iter().all(is_name) {
            return None;
        }
        let package = package.to_lowercase().replacen(":443/", "/", 1);
        let package =
            PUBLIC_REGISTRIES.iter().find_map(|it| package.strip_prefix(it)).unwrap_or(&package);
        Some(Self {
            package: package.into(),
            is_registry: true,
            directory: tidy(directory),
            reference: version.as_deref().and_then(exact_version).map(|it| it.to_string()),
            commit: None,
        })
    }

    /// Whether it is `module`, or lies within it.
    pub fn is_within(&self, module: &Self) -> bool {
        let below = self.directory.strip_prefix(&module.directory);
        (self.is_registry, &self.package) == (module.is_registry, &module.package)
            && below.is_some_and(|rest| {
                rest.is_empty() || module.directory.is_empty() || rest.starts_with('/')
            })
    }

    /// The commit that was fetched, or that the ref spells out.
    pub fn known_commit(&self) -> Option<&str> {
        self.commit.as_deref().or(self.reference.as_deref().filter(|it| is_commit_id(it)))
    }

    pub fn is_hosted_by(&self, registries: &[String]) -> bool {
        let host = self.package.split('/').next().unwrap_or_default();
        self.is_registry
            && registries.iter().any(|it| it.trim_end_matches(":443").eq_ignore_ascii_case(host))
    }

    pub fn without_version(&self) -> Self {
        Self { reference: None, commit: None, ..self.clone() }
    }
}

/// The one version that a constraint such as `1.2.3` or `= 1.2.3` allows.
pub fn exact_version(constraint: &str) -> Option<SemVer> {
    constraint.parse::<Constraint>().ok()?.exact()
}

fn tidy(directory: &str) -> String {
    let mut parts = Vec::new();
    for part in directory.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.iter().join("/")
}

impl fmt::Display for RemoteSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.package)?;
        if !self.directory.is_empty() {
            write!(f, "//{}", self.directory)?;
        }
        self.reference.iter().try_for_each(|reference| write!(f, " at {reference}"))
    }
}

#[test]
fn every_spelling_gives_one_source() {
    let read = |source: &str| RemoteSource::parse(source, Some("= 1.0.0")).map(|it| it.to_string());
    let spellings = [
        ("github.com/acme/mods//net at v1", "github.com/Acme/mods//net?ref=v1 github.com/acme/mods.git/net?ref=v1
          git::github.com/acme/mods//net/?ref=v1 git@github.com:acme/mods.git//./net?depth=1&ref=v1
          git::ssh://git@ssh.github.com:443/acme/mods//net?ref=v1 git::https://me:secret@github.com/acme/mods.git//x/../net?ref=v1"),
        ("dev.azure.com/acme/p/mods", "git::https://acme@dev.azure.com/acme/p/_git/mods git@ssh.dev.azure.com:v3/acme/p/mods"),
        ("acme/vpc/aws//sub at 1.0.0", "acme/vpc/aws//sub registry.opentofu.org/Acme/vpc/aws//sub tfr:///acme/vpc/aws//sub?version=1.0.0"),
        ("acme/vpc/aws at 1.0.0+a", "tfr:///acme/vpc/aws?version=1.0.0%2Ba"),
("gitlab.com/acme/vpc/aws at 1.0.0", "gitlab.com/acme/vpc/aws tfr://gitlab.com:443/acme/vpc/aws?version=v1.0.0"),
    ];
    for (expected, sources) in spellings {
        sources
            .split_whitespace()
            .for_each(|it| assert_eq!(read(it).as_deref(), Some(expected), "{it}"));
    }
    for other in [
        "./a/b",
        "../a/b/c",
        "/a/b/c",
        "https://h.example/a/b.zip",
        "s3::https://s3.example/a/b",
        "inline",
    ] {
        assert_eq!(read(other), None, "{other}");
    }
}
