//! From evidence to a version. The address says which one to expect, and the files decide.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::addresses::{AddressMatch, NamedModule};
use super::comparison::{FileDifferences, is_essential};
use super::{Evidence, PackageHashes, PublishedSource, SourceIndex};
use crate::domain::packages::{is_configuration, join_path};
use crate::domain::tags;
use crate::domain::versions::address::is_commit_id;
use crate::domain::versions::{RemoteSource, exact_version};
use crate::domain::{Constraint, SemVer, Slug};
use crate::error::Result;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Identification {
    /// Its address names it. Several versions share a commit, as a candidate and its successor do.
    /// The highest is first.
    Published {
        module_id: Slug,
        versions: Vec<SemVer>,
        /// Those that have published this address or this commit too, each with its versions of
        /// this code. One has none if it may yet publish the tag.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        other_modules: BTreeMap<Slug, Vec<SemVer>>,
    },
    /// Its address names no version, and it may be any of these. The highest is first.
    Matched {
        candidates: Vec<VersionCandidate>,
        /// Its address names no module either, as with a fork, a mirror or an archive.
        is_copy: bool,
        /// They differ in something that the evidence does not show.
        may_differ: bool,
    },
    /// It passes for a version, and these files are not that version's.
    Modified {
        module_id: Slug,
        version: SemVer,
        paths: Vec<String>,
        /// They are another version's, and without them it is this one.
        are_leftovers: bool,
    },
    /// A module of the catalogue, at a ref that is none of its versions.
    Unpublished {
        module_id: Slug,
    },
    /// It has a module's address in our registry, but nobody has said that the host is ours.
    Lookalike {
        module_id: Slug,
    },
    Outside,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct VersionCandidate {
    pub module_id: Slug,
    pub semantic_version: SemVer,
}

impl Identification {
    pub fn modules(&self) -> Vec<&Slug> {
        match self {
            Self::Published { module_id, other_modules, .. } => {
                let others = other_modules.iter().filter(|(_, numbers)| !numbers.is_empty());
                [module_id].into_iter().chain(others.map(|(module, _)| module)).collect()
            }
            Self::Modified { module_id, .. }
            | Self::Unpublished { module_id }
            | Self::Lookalike { module_id } => vec![module_id],
            Self::Matched { candidates, .. } => {
                candidates.iter().map(|it| &it.module_id).unique().collect()
            }
            Self::Outside => Vec::new(),
        }
    }

    /// The versions of `module` that it may be, the highest first.
    pub fn numbers_of(&self, module: &Slug) -> Vec<&SemVer> {
        match self {
            Self::Published { module_id, versions, .. } if module_id == module => {
                versions.iter().collect()
            }
            Self::Published { other_modules, .. } => {
                other_modules.get(module).into_iter().flatten().collect()
            }
            Self::Matched { candidates, .. } => {
                let own = candidates.iter().filter(|it| it.module_id == *module);
                own.map(|it| &it.semantic_version).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Only a new module, or another publication of its commit, can make it anything else.
    pub fn is_settled(&self) -> bool {
        matches!(self, Self::Published { other_modules, .. } if other_modules.is_empty())
    }

    /// `found` is what the call is within `module`, which has published the same code or address.
    fn add(&mut self, module: &Slug, found: Self) {
        let numbers = found.numbers_of(module).into_iter().cloned().collect_vec();
        match self {
            Self::Published { other_modules, .. } => {
                other_modules.insert(module.clone(), numbers);
            }
            Self::Matched { candidates, .. } => {
                for semantic_version in numbers {
                    let candidate =
                        VersionCandidate { module_id: module.clone(), semantic_version };
                    if !candidates.contains(&candidate) {
                        candidates.push(candidate);
                    }
                }
            }
            Self::Unpublished { .. } if !numbers.is_empty() => *self = found,
            _ => {}
        }
    }
}

/// What a module calls by a relative path in its own directory is part of it, and counts with it.
/// `calls` has each key, whether the call is by a relative path, and what it is. Returns their keys.
pub fn parts_of_callers<'a>(calls: &[(&'a str, bool, &Identification)]) -> BTreeSet<&'a str> {
    let by_key: HashMap<_, _> = calls.iter().map(|call| (call.0, call)).collect();
    let mut parts = BTreeSet::new();
    for &(key, is_local, identification) in calls {
        let (mut caller_key, mut is_reached_by_paths) = (key, is_local);
        let mut modules = identification.modules();
        while is_reached_by_paths && !caller_key.is_empty() && !modules.is_empty() {
            caller_key = caller_key.rsplit_once('.').map_or("", |(parent, _)| parent);
            let Some((_, is_local, caller)) = by_key.get(caller_key) else { break };
            modules.retain(|module| !caller.modules().contains(module));
            if modules.is_empty() {
                parts.insert(key);
            }
            is_reached_by_paths = *is_local;
        }
    }
    parts
}

/// What identification reads of the catalogue.
pub trait VersionLookup {
    fn versions_of(&mut self, module: &Slug) -> Result<Rc<Vec<PublishedSource>>>;
    fn versions_with_digest(&mut self, digest: &str) -> Result<Rc<Vec<PublishedSource>>>;
    /// Those that share a content key with it, each with that directory of its package.
    fn versions_like(&mut self, evidence: &Evidence) -> Vec<(PublishedSource, String)>;
    fn hashes(&mut self, package_id: &str) -> Result<Rc<PackageHashes>>;
}

/// A version, set against the evidence.
struct ComparedVersion {
    version: PublishedSource,
    /// Where in its package the call would be.
    directory: String,
    differences: FileDifferences,
}

struct Inquiry<'a, L> {
    evidence: &'a Evidence,
    lookup: &'a mut L,
}

impl Evidence {
    pub fn identify(
        &self,
        addresses: &SourceIndex<'_>,
        lookup: &mut impl VersionLookup,
    ) -> Result<Identification> {
        let mut inquiry = Inquiry { evidence: self, lookup };
        match addresses.find(self) {
            AddressMatch::Module(likeliest, others) => {
                let mut found = inquiry.within(&likeliest)?;
                for other in others {
                    // The tag and the commit choose among modules as they do among versions.
                    if likeliest.names_a_version() && !other.names_a_version() {
                        found.add(&other.module, Identification::Outside);
                    } else {
                        found.add(&other.module, inquiry.within(&other)?);
                    }
                }
                let mirrored = inquiry.in_other_repositories(&likeliest)?;
                for module in mirrored.iter().map(|it| &it.module).unique() {
                    let own = mirrored.iter().filter(|it| it.module == *module);
                    found.add(module, published(module, own));
                }
                Ok(found)
            }
            AddressMatch::Lookalike(module_id) => {
                let found = inquiry.by_content(|it| *it == module_id, false)?;
                Ok(found.unwrap_or(Identification::Lookalike { module_id }))
            }
            AddressMatch::Nothing => {
                Ok(inquiry.by_content(|_| true, true)?.unwrap_or(Identification::Outside))
            }
        }
    }
}

impl<L: VersionLookup> Inquiry<'_, L> {
    fn within(&mut self, named: &NamedModule) -> Result<Identification> {
        let module = &named.module;
        if let Some(range) = &self.evidence.range {
            return self.in_range(named, range);
        }
        // A module may carry a copy of another one.
        if self.evidence.is_local
            && !named.subdirectory.is_empty()
            && let Some(copy) = self.by_content(|it| it != module, true)?
        {
            return Ok(copy);
        }
        let has_files = !self.evidence.files.is_empty();
        let is_comparable = |versions: &[PublishedSource]| {
            has_files && versions.iter().any(|it| it.package_id.is_some())
        };
        for versions in [&named.by_reference, &named.by_commit] {
            if is_comparable(versions) {
                return self.verify(versions, named);
            }
        }
        // With no package to compare, the commit says whether a tag has moved.
        let has_commit = self.evidence.source.as_ref().is_some_and(|it| it.commit.is_some());
        let versions = if has_commit { &named.by_commit } else { &named.by_reference };
        if !versions.is_empty() {
            return Ok(published(module, versions.iter()));
        }
        let found = self.by_content(|it| it == module, false)?;
        Ok(found.unwrap_or(Identification::Unpublished { module_id: module.clone() }))
    }

    fn in_other_repositories(&mut self, named: &NamedModule) -> Result<Vec<PublishedSource>> {
        // An address in our registry says which module is meant.
        let own = named.by_reference.first().or(named.by_commit.first());
        let Some(own) = own.filter(|it| !named.is_served && is_commit_id(&it.revision)) else {
            return Ok(Vec::new());
        };
        let same_files = self.lookup.versions_with_digest(&own.digest)?;
        Ok(same_files.iter().filter(|it| it.is_mirror_of(own)).cloned().collect())
    }

    fn in_range(&mut self, named: &NamedModule, range: &str) -> Result<Identification> {
        let constraint = range.parse::<Constraint>().ok();
        let is_possible = |it: &&PublishedSource| {
            // Another registry has numbers of its own.
            let number =
                if named.is_served { Some(it.number.clone()) } else { exact_version(&it.revision) };
            number.is_some_and(|number| constraint.as_ref().is_none_or(|it| it.allows(&number)))
        };
        let versions = self.lookup.versions_of(&named.module)?;
        let candidates = candidates(versions.iter().filter(is_possible));
        if candidates.is_empty() {
            return Ok(Identification::Unpublished { module_id: named.module.clone() });
        }
        Ok(Identification::Matched { candidates, is_copy: false, may_differ: true })
    }

    /// The address names `versions`, of which at least one has a package.
    fn verify(
        &mut self,
        versions: &[PublishedSource],
        named: &NamedModule,
    ) -> Result<Identification> {
        let mut compared = Vec::new();
        for version in versions {
            let Some(id) = &version.package_id else { continue };
            let directory = join_path(&self.lookup.hashes(id)?.directory, &named.subdirectory);
            compared.push(self.compare(version, directory)?);
        }
        let faults = |it: &ComparedVersion| it.differences.faults(self.evidence);
        let Some(closest) = compared.iter().min_by_key(|it| faults(it).len()) else {
            return Ok(published(&versions[0].module, versions.iter()));
        };
        // A module may write over a file of its own. That is no fault if the right code was fetched.
        let commit = self.evidence.source.as_ref().and_then(|it| it.commit.as_ref());
        let mut paths = faults(closest);
        if named.is_served || commit == Some(&closest.version.revision) {
            let borrowed = self.of_other_versions(closest, &paths)?;
            paths.retain(|path| is_configuration(path) || borrowed.contains(path));
        }
        if !paths.is_empty() {
            return Ok(modified(closest, paths, false));
        }
        // The versions of one commit and one directory have the same files.
        let leftovers = self.leftovers(closest)?;
        Ok(leftovers.unwrap_or_else(|| published(&closest.version.module, versions.iter())))
    }

    fn compare(&mut self, version: &PublishedSource, directory: String) -> Result<ComparedVersion> {
        let differences = match &version.package_id {
            Some(id) => self.lookup.hashes(id)?.compare(&directory, self.evidence),
            None => FileDifferences::default(),
        };
        Ok(ComparedVersion { version: version.clone(), directory, differences })
    }

    /// Terragrunt fetches one version over another, and people unpack one over another. Both leave
    /// the files that the new one lacks.
    fn leftovers(&mut self, found: &ComparedVersion) -> Result<Option<Identification>> {
        if !self.evidence.is_reused && !self.evidence.is_local {
            return Ok(None);
        }
        let extra = found.differences.extra.iter().filter(|path| is_essential(path));
        let paths = self.of_other_versions(found, &extra.cloned().collect_vec())?;
        Ok((!paths.is_empty()).then(|| modified(found, Vec::from_iter(paths), true)))
    }

    /// Those of `paths` at which the evidence has the file of some version of that module.
    fn of_other_versions(
        &mut self,
        found: &ComparedVersion,
        paths: &[String],
    ) -> Result<BTreeSet<String>> {
        let mut borrowed = BTreeSet::new();
        if paths.is_empty() {
            return Ok(borrowed);
        }
        for other in self.lookup.versions_of(&found.version.module)?.iter() {
            let Some(id) = &other.package_id else { continue };
            let hashes = self.lookup.hashes(id)?;
            for path in paths {
                let place = PackageHashes::locate(&found.directory, path);
                if place.and_then(|it| hashes.files.get(&it)) == self.evidence.files.get(path) {
                    borrowed.insert(path.clone());
                }
            }
        }
        Ok(borrowed)
    }

    fn by_content(
        &mut self,
        is_wanted: impl Fn(&Slug) -> bool,
        is_copy: bool,
    ) -> Result<Option<Identification>> {
        let mut fitting = Vec::new();
        for (version, directory) in self.lookup.versions_like(self.evidence) {
            if !is_wanted(&version.module) {
                continue;
            }
            let compared = self.compare(&version, directory)?;
            let fits = match version.package_id {
                // Nothing else would notice a copy that has gained a file, or written over one.
                Some(_) if is_copy => compared.differences.has_its_configuration(),
                Some(_) => compared.differences.faults(self.evidence).is_empty(),
                None => self.fits_without_package(&version),
            };
            if fits {
                fitting.push(compared);
            }
        }
        prefer(&mut fitting, |it| it.differences.faults(self.evidence).is_empty());
        let source = self.evidence.source.as_ref();
        let commit = source.and_then(RemoteSource::known_commit);
        let reference = source.and_then(|it| it.reference.as_deref());
        let number = reference.and_then(|it| tags::number(it, self.evidence.tag_pattern.as_ref()));
        prefer(&mut fitting, |it| Some(&*it.version.revision) == commit);
        prefer(&mut fitting, |it| Some(&it.version.number) == number.as_ref());
        let fitting =
            fitting.into_iter().min_set_by_key(|it| it.differences.extra_configuration().count());
        let fitting = fitting
            .into_iter()
            .min_set_by_key(|it| (it.differences.changed.len(), it.differences.extra.len()));

        let Some(first) = fitting.first() else { return Ok(None) };
        if let Some(leftovers) = self.leftovers(first)? {
            return Ok(Some(leftovers));
        }
        Ok(Some(Identification::Matched {
            candidates: candidates(fitting.iter().map(|it| &it.version)),
            is_copy,
            may_differ: !fitting.iter().map(|it| &it.differences.unseen).all_equal(),
        }))
    }

    /// By its digest, or as the same directory at the same commit.
    fn fits_without_package(&self, version: &PublishedSource) -> bool {
        if self.evidence.digest.as_ref() == Some(&version.digest) {
            return true;
        }
        let (Some(source), Some(place)) =
            (&self.evidence.source, RemoteSource::parse(&version.address, None))
        else {
            return false;
        };
        source.known_commit() == Some(&version.revision)
            && crate::domain::packages::is_within(&source.directory, &place.directory)
    }
}

/// Keeps those that are preferred, if any is.
fn prefer<T>(items: &mut Vec<T>, is_preferred: impl Fn(&T) -> bool) {
    if items.iter().any(&is_preferred) {
        items.retain(is_preferred);
    }
}

fn candidates<'a>(versions: impl Iterator<Item = &'a PublishedSource>) -> Vec<VersionCandidate> {
    let versions =
        versions.sorted_by(|a, b| a.module.cmp(&b.module).then(b.number.precedence(&a.number)));
    let candidate = |it: &PublishedSource| VersionCandidate {
        module_id: it.module.clone(),
        semantic_version: it.number.clone(),
    };
    versions.map(candidate).unique().collect()
}

fn published<'a>(
    module: &Slug,
    versions: impl Iterator<Item = &'a PublishedSource>,
) -> Identification {
    let versions = candidates(versions).into_iter().map(|it| it.semantic_version).collect();
    Identification::Published {
        module_id: module.clone(),
        versions,
        other_modules: BTreeMap::new(),
    }
}

fn modified(it: &ComparedVersion, paths: Vec<String>, are_leftovers: bool) -> Identification {
    let (module_id, version) = (it.version.module.clone(), it.version.number.clone());
    Identification::Modified { module_id, version, paths, are_leftovers }
}
