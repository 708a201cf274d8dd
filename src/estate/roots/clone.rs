//! What git knows of a module that a CLI or Terragrunt has cloned.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::domain::versions::address::is_commit_id;
use crate::estate::relative;
use crate::files;

/// Its top directory, which may have no `.git`.
pub struct FetchedClone<'a>(pub &'a Path);

impl FetchedClone<'_> {
    /// The directory is named, or git would answer for an enclosing repository.
    fn git(&self, args: &[&str]) -> Option<String> {
        if !self.0.join(".git").is_dir() {
            return None;
        }
        let mut git = Command::new("git");
        git.args(["--git-dir=.git", "--work-tree=.", "--literal-pathspecs"]).args(args);
        let output = git.current_dir(self.0).stdin(Stdio::null()).output().ok()?;
        output.status.success().then(|| files::output_text(&output.stdout).trim_end().to_owned())
    }

    pub fn commit(&self) -> Option<String> {
        let head = files::read_lossy(&self.0.join(".git/HEAD")).ok()?.trim().to_owned();
        if is_commit_id(&head) {
            return Some(head);
        }
        self.git(&["rev-parse", "--verify", "HEAD"])
    }

    pub fn origin(&self) -> Option<String> {
        self.git(&["config", "--local", "remote.origin.url"])
    }

    pub fn untracked_files(&self) -> Vec<PathBuf> {
        let listed = self.git(&["ls-files", "--others", "-z", "--exclude=.*"]).unwrap_or_default();
        listed.split_terminator('\0').map(|path| self.0.join(path)).collect()
    }

    /// Whether some commit has this content at this path.
    pub fn has_ever_held(&self, file: &Path) -> bool {
        let path = relative(self.0, file);
        let Some(object) = self.git(&["hash-object", "--", &path]) else { return false };
        let wanted = format!("--find-object={object}");
        let found = self.git(&["log", "--all", "-1", "--format=%h", &wanted, "--", &path]);
        found.is_some_and(|it| !it.is_empty())
    }
}
