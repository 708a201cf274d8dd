//! Puts what happened before there was a feed into it, in order of time.

use std::collections::HashMap;

use itertools::Itertools;
use jiff::Timestamp;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::error::Result;
use crate::store::Tx;
use crate::store::cell::{Row, cells};

struct PastEvent {
    org: String,
    at: Timestamp,
    event_type: String,
    /// The rest of its record.
    fields: Value,
    /// The UUIDs of the project and the environment that it belongs to, or nulls.
    scope: [Value; 2],
}

pub fn run(tx: &mut Tx<'_>) -> Result<()> {
    let mut read = |sql, event: fn(&mut Row) -> Result<PastEvent>| tx.all(sql, &[], event);
    let mut creations = [
        read("SELECT org, created_at, slug FROM modules", module_created)?,
        read("SELECT org, created_at, name FROM tokens", token_created)?,
    ];
    for events in &mut creations {
        events.sort_by_key(|event| event.at);
    }
    let histories = [
        read(
            "SELECT org, e.created_at, from_status, to_status, slug, number, actor_name, reason
             FROM version_events e JOIN versions v ON v.uuid = version_uuid
             JOIN modules m ON m.uuid = e.module_uuid ORDER BY e.sequence",
            version_changed,
        )?,
        read(
            "SELECT e.org, e.created_at, event_type, slug, actor_name, reason
             FROM catalogue_events e JOIN modules ON subject = 'module ' || uuid ORDER BY sequence",
            module_archived,
        )?,
        read(
            "SELECT p.org, p.record, e.record, slug, number FROM pin_events e
             JOIN pins p ON p.id = pin_id JOIN versions v ON v.uuid = version_uuid
             JOIN modules m ON m.uuid = p.module_uuid ORDER BY e.sequence",
            pin_changed,
        )?,
        read(
            "SELECT org, d.record, e.record FROM deployments d
             JOIN environments e ON uuid = environment_uuid ORDER BY sequence",
            deployed,
        )?,
    ];

    // Merged and not sorted, so that each history keeps its own order whatever the clocks said.
    let mut reached = HashMap::new();
    for event in creations.into_iter().chain(histories).kmerge_by(|a, b| a.at < b.at) {
        let reached_at = reached.entry(event.org.clone()).or_insert(event.at);
        *reached_at = event.at.max(*reached_at);
        insert(tx, event, *reached_at)?;
    }
    Ok(())
}

fn insert(tx: &mut Tx<'_>, event: PastEvent, reached_at: Timestamp) -> Result<()> {
    let PastEvent { org, at, event_type, fields: mut record, scope: [project, environment] } =
        event;
    record["id"] = json!(Uuid::now_v7());
    record["type"] = json!(event_type);
    record["org_id"] = json!(org);
    record["created_at"] = json!(at);
    record["actor_name"] = json!(record["actor_name"].as_str().unwrap_or_default());
    let (topic, module) = (event_type.split('.').next(), record.get("module_id"));
    tx.execute(
        "INSERT INTO feed (org, topic, module_id, project_uuid, environment_uuid, record, reached_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7)",
        cells![org, topic, module, project, environment, record.to_string(), reached_at.as_microsecond()],
    )
}

/// `names` are the keys for the rest of the row.
fn event(
    (org, at): (String, Timestamp),
    event_type: &str,
    row: &mut Row,
    names: &[&str],
) -> Result<PastEvent> {
    let mut fields = json!({});
    for &name in names {
        fields[name] = row.take()?;
    }
    Ok(PastEvent { org, at, event_type: event_type.into(), fields, scope: Default::default() })
}

fn module_created(row: &mut Row) -> Result<PastEvent> {
    event((row.take()?, row.take()?), "module.created", row, &["module_id"])
}

fn token_created(row: &mut Row) -> Result<PastEvent> {
    event((row.take()?, row.take()?), "token.created", row, &["token_name"])
}

fn version_changed(row: &mut Row) -> Result<PastEvent> {
    let origin = (row.take()?, row.take()?);
    let (from, to): (Option<String>, String) = (row.take()?, row.take()?);
    let event_type = match (from.as_deref(), to.as_str()) {
        (None, _) => "version.published",
        (Some("proposed"), "default") => "version.promoted",
        (_, "default") => "version.restored",
        (_, "deprecated") => "version.deprecated",
        _ => "version.defective",
    };
    event(origin, event_type, row, &["module_id", "semantic_version", "actor_name", "reason"])
}

fn module_archived(row: &mut Row) -> Result<PastEvent> {
    let origin = (row.take()?, row.take()?);
    let event_type: String = row.take()?;
    event(origin, &event_type, row, &["module_id", "actor_name", "reason"])
}

fn pin_changed(row: &mut Row) -> Result<PastEvent> {
    let (org, pin, change): (_, Value, Value) = (row.take()?, row.take_json()?, row.take_json()?);
    let event_type = match change["event_type"].as_str() {
        Some("created") => "pin.created",
        Some("note_added") => "pin.noted",
        _ => "pin.removed",
    };
    let origin = (org, time_of(&change)?);
    let mut event = event(origin, event_type, row, &["module_id", "semantic_version"])?;
    event.fields["actor_name"] = change["actor_name"].clone();
    event.fields["reason"] = json!(change["note"].as_str().or(change["reason"].as_str()));
    event.fields["environment"] = joined(&pin["project_id"], '/', &pin["environment_id"]);
    event.scope = [pin["project_uuid"].clone(), pin["environment_uuid"].clone()];
    Ok(event)
}

fn deployed(row: &mut Row) -> Result<PastEvent> {
    let org = row.take()?;
    let (deployment, environment): (Value, Value) = (row.take_json()?, row.take_json()?);
    let modules = deployment["modules"].as_array().into_iter().flatten();
    let modules = modules.map(|ran| joined(&ran["module_id"], '@', &ran["semantic_version"]));
    Ok(PastEvent {
        org,
        at: time_of(&deployment)?,
        event_type: format!("deployment.{}", deployment["status"].as_str().unwrap_or_default()),
        fields: json!({
            "actor_name": deployment["actor_name"],
            "environment": joined(&deployment["project_id"], '/', &deployment["environment_id"]),
            "modules": modules.collect_vec(),
        }),
        scope: [environment["project_uuid"].clone(), environment["uuid"].clone()],
    })
}

fn time_of(record: &Value) -> Result<Timestamp> {
    Row::new(vec![record["created_at"].as_str().unwrap_or_default().into()]).take()
}

fn joined(first: &Value, joint: char, second: &Value) -> Value {
    let [first, second] = [first, second].map(|part| part.as_str().unwrap_or_default());
    format!("{first}{joint}{second}").into()
}
