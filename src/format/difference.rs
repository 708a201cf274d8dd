//! Where two records differ, down to the single value.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::Value;
use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{ChangeTag, DiffOp};

use super::json;

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// The keys that lead to the value.
    pub path: Vec<String>,
    /// `None` where the key is absent, which is not the same as `null` or `{}`.
    pub before: Option<Value>,
    pub after: Option<Value>,
}

/// One line of a diff.
#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    Same(String),
    Removed(String),
    Added(String),
    /// Unchanged lines that are left out.
    Gap,
}

pub fn between<T: Serialize>(before: &T, after: &T) -> Vec<Difference> {
    let mut found = Vec::new();
    collect(&[], Some(&json::to_value(before)), Some(&json::to_value(after)), &mut found);
    found
}

fn collect(
    path: &[String],
    before: Option<&Value>,
    after: Option<&Value>,
    found: &mut Vec<Difference>,
) {
    match (before, after) {
        (Some(Value::Object(before)), Some(Value::Object(after))) => {
            for key in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
                let path = [path, std::slice::from_ref(key)].concat();
                collect(&path, before.get(key), after.get(key), found);
            }
        }
        _ if before == after => {}
        _ => found.push(Difference {
            path: path.to_vec(),
            before: before.cloned(),
            after: after.cloned(),
        }),
    }
}

impl Difference {
    /// Of two pieces of code, which are shown line by line and never as JSON.
    pub fn of_code(name: &str, before: Option<&str>, after: Option<&str>) -> Self {
        let [before, after] =
            [before, after].map(|code| code.map(|code| format!("{code}\n").into()));
        Self { path: vec![name.into()], before, after }
    }

    pub fn name(&self) -> String {
        self.path.join(".")
    }

    /// Text line by line, and any other value as JSON.
    pub fn lines(&self) -> Vec<Line> {
        let side = |value: &Option<Value>| {
            let text =
                value.as_ref().map_or_else(|| "(absent)".into(), |value| format!("{value:#}"));
            text.lines().map(str::to_owned).collect::<Vec<_>>().into_iter()
        };
        let values = || {
            side(&self.before)
                .map(Line::Removed)
                .chain(side(&self.after).map(Line::Added))
                .collect()
        };
        self.text_lines().unwrap_or_else(values)
    }

    /// A line diff where either side is text of several lines.
    pub fn text_lines(&self) -> Option<Vec<Line>> {
        fn text(side: Option<&Value>) -> Option<&str> {
            side.map_or(Some(""), Value::as_str)
        }
        // Code that appears is all new lines, but what becomes null must be seen to.
        let before = text(self.before.as_ref().filter(|it| !it.is_null()))?;
        let after = text(self.after.as_ref())?;
        if !before.contains('\n') && !after.contains('\n') {
            return None;
        }
        // Every line would differ, and look the same.
        let has_other_ends = before.contains("\r\n") != after.contains("\r\n")
            && !before.is_empty()
            && !after.is_empty();
        let note = has_other_ends.then(|| {
            format!("(the lines now end in {})", if after.contains("\r\n") { "CRLF" } else { "LF" })
        });
        let [before, after] = [before, after]
            .map(|it| if has_other_ends { it.replace("\r\n", "\n") } else { it.into() });
        let [old, new] = [&before, &after].map(|it| it.split_inclusive('\n').collect::<Vec<_>>());
        let mut lines = Vec::from_iter(note.map(Line::Added));
        for hunk in similar::group_diff_ops(line_changes(&old, &new), 3) {
            lines.extend((!lines.is_empty()).then_some(Line::Gap));
            for change in hunk.iter().flat_map(|op| op.iter_changes(&old, &new)) {
                let mut text = change.value().trim_end_matches(['\r', '\n']).to_owned();
                // Or a change to that alone would show as the same line twice.
                if !change.value().ends_with('\n')
                    && before.ends_with('\n') != after.ends_with('\n')
                {
                    text += "  (no line break at the end)";
                }
                lines.push(match change.tag() {
                    ChangeTag::Equal => Line::Same(text),
                    ChangeTag::Delete => Line::Removed(text),
                    ChangeTag::Insert => Line::Added(text),
                });
            }
        }
        Some(lines)
    }
}

/// `TextDiff` would add a megabyte of other algorithms to the provider.
fn line_changes(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    // Past the deadline the diff gets coarser, not wrong.
    let deadline = Instant::now().checked_add(Duration::from_secs(1));
    let mut changes = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff_deadline(&mut changes, old, 0..old.len(), new, 0..new.len(), deadline);
    changes.into_inner().into_inner().into_ops()
}
