//! A module's Default and Proposed versions, with their definitions.

use super::Orchestrator;
use crate::domain::ModuleRef;
use crate::domain::versions::{Detail, Status, VersionFilter};
use crate::error::Result;

pub struct CurrentVersions {
    pub default: Option<Detail>,
    pub proposed: Option<Detail>,
}

impl Orchestrator {
    /// Unlike `module_state`, it needs no permission to read the module itself.
    pub async fn current_versions(&self, module: &ModuleRef) -> Result<CurrentVersions> {
        let listed = self.all_versions(module, VersionFilter::default()).await?;
        let holder =
            |status| listed.iter().find(|it| it.version.lifecycle_status == status).cloned();
        Ok(CurrentVersions { default: holder(Status::Default), proposed: holder(Status::Proposed) })
    }
}
