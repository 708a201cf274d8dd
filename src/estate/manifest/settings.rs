//! `estate.toml`.

use std::path::Path;

use super::entry::{ManifestEntry, check_template, fetchable_reference, reference_like};
use super::layout::Layout;
use crate::domain::environments::Release;
use crate::domain::tags::TagPattern;
use crate::domain::{GateLevel, Slug};
use crate::error::{Code, Error, Result};
use crate::estate::file_names::SETTINGS_FILE;
use crate::files;
use crate::format::hcl;
use crate::format::input::{self, FromInput, Input};

pub const SOURCE_ADVICE: &str = "Write this line in estate.toml, with your repository:\n  \
    source = \"git::https://github.com/example-org/terraform-modules.git//modules/{module}?ref={version}\"";

#[derive(Default)]
pub struct EstateSettings {
    /// The template of every manifest entry that has none of its own.
    pub source: Option<String>,
    pub roots: Vec<String>,
    pub gate: Option<GateLevel>,
    /// The id of the only catalogue that may be asked.
    pub catalogue: Option<String>,
    /// Of every root. The whole path then names its environment.
    pub project: Option<Slug>,
    pub layout: Option<Layout>,
    pub tag_pattern: Option<TagPattern>,
    /// The hosts under which the catalogue is served as a module registry.
    pub registries: Option<Vec<String>>,
}

impl EstateSettings {
    pub fn level(&self) -> GateLevel {
        self.gate.unwrap_or_default()
    }

    /// Whether `error` only says that there is no catalogue, and these settings speak of none.
    pub fn can_do_without(&self, error: &Error) -> bool {
        let is_absent = matches!(error.code, Code::NotFound | Code::InvalidInput);
        is_absent && self.gate.is_none() && self.catalogue.is_none()
    }

    /// How `entry` spells `release`.
    pub fn reference_for(&self, entry: &ManifestEntry, release: &Release) -> String {
        let (written, pattern) = (entry.remote_at(&entry.version), self.tag_pattern.as_ref());
        if self.level() == GateLevel::Off {
            return fetchable_reference(&written, release, pattern);
        }
        // The gate turns a marker's tag into the published commit, so that tag need not exist.
        reference_like(&written, release, pattern)
    }

    pub fn load(dir: &Path) -> Result<Self> {
        let path = dir.join(SETTINGS_FILE);
        let text = files::read_if_present(&path)?.ok_or_else(|| {
            Error::invalid(format!("{} is missing", files::shown(&path))).hint(SOURCE_ADVICE)
        })?;
        let document = toml::from_str(&text).map_err(|cause| {
            let line = hcl::line_at(&text, cause.span().unwrap_or_default().start);
            Error::invalid(format!(
                "{}:{line}: invalid TOML: {}",
                files::shown(&path),
                cause.message()
            ))
        })?;
        input::read(&document).map_err(|problems| Error::from(problems).at(files::shown(&path)))
    }
}

impl FromInput for EstateSettings {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let settings = Self {
            source: fields.optional("source"),
            roots: fields.or_default("roots"),
            gate: fields.optional("gate"),
            catalogue: fields.optional("catalogue"),
            project: fields.optional("project"),
            layout: fields.optional("layout"),
            tag_pattern: fields.optional("tag_pattern"),
            registries: fields.optional("registries"),
        };
        if let Some(Err(problem)) = settings.source.as_deref().map(check_template) {
            fields.refuse("source", problem);
        }
        if settings.project.is_some() && settings.layout.is_some() {
            fields.refuse("project", "cannot stand beside a layout, which names the project too");
        }
        fields.finish();
        Some(settings)
    }
}
