use async_trait::async_trait;
use uuid::Uuid;

use super::Client;
use crate::domain::environments::{
    BulkCommand, BulkPreview, BulkResult, BulkSelection, DeleteOptions, Deployment, Environment,
    EnvironmentRef, EnvironmentType, EnvironmentTypeUpdate, EnvironmentUpdate, FleetRequest,
    FleetResolutions, NewDeployment, NewEnvironment, NewEnvironmentType, NewNote, NewPin,
    NewProject, Pin, PinEvent, PinFilter, Project, ProjectUpdate, Removal, ResolutionRequest,
    Resolutions, VersionInUse,
};
use crate::domain::page::{Page, PageRequest};
use crate::domain::versions::{Identification, IdentificationRequest};
use crate::domain::{Decision, DisplayName, IdempotencyKey as Key, ModuleRef, Slug};
use crate::error::Result;
use crate::orchestrator::{Environments, Orchestrator};

const PINS: &str = "/module-version-pins";

fn path(name: &EnvironmentRef) -> String {
    format!("/projects/{}/envs/{}", name.project, name.id)
}

impl Client {
    async fn own_path(&self, name: &EnvironmentRef, route: &str) -> Result<String> {
        self.require_our_server(route).await?;
        Ok(format!("{}/{route}", path(name)))
    }

    /// An upstream server wants the display name in every edit, changed or not.
    async fn display_name(
        &self,
        given: &Option<DisplayName>,
        stored: impl Future<Output = Result<String>>,
    ) -> Result<Option<DisplayName>> {
        if given.is_some() || self.store_uuid().await?.is_some() {
            return Ok(given.clone());
        }
        Ok(stored.await?.parse().ok())
    }
}

#[async_trait]
impl Environments for Client {
    async fn projects(&self, page: &PageRequest) -> Result<Page<Project>> {
        self.page("/projects", page).fetch().await
    }

    async fn project(&self, id: &Slug) -> Result<Project> {
        self.get(format!("/projects/{id}")).fetch().await
    }

    async fn create_project(&self, new: &NewProject) -> Result<Project> {
        let name = new.display_name.as_deref().unwrap_or(&new.id);
        let confirm = async {
            Ok(Some(self.project(&new.id).await?).filter(|found| found.display_name == name))
        };
        self.post("/projects").body(new).fetch_or_confirm(confirm).await
    }

    async fn update_project(&self, id: &Slug, update: &ProjectUpdate) -> Result<Project> {
        self.patch(format!("/projects/{id}")).body(update).fetch().await
    }

    async fn delete_project(&self, id: &Slug, options: DeleteOptions) -> Result<()> {
        self.delete(format!("/projects/{id}")).query(&options).remove().await
    }

    async fn environment_types(&self, page: &PageRequest) -> Result<Page<EnvironmentType>> {
        self.page("/env-types", page).fetch().await
    }

    async fn environment_type(&self, id: &Slug) -> Result<EnvironmentType> {
        self.get(format!("/env-types/{id}")).fetch().await
    }

    async fn create_environment_type(&self, new: &NewEnvironmentType) -> Result<EnvironmentType> {
        let is_production = new.settings.is_production.unwrap_or_default();
        let confirm = async {
            Ok(Some(self.environment_type(&new.id).await?)
                .filter(|found| found.is_production == is_production))
        };
        self.post("/env-types").body(new).fetch_or_confirm(confirm).await
    }

    async fn update_environment_type(
        &self,
        id: &Slug,
        update: &EnvironmentTypeUpdate,
    ) -> Result<EnvironmentType> {
        let stored = async { Ok(self.environment_type(id).await?.display_name) };
        let display_name = self.display_name(&update.display_name, stored).await?;
        self.patch(format!("/env-types/{id}"))
            .body(&EnvironmentTypeUpdate { display_name, ..*update })
            .fetch()
            .await
    }

    async fn delete_environment_type(&self, id: &Slug) -> Result<()> {
        self.delete(format!("/env-types/{id}")).remove().await
    }

    async fn environments(&self, project: &Slug, page: &PageRequest) -> Result<Page<Environment>> {
        self.page(format!("/projects/{project}/envs"), page).fetch().await
    }

    async fn environment(&self, name: &EnvironmentRef) -> Result<Environment> {
        self.get(path(name)).fetch().await
    }

    async fn create_environment(
        &self,
        project: &Slug,
        new: &NewEnvironment,
    ) -> Result<Environment> {
        let name = EnvironmentRef { project: project.clone(), id: new.id.clone() };
        let confirm = async {
            Ok(Some(self.environment(&name).await?)
                .filter(|found| found.env_type_id == new.env_type_id))
        };
        self.post(format!("/projects/{project}/envs")).body(new).fetch_or_confirm(confirm).await
    }

    async fn update_environment(
        &self,
        name: &EnvironmentRef,
        update: &EnvironmentUpdate,
    ) -> Result<Environment> {
        let stored = async { Ok(self.environment(name).await?.display_name) };
        let display_name = self.display_name(&update.display_name, stored).await?;
        self.patch(path(name))
            .body(&EnvironmentUpdate { display_name, ..update.clone() })
            .fetch()
            .await
    }

    async fn delete_environment(
        &self,
        name: &EnvironmentRef,
        options: DeleteOptions,
    ) -> Result<()> {
        self.delete(path(name)).query(&options).remove().await
    }

    async fn resolve(
        &self,
        name: &EnvironmentRef,
        request: &ResolutionRequest,
    ) -> Result<Resolutions> {
        self.post(self.own_path(name, "module-resolutions").await?).body(request).fetch().await
    }

    async fn resolve_fleet(&self, request: &FleetRequest) -> Result<FleetResolutions> {
        self.require_our_server("resolutions").await?;
        self.post("/module-resolutions").body(request).fetch().await
    }

    async fn identify(&self, request: &IdentificationRequest) -> Result<Vec<Identification>> {
        self.require_our_server("resolutions").await?;
        let found = self.post("/module-identifications").body(request).fetch().await;
        found.map_err(super::from_an_older_server)
    }

    async fn record_deployment(
        &self,
        name: &EnvironmentRef,
        new: &NewDeployment,
        key: &Key,
    ) -> Result<Deployment> {
        self.post(self.own_path(name, "module-deployments").await?).keyed(new, key).fetch().await
    }

    async fn deployments(
        &self,
        name: &EnvironmentRef,
        page: &PageRequest,
    ) -> Result<Page<Deployment>> {
        self.page(self.own_path(name, "module-deployments").await?, page).fetch().await
    }

    async fn versions_in_use(&self, module: Option<&ModuleRef>) -> Result<Vec<VersionInUse>> {
        self.require_our_server("list of what environments run").await?;
        self.get("/module-adoption")
            .query(&[("module", module)])
            .fetch()
            .await
            .map_err(super::from_an_older_server)
    }

    async fn pins(&self, filter: PinFilter) -> Result<Vec<Pin>> {
        self.get(PINS).query(&filter).fetch().await
    }

    async fn pin(&self, id: Uuid) -> Result<Pin> {
        self.get(format!("{PINS}/{id}")).fetch().await
    }

    async fn pin_events(&self, id: Uuid) -> Result<Vec<PinEvent>> {
        self.get(format!("{PINS}/{id}/events")).fetch().await
    }

    async fn create_pin(&self, new: &NewPin, key: &Key) -> Result<Pin> {
        self.post(PINS).keyed(new, key).fetch().await
    }

    async fn remove_pin(
        &self,
        id: Uuid,
        removal: Removal,
        decision: &Decision,
        key: &Key,
    ) -> Result<Pin> {
        self.post(format!("{PINS}/{id}/actions/{removal}")).keyed(decision, key).fetch().await
    }

    async fn add_pin_note(&self, id: Uuid, note: &NewNote, key: &Key) -> Result<PinEvent> {
        self.post(format!("{PINS}/{id}/notes")).keyed(note, key).fetch().await
    }

    async fn preview_bulk(&self, selection: &BulkSelection) -> Result<BulkPreview> {
        self.post(format!("{PINS}/bulk-preview")).body(selection).fetch().await
    }

    async fn run_bulk(&self, command: &BulkCommand, key: &Key) -> Result<BulkResult> {
        self.post(format!("{PINS}/bulk")).keyed(command, key).fetch().await
    }
}
