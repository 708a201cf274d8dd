//! What environments run.

use itertools::Itertools;
use jiff::tz::TimeZone;
use uuid::Uuid;

use super::{Receipt, UnitOfWork};
use crate::domain::access::Permission;
use crate::domain::catalogue::Entry;
use crate::domain::environments::{
    ANY_CALL, AppliedCall, AppliedCode, Deployment, DeploymentReceipt, DeploymentStatus,
    EnvironmentRef, HeldCall, Holdings, NewDeployment, OpenApply, Usage, VersionInUse,
};
use crate::domain::feed::FeedEvent;
use crate::domain::page::{Page, PageRequest};
use crate::domain::versions::Version;
use crate::domain::{ModuleRef, Storable, VersionRef};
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
    /// Locks it, for a deployment.
    pub fn environment_to_record(&mut self, name: &EnvironmentRef) -> Result<EnvironmentRow> {
        self.tx.lock_for_recording(self.org)?;
        self.environment_for(name, Permission::DeploymentWrite)
    }

    pub fn record_deployment_once(
        &mut self,
        receipt: &Receipt<'_>,
        stored: EnvironmentRow,
        new: &NewDeployment,
    ) -> Result<Deployment> {
        let mut recorded = None;
        let DeploymentReceipt { id } = self.once(receipt, |work| {
            Ok(DeploymentReceipt { id: recorded.insert(work.record_deployment(stored, new)?).id })
        })?;
        recorded.map_or_else(|| self.tx.deployment(id), Ok)
    }

    fn record_deployment(
        &mut self,
        mut stored: EnvironmentRow,
        new: &NewDeployment,
    ) -> Result<Deployment> {
        check_count(new.modules.len() + new.unknown_modules.len() + new.unidentified_calls.len())?;
        new.problems().into_result()?;
        let (id, environment) = (Uuid::now_v7(), stored.environment.clone());
        let name =
            EnvironmentRef { project: environment.project_id.clone(), id: environment.id.clone() };
        let mut holdings = self.holdings(&stored)?;
        let mut calls = match &new.applied {
            Some(applied) => self.store_evidence(applied)?,
            None => self.named_calls(new, &holdings)?,
        };
        calls.extend(new.unidentified_calls.iter().map(|key| HeldCall::unidentified(key)));

        let calls = holdings.record(&name, new, OpenApply { id, calls }, self.now)?;
        self.tx.save_holdings(environment.uuid, &holdings)?;
        let held = self.refresh_held(environment.uuid, &holdings, &calls)?;
        let unidentified = calls.iter().filter(|it| it.is_unidentified() && it.key != ANY_CALL);
        let mut deployment = Deployment {
            id,
            project_id: name.project,
            environment_id: name.id,
            environment_uuid: environment.uuid,
            status: new.status,
            modules: held.versions.into_iter().collect(),
            unknown_modules: held.unknown_modules.into_iter().map(|(slug, _)| slug).collect(),
            unidentified_calls: unidentified.map(|it| it.key.clone()).collect(),
            root: new.root.clone(),
            origin: new.applied.as_ref().map(|it| it.origin.clone()),
            calls: calls.iter().filter(|it| it.evidence_id.is_some()).cloned().collect(),
            actor: self.caller.actor.uuid,
            actor_name: self.caller.actor.name.clone(),
            created_at: self.now,
        };
        if new.status == DeploymentStatus::Succeeded {
            if calls.contains(&HeldCall::unidentified(ANY_CALL)) {
                deployment.unidentified_calls.push("anything else".into());
            }
            stored.last_success = Some(id);
            let is_partial = new.replaced_modules.is_some()
                || new.applied.as_ref().is_some_and(|it| it.partial.is_some());
            if !is_partial {
                self.tx.set_blind(environment.uuid, new.applied.is_none())?;
            }
        }
        self.tx.add_deployment(&deployment)?;
        if let Some(event) = FeedEvent::of_deployment(self.org, &deployment) {
            self.tx.announce(event, Some((&environment).into()));
        }
        (stored.observed_at, stored.origin) = (holdings.observed_at(), holdings.owner().cloned());
        self.tx.save_environment(self.org, &stored).map(|()| deployment)
    }

    fn store_evidence(&mut self, applied: &AppliedCode) -> Result<Vec<HeldCall>> {
        for evidence in &applied.evidence {
            evidence.problems().into_result()?;
        }
        let ids = applied.evidence.iter().map(Storable::fingerprint).collect_vec();
        let by_id = ids.iter().map(String::as_str).zip(&applied.evidence).collect();
        self.tx.add_evidence(self.org, &by_id)?;
        let held = |call: &AppliedCall| HeldCall {
            source: call
                .evidence
                .and_then(|it| Some(applied.evidence[it].source.as_ref()?.to_string())),
            evidence_id: call.evidence.map(|it| ids[it].clone()),
            ..HeldCall::unidentified(&call.key)
        };
        Ok(applied.calls.iter().map(held).collect())
    }

    /// Of a deployment that names its versions.
    fn named_calls(&mut self, new: &NewDeployment, holdings: &Holdings) -> Result<Vec<HeldCall>> {
        let mut calls = Vec::new();
        for ran in &new.modules {
            let version = self.deployed_version(&ran.module_id, &ran.module_version_id)?;
            calls.push(HeldCall::named(version.module_uuid, Some(version.version_uuid)));
        }
        for module in &new.unknown_modules {
            calls.push(HeldCall::named(self.entry(module)?.uuid, None));
        }
        let mut may_hold_more = new.status != DeploymentStatus::Succeeded;
        if let Some(replaced) = &new.replaced_modules {
            check_count(replaced.len())?;
            let replaced: Vec<_> = replaced.iter().map(|it| self.entry(it)).try_collect()?;
            let is_kept = |call: &&HeldCall| {
                !call.is_unidentified()
                    && replaced.iter().all(|it| Some(it.uuid) != call.module_uuid)
            };
            calls.extend(
                holdings.states.iter().take(1).flat_map(|it| &it.calls).filter(is_kept).cloned(),
            );
            may_hold_more |= holdings.observed_at().is_none();
        }
        calls.extend(may_hold_more.then(|| HeldCall::unidentified(ANY_CALL)));
        Ok(calls)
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

    /// The versions of a module that successful deployments have left, even if a failure followed.
    pub fn last_deployed(
        &mut self,
        stored: &EnvironmentRow,
        module: &Entry,
    ) -> Result<Vec<Version>> {
        let mut versions = Vec::new();
        for (module_uuid, uuid) in self.tx.applied_versions(stored.environment.uuid)? {
            if module_uuid == module.uuid {
                versions.push(self.version(module, &uuid.into())?);
            }
        }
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
        let usage =
            Usage::new(&version, running, unknown, &self.tx.pin_counts(&version)?, self.now);
        let declared = self.possible_calls(Some(&entry.slug))?.of(&version);
        let copies = self.tx.sound_copies(&entry, &version)?;
        let copies = copies.into_iter().filter_map(|it| it.semantic_version).collect();
        Ok(Usage { last_seen_in: self.tx.last_seen_in(&version)?, declared, copies, ..usage })
    }
}
