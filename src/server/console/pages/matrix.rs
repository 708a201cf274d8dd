//! Environments by modules.

use std::collections::BTreeSet;
use std::sync::Arc;

use maud::{Markup, html};

use crate::domain::lifecycle::Status;
use crate::domain::overview::{Holding, Standing, StandingFilter};
use crate::domain::{Result, Slug};
use crate::server::console::layout::Screen;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge, Pager};
use crate::server::console::visit::Visit;

pub async fn show(visit: Arc<Visit>) -> Result<Screen> {
    let search = |name| visit.query_text(name).trim().to_lowercase();
    let filter = StandingFilter {
        name: search("q"),
        module: search("module"),
        only_troubled: visit.flag("troubled")?,
    };
    let pager = Pager::new(&visit, "environments", 25);
    let page = visit.engine.standings(&filter, &pager.request()?)?;
    let is_filtered = filter.only_troubled || !(filter.name.is_empty() && filter.module.is_empty());
    let held = page.items.iter().flat_map(|standing| &standing.holdings).map(|it| &it.module);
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
            (pager.onwards(page.next_page_token.as_deref()))
        }
    };
    Ok(Screen::page("Adoption", Vec::new(), body))
}

fn table(standings: &[Standing], modules: &BTreeSet<&Slug>) -> Markup {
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
                    @for standing in standings {
                        tr {
                            (row_head(standing))
                            @for module in modules { (cell(standing, module)) }
                        }
                    }
                }
            }
        }
    }
}

fn row_head(Standing { environment, observed_at, .. }: &Standing) -> Markup {
    html! {
        th scope="row" {
            (environment.project_id) "/" wbr; (environment.id)
            p.help {
                @match observed_at { Some(at) => (parts::time(*at)), None => (Badge::Unknown) }
            }
        }
    }
}

fn cell(standing: &Standing, module: &Slug) -> Markup {
    let here: Vec<_> = standing.holdings.iter().filter(|it| it.module == *module).collect();
    let has = |status| here.iter().any(|holding| holding.status == status);
    let worst = [Status::Defective, Status::Deprecated].into_iter().find(|&status| has(status));
    let unknown = standing.observed_at.is_none();
    html! {
        td class=[worst.map(|status| Badge::Status(status).tone())] {
            @if unknown { (parts::quiet("Unknown")) }
            @else if here.is_empty() { span.quiet aria-label="Not used" { "–" } }
            @for held in here { (holding(held)) }
        }
    }
}

fn holding(Holding { module, number, status, running, pin }: &Holding) -> Markup {
    html! {
        div.holding {
            a.number href=(links::numbered(module, number)) { (number) }
            // The Default is the usual case. Leaving it plain lets the others stand out.
            @if *status == Status::Default { span.unseen { " Default" } }
            @else { " " (Badge::Status(*status)) }
            @if let Some(pin) = pin { " " a href=(links::pin(*pin)) { (Badge::Pinned) } }
            @if !running { " " (parts::quiet("not seen running")) }
        }
    }
}
