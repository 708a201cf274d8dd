use jiff::Timestamp;
use uuid::Uuid;

use super::Tx;
use super::cell::{Row, cells};
use crate::domain::environments::{Deployment, Environment, EnvironmentRef, Observation};
use crate::domain::page::PageRequest;
use crate::domain::versions::Version;
use crate::domain::{OrgId, Slug, Storable};
use crate::error::Result;

/// An environment with what is known of its state.
#[derive(Clone, Debug)]
pub struct EnvironmentRow {
    pub environment: Environment,
    pub deleted_at: Option<Timestamp>,
    pub last_success: Option<Uuid>,
    /// When `last_success` was recorded; `None` if there is none, or a failure has followed it.
    pub observed_at: Option<Timestamp>,
}

pub(super) const SELECT: &str =
    "SELECT record, deleted_at, last_success, observed_at FROM environments";

pub(super) fn read(row: &mut Row) -> Result<EnvironmentRow> {
    Ok(EnvironmentRow {
        environment: row.take_record()?,
        deleted_at: row.take()?,
        last_success: row.take()?,
        observed_at: row.take()?,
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

    pub fn save_environment(&mut self, org: &OrgId, stored: &EnvironmentRow) -> Result<()> {
        let EnvironmentRow { environment: it, deleted_at, last_success, observed_at } = stored;
        self.execute(
            "INSERT INTO environments VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
             ON CONFLICT (uuid) DO UPDATE SET record = $6, deleted_at = $7, last_success = $8, observed_at = $9",
            cells![it.uuid, org, it.project_id, it.id, it.env_type_id, it.stored_json(), deleted_at, last_success, observed_at],
        )
    }

    pub fn add_deployment(
        &mut self,
        deployment: &Deployment,
        unknown_modules: &[Uuid],
    ) -> Result<()> {
        let sequence: i64 = self.one(
            "INSERT INTO deployments (id, environment_uuid, record) VALUES ($1, $2, $3) \
             RETURNING sequence",
            cells![deployment.id, deployment.environment_uuid, deployment.stored_json()],
            |row| row.take(),
        )?;
        for module in unknown_modules {
            self.execute(
                "INSERT INTO unknown_modules VALUES ($1, $2)",
                cells![deployment.id, module],
            )?;
        }
        deployment.modules.iter().try_for_each(|ran| {
            self.execute(
                "INSERT INTO deployed_versions VALUES ($1, $2, $3, $4)",
                cells![deployment.id, ran.module_uuid, ran.version_uuid, sequence],
            )
        })
    }

    pub fn last_success(&mut self, stored: &EnvironmentRow) -> Result<Option<Deployment>> {
        let Some(id) = stored.last_success else { return Ok(None) };
        self.first("SELECT record FROM deployments WHERE id = $1", cells![id], Row::take_record)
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

    pub fn deployed_versions(&mut self, deployment: Uuid, module: Uuid) -> Result<Vec<Uuid>> {
        let sql = "SELECT version_uuid FROM deployed_versions WHERE deployment_id = $1 AND \
             module_uuid = $2";
        self.all(sql, cells![deployment, module], |row| row.take())
    }

    /// Goes from environments to their one trusted deployment, so old deployments cost nothing.
    pub fn observations(&mut self, version: &Version) -> Result<Vec<Observation>> {
        self.all(
            "SELECT project_id, id, uuid, environment_type, last_success, observed_at FROM environments
             WHERE org = $1 AND deleted_at IS NULL AND observed_at IS NOT NULL AND EXISTS (
                 SELECT 1 FROM deployed_versions
                 WHERE deployment_id = last_success AND module_uuid = $2 AND version_uuid = $3)",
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

    /// Those that may run any version of `module`, or without one, anything at all.
    pub fn unknown_environments(&mut self, org: &OrgId, module: Option<Uuid>) -> Result<Vec<Uuid>> {
        self.all(
            "SELECT uuid FROM environments WHERE org = $1 AND deleted_at IS NULL
               AND (observed_at IS NULL OR EXISTS (SELECT 1 FROM unknown_modules
                    WHERE deployment_id = last_success AND module_uuid = $2))",
            cells![org, module.unwrap_or_default()],
            |row| row.take(),
        )
    }
}
