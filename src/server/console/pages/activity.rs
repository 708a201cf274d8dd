//! The feed, newest first.

use std::sync::Arc;

use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};
use maud::{Markup, html};

use crate::domain::feed::{EventKind, EventType, FeedCursor, FeedEvent, FeedPage, FeedQuery};
use crate::domain::versions::{Status, parse_day};
use crate::error::{Error, Result};
use crate::server::console::layout::ConsoleResponse;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge, Pager};
use crate::server::console::request::ConsoleRequest;

const KINDS: [(EventKind, &str); 9] = [
    (EventKind::Rollback, "Rollbacks"),
    (EventKind::Defective, "Marked Defective"),
    (EventKind::Version, "Versions"),
    (EventKind::Support, "Supported lines"),
    (EventKind::Module, "Modules"),
    (EventKind::Pin, "Pins"),
    (EventKind::Deployment, "Deployments"),
    (EventKind::Token, "Tokens"),
    (EventKind::Trust, "Trusts"),
];

pub async fn show(request: Arc<ConsoleRequest>) -> Result<ConsoleResponse> {
    let (pager, module) =
        (Pager::new(&request, "events", 50), request.query_text("module").trim().to_lowercase());
    let page = pager.request()?;
    let wanted = (!module.is_empty())
        .then(|| crate::domain::naming::slug(&module).map_err(Error::invalid))
        .transpose()?;
    let query = FeedQuery {
        module: wanted,
        kind: request.keyword("kind")?,
        since: start_of_day(&request, "from", 0)?,
        until: start_of_day(&request, "to", 1)?,
        before: Some(FeedCursor::at(page.before()?)),
        latest: true,
        per_page: page.per_page,
        ..FeedQuery::default()
    };
    let FeedPage { items, has_more, .. } = request.orchestrator.feed(&query).await?;
    let nothing = match (&query.module, query.kind, query.since.or(query.until)) {
        (None, None, None) => "Nothing has happened yet.",
        (Some(_), None, None) => "No module with that id has any events.",
        _ => "No event matches.",
    };
    let earlier = items.first().filter(|_| has_more).map(|it| it.cursor.position.to_string());
    let body = html! {
        div.heading { div { h1 { "Activity" } p.help { "All that has happened and that you may read, newest first." } } }
        form.filters role="search" {
            input type="search" name="module" value=(module) aria-label="Module" placeholder="A module's id";
            (parts::select("kind", "Any kind", KINDS.map(|(kind, label)| (kind.to_string(), label.into())), &request))
            @for (name, label) in [("from", "From"), ("to", "To")] {
                label.check { (label) input type="date" name=(name) value=(request.query_text(name)); }
            }
            button { "Filter" }
        }
        div.card #events {
            @if items.is_empty() { (pager.nothing(nothing)) }
            ol.timeline { @for event in items.iter().rev() { (entry(event)) } }
            (pager.page_links(earlier.as_deref()))
        }
    };
    Ok(ConsoleResponse::page("Activity", Vec::new(), body))
}

/// In UTC, and `days_later` than the day that the parameter names.
fn start_of_day(
    request: &ConsoleRequest,
    name: &str,
    days_later: i64,
) -> Result<Option<Timestamp>> {
    let text = request.query_text(name);
    if text.is_empty() {
        return Ok(None);
    }
    let day = parse_day(text).map_err(|why| Error::invalid(why).at(name))?;
    let start = TimeZone::UTC.to_timestamp(day.saturating_add(Span::new().days(days_later)).into());
    Ok(Some(start.unwrap_or(Timestamp::MAX)))
}

fn entry(event: &FeedEvent) -> Markup {
    let badge = match event.event_type.parse() {
        Ok(EventType::VersionPublished) => Badge::Status(Status::Proposed),
        Ok(EventType::VersionPromoted | EventType::VersionRestored) => {
            Badge::Status(Status::Default)
        }
        Ok(EventType::VersionDeprecated) => Badge::Status(Status::Deprecated),
        Ok(EventType::VersionDefective | EventType::DeploymentFailed) => Badge::Failed,
        Ok(EventType::PinCreated) => Badge::Pinned,
        _ => Badge::Unknown,
    };
    let address = event.module_id.as_ref().map(|module| match &event.semantic_version {
        Some(number) => (links::numbered(module, number), format!("{module} {number}")),
        None => (links::module(module), module.to_string()),
    });
    let description = html! {
        (event.summary.strip_prefix(&event.actor_name).unwrap_or(&event.summary).trim_start())
        @if let Some((address, name)) = address { " " a href=(address) aria-label={ "Open " (name) } { "Open" } }
    };
    parts::timeline_entry(
        badge,
        &event.actor_name,
        &description,
        event.reason.as_deref(),
        event.created_at,
    )
}
