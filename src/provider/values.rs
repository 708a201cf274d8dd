//! Attribute values: known, null, or unknown until apply.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::failure::{Failure, Outcome};
use crate::domain::Revision;
use crate::error::Error;
use crate::files;
use crate::format::input::{self, FromInput};
use crate::format::json;

pub use tf_provider::value::Value;

pub type Text = Value<String>;

/// Any number that a user can write. `tf-provider`'s own type fails on `1.5` before we could say
/// which attribute is wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Number {
    Whole(i64),
    Fraction(f64),
    /// How the CLIs send what does not fit a float.
    Long(String),
}

impl Number {
    pub fn revision(&self) -> Result<Revision, String> {
        match self {
            Self::Whole(number) => Revision::new(*number),
            _ => Err("must be a whole number".into()),
        }
    }
}

pub fn text(value: impl Display) -> Text {
    Value::Value(value.to_string())
}

pub fn non_empty(value: &str) -> Text {
    if value.is_empty() { Value::Null } else { text(value) }
}

pub fn text_map(map: &BTreeMap<String, String>) -> Value<BTreeMap<String, Text>> {
    Value::Value(map.iter().map(|(key, value)| (key.clone(), text(value))).collect())
}

/// A set of UUIDs in order. Null is empty; `None` means that some of it is unknown.
pub fn uuids(set: &Value<Vec<Text>>) -> Option<Vec<uuid::Uuid>> {
    let items = configured_or(set, Vec::new().into()).as_option()?;
    let sorted: Option<std::collections::BTreeSet<_>> = items.iter().map(TextExt::parsed).collect();
    Some(sorted?.into_iter().collect())
}

pub fn number(revision: Revision) -> Value<Number> {
    Value::Value(Number::Whole(revision.get()))
}

/// Reads a text attribute. Validation has already reported bad values, so here they are `None`,
/// like null and unknown ones.
pub trait TextExt {
    fn known(&self) -> Option<&str>;

    fn parsed<T: FromStr>(&self) -> Option<T> {
        self.known()?.parse().ok()
    }

    /// `file()` leaves a byte order mark in the string.
    fn json(&self) -> Option<Result<serde_json::Value, Error>> {
        Some(json::parse(files::without_mark(self.known()?)))
    }

    fn document<T: FromInput>(&self) -> Option<T> {
        input::read(&self.json()?.ok()?).ok()
    }
}

impl TextExt for Text {
    fn known(&self) -> Option<&str> {
        self.as_deref_option()
    }
}

/// At apply every value is known and has been validated; state may have been edited, though.
pub fn need<T>(attribute: &'static str, value: Option<T>) -> Outcome<T> {
    value.ok_or_else(|| {
        Failure::on(attribute, Error::invalid(format!("{attribute} is missing or invalid")))
    })
}

pub fn known_revision(value: &Value<Number>) -> Option<Revision> {
    value.as_ref_option()?.revision().ok()
}

/// The configured value, or `fallback` where there is none.
pub fn configured_or<T: Clone>(config: &Value<T>, fallback: Value<T>) -> Value<T> {
    if config.is_null() { fallback } else { config.clone() }
}

/// For an attribute that will end up as either its prior or its configured value, depending on
/// something that is not known yet.
pub fn undecided<T: Clone + PartialEq>(prior: &Value<T>, config: &Value<T>) -> Value<T> {
    if prior == config || config.is_null() { config.clone() } else { Value::Unknown }
}

/// Keeps `held`, with its spelling, as long as it means the same as `other`.
pub fn same_json_or(held: &Text, other: Text) -> Text {
    let meaning = |value: &Text| value.json()?.ok();
    let same = *held == other || meaning(held).is_some_and(|held| Some(held) == meaning(&other));
    if same { held.clone() } else { other }
}

/// Keeps `held`, with its spacing, as long as the store has the same text.
pub fn same_name_or(held: Text, stored: &str) -> Text {
    if held.known().map(str::trim) == Some(stored) { held } else { text(stored) }
}

/// Lays a configured value, if there is one, over a stored one.
pub fn overlay<T>(stored: &mut T, configured: Option<impl Into<T>>) {
    if let Some(configured) = configured {
        *stored = configured.into();
    }
}
