//! Environments by modules.

use std::collections::BTreeSet;
use std::sync::Arc;

use maud::{Markup, html};

use crate::domain::Slug;
use crate::domain::overview::{EnvironmentFilter, EnvironmentStatus, VersionInUse};
use crate::domain::versions::Status;
use crate::error::Result;
use crate::server::console::layout::ConsoleResponse;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge, Pager};
use crate::server::console::request::ConsoleRequest;

pub async fn show(request: Arc<ConsoleRequest>) -> Result<ConsoleResponse> {
    let search = |name| request.query_text(name).trim().to_lowercase();
    let filter = EnvironmentFilter {
        name: search("q"),
        module: search("module"),
        only_troubled: request.flag("troubled")?,
    };
    let pager = Pager::new(&request, "environments", 25);
    let page = request.engine.environment_statuses(&filter, &pager.request()?)?;
    let is_filtered = filter.only_troubled || !(filter.name.is_empty() && filter.module.is_empty());
    let held = page
        .items
        .iter()
        .flat_map(|environment_status| &environment_status.versions_in_use)
        .map(|it| &it.module);
    let modules: BTreeSet<_> = held.filter(|module| module.contains(&filter.module)).collect();

    let body = html! {
        div.heading {
            div {
                h1 { "Adoption" }
                p.help {
                    "What each environment was last seen running. A version without a status is "
                    "its module's Default."
                }
            }
        }
        form.filters role="search" {
            input type="search" name="q" value=(filter.name) aria-label="Search environments"
                placeholder="Project or environment";
            input type="search" name="module" value=(filter.module) aria-label="Search modules"
                placeholder="Module";
            label.check {
                input type="checkbox" name="troubled" value="true" checked[filter.only_troubled];
                "Only Defective, Deprecated or unknown"
            }
            button { "Filter" }
        }
        div.card #environments {
            @if page.items.is_empty() && is_filtered {
                (parts::empty("No environment matches."))
            } @else if page.items.is_empty() {
                p.quiet {
                    "There are no environments yet. " code { "octl estate record" }
                    " reports what a root module runs."
                }
            } @else {
                (table(&page.items, &modules))
            }
            (pager.page_links(page.next_page_token.as_deref()))
        }
    };
    Ok(ConsoleResponse::page("Adoption", Vec::new(), body))
}

fn table(environment_statuses: &[EnvironmentStatus], modules: &BTreeSet<&Slug>) -> Markup {
    html! {
        div.scroll tabindex="0" role="region" aria-label="Environments by modules" {
            table.matrix {
                thead {
                    tr {
                        th scope="col" { "Environment" }
                        @for module in modules {
                            th scope="col" { a href=(links::module(module)) { (module) } }
                        }
                    }
                }
                tbody {
                    @for environment_status in environment_statuses {
                        tr {
                            (row_head(environment_status))
                            @for module in modules { (cell(environment_status, module)) }
                        }
                    }
                }
            }
        }
    }
}

fn row_head(EnvironmentStatus { environment, observed_at, .. }: &EnvironmentStatus) -> Markup {
    html! {
        th scope="row" {
            (environment.project_id) "/" wbr; (environment.id)
            p.help {
                @match observed_at { Some(at) => (parts::time(*at)), None => (Badge::Unknown) }
            }
        }
    }
}

fn cell(environment_status: &EnvironmentStatus, module: &Slug) -> Markup {
    let here: Vec<_> =
        environment_status.versions_in_use.iter().filter(|it| it.module == *module).collect();
    let has = |status| here.iter().any(|in_use| in_use.status == status);
    let worst = [Status::Defective, Status::Deprecated].into_iter().find(|&status| has(status));
    let unknown = environment_status.observed_at.is_none();
    html! {
        td class=[worst.map(|status| Badge::Status(status).tone())] {
            @if unknown { (parts::quiet("Unknown")) }
            @else if here.is_empty() { span.quiet aria-label="Not used" { "–" } }
            @for held in here { (in_use(held)) }
        }
    }
}

fn in_use(VersionInUse { module, number, status, running, pin }: &VersionInUse) -> Markup {
    html! {
        div.holding {
            (parts::version_link(module, number))
            // The Default is the usual case. Leaving it plain lets the others stand out.
            @if *status == Status::Default { span.unseen { " Default" } }
            @else { " " (Badge::Status(*status)) }
            @if let Some(pin) = pin { " " a href=(links::pin(*pin)) { (Badge::Pinned) } }
            @if !running { " " (parts::quiet("not seen running")) }
        }
    }
}
