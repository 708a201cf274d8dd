//! The flags that make up a command's body and its idempotency key.

use std::path::Path;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::Value;

use crate::domain::environments::EnvironmentRef;
use crate::domain::{Decision, IdempotencyKey, Reason, Revision, Slug};
use crate::error::{Error, Result};
use crate::files;
use crate::format::input::{self, FromInput, excerpt};
use crate::format::json::{self, Object};
use crate::format::yaml;

#[derive(clap::Args)]
pub struct BodyArgs {
    /// The body as JSON: the text itself, @FILE, or - for standard input
    #[arg(long, value_name = "JSON", conflicts_with = "set_yaml", allow_hyphen_values = true)]
    set_json: Option<String>,
    /// The body as YAML: the text itself, @FILE, or - for standard input
    #[arg(long, value_name = "YAML", allow_hyphen_values = true)]
    set_yaml: Option<String>,
    /// Sets one top-level key. Objects, lists, whole numbers, true, false and null are read as JSON
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

#[derive(clap::Args)]
pub struct KeyArg {
    /// Repeating a command with the same key returns its first answer [default: a random one]
    #[arg(long, value_name = "KEY")]
    idempotency_key: Option<IdempotencyKey>,
}

#[derive(clap::Args)]
pub struct DecisionArgs {
    /// Why; the history keeps it
    #[arg(long)]
    reason: Reason,
    /// The resource_version that you reviewed
    #[arg(long, value_name = "REVISION")]
    expected_version: Revision,
    #[command(flatten)]
    pub key: KeyArg,
}

#[derive(clap::Args)]
pub struct InEnvironment {
    project: Slug,
    environment: Slug,
}

impl From<InEnvironment> for EnvironmentRef {
    fn from(InEnvironment { project, environment }: InEnvironment) -> Self {
        Self { project, id: environment }
    }
}

impl KeyArg {
    pub fn get(&self) -> IdempotencyKey {
        self.idempotency_key.clone().unwrap_or_else(IdempotencyKey::random)
    }
}

impl DecisionArgs {
    pub fn decision(&self) -> Decision {
        Decision { reason: self.reason.clone(), expected_resource_version: self.expected_version }
    }
}

/// Whether the value under these keys is text, however much it looks like a number.
fn is_text(keys: &[String]) -> bool {
    const TEXT: [&str; 13] = [
        "semantic_version",
        "module_version_id",
        "source_revision",
        "version_constraint",
        "release_notes",
        "description",
        "display_name",
        "reason",
        "note",
        "id",
        "class",
        "module_source_code",
        "preview_fingerprint",
    ];
    let is_label =
        keys.first().is_some_and(|key| key == "tags" || key == "labels") && keys.len() == 2;
    is_label
        || keys.last().is_some_and(|key| TEXT.contains(&key.as_str()))
            && !keys.iter().any(|key| json::FREE_FORM.contains(&key.as_str()))
}

impl BodyArgs {
    pub fn read<T: FromInput>(&self) -> Result<T> {
        self.read_with([])
    }

    /// `named` holds the keys that the command takes as arguments.
    pub fn read_with<T: FromInput, const N: usize>(&self, named: [(&str, &str); N]) -> Result<T> {
        let mut body = self.object()?;
        for (key, value) in named {
            json::insert_once(&mut body, key.to_owned(), value.into()).map_err(|_| {
                Error::invalid(format!("the body's {key} contradicts the argument {value}"))
            })?;
        }

        Ok(input::read(&body.into())?)
    }

    pub fn object(&self) -> Result<Object> {
        let mut body = match (&self.set_json, &self.set_yaml) {
            (Some(source), _) => load_json(source, "--set-json")?,
            (_, Some(source)) => load(source, "--set-yaml", |text| yaml::parse(text, is_text))?,
            (None, None) => Object::new(),
        };
        for setting in &self.set {
            let (key, value) =
                setting.split_once('=').ok_or_else(|| Error::invalid("--set takes KEY=VALUE"))?;
            body.insert(
                key.to_owned(),
                value_of(key, value)
                    .map_err(|error| error.at(format_args!("--set {}", excerpt(key))))?,
            );
        }
        Ok(body)
    }
}

pub fn load_json(source: &str, flag: &str) -> Result<Object> {
    load(source, flag, |text| json::parse(&json::plain_json(text)))
}

fn load(source: &str, flag: &str, parse: fn(&str) -> Result<Value>) -> Result<Object> {
    let (place, text) = match source.strip_prefix('@') {
        Some(path) => (path, files::read(Path::new(path))?),
        None if source == "-" => {
            ("standard input", files::read_from(std::io::stdin(), Path::new("standard input"))?)
        }
        None => (flag, files::without_mark(source).to_owned()),
    };
    let object = parse(&text).and_then(|value| Ok(input::read(&value)?));
    object.map_err(|error| {
        if Path::new(source).is_file() {
            error.at(place).hint(format!("To read the file, write {flag}=@{source}."))
        } else {
            error.at(place)
        }
    })
}

fn value_of(key: &str, text: &str) -> Result<Value> {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let looks_like_json =
        text.starts_with(['[', '{']) || is_digits || matches!(text, "true" | "false");
    if text == "null" || looks_like_json && !is_text(&[key.to_owned()]) {
        json::parse(text)
    } else {
        Ok(text.into())
    }
}

/// Lets help and completions list the variants of an enum that knows nothing of clap.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = strum::ParseError> + strum::VariantNames + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}
