//! The copy of one repository or archive that Terragrunt has fetched for a unit.

use std::path::{Path, PathBuf};

use aws_lc_rs::digest::{SHA1_FOR_LEGACY_USE_ONLY, digest};
use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use itertools::Itertools;
use url::form_urlencoded;

use crate::domain::packages::normalised;
use crate::domain::versions::RemoteSource;
use crate::domain::versions::address::{AddressParts, expand_shorthand};
use crate::estate::relative;
use crate::estate::roots::clone::FetchedClone;
use crate::files;

pub struct UnitCache {
    package: PathBuf,
    /// From there to the directory in which the CLI runs.
    directory: String,
    /// A hash of the query, or for a local source of its files.
    version: String,
}

fn hash(text: &str) -> String {
    URL_SAFE_NO_PAD.encode(digest(&SHA1_FOR_LEGACY_USE_ONLY, text.as_bytes()))
}

impl UnitCache {
    /// `None` if `work` is not in one.
    pub fn around(work: &Path) -> Option<Self> {
        work.ancestors().find_map(|package| {
            let version = files::read_lossy(&package.join(".terragrunt-source-version")).ok()?;
            Some(Self { package: package.into(), directory: relative(package, work), version })
        })
    }

    pub fn is_of_local_source(&self) -> bool {
        self.version.len() != hash("").len()
    }

    /// Whether it was fetched with the ref or version of `source`, and for its directory.
    pub fn may_hold(&self, source: &str) -> bool {
        let source = expand_shorthand(source);
        let AddressParts { directory, query, .. } = AddressParts::of(&source);
        let pairs = form_urlencoded::parse(query.as_bytes()).sorted();
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        self.version == hash(&query)
            && normalised("", directory.unwrap_or_default()).as_ref() == Some(&self.directory)
    }

    /// The address that the clone itself gives, at its commit.
    pub fn cloned_source(&self) -> Option<RemoteSource> {
        let clone = FetchedClone(&self.package);
        let commit = Some(clone.commit()?);
        let source = RemoteSource::parse(&format!("git::{}", clone.origin()?), None)?;
        Some(RemoteSource { directory: self.directory.clone(), commit, ..source })
    }

    pub fn untracked_files(&self) -> Vec<PathBuf> {
        FetchedClone(&self.package).untracked_files()
    }

    pub fn has_ever_held(&self, file: &Path) -> bool {
        FetchedClone(&self.package).has_ever_held(file)
    }
}
