//! Going back to an earlier version.

use uuid::Uuid;

use super::UnitOfWork;
use super::transitions::EventContext;
use crate::domain::ModuleRef;
use crate::domain::access::Permission;
use crate::domain::versions::{
    Action, DefinitionCheck, DeprecationCause, ModuleState, Publication, Replaces, Rollback,
    RollbackTarget, Status, TransactionResult, Version, lifecycle,
};
use crate::error::{Code, Error, Result};
use crate::store::ModuleRow;

impl UnitOfWork<'_, '_> {
    /// Returns the withdrawn version and the new Default.
    pub fn roll_back(
        &mut self,
        module: &ModuleRef,
        command: &Rollback,
    ) -> Result<TransactionResult> {
        let mut module = self.module_state_for_update(module)?;
        let withdrawn = self.version(&module.entry, &command.withdrawn)?;
        lifecycle::check_revision(&withdrawn, command.expected_resource_version)?;
        let target = RollbackTarget {
            version: self.version(&module.entry, &command.restored)?,
            publish_as: command.publish_as.clone(),
        };
        if module.latest_default.as_ref() != Some(&withdrawn) {
            let message = format!("{withdrawn} is no longer the latest Default");
            return Err(Error::new(Code::StaleRevision, message)
                .hint("Nothing was changed. Look at the module again."));
        }
        target.check(&module)?;

        let correlation_id = Uuid::now_v7();
        let context = EventContext::new(&command.reason, Some(correlation_id));
        let incoming = self.incoming_version(&mut module, target, context)?;
        let before = ModuleRow::from(&module);
        let moved = module.replace_default(incoming, DeprecationCause::RolledBack, self.now);
        let default = self.save_moves(&before, &mut module, moved, context)?;
        self.announce_rollback(&withdrawn, &default);

        let mut withdrawn = self.version(&module.entry, &command.withdrawn)?;
        if command.mark_defective {
            withdrawn = self.act(&mut module, withdrawn, Action::MarkDefective, context)?;
        }
        Ok(TransactionResult { correlation_id, versions: vec![withdrawn, default] })
    }

    /// The target itself, or its definition under the new number.
    fn incoming_version(
        &mut self,
        module: &mut ModuleState,
        target: RollbackTarget,
        context: EventContext<'_>,
    ) -> Result<Version> {
        let Some(number) = target.publish_as.clone() else { return Ok(target.version) };
        let candidate = target.overtaken_candidate(module).cloned();
        let republished_from = target.version.original_number().cloned();
        let package_id = target.version.package_id.clone();
        let definition = self.tx.detail(&module.entry, target.version)?.to_definition();
        let publication = Publication { package_id, ..Publication::new(number, definition) };
        self.check_publication(module, &publication, Status::Default, Replaces::Proposed, |it| {
            DefinitionCheck::new(&publication.definition, Some(it))
        })?;
        if let Some(candidate) = candidate {
            self.caller.require_on(Permission::Deprecate, &module.entry.slug, None)?;
            self.act(module, candidate, Action::Deprecate, context)?;
        }
        let (entry, definition) = (&module.entry, &publication.definition);
        let version = Version { republished_from, ..self.new_version(entry, &publication) };
        self.store_version(entry, version, definition, Status::Default, context.correlation_id)
    }
}
