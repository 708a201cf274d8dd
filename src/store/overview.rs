//! Queries that summarise many versions or environments at once.

use jiff::Timestamp;
use jiff::civil::Date;
use uuid::Uuid;

use super::Tx;
use super::cell::cells;
use crate::domain::OrgId;
use crate::domain::environments::{Deployment, VersionInUse};
use crate::domain::overview::{Change, TimelineEntry, VersionShare};
use crate::domain::versions::{Event, Status};
use crate::error::Result;

impl Tx<'_> {
    pub fn shares(&mut self, org: &OrgId, module: Uuid) -> Result<Vec<VersionShare>> {
        let sql = "SELECT module_uuid, number, status, running FROM (
                 SELECT version_uuid, count(*) AS running
                 FROM environments JOIN held_versions ON environment_uuid = uuid
                 WHERE org = $1 AND deleted_at IS NULL AND observed_at IS NOT NULL AND module_uuid = $2
                 GROUP BY version_uuid
             ) AS counts JOIN versions ON uuid = version_uuid ORDER BY sequence DESC";
        self.all(sql, cells![org, module], |row| {
            Ok(VersionShare {
                module_uuid: row.take()?,
                number: row.take()?,
                status: row.take()?,
                environments: row.take()?,
            })
        })
    }

    /// How many environments run each module in each status.
    pub fn status_counts(&mut self, org: &OrgId) -> Result<Vec<(Uuid, Status, usize)>> {
        self.all(
            "SELECT v.module_uuid, status, count(DISTINCT e.uuid) FROM environments e
             JOIN held_versions ON environment_uuid = e.uuid JOIN versions v ON v.uuid = version_uuid
             WHERE org = $1 AND deleted_at IS NULL AND observed_at IS NOT NULL GROUP BY v.module_uuid, status",
            cells![org],
            |row| Ok((row.take()?, row.take()?, row.take()?)),
        )
    }

    /// The environments that hold several versions of a module.
    pub fn mixed_environments(&mut self, org: &OrgId, module: Uuid) -> Result<Vec<Uuid>> {
        self.all(
            "SELECT uuid FROM environments JOIN held_versions ON environment_uuid = uuid
             WHERE org = $1 AND module_uuid = $2 GROUP BY uuid HAVING count(*) > 1",
            cells![org, module],
            |row| row.take(),
        )
    }

    /// In no order. A line is supported if its last day is not before `today`.
    pub fn versions_in_use(
        &mut self,
        org: &OrgId,
        module: Option<Uuid>,
        today: Date,
    ) -> Result<Vec<VersionInUse>> {
        self.all(
            "WITH live AS (SELECT * FROM environments WHERE org = $1 AND deleted_at IS NULL)
             SELECT project_id, e.id, environment_type, observed_at, slug, number, v.status, running, pin,
               (SELECT count(*) FROM support_lines s WHERE s.module_uuid = v.module_uuid AND head = number
                AND coalesce(last_day, $3) >= $3)
             FROM (SELECT environment, module_uuid, version_uuid, max(holder) AS running, max(pin) AS pin FROM
                 (SELECT uuid AS environment, module_uuid, version_uuid, uuid AS holder, CAST(NULL AS TEXT) AS pin
                  FROM live JOIN held_versions ON environment_uuid = uuid
                  UNION ALL SELECT environment_uuid, module_uuid, version_uuid, NULL, id FROM pins
                  WHERE org = $1 AND status = 'active'
                  UNION ALL SELECT uuid, module_uuid, NULL, NULL, NULL
                  FROM live JOIN held_unknown_modules ON environment_uuid = uuid WHERE observed_at IS NOT NULL
                  UNION ALL SELECT live.uuid, later.uuid, NULL, NULL, NULL FROM live
                  JOIN (SELECT m.uuid, min(sequence) AS first_version FROM modules m JOIN versions ON module_uuid = m.uuid
                        WHERE org = $1 AND ($2 = '' OR m.uuid = $2) GROUP BY m.uuid) AS later
                  ON blind_after BETWEEN 0 AND first_version - 1 WHERE observed_at IS NOT NULL
                  UNION ALL SELECT uuid, NULL, NULL, NULL, NULL FROM live WHERE observed_at IS NULL) AS found
               WHERE $2 = '' OR coalesce(module_uuid, $2) = $2
               GROUP BY environment, module_uuid, version_uuid) AS held
             JOIN environments e ON e.uuid = environment
             LEFT JOIN modules m ON m.uuid = held.module_uuid LEFT JOIN versions v ON v.uuid = version_uuid",
            cells![org, module.map(String::from).unwrap_or_default(), today],
            |row| {
                Ok(VersionInUse {
                    project_id: row.take()?,
                    environment_id: row.take()?,
                    environment_type: row.take()?,
                    observed_at: row.take()?,
                    module_id: row.take()?,
                    semantic_version: row.take()?,
                    lifecycle_status: row.take()?,
                    running: row.take::<Option<Uuid>>()?.is_some(),
                    pin_id: row.take()?,
                    supported: row.take::<i64>()? > 0,
                })
            },
        )
    }

    /// The number of the version whose event came next in the same command.
    pub fn next_in_command(&mut self, event: &Event) -> Result<Option<String>> {
        let next = self.first(
            "SELECT number, e.created_at FROM version_events e JOIN versions ON uuid = version_uuid
             WHERE e.module_uuid = $1 AND e.sequence > $2 ORDER BY e.sequence LIMIT 1",
            cells![event.module_uuid, event.sequence],
            |row| Ok((row.take()?, row.take::<Timestamp>()?)),
        )?;
        Ok(next.filter(|(_, at)| *at == event.created_at).map(|(number, _)| number))
    }

    /// The newest events of a module's versions before position `before`, each with its own.
    pub fn version_timeline(
        &mut self,
        module: Uuid,
        before: i64,
        limit: i64,
    ) -> Result<Vec<(i64, TimelineEntry)>> {
        self.all(
            "SELECT e.sequence, number, from_status, to_status, payload, actor_name, reason,
                    e.created_at
             FROM version_events e JOIN versions ON version_uuid = uuid
             WHERE e.module_uuid = $1 AND e.sequence < $2 ORDER BY e.sequence DESC LIMIT $3",
            cells![module, before, limit],
            |row| {
                let position = row.take()?;
                let change = Change::of(row.take()?, row.take()?, row.take()?, &row.take_json()?);
                let (actor_name, reason, at) = (row.take()?, row.take()?, row.take()?);
                Ok((position, TimelineEntry { change, actor_name, reason, at }))
            },
        )
    }

    pub fn time_of_event(&mut self, position: i64) -> Result<Option<Timestamp>> {
        let sql = "SELECT created_at FROM version_events WHERE sequence = $1";
        self.first(sql, cells![position], |row| row.take())
    }

    /// The newest deployments with this version before position `before`, each with its own.
    pub fn deployments_of(
        &mut self,
        version: Uuid,
        before: i64,
        limit: i64,
    ) -> Result<Vec<(i64, Deployment)>> {
        self.all(
            "SELECT sequence, record FROM deployed_versions JOIN deployments ON id = deployment_id
             WHERE version_uuid = $1 AND deployment_sequence < $2
             ORDER BY deployment_sequence DESC LIMIT $3",
            cells![version, before, limit],
            |row| Ok((row.take()?, row.take_record()?)),
        )
    }
}
