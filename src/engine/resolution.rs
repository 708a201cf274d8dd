//! What environments may run.

use std::collections::HashMap;

use itertools::Itertools;
use uuid::Uuid;

use super::UnitOfWork;
use super::deployments::check_count;
use crate::domain::access::{Permission, Scope};
use crate::domain::catalogue::Entry;
use crate::domain::environments::{
    EnvironmentAnswer, EnvironmentQuestion, EnvironmentRef, FleetRequest, FleetResolutions, Pin,
    PinFilter, PinStatus, RefusalCode, Release, Resolution, ResolutionContext, ResolutionRequest,
    Resolutions, StateHolder, VersionRequest,
};
use crate::domain::{Slug, VersionRef};
use crate::error::{Error, Result};
use crate::limits;
use crate::store::EnvironmentRow;

/// What bears on the resolution of any module in one environment.
#[derive(Default)]
pub struct EnvironmentFacts {
    scope: Option<Scope>,
    pins: Vec<Pin>,
    /// Each module and version that it runs.
    running: Vec<(Uuid, Uuid)>,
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
    pub fn pinned_version(&self, module: Uuid) -> Option<Uuid> {
        let mut active = self.pins.iter().filter(|it| it.status == PinStatus::Active);
        active.find(|it| it.module_uuid == module).map(|it| it.version_uuid)
    }

    fn running_versions(&self, module: Uuid) -> impl Iterator<Item = Uuid> {
        self.running.iter().filter(move |(it, _)| *it == module).map(|(_, version)| *version)
    }

    /// The versions of a module that it is pinned to or runs.
    pub fn versions_of(&self, module: Uuid) -> impl Iterator<Item = Uuid> {
        self.pinned_version(module).into_iter().chain(self.running_versions(module))
    }

    fn situation(&self, module: Uuid, wanted: &VersionRequest, confirmed: &[Uuid]) -> Situation {
        Situation {
            wanted: wanted.clone(),
            pinned: self.pinned_version(module),
            running: self.running_versions(module).collect(),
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
        let mut all_pins = None;
        for question in environments {
            let name = EnvironmentRef {
                project: question.project_id.clone(),
                id: question.environment_id.clone(),
            };
            let stored = Error::optional(self.environment_for(&name, Permission::VersionRead))?;
            // The caller may read it, so the scope of its token covers it.
            let scope = self.caller.only_scope();
            let unborn = || EnvironmentFacts { scope: scope.cloned(), ..Default::default() };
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
            let mut answer = self.describe_environment(stored, question)?;
            if let Some(shared) = &question.workspaces_of {
                let pins = match &mut all_pins {
                    Some(pins) => pins,
                    none => none.insert(self.readable_pins()?),
                };
                let is_wanted = |pin: &&Pin| {
                    let mut wanted = question.modules.iter().flat_map(|it| &entries[&it.module_id]);
                    let workspace = pin.environment_id.strip_prefix(&**shared);
                    workspace.is_some_and(|it| it.is_empty() || it.starts_with('-'))
                        && wanted.any(|entry| entry.uuid == pin.module_uuid)
                };
                let pinned = pins.get(&question.project_id).into_iter().flatten().filter(is_wanted);
                answer.pinned_workspaces =
                    pinned.map(|it| it.environment_id.clone()).sorted().dedup().collect();
            }
            all.environments.push(EnvironmentAnswer { modules, ..answer });
        }
        Ok(all)
    }

    fn describe_environment(
        &mut self,
        stored: Option<EnvironmentRow>,
        question: &EnvironmentQuestion,
    ) -> Result<EnvironmentAnswer> {
        let Some(stored) = stored else {
            let found = question
                .state_lineage
                .as_ref()
                .map(|it| self.tx.environment_with_state(self.org, it));
            let holder = found.transpose()?.flatten().and_then(|it| {
                self.caller
                    .require_in(Permission::VersionRead, Some((&it.environment).into()))
                    .ok()?;
                let (project_id, environment_id) = (it.environment.project_id, it.environment.id);
                Some(StateHolder { project_id, environment_id, origin: it.origin? })
            });
            return Ok(EnvironmentAnswer { holder, ..EnvironmentAnswer::default() });
        };
        Ok(EnvironmentAnswer {
            exists: true,
            root: self.tx.last_success(&stored)?.and_then(|it| it.root),
            is_known: stored.observed_at.is_some(),
            origin: stored.origin,
            ..EnvironmentAnswer::default()
        })
    }

    /// The active ones, by project.
    fn readable_pins(&mut self) -> Result<HashMap<Slug, Vec<Pin>>> {
        let mut pins = self.tx.pins(self.org, PinFilter::default())?;
        pins.retain(|pin| {
            let (project_uuid, environment_uuid) = (pin.project_uuid, Some(pin.environment_uuid));
            let place = Scope { name: String::new(), project_uuid, environment_uuid };
            pin.status == PinStatus::Active
                && self.caller.require_in(Permission::VersionRead, Some(place)).is_ok()
        });
        Ok(pins.into_iter().into_group_map_by(|it| it.project_id.clone()))
    }

    pub fn facts_of(&mut self, stored: &EnvironmentRow) -> Result<EnvironmentFacts> {
        let its_pins =
            PinFilter { environment_uuid: Some(stored.environment.uuid), ..PinFilter::default() };
        Ok(EnvironmentFacts {
            scope: Some((&stored.environment).into()),
            pins: self.tx.pins(self.org, its_pins)?,
            running: self.tx.applied_versions(stored.environment.uuid)?,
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
            has_versions: entry.managed_default_generation > 0 || self.tx.has_versions(entry)?,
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
            let state = self.module_state(&entry.uuid.into())?;
            refusal.is_released =
                refused.version.standing().is_some_and(|it| it.is_released(state.floor()));
        }
        Ok(answer)
    }

    fn fetchable(&mut self, entry: &Entry, version: Option<VersionRef>) -> Result<Option<Release>> {
        let version =
            version.map(|version| self.tx.version(entry, &version)).transpose()?.flatten();
        version.map(|version| Ok(self.tx.detail(entry, version)?.into())).transpose()
    }
}
