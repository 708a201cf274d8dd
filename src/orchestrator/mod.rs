//! The one interface that the provider, the CLI and the server program against.

mod current_versions;
mod environments;
mod impact;

mod publication;
mod scoped;

use std::collections::HashSet;

use async_trait::async_trait;
use uuid::Uuid;

pub use self::current_versions::CurrentVersions;
pub use self::environments::Environments;
use crate::domain::catalogue::{
    CatalogueAction, CatalogueFilter, Entry, MetadataUpdate, ModuleProvider, NewEntry, NewProvider,
    ProviderRef, ProviderUpdate, ResourceType, TypeInterface,
};
use crate::domain::environments::{
    Deployment, Environment, EnvironmentRef, EnvironmentType, Project, Usage,
};
use crate::domain::feed::{FeedPage, FeedQuery};
use crate::domain::page::{Page, PageRequest};
use crate::domain::versions::{
    Action, Comparison, Detail, Event, Graduation, Launch, ModuleReleases, ModuleState,
    Publication, ReleaseBatch, ReleaseBatchResult, ReleasesQuery, Rollback, Successor,
    Supersession, SupportChange, SupportLine, Transaction, TransactionResult, Version,
    VersionFilter,
};
use crate::domain::{Decision, IdempotencyKey as Key, ModuleRef, Reason, Slug, VersionRef};
use crate::error::{Error, Result};

/// One organisation's catalogue, as one caller may use it.
///
/// A method that takes a [`Key`] is idempotent: the same key and arguments return the first answer
/// again, and the same key with other arguments is a conflict.
#[async_trait]
pub trait Orchestrator: Environments {
    /// The UUID of the store behind it. An upstream server has none.
    async fn store_uuid(&self) -> Result<Option<Uuid>>;

    /// By id.
    async fn resource_types(&self, page: &PageRequest) -> Result<Page<ResourceType>>;
    async fn resource_type(&self, id: &Slug) -> Result<ResourceType>;
    async fn create_resource_type(&self, interface: &TypeInterface) -> Result<ResourceType>;
    async fn set_resource_type_status(
        &self,
        id: &Slug,
        action: CatalogueAction,
        decision: &Decision,
        key: &Key,
    ) -> Result<ResourceType>;
    async fn delete_resource_type(&self, id: &Slug) -> Result<()>;

    /// By type and id.
    async fn providers(&self, page: &PageRequest) -> Result<Page<ModuleProvider>>;
    async fn provider(&self, name: &ProviderRef) -> Result<ModuleProvider>;
    async fn create_provider(&self, new: &NewProvider) -> Result<ModuleProvider>;
    async fn update_provider(
        &self,
        name: &ProviderRef,
        update: &ProviderUpdate,
    ) -> Result<ModuleProvider>;
    async fn delete_provider(&self, name: &ProviderRef) -> Result<()>;

    /// By lower-cased display name, then slug.
    async fn catalogue(&self, filter: CatalogueFilter) -> Result<Vec<Entry>>;
    async fn entry(&self, module: &ModuleRef) -> Result<Entry>;
    async fn create_entry(&self, entry: &NewEntry, key: &Key) -> Result<Entry>;
    async fn update_entry(&self, module: &ModuleRef, update: &MetadataUpdate) -> Result<Entry>;
    async fn set_entry_status(
        &self,
        module: &ModuleRef,
        action: CatalogueAction,
        decision: &Decision,
        key: &Key,
    ) -> Result<Entry>;
    async fn delete_module(&self, module: &Slug) -> Result<()>;

    async fn module_state(&self, module: &ModuleRef) -> Result<ModuleState>;
    /// Only our engine has this and `apply_releases`. Another answers `UnknownRoute`.
    async fn releases(&self, module: &ModuleRef, query: ReleasesQuery) -> Result<ModuleReleases>;
    /// Newest first.
    async fn versions(
        &self,
        module: &ModuleRef,
        filter: VersionFilter,
        page: &PageRequest,
    ) -> Result<Page<Detail>>;
    async fn version(&self, module: &ModuleRef, version: &VersionRef) -> Result<Detail>;
    /// Oldest first.
    async fn events(&self, module: &ModuleRef, version: &VersionRef) -> Result<Vec<Event>>;
    async fn usage(&self, module: &ModuleRef, version: &VersionRef) -> Result<Usage>;
    async fn compare(
        &self,
        module: &ModuleRef,
        from: &VersionRef,
        to: &VersionRef,
    ) -> Result<Comparison>;

    async fn publish(
        &self,
        module: &ModuleRef,
        publication: &Publication,
        key: &Key,
    ) -> Result<Version>;
    async fn supersede(
        &self,
        module: &ModuleRef,
        command: &Supersession,
        key: &Key,
    ) -> Result<Version>;
    async fn launch(&self, module: &ModuleRef, command: &Launch, key: &Key) -> Result<Version>;
    async fn graduate(
        &self,
        module: &ModuleRef,
        prerelease: &VersionRef,
        command: &Successor,
        key: &Key,
    ) -> Result<Graduation>;
    async fn transition(
        &self,
        module: &ModuleRef,
        version: &VersionRef,
        action: Action,
        decision: &Decision,
        key: &Key,
    ) -> Result<Version>;
    async fn transact(&self, transaction: &Transaction, key: &Key) -> Result<TransactionResult>;
    async fn apply_releases(
        &self,
        module: &Slug,
        batch: &ReleaseBatch,
        key: &Key,
    ) -> Result<ReleaseBatchResult>;

    /// Restores a version and withdraws the Default. Returns the withdrawn one and then the restored one.
    async fn roll_back(
        &self,
        module: &ModuleRef,
        command: &Rollback,
        key: &Key,
    ) -> Result<TransactionResult>;
    /// What the caller may read of it. Only our engine has a feed.
    async fn feed(&self, query: &FeedQuery) -> Result<FeedPage>;

    /// Lowest first, and also those whose last day has passed. An upstream server has none.
    async fn support_lines(&self, module: &ModuleRef) -> Result<Vec<SupportLine>>;
    /// Returns the line as it now is, or as it was before it ended.
    async fn change_support(
        &self,
        module: &ModuleRef,
        change: &SupportChange,
        key: &Key,
    ) -> Result<SupportLine>;

    /// Whether `transact` would replay, without running it.
    async fn transaction_receipt(
        &self,
        transaction: &Transaction,
        key: &Key,
    ) -> Result<Receipt<TransactionResult>>;
}

#[derive(Debug, PartialEq)]
pub enum Receipt<T> {
    Recorded(T),
    Absent,
    /// There is no way to ask without running the command.
    Unknowable,
}

impl dyn Orchestrator + '_ {
    pub async fn all_resource_types(&self) -> Result<Vec<ResourceType>> {
        all_pages(|page| async move { self.resource_types(&page).await }).await
    }

    pub async fn all_providers(&self) -> Result<Vec<ModuleProvider>> {
        all_pages(|page| async move { self.providers(&page).await }).await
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

    /// With a reason to `supersede`, a Proposed version makes way instead of being a conflict.
    pub async fn publish_or_supersede(
        &self,
        module: &ModuleRef,
        version: Publication,
        supersede: Option<Reason>,
        key: &Key,
    ) -> Result<Version> {
        match supersede {
            None => self.publish(module, &version, key).await,
            Some(reason) => self.supersede(module, &Supersession { reason, version }, key).await,
        }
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
