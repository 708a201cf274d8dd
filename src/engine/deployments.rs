//! What environments run.

use std::collections::{BTreeMap, BTreeSet};

use jiff::tz::TimeZone;
use uuid::Uuid;

use super::UnitOfWork;
use crate::domain::access::Permission;
use crate::domain::catalogue::Entry;
use crate::domain::environments::{
    DeployedVersion, Deployment, DeploymentStatus, EnvironmentRef, NewDeployment, Usage,
    VersionInUse,
};
use crate::domain::feed::FeedEvent;
use crate::domain::page::{Page, PageRequest};
use crate::domain::versions::Version;
use crate::domain::{ModuleRef, Slug, VersionRef};
use crate::error::{Error, Result};
use crate::limits;
use crate::store::EnvironmentRow;

pub(super) fn check_count(modules: usize) -> Result<()> {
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
        check_count(new.modules.len() + new.unknown_modules.len() + new.unidentified_calls.len())?;
        new.problems().into_result()?;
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
        let mut unknown_modules = new.unknown_modules.clone();
        let mut unidentified_calls = new.unidentified_calls.clone();
        if let Some(replaced) = &new.replaced_modules {
            check_count(replaced.len())?;
            let replaced = self.entries(replaced)?;
            let before = self.tx.last_success(&stored)?;
            if let Some(before) = before {
                modules.extend(
                    before.modules.into_iter().filter(|it| !replaced.contains_key(&it.module_id)),
                );
                unknown_modules.extend(
                    before
                        .unknown_modules
                        .iter()
                        .filter(|it| !replaced.contains_key(it))
                        .map(Into::into),
                );
            }
            unidentified_calls
                .extend(stored.observed_at.is_none().then(|| "what was not targeted".into()));
        }
        let (unknown_modules, unknown_uuids): (Vec<_>, Vec<_>) =
            self.entries(&unknown_modules)?.into_iter().unzip();
        let deployment = Deployment {
            unknown_modules,
            unidentified_calls,
            root: new.root.clone(),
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
        self.tx.add_deployment(&deployment, &unknown_uuids)?;
        self.tx.announce(
            FeedEvent::of_deployment(self.org, &deployment),
            Some((&stored.environment).into()),
        );
        match new.status {
            DeploymentStatus::Succeeded => {
                stored.last_success = Some(deployment.id);
                stored.observed_at = deployment.unidentified_calls.is_empty().then_some(self.now);
            }
            DeploymentStatus::Failed => stored.observed_at = None,
        }
        self.tx.save_environment(self.org, &stored).map(|()| deployment)
    }

    fn entries(&mut self, modules: &[ModuleRef]) -> Result<BTreeMap<Slug, Uuid>> {
        modules.iter().map(|it| self.entry(it).map(|entry| (entry.slug, entry.uuid))).collect()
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

    pub fn versions_in_use(&mut self, module: Option<&ModuleRef>) -> Result<Vec<VersionInUse>> {
        let module = module.map(|it| self.entry(it)).transpose()?.map(|it| it.uuid);
        let mut all = self.tx.versions_in_use(
            self.org,
            module,
            TimeZone::UTC.to_datetime(self.now).date(),
        )?;
        all.sort_by_cached_key(|it| {
            (
                it.environment(),
                it.module_id.clone(),
                it.semantic_version.as_ref().map(|it| it.parts().clone()),
            )
        });
        Ok(all)
    }

    pub fn usage(&mut self, module: &ModuleRef, version: &VersionRef) -> Result<Usage> {
        let entry = self.entry(module)?;
        let version = self.version(&entry, version)?;
        let (running, unknown) = (
            self.tx.observations(&version)?,
            self.tx.unknown_environments(self.org, Some(entry.uuid))?,
        );
        Ok(Usage::new(&version, running, unknown, &self.tx.pin_counts(&version)?, self.now))
    }
}
