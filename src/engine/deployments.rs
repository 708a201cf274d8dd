//! What environments run, and what they may run.

use std::collections::BTreeSet;

use uuid::Uuid;

use super::UnitOfWork;
use crate::domain::access::Permission;
use crate::domain::catalogue::Entry;
use crate::domain::environments::{
    DeployedVersion, Deployment, DeploymentStatus, EnvironmentRef, NewDeployment, PinStatus,
    Release, Resolution, ResolutionContext, ResolutionRequest, Resolutions, Usage, Wanted,
};
use crate::domain::page::{Page, PageRequest};
use crate::domain::versions::Version;
use crate::domain::{ModuleRef, VersionRef};
use crate::error::{Error, Result};
use crate::limits;
use crate::store::EnvironmentRow;

fn check_count(modules: usize) -> Result<()> {
    if modules > limits::COLLECTION_ENTRIES {
        return Err(Error::invalid(format!(
            "modules: has {modules} entries; the limit is {}",
            limits::COLLECTION_ENTRIES
        )));
    }
    Ok(())
}

impl UnitOfWork<'_, '_> {
    pub fn record_deployment(
        &mut self,
        mut stored: EnvironmentRow,
        new: &NewDeployment,
    ) -> Result<Deployment> {
        check_count(new.modules.len())?;
        let mut modules = BTreeSet::new();
        for ran in &new.modules {
            let entry = self.entry(&ran.module_id)?;
            let version = self.version(&entry, &ran.module_version_id)?;
            modules.insert(DeployedVersion {
                module_id: entry.slug,
                semantic_version: version.opaque_version_id,
                module_uuid: entry.uuid,
                version_uuid: version.uuid,
            });
        }
        let deployment = Deployment {
            id: Uuid::now_v7(),
            project_id: stored.environment.project_id.clone(),
            environment_id: stored.environment.id.clone(),
            environment_uuid: stored.environment.uuid,
            status: new.status,
            modules: modules.into_iter().collect(),
            actor: self.caller.actor.uuid,
            actor_name: self.caller.actor.name.clone(),
            created_at: self.now,
        };
        self.tx.add_deployment(&deployment)?;
        match new.status {
            DeploymentStatus::Succeeded => {
                (stored.last_success, stored.observed_at) = (Some(deployment.id), Some(self.now))
            }
            DeploymentStatus::Failed => stored.observed_at = None,
        }
        self.tx.save_environment(self.org, &stored).map(|()| deployment)
    }

    pub fn deployments(
        &mut self,
        name: &EnvironmentRef,
        page: &PageRequest,
    ) -> Result<Page<Deployment>> {
        let stored = self.environment_for(name, Permission::DeploymentRead)?;
        Ok(page.cut_by_position(self.tx.deployments(
            stored.environment.uuid,
            page.before()?,
            page.probe(),
        )?))
    }

    /// The versions of a module in the last successful deployment, even if a failure followed.
    pub fn last_deployed(
        &mut self,
        stored: &EnvironmentRow,
        module: &Entry,
    ) -> Result<Vec<Version>> {
        let Some(deployment) = stored.last_success else { return Ok(Vec::new()) };
        let uuids = self.tx.deployed_versions(deployment, module.uuid)?;
        let mut versions = uuids
            .into_iter()
            .map(|uuid| self.version(module, &uuid.into()))
            .collect::<Result<Vec<_>>>()?;
        versions.sort_by_key(|version| version.created_at);
        Ok(versions)
    }

    pub fn usage(&mut self, module: &ModuleRef, version: &VersionRef) -> Result<Usage> {
        let entry = self.entry(module)?;
        let version = self.version(&entry, version)?;
        let (running, unknown) =
            (self.tx.observations(&version)?, self.tx.unobserved_environments(self.org)?);
        Ok(Usage::new(&version, running, unknown, &self.tx.pin_counts(&version)?, self.now))
    }

    pub fn resolve(
        &mut self,
        name: &EnvironmentRef,
        request: &ResolutionRequest,
    ) -> Result<Resolutions> {
        let stored = self.environment_for(name, Permission::VersionRead)?;
        check_count(request.modules.len())?;
        let resolve =
            |wanted| self.resolve_one(&stored, wanted, &request.confirm_defective_version_uuids);
        Ok(Resolutions { modules: request.modules.iter().map(resolve).collect::<Result<_>>()? })
    }

    fn resolve_one(
        &mut self,
        stored: &EnvironmentRow,
        wanted: &Wanted,
        confirmed: &[Uuid],
    ) -> Result<Resolution> {
        let Some(entry) = Error::optional(self.entry(&wanted.module_id))? else {
            return Ok(Resolution::of_unknown_module(&wanted.module_id));
        };
        let pin = self.live_pin(stored, &entry)?.filter(|pin| pin.status == PinStatus::Active);
        let (caller, running) = (self.caller, self.last_deployed(stored, &entry)?);
        let context = ResolutionContext {
            entry: &entry,
            has_versions: self.tx.has_versions(&entry)?,
            default: self.fetchable(&entry, entry.current_default_version_uuid.map(Into::into))?,
            pinned: self.fetchable(&entry, pin.map(|pin| pin.version_uuid.into()))?,
            running: &running,
            support: &self.tx.support_lines(&entry)?,
            now: self.now,
            confirmed,
            may: &|permission| {
                caller.require_in(permission, Some((&stored.environment).into())).is_ok()
            },
        };
        Ok(context.answer(wanted, self.fetchable(&entry, wanted.module_version_id.clone())?))
    }

    fn fetchable(&mut self, entry: &Entry, version: Option<VersionRef>) -> Result<Option<Release>> {
        let Some(version) =
            version.map(|version| self.tx.version(entry, &version)).transpose()?.flatten()
        else {
            return Ok(None);
        };
        Ok(Some(self.tx.detail(entry, version)?.into()))
    }
}
