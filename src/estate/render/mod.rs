//! The files that a root should have, and bringing the disk in line with them.

mod guard;
mod stub;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;

use super::file_names::{GUARD, OVERRIDE, STUBS, TOFU_OVERRIDE};
use super::roots::choice::SourceChoice;
use super::roots::loaded::{CARRIER_VARIABLE, LoadedCall};
use super::roots::root::ResolvedCall;
use super::{Estate, Findings, Root};
use crate::error::Result;
use crate::estate::file_names::CARRIER;
use crate::files;
use crate::format::hcl::write::{Expression, block};
use crate::format::json;
use crate::source::{Directory, GENERATED, Readers, is_generated};

fn header() -> String {
    format!("{GENERATED}. Do not edit or commit it.\n")
}

/// The next run removes it as a leftover, so it never outlives the code that it describes.
pub fn write_carrier(dir: &Path, loaded: &[LoadedCall]) -> Result<()> {
    let default = [("default", Expression::text(json::to_string(&loaded)))];
    files::write_generated(
        &dir.join(CARRIER),
        &(header() + &block("variable", &[CARRIER_VARIABLE], default)),
    )
}

/// What some roots want on disk.
#[derive(Default)]
pub struct GeneratedFiles {
    /// Each file's text, and the root that wants it.
    wanted: BTreeMap<PathBuf, (String, String)>,
    /// Generated files that are there now.
    found: BTreeSet<PathBuf>,
}

impl GeneratedFiles {
    pub fn for_root(estate: &Estate, root: &Root, findings: &mut Findings) -> Self {
        let mut changes = Self::default();
        let mut by_directory = root.calls.iter().into_group_map_by(|it| &it.call().directory.path);
        for directory in &root.directories {
            let calls = by_directory.remove(&directory.path).unwrap_or_default();
            changes.add_directory(root, directory, &calls, findings);
        }
        stub::check_imports(root, findings);
        changes.found.extend(
            guard::listed_in(&root.paths.work.join(GUARD))
                .filter(|path| holds_generated(path) == Some(true)),
        );
        if !changes.wanted.is_empty()
            && let Some(text) = findings.attempt(guard::render(
                estate,
                root,
                changes.wanted.iter().map(|(path, (text, _))| (&**path, &**text)),
            ))
        {
            changes.wanted.insert(root.paths.work.join(GUARD), (text, root.name.clone()));
        }
        for path in changes
            .wanted
            .keys()
            .filter(|path| !changes.found.contains(*path) && holds_generated(path) == Some(false))
        {
            findings.errors.push(format!(
                "{}:1: this file is hand-written, and is in the way. Rename it; a name like \
                 local_override.tf is still an override.",
                files::shown(path)
            ));
        }
        changes
    }

    fn add_directory(
        &mut self,
        root: &Root,
        directory: &Directory,
        calls: &[&ResolvedCall],
        findings: &mut Findings,
    ) {
        self.found.extend(directory.generated.iter().map(|name| directory.path.join(name)));
        let stubs = fs::read_dir(directory.path.join(STUBS))
            .into_iter()
            .flatten()
            .flatten()
            .map(|stub| stub.path().join("main.tf"));
        self.found.extend(stubs.filter(|path| holds_generated(path) == Some(true)));

        let mut want = |path, text| self.wanted.insert(path, (text, root.name.clone()));
        let mut blocks: BTreeMap<_, (&ResolvedCall, Option<String>)> = BTreeMap::new();
        for &it in calls {
            let text = it.is_overridden().then(|| override_block(it));
            // A child that is called twice has one override file for both.
            match blocks.get(&it.position) {
                Some((other, known)) if *known != text => {
                    findings.errors.push(format!(
                        "{}: {} and {} are the same block, and cannot be treated differently",
                        it.call().place(""),
                        other.key,
                        it.key
                    ));
                }
                Some(_) => {}
                None => _ = blocks.insert(it.position, (it, text)),
            }
        }
        blocks.retain(|_, (_, text)| text.is_some());
        for (it, _) in blocks.values() {
            check_rivals(it, findings);
            if it.choice == SourceChoice::Skipped {
                want(
                    directory.path.join(STUBS).join(it.call().name()).join("main.tf"),
                    header() + &stub::render(it),
                );
            }
        }

        let seen_by = |reads: fn(Readers) -> bool| {
            let visible = blocks.values().filter(|(it, _)| reads(it.call().file.readers));
            visible
                .filter_map(|(_, text)| text.as_ref())
                .map(|text| format!("\n{text}"))
                .collect::<String>()
        };
        let (terraform, tofu) =
            (seen_by(|readers| readers.terraform), seen_by(|readers| readers.tofu));
        if tofu != terraform {
            want(directory.path.join(TOFU_OVERRIDE), header() + &tofu);
        } else if !tofu.is_empty() && directory.files.iter().any(|file| file.name == TOFU_OVERRIDE)
        {
            findings.errors.push(format!(
                "{}:1: OpenTofu would read this file in place of {OVERRIDE}. Rename it.",
                files::shown(&directory.path.join(TOFU_OVERRIDE))
            ));
        }
        if !terraform.is_empty() {
            want(directory.path.join(OVERRIDE), header() + &terraform);
        }
    }

    /// Roots that share a local child must agree on it.
    pub fn merge(&mut self, other: Self, findings: &mut Findings) {
        self.found.extend(other.found);
        for (path, (text, root)) in other.wanted {
            match self.wanted.get(&path) {
                Some((known, first)) if *known != text => findings.errors.push(format!(
                    "{}: {first} and {root} share this module but need different versions or \
                     skips in it. Generate each just before its plan.",
                    files::shown(&path)
                )),
                _ => _ = self.wanted.insert(path, (text, root)),
            }
        }
    }

    fn outdated(&self) -> Vec<(&PathBuf, &String)> {
        let differs = |(path, text): &(&PathBuf, &String)| {
            fs::read(path).ok().as_deref() != Some(text.as_bytes())
        };
        self.wanted.par_iter().map(|(path, (text, _))| (path, text)).filter(differs).collect()
    }

    fn leftovers(&self) -> impl Iterator<Item = &PathBuf> {
        self.found.iter().filter(|path| !self.wanted.contains_key(*path))
    }

    /// The files that no longer do their job.
    pub fn stale(&self) -> Vec<&PathBuf> {
        self.outdated().into_iter().map(|(path, _)| path).chain(self.leftovers()).collect()
    }

    /// Two steps in place of `apply`: all files, with guards that fail every plan, and then the real
    /// guards. Whatever is interrupted between the two stays guarded.
    pub fn with_failing_guards(mut self) -> (Self, Self) {
        let mut guards = Self::default();
        for (path, wanted) in self.wanted.iter_mut().filter(|(path, _)| path.ends_with(GUARD)) {
            guards.wanted.insert(path.clone(), wanted.clone());
            wanted.0 += guard::UNCHECKED;
        }
        (self, guards)
    }

    /// The changes that would undo `apply`.
    pub fn reversal(&self) -> Self {
        let changed = self.outdated().into_iter().map(|(path, _)| path).chain(self.leftovers());
        let before = changed.filter_map(|path| {
            Some((
                path.clone(),
                (files::Document::decode(&fs::read(path).ok()?).text, String::new()),
            ))
        });
        Self {
            wanted: before.collect(),
            found: self.outdated().into_iter().map(|(path, _)| path.clone()).collect(),
        }
    }

    /// Returns how many files changed. Guards go last, so an interrupted run still fails the plan.
    pub fn apply(&self) -> Result<usize> {
        let (guards, others): (Vec<_>, Vec<_>) =
            self.outdated().into_iter().partition(|(path, _)| path.ends_with(GUARD));
        others.par_iter().try_for_each(|(path, text)| files::write_generated(path, text))?;
        for path in self.leftovers() {
            fs::remove_file(path).map_err(|cause| files::failure("remove", path, &cause))?;
            if path.ends_with("main.tf") {
                // These fail, as they should, while anything else is in them.
                path.ancestors().skip(1).take(2).for_each(|dir| _ = fs::remove_dir(dir));
            }
        }
        guards.par_iter().try_for_each(|(path, text)| files::write_generated(path, text))?;
        Ok(guards.len() + others.len() + self.leftovers().count())
    }
}

/// `None` if there is no such file.
fn holds_generated(path: &Path) -> Option<bool> {
    fs::read(path).ok().map(|bytes| is_generated(&files::Document::decode(&bytes).text))
}

fn override_block(it: &ResolvedCall) -> String {
    let source = it.source();
    // `version` is only for registry sources.
    let has_version =
        it.version().is_some() || source.is_some() && it.call().argument("version").is_some();
    let version = has_version.then(|| ("version", Expression::Literal(it.version().into())));
    let inputs = it.inputs.0.iter().map(|(name, value)| (name.as_str(), value.clone()));
    let comment = match &it.choice {
        SourceChoice::Version { tag, commit: Some(_), .. } => {
            format!("# {tag}, at its published commit\n")
        }
        _ => String::new(),
    };
    comment
        + &block(
            "module",
            &[it.call().name()],
            source
                .map(|source| ("source", Expression::text(source)))
                .into_iter()
                .chain(version)
                .chain(inputs),
        )
}

/// Override files apply in order of name, and the last one wins in silence.
fn check_rivals(it: &ResolvedCall, findings: &mut Findings) {
    let ours =
        it.source().map(|_| "source").into_iter().chain(it.inputs.0.keys().map(String::as_str));
    for name in ours {
        let later = it
            .call()
            .layers()
            .filter(|layer| layer.file.is_override && layer.file.name.as_str() > OVERRIDE);
        for rival in later.filter(|layer| layer.own_argument(name).is_some()) {
            findings.errors.push(format!(
                "{}: this {name} would win over the one in {OVERRIDE}. Remove it.",
                rival.place(name)
            ));
        }
    }
}
