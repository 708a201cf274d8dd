//! Reading versions and what happened to them.

use std::cmp::Reverse;

use super::Work;
use crate::domain::catalogue::Entry;
use crate::domain::page::{Page, PageRequest};
use crate::domain::usage::Usage;
use crate::domain::version::{Detail, Event, Version, VersionFilter};
use crate::domain::{Error, ModuleRef, Result, VersionRef};

impl Work<'_, '_> {
    pub fn version(&mut self, module: &Entry, version: &VersionRef) -> Result<Version> {
        let found = self.tx.version(module, version)?;
        found.ok_or_else(|| {
            Error::not_found("version", format_args!("{version} of module {}", module.slug))
        })
    }

    pub fn detail(&mut self, module: &ModuleRef, version: &VersionRef) -> Result<Detail> {
        let entry = self.entry(module)?;
        let version = self.version(&entry, version)?;
        self.tx.detail(&entry, version)
    }

    pub fn versions(
        &mut self,
        module: &ModuleRef,
        filter: VersionFilter,
        page: &PageRequest,
    ) -> Result<Page<Detail>> {
        let entry = self.entry(module)?;
        let before = page.token.as_deref().map_or(Ok(i64::MAX), str::parse).map_err(|_| {
            Error::invalid("page: not a token of this list")
                .hint("Pass a next_page_token unchanged.")
        })?;
        // One indexed query a status: finding the Default never wades through old versions.
        let mut found = Vec::new();
        for status in filter.statuses() {
            found.extend(self.tx.versions_with(&entry, status, before, page.probe())?);
        }
        found.sort_by_key(|(position, _)| Reverse(*position));
        let Page { items, next_page_token } = page.cut(found, |(position, _)| position.to_string());
        let details = items.into_iter().map(|(_, version)| self.tx.detail(&entry, version));
        Ok(Page { items: details.collect::<Result<_>>()?, next_page_token })
    }

    pub fn events(&mut self, module: &ModuleRef, version: &VersionRef) -> Result<Vec<Event>> {
        let entry = self.entry(module)?;
        let version = self.version(&entry, version)?;
        self.tx.events(&version)
    }

    /// This store records no environments, so nothing is observed running any version.
    pub fn usage(&mut self, module: &ModuleRef, version: &VersionRef) -> Result<Usage> {
        let entry = self.entry(module)?;
        let version = self.version(&entry, version)?;
        Ok(Usage {
            module_uuid: entry.uuid,
            version_uuid: version.uuid,
            semantic_version: version.opaque_version_id,
            observed_at: self.now,
            ..Usage::default()
        })
    }
}
