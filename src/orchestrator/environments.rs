use async_trait::async_trait;
use uuid::Uuid;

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
use crate::error::Result;

/// The half of an [`Orchestrator`](super::Orchestrator) that knows where versions run.
#[async_trait]
pub trait Environments: Send + Sync {
    async fn projects(&self, page: &PageRequest) -> Result<Page<Project>>;
    async fn project(&self, id: &Slug) -> Result<Project>;
    async fn create_project(&self, new: &NewProject) -> Result<Project>;
    async fn update_project(&self, id: &Slug, update: &ProjectUpdate) -> Result<Project>;
    async fn delete_project(&self, id: &Slug, options: DeleteOptions) -> Result<()>;

    async fn environment_types(&self, page: &PageRequest) -> Result<Page<EnvironmentType>>;
    async fn environment_type(&self, id: &Slug) -> Result<EnvironmentType>;
    async fn create_environment_type(&self, new: &NewEnvironmentType) -> Result<EnvironmentType>;
    async fn update_environment_type(
        &self,
        id: &Slug,
        update: &EnvironmentTypeUpdate,
    ) -> Result<EnvironmentType>;
    async fn delete_environment_type(&self, id: &Slug) -> Result<()>;

    async fn environments(&self, project: &Slug, page: &PageRequest) -> Result<Page<Environment>>;
    async fn environment(&self, name: &EnvironmentRef) -> Result<Environment>;
    async fn create_environment(&self, project: &Slug, new: &NewEnvironment)
    -> Result<Environment>;
    async fn update_environment(
        &self,
        name: &EnvironmentRef,
        update: &EnvironmentUpdate,
    ) -> Result<Environment>;
    /// Also removes its pins. Its deployments stay on record.
    async fn delete_environment(&self, name: &EnvironmentRef, options: DeleteOptions)
    -> Result<()>;

    /// Writes nothing.
    async fn resolve(
        &self,
        name: &EnvironmentRef,
        request: &ResolutionRequest,
    ) -> Result<Resolutions>;
    /// The same for many environments, which need not exist yet.
    async fn resolve_fleet(&self, request: &FleetRequest) -> Result<FleetResolutions>;
    /// Which version each source is, in the same order.
    async fn identify(&self, request: &IdentificationRequest) -> Result<Vec<Identification>>;

    /// Records a fact, so it accepts versions that `resolve` would refuse.
    async fn record_deployment(
        &self,
        name: &EnvironmentRef,
        new: &NewDeployment,
        key: &Key,
    ) -> Result<Deployment>;
    /// Newest first.
    async fn deployments(
        &self,
        name: &EnvironmentRef,
        page: &PageRequest,
    ) -> Result<Page<Deployment>>;

    /// What each environment runs or is pinned to, of one module or of all. Only our engine knows.
    async fn versions_in_use(&self, module: Option<&ModuleRef>) -> Result<Vec<VersionInUse>>;

    /// Newest first.
    async fn pins(&self, filter: PinFilter) -> Result<Vec<Pin>>;
    async fn pin(&self, id: Uuid) -> Result<Pin>;
    /// Oldest first.
    async fn pin_events(&self, id: Uuid) -> Result<Vec<PinEvent>>;
    async fn create_pin(&self, new: &NewPin, key: &Key) -> Result<Pin>;
    async fn remove_pin(
        &self,
        id: Uuid,
        removal: Removal,
        decision: &Decision,
        key: &Key,
    ) -> Result<Pin>;
    async fn add_pin_note(&self, id: Uuid, note: &NewNote, key: &Key) -> Result<PinEvent>;
    async fn preview_bulk(&self, selection: &BulkSelection) -> Result<BulkPreview>;
    async fn run_bulk(&self, command: &BulkCommand, key: &Key) -> Result<BulkResult>;
}
