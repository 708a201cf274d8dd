//! One manifest sets the module versions of every root module.
//!
//! A root is surveyed ([`Root`]), gated, and rendered to a set of files. Every step lists all of its
//! problems, and nothing is written until no step has any. Only `migrate`, `bump` and `sync` ever edit
//! a hand-written Terraform file.

pub mod deployed_root;
pub mod edits;
pub mod file_names;
pub mod gate;
pub mod import;
pub mod inventory;
pub mod manifest;
pub mod migrate;
mod render;
pub mod roots;
mod survey;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use self::file_names::{MANIFEST_FILE, SETTINGS_FILE};
pub use self::gate::catalogue_gate::{CatalogueGate, GateReach};
pub use self::gate::identify::{CallIdentity, Identifier};
pub use self::manifest::entry::VersionOrigin;
use self::manifest::file::Manifest;
use self::manifest::settings::EstateSettings;
use self::render::GeneratedFiles;
pub use self::roots::arguments::CliArguments;
use self::roots::discovery::DirectoryCache;
pub use self::roots::paths::RootPaths;
pub use self::roots::root::Root;
pub use self::survey::{LiveSkips, Purpose, Survey};
use crate::domain::versions::RemoteSource;
use crate::error::{Error, Result};
use crate::files;
use crate::source::Repository;

pub struct Estate {
    /// The directory of `estate.toml` and the manifest.
    pub dir: PathBuf,
    pub settings: EstateSettings,
    pub manifest: Manifest,
    repository: OnceLock<String>,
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
        Ok(Self { dir: dir.into(), settings, manifest, repository: OnceLock::new() })
    }

    /// The same, but without an `estate.toml` the repository is the estate, or else `dir` is.
    pub fn or_repository(dir: &Path) -> Result<Self> {
        if Self::find(dir).is_some() {
            return Self::enclosing(dir);
        }
        let dir = top_of_repository(dir).unwrap_or(dir).into();
        let (settings, manifest) = Default::default();
        Ok(Self { dir, settings, manifest, repository: OnceLock::new() })
    }

    pub fn has_settings(&self) -> bool {
        self.dir.join(SETTINGS_FILE).exists()
    }

    /// As `host/path`, and after `//` its directory if that is not the top. Empty outside a
    /// repository, or in one without a remote.
    pub fn repository(&self) -> &str {
        self.repository.get_or_init(|| {
            let Some(top) = top_of_repository(&self.dir) else { return String::new() };
            let url = Repository::remote_url_of(top);
            let source = url.and_then(|url| RemoteSource::parse(&format!("git::{url}"), None));
            let directory = relative(top, &self.dir);
            source.map(|it| RemoteSource { directory, ..it }.to_string()).unwrap_or_default()
        })
    }

    pub fn find(dir: &Path) -> Option<&Path> {
        dir.ancestors()
            .find(|dir| dir.join(MANIFEST_FILE).exists() || dir.join(SETTINGS_FILE).exists())
    }
}

fn top_of_repository(dir: &Path) -> Option<&Path> {
    dir.ancestors().find(|it| it.join(".git").exists())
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
