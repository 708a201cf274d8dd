//! The pieces that pages are made of. Maud escapes every value, and only `readme` opts out.

mod badge;
mod chart;
mod declared;
mod diff;
mod paging;
mod reach;
mod readme;
mod timeline;

use jiff::Timestamp;
use maud::{Markup, html};

pub use self::badge::{Badge, version_badge, version_link, version_link_or_none};
pub use self::chart::{chart, status_bar};
pub use self::declared::{declared_calls, declared_summary};
pub use self::diff::differences;
pub use self::paging::Pager;
pub use self::reach::change_impact;
pub use self::readme::readme;
pub use self::timeline::{entry as timeline_entry, timeline};
use super::request::ConsoleRequest;
use crate::error::{Code, Error, Result};
use crate::server::api_request;

pub fn time(at: Timestamp) -> Markup {
    html! { time datetime=(at) { (at.strftime("%Y-%m-%d %H:%M UTC")) } }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn quiet(text: &str) -> Markup {
    html! { span.quiet { (text) } }
}

pub fn empty(text: &str) -> Markup {
    html! { p.quiet { (text) } }
}

/// A message of ours, in which `code` is set apart.
pub fn sentence(text: &str) -> Markup {
    html! {
        @for (index, piece) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (piece) } } @else { (piece) }
        }
    }
}

pub fn alert(error: &Error) -> Markup {
    let label = match error.code {
        Code::Forbidden => "Not allowed",
        code if code.is_conflict() => "Conflict",
        _ => "Error",
    };
    html! {
        div.notice.failed role="alert" {
            p { strong { (label) ": " } (sentence(&error.message)) "." }
            @if let Some(hint) = &error.hint { p { (sentence(hint)) } }
        }
    }
}

/// One part of a page. Where it cannot be read, the reason takes its place: a missing permission
/// must never look like an empty list.
pub fn section(id: &str, title: &str, content: Result<Markup>) -> Markup {
    html! { section.card id=(id) { h2 { (title) } (content.unwrap_or_else(withheld)) } }
}

pub fn withheld(error: Error) -> Markup {
    match error.code {
        Code::Forbidden => html! { p.notice { "Not shown: " (error.message) "." } },
        _ => alert(&api_request::for_caller(error)),
    }
}

/// On a narrow screen each row becomes a list, which is why cells repeat their column's name.
pub fn table<const N: usize>(
    columns: [&str; N],
    rows: impl IntoIterator<Item = [Markup; N]>,
) -> Markup {
    html! {
        table.rows {
            thead { tr { @for column in columns { th scope="col" { (column) } } } }
            tbody {
                @for row in rows {
                    tr {
                        @for (column, cell) in columns.iter().zip(row) {
                            td data-column=(column) { div { (cell) } }
                        }
                    }
                }
            }
        }
    }
}

/// Names with their values. Those that have none are left out.
pub fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, Markup)>) -> Markup {
    html! {
        dl.facts {
            @for (name, value) in facts {
                @if !value.0.is_empty() { dt { (name) } dd { (value) } }
            }
        }
    }
}

pub fn code(text: &str) -> Markup {
    html! { @if !text.is_empty() { code { (text) } } }
}

/// It can take the focus, so that the keyboard can scroll it.
pub fn listing(text: &str) -> Markup {
    html! { pre tabindex="0" { code { (text) } } }
}

/// A filter of a page. `any` is both its name and the choice of none.
pub fn select(
    name: &str,
    any: &str,
    options: impl IntoIterator<Item = (String, String)>,
    request: &ConsoleRequest,
) -> Markup {
    html! {
        select name=(name) aria-label=(any) {
            option value="" { (any) }
            @for (value, label) in options { option value=(value) selected[value == request.query_text(name)] { (label) } }
        }
    }
}
