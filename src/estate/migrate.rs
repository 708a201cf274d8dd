//! From literal git URLs to markers, with every call still on the ref that it had.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::discovery::{configuration_dirs, local_child};
use super::file_names::{GUARD, MANIFEST_FILE, OVERRIDE, SETTINGS_FILE, STUBS, TOFU_OVERRIDE};
use super::manifest::Manifest;
use super::manifest_entry::{ManifestEntry, check_word};
use super::marker::Marker;
use super::settings::EstateSettings;
use super::{Estate, Findings};
use crate::domain::tags;
use crate::domain::versions::address::GitAddress;
use crate::error::{Error, Result};
use crate::files;
use crate::format::hcl::write::quoted;
use crate::format::json;
use crate::source::{Directory, ModuleCall};

/// A file to write. `before` is empty if it is new.
pub struct Edit {
    pub path: PathBuf,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

/// A call with a literal URL.
struct Literal {
    file: PathBuf,
    /// The source string as it is written, and how often that text stands before it in the file.
    written: (String, usize),
    /// Its module and template, at its own ref.
    entry: ManifestEntry,
    /// Without a name yet.
    marker: Marker,
}

/// The edits in a safe order: the manifest and settings exist before any marker does.
pub fn plan(dir: &Path, findings: &mut Findings) -> Result<Vec<Edit>> {
    let top = Estate::find(dir).unwrap_or(dir);
    let has = |file| top.join(file).exists();
    let settings = if has(SETTINGS_FILE) || has(MANIFEST_FILE) {
        EstateSettings::load(top)?
    } else {
        EstateSettings::default()
    };
    let manifest = if has(MANIFEST_FILE) {
        Manifest::load(top, settings.source.as_deref())?
    } else {
        Manifest::default()
    };

    let mut dirs = configuration_dirs(dir)?;
    dirs.sort();
    let (mut literals, mut children) = (Vec::new(), HashSet::new());
    for directory in dirs.par_iter().map(|dir| Directory::load(dir)).collect::<Result<Vec<_>>>()? {
        findings.errors.extend(directory.problems.iter().cloned());
        children.extend(directory.calls().filter_map(|call| local_child(call)?.ok()));
        let before = literals.len();
        literals.extend(directory.calls().filter_map(|call| literal(call, &manifest, findings)));
        if literals.len() > before && directory.files.iter().any(|file| file.name == OVERRIDE) {
            findings.errors.push(format!(
                "{}:1: this name is needed for the generated file. Rename it first, as to \
                 local_override.tf.",
                files::shown(&directory.path.join(OVERRIDE))
            ));
        }
    }
    if literals.is_empty() {
        return Ok(Vec::new());
    }

    let usual = settings.source.clone().or_else(|| {
        commonest(literals.iter().map(|it| &*it.entry.source)).filter(|_| !has(SETTINGS_FILE))
    });
    let added = name_markers(&mut literals, &manifest, usual.as_deref());
    let mut edits = Vec::new();
    if let Some(source) = usual.filter(|_| !has(SETTINGS_FILE)) {
        let roots = sole_parent(top, &literals, &children)
            .map(|name| format!("roots  = [{}]\n", json::to_string(&name)))
            .unwrap_or_default();
        edits.push(edit(top.join(SETTINGS_FILE), |_| {
            format!("source = {}\n{roots}gate   = \"off\"\n", json::to_string(&source)).into()
        })?);
    }
    if !added.is_empty() {
        let text = manifest.with_added(&added)?;
        edits.push(edit(top.join(MANIFEST_FILE), |_| text.into())?);
    }
    edits.push(edit(top.join(".gitignore"), ignoring_generated)?);
    edits.extend(rewrite_sources(&literals)?);
    edits.retain(|edit| edit.before != edit.after);
    Ok(edits)
}

/// The directory below `top` that holds every root as `project/environment`, if there is one.
fn sole_parent(top: &Path, literals: &[Literal], children: &HashSet<PathBuf>) -> Option<String> {
    let parent = |it: &Literal| {
        let within = it.file.strip_prefix(top).ok().filter(|path| path.components().count() > 3)?;
        Some(within.components().next()?.as_os_str().to_str()?.to_owned())
    };
    let mut parents = literals
        .iter()
        .filter(|it| it.file.parent().is_some_and(|dir| !children.contains(dir)))
        .map(parent);
    parents.next()?.filter(|first| parents.all(|other| other.as_ref() == Some(first)))
}

fn literal(call: ModuleCall<'_>, manifest: &Manifest, findings: &mut Findings) -> Option<Literal> {
    let source =
        call.own_argument("source")?.string().filter(|source| Marker::parse(source).is_none())?;
    let git = GitAddress::parse(&source)?;
    let mut marker = Marker::with_parts_of("", &git);
    let known = manifest
        .entries
        .values()
        .filter_map(|entry| Some((entry.contains(&git)?, entry.clone())))
        .min_by_key(|(rest, _)| rest.len());
    let (rest, entry) = known
        .unwrap_or_else(|| derive_entry(&git, marker.reference.as_deref().unwrap_or_default()));
    let obstacle = match &marker.reference {
        _ if git.has_secret() => Some("it holds a password or key"),
        _ if call.layers().skip(1).any(|layer| layer.own_argument("source").is_some()) => {
            Some("an override file replaces it")
        }
        _ if call.source_literal().is_none() => Some("it is written with escapes"),
        None => Some("it has no ?ref="),
        Some(reference) => check_word(reference)
            .and(check_word(&entry.module))
            .err()
            .map(|_| "its name or ref has unusual characters"),
    };
    if let Some(obstacle) = obstacle {
        findings.notices.push(format!(
            "{}: this source is left as it is, because {obstacle}",
            call.place("source")
        ));
        return None;
    }
    marker.subdirectory = Some(rest.to_owned()).filter(|rest| !rest.is_empty());
    let file = super::canonical(&call.directory.path.join(&call.file.name)).ok()?;
    Some(Literal {
        file,
        written: call.source_literal().map(|(text, earlier)| (text.to_owned(), earlier))?,
        entry: ManifestEntry { version: marker.reference.clone()?, ..entry },
        marker,
    })
}

/// The module is the directory that the tag names, or else the last one, or else the repository.
fn derive_entry<'a>(git: &GitAddress<'a>, reference: &str) -> (&'a str, ManifestEntry) {
    let path = git.subdirectory.unwrap_or_default().trim_matches('/');
    let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
    let tagged = parts.iter().rposition(|part| reference.rsplit('/').nth(1) == Some(part));
    let (module, location, rest) = match tagged.or(parts.len().checked_sub(1)) {
        Some(at) => {
            let parents: String = parts[..at].iter().map(|part| format!("{part}/")).collect();
            (
                parts[at],
                format!("{}//{parents}{{module}}", git.repository),
                path.splitn(at + 2, '/').nth(at + 1).unwrap_or_default(),
            )
        }
        None => {
            let name =
                git.repository.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or_default();
            (name.trim_end_matches(".git"), git.repository.to_owned(), "")
        }
    };
    (
        rest,
        ManifestEntry {
            module: module.into(),
            version: String::new(),
            source: format!("{location}?ref={{version}}"),
        },
    )
}

/// Of equally common values, the highest version, and then the last in order.
fn commonest<'a>(values: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts
        .into_iter()
        .max_by_key(|&(value, count)| {
            (count, tags::number(value).map(|number| number.parts().clone()))
        })
        .map(|(value, _)| value.to_owned())
}

/// Gives each literal its marker, with a ref only on stragglers. Returns the new entries.
fn name_markers(
    literals: &mut [Literal],
    manifest: &Manifest,
    usual_source: Option<&str>,
) -> BTreeMap<String, ManifestEntry> {
    let mut groups = BTreeMap::<_, Vec<&mut Literal>>::new();
    for it in literals {
        // The usual template first, so that it gets the plain name.
        groups
            .entry((
                Some(&*it.entry.source) != usual_source,
                it.entry.module.clone(),
                it.entry.source.clone(),
            ))
            .or_default()
            .push(it);
    }
    let mut added = BTreeMap::new();
    for ((is_special, module, source), group) in groups {
        let known = manifest
            .entries
            .iter()
            .find(|(_, entry)| entry.module == module && entry.source == source);
        let (name, version) =
            known.map(|(name, entry)| (name.clone(), entry.version.clone())).unwrap_or_else(|| {
                let mut name =
                    module.to_ascii_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_")
                        + "_MODULE";
                let stem = name.clone();
                for suffix in 2.. {
                    if !added.contains_key(&name) && !manifest.entries.contains_key(&name) {
                        break;
                    }
                    name = format!("{stem}_{suffix}");
                }
                let version =
                    commonest(group.iter().map(|it| &*it.entry.version)).unwrap_or_default();
                added.insert(
                    name.clone(),
                    ManifestEntry {
                        module,
                        version: version.clone(),
                        source: if is_special { source } else { String::new() },
                    },
                );
                (name, version)
            });
        for it in group {
            it.marker.name = name.clone();
            it.marker.reference.take_if(|reference| *reference == version);
        }
    }
    added
}

/// In the bytes, so that nothing else in a file changes, whatever its comments and line ends.
fn rewrite_sources(literals: &[Literal]) -> Result<Vec<Edit>> {
    // A file that several roots link to is listed once for each.
    let mut by_file = BTreeMap::<_, BTreeMap<_, _>>::new();
    for it in literals {
        by_file.entry(&it.file).or_default().insert(&it.written, &it.marker);
    }
    let mut edits = Vec::new();
    for (path, markers) in by_file {
        let mut edit = edit(path.clone(), <[u8]>::to_vec)?;
        // Last first, so that the count of earlier ones stays true.
        for ((source, earlier), marker) in markers.into_iter().rev() {
            let start =
                memchr::memmem::find_iter(&edit.after, source).nth(*earlier).ok_or_else(|| {
                    Error::invalid(format!("{} is not UTF-8", files::shown(path)))
                        .hint("Save the file as UTF-8.")
                })?;
            edit.after.splice(start..start + source.len(), quoted(&marker.to_string()).bytes());
        }
        edits.push(edit);
    }
    Ok(edits)
}

fn ignoring_generated(before: &[u8]) -> Vec<u8> {
    let (text, stubs) = (files::lossy_text_keeping_bom(before), format!("{STUBS}/"));
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let missing = [OVERRIDE, TOFU_OVERRIDE, GUARD, &stubs]
        .into_iter()
        .filter(|name| !text.lines().any(|line| line.trim() == *name));
    let lines: String = missing.map(|name| format!("{name}{newline}")).collect();
    let separator =
        if lines.is_empty() || text.is_empty() || text.ends_with('\n') { "" } else { newline };
    [before, separator.as_bytes(), lines.as_bytes()].concat()
}

fn edit(path: PathBuf, change: impl FnOnce(&[u8]) -> Vec<u8>) -> Result<Edit> {
    let before = if path.exists() {
        fs::read(&path).map_err(|cause| files::failure("read", &path, &cause))?
    } else {
        Vec::new()
    };
    Ok(Edit { after: change(&before), before, path })
}
