//! Evidence from the modules that `init` has installed.

use std::collections::{BTreeMap, HashMap, HashSet};

use rayon::prelude::*;

use super::{FetchedUnit, FileCache, LoadedCall, LoadedDirectory, parent_key};
use crate::error::Result;
use crate::estate::roots::installed::{InstalledModule, InstalledModules};
use crate::estate::{Estate, Root};
use crate::source::Directory;

impl InstalledModules {
    pub(super) fn directory(&self, module: &InstalledModule, cache: &FileCache) -> LoadedDirectory {
        let files = cache.of(&module.dir).map_err(|error| error.message);
        let is_there = |files: &std::sync::Arc<super::DirectoryFiles>| {
            !files.hashes.is_empty() || !files.generated.is_empty()
        };
        LoadedDirectory {
            source: module.source.clone(),
            version: module.version.clone(),
            commit: self.commit_of(&module.key),
            files: match files {
                Ok(files) if !is_there(&files) => Err(not_installed(&module.key)),
                files => files,
            },
        }
    }
}

pub(super) fn not_installed(key: &str) -> String {
    format!("module {key} is not installed (run init)")
}

impl Root {
    pub(super) fn installed_calls(
        &self,
        estate: &Estate,
        cache: &FileCache,
    ) -> Result<Vec<LoadedCall>> {
        let installed = InstalledModules::of(&self.paths.work)?;
        let current = self.still_called(&installed);
        let directories: BTreeMap<_, _> =
            current.par_iter().map(|it| (it.key.clone(), installed.directory(it, cache))).collect();
        let unit = FetchedUnit::of(self)?.map(|it| it.call(self, estate));
        let mut calls = self.assemble(estate, unit, &directories);

        for it in &self.calls {
            let readers = it.call().file.readers;
            let is_top = !it.key.contains('.') || directories.contains_key(parent_key(&it.key));
            if readers.terraform && readers.tofu && is_top && !directories.contains_key(&it.key) {
                calls.push(LoadedCall::unreadable(&it.key, not_installed(&it.key)));
            }
        }
        if self.unit.as_ref().is_some_and(|it| !it.is_fetched) {
            let why = "only the hooks see what Terragrunt fetches for it".into();
            calls.push(LoadedCall::unreadable("", why));
        }
        Ok(calls)
    }

    /// A call lingers in the CLI's list after its removal. It counts unless its caller's files
    /// can all be read, and lack it.
    fn still_called<'a>(&self, installed: &'a InstalledModules) -> Vec<&'a InstalledModule> {
        let names_in = |directory: &Directory| {
            let names = directory.calls().map(|it| it.name().to_owned());
            directory.problems.is_empty().then(|| names.collect::<HashSet<_>>())
        };
        let own = self.directories.first().and_then(|it| names_in(it));
        let (mut current, mut names) = (BTreeMap::new(), HashMap::from([("", own)]));
        for (key, module) in &installed.by_key {
            let parent = parent_key(key);
            if !parent.is_empty() && !current.contains_key(parent) {
                continue;
            }
            let called = names.entry(parent).or_insert_with(|| {
                Directory::load(&installed.by_key[parent].dir).ok().as_ref().and_then(names_in)
            });
            let name = key.rsplit('.').next().unwrap_or_default();
            if called.as_ref().is_none_or(|called| called.contains(name)) {
                current.insert(key.as_str(), module);
            }
        }
        current.into_values().collect()
    }
}
