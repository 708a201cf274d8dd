//! Reading a git repository through plumbing commands, which no user setting reformats.
//!
//! Names from users never reach git as revisions: a tag is looked up in the list of tags, and a
//! path follows `--` with pathspec magic off.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use sha2::{Digest, Sha256};

use super::{Directory, is_config_file};
use crate::domain::versions::address::is_commit_id;
use crate::error::{Code, Error, Result};
use crate::files;

pub struct Repository {
    /// The top of the working tree, or the directory of a bare repository.
    pub dir: PathBuf,
    tags: BTreeMap<String, TagRef>,
}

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

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Direct,
    Recursive,
}

const SUBMODULE: &str = "160000";
const SYMLINK: &str = "120000";

fn failure(cause: impl std::fmt::Display) -> Error {
    Error::new(Code::Unavailable, format!("git failed: {cause}"))
        .hint("Check that git 2.33 or later is installed, and that the directory is a clone.")
}

impl Repository {
    pub fn open(dir: &Path) -> Result<Self> {
        let mut repository = Self { dir: dir.into(), tags: BTreeMap::new() };
        repository.dir.push(
            repository
                .text(&["rev-parse", "--show-cdup"])
                .map_err(|error| error.at(dir.display()))?,
        );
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
            Err(failure(files::lossy_text_keeping_bom(&output.stderr).trim()))
        }
    }

    fn text(&self, args: &[&str]) -> Result<String> {
        Ok(files::lossy_text_keeping_bom(&self.bytes(args)?).trim_end().to_owned())
    }

    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.tags.keys().map(String::as_str)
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
        is_commit_id(commit) && self.bytes(&["cat-file", "commit", commit]).is_ok()
    }

    pub fn is_ancestor(&self, earlier: &str, later: &str) -> bool {
        self.bytes(&["merge-base", "--is-ancestor", earlier, later]).is_ok()
    }

    /// Whether a shallow clone lacks some of the commits after `since` up to `commit`.
    pub fn lacks_history(&self, since: Option<&str>, commit: &str) -> Result<bool> {
        let is_shallow = self.text(&["rev-parse", "--is-shallow-repository"])? == "true";
        Ok(is_shallow
            && !self.text(&["rev-list", "--max-parents=0", &range(since, commit)])?.is_empty())
    }

    /// `origin`, or else the only remote.
    pub fn remote_url(&self) -> Option<String> {
        let remotes = self.text(&["remote"]).ok()?;
        let remote = if remotes.lines().count() == 1 { &remotes } else { "origin" };
        self.text(&["config", "--get", &format!("remote.{remote}.url")]).ok()
    }

    /// Without its signature. Empty for a lightweight tag.
    pub fn tag_message(&self, tag: &str) -> Result<String> {
        let TagRef { object, is_annotated: true, .. } = self.tag_ref(tag)? else {
            return Ok(String::new());
        };
        let raw = self.text(&["cat-file", "tag", object])?;
        let lines = raw
            .lines()
            .skip_while(|line| !line.is_empty())
            .take_while(|line| !line.starts_with("-----BEGIN "));
        Ok(lines.collect::<Vec<_>>().join("\n").trim().to_owned())
    }

    /// The subjects of the commits after `since` that touched `path`, newest first.
    pub fn subjects(&self, since: Option<&str>, commit: &str, path: &str) -> Result<Vec<String>> {
        let (range, path) = (range(since, commit), if path.is_empty() { "." } else { path });
        let args = [
            "rev-list",
            "--no-merges",
            "--topo-order",
            "--no-commit-header",
            "--encoding=UTF-8",
            "--format=%s",
            &range,
            "--",
            path,
        ];
        Ok(self.text(&args)?.lines().map(str::to_owned).collect())
    }

    fn entries(&self, commit: &str, path: &str, depth: Depth) -> Result<Vec<TreeEntry>> {
        let prefix = if path.is_empty() { String::new() } else { format!("{path}/") };
        let mut args = vec!["ls-tree", "-z", "--full-tree"];
        args.extend(
            (depth == Depth::Recursive)
                .then_some("-r")
                .into_iter()
                .chain([commit, "--"])
                .chain(Some(&*prefix).filter(|prefix| !prefix.is_empty())),
        );
        let parse = |line: &[u8]| {
            let (meta, path) = line.split_at(line.iter().position(|&byte| byte == b'\t')?);
            let [mode, kind, object] =
                *std::str::from_utf8(meta).ok()?.split(' ').collect::<Vec<_>>()
            else {
                return None;
            };
            let path = path[1..].strip_prefix(prefix.as_bytes())?.to_vec();
            (kind != "tree").then(|| TreeEntry { mode: mode.into(), object: object.into(), path })
        };
        Ok(self.bytes(&args)?.split(|&byte| byte == 0).filter_map(parse).collect())
    }

    /// Streams each named blob through `read`, all from one process.
    fn blobs<T>(
        &self,
        names: &[String],
        read: impl Fn(&mut dyn Read) -> std::io::Result<T>,
    ) -> Result<Vec<T>> {
        let mut git = self
            .git(&["cat-file", "--batch", "--follow-symlinks"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(failure)?;
        let (mut input, output) =
            git.stdin.take().zip(git.stdout.take()).ok_or_else(|| failure("it has no pipes"))?;
        let results = std::thread::scope(|scope| {
            scope.spawn(move || names.iter().try_for_each(|name| writeln!(input, "{name}")));
            let mut output = BufReader::new(output);
            let mut next = |name: &String| {
                let mut header = String::new();
                output.read_line(&mut header).map_err(failure)?;
                let size =
                    header.split_once(" blob ").and_then(|(_, size)| size.trim().parse().ok());
                let size = size.ok_or_else(|| {
                    Error::invalid(format!(
                        "{name} is missing from the repository, or links outside it"
                    ))
                })?;
                let result = read(&mut (&mut output).take(size)).map_err(failure)?;
                output.read_line(&mut header).map_err(failure).map(|_| result)
            };
            names.iter().map(&mut next).collect()
        });
        git.wait().map_err(failure).and(results)
    }

    /// The configuration in `path` at `commit`. Links are followed, as in a checkout.
    pub fn directory(&self, commit: &str, path: &str) -> Result<Directory> {
        let (mut files, mut names) = (Vec::new(), Vec::new());
        for TreeEntry { mode, object, path: name } in self.entries(commit, path, Depth::Direct)? {
            let Some(name) = String::from_utf8(name)
                .ok()
                .filter(|name| is_config_file(name) && mode != SUBMODULE && !name.contains('\n'))
            else {
                continue;
            };
            names.push(if mode == SYMLINK {
                format!("{commit}:{}", format!("{path}/{name}").trim_start_matches('/'))
            } else {
                object
            });
            files.push(name);
        }
        let contents = self.blobs(&names, |blob| {
            let mut bytes = Vec::new();
            blob.read_to_end(&mut bytes).map(|_| bytes)
        })?;
        Ok(Directory::of(Path::new(path), files.into_iter().zip(contents).collect()))
    }

    /// The recipe is in the guide to releasing from git. It can never change: digests are stored.
    pub fn digest(&self, commit: &str, path: &str) -> Result<String> {
        let mut entries = self.entries(commit, path, Depth::Recursive)?;
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        let names: Vec<_> = entries
            .iter()
            .filter(|entry| entry.mode != SUBMODULE)
            .map(|entry| entry.object.clone())
            .collect();
        let hash = |blob: &mut dyn Read| {
            let mut hasher = Sha256::new();
            std::io::copy(blob, &mut hasher).map(|_| hex::encode(hasher.finalize()))
        };
        let (mut hashes, mut whole) = (self.blobs(&names, hash)?.into_iter(), Sha256::new());
        for TreeEntry { mode, object, path } in entries {
            let content =
                if mode == SUBMODULE { object } else { hashes.next().unwrap_or_default() };
            whole.update([format!("{mode} {content} ").as_bytes(), &path, b"\0"].concat());
        }
        Ok(format!("sha256:{}", hex::encode(whole.finalize())))
    }
}

fn range(since: Option<&str>, commit: &str) -> String {
    since.map_or_else(|| commit.to_owned(), |since| format!("{since}..{commit}"))
}
