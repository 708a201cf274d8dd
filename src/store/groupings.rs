//! Projects and environment types: the two ways in which environments are grouped.

use super::Tx;
use super::cell::{Row, cells};
use crate::domain::environments::{EnvironmentType, Project};
use crate::domain::page::PageRequest;
use crate::domain::{Loadable, OrgId, Slug};
use crate::error::Result;

pub trait Grouping: Loadable {
    /// Its name in messages.
    const KIND: &str;
    const TABLE: &str;
    /// The column of `environments` that names it.
    const MEMBERSHIP: &str;

    fn id(&self) -> &Slug;
}

impl Grouping for Project {
    const KIND: &str = "project";
    const TABLE: &str = "projects";
    const MEMBERSHIP: &str = "project_id";

    fn id(&self) -> &Slug {
        &self.id
    }
}

impl Grouping for EnvironmentType {
    const KIND: &str = "environment type";
    const TABLE: &str = "environment_types";
    const MEMBERSHIP: &str = "environment_type";

    fn id(&self) -> &Slug {
        &self.id
    }
}

impl Tx<'_> {
    pub fn groupings<G: Grouping>(&mut self, org: &OrgId, page: &PageRequest) -> Result<Vec<G>> {
        let sql = format!(
            "SELECT record FROM {} WHERE org = $1 AND {}",
            G::TABLE,
            self.dialect().page_by("id")
        );
        self.all(&sql, cells![org, page.after(), page.probe()], Row::take_record)
    }

    pub fn grouping<G: Grouping>(&mut self, org: &OrgId, id: &Slug) -> Result<Option<G>> {
        self.first(
            &format!("SELECT record FROM {} WHERE org = $1 AND id = $2", G::TABLE),
            cells![org, id],
            Row::take_record,
        )
    }

    pub fn lock_grouping<G: Grouping>(&mut self, org: &OrgId, id: &Slug) -> Result<()> {
        self.lock(&format!("{} {org} {id}", G::KIND))
    }

    pub fn save_grouping<G: Grouping>(&mut self, org: &OrgId, record: &G) -> Result<()> {
        let sql = format!(
            "INSERT INTO {} VALUES ($1, $2, $3) ON CONFLICT (org, id) DO UPDATE SET record = $3",
            G::TABLE
        );
        self.execute(&sql, cells![org, record.id(), record.stored_json()])
    }

    pub fn delete_grouping<G: Grouping>(&mut self, org: &OrgId, id: &Slug) -> Result<()> {
        self.execute(
            &format!("DELETE FROM {} WHERE org = $1 AND id = $2", G::TABLE),
            cells![org, id],
        )
    }

    /// The name of some environment in it.
    pub fn member_of<G: Grouping>(&mut self, org: &OrgId, id: &Slug) -> Result<Option<String>> {
        let sql = format!(
            "SELECT project_id || '/' || id FROM environments
             WHERE org = $1 AND {} = $2 AND deleted_at IS NULL LIMIT 1",
            G::MEMBERSHIP
        );
        self.first(&sql, cells![org, id], |row| row.take())
    }
}
