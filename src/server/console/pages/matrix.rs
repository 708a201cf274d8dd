//! Environments by modules, a page of each at a time.

use std::sync::Arc;

use itertools::Itertools;
use maud::{Markup, html};

use super::adoption;
use super::adoption_filter::FilteredAdoption;
use crate::domain::Slug;
use crate::domain::environments::{AdoptionStatus, VersionInUse};
use crate::domain::versions::Status;
use crate::error::Result;
use crate::server::console::layout::ConsoleResponse;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge, Pager};
use crate::server::console::request::ConsoleRequest;

pub async fn show(request: Arc<ConsoleRequest>) -> Result<ConsoleResponse> {
    let adoption = FilteredAdoption::of(&request, None).await?;
    let by_environment = adoption
        .rows
        .chunk_by(|a, b| (&a.project_id, &a.environment_id) == (&b.project_id, &b.environment_id));
    let environments =
        by_environment.filter(|rows| rows.iter().any(|it| adoption.matches(it))).collect_vec();
    let (environments, row_pages) =
        Pager::new(&request, "environments", 25).slice(&environments)?;
    let held = environments.iter().copied().flatten().filter(|it| adoption.matches(it));
    let modules = held.filter_map(|it| it.module_id.as_ref()).sorted().dedup().collect_vec();
    let (modules, column_pages) = Pager::new(&request, "modules", 6).slice(&modules)?;
    let body = html! {
        (adoption.controls)
        div.card #environments {
            @if !column_pages.0.is_empty() { div.pager #modules { "Modules" (column_pages) } }
            @if environments.is_empty() { (adoption.nothing_found()) } @else { (table(environments, modules)) }
            (row_pages)
        }
    };
    Ok(ConsoleResponse::page("Adoption", Vec::new(), body))
}

fn table(environments: &[&[VersionInUse]], modules: &[&Slug]) -> Markup {
    html! {
        div.scroll tabindex="0" role="region" aria-label="Environments by modules" {
            table.matrix {
                thead { tr {
                    th scope="col" { "Environment" }
                    @for module in modules { th scope="col" { a href=(links::module(module)) { (module) } } }
                } }
                tbody { @for rows in environments { tr {
                    th scope="row" {
                        (rows[0].project_id) "/" wbr; (rows[0].environment_id)
                        p.help { @match rows[0].observed_at { Some(at) => (parts::time(at)), None => (Badge::Unknown) } }
                    }
                    @for module in modules { (cell(rows, module)) }
                } } }
            }
        }
    }
}

fn cell(rows: &[VersionInUse], module: &Slug) -> Markup {
    let here = rows.iter().filter(|it| it.module_id.as_ref() == Some(module)).collect_vec();
    let is_troubled = |status| {
        here.iter()
            .any(|it| it.lifecycle_status == Some(status) && it.is(AdoptionStatus::Attention))
    };
    let worst =
        [Status::Defective, Status::Deprecated].into_iter().find(|&status| is_troubled(status));
    html! {
        td class=[worst.map(|status| Badge::Status(status).tone())] {
            @if rows[0].observed_at.is_none() { (parts::quiet("Unknown")) }
            @else if here.is_empty() { span.quiet aria-label="Not used" { "–" } }
            @for it in here { (adoption::version(it)) }
        }
    }
}
