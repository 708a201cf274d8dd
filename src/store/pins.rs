use uuid::Uuid;

use super::Tx;
use super::cell::{Cell, Row, cells};
use crate::domain::environments::{Pin, PinEvent, PinFilter, PinStatus};
use crate::domain::versions::Version;
use crate::domain::{OrgId, Storable};
use crate::error::Result;

impl Tx<'_> {
    pub fn pins(&mut self, org: &OrgId, filter: PinFilter) -> Result<Vec<Pin>> {
        let mut sql = String::from("SELECT record FROM pins WHERE org = $1");
        let mut params = vec![Cell::of(org)];
        for (column, uuid) in
            [("environment_uuid", filter.environment_uuid), ("module_uuid", filter.module_uuid)]
        {
            if let Some(uuid) = uuid {
                params.push(Cell::of(&uuid));
                sql += &format!(" AND {column} = ${}", params.len());
            }
        }
        sql += if filter.include_removed { "" } else { " AND status != 'removed'" };
        self.all(&(sql + " ORDER BY sequence DESC"), &params, Row::take_record)
    }

    pub fn pin(&mut self, org: &OrgId, id: Uuid) -> Result<Option<Pin>> {
        self.first(
            "SELECT record FROM pins WHERE org = $1 AND id = $2",
            cells![org, id],
            Row::take_record,
        )
    }

    pub fn pin_counts(&mut self, version: &Version) -> Result<Vec<(PinStatus, usize)>> {
        let sql = "SELECT status, count(*) FROM pins WHERE module_uuid = $1 AND version_uuid = $2 \
             GROUP BY status";
        self.all(sql, cells![version.module_uuid, version.uuid], |row| {
            Ok((row.take()?, row.take()?))
        })
    }

    pub fn save_pin(&mut self, pin: &Pin) -> Result<()> {
        self.execute(
            "INSERT INTO pins (id, org, environment_uuid, module_uuid, version_uuid, status, record)
             VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (id) DO UPDATE SET status = $6, record = $7",
            cells![pin.id, pin.org_id, pin.environment_uuid, pin.module_uuid, pin.version_uuid, pin.status, pin.stored_json()],
        )
    }

    /// Gives the event its `sequence` and `revision`.
    pub fn add_pin_event(&mut self, event: &PinEvent) -> Result<PinEvent> {
        self.one(
            "INSERT INTO pin_events (pin_id, revision, record)
             VALUES ($1, (SELECT count(*) + 1 FROM pin_events WHERE pin_id = $1), $2)
             RETURNING sequence, revision, record",
            cells![event.pin_id, event.stored_json()],
            read_event,
        )
    }

    pub fn pin_events(&mut self, pin: Uuid) -> Result<Vec<PinEvent>> {
        self.all(
            "SELECT sequence, revision, record FROM pin_events WHERE pin_id = $1 ORDER BY revision",
            cells![pin],
            read_event,
        )
    }
}

fn read_event(row: &mut Row) -> Result<PinEvent> {
    let (sequence, revision) = (row.take()?, row.take()?);
    Ok(PinEvent { sequence, revision, ..row.take_record()? })
}
