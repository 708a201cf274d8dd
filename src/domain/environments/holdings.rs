//! Everything that may be in an environment's state, worked out from its deployments.
//!
//! Only an apply that is known to have replaced a call makes the environment forget it.

use std::collections::HashSet;
use std::mem;

use itertools::Itertools;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{DeploymentOrigin, DeploymentStatus, EnvironmentRef, NewDeployment, PartialApply};
use crate::error::Result;

/// The key of what is known of no call in particular.
pub const ANY_CALL: &str = "*";

/// A call with its evidence, a version or a module that somebody named, or else a call that may be anything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct HeldCall {
    pub key: String,
    /// Its address, without credentials.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module_uuid: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version_uuid: Option<Uuid>,
}

impl HeldCall {
    pub fn unidentified(key: &str) -> Self {
        Self { key: key.into(), ..Self::default() }
    }

    /// Without a version, the environment is unknown for that module.
    pub fn named(module_uuid: Uuid, version_uuid: Option<Uuid>) -> Self {
        Self { module_uuid: Some(module_uuid), version_uuid, ..Self::unidentified(ANY_CALL) }
    }

    pub fn is_unidentified(&self) -> bool {
        self.evidence_id.is_none() && self.module_uuid.is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holdings {
    /// The environment belongs to the first. Any other was recorded after it had been applied.
    pub states: Vec<HeldState>,
    /// When the last success was recorded.
    pub succeeded_at: Option<Timestamp>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HeldState {
    /// `None` while its deployments have only named versions.
    pub origin: Option<DeploymentOrigin>,
    /// What the applies that succeeded have left.
    pub calls: Vec<HeldCall>,
    /// The applies that have started or failed since, oldest first.
    pub open_applies: Vec<OpenApply>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpenApply {
    pub id: Uuid,
    pub calls: Vec<HeldCall>,
}

impl Holdings {
    /// `None` if the environment holds nothing, so that any state may have it.
    pub fn owner(&self) -> Option<&DeploymentOrigin> {
        self.states.first().filter(|it| !it.is_vacant())?.origin.as_ref()
    }

    /// `None` while the environment is unknown.
    pub fn observed_at(&self) -> Option<Timestamp> {
        let is_known = |it: &HeldState| {
            it.open_applies.is_empty() && !it.calls.iter().any(HeldCall::is_unidentified)
        };
        self.succeeded_at.filter(|_| self.states.iter().all(is_known))
    }

    /// Takes in the deployment `id`, and returns what its state then runs, or else its own `calls`.
    pub fn record(
        &mut self,
        name: &EnvironmentRef,
        new: &NewDeployment,
        apply: OpenApply,
        now: Timestamp,
    ) -> Result<Vec<HeldCall>> {
        let state = self.state_for(name, new)?;
        let calls = apply.calls.clone();
        match new.status {
            DeploymentStatus::Started => state.open_applies.push(apply),
            DeploymentStatus::Cancelled => {
                state.open_applies.retain(|it| Some(it.id) != new.started_id);
            }
            DeploymentStatus::Failed => {
                state.open_applies.retain(|it| it.calls != calls);
                state.open_applies.push(apply);
            }
            DeploymentStatus::Succeeded => {
                let partial = new.applied.as_ref().and_then(|it| it.partial.as_ref());
                state.succeed(calls, partial, new.started_id);
                let running = state.calls.clone();
                self.succeeded_at = Some(now);
                return Ok(running);
            }
        }
        Ok(calls)
    }

    fn state_for(&mut self, name: &EnvironmentRef, new: &NewDeployment) -> Result<&mut HeldState> {
        self.states.retain(|it| !it.is_vacant());
        if self.states.is_empty() {
            self.states.push(HeldState::default());
        }
        let Some(applied) = &new.applied else { return Ok(&mut self.states[0]) };
        if applied.takes_over {
            for other in self.states.split_off(1) {
                self.states[0].calls.extend(other.calls);
                self.states[0].open_applies.extend(other.open_applies);
            }
            self.states[0].origin = None;
        }
        let origin = &applied.origin;
        let is_its_own = |state: &HeldState| {
            state.open_applies.iter().any(|it| Some(it.id) == new.started_id)
                || state.origin.as_ref().is_none_or(|it| origin.has_the_state_of(it))
        };
        let found = self.states.iter().position(is_its_own);
        if new.status == DeploymentStatus::Started
            && found != Some(0)
            && let Some(owner) = &self.states[0].origin
        {
            return Err(owner.refusal(name));
        }
        let index = found.unwrap_or_else(|| {
            self.states.push(HeldState::default());
            self.states.len() - 1
        });

        let state = &mut self.states[index];
        let known_lineage = state.origin.take().and_then(|it| it.state.lineage);
        let origin = state.origin.insert(origin.clone());
        if origin.state.lineage.is_none() && !origin.state.is_empty {
            origin.state.lineage = known_lineage;
        }
        Ok(state)
    }
}

impl HeldState {
    fn is_vacant(&self) -> bool {
        self.calls.is_empty() && self.open_applies.is_empty()
    }

    fn succeed(
        &mut self,
        mut calls: Vec<HeldCall>,
        partial: Option<&PartialApply>,
        started_id: Option<Uuid>,
    ) {
        // An apply that started after this one may be waiting for the state's lock.
        let own = self.open_applies.iter().position(|it| Some(it.id) == started_id);
        let closed = match (started_id, own) {
            (None, _) => self.open_applies.len(),
            (Some(_), Some(own)) => {
                self.open_applies.remove(own);
                own
            }
            // A later apply has overtaken this record, and may have run after it.
            (Some(_), None) => {
                self.calls = mem::take(&mut self.calls).into_iter().chain(calls).unique().collect();
                return;
            }
        };
        let mut earlier = mem::take(&mut self.calls);
        earlier.extend(self.open_applies.drain(..closed).flat_map(|it| it.calls));

        if let Some(PartialApply { replaced_calls, other_calls }) = partial {
            let replaced: HashSet<_> = replaced_calls.iter().collect();
            let held: HashSet<_> = earlier.iter().map(|it| it.key.as_str()).collect();
            for key in other_calls {
                if !held.contains(key.as_str()) && !held.contains(ANY_CALL) {
                    calls.push(HeldCall::unidentified(key));
                }
            }
            calls.extend(earlier.into_iter().filter(|it| !replaced.contains(&it.key)));
        }
        self.calls = calls.into_iter().unique().collect();
    }
}
