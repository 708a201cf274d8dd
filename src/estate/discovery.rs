//! Finding root modules, and reading each directory once.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::file_names::STUBS;
use super::{Estate, canonical};
use crate::error::Result;
use crate::files;
use crate::source::{Directory, ModuleCall, is_config_file};

#[derive(Default)]
pub struct DirectoryCache(Mutex<HashMap<PathBuf, Arc<Directory>>>);

impl DirectoryCache {
    /// `dir` is canonical.
    pub fn directory(&self, dir: &Path) -> Result<Arc<Directory>> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(directory) = known().get(dir) {
            return Ok(Arc::clone(directory));
        }
        let directory = Arc::new(Directory::load(dir)?);
        known().insert(dir.into(), Arc::clone(&directory));
        Ok(directory)
    }

    /// The directories below `within` that hold configuration and are nobody's local child.
    pub fn roots(
        &self,
        estate: &Estate,
        within: &Path,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<PathBuf>> {
        let mut dirs = Vec::new();
        for top in estate.search_dirs()? {
            dirs.extend(configuration_dirs(&top)?);
        }
        dirs.sort();
        dirs.dedup();
        let children = |dir: &PathBuf| {
            let directory = self.directory(dir)?;
            progress(dirs.len());
            Ok(directory.calls().filter_map(|call| local_child(call)?.ok()).collect::<Vec<_>>())
        };
        let children: HashSet<_> = dirs
            .par_iter()
            .map(children)
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect();
        dirs.retain(|dir| dir.starts_with(within) && !children.contains(dir));
        Ok(dirs)
    }
}

impl Estate {
    /// The directories that `roots` names.
    pub fn search_dirs(&self) -> Result<Vec<PathBuf>> {
        match self.settings.roots.as_slice() {
            [] => Ok(vec![self.dir.clone()]),
            roots => roots
                .iter()
                .map(|root| {
                    canonical(&self.dir.join(root))
                        .map_err(|error| error.at("roots in estate.toml"))
                })
                .collect(),
        }
    }
}

/// The directory of a call with a local source.
pub fn local_child(call: ModuleCall<'_>) -> Option<Result<PathBuf>> {
    Some(canonical(&call.directory.path.join(call.local_path()?)))
}

/// Skips hidden directories, such as the CLIs' caches, and does not follow links.
pub fn configuration_dirs(top: &Path) -> Result<Vec<PathBuf>> {
    let (mut below, mut found) = (Vec::new(), false);
    for entry in fs::read_dir(top).map_err(|cause| files::failure("read", top, &cause))?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found |= is_config_file(&name);
        } else if !name.starts_with('.') && name != STUBS && name != "node_modules" {
            below.push(entry.path());
        }
    }
    let nested = below.par_iter().map(|dir| configuration_dirs(dir)).collect::<Result<Vec<_>>>()?;
    Ok(found.then(|| top.to_owned()).into_iter().chain(nested.into_iter().flatten()).collect())
}
