//! Differences, with their real values.

use maud::{Markup, html};
use serde_json::Value;

use super::{empty, quiet};
use crate::format::difference::{Difference, Line};

pub fn differences(found: &[Difference]) -> Markup {
    html! {
        @if found.is_empty() { (empty("The definitions are the same.")) }
        @for difference in found {
            div.difference {
                h3 { code { (difference.name()) } " " (quiet(kind(difference))) }
                @match difference.text_lines() {
                    Some(lines) => (line_by_line(&lines)),
                    None => div.sides {
                        (side("Before", "removed", difference.before.as_ref()))
                        (side("After", "added", difference.after.as_ref()))
                    },
                }
            }
        }
    }
}

fn kind(difference: &Difference) -> &'static str {
    match (&difference.before, &difference.after) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    }
}

fn side(label: &str, class: &str, value: Option<&Value>) -> Markup {
    html! {
        div.side.(class)[value.is_some()] {
            span.label { (label) }
            @match value {
                Some(value) => code { (format!("{value:#}")) },
                None => em { "Not declared" },
            }
        }
    }
}

fn line_by_line(lines: &[Line]) -> Markup {
    html! {
        @if lines.is_empty() { (empty("One side is empty text, and the other has none.")) }
        pre.lines tabindex="0" {
            @for line in lines {
                @match line {
                    Line::Same(text) => span { "  " (text) "\n" },
                    Line::Removed(text) => del.removed { "- " (text) "\n" },
                    Line::Added(text) => ins.added { "+ " (text) "\n" },
                    Line::Gap => span.quiet { "  …\n" },
                }
            }
        }
    }
}
