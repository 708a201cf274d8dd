//! `module_versions.json`: each marker's module and version.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::entry::{ManifestEntry, check_exact, check_word};
use super::marker::is_marker;
use super::rollout::{Rollout, RootGlob};
use super::settings::EstateSettings;
use super::{json_members, settings};
use crate::domain::tags;
use crate::domain::tags::{TagName, TagPattern};
use crate::error::{Error, Result};
use crate::estate::file_names::MANIFEST_FILE;
use crate::files;
use crate::format::input::{self, suggest};
use crate::format::json;

#[derive(Default)]
pub struct Manifest {
    path: PathBuf,
    pub text: String,
    pub entries: BTreeMap<String, ManifestEntry>,
    pub tag_pattern: Option<TagPattern>,
}

impl Manifest {
    /// An estate without markers needs no manifest.
    pub fn load(dir: &Path, settings: &EstateSettings) -> Result<Self> {
        let path = dir.join(MANIFEST_FILE);
        let text = files::read_if_present(&path)?.unwrap_or_else(|| "{}".into());
        let manifest = Self::parse(text, path, settings.source.as_deref())?;
        Ok(Self { tag_pattern: settings.tag_pattern.clone(), ..manifest })
    }

    pub fn parse(text: String, path: PathBuf, usual_source: Option<&str>) -> Result<Self> {
        let parsed =
            json::parse(&json::plain_json(&text)).and_then(|document| Ok(input::read(&document)?));
        let mut entries: BTreeMap<String, ManifestEntry> =
            parsed.map_err(|error| error.at(files::shown(&path)))?;
        for (marker, entry) in &mut entries {
            let fail = |problem: &str| {
                Error::invalid(format!("{}: {marker} {problem}", files::shown(&path)))
            };
            if !is_marker(marker) {
                return Err(fail("is not a marker").hint("Use letters, digits and `_`."));
            }
            if entry.source.is_empty() {
                entry.source = usual_source
                    .ok_or_else(|| fail("has no source template").hint(settings::SOURCE_ADVICE))?
                    .into();
            }
        }
        Ok(Self { path, text, entries, tag_pattern: None })
    }

    pub fn entry(&self, marker: &str) -> Result<&ManifestEntry, String> {
        let advice = || suggest(marker, self.entries.keys().map(String::as_str));
        self.entry_without_advice(marker).map_err(|problem| format!("{problem}; {}", advice()))
    }

    pub fn entry_without_advice(&self, marker: &str) -> Result<&ManifestEntry, String> {
        self.entries
            .get(marker)
            .ok_or_else(|| format!("the marker {marker} is not in {MANIFEST_FILE}"))
    }

    /// The ref that `version` means for a marker. A bare number takes the form of its present tag.
    pub fn reference(&self, marker: &str, version: &str) -> Result<String> {
        let (old, pattern) =
            (self.entry(marker).map_err(Error::invalid)?, self.tag_pattern.as_ref());
        check_word(version).map_err(Error::invalid)?;
        if old.is_registry() {
            let number = version.trim_start_matches('v');
            return check_exact(number).map(|()| number.into()).map_err(Error::invalid);
        }
        let (new_tag, old_tag) =
            (TagName::read(version, pattern), TagName::read(&old.version, pattern));
        let is_ours =
            |tag: &TagName| tag.module.as_ref().is_some_and(|it| old.module.ends_with(it));
        match (new_tag, old_tag) {
            (Some(new), Some(_)) if new.module.is_none() => {
                Ok(tags::retag(&old.version, &new.number.to_string(), pattern))
            }
            (Some(new), Some(old_tag)) if is_ours(&old_tag) && !is_ours(&new) => {
                Err(Error::invalid(format!("{version} is not a tag of module {}", old.module))
                    .hint("Check the marker, or give just the number."))
            }
            _ if !version.contains('/')
                && looks_numeric(version)
                && !looks_numeric(&old.version) =>
            {
                Err(Error::invalid(format!(
                    "{version} cannot be made into a ref like {}",
                    old.version
                ))
                .hint("Give the whole ref, or a number like 1.2.3."))
            }
            _ => Ok(version.to_owned()),
        }
    }

    /// For all roots, or `only` for some. Returns the line that describes the change, if there is one.
    pub fn set(
        &mut self,
        marker: &str,
        reference: &str,
        only: &[RootGlob],
    ) -> Result<Option<String>> {
        let old = self.entry(marker).map_err(Error::invalid)?.clone();
        let change = format!("{marker}: {} -> {reference}", old.version);
        if !only.is_empty() {
            if old.version == reference && old.rollout.is_none() {
                return Ok(None);
            }
            self.roll_out(marker, reference, only)?;
            let globs = self.entries[marker].rollout.iter().flat_map(|it| it.roots.clone());
            return Ok(Some(format!("{change}, only for {}", globs.map(String::from).join(", "))));
        }
        self.bump(marker, reference);
        Ok(match old.rollout {
            Some(rollout) if old.version == reference => {
                Some(format!("{marker}: the rollout of {} is abandoned", rollout.version))
            }
            _ => (old.version != reference).then_some(change),
        })
    }

    /// Sets the version of all roots, which completes or abandons any rollout.
    pub fn bump(&mut self, marker: &str, reference: &str) {
        for span in json_members::find(&self.text, &[marker, "version"]).into_iter().rev() {
            self.text.replace_range(span.value, &json::to_string(&reference));
        }
        json_members::remove(&mut self.text, &[marker, "rollout"]);
        self.entries
            .entry(marker.into())
            .and_modify(|it| (it.version, it.rollout) = (reference.into(), None));
    }

    /// Starts a rollout, or widens the one that there is.
    pub fn roll_out(&mut self, marker: &str, reference: &str, globs: &[RootGlob]) -> Result<()> {
        let entry = self.entry(marker).map_err(Error::invalid)?;
        let mut roots = match &entry.rollout {
            Some(other) if other.version != reference => {
                return Err(Error::invalid(format!(
                    "{marker} is being rolled out at {}",
                    other.version
                ))
                .hint(format!(
                    "Complete that with a plain bump, or abandon it with `octl estate \
                     bump {marker} {}`.",
                    entry.version
                )));
            }
            rollout => rollout.iter().flat_map(|it| it.roots.clone()).collect_vec(),
        };
        for glob in globs {
            if !roots.contains(glob) {
                roots.push(glob.clone());
            }
        }
        let (version, globs) =
            (json::to_string(&reference), roots.iter().map(json::to_string).join(", "));
        let member = format!("\"rollout\": {{\"version\": {version}, \"roots\": [{globs}]}}");
        json_members::remove(&mut self.text, &[marker, "rollout"]);
        json_members::insert_after(&mut self.text, &[marker, "version"], &member);
        self.entries
            .entry(marker.into())
            .and_modify(|it| it.rollout = Some(Rollout { version: reference.into(), roots }));
        Ok(())
    }

    /// Adds entries at the end, leaving the text of the others as it is.
    pub fn with_added(&self, added: &BTreeMap<String, ManifestEntry>) -> Result<String> {
        let new = serde_json::to_string_pretty(added).map_err(Error::internal)?;
        if self.entries.is_empty() {
            return Ok(new + "\n");
        }
        let plain = json::plain_json(&self.text);
        let end_of_last =
            plain[..plain.trim_end().len() - 1].rfind('}').map_or(0, |brace| brace + 1);
        Ok(format!(
            "{},{}{}",
            &self.text[..end_of_last],
            new[1..new.len() - 1].trim_end(),
            &self.text[end_of_last..]
        ))
    }

    pub fn save(&self) -> Result<()> {
        files::rewrite(&self.path, &self.text)
    }
}

fn looks_numeric(reference: &str) -> bool {
    reference.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit())
        && reference.contains('.')
}
