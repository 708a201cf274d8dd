//! `config.yaml`: settings that outlive a shell.

use std::path::Path;

use serde_json::Value;

use super::SettingsLayer;
use crate::error::{Error, Result};
use crate::files;
use crate::format::input::{self, FromInput, Input};
use crate::format::json::Object;
use crate::format::yaml;

/// A missing file counts as empty, even when it was named.
pub fn read(path: &Path) -> Result<SettingsLayer> {
    let document = parse(&files::read_if_present(path)?.unwrap_or_default());
    let layer = document.and_then(|document| Ok(input::read(&document.into())?));
    layer.map_err(|error| error.at(path.display()).hint("Correct the file, or remove it."))
}

fn parse(text: &str) -> Result<Object> {
    match yaml::parse(text, |_| true)? {
        Value::Null => Ok(Object::new()),
        document => Ok(input::read(&document)?),
    }
}

/// Sets or, with `None`, removes keys. Other lines stay as they are, comments included.
pub fn edit(path: &Path, changes: &[(&str, Option<&str>)]) -> Result<()> {
    let old = files::read_if_present(path)?.unwrap_or_default();
    let mut wanted = parse(&old).map_err(|error| error.at(path.display()))?;
    let is_changed =
        |line: &str| changes.iter().any(|(key, _)| line.split(':').next() == Some(key));
    let mut text: String =
        old.lines().filter(|line| !is_changed(line)).map(|line| format!("{line}\n")).collect();
    for &(key, value) in changes {
        wanted.remove(key);
        if let Some(value) = value.map(Value::from) {
            text += &format!("{key}: {value}\n");
            wanted.insert(key.to_owned(), value);
        }
    }
    // Editing by line can go wrong in an unusual layout; then only the values are kept.
    if parse(&text).as_ref() != Ok(&wanted) {
        text = yaml_serde::to_string(&wanted).map_err(Error::internal)?;
    }
    files::write_privately(path, &text)
}

impl FromInput for SettingsLayer {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let layer = Self {
            database_url: fields.optional("database_url"),
            api_url: fields.optional("api_url"),
            org_id: fields.optional("default_org_id"),
            auth_token: fields.optional("token"),
            ca_file: fields.optional("ca_file"),
        };
        // Upstream's octl keeps keys of its own here, so only near misses of ours are refused. One
        // of those would otherwise select the default store in silence.
        fields.finish_tolerantly();
        Some(layer)
    }
}
