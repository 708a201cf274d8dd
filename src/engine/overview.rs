//! Reads that only the console makes. Each needs the permission of the API reads that it sums up.

use std::cmp::Reverse;

use jiff::Timestamp;
use uuid::Uuid;

use super::Engine;
use crate::domain::SemVer;
use crate::domain::access::Permission::{DeploymentRead, VersionRead};
use crate::domain::environments::Deployment;
use crate::domain::overview::{Adoption, CatalogueAdoption, TimelineEntry};
use crate::domain::page::{Page, PageRequest};
use crate::domain::versions::{Event, REPLACED_DEFAULT, Status, Version, VersionFilter};
use crate::domain::{ModuleRef, VersionRef};
use crate::error::{Error, Result};
use crate::store::CatalogueSubject;

impl Engine {
    pub fn adoption(&self, module: Uuid) -> Result<Adoption> {
        self.authorise([VersionRead])?.read(|work| {
            Ok(Adoption {
                shares: work.tx.shares(work.org, module)?,
                unknown_environments: work.tx.unknown_environments(work.org, Some(module))?.len(),
            })
        })
    }

    pub fn catalogue_adoption(&self) -> Result<CatalogueAdoption> {
        self.authorise([VersionRead])?.read(|work| {
            Ok(CatalogueAdoption {
                counts: work.tx.status_counts(work.org)?,
                unknown_environments: work.tx.unknown_environments(work.org, None)?.len(),
            })
        })
    }

    /// Highest number first, and without their definitions.
    pub fn version_page(
        &self,
        module: &ModuleRef,
        only: Option<Status>,
        page: &PageRequest,
    ) -> Result<Page<Version>> {
        let below = page.token.as_deref().map(str::parse::<SemVer>).transpose();
        let below = below.map_err(|_| Error::invalid("page: not a token of this list"))?;
        self.authorise([VersionRead])?.read(|work| {
            let entry = work.entry(module)?;
            let versions = work.tx.highest_versions(&entry, only, below.as_ref(), page.probe())?;
            Ok(page.cut(versions, |it| it.number().to_owned()))
        })
    }

    /// Those that were published last.
    pub fn recent_versions(&self, module: &ModuleRef, count: i64) -> Result<Vec<Version>> {
        self.authorise([VersionRead])?.read(|work| {
            let (entry, page) =
                (work.entry(module)?, PageRequest { per_page: Some(count), token: None });
            Ok(work.version_page(&entry, VersionFilter::ALL.statuses(), &page)?.items)
        })
    }

    /// Those that run several versions of a module, and so cannot be pinned.
    pub fn mixed_environments(&self, module: Uuid) -> Result<Vec<Uuid>> {
        self.authorise([VersionRead])?.read(|work| work.tx.mixed_environments(work.org, module))
    }

    /// The version that took its place as the Default or as the candidate, and the event that says why.
    pub fn replacement<'a>(
        &self,
        version: &Version,
        events: &'a [Event],
    ) -> Result<Option<(String, &'a Event)>> {
        let made_way = |it: &&Event| {
            it.payload.contains_key(REPLACED_DEFAULT)
                || it.from_status == Some(Status::Proposed) && it.created_at != version.created_at
        };
        let last = events
            .iter()
            .rfind(|it| it.to_status != Status::Defective)
            .filter(|it| it.to_status == Status::Deprecated);
        let Some(event) = last.filter(made_way) else { return Ok(None) };
        let next = self.authorise([VersionRead])?.read(|work| work.tx.next_in_command(event))?;
        Ok(next.filter(|it| it != version.number()).map(|number| (number, event)))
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
