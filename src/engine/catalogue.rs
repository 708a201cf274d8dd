//! Catalogue entries: a module's identity and metadata.

use uuid::Uuid;

use super::UnitOfWork;
use crate::domain::catalogue::{CatalogueFilter, CatalogueStatus, Entry, MetadataUpdate, NewEntry};
use crate::domain::feed::EventType;
use crate::domain::versions::ModuleState;
use crate::domain::{ModuleRef, Slug};
use crate::error::{Code, Error, Result};
use crate::store::{CatalogueSubject, ModuleRow};

pub fn creation_scope(slug: &Slug) -> String {
    format!("create module {slug}")
}

pub(super) fn missing(module: &ModuleRef) -> Error {
    Error::not_found("module", module)
        .hint("Check the name and the organisation, or create its catalogue entry first.")
}

impl UnitOfWork<'_, '_> {
    pub fn catalogue(&mut self, filter: CatalogueFilter) -> Result<Vec<Entry>> {
        let entries = self.tx.modules(self.org)?.into_iter().map(|module| module.entry);
        let mut entries: Vec<_> = entries
            .filter(|entry| filter.include_archived || entry.status == CatalogueStatus::Active)
            .collect();
        // Sorted here, because the databases disagree on case and collation.
        entries.sort_by_cached_key(|entry| {
            (entry.metadata.display_name.to_lowercase(), entry.slug.clone())
        });
        Ok(entries)
    }

    pub fn module(&mut self, module: &ModuleRef) -> Result<ModuleRow> {
        self.tx.module(self.org, module)?.ok_or_else(|| missing(module))
    }

    pub fn entry(&mut self, module: &ModuleRef) -> Result<Entry> {
        Ok(self.module(module)?.entry)
    }

    /// Every change of a module that exists starts here.
    pub fn module_for_update(&mut self, module: &ModuleRef) -> Result<ModuleRow> {
        let row = self.tx.module_for_update(self.org, module)?.ok_or_else(|| missing(module))?;
        self.require_change(&row.entry.slug, None).map(|()| row)
    }

    /// Saves a change to a module as its next revision.
    pub fn revise(&mut self, module: &mut ModuleRow) -> Result<()> {
        module.entry.resource_version = module.entry.resource_version.next();
        self.tx.save_module(module)
    }

    pub fn create_entry(&mut self, new: &NewEntry) -> Result<Entry> {
        self.require_change(&new.slug, None)?;
        new.metadata.problems().into_result()?;
        self.resource_type_for_update(&new.resource_type)?.check_bindable()?;
        if let Some(ModuleRow { entry, .. }) = self.tx.module(self.org, &(&new.slug).into())? {
            let message = format!("module {} already exists and is {}", entry.slug, entry.status);
            return Err(Error::new(Code::AlreadyExists, message)
                .hint("Use that module, or choose another id."));
        }
        let entry = Entry::new(self.org, new, Uuid::now_v7(), self.now);
        let module = ModuleRow::from(&ModuleState::new(entry));
        self.tx.save_module(&module)?;
        self.announce_module(EventType::ModuleCreated, &new.slug, None);
        Ok(module.entry)
    }

    pub fn update_entry(&mut self, module: &ModuleRef, update: &MetadataUpdate) -> Result<Entry> {
        update.metadata.problems().into_result()?;
        let mut module = self.module_for_update(module)?;
        module.entry.check_revision(update.expected_resource_version)?;
        module.entry.metadata = update.metadata.clone().trimmed();
        self.revise(&mut module)?;
        self.announce_module(EventType::ModuleUpdated, &module.entry.slug, None);
        Ok(module.entry)
    }

    pub fn delete_module(&mut self, slug: &Slug) -> Result<()> {
        let ModuleRow { entry, .. } = self.module_for_update(&slug.into())?;
        let (code, obstacle) = if self.tx.has_versions(&entry)? {
            (Code::ModuleHistoryRetained, "it has published versions, which are permanent")
        } else if !self
            .tx
            .catalogue_history(self.org, CatalogueSubject::Module(entry.uuid))?
            .is_empty()
        {
            (Code::InUse, "its archiving is part of history")
        } else {
            // The slug is free again, so creating it anew must not replay the old answer.
            self.tx.delete_receipts(self.org, &creation_scope(&entry.slug))?;
            self.announce_module(EventType::ModuleDeleted, slug, None);
            return self.tx.delete_module(entry.uuid);
        };
        Err(Error::new(code, format!("module {slug} cannot be deleted: {obstacle}"))
            .hint("Archive it to hide it from the catalogue."))
    }
}
