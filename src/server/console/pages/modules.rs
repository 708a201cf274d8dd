//! The catalogue.

use std::sync::Arc;

use maud::{Markup, html};

use crate::domain::catalogue::{CatalogueFilter, CatalogueStatus, Entry};
use crate::domain::overview::CatalogueAdoption;
use crate::error::Result;

use crate::server::console::layout::ConsoleResponse;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge, Pager};
use crate::server::console::request::ConsoleRequest;

pub async fn show(request: Arc<ConsoleRequest>) -> Result<ConsoleResponse> {
    if let Some(scope) = request.engine.caller().only_scope() {
        let body = html! {
            div.card.narrow {
                h1 { "Modules" }
                p { "Modules belong to the whole organisation, and you are limited to " (scope.name) "." }
                p { a href="/activity" { "See what has happened there" } }
            }
        };
        return Ok(ConsoleResponse::page("Modules", Vec::new(), body));
    }
    let (search, archived) = (request.query_text("q"), request.flag("archived")?);
    let mut entries = request.orchestrator.catalogue(CatalogueFilter::ALL).await?;
    entries.retain(|entry| matches(entry, search));
    let hidden =
        entries.extract_if(.., |it| !archived && it.status == CatalogueStatus::Archived).count();
    let (shown, pager) = Pager::new(&request, "modules", 25).slice(&entries)?;

    let list = match request.engine.catalogue_adoption() {
        _ if shown.is_empty() => nothing_found(search),
        Ok(adoption) => with_versions(&request, shown, &adoption).await?,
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
        div.card #modules {
            (list) (pager)
            @if hidden > 0 && !search.trim().is_empty() {
                p.help { a href=(links::with_parameter(&request.uri, "archived", "true")) { (parts::count(hidden, "archived module")) } " would match too." }
            }
        }
    };
    Ok(ConsoleResponse::page("Modules", Vec::new(), body))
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

async fn with_versions(
    request: &ConsoleRequest,
    entries: &[Entry],
    adoption: &CatalogueAdoption,
) -> Result<Markup> {
    let mut rows = Vec::new();
    for entry in entries {
        let module = (&entry.slug).into();
        let state = request.orchestrator.module_state(&module).await?;
        let shares = adoption
            .counts
            .iter()
            .filter(|(module, ..)| *module == entry.uuid)
            .map(|&(_, status, count)| (status, count));
        let [default, proposed] =
            [state.default_version(), state.proposed.as_ref()].map(parts::version_link_or_none);
        rows.push([name(entry), default, proposed, parts::status_bar(shares)]);
    }
    let unknown = adoption.unknown_environments;
    Ok(html! {
        (parts::table(["Module", "Default", "Proposed", "Environments"], rows))
        @if unknown > 0 {
            p.help {
                (Badge::Unknown) " "
                a href="/adoption?status=unknown" { (parts::count(unknown, "environment")) }
                " never deployed, or last failed to. They may run any of these."
            }
        }
    })
}
