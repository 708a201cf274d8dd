//! Strict reading of what users submit: every problem at once, each with its place.
//!
//! Serde stops at the first problem and quotes the offending value, which may be a secret. It reads
//! only what a store or a server has already accepted.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use serde_json::Value;
use uuid::Uuid;

use super::json::Object;
use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// Dotted, as in `module_params.size.type`; empty for the whole document.
    pub path: String,
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.as_str() {
            "" => f.write_str(&self.message),
            path => write!(f, "{path}: {}", self.message),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// More than this helps nobody, and would let a small request draw a huge answer.
    const MOST: usize = 50;

    /// Keeps the first problem of each place: later ones tend to follow from it.
    pub fn add(&mut self, path: impl fmt::Display, message: impl Into<String>) {
        let path = path.to_string();
        if self.0.len() < Self::MOST && self.0.iter().all(|known| known.path != path) {
            self.0.push(Problem { path, message: message.into() });
        }
    }

    pub fn check(&mut self, path: impl fmt::Display, outcome: Result<(), String>) {
        if let Err(message) = outcome {
            self.add(path, message);
        }
    }

    pub fn into_result(self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl From<Problems> for Error {
    fn from(Problems(problems): Problems) -> Self {
        let lines: Vec<_> = problems.iter().map(Problem::to_string).collect();
        Error::invalid(lines.join("; ")).detail("problems", problems)
    }
}

pub trait FromInput: Sized {
    /// Reports problems to `input`. A value returned beside a problem is thrown away.
    fn from_input(input: &Input<'_>) -> Option<Self>;
}

pub fn read<T: FromInput>(value: &Value) -> Result<T, Problems> {
    let problems = RefCell::default();
    let parsed = T::from_input(&Input { value, path: String::new(), problems: &problems });
    let problems = problems.into_inner();
    parsed.filter(|_| problems.0.is_empty()).ok_or(problems)
}

/// One value of a document, with its place.
pub struct Input<'a> {
    value: &'a Value,
    path: String,
    problems: &'a RefCell<Problems>,
}

impl<'a> Input<'a> {
    pub fn refuse<T>(&self, message: impl Into<String>) -> Option<T> {
        self.problems.borrow_mut().add(&self.path, message);
        None
    }

    pub fn accept<T>(&self, outcome: Result<T, String>) -> Option<T> {
        outcome.map_or_else(|message| self.refuse(message), Some)
    }

    /// Reports problems whose paths start at this value.
    pub fn report(&self, problems: Problems) {
        for Problem { path, message } in problems.0 {
            self.problems.borrow_mut().add(self.path_of(&path), message);
        }
    }

    pub fn is_null(&self) -> bool {
        self.value.is_null()
    }

    pub fn text(&self) -> Option<&'a str> {
        self.value.as_str().or_else(|| self.mismatch("a string"))
    }

    pub fn fields(&self) -> Option<Fields<'_, 'a>> {
        Some(Fields { input: self, object: self.object()?, known: Vec::new() })
    }

    fn object(&self) -> Option<&'a Object> {
        self.value.as_object().or_else(|| self.mismatch("an object"))
    }

    fn mismatch<T>(&self, expected: &str) -> Option<T> {
        let found = match self.value {
            Value::Null => "null",
            Value::Bool(_) => "a boolean",
            Value::Number(_) => "a number",
            Value::String(_) => "a string",
            Value::Array(_) => "a list",
            Value::Object(_) => "an object",
        };
        self.refuse(format!("must be {expected}, not {found}"))
    }

    fn path_of(&self, key: &str) -> String {
        let dot = if self.path.is_empty() || key.is_empty() { "" } else { "." };
        format!("{}{dot}{key}", self.path)
    }

    fn child(&self, path: String, value: &'a Value) -> Self {
        Self { value, path, problems: self.problems }
    }
}

/// The keys of one object. `finish` refuses those that nobody asked for.
pub struct Fields<'i, 'a> {
    input: &'i Input<'a>,
    object: &'a Object,
    known: Vec<&'static str>,
}

impl Fields<'_, '_> {
    /// `null` counts as absent.
    pub fn optional<T: FromInput>(&mut self, key: &'static str) -> Option<T> {
        self.known.push(key);
        let value = self.object.get(key).filter(|value| !value.is_null())?;
        T::from_input(&self.input.child(self.input.path_of(key), value))
    }

    pub fn required<T: FromInput>(&mut self, key: &'static str) -> Option<T> {
        if self.object.get(key).is_none_or(Value::is_null) {
            self.refuse(key, "is required");
        }
        self.optional(key)
    }

    pub fn or_default<T: FromInput + Default>(&mut self, key: &'static str) -> T {
        self.optional(key).unwrap_or_default()
    }

    /// Accepts a key without looking at its value.
    pub fn ignore(&mut self, key: &'static str) {
        self.known.push(key);
    }

    pub fn refuse(&self, key: &str, message: impl Into<String>) {
        self.input.problems.borrow_mut().add(self.input.path_of(key), message);
    }

    /// Refuses only the unknown keys that look like a slip for a known one.
    pub fn finish_tolerantly(self) {
        for key in self.object.keys().filter(|key| !self.known.contains(&key.as_str())) {
            if let Some(meant) = nearest(key, self.known.iter().copied()) {
                self.refuse(&excerpt(key), format!("unknown key; did you mean {meant:?}?"));
            }
        }
    }

    pub fn finish(self) {
        let unknown = self.object.keys().filter(|key| !self.known.contains(&key.as_str()));
        for key in unknown.take(Problems::MOST) {
            let advice = suggest(key, self.known.iter().copied());
            self.refuse(&excerpt(key), format!("unknown key; {advice}"));
        }
    }
}

/// Names the nearest valid spelling, or all of them when none is near.
pub fn suggest<'a>(typed: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let valid: Vec<_> = valid.into_iter().collect();
    match nearest(typed, valid.iter().copied()) {
        Some(name) => format!("did you mean {name:?}?"),
        None if valid.len() > 30 => {
            format!("use one of {}, and {} more", valid[..30].join(", "), valid.len() - 30)
        }
        None => format!("use one of {}", valid.join(", ")),
    }
}

pub fn nearest<'a>(typed: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = excerpt(typed).to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let contained = typed.len() > 3 && name.contains(&typed);
        strsim::normalized_damerau_levenshtein(&typed, &name) + if contained { 0.5 } else { 0.0 }
    };
    let scored = valid.into_iter().map(|name| (likeness(name), name));
    scored.filter(|(score, _)| *score >= 0.55).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

/// Enough of a text to recognise it in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The rule for free text. PostgreSQL cannot store NUL, so no backend accepts it.
pub fn check_text(text: &str, most_chars: usize) -> Result<(), String> {
    if text.chars().nth(most_chars).is_some() {
        return Err(format!("must be at most {most_chars} characters long"));
    }
    if text.contains('\0') {
        return Err("must not contain a NUL character".into());
    }
    Ok(())
}

/// Parses the name of an enum variant, suggesting the nearest one.
pub fn keyword<T: std::str::FromStr + strum::VariantNames>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| {
        format!("{:?} is not valid; {}", excerpt(text), suggest(text, T::VARIANTS.iter().copied()))
    })
}

/// Implements [`FromInput`] for enums that derive `EnumString` and `VariantNames`.
macro_rules! keyword_input {
    ($($name:ty),+) => {$(
        impl $crate::format::input::FromInput for $name {
            fn from_input(input: &$crate::format::input::Input<'_>) -> Option<Self> {
                input.accept($crate::format::input::keyword(input.text()?))
            }
        }
    )+};
}
pub(crate) use keyword_input;

impl FromInput for String {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        input.text().map(str::to_owned)
    }
}

impl FromInput for uuid::Uuid {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        input.accept(parse_uuid(input.text()?))
    }
}

impl FromInput for bool {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        input.value.as_bool().or_else(|| input.mismatch("true or false"))
    }
}

impl FromInput for i64 {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        match input.value {
            Value::Number(n) => n.as_i64().or_else(|| input.refuse("must be a whole number")),
            _ => input.mismatch("a whole number"),
        }
    }
}

impl FromInput for usize {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        i64::from_input(input)?.try_into().ok().or_else(|| input.refuse("must not be negative"))
    }
}

impl FromInput for Object {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        input.object().cloned()
    }
}

impl<T: FromInput> FromInput for Vec<T> {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let items = input.value.as_array().or_else(|| input.mismatch("a list"))?;
        let read = |(i, item)| T::from_input(&input.child(format!("{}[{i}]", input.path), item));
        // Collected twice, so that one bad item does not hide the problems of the next.
        items.iter().enumerate().map(read).collect::<Vec<_>>().into_iter().collect()
    }
}

impl<T: FromInput> FromInput for BTreeMap<String, T> {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let read = |(key, value): (&String, _)| {
            let item = T::from_input(&input.child(input.path_of(&excerpt(key)), value))?;
            Some((key.clone(), item))
        };
        Some(input.object()?.iter().filter_map(read).collect())
    }
}

/// Implements [`FromInput`] for a struct whose fields are named as its keys. Each field says which
/// method of [`Fields`] reads it.
macro_rules! from_fields {
    ($name:ident { $($field:ident: $how:ident),+ $(,)? }) => {
        impl $crate::format::input::FromInput for $name {
            fn from_input(input: &$crate::format::input::Input<'_>) -> Option<Self> {
                let mut fields = input.fields()?;
                $(let $field = fields.$how(stringify!($field));)+
                fields.finish();
                Some(Self { $($field: $crate::format::input::from_fields!(@$how $field)),+ })
            }
        }
    };
    (@required $field:ident) => { $field? };
    (@$how:ident $field:ident) => { $field };
}
pub(crate) use from_fields;

pub fn parse_uuid(text: &str) -> Result<Uuid, String> {
    Uuid::try_parse(text).map_err(|_| format!("{:?} is not a UUID", excerpt(text)))
}
