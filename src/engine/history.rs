//! Reading versions and what happened to them.

use std::cmp::Reverse;

use super::Work;
use crate::domain::catalogue::Entry;
use crate::domain::page::{Page, PageRequest};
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
        let before = page.before()?;
        // One indexed query a status: finding the Default never wades through old versions.
        let mut found = Vec::new();
        for status in filter.statuses() {
            found.extend(self.tx.versions_with(&entry, status, before, page.probe())?);
        }
        found.sort_by_key(|(position, _)| Reverse(*position));
        page.cut_by_position(found).try_map(|version| self.tx.detail(&entry, version))
    }

    pub fn events(&mut self, module: &ModuleRef, version: &VersionRef) -> Result<Vec<Event>> {
        let entry = self.entry(module)?;
        let version = self.version(&entry, version)?;
        self.tx.events(&version)
    }
}
