//! `.module_overrides.yml`: a root's temporary inputs, and values for what it skips.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use crate::error::{Error, Result};
use crate::estate::file_names::OVERRIDES_FILE;
use crate::files;
use crate::format::hcl::write::{Expression, is_identifier, raw_code};
use crate::format::input::{self, FromInput, Input};
use crate::format::json::Object;
use crate::format::{hcl, yaml};

/// Values by name, for calls by name.
pub type Section = BTreeMap<String, Values>;

#[derive(Clone, Default)]
pub struct Values(pub BTreeMap<String, Expression>);

#[derive(Default)]
pub struct Overrides {
    pub modules: Section,
    pub skipped_outputs: Section,
    file: String,
    text: String,
}

impl Overrides {
    pub fn load(dir: &Path) -> Result<Self> {
        let path = dir.join(OVERRIDES_FILE);
        let Some(text) = files::read_if_present(&path)? else {
            let near_miss = path.with_extension("yaml");
            return if near_miss.exists() {
                Err(Error::invalid(format!("{} is not read", files::shown(&near_miss)))
                    .hint(format!("Rename it to {OVERRIDES_FILE}.")))
            } else {
                Ok(Self::default())
            };
        };
        Self::parse(files::shown(&path), text)
    }

    pub fn parse(file: String, text: String) -> Result<Self> {
        // `1.10` stays text, which Terraform turns into a number wherever one is wanted.
        let parsed = yaml::parse_exactly(&text).and_then(|document| match document {
            Value::Null => Ok(Self::default()),
            document => Ok(input::read(&document)?),
        });
        let parsed = parsed.map_err(|error| error.at(&file))?;
        Ok(Self { file, text, ..parsed })
    }

    /// The place of the key that `keys` lead to.
    pub fn place(&self, keys: &[&str]) -> String {
        let is_key = |line: &str, key: &str| {
            line.trim_start()
                .trim_start_matches(['"', '\''])
                .strip_prefix(key)
                .is_some_and(|rest| rest.starts_with([':', '"', '\'', ' ']))
        };
        let line = keys.iter().fold(0, |from, key| {
            self.text
                .lines()
                .skip(from)
                .position(|line| is_key(line, key))
                .map_or(from, |found| from + found)
        });
        format!("{}:{}", self.file, line + 1)
    }
}

impl FromInput for Overrides {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let overrides = Self {
            modules: fields.or_default("modules"),
            skipped_outputs: fields.or_default("skipped_outputs"),
            ..Self::default()
        };
        fields.finish();
        Some(overrides)
    }
}

impl FromInput for Values {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        // A call whose lines are all commented out.
        let values = if input.is_null() { Object::new() } else { Object::from_input(input)? };
        for (name, value) in &values {
            let valid = if is_identifier(name) {
                check_raw(value)
            } else {
                Err("is not a valid name".into())
            };
            input.accept(valid.map_err(|problem| format!("{}: {problem}", input::excerpt(name))));
        }
        Some(Self(
            values.into_iter().map(|(name, value)| (name, Expression::WithRaw(value))).collect(),
        ))
    }
}

/// `_raw` must be one expression, so that it cannot close its block or add an argument.
fn check_raw(value: &Value) -> Result<(), String> {
    match (value, raw_code(value)) {
        (_, Some(code)) => match hcl::File::parse(format!("value = {}\n", code.trim())) {
            Ok(file) if file.body.attributes.len() == 1 && file.body.blocks.is_empty() => Ok(()),
            Ok(_) => Err("_raw must be a single expression".into()),
            Err(error) => Err(format!("_raw is not valid HCL: {}", error.message)),
        },
        (Value::Object(entries), None) if entries.contains_key("_raw") => {
            Err("_raw must be a string, and the only key of its mapping".into())
        }
        (Value::Object(entries), None) => entries.values().try_for_each(check_raw),
        (Value::Array(items), None) => items.iter().try_for_each(check_raw),
        _ => Ok(()),
    }
}
