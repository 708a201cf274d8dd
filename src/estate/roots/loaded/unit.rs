//! Evidence from Terragrunt's working directory, whatever the unit's files say.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{CallRole, DirectoryFiles, LoadedCall, meant_by};
use crate::domain::evidence::{Evidence, is_essential};
use crate::domain::versions::RemoteSource;
use crate::error::Result;
use crate::estate::roots::terragrunt::UnitCache;
use crate::estate::{Estate, Root, relative};
use crate::files;

pub struct FetchedUnit {
    cache: UnitCache,
    work: PathBuf,
    files: DirectoryFiles,
    /// What the unit and its `generate` blocks have put there.
    foreign: BTreeSet<String>,
}

impl FetchedUnit {
    /// `None` unless the CLI runs in Terragrunt's copy.
    pub fn of(root: &Root) -> Result<Option<Self>> {
        let (home, work) = (&root.paths.home, &root.paths.work);
        let Some(cache) = UnitCache::around(work).filter(|_| home != work) else { return Ok(None) };
        let mut files = DirectoryFiles::read(work)?;
        let mut foreign = BTreeSet::from_iter(files.generated.clone());
        let paths = files.hashes.keys().chain(files.nested_hashes.keys());
        foreign.extend(paths.filter(|path| home.join(path).is_file()).cloned());
        foreign.extend(root.terragrunt().unsigned_files()?);
        for hashes in [&mut files.hashes, &mut files.nested_hashes] {
            hashes.retain(|path, _| !foreign.contains(path));
        }
        Ok(Some(Self { cache, work: work.clone(), files, foreign }))
    }

    pub fn is_remote(&self) -> bool {
        !self.cache.is_of_local_source()
    }

    pub(super) fn call(&self, root: &Root, estate: &Estate) -> LoadedCall {
        let evidence = self.source(root).map(|source| Evidence {
            source,
            files: self.files.hashes.clone(),
            digest: self.files.digest.clone(),
            is_reused: true,
            foreign_files: Vec::from_iter(self.foreign.clone()),
            meant: root.unit.as_ref().and_then(|it| meant_by(&it.choice, estate)),
            ..Evidence::default()
        });
        let role = if self.is_remote() { CallRole::Ordinary } else { CallRole::WorkingCopy };
        LoadedCall { key: String::new(), evidence, role }
    }

    /// With the files of every module below it, to ask which are left over from another version.
    pub fn whole_evidence(&self, root: &Root, estate: &Estate) -> Option<Evidence> {
        let mut evidence = self.call(root, estate).evidence.ok().filter(|_| self.is_remote())?;
        evidence.files.extend(self.files.nested_hashes.clone());
        Some(evidence)
    }

    /// No variable tells a hook, and `--source` can change it. `None` for an archive or a path.
    fn source(&self, root: &Root) -> Result<Option<RemoteSource>, String> {
        let written = root.unit.as_ref().and_then(|it| it.address().or(it.written.clone()));
        let rendered = || root.terragrunt().source();
        if !self.is_remote() {
            // `--source` has put a working copy in the place of what is declared.
            let declared = written.or_else(|| root.unit.as_ref().and_then(|_| rendered()));
            let source = declared.and_then(|it| RemoteSource::parse(&it, None));
            return Ok(source.map(|it| it.without_version()));
        }
        let cloned = self.cache.cloned_source();
        let mut declared = written.filter(|it| self.cache.may_hold(it));
        if declared.is_none() && cloned.is_none() {
            declared = rendered().filter(|it| self.cache.may_hold(it));
        }
        match (declared.map(|it| RemoteSource::parse(&it, None)), cloned) {
            (Some(Some(declared)), _) if declared.is_registry => Ok(Some(declared)),
            (declared, Some(cloned)) => {
                let reference = declared.flatten().and_then(|it| it.reference);
                Ok(Some(RemoteSource { reference, ..cloned }))
            }
            (Some(declared), None) => Ok(declared),
            (None, None) => {
                Err("what Terragrunt fetched is not the source that its files give".into())
            }
        }
    }

    /// What the clone's history shows to be left over from another ref.
    pub fn leftovers_by_git(&self) -> Vec<String> {
        let untracked = self.cache.untracked_files().into_iter();
        let untracked = untracked.map(|file| (relative(&self.work, &file), file));
        let is_leftover = |(path, file): &(String, PathBuf)| {
            is_essential(path) && !self.foreign.contains(path) && self.cache.has_ever_held(file)
        };
        untracked.filter(is_leftover).map(|(path, _)| path).collect()
    }

    pub fn remove(&self, path: &str) -> Result<()> {
        let file = self.work.join(Path::new(path));
        fs::remove_file(&file).map_err(|cause| files::failure("remove", &file, &cause))
    }
}
