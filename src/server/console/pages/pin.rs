//! One pin and its history.

use std::sync::Arc;

use maud::{Markup, html};

use crate::domain::environments::{CREATED, ENVIRONMENT_DELETED, NOTE_ADDED, PinEvent};
use crate::error::Result;
use crate::server::console::actions::{self, PinnedVersion};
use crate::server::console::layout::{ConsoleResponse, breadcrumbs_of_version};
use crate::server::console::parts::{self, Badge};
use crate::server::console::request::ConsoleRequest;

pub async fn show(request: Arc<ConsoleRequest>) -> Result<ConsoleResponse> {
    let pinned = PinnedVersion::load(&request).await?;
    let PinnedVersion { pin, version } = &pinned;
    let events = request.orchestrator.pin_events(pin.id).await?;
    let title = format!("Pin of {}", pinned.environment());
    let history = html! { ol.timeline { @for event in events.iter().rev() { (entry(event)) } } };
    let body = html! {
        div.heading {
            h1 { (title) " " (Badge::from(pin)) }
            (actions::offers(&request, actions::for_pin(pin)))
        }
        div.columns {
            div { (parts::section("history", "History", Ok(history))) }
            div { (parts::section("state", "State", Ok(pinned.state()))) }
        }
    };
    Ok(ConsoleResponse::page(title, breadcrumbs_of_version(version), body))
}

fn entry(event: &PinEvent) -> Markup {
    let said = event.note.as_deref().or(event.reason.as_deref());
    let (badge, description, why) = match event.event_type.as_str() {
        CREATED => (Badge::Pinned, "pinned the environment", said),
        NOTE_ADDED => (Badge::Unpinned, "added a note", said),
        ENVIRONMENT_DELETED => (Badge::Unpinned, "deleted the environment", None),
        _ => (Badge::Unpinned, "removed the pin", said),
    };
    let who = event.actor_name.as_deref().unwrap_or_default();
    parts::timeline_entry(badge, who, &html! { (description) }, why, event.created_at)
}
