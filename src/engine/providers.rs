//! Module providers: what a definition's `provider_mapping` points at.

use super::UnitOfWork;
use crate::domain::catalogue::{
    ModuleProvider, NewProvider, ProviderFilter, ProviderRef, ProviderUpdate,
};
use crate::domain::page::{Page, PageRequest};
use crate::error::{Code, Error, Result};

impl UnitOfWork<'_, '_> {
    pub fn providers(
        &mut self,
        filter: &ProviderFilter,
        page: &PageRequest,
    ) -> Result<Page<ModuleProvider>> {
        let prefix = filter.provider_type.as_ref().map(|it| format!("{it}.")).unwrap_or_default();
        let found = self.tx.providers(self.org, &prefix, page)?;
        Ok(page.cut(found, |last| last.name.to_string()))
    }

    pub fn provider(&mut self, name: &ProviderRef) -> Result<ModuleProvider> {
        let found = self.tx.provider(self.org, name)?;
        found.ok_or_else(|| Error::not_found("module provider", name))
    }

    fn provider_for_update(&mut self, name: &ProviderRef) -> Result<ModuleProvider> {
        self.tx.lock_provider(self.org, name)?;
        self.provider(name)
    }

    pub fn create_provider(
        &mut self,
        NewProvider { name, settings }: &NewProvider,
    ) -> Result<ModuleProvider> {
        settings.problems().into_result()?;
        if Error::optional(self.provider_for_update(name))?.is_some() {
            return Err(Error::new(
                Code::AlreadyExists,
                format!("module provider {name} already exists"),
            )
            .hint("Update it, or choose another id."));
        }
        let created = ModuleProvider {
            org_id: self.org.clone(),
            name: name.clone(),
            settings: settings.clone(),
            created_at: self.now,
        };
        self.tx.save_provider(&created)?;
        Ok(created)
    }

    pub fn update_provider(
        &mut self,
        name: &ProviderRef,
        update: &ProviderUpdate,
    ) -> Result<ModuleProvider> {
        let mut provider = self.provider_for_update(name)?;
        provider.settings = update.clone().applied_to(provider.settings);
        provider.settings.problems().into_result()?;
        self.tx.save_provider(&provider)?;
        Ok(provider)
    }

    pub fn delete_provider(&mut self, name: &ProviderRef) -> Result<()> {
        self.provider_for_update(name)?;
        if self.tx.is_provider_in_history(self.org, name)? {
            let message =
                format!("module provider {name} cannot be deleted: a published version maps to it");
            return Err(Error::new(Code::InUse, message)
                .hint("Published versions are permanent, so leave it in place."));
        }
        self.tx.delete_provider(self.org, name)
    }
}
