//! Projects, environments, and what they run.

use super::*;
use crate::domain::Slug;
use crate::domain::access::Permission::*;
use crate::domain::environments::{
    AdoptionFilter, CatalogueSummary, DeleteOptions, Deployment, Environment, EnvironmentOrigin,
    EnvironmentRef, EnvironmentType, EnvironmentTypeUpdate, EnvironmentUpdate, FleetRequest,
    FleetResolutions, NewDeployment, NewEnvironment, NewEnvironmentType, NewProject, NewScan,
    Project, ProjectUpdate, ResolutionRequest, Resolutions, VersionInUse,
};
use crate::domain::evidence::{Identification, IdentificationRequest};
use crate::domain::versions::{Declarations, Scan};

query_parameters!(DeleteOptions {
    force: "force" as boolean,
    delete_rules: "deleteRules" as boolean
});
query_parameters!(AdoptionFilter { module: "module" as string });

operations! {
    struct ListProjects "List projects": GET "/projects" => OK
    fn projects(#[InQuery] page: &PageRequest) -> Page<Project>;
    requires all([ProjectRead]);
    runs |engine| engine.read(|work| work.groupings(page));

    struct CreateProject "Create a project": POST "/projects" => CREATED
    fn create_project(#[InBody] new: &NewProject) -> Project;
    requires all([ProjectWrite]);
    locks [&new.id];
    runs |engine| engine.write(|work| work.create_project(new));
    effect |it| {
        let name = new.display_name.as_deref().unwrap_or(&new.id);
        Some(it.project(&new.id).await?).filter(|found| found.display_name == name)
    };

    struct ReadProject "Read a project": GET "/projects/{project}" => OK
    fn project(#[InPath] project: &Slug) -> Project;
    requires scoped(ProjectRead);
    runs |engine| engine.read(|work| work.project_for(project, ProjectRead));

    struct UpdateProject "Rename a project": PATCH "/projects/{project}" => OK
    fn update_project(#[InPath] project: &Slug, #[InBody] update: &ProjectUpdate) -> Project;
    requires scoped(ProjectWrite);
    locks [project];
    runs |engine| engine.write(|work| work.update_project(project, update));

    struct DeleteProject "Delete a project": DELETE "/projects/{project}" => NO_CONTENT
    fn delete_project(#[InPath] project: &Slug, #[InQuery] options: DeleteOptions) -> ();
    requires all([ProjectWrite]);
    locks [project];
    runs |engine| engine.write(|work| work.delete_grouping::<Project>(project));

    struct ListEnvironmentTypes "List environment types": GET "/env-types" => OK
    fn environment_types(#[InQuery] page: &PageRequest) -> Page<EnvironmentType>;
    requires all([EnvironmentTypeRead]);
    runs |engine| engine.read(|work| work.groupings(page));

    struct CreateEnvironmentType "Create an environment type": POST "/env-types" => CREATED
    fn create_environment_type(#[InBody] new: &NewEnvironmentType) -> EnvironmentType;
    requires all([EnvironmentTypeWrite]);
    locks [&new.id];
    runs |engine| engine.write(|work| work.create_environment_type(new));
    effect |it| {
        let is_production = new.settings.is_production.unwrap_or_default();
        Some(it.environment_type(&new.id).await?).filter(|found| found.is_production == is_production)
    };

    struct ReadEnvironmentType "Read an environment type": GET "/env-types/{id}" => OK
    fn environment_type(#[InPath] id: &Slug) -> EnvironmentType;
    requires all([EnvironmentTypeRead]);
    runs |engine| engine.read(|work| work.grouping(id));

    struct UpdateEnvironmentType "Edit an environment type": PATCH "/env-types/{id}" => OK
    fn update_environment_type(#[InPath] id: &Slug, #[InBody] update: &EnvironmentTypeUpdate) -> EnvironmentType;
    requires all([EnvironmentTypeWrite]);
    locks [id];
    runs |engine| engine.write(|work| work.update_environment_type(id, update));

    struct DeleteEnvironmentType "Delete an environment type": DELETE "/env-types/{id}" => NO_CONTENT
    fn delete_environment_type(#[InPath] id: &Slug) -> ();
    requires all([EnvironmentTypeWrite]);
    locks [id];
    runs |engine| engine.write(|work| work.delete_grouping::<EnvironmentType>(id));

    struct ListEnvironments "List environments": GET "/projects/{project}/envs" => OK
    fn environments(#[InPath] project: &Slug, #[InQuery] page: &PageRequest) -> Page<Environment>;
    requires scoped(EnvironmentRead);
    runs |engine| engine.read(|work| work.environments(project, page));

    struct CreateEnvironment "Create an environment": POST "/projects/{project}/envs" => CREATED
    fn create_environment(#[InPath] project: &Slug, #[InBody] new: &NewEnvironment) -> Environment;
    requires scoped(EnvironmentWrite);
    locks [format!("{project}/{}", new.id)];
    runs |engine| engine.write(|work| work.create_environment(project, new));
    effect |it| {
        let name = EnvironmentRef { project: project.clone(), id: new.id.clone() };
        Some(it.environment(&name).await?).filter(|found| found.env_type_id == new.env_type_id)
    };

    struct ReadEnvironment "Read an environment": GET "/projects/{project}/envs/{env}" => OK
    fn environment(#[InPath] name: &EnvironmentRef) -> Environment;
    requires scoped(EnvironmentRead);
    runs |engine| engine.read(|work| Ok(work.environment_for(name, EnvironmentRead)?.environment));

    struct UpdateEnvironment "Edit an environment": PATCH "/projects/{project}/envs/{env}" => OK
    fn update_environment(#[InPath] name: &EnvironmentRef, #[InBody] update: &EnvironmentUpdate) -> Environment;
    requires scoped(EnvironmentWrite);
    locks [name];
    runs |engine| engine.write(|work| work.update_environment(name, update));

    struct DeleteEnvironment "Delete an environment": DELETE "/projects/{project}/envs/{env}" => NO_CONTENT
    /// Also removes its pins. Its deployments stay on record.
    fn delete_environment(#[InPath] name: &EnvironmentRef, #[InQuery] options: DeleteOptions) -> ();
    requires scoped(EnvironmentWrite);
    locks [name];
    runs |engine| engine.write(|work| work.delete_environment(name));

    struct ResolveVersions "Ask what an environment may run":
        POST "/projects/{project}/envs/{env}/module-resolutions" => OK
    fn resolve(#[InPath] name: &EnvironmentRef, #[InBody] request: &ResolutionRequest) -> Resolutions;
    requires scoped(VersionRead);
    runs |engine| engine.read(|work| work.resolve(name, request));

    struct ResolveFleet "Ask what many environments may run": POST "/module-resolutions" => OK
    /// The environments need not exist yet.
    fn resolve_fleet(#[InBody] request: &FleetRequest) -> FleetResolutions;
    requires scoped(VersionRead);
    runs |engine| engine.read(|work| work.resolve_fleet(request));

    struct SummariseCatalogue "Ask which catalogue this is": GET "/catalogue-summary" => OK
    fn catalogue_summary() -> CatalogueSummary;
    requires scoped(VersionRead);
    runs |engine| engine.read(|work| work.catalogue_summary(engine.store_uuid()));

    struct IdentifySources "Ask which versions some calls are": POST "/module-identifications" => OK
    /// In the order of the request.
    fn identify(#[InBody] request: &IdentificationRequest) -> Vec<Identification>;
    requires scoped(VersionRead);
    runs |engine| engine.read(|work| work.identify(request));

    struct RecordDeployment "Record a deployment":
        POST "/projects/{project}/envs/{env}/module-deployments" => CREATED
    /// Records a fact, so it accepts versions that `resolve` would refuse.
    fn record_deployment(
        #[InPath] name: &EnvironmentRef,
        #[InBody] new: &NewDeployment,
        #[InHeader] key: &Key,
    ) -> Deployment;
    requires scoped(DeploymentWrite);
    locks [name];
    runs |engine| engine.write(|work| {
        let stored = work.environment_to_record(name)?;
        // By UUID, so that an environment made anew under the same name starts afresh.
        let receipt = engine.receipt(format!("deploy {}", stored.environment.uuid), key, new);
        work.record_deployment_once(&receipt, stored, new)
    });

    struct ListDeployments "List recorded deployments":
        GET "/projects/{project}/envs/{env}/module-deployments" => OK
    /// Newest first.
    fn deployments(#[InPath] name: &EnvironmentRef, #[InQuery] page: &PageRequest) -> Page<Deployment>;
    requires scoped(DeploymentRead);
    runs |engine| engine.read(|work| work.deployments(name, page));

    struct ListVersionsInUse "List what environments run": GET "/module-adoption" => OK
    /// Also what they are pinned to.
    fn versions_in_use(#[InQuery] filter: &AdoptionFilter) -> Vec<VersionInUse>;
    requires all([VersionRead]);
    runs |engine| engine.read(|work| work.versions_in_use(filter.module.as_ref()));

    struct RecordScan "Say what a repository's roots declare": POST "/root-scans" => OK
    fn record_scan(#[InBody] new: &NewScan) -> Scan;
    requires all([DeploymentWrite]);
    locks [format!("scan {}", new.repository)];
    runs |engine| engine.write(|work| work.record_scan(new));

    struct ListDeclarations "List what roots declare": GET "/module-declarations" => OK
    fn declarations(#[InQuery] filter: &AdoptionFilter) -> Declarations;
    requires all([VersionRead]);
    runs |engine| engine.read(|work| work.declarations(filter.module.as_ref()));

    struct ListEnvironmentOrigins "List where environments were applied from":
        GET "/environment-origins" => OK
    fn environment_origins() -> Vec<EnvironmentOrigin>;
    requires all([DeploymentRead]);
    runs |engine| engine.read(|work| work.environment_origins());
}
