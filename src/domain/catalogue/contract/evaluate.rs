//! Applies a [`Schema`] to a value.

use std::collections::HashSet;

use serde_json::Value;

use super::{Additional, Bound, JsonType, Schema, Size, Violation, pointer};
use crate::format::json::Object;
use crate::limits;

/// What is left of [`limits::CONTRACT_STEPS`]. `None` once it has run out.
pub struct Budget(Option<usize>);

impl Budget {
    pub fn new() -> Self {
        Self(Some(limits::CONTRACT_STEPS))
    }

    pub fn is_spent(&self) -> bool {
        self.0.is_none()
    }

    fn allows(&mut self, steps: usize) -> bool {
        self.0 = self.0.and_then(|left| left.checked_sub(steps));
        self.0.is_some()
    }
}

impl Violation {
    /// Paths are built on the way back, and only for the smallest, so a long key is copied rarely.
    fn below(self, key: &str) -> Self {
        Self { path: pointer("", key) + &self.path, ..self }
    }
}

impl Schema {
    /// Its path is relative to `value`.
    pub(super) fn smallest_violation(
        &self,
        value: &Value,
        budget: &mut Budget,
    ) -> Option<Violation> {
        let compared = self.required.len() + self.allowed.as_ref().map_or(0, Vec::len);
        if !budget.allows(10 + compared) {
            return None;
        }
        let here =
            self.broken_rules(value, budget).into_iter().map(|rule| Violation::new("", rule));
        let below = match value {
            Value::Object(object) => self.property_violation(object, budget),
            Value::Array(items) => self.item_violation(items, budget),
            _ => None,
        };
        let parts = self.all_of.iter().filter_map(|part| part.smallest_violation(value, budget));
        here.chain(parts).chain(below).min()
    }

    /// The keywords that `value` itself breaks, leaving its children aside.
    fn broken_rules(&self, value: &Value, budget: &mut Budget) -> Vec<&'static str> {
        let mut broken = Vec::new();
        let mut rule = |name, holds: bool| broken.extend((!holds).then_some(name));
        match (self.kind, value) {
            (None, _) => {}
            (Some(_), Value::Null) => rule("nullable", self.nullable),
            (Some(kind), _) => rule("type", kind.admits(value)),
        }
        rule("enum", self.allowed.as_ref().is_none_or(|allowed| allowed.contains(value)));
        rule(
            "not",
            self.not.as_ref().is_none_or(|not| not.smallest_violation(value, budget).is_some()),
        );
        let mut size = |size: &Size, count: usize, least, most| {
            rule(least, count as u64 >= size.least);
            rule(most, size.most.is_none_or(|most| count as u64 <= most));
        };
        match value {
            Value::Object(o) => {
                size(&self.property_count, o.len(), "minProperties", "maxProperties")
            }
            Value::Array(items) => {
                size(&self.item_count, items.len(), "minItems", "maxItems");
                let distinct = || items.iter().collect::<HashSet<_>>().len() == items.len();
                rule("uniqueItems", !self.unique_items || distinct());
            }
            Value::String(text) => {
                size(&self.length, text.chars().count(), "minLength", "maxLength");
                rule(
                    "pattern",
                    self.pattern.as_ref().is_none_or(|(pattern, length)| {
                        budget.allows(length.saturating_mul(text.len())) && pattern.is_match(text)
                    }),
                );
            }
            Value::Number(number) => {
                let number = number.as_f64().unwrap_or_default();
                rule("minimum", self.minimum.value.is_none_or(|least| number >= least));
                rule("maximum", self.maximum.value.is_none_or(|most| number <= most));
                rule("exclusiveMinimum", !self.minimum.excludes(number));
                rule("exclusiveMaximum", !self.maximum.excludes(number));
                rule("multipleOf", self.multiple_of.is_none_or(|step| is_multiple(number, step)));
            }
            Value::Null | Value::Bool(_) => {}
        }
        broken
    }

    fn property_violation(&self, object: &Object, budget: &mut Budget) -> Option<Violation> {
        let missing = self.required.iter().filter(|name| !object.contains_key(*name));
        let missing = missing.map(|name| Violation::new(pointer("", name), "required"));
        let present = object.iter().filter_map(|(name, value)| {
            let violation = match (self.properties.get(name), &self.additional) {
                (Some(schema), _) => schema.smallest_violation(value, budget),
                (None, Additional::Matching(schema)) => schema.smallest_violation(value, budget),
                (None, Additional::Refused) => Some(Violation::new("", "additionalProperties")),
                (None, Additional::Allowed) => None,
            };
            violation.map(|it| it.below(name))
        });
        missing.chain(present).min()
    }

    fn item_violation(&self, items: &[Value], budget: &mut Budget) -> Option<Violation> {
        let schema = self.items.as_ref()?;
        let check = |(i, item): (usize, _)| {
            Some(schema.smallest_violation(item, budget)?.below(&i.to_string()))
        };
        items.iter().enumerate().filter_map(check).min()
    }
}

impl JsonType {
    fn admits(self, value: &Value) -> bool {
        match self {
            Self::Object => value.is_object(),
            Self::Array => value.is_array(),
            Self::String => value.is_string(),
            Self::Number => value.is_number(),
            Self::Integer => value.as_f64().is_some_and(|number| number.fract() == 0.0),
            Self::Boolean => value.is_boolean(),
        }
    }
}

impl Bound {
    fn excludes(&self, number: f64) -> bool {
        self.exclusive && self.value == Some(number)
    }
}

/// Allows for binary rounding: 0.3 is a multiple of 0.1.
fn is_multiple(number: f64, step: f64) -> bool {
    let quotient = number / step;
    (quotient - quotient.round()).abs() <= 4.0 * f64::EPSILON * quotient.abs()
}
