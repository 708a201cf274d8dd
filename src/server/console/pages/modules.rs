//! The catalogue.

use std::sync::Arc;

use maud::{Markup, html};

use crate::domain::Result;
use crate::domain::catalogue::{CatalogueStatus, Entry};
use crate::domain::lifecycle::Status;
use crate::domain::overview::Adoption;
use crate::domain::version::VersionFilter;
use crate::server::console::layout::Screen;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge, Pager};
use crate::server::console::visit::Visit;

pub async fn show(visit: Arc<Visit>) -> Result<Screen> {
    let (search, archived) = (visit.query_text("q"), visit.flag("archived")?);
    let mut entries = visit.orchestrator().catalogue(archived).await?;
    entries.retain(|entry| matches(entry, search));
    let (shown, pager) = Pager::new(&visit, "modules", 25).slice(&entries)?;

    let list = match visit.engine.adoption(None) {
        _ if shown.is_empty() => nothing_found(search),
        Ok(adoption) => with_versions(&visit, shown, &adoption).await?,
        Err(error) => html! {
            (parts::withheld(error))
            (parts::table(["Module"], shown.iter().map(|entry| [name(entry)])))
        },
    };
    let body = html! {
        div.heading { h1 { "Modules " span.quiet { (entries.len()) } } }
        form.filters role="search" {
            input type="search" name="q" value=(search) aria-label="Search modules"
                placeholder="Name, description, type or tag";
            label.check {
                input type="checkbox" name="archived" value="true" checked[archived];
                "Include archived"
            }
            button { "Search" }
        }
        div.card #modules { (list) (pager) }
    };
    Ok(Screen::page("Modules", Vec::new(), body))
}

/// Every word must be found somewhere.
fn matches(Entry { slug, resource_type, metadata, .. }: &Entry, search: &str) -> bool {
    let tags: String = metadata.tags.iter().map(|(key, value)| format!(" {key}={value}")).collect();
    let (name, description) = (&metadata.display_name, &metadata.description);
    let text = format!("{slug} {name} {description} {resource_type}{tags}").to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

fn nothing_found(search: &str) -> Markup {
    if !search.trim().is_empty() {
        return parts::empty("No module matches that search.");
    }
    html! {
        p.quiet {
            "No modules are listed. Make one with " code { "octl release --create" }
            ", or with the " code { "module_catalogue_entry" } " resource."
        }
    }
}

fn name(Entry { slug, metadata, status, .. }: &Entry) -> Markup {
    html! {
        a.name href=(links::module(slug)) { (metadata.display_name) }
        @if metadata.display_name != **slug { " " code.quiet { (slug) } }
        @if *status == CatalogueStatus::Archived { " " (Badge::Archived) }
        p.help.clipped { (metadata.description) }
    }
}

async fn with_versions(visit: &Visit, entries: &[Entry], adoption: &Adoption) -> Result<Markup> {
    let mut rows = Vec::new();
    for entry in entries {
        let module = (&entry.slug).into();
        let live = visit.orchestrator().all_versions(&module, VersionFilter::default()).await?;
        let holder = |status| {
            let mut versions = live.iter().map(|detail| &detail.version);
            versions.find(|version| version.lifecycle_status == status).map_or_else(
                || parts::quiet("None"),
                |it| html! { a.number href=(links::version(it)) { (it.number()) } },
            )
        };
        let shares = adoption.shares.iter().filter(|share| share.module_uuid == entry.uuid);
        let (default, proposed) = (holder(Status::Default), holder(Status::Proposed));
        rows.push([name(entry), default, proposed, parts::glance(shares)]);
    }
    let unknown = adoption.unknown_environments;
    Ok(html! {
        (parts::table(["Module", "Default", "Proposed", "Environments"], rows))
        @if unknown > 0 {
            p.help {
                (Badge::Unknown) " "
                a href="/adoption?troubled=true" { (parts::count(unknown, "environment")) }
                " never deployed, or last failed to. They may run any of these."
            }
        }
    })
}
