//! What the difference between two interfaces means for callers, and so for the version number.

use std::fmt;

use serde::Serialize;

use super::interface::{Interface, SourceLine};
use super::moves::{below, destinations};
use super::types::{Slot, Type};
use crate::domain::SemVer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    /// Worth knowing, but it asks for no larger number.
    Patch,
    Minor,
    Major,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub level: Level,
    pub message: String,
    /// In the old version if the thing is gone, and otherwise in the new one.
    #[serde(flatten)]
    pub place: SourceLine,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}: {}", self.place.file, self.place.line, self.level, self.message)
    }
}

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
        changes.requirements(old, new);
        changes.addresses(old, new);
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

    fn add(&mut self, level: Level, place: &SourceLine, message: String) {
        self.findings.push(Finding { level, message, place: place.clone() });
    }

    fn variables(&mut self, old: &Interface, new: &Interface) {
        for (name, before) in
            old.variables.iter().filter(|(name, _)| !new.variables.contains_key(*name))
        {
            self.slot(&format!("variable {name}"), &before.place, Some(&before.slot), None);
        }
        for (name, after) in &new.variables {
            let (before, name) = (old.variables.get(name), format!("variable {name}"));
            self.slot(&name, &after.place, before.map(|before| &before.slot), Some(&after.slot));
            if before.is_some_and(|before| before.nullable)
                && !after.nullable
                && after.slot.default.is_none()
            {
                self.add(Level::Major, &after.place, format!("{name} no longer accepts null"));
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
        let (level, what) =
            match (before.map(|slot| &slot.default), after.map(|slot| &slot.default)) {
                (_, None) => (Level::Major, "was removed"),
                (None | Some(Some(_)), Some(None)) => (Level::Major, "is newly required"),
                (None, Some(Some(_))) => (Level::Minor, "is new and optional"),
                (Some(None), Some(Some(_))) => (Level::Minor, "is now optional"),
                (Some(before), Some(after)) if before != after => {
                    (Level::Patch, "has another default")
                }
                _ => (Level::Patch, ""),
            };
        if !what.is_empty() {
            self.add(level, place, format!("{name} {what}"));
        }
        if let Some((before, after)) = before.zip(after) {
            self.kind(name, place, &before.kind, &after.kind);
        }
    }

    fn kind(&mut self, name: &str, place: &SourceLine, before: &Type, after: &Type) {
        let item = format!("{name}[*]");
        let level = match (before, after) {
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
            (_, Type::Any) | (Type::Number | Type::Bool, Type::String) => Level::Minor,
            (Type::List(a) | Type::Set(a), Type::List(b) | Type::Set(b)) => {
                self.kind(&item, place, a, b);
                Level::Minor
            }
            (Type::Tuple(items), Type::List(b)) => {
                items.iter().for_each(|a| self.kind(&item, place, a, b));
                Level::Minor
            }
            (Type::Object(attributes), Type::Map(b)) => {
                attributes.values().for_each(|a| self.kind(&item, place, &a.kind, b));
                Level::Minor
            }
            _ => Level::Major,
        };
        self.add(
            level,
            place,
            format!(
                "{name} has a {} type",
                if level == Level::Major { "narrower" } else { "wider" }
            ),
        );
    }

    fn outputs(&mut self, old: &Interface, new: &Interface) {
        for (name, (_, place)) in
            old.outputs.iter().filter(|(name, _)| !new.outputs.contains_key(*name))
        {
            self.add(Level::Major, place, format!("output {name} was removed"));
        }
        for (name, (sensitive, place)) in &new.outputs {
            match old.outputs.get(name) {
                None => self.add(Level::Minor, place, format!("output {name} is new")),
                Some((false, _)) if *sensitive => {
                    self.add(Level::Major, place, format!("output {name} is now sensitive"))
                }
                Some(_) => {}
            }
        }
    }

    fn requirements(&mut self, old: &Interface, new: &Interface) {
        for (alias, place) in new
            .provider_aliases
            .iter()
            .filter(|(alias, _)| !old.provider_aliases.contains_key(*alias))
        {
            self.add(Level::Major, place, format!("provider alias {alias} is newly required"));
        }
        for (what, (after, place)) in &new.constraints {
            let before = old.constraints.get(what).map_or("any", |(before, _)| before);
            if before != after {
                self.add(
                    Level::Patch,
                    place,
                    format!("the constraint on {what} went from {before} to {after}"),
                );
            }
        }
    }

    fn addresses(&mut self, old: &Interface, new: &Interface) {
        let mut lost: Vec<&str> = Vec::new();
        for (address, place) in &old.addresses {
            if !lost.iter().any(|outer| below(address, outer).is_some()) && !survives(address, new)
            {
                self.add(
                    Level::Major,
                    place,
                    format!("{address} is gone without a moved or removed block"),
                );
                lost.push(address);
            }
        }
    }
}

/// Whether the new version has the address, accounts for it, or moves it to one that it does.
fn survives(address: &str, new: &Interface) -> bool {
    // A call that was split up lives on in what was moved out of it.
    let was_emptied =
        new.moved.iter().any(|it| below(&it.from, address).is_some_and(|rest| !rest.is_empty()));
    was_emptied
        || destinations(address, &new.moved).iter().any(|at| {
            new.addresses.contains_key(at)
                || new
                    .removed
                    .iter()
                    .chain(&new.remote_calls)
                    .any(|outer| below(at, outer).is_some())
        })
}
