//! Who did what, when and why.

use jiff::Timestamp;
use maud::{Markup, html};

use super::{Badge, empty, time};
use crate::domain::catalogue::CatalogueStatus;
use crate::domain::overview::{Change, TimelineEntry};
use crate::domain::versions::{Action, Status};

pub fn timeline(module: &str, entries: &[TimelineEntry]) -> Markup {
    html! {
        @if entries.is_empty() { (empty("Nothing has happened yet.")) }
        ol.timeline {
            @for TimelineEntry { change, actor_name, reason, at } in entries {
                @let (badge, description) = describe(module, change);
                // That reason speaks of the new Default, whose own event shows it.
                @let displaced = matches!(change, Change::Displaced { .. });
                @let why = reason.as_deref().filter(|_| !displaced);
                (entry(badge, actor_name, &description, why, *at))
            }
        }
    }
}

/// One item of an `ol.timeline`. The badge lends it a colour.
pub fn entry(
    badge: Badge,
    who: &str,
    description: &Markup,
    why: Option<&str>,
    at: Timestamp,
) -> Markup {
    html! {
        li.(badge.tone()) {
            p { b { (who) } " " (description) }
            @if let Some(why) = why { p.prose { (why) } }
            (time(at))
        }
    }
}

fn describe(module: &str, change: &Change) -> (Badge, Markup) {
    let link = |number: &str| super::version_link(module, number);
    let (number, from, to) = match change {
        Change::Displaced { number } => {
            let description =
                html! { "replaced " (link(number)) " as Default, which deprecated it" };
            return (Badge::Status(Status::Deprecated), description);
        }
        Change::Version { number, from, to } => (number, *from, *to),
        Change::Catalogue(status) => {
            let verb = if *status == CatalogueStatus::Archived { "archived" } else { "unarchived" };
            return (Badge::Archived, html! { (verb) " the module" });
        }
    };
    let (before, after) = match from.and_then(|from| Action::between(from, to)) {
        None => ("published", ""),
        Some(Action::Promote) => ("promoted", " to Default"),
        Some(Action::Restore) => ("restored", " as Default"),
        Some(Action::Deprecate) => ("deprecated", ""),
        Some(Action::MarkDefective) => ("marked", " Defective"),
    };
    (Badge::Status(to), html! { (before) " " (link(number)) (after) })
}
