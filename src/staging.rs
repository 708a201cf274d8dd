//! A place beside a file in which a large copy is made before it takes that file's name.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const PREFIX: &str = ".octl-staging-";
const LOCK: &str = "lock";

/// Removed when it is dropped, or by the next one in its directory if its process was killed.
pub struct StagedCopy {
    /// Closed before `dir` is removed.
    _lock: File,
    dir: TempDir,
    destination: PathBuf,
}

impl StagedCopy {
    pub fn beside(destination: &Path) -> io::Result<Self> {
        let destination = std::path::absolute(destination)?;
        let parent = destination.parent().unwrap_or(&destination);
        for entry in fs::read_dir(parent)?.flatten() {
            let is_abandoned =
                || File::open(entry.path().join(LOCK)).is_ok_and(|it| it.try_lock().is_ok());
            if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_abandoned() {
                fs::remove_dir_all(entry.path())?;
            }
        }
        let dir = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        // It gets its name only once it is held.
        let lock = tempfile::NamedTempFile::new_in(&dir)?;
        lock.as_file().lock()?;
        let _lock = lock.persist(dir.path().join(LOCK))?;
        // Only its owner may read it.
        tempfile::NamedTempFile::new_in(&dir)?.persist(dir.path().join("copy"))?;
        Ok(Self { _lock, dir, destination })
    }

    /// An empty file, to begin with.
    pub fn path(&self) -> PathBuf {
        self.dir.path().join("copy")
    }

    /// Durably, and never in place of another file.
    pub fn finish(self) -> io::Result<()> {
        File::options().write(true).open(self.path())?.sync_all()?;
        Ok(tempfile::TempPath::try_from_path(self.path())?.persist_noclobber(&self.destination)?)
    }
}

#[test]
fn only_what_is_abandoned_is_cleared_away() {
    let dir = tempfile::tempdir().unwrap();
    let stage = |name| StagedCopy::beside(&dir.path().join(name)).unwrap();
    let (running, StagedCopy { _lock: lock, dir: killed, .. }) = (stage("a"), stage("b"));
    drop(lock);
    let killed = killed.keep();
    stage("c").finish().unwrap();
    assert!(running.path().exists() && !killed.exists());
    running.finish().unwrap();
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 2);
}
