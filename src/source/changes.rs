//! What the difference between two interfaces means for callers, and so for the version number.

use itertools::EitherOrBoth::{Both, Left, Right};
use itertools::{Either, Itertools};
use serde::Serialize;

use super::addresses;
use super::finding::{Finding, SourceLine};
use super::interface::Interface;
use super::rules::{Level, Rule};
use super::types::{Slot, Type};
use crate::domain::SemVer;

/// The findings against one earlier version, gravest first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Changes {
    pub since: SemVer,
    pub findings: Vec<Finding>,
}

impl Changes {
    pub fn between(since: SemVer, old: &Interface, new: &Interface) -> Self {
        let mut changes = Self { since, findings: Vec::new() };
        changes.variables(old, new);
        changes.outputs(old, new);
        changes.findings.extend(new.requirements.changes_since(&old.requirements));
        changes.findings.extend(addresses::changes(old, new));
        changes.findings.sort_by_key(|finding| std::cmp::Reverse(finding.level));
        changes
    }

    pub fn level(&self) -> Level {
        self.findings.first().map_or(Level::Patch, |gravest| gravest.level)
    }

    /// Below 1.0.0 everything shifts one place: a break raises the minor number, a feature the patch.
    pub fn smallest_next(&self) -> SemVer {
        let semver::Version { major, minor, patch, .. } = *self.since.parts();
        match (self.level(), major, minor) {
            (Level::Major, 1.., _) => SemVer::new(major.saturating_add(1), 0, 0),
            (Level::Major, 0, 1..) | (Level::Minor, 1.., _) => {
                SemVer::new(major, minor.saturating_add(1), 0)
            }
            _ => SemVer::new(major, minor, patch.saturating_add(1)),
        }
    }

    /// A prerelease counts as the version that it leads to.
    pub fn allow(&self, number: &SemVer) -> bool {
        let core = number.parts();
        !self.smallest_next().is_above(&SemVer::new(core.major, core.minor, core.patch))
    }

    fn add(&mut self, rule: Rule, place: &SourceLine, message: String) {
        self.findings.push(Finding::new(rule, place, message));
    }

    fn variables(&mut self, old: &Interface, new: &Interface) {
        let pairs = old.variables.iter().merge_join_by(&new.variables, |a, b| a.0.cmp(b.0));
        let (removed, present): (Vec<_>, Vec<_>) = pairs.partition_map(|pair| match pair {
            Left(removed) => Either::Left(removed),
            Right((name, after)) => Either::Right((name, None, after)),
            Both((_, before), (name, after)) => Either::Right((name, Some(before), after)),
        });
        for (name, before) in removed {
            self.slot(&format!("variable {name}"), &before.place, Some(&before.slot), None);
        }
        for (name, before, after) in present {
            if before.is_some_and(|it| (&it.slot, it.nullable) == (&after.slot, after.nullable)) {
                continue;
            }
            let name = format!("variable {name}");
            self.slot(&name, &after.place, before.map(|before| &before.slot), Some(&after.slot));
            if before.is_some_and(|before| before.nullable)
                && !after.nullable
                && after.slot.default.is_none()
            {
                self.add(Rule::NullRefused, &after.place, format!("{name} no longer accepts null"));
            }
        }
    }

    /// Default values are never quoted, since they may be secret.
    fn slot(
        &mut self,
        name: &str,
        place: &SourceLine,
        before: Option<&Slot>,
        after: Option<&Slot>,
    ) {
        let change = match (before.map(|slot| &slot.default), after.map(|slot| &slot.default)) {
            (_, None) => Some((Rule::VariableRemoved, "was removed")),
            (None | Some(Some(_)), Some(None)) => {
                Some((Rule::VariableRequired, "is newly required"))
            }
            (None, Some(Some(_))) => Some((Rule::VariableAdded, "is new and optional")),
            (Some(None), Some(Some(_))) => Some((Rule::VariableOptional, "is now optional")),
            (Some(before), Some(after)) => {
                (before != after).then_some((Rule::DefaultChanged, "has another default"))
            }
        };
        if let Some((rule, what)) = change {
            self.add(rule, place, format!("{name} {what}"));
        }
        if let Some((before, after)) = before.zip(after) {
            self.kind(name, place, &before.kind, &after.kind);
        }
    }

    fn kind(&mut self, name: &str, place: &SourceLine, before: &Type, after: &Type) {
        let item = format!("{name}[*]");
        let rule = match (before, after) {
            _ if before == after => return,
            (Type::List(a), Type::List(b))
            | (Type::Set(a), Type::Set(b))
            | (Type::Map(a), Type::Map(b)) => return self.kind(&item, place, a, b),
            (Type::Tuple(a), Type::Tuple(b)) if a.len() == b.len() => {
                return a.iter().zip(b).for_each(|(a, b)| self.kind(&item, place, a, b));
            }
            (Type::Object(a), Type::Object(b)) => {
                let keys = a.keys().chain(b.keys().filter(|key| !a.contains_key(*key)));
                return keys.for_each(|key| {
                    self.slot(&format!("{name}.{key}"), place, a.get(key), b.get(key))
                });
            }
            // The CLIs convert these, so every old argument still fits if its items do.
            (_, Type::Any) | (Type::Number | Type::Bool, Type::String) => Rule::TypeWidened,
            (Type::List(a) | Type::Set(a), Type::List(b) | Type::Set(b)) => {
                self.kind(&item, place, a, b);
                Rule::TypeWidened
            }
            (Type::Tuple(items), Type::List(b)) => {
                items.iter().for_each(|a| self.kind(&item, place, a, b));
                Rule::TypeWidened
            }
            (Type::Object(attributes), Type::Map(b)) => {
                attributes.values().for_each(|a| self.kind(&item, place, &a.kind, b));
                Rule::TypeWidened
            }
            _ => Rule::TypeNarrowed,
        };
        self.add(
            rule,
            place,
            format!(
                "{name} has a {} type",
                if rule == Rule::TypeNarrowed { "narrower" } else { "wider" }
            ),
        );
    }

    fn outputs(&mut self, old: &Interface, new: &Interface) {
        for (name, (_, place)) in
            old.outputs.iter().filter(|(name, _)| !new.outputs.contains_key(*name))
        {
            self.add(Rule::OutputRemoved, place, format!("output {name} was removed"));
        }
        for (name, (sensitive, place)) in &new.outputs {
            match old.outputs.get(name) {
                None => self.add(Rule::OutputAdded, place, format!("output {name} is new")),
                Some((false, _)) if *sensitive => self.add(
                    Rule::OutputSensitive,
                    place,
                    format!("output {name} is now sensitive"),
                ),
                Some(_) => {}
            }
        }
    }
}
