use jiff::Timestamp;
use uuid::Uuid;

use super::Tx;
use super::cell::cells;
use crate::domain::Reason;
use crate::domain::access::Actor;
use crate::domain::versions::{Event, Status, Version};
use crate::error::Result;
use crate::format::json;
use crate::format::json::Object;

/// How a version came to its present status and revision.
pub struct NewEvent<'a> {
    pub from_status: Option<Status>,
    pub actor: &'a Actor,
    pub reason: Option<&'a Reason>,
    pub correlation_id: Option<Uuid>,
    pub payload: Object,
    pub at: Timestamp,
}

impl Tx<'_> {
    pub fn add_event(&mut self, version: &Version, event: &NewEvent<'_>) -> Result<()> {
        self.execute(
            "INSERT INTO version_events (id, version_uuid, from_status, to_status, revision, actor,
                 actor_name, reason, correlation_id, payload, created_at, module_uuid)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
            cells![
                Uuid::now_v7(),
                version.uuid,
                event.from_status,
                version.lifecycle_status,
                version.resource_version,
                event.actor.uuid,
                event.actor.name,
                event.reason,
                event.correlation_id,
                json::to_string(&event.payload),
                event.at,
                version.module_uuid,
            ],
        )
    }

    /// The sequence number of the module's latest event, or 0.
    pub fn history_position(&mut self, module: Uuid) -> Result<i64> {
        let sql = "SELECT sequence FROM version_events WHERE module_uuid = $1 ORDER BY sequence \
             DESC LIMIT 1";
        Ok(self.first(sql, cells![module], |row| row.take())?.unwrap_or(0))
    }

    pub fn events(&mut self, version: &Version) -> Result<Vec<Event>> {
        self.all(
            "SELECT sequence, id, from_status, to_status, revision, actor, actor_name, reason,
                 correlation_id, payload, created_at
             FROM version_events WHERE version_uuid = $1 ORDER BY revision",
            cells![version.uuid],
            |row| {
                Ok(Event {
                    sequence: row.take()?,
                    id: row.take()?,
                    module_uuid: version.module_uuid,
                    version_uuid: version.uuid,
                    from_status: row.take()?,
                    to_status: row.take()?,
                    version_resource_version: row.take()?,
                    actor: row.take()?,
                    actor_name: row.take()?,
                    reason: row.take()?,
                    correlation_id: row.take()?,
                    payload: row.take_json()?,
                    created_at: row.take()?,
                })
            },
        )
    }
}
