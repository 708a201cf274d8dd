//! Which actions a page offers.

use maud::{Markup, html};

use super::transition;
use crate::domain::Result;
use crate::domain::access::Permission;
use crate::domain::catalogue::{CatalogueStatus, Entry};
use crate::domain::lifecycle::{Action, Status, Verdict};
use crate::domain::pin::{Pin, PinStatus};
use crate::domain::version::Version;
use crate::server::call;
use crate::server::console::links;
use crate::server::console::visit::Visit;

/// An action that the present state allows. Whether the caller may take it is another matter.
pub struct Offer {
    label: &'static str,
    address: String,
    needs: Vec<Permission>,
    is_next_step: bool,
}

fn offer(label: &'static str, address: String, needs: &[Permission]) -> Offer {
    Offer { label, address, needs: needs.into(), is_next_step: false }
}

/// Buttons for what the caller may do, and the missing permission for the rest.
pub fn offers(visit: &Visit, offers: Vec<Offer>) -> Markup {
    let missing = |offer: &Offer| {
        offer.needs.iter().copied().find(|&needed| visit.require(&[needed]).is_err())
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
async fn needed_to_publish(visit: &Visit, entry: &Entry) -> Vec<Permission> {
    let live = visit.orchestrator().live(&(&entry.slug).into()).await.ok();
    let displaces = live.and_then(|live| live.proposed).map(|_| Permission::Deprecate);
    [Permission::Publish, Permission::VersionRead].into_iter().chain(displaces).collect()
}

pub async fn for_module(visit: &Visit, entry: &Entry) -> Vec<Offer> {
    let address = |tail| format!("{}/{tail}", links::module(&entry.slug));
    let archiving = |label, tail| offer(label, address(tail), &[Permission::ModuleArchive]);
    match entry.status {
        CatalogueStatus::Archived => vec![archiving("Unarchive", "actions/unarchive")],
        CatalogueStatus::Active => vec![
            offer("Publish a version", address("publish"), &needed_to_publish(visit, entry).await),
            archiving("Archive", "actions/archive"),
        ],
    }
}

pub async fn for_version(visit: &Visit, version: &Version) -> Markup {
    match open_to(visit, version).await {
        Ok(open) => offers(visit, open),
        Err(error) => {
            html! { p.help { "No actions are offered: " (call::for_caller(error).message) "." } }
        }
    }
}

async fn open_to(visit: &Visit, version: &Version) -> Result<Vec<Offer>> {
    let orchestrator = visit.orchestrator();
    let entry = orchestrator.entry(&(&version.module_slug).into()).await?;
    let address = |tail: &str| format!("{}/{tail}", links::version(version));
    let mut open = Vec::new();
    for action in [Action::Promote, Action::Restore, Action::Deprecate, Action::MarkDefective] {
        if orchestrator.rehearse(version, action).await?.verdict == Ok(Verdict::Move) {
            let address = address(&format!("actions/{action}"));
            let offer = offer(transition::label(action), address, &[action.permission()]);
            open.push(Offer { is_next_step: action == Action::Promote, ..offer });
        }
    }
    if entry.status == CatalogueStatus::Active {
        let is_prerelease = version.semantic_version.as_ref().is_some_and(|it| it.is_prerelease());
        if is_prerelease && version.lifecycle_status == Status::Proposed {
            let needs = [Permission::Publish, Permission::Deprecate];
            let offer = offer("Publish stable successor", address("stable-successor"), &needs);
            open.insert(0, Offer { is_next_step: true, ..offer });
        }
        let publish = format!("{}/publish", links::module(&entry.slug));
        let clone = links::with(&publish, [("from", version.number())]);
        open.push(offer("Clone", clone, &needed_to_publish(visit, &entry).await));
    }
    Ok(open)
}

pub fn for_pin(pin: &Pin) -> Vec<Offer> {
    if pin.status == PinStatus::Removed {
        return Vec::new();
    }
    let address = |tail| format!("{}/{tail}", links::pin(pin.id));
    vec![
        offer("Add a note", address("note"), &[Permission::PinNote]),
        offer("Unpin", address("unpin"), &[Permission::Unpin]),
    ]
}
