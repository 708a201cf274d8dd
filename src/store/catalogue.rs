use jiff::Timestamp;
use uuid::Uuid;

use super::Tx;
use super::cell::{Row, cells};
use crate::domain::access::Actor;
use crate::domain::catalogue::{CatalogueStatus, Entry};
use crate::domain::overview::{Change, TimelineEntry};
use crate::domain::versions::{DefaultPointers, Incident, ModuleState};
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
        let sql = |by| format!("SELECT {COLUMNS} FROM modules WHERE org = $1 AND {by} = $2 {lock}");
        // A slug may look like a UUID, so it is tried first.
        match (self.first(&sql("slug"), cells![org, module], read)?, module.uuid()) {
            (None, Some(uuid)) => self.first(&sql("uuid"), cells![org, uuid], read),
            (found, _) => Ok(found),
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
