//! A resource type's `module_contract`: a small, closed subset of OpenAPI 3.0 schemas.
//!
//! A general validator would accept keywords that the interface refuses, and name failures
//! differently; callers rely on the exact `path` and `rule`.

mod compile;
mod evaluate;

use std::collections::BTreeMap;

use regex::Regex;
use serde_json::Value;

use crate::error::{Code, Error, Result};
use crate::format::json::Object;

/// The fields of a definition that a contract may constrain.
const DEFINITION_FIELDS: [&str; 6] = [
    "module_inputs",
    "module_params",
    "provider_mapping",
    "dependencies",
    "coprovisioned",
    "output_schema",
];

/// The rule that a value breaks if it cannot be checked within the limit.
pub const TOO_COSTLY: &str = "evaluation_limit";

pub struct Contract(Schema);

impl Contract {
    pub fn compile(contract: &Object) -> Result<Self> {
        compile::root(contract).map(Self).map_err(|violation| {
            violation
                .into_error(Code::ResourceTypeContractInvalid)
                .hint("A contract is an object schema in the supported subset of OpenAPI 3.0.")
        })
    }

    /// Of several violations, the smallest by path and then rule.
    pub fn violation(&self, value: &Value) -> Option<Violation> {
        let mut budget = evaluate::Budget::new();
        let violation = self.0.smallest_violation(value, &mut budget);
        if budget.is_spent() { Some(Violation::new("", TOO_COSTLY)) } else { violation }
    }
}

/// Where a document fails and by which keyword; never the offending value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Violation {
    pub path: String,
    pub rule: &'static str,
}

impl Violation {
    pub fn new(path: impl Into<String>, rule: &'static str) -> Self {
        Self { path: path.into(), rule }
    }

    pub fn into_error(self, code: Code) -> Error {
        Error::new(code, format!("{code} at {} ({})", self.path, self.rule))
            .detail("path", self.path)
            .detail("rule", self.rule)
    }
}

/// Extends a JSON pointer.
fn pointer(path: &str, key: &str) -> String {
    format!("{path}/{}", key.replace('~', "~0").replace('/', "~1"))
}

#[derive(Default)]
struct Schema {
    kind: Option<JsonType>,
    nullable: bool,
    allowed: Option<Vec<Value>>,
    all_of: Vec<Schema>,
    not: Option<Box<Schema>>,

    properties: BTreeMap<String, Schema>,
    required: Vec<String>,
    additional: Additional,
    property_count: Size,

    items: Option<Box<Schema>>,
    unique_items: bool,
    item_count: Size,

    /// With its length once repetitions are written out, which each byte may cost in steps.
    pattern: Option<(Regex, usize)>,
    length: Size,

    minimum: Bound,
    maximum: Bound,
    multiple_of: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
enum JsonType {
    Object,
    Array,
    String,
    Number,
    Integer,
    Boolean,
}

#[derive(Default)]
enum Additional {
    #[default]
    Allowed,
    Refused,
    Matching(Box<Schema>),
}

#[derive(Default)]
struct Size {
    least: u64,
    most: Option<u64>,
}

#[derive(Default)]
struct Bound {
    value: Option<f64>,
    exclusive: bool,
}

#[cfg(test)]
mod tests;
