//! Works out from each module's events why its versions are Deprecated, which one can be restored,
//! and what heads its supported lines.

use std::collections::HashMap;

use semver::Version as Number;
use serde_json::json;

use crate::error::Result;
use crate::store::Tx;
use crate::store::cell::cells;

struct PastChange {
    version: String,
    number: Number,
    from: Option<String>,
    to: String,
    at: String,
    published_at: String,
}

#[derive(Default)]
struct ReplayedModule<'a> {
    /// The change that made the latest Default.
    latest: Option<&'a PastChange>,
    /// Whether that version was still the Default when it was marked Defective.
    ended_by_defect: bool,
    predecessor: Option<&'a str>,
    /// Of the versions that are Deprecated, by UUID.
    causes: HashMap<&'a str, (&'a Number, &'static str)>,
    has_default: bool,
    incidents: Vec<(&'a Number, &'a str)>,
}

pub fn run(tx: &mut Tx<'_>) -> Result<()> {
    for module in tx.all("SELECT uuid FROM modules", &[], |row| row.take::<String>())? {
        let changes = tx.all(
            "SELECT uuid, number, from_status, to_status, e.created_at, v.created_at
             FROM version_events e JOIN versions v ON uuid = version_uuid
             WHERE e.module_uuid = $1 ORDER BY e.sequence",
            cells![module],
            |row| {
                Ok(PastChange {
                    version: row.take()?,
                    number: row.take()?,
                    from: row.take()?,
                    to: row.take()?,
                    at: row.take()?,
                    published_at: row.take()?,
                })
            },
        )?;
        let mut replayed = ReplayedModule::default();
        for change in &changes {
            replayed.replay(change);
        }
        replayed.save(tx, &module)?;
    }
    Ok(())
}

impl<'a> ReplayedModule<'a> {
    fn replay(&mut self, change: &'a PastChange) {
        let PastChange { version, number, at, .. } = change;
        self.causes.remove(version.as_str());
        match (change.from.as_deref(), change.to.as_str()) {
            (Some("default"), "deprecated") => {
                self.causes.insert(version, (number, "withdrawn"));
                self.has_default = false;
            }
            // All events of one command have the same time.
            (_, "deprecated") if *at == change.published_at => {
                self.causes.insert(version, (number, "history"));
            }
            (_, "deprecated") => {
                self.causes.insert(version, (number, "never_promoted"));
            }
            (_, "defective") if self.latest.is_some_and(|latest| latest.version == *version) => {
                self.incidents.push((number, at));
                self.ended_by_defect = self.has_default;
                self.has_default = false;
            }
            (_, "default") => self.replace_default(change),
            _ => {}
        }
    }

    /// The event that deprecated the outgoing Default, if it was one, has just been replayed.
    fn replace_default(&mut self, change: &'a PastChange) {
        let outgoing = self.latest.filter(|latest| latest.version != change.version);
        if let Some(outgoing) = outgoing
            && let Some((number, cause)) = self.causes.get_mut(outgoing.version.as_str())
        {
            if number.cmp_precedence(&change.number).is_gt() {
                *cause = "rolled_back";
                self.incidents.push((number, &change.at));
            } else {
                *cause = "superseded";
            }
        }
        self.incidents.retain(|(number, _)| **number != change.number);
        self.predecessor = outgoing.filter(|_| !self.ended_by_defect).map(|it| it.version.as_str());
        self.latest = Some(change);
        self.ended_by_defect = false;
        self.has_default = true;
    }

    fn save(&self, tx: &mut Tx<'_>, module: &str) -> Result<()> {
        for (version, (_, cause)) in &self.causes {
            let sql = "UPDATE versions SET deprecation_cause = $2 WHERE uuid = $1";
            tx.execute(sql, cells![version, cause])?;
        }
        let incident = |(number, at): &(_, _)| json!({"semantic_version": number, "at": at});
        let incidents: serde_json::Value = self.incidents.iter().map(incident).collect();
        tx.execute(
            "UPDATE modules SET predecessor = $2, incidents = $3 WHERE uuid = $1",
            cells![module, self.predecessor, incidents.to_string()],
        )?;

        let sql = "SELECT line FROM support_lines WHERE module_uuid = $1";
        for line in tx.all(sql, cells![module], |row| row.take::<String>())? {
            let sql = "UPDATE support_lines SET head = $3 WHERE module_uuid = $1 AND line = $2";
            tx.execute(sql, cells![module, line, self.head_of(&line)])?;
        }
        Ok(())
    }

    fn head_of(&self, line: &str) -> Option<&'a Number> {
        let floor = &self.latest?.number;
        let is_released = |number: &Number, cause| {
            matches!(cause, "superseded" | "history") && number.cmp_precedence(floor).is_lt()
        };
        let earlier = self.causes.values().filter(|(number, cause)| is_released(number, *cause));
        (earlier.map(|(number, _)| *number).chain(self.has_default.then_some(floor)))
            .filter(|number| number.pre.is_empty())
            .filter(|number| number.to_string().starts_with(&format!("{line}.")))
            .max()
    }
}
