//! Any two versions of a module, side by side.

use std::sync::Arc;

use maud::{Markup, html};

use crate::domain::ModuleRef;
use crate::domain::versions::{Comparison, Version};
use crate::error::Result;
use crate::format::difference;
use crate::server::api_request;
use crate::server::console::layout::{ConsoleResponse, breadcrumbs_of_module};
use crate::server::console::request::ConsoleRequest;
use crate::server::console::{actions, links, parts};
use crate::source::{Changes, Finding};

pub async fn show(request: Arc<ConsoleRequest>) -> Result<ConsoleResponse> {
    let module: ModuleRef = request.path("module")?;
    let recent = request.engine.recent_versions(&module, 50)?;
    let (from, to) = (request.query_text("from").trim(), request.query_text("to").trim());
    let outcome = match (from, to) {
        ("", _) | (_, "") => Ok(parts::empty("Choose two versions.")),
        _ => compared(&request, &module, from, to).await.map_err(api_request::for_caller),
    };
    let body = html! {
        div.heading { h1 { "Compare versions of " (module) } }
        (chooser(&module, from, to, &recent))
        @match &outcome { Ok(result) => (result), Err(error) => (parts::alert(error)) }
    };
    let title = format!("Compare {module}");
    Ok(ConsoleResponse::page(title, breadcrumbs_of_module(&module), body)
        .failing(outcome.as_ref().err()))
}

/// Any number can be typed, because a list of thousands would be no help. `known` are suggested.
pub fn chooser(module: &str, from: &str, to: &str, known: &[Version]) -> Markup {
    html! {
        form.filters.chooser action={ (links::module(module)) "/compare" } {
            label { "From " input name="from" value=(from) list="numbers" required size="12"; }
            label { "to " input name="to" value=(to) list="numbers" required size="12"; }
            datalist #numbers {
                @for version in known {
                    option value=(version.number()) { (version.lifecycle_status.title()) }
                }
            }
            button { "Compare" }
        }
    }
}

async fn compared(
    request: &ConsoleRequest,
    module: &ModuleRef,
    from: &str,
    to: &str,
) -> Result<Markup> {
    let orchestrator = &request.orchestrator;
    let (from, to) = (crate::api::wire::parse("from", from)?, crate::api::wire::parse("to", to)?);
    let (before, after) =
        (orchestrator.version(module, &from).await?, orchestrator.version(module, &to).await?);
    let comparison = Comparison::between(before.clone(), after.clone());
    let (before, after) = (before.version, after.version);
    let (mut found, mut breaks) =
        (difference::between(&comparison.before, &comparison.after), comparison.breaks());
    let changes = orchestrator.changes_between(&before, &after).await?;
    if let Some(changes) = &changes {
        (found, breaks) = (changes.merged_with(found), changes.breaks());
    }
    let slug = &after.module_slug;
    Ok(html! {
        section.card {
            div.heading {
                h2 {
                    (parts::version_badge(slug, before.number(), before.lifecycle_status))
                    span.quiet { " to " }
                    (parts::version_badge(slug, after.number(), after.lifecycle_status))
                }
                div.acting {
                    span.quiet { "For " (after.number()) ":" }
                    (actions::for_version(request, &after).await)
                }
            }
            p.help {
                (parts::count(found.len(), "difference")) ". "
                @if changes.is_none() { "The store lacks the files of one of them, so only the definitions are compared. " }
                "That is no promise "
                "that every environment can apply it. "
                a href=(links::comparison(slug, after.number(), before.number())) {
                    "Swap the sides"
                }
            }
            @for text in breaks { p { strong { "Breaks callers: " } (text) } }
            @if let Some(changes) = &changes { (findings(changes)) }
            (parts::differences(&found))
        }
        @if !after.release_notes.is_empty() {
            @let notes = html! { p.prose { (after.release_notes) } };
            (parts::section("notes", &format!("Release notes of {}", after.number()), Ok(notes)))
        }
    })
}

fn findings(changes: &Changes) -> Markup {
    let row = |finding: &Finding| {
        let place = format!("{}:{}", finding.place.file, finding.place.line);
        [
            html! { (finding.level) },
            html! { (finding.message) },
            parts::code(&place),
            parts::code(&finding.rule.to_string()),
        ]
    };
    html! {
        h3 { "The SemVer check has " (parts::count(changes.findings.len(), "finding")) }
        @if !changes.findings.is_empty() {
            div.scroll #findings role="region" aria-label="Findings" tabindex="0" {
                (parts::table(["Level", "Finding", "Place", "Rule"], changes.findings.iter().map(row)))
            }
        }
    }
}
