//! Evidence of every module directory that the CLI will load.
//!
//! It comes from what is installed, from a saved plan, or from Terragrunt's working directory. Our
//! reading of the configuration adds only hints, which the files must bear out.

mod files;
mod installed;
mod planned;
mod unit;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::files::DirectoryFiles;
pub use self::files::FileCache;
pub use self::planned::CARRIER_VARIABLE;
pub use self::unit::FetchedUnit;
use super::choice::SourceChoice;
use super::plan::Plan;
use crate::domain::evidence::Evidence;
use crate::domain::packages::normalised;
use crate::domain::tags;
use crate::domain::versions::RemoteSource;
use crate::estate::{Estate, Root};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LoadedCall {
    /// As `child.network`. It is empty for a unit's own source.
    pub key: String,
    /// Or why there is none.
    pub evidence: Result<Evidence, String>,
    pub role: CallRole,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum CallRole {
    #[default]
    Ordinary,
    /// Local files that somebody has put in a module's place, with `--local` or `--source`.
    WorkingCopy,
    /// What else a plan may hold in that call's place. It is gated, and not recorded.
    Precaution,
}

/// One entry of the CLI's list of modules, with its files.
struct LoadedDirectory {
    source: String,
    version: Option<String>,
    commit: Option<String>,
    files: Result<Arc<DirectoryFiles>, String>,
}

impl LoadedCall {
    pub fn unreadable(key: &str, why: String) -> Self {
        Self { key: key.into(), evidence: Err(why), role: CallRole::Ordinary }
    }
}

impl LoadedDirectory {
    fn relative_path(&self) -> Option<String> {
        let path = self.source.replace('\\', "/");
        (path.starts_with("./") || path.starts_with("../")).then_some(path)
    }
}

fn parent_key(key: &str) -> &str {
    key.rsplit_once('.').map_or("", |(parent, _)| parent)
}

/// `base` joined with `path`, with any `..` at its start and none after that.
fn joined(base: &str, path: &str) -> String {
    let mut parts = Vec::new();
    for part in base.split('/').chain(path.split('/')).filter(|it| !matches!(*it, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|last| *last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

impl Root {
    /// Callers come before what they call.
    pub fn loaded_calls(
        &self,
        estate: &Estate,
        cache: &FileCache,
        plan: Option<&Plan>,
    ) -> Vec<LoadedCall> {
        let loaded = match plan {
            Some(plan) => self.planned_calls(estate, cache, plan),
            None => self.installed_calls(estate, cache),
        };
        loaded.unwrap_or_else(|error| vec![LoadedCall::unreadable("", error.message)])
    }

    fn assemble(
        &self,
        estate: &Estate,
        unit: Option<LoadedCall>,
        directories: &BTreeMap<String, LoadedDirectory>,
    ) -> Vec<LoadedCall> {
        let own = self.calls_by_key();
        let mut calls: BTreeMap<_, _> = unit.into_iter().map(|it| (String::new(), it)).collect();
        for (key, directory) in directories {
            let caller = calls.get(parent_key(key)).and_then(|it| it.evidence.as_ref().ok());
            let mut role = CallRole::Ordinary;
            let mut evidence = directory.evidence(caller);
            let marked = own.get(key.as_str()).and_then(|it| Some((it[0].marked.as_ref()?, it[0])));
            if let (Ok(evidence), Some(((marker, entry), written))) = (&mut evidence, marked) {
                evidence.meant = meant_by(&written.choice, estate);
                // Only `--local` or a skip gives a marker a path, and a stub has no files.
                if evidence.source.is_none() || evidence.is_local {
                    let source = RemoteSource::parse(&marker.source(entry, "any"), None);
                    let source = source.filter(|_| !evidence.files.is_empty());
                    (evidence.source, role) =
                        (source.map(|it| it.without_version()), CallRole::WorkingCopy);
                }
            }
            if role == CallRole::Ordinary {
                add_to_callers(key, directories, &mut calls);
            }
            calls.insert(key.clone(), LoadedCall { key: key.clone(), evidence, role });
        }
        let says_nothing = |it: &Evidence| it.source.is_none() && it.files.is_empty();
        calls.into_values().filter(|it| !it.evidence.as_ref().is_ok_and(says_nothing)).collect()
    }
}

fn meant_by(choice: &SourceChoice, estate: &Estate) -> Option<crate::domain::SemVer> {
    match choice {
        SourceChoice::Version { tag, .. } => {
            tags::number(tag, estate.settings.tag_pattern.as_ref())
        }
        _ => None,
    }
}

impl LoadedDirectory {
    fn evidence(&self, caller: Option<&Evidence>) -> Result<Evidence, String> {
        let files = self.files.as_ref().map_err(String::clone)?;
        let mut evidence = Evidence {
            files: files.hashes.clone(),
            digest: files.digest.clone(),
            ..Evidence::default()
        };
        let Some(path) = self.relative_path() else {
            let source = RemoteSource::parse(&self.source, self.version.as_deref());
            evidence.source = source.map(|it| RemoteSource {
                commit: self.commit.clone().filter(|_| !it.is_registry),
                ..it
            });
            return Ok(evidence);
        };
        evidence.is_local = true;
        evidence.is_reused = caller.is_some_and(|it| it.is_reused);
        // It is in its caller's repository, at its caller's commit. An archive has a layout of its own.
        if let Some(source) = caller.and_then(|it| it.source.as_ref()).filter(|it| !it.is_registry)
        {
            let directory = normalised(&source.directory, &path);
            evidence.source =
                directory.map(|directory| RemoteSource { directory, ..source.clone() });
        }
        Ok(evidence)
    }
}

/// What a module reaches by relative paths is part of its own evidence.
fn add_to_callers(
    key: &str,
    directories: &BTreeMap<String, LoadedDirectory>,
    calls: &mut BTreeMap<String, LoadedCall>,
) {
    let Ok(files) = &directories[key].files else { return };
    let (mut key, mut way) = (key, String::new());
    while let Some(path) = directories.get(key).and_then(LoadedDirectory::relative_path) {
        (key, way) = (parent_key(key), joined(&path, &way));
        let Some(LoadedCall { evidence: Ok(caller), .. }) = calls.get_mut(key) else { return };
        for (name, hash) in &files.hashes {
            let path = joined(&way, name);
            if !caller.foreign_files.contains(&path) {
                caller.files.insert(path, hash.clone());
            }
        }
    }
}
