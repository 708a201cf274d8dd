//! The keys under which evidence and versions find each other, whichever of them comes first.
//!
//! They are stored, so their spelling never changes. A shared key only makes a candidate.

use std::collections::BTreeSet;

use super::comparison::with_tofu_extension;
use super::{Evidence, PackageHashes, as_served};
use crate::domain::packages::{Package, below, is_for_callers, sha256, split_path};
use crate::domain::versions::address::is_commit_id;
use crate::domain::versions::{RemoteSource, Version};
use crate::domain::{OrgId, Slug};

fn of_file(hash: &str) -> String {
    format!("file {hash}")
}

pub fn of_digest(digest: &str) -> String {
    format!("digest {digest}")
}

fn of_commit(commit: &str) -> String {
    format!("commit {commit}")
}

fn of_place(package: &str, directory: &str) -> String {
    format!("place {}", sha256(format!("{package}//{directory}").as_bytes()))
}

fn of_module(module: &Slug) -> String {
    format!("module {module}")
}

/// For a call that is settled, which the later versions of its module must not find again.
pub fn only_for_new_modules(key: &str) -> String {
    format!("first {key}")
}

/// What finds a version by its content, each with the directory of its package that it stands for.
pub fn of_content(version: &Version, package: Option<&Package>) -> BTreeSet<(String, String)> {
    let mut keys = BTreeSet::new();
    if !version.artifact_digest.is_empty() {
        let directory = package.map(|it| it.directory.clone()).unwrap_or_default();
        keys.insert((of_digest(&version.artifact_digest), directory));
    }
    let Some(package) = package else {
        if is_commit_id(&version.source_revision) {
            keys.insert((of_commit(&version.source_revision), String::new()));
        }
        return keys;
    };
    let hashes = PackageHashes::of(package);
    let size_of = |hash: &str| {
        let has_it = |sha256: &String| sha256.starts_with(hash);
        let mut files = package.files.iter();
        files.find(|it| has_it(it.text_sha256.as_ref().unwrap_or(&it.sha256))).map(|it| it.size)
    };
    for directory in &hashes.module_directories {
        let is_callable = *directory == package.directory
            || below(directory, &package.directory).is_some_and(is_for_callers);
        if !is_callable {
            continue;
        }
        // The largest file that each CLI reads is the least likely to be another module's too.
        let files = hashes.configuration_in(directory);
        let is_hidden_from_tofu = |name: &str| {
            let twin = with_tofu_extension(name);
            files.iter().any(|(other, _)| *other == twin)
        };
        let for_terraform = files.iter().filter(|(name, _)| !name.contains(".tofu"));
        let for_tofu = files.iter().filter(|(name, _)| !is_hidden_from_tofu(name));
        let largest = [
            for_terraform.max_by_key(|(_, hash)| size_of(hash)),
            for_tofu.max_by_key(|(_, hash)| size_of(hash)),
        ];
        for (_, hash) in largest.into_iter().flatten() {
            keys.insert((of_file(hash), directory.clone()));
        }
    }
    keys
}

/// What finds the recorded calls whose address may name a version.
pub fn of_address(version: &Version, module_source: &str) -> Vec<String> {
    let source = RemoteSource::parse(module_source, None);
    let place = source.map(|it| of_place(&it.package, &it.directory));
    let commit = Some(&version.source_revision).filter(|it| is_commit_id(it));
    let keys = place.into_iter().chain(commit.map(|it| of_commit(it)));
    keys.chain([of_module(&version.module_slug)]).collect()
}

impl Evidence {
    pub fn content_keys(&self) -> Vec<String> {
        let files = self.configuration().map(of_file);
        files.chain(self.digest.as_deref().map(of_digest)).chain(self.commit_key()).collect()
    }

    pub fn commit_key(&self) -> Option<String> {
        self.source.as_ref().and_then(RemoteSource::known_commit).map(of_commit)
    }

    pub fn address_keys(&self, org: &OrgId) -> Vec<String> {
        let Some(source) = &self.source else { return Vec::new() };
        let mut keys = vec![of_place(&source.package, "")];
        let mut directory = source.directory.as_str();
        while !directory.is_empty() {
            keys.push(of_place(&source.package, directory));
            directory = split_path(directory).0;
        }
        keys.extend(as_served(source, org).map(|module| of_module(&module)));
        keys
    }
}
