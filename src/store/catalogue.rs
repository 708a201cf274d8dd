use std::sync::LazyLock;

use itertools::Itertools;
use jiff::Timestamp;
use uuid::Uuid;

use super::cell::{Row, cells};
use super::{Tx, versions};
use crate::domain::access::Actor;
use crate::domain::catalogue::{CatalogueStatus, Entry};
use crate::domain::overview::{Change, TimelineEntry};
use crate::domain::versions::{DefaultPointers, Incident, ModuleState, Status};
use crate::domain::{ModuleRef, OrgId, Reason, Slug, Storable};
use crate::error::Result;

/// A catalogue entry with what it does not show of the module's Defaults.
#[derive(Clone, Debug, PartialEq)]
pub struct ModuleRow {
    pub entry: Entry,
    pub latest_default: Option<Uuid>,
    pub predecessor: Option<Uuid>,
    pub incidents: Vec<Incident>,
}

impl From<&ModuleState> for ModuleRow {
    fn from(state: &ModuleState) -> Self {
        Self {
            entry: state.entry.clone(),
            latest_default: state.pointers().latest,
            predecessor: state.predecessor_uuid,
            incidents: state.incidents.clone(),
        }
    }
}

impl ModuleRow {
    pub fn pointers(&self) -> DefaultPointers {
        DefaultPointers {
            current: self.entry.current_default_version_uuid,
            previous: self.entry.previous_default_version_uuid,
            latest: self.latest_default,
            predecessor: self.predecessor,
        }
    }
}

#[derive(Clone, Copy)]
pub enum CatalogueSubject<'a> {
    Module(Uuid),
    ResourceType(&'a Slug),
}

impl CatalogueSubject<'_> {
    fn kind(self) -> &'static str {
        match self {
            Self::Module(_) => "module",
            Self::ResourceType(_) => "resource_type",
        }
    }

    fn key(self) -> String {
        match self {
            Self::Module(uuid) => format!("{} {uuid}", self.kind()),
            Self::ResourceType(id) => format!("{} {id}", self.kind()),
        }
    }
}

/// The audit record of an archive or an unarchive.
pub struct CatalogueEvent<'a> {
    pub subject: CatalogueSubject<'a>,
    pub status: CatalogueStatus,
    pub actor: &'a Actor,
    pub reason: &'a Reason,
    pub at: Timestamp,
}

const COLUMNS: &str = "org, uuid, slug, metadata, resource_type, status, revision, current_default,
    previous_default, promotions, created_at, archival, latest_default, predecessor, incidents";

fn read(row: &mut Row) -> Result<ModuleRow> {
    let entry = Entry {
        org_id: row.take()?,
        uuid: row.take()?,
        slug: row.take()?,
        metadata: row.take_record()?,
        resource_type: row.take()?,
        status: row.take()?,
        resource_version: row.take()?,
        current_default_version_uuid: row.take()?,
        previous_default_version_uuid: row.take()?,
        managed_default_generation: row.take()?,
        created_at: row.take()?,
        archival: row.take_record()?,
    };
    Ok(ModuleRow {
        entry,
        latest_default: row.take()?,
        predecessor: row.take()?,
        incidents: row.take_record()?,
    })
}

impl Tx<'_> {
    pub fn modules(&mut self, org: &OrgId) -> Result<Vec<ModuleRow>> {
        self.all(&format!("SELECT {COLUMNS} FROM modules WHERE org = $1"), cells![org], read)
    }

    pub fn organisations(&mut self) -> Result<Vec<OrgId>> {
        self.all("SELECT DISTINCT org FROM resource_types", &[], |row| row.take())
    }

    pub fn module(&mut self, org: &OrgId, module: &ModuleRef) -> Result<Option<ModuleRow>> {
        self.find_module(org, module, "")
    }

    /// Every command on a module's versions starts here, which makes them take turns.
    pub fn module_for_update(
        &mut self,
        org: &OrgId,
        module: &ModuleRef,
    ) -> Result<Option<ModuleRow>> {
        self.find_module(org, module, self.dialect().for_update)
    }

    fn find_module(
        &mut self,
        org: &OrgId,
        module: &ModuleRef,
        lock: &str,
    ) -> Result<Option<ModuleRow>> {
        let sql =
            |by: &str| format!("SELECT {COLUMNS} FROM modules WHERE org = $1 AND {by} = $2 {lock}");
        Ok(self.by_slug_or_uuid(org, module, sql, read)?.pop())
    }

    /// In one statement, so it needs no transaction.
    pub fn module_state(&mut self, org: &OrgId, module: &ModuleRef) -> Result<Option<ModuleState>> {
        static SELECT: LazyLock<String> = LazyLock::new(|| {
            let of = |table, columns: &str| {
                columns.split(',').map(|it| format!("{table}.{}", it.trim())).join(", ")
            };
            format!(
                "SELECT {}, v.uuid, {} FROM modules m LEFT JOIN versions v ON v.uuid IN (
                     m.latest_default, m.predecessor,
                     (SELECT uuid FROM versions WHERE module_uuid = m.uuid AND status = 'proposed'))
                 WHERE m.org = $1",
                of("m", COLUMNS),
                of("v", versions::COLUMNS)
            )
        });
        let with_version = |row: &mut Row| {
            let module = read(row)?;
            let version = row.take::<Option<Uuid>>()?.map(|_| versions::read(&module.entry, row));
            Ok((module, version.transpose()?))
        };
        let (rows, versions): (Vec<_>, Vec<_>) = self
            .by_slug_or_uuid(
                org,
                module,
                |by| format!("{} AND m.{by} = $2", *SELECT),
                with_version,
            )?
            .into_iter()
            .unzip();
        let versions = versions.iter().flatten();
        let with_uuid = |uuid| versions.clone().find(|it| Some(it.uuid) == uuid).cloned();
        Ok(rows.into_iter().next().map(|row| ModuleState {
            latest_default: with_uuid(row.latest_default),
            predecessor: with_uuid(row.predecessor),
            predecessor_uuid: row.predecessor,
            proposed: versions.clone().find(|it| it.lifecycle_status == Status::Proposed).cloned(),
            entry: row.entry,
            incidents: row.incidents,
        }))
    }

    /// A slug may look like a UUID, so it is tried first.
    fn by_slug_or_uuid<T>(
        &mut self,
        org: &OrgId,
        module: &ModuleRef,
        sql: impl Fn(&str) -> String,
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let found = self.all(&sql("slug"), cells![org, module], &read)?;
        match module.uuid().filter(|_| found.is_empty()) {
            Some(uuid) => self.all(&sql("uuid"), cells![org, uuid], read),
            None => Ok(found),
        }
    }

    pub fn save_module(&mut self, row: &ModuleRow) -> Result<()> {
        let ModuleRow { entry, latest_default, predecessor, incidents } = row;
        let sql = format!(
            "INSERT INTO modules ({COLUMNS})
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
             ON CONFLICT (uuid) DO UPDATE SET metadata = $4, status = $6, revision = $7,
                 current_default = $8, previous_default = $9, promotions = $10, archival = $12,
                 latest_default = $13, predecessor = $14, incidents = $15"
        );
        self.execute(
            &sql,
            cells![
                entry.org_id,
                entry.uuid,
                entry.slug,
                entry.metadata.stored_json(),
                entry.resource_type,
                entry.status,
                entry.resource_version,
                entry.current_default_version_uuid,
                entry.previous_default_version_uuid,
                entry.managed_default_generation,
                entry.created_at,
                entry.archival.stored_json(),
                latest_default,
                predecessor,
                incidents.stored_json(),
            ],
        )
    }

    pub fn delete_module(&mut self, uuid: Uuid) -> Result<()> {
        self.execute("DELETE FROM repository_aliases WHERE module_uuid = $1", cells![uuid])?;
        self.execute("DELETE FROM modules WHERE uuid = $1", cells![uuid])
    }

    pub fn add_catalogue_event(&mut self, org: &OrgId, event: &CatalogueEvent<'_>) -> Result<()> {
        let CatalogueEvent { subject, status, actor, reason, at } = event;
        let happened = if *status == CatalogueStatus::Archived { "archived" } else { "unarchived" };
        let event_type = format!("{}.{happened}", subject.kind());
        self.execute(
            "INSERT INTO catalogue_events
                 (org, subject, event_type, actor, actor_name, reason, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7)",
            cells![org, subject.key(), event_type, actor.uuid, actor.name, reason, at],
        )
    }

    /// Each time that it was archived or unarchived, newest first.
    pub fn catalogue_history(
        &mut self,
        org: &OrgId,
        subject: CatalogueSubject<'_>,
    ) -> Result<Vec<TimelineEntry>> {
        let sql = "SELECT event_type, actor_name, reason, created_at FROM catalogue_events
                   WHERE org = $1 AND subject = $2 ORDER BY sequence DESC";
        self.all(sql, cells![org, subject.key()], |row| {
            let archived = row.take::<String>()?.ends_with(".archived");
            let status = if archived { CatalogueStatus::Archived } else { CatalogueStatus::Active };
            let (actor_name, reason, at) = (row.take()?, row.take()?, row.take()?);
            Ok(TimelineEntry { change: Change::Catalogue(status), actor_name, reason, at })
        })
    }
}
