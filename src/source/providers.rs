//! What a module asks of its callers' providers and CLI, and what a change of that means.

use std::collections::BTreeMap;

use super::finding::{Finding, SourceLine};
use super::rules::Rule;
use crate::domain::Constraint;

type Placed = BTreeMap<String, (String, SourceLine)>;

#[derive(Debug, Default)]
pub struct Requirements {
    pub aliases: BTreeMap<String, SourceLine>,
    /// The providers that it or a local child configures.
    pub configured: BTreeMap<String, SourceLine>,
    /// These two are by local name.
    pub sources: Placed,
    pub constraints: Placed,
    pub required_version: Option<(String, SourceLine)>,
    /// Of each provider, by its source, the constraint of a local child that asks for the most.
    pub of_children: Placed,
}

impl Requirements {
    pub fn add_child(&mut self, child: Self) {
        for (name, constraint) in child.constraints {
            let source = child.sources[&name].0.clone();
            let known = self.of_children.get(&source).and_then(|(it, _)| lowest_major(it));
            if lowest_major(&constraint.0) > known {
                self.of_children.insert(source, constraint);
            }
        }
    }

    /// Callers must satisfy the module and all its children at once.
    fn lowest_major_of(&self, source: &str) -> Option<u64> {
        let own = self.constraints.iter().filter(|(name, _)| self.sources[*name].0 == source);
        let all = own.map(|(_, it)| it).chain(self.of_children.get(source));
        all.filter_map(|(constraint, _)| lowest_major(constraint)).max()
    }

    pub fn changes_since(&self, old: &Self) -> Vec<Finding> {
        let mut found = Vec::new();
        let mut add = |rule, place, message| found.push(Finding::new(rule, place, message));
        for (alias, place) in self.aliases.iter().filter(|(it, _)| !old.aliases.contains_key(*it)) {
            add(
                Rule::ProviderAliasRequired,
                place,
                format!("provider alias {alias} is newly required"),
            );
        }
        // Once one is configured, callers have already lost what another would cost them.
        for (name, place) in self.configured.iter().filter(|_| old.configured.is_empty()) {
            add(
                Rule::ProviderConfigured,
                place,
                format!("provider {name} is now configured in the module"),
            );
        }
        for (name, (after, place)) in &self.sources {
            if let Some((before, _)) = old.sources.get(name).filter(|(before, _)| before != after) {
                add(
                    Rule::ProviderSourceChanged,
                    place,
                    format!("provider {name} went from {before} to {after}"),
                );
            }
        }
        let needs_higher_major = |source: &str, constraint: &str| {
            old.lowest_major_of(source)
                .is_some_and(|before| Some(before) < lowest_major(constraint))
        };
        let went = |what: &str, before: Option<&(String, SourceLine)>, after: &str| {
            let before = before.map_or("any", |(before, _)| before);
            (before != after)
                .then(|| format!("the constraint on {what} went from {before} to {after}"))
        };
        for (name, (after, place)) in &self.constraints {
            if let Some(message) =
                went(&format!("provider {name}"), old.constraints.get(name), after)
            {
                let is_major = needs_higher_major(&self.sources[name].0, after);
                add(
                    if is_major { Rule::ProviderMajorRequired } else { Rule::ConstraintChanged },
                    place,
                    message,
                );
            }
        }
        for (source, (after, place)) in &self.of_children {
            if needs_higher_major(source, after) {
                let message = format!("a local child now needs provider {source} {after}");
                add(Rule::ProviderMajorRequired, place, message);
            }
        }
        if let Some((after, place)) = &self.required_version
            && let Some(message) = went("required_version", old.required_version.as_ref(), after)
        {
            add(Rule::ConstraintChanged, place, message);
        }
        found
    }
}

/// The same for every way of writing one provider's address.
pub fn full_source(local_name: &str, source: Option<&str>) -> String {
    let source = source.unwrap_or(local_name).to_lowercase();
    let path = source
        .trim_start_matches("registry.terraform.io/")
        .trim_start_matches("registry.opentofu.org/");
    if path.contains('/') { path.to_owned() } else { format!("hashicorp/{path}") }
}

fn lowest_major(constraint: &str) -> Option<u64> {
    constraint.parse::<Constraint>().ok()?.lowest_major()
}

#[test]
fn only_lower_bounds_count() {
    let found = ["~>2.1", ">=4.35,<6.0", "<5", "!=7.0,3.2.1", "any"].map(lowest_major);
    assert_eq!(found, [Some(2), Some(4), None, Some(3), None]);
}
