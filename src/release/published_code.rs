//! What the checks need of a definition, which may be large.

use std::sync::Arc;

use crate::domain::fingerprint;
use crate::domain::versions::address::GitAddress;
use crate::domain::versions::{Definition, RemoteSource};
use crate::error::{Error, Result};
use crate::source::{Interface, Repository};

#[derive(Clone)]
pub struct PublishedCode {
    pub address: String,
    pub revision: String,
    digest: Option<String>,
    /// It also covers what the module reaches outside its directory.
    pub package_id: Option<String>,
    /// A hash of the inline code, and of all else that decides what runs.
    rest: String,
}

impl From<&Definition> for PublishedCode {
    fn from(definition: &Definition) -> Self {
        let content = &definition.content;
        Self {
            address: content.module_source.clone(),
            revision: definition.source_revision.clone(),
            digest: definition.artifact_digest.clone(),
            package_id: None,
            rest: fingerprint(&(
                &content.module_source_code,
                &content.module_inputs,
                &content.provider_mapping,
                &content.dependencies,
                &content.coprovisioned,
            )),
        }
    }
}

impl PublishedCode {
    /// However its address is spelt, and whatever it declares or says about itself.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let has_same_digest = self.digest.is_some()
            && self.digest == other.digest
            && self.package_id.as_ref().zip(other.package_id.as_ref()).is_none_or(|(a, b)| a == b);
        let remote = |code: &Self| RemoteSource::parse(&code.address, Some(&code.revision));
        let has_same_source = match (remote(self), remote(other)) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => (&self.address, &self.revision) == (&other.address, &other.revision),
        };
        self.rest == other.rest && (has_same_digest || has_same_source)
    }

    /// Its repository and directory, if it is from git.
    pub fn place(&self) -> Option<RemoteSource> {
        let remote = RemoteSource::parse(&self.address, None)?;
        (!remote.is_registry).then(|| remote.without_version())
    }

    /// `None` unless it is from git.
    pub fn interface_in(&self, clone: &Repository) -> Result<Option<Arc<Interface>>> {
        let Some(git) = GitAddress::parse(&self.address) else { return Ok(None) };
        if !clone.has_commit(&self.revision) {
            let message = format!(
                "it is at {}, which this clone lacks, so there is nothing to check against",
                self.revision
            );
            return Err(Error::invalid(message).hint("Run `git fetch --unshallow --tags`."));
        }
        clone.interface(&self.revision, git.subdirectory.unwrap_or_default()).map(Some)
    }
}
