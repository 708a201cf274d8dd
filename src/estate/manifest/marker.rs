//! Markers such as `git::https://NETWORK_MODULE//sub?ref=v1`, and the sources that they stand for.

use super::entry::{ManifestEntry, encode};
use crate::domain::versions::address::{AddressParts, GitAddress, is_commit_id};

pub const PREFIX: &str = "git::https://";

#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    pub name: String,
    pub subdirectory: Option<String>,
    pub reference: Option<String>,
    /// Its other parameters, such as `depth`.
    pub parameters: Vec<(String, String)>,
}

pub fn is_marker(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

impl Marker {
    pub fn parse(source: &str) -> Option<Self> {
        let git = GitAddress::parse(source)?;
        Some(Self::with_parts_of(git.marker()?, &git))
    }

    pub fn with_parts_of(name: &str, git: &GitAddress<'_>) -> Self {
        let others = git.query.iter().filter(|(key, _)| *key != "ref");
        Self {
            name: name.to_owned(),
            subdirectory: git.subdirectory.filter(|path| !path.is_empty()).map(str::to_owned),
            reference: git.decoded_reference().filter(|reference| !reference.is_empty()),
            parameters: others.map(|&(key, value)| (key.to_owned(), value.to_owned())).collect(),
        }
    }

    /// The real source at `reference`.
    pub fn source(&self, entry: &ManifestEntry, reference: &str) -> String {
        let filled = entry.source_at(reference);
        let Some(mut git) = GitAddress::parse(&filled) else {
            let AddressParts { package, directory, .. } = AddressParts::of(&filled);
            let directory = self.path_below(directory);
            return if directory.is_empty() {
                package.into()
            } else {
                format!("{package}//{directory}")
            };
        };
        let subdirectory = self.path_below(git.subdirectory);
        git.subdirectory = Some(&*subdirectory).filter(|path| !path.is_empty());
        git.query.retain(|(key, _)| self.parameters.iter().all(|(own, _)| own != key));
        git.query.extend(self.parameters.iter().map(|(key, value)| (&**key, &**value)));
        // git cannot make a shallow clone of a commit id.
        git.query.retain(|(key, _)| *key != "depth" || !is_commit_id(reference));
        git.to_string()
    }

    /// The same for Terragrunt, which has a form of its own for registries.
    pub fn unit_source(&self, entry: &ManifestEntry, reference: &str) -> String {
        let source = self.source(entry, reference);
        if !entry.is_registry() {
            return source;
        }
        let has_host = source.split('/').next().is_some_and(|first| first.contains('.'));
        format!("tfr://{}{source}?version={}", if has_host { "" } else { "/" }, encode(reference))
    }

    pub fn path_below(&self, module_path: Option<&str>) -> String {
        let parts =
            [module_path.map(|path| path.trim_end_matches('/')), self.subdirectory.as_deref()];
        parts.into_iter().flatten().collect::<Vec<_>>().join("/")
    }
}

impl std::fmt::Display for Marker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let reference = self.reference.as_deref().map(encode);
        let parameters = self.parameters.iter().map(|(key, value)| (&**key, &**value));
        let query = reference
            .as_deref()
            .map(|reference| ("ref", reference))
            .into_iter()
            .chain(parameters)
            .collect();
        GitAddress {
            repository: &format!("{PREFIX}{}", self.name),
            subdirectory: self.subdirectory.as_deref(),
            query,
        }
        .fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_becomes_its_source() {
        const REPOSITORY: &str = "git::https://h/r.git//modules/{module}?ref={version}";
        let commit = "a".repeat(40);
        for (template, marker, expected) in [
            (REPOSITORY, "", "git::https://h/r.git//modules/net?ref=net/v1.0.0%2Bb".to_owned()),
            (
                REPOSITORY,
                "?depth=1&ref=v3.6.1",
                "git::https://h/r.git//modules/net?ref=v3.6.1&depth=1".into(),
            ),
            (
                REPOSITORY,
                "?ref=v3.6.1&depth=1",
                "git::https://h/r.git//modules/net?ref=v3.6.1&depth=1".into(),
            ),
            (
                REPOSITORY,
                "//sub?ref=net%2Fv2",
                "git::https://h/r.git//modules/net/sub?ref=net/v2".into(),
            ),
            (
                REPOSITORY,
                &format!("?depth=1&ref={commit}"),
                format!("git::https://h/r.git//modules/net?ref={commit}"),
            ),
            (
                "git@h:o/{module}.git?depth=1&ref={version}",
                "//sub?ref=v1",
                "git@h:o/net.git//sub?depth=1&ref=v1".into(),
            ),
        ] {
            let entry = ManifestEntry {
                rollout: None,
                module: "net".into(),
                version: "net/v1.0.0+b".into(),
                source: template.into(),
            };
            let marker = Marker::parse(&format!("git::https://NET_MODULE{marker}")).unwrap();
            assert_eq!(
                marker.source(&entry, marker.reference.as_ref().unwrap_or(&entry.version)),
                expected
            );
        }
        assert_eq!(Marker::parse("git::https://github.com/o/r.git?ref=v1"), None);
    }
}
