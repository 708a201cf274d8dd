//! All that exists only to talk to an upstream server.
//!
//! It has some of our operations as they are. A few others are made from those, and the rest are
//! refused without being sent, because its 404 would read as "no such object".

use std::any::{Any, TypeId};
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use serde_json::Value;
use uuid::Uuid;

use super::operations::*;
use super::{CurrentVersions, Orchestrator};
use crate::client::{Client, Response};
use crate::domain::catalogue::{ModuleProvider, ProviderRef};
use crate::domain::environments::EnvironmentRef;
use crate::domain::page::Page;
use crate::domain::versions::{
    Action, LastChange, Launching, ModuleReleases, ModuleState, Status, SupportLine,
    TransactionReceipt, TransactionResult, Version, VersionFilter, VersionRecord, lifecycle,
};
use crate::domain::{Decision, IdempotencyKey, ModuleRef, Reason};
use crate::error::{Code, Error, Result};
use crate::format::json;

/// Where the rules of an upstream server differ from ours in a way that a plan must know.
#[derive(Clone, Copy)]
pub struct ServerRules {
    pub launching: Launching,
    /// Upstream takes any git ref, where we want a commit.
    pub checks_definitions: bool,
    /// Whether a resource type that was once archived can no longer be deleted.
    pub archiving_is_history: bool,
    pub holds_packages: bool,
}

impl Orchestrator {
    pub async fn rules(&self) -> Result<ServerRules> {
        let is_ours = !self.is_upstream().await?;
        let launching = if is_ours { Launching::Direct } else { Launching::ByWayOfProposed };
        Ok(ServerRules {
            launching,
            checks_definitions: is_ours,
            archiving_is_history: is_ours,
            holds_packages: is_ours,
        })
    }

    /// Lets a plan fail where its apply would.
    pub async fn check_offers<O: Operation>(&self) -> Result<()> {
        if !is_offered::<O>() && self.is_upstream().await? {
            return Err(not_offered(O::ROUTE.summary));
        }
        Ok(())
    }

    /// An upstream server would accept the edit, and ignore it.
    pub async fn check_source_can_change(&self, provider: &ProviderRef) -> Result<()> {
        if !self.is_upstream().await? {
            return Ok(());
        }
        let message =
            format!("an upstream server cannot change the source of module provider {provider}");
        Err(Error::new(Code::Immutable, message)
            .hint("Create a provider with another id for the new source."))
    }

    /// An upstream server deletes an environment in the background.
    pub async fn wait_until_deleted(
        &self,
        name: &EnvironmentRef,
        patience: Duration,
    ) -> Result<()> {
        let started = Instant::now();
        while self.is_upstream().await?
            && let Some(left) = Error::optional(self.environment(name).await)?
        {
            if left.status == "delete_failed" || started.elapsed() > patience {
                let message = format!("environment {name} is still there, as {}", left.status);
                let hint =
                    left.status_message.as_deref().unwrap_or("Destroy it again to go on waiting.");
                return Err(Error::new(Code::InUse, message).hint(hint));
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        Ok(())
    }

    async fn is_upstream(&self) -> Result<bool> {
        Ok(self.store_uuid().await?.is_none())
    }
}

/// Of the answer to [`IdentifyStore`], which only our server has. What another one says is not
/// specified, so that is any lasting answer without our fields.
pub(super) fn has_sent(response: &Response) -> bool {
    let body: Value = serde_json::from_slice(&response.body).unwrap_or_default();
    let is_ours = body["store_uuid"].is_string() || body["details"]["code"].is_string();
    !is_ours && !response.status.is_server_error() && response.status != 429
}

fn is_offered<O: Operation>() -> bool {
    macro_rules! is_among {
        ($($type:ident)+) => { [$(TypeId::of::<$type>()),+].contains(&TypeId::of::<O>()) };
    }
    is_among!(
        ListResourceTypes CreateResourceType ReadResourceType DeleteResourceType SetResourceTypeStatus
        CreateProvider ReadProvider DeleteProvider
        ListModules CreateModule ReadModule UpdateModule SetModuleStatus DeleteModule
        ListVersions ReadVersion ReadVersionEvents ReadUsage CompareVersions
        ChangeVersionStatus RunTransaction
        ListProjects CreateProject ReadProject UpdateProject DeleteProject
        ListEnvironmentTypes CreateEnvironmentType ReadEnvironmentType DeleteEnvironmentType
        ListEnvironments CreateEnvironment ReadEnvironment DeleteEnvironment
        ListPins CreatePin ReadPin ReadPinEvents RemovePin AddPinNote PreviewBulk RunBulk
    )
}

fn not_offered(summary: &str) -> Error {
    Error::new(Code::UnknownRoute, format!("an upstream server cannot {}", summary.to_lowercase()))
        .hint("Only `octl serve` or a database can.")
}

pub(super) async fn call<O: Operation>(
    orchestrator: &Orchestrator,
    client: &Client,
    operation: O,
) -> Result<O::Answer> {
    let upstream = Upstream { orchestrator, client };
    if is_offered::<O>() {
        return upstream.send(operation).await;
    }
    let answer = upstream.emulate(&operation).ok_or_else(|| not_offered(O::ROUTE.summary))?.await?;
    let answer = answer.downcast().map_err(|_| Error::internal("an answer has the wrong type"))?;
    Ok(*answer)
}

#[derive(Clone, Copy)]
struct Upstream<'a> {
    orchestrator: &'a Orchestrator,
    client: &'a Client,
}

type AnyAnswer<'a> = BoxFuture<'a, Result<Box<dyn Any + Send>>>;

impl<'a> Upstream<'a> {
    async fn send<O: Operation>(self, operation: O) -> Result<O::Answer> {
        let mut response = self.client.send(&O::ROUTE, operation.to_wire()).await?;
        if let Ok(mut body) = serde_json::from_slice(&response.body) {
            drop_nulls(&mut body);
            response.body = json::to_string(&body).into_bytes();
        }
        self.orchestrator.answer(&operation, response).await
    }

    fn emulate(self, operation: &dyn Any) -> Option<AnyAnswer<'a>> {
        macro_rules! emulations {
            ($($type:ident => $emulate:expr,)+) => {$(
                if let Some(operation) = operation.downcast_ref::<$type>().cloned() {
                    return Some(Box::pin(async move {
                        let answer: <$type as Operation>::Answer = $emulate(self, operation).await?;
                        Ok(Box::new(answer) as _)
                    }));
                }
            )+};
        }
        emulations! {
            ListProviders => Self::providers,
            ReadModuleState => Self::module_state,
            ReadReleases => Self::releases,
            SupersedeCandidate => Self::supersede,
            LaunchVersion => Self::launch,
            RollBack => Self::roll_back,
            ListSupportLines => async |_, _| Ok::<_, Error>(Vec::<SupportLine>::new()),
            FindTransactionReceipt => async |_, _| Ok::<_, Error>(TransactionReceipt::Unknowable),
            UpdateProvider => async |upstream: Self, edit: UpdateProvider| {
                if edit.update.source.is_some() {
                    upstream.orchestrator.check_source_can_change(&edit.name).await?;
                }
                upstream.send(edit).await
            },
            // It refuses a field that it does not know.
            PublishVersion => async |upstream: Self, mut publish: PublishVersion| {
                publish.publication.source_tag = None;
                upstream.send(publish).await
            },
            GraduatePrerelease => async |upstream: Self, mut graduate: GraduatePrerelease| {
                graduate.command.version.source_tag = None;
                upstream.send(graduate).await
            },
            // It wants the display name in every edit, changed or not.
            UpdateEnvironmentType => async |upstream: Self, mut edit: UpdateEnvironmentType| {
                let stored = upstream.orchestrator.environment_type(&edit.id).await?.display_name;
                edit.update.display_name = edit.update.display_name.or(stored.parse().ok());
                upstream.send(edit).await
            },
            UpdateEnvironment => async |upstream: Self, mut edit: UpdateEnvironment| {
                let stored = upstream.orchestrator.environment(&edit.name).await?.display_name;
                edit.update.display_name = edit.update.display_name.or(stored.parse().ok());
                upstream.send(edit).await
            },
        }
        None
    }

    /// It lists summaries, which lack the constraint and the configuration.
    async fn providers(self, list: ListProviders) -> Result<Page<ModuleProvider>> {
        let mut page = self.send(list).await?;
        for provider in &mut page.items {
            if provider.settings.version_constraint.is_empty() {
                *provider = self.orchestrator.provider(&provider.name).await?;
            }
        }
        Ok(page)
    }

    /// It has no pointer to a withdrawn Default. That can only be the restorable version or a
    /// Defective one, so the events of those are replayed.
    async fn module_state(
        self,
        ReadModuleState { module }: ReadModuleState,
    ) -> Result<ModuleState> {
        let (orchestrator, entry) = (self.orchestrator, self.orchestrator.entry(&module).await?);
        let CurrentVersions { default, proposed } = orchestrator.current_versions(&module).await?;
        let predecessor = match entry.previous_default_version_uuid {
            Some(uuid) => Some(orchestrator.version(&module, &uuid.into()).await?.version),
            None => None,
        };
        let mut latest_default = default.map(|detail| detail.version);
        if latest_default.is_none() && entry.managed_default_generation > 0 {
            let filter = VersionFilter { include_defective: true, include_deprecated: false };
            let defective = orchestrator.version_list(&module, filter).await?;
            let mut latest = 0;
            for version in defective.into_iter().chain(predecessor.clone()) {
                for event in orchestrator.events(&module, &version.uuid.into()).await? {
                    if event.to_status == Status::Default && event.sequence >= latest {
                        (latest, latest_default) = (event.sequence, Some(version.clone()));
                    }
                }
            }
        }
        Ok(ModuleState {
            latest_default,
            predecessor,
            predecessor_uuid: entry.previous_default_version_uuid,
            proposed: proposed.map(|detail| detail.version),
            ..ModuleState::new(entry)
        })
    }

    /// Only the versions and their state. The rest matters to a batch, which it cannot take.
    async fn releases(self, ReadReleases { module, .. }: ReadReleases) -> Result<ModuleReleases> {
        let state = self.orchestrator.module_state(&module).await?;
        let versions = self.orchestrator.version_list(&module, VersionFilter::ALL).await?;
        let record = |version| VersionRecord {
            version,
            last_change: LastChange::default(),
            definition_digest: None,
        };
        Ok(ModuleReleases {
            versions: versions.into_iter().rev().map(record).collect(),
            ..state.into()
        })
    }

    // It does none of the following in one step. A retry finishes what was begun.

    async fn supersede(self, operation: SupersedeCandidate) -> Result<Version> {
        let SupersedeCandidate { module, command, key } = operation;
        if let Some(candidate) = self.orchestrator.current_versions(&module).await?.proposed
            && candidate.version.semantic_version.as_ref()
                != Some(&command.version.semantic_version)
        {
            self.act(&module, &candidate.version, Action::Deprecate, &command.reason, &key).await?;
        }
        self.orchestrator.publish(&module, &command.version, &key).await
    }

    async fn launch(
        self,
        LaunchVersion { module, command, key }: LaunchVersion,
    ) -> Result<Version> {
        let (orchestrator, decision) = (self.orchestrator, command.decision());
        let published = orchestrator
            .publish_or_supersede(&module, command.version, command.supersede_reason, &key)
            .await?;
        orchestrator
            .transition(&module, &published.uuid.into(), command.action, &decision, &key)
            .await
    }

    /// Restoring first leaves no moment without a Default.
    async fn roll_back(
        self,
        RollBack { module, command, key }: RollBack,
    ) -> Result<TransactionResult> {
        if command.publish_as.is_some() {
            return Err(not_offered("roll back under a new number"));
        }
        let (orchestrator, reason) = (self.orchestrator, &command.reason);
        let withdrawn = orchestrator.version(&module, &command.withdrawn).await?.version;
        lifecycle::check_revision(&withdrawn, command.expected_resource_version)?;
        let restored = orchestrator.version(&module, &command.restored).await?.version;
        let restored = self.act(&module, &restored, Action::Restore, reason, &key).await?;

        let mut withdrawn = orchestrator.version(&module, &command.withdrawn).await?.version;
        if command.mark_defective {
            let half_done =
                format!("{restored} is restored, but the other is not marked Defective");
            let marked = self.act(&module, &withdrawn, Action::MarkDefective, reason, &key).await;
            withdrawn = marked.map_err(|error| error.at(half_done))?;
        }
        Ok(TransactionResult { correlation_id: Uuid::nil(), versions: vec![withdrawn, restored] })
    }

    async fn act(
        self,
        module: &ModuleRef,
        version: &Version,
        action: Action,
        reason: &Reason,
        key: &IdempotencyKey,
    ) -> Result<Version> {
        let decision = Decision {
            reason: reason.clone(),
            expected_resource_version: version.resource_version,
        };
        self.orchestrator.transition(module, &version.uuid.into(), action, &decision, key).await
    }
}

/// A Go server writes `null` for an empty list or map. Users' own JSON keeps its nulls.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        Value::Object(object) => {
            object.retain(|_, value| !value.is_null());
            for (key, value) in object {
                if !json::FREE_FORM.contains(&key.as_str()) && key != "payload" && key != "details"
                {
                    drop_nulls(value);
                }
            }
        }
        _ => {}
    }
}
