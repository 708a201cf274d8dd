//! One version: what it is, what happened to it, and where it runs.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::Timestamp;
use maud::{Markup, html};

use super::definition;
use super::documentation::Documentation;
use crate::domain::environments::{DeploymentStatus, Observation, Pin, PinFilter, PinStatus};
use crate::domain::overview::TimelineEntry;
use crate::domain::versions::{Detail, Version};
use crate::domain::{ModuleRef, VersionRef};
use crate::error::Result;
use crate::export;
use crate::server::console::layout::{ConsoleResponse, breadcrumbs_of_module};
use crate::server::console::parts::{self, Badge, Pager, section};
use crate::server::console::request::ConsoleRequest;
use crate::server::console::{actions, links};

pub async fn show(request: Arc<ConsoleRequest>) -> Result<ConsoleResponse> {
    let (module, number): (ModuleRef, VersionRef) =
        (request.path("module")?, request.path("version")?);
    let orchestrator = &request.orchestrator;
    let detail = orchestrator.version(&module, &number).await?;
    let version = &detail.version;
    let events = orchestrator.events(&module, &number).await?;
    let replacement = request
        .engine
        .replacement(version, &events)?
        .map(|(number, event)| (number, event.reason.clone()));
    let events: Vec<_> =
        events.into_iter().rev().map(|it| TimelineEntry::of(version, it)).collect();
    let default =
        orchestrator.current_versions(&module).await?.default.map(|detail| detail.version);
    let filter = PinFilter {
        module_uuid: Some(version.module_uuid),
        environment_uuid: None,
        include_removed: true,
    };
    let pins = orchestrator.pins(filter).await?;

    let documentation = Documentation::of(&request, &detail).await?;
    let state = orchestrator.module_state(&module).await;
    let is_released = state.as_ref().is_ok_and(|state| state.is_released(version));
    let rollback_note = match state {
        Ok(state)
            if state.default_version().is_none()
                && state.latest_default.as_ref() == Some(version) =>
        {
            Some(actions::rollback_note(&request, &state))
        }
        _ => None,
    };
    let support = orchestrator.support_lines(&module).await?;
    let support = support.iter().filter(|it| {
        version.semantic_version.as_ref().is_some_and(|number| it.line.contains(number))
    });
    let body = html! {
        div.heading {
            div {
                h1 { (version) " " (Badge::Status(version.lifecycle_status)) }
                p.help {
                    "Published on " (parts::time(version.created_at))
                    @if let Some(name) = &version.published_by_name { " by " (name) }
                    ". Revision " (version.resource_version) ". "
                    @if let Some(cause) = version.deprecation_cause { "It " (cause.in_words()) ". " }
                    @if let Some(default) = default.filter(|default| default.uuid != version.uuid) {
                        a href=(links::comparison_of(&default, version)) {
                            "Compare with the Default, " (default.number())
                        }
                    }
                }
            }
            (actions::for_version(&request, version).await)
        }
        @if let Some((number, reason)) = &replacement {
            p.notice {
                "It was replaced by " (parts::version_link(&version.module_slug, number))
                @if let Some(reason) = reason { ": " span.prose { (reason) } }
            }
        }
        @if let Some(note) = rollback_note { p.notice { "The module has had no Default since this one was withdrawn. " (note) } }
        @for line in support { p.notice { (line.describe(Timestamp::now())) } }
        div.columns {
            div {
                (section("call", "How to call it", Ok(documentation.how_to_call(&request, is_released))))
                (section("usage", "Usage", usage(&request, version, &pins).await))
                (section("documentation", "Documentation", Ok(documentation.show())))
                (section("definition", "Definition", Ok(definition::show(&detail))))
                (section("import", "Import into Terraform", Ok(snippet(&detail))))
            }
            div {
                (section("notes", "Release notes", Ok(notes(version))))
                (section("events", "Events", Ok(parts::timeline(&version.module_slug, &events))))
                (section("pins", "Pins", pins_of(&request, version, &pins)))
                (section("deployments", "Deployments", deployments(&request, &module, &number)))
            }
        }
    };
    Ok(ConsoleResponse::page(version, breadcrumbs_of_module(&version.module_slug), body))
}

fn notes(version: &Version) -> Markup {
    match version.release_notes.as_str() {
        "" => parts::empty("It has none."),
        notes => html! { p.prose { (notes) } },
    }
}

fn snippet(detail: &Detail) -> Markup {
    let mut document = export::Exported::default();
    document.require_provider();
    document.version(detail);
    html! {
        p.help { "Applying this imports the version and changes nothing. Leave out the first block if you have one." }
        (parts::listing(&document.to_string()))
    }
}

async fn usage(request: &ConsoleRequest, version: &Version, pins: &[Pin]) -> Result<Markup> {
    let module = (&version.module_slug).into();
    let usage = request.orchestrator.usage(&module, &version.uuid.into()).await?;
    let (shown, pager) = Pager::new(request, "usage", 20).slice(&usage.environments)?;
    let active = pins.iter().filter(|pin| pin.status == PinStatus::Active);
    let active: HashMap<_, _> = active.map(|pin| (pin.environment_uuid, pin)).collect();
    let mixed = request.engine.mixed_environments(version.module_uuid)?;
    let may_pin = request.require(&actions::needed_to_pin(version));

    let row = |seen: &Observation| {
        let name = format!("{}/{}", seen.project_id, seen.environment_id);
        let pin = html! {
            @match active.get(&seen.environment_uuid) {
                Some(pin) => a href=(links::pin(pin.id)) {
                    @if pin.version_uuid == version.uuid { (Badge::Pinned) }
                    @else { "Pinned to another version" }
                },
                None if mixed.contains(&seen.environment_uuid) => {
                    (parts::quiet("Runs several versions"))
                }
                None if may_pin.is_ok() => a.button.small aria-label={ "Pin " (name) }
                    href={ (links::version(version)) "/pin?environment=" (seen.environment_uuid) } {
                    "Pin"
                },
                None => (parts::quiet("No")),
            }
        };
        [html! { (name) }, html! { (seen.environment_type) }, parts::time(seen.observed_at), pin]
    };
    let unknown = usage.unknown_environments.len();
    Ok(html! {
        p {
            "Running in " b { (parts::count(usage.active_environment_count, "environment")) } "."
            @if unknown > 0 {
                " " (Badge::Unknown) " " a href="/adoption?status=unknown" { (unknown) " more" }
                " may or may not run it."
            }
        }
        @if !shown.is_empty() {
            (parts::table(["Environment", "Type", "Observed", "Pin"], shown.iter().map(row)))
            @if let Err(error) = &may_pin {
                p.help { "Pinning is not offered: " (error.message) "." }
            }
        }
        (pager)
        div #roots { (parts::declared_calls(request, &usage.declared)?) }
    })
}

fn pins_of(request: &ConsoleRequest, version: &Version, pins: &[Pin]) -> Result<Markup> {
    let mut pins: Vec<_> = pins.iter().filter(|pin| pin.version_uuid == version.uuid).collect();
    pins.sort_by_key(|pin| pin.status != PinStatus::Active);
    let (shown, pager) = Pager::new(request, "pins", 10).slice(&pins)?;
    Ok(html! {
        @if pins.is_empty() { (parts::empty("No environment has been pinned to it.")) }
        ul.entries {
            @for pin in shown {
                li {
                    div {
                        a href=(links::pin(pin.id)) { (pin.project_id) "/" (pin.environment_id) }
                        p.help { "since " (parts::time(pin.updated_at)) }
                    }
                    (Badge::from(*pin))
                }
            }
        }
        (pager)
    })
}

fn deployments(
    request: &ConsoleRequest,
    module: &ModuleRef,
    number: &VersionRef,
) -> Result<Markup> {
    let pager = Pager::new(request, "deployments", 10);
    let page = request.engine.deployments_of(module, number, &pager.request()?)?;
    Ok(html! {
        @if page.items.is_empty() { (pager.nothing("No recorded deployment included it.")) }
        ul.entries {
            @for it in &page.items {
                li {
                    div {
                        (it.project_id) "/" (it.environment_id)
                        p.help { (parts::time(it.created_at)) " by " (it.actor_name) }
                    }
                    @match it.status {
                        DeploymentStatus::Succeeded => (Badge::Succeeded),
                        DeploymentStatus::Failed => (Badge::Failed),
                        DeploymentStatus::Started => (parts::quiet("Started")),
                        DeploymentStatus::Cancelled => (parts::quiet("Cancelled")),
                    }
                }
            }
        }
        (pager.page_links(page.next_page_token.as_deref()))
    })
}
