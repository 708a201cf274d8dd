//! What each version was published from.

use std::collections::BTreeSet;

use uuid::Uuid;

use super::Tx;
use super::cell::{Row, cells};
use super::versions::read_standing;
use crate::domain::evidence::PublishedSource;
use crate::domain::versions::address::AddressParts;
use crate::domain::versions::{Standing, Version};
use crate::domain::{OrgId, Slug};
use crate::error::Result;

/// PostgreSQL indexes no more than about 2,700 bytes.
const ADDRESS_BYTES: usize = 2_000;

const PUBLISHED: &str = "slug, number, address, source_revision, artifact_digest, package_id
    FROM version_sources s JOIN versions v ON v.uuid = s.version_uuid
    JOIN modules m ON m.uuid = module_uuid";

fn read_published(row: &mut Row) -> Result<PublishedSource> {
    Ok(PublishedSource {
        module: row.take()?,
        number: row.take()?,
        address: row.take()?,
        revision: row.take()?,
        digest: row.take()?,
        package_id: row.take()?,
    })
}

fn address_of(source: &str) -> &str {
    let address = AddressParts::of(source).location;
    &address[..address.floor_char_boundary(ADDRESS_BYTES)]
}

impl Tx<'_> {
    pub(super) fn add_source(&mut self, org: &OrgId, version: Uuid, source: &str) -> Result<()> {
        self.execute(
            "INSERT INTO version_sources VALUES ($1, $2, $3)",
            cells![org, address_of(source), version],
        )
    }

    pub fn source_addresses(&mut self, org: &OrgId) -> Result<Vec<String>> {
        self.all(
            "SELECT DISTINCT address FROM version_sources WHERE org = $1",
            cells![org],
            |row| row.take(),
        )
    }

    /// The module's latest `limit` versions, each with its address and the id of its package.
    pub fn latest_sources(
        &mut self,
        module: Uuid,
        limit: i64,
    ) -> Result<Vec<(Standing, String, Option<String>)>> {
        self.all(
            "SELECT number, status, deprecation_cause,
                 (SELECT address FROM version_sources WHERE version_uuid = uuid), package_id
             FROM versions WHERE module_uuid = $1 ORDER BY sequence DESC LIMIT $2",
            cells![module, limit],
            |row| Ok((read_standing(row)?, row.take()?, row.take()?)),
        )
    }

    pub fn add_repository_alias(&mut self, module: Uuid, repository: &str) -> Result<()> {
        let sql = "INSERT INTO repository_aliases VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.execute(sql, cells![module, repository])
    }

    pub fn repository_aliases(&mut self, module: Uuid) -> Result<Vec<String>> {
        let sql = "SELECT repository FROM repository_aliases WHERE module_uuid = $1";
        self.all(sql, cells![module], |row| row.take())
    }

    pub fn all_repository_aliases(&mut self, org: &OrgId) -> Result<Vec<(Slug, String)>> {
        let sql = "SELECT slug, repository FROM repository_aliases
                   JOIN modules ON uuid = module_uuid WHERE org = $1";
        self.all(sql, cells![org], |row| Ok((row.take()?, row.take()?)))
    }

    pub fn published_from(&mut self, org: &OrgId, address: &str) -> Result<Vec<PublishedSource>> {
        let sql = format!("SELECT {PUBLISHED} WHERE s.org = $1 AND address = $2");
        self.all(&sql, cells![org, address], read_published)
    }

    pub fn has_published_from(&mut self, org: &OrgId, module: &Slug, source: &str) -> Result<bool> {
        let sql =
            format!("SELECT {PUBLISHED} WHERE s.org = $1 AND address = $2 AND slug = $3 LIMIT 1");
        self.exists(&sql, cells![org, address_of(source), module])
    }

    pub fn published_of(&mut self, org: &OrgId, module: &Slug) -> Result<Vec<PublishedSource>> {
        let sql = format!("SELECT {PUBLISHED} WHERE m.org = $1 AND slug = $2");
        self.all(&sql, cells![org, module], read_published)
    }

    /// The versions under some content keys, each after its key and that directory of its package.
    pub fn published_with_keys(
        &mut self,
        org: &OrgId,
        keys: &[&str],
    ) -> Result<Vec<(String, String, PublishedSource)>> {
        let sql = format!(
            "SELECT content_key, directory, {PUBLISHED} JOIN version_keys k ON k.version_uuid = v.uuid
             WHERE k.org = $1 AND content_key IN"
        );
        self.all_among(&sql, org, keys, |row| Ok((row.take()?, row.take()?, read_published(row)?)))
    }

    pub fn add_version_keys(
        &mut self,
        version: &Version,
        keys: &BTreeSet<(String, String)>,
    ) -> Result<()> {
        let row = |(key, directory): &(String, String)| {
            cells![version.org_id, key, version.uuid, directory].to_vec()
        };
        self.insert_new_rows("version_keys", keys.iter().map(row).collect())
    }

    pub fn has_any_version(&mut self, org: &OrgId) -> Result<bool> {
        self.exists("SELECT org FROM version_sources WHERE org = $1 LIMIT 1", cells![org])
    }
}
