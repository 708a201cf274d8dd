//! What a new version would destroy in the state of a caller of the old one.

use itertools::Itertools;

use super::finding::Finding;
use super::interface::{Interface, Repetition, StateObject};
use super::moves::{below, destinations};
use super::rules::Rule;

pub fn changes(old: &Interface, new: &Interface) -> Vec<Finding> {
    let (mut found, mut lost) = (Vec::new(), Vec::<&str>::new());
    for (address, before) in &old.addresses {
        if lost.iter().any(|outer| below(address, outer).is_some()) {
            continue;
        }
        if !survives(address, new) {
            let message = format!("{address} is gone without a moved or removed block");
            let cure = rename_of(address, old, new);
            found.push(Finding { cure, ..Finding::new(Rule::AddressGone, &before.place, message) });
            lost.push(address);
        } else if let Some(finding) = rekeyed(address, before, old, new) {
            found.push(finding);
            lost.push(address);
        }
    }
    for dropped in
        old.moved.iter().filter(|it| lost.iter().all(|outer| below(&it.to, outer).is_none()))
    {
        // Below a call that has moved, the same block has another address.
        if new.moved.iter().all(|kept| kept.written != dropped.written)
            && survives(&dropped.to, new)
        {
            let message = format!("the moved block from {} is gone", dropped.written[0]);
            found.push(Finding::new(Rule::MovedBlockDropped, &dropped.place, message));
        }
    }
    for address in &new.unseen_children {
        let message = format!("{address} has no files here, so its resources are not compared");
        found.push(Finding::new(Rule::ChildNotVisible, &new.addresses[address].place, message));
    }
    found
}

/// Whether the new version has the address, accounts for it, or moves it to one that it does.
fn survives(address: &str, new: &Interface) -> bool {
    // A call that was split up lives on in what was moved out of it.
    let was_emptied =
        new.moved.iter().any(|it| below(&it.from, address).is_some_and(|rest| !rest.is_empty()));
    let is_accounted_for = |at: &String| {
        let mut opaque = new.removed.iter().chain(&new.remote_calls).chain(&new.unseen_children);
        new.addresses.contains_key(at) || opaque.any(|outer| below(at, outer).is_some())
    };
    was_emptied || destinations(address, &new.moved).iter().any(is_accounted_for)
}

/// `module.a.aws_vpc.main` is `["module.a.", "aws_vpc.main"]`.
fn split(address: &str) -> [&str; 2] {
    let start = address.rmatch_indices('.').nth(1).map_or(0, |(at, _)| at + 1);
    [&address[..start], &address[start..]]
}

/// The `moved` block for a rename, if exactly one thing of its kind is new in the same module.
fn rename_of(gone: &str, old: &Interface, new: &Interface) -> Option<String> {
    let kind = gone.rsplit_once('.')?.0;
    let only = |these: &'_ Interface, others: &Interface| {
        let of_kind = these
            .addresses
            .keys()
            .filter(|it| it.rsplit_once('.').is_some_and(|(it, _)| it == kind));
        of_kind.filter(|it| !others.addresses.contains_key(*it)).exactly_one().ok().cloned()
    };
    let added = only(old, new).and(only(new, old))?;
    Some(moved_block(gone, &old.addresses[gone], &added, &new.addresses[&added]))
}

fn moved_block(from: &str, before: &StateObject, to: &str, after: &StateObject) -> String {
    let key = |it: &StateObject| match it.repetition {
        _ if before.repetition == after.repetition => "",
        Repetition::Single => "",
        Repetition::Count => "[0]",
        Repetition::ForEach => "[\"KEY\"]",
    };
    format!(
        "moved {{\n  from = {}{}\n  to   = {}{}\n}}",
        split(from)[1],
        key(before),
        split(to)[1],
        key(after)
    )
}

fn rekeyed(
    address: &str,
    before: &StateObject,
    old: &Interface,
    new: &Interface,
) -> Option<Finding> {
    let reached = destinations(address, &new.moved);
    let (at, after) = new
        .addresses
        .get_key_value(address)
        .or_else(|| reached.iter().find_map(|at| new.addresses.get_key_value(at)))?;
    let is_resource = !split(at)[1].starts_with("module.");
    let is_moved_by_cli =
        is_resource && ![before, after].iter().any(|it| it.repetition == Repetition::ForEach);
    let is_moved_by_block = new.moved.iter().any(|it| {
        it.to == *at
            && it.has_keys()
            && old.moved.iter().all(|earlier| earlier.written != it.written)
    });
    if before.repetition == after.repetition
        || is_moved_by_block
        || is_moved_by_cli && split(at)[1] == split(address)[1]
    {
        return None;
    }
    let message = format!(
        "{address} went from {} to {} without a moved block",
        before.repetition, after.repetition
    );
    let cure = Some(moved_block(address, before, at, after));
    Some(Finding { cure, ..Finding::new(Rule::InstanceKeysChanged, &after.place, message) })
}
