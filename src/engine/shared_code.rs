//! Starting to publish from an address that holds another module's code.
//!
//! The gate asks every module that has published a call's code. So whoever publishes it under a
//! second id has a say in the calls of the first, and must be allowed to change that too. An address
//! that a module already has is never questioned, so that nobody can lock its owner out.

use std::collections::HashSet;

use itertools::Itertools;

use super::UnitOfWork;
use crate::domain::Slug;
use crate::domain::catalogue::{CatalogueStatus, Entry};
use crate::domain::evidence::{PublishedSource, as_served, keys};
use crate::domain::versions::{RemoteSource, Version};
use crate::error::{Code, Error, Result};

impl UnitOfWork<'_, '_> {
    /// Call it before `version` is stored.
    pub(super) fn check_may_publish_from(&mut self, version: &Version, source: &str) -> Result<()> {
        let Some(number) = version.semantic_version.clone() else { return Ok(()) };
        if !self.caller.is_limited_to_modules()
            || self.tx.has_published_from(self.org, &version.module_slug, source)?
        {
            return Ok(());
        }
        let new = PublishedSource {
            module: version.module_slug.clone(),
            number,
            address: source.into(),
            revision: version.source_revision.clone(),
            digest: version.artifact_digest.clone(),
            package_id: None,
        };
        self.check_new_address(&new)?;
        for alias in self.tx.repository_aliases(version.module_uuid)? {
            self.check_alias(&new, &alias)?;
        }
        let same_files = self.tx.published_with_keys(self.org, &[&keys::of_digest(&new.digest)])?;
        for (_, _, other) in same_files.iter().filter(|(_, _, it)| it.is_mirror_of(&new)) {
            self.require_say_in(&other.module, &format!("its commit is that of {}", other.number))?;
        }
        Ok(())
    }

    /// Makes the module's versions count as published from `repository` too.
    pub(super) fn add_repository_alias(&mut self, entry: &Entry, repository: &str) -> Result<()> {
        if self.tx.repository_aliases(entry.uuid)?.iter().any(|it| it == repository) {
            return Ok(());
        }
        if self.caller.is_limited_to_modules() {
            let published = self.tx.published_of(self.org, &entry.slug)?;
            for version in published.iter().unique_by(|it| &it.address) {
                self.check_alias(version, repository)?;
            }
        }
        self.tx.add_repository_alias(entry.uuid, repository)
    }

    fn check_alias(&mut self, version: &PublishedSource, repository: &str) -> Result<()> {
        let Some(renamed) = version.in_repository(repository) else { return Ok(()) };
        if self.tx.has_published_from(self.org, &renamed.module, &renamed.address)? {
            return Ok(());
        }
        self.check_new_address(&renamed)
    }

    fn check_new_address(&mut self, new: &PublishedSource) -> Result<()> {
        let Some(place) = RemoteSource::parse(&new.address, None) else { return Ok(()) };
        if let Some(module) = as_served(&place, self.org) {
            self.require_say_in(&module, "that is its address in the registry")?;
        }
        let neighbours = self.published_in(&HashSet::from([&place.package]))?;
        for other in neighbours.iter().unique_by(|it| (&it.module, &it.address)) {
            let Some(theirs) = RemoteSource::parse(&other.address, None) else { continue };
            if place.is_within(&theirs) || theirs.is_within(&place) {
                let how = format!("that was published from {}", theirs.without_version());
                self.require_say_in(&other.module, &how)?;
            }
        }
        Ok(())
    }

    fn require_say_in(&mut self, module: &Slug, how: &str) -> Result<()> {
        let Err(refusal) = self.require_change(module, None) else { return Ok(()) };
        let entry = Error::optional(self.entry(&module.into()))?;
        if entry.is_none_or(|it| it.status == CatalogueStatus::Archived) {
            return Ok(());
        }
        let message =
            format!("the source shares code with the module {module} ({how}), and {refusal}");
        Err(Error::new(Code::Forbidden, message).hint(format!(
            "Check the repository and the directory. If both modules are to have this code, \
             somebody who may change both must publish this one version. If {module} is there by \
             mistake, have it archived."
        )))
    }
}
