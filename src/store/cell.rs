//! Values on their way to and from a database. Every column is TEXT, BIGINT or bytes, and only
//! TEXT columns are nullable, which is what lets one query serve both databases.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::domain::Loadable;
use crate::error::{Error, Result};
use crate::format::json;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Null,
    Integer(i64),
    Text(String),
    Bytes(Vec<u8>),
}

impl Cell {
    /// In bytes, roughly.
    pub fn size(&self) -> usize {
        match self {
            Self::Null | Self::Integer(_) => 8,
            Self::Text(text) => 8 + text.len(),
            Self::Bytes(bytes) => 8 + bytes.len(),
        }
    }

    /// Anything that serde writes as a scalar: ids, enums, times, revisions, and options of them.
    pub fn of(value: &impl Serialize) -> Self {
        match json::to_value(value) {
            Value::Null => Self::Null,
            Value::String(text) => Self::Text(text),
            Value::Object(_) => unreachable!("a record is stored through `Storable`"),
            other => other.as_i64().map_or_else(|| Self::Text(other.to_string()), Self::Integer),
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

/// The parameters of a statement.
macro_rules! cells {
    ($($value:expr),* $(,)?) => {
        &[$($crate::store::cell::Cell::of(&$value)),*]
    };
}
pub(super) use cells;

/// One result row, consumed from left to right.
pub struct Row(std::vec::IntoIter<Cell>);

impl Row {
    pub fn new(cells: Vec<Cell>) -> Self {
        Self(cells.into_iter())
    }

    pub fn rest(&mut self) -> Vec<Cell> {
        self.0.by_ref().collect()
    }

    /// The inverse of [`Cell::of`] for a scalar.
    pub fn take<T: DeserializeOwned>(&mut self) -> Result<T> {
        let value = match self.0.next() {
            Some(Cell::Text(text)) => text.into(),
            Some(Cell::Integer(number)) => number.into(),
            Some(Cell::Null | Cell::Bytes(_)) | None => Value::Null,
        };
        serde_json::from_value(value).map_err(unreadable)
    }

    pub fn take_bytes(&mut self) -> Result<Vec<u8>> {
        match self.0.next() {
            Some(Cell::Bytes(bytes)) => Ok(bytes),
            _ => Err(unreadable(serde::de::Error::custom("not bytes"))),
        }
    }

    pub fn take_record<T: Loadable>(&mut self) -> Result<T> {
        self.take_json().map(T::from_stored)
    }

    /// For JSON that is no record of ours: a list of keywords, or an event's payload.
    pub fn take_json<T: DeserializeOwned>(&mut self) -> Result<T> {
        serde_json::from_str(self.take::<Option<String>>()?.as_deref().unwrap_or("null"))
            .map_err(unreadable)
    }
}

fn unreadable(cause: serde_json::Error) -> Error {
    // Only the category: the message would quote the value.
    Error::internal(format!("the store holds a value that cannot be read ({:?})", cause.classify()))
        .hint("It was changed by something else, or is damaged. Restore it from a backup.")
}
