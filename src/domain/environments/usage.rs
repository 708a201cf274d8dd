//! Who runs a version.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::pin::{Pin, PinStatus};
use crate::domain::SemVer;
use crate::domain::versions::{Affected, Declarations, Version};
use crate::format::json::Time;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Usage {
    pub module_uuid: Uuid,
    pub version_uuid: Uuid,
    pub semantic_version: String,
    pub active_environment_count: usize,
    pub by_project: BTreeMap<String, usize>,
    pub by_environment_type: BTreeMap<String, usize>,
    pub environments: Vec<Observation>,
    /// Environments that may or may not run it. They never count as not using it.
    pub unknown_environments: Vec<Uuid>,
    /// Those of them that ran it when they were last known, or have since begun to apply it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub last_seen_in: Vec<String>,
    /// The calls of scanned roots that may be this version.
    #[serde(skip_serializing_if = "Declarations::is_empty")]
    pub declared: Declarations,
    /// The other numbers that rollbacks have given its definition. They become Defective with it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub copies: Vec<SemVer>,
    #[schemars(with = "Time")]
    pub observed_at: Timestamp,
    pub active_pins: usize,
    pub override_pending_pins: usize,
    pub historical_pins: usize,
}

impl Usage {
    /// The environments that run the version, given the `pins` of its module.
    pub fn affected(&self, pins: &[Pin]) -> Vec<Affected> {
        let holding = pins
            .iter()
            .filter(|pin| pin.version_uuid == self.version_uuid && pin.status == PinStatus::Active);
        let pinned: BTreeSet<_> = holding.map(|pin| pin.environment_uuid).collect();
        let affected = |seen: &Observation| Affected {
            name: format!("{}/{}", seen.project_id, seen.environment_id),
            environment_type: seen.environment_type.clone(),
            pinned: pinned.contains(&seen.environment_uuid),
        };
        self.environments.iter().map(affected).collect()
    }

    pub fn new(
        version: &Version,
        mut environments: Vec<Observation>,
        mut unknown_environments: Vec<Uuid>,
        pins: &[(PinStatus, usize)],
        observed_at: Timestamp,
    ) -> Self {
        environments.sort_by(|a, b| {
            (&a.project_id, &a.environment_id).cmp(&(&b.project_id, &b.environment_id))
        });
        unknown_environments.sort();
        let count_by = |key: fn(&Observation) -> &String| {
            let mut counts = BTreeMap::new();
            environments.iter().for_each(|seen| *counts.entry(key(seen).clone()).or_default() += 1);
            counts
        };
        let pins_that_are = |wanted| {
            pins.iter()
                .filter(|(status, _)| *status == wanted)
                .map(|(_, count)| count)
                .sum::<usize>()
        };
        Self {
            module_uuid: version.module_uuid,
            version_uuid: version.uuid,
            semantic_version: version.number().to_owned(),
            active_environment_count: environments.len(),
            by_project: count_by(|seen| &seen.project_id),
            by_environment_type: count_by(|seen| &seen.environment_type),
            environments,
            unknown_environments,
            last_seen_in: Vec::new(),
            declared: Declarations::default(),
            copies: Vec::new(),
            observed_at,
            active_pins: pins_that_are(PinStatus::Active),
            override_pending_pins: pins_that_are(PinStatus::OverridePending),
            historical_pins: pins_that_are(PinStatus::Overridden)
                + pins_that_are(PinStatus::Removed),
        }
    }
}

/// An environment seen running a version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Observation {
    pub project_id: String,
    pub environment_id: String,
    pub environment_uuid: Uuid,
    pub environment_type: String,
    pub deployment_id: Uuid,
    #[schemars(with = "Time")]
    pub observed_at: Timestamp,
}

#[derive(Clone, Default)]
pub struct AdoptionFilter {
    /// `None` for every module.
    pub module: Option<crate::domain::ModuleRef>,
}
