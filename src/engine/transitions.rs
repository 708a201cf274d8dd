//! Changes of status, alone or as a transaction.

use uuid::Uuid;

use super::UnitOfWork;
use crate::domain::versions::{
    Action, DECLARED, Generation, ModuleState, MovedVersion, REPLACED_DEFAULT, Status, Transaction,
    TransactionResult, TransitionEffect, Version, lifecycle,
};
use crate::domain::{Decision, ModuleRef, Reason, VersionRef};
use crate::error::{Error, Result};
use crate::format::json::{self, Object};
use crate::store::{ModuleRow, NewEvent};

/// What every event of one command has in common.
#[derive(Clone, Copy)]
pub struct EventContext<'a> {
    pub reason: &'a Reason,
    pub correlation_id: Option<Uuid>,
    /// Whether the command is a batch of releases.
    pub is_declared: bool,
}

impl<'a> EventContext<'a> {
    pub fn new(reason: &'a Reason, correlation_id: Option<Uuid>) -> Self {
        Self { reason, correlation_id, is_declared: false }
    }
}

impl UnitOfWork<'_, '_> {
    pub fn transact(&mut self, transaction: &Transaction) -> Result<TransactionResult> {
        transaction.problems().into_result()?;
        let correlation_id = Uuid::now_v7();
        let mut versions = Vec::new();
        // One order for everybody, so that two transactions cannot wait for each other.
        for item in transaction.clone().sorted().transitions {
            let (module, version) = ((&item.module_id).into(), &item.module_version_id);
            versions.push(self.transition(
                &module,
                version,
                item.action,
                &item.decision,
                Some(correlation_id),
            )?);
        }
        Ok(TransactionResult { correlation_id, versions })
    }

    pub fn transition(
        &mut self,
        module: &ModuleRef,
        version: &VersionRef,
        action: Action,
        decision: &Decision,
        correlation_id: Option<Uuid>,
    ) -> Result<Version> {
        let mut module = self.module_state_for_update(module)?;
        let version = self.version(&module.entry, version)?;
        lifecycle::check_revision(&version, decision.expected_resource_version)?;
        self.act(&mut module, version, action, EventContext::new(&decision.reason, correlation_id))
    }

    /// `module` is locked.
    pub fn act(
        &mut self,
        module: &mut ModuleState,
        version: Version,
        action: Action,
        context: EventContext<'_>,
    ) -> Result<Version> {
        if lifecycle::decide(module, &version, action)? == TransitionEffect::AlreadyThere {
            return Ok(version);
        }
        if action == Action::MarkDefective {
            for copy in self.tx.sound_copies(&module.entry, &version)? {
                self.move_version(module, copy, action, context)?;
            }
        }
        self.move_version(module, version, action, context)
    }

    fn move_version(
        &mut self,
        module: &mut ModuleState,
        version: Version,
        action: Action,
        context: EventContext<'_>,
    ) -> Result<Version> {
        let before = ModuleRow::from(&*module);
        let rolled_back = module.latest_default.clone();
        let rolled_back =
            rolled_back.filter(|it| action == Action::Restore && it.uuid != version.uuid);
        let moved = module.act(version, action, self.now);
        let changed = self.save_moves(&before, module, moved, context)?;
        if let Some(from) = rolled_back {
            self.announce_rollback(&from, &changed);
        }
        Ok(changed)
    }

    /// The only place where a status is written, so there is no change without its event. Returns
    /// the last version that moved.
    pub fn save_moves(
        &mut self,
        before: &ModuleRow,
        module: &mut ModuleState,
        moved: Vec<MovedVersion>,
        context: EventContext<'_>,
    ) -> Result<Version> {
        let mut payload = Object::new();
        if moved.iter().any(|it| it.version.lifecycle_status == Status::Default) {
            payload.insert(REPLACED_DEFAULT.into(), json::to_value(&before.pointers().current));
        }
        if context.is_declared {
            payload.insert(DECLARED.into(), true.into());
        }

        let mut last = None;
        for MovedVersion { mut version, from } in moved {
            if (from, version.lifecycle_status) == (Status::Proposed, Status::Default) {
                if module.entry.managed_default_generation == 0 {
                    version.migration_generation = Generation::V1;
                }
                module.entry.managed_default_generation += 1;
            }
            self.tx.save_lifecycle(&version)?;
            if from != version.lifecycle_status {
                let event = NewEvent {
                    from_status: Some(from),
                    actor: &self.caller.actor,
                    reason: Some(context.reason),
                    correlation_id: context.correlation_id,
                    payload: payload.clone(),
                    at: self.now,
                };
                self.tx.add_event(&version, &event)?;
                self.announce_version(&version, Some(from), Some(context.reason))?;
            }
            last = Some(version);
        }

        let mut after = ModuleRow::from(&*module);
        if after != *before {
            self.revise(&mut after)?;
            module.entry = after.entry;
        }
        self.refresh_heads(module)?;
        last.ok_or_else(|| Error::internal("an action moved no version"))
    }
}
