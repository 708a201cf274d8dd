//! What must hold whatever a team does. It knows only what was asked for and what a user can see,
//! and calls none of the product's rules.

use std::collections::{BTreeMap, BTreeSet};

use semver::Version;

/// What a user can see of the module.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sight {
    pub statuses: BTreeMap<Version, String>,
    /// The stable versions that the registry lists and lets anybody download.
    pub installable: BTreeSet<Version>,
}

impl Sight {
    pub fn with_status(&self, status: &str) -> Option<&Version> {
        self.statuses.iter().find(|(_, it)| *it == status).map(|(number, _)| number)
    }
}

/// What a person meant to happen to the Default.
#[derive(Clone, Debug, PartialEq)]
pub enum Asked {
    Nothing,
    Promotion(Version),
    Rollback,
    /// A version that was rolled back, by name.
    Return(Version),
}

#[derive(Default)]
pub struct Oracle {
    pub sight: Sight,
    /// The Defaults that people have had and that were not rolled back, oldest first.
    pub defaults: Vec<Version>,
    /// Rolled back, Defective, or Proposed and never promoted.
    barred: BTreeSet<Version>,
    /// Proposed or committed so far.
    written: BTreeSet<Version>,
    suspects: BTreeSet<Version>,
    /// Where a rollback has landed.
    pub restored: BTreeSet<Version>,
}

impl Oracle {
    pub fn note_commit(&mut self, number: &Version) {
        self.written.insert(number.clone());
    }

    pub fn preceding_default(&self) -> Option<&Version> {
        self.defaults.iter().nth_back(1)
    }

    pub fn judge(&mut self, asked: &Asked, is_green: bool, now: Sight) -> Result<(), String> {
        if !is_green && now != self.sight {
            return Err("a command that failed has changed the module".into());
        }
        let default = now.with_status("default").ok_or("the module has no Default")?;
        self.judge_default(asked, default)?;

        for (number, status) in &now.statuses {
            let before = self.sight.statuses.get(number).map(String::as_str);
            match (before, status.as_str()) {
                (Some("defective"), "defective") => {}
                (Some("defective"), _) => return Err(format!("{number} is no longer Defective")),
                (_, "defective") if *asked != Asked::Rollback => {
                    return Err(format!("nobody asked for {number} to be Defective"));
                }
                (_, "defective") | (Some("proposed"), "deprecated") => {
                    self.barred.insert(number.clone());
                }
                (_, "proposed") => self.note_commit(number),
                _ => {}
            }
        }
        for number in &now.installable {
            if self.barred.contains(number) || number > default {
                return Err(format!("a range can pick {number}"));
            }
        }
        if let Some(lost) = self.defaults.iter().find(|it| !now.installable.contains(it)) {
            return Err(format!("{lost} was released, and cannot be installed"));
        }
        self.sight = now;
        Ok(())
    }

    fn judge_default(&mut self, asked: &Asked, default: &Version) -> Result<(), String> {
        let before = self.defaults.last().cloned();
        if before.as_ref() == Some(default) {
            return Ok(());
        }
        if let Some(before) = before.filter(|before| before > default) {
            if *asked != Asked::Rollback {
                return Err(format!("the Default went back from {before} to {default} unasked"));
            }
            if self.preceding_default() != Some(default) {
                return Err(format!("a rollback landed on {default}, which people did not have"));
            }
            self.suspects.extend(self.written.iter().filter(|it| **it > before).cloned());
            self.barred.insert(before);
            self.restored.insert(default.clone());
            self.defaults.pop();
            return Ok(());
        }
        match asked {
            Asked::Return(number) if number == default => {
                self.barred.remove(default);
                self.suspects.clear();
            }
            Asked::Promotion(number) if number == default => {
                if self.barred.contains(default) || self.suspects.contains(default) {
                    return Err(format!("{default} is barred or suspect, and was promoted"));
                }
            }
            _ => return Err(format!("{default} became the Default unasked")),
        }
        self.defaults.push(default.clone());
        Ok(())
    }
}
