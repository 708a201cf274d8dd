//! Which module, and which of its versions, an address names.
//!
//! The repository and directory, or the registry address, decide. A name alone never does.

use std::collections::HashMap;

use itertools::Itertools;

use super::Evidence;
use crate::domain::packages::below;
use crate::domain::tags::TagName;
use crate::domain::versions::address::{GitAddress, is_commit_id, is_lowercase_hex};
use crate::domain::versions::{RemoteSource, exact_version};
use crate::domain::{OrgId, SemVer, Slug};

/// What one version was published from.
#[derive(Clone)]
pub struct PublishedSource {
    pub module: Slug,
    pub number: SemVer,
    /// Its `module_source` without the query.
    pub address: String,
    pub revision: String,
    pub digest: String,
    pub package_id: Option<String>,
}

impl PublishedSource {
    /// The same version under another address of its git repository.
    pub fn in_repository(&self, repository: &str) -> Option<Self> {
        let address = GitAddress { repository, ..GitAddress::parse(&self.address)? }.to_string();
        Some(Self { address, ..self.clone() })
    }

    /// Importing a mirror or a renamed repository publishes the same commits under another id.
    pub fn is_mirror_of(&self, other: &Self) -> bool {
        let repository = |it: &Self| RemoteSource::parse(&it.address, None).map(|it| it.package);
        self.module != other.module
            && is_commit_id(&self.revision)
            && (&self.revision, &self.digest) == (&other.revision, &other.digest)
            && repository(self) != repository(other)
    }
}

pub(super) enum AddressMatch {
    /// The likeliest, and any others that the address may name too.
    Module(NamedModule, Vec<NamedModule>),
    /// The form of our registry, at a host that may be another.
    Lookalike(Slug),
    Nothing,
}

pub(super) struct NamedModule {
    pub module: Slug,
    /// From the module's directory to the one that is called.
    pub subdirectory: String,
    /// Whether the address is in our own registry.
    pub is_served: bool,
    /// The versions that its tag, commit id or number names.
    pub by_reference: Vec<PublishedSource>,
    /// The versions of the commit that was fetched.
    pub by_commit: Vec<PublishedSource>,
}

impl NamedModule {
    pub fn names_a_version(&self) -> bool {
        !self.by_reference.is_empty() || !self.by_commit.is_empty()
    }
}

pub struct SourceIndex<'a> {
    /// By package, and then by directory and module.
    packages: HashMap<String, Vec<PublishedPlace<'a>>>,
    org: &'a OrgId,
    /// The versions of those modules that a source names in the form of our registry.
    served: &'a HashMap<Slug, Vec<PublishedSource>>,
}

struct PublishedPlace<'a> {
    place: RemoteSource,
    module: &'a Slug,
    versions: Vec<&'a PublishedSource>,
}

/// The module, if `source` has the form `HOST/ORG/MODULE/SYSTEM` of our registry.
pub fn as_served(source: &RemoteSource, org: &OrgId) -> Option<Slug> {
    let [_, namespace, name, _] = source.package.split('/').collect::<Vec<_>>()[..] else {
        return None;
    };
    name.parse().ok().filter(|_| source.is_registry && namespace.eq_ignore_ascii_case(org))
}

impl<'a> SourceIndex<'a> {
    pub fn new(
        org: &'a OrgId,
        published: &'a [PublishedSource],
        served: &'a HashMap<Slug, Vec<PublishedSource>>,
    ) -> Self {
        let mut packages = HashMap::<_, Vec<_>>::new();
        let by_place = published.iter().into_group_map_by(|it| (&it.module, &it.address));
        for ((module, address), versions) in by_place.into_iter().sorted_by_key(|(key, _)| *key) {
            if let Some(place) = RemoteSource::parse(address, None) {
                let places = packages.entry(place.package.clone()).or_default();
                places.push(PublishedPlace { place, module, versions });
            }
        }
        Self { packages, org, served }
    }

    pub(super) fn find(&self, evidence: &Evidence) -> AddressMatch {
        let Some(source) = &evidence.source else { return AddressMatch::Nothing };
        let places = self.packages.get(&source.package).into_iter().flatten();
        // The innermost, should one module's directory hold another's.
        let places = places
            .filter(|it| source.is_within(&it.place))
            .max_set_by_key(|it| it.place.directory.len());
        let Some(first) = places.first() else { return self.find_served(source, evidence) };

        let reference = source.reference.as_deref().unwrap_or_default();
        let tag = reference.trim_start_matches("refs/").trim_start_matches("tags/");
        let tag = TagName::read(tag, evidence.tag_pattern.as_ref());
        let tag_at = |at: &PublishedPlace<'_>| {
            tag.as_ref().filter(|it| it.is_of(at.module, &at.place.directory))
        };
        let is_commit = reference.len() >= 7 && is_lowercase_hex(reference);
        let (mut by_reference, mut by_commit) = (Vec::new(), Vec::new());
        for at in &places {
            for &version in &at.versions {
                let is_named = if source.is_registry {
                    exact_version(&version.revision).is_some_and(|it| it.to_string() == reference)
                } else if is_commit {
                    version.revision.starts_with(reference)
                } else {
                    tag_at(at).is_some_and(|tag| tag.number == version.number)
                };
                if is_named {
                    by_reference.push(version.clone());
                }
                if source.commit.as_ref() == Some(&version.revision) {
                    by_commit.push((is_named, version.clone()));
                }
            }
        }
        // Among the versions of one commit, the tag says which is meant.
        let by_commit = by_commit.into_iter().max_set_by_key(|(is_named, _)| *is_named);
        let by_commit = by_commit.into_iter().map(|(_, version)| version).collect_vec();

        let tagged = places.iter().find(|at| tag_at(at).is_some()).unwrap_or(first);
        let found = by_reference.first().or(by_commit.first());
        let likeliest = found.map_or(tagged.module, |it| &it.module);
        let subdirectory = below(&source.directory, &first.place.directory).unwrap_or_default();
        let named = |module: &Slug| {
            let own = |versions: &[PublishedSource]| {
                versions.iter().filter(|it| it.module == *module).cloned().collect()
            };
            NamedModule {
                module: module.clone(),
                subdirectory: subdirectory.into(),
                is_served: false,
                by_reference: own(&by_reference),
                by_commit: own(&by_commit),
            }
        };
        // A tag such as `dns/v1.0.0` rules out the other modules of its directory.
        let is_possible = |at: &&&PublishedPlace<'_>| {
            source.is_registry
                || tag_at(at).is_some()
                || by_reference.iter().chain(&by_commit).any(|it| it.module == *at.module)
        };
        let others = places.iter().filter(is_possible).map(|at| at.module);
        let others = others.unique().filter(|it| *it != likeliest);
        AddressMatch::Module(named(likeliest), others.map(named).collect())
    }

    fn find_served(&self, source: &RemoteSource, evidence: &Evidence) -> AddressMatch {
        let served = as_served(source, self.org).and_then(|it| self.served.get_key_value(&it));
        let Some((module, versions)) = served else { return AddressMatch::Nothing };
        match evidence.is_our_registry {
            Some(true) => {}
            Some(false) => return AddressMatch::Nothing,
            None => return AddressMatch::Lookalike(module.clone()),
        }
        let mut by_reference = Vec::new();
        if let Some(wanted) = source.reference.as_deref().and_then(exact_version) {
            // The CLIs ignore build metadata.
            let alike = versions.iter().filter(|it| it.number.precedence(&wanted).is_eq());
            by_reference = alike.cloned().max_set_by_key(|it| it.number == wanted);
        }
        let named = NamedModule {
            module: module.clone(),
            subdirectory: source.directory.clone(),
            is_served: true,
            by_reference,
            by_commit: Vec::new(),
        };
        AddressMatch::Module(named, Vec::new())
    }
}
