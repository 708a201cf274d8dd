//! One thing that the SemVer check found.

use std::fmt;

use serde::Serialize;

use super::rules::{Level, Rule};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct SourceLine {
    /// Relative to the repository.
    pub file: String,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub rule: Rule,
    pub level: Level,
    pub message: String,
    /// In the old version if the thing is gone, and otherwise in the new one.
    #[serde(flatten)]
    pub place: SourceLine,
    /// HCL that would settle it, where that can be told.
    pub cure: Option<String>,
}

impl Finding {
    pub fn new(rule: Rule, place: &SourceLine, message: String) -> Self {
        Self { rule, level: rule.level(), message, place: place.clone(), cure: None }
    }

    /// With its rule and its cure, as indented lines.
    pub fn in_full(&self) -> String {
        let cure: String = self
            .cure
            .iter()
            .flat_map(|it| it.lines())
            .map(|line| format!("\n      {line}"))
            .collect();
        format!("\n  {self} [{}]{cure}", self.rule)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}: {}", self.place.file, self.place.line, self.level, self.message)
    }
}
