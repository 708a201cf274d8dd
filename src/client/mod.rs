//! An [`Orchestrator`] over HTTP: our server, or an upstream one.
//!
//! Whatever the interface offers goes by its routes alone, so either server will do.

mod environments;
mod transport;

use std::fmt::Display;

use async_trait::async_trait;
use reqwest::Method;
use tokio::sync::OnceCell;
use uuid::Uuid;

pub use self::transport::{Endpoint, root_cause};
use self::transport::{Request, Transport};
use crate::api::StoreIdentity;
use crate::domain::catalogue::{
    CatalogueAction, CatalogueFilter, Entry, MetadataUpdate, ModuleProvider, NewEntry, NewProvider,
    ProviderRef, ProviderUpdate, ResourceType, TypeInterface,
};
use crate::domain::environments::Usage;
use crate::domain::feed::{FeedPage, FeedQuery};
use crate::domain::page::{Page, PageRequest};
use crate::domain::versions::{
    Action, Comparison, Detail, Event, Graduation, Launch, ModuleReleases, ModuleState,
    Publication, ReleaseBatch, ReleaseBatchResult, ReleasesQuery, Rollback, Status, Successor,
    Supersession, SupportChange, SupportLine, Transaction, TransactionResult, Version,
    VersionFilter, lifecycle,
};
use crate::domain::{Decision, IdempotencyKey as Key, ModuleRef, OrgId, Slug, VersionRef};
use crate::error::{Code, Error, Result};
use crate::orchestrator::{CurrentVersions, Orchestrator, Receipt};

pub struct Client {
    transport: Transport,
    store: OnceCell<Option<Uuid>>,
}

impl Client {
    pub fn new(endpoint: &Endpoint, org: &OrgId) -> Result<Self> {
        Ok(Self { transport: Transport::new(endpoint, org)?, store: OnceCell::new() })
    }

    fn get(&self, path: impl Display) -> Request {
        self.transport.request(Method::GET, path)
    }

    fn page(&self, path: impl Display, page: &PageRequest) -> Request {
        self.get(path).query(&[("per_page", page.per_page)]).query(&[("page", &page.token)])
    }

    fn post(&self, path: impl Display) -> Request {
        self.transport.request(Method::POST, path)
    }

    fn patch(&self, path: impl Display) -> Request {
        self.transport.request(Method::PATCH, path)
    }

    fn delete(&self, path: impl Display) -> Request {
        self.transport.request(Method::DELETE, path)
    }

    /// Only our server has this route. What another one answers is not specified, so any refusal
    /// without our `details.code` means that the route is absent.
    async fn ask_store_uuid(&self) -> Result<Option<Uuid>> {
        let response = self.get("/store").send().await?;
        let is_ours = response.error_body().is_some_and(|body| body.details.contains_key("code"));
        match response.read::<StoreIdentity>() {
            Ok(identity) => Ok(Some(identity.store_uuid)),
            Err(error)
                if is_ours || response.status.is_server_error() || response.status == 429 =>
            {
                Err(error)
            }
            Err(_) => Ok(None),
        }
    }

    /// Before a route that only our server has. Another's 404 would read as "no such object".
    async fn require_our_server(&self, feature: &str) -> Result<()> {
        if self.store_uuid().await?.is_some() {
            return Ok(());
        }
        Err(Error::new(Code::UnknownRoute, format!("this server has no {feature}"))
            .hint("Only `octl serve` offers them."))
    }

    /// From upstream's routes. They have no pointer to a withdrawn Default, but that can only be the
    /// restorable version or a Defective one, so the events of those are replayed.
    async fn rebuild_module_state(&self, module: &ModuleRef) -> Result<ModuleState> {
        let (this, entry): (&dyn Orchestrator, _) = (self, self.entry(module).await?);
        let CurrentVersions { default, proposed } = this.current_versions(module).await?;
        let mut latest_default = default;
        if latest_default.is_none() && entry.managed_default_generation > 0 {
            let filter = VersionFilter { include_defective: true, include_deprecated: false };
            let mut candidates = this.all_versions(module, filter).await?;
            if let Some(previous) = entry.previous_default_version_uuid {
                candidates.push(self.version(module, &previous.into()).await?);
            }
            let mut events = Vec::new();
            for candidate in &candidates {
                events.extend(self.events(module, &candidate.version.uuid.into()).await?);
            }
            events.sort_by_key(|event| event.sequence);
            let latest = events.iter().rfind(|event| event.to_status == Status::Default);
            let latest = latest.map(|event| event.version_uuid);
            latest_default = candidates.into_iter().find(|it| Some(it.version.uuid) == latest);
        }
        let predecessor = match entry.previous_default_version_uuid {
            Some(uuid) => Some(self.version(module, &uuid.into()).await?.version),
            None => None,
        };
        Ok(ModuleState {
            latest_default: latest_default.map(|detail| detail.version),
            predecessor,
            predecessor_uuid: entry.previous_default_version_uuid,
            proposed: proposed.map(|detail| detail.version),
            ..ModuleState::new(entry)
        })
    }

    /// An upstream server refuses what it does not know.
    async fn for_this_server(&self, publication: &Publication) -> Result<Publication> {
        let is_ours = self.store_uuid().await?.is_some();
        let source_tag = publication.source_tag.clone().filter(|_| is_ours);
        Ok(Publication { source_tag, ..publication.clone() })
    }

    /// An upstream server cannot do it in one step. A retry finishes what was begun.
    async fn supersede_in_two_steps(
        &self,
        module: &ModuleRef,
        command: &Supersession,
        key: &Key,
    ) -> Result<Version> {
        let proposed =
            <dyn Orchestrator>::current_versions(self, module).await?.proposed.map(|it| it.version);
        let number = Some(&command.version.semantic_version);
        if let Some(proposed) = proposed.filter(|it| it.semantic_version.as_ref() != number) {
            let decision = Decision {
                reason: command.reason.clone(),
                expected_resource_version: proposed.resource_version,
            };
            self.transition(module, &proposed.uuid.into(), Action::Deprecate, &decision, key)
                .await?;
        }
        self.publish(module, &command.version, key).await
    }

    /// An upstream server cannot do it in one step. Restoring first still leaves no gap.
    async fn roll_back_in_two_steps(
        &self,
        module: &ModuleRef,
        command: &Rollback,
        key: &Key,
    ) -> Result<TransactionResult> {
        let read = async |version| Ok::<_, Error>(self.version(module, version).await?.version);
        let act = async |version: Version, action| {
            let decision = Decision {
                reason: command.reason.clone(),
                expected_resource_version: version.resource_version,
            };
            self.transition(module, &version.uuid.into(), action, &decision, key).await
        };
        lifecycle::check_revision(
            &read(&command.withdrawn).await?,
            command.expected_resource_version,
        )?;
        let restored = act(read(&command.restored).await?, Action::Restore).await?;
        let mut withdrawn = read(&command.withdrawn).await?;
        if command.mark_defective {
            let half_done = |error: Error| {
                error.at(format_args!(
                    "{restored} is restored, but the other is not marked Defective"
                ))
            };
            withdrawn = act(withdrawn, Action::MarkDefective).await.map_err(half_done)?;
        }
        Ok(TransactionResult { correlation_id: Uuid::nil(), versions: vec![withdrawn, restored] })
    }
}

fn from_an_older_server(error: Error) -> Error {
    match error.code {
        Code::UnknownRoute => error.hint("Upgrade the server to the release of this program."),
        _ => error,
    }
}

fn provider_path(name: &ProviderRef) -> String {
    format!("/module-providers/{}/{}", name.provider_type, name.id)
}

/// A `+` is legal in a path, but some gateways read it as a space.
fn version_path(module: &ModuleRef, version: &VersionRef) -> String {
    format!("/modules/{module}/versions/{}", escape(version))
}

fn escape(version: &VersionRef) -> String {
    version.replace('+', "%2B")
}

#[async_trait]
impl Orchestrator for Client {
    async fn store_uuid(&self) -> Result<Option<Uuid>> {
        self.store.get_or_try_init(|| self.ask_store_uuid()).await.copied()
    }

    async fn resource_types(&self, page: &PageRequest) -> Result<Page<ResourceType>> {
        self.page("/resource-types", page).fetch().await
    }

    async fn resource_type(&self, id: &Slug) -> Result<ResourceType> {
        self.get(format!("/resource-types/{id}")).fetch().await
    }

    async fn create_resource_type(&self, interface: &TypeInterface) -> Result<ResourceType> {
        let confirm = async {
            Ok(Some(self.resource_type(&interface.id).await?)
                .filter(|found| found.interface == *interface))
        };
        self.post("/resource-types").body(interface).fetch_or_confirm(confirm).await
    }

    async fn set_resource_type_status(
        &self,
        id: &Slug,
        action: CatalogueAction,
        decision: &Decision,
        key: &Key,
    ) -> Result<ResourceType> {
        self.post(format!("/resource-types/{id}/actions/{action}"))
            .keyed(decision, key)
            .fetch()
            .await
    }

    async fn delete_resource_type(&self, id: &Slug) -> Result<()> {
        self.delete(format!("/resource-types/{id}")).remove().await
    }

    async fn providers(&self, page: &PageRequest) -> Result<Page<ModuleProvider>> {
        let mut found: Page<ModuleProvider> = self.page("/module-providers", page).fetch().await?;
        // An upstream server lists summaries, which lack the constraint and the configuration.
        for provider in
            found.items.iter_mut().filter(|it| it.settings.version_constraint.is_empty())
        {
            *provider = self.provider(&provider.name).await?;
        }
        Ok(found)
    }

    async fn provider(&self, name: &ProviderRef) -> Result<ModuleProvider> {
        self.get(provider_path(name)).fetch().await
    }

    async fn create_provider(&self, new: &NewProvider) -> Result<ModuleProvider> {
        let confirm = async {
            Ok(Some(self.provider(&new.name).await?).filter(|found| found.settings == new.settings))
        };
        self.post("/module-providers").body(new).fetch_or_confirm(confirm).await
    }

    async fn update_provider(
        &self,
        name: &ProviderRef,
        update: &ProviderUpdate,
    ) -> Result<ModuleProvider> {
        if update.source.is_some() && self.store_uuid().await?.is_none() {
            return Err(name.source_is_fixed());
        }
        self.patch(provider_path(name)).body(update).fetch().await
    }

    async fn delete_provider(&self, name: &ProviderRef) -> Result<()> {
        self.delete(provider_path(name)).remove().await
    }

    async fn catalogue(&self, filter: CatalogueFilter) -> Result<Vec<Entry>> {
        self.get("/module-catalogue").query(&filter).fetch().await
    }

    async fn entry(&self, module: &ModuleRef) -> Result<Entry> {
        self.get(format!("/modules/{module}/catalogue")).fetch().await
    }

    async fn create_entry(&self, entry: &NewEntry, key: &Key) -> Result<Entry> {
        self.post("/module-catalogue").keyed(entry, key).fetch().await
    }

    async fn update_entry(&self, module: &ModuleRef, update: &MetadataUpdate) -> Result<Entry> {
        let confirm = async {
            Ok(Some(self.entry(module).await?)
                .filter(|found| found.metadata == update.metadata.clone().trimmed()))
        };
        self.patch(format!("/modules/{module}/catalogue"))
            .body(update)
            .fetch_or_confirm(confirm)
            .await
    }

    async fn set_entry_status(
        &self,
        module: &ModuleRef,
        action: CatalogueAction,
        decision: &Decision,
        key: &Key,
    ) -> Result<Entry> {
        self.post(format!("/modules/{module}/catalogue/actions/{action}"))
            .keyed(decision, key)
            .fetch()
            .await
    }

    async fn delete_module(&self, module: &Slug) -> Result<()> {
        self.delete(format!("/modules/{module}")).remove().await
    }

    async fn module_state(&self, module: &ModuleRef) -> Result<ModuleState> {
        let fetched = async {
            self.require_our_server("module states").await?;
            self.get(format!("/modules/{module}/state")).fetch().await
        };
        match fetched.await {
            // The server is upstream's, or an earlier release of ours.
            Err(error) if error.code == Code::UnknownRoute => {
                self.rebuild_module_state(module).await
            }
            state => state,
        }
    }

    async fn releases(&self, module: &ModuleRef, query: ReleasesQuery) -> Result<ModuleReleases> {
        self.require_our_server("batches of releases").await?;
        self.get(format!("/modules/{module}/releases")).query(&query).fetch().await
    }

    async fn versions(
        &self,
        module: &ModuleRef,
        filter: VersionFilter,
        page: &PageRequest,
    ) -> Result<Page<Detail>> {
        self.page(format!("/modules/{module}/versions"), page).query(&filter).fetch().await
    }

    async fn version(&self, module: &ModuleRef, version: &VersionRef) -> Result<Detail> {
        self.get(version_path(module, version)).fetch().await
    }

    async fn events(&self, module: &ModuleRef, version: &VersionRef) -> Result<Vec<Event>> {
        self.get(version_path(module, version) + "/events").fetch().await
    }

    async fn usage(&self, module: &ModuleRef, version: &VersionRef) -> Result<Usage> {
        self.get(version_path(module, version) + "/usage").fetch().await
    }

    async fn compare(
        &self,
        module: &ModuleRef,
        from: &VersionRef,
        to: &VersionRef,
    ) -> Result<Comparison> {
        self.get(format!("{}/compare/{}", version_path(module, from), escape(to))).fetch().await
    }

    async fn publish(
        &self,
        module: &ModuleRef,
        publication: &Publication,
        key: &Key,
    ) -> Result<Version> {
        let publication = self.for_this_server(publication).await?;
        self.post(format!("/modules/{module}/versions")).keyed(&publication, key).fetch().await
    }

    async fn supersede(
        &self,
        module: &ModuleRef,
        command: &Supersession,
        key: &Key,
    ) -> Result<Version> {
        match self.store_uuid().await? {
            Some(_) => {
                self.post(format!("/modules/{module}/supersessions"))
                    .keyed(command, key)
                    .fetch()
                    .await
            }
            None => self.supersede_in_two_steps(module, command, key).await,
        }
    }

    async fn launch(&self, module: &ModuleRef, command: &Launch, key: &Key) -> Result<Version> {
        if self.store_uuid().await?.is_some() {
            return self
                .post(format!("/modules/{module}/launches"))
                .keyed(command, key)
                .fetch()
                .await;
        }
        // An upstream server cannot do it in one step. A retry finishes what was begun.
        let this: &dyn Orchestrator = self;
        let supersede = command.supersede_reason.clone();
        let published =
            this.publish_or_supersede(module, command.version.clone(), supersede, key).await?;
        self.transition(module, &published.uuid.into(), command.action, &command.decision(), key)
            .await
    }

    async fn graduate(
        &self,
        module: &ModuleRef,
        prerelease: &VersionRef,
        command: &Successor,
        key: &Key,
    ) -> Result<Graduation> {
        let version = self.for_this_server(&command.version).await?;
        self.post(version_path(module, prerelease) + "/stable-successor")
            .keyed(&Successor { version, ..command.clone() }, key)
            .fetch()
            .await
    }

    async fn transition(
        &self,
        module: &ModuleRef,
        version: &VersionRef,
        action: Action,
        decision: &Decision,
        key: &Key,
    ) -> Result<Version> {
        self.post(format!("{}/actions/{action}", version_path(module, version)))
            .keyed(decision, key)
            .fetch()
            .await
    }

    async fn transact(&self, transaction: &Transaction, key: &Key) -> Result<TransactionResult> {
        self.post("/module-version-lifecycle-transactions").keyed(transaction, key).fetch().await
    }

    async fn apply_releases(
        &self,
        module: &Slug,
        batch: &ReleaseBatch,
        key: &Key,
    ) -> Result<ReleaseBatchResult> {
        self.require_our_server("batches of releases").await?;
        self.post(format!("/modules/{module}/releases")).keyed(batch, key).fetch().await
    }

    async fn roll_back(
        &self,
        module: &ModuleRef,
        command: &Rollback,
        key: &Key,
    ) -> Result<TransactionResult> {
        if command.publish_as.is_some() {
            self.require_our_server("rollbacks under a new number").await?;
        } else if self.store_uuid().await?.is_none() {
            return self.roll_back_in_two_steps(module, command, key).await;
        }
        self.post(format!("/modules/{module}/rollbacks"))
            .keyed(command, key)
            .fetch()
            .await
            .map_err(from_an_older_server)
    }

    async fn feed(&self, query: &FeedQuery) -> Result<FeedPage> {
        self.require_our_server("feed of events").await?;
        self.get("/events").query(query).fetch().await.map_err(from_an_older_server)
    }

    async fn support_lines(&self, module: &ModuleRef) -> Result<Vec<SupportLine>> {
        let fetched = async {
            self.require_our_server("supported lines").await?;
            self.get(format!("/modules/{module}/support-lines")).fetch().await
        };
        match fetched.await {
            Err(error) if error.code == Code::UnknownRoute => Ok(Vec::new()),
            lines => lines,
        }
    }

    async fn change_support(
        &self,
        module: &ModuleRef,
        change: &SupportChange,
        key: &Key,
    ) -> Result<SupportLine> {
        self.require_our_server("supported lines").await?;
        self.post(format!("/modules/{module}/support-lines")).keyed(change, key).fetch().await
    }

    async fn transaction_receipt(
        &self,
        _: &Transaction,
        _: &Key,
    ) -> Result<Receipt<TransactionResult>> {
        Ok(Receipt::Unknowable)
    }
}
