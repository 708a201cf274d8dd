//! What a configuration comes to, once it has met the store.

use std::sync::Arc;

use super::clone::LocalClone;
use super::definitions::NewVersions;
use super::mirrored::MirroredVersion;
use crate::domain::SemVer;
use crate::domain::versions::{DeclaredReleases, ModuleReleases, ReleaseBatch, ReleasePlan};
use crate::provider::values::*;

pub struct PlannedBatch {
    pub module: Arc<ModuleReleases>,
    pub clone: Option<LocalClone>,
    pub wanted: DeclaredReleases,
    pub plan: ReleasePlan,
    pub new: NewVersions,
    pub batch: ReleaseBatch,
    pub to_mirror: Vec<MirroredVersion>,
}

impl PlannedBatch {
    /// The Proposed version afterwards, if this resource's next one may replace it.
    pub fn own_candidate(&self) -> Text {
        let is_own = |number: &SemVer| {
            self.wanted.owns_candidate || self.wanted.versions.contains_key(number)
        };
        self.plan.proposed().filter(is_own).map(text).unwrap_or_default()
    }
}
