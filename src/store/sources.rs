//! What each version was published from.

use uuid::Uuid;

use super::Tx;
use super::cell::cells;
use crate::domain::versions::{PublishedSource, Status};
use crate::domain::{OrgId, SemVer};
use crate::error::Result;

/// PostgreSQL indexes no more than about 2,700 bytes.
const ADDRESS_BYTES: usize = 2_000;

impl Tx<'_> {
    pub(super) fn add_source(&mut self, org: &OrgId, version: Uuid, source: &str) -> Result<()> {
        let address = source.split('?').next().unwrap_or_default();
        let address = &address[..address.floor_char_boundary(ADDRESS_BYTES)];
        self.execute(
            "INSERT INTO version_sources VALUES ($1, $2, $3)",
            cells![org, address, version],
        )
    }

    pub fn source_addresses(&mut self, org: &OrgId) -> Result<Vec<String>> {
        self.all(
            "SELECT DISTINCT address FROM version_sources WHERE org = $1",
            cells![org],
            |row| row.take(),
        )
    }

    /// The module's latest `limit` versions, each with its address.
    pub fn latest_sources(
        &mut self,
        module: Uuid,
        limit: i64,
    ) -> Result<Vec<(SemVer, Status, String)>> {
        self.all(
            "SELECT number, status, (SELECT address FROM version_sources WHERE version_uuid = uuid)
             FROM versions WHERE module_uuid = $1 ORDER BY sequence DESC LIMIT $2",
            cells![module, limit],
            |row| Ok((row.take()?, row.take()?, row.take()?)),
        )
    }

    pub fn published_from(&mut self, org: &OrgId, address: &str) -> Result<Vec<PublishedSource>> {
        self.all(
            "SELECT slug, number, source_revision FROM version_sources s
             JOIN versions v ON v.uuid = version_uuid JOIN modules m ON m.uuid = module_uuid
             WHERE s.org = $1 AND address = $2",
            cells![org, address],
            |row| {
                Ok(PublishedSource {
                    module: row.take()?,
                    number: row.take()?,
                    revision: row.take()?,
                    address: address.into(),
                })
            },
        )
    }
}
