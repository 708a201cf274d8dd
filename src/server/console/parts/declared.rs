//! The calls that scanned roots declare.

use maud::{Markup, html};

use super::{Badge, Pager, count, quiet, table, time, version_badge};
use crate::domain::versions::{Declarations, DeclaredCall};
use crate::error::Result;
use crate::server::console::links;
use crate::server::console::request::ConsoleRequest;

pub fn declared_calls(request: &ConsoleRequest, declared: &Declarations) -> Result<Markup> {
    let (shown, pager) = Pager::new(request, "roots", 20).slice(&declared.calls)?;
    Ok(html! {
        (declared_summary(declared))
        @if !shown.is_empty() {
            (table(["Root", "Call", "Module", "Version", "Scanned"], shown.iter().map(row)))
        }
        (pager)
    })
}

pub fn declared_summary(declared: &Declarations) -> Markup {
    let unknown = declared.unknown().count();
    html! {
        @if !declared.is_empty() {
            p {
                "Declared by " b { (count(declared.known_roots().len(), "root")) } "."
                @if unknown > 0 { " " (Badge::Unknown) " " (count(unknown, "call")) " may or may not count." }
            }
        }
        p.help { (declared.coverage()) }
    }
}

fn row(it: &DeclaredCall) -> [Markup; 5] {
    let module = it.module_id.as_ref();
    let version = html! {
        @if let (Some(module), Some(number), Some(status)) = (module, &it.semantic_version, it.lifecycle_status) {
            (version_badge(module, &number.to_string(), status))
        } @else { (Badge::Unknown) }
        @if let Some(note) = it.problem.as_ref().or(it.range.as_ref()) { " " (quiet(note)) }
    };
    [
        html! { (it.site.root) p.help { (it.repository) } },
        html! { (it.site) },
        module.map_or(quiet("Any"), |module| html! { a href=(links::module(module)) { (module) } }),
        version,
        time(it.scanned_at),
    ]
}
