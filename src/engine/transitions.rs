//! Changes of status, alone or as a transaction.

use uuid::Uuid;

use super::Work;
use crate::domain::commands::{Reasoned, Transaction};
use crate::domain::json::{self, Object};
use crate::domain::lifecycle::{self, Action, Status, Verdict};
use crate::domain::version::{Generation, REPLACED_DEFAULT, TransactionResult, Version};
use crate::domain::{ModuleRef, Reason, Result, SemVer, VersionRef};
use crate::store::{Module, NewEvent};

/// What every event of one command has in common.
#[derive(Clone, Copy)]
pub struct Cause<'a> {
    pub reason: &'a Reason,
    pub correlation_id: Option<Uuid>,
}

impl Work<'_, '_> {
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
        decision: &Reasoned,
        correlation_id: Option<Uuid>,
    ) -> Result<Version> {
        let mut module = self.module_for_update(module)?;
        let mut version = self.version(&module.entry, version)?;
        lifecycle::check_revision(&version, decision.expected_resource_version)?;
        let floor = self.floor(&module)?;
        if lifecycle::decide(&module.entry, floor.as_ref(), &version, action)?
            == Verdict::AlreadyThere
        {
            return Ok(version);
        }

        let cause = Cause { reason: &decision.reason, correlation_id };
        let payload = match action.target() {
            Status::Default => self.displace_default(&module, cause)?,
            _ => Object::new(),
        };
        if action == Action::Promote {
            if module.entry.managed_default_generation == 0 {
                version.migration_generation = Generation::V1;
            }
            module.entry.managed_default_generation += 1;
        }
        self.set_status(&mut version, action.target(), cause, payload)?;

        let lineage = module.lineage().after(version.uuid, action.target());
        if lineage != module.lineage() {
            module.set_lineage(lineage);
            self.revise(&mut module)?;
        }
        Ok(version)
    }

    pub fn floor(&mut self, module: &Module) -> Result<Option<SemVer>> {
        let Some(latest) = module.latest_default else { return Ok(None) };
        Ok(self.version(&module.entry, &latest.into())?.semantic_version)
    }

    /// Deprecates the Default, if there is one. Returns the payload that both events carry.
    fn displace_default(&mut self, module: &Module, cause: Cause<'_>) -> Result<Object> {
        let current = module.lineage().current;
        let payload = Object::from_iter([(REPLACED_DEFAULT.into(), json::to_value(&current))]);
        if let Some(current) = current {
            let mut displaced = self.version(&module.entry, &current.into())?;
            self.set_status(&mut displaced, Status::Deprecated, cause, payload.clone())?;
        }
        Ok(payload)
    }

    /// The only place where a status changes, so there is no change without its event.
    pub fn set_status(
        &mut self,
        version: &mut Version,
        status: Status,
        cause: Cause<'_>,
        payload: Object,
    ) -> Result<()> {
        let event = NewEvent {
            from_status: Some(std::mem::replace(&mut version.lifecycle_status, status)),
            actor: &self.caller.actor,
            reason: Some(cause.reason),
            correlation_id: cause.correlation_id,
            payload,
            at: self.now,
        };
        version.resource_version = version.resource_version.next();
        self.tx.save_lifecycle(version)?;
        self.tx.add_event(version, &event)
    }
}
