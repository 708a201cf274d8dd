//! Which root has which version of each marker, and why.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::estate::gate::gated_call::GatedCall;
use crate::estate::manifest::entry::ManifestEntry;
use crate::estate::manifest::marker::Marker;
use crate::estate::manifest::rollout::Rollout;
use crate::estate::roots::calls::{MarkerSlot, RemoteCall};
use crate::estate::roots::choice::SourceChoice;
use crate::estate::roots::unit::CalledCode;
use crate::estate::{CallIdentity, Root, Survey, VersionOrigin};

#[derive(Serialize)]
pub struct MarkerStatus {
    /// Each marker's version.
    pub manifest: BTreeMap<String, String>,
    pub roots: Vec<RootStatus>,
    pub rollouts: BTreeMap<String, RolloutProgress>,
    pub unmarked_calls: Vec<UnmarkedCall>,
}

#[derive(Serialize)]
pub struct RootStatus {
    pub root: String,
    pub calls: Vec<CallStatus>,
}

#[derive(Serialize)]
pub struct CallStatus {
    /// Empty for a Terragrunt unit's own source.
    pub name: String,
    pub marker: Option<String>,
    pub module: Option<String>,
    /// Null for a call that is skipped, or that has no marker.
    pub version: Option<String>,
    pub why: Option<VersionOrigin>,
    /// Its version is not the one that the manifest gives its root.
    pub straggler: bool,
    pub skipped: bool,
    /// The inputs that `.module_overrides.yml` sets.
    pub overrides: Vec<String>,
}

/// Each figure counts roots.
#[derive(Serialize)]
pub struct RolloutProgress {
    #[serde(flatten)]
    pub rollout: Rollout,
    pub calling: usize,
    pub included: usize,
    /// Those included whose last record has the new version. Null while the gate is off.
    pub applied: Option<usize>,
}

#[derive(Serialize)]
pub struct UnmarkedCall {
    pub root: String,
    pub name: String,
    pub source: String,
    /// Such as `network 1.1.0`, `outside` or `unknown`. Null while the gate is off.
    pub catalogue: Option<String>,
}

impl MarkerStatus {
    pub fn of(Survey { estate, roots, gated, .. }: &Survey) -> Self {
        let entries = &estate.manifest.entries;
        let mut unmarked_calls = Vec::new();
        for (index, root) in roots.iter().enumerate() {
            let calls =
                root.written_calls().into_iter().enumerate().filter(|(_, it)| it.slot.is_none());
            unmarked_calls.extend(
                calls.map(|(at, it)| {
                    UnmarkedCall::of(root, it, gated.get(index).map(|all| &all[at]))
                }),
            );
        }
        let progress = |(marker, entry): (&String, &ManifestEntry)| {
            Some((
                marker.clone(),
                RolloutProgress::of(marker, entry.rollout.as_ref()?, roots, gated),
            ))
        };
        Self {
            manifest: entries
                .iter()
                .map(|(marker, entry)| (marker.clone(), entry.version.clone()))
                .collect(),
            roots: roots.iter().map(RootStatus::of).filter(|root| !root.calls.is_empty()).collect(),
            rollouts: entries.iter().filter_map(progress).collect(),
            unmarked_calls,
        }
    }
}

impl RootStatus {
    fn of(root: &Root) -> Self {
        let unit = root
            .marker(MarkerSlot::Unit)
            .map(|(marked, choice)| CallStatus::of(root, Some(marked), choice));
        let calls = root.calls.iter().filter(|it| it.is_overridden()).map(|it| CallStatus {
            name: it.key.clone(),
            overrides: it.inputs.0.keys().cloned().collect(),
            ..CallStatus::of(root, it.marked.as_ref(), &it.choice)
        });
        Self { root: root.name.clone(), calls: unit.into_iter().chain(calls).collect() }
    }
}

impl CallStatus {
    fn of(root: &Root, marked: Option<&(Marker, ManifestEntry)>, choice: &SourceChoice) -> Self {
        let (version, why) = match choice {
            SourceChoice::Version { tag, why, .. } => (Some(tag.clone()), Some(*why)),
            _ => (None, None),
        };
        Self {
            name: String::new(),
            straggler: version
                .as_ref()
                .zip(marked)
                .is_some_and(|(version, (_, entry))| version != entry.version_for(&root.name).0),
            marker: marked.map(|(marker, _)| marker.name.clone()),
            module: marked.map(|(_, entry)| entry.module.clone()),
            version,
            why,
            skipped: *choice == SourceChoice::Skipped,
            overrides: Vec::new(),
        }
    }
}

impl RolloutProgress {
    fn of(marker: &str, rollout: &Rollout, roots: &[Root], gated: &[Vec<GatedCall>]) -> Self {
        let version_of = |root: &Root, call: &RemoteCall| match root.marker(call.slot?)? {
            ((it, _), SourceChoice::Version { tag, .. }) if it.name == marker => Some(tag.clone()),
            _ => None,
        };
        let calling = roots
            .iter()
            .filter(|root| root.written_calls().iter().any(|it| version_of(root, it).is_some()));
        let has_applied = |(root, calls): &(&Root, &Vec<GatedCall>)| {
            let is_new =
                |it: &GatedCall| version_of(root, &it.call).as_ref() == Some(&rollout.version);
            rollout.includes(&root.name) && calls.iter().any(|it| is_new(it) && it.is_running())
        };
        Self {
            rollout: rollout.clone(),
            calling: calling.clone().count(),
            included: calling.filter(|root| rollout.includes(&root.name)).count(),
            applied: (!gated.is_empty())
                .then(|| roots.iter().zip(gated).filter(has_applied).count()),
        }
    }
}

impl UnmarkedCall {
    fn of(root: &Root, call: RemoteCall, gated: Option<&GatedCall>) -> Self {
        let source = match &call.code {
            CalledCode::Remote(source) => source.to_string(),
            CalledCode::Elsewhere | CalledCode::Loaded(_) => "(an archive)".into(),
            CalledCode::Pending => "(a range or an expression)".into(),
            CalledCode::Unreadable(_) => "(unreadable)".into(),
        };
        let catalogue = gated.map(|it| match (&it.identity, it.release()) {
            (_, Some(release)) => {
                format!("{} ({})", release.version, release.version.lifecycle_status.title())
            }
            (CallIdentity::Unpublished(module), _) => format!("{module}, unpublished"),
            (CallIdentity::Outside, _) => "outside".into(),
            _ => "unknown".into(),
        });
        Self { root: root.name.clone(), name: call.key, source, catalogue }
    }
}
