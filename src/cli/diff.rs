//! A comparison as a diff of real values.

use std::fmt::Write;

use anstyle::Style;

use super::output::{BOLD, GREEN, RED, Show, printable};
use crate::domain::versions::Comparison;
use crate::format::difference::{self, Line};

impl Show for Comparison {
    fn for_people(&self) -> String {
        let mut out = format!("From {} to {}\n", self.from_version_uuid, self.to_version_uuid);
        let differences = difference::between(&self.before, &self.after);
        if differences.is_empty() {
            out += "No changes.\n";
        }
        for text in self.breaks() {
            _ = writeln!(out, "{RED}Breaks callers:{RED:#} {}", printable(&text));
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
