//! The git tag that a version was published from. It is no part of the definition.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::format::input::{FromInput, Input};
use crate::format::json::Time;
use crate::limits;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SourceTag {
    pub name: String,
    /// The time of its commit.
    #[schemars(with = "Time")]
    pub committed_at: Timestamp,
}

impl FromInput for SourceTag {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let name: Option<String> = fields.required("name");
        if name.as_ref().is_some_and(|name| {
            name.len() > limits::SOURCE_CHARS || name.contains(char::is_control)
        }) {
            fields.refuse("name", "is not the name of a git tag");
        }
        let committed_at = fields.required("committed_at");
        fields.finish();
        Some(Self { name: name?, committed_at: committed_at? })
    }
}
