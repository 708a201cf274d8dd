//! A permission that a token may hold on one project or environment is checked inside the
//! transaction, by the `…_for` method that loads the object.

use async_trait::async_trait;
use uuid::Uuid;

use crate::domain::access::Permission as P;
use crate::domain::environments::{
    BulkCommand, BulkPreview, BulkResult, BulkSelection, DeleteOptions, Deployment, Environment,
    EnvironmentRef, EnvironmentType, EnvironmentTypeUpdate, EnvironmentUpdate, FleetRequest,
    FleetResolutions, NewDeployment, NewEnvironment, NewEnvironmentType, NewNote, NewPin,
    NewProject, Pin, PinEvent, PinFilter, Project, ProjectUpdate, Removal, ResolutionRequest,
    Resolutions, VersionInUse,
};
use crate::domain::page::{Page, PageRequest};
use crate::domain::versions::{Identification, IdentificationRequest};
use crate::domain::{Decision, IdempotencyKey as Key, ModuleRef, Slug};
use crate::engine::Engine;
use crate::error::Result;
use crate::orchestrator::Environments;

#[async_trait]
impl Environments for Engine {
    async fn projects(&self, page: &PageRequest) -> Result<Page<Project>> {
        self.authorise([P::ProjectRead])?.read(|work| work.groupings(page))
    }

    async fn project(&self, id: &Slug) -> Result<Project> {
        self.read(|work| work.project_for(id, P::ProjectRead))
    }

    async fn create_project(&self, new: &NewProject) -> Result<Project> {
        self.authorise([P::ProjectWrite])?.write(|work| work.create_project(new))
    }

    async fn update_project(&self, id: &Slug, update: &ProjectUpdate) -> Result<Project> {
        self.write(|work| work.update_project(id, update))
    }

    async fn delete_project(&self, id: &Slug, _: DeleteOptions) -> Result<()> {
        self.authorise([P::ProjectWrite])?.write(|work| work.delete_grouping::<Project>(id))
    }

    async fn environment_types(&self, page: &PageRequest) -> Result<Page<EnvironmentType>> {
        self.authorise([P::EnvironmentTypeRead])?.read(|work| work.groupings(page))
    }

    async fn environment_type(&self, id: &Slug) -> Result<EnvironmentType> {
        self.authorise([P::EnvironmentTypeRead])?.read(|work| work.grouping(id))
    }

    async fn create_environment_type(&self, new: &NewEnvironmentType) -> Result<EnvironmentType> {
        self.authorise([P::EnvironmentTypeWrite])?.write(|work| work.create_environment_type(new))
    }

    async fn update_environment_type(
        &self,
        id: &Slug,
        update: &EnvironmentTypeUpdate,
    ) -> Result<EnvironmentType> {
        self.authorise([P::EnvironmentTypeWrite])?
            .write(|work| work.update_environment_type(id, update))
    }

    async fn delete_environment_type(&self, id: &Slug) -> Result<()> {
        self.authorise([P::EnvironmentTypeWrite])?
            .write(|work| work.delete_grouping::<EnvironmentType>(id))
    }

    async fn environments(&self, project: &Slug, page: &PageRequest) -> Result<Page<Environment>> {
        self.read(|work| work.environments(project, page))
    }

    async fn environment(&self, name: &EnvironmentRef) -> Result<Environment> {
        self.read(|work| Ok(work.environment_for(name, P::EnvironmentRead)?.environment))
    }

    async fn create_environment(
        &self,
        project: &Slug,
        new: &NewEnvironment,
    ) -> Result<Environment> {
        self.write(|work| work.create_environment(project, new))
    }

    async fn update_environment(
        &self,
        name: &EnvironmentRef,
        update: &EnvironmentUpdate,
    ) -> Result<Environment> {
        self.write(|work| work.update_environment(name, update))
    }

    async fn delete_environment(&self, name: &EnvironmentRef, _: DeleteOptions) -> Result<()> {
        self.write(|work| work.delete_environment(name))
    }

    async fn resolve(
        &self,
        name: &EnvironmentRef,
        request: &ResolutionRequest,
    ) -> Result<Resolutions> {
        self.read(|work| work.resolve(name, request))
    }

    async fn resolve_fleet(&self, request: &FleetRequest) -> Result<FleetResolutions> {
        self.caller.require_somewhere(P::VersionRead)?;
        self.read(|work| work.resolve_fleet(request))
    }

    async fn identify(&self, request: &IdentificationRequest) -> Result<Vec<Identification>> {
        self.caller.require_somewhere(P::VersionRead)?;
        self.read(|work| work.identify(request))
    }

    async fn record_deployment(
        &self,
        name: &EnvironmentRef,
        new: &NewDeployment,
        key: &Key,
    ) -> Result<Deployment> {
        self.write(|work| {
            let stored = work.environment_for(name, P::DeploymentWrite)?;
            // By UUID, so that an environment made anew under the same name starts afresh.
            let keyed = self.keyed(format!("deploy {}", stored.environment.uuid), key, new);
            work.once(&keyed, |work| work.record_deployment(stored, new))
        })
    }

    async fn deployments(
        &self,
        name: &EnvironmentRef,
        page: &PageRequest,
    ) -> Result<Page<Deployment>> {
        self.read(|work| work.deployments(name, page))
    }

    async fn versions_in_use(&self, module: Option<&ModuleRef>) -> Result<Vec<VersionInUse>> {
        self.authorise([P::VersionRead])?.read(|work| work.versions_in_use(module))
    }

    async fn pins(&self, filter: PinFilter) -> Result<Vec<Pin>> {
        self.read(|work| work.pins(filter))
    }

    async fn pin(&self, id: Uuid) -> Result<Pin> {
        self.read(|work| work.pin_for(id, P::VersionRead))
    }

    async fn pin_events(&self, id: Uuid) -> Result<Vec<PinEvent>> {
        self.read(|work| work.pin_for(id, P::VersionRead).and_then(|_| work.tx.pin_events(id)))
    }

    async fn create_pin(&self, new: &NewPin, key: &Key) -> Result<Pin> {
        let keyed =
            self.keyed(format!("pin {} {}", new.environment_uuid, new.module_uuid), key, new);
        self.write(|work| {
            let stored = work.authorise_pin(new)?;
            work.once(&keyed, |work| work.create_pin(&stored, new))
        })
    }

    async fn remove_pin(
        &self,
        id: Uuid,
        removal: Removal,
        decision: &Decision,
        key: &Key,
    ) -> Result<Pin> {
        let keyed = self.keyed(format!("{removal} {id}"), key, decision);
        self.write(|work| {
            let pin = work.pin_for(id, P::Unpin)?;
            work.once(&keyed, |work| work.remove_pin(pin, removal, decision))
        })
    }

    async fn add_pin_note(&self, id: Uuid, note: &NewNote, key: &Key) -> Result<PinEvent> {
        let keyed = self.keyed(format!("note {id} {}", self.caller.actor.uuid), key, note);
        self.write(|work| {
            let pin = work.pin_for(id, P::PinNote)?;
            work.once(&keyed, |work| work.add_pin_note(&pin, note))
        })
    }

    async fn preview_bulk(&self, selection: &BulkSelection) -> Result<BulkPreview> {
        self.caller.require_somewhere(selection.action.permission())?;
        self.read(|work| work.preview_bulk(selection))
    }

    async fn run_bulk(&self, command: &BulkCommand, key: &Key) -> Result<BulkResult> {
        let selection = &command.selection;
        self.caller.require_somewhere(selection.action.permission())?;
        let keyed = self.keyed(
            format!("bulk {} {}", selection.action, selection.module_uuid),
            key,
            command,
        );
        self.write(|work| {
            let mut replayed = true;
            let result = work.once(&keyed, |work| {
                replayed = false;
                work.run_bulk(command)
            })?;
            if replayed {
                work.authorise_bulk_replay(selection, &result)?;
            }
            Ok(result)
        })
    }
}
