//! A module in memory, on which a plan tries several commands by the engine's rules.

use std::collections::HashMap;

use jiff::Timestamp;
use uuid::Uuid;

use super::definition::{Definition, Publication};
use super::lifecycle::{self, TransitionEffect};
use super::module_state::{ModuleState, MovedVersion};
use super::obstacles::{ObstacleKind, PublicationCheck, Replaces};
use super::rollback::RollbackTarget;
use super::status::{Action, DeprecationCause, Status};
use super::version::Version;
use crate::domain::semver::SemVer;
use crate::error::{Error, Result};

/// What is tried here happens after all that is on record.
const NOW: Timestamp = Timestamp::MAX;

#[derive(Clone)]
pub struct ModuleSimulation {
    state: ModuleState,
    versions: HashMap<SemVer, Version>,
}

impl ModuleSimulation {
    /// `versions` need only hold those that will be acted on.
    pub fn new<'a>(
        state: &'a ModuleState,
        versions: impl IntoIterator<Item = &'a Version>,
    ) -> Self {
        let known = (versions.into_iter().chain(&state.latest_default))
            .chain(&state.predecessor)
            .chain(&state.proposed);
        let versions = known.filter_map(|it| Some((it.semantic_version.clone()?, it.clone())));
        Self { versions: versions.collect(), state: state.clone() }
    }

    pub fn state(&self) -> &ModuleState {
        &self.state
    }

    pub fn version(&self, number: &SemVer) -> Option<&Version> {
        self.versions.get(number)
    }

    pub fn versions(&self) -> impl Iterator<Item = &Version> {
        self.versions.values()
    }

    pub fn statuses(&self) -> HashMap<SemVer, Status> {
        self.versions.iter().map(|(number, it)| (number.clone(), it.lifecycle_status)).collect()
    }

    /// Checks what depends on the module. The definition is the caller's to check.
    pub fn publish(
        &mut self,
        number: &SemVer,
        status: Status,
        replaces: Replaces<'_>,
    ) -> Result<()> {
        let publication = Publication::new(number.clone(), Definition::default());
        let check = PublicationCheck {
            publication: &publication,
            status,
            replaces,
            module: Some(&self.state),
            interface: None,
            holder: self.version(number),
            missing: &[],
        };
        if let Some(obstacle) =
            check.obstacles().into_iter().find(|it| it.kind == ObstacleKind::ModuleState)
        {
            return Err(obstacle.error);
        }
        if let Some(proposed) = self.state.proposed.clone()
            && check.would_supersede(&proposed)
        {
            self.take(proposed, Action::Deprecate);
        }
        let version = self.new_version(number);
        self.versions.insert(number.clone(), version.clone());
        match Action::between(Status::Proposed, status) {
            Some(action) => self.act(number, action),
            None => {
                self.state.proposed = Some(version);
                Ok(())
            }
        }
    }

    pub fn act(&mut self, number: &SemVer, action: Action) -> Result<()> {
        let version =
            self.version(number).ok_or_else(|| Error::not_found("version", number))?.clone();
        if lifecycle::decide(&self.state, &version, action)? == TransitionEffect::Move {
            self.take(version, action);
        }
        Ok(())
    }

    pub fn roll_back(&mut self, target: &RollbackTarget, mark_defective: bool) {
        let withdrawn = self.state.floor().cloned();
        let incoming = match &target.publish_as {
            None => target.version.clone(),
            Some(number) => Version {
                republished_from: target.version.original_number().cloned(),
                ..self.new_version(number)
            },
        };
        if let Some(candidate) = target.overtaken_candidate(&self.state) {
            self.take(candidate.clone(), Action::Deprecate);
        }
        let moved = self.state.replace_default(incoming, DeprecationCause::RolledBack, NOW);
        self.keep(moved);
        if let Some(withdrawn) = withdrawn.and_then(|number| self.version(&number))
            && mark_defective
        {
            self.take(withdrawn.clone(), Action::MarkDefective);
        }
    }

    /// Takes an action without asking whether the lifecycle allows it.
    pub fn take(&mut self, version: Version, action: Action) {
        let mut all = Vec::new();
        if action == Action::MarkDefective {
            all.extend(self.versions().filter(|it| it.is_sound_copy_of(&version)).cloned());
        }
        all.push(version);
        for version in all {
            let moved = self.state.act(version, action, NOW);
            self.keep(moved);
        }
    }

    /// As it is at its publication.
    pub fn new_version(&self, number: &SemVer) -> Version {
        let uuid = Uuid::new_v5(&Uuid::NAMESPACE_OID, number.to_string().as_bytes());
        Version::new(&self.state.entry, number, uuid, NOW)
    }

    fn keep(&mut self, moved: Vec<MovedVersion>) {
        for MovedVersion { version, .. } in moved {
            if let Some(number) = version.semantic_version.clone() {
                self.versions.insert(number, version);
            }
        }
    }
}
