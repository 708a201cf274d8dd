//! How the files that a call loads differ from those of a version.

use std::collections::{BTreeMap, BTreeSet};

use super::Evidence;
use crate::domain::packages::{
    Package, WHOLE_PACKAGE, below, is_configuration, is_within, normalised, split_path,
};

/// Enough to tell any two files apart, and half as much to send and store.
pub fn short_hash(sha256: &str) -> String {
    sha256.chars().take(32).collect()
}

/// Whether a module is not itself without this file. The others only tell its versions apart:
/// Terragrunt does not copy hidden files, and an apply often builds an archive over the one that was there.
pub fn is_essential(path: &str) -> bool {
    let is_hidden = path.split('/').any(|name| name.starts_with('.') && name != "..");
    let name = split_path(path).1.to_lowercase();
    let is_of_the_root = name.contains(".tfvars") || name.contains(".tfstate");
    !is_hidden && !is_of_the_root && !name.ends_with(".md") && !name.ends_with(".zip")
}

/// The files of a package, as a CLI would find them.
pub struct PackageHashes {
    pub directory: String,
    pub files: BTreeMap<String, String>,
    /// The directories that hold Terraform files.
    pub module_directories: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct FileDifferences {
    /// Paths of the evidence with another content, and Terraform files that it lacks.
    pub changed: Vec<String>,
    /// Paths of the evidence that the package lacks.
    pub extra: Vec<String>,
    /// The package's files that may bear on the call, and that the evidence does not show.
    pub unseen: BTreeMap<String, String>,
}

impl FileDifferences {
    pub fn extra_configuration(&self) -> impl Iterator<Item = &String> {
        self.extra.iter().filter(|path| is_configuration(path))
    }

    /// What keeps the evidence from being that package. A module may write files beside itself,
    /// and in Terragrunt's directory any hook may.
    pub fn faults(&self, evidence: &Evidence) -> Vec<String> {
        let extra = self.extra_configuration().filter(|_| !evidence.is_reused);
        self.changed.iter().filter(|path| is_essential(path)).chain(extra).cloned().collect()
    }

    /// Whether the evidence has each of the package's Terraform files, whatever else differs.
    pub fn has_its_configuration(&self) -> bool {
        !self.changed.iter().any(|path| is_configuration(path))
    }
}

impl PackageHashes {
    pub fn of(package: &Package) -> Self {
        let (mut files, mut module_directories) = (BTreeMap::new(), BTreeSet::new());
        for (path, file) in package.without_links().unwrap_or_default() {
            if is_configuration(&path) {
                module_directories.insert(split_path(&path).0.to_owned());
            }
            files.insert(path, short_hash(file.text_sha256.as_ref().unwrap_or(&file.sha256)));
        }
        Self { directory: package.directory.clone(), files, module_directories }
    }

    /// Where a path from `directory` leads in a package.
    pub(super) fn locate(directory: &str, path: &str) -> Option<String> {
        let path = format!("/{}", normalised(directory, path)?);
        let whole_package = format!("/{WHOLE_PACKAGE}/");
        Some(path.split_once(&whole_package).map_or(&path[1..], |(_, rest)| rest).to_owned())
    }

    /// The Terraform files in one directory, by name.
    pub(super) fn configuration_in(&self, directory: &str) -> Vec<(&str, &str)> {
        let start = if directory.is_empty() { String::new() } else { format!("{directory}/") };
        let below_it = self
            .files
            .range(start..)
            .map_while(|(path, hash)| Some((below(path, directory)?, hash.as_str())));
        below_it.filter(|(name, _)| !name.contains('/') && is_configuration(name)).collect()
    }

    /// `directory` is where in the package the call would be.
    pub(super) fn compare(&self, directory: &str, evidence: &Evidence) -> FileDifferences {
        let mut differences = FileDifferences::default();
        let (mut seen, mut loaded) = (BTreeSet::new(), BTreeSet::from([directory.to_owned()]));
        for (path, hash) in &evidence.files {
            let place = Self::locate(directory, path);
            match place.as_ref().and_then(|place| self.files.get(place)) {
                None => differences.extra.push(path.clone()),
                Some(published) if published != hash => differences.changed.push(path.clone()),
                Some(_) => {}
            }
            let Some(place) = place else { continue };
            if is_configuration(path) {
                loaded.insert(split_path(&place).0.to_owned());
            }
            seen.insert(place);
        }
        seen.extend(evidence.foreign_files.iter().filter_map(|it| Self::locate(directory, it)));

        for (path, hash) in self.files.iter().filter(|(path, _)| !seen.contains(*path)) {
            if !self.bears_on(path, &loaded) {
                continue;
            }
            // A saved plan holds only the files that its CLI reads.
            let is_for_the_other_cli =
                path.contains(".tofu") || seen.contains(&with_tofu_extension(path));
            let is_loaded = is_configuration(path) && loaded.contains(split_path(path).0);
            if is_loaded && !is_for_the_other_cli {
                differences.changed.push(below(path, directory).unwrap_or(path).to_owned());
            } else if !is_configuration(path) {
                differences.unseen.insert(path.clone(), hash.clone());
            }
        }
        differences
    }

    /// A file belongs to the nearest directory above it that holds Terraform files.
    fn bears_on(&self, path: &str, loaded: &BTreeSet<String>) -> bool {
        if !is_essential(below(path, &self.directory).unwrap_or(path)) && !path.ends_with(".zip") {
            return false;
        }
        let mut directory = split_path(path).0;
        while !self.module_directories.contains(directory) && !directory.is_empty() {
            directory = split_path(directory).0;
        }
        loaded.contains(directory) || !is_within(path, &self.directory)
    }
}

/// The file that would hide this one from OpenTofu.
pub(super) fn with_tofu_extension(path: &str) -> String {
    match path.strip_suffix(".tf.json") {
        Some(stem) => format!("{stem}.tofu.json"),
        None => format!("{}.tofu", path.trim_end_matches(".tf")),
    }
}
