//! What environments hold, and the evidence of it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use uuid::Uuid;

use super::Tx;
use super::cell::{Cell, Row, cells};
use crate::domain::environments::Holdings;
use crate::domain::evidence::Evidence;
use crate::domain::{OrgId, Slug, Storable};
use crate::error::Result;

/// What an environment's holdings come to in today's catalogue.
#[derive(Default)]
pub struct HeldRows {
    /// Each module and version, and whether an apply that succeeded has it.
    pub versions: BTreeMap<(Uuid, Uuid), bool>,
    pub unknown_modules: BTreeSet<Uuid>,
    pub keys: BTreeSet<String>,
}

impl Tx<'_> {
    /// Records share this lock, and a publication takes it alone. So of a record and a version
    /// that would identify its calls, the later one always sees the earlier.
    pub fn lock_for_recording(&mut self, org: &OrgId) -> Result<()> {
        self.lock_shared(&format!("evidence {org}"))
    }

    pub fn lock_against_recording(&mut self, org: &OrgId) -> Result<()> {
        self.lock_briefly(&format!("evidence {org}"))
    }

    pub fn add_evidence(&mut self, org: &OrgId, all: &BTreeMap<&str, &Evidence>) -> Result<()> {
        let row =
            |(id, evidence): (&&str, &&Evidence)| cells![org, id, evidence.stored_json()].to_vec();
        self.insert_new_rows("evidence", all.iter().map(row).collect())
    }

    pub fn evidence(&mut self, org: &OrgId, ids: &[&str]) -> Result<HashMap<String, Evidence>> {
        let sql = "SELECT id, record FROM evidence WHERE org = $1 AND id IN";
        let rows = self.all_among(sql, org, ids, |row| Ok((row.take()?, row.take_record()?)))?;
        Ok(rows.into_iter().collect())
    }

    pub fn holdings(&mut self, environment: Uuid) -> Result<Option<Holdings>> {
        let sql = "SELECT record FROM holdings WHERE environment_uuid = $1";
        self.first(sql, cells![environment], Row::take_record)
    }

    /// Of each environment, with its project and its id.
    pub fn all_holdings(&mut self, org: &OrgId) -> Result<Vec<(Slug, Slug, Holdings)>> {
        self.all(
            "SELECT project_id, id, holdings.record FROM holdings
             JOIN environments ON uuid = environment_uuid WHERE org = $1 AND deleted_at IS NULL",
            cells![org],
            |row| Ok((row.take()?, row.take()?, row.take_record()?)),
        )
    }

    pub fn save_holdings(&mut self, environment: Uuid, holdings: &Holdings) -> Result<()> {
        self.execute(
            "INSERT INTO holdings VALUES ($1, $2)
             ON CONFLICT (environment_uuid) DO UPDATE SET record = $2",
            cells![environment, holdings.stored_json()],
        )
    }

    pub fn save_held(&mut self, environment: Uuid, held: &HeldRows) -> Result<()> {
        let versions = held.versions.iter().map(|((module, version), is_applied)| {
            cells![environment, module, version, i64::from(*is_applied)].to_vec()
        });
        let unknown = held.unknown_modules.iter().map(|it| cells![environment, it].to_vec());
        let keys = held.keys.iter().map(|key| cells![environment, key].to_vec());
        let tables: [(_, Vec<Vec<Cell>>); 3] = [
            ("held_versions", versions.collect()),
            ("held_unknown_modules", unknown.collect()),
            ("held_keys", keys.collect()),
        ];
        for (table, rows) in tables {
            let sql = format!("DELETE FROM {table} WHERE environment_uuid = $1");
            self.execute(&sql, cells![environment])?;
            self.insert_new_rows(table, rows)?;
        }
        Ok(())
    }

    /// Each module and version that the environment's successful applies have left.
    pub fn applied_versions(&mut self, environment: Uuid) -> Result<Vec<(Uuid, Uuid)>> {
        self.all(
            "SELECT module_uuid, version_uuid FROM held_versions
             WHERE environment_uuid = $1 AND is_applied = 1 ORDER BY version_uuid",
            cells![environment],
            |row| Ok((row.take()?, row.take()?)),
        )
    }

    pub fn environments_with_keys(&mut self, org: &OrgId, keys: &[&str]) -> Result<BTreeSet<Uuid>> {
        let sql = "SELECT DISTINCT uuid FROM held_keys JOIN environments ON uuid = environment_uuid
                   WHERE org = $1 AND deleted_at IS NULL AND call_key IN";
        Ok(self.all_among(sql, org, keys, |row| row.take())?.into_iter().collect())
    }
}
