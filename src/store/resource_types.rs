use super::Tx;
use super::cell::{Row, cells};
use crate::domain::catalogue::ResourceType;
use crate::domain::page::PageRequest;
use crate::domain::{OrgId, Storable};
use crate::error::Result;

const SELECT: &str = "SELECT interface, status, revision, created_at, archival FROM resource_types";

fn read(row: &mut Row) -> Result<ResourceType> {
    Ok(ResourceType {
        interface: row.take_record()?,
        built_in: false,
        catalogue_status: row.take()?,
        resource_version: row.take()?,
        created_at: row.take()?,
        archival: row.take_record()?,
    })
}

impl Tx<'_> {
    pub fn resource_types(&mut self, org: &OrgId, page: &PageRequest) -> Result<Vec<ResourceType>> {
        let sql = format!("{SELECT} WHERE org = $1 AND {}", self.dialect().page_by("id"));
        self.all(&sql, cells![org, page.after(), page.probe()], read)
    }

    pub fn resource_type(&mut self, org: &OrgId, id: &str) -> Result<Option<ResourceType>> {
        self.first(&format!("{SELECT} WHERE org = $1 AND id = $2"), cells![org, id], read)
    }

    pub fn lock_resource_type(&mut self, org: &OrgId, id: &str) -> Result<()> {
        self.lock(&format!("resource type {org} {id}"))
    }

    pub fn save_resource_type(&mut self, org: &OrgId, record: &ResourceType) -> Result<()> {
        self.execute(
            "INSERT INTO resource_types (org, id, interface, status, revision, created_at, archival)
             VALUES ($1, $2, $3, $4, $5, $6, $7)
             ON CONFLICT (org, id) DO UPDATE SET status = $4, revision = $5, archival = $7",
            cells![
                org,
                record.interface.id,
                record.interface.stored_json(),
                record.catalogue_status,
                record.resource_version,
                record.created_at,
                record.archival.stored_json(),
            ],
        )
    }

    pub fn delete_resource_type(&mut self, org: &OrgId, id: &str) -> Result<()> {
        self.execute("DELETE FROM resource_types WHERE org = $1 AND id = $2", cells![org, id])
    }

    /// The slug of some module of this type.
    pub fn module_of_type(&mut self, org: &OrgId, id: &str) -> Result<Option<String>> {
        let sql = "SELECT slug FROM modules WHERE org = $1 AND resource_type = $2 LIMIT 1";
        self.first(sql, cells![org, id], |row| row.take())
    }

    pub fn keep_type_for_history(&mut self, org: &OrgId, id: &str) -> Result<()> {
        let sql = "INSERT INTO types_in_history VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.execute(sql, cells![org, id])
    }

    pub fn is_type_in_history(&mut self, org: &OrgId, id: &str) -> Result<bool> {
        self.exists("SELECT id FROM types_in_history WHERE org = $1 AND id = $2", cells![org, id])
    }
}
