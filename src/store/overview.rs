//! Queries that summarise many versions or environments at once.

use jiff::Timestamp;
use uuid::Uuid;

use super::cell::{Cell, cells};
use super::{EnvironmentRow, Tx, environments};
use crate::domain::OrgId;
use crate::domain::environments::Deployment;
use crate::domain::overview::{
    Change, EnvironmentFilter, TimelineEntry, VersionInUse, VersionShare,
};
use crate::domain::page::PageRequest;
use crate::error::Result;

impl Tx<'_> {
    pub fn shares(&mut self, org: &OrgId, module: Option<Uuid>) -> Result<Vec<VersionShare>> {
        let mut params = vec![Cell::of(org)];
        params.extend(module.as_ref().map(Cell::of));
        let of_module = if module.is_some() { "AND module_uuid = $2" } else { "" };
        let sql = format!(
            "SELECT module_uuid, number, status, running FROM (
                 SELECT version_uuid, count(*) AS running
                 FROM environments JOIN deployed_versions ON deployment_id = last_success
                 WHERE org = $1 AND deleted_at IS NULL AND observed_at IS NOT NULL {of_module}
                 GROUP BY version_uuid
             ) AS counts JOIN versions ON uuid = version_uuid ORDER BY sequence DESC"
        );
        self.all(&sql, &params, |row| {
            Ok(VersionShare {
                module_uuid: row.take()?,
                number: row.take()?,
                status: row.take()?,
                environments: row.take()?,
            })
        })
    }

    /// The environments of all projects, in order of `<project>/<id>`.
    pub fn environment_rows(
        &mut self,
        org: &OrgId,
        filter: &EnvironmentFilter,
        page: &PageRequest,
    ) -> Result<Vec<EnvironmentRow>> {
        const NAME: &str = "(project_id || '/' || id)";
        // Unlike LIKE, `replace` gives no character of the search a meaning.
        let contains =
            |text, part| format!("({part} = '' OR replace({text}, {part}, '') != {text})");
        let statuses =
            if filter.only_troubled { "AND v.status IN ('deprecated', 'defective')" } else { "" };
        let pinned = if filter.only_troubled {
            ""
        } else {
            "UNION ALL SELECT version_uuid FROM pins
             WHERE environment_uuid = environments.uuid AND status = 'active'"
        };
        let sql = format!(
            "{} WHERE org = $1 AND deleted_at IS NULL AND {}
             AND ({} OR observed_at IS NULL OR EXISTS (
                 SELECT 1 FROM versions v JOIN modules m ON m.uuid = v.module_uuid
                 WHERE {} {statuses} AND v.uuid IN (
                     SELECT version_uuid FROM deployed_versions WHERE deployment_id = last_success
                     {pinned})))
             AND {}",
            environments::SELECT,
            contains(NAME, "$4"),
            filter.module.is_empty() && !filter.only_troubled,
            contains("slug", "$5"),
            self.dialect().page_by(NAME),
        );
        let [name, module] = [&filter.name, &filter.module].map(|it| it.replace('\0', " "));
        self.all(&sql, cells![org, page.after(), page.probe(), name, module], environments::read)
    }

    /// The environments whose last successful deployment had several versions of a module.
    pub fn mixed_environments(&mut self, org: &OrgId, module: Uuid) -> Result<Vec<Uuid>> {
        self.all(
            "SELECT uuid FROM environments JOIN deployed_versions ON deployment_id = last_success
             WHERE org = $1 AND module_uuid = $2 GROUP BY uuid HAVING count(*) > 1",
            cells![org, module],
            |row| row.take(),
        )
    }

    pub fn versions_in_use(&mut self, stored: &EnvironmentRow) -> Result<Vec<VersionInUse>> {
        let trusted = stored.observed_at.and(stored.last_success);
        self.all(
            "SELECT slug, number, versions.status, max(deployment), max(pin) FROM (
                 SELECT version_uuid, deployment_id AS deployment, NULL AS pin
                 FROM deployed_versions WHERE deployment_id = $1
                 UNION ALL
                 SELECT version_uuid, NULL, id FROM pins
                 WHERE environment_uuid = $2 AND status = 'active'
             ) AS held
             JOIN versions ON versions.uuid = version_uuid
             JOIN modules ON modules.uuid = module_uuid
             GROUP BY slug, number, versions.status, sequence ORDER BY sequence",
            cells![trusted, stored.environment.uuid],
            |row| {
                Ok(VersionInUse {
                    module: row.take()?,
                    number: row.take()?,
                    status: row.take()?,
                    running: row.take::<Option<Uuid>>()?.is_some(),
                    pin: row.take()?,
                })
            },
        )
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
            |row| Ok((row.take()?, row.take_json()?)),
        )
    }
}
