//! Resolution for many environments in one request, whether or not they exist yet.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Resolution, VersionRequest};
use crate::domain::Slug;
use crate::format::input::from_fields;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct FleetRequest {
    pub environments: Vec<EnvironmentQuestion>,
}

from_fields!(FleetRequest { environments: required });

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct EnvironmentQuestion {
    pub project_id: Slug,
    pub environment_id: Slug,
    pub modules: Vec<VersionRequest>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub confirm_defective_version_uuids: Vec<Uuid>,
}

from_fields!(EnvironmentQuestion {
    project_id: required,
    environment_id: required,
    modules: required,
    confirm_defective_version_uuids: or_default
});

/// Most environments get the same answers, so each is sent once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FleetResolutions {
    pub environments: Vec<EnvironmentAnswer>,
    pub resolutions: Vec<Resolution>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EnvironmentAnswer {
    /// One that does not exist runs nothing and has no pins.
    pub exists: bool,
    /// The root module of its last successful deployment, if that was recorded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
    /// For each wanted module, an index into `resolutions`.
    pub modules: Vec<usize>,
}
