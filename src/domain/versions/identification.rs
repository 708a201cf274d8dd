//! From a source address to the version that was published from it.
//!
//! The repository and directory, or the registry address, decide. A name alone never does.

use std::collections::HashMap;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::address::{GitAddress, is_lowercase_hex};
use super::{RemoteSource, exact_version};
use crate::domain::tags::{TagName, TagPattern};
use crate::domain::{OrgId, SemVer, Slug};
use crate::format::input::from_fields;

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct IdentificationRequest {
    pub sources: Vec<RemoteSource>,
    /// How tags are spelt, if in no usual way.
    #[schemars(with = "Option<String>")]
    pub tag_pattern: Option<TagPattern>,
    /// The hosts under which this catalogue is served as a registry.
    #[serde(default)]
    pub registries: Vec<String>,
}

from_fields!(IdentificationRequest {
    sources: required,
    tag_pattern: optional,
    registries: or_default
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Identification {
    /// Several versions share a commit, as a candidate and its successor do. The highest is first.
    Published {
        module_id: Slug,
        versions: Vec<SemVer>,
    },
    /// A module of the catalogue, at a ref that is none of its versions.
    Unpublished {
        module_id: Slug,
    },
    /// It has a module's address in our registry, but a host that is not among `registries`.
    Lookalike {
        module_id: Slug,
    },
    Outside,
}

/// What one version was published from.
#[derive(Clone)]
pub struct PublishedSource {
    pub module: Slug,
    pub number: SemVer,
    /// Its `module_source` without the query.
    pub address: String,
    pub revision: String,
}

impl PublishedSource {
    /// The same version under another address of its git repository.
    pub fn in_repository(&self, repository: &str) -> Option<Self> {
        let address = GitAddress { repository, ..GitAddress::parse(&self.address)? }.to_string();
        Some(Self { address, ..self.clone() })
    }
}

pub struct SourceIndex<'a> {
    /// By package, and then by directory and module.
    packages: HashMap<String, Vec<PublishedPlace<'a>>>,
    request: &'a IdentificationRequest,
    org: &'a OrgId,
    /// Those modules that a source names in the form of our registry.
    served: &'a HashMap<Slug, Vec<SemVer>>,
}

struct PublishedPlace<'a> {
    place: RemoteSource,
    module: &'a Slug,
    versions: Vec<&'a PublishedSource>,
}

/// The host and the module, if `source` has the form `HOST/ORG/MODULE/SYSTEM` of our registry.
pub fn as_served<'a>(source: &'a RemoteSource, org: &OrgId) -> Option<(&'a str, Slug)> {
    let [host, namespace, name, _] = source.package.split('/').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some((host, name.parse().ok()?))
        .filter(|_| source.is_registry && namespace.eq_ignore_ascii_case(org))
}

impl<'a> SourceIndex<'a> {
    pub fn new(
        request: &'a IdentificationRequest,
        org: &'a OrgId,
        published: &'a [PublishedSource],
        served: &'a HashMap<Slug, Vec<SemVer>>,
    ) -> Self {
        let mut packages = HashMap::<_, Vec<_>>::new();
        let by_place = published.iter().into_group_map_by(|it| (&it.module, &it.address));
        for ((module, address), versions) in by_place.into_iter().sorted_by_key(|(key, _)| *key) {
            if let Some(place) = RemoteSource::parse(address, None) {
                packages.entry(place.package.clone()).or_default().push(PublishedPlace {
                    place,
                    module,
                    versions,
                });
            }
        }
        Self { packages, request, org, served }
    }

    pub fn identify(&self, source: &RemoteSource) -> Identification {
        let places = self.packages.get(&source.package).into_iter().flatten();
        // The innermost, should one module's directory hold another's.
        let places = places
            .filter(|it| source.is_within(&it.place))
            .max_set_by_key(|it| it.place.directory.len());
        let Some(first) = places.first() else { return self.identify_served(source) };

        let reference = source.reference.as_deref().unwrap_or_default();
        let tag = reference.trim_start_matches("refs/").trim_start_matches("tags/");
        let tag = TagName::read(tag, self.request.tag_pattern.as_ref());
        let is_tagged = |at: &PublishedPlace<'_>| {
            tag.as_ref().is_some_and(|it| it.is_of(at.module, &at.place.directory))
        };
        let commit = source
            .commit
            .as_deref()
            .or(Some(reference).filter(|it| it.len() >= 7 && is_lowercase_hex(it)));
        let mut found = Vec::new();
        for at in &places {
            let tagged = tag.as_ref().filter(|_| is_tagged(at)).map(|it| &it.number);
            let matches = |it: &&&PublishedSource| match commit {
                _ if source.is_registry => {
                    exact_version(&it.revision).is_some_and(|it| it.to_string() == reference)
                }
                Some(commit) => it.revision.starts_with(commit),
                None => tagged == Some(&it.number),
            };
            found.extend(
                at.versions.iter().filter(matches).map(|it| (tagged == Some(&it.number), *it)),
            );
        }
        // Among the versions of one commit, the tag says which is meant.
        if !source.is_registry && found.iter().any(|(is_named, _)| *is_named) {
            found.retain(|(is_named, _)| *is_named);
        }
        let Some(module) = found.first().map(|(_, it)| &it.module) else {
            let named = places.iter().find(|at| is_tagged(at)).unwrap_or(first);
            return Identification::Unpublished { module_id: named.module.clone() };
        };
        let versions =
            found.iter().filter(|(_, it)| it.module == *module).map(|(_, it)| it.number.clone());
        let versions = versions.sorted_by(|a, b| b.precedence(a)).collect();
        Identification::Published { module_id: module.clone(), versions }
    }

    fn identify_served(&self, source: &RemoteSource) -> Identification {
        let served = as_served(source, self.org)
            .and_then(|(host, it)| Some((host, self.served.get(&it)?, it)));
        let Some((host, numbers, module_id)) = served else { return Identification::Outside };
        if !self
            .request
            .registries
            .iter()
            .any(|it| it.trim_end_matches(":443").eq_ignore_ascii_case(host))
        {
            return Identification::Lookalike { module_id };
        }
        let Some(wanted) = source.reference.as_deref().and_then(exact_version) else {
            return Identification::Unpublished { module_id };
        };
        // The CLIs ignore build metadata.
        let alike = numbers.iter().filter(|number| number.precedence(&wanted).is_eq());
        let versions: Vec<_> =
            alike.max_set_by_key(|number| **number == wanted).into_iter().cloned().collect();
        if versions.is_empty() {
            return Identification::Unpublished { module_id };
        }
        Identification::Published { module_id, versions }
    }
}

#[test]
fn places_decide_and_names_do_not() {
    let [old, new] = ["a", "b"].map(|it| it.repeat(40));
    let published = [
        ("vpc", "1.0.0", "git::https://h.example/m.git//aws/vpc", &*old),
        ("vpc", "1.1.0-rc.1", "git::https://h.example/m.git//aws/vpc", &new),
        ("vpc", "1.1.0", "git@h.example:m//aws/vpc", &new),
        ("peering", "1.0.0", "git::https://h.example/m.git//aws/vpc/peering", &old),
        ("aws-dns", "2.0.0", "git::https://h.example/top.git", &old),
        ("aws-iam", "2.0.0", "git::https://h.example/top.git", &new),
        ("bucket", "1.0.0", "acme/bucket/aws", "v6.0.1"),
    ]
    .map(|(module, number, address, revision)| PublishedSource {
        module: module.parse().unwrap(),
        number: number.parse().unwrap(),
        address: address.into(),
        revision: revision.into(),
    });
    let request =
        IdentificationRequest { registries: vec!["ours.example".into()], ..Default::default() };
    let (org, served) =
        ("acme".parse().unwrap(), [("vpc".parse().unwrap(), vec![SemVer::new(1, 0, 0)])].into());
    let index = SourceIndex::new(&request, &org, &published, &served);
    for (source, commit, expected) in [
        ("git@h.example:m//aws/vpc?ref=aws/vpc/v1.0.0", None, "vpc 1.0.0"),
        ("git@h.example:m//aws/vpc/sub?ref=v1.0.0", None, "vpc 1.0.0"),
        ("git@h.example:m//aws/vpc/peering?ref=aaaaaaa", None, "peering 1.0.0"),
        ("git@h.example:m//aws/vpc?ref=bbbbbbbb", None, "vpc 1.1.0 1.1.0-rc.1"),
        ("git@h.example:m//aws/vpc?ref=vpc-v1.1.0-rc.1", Some(&new), "vpc 1.1.0-rc.1"),
        ("git@h.example:m//aws/vpc?ref=main", Some(&old), "vpc 1.0.0"),
        ("git@h.example:m//aws/vpc?ref=v1.0.0", Some(&"c".repeat(40)), "vpc unpublished"),
        ("git@h.example:m//aws/vpc?ref=dns/v1.0.0", None, "vpc unpublished"),
        ("git@h.example:m//aws/vpc", None, "vpc unpublished"),
        ("git@h.example:m//gcp/vpc?ref=gcp/vpc/v1.0.0", None, "outside"),
        ("git@h.example:m//aws/vpc2?ref=v1.0.0", None, "outside"),
        ("git@h.example:top?ref=aws/iam/v2.0.0", None, "aws-iam 2.0.0"),
        ("tfr:///acme/bucket/aws?version=6.0.1", None, "bucket 1.0.0"),
        ("tfr:///acme/bucket/aws?version=1.0.0", None, "bucket unpublished"),
        ("tfr://ours.example/acme/vpc/any?version=1.0.0", None, "vpc 1.0.0"),
        ("tfr://other.example/acme/vpc/any?version=1.0.0", None, "vpc lookalike"),
    ] {
        let parsed =
            RemoteSource { commit: commit.cloned(), ..RemoteSource::parse(source, None).unwrap() };
        let found = match index.identify(&parsed) {
            Identification::Published { module_id, versions } => {
                format!("{module_id} {}", versions.iter().join(" "))
            }
            Identification::Unpublished { module_id } => format!("{module_id} unpublished"),
            Identification::Lookalike { module_id } => format!("{module_id} lookalike"),
            Identification::Outside => "outside".into(),
        };
        assert_eq!(found, expected, "{source}");
    }
}
