//! `estate.toml`.

use std::path::Path;

use super::entry::check_template;
use super::layout::Layout;
use crate::domain::tags::TagPattern;
use crate::error::{Error, Result};
use crate::estate::file_names::SETTINGS_FILE;
use crate::files;
use crate::format::hcl;
use crate::format::input::{self, FromInput, Input, keyword_input};

pub const SOURCE_ADVICE: &str = "Write this line in estate.toml, with your repository:\n  \
    source = \"git::https://github.com/example-org/terraform-modules.git//modules/{module}?ref={version}\"";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[derive(strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum GateLevel {
    #[default]
    Off,
    /// Applies pins and commits, and only reports refusals.
    Warn,
    /// As `Enforce`, but a root may keep the Deprecated version that it runs.
    Protect,
    Enforce,
}

keyword_input!(GateLevel);

#[derive(Default)]
pub struct EstateSettings {
    /// The template of every manifest entry that has none of its own.
    pub source: Option<String>,
    pub roots: Vec<String>,
    pub gate: GateLevel,
    pub layout: Option<Layout>,
    pub tag_pattern: Option<TagPattern>,
    /// The hosts under which the catalogue is served as a module registry.
    pub registries: Option<Vec<String>>,
}

impl EstateSettings {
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
            gate: fields.or_default("gate"),
            layout: fields.optional("layout"),
            tag_pattern: fields.optional("tag_pattern"),
            registries: fields.optional("registries"),
        };
        if let Some(Err(problem)) = settings.source.as_deref().map(check_template) {
            fields.refuse("source", problem);
        }
        fields.finish();
        Some(settings)
    }
}
