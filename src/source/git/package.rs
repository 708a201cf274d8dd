//! Working out a module's package from a commit.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Read;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::{DIRECTORY, EXECUTABLE, Repository, SUBMODULE, SYMLINK, TreeEntry, missing};
use crate::domain::Storable;
use crate::domain::packages::{
    CHUNK_BYTES, Package, PackageFile, PackageFileKind, TEXT_BYTES, below, is_for_callers,
    join_path, sha256, split_path, text_sha256,
};
use crate::domain::packages::{is_configuration, normalised};
use crate::error::{Code, Error, Result};
use crate::source::reach::paths_in_script;
use crate::{files, limits};

const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

/// A package whose contents are still in a repository.
pub struct LocalPackage {
    pub package: Package,
    pub id: String,
    /// What the store is to check it against.
    pub artifact_digest: Option<String>,
    /// The git object of each file, by its path.
    objects: HashMap<String, String>,
}

/// All that is needed of a blob, from one reading of it.
pub(super) struct BlobFacts {
    pub sha256: String,
    text_sha256: Option<String>,
    size: usize,
    chunks: Vec<String>,
    is_lfs_pointer: bool,
    paths_in_script: Vec<String>,
}

impl Repository {
    pub(super) fn facts_of(&self, object: &str) -> Result<Arc<BlobFacts>> {
        if let Some(known) = self.cache().blobs.get(object) {
            return Ok(Arc::clone(known));
        }
        let facts =
            Arc::new(self.stream(object, "blob", read_facts)?.ok_or_else(|| missing(object))?);
        self.cache().blobs.insert(object.to_owned(), Arc::clone(&facts));
        Ok(facts)
    }

    /// The inner error says why this module can have none.
    pub fn package(&self, commit: &str, directory: &str) -> Result<Result<LocalPackage, String>> {
        let mut packer = Packer {
            repository: self,
            commit,
            files: BTreeMap::new(),
            visited: HashSet::new(),
            wanted: Vec::new(),
            followed: Vec::new(),
        };
        match packer.pack(directory) {
            Err(Error { code: Code::InvalidInput | Code::TooLarge, message, .. }) => {
                Ok(Err(message))
            }
            packed => packed.map(Ok),
        }
    }

    pub fn content_of(&self, local: &LocalPackage, file: &PackageFile) -> Result<Vec<u8>> {
        let object = &local.objects[&file.path];
        self.object(object, "blob")?.ok_or_else(|| missing(object))
    }
}

fn read_facts(content: &mut dyn Read) -> std::io::Result<BlobFacts> {
    let (mut whole, mut chunk) = (Sha256::new(), Vec::new());
    content.take(CHUNK_BYTES as u64).read_to_end(&mut chunk)?;
    let is_script = chunk.starts_with(b"#!");
    let mut facts = BlobFacts {
        sha256: String::new(),
        text_sha256: None,
        size: 0,
        chunks: Vec::new(),
        is_lfs_pointer: chunk.starts_with(LFS_POINTER),
        paths_in_script: if is_script {
            paths_in_script(&files::output_text(&chunk))
        } else {
            Vec::new()
        },
    };
    let is_large = chunk.len() == CHUNK_BYTES;
    let mut start = Vec::new();
    while !chunk.is_empty() {
        if start.len() <= TEXT_BYTES {
            start.extend_from_slice(&chunk);
        }
        facts.size += chunk.len();
        facts.chunks.extend(is_large.then(|| sha256(&chunk)));
        whole.update(&chunk);
        chunk.clear();
        content.take(CHUNK_BYTES as u64).read_to_end(&mut chunk)?;
    }
    if facts.size <= CHUNK_BYTES {
        facts.chunks.clear();
    }
    facts.sha256 = hex::encode(whole.finalize());
    facts.text_sha256 = text_sha256(&start);
    Ok(facts)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Want {
    /// Whatever is at the path.
    Anything,
    /// The same, and what its Terraform files reach.
    Module,
    /// Only if it is a file, as the path is no more than a guess.
    SingleFile,
}

struct Packer<'a> {
    repository: &'a Repository,
    commit: &'a str,
    /// Each with its git object.
    files: BTreeMap<String, (PackageFile, String)>,
    visited: HashSet<(String, Want)>,
    wanted: Vec<(String, Want)>,
    /// Each directory that was read as a module, with a relative path that it holds.
    followed: Vec<(String, String)>,
}

impl Packer<'_> {
    fn pack(&mut self, directory: &str) -> Result<LocalPackage> {
        self.wanted.push((directory.into(), Want::Module));
        self.add_wanted()?;
        // A caller can name any directory below the module's, as in `//modules/role`.
        for path in self.files.keys() {
            let (parent, name) = split_path(path);
            if is_configuration(name) && below(parent, directory).is_some_and(is_for_callers) {
                self.wanted.push((parent.into(), Want::Module));
            }
        }
        self.add_wanted()?;

        // Consumers of the registry may have no right to read the rest of the repository.
        if !directory.is_empty() && self.visited.contains(&(String::new(), Want::Anything)) {
            return Err(Error::invalid(
                "it names the top of the repository, so any file there may be one of its own",
            ));
        }

        let (mut files, mut objects) = (Vec::new(), HashMap::new());
        for (path, (file, object)) in std::mem::take(&mut self.files) {
            files.push(file);
            objects.insert(path, object);
        }
        let package = Package { directory: directory.into(), files };
        package.check()?;
        self.check_paths_behind_links(&package)?;
        Ok(LocalPackage { id: package.fingerprint(), package, artifact_digest: None, objects })
    }

    fn add_wanted(&mut self) -> Result<()> {
        while let Some((path, want)) = self.wanted.pop() {
            let is_the_top = path.is_empty() && want == Want::Anything;
            if !self.visited.insert((path.clone(), want)) || is_the_top {
                continue;
            }
            if self.visited.len() > limits::MODULE_CALLS {
                return Err(Error::invalid(format!("{path} leads back to itself")));
            }
            self.add_path(&path, want)?;
            if want == Want::Module {
                self.follow_paths_in(&path)?;
            }
        }
        Ok(())
    }

    fn follow_paths_in(&mut self, directory: &str) -> Result<()> {
        for relative in self.repository.directory(self.commit, directory)?.relative_paths() {
            // What lies outside the repository is not in a clone either.
            if let Some(path) = normalised(directory, &relative.path) {
                self.wanted
                    .push((path, if relative.is_call { Want::Module } else { Want::Anything }));
                self.followed.push((directory.into(), relative.path));
            }
        }
        Ok(())
    }

    /// Adds what is at `path`, or the first link on the way there.
    fn add_path(&mut self, path: &str, want: Want) -> Result<()> {
        let id_bytes = self.commit.len() / 2;
        let (mut tree, mut reached) = (format!("{}^{{tree}}", self.commit), String::new());
        for name in path.split('/').filter(|name| !name.is_empty()) {
            let children = self.repository.children(&tree, id_bytes)?;
            let Some(entry) = children.into_iter().find(|it| it.path == name.as_bytes()) else {
                return Ok(());
            };
            reached = join_path(&reached, name);
            if entry.mode != DIRECTORY {
                return self.add_file(&reached, entry);
            }
            tree = entry.object;
        }
        if want == Want::SingleFile {
            return Ok(());
        }
        for entry in self.repository.entries(&tree, id_bytes)? {
            let name = str::from_utf8(&entry.path)
                .map_err(|_| Error::invalid(format!("a name below {path:?} is not UTF-8")))?;
            self.add_file(&join_path(path, name), entry)?;
        }
        Ok(())
    }

    fn add_file(&mut self, path: &str, entry: TreeEntry) -> Result<()> {
        if self.files.contains_key(path) {
            return Ok(());
        }
        if self.files.len() == limits::PACKAGE_FILES {
            return Err(Error::invalid(format!(
                "it has more than {} files",
                limits::PACKAGE_FILES
            )));
        }
        let kind = match &*entry.mode {
            SUBMODULE => return Err(Error::invalid(format!("{path} is a git submodule"))),
            SYMLINK => PackageFileKind::Link,
            EXECUTABLE => PackageFileKind::Executable,
            _ => PackageFileKind::File,
        };
        let facts = self.repository.facts_of(&entry.object)?;
        if facts.is_lfs_pointer {
            return Err(Error::invalid(format!("{path} is kept in Git LFS")));
        }
        let (directory, _) = split_path(path);
        let mut target = String::new();
        if kind == PackageFileKind::Link {
            let bytes = self.repository.object(&entry.object, "blob")?.unwrap_or_default();
            target = files::output_text(&bytes).into_owned();
            self.wanted.extend(normalised(directory, &target).map(|path| (path, Want::Anything)));
        }
        for relative in &facts.paths_in_script {
            self.wanted
                .extend(normalised(directory, relative).map(|path| (path, Want::SingleFile)));
        }
        let file = PackageFile {
            path: path.into(),
            kind,
            size: facts.size,
            sha256: facts.sha256.clone(),
            chunks: facts.chunks.clone(),
            target,
            text_sha256: facts.text_sha256.clone(),
        };
        self.files.insert(path.into(), (file, entry.object));
        Ok(())
    }

    /// In a clone, `..` behind a link starts from the link's target. In an archive it would not.
    fn check_paths_behind_links(&self, package: &Package) -> Result<()> {
        for (directory, relative) in &self.followed {
            let in_a_clone = package.resolve(&join_path(directory, relative));
            let in_an_archive =
                package.resolve(&normalised(directory, relative).unwrap_or_default());
            if in_a_clone != in_an_archive {
                return Err(Error::invalid(format!(
                    "{directory} is behind a link, and names {relative}"
                )));
            }
        }
        Ok(())
    }
}
