//! Which versions hold a module's two places, and which one sets its floor.

use super::Orchestrator;
use crate::domain::catalogue::Entry;
use crate::domain::lifecycle::Status;
use crate::domain::version::{Detail, VersionFilter};
use crate::domain::{ModuleRef, Result, SemVer};

pub struct Live {
    pub default: Option<Detail>,
    pub proposed: Option<Detail>,
}

impl dyn Orchestrator + '_ {
    pub async fn live(&self, module: &ModuleRef) -> Result<Live> {
        let listed = self.all_versions(module, VersionFilter::default()).await?;
        let holder =
            |status| listed.iter().find(|it| it.version.lifecycle_status == status).cloned();
        Ok(Live { default: holder(Status::Default), proposed: holder(Status::Proposed) })
    }

    /// The Default, or else the one that was withdrawn last. The interface has no pointer to that,
    /// but it can only be the restorable version or a Defective one.
    pub async fn latest_default(&self, entry: &Entry) -> Result<Option<Detail>> {
        let module = (&entry.slug).into();
        if let Some(current) = entry.current_default_version_uuid {
            return self.version(&module, &current.into()).await.map(Some);
        }
        if entry.managed_default_generation == 0 {
            return Ok(None);
        }
        let filter = VersionFilter { include_defective: true, include_deprecated: false };
        let mut candidates = self.all_versions(&module, filter).await?;
        if let Some(previous) = entry.previous_default_version_uuid {
            candidates.push(self.version(&module, &previous.into()).await?);
        }
        let mut withdrawals = Vec::new();
        for candidate in candidates {
            let events = self.events(&module, &candidate.version.uuid.into()).await?;
            let withdrawal = events.iter().rfind(|it| it.from_status == Some(Status::Default));
            withdrawals.extend(withdrawal.map(|event| (event.sequence, candidate)));
        }
        Ok(withdrawals.into_iter().max_by_key(|(sequence, _)| *sequence).map(|(_, it)| it))
    }

    /// The number that a new or promoted version must be above.
    pub async fn floor(&self, entry: &Entry) -> Result<Option<SemVer>> {
        Ok(self.latest_default(entry).await?.and_then(|it| it.version.semantic_version))
    }
}
