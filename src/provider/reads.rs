//! What a plan reads from the store: once in a run, however many resources ask.
//!
//! The CLIs plan each change again during the apply, in a new process. There too all resources of a
//! module see it as it was before any of them ran, as they did in the plan. Commands read afresh.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::OnceCell;

use crate::domain::catalogue::{CatalogueFilter, TypeInterface};
use crate::domain::versions::{
    Definition, Detail, Impact, ModuleReleases, ModuleState, Reference, ReleasesQuery, Status,
    Version, VersionFilter,
};
use crate::domain::{Slug, VersionRef};
use crate::error::{Code, Error, Result};
use crate::orchestrator::IncomingDefault;
use crate::orchestrator::Orchestrator;
use crate::release::KnownModule;
use crate::source::Repository;

pub struct Reads {
    orchestrator: Arc<Orchestrator>,
    releases: Memo<Slug, Arc<ModuleReleases>>,
    interfaces: Memo<Slug, TypeInterface>,
    module_ids: Memo<(), Arc<Vec<Slug>>>,
    missing: Memo<String, bool>,
    repositories: Memo<String, Arc<Repository>>,
    references: Memo<(), Arc<HashMap<String, String>>>,
}

struct Memo<K, V>(Mutex<HashMap<K, Arc<OnceCell<Result<V>>>>>);

impl<K: Clone + Eq + Hash, V: Clone> Memo<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    async fn get(&self, key: &K, read: impl Future<Output = Result<V>>) -> Result<V> {
        let cell = Arc::clone(
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key.clone()).or_default(),
        );
        cell.get_or_init(|| read).await.clone()
    }
}

impl Reads {
    pub fn new(orchestrator: Arc<Orchestrator>) -> Self {
        Self {
            orchestrator,
            releases: Memo::new(),
            interfaces: Memo::new(),
            module_ids: Memo::new(),
            missing: Memo::new(),
            repositories: Memo::new(),
            references: Memo::new(),
        }
    }

    pub async fn releases(&self, module: &Slug) -> Result<Arc<ModuleReleases>> {
        let read = async {
            let read = async |include_usage| {
                let query = ReleasesQuery { include_usage, include_digests: false };
                self.orchestrator.releases(&module.into(), query).await
            };
            match read(true).await {
                Err(error) if error.code == Code::Forbidden => read(false).await,
                found => found,
            }
            .map(Arc::new)
        };
        self.releases.get(module, read).await
    }

    /// `None` for a token that may read versions, but not the module itself.
    async fn releases_if_allowed(&self, module: &Slug) -> Result<Option<Arc<ModuleReleases>>> {
        match self.releases(module).await {
            Err(error) if error.code == Code::Forbidden => Ok(None),
            found => found.map(Some),
        }
    }

    pub async fn module_state(&self, module: &Slug) -> Result<ModuleState> {
        Ok(self.releases(module).await?.state.clone())
    }

    pub async fn known_module(&self, module: &Slug) -> Result<KnownModule> {
        Ok((&*self.releases(module).await?).into())
    }

    pub async fn module_ids(&self) -> Result<Arc<Vec<Slug>>> {
        let read = async {
            let entries = self.orchestrator.catalogue(CatalogueFilter::ALL).await?;
            Ok(Arc::new(entries.into_iter().map(|entry| entry.slug).collect()))
        };
        self.module_ids.get(&(), read).await
    }

    /// Its release notes may be left out.
    pub async fn version(&self, module: &Slug, name: &VersionRef) -> Result<Version> {
        let Some(releases) = self.releases_if_allowed(module).await? else {
            return Ok(self.orchestrator.version(&module.into(), name).await?.version);
        };
        let found = releases.versions.iter().map(|it| &it.version).find(|it| it.is_named(name));
        found.cloned().ok_or_else(|| Error::not_found("version", format_args!("{module} {name}")))
    }

    pub async fn impact(
        &self,
        version: &Version,
        becomes: Status,
        incoming: Option<&IncomingDefault>,
    ) -> Result<Impact> {
        let releases = self.releases_if_allowed(&version.module_slug).await?;
        match (releases.as_ref().and_then(|it| it.usage.as_ref()), incoming) {
            (Some(usage), None) => Ok(usage.impact(version, becomes, None)),
            (Some(usage), Some(new)) => {
                let impact = usage.impact(version, becomes, Some(&new.definition));
                if !impact.touches_environments() {
                    return Ok(impact);
                }
                self.orchestrator.with_findings(impact, version, new).await
            }
            (None, Some(new)) => self.orchestrator.impact_of_replacing(version, new).await,
            (None, None) => self.orchestrator.impact_of_becoming(version, becomes).await,
        }
    }

    pub async fn interface(&self, id: &Slug) -> Result<TypeInterface> {
        let read = async { Ok(self.orchestrator.resource_type(id).await?.interface) };
        self.interfaces.get(id, read).await
    }

    pub async fn missing_references(&self, definition: &Definition) -> Result<Vec<Reference>> {
        let mut missing = Vec::new();
        for reference in definition.content.references().collect::<Vec<_>>() {
            let read = self.orchestrator.is_missing(&reference);
            if self.missing.get(&reference.target(), read).await? {
                missing.push(reference);
            }
        }
        Ok(missing)
    }

    /// The name of a published version that refers to this [target](Reference::target). It reads the whole catalogue.
    pub async fn version_that_refers_to(&self, target: &str) -> Result<Option<String>> {
        let read = async {
            let (orchestrator, mut found) = (&*self.orchestrator, HashMap::new());
            for entry in orchestrator.catalogue(CatalogueFilter::ALL).await? {
                let references = |it: Detail| {
                    let targets =
                        it.definition.content.references().map(|reference| reference.target());
                    Ok(targets.map(|target| (target, it.version.to_string())).collect::<Vec<_>>())
                };
                let all = orchestrator
                    .map_versions(&entry.uuid.into(), VersionFilter::ALL, references)
                    .await?;
                found.extend(all.into_iter().flatten());
            }
            Ok(Arc::new(found))
        };
        Ok(self.references.get(&(), read).await?.get(target).cloned())
    }

    pub async fn repository(&self, path: &str) -> Result<Arc<Repository>> {
        let open = async { tokio::task::block_in_place(|| Repository::open(Path::new(path))) };
        self.repositories.get(&path.to_owned(), async { open.await.map(Arc::new) }).await
    }
}
