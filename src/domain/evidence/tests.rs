use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;

use super::*;
use crate::domain::Slug;
use crate::domain::packages::tests::package_of;
use crate::domain::packages::{Package, sha256, text_sha256};
use crate::error::Result;

/// Offers every version as a candidate for any evidence.
#[derive(Default)]
struct Shelf {
    versions: Vec<PublishedSource>,
    packages: HashMap<String, Package>,
}

impl VersionLookup for Shelf {
    fn versions_of(&mut self, module: &Slug) -> Result<Rc<Vec<PublishedSource>>> {
        Ok(Rc::new(self.versions.iter().filter(|it| it.module == *module).cloned().collect()))
    }

    fn versions_with_digest(&mut self, digest: &str) -> Result<Rc<Vec<PublishedSource>>> {
        Ok(Rc::new(self.versions.iter().filter(|it| it.digest == digest).cloned().collect()))
    }

    fn versions_like(&mut self, _: &Evidence) -> Vec<(PublishedSource, String)> {
        self.versions.iter().map(|it| (it.clone(), it.module.to_string())).collect()
    }

    fn hashes(&mut self, package_id: &str) -> Result<Rc<PackageHashes>> {
        Ok(Rc::new(PackageHashes::of(&self.packages[package_id])))
    }
}

impl Shelf {
    fn add(&mut self, name: &str, address: &str, revision: &str, files: &[(&str, &str)]) {
        let (module, number) = name.split_once(' ').unwrap();
        self.packages.insert(name.into(), package_of(module, files));
        self.versions.push(PublishedSource {
            module: module.parse().unwrap(),
            number: number.parse().unwrap(),
            address: address.into(),
            revision: revision.into(),
            digest: format!("digest of {name}"),
            package_id: (!files.is_empty()).then(|| name.into()),
        });
    }

    fn identify(&mut self, evidence: &Evidence) -> String {
        let (org, published) = ("acme".parse().unwrap(), self.versions.clone());
        let served = published.iter().cloned().into_group_map_by(|it| it.module.clone());
        match evidence.identify(&SourceIndex::new(&org, &published, &served), self).unwrap() {
            found @ Identification::Published { .. } => {
                let line = |it: &Slug| format!("{it} {}", found.numbers_of(it).iter().join(" "));
                found.modules().into_iter().map(line).join(", ")
            }
            Identification::Matched { candidates, is_copy, may_differ } => format!(
                "{} {}{}",
                if is_copy { "copy of" } else { "like" },
                candidates.iter().map(|it| &it.semantic_version).join(" "),
                if may_differ { ", which differ" } else { "" }
            ),
            Identification::Modified { version, paths, are_leftovers, .. } => {
                let verb = if are_leftovers { "keeps" } else { "differs in" };
                format!("{version} {verb} {}", paths.join(" "))
            }
            Identification::Unpublished { module_id } => format!("{module_id} unpublished"),
            Identification::Lookalike { module_id } => format!("{module_id} lookalike"),
            Identification::Outside => "outside".into(),
        }
    }
}

/// After a space, `source` may have the letter that its commit is made of.
fn evidence(source: &str, files: &[(&str, &str)]) -> Evidence {
    let (address, commit) = source.split_once(' ').unwrap_or((source, ""));
    let commit = Some(commit.repeat(40)).filter(|it| !it.is_empty());
    let hash = |text: &str| text_sha256(text.as_bytes()).unwrap_or_else(|| sha256(text.as_bytes()));
    Evidence {
        source: RemoteSource::parse(address, None).map(|it| RemoteSource { commit, ..it }),
        files: files
            .iter()
            .map(|(path, text)| (path.to_string(), short_hash(&hash(text))))
            .collect(),
        is_our_registry: address.contains("ours.example").then_some(true),
        ..Evidence::default()
    }
}

#[test]
fn places_decide_and_names_do_not() {
    let ([old, new], mut shelf) = (["a", "b"].map(|it| it.repeat(40)), Shelf::default());
    for (name, address, revision) in [
        ("vpc 1.0.0", "git::https://h.example/m.git//aws/vpc", &*old),
        ("vpc 1.1.0-rc.1", "git::https://h.example/m.git//aws/vpc", &new),
        ("vpc 1.1.0", "git@h.example:m//aws/vpc", &new),
        ("peering 1.0.0", "git::https://h.example/m.git//aws/vpc/peering", &old),
        ("aws-dns 2.0.0", "git::https://h.example/top.git", &"d".repeat(40)),
        ("aws-iam 2.0.0", "git::https://h.example/top.git", &"e".repeat(40)),
        ("bucket 1.0.0", "acme/bucket/aws", "v6.0.1"),
    ] {
        shelf.add(name, address, revision, &[]);
    }
    for (source, expected) in [
        ("git@h.example:m//aws/vpc?ref=aws/vpc/v1.0.0", "vpc 1.0.0"),
        ("git@h.example:m//aws/vpc/sub?ref=v1.0.0", "vpc 1.0.0"),
        ("git@h.example:m//aws/vpc/peering?ref=aaaaaaa", "peering 1.0.0"),
        ("git@h.example:m//aws/vpc?ref=bbbbbbbb", "vpc 1.1.0 1.1.0-rc.1"),
        ("git@h.example:m//aws/vpc?ref=vpc-v1.1.0-rc.1 b", "vpc 1.1.0-rc.1"),
        ("git@h.example:m//aws/vpc?ref=main a", "vpc 1.0.0"),
        ("git://h.example/m//aws/vpc?ref=v1.0.0 c", "vpc unpublished"),
        ("git@h.example:m//aws/vpc?ref=dns/v1.0.0", "vpc unpublished"),
        ("git@h.example:m//aws/vpc", "vpc unpublished"),
        ("git@h.example:m//gcp/vpc?ref=gcp/vpc/v1.0.0", "outside"),
        ("git@h.example:m//aws/vpc2?ref=v1.0.0", "outside"),
        ("git@h.example:top?ref=aws/iam/v2.0.0", "aws-iam 2.0.0"),
        ("git@mirror.example:m//aws/vpc?ref=main a", "copy of 1.0.0"),
        ("git@mirror.example:m//gcp/vpc?ref=main a", "outside"),
        ("tfr:///acme/bucket/aws?version=6.0.1", "bucket 1.0.0"),
        ("tfr:///acme/bucket/aws?version=1.0.0", "bucket unpublished"),
        ("tfr://ours.example/acme/vpc/any?version=1.0.0", "vpc 1.0.0"),
        ("tfr://other.example/acme/vpc/any?version=1.0.0", "vpc lookalike"),
    ] {
        assert_eq!(shelf.identify(&evidence(source, &[])), expected, "{source}");
    }
    let vendored = Evidence { digest: Some("digest of vpc 1.0.0".into()), ..Evidence::default() };
    assert_eq!(shelf.identify(&vendored), "copy of 1.0.0");
}

#[test]
fn an_address_may_be_a_version_of_several_modules() {
    let ([old, new], mut shelf) = (["a", "b"].map(|it| it.repeat(40)), Shelf::default());
    for (name, address, revision) in [
        ("net 1.0.0", "git::https://h.example/net.git", &*old),
        ("network 1.0.0", "git@h.example:net", &old),
        ("network 1.1.0", "git@h.example:net", &new),
        ("db-large 3.0.0", "acme/db/aws", "6.0.1"),
        ("db-small 1.0.0", "acme/db/aws", "6.0.1"),
        ("db-small 2.0.0", "acme/db/aws", "7.0.0"),
    ] {
        shelf.add(name, address, revision, &[]);
    }
    for (source, expected) in [
        ("git@h.example:net?ref=v1.0.0", "net 1.0.0, network 1.0.0"),
        ("git@h.example:net?ref=main a", "net 1.0.0, network 1.0.0"),
        ("git@h.example:net?ref=v1.1.0 b", "network 1.1.0"),
        ("git@h.example:net?ref=v2.0.0", "net unpublished"),
        ("tfr:///acme/db/aws?version=6.0.1", "db-large 3.0.0, db-small 1.0.0"),
    ] {
        assert_eq!(shelf.identify(&evidence(source, &[])), expected, "{source}");
    }
    for (range, expected) in [(">= 6", "3.0.0 2.0.0 1.0.0"), (">= 7", "2.0.0")] {
        let ranged = Evidence { range: Some(range.into()), ..evidence("tfr:///acme/db/aws", &[]) };
        assert_eq!(shelf.identify(&ranged), format!("like {expected}, which differ"));
    }
}

/// 1.1.0 changes only a script, and 1.2.0 adds a file.
fn net() -> Shelf {
    let mut shelf = Shelf::default();
    for (number, commit, script, last) in [
        ("1.0.0", "a", "old", ("net/z.md", "")),
        ("1.1.0", "b", "new", ("net/z.md", "")),
        ("1.2.0", "c", "new", ("net/z.tf", "z")),
    ] {
        let files = [
            ("lib/a.tf", "a"),
            ("net/.env.tpl", number),
            ("net/main.tf", "m\n"),
            ("net/run.sh", script),
            last,
        ];
        shelf.add(&format!("net {number}"), "git@h.example:m//net", &commit.repeat(40), &files);
    }
    shelf
}

#[test]
fn the_files_decide_whatever_the_address() {
    let [main, old, new, z] =
        [("main.tf", "m\n"), ("run.sh", "old"), ("run.sh", "new"), ("z.tf", "z")];
    let cases: [(_, &[_], _); 21] = [
        ("git@h.example:m//net?ref=v1.0.0", &[main, old], "net 1.0.0"),
        ("git@h.example:m//net?ref=v1.0.0 f", &[("main.tf", "m\r\n"), old], "net 1.0.0"),
        ("git@h.example:m//net?ref=v1.0.0", &[main, old, ("out.json", "")], "net 1.0.0"),
        ("git@h.example:m//net?ref=v1.1.0", &[main, old], "1.1.0 differs in run.sh"),
        ("git@h.example:m//net?ref=v1.1.0", &[main, z], "1.1.0 differs in z.tf"),
        ("git@h.example:m//net?ref=v1.2.0", &[main], "1.2.0 differs in z.tf"),
        (
            "git@h.example:m//net?ref=v1.0.0",
            &[("../lib/a.tf", "b"), main],
            "1.0.0 differs in ../lib/a.tf",
        ),
        ("git@h.example:m//net?ref=v1.0.0", &[("_package/lib/a.tf", "a"), main], "net 1.0.0"),
        ("git@h.example:m//net?ref=main f", &[main, new], "like 1.1.0"),
        ("git@h.example:m//net?ref=main f", &[("main.tf", "next")], "net unpublished"),
        ("git@fork.example:m//net?ref=main", &[main, old], "copy of 1.0.0"),
        ("git@fork.example:m//net?ref=v1.1.0", &[main], "copy of 1.1.0"),
        ("./vendored", &[main], "copy of 1.1.0 1.0.0, which differ"),
        ("./vendored", &[main, z], "copy of 1.2.0"),
        ("./vendored", &[main, ("mine.tf", ""), old], "copy of 1.0.0"),
        ("./vendored", &[("main.tf", "mine")], "outside"),
        ("./vendored", &[main, ("run.sh", "written")], "copy of 1.1.0 1.0.0"),
        ("./vendored", &[main, new, (".env.tpl", "1.1.0")], "copy of 1.1.0"),
        ("./vendored", &[main, ("run.sh", "written"), (".env.tpl", "1.0.0")], "copy of 1.0.0"),
        ("git@h.example:m//net?ref=v1.0.0 a", &[main, ("run.sh", "written")], "net 1.0.0"),
        ("git@h.example:m//net?ref=v1.0.0 a", &[main, new], "1.0.0 differs in run.sh"),
    ];
    for (source, files, expected) in cases {
        assert_eq!(net().identify(&evidence(source, files)), expected, "{source} {files:?}");
    }
}

#[test]
fn in_terragrunts_directory_only_another_versions_files_count_as_extra() {
    let [main, new, z] = [("main.tf", "m\n"), ("run.sh", "new"), ("z.tf", "z")];
    let cases: [(_, &[_], _); 4] = [
        ("git@h.example:m//net?ref=v1.1.0", &[main, new, ("backend.tf", "")], "net 1.1.0"),
        ("git@h.example:m//net?ref=v1.1.0", &[main, new, z], "1.1.0 keeps z.tf"),
        ("git@fork.example:m//net?ref=main b", &[main, new, z], "1.1.0 keeps z.tf"),
        ("./archive", &[main, new, z, ("backend.tf", "")], "copy of 1.2.0"),
    ];
    for (source, files, expected) in cases {
        let evidence = Evidence { is_reused: true, ..evidence(source, files) };
        assert_eq!(net().identify(&evidence), expected, "{source} {files:?}");
    }
    let overwritten = Evidence {
        foreign_files: vec!["z.tf".into()],
        ..evidence("git@h.example:m//net?ref=v1.2.0", &[main])
    };
    assert_eq!(net().identify(&overwritten), "net 1.2.0");
}

#[test]
fn a_range_may_be_any_version_that_it_allows() {
    let address = evidence("tfr://ours.example/acme/net/any", &[]);
    let ranged = Evidence { range: Some(">= 1.1".into()), ..address };
    assert_eq!(net().identify(&ranged), "like 1.2.0 1.1.0, which differ");
}
