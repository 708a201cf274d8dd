//! Rewrites JSON configuration as native syntax, so that one reader serves both.

use std::fmt::Write;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::format::hcl::write::{is_identifier, quoted};

/// A kind of block may be repeated, so the top level becomes a list of objects of one key each.
struct JsonBody(Value);

impl<'de> Deserialize<'de> for JsonBody {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(JsonBody(Value::Null))
    }
}

impl<'de> Visitor<'de> for JsonBody {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        let next = || entries.next_entry::<String, Value>().transpose();
        std::iter::from_fn(next)
            .map(|entry| entry.map(|it| Value::from_iter([it])))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        Value::deserialize(SeqAccessDeserializer::new(items)).map(Self)
    }
}

pub fn to_native(text: &str) -> Result<String> {
    let invalid = |cause| Error::invalid(format!("invalid JSON: {cause}"));
    let document = serde_json::from_str::<JsonBody>(text).map_err(invalid)?.0;
    let mut out = String::new();
    for (kind, value) in members(&document) {
        let labels = match kind {
            "resource" | "data" | "ephemeral" => 2,
            "module" | "variable" | "output" | "provider" | "check" => 1,
            _ => 0,
        };
        block(&mut out, kind, labels, value);
    }
    Ok(out)
}

/// Wherever an object is expected, a list of objects may stand.
fn objects(value: &Value) -> impl Iterator<Item = &Value> {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .filter(|item| item.is_object())
}

/// Leaves out `"//"` comments, and whatever else could not be a name.
fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let entries = objects(value).filter_map(Value::as_object).flatten();
    entries.map(|(key, value)| (key.as_str(), value)).filter(|(key, _)| is_identifier(key))
}

fn block(out: &mut String, header: &str, labels: usize, value: &Value) {
    if labels > 0 {
        return members(value).for_each(|(label, inner)| {
            block(out, &format!("{header} {label}"), labels - 1, inner)
        });
    }
    for body in objects(value) {
        _ = writeln!(out, "{header} {{");
        for (name, value) in members(body) {
            match name {
                "required_providers" => block(out, name, 0, value),
                // The CLIs read a description as it stands, not as a template.
                "description"
                    if value.is_string()
                        && (header.starts_with("variable ") || header.starts_with("output ")) =>
                {
                    _ = writeln!(out, "{name} = {}", quoted(value.as_str().unwrap_or_default()));
                }
                _ => _ = writeln!(out, "{name} = {}", expression(value)),
            }
        }
        *out += "}\n";
    }
}

fn expression(value: &Value) -> String {
    match value {
        // A template may hold bare quotes, which only a heredoc takes as they are.
        Value::String(text) if text.contains("${") || text.contains("%{") => {
            format!("(<<END_OF_JSON_STRING\n{text}\nEND_OF_JSON_STRING\n)")
        }
        Value::String(text) => quoted(text),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(expression).collect::<Vec<_>>().join(", "))
        }
        Value::Object(entries) => {
            let entries = entries
                .iter()
                .map(|(key, value)| format!("{} = {}\n", quoted(key), expression(value)));
            format!("{{\n{}}}", entries.collect::<String>())
        }
        other => other.to_string(),
    }
}
