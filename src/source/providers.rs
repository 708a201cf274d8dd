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
}

impl Requirements {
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
        let of_providers =
            self.constraints.iter().map(|(name, it)| (Some(name), old.constraints.get(name), it));
        let of_cli =
            self.required_version.iter().map(|it| (None, old.required_version.as_ref(), it));
        for (provider, before, (after, place)) in of_providers.chain(of_cli) {
            let before = before.map_or("any", |(before, _)| before);
            let needs_major =
                provider.and(lowest_major(before)).is_some_and(|it| Some(it) < lowest_major(after));
            let rule =
                if needs_major { Rule::ProviderMajorRequired } else { Rule::ConstraintChanged };
            let what =
                provider.map_or("required_version".into(), |name| format!("provider {name}"));
            if before != after {
                add(rule, place, format!("the constraint on {what} went from {before} to {after}"));
            }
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
