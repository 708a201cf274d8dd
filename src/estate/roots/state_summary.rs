//! The little that we read of a state. Its values may be secret, and are dropped.

use std::collections::BTreeSet;

use serde_json::Value;

use super::terraform::items;

#[derive(Clone)]
pub struct StateSummary {
    pub lineage: Option<String>,
    pub is_empty: bool,
    /// It rises whenever an apply changes anything.
    pub serial: u64,
    /// The addresses of its managed resources.
    pub resources: BTreeSet<String>,
}

impl StateSummary {
    pub(super) fn of(state: &Value) -> Self {
        let has_outputs = state["outputs"].as_object().is_some_and(|it| !it.is_empty());
        let is_empty = !has_outputs && items(state, "resources").next().is_none();
        let managed = items(state, "resources").filter(|resource| {
            resource["mode"] == "managed" && items(resource, "instances").next().is_some()
        });
        let address = |resource: &Value| {
            let parts =
                ["module", "type", "name"].into_iter().filter_map(|key| resource[key].as_str());
            parts.collect::<Vec<_>>().join(".")
        };
        Self {
            lineage: state["lineage"].as_str().filter(|it| !it.is_empty()).map(String::from),
            is_empty,
            // Even an apply that is declined may write a first, empty state.
            serial: state["serial"].as_u64().filter(|_| !is_empty).unwrap_or_default(),
            resources: managed.map(address).collect(),
        }
    }
}
