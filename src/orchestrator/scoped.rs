//! Reads that also work for a token that is limited to one environment.

use uuid::Uuid;

use super::Orchestrator;
use crate::domain::environments::{EnvironmentRef, ResolutionRequest, VersionRequest};
use crate::domain::versions::Version;
use crate::domain::{ModuleRef, VersionRef};
use crate::error::{Code, Error, Result};

impl Orchestrator {
    pub async fn version_in(
        &self,
        environment: &EnvironmentRef,
        module: &ModuleRef,
        version: &VersionRef,
    ) -> Result<Version> {
        match self.version(module, version).await {
            Err(error) if error.code == Code::Forbidden => {
                let found = self.resolved(environment, module, Some(version.clone())).await?;
                found.ok_or_else(|| Error::not_found("version", format_args!("{module} {version}")))
            }
            found => Ok(found?.version),
        }
    }

    pub async fn module_uuid(&self, module: &ModuleRef) -> Result<Uuid> {
        match module.uuid() {
            Some(uuid) => Ok(uuid),
            None => Ok(self.entry(module).await?.uuid),
        }
    }

    pub async fn module_uuid_in(
        &self,
        environment: &EnvironmentRef,
        module: &ModuleRef,
    ) -> Result<Uuid> {
        match self.module_uuid(module).await {
            Err(error) if error.code == Code::Forbidden => {
                Ok(self.resolved(environment, module, None).await?.ok_or(error)?.module_uuid)
            }
            found => found,
        }
    }

    /// Allowed or not. Without a `version`, any that bears on the environment.
    async fn resolved(
        &self,
        environment: &EnvironmentRef,
        module: &ModuleRef,
        mut version: Option<VersionRef>,
    ) -> Result<Option<Version>> {
        loop {
            let wanted =
                VersionRequest { module_id: module.clone(), module_version_id: version.clone() };
            let request = ResolutionRequest {
                modules: vec![wanted],
                confirm_defective_version_uuids: Vec::new(),
            };
            let Some(answer) = self.resolve(environment, &request).await?.modules.pop() else {
                return Ok(None);
            };
            let release = answer.release();
            match answer.running.first().and_then(|it| it.parse().ok()) {
                Some(running) if release.is_none() && version.is_none() => version = Some(running),
                _ => return Ok(release.map(|it| it.version.clone())),
            }
        }
    }
}
