//! Finding root modules, and reading each directory once.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::paths::RootPaths;
use super::terragrunt::UnitConfig;
use super::unit::local_directory;
use crate::domain::packages::is_configuration;
use crate::error::Result;
use crate::estate::file_names::{GUARD, OVERRIDE, STACK, STACK_FILE, STUBS, UNIT_FILES};
use crate::estate::manifest::marker::Marker;
use crate::estate::{Estate, canonical};
use crate::files;
use crate::source::{Directory, ModuleCall, Repository};

pub const GENERATED_CALL: &str = "a generate block may write a call";

/// A file or a directory that may hold calls, and why it cannot be read.
pub type UnreadPlace = (PathBuf, String);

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

    /// Below `within`: the directories that hold configuration and are nobody's local child, and
    /// the places whose calls only Terragrunt will write.
    pub fn roots(
        &self,
        estate: &Estate,
        within: &Path,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<(Vec<PathBuf>, Vec<UnreadPlace>)> {
        let mut dirs = Vec::new();
        for top in estate.search_dirs()? {
            dirs.extend(configuration_dirs(&top)?);
        }
        let links = dirs.extract_if(.., |dir| dir.is_symlink()).collect::<Vec<_>>();
        for link in links {
            // A link within the estate is only another name for its target.
            dirs.push(RootPaths::of(&link)?.named);
        }
        dirs.sort();
        dirs.dedup();
        let not_roots = |dir: &PathBuf| {
            let directory = self.directory(&RootPaths::of(dir)?.home)?;
            progress(dirs.len());
            let mut found: Vec<_> =
                directory.calls().filter_map(|call| local_child(call)?.ok()).collect();
            found.retain(|child| !self.directory(child).is_ok_and(|it| has_state_of_its_own(&it)));
            // What is wrong with a unit is reported when it is surveyed.
            match UnitConfig::read(dir).map(|unit| unit.map(|it| it.source())) {
                Ok(Some(Some(source))) => {
                    found.extend(local_directory(dir, &source).filter(|it| it != dir))
                }
                Ok(_)
                    if directory.is_empty()
                        || is_library_module(&estate.dir, &directory)
                            && !has_markers(&directory) =>
                {
                    found.push(dir.clone())
                }
                _ => {}
            }
            Ok(found)
        };
        let children: HashSet<_> = dirs
            .par_iter()
            .map(not_roots)
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect();
        let is_child = |dir: &PathBuf| {
            children.contains(dir)
                || dir.is_symlink() && canonical(dir).is_ok_and(|it| children.contains(&it))
        };
        dirs.retain(|dir| dir.starts_with(within));
        let mut unread = Vec::new();
        for dir in &dirs {
            if dir.join(STACK_FILE).exists() && !dir.join(STACK).exists() {
                let why = "its units are not generated; run `terragrunt stack generate` first";
                unread.push((dir.join(STACK_FILE), why.into()));
            }
            if is_child(dir)
                && let Ok(Some(unit)) = UnitConfig::read(dir)
                && !unit.generated_calls().is_empty()
            {
                unread.push((dir.clone(), GENERATED_CALL.into()));
            }
        }
        dirs.retain(|dir| !is_child(dir));
        Ok((dirs, unread))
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

/// The directories that the search passes over as hidden, though git tracks configuration in them.
pub fn hidden_configuration(estate: &Estate) -> Vec<PathBuf> {
    if !estate.settings.roots.is_empty() {
        return Vec::new();
    }
    let mut dirs = Vec::new();
    for file in Repository::tracked_files(&estate.dir, &[".*/*", "*/.*/*"]) {
        let Some((dir, name)) = file.rsplit_once('/') else { continue };
        let is_cache = dir.contains(".terraform/") || dir.contains(".terragrunt-");
        if !is_cache && (is_configuration(name) || UNIT_FILES.contains(&name)) {
            dirs.push(estate.dir.join(dir));
        }
    }
    dirs.dedup();
    dirs
}

/// The directory of a call with a local source.
pub fn local_child(call: ModuleCall<'_>) -> Option<Result<PathBuf>> {
    Some(canonical(&call.directory.path.join(call.local_path()?)))
}

/// It lies in a directory named `modules`, and lacks what a root needs.
pub fn is_library_module(top: &Path, directory: &Directory) -> bool {
    directory.path.strip_prefix(top).is_ok_and(|path| path.iter().any(|it| it == "modules"))
        && !can_run_alone(directory)
}

pub fn can_run_alone(directory: &Directory) -> bool {
    directory.has_backend()
        || directory.blocks("provider").next().is_some()
        || is_unit(&directory.path)
}

pub fn is_unit(dir: &Path) -> bool {
    UNIT_FILES.iter().any(|name| dir.join(name).exists())
}

/// Then it is a root, even if another directory calls it.
fn has_state_of_its_own(directory: &Directory) -> bool {
    directory.has_backend()
        || is_unit(&directory.path)
        || ["terraform.tfstate", "terraform.tfstate.d"]
            .iter()
            .any(|it| directory.path.join(it).exists())
}

fn has_markers(directory: &Directory) -> bool {
    directory
        .calls()
        .any(|call| call.source_before(OVERRIDE).is_some_and(|it| Marker::parse(&it).is_some()))
}

pub fn is_configuration_dir(dir: &Path) -> bool {
    let mut names = fs::read_dir(dir)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|it| it.file_name().into_string().ok());
    names.any(|name| {
        UNIT_FILES.contains(&&*name)
            || is_configuration(&name) && ![OVERRIDE, GUARD].contains(&&*name)
    })
}

/// Skips hidden directories, such as the CLIs' caches. It lists a link to one, but goes no deeper.
pub fn configuration_dirs(top: &Path) -> Result<Vec<PathBuf>> {
    let (mut below, mut found) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(top).map_err(|cause| files::failure("read", top, &cause))?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_searched =
            name == STACK || !name.starts_with('.') && name != STUBS && name != "node_modules";
        let Ok(kind) = entry.file_type() else { continue };
        if kind.is_dir() {
            below.extend(is_searched.then(|| entry.path()));
        } else if is_configuration(&name) || UNIT_FILES.contains(&&*name) || name == STACK_FILE {
            found.push(top.to_owned());
        } else if kind.is_symlink() && is_searched && is_configuration_dir(&entry.path()) {
            found.push(entry.path());
        }
    }
    found.dedup();
    let nested = below.par_iter().map(|dir| configuration_dirs(dir)).collect::<Result<Vec<_>>>()?;
    Ok(found.into_iter().chain(nested.into_iter().flatten()).collect())
}
