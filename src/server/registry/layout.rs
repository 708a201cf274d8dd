//! Where the files of a package stand in its archive.

use std::collections::HashMap;

use itertools::Itertools;

use crate::domain::packages::normalised;
use crate::domain::packages::{
    Package, PackageFile, PackageFileKind, PackageTexts, WHOLE_PACKAGE, below, is_within,
    join_path, split_path,
};
use crate::error::{Error, Result};
use crate::source::Directory;

#[derive(Clone, Copy, PartialEq)]
pub enum ArchiveLayout {
    /// Every file as it is in the repository. The address names the module's directory.
    Faithful,
    /// The module at the top. Terragrunt throws away all but the directory that an address names,
    /// so here the paths that leave the module lead into [`WHOLE_PACKAGE`].
    Flat,
}

pub struct ArchiveEntry {
    pub path: String,
    pub is_executable: bool,
    pub content: EntryContent,
}

pub enum EntryContent {
    Stored(PackageFile),
    Rewritten(Vec<u8>),
}

impl ArchiveLayout {
    /// The flat one works for any client.
    pub fn for_client(user_agent: &str, package: &Package) -> Self {
        let keeps_the_archive =
            ["Terraform/", "OpenTofu/", "octl/"].iter().any(|it| user_agent.contains(it));
        let is_safe_in_an_address =
            package.directory.chars().all(|c| c.is_ascii_alphanumeric() || "/-_.".contains(c));
        if package.reaches_outside() && keeps_the_archive && is_safe_in_an_address {
            Self::Faithful
        } else {
            Self::Flat
        }
    }

    pub fn file_name(self) -> &'static str {
        match self {
            Self::Faithful => "package.tar.gz",
            Self::Flat => "module.tar.gz",
        }
    }

    pub fn of_file_name(name: &str) -> Option<Self> {
        [Self::Faithful, Self::Flat].into_iter().find(|layout| layout.file_name() == name)
    }

    pub fn module_directory(self, package: &Package) -> &str {
        if self == Self::Faithful { &package.directory } else { "" }
    }

    pub fn entries(
        self,
        package: &Package,
        texts: impl FnOnce() -> Result<PackageTexts>,
    ) -> Result<Vec<ArchiveEntry>> {
        let files = package.without_links().map_err(Error::internal)?;
        let entry = |path: String, file: &PackageFile| ArchiveEntry {
            path,
            is_executable: file.kind == PackageFileKind::Executable,
            content: EntryContent::Stored(file.clone()),
        };
        if self == Self::Faithful {
            return Ok(files.into_iter().map(|(path, file)| entry(path, file)).collect());
        }

        let mut rewritten =
            if package.reaches_outside() { rewrite(&texts()?) } else { HashMap::new() };
        let needs_whole_package = !rewritten.is_empty();
        let mut entries = Vec::new();
        for (path, file) in &files {
            if let Some(inner) = below(path, &package.directory) {
                let mut entry = entry(inner.into(), file);
                if let Some(text) = rewritten.remove(path) {
                    entry.content = EntryContent::Rewritten(text.into());
                }
                entries.push(entry);
            }
        }
        if needs_whole_package {
            entries.extend(
                files.iter().map(|(path, file)| entry(join_path(WHOLE_PACKAGE, path), file)),
            );
        }
        Ok(entries)
    }
}

/// The new text of each of the module's files that calls something outside the module, or has a
/// `path.module`. What is made of that, as by a script, may lead outside too.
fn rewrite(texts: &PackageTexts) -> HashMap<String, String> {
    let directories = texts.files.keys().map(|path| split_path(path).0).unique();
    let mut rewritten = HashMap::new();
    for path in directories.filter(|path| is_within(path, &texts.directory)) {
        let depth = below(path, &texts.directory)
            .filter(|it| !it.is_empty())
            .map_or(0, |it| it.split('/').count());
        let base = format!("{}{}", "../".repeat(depth), join_path(WHOLE_PACKAGE, path));
        let inner = below(path, &texts.directory).unwrap_or_default();

        let directory = Directory::of_package(texts, path);
        let mut leaving = directory.relative_paths();
        leaving.retain(|relative| normalised(inner, &relative.path).is_none());
        for file in &directory.files {
            let of_file = leaving.iter().filter(|relative| relative.file.name == file.name);
            let edits = of_file.filter_map(|relative| relative.rebased(&base));
            let edits = edits.chain(file.rebased_module_paths(&base));
            let edits = edits.sorted_by_key(|(span, _)| span.start).dedup().collect_vec();
            if edits.is_empty() {
                continue;
            }
            let mut text = file.text().to_owned();
            for (span, new) in edits.into_iter().rev() {
                text.replace_range(span, &new);
            }
            rewritten.insert(join_path(path, &file.name), text);
        }
    }
    rewritten
}
