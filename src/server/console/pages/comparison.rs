//! Any two versions of a module, side by side.

use std::sync::Arc;

use maud::{Markup, html};

use crate::domain::page::PageRequest;
use crate::domain::version::{Detail, VersionFilter};
use crate::domain::{ModuleRef, Result, difference};
use crate::server::call;
use crate::server::console::layout::{Screen, trail_to_module};
use crate::server::console::visit::Visit;
use crate::server::console::{actions, links, parts};

pub async fn show(visit: Arc<Visit>) -> Result<Screen> {
    let module: ModuleRef = visit.path("module")?;
    let recent = PageRequest { per_page: Some(50), token: None };
    let recent = visit.orchestrator().versions(&module, VersionFilter::ALL, &recent).await?.items;
    let (from, to) = (visit.query_text("from").trim(), visit.query_text("to").trim());
    let outcome = match (from, to) {
        ("", _) | (_, "") => Ok(parts::empty("Choose two versions.")),
        _ => compared(&visit, &module, from, to).await.map_err(call::for_caller),
    };
    let body = html! {
        div.heading { h1 { "Compare versions of " (module) } }
        (chooser(&module, from, to, &recent))
        @match &outcome { Ok(result) => (result), Err(error) => (parts::alert(error)) }
    };
    let title = format!("Compare {module}");
    Ok(Screen::page(title, trail_to_module(&module), body).failing(outcome.as_ref().err()))
}

/// Any number can be typed, because a list of thousands would be no help. `known` are suggested.
pub fn chooser(module: &str, from: &str, to: &str, known: &[Detail]) -> Markup {
    html! {
        form.filters.chooser action={ (links::module(module)) "/compare" } {
            label { "From " input name="from" value=(from) list="numbers" required size="12"; }
            label { "to " input name="to" value=(to) list="numbers" required size="12"; }
            datalist #numbers {
                @for Detail { version, .. } in known {
                    option value=(version.number()) { (version.lifecycle_status.title()) }
                }
            }
            button { "Compare" }
        }
    }
}

async fn compared(visit: &Visit, module: &ModuleRef, from: &str, to: &str) -> Result<Markup> {
    let orchestrator = visit.orchestrator();
    let (from, to) = (call::parse("from", from)?, call::parse("to", to)?);
    let comparison = orchestrator.compare(module, &from, &to).await?;
    let before = orchestrator.version(module, &from).await?.version;
    let after = orchestrator.version(module, &to).await?.version;
    let found = difference::between(&comparison.before, &comparison.after);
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
                    (actions::for_version(visit, &after).await)
                }
            }
            p.help {
                (parts::count(found.len(), "difference")) " in the definitions. That is no promise "
                "that every environment can apply it. "
                a href=(links::comparison(slug, after.number(), before.number())) {
                    "Swap the sides"
                }
            }
            (parts::differences(&found))
        }
        @if !after.release_notes.is_empty() {
            @let notes = html! { p.prose { (after.release_notes) } };
            (parts::section("notes", &format!("Release notes of {}", after.number()), Ok(notes)))
        }
    })
}
