//! Keeping up what each environment holds, as deployments are recorded and versions published.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use uuid::Uuid;

use super::UnitOfWork;
use crate::domain::environments::{
    ANY_CALL, DeployedVersion, HeldCall, HeldState, Holdings, OpenApply, PinFilter, PinStatus,
};
use crate::domain::evidence::{Evidence, Identification, keys, parts_of_callers};
use crate::domain::packages::Package;
use crate::domain::versions::Version;
use crate::domain::{ModuleRef, SemVer, Slug, VersionRef};
use crate::error::{Error, Result};
use crate::store::{EnvironmentRow, HeldRows};

/// What some calls come to.
#[derive(Default)]
pub(super) struct HeldModules {
    pub versions: BTreeSet<DeployedVersion>,
    pub unknown_modules: BTreeSet<(Slug, Uuid)>,
}

/// What the evidence of one environment is, by its id.
pub(super) struct HeldEvidence {
    identified: HashMap<String, (Evidence, Identification)>,
    pinned: Vec<Uuid>,
    versions: HashMap<(ModuleRef, VersionRef), DeployedVersion>,
}

impl UnitOfWork<'_, '_> {
    pub(super) fn holdings(&mut self, stored: &EnvironmentRow) -> Result<Holdings> {
        if let Some(holdings) = self.tx.holdings(stored.environment.uuid)? {
            return Ok(holdings);
        }
        let Some(last) = self.tx.last_success(stored)? else { return Ok(Holdings::default()) };
        let mut state = HeldState::default();
        for ran in &last.modules {
            state.calls.push(HeldCall::named(ran.module_uuid, Some(ran.version_uuid)));
        }
        for module in &last.unknown_modules {
            state.calls.push(HeldCall::named(self.entry(&module.into())?.uuid, None));
        }
        if stored.observed_at.is_none() {
            let calls = vec![HeldCall::unidentified(ANY_CALL)];
            state.open_applies.push(OpenApply { id: last.id, calls });
        }
        Ok(Holdings { states: vec![state], succeeded_at: Some(last.created_at) })
    }

    /// Identifies the holdings' evidence and that of `more`, and stores what the holdings come to.
    pub(super) fn refresh_held(
        &mut self,
        environment: Uuid,
        holdings: &Holdings,
        more: &[HeldCall],
    ) -> Result<HeldModules> {
        let mut lists = Vec::new();
        for state in &holdings.states {
            lists.extend(state.open_applies.iter().map(|it| (&it.calls[..], false)));
            lists.push((&state.calls, true));
        }
        let calls = lists.iter().flat_map(|(calls, _)| *calls).chain(more);
        let mut evidence = self.held_evidence(environment, calls)?;

        let mut rows = HeldRows::default();
        for (calls, is_applied) in lists {
            let held = self.held_modules(calls, &mut evidence)?;
            for it in held.versions {
                *rows.versions.entry((it.module_uuid, it.version_uuid)).or_default() |= is_applied;
            }
            rows.unknown_modules.extend(held.unknown_modules.iter().map(|(_, uuid)| uuid));
        }
        for (evidence, identification) in evidence.identified.values() {
            let is_settled = identification.is_settled();
            for key in evidence.content_keys().into_iter().chain(evidence.address_keys(self.org)) {
                rows.keys.insert(if is_settled { keys::only_for_new_modules(&key) } else { key });
            }
            rows.keys.extend(evidence.commit_key());
        }
        self.tx.save_held(environment, &rows)?;
        self.held_modules(more, &mut evidence)
    }

    fn held_evidence<'a>(
        &mut self,
        environment: Uuid,
        calls: impl Iterator<Item = &'a HeldCall>,
    ) -> Result<HeldEvidence> {
        let ids = calls.filter_map(|it| it.evidence_id.as_deref()).unique().collect_vec();
        let (ids, all): (Vec<_>, Vec<_>) = self.tx.evidence(self.org, &ids)?.into_iter().unzip();
        let mut pins = Vec::new();
        if !all.is_empty() {
            let filter = PinFilter { environment_uuid: Some(environment), ..PinFilter::default() };
            pins = self.tx.pins(self.org, filter)?;
            pins.retain(|it| it.status == PinStatus::Active);
        }
        let identifications = self.identify_evidence(&all)?;
        Ok(HeldEvidence {
            identified: ids.into_iter().zip(all.into_iter().zip(identifications)).collect(),
            pinned: pins.iter().map(|it| it.version_uuid).collect(),
            versions: HashMap::new(),
        })
    }

    fn held_modules(
        &mut self,
        calls: &[HeldCall],
        known: &mut HeldEvidence,
    ) -> Result<HeldModules> {
        let HeldEvidence { identified, pinned, versions } = known;
        let mut version = |work: &mut Self, module: ModuleRef, number: VersionRef| {
            let name = (module, number);
            if !versions.contains_key(&name) {
                versions.insert(name.clone(), work.deployed_version(&name.0, &name.1)?);
            }
            Ok::<_, Error>(versions[&name].clone())
        };
        let (mut held, mut unknown, mut with_evidence) =
            (HeldModules::default(), Vec::<ModuleRef>::new(), Vec::new());
        for call in calls {
            match (&call.evidence_id, call.module_uuid, call.version_uuid) {
                (Some(id), ..) => {
                    let found = identified.get(id);
                    let found = found.ok_or_else(|| Error::internal("the store lacks evidence"))?;
                    with_evidence.push((call.key.as_str(), found));
                }
                (None, Some(module), Some(uuid)) => {
                    held.versions.insert(version(self, module.into(), uuid.into())?);
                }
                (None, Some(module), None) => unknown.push(module.into()),
                (None, None, _) => {}
            }
        }

        let outline = with_evidence.iter().map(|(key, (it, found))| (*key, it.is_local, found));
        let parts = parts_of_callers(&outline.collect_vec());
        for (key, (evidence, identification)) in with_evidence {
            match identification {
                _ if parts.contains(key) => {}
                Identification::Published { .. } => {
                    let meant = evidence.meant.as_ref().map(ToString::to_string);
                    for module in identification.modules() {
                        let of_number = |it: &SemVer| version(self, module.into(), it.into());
                        let numbers = identification.numbers_of(module).into_iter();
                        let all: Vec<_> = numbers.map(of_number).try_collect()?;
                        // The versions of one commit are the same code, so the likeliest stands for it.
                        held.versions.extend(all.into_iter().min_by_key(|it| {
                            let is_meant = Some(&it.semantic_version) == meant.as_ref();
                            (!pinned.contains(&it.version_uuid), !is_meant)
                        }));
                    }
                }
                Identification::Matched { candidates, .. } => {
                    for it in candidates {
                        let (module, number) = (&it.module_id, &it.semantic_version);
                        held.versions.insert(version(self, module.into(), number.into())?);
                    }
                }
                other => unknown.extend(other.modules().into_iter().map(ModuleRef::from)),
            }
        }
        for module in unknown.iter().unique() {
            // A module without versions can be deleted.
            if let Some(entry) = Error::optional(self.entry(module))? {
                held.unknown_modules.insert((entry.slug, entry.uuid));
            }
        }
        Ok(held)
    }

    pub(super) fn deployed_version(
        &mut self,
        module: &ModuleRef,
        version: &VersionRef,
    ) -> Result<DeployedVersion> {
        let entry = self.entry(module)?;
        let version = self.version(&entry, version)?;
        Ok(DeployedVersion {
            module_id: entry.slug,
            semantic_version: version.opaque_version_id,
            module_uuid: entry.uuid,
            version_uuid: version.uuid,
        })
    }

    /// Makes a version, or the package that it has just got, findable by evidence.
    pub(super) fn index_version(
        &mut self,
        version: &Version,
        module_source: &str,
        package: Option<&Package>,
        is_first: bool,
    ) -> Result<()> {
        let content = keys::of_content(version, package);
        self.tx.add_version_keys(version, &content)?;
        let content = content.into_iter().map(|(key, _)| key);
        for key in content.chain(keys::of_address(version, module_source)) {
            if is_first {
                self.published_keys.insert(keys::only_for_new_modules(&key));
            }
            self.published_keys.insert(key);
        }
        Ok(())
    }

    /// Once for all the versions that a command has published.
    pub(super) fn identify_recorded_calls(&mut self) -> Result<()> {
        let keys = std::mem::take(&mut self.published_keys);
        if keys.is_empty() {
            return Ok(());
        }
        self.tx.lock_against_recording(self.org)?;
        let keys = keys.iter().map(String::as_str).collect_vec();
        for environment in self.tx.environments_with_keys(self.org, &keys)? {
            let holdings = self.tx.holdings(environment)?.unwrap_or_default();
            self.refresh_held(environment, &holdings, &[])?;
        }
        Ok(())
    }
}
