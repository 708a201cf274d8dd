//! One module: its versions, who runs them, and how they came to be.

use std::sync::Arc;

use maud::{Markup, html};

use super::comparison;
use crate::domain::catalogue::{Archival, CatalogueStatus, Entry};
use crate::domain::overview::Adoption;
use crate::domain::version::{Detail, Version, VersionFilter};
use crate::domain::{ModuleRef, Result};
use crate::server::console::layout::{Screen, trail_to_modules};
use crate::server::console::parts::{self, Badge, Pager};
use crate::server::console::visit::Visit;
use crate::server::console::{actions, links};

pub async fn show(visit: Arc<Visit>) -> Result<Screen> {
    let module: ModuleRef = visit.path("module")?;
    let entry = visit.orchestrator().entry(&module).await?;
    let content = match visit.engine.adoption(Some(entry.uuid)) {
        Ok(adoption) => html! {
            div.columns {
                div {
                    @let versions = versions(&visit, &entry, &adoption).await;
                    (parts::section("versions", "Versions", versions))
                }
                div {
                    @let chart = parts::chart(&entry.slug, &adoption);
                    (parts::section("adoption", "Environments by version", Ok(chart)))
                    (parts::section("history", "Timeline", timeline(&visit, &entry)))
                }
            }
        },
        Err(error) => parts::section("versions", "Versions", Err(error)),
    };
    let archival = &entry.archival;
    let body = html! {
        (heading(&visit, &entry).await)
        @if let Archival { archived_at: Some(at), archive_reason: Some(why), .. } = archival {
            p.notice { "Archived on " (parts::time(*at)) ": " span.prose { (why) } }
        }
        (content)
    };
    Ok(Screen::page(&entry.metadata.display_name, trail_to_modules(), body))
}

async fn heading(visit: &Visit, entry: &Entry) -> Markup {
    let metadata = &entry.metadata;
    html! {
        div.heading {
            div {
                h1 {
                    (metadata.display_name)
                    @if entry.status == CatalogueStatus::Archived { " " (Badge::Archived) }
                }
                @if !metadata.description.is_empty() { p.prose { (metadata.description) } }
                p.tags {
                    span { "id " b { (entry.slug) } } " "
                    span { "type " b { (entry.resource_type) } } " "
                    @for (key, value) in &metadata.tags { span { (key) " " b { (value) } } " " }
                }
            }
            (actions::offers(visit, actions::for_module(visit, entry).await))
        }
    }
}

async fn versions(visit: &Visit, entry: &Entry, adoption: &Adoption) -> Result<Markup> {
    let (orchestrator, module) = (visit.orchestrator(), (&entry.slug).into());
    let pager = Pager::new(visit, "versions", 20);
    let page = orchestrator.versions(&module, VersionFilter::ALL, &pager.request()?).await?;
    let Some(newest) = page.items.first().map(|detail| &detail.version) else {
        return Ok(parts::empty("No version has been published."));
    };
    let default = orchestrator.live(&module).await?.default.map(|detail| detail.version);

    let row = |Detail { version, .. }: &Detail| {
        let share = adoption.shares.iter().find(|share| share.number == version.number());
        let other = default.as_ref().filter(|default| default.uuid != version.uuid);
        [
            parts::version_badge(&entry.slug, version.number(), version.lifecycle_status),
            html! { (parts::time(version.created_at)) p.help { (publisher(version)) } },
            share.map_or_else(|| parts::quiet("0"), |share| html! { (share.environments) }),
            html! {
                @if let Some(default) = other {
                    a href=(links::comparison(&entry.slug, default.number(), version.number()))
                        aria-label={ "Compare " (version.number()) " with the Default" } {
                        "With the Default"
                    }
                }
            },
        ]
    };
    let older = page.items.get(1).map(|detail| &detail.version);
    let from = default.as_ref().filter(|default| default.uuid != newest.uuid).or(older);
    Ok(html! {
        @match &default {
            Some(default) => p {
                "The Default is " a.number href=(links::version(default)) { (default.number()) } "."
            },
            None => p.notice {
                "There is no Default, so nothing resolves without a pin or a choice."
            },
        }
        @let rows = page.items.iter().map(row);
        (parts::table(["Version", "Published", "Running in", "Compare"], rows))
        (pager.onwards(page.next_page_token.as_deref()))
        @if let Some(from) = from {
            (comparison::chooser(&entry.slug, from.number(), newest.number(), &page.items))
        }
    })
}

fn publisher(version: &Version) -> String {
    version.published_by_name.as_ref().map(|name| format!("by {name}")).unwrap_or_default()
}

fn timeline(visit: &Visit, entry: &Entry) -> Result<Markup> {
    let pager = Pager::new(visit, "history", 10);
    let page = visit.engine.timeline(&(&entry.slug).into(), &pager.request()?)?;
    Ok(html! {
        (parts::timeline(&entry.slug, &page.items))
        (pager.onwards(page.next_page_token.as_deref()))
    })
}
