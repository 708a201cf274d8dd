//! One written source as a manifest entry and a marker, or the reason why it cannot be.

use crate::domain::tags::TagName;
use crate::domain::versions::address::AddressParts;
use crate::domain::versions::address::{GitAddress, expand_shorthand};
use crate::domain::versions::{RemoteSource, exact_version};
use crate::estate::manifest::entry::{ManifestEntry, check_word};
use crate::estate::manifest::file::Manifest;
use crate::estate::manifest::marker::Marker;

pub struct Literal {
    /// Its module and template, at its own ref.
    pub entry: ManifestEntry,
    /// Without a name yet.
    pub marker: Marker,
}

impl Literal {
    /// `version` is the call's argument.
    pub fn of(
        source: &str,
        version: Option<&str>,
        manifest: &Manifest,
    ) -> Result<Self, &'static str> {
        let source = expand_shorthand(source);
        let (entry, mut marker, below) = match GitAddress::parse(&source) {
            Some(git) if git.has_secret() => return Err("it holds a password or key"),
            Some(git) => {
                let marker = Marker::with_parts_of("", &git);
                let reference = marker.reference.as_deref().ok_or("it has no ?ref=")?;
                let (entry, below) = known_entry(&source, reference, manifest)
                    .unwrap_or_else(|| derive_entry(&git, reference, manifest));
                (entry, marker, below)
            }
            None => of_registry(&source, version)?,
        };
        let version = marker.reference.clone().unwrap_or_default();
        check_word(&version)
            .and(check_word(&entry.module))
            .map_err(|_| "its name or ref has unusual characters")?;
        marker.subdirectory = Some(below).filter(|it| !it.is_empty());
        Ok(Self { entry: ManifestEntry { version, ..entry }, marker })
    }
}

fn entry(module: &str, source: String) -> ManifestEntry {
    ManifestEntry { module: module.into(), version: String::new(), source, rollout: None }
}

fn of_registry(
    source: &str,
    version: Option<&str>,
) -> Result<(ManifestEntry, Marker, String), &'static str> {
    let remote =
        RemoteSource::parse(source, version).ok_or("it is neither a git nor a registry address")?;
    let exact =
        remote.reference.as_deref().and_then(exact_version).ok_or("it has no exact version")?;
    // As it is written, since each CLI has its own idea of an address without a host.
    let written = source
        .trim_start_matches("tfr:")
        .trim_start_matches('/')
        .split(['?'])
        .next()
        .unwrap_or_default();
    let package = AddressParts::of(written).package;
    let marker = Marker {
        name: String::new(),
        subdirectory: None,
        reference: Some(exact.to_string()),
        parameters: Vec::new(),
    };
    Ok((
        entry(package.rsplit('/').nth(1).unwrap_or_default(), package.into()),
        marker,
        remote.directory,
    ))
}

/// The innermost entry that holds `source`, and the path that remains below it.
fn known_entry(
    source: &str,
    reference: &str,
    manifest: &Manifest,
) -> Option<(ManifestEntry, String)> {
    let called = RemoteSource::parse(source, None)?;
    let series =
        |tag| TagName::read(tag, manifest.tag_pattern.as_ref()).and_then(|it| it.directory);
    let holding =
        manifest.entries.values().map(|it| (it, it.remote_at("any"))).filter(|(entry, place)| {
            // At the top of a repository, only their tags tell modules apart.
            called.is_within(place)
                && (!place.directory.is_empty() || series(&entry.version) == series(reference))
        });
    let (entry, place) = holding.max_by_key(|(_, place)| place.directory.len())?;
    Some((entry.clone(), called.directory[place.directory.len()..].trim_matches('/').into()))
}

/// The module is the directory that the tag names, or else the last one. At the top of a repository
/// it is what the tag names, or else the repository.
fn derive_entry(
    git: &GitAddress<'_>,
    reference: &str,
    manifest: &Manifest,
) -> (ManifestEntry, String) {
    let tag = TagName::read(reference, manifest.tag_pattern.as_ref());
    let parts: Vec<_> = git
        .subdirectory
        .unwrap_or_default()
        .split('/')
        .filter(|part| !matches!(*part, "" | "."))
        .collect();
    let tagged = parts
        .iter()
        .rposition(|part| tag.as_ref().and_then(|it| it.module.as_deref()) == Some(part));
    let Some(at) = tagged.or(parts.len().checked_sub(1)) else {
        let name =
            git.repository.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or_default();
        let module =
            tag.and_then(|it| it.directory).unwrap_or_else(|| name.trim_end_matches(".git").into());
        return (entry(&module, format!("{}?ref={{version}}", git.repository)), String::new());
    };
    let parents: String = parts[..at].iter().map(|part| format!("{part}/")).collect();
    (
        entry(parts[at], format!("{}//{parents}{{module}}?ref={{version}}", git.repository)),
        parts[at + 1..].join("/"),
    )
}
