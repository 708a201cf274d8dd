//! Who runs a version.

use std::collections::BTreeMap;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::json::Time;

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
    #[schemars(with = "Time")]
    pub observed_at: Timestamp,
    pub active_pins: usize,
    pub override_pending_pins: usize,
    pub historical_pins: usize,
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
