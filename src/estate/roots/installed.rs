//! The modules that `init` has installed for a root.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::Deserialize;

use super::clone::FetchedClone;
use super::terraform::data_dir;
use crate::error::{Error, Result};
use crate::files;

/// An entry of `modules.json`, on disk or inside a saved plan.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct InstalledModule {
    pub key: String,
    /// Empty for the root.
    #[serde(default)]
    pub source: String,
    /// The one that a registry's constraint was resolved to.
    pub version: Option<String>,
    pub dir: PathBuf,
}

#[derive(Default)]
pub struct InstalledModules {
    /// Calls that were removed linger here.
    pub by_key: BTreeMap<String, InstalledModule>,
    pub installed_at: Option<Timestamp>,
    store: PathBuf,
}

impl InstalledModules {
    pub fn of(root: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct ModulesFile {
            modules: Vec<InstalledModule>,
        }
        let store = data_dir(root).join("modules");
        let path = store.join("modules.json");
        let Some(text) = files::read_if_present(&path)? else { return Ok(Self::default()) };
        let file: ModulesFile = serde_json::from_str(&text).map_err(|_| {
            Error::invalid(format!("{} is damaged", files::shown(&path))).hint("Run init again.")
        })?;
        let modules = file.modules.into_iter().filter(|it| !it.key.is_empty());
        Ok(Self {
            by_key: modules
                .map(|it| (it.key.clone(), InstalledModule { dir: root.join(&it.dir), ..it }))
                .collect(),
            installed_at: path
                .metadata()
                .and_then(|it| it.modified())
                .ok()
                .and_then(|it| it.try_into().ok()),
            store,
        })
    }

    /// Only one call of each repository and ref keeps its `.git`.
    pub fn commit_of(&self, key: &str) -> Option<String> {
        FetchedClone(&self.store.join(key)).commit()
    }
}
