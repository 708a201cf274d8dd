//! The impact of a change of status.

use maud::{Markup, html};

use super::{Badge, count, declared_summary, sentence};
use crate::domain::versions::{ChangeImpact, Impact};
use crate::server::console::links;

const MOST_LISTED: usize = 20;

/// `incoming` is the number of the version whose definition is compared, if there is a new Default.
pub fn change_impact(impact: &ChangeImpact, incoming: &str) -> Markup {
    html! {
        ul {
            @for consequence in &impact.consequences { li { (sentence(&consequence.to_string())) } }
            @if let Some(environments) = &impact.environments { li { (environments.headline()) } }
            @for copy in &impact.copies { li { (copy.headline_of_copy()) " " (copy.headline()) } }
            li { "No running infrastructure changes." }
        }
        @if let Some(environments) = &impact.environments { (reach(environments, incoming)) }
        @for copy in &impact.copies { (reach(copy, incoming)) }
    }
}

/// Who is affected, and what a new Default changes.
fn reach(impact: &Impact, incoming: &str) -> Markup {
    let (running, old) = (impact.environments.len(), &impact.affected_version);
    let pinned = impact.environments.iter().filter(|it| it.pinned).count();
    let comparison = links::comparison(&impact.module_id, old, incoming);
    html! {
        @if let Some(fields) = &impact.changed_fields {
            h3 { "What changes" }
            p {
                @if fields.is_empty() { "The definition is the same. " }
                @for (index, field) in fields.iter().take(MOST_LISTED).enumerate() {
                    code { (field) } @if index + 1 < fields.len() { ", " } @else { ". " }
                }
                @if fields.len() > MOST_LISTED { "and " (fields.len() - MOST_LISTED) " more. " }
                a href=(comparison) { "See the values" }
            }
            @for text in &impact.breaks { p { strong { "Breaks callers: " } (text) } }
        }
        h3 { "Who runs " (old) }
        p {
            b { (count(running, "environment")) } ", " (pinned) " pinned."
            @if impact.unknown_environments > 0 {
                " " (Badge::Unknown) " " (impact.unknown_environments) " more may or may not."
            }
        }
        ul.names {
            @for it in impact.first_environments(MOST_LISTED) {
                li {
                    (it.name) " " span.quiet { "(" (it.environment_type) ")" }
                    @if it.pinned { " " (Badge::Pinned) }
                }
            }
        }
        @if running > MOST_LISTED {
            p {
                a href={ (links::numbered(&impact.module_id, old)) "#usage" } { "See all " (running) }
            }
        }
        (declared_summary(&impact.declared))
        @if impact.declared.known().next().is_some() {
            ul.names {
                @for it in impact.declared.known().take(MOST_LISTED) {
                    li { (it.root_name()) " " span.quiet { "(" (it.site) ")" } }
                }
            }
            p { a href={ (links::numbered(&impact.module_id, old)) "#roots" } { "See every call" } }
        }
    }
}
