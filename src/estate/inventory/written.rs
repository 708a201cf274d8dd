//! Every remote call of an estate as its files have it, and every place that may hide one.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::domain::evidence::Evidence;
use crate::domain::versions::{CallSite, RemoteSource};
use crate::estate::manifest::entry::ManifestEntry;
use crate::estate::manifest::marker::Marker;
use crate::estate::roots::choice::SourceChoice;
use crate::estate::roots::discovery::GENERATED_CALL;
use crate::estate::roots::root::ResolvedCall;
use crate::estate::roots::unit::{CalledCode, UnitSource};
use crate::estate::{Root, VersionOrigin, relative};

pub struct WrittenCall<'a> {
    pub root: &'a Root,
    pub site: CallSite,
    pub caller: CallingCode<'a>,
    /// With any marker filled in. It may hold credentials.
    pub address: String,
    /// `None` for an archive or a bucket.
    pub source: Option<RemoteSource>,
    /// A registry's constraint that is no one version.
    pub range: Option<String>,
}

#[derive(Clone, Copy)]
pub enum CallingCode<'a> {
    Block(&'a ResolvedCall),
    Unit(&'a UnitSource),
}

#[derive(serde::Serialize)]
pub struct UnreadCall {
    #[serde(flatten)]
    pub site: CallSite,
    pub problem: String,
}

impl<'a> CallingCode<'a> {
    /// Its marker, and where that has its version from.
    pub fn marker(self) -> Option<(&'a (Marker, ManifestEntry), &'a str, VersionOrigin)> {
        let (marked, choice) = match self {
            Self::Block(it) => (&it.marked, &it.choice),
            Self::Unit(it) => (&it.marked, &it.choice),
        };
        let SourceChoice::Version { tag, why, .. } = choice else { return None };
        Some((marked.as_ref()?, tag, *why))
    }

    /// The source and the `version`. `None` if it is an expression.
    fn address(self) -> Option<(String, Option<String>)> {
        if let Some(((marker, entry), tag, _)) = self.marker() {
            return Some((marker.source(entry, tag), Some(tag.into())));
        }
        match self {
            Self::Unit(unit) => Some((unit.written.clone()?, None)),
            Self::Block(it) => {
                let version = match it.call().argument("version") {
                    Some(version) => Some(version.string()?),
                    None => None,
                };
                Some((it.call().argument("source")?.string()?, version))
            }
        }
    }
}

impl WrittenCall<'_> {
    pub fn evidence(&self) -> Option<Evidence> {
        Some(Evidence { range: self.range.clone(), ..Evidence::of_address(self.source.clone()?) })
    }

    /// The marker whose version in the manifest it follows.
    pub fn followed_marker(&self) -> Option<&str> {
        let ((marker, _), _, why) = self.caller.marker()?;
        (why != VersionOrigin::Inline).then_some(&*marker.name)
    }

    /// Its ref, version or range.
    pub fn reference(&self) -> Option<&str> {
        self.range.as_deref().or(self.source.as_ref()?.reference.as_deref())
    }
}

/// `top` is the estate's directory.
pub fn written_calls<'a>(
    top: &Path,
    roots: &'a [Root],
    unread_roots: &[(PathBuf, String)],
) -> (Vec<WrittenCall<'a>>, Vec<UnreadCall>) {
    let of_roots: Vec<_> = roots.par_iter().map(|root| calls_of(top, root)).collect();
    let (mut calls, mut unread) = (Vec::new(), Vec::new());
    for found in of_roots.into_iter().flatten() {
        match found {
            Ok(call) => calls.push(call),
            Err(call) => unread.push(call),
        }
    }
    for (path, problem) in unread_roots {
        let root = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let site = CallSite { root: path_from(top, root), file: path_from(top, path), line: 0 };
        unread.push(UnreadCall { site, problem: problem.chars().take(500).collect() });
    }
    (calls, unread)
}

fn path_from(top: &Path, path: &Path) -> String {
    Some(relative(top, path)).filter(|it| !it.is_empty()).unwrap_or_else(|| ".".into())
}

fn calls_of<'a>(top: &Path, root: &'a Root) -> Vec<Result<WrittenCall<'a>, UnreadCall>> {
    let site =
        |file: &Path, line| CallSite { root: root.name.clone(), file: path_from(top, file), line };
    let unread = |site, problem: &str| Err(UnreadCall { site, problem: problem.into() });

    let mut callers = Vec::new();
    callers.extend(root.unit.as_ref().map(|it| (CallingCode::Unit(it), site(&it.file, it.line))));
    for it in root.calls.iter().filter(|it| it.written_code().is_some()) {
        let call = it.call();
        let file = call.directory.path.join(&call.file.name);
        callers.push((CallingCode::Block(it), site(&file, call.file.line(call.block, "source"))));
    }
    // A local module that is called twice has its calls once.
    callers.sort_by(|a, b| a.1.cmp(&b.1));
    callers.dedup_by(|a, b| a.1 == b.1 && a.0.address() == b.0.address());

    let mut found = Vec::new();
    for (caller, site) in callers {
        let Some((address, version)) = caller.address() else {
            found.push(unread(site, "its source or version is an expression"));
            continue;
        };
        if Marker::parse(&address).is_some() {
            found.push(unread(site, "its marker is not in the manifest"));
        } else if CalledCode::of(&address, None).is_some() {
            let source = RemoteSource::parse(&address, version.as_deref());
            let is_range =
                source.as_ref().is_some_and(|it| it.is_registry && it.reference.is_none());
            let range = is_range.then(|| version.unwrap_or_else(|| ">= 0".into()));
            found.push(Ok(WrittenCall { root, site, caller, address, source, range }));
        }
    }
    for directory in &root.directories {
        for problem in &directory.problems {
            found.push(unread(site(&directory.path, 0), problem));
        }
    }
    for (file, line) in &root.generated_calls {
        found.push(unread(site(file, *line), GENERATED_CALL));
    }
    found
}
