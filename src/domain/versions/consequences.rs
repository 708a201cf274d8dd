//! What a change means for a module's Default. `octl`, the plan and the console all say this.

use std::fmt;

use itertools::Itertools;

use super::impact::Impact;
use super::module_state::ModuleState;
use super::status::{Action, Status};
use super::version::Version;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConsequenceKind {
    Promotion,
    Restore,
    /// The version that is promoted is suspect.
    SuspectPromoted,
    NoDefault,
    /// A rollback could restore a version before, and can restore none afterwards.
    WayBackLost,
    /// The candidate can no longer become the Default.
    CandidateStranded,
    CandidateSuspect,
    /// A version becomes Defective whose files the Default has too, as with two tags on a commit.
    DefectInDefault,
}

#[derive(Debug)]
pub struct Consequence {
    pub kind: ConsequenceKind,
    /// The version that it is about. For `NoDefault`, the one that can be restored, or nothing.
    pub number: String,
    pub fact: String,
    /// What a person with `octl` can do about it.
    pub advice: Option<String>,
}

impl fmt::Display for Consequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&[&self.fact].into_iter().chain(&self.advice).join(" "))
    }
}

pub fn consequences(before: &ModuleState, after: &ModuleState) -> Vec<Consequence> {
    use ConsequenceKind::*;

    let module = &before.entry.slug;
    let mut found = Vec::new();
    let mut add = |kind, number: &str, fact, advice| {
        found.push(Consequence { kind, number: number.into(), fact, advice });
    };
    let new_default = after.default_version();
    let is_new_default = |uuid| new_default.is_some_and(|default| default.uuid == uuid);

    if before.pointers().current != after.pointers().current {
        match new_default {
            Some(new) if before.may_restore(new) => {
                add(Restore, new.number(), format!("{new} becomes the Default again."), None);
            }
            Some(new) => {
                add(Promotion, new.number(), format!("{new} becomes the Default."), None);
                if let Some(incident) = before.suspicion_of(new) {
                    add(SuspectPromoted, new.number(), format!("It {incident}."), None);
                }
            }
            None => {
                let (number, advice) = match after.restorable_version() {
                    Ok(it) => {
                        (it.number(), format!("`octl rollback {module}` restores {}.", it.number()))
                    }
                    Err(error) => ("", error.sentences()),
                };
                add(
                    NoDefault,
                    number,
                    format!("{module} is left without a Default."),
                    Some(advice),
                );
            }
        }
    }

    if let (Ok(lost), Err(_)) = (before.restorable_version(), after.restorable_version())
        && !is_new_default(lost.uuid)
    {
        let number = lost.number();
        let follows_defect = new_default.is_some()
            && before
                .latest_default
                .as_ref()
                .is_some_and(|it| it.lifecycle_status == Status::Defective);
        let advice =
            follows_defect.then(|| format!("To keep it, run `octl rollback {module}` first."));
        let fact =
            format!("After this, {number} cannot be restored, and neither can another version.");
        add(WayBackLost, number, fact, advice);
    }

    if let Some(candidate) = &before.proposed
        && let Some(number) = &candidate.semantic_version
        && !is_new_default(candidate.uuid)
        && after.predecessor_uuid != Some(candidate.uuid)
    {
        let is_promotable = |module: &ModuleState| {
            module.proposed.as_ref().is_some_and(|proposed| proposed.uuid == candidate.uuid)
                && module.floor().is_none_or(|floor| number.is_above(floor))
        };
        if !is_promotable(after) {
            if is_promotable(before) && !number.is_prerelease() {
                let fact = format!("The candidate {number} can then never become the Default.");
                add(CandidateStranded, candidate.number(), fact, None);
            }
        } else if let Some(incident) = after.suspicion_of(candidate)
            && before.suspicion_of(candidate).is_none()
        {
            add(CandidateSuspect, candidate.number(), format!("{number} {incident}."), None);
        }
    }
    found
}

/// The [`consequences`] of one action, which may be on a version that neither state holds.
pub fn consequences_of_action(
    before: &ModuleState,
    after: &ModuleState,
    version: &Version,
    action: Action,
) -> Vec<Consequence> {
    let mut found = consequences(before, after);
    if action == Action::MarkDefective
        && let Some(default) = after.default_version()
        && !default.artifact_digest.is_empty()
        && default.artifact_digest == version.artifact_digest
    {
        let (module, number) = (&after.entry.slug, default.number());
        found.push(Consequence {
            kind: ConsequenceKind::DefectInDefault,
            number: number.into(),
            fact: format!("The Default, {number}, has the same files, and stays in use."),
            advice: Some(format!("`octl rollback {module} --defective` withdraws that too.")),
        });
    }
    found
}

/// All that somebody is told before a change of status.
pub struct ChangeImpact {
    pub consequences: Vec<Consequence>,
    /// Of the version that leaves its status. A module's first Default displaces none.
    pub environments: Option<Impact>,
    /// Of each copy that becomes Defective with it.
    pub copies: Vec<Impact>,
}

impl fmt::Display for ChangeImpact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.consequences.iter().map(Consequence::to_string).collect_vec();
        lines.extend(self.environments.iter().map(Impact::to_string));
        for copy in &self.copies {
            lines.extend([copy.headline_of_copy(), copy.to_string()]);
        }
        f.write_str(&lines.join("\n"))
    }
}
