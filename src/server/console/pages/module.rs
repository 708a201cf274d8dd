//! One module: its versions, who runs them, and how they came to be.

use std::sync::Arc;

use jiff::Timestamp;
use maud::{Markup, html};

use super::comparison;
use super::documentation::Documentation;
use crate::domain::ModuleRef;
use crate::domain::access::Permission;
use crate::domain::catalogue::{Archival, CatalogueStatus, Entry};
use crate::domain::overview::Adoption;
use crate::domain::versions::{SupportLine, Version, VersionFilter};
use crate::error::Result;
use crate::server::console::layout::{ConsoleResponse, breadcrumbs_of_modules};
use crate::server::console::parts::{self, Badge, Pager};
use crate::server::console::request::ConsoleRequest;
use crate::server::console::{actions, links};

pub async fn show(request: Arc<ConsoleRequest>) -> Result<ConsoleResponse> {
    let module: ModuleRef = request.path("module")?;
    let entry = request.orchestrator.entry(&module).await?;
    let wanted = request.query_text("go").trim().trim_start_matches('v');
    if !wanted.is_empty() {
        let found = request
            .orchestrator
            .version(&module, &crate::api::wire::parse("version", wanted)?)
            .await?;
        return Ok(ConsoleResponse::Redirect(links::version(&found.version)));
    }
    let content = match request.engine.adoption(entry.uuid) {
        Ok(adoption) => html! {
            div.columns {
                div {
                    @let versions = versions(&request, &entry, &adoption).await;
                    (parts::section("versions", "Versions", versions))
                    (documentation(&request, &module).await)
                }
                div {
                    @let chart = parts::chart(&entry.slug, &adoption);
                    (parts::section("adoption", "Environments by version", Ok(chart)))
                    (support(&request, &entry).await)
                    (parts::section("history", "Timeline", timeline(&request, &entry)))
                }
            }
        },
        Err(error) => parts::section("versions", "Versions", Err(error)),
    };
    let archival = &entry.archival;
    let body = html! {
        (heading(&request, &entry).await)
        @if let Archival { archived_at: Some(at), archive_reason: Some(why), .. } = archival {
            p.notice { "Archived on " (parts::time(*at)) ": " span.prose { (why) } }
        }
        (content)
    };
    Ok(ConsoleResponse::page(&entry.metadata.display_name, breadcrumbs_of_modules(), body))
}

async fn heading(request: &ConsoleRequest, entry: &Entry) -> Markup {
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
            (actions::offers(request, actions::for_module(request, entry).await))
        }
    }
}

async fn versions(request: &ConsoleRequest, entry: &Entry, adoption: &Adoption) -> Result<Markup> {
    let (orchestrator, module) = (&request.orchestrator, (&entry.slug).into());
    let pager = Pager::new(request, "versions", 20);
    let only = request.keyword("status")?;
    let page = request.engine.version_page(&module, only, &pager.request()?)?;
    let statuses = VersionFilter::ALL.statuses().map(|it| (it.to_string(), it.title().to_owned()));
    let finder = html! {
        form.filters role="search" {
            (parts::select("status", "Any status", statuses, request))
            input type="search" name="go" aria-label="Go to a version" placeholder="Go to a version";
            button { "Show" }
        }
    };
    let Some(newest) = page.items.first() else {
        return Ok(match only {
            Some(status) => {
                html! { (finder) (pager.nothing(&format!("No version is {}.", status.title()))) }
            }
            None => pager.nothing("No version has been published."),
        });
    };
    let state = orchestrator.module_state(&module).await?;
    let rollback_note = actions::rollback_note(request, &state);
    let default = state.default_version().cloned();

    let row = |version: &Version| {
        let share = adoption.shares.iter().find(|share| share.number == version.number());
        let other = default.as_ref().filter(|default| default.uuid != version.uuid);
        [
            html! {
                (parts::version_badge(&entry.slug, version.number(), version.lifecycle_status))
                @if let Some(cause) = version.deprecation_cause { p.help { (cause.to_string().replace('_', " ")) } }
            },
            html! { (parts::time(version.created_at)) p.help { (publisher(version)) } },
            share.map_or_else(|| parts::quiet("0"), |share| html! { (share.environments) }),
            html! {
                @if let Some(default) = other {
                    a href=(links::comparison_of(default, version))
                        aria-label={ "Compare " (version.number()) " with the Default" } {
                        "With the Default"
                    }
                }
            },
        ]
    };
    let older = page.items.get(1);
    let from = default.as_ref().filter(|default| default.uuid != newest.uuid).or(older);
    Ok(html! {
        @match &default {
            Some(default) => p {
                "The Default is " (parts::version_link(&entry.slug, default.number())) ". " (rollback_note) },
            None => p.notice { "There is no Default, so nothing resolves without a pin or a choice. " (rollback_note) },
        }
        (finder)
        @let rows = page.items.iter().map(row);
        (parts::table(["Version", "Published", "Running in", "Compare"], rows))
        (pager.page_links(page.next_page_token.as_deref()))
        @if let Some(from) = from {
            (comparison::chooser(&entry.slug, from.number(), newest.number(), &page.items))
        }
    })
}

/// That of the Default.
async fn documentation(request: &ConsoleRequest, module: &ModuleRef) -> Markup {
    let current = request.orchestrator.current_versions(module).await;
    let Some(default) = current.ok().and_then(|current| current.default) else { return html! {} };
    let title = format!("Documentation of {}", default.version.number());
    parts::section(
        "documentation",
        &title,
        Documentation::of(request, &default).await.map(|it| it.show()),
    )
}

fn publisher(version: &Version) -> String {
    version.published_by_name.as_ref().map(|name| format!("by {name}")).unwrap_or_default()
}

fn timeline(request: &ConsoleRequest, entry: &Entry) -> Result<Markup> {
    let pager = Pager::new(request, "history", 10);
    let page = request.engine.timeline(&(&entry.slug).into(), &pager.request()?)?;
    Ok(html! {
        @if page.items.is_empty() { (pager.nothing("Nothing has happened yet.")) } @else { (parts::timeline(&entry.slug, &page.items)) }
        (pager.page_links(page.next_page_token.as_deref()))
    })
}

async fn support(request: &ConsoleRequest, entry: &Entry) -> Markup {
    let lines = request.orchestrator.support_lines(&(&entry.slug).into()).await;
    if lines.as_ref().is_ok_and(Vec::is_empty) {
        return html! {};
    }
    let row = |it: SupportLine| {
        let head = it.head.as_ref().map(|head| parts::version_link(&entry.slug, &head.to_string()));
        let until = html! {
            @match it.until { Some(day) => time { (day) }, None => (parts::quiet("No end")) }
            @if !it.is_in_force(Timestamp::now()) { " " b { "(ended)" } }
            p.help.prose { (it.reason) }
            @if request.require(&[Permission::Deprecate]).is_ok() {
                div.buttons {
                    a.button.small href=(actions::support_address(&it, false)) aria-label={ "Change line " (it.line) } { "Change" }
                    a.button.small href=(actions::support_address(&it, true)) aria-label={ "End line " (it.line) } { "End" }
                }
            }
        };
        [html! { (it.line) }, head.unwrap_or_else(|| parts::quiet("None")), until]
    };
    let table =
        lines.map(|lines| parts::table(["Line", "Head", "Until"], lines.into_iter().map(row)));
    parts::section("support", "Supported lines", table)
}
