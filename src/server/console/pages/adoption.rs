//! Who runs what, as a list that starts with what needs attention.

use std::sync::Arc;

use maud::{Markup, html};

use super::adoption_filter::FilteredAdoption;
use crate::domain::environments::{AdoptionStatus, VersionInUse};
use crate::error::Result;
use crate::server::console::layout::ConsoleResponse;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge, Pager};
use crate::server::console::request::ConsoleRequest;

pub async fn show(request: Arc<ConsoleRequest>) -> Result<ConsoleResponse> {
    let adoption = FilteredAdoption::of(&request, Some(AdoptionStatus::Attention)).await?;
    let mut rows: Vec<_> = adoption.rows.iter().filter(|it| adoption.matches(it)).collect();
    let worst_first =
        [AdoptionStatus::Defective, AdoptionStatus::Unknown, AdoptionStatus::Attention];
    rows.sort_by_key(|it| {
        worst_first.iter().position(|&status| it.is(status)).unwrap_or(worst_first.len())
    });
    let (shown, pager) = Pager::new(&request, "environments", 50).slice(&rows)?;
    let body = html! {
        (adoption.controls)
        div.card #environments {
            @if shown.is_empty() { (adoption.nothing_found()) } @else {
                (parts::table(["Environment", "Type", "Module", "Version", "Observed"], shown.iter().map(|it| row(it))))
            }
            (pager)
        }
        (parts::section("roots", "Roots", parts::declared_calls(&request, &adoption.declared)))
    };
    Ok(ConsoleResponse::page("Adoption", Vec::new(), body))
}

fn row(it: &VersionInUse) -> [Markup; 5] {
    let module = it.module_id.as_ref().map_or(
        parts::quiet("Any"),
        |module| html! { a href=(links::module(module)) { (module) } },
    );
    let observed =
        it.observed_at.map_or(parts::quiet("Never, or not since a failure"), parts::time);
    [html! { (it.environment()) }, html! { (it.environment_type) }, module, version(it), observed]
}

pub fn version(it: &VersionInUse) -> Markup {
    let (Some(module), Some(number), Some(status)) =
        (&it.module_id, &it.semantic_version, it.lifecycle_status)
    else {
        return html! { (Badge::Unknown) };
    };
    html! {
        div.holding {
            (parts::version_badge(module, &number.to_string(), status))
            @if it.supported && status.is_history() { " " (parts::quiet("supported")) }
            @if let Some(pin) = it.pin_id { " " a href=(links::pin(pin)) { (Badge::Pinned) } }
            @if !it.running { " " (parts::quiet("not seen running")) }
        }
    }
}
