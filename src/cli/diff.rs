//! A comparison as a diff of real values.

use std::fmt::Write;

use anstyle::Style;

use super::output::{BOLD, GREEN, RED, Show, printable};
use crate::domain::versions::Comparison;
use crate::format::difference::{self, Line};
use crate::source::Changes;

#[derive(serde::Serialize)]
pub struct NamedComparison {
    #[serde(flatten)]
    pub comparison: Comparison,
    /// If both versions have a package.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Changes>,
    /// As `network 1.0.0 to 1.1.0`.
    #[serde(skip)]
    pub name: String,
}

impl Show for NamedComparison {
    fn for_people(&self) -> String {
        let Self { comparison: it, changes, name } = self;
        let mut out = format!("From {} to {} ({name})\n", it.from_version_uuid, it.to_version_uuid);
        let (mut differences, mut breaks) =
            (difference::between(&it.before, &it.after), it.breaks());
        if let Some(changes) = changes {
            (differences, breaks) = (changes.merged_with(differences), changes.breaks());
        }
        if differences.is_empty() {
            out += "No changes.\n";
        }
        for text in breaks {
            _ = writeln!(out, "{RED}Breaks callers:{RED:#} {}", printable(&text));
        }
        if let Some(changes) = changes {
            _ = writeln!(
                out,
                "\n{BOLD}Findings of the SemVer check: {}{BOLD:#}",
                changes.findings.len()
            );
            for finding in &changes.findings {
                _ = writeln!(out, "  {} [{}]", printable(&finding.to_string()), finding.rule);
            }
        }
        for difference in differences {
            _ = writeln!(out, "\n{BOLD}{}{BOLD:#}", printable(&difference.name()));
            for line in difference.lines() {
                let (style, sign, text) = match &line {
                    Line::Removed(text) => (RED, '-', text.as_str()),
                    Line::Added(text) => (GREEN, '+', text.as_str()),
                    Line::Same(text) => (Style::new(), ' ', text.as_str()),
                    Line::Gap => (Style::new(), ' ', "…"),
                };
                _ = writeln!(out, "{style}{sign} {}{style:#}", printable(text));
            }
        }
        out
    }
}
