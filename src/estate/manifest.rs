//! `module_versions.json`: each marker's module and version.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::file_names::MANIFEST_FILE;
use super::manifest_entry::{ManifestEntry, check_word};
use super::marker::is_marker;
use super::settings;
use crate::domain::tags;
use crate::error::{Error, Result};
use crate::files;
use crate::format::input::{self, suggest};
use crate::format::json;

#[derive(Default)]
pub struct Manifest {
    path: PathBuf,
    pub text: String,
    pub entries: BTreeMap<String, ManifestEntry>,
}

impl Manifest {
    pub fn load(dir: &Path, usual_source: Option<&str>) -> Result<Self> {
        let path = dir.join(MANIFEST_FILE);
        Self::parse(files::read(&path)?, path, usual_source)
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
        Ok(Self { path, text, entries })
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

    /// Sets a marker's version and returns the old one. A bare number takes the old tag's prefix.
    pub fn bump(&mut self, marker: &str, version: &str) -> Result<String> {
        let old = self.entry(marker).map_err(Error::invalid)?.clone();
        check_word(version).map_err(Error::invalid)?;
        let version = match (tags::number(version), version.rsplit_once('/')) {
            (Some(number), None) if tags::number(&old.version).is_some() => {
                tags::retag(&old.version, &number.to_string())
            }
            (Some(_), Some((prefix, _)))
                if prefix != old.module && old.version.starts_with(&format!("{}/", old.module)) =>
            {
                return Err(Error::invalid(format!(
                    "{version} is not a tag of module {}",
                    old.module
                ))
                .hint("Check the marker, or give just the number."));
            }
            (_, None) if looks_numeric(version) && !looks_numeric(&old.version) => {
                return Err(Error::invalid(format!(
                    "{version} cannot be made into a ref like {}",
                    old.version
                ))
                .hint("Give the whole ref, or a number like 1.2.3."));
            }
            _ => version.to_owned(),
        };
        for span in version_spans(&self.text, marker).into_iter().rev() {
            self.text.replace_range(span, &json::to_string(&version));
        }
        self.entries.insert(marker.to_owned(), ManifestEntry { version, ..old.clone() });
        Ok(old.version)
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

/// Where the `version` strings of `marker` stand. There are several only if a key is repeated.
fn version_spans(text: &str, marker: &str) -> Vec<Range<usize>> {
    let plain = json::plain_json(text);
    let (mut keys, mut spans, mut at) = (Vec::<String>::new(), Vec::new(), 0);
    while let Some(found) = plain[at..].find(['"', '{', '}']) {
        let start = at + found;
        at = start + 1;
        match plain.as_bytes()[start] {
            b'{' => keys.push(String::new()),
            b'}' => _ = keys.pop(),
            _ => {
                at = start + json::string_length(&plain[start..]);
                if plain[at..].trim_start().starts_with(':') {
                    keys.pop();
                    keys.push(serde_json::from_str(&plain[start..at]).unwrap_or_default());
                } else if keys == [marker, "version"] {
                    spans.push(start..at);
                }
            }
        }
    }
    spans
}
