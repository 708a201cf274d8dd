use uuid::Uuid;

use super::Tx;
use super::cell::{Row, cells};
use crate::domain::access::{IssuerUrl, Trust};
use crate::domain::{OrgId, Storable, TokenName};
use crate::error::Result;

impl Tx<'_> {
    pub fn trusts(&mut self, org: &OrgId) -> Result<Vec<Trust>> {
        let order = self.dialect().bytewise;
        let sql = format!("SELECT record FROM trusts WHERE org = $1 ORDER BY name COLLATE {order}");
        self.all(&sql, cells![org], Row::take_record)
    }

    /// Of every organisation.
    pub fn trusts_in_issuer(&mut self, issuer: &IssuerUrl) -> Result<Vec<Trust>> {
        let sql = "SELECT record FROM trusts WHERE issuer = $1 ORDER BY org, name";
        self.all(sql, cells![issuer], Row::take_record)
    }

    pub fn has_trust(&mut self, uuid: Uuid) -> Result<bool> {
        self.exists("SELECT uuid FROM trusts WHERE uuid = $1", cells![uuid])
    }

    /// False if the name is taken.
    pub fn add_trust(&mut self, it: &Trust) -> Result<bool> {
        self.exists(
            "INSERT INTO trusts VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (org, name) DO NOTHING RETURNING name",
            cells![it.org_id, it.name, it.uuid, it.issuer, it.stored_json()],
        )
    }

    /// False if there is none.
    pub fn delete_trust(&mut self, org: &OrgId, name: &TokenName) -> Result<bool> {
        let sql = "DELETE FROM trusts WHERE org = $1 AND name = $2 RETURNING name";
        self.exists(sql, cells![org, name])
    }
}
