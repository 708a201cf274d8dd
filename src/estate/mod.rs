//! One manifest sets the module versions of every root module.
//!
//! A root is surveyed ([`Root`]), gated, and rendered to a set of files. Every step lists all of its
//! problems, and nothing is written until no step has any. Only `migrate` ever edits a hand-written
//! Terraform file.

mod arguments;
pub mod calls;
mod check;
mod choice;
mod coverage;
pub mod discovery;
pub mod env_file;
mod environment;
pub mod file_names;
mod gate;
mod identify;
pub mod impact;
mod installed;
mod json_members;
mod layout;
mod lost_pins;
pub mod manifest;
pub mod manifest_entry;
pub mod marker;
pub mod migrate;
pub mod overrides;
pub mod plan;
pub mod record;
mod render;
pub mod rollout;
mod root;
mod safety;
mod settings;
mod siblings;
pub mod skips;
pub mod status;
mod survey;
pub mod terraform;
pub mod terragrunt;
pub mod unit;

use std::path::{Path, PathBuf};

pub use self::arguments::CliArguments;
use self::discovery::DirectoryCache;
use self::file_names::{MANIFEST_FILE, SETTINGS_FILE};
pub use self::gate::CatalogueGate;
pub use self::identify::{CallIdentity, Identifier};
use self::manifest::Manifest;
pub use self::manifest_entry::VersionOrigin;
use self::render::GeneratedFiles;
pub use self::root::{Root, RootPaths};
use self::settings::EstateSettings;
pub use self::settings::GateLevel;
pub use self::survey::{LiveSkips, Purpose, Survey};
use crate::error::{Error, Result};
use crate::files;

pub struct Estate {
    /// The directory of `estate.toml` and the manifest.
    pub dir: PathBuf,
    pub settings: EstateSettings,
    pub manifest: Manifest,
}

impl Estate {
    /// Finds the estate at or above `dir`, which is canonical.
    pub fn enclosing(dir: &Path) -> Result<Self> {
        let dir = Self::find(dir).ok_or_else(|| {
            Error::invalid(format!("there is no {SETTINGS_FILE} in {} or above it", dir.display()))
                .hint("Run this inside an estate. `octl estate init` makes one.")
        })?;
        let settings = EstateSettings::load(dir)?;
        let manifest = Manifest::load(dir, &settings)?;
        Ok(Self { dir: dir.into(), settings, manifest })
    }

    pub fn find(dir: &Path) -> Option<&Path> {
        dir.ancestors()
            .find(|dir| dir.join(MANIFEST_FILE).exists() || dir.join(SETTINGS_FILE).exists())
    }
}

/// What a run has to say. Each line starts with its place.
#[derive(Debug, Default)]
pub struct Findings {
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
    pub notices: Vec<String>,
}

impl Findings {
    pub fn absorb(&mut self, other: Self) {
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
        self.notices.extend(other.notices);
    }

    /// Notes an error and carries on.
    pub fn attempt<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| self.errors.push(error.sentences())).ok()
    }
}

pub fn canonical(dir: &Path) -> Result<PathBuf> {
    dunce::canonicalize(dir).map_err(|cause| files::failure("open", dir, &cause))
}

/// The way from one absolute directory to a path, with forward slashes.
pub fn relative(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        // On Windows no relative path leads to another drive.
        return to.to_string_lossy().replace('\\', "/");
    }
    let up = from.components().skip(shared).map(|_| "..".into());
    let down = to.components().skip(shared).map(|part| part.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}
