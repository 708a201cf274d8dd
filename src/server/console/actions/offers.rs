//! Which actions a page offers.

use maud::{Markup, html};

use super::{rollback, transition};
use crate::domain::access::Permission;
use crate::domain::catalogue::{CatalogueStatus, Entry};
use crate::domain::environments::{Pin, PinStatus};
use crate::domain::versions::{
    Action, ModuleState, Rollback, Status, TransitionEffect, Version, lifecycle,
};
use crate::error::Result;
use crate::server::api_request;
use crate::server::console::links;
use crate::server::console::request::ConsoleRequest;

/// An action that the present state allows. Whether the caller may take it is another matter.
pub struct ActionButton {
    label: &'static str,
    address: String,
    needs: Vec<Permission>,
    is_next_step: bool,
}

fn offer(label: &'static str, address: String, needs: &[Permission]) -> ActionButton {
    ActionButton { label, address, needs: needs.into(), is_next_step: false }
}

/// Buttons for what the caller may do, and the missing permission for the rest.
pub fn offers(request: &ConsoleRequest, offers: Vec<ActionButton>) -> Markup {
    let missing = |offer: &ActionButton| {
        offer.needs.iter().copied().find(|&needed| request.require(&[needed]).is_err())
    };
    html! {
        div.offers {
            div.buttons {
                @for offer in offers.iter().filter(|offer| missing(offer).is_none()) {
                    a.button.primary[offer.is_next_step] href=(offer.address) { (offer.label) }
                }
            }
            @for offer in &offers {
                @if let Some(permission) = missing(offer) {
                    p.help { (offer.label) " needs " code { (permission) } }
                }
            }
        }
    }
}

/// A Proposed version has to be deprecated to make way for a new one.
fn needed_to_publish(module: Option<&ModuleState>) -> Vec<Permission> {
    let displaces =
        module.and_then(|module| module.proposed.as_ref()).map(|_| Permission::Deprecate);
    [Permission::Publish, Permission::VersionRead].into_iter().chain(displaces).collect()
}

pub async fn for_module(request: &ConsoleRequest, entry: &Entry) -> Vec<ActionButton> {
    let address = |tail| format!("{}/{tail}", links::module(&entry.slug));
    let archiving = |label, tail| offer(label, address(tail), &[Permission::ModuleArchive]);
    let state = request.orchestrator.module_state(&(&entry.slug).into()).await.ok();
    match entry.status {
        CatalogueStatus::Archived => vec![archiving("Unarchive", "actions/unarchive")],
        CatalogueStatus::Active => vec![
            offer("Publish a version", address("publish"), &needed_to_publish(state.as_ref())),
            offer("Support a line", address("support"), &[Permission::Deprecate]),
            archiving("Archive", "actions/archive"),
        ],
    }
}

pub async fn for_version(request: &ConsoleRequest, version: &Version) -> Markup {
    match open_to(request, version).await {
        Ok(open) => offers(request, open),
        Err(error) => {
            html! { p.help { "No actions are offered: " (api_request::for_caller(error).message) "." } }
        }
    }
}

async fn open_to(request: &ConsoleRequest, version: &Version) -> Result<Vec<ActionButton>> {
    let state = request.orchestrator.module_state(&(&version.module_slug).into()).await?;
    let entry = &state.entry;
    let address = |tail: &str| format!("{}/{tail}", links::version(version));
    let mut open = Vec::new();
    for action in [Action::Promote, Action::Restore, Action::Deprecate, Action::MarkDefective] {
        if lifecycle::decide(&state, version, action) == Ok(TransitionEffect::Move) {
            let address = address(&format!("actions/{action}"));
            let offer = offer(transition::label(action), address, &[action.permission()]);
            open.push(ActionButton { is_next_step: action == Action::Promote, ..offer });
        }
    }
    let restorable = state.restorable_version().ok();
    if restorable.is_some() && state.pointers().latest == Some(version.uuid) {
        open.insert(0, offer("Roll back", rollback::address(&state, None), &[Permission::Restore]));
    }
    let is_earlier_release =
        version.lifecycle_status == Status::Deprecated && state.is_released(version);
    if is_earlier_release && restorable != Some(version) && entry.status == CatalogueStatus::Active
    {
        let (address, needs) =
            (rollback::address(&state, Some(version)), Rollback::permissions_for(true, false));
        open.insert(0, offer("Roll back to this version", address, &needs));
    }
    if entry.status == CatalogueStatus::Active {
        let is_prerelease = version.semantic_version.as_ref().is_some_and(|it| it.is_prerelease());
        if is_prerelease && version.lifecycle_status == Status::Proposed {
            let needs = [Permission::Publish, Permission::Deprecate];
            let offer = offer("Publish stable successor", address("stable-successor"), &needs);
            open.insert(0, ActionButton { is_next_step: true, ..offer });
        }
        let publish = format!("{}/publish", links::module(&entry.slug));
        let clone = links::with(&publish, [("from", version.number())]);
        open.push(offer("Clone", clone, &needed_to_publish(Some(&state))));
    }
    Ok(open)
}

pub fn for_pin(pin: &Pin) -> Vec<ActionButton> {
    if pin.status == PinStatus::Removed {
        return Vec::new();
    }
    let address = |tail| format!("{}/{tail}", links::pin(pin.id));
    vec![
        offer("Add a note", address("note"), &[Permission::PinNote]),
        offer("Unpin", address("unpin"), &[Permission::Unpin]),
    ]
}
