//! Writes HCL that `fmt` leaves alone, and in which any text stays text.

use crate::format::invisible::is_invisible;
use std::fmt::Write;

use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

/// The right-hand side of an argument.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Literal(Value),
    /// `jsonencode(...)` of a literal.
    Json(Value),
    /// A literal in which each `{"_raw": code}` stands for that code.
    WithRaw(Value),
    /// Code, written as it is.
    Raw(String),
}

impl Expression {
    pub fn text(text: impl ToString) -> Self {
        Self::Literal(text.to_string().into())
    }

    fn render(&self, depth: usize) -> String {
        match self {
            Self::Literal(value) => literal(value, depth, RawCode::Data),
            Self::WithRaw(value) => literal(value, depth, RawCode::Code),
            Self::Json(value) => format!("jsonencode({})", literal(value, depth, RawCode::Data)),
            Self::Raw(code) => code.clone(),
        }
    }
}

/// A top-level block.
pub fn block<'a>(
    kind: &str,
    labels: &[&str],
    arguments: impl IntoIterator<Item = (&'a str, Expression)>,
) -> String {
    let labels: String = labels.iter().map(|label| format!(" {}", quoted(label))).collect();
    let lines = arguments.into_iter().map(|(name, value)| (name.to_owned(), value.render(1)));
    format!("{kind}{labels} {{\n{}}}\n", aligned(lines.collect(), 1))
}

/// `fmt` lines up the `=` of neighbouring arguments, except where a value opens a bracket that
/// closes on a later line.
fn aligned(arguments: Vec<(String, String)>, depth: usize) -> String {
    let stands_apart =
        |(_, value): &(String, String)| value.contains('\n') && !value.starts_with("<<");
    let mut out = String::new();
    for group in arguments.chunk_by(|a, b| !stands_apart(a) && !stands_apart(b)) {
        let columns = |name: &str| name.graphemes(true).count();
        let width = group.iter().map(|(name, _)| columns(name)).max().unwrap_or(0);
        for (name, value) in group {
            _ = writeln!(
                out,
                "{}{name}{} = {value}",
                indent(depth),
                " ".repeat(width - columns(name))
            );
        }
    }
    out
}

fn indent(depth: usize) -> String {
    "  ".repeat(depth)
}

/// What `{"_raw": code}` stands for.
#[derive(Clone, Copy, PartialEq)]
enum RawCode {
    Code,
    Data,
}

pub fn raw_code(value: &Value) -> Option<&str> {
    value.as_object().filter(|entries| entries.len() == 1)?.get("_raw")?.as_str()
}

fn literal(value: &Value, depth: usize, raw: RawCode) -> String {
    if let Some(code) = raw_code(value).filter(|_| raw == RawCode::Code) {
        return code.trim().to_owned();
    }
    let literal = |value: &Value, depth| literal(value, depth, raw);
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) if items.iter().any(|item| item.is_array() || item.is_object()) => {
            let item = |item| format!("{}{},\n", indent(depth + 1), literal(item, depth + 1));
            format!("[\n{}{}]", items.iter().map(item).collect::<String>(), indent(depth))
        }
        Value::Array(items) => format!(
            "[{}]",
            items.iter().map(|item| literal(item, depth)).collect::<Vec<_>>().join(", ")
        ),
        Value::Object(entries) if !entries.is_empty() => {
            let entry = |(name, value): (&String, &Value)| {
                (
                    key(name),
                    value.as_str().and_then(heredoc).unwrap_or_else(|| literal(value, depth + 1)),
                )
            };
            format!(
                "{{\n{}{}}}",
                aligned(entries.iter().map(entry).collect(), depth + 1),
                indent(depth)
            )
        }
        other => other.to_string(),
    }
}

fn key(name: &str) -> String {
    let is_keyword = matches!(name, "for" | "null" | "true" | "false");
    if is_identifier(name) && !is_keyword { name.to_owned() } else { quoted(name) }
}

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
}

pub fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match (c, chars.peek()) {
            ('"' | '\\', _) => out.extend(['\\', c]),
            ('\n', _) => out += "\\n",
            ('\r', _) => out += "\\r",
            ('\t', _) => out += "\\t",
            ('$' | '%', Some('{')) => out.extend([c, c]),
            // A run of these before `{` would otherwise pair up from the wrong end.
            ('$' | '%', Some(&next)) if next == c => _ = write!(out, "\\u{:04x}", c as u32),
            _ if is_invisible(c) => _ = write!(out, "\\u{:04x}", c as u32),
            _ => out.push(c),
        }
    }
    out + "\""
}

/// For lines of text that a heredoc, which has no escapes but `$${` and `%%{`, holds exactly.
fn heredoc(text: &str) -> Option<String> {
    let plain = !text.contains(is_invisible);
    if !plain || !text.ends_with('\n') || text.contains("$$") || text.contains("%%") {
        return None;
    }
    let marker =
        (0..10).map(|n| "EOT".to_owned() + &"_".repeat(n)).find(|marker| !text.contains(marker))?;
    Some(format!("<<{marker}\n{}{marker}", text.replace("${", "$${").replace("%{", "%%{")))
}
