//! Which state a root has, and what is in it.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use super::state_summary::StateSummary;
use super::terraform::data_dir;
use crate::domain::environments::{DEFAULT_WORKSPACE, DeploymentOrigin, StateIdentity};
use crate::domain::packages::sha256;
use crate::error::{Error, Result};
use crate::estate::{Estate, Root};
use crate::files;

/// The settings that say where a backend keeps a state. Others may be secret.
const PLACE_SETTINGS: [&str; 13] = [
    "bucket",
    "container_name",
    "hostname",
    "key",
    "namespace",
    "organization",
    "path",
    "prefix",
    "schema_name",
    "secret_suffix",
    "storage_account_name",
    "workspace_key_prefix",
    "workspaces",
];

enum StatePlace {
    File(PathBuf),
    /// With a hash of where it keeps this workspace.
    Backend(String),
    NotInitialised,
}

impl Root {
    fn state_place(&self) -> StatePlace {
        let work = &self.paths.work;
        let settings = fs::read(data_dir(work).join("terraform.tfstate")).unwrap_or_default();
        let settings: Value = serde_json::from_slice(&settings).unwrap_or_default();
        let (kind, config) = (&settings["backend"]["type"], &settings["backend"]["config"]);
        if kind.is_null() && self.directories.first().is_some_and(|it| it.has_backend()) {
            return StatePlace::NotInitialised;
        }
        if !kind.is_null() && kind != "local" {
            let place = PLACE_SETTINGS.map(|name| config[name].to_string()).join(" ");
            return StatePlace::Backend(sha256(
                format!("{kind} {place} {}", self.workspace).as_bytes(),
            ));
        }
        StatePlace::File(match &self.arguments.state_file {
            Some(file) => work.join(file),
            None if self.workspace == DEFAULT_WORKSPACE => {
                work.join(config["path"].as_str().unwrap_or("terraform.tfstate"))
            }
            None => {
                let workspaces = config["workspace_dir"].as_str().unwrap_or("terraform.tfstate.d");
                work.join(workspaces).join(&self.workspace).join("terraform.tfstate")
            }
        })
    }

    /// As it is now.
    pub fn read_state(&self) -> Result<StateSummary> {
        let parse = |bytes: &[u8]| match bytes.trim_ascii() {
            [] => Ok(Value::Null),
            text => {
                serde_json::from_slice(text).map_err(|_| Error::invalid("its state is no JSON"))
            }
        };
        let state = match self.state_place() {
            StatePlace::NotInitialised => {
                return Err(Error::invalid("its backend is not initialised"));
            }
            StatePlace::File(file) if !file.exists() => Value::Null,
            StatePlace::File(file) => {
                parse(&fs::read(&file).map_err(|cause| files::failure("read", &file, &cause))?)?
            }
            StatePlace::Backend(_) => {
                return Ok(StateSummary::of(&parse(&self.cli().pull_state()?)?));
            }
        };
        if state["encrypted_data"].is_null() {
            return Ok(StateSummary::of(&state));
        }
        Ok(StateSummary::of(&parse(&self.cli().pull_state()?)?))
    }

    /// Read once, ahead of any apply. `None` if it cannot be read yet.
    pub fn state_before(&self) -> Option<&StateSummary> {
        if self.state.get().is_none() {
            _ = self.state.set(self.read_state().ok()?);
        }
        self.state.get()
    }

    pub fn has_backend_to_initialise(&self) -> bool {
        matches!(self.state_place(), StatePlace::NotInitialised)
    }

    pub fn origin(&self, estate: &Estate, state: Option<&StateSummary>) -> DeploymentOrigin {
        let backend = match self.state_place() {
            StatePlace::Backend(hash) => Some(hash),
            StatePlace::File(_) | StatePlace::NotInitialised => None,
        };
        DeploymentOrigin {
            repository: estate.repository().into(),
            root: self.name.clone(),
            workspace: self.workspace.clone(),
            state: StateIdentity {
                backend,
                lineage: state.and_then(|it| it.lineage.clone()),
                is_empty: state.is_some_and(|it| it.is_empty),
            },
        }
    }
}
