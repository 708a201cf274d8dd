//! Which state a root has, and what is in it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use super::state_summary::StateSummary;
use super::terraform::data_dir;
use crate::domain::environments::{DEFAULT_WORKSPACE, DeploymentOrigin, StateIdentity};
use crate::domain::packages::sha256;
use crate::error::{Error, Result};
use crate::estate::{Estate, Root, relative};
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

const TIME_TO_WRITE: Duration = Duration::from_millis(500);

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
            None => self.state_file(config),
        })
    }

    /// Where a local backend with these settings keeps this workspace.
    fn state_file(&self, config: &Value) -> PathBuf {
        let work = &self.paths.work;
        if self.workspace == DEFAULT_WORKSPACE {
            return work.join(config["path"].as_str().unwrap_or("terraform.tfstate"));
        }
        let workspaces = config["workspace_dir"].as_str().unwrap_or("terraform.tfstate.d");
        work.join(workspaces).join(&self.workspace).join("terraform.tfstate")
    }

    /// As it is now.
    pub fn read_state(&self) -> Result<StateSummary> {
        let is_in_provider = self.declared_environment.is_some();
        let pull = || match is_in_provider {
            true => Err(Error::invalid("the CLI that runs this provider holds the state")),
            false => parse_state(&self.cli().pull_state(&self.workspace)?),
        };
        let state = match self.state_place() {
            StatePlace::NotInitialised => {
                return Err(Error::invalid("its backend is not initialised"));
            }
            StatePlace::Backend(_) => pull()?,
            StatePlace::File(file) if !file.exists() => Value::Null,
            StatePlace::File(file) => {
                let mut state = read_state_file(&file)?;
                // An apply makes a backup, and then empties the file each time before it writes it.
                if is_in_provider && state.is_null() && file.with_added_extension("backup").exists()
                {
                    std::thread::sleep(TIME_TO_WRITE);
                    state = read_state_file(&file)?;
                }
                if state["encrypted_data"].is_null() { state } else { pull()? }
            }
        };
        Ok(StateSummary::of(&state))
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
            StatePlace::File(file) if file != self.state_file(&Value::Null) => {
                let file = relative(&self.paths.work, &file);
                Some(sha256(format!("{} {} {file}", estate.repository(), self.name).as_bytes()))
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

fn read_state_file(file: &Path) -> Result<Value> {
    parse_state(&fs::read(file).map_err(|cause| files::failure("read", file, &cause))?)
}

fn parse_state(bytes: &[u8]) -> Result<Value> {
    match bytes.trim_ascii() {
        [] => Ok(Value::Null),
        text => serde_json::from_slice(text).map_err(|_| Error::invalid("its state is no JSON")),
    }
}
