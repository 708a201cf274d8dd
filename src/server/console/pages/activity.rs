//! The feed, newest first.

use std::sync::Arc;

use maud::{Markup, html};

use crate::domain::feed::{EventType, FeedEvent, FeedPage, FeedQuery};
use crate::domain::versions::Status;
use crate::error::{Error, Result};
use crate::server::console::layout::ConsoleResponse;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge, Pager};
use crate::server::console::request::ConsoleRequest;

pub async fn show(request: Arc<ConsoleRequest>) -> Result<ConsoleResponse> {
    let (pager, module) =
        (Pager::new(&request, "events", 50), request.query_text("module").trim().to_lowercase());
    let page = pager.request()?;
    let wanted = (!module.is_empty())
        .then(|| crate::domain::naming::slug(&module).map_err(Error::invalid))
        .transpose()?;
    let query = FeedQuery {
        module: wanted,
        before: Some(page.before()?),
        latest: true,
        per_page: page.per_page,
        ..FeedQuery::default()
    };
    let FeedPage { items, has_more, .. } = request.orchestrator.feed(&query).await?;
    let body = html! {
        div.heading { div { h1 { "Activity" } p.help { "All that has happened and that you may read, newest first." } } }
        form.filters role="search" {
            input type="search" name="module" value=(module) aria-label="Module" placeholder="A module's id";
            button { "Filter" }
        }
        div.card #events {
            @if items.is_empty() { (pager.nothing(if module.is_empty() { "Nothing has happened yet." } else { "No module with that id has any events." })) }
            ol.timeline { @for event in items.iter().rev() { (entry(event)) } }
            (pager.page_links(items.first().filter(|_| has_more).map(|it| &*it.cursor)))
        }
    };
    Ok(ConsoleResponse::page("Activity", Vec::new(), body))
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
