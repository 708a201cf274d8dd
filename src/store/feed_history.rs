//! Puts what happened before there was a feed into it, in order of time.

use itertools::Itertools;

use super::Tx;
use super::cell::Row;
use crate::domain::access::Scope;
use crate::domain::environments::Environment;
use crate::domain::feed::{EventType, FeedEvent};
use crate::error::{Error, Result};

type Announcement = (FeedEvent, Option<Scope>);
type NumberAndType = (Option<String>, EventType);

pub fn backfill(tx: &mut Tx<'_>) -> Result<()> {
    let mut read = |sql, event: fn(&mut Row) -> Result<Announcement>| tx.all(sql, &[], event);
    let mut creations = [
        read("SELECT org, created_at, slug FROM modules", module_created)?,
        read("SELECT org, created_at, name FROM tokens", token_created)?,
    ];
    creations.iter_mut().for_each(|all| all.sort_by_key(|(event, _)| event.created_at));
    let histories = [
        read(
            "SELECT org, e.created_at, slug, actor_name, reason, number, from_status, to_status
             FROM version_events e JOIN versions v ON v.uuid = version_uuid
             JOIN modules m ON m.uuid = e.module_uuid ORDER BY e.sequence",
            version_changed,
        )?,
        read(
            "SELECT e.org, e.created_at, slug, actor_name, reason, event_type
             FROM catalogue_events e JOIN modules ON subject = 'module ' || uuid ORDER BY sequence",
            module_archived,
        )?,
        read(
            "SELECT p.record, e.record, slug, number FROM pin_events e JOIN pins p ON p.id = pin_id
             JOIN versions v ON v.uuid = version_uuid JOIN modules m ON m.uuid = p.module_uuid
             ORDER BY e.sequence",
            pin_changed,
        )?,
        read(
            "SELECT org, d.record, e.record FROM deployments d
             JOIN environments e ON uuid = environment_uuid ORDER BY sequence",
            deployed,
        )?,
    ];
    // Merged and not sorted, so that each history keeps its own order whatever the clocks said.
    tx.announced = creations
        .into_iter()
        .chain(histories)
        .kmerge_by(|a, b| a.0.created_at < b.0.created_at)
        .collect();
    tx.write_feed()
}

fn module_created(row: &mut Row) -> Result<Announcement> {
    Ok((
        FeedEvent::new(EventType::ModuleCreated, &row.take()?, "", row.take()?)
            .about(&row.take()?, None),
        None,
    ))
}

fn token_created(row: &mut Row) -> Result<Announcement> {
    let event = FeedEvent::new(EventType::TokenCreated, &row.take()?, "", row.take()?);
    Ok((FeedEvent { token_name: row.take()?, ..event }, None))
}

/// Reads the first five columns, and then lets `kind` read the rest.
fn of_module(row: &mut Row, kind: fn(&mut Row) -> Result<NumberAndType>) -> Result<Announcement> {
    let (org, at, module) = (row.take()?, row.take()?, row.take()?);
    let (actor, reason): (String, Option<String>) = (row.take()?, row.take()?);
    let (number, event_type) = kind(row)?;
    Ok((
        FeedEvent::new(event_type, &org, &actor, at)
            .about(&module, number.as_deref())
            .because(reason.as_deref()),
        None,
    ))
}

fn version_changed(row: &mut Row) -> Result<Announcement> {
    of_module(row, |row| Ok((row.take()?, EventType::of_status(row.take()?, row.take()?))))
}

fn module_archived(row: &mut Row) -> Result<Announcement> {
    of_module(row, |row| Ok((None, row.take::<String>()?.parse().map_err(Error::internal)?)))
}

fn pin_changed(row: &mut Row) -> Result<Announcement> {
    let (event, scope) = FeedEvent::of_pin(
        &row.take_json()?,
        &row.take_json()?,
        &row.take()?,
        &row.take::<String>()?,
    );
    Ok((event, Some(scope)))
}

fn deployed(row: &mut Row) -> Result<Announcement> {
    Ok((
        FeedEvent::of_deployment(&row.take()?, &row.take_json()?),
        Some((&row.take_json::<Environment>()?).into()),
    ))
}
