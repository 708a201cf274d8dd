//! What the difference between two interfaces means for callers, and so for the version number.

use std::collections::HashSet;

use serde::Serialize;

use super::declarations::{Declaration, Variable};
use super::differences::{self, InterfaceDifference};
use super::finding::{Finding, SourceLine};
use super::interface::Interface;
use super::rules::{Level, Rule};
use super::types::{Slot, Type};
use super::{addresses, uses};
use crate::domain::SemVer;
use crate::format::difference::Difference;

/// The findings against one earlier version, gravest first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Changes {
    pub since: SemVer,
    pub findings: Vec<Finding>,
    pub differences: Vec<InterfaceDifference>,
}

impl Changes {
    pub fn none(since: SemVer) -> Self {
        Self { since, findings: Vec::new(), differences: Vec::new() }
    }

    pub fn between(since: SemVer, old: &Interface, new: &Interface) -> Self {
        let mut changes = Self { differences: differences::between(old, new), ..Self::none(since) };
        changes.variables(old, new);
        changes.outputs(old, new);
        changes.findings.extend(new.requirements.changes_since(&old.requirements));
        changes.findings.extend(addresses::changes(old, new));
        changes.submodules(old, new);
        changes.findings.sort_by_key(|finding| std::cmp::Reverse(finding.level));
        changes
    }

    pub fn breaks(&self) -> Vec<String> {
        let major = self.findings.iter().filter(|finding| finding.level == Level::Major);
        major.map(|finding| finding.message.clone()).collect()
    }

    /// Its own differences, and then those of two definitions that say something more.
    pub fn merged_with(&self, of_definitions: Vec<Difference>) -> Vec<Difference> {
        let subjects: HashSet<_> =
            self.differences.iter().filter_map(|it| it.name.split(':').next()).collect();
        let is_said = |difference: &Difference| match &difference
            .path
            .iter()
            .map(String::as_str)
            .collect::<Vec<_>>()[..]
        {
            ["module_params", name] | ["module_params", name, "type" | "is_optional"] => {
                subjects.contains(&*format!("variable {name}"))
            }
            ["output_schema", "properties", name] => subjects.contains(&*format!("output {name}")),
            _ => false,
        };
        let own = self.differences.iter().map(InterfaceDifference::to_difference);
        own.chain(of_definitions.into_iter().filter(|it| !is_said(it))).collect()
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

    fn submodules(&mut self, old: &Interface, new: &Interface) {
        // What was found in a local child is not said again.
        let as_children: HashSet<_> =
            self.findings.iter().map(|it| (it.rule, it.place.clone())).collect();
        for (name, before) in &old.submodules {
            let Some(before) = before else { continue };
            let place =
                before.first_place().unwrap_or_else(|| SourceLine { file: name.clone(), line: 1 });
            match new.submodules.get(name) {
                None => self.add(
                    Rule::SubmoduleRemoved,
                    &place,
                    format!("the submodule {name} was removed"),
                ),
                Some(None) => self.add(
                    Rule::SubmoduleRemoved,
                    &place,
                    format!("the submodule {name} no longer parses"),
                ),
                Some(Some(after)) => {
                    let inner = Self::between(self.since.clone(), before, after);
                    for finding in inner.findings {
                        if !as_children.contains(&(finding.rule, finding.place.clone())) {
                            self.findings.push(Finding {
                                message: format!("{name}: {}", finding.message),
                                ..finding
                            });
                        }
                    }
                    for difference in inner.differences {
                        self.differences.push(InterfaceDifference {
                            name: format!("{name}: {}", difference.name),
                            ..difference
                        });
                    }
                }
            }
        }
    }

    fn variables(&mut self, old: &Interface, new: &Interface) {
        for (name, before) in
            old.variables.iter().filter(|(name, _)| !new.variables.contains_key(*name))
        {
            self.slot(&format!("variable {name}"), &before.common.place, Some(&before.slot), None);
        }
        for (name, after) in &new.variables {
            match old.variables.get(name) {
                Some(before) => {
                    let uses = old.variable_uses.get(name).map_or(&[][..], Vec::as_slice);
                    self.variable(name, before, after, uses);
                }
                None => self.slot(
                    &format!("variable {name}"),
                    &after.common.place,
                    None,
                    Some(&after.slot),
                ),
            }
        }
    }

    fn variable(
        &mut self,
        name: &str,
        before: &Variable,
        after: &Variable,
        uses: &[uses::VariableUse],
    ) {
        let (name, place) = (format!("variable {name}"), &after.common.place);
        let default = before.slot.default.as_deref();
        if before.written_type.is_none() && uses::imply(&after.slot.kind, default, uses) {
            self.add(
                Rule::TypeDeclared,
                place,
                format!("{name} now declares the type that it had in effect"),
            );
            let before = Slot { kind: after.slot.kind.clone(), ..before.slot.clone() };
            self.slot(&name, place, Some(&before), Some(&after.slot));
        } else if before.slot != after.slot {
            self.slot(&name, place, Some(&before.slot), Some(&after.slot));
        }
        if before.nullable && !after.nullable && after.slot.default.is_none() {
            self.add(Rule::NullRefused, place, format!("{name} no longer accepts null"));
        }
        if !before.is_const && after.is_const {
            self.add(Rule::VariableConst, place, format!("{name} now takes only constant values"));
        }
        if before.common.is_ephemeral && !after.common.is_ephemeral {
            self.add(
                Rule::EphemeralRefused,
                place,
                format!("{name} no longer accepts ephemeral values"),
            );
        }
        self.declaration(&name, &before.common, &after.common, Rule::VariableDeprecated);
    }

    fn declaration(
        &mut self,
        name: &str,
        before: &Declaration,
        after: &Declaration,
        deprecated: Rule,
    ) {
        if before.deprecation.is_none() && after.deprecation.is_some() {
            self.add(deprecated, &after.place, format!("{name} is now deprecated"));
        }
        if after.conditions.iter().any(|condition| !before.conditions.contains(condition)) {
            self.add(Rule::ConditionChanged, &after.place, format!("{name} has a new condition"));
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
        for (name, before) in
            old.outputs.iter().filter(|(name, _)| !new.outputs.contains_key(*name))
        {
            self.add(
                Rule::OutputRemoved,
                &before.common.place,
                format!("output {name} was removed"),
            );
        }
        for (name, after) in &new.outputs {
            let (before, name, place) =
                (old.outputs.get(name), format!("output {name}"), &after.common.place);
            let Some(before) = before else {
                self.add(Rule::OutputAdded, place, format!("{name} is new"));
                continue;
            };
            if !before.common.is_sensitive && after.common.is_sensitive {
                self.add(Rule::OutputSensitive, place, format!("{name} is now sensitive"));
            }
            if !before.common.is_ephemeral && after.common.is_ephemeral {
                self.add(Rule::OutputEphemeral, place, format!("{name} is now ephemeral"));
            }
            if before
                .kind
                .as_ref()
                .zip(after.kind.as_ref())
                .is_some_and(|(before, after)| !after.offers_all_of(before))
            {
                self.add(Rule::OutputTypeChanged, place, format!("{name} has another type"));
            }
            self.declaration(&name, &before.common, &after.common, Rule::OutputDeprecated);
        }
    }
}
