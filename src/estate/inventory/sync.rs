//! Which calls and markers `bump` and `sync` move, and which they must name instead.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::impact::EstateImpact;
use super::{CalledModules, Inventory, ListedCall};
use crate::domain::environments::Release;
use crate::domain::versions::address::is_commit_id;
use crate::domain::versions::{Status, Version};
use crate::domain::{SemVer, Slug, tags};
use crate::error::{Code, Error, Result};
use crate::estate::edits::Edit;
use crate::estate::manifest::entry::ManifestEntry;
use crate::estate::manifest::rollout::RootGlob;
use crate::estate::{Estate, Identifier};
use crate::files;

/// Changes to the manifest and to literal calls, of which nothing is written yet.
pub struct VersionChanges<'a> {
    pub estate: Estate,
    identifier: &'a Identifier,
    inventory: &'a Inventory<'a>,
    modules: CalledModules,
    /// By environment and module.
    pins: HashMap<(String, Slug), SemVer>,
    /// Of each module's Default, once it has been asked.
    has_defective_twin: HashMap<Slug, bool>,
    only: &'a [RootGlob],
    manifest_before: String,
    edits: Vec<Edit>,
    pub changes: Vec<String>,
    /// What stays and why, and what a move would break.
    pub warnings: Vec<String>,
    /// What stays on a Defective version.
    pub defective: Vec<String>,
    /// What `bump` was asked to move, and cannot edit.
    pub unmoved: Vec<String>,
    is_bump: bool,
}

fn is_defective(version: &Version) -> bool {
    version.lifecycle_status == Status::Defective
}

impl<'a> VersionChanges<'a> {
    pub async fn new(
        estate: Estate,
        identifier: &'a Identifier,
        inventory: &'a Inventory<'a>,
        only: &'a [RootGlob],
    ) -> Result<Self> {
        let in_use = match identifier.orchestrator.versions_in_use(&Default::default()).await {
            // The gate still holds each root to its pins.
            Err(error) if error.code == Code::Forbidden => Vec::new(),
            found => found?,
        };
        let pinned = in_use.into_iter().filter(|it| it.pin_id.is_some());
        let pins =
            pinned.filter_map(|it| Some(((it.environment(), it.module_id?), it.semantic_version?)));
        Ok(Self {
            manifest_before: estate.manifest.text.clone(),
            modules: inventory.modules(identifier).await?,
            pins: pins.collect(),
            has_defective_twin: HashMap::new(),
            estate,
            identifier,
            inventory,
            only,
            edits: Vec::new(),
            changes: Vec::new(),
            warnings: Vec::new(),
            defective: Vec::new(),
            unmoved: Vec::new(),
            is_bump: false,
        })
    }

    fn is_chosen(&self, call: &ListedCall<'_>) -> bool {
        self.only.is_empty() || self.only.iter().any(|glob| glob.matches(&call.written.root.name))
    }

    fn pin_of(&self, call: &ListedCall<'_>) -> Option<&Version> {
        let module = call.module.as_ref().filter(|_| !self.pins.is_empty())?;
        let environment = call.written.root.environment(&self.estate).ok()?.name.to_string();
        self.modules.version(module, self.pins.get(&(environment, module.clone()))?)
    }

    fn stays(&mut self, what: String, version: Option<&Version>, why: &str) {
        match version.filter(|it| is_defective(it)) {
            Some(version) => self.defective.push(format!("{what} stays on {version}: {why}")),
            None => self.warnings.push(format!("{what} stays as it is: {why}")),
        }
    }

    fn call_stays(&mut self, index: usize, why: &str) {
        let call = &self.inventory.calls[index];
        let (site, version) = (&call.written.site, self.modules.version_of(call).cloned());
        let is_in_root = site.file.starts_with(&format!("{}/", site.root)) || site.root == ".";
        let what = if is_in_root { site.to_string() } else { format!("{site} in {}", site.root) };
        self.stays(what, version.as_ref(), why);
    }

    /// Moves every call of a module, and every marker of it, to `release`.
    pub fn bump(&mut self, release: &Release) -> Result<()> {
        let module = &release.version.module_slug;
        let calls = self.inventory.of_module(module).filter(|it| self.is_chosen(it)).collect_vec();
        if calls.is_empty() {
            return Err(Error::invalid(format!(
                "--only: none of those roots is known to call {module}"
            ))
            .hint(format!("`octl estate status --module {module}` lists those that do.")));
        }
        for marker in calls.iter().filter_map(|it| it.written.followed_marker()).unique() {
            self.move_marker(marker, release)?;
        }
        self.is_bump = true;
        let pattern = self.estate.settings.tag_pattern.clone();
        let is_no_branch = |_: &CalledModules, call: &ListedCall<'_>| {
            let is_fixed = |it| is_commit_id(it) || tags::number(it, pattern.as_ref()).is_some();
            call.written.range.is_some() || call.written.reference().is_some_and(is_fixed)
        };
        self.move_literals(&BTreeMap::from([(module.clone(), Some(release.clone()))]), is_no_branch)
            .map(drop)
    }

    /// To the Defaults. `named` has markers and modules, or nothing for all of them.
    pub async fn sync(&mut self, named: &[String]) -> Result<()> {
        for (marker, entry) in self.estate.manifest.entries.clone() {
            self.sync_marker(&marker, &entry, named).await?;
        }
        let mut defaults = BTreeMap::new();
        for module in &self.modules.0.keys().cloned().collect_vec() {
            let is_named_by_marker = |it: &ListedCall<'_>| {
                it.written.caller.marker().is_some_and(|((it, _), ..)| named.contains(&it.name))
            };
            if named.is_empty()
                || named.contains(&module.to_string())
                || self.inventory.of_module(module).any(is_named_by_marker)
            {
                let default = self.default_of(module).await?;
                if !self.is_defective_elsewhere(default.as_ref()).await? {
                    defaults.insert(module.clone(), default);
                }
            }
        }
        // Beside a manifest, a version of a call's own is there on purpose. So is a candidate.
        let follows_manifest = !self.estate.manifest.entries.is_empty();
        let moved = self.move_literals(&defaults, |modules, call| {
            let is_named = call.module.as_ref().is_some_and(|it| named.contains(&it.to_string()));
            let is_behind = |it: &Version| it.lifecycle_status == Status::Deprecated;
            // A ref that is no version may well be newer than the Default.
            modules.version_of(call).is_some_and(|it| {
                is_named || modules.is_withdrawn(it) || is_behind(it) && !follows_manifest
            })
        })?;
        self.note_breaks(&moved).await
    }

    async fn note_breaks(&mut self, moved: &[usize]) -> Result<()> {
        let calls = moved.iter().map(|index| &self.inventory.calls[*index]);
        let by_module = calls.into_group_map_by(|it| it.module.as_ref()).into_iter();
        let orchestrator = &self.identifier.orchestrator;
        for (module, calls) in by_module.sorted_by_key(|(module, _)| *module) {
            let Some(module) = module else { continue };
            let Some(new) = orchestrator.current_versions(&module.into()).await?.default else {
                continue;
            };
            match EstateImpact::of(orchestrator, &calls, new, [module, ""]).await {
                Ok(impact) => self.warnings.extend(impact.breaks.iter().map(ToString::to_string)),
                Err(error) if error.code == Code::InvalidInput => self.warnings.push(error.message),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    async fn default_of(&self, module: &Slug) -> Result<Option<Release>> {
        let current = self.identifier.orchestrator.current_versions(&module.into()).await?;
        Ok(current.default.map(Release::from))
    }

    /// Nothing moves to such a Default, and the command fails.
    async fn is_defective_elsewhere(&mut self, default: Option<&Release>) -> Result<bool> {
        let Some(default) = default else { return Ok(false) };
        let (version, module) = (&default.version, &default.version.module_slug);
        if let Some(known) = self.has_defective_twin.get(module) {
            return Ok(*known);
        }
        let twin = self.identifier.defective_twin(&self.estate, default).await?;
        self.has_defective_twin.insert(module.clone(), twin.is_some());
        let Some(twin) = twin else { return Ok(false) };
        self.defective.push(format!(
            "the calls of {module} stay as they are: its Default, {version}, is the code of {twin}, \
             which is Defective. Roll {module} back too, or release a later version. If {module} is \
             there by mistake, archive it."
        ));
        Ok(true)
    }

    async fn sync_marker(
        &mut self,
        marker: &str,
        entry: &ManifestEntry,
        named: &[String],
    ) -> Result<()> {
        let module =
            self.identifier.module_of(&self.estate, entry.remote_at(&entry.version)).await?;
        let is_named = named.iter().any(|it| it == marker || Some(&**it) == module.as_deref());
        if !is_named && !named.is_empty() {
            return Ok(());
        }
        let what = format!("{marker} at {}", entry.version);
        let pattern = self.estate.settings.tag_pattern.as_ref();
        if tags::number(&entry.version, pattern).is_none() && !is_commit_id(&entry.version) {
            self.stays(what, None, "that is no version's tag");
            return Ok(());
        }
        let Some(module) = module else {
            self.stays(what, None, "no module of the catalogue was published from its source");
            return Ok(());
        };

        let withdrawn = async |reference: &str| {
            let found = self.identifier.published(&self.estate, entry.remote_at(reference)).await?;
            Ok::<_, Error>(found.map(|it| it.version).filter(|it| self.modules.is_withdrawn(it)))
        };
        let (withdrawn_for_all, mut withdrawn_rollout) = (withdrawn(&entry.version).await?, None);
        if let Some(rollout) = &entry.rollout {
            withdrawn_rollout = withdrawn(&rollout.version).await?;
        }
        let sound_rollout =
            entry.rollout.as_ref().filter(|_| withdrawn_rollout.is_none() && !is_named);
        if sound_rollout.is_some() && withdrawn_for_all.is_none() {
            self.stays(
                what,
                None,
                "it is being rolled out; name it to end the rollout and move it all the same",
            );
            return Ok(());
        }
        let Some(default) = self.default_of(&module).await? else {
            let version = withdrawn_for_all.or(withdrawn_rollout);
            self.stays(what, version.as_ref(), &format!("{module} has no Default"));
            return Ok(());
        };
        if self.is_defective_elsewhere(Some(&default)).await? {
            return Ok(());
        }
        self.move_marker(marker, &default)?;
        let manifest = &mut self.estate.manifest;
        match sound_rollout.filter(|it| it.version != manifest.entries[marker].version) {
            Some(rollout) => manifest.roll_out(marker, &rollout.version, &rollout.roots),
            None => Ok(()),
        }
    }

    fn move_marker(&mut self, marker: &str, release: &Release) -> Result<()> {
        let Estate { manifest, settings, .. } = &mut self.estate;
        let reference = settings.reference_for(&manifest.entries[marker], release);
        self.changes.extend(manifest.set(marker, &reference, self.only)?);
        Ok(())
    }

    /// A module without a release in `targets` has no Default. Returns the calls that move.
    fn move_literals(
        &mut self,
        targets: &BTreeMap<Slug, Option<Release>>,
        is_to_move: impl Fn(&CalledModules, &ListedCall<'_>) -> bool,
    ) -> Result<Vec<usize>> {
        let mut wanted = BTreeMap::new();
        for (index, call) in self.inventory.calls.iter().enumerate() {
            let Some(target) = call.module.as_ref().and_then(|it| targets.get(it)) else {
                continue;
            };
            if !self.is_chosen(call) {
                continue;
            }
            let pinned = self.pin_of(call).cloned();
            if call.written.followed_marker().is_some() {
                if let Some(pinned) = pinned.filter(is_defective) {
                    self.stays(call.written.root.name.clone(), Some(&pinned), "it is pinned");
                }
                continue;
            }
            let now = self.modules.version_of(call).map(|it| it.uuid);
            if now.is_some() && now == target.as_ref().map(|it| it.version.uuid) {
                continue;
            }
            let is_named_by_ref = |it: &Release| {
                call.written.range.is_none()
                    && it
                        .version
                        .semantic_version
                        .as_ref()
                        .is_some_and(|it| call.numbers.contains(it))
            };
            match (target, pinned) {
                (Some(release), _) if is_named_by_ref(release) => {}
                _ if !is_to_move(&self.modules, call) => {
                    if now.is_none() {
                        self.call_stays(index, "its ref is no published version");
                    }
                }
                (None, _) => self.call_stays(index, "its module has no Default"),
                (Some(release), Some(pinned)) if pinned.uuid != release.version.uuid => {
                    self.call_stays(index, &format!("its environment is pinned to {pinned}"));
                }
                (Some(release), _) => _ = wanted.insert(index, release),
            }
        }
        let plan = self.inventory.plan_moves(&wanted, self.estate.settings.tag_pattern.as_ref())?;
        for (index, why) in plan.left.iter().sorted() {
            let warned = self.warnings.len();
            self.call_stays(*index, why);
            // A range moves with the next `init`, if it is meant to.
            if self.is_bump && self.inventory.calls[*index].written.range.is_none() {
                self.unmoved.extend(self.warnings.drain(warned..));
            }
            wanted.remove(index);
        }
        self.changes.extend(plan.changes);
        self.edits = plan.edits;
        Ok(wanted.into_keys().collect())
    }

    pub fn write(&self) -> Result<()> {
        if self.estate.manifest.text != self.manifest_before {
            self.estate.manifest.save()?;
        }
        self.edits.iter().try_for_each(|edit| files::write(&edit.path, &edit.after))
    }
}
