//! The types, defaults and outputs that differ between two interfaces, with their values.

use std::fmt;

use itertools::EitherOrBoth::{Both, Left, Right};
use itertools::Itertools;
use serde::Serialize;

use super::declarations::{OutputValue, Variable};
use super::interface::Interface;
use crate::format::difference::Difference;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct InterfaceDifference {
    /// Such as `variable size: default`, or `output id` for one that came or went.
    pub name: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

pub fn between(old: &Interface, new: &Interface) -> Vec<InterfaceDifference> {
    let mut found = Vec::new();
    let mut add = |name: String, before: Option<&str>, after: Option<&str>| {
        found.push(InterfaceDifference {
            name,
            before: before.map(String::from),
            after: after.map(String::from),
        });
    };
    for pair in old.variables.iter().merge_join_by(&new.variables, |a, b| a.0.cmp(b.0)) {
        match pair {
            Left((name, gone)) => add(format!("variable {name}"), Some(&outline(gone)), None),
            Right((name, new)) => add(format!("variable {name}"), None, Some(&outline(new))),
            Both((name, before), (_, after)) => {
                if before.slot.kind != after.slot.kind {
                    add(
                        format!("variable {name}: type"),
                        Some(before.shown_type()),
                        Some(after.shown_type()),
                    );
                }
                if before.slot.default != after.slot.default {
                    let [mut before_value, mut after_value] =
                        [before, after].map(Variable::shown_default);
                    if before.common.is_sensitive || after.common.is_sensitive {
                        before_value = before_value.and(Some("(sensitive)"));
                        after_value = after_value.and(Some("(sensitive)"));
                    }
                    add(format!("variable {name}: default"), before_value, after_value);
                }
            }
        }
    }
    for pair in old.outputs.iter().merge_join_by(&new.outputs, |a, b| a.0.cmp(b.0)) {
        match pair {
            Left((name, gone)) => add(format!("output {name}"), Some(type_of(gone)), None),
            Right((name, new)) => add(format!("output {name}"), None, Some(type_of(new))),
            Both((name, before), (_, after)) if before.kind != after.kind => {
                add(format!("output {name}: type"), Some(type_of(before)), Some(type_of(after)));
            }
            Both(..) => {}
        }
    }
    found
}

fn outline(variable: &Variable) -> String {
    match variable.shown_default() {
        Some(default) => format!("{} = {default}", variable.shown_type()),
        None => format!("{}, required", variable.shown_type()),
    }
}

fn type_of(output: &OutputValue) -> &str {
    output.written_type.as_deref().unwrap_or("any")
}

impl InterfaceDifference {
    /// Whether it says more than the finding about the same thing does.
    pub fn is_of_a_value(&self) -> bool {
        self.name.ends_with(": type") || self.name.ends_with(": default")
    }

    pub fn to_difference(&self) -> Difference {
        Difference::of_code(&self.name, self.before.as_deref(), self.after.as_deref())
    }
}

/// On one line.
impl fmt::Display for InterfaceDifference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [&self.before, &self.after]
            .map(|it| it.as_deref().unwrap_or("none").split_whitespace().join(" "));
        write!(f, "{}: {before:.200} -> {after:.200}", self.name)
    }
}
