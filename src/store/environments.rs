use jiff::Timestamp;
use uuid::Uuid;

use super::Tx;
use super::cell::{Row, cells};
use crate::domain::environments::{
    DeployedVersion, Deployment, DeploymentOrigin, Environment, EnvironmentRef, Observation,
};
use crate::domain::page::PageRequest;
use crate::domain::versions::Version;
use crate::domain::{Loadable, OrgId, Slug, Storable};
use crate::error::Result;

/// An environment with what is known of its state.
#[derive(Clone, Debug)]
pub struct EnvironmentRow {
    pub environment: Environment,
    pub deleted_at: Option<Timestamp>,
    pub last_success: Option<Uuid>,
    /// When `last_success` was recorded; `None` if there is none, or the environment is unknown.
    pub observed_at: Option<Timestamp>,
    /// The state that it belongs to.
    pub origin: Option<DeploymentOrigin>,
}

pub(super) const SELECT: &str =
    "SELECT record, deleted_at, last_success, observed_at, origin FROM environments";

/// Whether the environment may run any version of the module `$2`, for want of evidence of it.
const IS_UNKNOWN_FOR_MODULE: &str = "(observed_at IS NULL
    OR EXISTS (SELECT 1 FROM held_unknown_modules WHERE environment_uuid = uuid AND module_uuid = $2)
    OR blind_after >= 0
        AND blind_after < (SELECT min(sequence) FROM versions WHERE module_uuid = $2))";

pub(super) fn read(row: &mut Row) -> Result<EnvironmentRow> {
    Ok(EnvironmentRow {
        environment: row.take_record()?,
        deleted_at: row.take()?,
        last_success: row.take()?,
        observed_at: row.take()?,
        origin: row.take_json::<Option<_>>()?.map(DeploymentOrigin::from_stored),
    })
}

impl Tx<'_> {
    pub fn environments(
        &mut self,
        org: &OrgId,
        project: &Slug,
        page: &PageRequest,
    ) -> Result<Vec<Environment>> {
        let sql = format!(
            "{SELECT} WHERE org = $1 AND project_id = $4 AND deleted_at IS NULL AND {}",
            self.dialect().page_by("id")
        );
        self.all(&sql, cells![org, page.after(), page.probe(), project], Row::take_record)
    }

    /// In a write, this and [`Tx::environment_by_uuid`] lock the environment, and so its pins.
    pub fn environment(
        &mut self,
        org: &OrgId,
        name: &EnvironmentRef,
    ) -> Result<Option<EnvironmentRow>> {
        let sql = format!(
            "{SELECT} WHERE org = $1 AND project_id = $2 AND id = $3 AND deleted_at IS NULL {}",
            self.lock_if_writing()
        );
        self.first(&sql, cells![org, name.project, name.id], read)
    }

    /// Also finds one that was deleted.
    pub fn environment_by_uuid(
        &mut self,
        org: &OrgId,
        uuid: Uuid,
    ) -> Result<Option<EnvironmentRow>> {
        self.first(
            &format!("{SELECT} WHERE org = $1 AND uuid = $2 {}", self.lock_if_writing()),
            cells![org, uuid],
            read,
        )
    }

    /// The live one that belongs to this state.
    pub fn environment_with_state(
        &mut self,
        org: &OrgId,
        lineage: &str,
    ) -> Result<Option<EnvironmentRow>> {
        let sql = format!(
            "{SELECT} WHERE org = $1 AND state_lineage = $2 AND deleted_at IS NULL
             ORDER BY last_success DESC LIMIT 1"
        );
        self.first(&sql, cells![org, lineage], read)
    }

    pub fn save_environment(&mut self, org: &OrgId, stored: &EnvironmentRow) -> Result<()> {
        let EnvironmentRow { environment: it, deleted_at, last_success, observed_at, origin } =
            stored;
        self.execute(
            "INSERT INTO environments VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, -1)
             ON CONFLICT (uuid) DO UPDATE SET record = $6, deleted_at = $7, last_success = $8,
                 observed_at = $9, origin = $10, state_lineage = $11",
            cells![
                it.uuid,
                org,
                it.project_id,
                it.id,
                it.env_type_id,
                it.stored_json(),
                deleted_at,
                last_success,
                observed_at,
                origin.as_ref().map(Storable::stored_json),
                origin.as_ref().and_then(|it| it.state.lineage.as_ref()),
            ],
        )
    }

    /// A blind environment is unknown for each module whose first version is published from now on.
    pub fn set_blind(&mut self, environment: Uuid, is_blind: bool) -> Result<()> {
        let after =
            if is_blind { "(SELECT coalesce(max(sequence), 0) FROM versions)" } else { "-1" };
        let sql = format!("UPDATE environments SET blind_after = {after} WHERE uuid = $1");
        self.execute(&sql, cells![environment])
    }

    pub fn add_deployment(&mut self, deployment: &Deployment) -> Result<()> {
        let sequence: i64 = self.one(
            "INSERT INTO deployments (id, environment_uuid, record) VALUES ($1, $2, $3) \
             RETURNING sequence",
            cells![deployment.id, deployment.environment_uuid, deployment.stored_json()],
            |row| row.take(),
        )?;
        let row = |ran: &DeployedVersion| {
            cells![deployment.id, ran.module_uuid, ran.version_uuid, sequence].to_vec()
        };
        self.insert_new_rows("deployed_versions", deployment.modules.iter().map(row).collect())
    }

    pub fn last_success(&mut self, stored: &EnvironmentRow) -> Result<Option<Deployment>> {
        stored.last_success.map(|id| self.deployment(id)).transpose()
    }

    pub fn deployment(&mut self, id: Uuid) -> Result<Deployment> {
        self.one("SELECT record FROM deployments WHERE id = $1", cells![id], Row::take_record)
    }

    /// The newest deployments before position `before`, each with its own position.
    pub fn deployments(
        &mut self,
        environment: Uuid,
        before: i64,
        limit: i64,
    ) -> Result<Vec<(i64, Deployment)>> {
        self.all(
            "SELECT sequence, record FROM deployments WHERE environment_uuid = $1 AND sequence < $2
             ORDER BY sequence DESC LIMIT $3",
            cells![environment, before, limit],
            |row| Ok((row.take()?, row.take_record()?)),
        )
    }

    /// The known environments that run it.
    pub fn observations(&mut self, version: &Version) -> Result<Vec<Observation>> {
        self.all(
            "SELECT project_id, id, uuid, environment_type, last_success, observed_at
             FROM held_versions JOIN environments ON uuid = environment_uuid
             WHERE org = $1 AND deleted_at IS NULL AND observed_at IS NOT NULL
               AND module_uuid = $2 AND version_uuid = $3",
            cells![version.org_id, version.module_uuid, version.uuid],
            |row| {
                Ok(Observation {
                    project_id: row.take()?,
                    environment_id: row.take()?,
                    environment_uuid: row.take()?,
                    environment_type: row.take()?,
                    deployment_id: row.take()?,
                    observed_at: row.take()?,
                })
            },
        )
    }

    /// The names of the unknown environments that hold it.
    pub fn last_seen_in(&mut self, version: &Version) -> Result<Vec<String>> {
        let mut names = self.all(
            "SELECT project_id || '/' || id FROM held_versions JOIN environments ON uuid = environment_uuid
             WHERE deleted_at IS NULL AND observed_at IS NULL AND module_uuid = $1 AND version_uuid = $2",
            cells![version.module_uuid, version.uuid],
            |row| row.take::<String>(),
        )?;
        names.sort();
        Ok(names)
    }

    /// Those that may run any version of `module`, or without one, anything at all.
    pub fn unknown_environments(&mut self, org: &OrgId, module: Option<Uuid>) -> Result<Vec<Uuid>> {
        let sql = format!(
            "SELECT uuid FROM environments
             WHERE org = $1 AND deleted_at IS NULL AND {IS_UNKNOWN_FOR_MODULE}"
        );
        self.all(&sql, cells![org, module.unwrap_or_default()], |row| row.take())
    }

    pub fn is_unknown_for(&mut self, environment: Uuid, module: Uuid) -> Result<bool> {
        let sql =
            format!("SELECT uuid FROM environments WHERE uuid = $1 AND {IS_UNKNOWN_FOR_MODULE}");
        self.exists(&sql, cells![environment, module])
    }
}
