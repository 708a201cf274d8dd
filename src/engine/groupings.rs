//! Projects and environment types.

use uuid::Uuid;

use super::UnitOfWork;
use crate::domain::Slug;
use crate::domain::access::Permission;
use crate::domain::environments::{
    ACTIVE, EnvironmentType, EnvironmentTypeUpdate, NewEnvironmentType, NewProject, Project,
    ProjectUpdate,
};
use crate::domain::page::{Page, PageRequest};
use crate::error::{Code, Error, Result};
use crate::store::Grouping;

impl UnitOfWork<'_, '_> {
    pub fn groupings<G: Grouping>(&mut self, page: &PageRequest) -> Result<Page<G>> {
        Ok(page.cut(self.tx.groupings(self.org, page)?, |last: &G| last.id().to_string()))
    }

    pub fn grouping<G: Grouping>(&mut self, id: &Slug) -> Result<G> {
        self.tx.grouping(self.org, id)?.ok_or_else(|| Error::not_found(G::KIND, id))
    }

    pub fn grouping_for_update<G: Grouping>(&mut self, id: &Slug) -> Result<G> {
        self.tx.lock_grouping::<G>(self.org, id)?;
        self.grouping(id)
    }

    /// A caller without the permission there learns nothing, not even whether it exists.
    pub fn project_for(&mut self, id: &Slug, needed: Permission) -> Result<Project> {
        let found = self.grouping::<Project>(id);
        self.caller.require_in(needed, found.as_ref().ok().map(Into::into))?;
        found
    }

    fn add<G: Grouping>(&mut self, record: G) -> Result<G> {
        if Error::optional(self.grouping_for_update::<G>(record.id()))?.is_some() {
            return Err(Error::new(
                Code::AlreadyExists,
                format!("{} {} already exists", G::KIND, record.id()),
            )
            .hint("Use it, or choose another id."));
        }
        self.tx.save_grouping(self.org, &record).map(|()| record)
    }

    pub fn delete_grouping<G: Grouping>(&mut self, id: &Slug) -> Result<()> {
        self.grouping_for_update::<G>(id)?;
        match self.tx.member_of::<G>(self.org, id)? {
            None => self.tx.delete_grouping::<G>(self.org, id),
            Some(member) => Err(Error::new(
                Code::InUse,
                format!("{} {id} still has environments, such as {member}", G::KIND),
            )
            .hint("Delete them first.")),
        }
    }

    pub fn create_project(
        &mut self,
        NewProject { id, display_name }: &NewProject,
    ) -> Result<Project> {
        self.add(Project {
            id: id.clone(),
            uuid: Uuid::now_v7(),
            display_name: display_name.as_deref().unwrap_or(id).to_owned(),
            status: ACTIVE.into(),
            created_at: self.now,
            updated_at: self.now,
        })
    }

    pub fn update_project(&mut self, id: &Slug, update: &ProjectUpdate) -> Result<Project> {
        self.tx.lock_grouping::<Project>(self.org, id)?;
        let project = self.project_for(id, Permission::ProjectWrite)?;
        let project = Project {
            display_name: update.display_name.to_string(),
            updated_at: self.now,
            ..project
        };
        self.tx.save_grouping(self.org, &project).map(|()| project)
    }

    pub fn create_environment_type(
        &mut self,
        NewEnvironmentType { id, settings }: &NewEnvironmentType,
    ) -> Result<EnvironmentType> {
        self.add(EnvironmentType {
            id: id.clone(),
            uuid: Uuid::now_v7(),
            display_name: settings.display_name.as_deref().unwrap_or(id).to_owned(),
            is_production: settings.is_production.unwrap_or_default(),
            created_at: self.now,
        })
    }

    pub fn update_environment_type(
        &mut self,
        id: &Slug,
        update: &EnvironmentTypeUpdate,
    ) -> Result<EnvironmentType> {
        let mut record: EnvironmentType = self.grouping_for_update(id)?;
        record.display_name =
            update.display_name.as_deref().map_or(record.display_name, str::to_owned);
        record.is_production = update.is_production.unwrap_or(record.is_production);
        self.tx.save_grouping(self.org, &record).map(|()| record)
    }
}
