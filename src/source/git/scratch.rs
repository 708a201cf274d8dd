//! A temporary repository for code from elsewhere, so that every package is made in the same way.

use std::io::Write;
use std::process::Stdio;

use tempfile::TempDir;

use super::{Repository, failure};
use crate::domain::packages::PackageFileKind;
use crate::domain::versions::address::{is_commit_id, is_lowercase_hex};
use crate::error::{Code, Error, Result};
use crate::files;

pub struct ScratchRepository {
    pub repository: Repository,
    _dir: TempDir,
}

pub struct ArchivedFile {
    pub path: String,
    pub kind: PackageFileKind,
    pub content: Vec<u8>,
}

impl ScratchRepository {
    pub fn new() -> Result<Self> {
        let dir = tempfile::tempdir().map_err(failure)?;
        Repository::unread(dir.path()).text(&["init", "--quiet", "--bare", "--template="])?;
        Ok(Self { repository: Repository::unread(dir.path()), _dir: dir })
    }

    /// With the user's own credentials. Returns the commit.
    pub fn fetch(&self, url: &str, reference: &str) -> Result<String> {
        let repository = &self.repository;
        // No server can be asked for a short commit id.
        let is_short_id =
            reference.len() >= 7 && is_lowercase_hex(reference) && !is_commit_id(reference);
        let (depth, refspec, fetched) = if is_short_id {
            ("--depth=2147483647", "+refs/*:refs/fetched/*", reference)
        } else {
            ("--depth=1", reference, "FETCH_HEAD")
        };
        self.run_fetch(url, depth, refspec)?;
        repository.text(&["rev-parse", "--verify", &format!("{fetched}^{{commit}}")])
    }

    /// Every tag with its history.
    pub fn with_tags_of(url: &str) -> Result<Self> {
        let mut scratch = Self::new()?;
        scratch.run_fetch(url, "--no-recurse-submodules", "+refs/tags/*:refs/tags/*")?;
        scratch.repository = Repository::open(&scratch.repository.dir)?;
        Ok(scratch)
    }

    fn run_fetch(&self, url: &str, option: &str, refspec: &str) -> Result<()> {
        let mut fetch =
            self.repository.git(&["fetch", "--quiet", "--no-tags", option, "--", url, refspec]);
        let output = fetch.env("GIT_TERMINAL_PROMPT", "0").output().map_err(failure)?;
        if output.status.success() {
            return Ok(());
        }
        let said = files::output_text(&output.stderr).replace(url, "the repository");
        Err(Error::new(Code::Unavailable, format!("git cannot fetch it: {}", said.trim()))
            .hint("Check that git can read that repository from this machine."))
    }

    /// Their paths must have been checked. Returns the commit.
    pub fn commit(&self, archived: &[ArchivedFile]) -> Result<String> {
        let mut import = self.repository.git(&["fast-import", "--quiet", "--force"]);
        let mut process =
            import.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().map_err(failure)?;
        let mut input = process.stdin.take().ok_or_else(|| failure("it has no input"))?;
        let mut write = || {
            input.write_all(b"commit refs/heads/archive\ncommitter octl <> 0 +0000\ndata 0\n")?;
            for ArchivedFile { path, kind, content } in archived {
                let (mode, path) = (kind.git_mode(), path.replace('"', "\\\""));
                writeln!(input, "M {mode} inline \"{path}\"\ndata {}", content.len())?;
                input.write_all(content)?;
            }
            Ok::<_, std::io::Error>(())
        };
        let written = write();
        drop(input);
        let status = process.wait().map_err(failure)?;
        if written.is_err() || !status.success() {
            return Err(failure("it could not take the archive's files"));
        }
        self.repository.text(&["rev-parse", "--verify", "refs/heads/archive"])
    }
}
