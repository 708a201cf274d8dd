//! Whole lists, from the operations that answer in pages.

use std::collections::HashSet;

use super::Orchestrator;
use crate::domain::catalogue::{ModuleProvider, ProviderFilter, ResourceType};
use crate::domain::environments::{
    Deployment, Environment, EnvironmentRef, EnvironmentType, Project,
};
use crate::domain::page::{Page, PageRequest};
use crate::domain::versions::{Detail, Version, VersionFilter};
use crate::domain::{ModuleRef, Slug};
use crate::error::{Error, Result};

impl Orchestrator {
    pub async fn all_resource_types(&self) -> Result<Vec<ResourceType>> {
        all_pages(|page| async move { self.resource_types(&page).await }).await
    }

    pub async fn all_providers(&self) -> Result<Vec<ModuleProvider>> {
        all_pages(|page| async move { self.providers(&ProviderFilter::default(), &page).await })
            .await
    }

    pub async fn all_versions(
        &self,
        module: &ModuleRef,
        filter: VersionFilter,
    ) -> Result<Vec<Detail>> {
        self.map_versions(module, filter, Ok).await
    }

    /// Holds one page at a time, and of each version only what `keep` makes of it.
    pub async fn map_versions<T>(
        &self,
        module: &ModuleRef,
        filter: VersionFilter,
        keep: impl Fn(Detail) -> Result<T>,
    ) -> Result<Vec<T>> {
        let keep = &keep;
        all_pages(|page| async move { self.versions(module, filter, &page).await?.try_map(keep) })
            .await
    }

    /// Newest first, and without their definitions.
    pub async fn version_list(
        &self,
        module: &ModuleRef,
        filter: VersionFilter,
    ) -> Result<Vec<Version>> {
        self.map_versions(module, filter, |detail| Ok(detail.version)).await
    }

    pub async fn all_projects(&self) -> Result<Vec<Project>> {
        all_pages(|page| async move { self.projects(&page).await }).await
    }

    pub async fn all_environment_types(&self) -> Result<Vec<EnvironmentType>> {
        all_pages(|page| async move { self.environment_types(&page).await }).await
    }

    pub async fn all_environments(&self, project: &Slug) -> Result<Vec<Environment>> {
        all_pages(|page| async move { self.environments(project, &page).await }).await
    }

    pub async fn all_deployments(&self, name: &EnvironmentRef) -> Result<Vec<Deployment>> {
        all_pages(|page| async move { self.deployments(name, &page).await }).await
    }

    pub async fn has_versions(&self, module: &ModuleRef) -> Result<bool> {
        let first = PageRequest { per_page: Some(1), token: None };
        Ok(!self.versions(module, VersionFilter::ALL, &first).await?.items.is_empty())
    }
}

async fn all_pages<T, F>(fetch: impl Fn(PageRequest) -> F) -> Result<Vec<T>>
where
    F: Future<Output = Result<Page<T>>>,
{
    let mut items = Vec::new();
    let (mut token, mut seen) = (None, HashSet::new());
    loop {
        let page = fetch(PageRequest { per_page: None, token }).await?;
        items.extend(page.items);
        token = page.next_page_token.filter(|token| !token.is_empty());
        match &token {
            None => return Ok(items),
            Some(token) if !seen.insert(token.clone()) => {
                return Err(Error::internal("the server's pages run in a circle"));
            }
            Some(_) => {}
        }
    }
}
