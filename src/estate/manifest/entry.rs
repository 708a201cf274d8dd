//! One entry of the manifest: a module, its version, and the template of its source.

use serde::Serialize;

use super::rollout::Rollout;
use crate::domain::environments::Release;
use crate::domain::tags::TagPattern;
use crate::domain::versions::RemoteSource;
use crate::domain::versions::address::{
    GitAddress, expand_shorthand, is_commit_id, is_lowercase_hex,
};
use crate::domain::{SemVer, tags};
use crate::format::input::{self, FromInput, Input};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ManifestEntry {
    pub module: String,
    /// A git ref, usually a tag such as `network/v1.8.0`, or a registry's version.
    pub version: String,
    /// Once loaded, every entry has its template here.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rollout: Option<Rollout>,
}

impl FromInput for ManifestEntry {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let (module, version): (Option<String>, Option<String>) =
            (fields.required("module"), fields.required("version"));
        let source: Option<String> = fields.optional("source");
        let rollout: Option<Rollout> = fields.optional("rollout");
        let is_registry = source.as_deref().is_some_and(is_registry_address);
        let check_version = if is_registry { check_exact } else { check_word };
        for (key, outcome) in [
            ("module", module.as_deref().map(check_word)),
            ("version", version.as_deref().map(check_version)),
            ("rollout", rollout.as_ref().map(|it| check_version(&it.version))),
            ("source", source.as_deref().filter(|_| !is_registry).map(check_template)),
        ] {
            if let Some(Err(problem)) = outcome {
                fields.refuse(key, problem);
            }
        }
        fields.finish();
        Some(Self {
            module: module?,
            version: version?,
            source: source.unwrap_or_default(),
            rollout,
        })
    }
}

impl ManifestEntry {
    pub fn source_at(&self, reference: &str) -> String {
        expand_shorthand(
            &self.source.replace("{module}", &self.module).replace("{version}", &encode(reference)),
        )
    }

    pub fn is_registry(&self) -> bool {
        is_registry_address(&self.source)
    }

    pub fn remote_at(&self, reference: &str) -> RemoteSource {
        RemoteSource::parse(&self.source_at(reference), Some(reference)).unwrap_or_default()
    }

    /// What `root` gets, unless it has an inline ref or a pin.
    pub fn version_for(&self, root: &str) -> (&str, VersionOrigin) {
        match self.rollout.as_ref().filter(|it| it.includes(root)) {
            Some(rollout) => (&rollout.version, VersionOrigin::Rollout),
            None => (&self.version, VersionOrigin::Manifest),
        }
    }
}

/// As [`reference_like`], but git can fetch it even if a rollback has made up the number.
pub fn fetchable_reference(
    written: &RemoteSource,
    release: &Release,
    pattern: Option<&TagPattern>,
) -> String {
    let version = &release.version;
    match version.republished_from.as_ref().filter(|_| !written.is_registry) {
        None => reference_like(written, release, pattern),
        Some(_) if is_commit_id(&version.source_revision) => version.source_revision.clone(),
        Some(original) => {
            let old = written.reference.as_deref().unwrap_or_default();
            tags::retag(old, &original.to_string(), pattern)
        }
    }
}

/// `release` as `written` spells its own version: as a registry's number, a commit id or a tag.
pub(super) fn reference_like(
    written: &RemoteSource,
    release: &Release,
    pattern: Option<&TagPattern>,
) -> String {
    let (number, revision) = (release.version.number(), &release.version.source_revision);
    let published = RemoteSource::parse(&release.module_source, None);
    if written.is_registry {
        // Another registry has numbers of its own.
        let is_theirs = published.is_some_and(|it| written.is_within(&it));
        return if is_theirs { revision.trim_start_matches('v') } else { number }.into();
    }
    let old = written.reference.as_deref().unwrap_or_default();
    if old.len() >= 7 && is_lowercase_hex(old) {
        return revision.chars().take(old.len()).collect();
    }
    match &release.version.source_tag {
        Some(tag) => tag.name.clone(),
        None => tags::retag(old, number, pattern),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum VersionOrigin {
    Inline,
    Pin,
    Rollout,
    Manifest,
}

fn is_registry_address(source: &str) -> bool {
    !source.starts_with("tfr:")
        && RemoteSource::parse(source, None).is_some_and(|it| it.is_registry)
}

pub fn check_exact(version: &str) -> Result<(), String> {
    version.parse::<SemVer>().map(drop)
}

/// These go into a URL, where they must not end the path or add a parameter.
pub fn check_word(text: &str) -> Result<(), String> {
    let allowed = |c: char| c.is_alphanumeric() || "-_./+@".contains(c);
    if text.starts_with(char::is_alphanumeric) && text.chars().all(allowed) && !text.contains("..")
    {
        return Ok(());
    }
    Err(format!(
        "{:?} is not a name or a git ref: use letters, digits and any of `-_./+@`",
        input::excerpt(text)
    ))
}

pub fn check_template(template: &str) -> Result<(), String> {
    let filled = expand_shorthand(&template.replace("{module}", "m").replace("{version}", "v"));
    match GitAddress::parse(&filled) {
        _ if filled.contains(['{', '}']) => {
            Err("may hold only the placeholders {module} and {version}".into())
        }
        Some(git) if git.has_secret() => {
            Err("holds a password or key; leave credentials to git's own configuration".into())
        }
        Some(_) if template.contains("ref={version}") => Ok(()),
        _ => {
            Err("must be a git address with ?ref={version}, or in the manifest a registry address"
                .into())
        }
    }
}

/// Escapes only what would mean something else in a query, so that a tag's `/` stays readable.
pub fn encode(reference: &str) -> String {
    reference.replace('%', "%25").replace('+', "%2B").replace('&', "%26").replace('#', "%23")
}
