//! One row for each module and version that an estate calls, beside its Default.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use serde::Serialize;

use super::markers::MarkerStatus;
use super::written::UnreadCall;
use super::{CalledModules, Inventory, ListedCall};
use crate::domain::environments::{EnvironmentOrigin, EnvironmentRef};
use crate::domain::versions::{CallSite, Status};
use crate::domain::{SemVer, Slug};
use crate::estate::file_names::STACK;
use crate::estate::roots::discovery::is_configuration_dir;
use crate::estate::{Estate, Survey, VersionOrigin};

#[derive(Serialize)]
pub struct EstateStatus {
    /// What needs attention comes first.
    pub versions: Vec<VersionRow>,
    pub unread: Vec<UnreadCall>,
    pub stale_environments: Vec<StaleEnvironment>,
    pub totals: StatusTotals,
    #[serde(flatten)]
    pub markers: MarkerStatus,
}

#[derive(Serialize)]
pub struct VersionRow {
    /// Null for what is outside the catalogue.
    pub module_id: Option<Slug>,
    /// That of its first call, without a version. Null for an archive or a bucket.
    pub source: Option<String>,
    pub semantic_version: Option<SemVer>,
    /// The ref or range of calls that have no version.
    pub reference: Option<String>,
    pub standing: RowStanding,
    pub default_version: Option<SemVer>,
    pub calls: Vec<RowCall>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum RowStanding {
    Defective,
    /// It was rolled back, or never became the Default.
    Withdrawn,
    Unpublished,
    Behind,
    Proposed,
    Default,
    Outside,
}

#[derive(Serialize)]
pub struct RowCall {
    #[serde(flatten)]
    pub site: CallSite,
    /// Its ref, version or range, as it is written.
    pub reference: Option<String>,
    pub marker: Option<String>,
    /// Where a marker has its version from.
    pub why: Option<VersionOrigin>,
}

#[derive(Serialize)]
pub struct StaleEnvironment {
    pub environment: String,
    pub root: String,
    /// Otherwise its root is gone, and what that had applied may still be there.
    pub is_destroyed: bool,
    #[serde(skip)]
    pub name: EnvironmentRef,
}

/// Of the whole estate, whatever rows are shown.
#[derive(Serialize)]
pub struct StatusTotals {
    pub roots: usize,
    pub modules: usize,
    pub calls: usize,
    pub calls_by_standing: BTreeMap<RowStanding, usize>,
}

impl RowStanding {
    pub fn needs_attention(self) -> bool {
        self <= Self::Behind
    }

    fn of(call: &ListedCall<'_>, modules: &CalledModules) -> Self {
        match modules.version_of(call) {
            None if call.module.is_none() => Self::Outside,
            None => Self::Unpublished,
            Some(version) => match version.lifecycle_status {
                Status::Defective => Self::Defective,
                Status::Deprecated if modules.is_withdrawn(version) => Self::Withdrawn,
                Status::Deprecated => Self::Behind,
                Status::Proposed => Self::Proposed,
                Status::Default => Self::Default,
            },
        }
    }
}

impl VersionRow {
    pub fn name(&self) -> &str {
        self.module_id.as_deref().or(self.source.as_deref()).unwrap_or("(an archive)")
    }

    fn of(call: &ListedCall<'_>, modules: &CalledModules) -> Self {
        let number = modules.version_of(call).and_then(|it| it.semantic_version.clone());
        let default = call.module.as_ref().and_then(|it| modules.default_of(it));
        let marker = call.written.caller.marker();
        let reference = call.written.reference().map(String::from);
        Self {
            module_id: call.module.clone(),
            source: call.written.source.as_ref().map(|it| it.without_version().to_string()),
            reference: reference.clone().filter(|_| number.is_none()),
            semantic_version: number,
            standing: RowStanding::of(call, modules),
            default_version: default.and_then(|it| it.semantic_version.clone()),
            calls: vec![RowCall {
                site: call.written.site.clone(),
                reference,
                marker: marker.map(|((it, _), ..)| it.name.clone()),
                why: marker.map(|(.., why)| why),
            }],
        }
    }
}

impl EstateStatus {
    pub fn of(
        survey: &Survey,
        inventory: Inventory<'_>,
        modules: &CalledModules,
        origins: &[EnvironmentOrigin],
    ) -> Self {
        let key = |it: &VersionRow| {
            let number = it.semantic_version.as_ref().map(|it| it.parts().clone());
            (it.standing, it.name().to_owned(), number, it.reference.clone())
        };
        let rows = inventory.calls.iter().map(|it| VersionRow::of(it, modules));
        let mut versions = rows.sorted_by_cached_key(key).collect_vec();
        let calls_by_standing =
            versions.iter().map(|it| it.standing).counts().into_iter().collect();
        versions.dedup_by(|next, kept| {
            let is_same = key(next) == key(kept);
            if is_same {
                kept.calls.append(&mut next.calls);
            }
            is_same
        });
        let totals = StatusTotals {
            roots: survey.roots.len(),
            modules: versions.iter().map(VersionRow::name).collect::<HashSet<_>>().len(),
            calls: inventory.calls.len(),
            calls_by_standing,
        };
        Self {
            versions,
            unread: inventory.unread,
            stale_environments: survey.estate.stale_environments(origins),
            totals,
            markers: MarkerStatus::of(survey),
        }
    }
}

impl Estate {
    /// Those of its environments that were destroyed, or whose roots are gone.
    pub fn stale_environments(&self, origins: &[EnvironmentOrigin]) -> Vec<StaleEnvironment> {
        // Without a remote, nothing tells this estate's roots from another's.
        let is_gone = |root: &str| {
            let is_in_stack = root.contains(STACK);
            !self.repository().is_empty()
                && !is_in_stack
                && !is_configuration_dir(&self.dir.join(root))
        };
        let mut stale = Vec::new();
        for it in origins.iter().filter(|it| it.repository == self.repository()) {
            if it.is_destroyed || is_gone(&it.root) {
                let name = EnvironmentRef {
                    project: it.project_id.clone(),
                    id: it.environment_id.clone(),
                };
                let (root, is_destroyed) = (it.root.clone(), it.is_destroyed);
                stale.push(StaleEnvironment {
                    environment: name.to_string(),
                    root,
                    is_destroyed,
                    name,
                });
            }
        }
        stale
    }
}
