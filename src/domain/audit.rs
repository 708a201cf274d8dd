//! Whether a module's state is what its history says it should be.

use super::Revision;
use super::catalogue::Entry;
use super::environments::{NOTE_ADDED, Pin, PinEvent};
use super::versions::{Action, DefaultPointers, Event, Status, Version};

/// Replays the events of all versions, and lists each way in which the records disagree.
pub fn discrepancies(
    entry: &Entry,
    pointers: DefaultPointers,
    histories: &[(Version, Vec<Event>)],
) -> Vec<String> {
    let mut found: Vec<_> = histories
        .iter()
        .filter_map(|(version, events)| {
            Some(format!("{version}: {}", check_version(version, events).err()?))
        })
        .collect();

    let mut events: Vec<_> = histories.iter().flat_map(|(_, events)| events).collect();
    events.sort_by_key(|event| event.sequence);
    let mut replayed = DefaultPointers::default();
    let (mut promotions, mut proposed) = (0, 0);
    for (index, event) in events.iter().enumerate() {
        // A version that one command published and moved on was never seen Proposed.
        let moves_on =
            events.get(index + 1).is_some_and(|next| next.created_at == event.created_at);
        let was_proposed = event.from_status == Some(Status::Proposed);
        proposed += i64::from(event.to_status == Status::Proposed) - i64::from(was_proposed);
        promotions += i64::from(was_proposed && event.to_status == Status::Default);
        if (proposed > 1 && !moves_on)
            || (event.to_status == Status::Default && replayed.current.is_some())
        {
            found.push(format!(
                "{}: event {} made a second {} version",
                entry.slug,
                event.sequence,
                event.to_status.title()
            ));
        }
        replayed = replayed.after(event.version_uuid, event.to_status);
    }
    if replayed != pointers {
        found.push(format!(
            "{}: its Default pointers are {pointers:?}, but history gives {replayed:?}",
            entry.slug
        ));
    }
    if promotions != entry.managed_default_generation {
        found.push(format!(
            "{}: it counts {} promotions, but history has {promotions}",
            entry.slug, entry.managed_default_generation
        ));
    }
    found
}

fn check_version(version: &Version, events: &[Event]) -> Result<(), String> {
    let (mut status, mut revision) = (None, Revision::FIRST);
    for event in events {
        let allowed = match status {
            None => event.to_status == Status::Proposed,
            Some(from) => {
                Action::between(from, event.to_status).is_some() && event.reason.is_some()
            }
        };
        if !allowed || event.from_status != status || event.version_resource_version != revision {
            return Err(format!("event {} does not follow from the one before it", event.sequence));
        }
        (status, revision) = (Some(event.to_status), revision.next());
    }
    if status != Some(version.lifecycle_status) || revision != version.resource_version.next() {
        return Err(format!(
            "it is {} at revision {}, but its {} events leave it {}",
            version.lifecycle_status.title(),
            version.resource_version,
            events.len(),
            status.map_or("unpublished", Status::title),
        ));
    }
    if version.deprecation_cause.is_some() != (version.lifecycle_status == Status::Deprecated) {
        return Err("its deprecation cause does not go with its status".into());
    }
    Ok(())
}

pub fn pin_discrepancy(pin: &Pin, events: &[PinEvent]) -> Option<String> {
    let chained = events.windows(2).all(|pair| pair[1].from_status == Some(pair[0].to_status));
    let changes = events.iter().filter(|event| event.event_type != NOTE_ADDED).count();
    let sound = chained
        && events.first().is_some_and(|first| first.id == pin.activation_event_id)
        && events.last().is_some_and(|last| last.to_status == pin.status)
        && changes as i64 == pin.resource_version.get();
    (!sound).then(|| {
        format!(
            "pin {}: it is {} at revision {}, which its events do not give",
            pin.id, pin.status, pin.resource_version
        )
    })
}
