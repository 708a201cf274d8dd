//! The module registry's two questions, answered by the rules of resolution.

use itertools::Itertools;

use super::packages::package_of;
use super::resolution::EnvironmentFacts;
use super::{Authorised, Engine, UnitOfWork};
use crate::domain::GateLevel;
use crate::domain::access::{Grant, Permission, Requirement};
use crate::domain::catalogue::CatalogueStatus;
use crate::domain::environments::{
    RegistryPolicy, Release, Resolution, VersionRequest, check_servable, version_list,
};
use crate::domain::packages::{Package, PackageTexts};
use crate::domain::versions::address::GitAddress;
use crate::domain::versions::{Detail, ModuleState, Version};
use crate::domain::{SemVer, Slug, VersionRef};
use crate::error::{Code, Error, Result};

/// Refused versions are listed only so that they can be explained, so the latest will do.
const MOST_EXPLAINED: i64 = 100;

pub struct RegistryListing {
    /// Highest first.
    pub versions: Vec<SemVer>,
    pub repository: Option<String>,
}

struct ServedModule {
    state: ModuleState,
    facts: EnvironmentFacts,
    policy: RegistryPolicy,
}

impl Engine {
    pub fn registry_versions(&self, module: &Slug, gate: GateLevel) -> Result<RegistryListing> {
        self.as_reader()?
            .read(|work| work.served_module(module, gate).and_then(|it| work.listing(&it)))
    }

    pub fn registry_download(
        &self,
        module: &Slug,
        number: &SemVer,
        gate: GateLevel,
    ) -> Result<Detail> {
        self.as_reader()?.read(|work| {
            let served = work.served_module(module, gate)?;
            let detail = work.served_version(&served, number)?;
            let version = &detail.version;
            if let Some(refusal) =
                served.policy.refusal(&work.answer_for(&served, version.uuid.into())?)
            {
                return Err(Error::new(Code::Forbidden, refusal.sentences().trim_end_matches('.'))
                    .hint("To destroy what runs it, use a token with --registry-gate off."));
            }
            let source = &detail.definition.content.module_source;
            check_servable(work.org, module, source, version.package_id.is_some()).map_err(
                |why| Error::new(Code::Forbidden, format!("{version} cannot be served: {why}")),
            )?;
            Ok(detail)
        })
    }

    // The next three are for a download that was allowed, so they ask no more than a reader's permission.

    pub fn registry_version(&self, module: &Slug, version: &VersionRef) -> Result<Detail> {
        self.as_reader()?.read(|work| work.detail(&module.into(), version))
    }

    pub fn registry_package(&self, version: &Version) -> Result<Option<Package>> {
        if version.package_id.is_none() {
            return Ok(None);
        }
        self.as_reader()?.read(|work| package_of(work.tx, version))
    }

    pub fn registry_texts(&self, version: &Version) -> Result<PackageTexts> {
        self.as_reader()?
            .read(|work| work.package_texts(&version.module_uuid.into(), &version.uuid.into()))
    }

    fn as_reader(&self) -> Result<Authorised<'_>> {
        self.require(Requirement::Somewhere(Permission::VersionRead))
    }
}

impl UnitOfWork<'_, '_> {
    fn served_module(&mut self, module: &Slug, gate: GateLevel) -> Result<ServedModule> {
        let environment = self.caller.reading_grant().and_then(Grant::environment_uuid);
        let facts = match environment
            .map(|uuid| self.environment_by_uuid_for(uuid, Permission::VersionRead))
            .transpose()?
        {
            Some(stored) if stored.deleted_at.is_some() => {
                return Err(Error::new(
                    Code::Forbidden,
                    format!(
                        "{}, to which the token is limited, has been deleted",
                        stored.environment
                    ),
                ));
            }
            Some(stored) => self.facts_of(&stored)?,
            None => EnvironmentFacts::default(),
        };
        let state = self.module_state(&module.into())?;
        let policy = RegistryPolicy {
            gate,
            is_environment: environment.is_some(),
            is_pinned: facts.pinned_version(state.entry.uuid).is_some(),
            floor: state.floor().cloned(),
        };
        Ok(ServedModule { state, facts, policy })
    }

    /// The CLIs ignore build metadata, so 1.2.3 may mean 1.2.3+build.5.
    fn served_version(&mut self, served: &ServedModule, number: &SemVer) -> Result<Detail> {
        let module = served.state.entry.uuid.into();
        if let Some(exact) = Error::optional(self.detail(&module, &number.into()))? {
            return Ok(exact);
        }
        let mut alike = self.tx.standings(served.state.entry.uuid)?;
        alike.retain(|it| it.number.precedence(number).is_eq() && number.parts().build.is_empty());
        let best = alike.iter().find(|it| served.policy.is_released(it)).or(alike.first());
        self.detail(&module, &best.map_or(number, |it| &it.number).into())
    }

    fn answer_for(&mut self, served: &ServedModule, version: VersionRef) -> Result<Resolution> {
        let entry = &served.state.entry;
        let wanted =
            VersionRequest { module_id: entry.uuid.into(), module_version_id: Some(version) };
        self.resolve_one(entry, &served.facts, &wanted, &[])
    }

    fn listing(&mut self, served: &ServedModule) -> Result<RegistryListing> {
        let ServedModule { state, facts, policy } = served;
        let (entry, org) = (&state.entry, self.org);
        // Resolution allows none but these.
        let heads = self
            .tx
            .support_lines(entry)?
            .into_iter()
            .filter_map(|it| Some(VersionRef::from(&it.head?)));
        let current = state.latest_default.iter().chain(&state.proposed).map(|it| it.uuid);
        let named = facts
            .versions_of(entry.uuid)
            .chain(current)
            .unique()
            .map(VersionRef::from)
            .chain(heads);

        let (mut allowed, mut refused, mut asked, mut repository) =
            (Vec::new(), Vec::new(), Vec::new(), None);
        for version in named.collect_vec() {
            let answer = self.answer_for(served, version)?;

            let Some(Release { version, module_source }) = answer.release() else { continue };
            let Some(standing) = version.standing() else { continue };
            asked.push(standing.number.clone());
            repository = repository.or_else(|| GitAddress::parse(module_source)?.web_address());
            if check_servable(org, &entry.slug, module_source, version.package_id.is_some())
                .is_err()
            {
                continue;
            }
            let is_pinned = answer.pinned_version.as_deref() == Some(version.number());
            if policy.refusal(&answer).is_some() {
                refused.push(standing.number);
            } else if policy.may_be_picked(&standing, is_pinned) {
                allowed.push(standing.number);
            }
        }

        let most = if policy.serves_old_versions() { i64::MAX } else { MOST_EXPLAINED };
        for (version, address, package_id) in self.tx.latest_sources(entry.uuid, most)? {
            if asked.contains(&version.number)
                || check_servable(org, &entry.slug, &address, package_id.is_some()).is_err()
            {
                continue;
            }
            let is_kept = policy.serves_old_versions()
                && entry.status == CatalogueStatus::Active
                && policy.is_released(&version);
            if is_kept || !policy.gate.refuses_anything() {
                allowed.push(version.number);
            } else {
                refused.push(version.number);
            }
        }
        Ok(RegistryListing { versions: version_list(allowed, refused), repository })
    }
}
