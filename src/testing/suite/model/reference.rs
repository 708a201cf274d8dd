//! The release rules restated as simply as possible, sharing no code with the engine.
//!
//! Where the engine keeps pointers, this keeps the list of periods in which a version was the Default, and reads everything off it.

use crate::testing::suite::world::Action;

/// The numbers in play, in order of precedence. Equal ranks differ only in build metadata.
pub const NUMBERS: [(&str, u8); 9] = [
    ("1.0.0-rc.1", 0),
    ("1.0.0", 1),
    ("1.0.0+rebuilt", 1),
    ("1.1.0-rc.2", 2),
    ("1.1.0-rc.10", 3),
    ("1.1.0", 4),
    ("1.2.0", 5),
    ("1.10.0", 6),
    ("2.0.0", 7),
];

fn rank(number: &str) -> u8 {
    NUMBERS.iter().find(|known| known.0 == number).unwrap().1
}

#[derive(Clone, Debug)]
pub struct ModelVersion {
    pub number: &'static str,
    pub status: &'static str,
    pub revision: i64,
}

#[derive(Clone, Debug)]
struct DefaultPeriod {
    number: &'static str,
    ended_by_defect: bool,
}

#[derive(Clone, Debug, Default)]
pub struct ModelModule {
    pub versions: Vec<ModelVersion>,
    pub archived: bool,
    periods: Vec<DefaultPeriod>,
}

impl ModelModule {
    pub fn find(&self, number: &str) -> Option<&ModelVersion> {
        self.versions.iter().find(|version| version.number == number)
    }

    pub fn holder(&self, status: &str) -> Option<&'static str> {
        self.versions.iter().find(|version| version.status == status).map(|version| version.number)
    }

    fn set(&mut self, number: &str, status: &'static str) {
        let version = self.versions.iter_mut().find(|version| version.number == number).unwrap();
        (version.status, version.revision) = (status, version.revision + 1);
    }

    fn above_floor(&self, number: &str) -> bool {
        self.periods.last().is_none_or(|period| rank(number) > rank(period.number))
    }

    fn may_restore(&self, number: &str) -> bool {
        let last_two = self.periods.iter().rev().take(2);
        last_two.filter(|period| !period.ended_by_defect).any(|period| period.number == number)
    }

    /// Each command returns `None` if it is refused; the caller then discards the copy it ran on.
    pub fn publish(&mut self, number: &'static str) -> Option<()> {
        let allowed = !self.archived
            && self.above_floor(number)
            && self.find(number).is_none()
            && self.holder("proposed").is_none();
        allowed
            .then(|| self.versions.push(ModelVersion { number, status: "proposed", revision: 1 }))
    }

    pub fn launch(&mut self, number: &'static str, action: Action) -> Option<()> {
        let passes = |proposed| action != Action::Promote || rank(proposed) > rank(number);
        let allowed = !self.archived
            && self.find(number).is_none()
            && self.holder("proposed").is_none_or(passes);
        allowed.then(|| {
            self.versions.push(ModelVersion { number, status: "proposed", revision: 1 })
        })?;
        self.act(number, action, 1)
    }

    pub fn supersede(&mut self, number: &'static str) -> Option<()> {
        if let Some(proposed) = self.holder("proposed") {
            self.set(proposed, "deprecated");
        }
        self.publish(number)
    }

    pub fn graduate(&mut self, from: &'static str, revision: i64, to: &'static str) -> Option<()> {
        let candidate =
            self.holder("proposed") == Some(from) && from.contains("-rc") && revision == 1;
        (candidate && !to.contains("-rc") && rank(to) > rank(from)).then(|| self.supersede(to))?
    }

    pub fn act(&mut self, number: &'static str, action: Action, revision: i64) -> Option<()> {
        let status = self.find(number).filter(|version| version.revision == revision)?.status;
        let stable = !number.contains("-rc");
        match (action, status) {
            (Action::MarkDefective, "defective") | (Action::Deprecate, "deprecated") => {}
            (Action::Promote | Action::Restore, "default") => {}
            (Action::MarkDefective, _) => {
                if status == "default" {
                    self.periods.last_mut()?.ended_by_defect = true;
                }
                self.set(number, "defective");
            }
            _ if self.archived => return None,
            (Action::Deprecate, "proposed" | "default") => self.set(number, "deprecated"),
            (Action::Promote, "proposed") if stable && self.above_floor(number) => {
                self.make_default(number)
            }
            (Action::Restore, "deprecated") if self.may_restore(number) => {
                self.make_default(number)
            }
            _ => return None,
        }
        Some(())
    }

    fn make_default(&mut self, number: &'static str) {
        if let Some(current) = self.holder("default") {
            self.set(current, "deprecated");
        }
        self.set(number, "default");
        self.periods.push(DefaultPeriod { number, ended_by_defect: false });
    }

    pub fn ledger(&self) -> String {
        let line = |v: &ModelVersion| format!("{} {}@{}", v.number, v.status, v.revision);
        self.versions.iter().map(line).collect::<Vec<_>>().join(", ")
    }
}
