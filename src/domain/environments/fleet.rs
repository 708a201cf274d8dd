//! Resolution for many environments in one request, whether or not they exist yet.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{DeploymentOrigin, EnvironmentRef, Resolution, VersionRequest};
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
    /// Asks for `holder`, should the environment not exist.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state_lineage: Option<String>,
    /// Asks for `pinned_workspaces`: the id of the environment of the root's default workspace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workspaces_of: Option<Slug>,
}

impl EnvironmentQuestion {
    pub fn new(name: &EnvironmentRef, modules: Vec<VersionRequest>) -> Self {
        Self {
            project_id: name.project.clone(),
            environment_id: name.id.clone(),
            modules,
            confirm_defective_version_uuids: Vec::new(),
            state_lineage: None,
            workspaces_of: None,
        }
    }
}

from_fields!(EnvironmentQuestion {
    project_id: required,
    environment_id: required,
    modules: required,
    confirm_defective_version_uuids: or_default,
    state_lineage: optional,
    workspaces_of: optional
});

/// Most environments get the same answers, so each is sent once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FleetResolutions {
    pub environments: Vec<EnvironmentAnswer>,
    pub resolutions: Vec<Resolution>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EnvironmentAnswer {
    /// One that does not exist runs nothing and has no pins.
    pub exists: bool,
    /// The root module of its last successful deployment, if that was recorded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
    /// Whether a deployment has succeeded, and nothing has failed or started since.
    #[serde(default)]
    pub is_known: bool,
    /// The state that it belongs to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<DeploymentOrigin>,
    /// The environment that has the state that was asked about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holder: Option<StateHolder>,
    /// The ids of the environments of the root's workspaces that are pinned to a wanted module.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pinned_workspaces: Vec<Slug>,
    /// For each wanted module, an index into `resolutions`.
    pub modules: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StateHolder {
    pub project_id: Slug,
    pub environment_id: Slug,
    pub origin: DeploymentOrigin,
}

/// What a gate must know before it trusts a catalogue's answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CatalogueSummary {
    /// `<store UUID>/<organisation>`, as `catalogue` in estate.toml.
    pub id: String,
    pub has_versions: bool,
}
