//! `config.yaml`: settings that outlive a shell.

use std::io::ErrorKind;
use std::path::Path;

use super::Layer;
use crate::domain::input::{self, FromInput, Input};
use crate::domain::{Error, Result, yaml};

/// A missing file counts as empty, even when it was named.
pub fn read(path: &Path) -> Result<Layer> {
    let parse = |text: String| match yaml::parse(&text, |_| true)? {
        serde_json::Value::Null => Ok(Layer::default()),
        document => Ok(input::read(&document)?),
    };
    match std::fs::read_to_string(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Layer::default()),
        read => read
            .map_err(|cause| Error::invalid(cause.to_string()))
            .and_then(parse)
            .map_err(|error| error.at(path.display()).hint("Correct the file, or remove it.")),
    }
}

impl FromInput for Layer {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let layer = Self {
            database_url: fields.optional("database_url"),
            api_url: fields.optional("api_url"),
            org_id: fields.optional("default_org_id"),
            auth_token: fields.optional("token"),
        };
        // Upstream's octl keeps keys of its own here, so only near misses of ours are refused. One
        // of those would otherwise select the default store in silence.
        fields.finish_tolerantly();
        Some(layer)
    }
}
