//! Which state a root has, and what is in it.

use std::collections::HashMap;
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
    /// As `init` has stored it.
    fn backend(&self) -> Value {
        let settings = fs::read(data_dir(&self.paths.work).join("terraform.tfstate"));
        let settings: Option<Value> = serde_json::from_slice(&settings.unwrap_or_default()).ok();
        settings.map(|it| it["backend"].clone()).unwrap_or_default()
    }

    /// The name of a setting by which that backend keeps a state elsewhere than this root's does.
    pub(super) fn backend_difference(
        &self,
        kind: &str,
        settings: &HashMap<String, String>,
    ) -> Option<&'static str> {
        let own = self.backend();
        if self.has_backend_to_initialise() {
            return None;
        }
        if own["type"].as_str().unwrap_or("local") != kind {
            return Some("type");
        }
        let differs =
            |name: &&str| own["config"][name].as_str() != settings.get(*name).map(String::as_str);
        PLACE_SETTINGS.into_iter().find(differs)
    }

    fn state_place(&self) -> StatePlace {
        let (work, backend) = (&self.paths.work, self.backend());
        let (kind, config) = (&backend["type"], &backend["config"]);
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
            _ if self.declared_environment.is_some() => {
                return Err(Error::invalid("the CLI that runs this provider holds the state"));
            }
            StatePlace::NotInitialised => {
                return Err(Error::invalid("its backend is not initialised"));
            }
            StatePlace::File(file) if !file.exists() => Value::Null,
            StatePlace::File(file) => {
                parse(&fs::read(&file).map_err(|cause| files::failure("read", &file, &cause))?)?
            }
            StatePlace::Backend(_) => {
                return Ok(StateSummary::of(&parse(&self.cli().pull_state(&self.workspace)?)?));
            }
        };
        if state["encrypted_data"].is_null() {
            return Ok(StateSummary::of(&state));
        }
        Ok(StateSummary::of(&parse(&self.cli().pull_state(&self.workspace)?)?))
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
            StatePlace::File(file) if !file.starts_with(&self.paths.work) => {
                Some(sha256(file.as_os_str().as_encoded_bytes()))
            }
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
