//! Environments.

use uuid::Uuid;

use super::UnitOfWork;
use super::pins::PinChange;
use crate::domain::Slug;
use crate::domain::access::Permission;
use crate::domain::environments::{
    ACTIVE, ENVIRONMENT_DELETED, Environment, EnvironmentRef, EnvironmentType, EnvironmentUpdate,
    NewEnvironment, PinFilter, Project,
};
use crate::domain::page::{Page, PageRequest};
use crate::error::{Code, Error, Result};
use crate::store::EnvironmentRow;

impl UnitOfWork<'_, '_> {
    /// A caller without the permission there learns nothing, not even whether it exists.
    pub fn environment_for(
        &mut self,
        name: &EnvironmentRef,
        needed: Permission,
    ) -> Result<EnvironmentRow> {
        let Some(stored) = self.tx.environment(self.org, name)? else {
            Error::optional(self.project_for(&name.project, needed))?;
            return Err(Error::not_found("environment", name));
        };
        self.caller.require_in(needed, Some((&stored.environment).into()))?;
        Ok(stored)
    }

    /// The same by UUID. It may have been deleted.
    pub fn environment_by_uuid_for(
        &mut self,
        uuid: Uuid,
        needed: Permission,
    ) -> Result<EnvironmentRow> {
        let stored = self.tx.environment_by_uuid(self.org, uuid)?;
        self.caller
            .require_in(needed, stored.as_ref().map(|stored| (&stored.environment).into()))?;
        stored.ok_or_else(|| Error::not_found("environment", uuid))
    }

    pub fn environments(
        &mut self,
        project: &Slug,
        page: &PageRequest,
    ) -> Result<Page<Environment>> {
        self.project_for(project, Permission::EnvironmentRead)?;
        Ok(page.cut(self.tx.environments(self.org, project, page)?, |last| last.id.to_string()))
    }

    pub fn create_environment(
        &mut self,
        project: &Slug,
        new: &NewEnvironment,
    ) -> Result<Environment> {
        self.tx.lock_grouping::<Project>(self.org, project)?;
        let project = self.project_for(project, Permission::EnvironmentWrite)?;
        new.settings.problems().into_result()?;
        self.grouping_for_update::<EnvironmentType>(&new.env_type_id)?;
        let name = EnvironmentRef { project: project.id.clone(), id: new.id.clone() };
        if self.tx.environment(self.org, &name)?.is_some() {
            return Err(Error::new(
                Code::AlreadyExists,
                format!("environment {name} already exists"),
            )
            .hint("Use it, or choose another id."));
        }
        let environment = Environment {
            id: name.id,
            uuid: Uuid::now_v7(),
            project_id: project.id,
            project_uuid: project.uuid,
            env_type_id: new.env_type_id.clone(),
            display_name: new.settings.display_name.as_deref().unwrap_or(&new.id).to_owned(),
            labels: new.settings.labels.clone().unwrap_or_default(),
            status: ACTIVE.into(),
            status_message: None,
            runner_id: None,
            created_at: self.now,
            updated_at: self.now,
        };
        let stored = EnvironmentRow {
            environment,
            deleted_at: None,
            last_success: None,
            observed_at: None,
            origin: None,
        };
        self.tx.save_environment(self.org, &stored).map(|()| stored.environment)
    }

    pub fn update_environment(
        &mut self,
        name: &EnvironmentRef,
        update: &EnvironmentUpdate,
    ) -> Result<Environment> {
        let mut stored = self.environment_for(name, Permission::EnvironmentWrite)?;
        update.problems().into_result()?;
        let old = stored.environment;
        stored.environment = Environment {
            display_name: update.display_name.as_deref().map_or(old.display_name, str::to_owned),
            labels: update.labels.clone().unwrap_or(old.labels),
            updated_at: self.now,
            ..old
        };
        self.tx.save_environment(self.org, &stored).map(|()| stored.environment)
    }

    pub fn delete_environment(&mut self, name: &EnvironmentRef) -> Result<()> {
        let stored = self.environment_for(name, Permission::EnvironmentWrite)?;
        let its_pins =
            PinFilter { environment_uuid: Some(stored.environment.uuid), ..PinFilter::default() };
        for pin in self.tx.pins(self.org, its_pins)? {
            self.end_pin(
                pin,
                PinChange {
                    event_type: ENVIRONMENT_DELETED,
                    reason: ENVIRONMENT_DELETED,
                    bulk: None,
                },
            )?;
        }
        self.tx.save_environment(self.org, &EnvironmentRow { deleted_at: Some(self.now), ..stored })
    }
}
