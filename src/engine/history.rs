//! Reading versions and what happened to them.

use std::cmp::Reverse;

use super::UnitOfWork;
use super::catalogue::missing;
use crate::domain::catalogue::Entry;
use crate::domain::page::{Page, PageRequest};
use crate::domain::versions::{Detail, Event, ModuleState, Status, Version, VersionFilter};
use crate::domain::{ModuleRef, VersionRef};
use crate::error::{Error, Result};
use crate::format::json;
use crate::limits;

impl UnitOfWork<'_, '_> {
    pub fn version(&mut self, module: &Entry, version: &VersionRef) -> Result<Version> {
        let found = self.tx.version(module, version)?;
        found.ok_or_else(|| {
            Error::not_found("version", format_args!("{version} of module {}", module.slug))
        })
    }

    pub fn module_state(&mut self, module: &ModuleRef) -> Result<ModuleState> {
        self.tx.module_state(self.org, module)?.ok_or_else(|| missing(module))
    }

    /// Locks the module.
    pub fn module_state_for_update(&mut self, module: &ModuleRef) -> Result<ModuleState> {
        let locked = self.module_for_update(module)?;
        self.module_state(&(&locked.entry.slug).into())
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
        let Page { items, mut next_page_token } =
            self.version_page(&entry, filter.statuses(), page)?;
        let (mut details, mut bytes) = (Vec::<Detail>::new(), 0);
        for version in items {
            if let Some(last) = details.last().filter(|_| bytes >= limits::PAGE_BYTES) {
                next_page_token = Some(self.tx.position_of(&last.version)?.to_string());
                break;
            }
            let detail = self.tx.detail(&entry, version)?;
            bytes += json::to_string(&detail.definition).len();
            details.push(detail);
        }
        Ok(Page { items: details, next_page_token })
    }

    /// Without their definitions.
    pub fn version_page(
        &mut self,
        entry: &Entry,
        statuses: impl Iterator<Item = Status>,
        page: &PageRequest,
    ) -> Result<Page<Version>> {
        let before = page.before()?;
        // One indexed query a status, so finding the Default does not scan old versions.
        let mut found = Vec::new();
        for status in statuses {
            found.extend(self.tx.versions_with(entry, status, before, page.probe())?);
        }
        found.sort_by_key(|(position, _)| Reverse(*position));
        Ok(page.cut_by_position(found))
    }

    pub fn events(&mut self, module: &ModuleRef, version: &VersionRef) -> Result<Vec<Event>> {
        let entry = self.entry(module)?;
        let version = self.version(&entry, version)?;
        self.tx.events(&version)
    }
}
