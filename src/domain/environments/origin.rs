//! An environment belongs to one state. This is how a state is recognised.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::EnvironmentRef;
use crate::error::{Code, Error};
use crate::format::input::from_fields;

pub const DEFAULT_WORKSPACE: &str = "default";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DeploymentOrigin {
    /// As `host/path`. Empty if the checkout has no remote.
    pub repository: String,
    /// Its path within the estate.
    pub root: String,
    pub workspace: String,
    pub state: StateIdentity,
}

from_fields!(DeploymentOrigin {
    repository: or_default,
    root: required,
    workspace: required,
    state: required
});

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StateIdentity {
    /// A hash of the settings that say where a remote backend keeps it, and of its workspace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backend: Option<String>,
    /// Left out if there is no state yet, or it was not read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lineage: Option<String>,
    /// It was read, and holds nothing.
    pub is_empty: bool,
}

from_fields!(StateIdentity { backend: optional, lineage: optional, is_empty: or_default });

impl DeploymentOrigin {
    /// A lineage follows a state wherever it moves. Without one, only its place can tell.
    pub fn has_the_state_of(&self, recorded: &Self) -> bool {
        match (&self.state.lineage, &recorded.state.lineage) {
            (Some(ours), Some(theirs)) if ours == theirs => true,
            (ours, Some(_))
                if (ours.is_some() || self.state.is_empty) && !recorded.state.is_empty =>
            {
                false
            }
            _ if self.state.backend.is_some() => self.state.backend == recorded.state.backend,
            _ => {
                recorded.state.backend.is_none()
                    && (&self.repository, &self.root, &self.workspace)
                        == (&recorded.repository, &recorded.root, &recorded.workspace)
            }
        }
    }

    /// For a root with another state that would be the environment `name`.
    pub fn refusal(&self, name: &EnvironmentRef) -> Error {
        Error::new(
            Code::Conflict,
            format!("{name} belongs to another state, which was applied from {self}"),
        )
        .hint(
            "Name this one's environment with PO_ENVIRONMENT (and PO_ENVIRONMENT_TYPE), with \
             `project` in estate.toml, or with a deployment resource's environment_id. If it \
             replaces that state, pass --take-over or set PO_TAKE_OVER=1.",
        )
    }
}

impl fmt::Display for DeploymentOrigin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.root)?;
        if self.workspace != DEFAULT_WORKSPACE {
            write!(f, " (workspace {})", self.workspace)?;
        }
        if !self.repository.is_empty() {
            write!(f, " in {}", self.repository)?;
        }
        Ok(())
    }
}
