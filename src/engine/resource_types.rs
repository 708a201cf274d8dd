//! Resource types: created once, never edited.

use super::UnitOfWork;
use crate::domain::catalogue::{Archival, CatalogueStatus, ResourceType, TypeInterface};
use crate::domain::page::{Page, PageRequest};
use crate::domain::{Revision, Slug};
use crate::error::{Code, Error, Result};
use crate::store::CatalogueSubject;

const NEW_ID: &str = "Resource types never change: give a changed interface a new id.";

impl UnitOfWork<'_, '_> {
    pub fn resource_types(&mut self, page: &PageRequest) -> Result<Page<ResourceType>> {
        let found = self.tx.resource_types(self.org, page)?;
        Ok(page.cut(found, |last| last.interface.id.to_string()))
    }

    pub fn refuse_to_edit_resource_type(&mut self, id: &Slug) -> Result<ResourceType> {
        self.resource_type(id)?;
        let message = format!("resource type {id} is immutable, and cannot be edited");
        Err(Error::new(Code::Immutable, message).hint(NEW_ID))
    }

    pub fn resource_type(&mut self, id: &Slug) -> Result<ResourceType> {
        let found = self.tx.resource_type(self.org, id)?;
        found.ok_or_else(|| Error::not_found("resource type", id))
    }

    pub fn resource_type_for_update(&mut self, id: &Slug) -> Result<ResourceType> {
        self.tx.lock_resource_type(self.org, id)?;
        self.resource_type(id)
    }

    pub fn create_resource_type(&mut self, interface: &TypeInterface) -> Result<ResourceType> {
        interface.check()?;
        let id = &interface.id;
        if Error::optional(self.resource_type_for_update(id))?.is_some() {
            return Err(Error::new(
                Code::AlreadyExists,
                format!("resource type {id} already exists"),
            )
            .hint(NEW_ID));
        }
        let created = ResourceType {
            interface: interface.clone(),
            built_in: false,
            catalogue_status: CatalogueStatus::Active,
            resource_version: Revision::FIRST,
            created_at: self.now,
            archival: Archival::default(),
        };
        self.tx.save_resource_type(self.org, &created)?;
        Ok(created)
    }

    pub fn delete_resource_type(&mut self, id: &Slug) -> Result<()> {
        self.resource_type_for_update(id)?;
        let obstacle = if let Some(module) = self.tx.module_of_type(self.org, id)? {
            format!("module {module} is bound to it")
        } else if self.tx.is_type_in_history(self.org, id)? {
            "a published version depends on it".into()
        } else if !self
            .tx
            .catalogue_history(self.org, CatalogueSubject::ResourceType(id))?
            .is_empty()
        {
            "its archiving is part of history".into()
        } else {
            return self.tx.delete_resource_type(self.org, id);
        };
        Err(Error::new(Code::InUse, format!("resource type {id} cannot be deleted: {obstacle}"))
            .hint("Archive it to stop new modules from using it."))
    }
}
