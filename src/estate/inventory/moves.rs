//! Moving literal calls to other versions, with nothing else in their files changed.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::PathBuf;

use itertools::Itertools;

use super::written::{CallingCode, WrittenCall};
use super::{Inventory, ListedCall};
use crate::domain::environments::Release;
use crate::domain::tags::{self, TagPattern};
use crate::error::Result;
use crate::estate::canonical;
use crate::estate::edits::{Edit, FORBIDS_EDITS, Replacement, forbids_edits, version_comment};
use crate::estate::file_names::STACK;
use crate::estate::manifest::entry::{encode, fetchable_reference};
use crate::estate::roots::terragrunt::WrittenString;
use crate::files;

#[derive(Default)]
pub struct PlannedMoves {
    pub edits: Vec<Edit>,
    /// One line for each call that moves.
    pub changes: Vec<String>,
    /// The index of each call that cannot, and why.
    pub left: Vec<(usize, String)>,
}

/// Where a call's version is written.
#[derive(Clone, PartialEq, Eq, Hash)]
struct VersionSpot {
    file: PathBuf,
    range: Range<usize>,
}

impl WrittenCall<'_> {
    /// The strings that its source and version are made of.
    fn strings(&self) -> Vec<WrittenString> {
        let block = match self.caller {
            CallingCode::Unit(unit) => return unit.strings.clone(),
            CallingCode::Block(block) => block.call(),
        };
        let string = |argument| {
            let layer = block.layers().filter(|it| it.own_argument(argument).is_some()).last()?;
            let span = layer.span_of(argument)?;
            Some(WrittenString {
                file: canonical(&layer.directory.path.join(&layer.file.name)).ok()?,
                start: span.start,
                text: layer.file.text()[span].into(),
            })
        };
        ["source", "version"].into_iter().filter_map(string).collect()
    }

    /// The spot, and the start of the ref that stands elsewhere, as in `"?ref=v${local.version}"`.
    fn version_spot(&self, pattern: Option<&TagPattern>) -> Option<(VersionSpot, String)> {
        let (reference, strings) = (self.source.as_ref()?.reference.as_deref()?, self.strings());
        let find = |wanted: &str| {
            let mut spots = Vec::new();
            for WrittenString { file, start, text } in &strings {
                for (at, _) in text.match_indices(wanted) {
                    let (before, after) = (&text[..at], &text[at + wanted.len()..]);
                    let ends = after.starts_with(['"', '&', ' ']) || after.starts_with("//");
                    if ends && before.trim_end_matches('v').ends_with(['=', '"', ' ', '}']) {
                        let range = start + at..start + at + wanted.len();
                        spots.push(VersionSpot { file: file.clone(), range });
                    }
                }
            }
            spots.into_iter().unique().exactly_one().ok()
        };
        let spellings =
            [encode(reference), reference.into(), encode(reference).replace('/', "%2F")];
        if let Some(spot) = spellings.iter().find_map(|it| find(it)) {
            return Some((spot, String::new()));
        }
        let number = tags::number(reference, pattern)?.to_string();
        Some((find(&number)?, reference.strip_suffix(&number)?.into()))
    }

    /// As our readers decoded it, since offsets are theirs.
    fn text_of(&self, spot: &VersionSpot) -> Result<String> {
        if let CallingCode::Block(block) = self.caller {
            for layer in block.call().layers() {
                if canonical(&layer.directory.path.join(&layer.file.name))? == spot.file {
                    return Ok(layer.file.text().into());
                }
            }
        }
        files::read_lossy(&spot.file)
    }
}

impl Inventory<'_> {
    /// `wanted` has the index of each call that is to move, and its new version.
    pub fn plan_moves(
        &self,
        wanted: &BTreeMap<usize, &Release>,
        pattern: Option<&TagPattern>,
    ) -> Result<PlannedMoves> {
        let mut plan = PlannedMoves::default();
        if wanted.is_empty() {
            return Ok(plan);
        }
        // Calls may share a spot: in a local module, a linked file, or a file that units include.
        let mut by_spot = HashMap::<_, Vec<_>>::new();
        for (index, ListedCall { written, .. }) in self.calls.iter().enumerate() {
            let release = wanted.get(&index);
            let Some((spot, prefix)) = written.version_spot(pattern) else {
                let why = match (&written.range, written.reference()) {
                    (Some(range), _) => format!("it has the range {range}, and no one version"),
                    (None, None) => "it has no ref".into(),
                    (None, Some(_)) => "its version is not written in one place".into(),
                };
                plan.left.extend(release.map(|_| (index, why)));
                continue;
            };
            let new = written.source.as_ref().zip(release).and_then(|(source, release)| {
                Some(
                    fetchable_reference(source, release, pattern).strip_prefix(&prefix)?.to_owned(),
                )
            });
            by_spot.entry(spot).or_default().push((index, new));
        }

        let mut by_file = BTreeMap::<PathBuf, (String, Vec<Replacement>)>::new();
        for (spot, calls) in by_spot.into_iter().sorted_by_key(|(_, calls)| calls[0].0) {
            let moving =
                calls.iter().map(|it| it.0).filter(|it| wanted.contains_key(it)).collect_vec();
            let Some(&first) = moving.first() else { continue };
            let written = &self.calls[first].written;
            if !by_file.contains_key(&spot.file) {
                by_file.insert(spot.file.clone(), (written.text_of(&spot)?, Vec::new()));
            }
            let Some((text, replacements)) = by_file.get_mut(&spot.file) else { continue };
            let new = match self.agreed_text(&spot, text, &calls, first) {
                Ok(new) => new,
                Err(why) => {
                    plan.left.extend(moving.iter().map(|index| (*index, why.clone())));
                    continue;
                }
            };
            let number = wanted[&first].version.number();
            let old = self.calls[first].numbers.first().map(ToString::to_string);
            let is_opaque =
                tags::number(written.reference().unwrap_or_default(), pattern).is_none();
            if let Some((said, _)) = version_comment(text, spot.range.end)
                && (is_opaque || old.as_deref() == Some(&text[said.clone()]))
            {
                replacements.push((said, number.into()));
            }
            let is_in_url = !written.source.as_ref().is_some_and(|it| it.is_registry);
            replacements
                .push((spot.range.clone(), if is_in_url { encode(new) } else { new.into() }));
            let old = old.as_deref().or(written.reference()).unwrap_or_default();
            let places = moving.iter().map(|it| self.calls[*it].written.site.to_string()).unique();
            let module = &wanted[&first].version.module_slug;
            plan.changes.extend(places.map(|place| format!("{place}: {module} {old} -> {number}")));
        }
        for (file, (text, replacements)) in by_file {
            if !replacements.is_empty() {
                plan.edits.push(Edit::replacing(file, &text, replacements)?);
            }
        }
        Ok(plan)
    }

    /// What the spot is to say, if it may change and all its `calls` want the same.
    fn agreed_text<'c>(
        &self,
        spot: &VersionSpot,
        text: &str,
        calls: &'c [(usize, Option<String>)],
        first: usize,
    ) -> Result<&'c str, String> {
        if forbids_edits(text) {
            return Err(FORBIDS_EDITS.into());
        }
        if spot.file.iter().any(|it| it == STACK) {
            return Err("a stack generates its file, so change the stack".into());
        }
        let own = calls.iter().find(|it| it.0 == first).and_then(|it| it.1.as_deref());
        let own = own.ok_or("the new version's tag has another form")?;
        match calls.iter().find(|it| it.1.as_deref() != Some(own)) {
            None => Ok(own),
            Some((other, _)) => Err(format!(
                "{} has one version for {} and {}, which are to differ",
                files::shown(&spot.file),
                self.calls[first].written.root.name,
                self.calls[*other].written.root.name
            )),
        }
    }
}
