//! What an estate's files declare, without `init`: for `status`, `scan`, `impact`, `bump` and `sync`.

pub mod impact;
mod listing;
pub mod markers;
pub mod moves;
pub mod status;
pub mod sync;
pub mod written;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use futures_util::{StreamExt, TryStreamExt, stream};
use itertools::Itertools;

use self::written::{UnreadCall, WrittenCall, written_calls};
use super::roots::unit::CalledCode;
use super::{Estate, Identifier, Root};
use crate::domain::environments::{NewScan, ScannedSource};
use crate::domain::versions::{ModuleReleases, ReleasesQuery, Status, Version, defect_of_commit};
use crate::domain::{SemVer, Slug};
use crate::error::{Error, Result};

pub struct Inventory<'a> {
    pub calls: Vec<ListedCall<'a>>,
    pub unread: Vec<UnreadCall>,
}

pub struct ListedCall<'a> {
    pub written: WrittenCall<'a>,
    /// `None` for what is outside the catalogue.
    pub module: Option<Slug>,
    /// The versions that it may be, the highest first.
    pub numbers: Vec<SemVer>,
    /// Its range is resolved by our own registry, which offers only what is released.
    pub is_served: bool,
}

impl ListedCall<'_> {
    fn highest_version(&self) -> Option<(&Slug, &SemVer)> {
        self.module.as_ref().zip(self.numbers.first())
    }
}

/// The modules that an inventory calls.
#[derive(Default)]
pub struct CalledModules(pub BTreeMap<Slug, ModuleReleases>);

impl<'a> Inventory<'a> {
    /// With no call identified yet.
    pub fn of(estate: &Estate, roots: &'a [Root], unread_roots: &[(PathBuf, String)]) -> Self {
        let (calls, unread) = written_calls(&estate.dir, roots, unread_roots);
        let listed =
            |written| ListedCall { written, module: None, numbers: Vec::new(), is_served: false };
        Self { calls: calls.into_iter().map(listed).collect(), unread }
    }

    pub async fn identify(&mut self, estate: &Estate, identifier: &Identifier) -> Result<()> {
        self.identify_for(estate, identifier, None).await
    }

    /// A call that several modules have published is listed under `wanted`, if that is one of them.
    pub async fn identify_for(
        &mut self,
        estate: &Estate,
        identifier: &Identifier,
        wanted: Option<&str>,
    ) -> Result<()> {
        let code = |it: &ListedCall<'_>| match it.written.evidence() {
            Some(evidence) => CalledCode::Loaded(identifier.in_context(estate, evidence).into()),
            None => CalledCode::Elsewhere,
        };
        let codes = self.calls.iter().map(code).collect_vec();
        let identities = identifier.identify(estate, codes.iter()).await?;
        let mut modules = HashMap::new();
        for (call, code) in self.calls.iter_mut().zip(&codes) {
            let Some(found) = identities.identification(code) else { continue };
            if !modules.contains_key(code) {
                modules.insert(code, identifier.module_to_list(found).await?);
            }
            let named = found.modules().into_iter().find(|it| wanted == Some(it));
            let Some(module) = named.or(modules[code]) else { continue };
            call.numbers = found.numbers_of(module).into_iter().cloned().collect();
            call.module = Some(module.clone());
            call.is_served =
                matches!(code, CalledCode::Loaded(it) if it.is_our_registry == Some(true));
        }
        Ok(())
    }

    pub async fn modules(&self, identifier: &Identifier) -> Result<CalledModules> {
        let read = async |module: &Slug| {
            let releases =
                identifier.orchestrator.releases(&module.into(), ReleasesQuery::default()).await?;
            Ok::<_, Error>((module.clone(), releases))
        };
        let called = self.calls.iter().filter_map(|it| it.module.as_ref()).unique();
        stream::iter(called).map(read).buffered(8).try_collect().await.map(CalledModules)
    }

    pub fn of_module(&self, module: &Slug) -> impl Iterator<Item = &ListedCall<'a>> {
        self.calls.iter().filter(move |it| it.module.as_ref() == Some(module))
    }

    /// It also has what is outside the catalogue, which may be published later.
    pub fn to_scan(
        &self,
        estate: &Estate,
        identifier: &Identifier,
        repository: String,
        roots: usize,
    ) -> NewScan {
        let mut by_source = HashMap::<_, Vec<_>>::new();
        for ListedCall { written, .. } in &self.calls {
            if let Some(evidence) = written.evidence() {
                by_source.entry((Some(evidence), None)).or_default().push(written.site.clone());
            }
        }
        for UnreadCall { site, problem } in &self.unread {
            by_source.entry((None, Some(problem.clone()))).or_default().push(site.clone());
        }
        let mut sources = Vec::new();
        for ((evidence, problem), sites) in by_source {
            let evidence = evidence.map(|it| identifier.in_context(estate, it));
            sources.push(ScannedSource { evidence, problem, sites });
        }
        NewScan { repository, roots, sources }
    }
}

impl CalledModules {
    pub fn version(&self, module: &Slug, number: &SemVer) -> Option<&Version> {
        let mut versions = self.0.get(module)?.versions.iter().map(|it| &it.version);
        versions.find(|it| it.semantic_version.as_ref() == Some(number))
    }

    pub fn default_of(&self, module: &Slug) -> Option<&Version> {
        self.0.get(module)?.state.default_version()
    }

    /// What a fresh `init` would install.
    pub fn version_of(&self, call: &ListedCall<'_>) -> Option<&Version> {
        let module = call.module.as_ref()?;
        let mut versions = call.numbers.iter().filter_map(|it| self.version(module, it));
        if call.written.range.is_some() && !call.is_served {
            return versions.next();
        }
        if call.written.range.is_none()
            && let Some(defective) = defect_of_commit(versions.clone())
        {
            return Some(defective);
        }
        // Otherwise the versions of one commit are as good as the best of them.
        versions.min_by_key(|it| (self.is_withdrawn(it), it.lifecycle_status == Status::Proposed))
    }

    /// It is Defective, was rolled back, or never became the Default.
    pub fn is_withdrawn(&self, version: &Version) -> bool {
        let is_released = |it: &ModuleReleases| it.state.is_released(version);
        version.lifecycle_status.is_history()
            && !self.0.get(&version.module_slug).is_some_and(is_released)
    }
}
