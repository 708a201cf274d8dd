//! The directories of one root.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::estate::{Estate, canonical};

/// Where a root is. Terragrunt runs the CLI in a copy, which lacks the dotfiles.
#[derive(Clone)]
pub struct RootPaths {
    pub home: PathBuf,
    pub work: PathBuf,
    /// What names it: `home`, unless a link leads there from inside the estate.
    pub named: PathBuf,
}

impl RootPaths {
    pub fn of(dir: &Path) -> Result<Self> {
        let paths = Self::from(canonical(dir)?);
        let link = dir.parent().zip(dir.file_name()).filter(|_| dir.is_symlink());
        let Some((parent, name)) = link else { return Ok(paths) };
        let named = canonical(&Path::new(".").join(parent))?.join(name);
        if named.parent().and_then(Estate::find).is_none_or(|estate| paths.home.starts_with(estate))
        {
            return Ok(paths);
        }
        Ok(Self { named, ..paths })
    }

    /// Terragrunt runs hooks in its copy.
    pub fn in_terragrunt(home: &Path) -> Result<Self> {
        Ok(Self { work: canonical(Path::new("."))?, ..Self::of(home)? })
    }
}

impl From<PathBuf> for RootPaths {
    fn from(dir: PathBuf) -> Self {
        Self { work: dir.clone(), named: dir.clone(), home: dir }
    }
}
