//! Reading a git repository through plumbing commands, which no user setting reformats.
//!
//! Names from users never reach git as revisions: a tag is looked up in the list of tags, and a
//! path follows `--` with pathspec magic off.

mod history;
mod objects;
mod package;
mod scratch;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use itertools::Itertools;
use jiff::Timestamp;

use self::history::HistoryCache;
use self::objects::ObjectReader;
use self::package::BlobFacts;
pub use self::package::LocalPackage;
pub use self::scratch::{ArchivedFile, ScratchRepository};
use super::directory::ReadFile;
use super::{Directory, Interface};
use crate::domain::SemVer;
use crate::domain::packages::DirectoryDigest;
use crate::domain::packages::is_configuration;
use crate::domain::tags::TagName;
use crate::domain::versions::address::is_commit_id;
use crate::error::{Code, Error, Result};
use crate::files;

pub struct Repository {
    /// The top of the working tree, or the directory of a bare repository.
    pub dir: PathBuf,
    tags: BTreeMap<String, TagRef>,
    pub is_shallow: bool,
    remote_url: OnceLock<Option<String>>,
    objects: Mutex<Option<ObjectReader>>,
    cache: Mutex<ObjectCache>,
}

/// By object id, so that what one tag shares with the next is worked out once.
#[derive(Default)]
struct ObjectCache {
    blobs: HashMap<String, Arc<BlobFacts>>,
    history: HistoryCache,
    /// By commit and path: of a release, the one before it, and in a backfill the one after it.
    interfaces: VecDeque<([String; 2], Arc<Interface>)>,
    /// By what stands before and after the number.
    series: HashMap<[String; 2], Arc<[(SemVer, String)]>>,
    /// Also by the file's name, and its `.tofu` siblings.
    files: HashMap<[String; 3], ReadFile>,
    parsed_bytes: usize,
}

/// Parsed files are forgotten once their sources are this large.
const MOST_PARSED_BYTES: usize = 8 << 20;
const DIRECTORY: &str = "40000";

struct TagRef {
    object: String,
    is_annotated: bool,
    /// `None` for a tag of a tag, or of something that is no commit.
    commit: Option<String>,
}

struct TreeEntry {
    mode: String,
    object: String,
    /// Relative to the directory that was listed.
    path: Vec<u8>,
}

const SUBMODULE: &str = "160000";
const EXECUTABLE: &str = "100755";
const SYMLINK: &str = "120000";

fn failure(cause: impl std::fmt::Display) -> Error {
    Error::new(Code::Unavailable, format!("git failed: {cause}"))
        .hint("Check that git 2.33 or later is installed, and that the directory is a clone.")
}

fn missing(name: &str) -> Error {
    Error::invalid(format!("{name} is missing from the repository, or links outside it"))
}

impl TreeEntry {
    /// A tree is a series of `<mode> <name>`, a NUL and an object id. Returns what follows too.
    fn parse(raw: &[u8], id_bytes: usize) -> Option<(Self, &[u8])> {
        let (head, rest) = raw.split_at(memchr::memchr(0, raw)?);
        let (mode, name) = head.split_at(memchr::memchr(b' ', head)?);
        let (id, rest) = rest[1..].split_at_checked(id_bytes)?;
        // Old trees hold other permissions, which git lists as one of these two.
        let mode = match u32::from_str_radix(str::from_utf8(mode).ok()?, 8).ok()? {
            mode if mode >> 12 != 0o10 => mode & 0o170_000,
            mode if mode & 0o100 == 0 => 0o100_644,
            _ => 0o100_755,
        };
        Some((
            Self { mode: format!("{mode:o}"), object: hex::encode(id), path: name[1..].to_vec() },
            rest,
        ))
    }
}

impl Repository {
    /// Without its tags.
    fn unread(dir: &Path) -> Self {
        Self {
            dir: dir.into(),
            tags: BTreeMap::new(),
            is_shallow: false,
            remote_url: OnceLock::new(),
            objects: Mutex::default(),
            cache: Mutex::default(),
        }
    }

    pub fn open(dir: &Path) -> Result<Self> {
        let mut repository = Self::unread(dir);
        repository.dir.push(
            repository
                .text(&["rev-parse", "--show-cdup"])
                .map_err(|error| error.at(dir.display()))?,
        );
        repository.is_shallow =
            repository.text(&["rev-parse", "--is-shallow-repository"])? == "true";
        let listing = repository.text(&[
            "for-each-ref",
            "--format=%(refname:strip=2) %(objecttype) %(objectname) %(*objecttype) %(*objectname)",
            "refs/tags",
        ])?;
        let parse = |line: &str| {
            let (name, object, is_annotated, commit) =
                match line.split_whitespace().collect::<Vec<_>>()[..] {
                    [name, "commit", object] => (name, object, false, Some(object)),
                    [name, "tag", object, "commit", commit] => (name, object, true, Some(commit)),
                    [name, kind, object, ..] => (name, object, kind == "tag", None),
                    _ => return None,
                };
            Some((
                name.into(),
                TagRef { object: object.into(), is_annotated, commit: commit.map(String::from) },
            ))
        };
        repository.tags = listing.lines().filter_map(parse).collect();
        Ok(repository)
    }

    fn git(&self, args: &[&str]) -> Command {
        let mut command = Command::new("git");
        command
            .arg("-C")
            .arg(&self.dir)
            .args(["--literal-pathspecs", "--no-replace-objects"])
            .args(args);
        // A git hook sets these for its own repository, and they would beat `-C`.
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").stdin(Stdio::null());
        command
    }

    fn bytes(&self, args: &[&str]) -> Result<Vec<u8>> {
        let output = self.git(args).output().map_err(failure)?;
        if output.status.success() {
            Ok(output.stdout)
        } else {
            Err(failure(files::output_text(&output.stderr).trim()))
        }
    }

    fn text(&self, args: &[&str]) -> Result<String> {
        Ok(files::output_text(&self.bytes(args)?).trim_end().to_owned())
    }

    fn stream<T>(
        &self,
        name: &str,
        kind: &str,
        read: impl FnOnce(&mut dyn Read) -> std::io::Result<T>,
    ) -> Result<Option<T>> {
        let mut slot = self.objects.lock().unwrap_or_else(PoisonError::into_inner);
        let start = || ObjectReader::start(self.git(ObjectReader::ARGUMENTS));
        let mut reader = slot.take().map_or_else(start, Ok).map_err(failure)?;
        let found = reader.read(name, kind, read).map_err(failure)?;
        *slot = Some(reader);
        Ok(found)
    }

    fn object(&self, name: &str, kind: &str) -> Result<Option<Vec<u8>>> {
        self.stream(name, kind, |content| {
            let mut bytes = Vec::new();
            content.read_to_end(&mut bytes).map(|_| bytes)
        })
    }

    fn cache(&self) -> MutexGuard<'_, ObjectCache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.tags.keys().map(String::as_str)
    }

    /// The stable tags that are spelt like `tag`, highest number first.
    pub fn stable_siblings(&self, tag: &TagName) -> Arc<[(SemVer, String)]> {
        let list = || {
            let numbered =
                self.tags().filter_map(|it| Some((tag.number_of_sibling(it)?, it.to_owned())));
            numbered
                .filter(|(number, _)| !number.is_prerelease())
                .sorted_by(|a, b| b.0.precedence(&a.0))
                .collect()
        };
        Arc::clone(self.cache().series.entry(tag.series.clone()).or_insert_with(list))
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.contains_key(tag)
    }

    fn tag_ref(&self, tag: &str) -> Result<&TagRef> {
        self.tags.get(tag).ok_or_else(|| {
            Error::invalid(format!("the repository has no tag {tag:?}"))
                .hint("Check the name, or run `git fetch --tags`.")
        })
    }

    pub fn commit_of(&self, tag: &str) -> Result<String> {
        let TagRef { object, commit, .. } = self.tag_ref(tag)?;
        if let Some(commit) = commit {
            return Ok(commit.clone());
        }
        let peeled = format!("{object}^{{commit}}");
        self.text(&["rev-parse", "--verify", "--quiet", &peeled])
            .map_err(|_| Error::invalid(format!("the tag {tag} does not point at a commit")))
    }

    pub fn has_commit(&self, commit: &str) -> bool {
        is_commit_id(commit)
            && matches!(self.object(&format!("{commit}^{{commit}}"), "commit"), Ok(Some(_)))
    }

    pub fn commit_time(&self, commit: &str) -> Result<Timestamp> {
        let raw = self.object(commit, "commit")?.ok_or_else(|| missing(commit))?;
        let text = files::output_text(&raw);
        let committer = text.lines().find(|line| line.starts_with("committer "));
        // The line ends with the seconds and the time zone.
        let seconds = committer.and_then(|line| line.rsplit(' ').nth(1)?.parse().ok());
        (seconds.and_then(|seconds| Timestamp::from_second(seconds).ok()))
            .ok_or_else(|| Error::invalid(format!("the commit {commit} has no valid date")))
    }

    /// Whether the working tree differs from `commit` below `path`, or in the rest of that package.
    pub fn has_changed_since(&self, commit: &str, path: &str) -> Result<bool> {
        let files = self.package(commit, path)?.map(|it| it.package.files).unwrap_or_default();
        let mut paths = vec![if path.is_empty() { "." } else { path }];
        paths.extend(
            files
                .iter()
                .map(|it| &*it.path)
                .filter(|it| !crate::domain::packages::is_within(it, path)),
        );
        let edited = self.text(
            &[&["diff", "--name-only", "--no-ext-diff", commit, "--"], &paths[..]].concat(),
        )?;
        Ok(!edited.is_empty()
            || !self
                .text(&["ls-files", "--others", "--exclude-standard", "--", paths[0]])?
                .is_empty())
    }

    /// From `dir`. None outside a repository.
    pub fn tracked_files(dir: &Path, patterns: &[&str]) -> Vec<String> {
        let arguments = [&["--no-literal-pathspecs", "ls-files", "-z", "--"], patterns].concat();
        let listed = Self::unread(dir).text(&arguments).unwrap_or_default();
        listed.split_terminator('\0').map(String::from).collect()
    }

    /// Without reading its tags.
    pub fn remote_url_of(dir: &Path) -> Option<String> {
        Self::unread(dir).remote_url()
    }

    /// Of `origin`, or else of the only remote. Of several URLs, git fetches from the first.
    pub fn remote_url(&self) -> Option<String> {
        let find = || {
            let remotes = self.text(&["remote"]).ok()?;
            let remote = if remotes.lines().count() == 1 { &remotes } else { "origin" };
            let urls = self.text(&["config", "--get-all", &format!("remote.{remote}.url")]).ok()?;
            urls.lines().next().map(str::to_owned)
        };
        self.remote_url.get_or_init(find).clone()
    }

    /// Without its signature. Empty for a lightweight tag.
    pub fn tag_message(&self, tag: &str) -> Result<String> {
        let TagRef { object, is_annotated: true, .. } = self.tag_ref(tag)? else {
            return Ok(String::new());
        };
        let raw = self.object(object, "tag")?.ok_or_else(|| missing(object))?;
        let raw = files::output_text(&raw);
        let lines = raw
            .lines()
            .skip_while(|line| !line.is_empty())
            .take_while(|line| !line.starts_with("-----BEGIN "));
        Ok(lines.collect::<Vec<_>>().join("\n").trim().to_owned())
    }

    /// Empty if the tree does not exist.
    fn children(&self, tree: &str, id_bytes: usize) -> Result<Vec<TreeEntry>> {
        let (raw, mut children) = (self.object(tree, "tree")?.unwrap_or_default(), Vec::new());
        let mut rest = &raw[..];
        while !rest.is_empty() {
            let (entry, after) =
                TreeEntry::parse(rest, id_bytes).ok_or_else(|| failure("a tree is damaged"))?;
            children.push(entry);
            rest = after;
        }
        Ok(children)
    }

    /// Everything but directories, at any depth.
    fn entries(&self, tree: &str, id_bytes: usize) -> Result<Vec<TreeEntry>> {
        let mut entries = Vec::new();
        for child in self.children(tree, id_bytes)? {
            if child.mode != DIRECTORY {
                entries.push(child);
                continue;
            }
            for entry in self.entries(&child.object, id_bytes)? {
                entries.push(TreeEntry {
                    path: [&child.path, &b"/"[..], &entry.path].concat(),
                    ..entry
                });
            }
        }
        Ok(entries)
    }

    /// The configuration in `path` at `commit`. Links are followed, as in a checkout.
    pub fn directory(&self, commit: &str, path: &str) -> Result<Directory> {
        let is_config = |it: TreeEntry| {
            let name = String::from_utf8(it.path).ok().filter(|name| {
                is_configuration(name) && it.mode != SUBMODULE && !name.contains('\n')
            })?;
            let through_link =
                || format!("{commit}:{}", format!("{path}/{name}").trim_start_matches('/'));
            Some((name.clone(), if it.mode == SYMLINK { through_link() } else { it.object }))
        };
        let children = self.children(&format!("{commit}:{path}"), commit.len() / 2)?;
        let (directories, entries): (Vec<_>, Vec<_>) =
            children.into_iter().partition(|it| it.mode == DIRECTORY);
        let objects: BTreeMap<_, _> = entries.into_iter().filter_map(is_config).collect();
        let siblings = ReadFile::siblings_among(objects.keys());
        let mut cache = self.cache();
        if cache.parsed_bytes > MOST_PARSED_BYTES {
            (cache.files, cache.parsed_bytes) = Default::default();
        }
        let read = |(name, object): (&String, &String)| {
            let key = [object.clone(), name.clone(), siblings.join("/")];
            if !cache.files.contains_key(&key) {
                let bytes = self.object(object, "blob")?.ok_or_else(|| missing(object))?;
                cache.parsed_bytes += bytes.len();
                cache.files.insert(key.clone(), ReadFile::of(name, bytes, &siblings));
            }
            Ok((name.clone(), cache.files[&key].clone()))
        };
        let read = objects.iter().map(read).collect::<Result<_>>()?;
        let subdirectories =
            directories.into_iter().filter_map(|it| String::from_utf8(it.path).ok()).collect();
        Ok(Directory { subdirectories, ..Directory::of_read(Path::new(path), read) })
    }

    pub fn interface(&self, commit: &str, path: &str) -> Result<Arc<Interface>> {
        if let Some((_, known)) = self.cache().interfaces.iter().find(|it| it.0 == [commit, path]) {
            return Ok(Arc::clone(known));
        }
        let interface = Arc::new(Interface::read(&|path| self.directory(commit, path), path)?);
        let recent = &mut self.cache().interfaces;
        recent.truncate(2);
        recent.push_front(([commit.into(), path.into()], Arc::clone(&interface)));
        Ok(interface)
    }

    pub fn digest(&self, commit: &str, path: &str) -> Result<String> {
        let mut entries = self.entries(&format!("{commit}:{path}"), commit.len() / 2)?;
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        let mut digest = DirectoryDigest::default();
        for TreeEntry { mode, object, path } in entries {
            let content =
                if mode == SUBMODULE { object } else { self.facts_of(&object)?.sha256.clone() };
            digest.add(&mode, &content, &path);
        }
        Ok(digest.finish())
    }
}
