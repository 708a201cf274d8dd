use async_trait::async_trait;
use uuid::Uuid;

use crate::domain::access::Permission::*;
use crate::domain::catalogue::{
    CatalogueAction, CatalogueFilter, Entry, MetadataUpdate, ModuleProvider, NewEntry, NewProvider,
    ProviderRef, ProviderUpdate, ResourceType, TypeInterface,
};
use crate::domain::environments::Usage;
use crate::domain::feed::{FeedPage, FeedQuery};
use crate::domain::page::{Page, PageRequest};
use crate::domain::versions::{
    Action, Comparison, Detail, Event, Graduation, Launch, ModuleReleases, ModuleState,
    Publication, ReleaseBatch, ReleaseBatchResult, ReleasesQuery, Rollback, Successor,
    Supersession, SupportChange, SupportLine, Transaction, TransactionResult, Version,
    VersionFilter,
};
use crate::domain::{Decision, IdempotencyKey as Key, ModuleRef, Slug, VersionRef};
use crate::engine::Engine;
use crate::engine::catalogue::creation_scope;
use crate::error::Result;
use crate::orchestrator::{Orchestrator, Receipt};

const TRANSACTION_SCOPE: &str = "transaction";

#[async_trait]
impl Orchestrator for Engine {
    async fn store_uuid(&self) -> Result<Option<Uuid>> {
        Ok(Some(self.store.uuid()))
    }

    async fn resource_types(&self, page: &PageRequest) -> Result<Page<ResourceType>> {
        let found =
            self.authorise([TypeRead])?.read(|work| work.tx.resource_types(work.org, page))?;
        Ok(page.cut(found, |last| last.interface.id.to_string()))
    }

    async fn resource_type(&self, id: &Slug) -> Result<ResourceType> {
        self.authorise([TypeRead])?.read(|work| work.resource_type(id))
    }

    async fn create_resource_type(&self, interface: &TypeInterface) -> Result<ResourceType> {
        self.authorise([TypeWrite])?.write(|work| work.create_resource_type(interface))
    }

    async fn set_resource_type_status(
        &self,
        id: &Slug,
        action: CatalogueAction,
        decision: &Decision,
        key: &Key,
    ) -> Result<ResourceType> {
        let keyed = self.keyed(format!("{action} resource type {id}"), key, decision);
        self.authorise([TypeWrite])?
            .write_once(keyed, |work| work.set_resource_type_status(id, action, decision))
    }

    async fn delete_resource_type(&self, id: &Slug) -> Result<()> {
        self.authorise([TypeWrite])?.write(|work| work.delete_resource_type(id))
    }

    async fn providers(&self, page: &PageRequest) -> Result<Page<ModuleProvider>> {
        self.providers_of_type(None, page)
    }

    async fn provider(&self, name: &ProviderRef) -> Result<ModuleProvider> {
        self.authorise([ProviderRead])?.read(|work| work.provider(name))
    }

    async fn create_provider(&self, new: &NewProvider) -> Result<ModuleProvider> {
        self.authorise([ProviderWrite])?.write(|work| work.create_provider(new))
    }

    async fn update_provider(
        &self,
        name: &ProviderRef,
        update: &ProviderUpdate,
    ) -> Result<ModuleProvider> {
        self.authorise([ProviderWrite])?.write(|work| work.update_provider(name, update))
    }

    async fn delete_provider(&self, name: &ProviderRef) -> Result<()> {
        self.authorise([ProviderWrite])?.write(|work| work.delete_provider(name))
    }

    async fn catalogue(&self, filter: CatalogueFilter) -> Result<Vec<Entry>> {
        self.authorise([ModuleRead])?.read(|work| work.catalogue(filter))
    }

    async fn entry(&self, module: &ModuleRef) -> Result<Entry> {
        self.authorise([ModuleRead])?.read(|work| work.entry(module))
    }

    async fn create_entry(&self, entry: &NewEntry, key: &Key) -> Result<Entry> {
        let keyed = self.keyed(creation_scope(&entry.slug), key, entry);
        self.authorise([ModuleWrite])?.write_once(keyed, |work| work.create_entry(entry))
    }

    async fn update_entry(&self, module: &ModuleRef, update: &MetadataUpdate) -> Result<Entry> {
        self.authorise([ModuleWrite])?.write(|work| work.update_entry(module, update))
    }

    async fn set_entry_status(
        &self,
        module: &ModuleRef,
        action: CatalogueAction,
        decision: &Decision,
        key: &Key,
    ) -> Result<Entry> {
        let keyed = self.keyed(format!("{action} module {module}"), key, decision);
        self.authorise([ModuleArchive])?
            .write_once(keyed, |work| work.set_entry_status(module, action, decision))
    }

    async fn delete_module(&self, module: &Slug) -> Result<()> {
        self.authorise([ModuleArchive])?.write(|work| work.delete_module(module))
    }

    async fn module_state(&self, module: &ModuleRef) -> Result<ModuleState> {
        self.authorise([ModuleRead, VersionRead])?.read(|work| work.module_state(module))
    }

    async fn releases(&self, module: &ModuleRef, query: ReleasesQuery) -> Result<ModuleReleases> {
        self.authorise([ModuleRead, VersionRead])?.read(|work| work.releases(module, query))
    }

    async fn versions(
        &self,
        module: &ModuleRef,
        filter: VersionFilter,
        page: &PageRequest,
    ) -> Result<Page<Detail>> {
        self.authorise([VersionRead])?.read(|work| work.versions(module, filter, page))
    }

    async fn version(&self, module: &ModuleRef, version: &VersionRef) -> Result<Detail> {
        self.authorise([VersionRead])?.read(|work| work.detail(module, version))
    }

    async fn events(&self, module: &ModuleRef, version: &VersionRef) -> Result<Vec<Event>> {
        self.authorise([VersionRead])?.read(|work| work.events(module, version))
    }

    async fn usage(&self, module: &ModuleRef, version: &VersionRef) -> Result<Usage> {
        self.authorise([VersionRead])?.read(|work| work.usage(module, version))
    }

    async fn compare(
        &self,
        module: &ModuleRef,
        from: &VersionRef,
        to: &VersionRef,
    ) -> Result<Comparison> {
        self.authorise([VersionRead])?.read(|work| {
            Ok(Comparison::between(work.detail(module, from)?, work.detail(module, to)?))
        })
    }

    async fn publish(
        &self,
        module: &ModuleRef,
        publication: &Publication,
        key: &Key,
    ) -> Result<Version> {
        let keyed = self.keyed(format!("publish {module}"), key, publication);
        let verdicts = self.authorise([Publish])?.judge_one(module, publication)?;
        self.write_once(keyed, |work| work.publish(module, publication, None, &verdicts))
    }

    async fn supersede(
        &self,
        module: &ModuleRef,
        command: &Supersession,
        key: &Key,
    ) -> Result<Version> {
        let keyed = self.keyed(format!("supersede {module}"), key, command);
        let verdicts = self.authorise([Publish, Deprecate])?.judge_one(module, &command.version)?;
        self.write_once(keyed, |work| {
            work.publish(module, &command.version, Some(&command.reason), &verdicts)
        })
    }

    async fn launch(&self, module: &ModuleRef, command: &Launch, key: &Key) -> Result<Version> {
        let keyed = self.keyed(format!("launch {module}"), key, command);
        let superseding = command.supersede_reason.as_ref().map(|_| Deprecate);
        self.authorise([Publish, command.action.permission()].into_iter().chain(superseding))?;
        let verdicts = self.judge_one(module, &command.version)?;
        self.write_once(keyed, |work| work.launch(module, command, &verdicts))
    }

    async fn graduate(
        &self,
        module: &ModuleRef,
        prerelease: &VersionRef,
        command: &Successor,
        key: &Key,
    ) -> Result<Graduation> {
        let keyed = self.keyed(format!("graduate {module} {prerelease}"), key, command);
        let verdicts = self.authorise([Publish, Deprecate])?.judge_one(module, &command.version)?;
        self.write_once(keyed, |work| work.graduate(module, prerelease, command, &verdicts))
    }

    async fn transition(
        &self,
        module: &ModuleRef,
        version: &VersionRef,
        action: Action,
        decision: &Decision,
        key: &Key,
    ) -> Result<Version> {
        let keyed = self.keyed(format!("{action} {module} {version}"), key, decision);
        self.authorise([action.permission()])?
            .write_once(keyed, |work| work.transition(module, version, action, decision, None))
    }

    async fn transact(&self, transaction: &Transaction, key: &Key) -> Result<TransactionResult> {
        let keyed = self.keyed(TRANSACTION_SCOPE.into(), key, transaction);
        self.authorise(transaction.transitions.iter().map(|item| item.action.permission()))?
            .write_once(keyed, |work| work.transact(transaction))
    }

    async fn apply_releases(
        &self,
        module: &Slug,
        batch: &ReleaseBatch,
        key: &Key,
    ) -> Result<ReleaseBatchResult> {
        let keyed = self.keyed(format!("releases {module}"), key, batch);
        let definitions = batch
            .steps
            .iter()
            .filter_map(|it| Some((&it.semantic_version, it.definition.as_ref()?)));
        let verdicts = self.authorise(batch.permissions())?.judge(&module.into(), definitions)?;
        self.write_once(keyed, |work| work.apply_releases(module, batch, &verdicts))
    }

    async fn roll_back(
        &self,
        module: &ModuleRef,
        command: &Rollback,
        key: &Key,
    ) -> Result<TransactionResult> {
        let keyed = self.keyed(format!("rollback {module}"), key, command);
        self.authorise(command.permissions())?
            .write_once(keyed, |work| work.roll_back(module, command))
    }

    async fn feed(&self, query: &FeedQuery) -> Result<FeedPage> {
        self.read(|work| work.feed(query))
    }

    async fn support_lines(&self, module: &ModuleRef) -> Result<Vec<SupportLine>> {
        self.authorise([VersionRead])?.read(|work| work.support_lines(module))
    }

    async fn change_support(
        &self,
        module: &ModuleRef,
        change: &SupportChange,
        key: &Key,
    ) -> Result<SupportLine> {
        let keyed = self.keyed(format!("support {module}"), key, change);
        self.authorise([Deprecate])?.write_once(keyed, |work| work.change_support(module, change))
    }

    async fn transaction_receipt(
        &self,
        transaction: &Transaction,
        key: &Key,
    ) -> Result<Receipt<TransactionResult>> {
        let keyed = self.keyed(TRANSACTION_SCOPE.into(), key, transaction);
        let recorded = self.authorise([VersionRead])?.read(|work| keyed.replay(work.tx))?;
        Ok(recorded.map_or(Receipt::Absent, Receipt::Recorded))
    }
}
