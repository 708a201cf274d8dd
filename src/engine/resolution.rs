//! What environments may run.

use std::collections::HashMap;

use uuid::Uuid;

use super::UnitOfWork;
use super::deployments::check_count;
use crate::domain::VersionRef;
use crate::domain::access::{Permission, Scope};
use crate::domain::catalogue::Entry;
use crate::domain::environments::{
    Deployment, EnvironmentAnswer, EnvironmentRef, FleetRequest, FleetResolutions, Pin, PinFilter,
    PinStatus, RefusalCode, Release, Resolution, ResolutionContext, ResolutionRequest, Resolutions,
    VersionRequest,
};
use crate::error::{Error, Result};
use crate::limits;
use crate::store::EnvironmentRow;

/// What bears on the resolution of any module in one environment.
#[derive(Default)]
pub struct EnvironmentFacts {
    scope: Option<Scope>,
    pins: Vec<Pin>,
    last_success: Option<Deployment>,
}

/// All that an answer depends on, besides the module. Equal situations get equal answers.
#[derive(PartialEq, Eq, Hash)]
struct Situation {
    wanted: VersionRequest,
    pinned: Option<Uuid>,
    running: Vec<Uuid>,
    confirmed: Vec<Uuid>,
}

impl EnvironmentFacts {
    /// The versions of a module that it is pinned to or runs.
    pub fn versions_of(&self, module: Uuid) -> impl Iterator<Item = Uuid> {
        let Situation { pinned, running, .. } = self.situation(
            module,
            &VersionRequest { module_id: module.into(), module_version_id: None },
            &[],
        );
        pinned.into_iter().chain(running)
    }

    fn situation(&self, module: Uuid, wanted: &VersionRequest, confirmed: &[Uuid]) -> Situation {
        let pin =
            self.pins.iter().find(|it| it.module_uuid == module && it.status == PinStatus::Active);
        let ran = self
            .last_success
            .iter()
            .flat_map(|it| &it.modules)
            .filter(|it| it.module_uuid == module);
        Situation {
            wanted: wanted.clone(),
            pinned: pin.map(|it| it.version_uuid),
            running: ran.map(|it| it.version_uuid).collect(),
            confirmed: confirmed.into(),
        }
    }
}

impl UnitOfWork<'_, '_> {
    pub fn resolve(
        &mut self,
        name: &EnvironmentRef,
        request: &ResolutionRequest,
    ) -> Result<Resolutions> {
        let stored = self.environment_for(name, Permission::VersionRead)?;
        check_count(request.modules.len())?;
        let facts = self.facts_of(&stored)?;
        let resolve =
            |wanted: &VersionRequest| match Error::optional(self.entry(&wanted.module_id))? {
                Some(entry) => self.resolve_one(
                    &entry,
                    &facts,
                    wanted,
                    &request.confirm_defective_version_uuids,
                ),
                None => Ok(Resolution::of_unknown_module(&wanted.module_id)),
            };
        Ok(Resolutions { modules: request.modules.iter().map(resolve).collect::<Result<_>>()? })
    }

    pub fn resolve_fleet(
        &mut self,
        FleetRequest { environments }: &FleetRequest,
    ) -> Result<FleetResolutions> {
        if environments.iter().map(|it| 1 + it.modules.len()).sum::<usize>() > limits::FLEET_ITEMS {
            let message =
                format!("there are more than {} environments and modules", limits::FLEET_ITEMS);
            return Err(Error::invalid(message).hint("Ask in several requests."));
        }
        let mut all = FleetResolutions { environments: Vec::new(), resolutions: Vec::new() };
        let (mut entries, mut answered) = (HashMap::new(), HashMap::new());
        for question in environments {
            let name = EnvironmentRef {
                project: question.project_id.clone(),
                id: question.environment_id.clone(),
            };
            let stored = Error::optional(self.environment_for(&name, Permission::VersionRead))?;
            // The caller may read it, so the scope of its token covers it.
            let unborn =
                || EnvironmentFacts { scope: self.caller.scope.clone(), ..Default::default() };
            let facts = match &stored {
                Some(stored) => self.facts_of(stored)?,
                None => unborn(),
            };
            let (mut modules, confirmed) = (Vec::new(), &question.confirm_defective_version_uuids);
            for wanted in &question.modules {
                let module = &wanted.module_id;
                if !entries.contains_key(module) {
                    entries.insert(module, Error::optional(self.entry(module))?);
                }
                let entry = entries[module].as_ref();
                let situation =
                    facts.situation(entry.map(|it| it.uuid).unwrap_or_default(), wanted, confirmed);
                let index = *answered.entry(situation).or_insert(all.resolutions.len());
                if index == all.resolutions.len() {
                    all.resolutions.push(match entry {
                        Some(entry) => self.resolve_one(entry, &facts, wanted, confirmed)?,
                        None => Resolution::of_unknown_module(module),
                    });
                }
                modules.push(index);
            }
            let root = facts.last_success.and_then(|it| it.root);
            all.environments.push(EnvironmentAnswer { exists: stored.is_some(), root, modules });
        }
        Ok(all)
    }

    pub fn facts_of(&mut self, stored: &EnvironmentRow) -> Result<EnvironmentFacts> {
        let its_pins =
            PinFilter { environment_uuid: Some(stored.environment.uuid), ..PinFilter::default() };
        Ok(EnvironmentFacts {
            scope: Some((&stored.environment).into()),
            pins: self.tx.pins(self.org, its_pins)?,
            last_success: self.tx.last_success(stored)?,
        })
    }

    pub fn resolve_one(
        &mut self,
        entry: &Entry,
        facts: &EnvironmentFacts,
        wanted: &VersionRequest,
        confirmed: &[Uuid],
    ) -> Result<Resolution> {
        let (caller, situation) = (self.caller, facts.situation(entry.uuid, wanted, confirmed));
        let running = situation.running.iter().map(|&uuid| self.version(entry, &uuid.into()));
        let mut running = running.collect::<Result<Vec<_>>>()?;
        running.sort_by_key(|version| version.created_at);
        let context = ResolutionContext {
            entry,
            has_versions: self.tx.has_versions(entry)?,
            default: self.fetchable(entry, entry.current_default_version_uuid.map(Into::into))?,
            pinned: self.fetchable(entry, situation.pinned.map(Into::into))?,
            running: &running,
            support: &self.tx.support_lines(entry)?,
            now: self.now,
            confirmed,
            may: &|permission| caller.require_in(permission, facts.scope.clone()).is_ok(),
        };
        let mut answer =
            context.answer(wanted, self.fetchable(entry, wanted.module_version_id.clone())?);
        if let Some(refusal) = &mut answer.refusal
            && !matches!(refusal.code, RefusalCode::PinConflict | RefusalCode::Archived)
            && let Some(refused) =
                refusal.version.as_ref().filter(|it| it.version.lifecycle_status.is_history())
        {
            refusal.recorded_reason =
                self.tx.events(&refused.version)?.pop().and_then(|it| it.reason);
        }
        Ok(answer)
    }

    fn fetchable(&mut self, entry: &Entry, version: Option<VersionRef>) -> Result<Option<Release>> {
        let version =
            version.map(|version| self.tx.version(entry, &version)).transpose()?.flatten();
        version.map(|version| Ok(self.tx.detail(entry, version)?.into())).transpose()
    }
}
