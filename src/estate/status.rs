//! Which root runs which version, and why.

use std::collections::BTreeMap;

use serde::Serialize;

use super::root::{ResolvedCall, SourceChoice, VersionOrigin};
use super::{Estate, Root};

#[derive(Serialize)]
pub struct EstateStatus {
    /// Each marker's version.
    pub manifest: BTreeMap<String, String>,
    pub roots: Vec<RootStatus>,
}

#[derive(Serialize)]
pub struct RootStatus {
    pub root: String,
    pub calls: Vec<CallStatus>,
}

#[derive(Serialize)]
pub struct CallStatus {
    pub name: String,
    pub marker: Option<String>,
    pub module: Option<String>,
    /// Null for a call that is skipped, or that has no marker.
    pub version: Option<String>,
    pub why: Option<VersionOrigin>,
    /// Its version is not the manifest's.
    pub straggler: bool,
    pub skipped: bool,
    /// The inputs that `.module_overrides.yml` sets.
    pub overrides: Vec<String>,
}

impl EstateStatus {
    pub fn of(estate: &Estate, roots: &[Root]) -> Self {
        let root = |root: &Root| RootStatus {
            root: root.name.clone(),
            calls: root
                .calls
                .iter()
                .filter(|it| it.is_overridden())
                .map(CallStatus::from)
                .collect(),
        };
        Self {
            manifest: estate
                .manifest
                .entries
                .iter()
                .map(|(marker, entry)| (marker.clone(), entry.version.clone()))
                .collect(),
            roots: roots.iter().map(root).filter(|root| !root.calls.is_empty()).collect(),
        }
    }
}

impl From<&ResolvedCall> for CallStatus {
    fn from(it: &ResolvedCall) -> Self {
        let (version, why) = match &it.choice {
            SourceChoice::Version { tag, why, .. } => (Some(tag.clone()), Some(*why)),
            _ => (None, None),
        };
        let (marker, entry) = it.marked.clone().unzip();
        Self {
            name: it.key.clone(),
            straggler: version
                .as_ref()
                .zip(entry.as_ref())
                .is_some_and(|(version, entry)| *version != entry.version),
            marker: marker.map(|marker| marker.name),
            module: entry.map(|entry| entry.module),
            version,
            why,
            skipped: it.choice == SourceChoice::Skipped,
            overrides: it.inputs.0.keys().cloned().collect(),
        }
    }
}
