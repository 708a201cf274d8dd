//! From literal sources to markers, with every call still on the version that it had.

mod literal;
mod naming;
mod scope;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use self::literal::Literal;
use self::naming::{commonest, name_markers};
use self::scope::{MigrationScope, Scanned};
use super::edits::{
    Edit, FORBIDS_EDITS, Replacement, forbids_edits, ignoring_generated, removal, version_comment,
};
use super::file_names::{MANIFEST_FILE, OVERRIDE, SETTINGS_FILE, STACK};
use super::manifest::file::Manifest;
use super::manifest::marker::Marker;
use super::manifest::settings::EstateSettings;
use super::roots::discovery::configuration_dirs;
use super::roots::terragrunt::{UnitConfig, marker_call};
use super::roots::unit::CalledCode;
use super::{Estate, Findings, canonical};
use crate::error::Result;
use crate::files;
use crate::format::hcl::write::quoted;
use crate::format::json;
use crate::source::{Directory, ModuleCall};

#[derive(Default)]
pub struct MigrationPlan {
    /// In a safe order: the manifest and settings exist before any marker does.
    pub edits: Vec<Edit>,
    pub migrated: usize,
    pub already_marked: usize,
    /// The place of each remote call that stays as it is, and why.
    pub left: Vec<(String, &'static str)>,
}

/// Where a source is written.
struct SourceSite {
    file: PathBuf,
    text: Arc<str>,
    span: Range<usize>,
    is_unit: bool,
    /// What else changes with it.
    besides: Vec<Replacement>,
}

type Migratable = Result<(SourceSite, Literal), &'static str>;

pub fn plan(dir: &Path, findings: &mut Findings) -> Result<MigrationPlan> {
    let top = Estate::find(dir).unwrap_or(dir);
    let has_settings = Estate::find(dir).is_some();
    let settings =
        if has_settings { EstateSettings::load(top)? } else { EstateSettings::default() };
    let manifest = Manifest::load(top, &settings)?;
    let scan = |dir: &PathBuf| {
        Ok((Directory::load(dir)?, UnitConfig::read(dir)?.and_then(|it| it.source())))
    };
    let dirs = configuration_dirs(dir)?.into_iter().sorted().collect_vec();
    let scanned: Vec<Scanned> = dirs.par_iter().map(scan).collect::<Result<_>>()?;
    let scope = MigrationScope::of(top, &scanned, settings.tag_pattern.as_ref());

    let (mut plan, mut found) = (MigrationPlan::default(), Vec::new());
    for (place, outcome) in remote_calls(&scanned, &scope, &manifest, findings) {
        match outcome {
            None => plan.already_marked += 1,
            Some(Ok((site, _))) if forbids_edits(&site.text) => {
                plan.left.push((place, FORBIDS_EDITS))
            }
            Some(Ok(it)) => found.push(it),
            Some(Err(reason)) => plan.left.push((place, reason)),
        }
    }
    plan.migrated = found.len();
    if found.is_empty() {
        return Ok(plan);
    }

    let templates =
        found.iter().filter(|(_, it)| !it.entry.is_registry()).map(|(_, it)| &*it.entry.source);
    let usual = settings.source.clone().or_else(|| commonest(templates).filter(|_| !has_settings));
    let added = name_markers(found.iter_mut().map(|(_, it)| it), &manifest, usual.as_deref());
    if !has_settings {
        let source =
            usual.map(|it| format!("source = {}\n", json::to_string(&it))).unwrap_or_default();
        let roots = sole_parent(top, &scope.roots)
            .map(|it| format!("roots  = [{}]\n", json::to_string(&it)))
            .unwrap_or_default();
        plan.edits.push(Edit::of(top.join(SETTINGS_FILE), |_| format!("{source}{roots}").into())?);
    }
    if !added.is_empty() {
        let text = manifest.with_added(&added)?;
        plan.edits.push(Edit::of(top.join(MANIFEST_FILE), |_| text.into())?);
    }
    plan.edits.push(Edit::of(top.join(".gitignore"), ignoring_generated)?);
    plan.edits.extend(rewrite_sources(found)?);
    plan.edits.retain(|edit| edit.before != edit.after);
    Ok(plan)
}

/// The directory below `top` that holds every root as `project/environment`, if there is one.
pub fn sole_parent(top: &Path, roots: &[PathBuf]) -> Option<String> {
    let parent = |root: &PathBuf| {
        let within = root.strip_prefix(top).ok().filter(|path| path.components().count() > 2)?;
        Some(within.components().next()?.as_os_str().to_str()?.to_owned())
    };
    roots.iter().map(parent).all_equal_value().ok()?
}

/// Each with its place, and no outcome if it has a marker already.
fn remote_calls(
    scanned: &[Scanned],
    scope: &MigrationScope,
    manifest: &Manifest,
    findings: &mut Findings,
) -> Vec<(String, Option<Migratable>)> {
    let units = scanned.iter().filter_map(|(_, unit)| unit.as_ref());
    let meanings = units.map(|it| ((&it.file, &it.span), &it.address)).into_group_map();
    let is_local = |source: &str| CalledCode::of(source, None).is_none();
    let mut calls = Vec::new();
    for (directory, unit) in scanned {
        findings.errors.extend(directory.problems.iter().cloned());
        let is_generated = directory.path.iter().any(|it| it == STACK);
        let obstacle = scope
            .obstacle(&directory.path)
            .or(is_generated.then_some("a stack generates its file"));
        let mut texts = BTreeMap::new();
        for call in directory.calls() {
            let source = call.source_before(OVERRIDE);
            if call.local_path().is_some() || source.as_deref().is_some_and(is_local) {
                continue;
            }
            let text = texts.entry(&call.file.name).or_insert_with(|| Arc::from(call.file.text()));
            let outcome = || obstacle.map_or_else(|| of_call(call, text, manifest), Err);
            calls.push((
                call.place("source"),
                source.as_deref().and_then(Marker::parse).is_none().then(outcome),
            ));
        }
        if let Some(unit) = unit.as_ref().filter(|it| !it.address.as_deref().is_some_and(is_local))
        {
            let outcome = || {
                obstacle.map_or(Ok(()), Err)?;
                let source = unit.address.as_deref().ok_or("only Terragrunt can work it out")?;
                if !meanings[&(&unit.file, &unit.span)].iter().all_equal() {
                    return Err("the units that include it get different sources from it");
                }
                let text =
                    files::read_lossy(&unit.file).map_err(|_| "its file cannot be read")?.into();
                let site = SourceSite {
                    file: unit.file.clone(),
                    text,
                    span: unit.span.clone(),
                    is_unit: true,
                    besides: Vec::new(),
                };
                Ok((site, Literal::of(source, None, manifest)?))
            };
            calls.push((
                unit.place.clone(),
                unit.address.as_deref().and_then(Marker::parse).is_none().then(outcome),
            ));
        }
    }
    calls
}

fn of_call(call: ModuleCall<'_>, text: &Arc<str>, manifest: &Manifest) -> Migratable {
    let source =
        call.own_argument("source").and_then(|it| it.string()).ok_or("it is an expression")?;
    let version = call.block.body.attribute("version").map(|it| (it, call.file.hcl.value(it)));
    let literal =
        Literal::of(&source, version.and_then(|(_, it)| it.string()).as_deref(), manifest)?;
    let is_set = |layer: ModuleCall<'_>| {
        layer.own_argument("source").or(layer.own_argument("version")).is_some()
    };
    if call.layers().skip(1).any(is_set) {
        return Err("an override file replaces it");
    }
    if call.directory.files.iter().any(|file| file.name == OVERRIDE) {
        return Err(
            "its directory has a hand-written override.tf; rename that, as to local_override.tf",
        );
    }
    let span = call.span_of("source").ok_or("it is written with escapes")?;
    // Terraform 1.5 refuses a version beside a marker, even if an override replaces both.
    let besides = match version {
        None => Vec::new(),
        Some(_) if call.file.is_json() => {
            vec![json_version(text, &span).ok_or("its version is not beside its source")?]
        }
        Some((attribute, value)) => removal(text, attribute.offset..value.span().end),
    };
    let file = canonical(&call.directory.path.join(&call.file.name))
        .map_err(|_| "its file cannot be read")?;
    Ok((SourceSite { file, text: Arc::clone(text), span, is_unit: false, besides }, literal))
}

/// Takes out a `version` member that follows the `source` at `span`.
fn json_version(text: &str, span: &Range<usize>) -> Option<Replacement> {
    let value = [",", "\"version\"", ":"]
        .iter()
        .try_fold(&text[span.end..], |rest, it| rest.trim_start().strip_prefix(it))?
        .trim_start();
    Some((span.end..text.len() - value.len() + json::string_length(value), String::new()))
}

fn rewrite_sources(found: Vec<(SourceSite, Literal)>) -> Result<Vec<Edit>> {
    // A file that several roots link to, or include, is listed once for each.
    let mut by_file = BTreeMap::new();
    for (site, Literal { marker, .. }) in found {
        let (text, replacements) = by_file.entry(site.file).or_insert((site.text, Vec::new()));
        // The manifest will move on, and a comment that only names the version would not.
        if let Some((_, comment)) = version_comment(text, site.span.end - 1)
            && marker.reference.is_none()
            && text[comment.clone()].trim_start_matches([' ', '\t', '#', '/']).split(' ').count()
                == 1
        {
            replacements.push((comment, String::new()));
        }
        replacements.push((
            site.span,
            if site.is_unit { marker_call(&marker) } else { quoted(&marker.to_string()) },
        ));
        replacements.extend(site.besides);
    }
    by_file
        .into_iter()
        .map(|(path, (text, replacements))| Edit::replacing(path, &text, replacements))
        .collect()
}
