//! What in a new definition breaks the callers of an old one, as far as definitions can tell.

use std::collections::BTreeMap;

use super::definition::Param;
use crate::format::json::Object;

/// What a definition offers its callers: parameters, and the schema of its outputs.
pub type Offer<'a> = (&'a BTreeMap<String, Param>, Option<&'a Object>);

pub fn breaks_between((old, old_outputs): Offer<'_>, (new, new_outputs): Offer<'_>) -> Vec<String> {
    let removed = old.keys().filter(|name| !new.contains_key(*name));
    let required = new
        .iter()
        .filter(|(name, it)| !it.is_optional && old.get(*name).is_none_or(|it| it.is_optional));
    // A definition that declares no outputs says nothing about them.
    let outputs = |schema: Option<&'_ Object>| schema?.get("properties")?.as_object().cloned();
    let (before, after) = outputs(old_outputs).zip(outputs(new_outputs)).unwrap_or_default();
    let lost = before.keys().filter(|name| !after.contains_key(*name));
    (removed.map(|name| format!("parameter {name} was removed")))
        .chain(required.map(|(name, _)| format!("parameter {name} is newly required")))
        .chain(lost.map(|name| format!("output {name} was removed")))
        .collect()
}
