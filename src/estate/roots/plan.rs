//! A saved plan: what it calls, and what it would change.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::Timestamp;
use serde_json::Value;

use super::installed::InstalledModule;
use super::terraform::items;
use crate::domain::Constraint;
use crate::domain::versions::RemoteSource;

/// Each module of a plan, with the name and content of each of its Terraform files.
pub type ConfigurationCopy = Vec<(InstalledModule, Vec<(String, Vec<u8>)>)>;

pub struct Plan {
    /// What `show -json` prints.
    pub(super) json: Value,
    // Only a plan file that is not encrypted shows the rest.
    pub(super) copy: Option<ConfigurationCopy>,
    pub(super) mode: Option<PlanMode>,
    pub(super) has_targets: bool,
    /// Its variables, for the environment of a command that needs them to read the configuration.
    pub(super) variables: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PlanMode {
    Normal,
    Destroy,
    RefreshOnly,
}

#[derive(PartialEq)]
pub struct PlannedCall<'a> {
    pub source: &'a str,
    /// A registry's constraint.
    pub version: Option<&'a str>,
    /// All that the CLI shows of the module's code.
    module: &'a Value,
}

impl<'a> PlannedCall<'a> {
    /// At every depth, by key.
    pub fn all_in(configuration: &'a Value) -> BTreeMap<String, Self> {
        let mut calls = BTreeMap::new();
        let mut modules = vec![(String::new(), &configuration["root_module"])];
        while let Some((prefix, module)) = modules.pop() {
            for (name, call) in module["module_calls"].as_object().into_iter().flatten() {
                let (key, module) = (format!("{prefix}{name}"), &call["module"]);
                modules.push((format!("{key}."), module));
                let source = call["source"].as_str().unwrap_or_default();
                calls.insert(
                    key,
                    Self { source, version: call["version_constraint"].as_str(), module },
                );
            }
        }
        calls
    }

    /// Whether `init` could have installed that for it. The CLIs respell an address in their list.
    pub fn allows(&self, installed: &InstalledModule) -> bool {
        let [planned, found] =
            [self.source, &installed.source].map(|it| RemoteSource::parse(it, None));
        let constraint = self.version.and_then(|it| it.parse::<Constraint>().ok());
        let number = installed.version.as_deref().and_then(|it| it.parse().ok());
        let is_archive = self.source.contains("://") && !self.source.starts_with("file:");
        planned == found
            && (planned.is_some() || !is_archive || installed.source.ends_with(self.source))
            && constraint.zip(number).is_none_or(|(constraint, number)| constraint.allows(&number))
    }
}

impl Plan {
    pub fn calls(&self) -> BTreeMap<String, PlannedCall<'_>> {
        PlannedCall::all_in(&self.json["configuration"])
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        self.json["variables"][name]["value"].as_str()
    }

    /// Its time is cut to whole seconds.
    pub fn was_made_after(&self, moment: Timestamp) -> bool {
        let made = self.json["timestamp"].as_str().and_then(|it| it.parse::<Timestamp>().ok());
        made.is_some_and(|made| made.as_second() >= moment.as_second())
    }

    fn changes(&self) -> impl Iterator<Item = (&str, &Value)> {
        items(&self.json, "resource_changes").filter_map(|it| Some((it["address"].as_str()?, it)))
    }

    /// Without the mode: an ordinary plan gives a reason for each thing that it deletes.
    pub fn is_destroy(&self) -> bool {
        let is_destroyed = |(_, it): (_, &Value)| only_deletes(it) && it["action_reason"].is_null();
        match self.mode {
            Some(mode) => mode == PlanMode::Destroy,
            None => self.changes().next().is_some() && self.changes().all(is_destroyed),
        }
    }

    pub fn only_refreshes(&self) -> bool {
        self.mode == Some(PlanMode::RefreshOnly)
    }

    pub fn is_targeted(&self) -> bool {
        self.has_targets || self.json["complete"] == false
    }

    pub fn deleted_resources(&self) -> BTreeSet<String> {
        self.changes()
            .filter(|(_, it)| only_deletes(it))
            .map(|(address, _)| address.into())
            .collect()
    }

    /// The resources that it plans, with or without a change.
    pub fn covered_resources(&self) -> BTreeSet<&str> {
        self.changes().map(|(address, _)| address).collect()
    }

    /// The resources in state that it passes over, as `-target` and `-refresh-only` do.
    pub fn omitted_resources(&self) -> Vec<&str> {
        let covered = self.covered_resources();
        let before = managed_resources(&self.json["prior_state"]).into_keys();
        before.filter(|it| !covered.contains(it)).collect()
    }

    /// A resource that is not as this plan would have left it. `state` is from `show -json`.
    pub fn unapplied_resource(&self, state: &Value) -> Option<&str> {
        let now = managed_resources(state);
        let is_unapplied = |(address, planned): &(&str, &Value)| {
            let change = &planned["change"];
            let is_made = |action: &Value| action == "create" || action == "update";
            match now.get(address) {
                _ if planned["mode"] != "managed" || !planned["deposed"].is_null() => false,
                found if only_deletes(planned) => found.is_some(),
                _ if !items(change, "actions").any(is_made) => false,
                None => true,
                Some(it) => it["tainted"] == true || !has_taken_effect(change, &it["values"]),
            }
        };
        self.changes().find(is_unapplied).map(|(address, _)| address)
    }
}

fn only_deletes(resource_change: &Value) -> bool {
    resource_change["change"]["actions"] == serde_json::json!(["delete"])
}

/// A provider may respell a value, so one planned value that has arrived is enough.
fn has_taken_effect(change: &Value, now: &Value) -> bool {
    let (before, after) = (&change["before"], change["after"].as_object());
    let is_known = |name: &str| !change["after_unknown"][name].to_string().contains("true");
    let changed = after.into_iter().flatten();
    let mut changed =
        changed.filter(|(name, value)| before[name] != **value && is_known(name)).peekable();
    if changed.peek().is_none() {
        return now != before;
    }
    changed.any(|(name, value)| now[name] == *value)
}

/// By address.
fn managed_resources(state: &Value) -> HashMap<&str, &Value> {
    let (mut found, mut modules) = (HashMap::new(), vec![&state["values"]["root_module"]]);
    while let Some(module) = modules.pop() {
        let managed = items(module, "resources").filter(|it| it["mode"] == "managed");
        found.extend(managed.filter_map(|it| Some((it["address"].as_str()?, it))));
        modules.extend(items(module, "child_modules"));
    }
    found
}
