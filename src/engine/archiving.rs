//! Archiving and unarchiving, which work alike for modules and resource types.

use super::UnitOfWork;
use crate::domain::catalogue::{Archival, CatalogueAction, Entry, ResourceType};
use crate::domain::feed::EventType;
use crate::domain::{Decision, ModuleRef, Reason, Slug};
use crate::error::Result;
use crate::store::{CatalogueEvent, CatalogueSubject};

impl UnitOfWork<'_, '_> {
    pub fn set_entry_status(
        &mut self,
        module: &ModuleRef,
        action: CatalogueAction,
        decision: &Decision,
    ) -> Result<Entry> {
        let mut module = self.module_for_update(module)?;
        let entry = &mut module.entry;
        entry.check_revision(decision.expected_resource_version)?;
        if entry.status != action.target() {
            entry.status = action.target();
            entry.archival =
                self.audit(CatalogueSubject::Module(entry.uuid), action, &decision.reason)?;
            self.revise(&mut module)?;
            let event_type = if action == CatalogueAction::Archive {
                EventType::ModuleArchived
            } else {
                EventType::ModuleUnarchived
            };
            self.announce_module(event_type, &module.entry.slug, Some(&decision.reason));
        }
        Ok(module.entry)
    }

    pub fn set_resource_type_status(
        &mut self,
        id: &Slug,
        action: CatalogueAction,
        decision: &Decision,
    ) -> Result<ResourceType> {
        let mut record = self.resource_type_for_update(id)?;
        let name = format_args!("resource type {id}");
        record.resource_version.require(decision.expected_resource_version, name, &record)?;
        if record.catalogue_status != action.target() {
            record.catalogue_status = action.target();
            record.archival =
                self.audit(CatalogueSubject::ResourceType(id), action, &decision.reason)?;
            record.resource_version = record.resource_version.next();
            self.tx.save_resource_type(self.org, &record)?;
        }
        Ok(record)
    }

    /// Writes the audit event, and returns what the subject shows from now on.
    fn audit(
        &mut self,
        subject: CatalogueSubject<'_>,
        action: CatalogueAction,
        reason: &Reason,
    ) -> Result<Archival> {
        let (actor, at) = (&self.caller.actor, self.now);
        let event = CatalogueEvent { subject, status: action.target(), actor, reason, at };
        self.tx.add_catalogue_event(self.org, &event)?;
        Ok(match action {
            CatalogueAction::Unarchive => Archival::default(),
            CatalogueAction::Archive => Archival {
                archived_at: Some(at),
                archived_by: Some(actor.uuid),
                archive_reason: Some(reason.to_string()),
            },
        })
    }
}
