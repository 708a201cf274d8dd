use uuid::Uuid;

use super::Tx;
use super::cell::{Cell, Row, cells};
use super::sort_key::sort_key;
use crate::domain::catalogue::Entry;
use crate::domain::versions::{
    Content, DECLARED, Detail, LastChange, PublishedContent, Standing, Status, UNVERIFIED, Version,
    VersionRecord,
};
use crate::domain::{SemVer, Storable, VersionRef};
use crate::error::{Error, Result};
use crate::format::json::Object;

pub(super) const COLUMNS: &str =
    "number, uuid, generation, status, artifact_digest, source_revision,
    release_notes, revision, publisher, publisher_name, created_at, deprecation_cause, source_tag,
    package_id, republished_from";

pub(super) fn read(module: &Entry, row: &mut Row) -> Result<Version> {
    let number: String = row.take()?;
    Ok(Version {
        org_id: module.org_id.clone(),
        module_uuid: module.uuid,
        module_slug: module.slug.clone(),
        semantic_version: Some(number.parse().map_err(Error::internal)?),
        opaque_version_id: number,
        uuid: row.take()?,
        migration_generation: row.take()?,
        lifecycle_status: row.take()?,
        verification_status: UNVERIFIED.to_owned(),
        artifact_digest: row.take()?,
        source_revision: row.take()?,
        release_notes: row.take()?,
        resource_version: row.take()?,
        published_by: row.take()?,
        published_by_name: row.take()?,
        created_at: row.take()?,
        deprecation_cause: row.take()?,
        source_tag: row.take_record()?,
        package_id: row.take()?,
        republished_from: row.take()?,
    })
}

pub(super) fn read_standing(row: &mut Row) -> Result<Standing> {
    Ok(Standing { number: row.take()?, status: row.take()?, cause: row.take()? })
}

impl Tx<'_> {
    pub fn version(&mut self, module: &Entry, version: &VersionRef) -> Result<Option<Version>> {
        let (column, value) = match version.uuid() {
            Some(uuid) => ("uuid", Cell::of(&uuid)),
            None => ("number", Cell::of(version)),
        };
        let sql =
            format!("SELECT {COLUMNS} FROM versions WHERE module_uuid = $1 AND {column} = $2");
        self.first(&sql, &[Cell::of(&module.uuid), value], |row| read(module, row))
    }

    /// The lowest first. See [`Version::is_sound_copy_of`].
    pub fn sound_copies(&mut self, module: &Entry, version: &Version) -> Result<Vec<Version>> {
        let Some(original) = version.original_number() else { return Ok(Vec::new()) };
        let sql = format!(
            "SELECT {COLUMNS} FROM versions WHERE module_uuid = $1 AND number = $2 UNION ALL
             SELECT {COLUMNS} FROM versions WHERE module_uuid = $1 AND republished_from = $2"
        );
        let mut found = self.all(&sql, cells![module.uuid, original], |row| read(module, row))?;
        found.retain(|it| it.is_sound_copy_of(version));
        found.sort_by_key(|it| sort_key(it.number()));
        Ok(found)
    }

    /// The newest versions with `status` that were published before position `before`, each with
    /// its own position.
    pub fn versions_with(
        &mut self,
        module: &Entry,
        status: Status,
        before: i64,
        limit: i64,
    ) -> Result<Vec<(i64, Version)>> {
        let sql = format!(
            "SELECT sequence, {COLUMNS} FROM versions WHERE module_uuid = $1 AND {}
             ORDER BY status DESC, sequence DESC LIMIT $4",
            self.dialect().status_before
        );
        let params = cells![module.uuid, status, before, limit];
        self.all(&sql, params, |row| Ok((row.take()?, read(module, row)?)))
    }

    /// Highest number first.
    pub fn highest_versions(
        &mut self,
        module: &Entry,
        only: Option<Status>,
        below: Option<&SemVer>,
        limit: i64,
    ) -> Result<Vec<Version>> {
        // Every key starts with a digit.
        let below = below.map_or("~".to_owned(), |number| sort_key(&number.to_string()));
        let mut params = cells![module.uuid, below, limit].to_vec();
        params.extend(only.as_ref().map(Cell::of));
        let sql = format!(
            "SELECT {COLUMNS} FROM versions WHERE module_uuid = $1 AND sort_key < $2 {}
             ORDER BY sort_key DESC LIMIT $3",
            if only.is_some() { "AND status = $4" } else { "" }
        );
        self.all(&sql, &params, |row| read(module, row))
    }

    /// Every version with its latest event, oldest first, and without its release notes.
    pub fn version_records(&mut self, module: &Entry) -> Result<Vec<VersionRecord>> {
        let sql = format!(
            "SELECT {}, actor_name, reason, changed_at, payload FROM versions JOIN (
                 SELECT version_uuid, revision AS event_revision, actor_name, reason,
                        created_at AS changed_at, payload FROM version_events
             ) AS events ON version_uuid = uuid AND event_revision = revision
             WHERE module_uuid = $1 ORDER BY sequence",
            COLUMNS.replace("release_notes", "''")
        );
        self.all(&sql, cells![module.uuid], |row| {
            let version = read(module, row)?;
            let last_change = LastChange {
                actor_name: row.take()?,
                reason: row.take()?,
                at: row.take()?,
                is_declared: row.take_json::<Object>()?.contains_key(DECLARED),
            };
            Ok(VersionRecord { version, last_change, definition_digest: None })
        })
    }

    /// Of every version of the module.
    pub fn standings(&mut self, module: Uuid) -> Result<Vec<Standing>> {
        let sql = "SELECT number, status, deprecation_cause FROM versions WHERE module_uuid = $1
                   ORDER BY sequence DESC";
        self.all(sql, cells![module], read_standing)
    }

    /// Its place in the list of versions.
    pub fn position_of(&mut self, version: &Version) -> Result<i64> {
        self.one("SELECT sequence FROM versions WHERE uuid = $1", cells![version.uuid], |row| {
            row.take()
        })
    }

    pub fn has_versions(&mut self, module: &Entry) -> Result<bool> {
        self.exists("SELECT uuid FROM versions WHERE module_uuid = $1 LIMIT 1", cells![module.uuid])
    }

    pub fn detail(&mut self, module: &Entry, version: Version) -> Result<Detail> {
        let sql = "SELECT content FROM version_contents WHERE version_uuid = $1";
        let definition = PublishedContent {
            version_id: version.number().to_owned(),
            resource_type: module.resource_type.clone(),
            created_at: version.created_at,
            content: self.one(sql, cells![version.uuid], Row::take_record)?,
        };
        Ok(Detail { version, definition })
    }

    pub fn add_version(&mut self, version: &Version, content: &Content) -> Result<()> {
        let sql = format!(
            "INSERT INTO versions ({COLUMNS}, module_uuid, sort_key)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)"
        );
        self.execute(
            &sql,
            cells![
                version.number(),
                version.uuid,
                version.migration_generation,
                version.lifecycle_status,
                version.artifact_digest,
                version.source_revision,
                version.release_notes,
                version.resource_version,
                version.published_by,
                version.published_by_name,
                version.created_at,
                version.deprecation_cause,
                version.source_tag.as_ref().map(Storable::stored_json),
                version.package_id,
                version.republished_from,
                version.module_uuid,
                sort_key(version.number()),
            ],
        )?;
        self.add_source(&version.org_id, version.uuid, &content.module_source)?;
        self.execute(
            "INSERT INTO version_contents VALUES ($1, $2)",
            cells![version.uuid, content.stored_json()],
        )
    }

    /// Saves the only fields of a version that ever change.
    pub fn save_lifecycle(&mut self, version: &Version) -> Result<()> {
        self.execute(
            "UPDATE versions SET status = $2, revision = $3, generation = $4, deprecation_cause = $5
             WHERE uuid = $1",
            cells![
                version.uuid,
                version.lifecycle_status,
                version.resource_version,
                version.migration_generation,
                version.deprecation_cause,
            ],
        )
    }
}
