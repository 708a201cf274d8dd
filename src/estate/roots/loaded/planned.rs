//! Evidence from a saved plan, which applies the code that it was made with.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::installed::not_installed;
use super::{CallRole, DirectoryFiles, FetchedUnit, FileCache, LoadedCall, LoadedDirectory};
use crate::domain::evidence::Evidence;
use crate::domain::packages::is_configuration;
use crate::domain::tags;
use crate::domain::versions::{RemoteSource, exact_version};
use crate::error::{Error, Result};
use crate::estate::roots::installed::{InstalledModule, InstalledModules};
use crate::estate::roots::plan::{Plan, PlannedCall};
use crate::estate::{Estate, Root};

/// The hook declares it, with the evidence as its default. So that travels inside each plan.
pub const CARRIER_VARIABLE: &str = "_octl_evidence";

impl Root {
    pub(super) fn planned_calls(
        &self,
        estate: &Estate,
        cache: &FileCache,
        plan: &Plan,
    ) -> Result<Vec<LoadedCall>> {
        let carried = plan.variable(CARRIER_VARIABLE).and_then(|it| serde_json::from_str(it).ok());
        if let Some(calls) = carried {
            return Ok(calls);
        }
        if self.unit.is_some() || FetchedUnit::of(self)?.is_some_and(|it| it.is_remote()) {
            return Err(Error::invalid(
                "the plan was made without this release's hooks, and does not name the unit's \
                 source (plan again)",
            ));
        }
        let installed = InstalledModules::of(&self.paths.work)?;
        Ok(match &plan.copy {
            Some(copy) => {
                let directory = |(module, contents): &(InstalledModule, Vec<_>)| {
                    (
                        module.key.clone(),
                        copied_directory(module, contents, plan, &installed, cache),
                    )
                };
                self.assemble(estate, None, &copy.iter().map(directory).collect())
            }
            None => self.calls_of_closed_plan(estate, cache, plan, &installed),
        })
    }

    /// An encrypted plan, or the JSON of one, shows no files. Installed modules stand in where
    /// they are the plan's, and whatever else it may hold must pass the gate too.
    fn calls_of_closed_plan(
        &self,
        estate: &Estate,
        cache: &FileCache,
        plan: &Plan,
        installed: &InstalledModules,
    ) -> Vec<LoadedCall> {
        let (mut directories, mut precautions) = (BTreeMap::new(), Vec::new());
        let configuration = self.cli().configuration();
        let current = configuration.as_ref().map(PlannedCall::all_in);
        for (key, planned) in plan.calls() {
            let Some(module) = installed.by_key.get(&key) else {
                let files = Err(not_installed(&key));
                let (source, version) = (planned.source.into(), None);
                directories.insert(key, LoadedDirectory { source, version, commit: None, files });
                continue;
            };
            let mut directory = installed.directory(module, cache);
            let reads_alike = current.as_ref().map(|it| it.get(&key) == Some(&planned));
            if reads_alike == Some(false) || !planned.allows(module) {
                directory.files = Err(format!(
                    "the plan shows no files, and the module {key} that is installed is not the \
                     one that it has (plan again, or run init as it was run then)"
                ));
            } else {
                let is_older = installed.installed_at.is_some_and(|it| plan.was_made_after(it));
                let is_alike_and_older = is_older && reads_alike == Some(true);
                let mut evidence =
                    other_possibilities(&planned, module, is_alike_and_older, estate);
                let is_own_copy = directory.relative_path().is_some() && !key.contains('.');
                if is_own_copy && reads_alike.is_none() && has_changed_since(plan, &module.dir) {
                    evidence = directory.evidence(None).ok();
                }
                precautions.extend(evidence.map(|evidence| LoadedCall {
                    key: key.clone(),
                    evidence: Ok(evidence),
                    role: CallRole::Precaution,
                }));
            }
            directories.insert(key, directory);
        }
        let mut calls = self.assemble(estate, None, &directories);
        calls.extend(precautions);
        calls
    }
}

/// The plan holds only Terraform files. The apply reads all others from the installed module, so
/// they count if that has the same Terraform files.
fn copied_directory(
    module: &InstalledModule,
    contents: &[(String, Vec<u8>)],
    plan: &Plan,
    installed: &InstalledModules,
    cache: &FileCache,
) -> LoadedDirectory {
    let (mut files, mut commit) = (DirectoryFiles::of_contents(contents), None);
    let is_same =
        |it: &&InstalledModule| (&it.source, &it.version) == (&module.source, &module.version);
    if let Some(twin) = installed.by_key.get(&module.key).filter(is_same)
        && let Ok(on_disk) = cache.of(&twin.dir)
        && files.hashes.iter().all(|(name, hash)| on_disk.hashes.get(name) == Some(hash))
    {
        files.digest = on_disk.digest.clone();
        let others = on_disk.hashes.clone().into_iter().filter(|(path, _)| !is_configuration(path));
        files.hashes.extend(others);
        if installed.installed_at.is_some_and(|it| plan.was_made_after(it)) {
            commit = installed.commit_of(&module.key);
        }
    }
    let (source, version) = (module.source.clone(), module.version.clone());
    LoadedDirectory { source, version, commit, files: Ok(Arc::new(files)) }
}

/// What a range or a branch may have led to when the plan was made.
fn other_possibilities(
    planned: &PlannedCall<'_>,
    installed: &InstalledModule,
    is_alike_and_older: bool,
    estate: &Estate,
) -> Option<Evidence> {
    let source = RemoteSource::parse(planned.source, planned.version)?;
    if !source.is_registry {
        let pattern = estate.settings.tag_pattern.as_ref();
        let is_tag =
            source.reference.as_deref().is_some_and(|it| tags::number(it, pattern).is_some());
        return (!is_tag && source.known_commit().is_none()).then(|| Evidence::of_address(source));
    }
    if planned.version.and_then(exact_version).is_some() {
        return None;
    }
    let mut range = planned.version.unwrap_or(">= 0").to_owned();
    // A later init picks no lower version than an earlier one did.
    if is_alike_and_older && let Some(version) = &installed.version {
        range += &format!(", >= {version}");
    }
    Some(Evidence { range: Some(range), ..Evidence::of_address(source) })
}

/// Unpacking an archive keeps its files' times, but not their directory's.
fn has_changed_since(plan: &Plan, dir: &Path) -> bool {
    let files = dir.read_dir().into_iter().flatten().flatten().map(|it| it.path());
    let is_older = |path: PathBuf| {
        let changed = path.metadata().and_then(|it| it.modified()).ok();
        changed.and_then(|it| it.try_into().ok()).is_some_and(|it| plan.was_made_after(it))
    };
    !files.chain([dir.to_owned()]).all(is_older)
}
