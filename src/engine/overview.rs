//! Reads that only the console makes. Each needs the permission of the API reads that it sums up.

use std::cmp::Reverse;

use jiff::Timestamp;
use uuid::Uuid;

use super::Engine;
use crate::domain::access::Permission::{DeploymentRead, VersionRead};
use crate::domain::environments::Deployment;
use crate::domain::overview::{Adoption, EnvironmentFilter, EnvironmentStatus, TimelineEntry};
use crate::domain::page::{Page, PageRequest};
use crate::domain::versions::{Version, VersionFilter};
use crate::domain::{ModuleRef, VersionRef};
use crate::error::Result;
use crate::store::CatalogueSubject;

impl Engine {
    /// Of one module, or of all.
    pub fn adoption(&self, module: Option<Uuid>) -> Result<Adoption> {
        self.authorise([VersionRead])?.read(|work| {
            Ok(Adoption {
                shares: work.tx.shares(work.org, module)?,
                unknown_environments: work.tx.unknown_environments(work.org, module)?.len(),
            })
        })
    }

    /// Newest first, and without their definitions.
    pub fn version_page(&self, module: &ModuleRef, page: &PageRequest) -> Result<Page<Version>> {
        self.authorise([VersionRead])?.read(|work| {
            let entry = work.entry(module)?;
            work.version_page(&entry, VersionFilter::ALL, page)
        })
    }

    /// Those that run several versions of a module, and so cannot be pinned.
    pub fn mixed_environments(&self, module: Uuid) -> Result<Vec<Uuid>> {
        self.authorise([VersionRead])?.read(|work| work.tx.mixed_environments(work.org, module))
    }

    pub fn environment_statuses(
        &self,
        filter: &EnvironmentFilter,
        page: &PageRequest,
    ) -> Result<Page<EnvironmentStatus>> {
        self.authorise([VersionRead])?.read(|work| {
            let environment_rows = work.tx.environment_rows(work.org, filter, page)?;
            page.cut(environment_rows, |last| last.environment.to_string()).try_map(|stored| {
                let versions_in_use = work.tx.versions_in_use(&stored)?;
                Ok(EnvironmentStatus {
                    environment: stored.environment,
                    observed_at: stored.observed_at,
                    versions_in_use,
                })
            })
        })
    }

    /// What happened to a module and its versions, newest first.
    pub fn timeline(&self, module: &ModuleRef, page: &PageRequest) -> Result<Page<TimelineEntry>> {
        self.authorise([VersionRead])?.read(|work| {
            let (module, before) = (work.entry(module)?.uuid, page.before()?);
            let events = work.tx.version_timeline(module, before, page.probe())?;
            let mut page = page.cut_by_position(events);

            // Archiving has a sequence of its own, so it joins the page that spans its time.
            let oldest = page.items.last().filter(|_| page.next_page_token.is_some());
            let span = oldest.map_or(Timestamp::MIN, |oldest| oldest.at)
                ..work.tx.time_of_event(before)?.unwrap_or(Timestamp::MAX);
            let archivings =
                work.tx.catalogue_history(work.org, CatalogueSubject::Module(module))?;
            page.items.extend(archivings.into_iter().filter(|event| span.contains(&event.at)));
            page.items.sort_by_key(|event| Reverse(event.at));
            Ok(page)
        })
    }

    /// The deployments that included a version, newest first.
    pub fn deployments_of(
        &self,
        module: &ModuleRef,
        version: &VersionRef,
        page: &PageRequest,
    ) -> Result<Page<Deployment>> {
        self.authorise([VersionRead, DeploymentRead])?.read(|work| {
            let entry = work.entry(module)?;
            let version = work.version(&entry, version)?.uuid;
            Ok(page.cut_by_position(work.tx.deployments_of(
                version,
                page.before()?,
                page.probe(),
            )?))
        })
    }
}
