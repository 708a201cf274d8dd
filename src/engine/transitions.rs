//! Changes of status, alone or as a transaction.

use uuid::Uuid;

use super::UnitOfWork;
use crate::domain::versions::{
    Action, DECLARED, Generation, REPLACED_DEFAULT, Rollback, Status, Transaction,
    TransactionResult, Verdict, Version, lifecycle, way_back,
};
use crate::domain::{Decision, ModuleRef, Reason, VersionRef};
use crate::error::{Code, Error, Result};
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

    /// Returns the withdrawn version and the restored one.
    pub fn roll_back(
        &mut self,
        module: &ModuleRef,
        command: &Rollback,
    ) -> Result<TransactionResult> {
        let row = self.module_for_update(module)?;
        let (state, withdrawn) =
            (self.state_of(&row)?, self.version(&row.entry, &command.withdrawn)?);
        lifecycle::check_revision(&withdrawn, command.expected_resource_version)?;
        let restored = self.version(&row.entry, &command.restored)?;
        if state.latest_default.as_ref() != Some(&withdrawn) {
            let message = format!("{withdrawn} is no longer the latest Default");
            return Err(Error::new(Code::StaleRevision, message)
                .hint("Nothing was changed. Look at the module again."));
        }
        way_back(&state, Some(&restored))?;
        let correlation_id = Uuid::now_v7();
        let context = EventContext::new(&command.reason, Some(correlation_id));
        let restored = self.act(row, restored, Action::Restore, context)?;
        let mut withdrawn = self.version(&state.entry, &command.withdrawn)?;
        if command.mark_defective {
            let row = self.module_for_update(module)?;
            withdrawn = self.act(row, withdrawn, Action::MarkDefective, context)?;
        }
        Ok(TransactionResult { correlation_id, versions: vec![withdrawn, restored] })
    }

    pub fn transition(
        &mut self,
        module: &ModuleRef,
        version: &VersionRef,
        action: Action,
        decision: &Decision,
        correlation_id: Option<Uuid>,
    ) -> Result<Version> {
        let module = self.module_for_update(module)?;
        let version = self.version(&module.entry, version)?;
        lifecycle::check_revision(&version, decision.expected_resource_version)?;
        self.act(module, version, action, EventContext::new(&decision.reason, correlation_id))
    }

    /// `module` is locked.
    pub fn act(
        &mut self,
        mut module: ModuleRow,
        mut version: Version,
        action: Action,
        context: EventContext<'_>,
    ) -> Result<Version> {
        if lifecycle::decide(&self.state_of(&module)?, &version, action)? == Verdict::AlreadyThere {
            return Ok(version);
        }
        let payload = match action.target() {
            Status::Default => self.displace_default(&module, context)?,
            _ => Object::new(),
        };
        if action == Action::Promote {
            if module.entry.managed_default_generation == 0 {
                version.migration_generation = Generation::V1;
            }
            module.entry.managed_default_generation += 1;
        }
        self.set_status(&mut version, action.target(), context, payload)?;
        self.refresh_heads(&module.entry)?;

        let pointers = module.pointers().after(version.uuid, action.target());
        if pointers != module.pointers() {
            module.set_pointers(pointers);
            self.revise(&mut module)?;
        }
        Ok(version)
    }

    /// Deprecates the Default, if there is one. Returns the payload that both events carry.
    fn displace_default(
        &mut self,
        module: &ModuleRow,
        context: EventContext<'_>,
    ) -> Result<Object> {
        let current = module.pointers().current;
        let payload = Object::from_iter([(REPLACED_DEFAULT.into(), json::to_value(&current))]);
        if let Some(current) = current {
            let mut displaced = self.version(&module.entry, &current.into())?;
            self.set_status(&mut displaced, Status::Deprecated, context, payload.clone())?;
        }
        Ok(payload)
    }

    /// The only place where a status changes, so there is no change without its event.
    pub fn set_status(
        &mut self,
        version: &mut Version,
        status: Status,
        context: EventContext<'_>,
        mut payload: Object,
    ) -> Result<()> {
        payload.extend(context.is_declared.then(|| (DECLARED.into(), true.into())));
        let event = NewEvent {
            from_status: Some(std::mem::replace(&mut version.lifecycle_status, status)),
            actor: &self.caller.actor,
            reason: Some(context.reason),
            correlation_id: context.correlation_id,
            payload,
            at: self.now,
        };
        version.resource_version = version.resource_version.next();
        self.tx.save_lifecycle(version)?;
        self.announce_version(version, event.from_status, Some(context.reason))?;
        self.tx.add_event(version, &event)
    }
}
