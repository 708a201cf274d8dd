//! Which directories may take markers: roots and their local children, but nothing that is released.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::domain::tags::{TagName, TagPattern};
use crate::domain::versions::RemoteSource;
use crate::estate::roots::discovery::{can_run_alone, is_library_module, local_child};
use crate::estate::roots::terragrunt::WrittenSource;
use crate::estate::roots::unit::local_directory;
use crate::source::{Directory, Repository};

pub struct MigrationScope {
    pub roots: Vec<PathBuf>,
    used_by_roots: HashSet<PathBuf>,
    released: HashSet<PathBuf>,
}

/// A directory's files, and its source if it is a Terragrunt unit that has one.
pub type Scanned = (Directory, Option<WrittenSource>);

impl MigrationScope {
    pub fn of(top: &Path, scanned: &[Scanned], pattern: Option<&TagPattern>) -> Self {
        let children_of = |(directory, unit): &Scanned| {
            let own = unit
                .as_ref()
                .and_then(|it| local_directory(&directory.path, it))
                .filter(|it| *it != directory.path);
            (
                directory.path.clone(),
                directory.calls().filter_map(|call| local_child(call)?.ok()).chain(own).collect(),
            )
        };
        let children: HashMap<PathBuf, Vec<PathBuf>> = scanned.iter().map(children_of).collect();
        let with_children = |mut open: Vec<PathBuf>| {
            let mut reached = HashSet::new();
            while let Some(dir) = open.pop() {
                open.extend(
                    children
                        .get(&dir)
                        .filter(|_| !reached.contains(&dir))
                        .into_iter()
                        .flatten()
                        .cloned(),
                );
                reached.insert(dir);
            }
            reached
        };
        let released = with_children(released_directories(top, scanned, pattern));
        let called: HashSet<_> = children.values().flatten().collect();
        let is_root = |it: &&Directory| {
            !called.contains(&it.path)
                && !released.contains(&it.path)
                && !is_library_module(top, it)
        };
        let roots: Vec<_> =
            scanned.iter().map(|(it, _)| it).filter(is_root).map(|it| it.path.clone()).collect();
        Self { used_by_roots: with_children(roots.clone()), roots, released }
    }

    pub fn obstacle(&self, dir: &Path) -> Option<&'static str> {
        if self.released.contains(dir) {
            return Some(
                "it is in a module that is released, whose consumers could not install a marker",
            );
        }
        (!self.used_by_roots.contains(dir))
            .then_some("it is in a module that no root calls by a local path")
    }
}

/// Those that a tag names, and those that are called by this repository's own address.
fn released_directories(
    top: &Path,
    scanned: &[Scanned],
    pattern: Option<&TagPattern>,
) -> Vec<PathBuf> {
    let Ok(repository) = Repository::open(top) else { return Vec::new() };
    let names = repository.tags().filter_map(|tag| TagName::read(tag, pattern));
    let mut paths: HashSet<String> = HashSet::new();
    for name in names {
        paths.extend(name.module.map(|it| format!("modules/{it}")));
        paths.insert(name.directory.unwrap_or_default());
    }
    let own =
        repository.remote_url().and_then(|url| RemoteSource::parse(&format!("git::{url}"), None));
    let written = scanned.iter().flat_map(|(directory, unit)| {
        let calls = directory.calls().filter_map(|call| call.argument("source")?.string());
        calls.chain(unit.as_ref().and_then(|it| it.address.clone()))
    });
    let remote = written.filter_map(|source| RemoteSource::parse(&source, None));
    paths.extend(
        remote
            .filter(|it| own.as_ref().is_some_and(|own| own.package == it.package))
            .map(|it| it.directory),
    );
    // Roots are tagged too, to deploy them.
    let is_released = |it: &&Directory| {
        paths.contains(&crate::estate::relative(&repository.dir, &it.path)) && !can_run_alone(it)
    };
    scanned.iter().map(|(it, _)| it).filter(is_released).map(|it| it.path.clone()).collect()
}
