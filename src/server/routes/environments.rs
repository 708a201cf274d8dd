use crate::domain::environments::{DeleteOptions, EnvironmentRef, PinFilter, Removal};
use crate::error::Result;
use crate::orchestrator::Environments;
use crate::server::api_request::ApiRequest;
use crate::server::operations::Api;

pub fn add(api: &mut Api) {
    groupings(api);
    environments(api);
    pins(api);
}

fn groupings(api: &mut Api) {
    api.on("GET /projects", "List projects")
        .paged()
        .answer(async |c: ApiRequest| c.engine.projects(&c.page()?).await);
    api.on("POST /projects", "Create a project")
        .creating()
        .accept(async |c: ApiRequest, body| c.engine.create_project(&body).await);
    api.on("GET /projects/{project}", "Read a project")
        .answer(async |c: ApiRequest| c.engine.project(&c.path("project")?).await);
    api.on("PATCH /projects/{project}", "Rename a project").accept(async |c: ApiRequest, body| {
        c.engine.update_project(&c.path("project")?, &body).await
    });
    api.on("DELETE /projects/{project}", "Delete a project").answer(async |c: ApiRequest| {
        c.engine.delete_project(&c.path("project")?, DeleteOptions::default()).await
    });

    api.on("GET /env-types", "List environment types")
        .paged()
        .answer(async |c: ApiRequest| c.engine.environment_types(&c.page()?).await);
    api.on("POST /env-types", "Create an environment type")
        .creating()
        .accept(async |c: ApiRequest, body| c.engine.create_environment_type(&body).await);
    api.on("GET /env-types/{id}", "Read an environment type")
        .answer(async |c: ApiRequest| c.engine.environment_type(&c.path("id")?).await);
    api.on("PATCH /env-types/{id}", "Edit an environment type").accept(
        async |c: ApiRequest, body| c.engine.update_environment_type(&c.path("id")?, &body).await,
    );
    api.on("DELETE /env-types/{id}", "Delete an environment type")
        .answer(async |c: ApiRequest| c.engine.delete_environment_type(&c.path("id")?).await);
}

fn environments(api: &mut Api) {
    fn name(call: &ApiRequest) -> Result<EnvironmentRef> {
        Ok(EnvironmentRef { project: call.path("project")?, id: call.path("env")? })
    }
    api.on("GET /projects/{project}/envs", "List environments")
        .paged()
        .answer(async |c: ApiRequest| c.engine.environments(&c.path("project")?, &c.page()?).await);
    api.on("POST /projects/{project}/envs", "Create an environment").creating().accept(
        async |c: ApiRequest, body| c.engine.create_environment(&c.path("project")?, &body).await,
    );
    api.on("GET /projects/{project}/envs/{env}", "Read an environment")
        .answer(async |c: ApiRequest| c.engine.environment(&name(&c)?).await);
    api.on("PATCH /projects/{project}/envs/{env}", "Edit an environment")
        .accept(async |c: ApiRequest, body| c.engine.update_environment(&name(&c)?, &body).await);
    api.on("DELETE /projects/{project}/envs/{env}", "Delete an environment").answer(
        async |c: ApiRequest| {
            c.engine.delete_environment(&name(&c)?, DeleteOptions::default()).await
        },
    );
    api.on(
        "POST /projects/{project}/envs/{env}/module-resolutions",
        "Ask what an environment may run",
    )
    .accept(async |c: ApiRequest, body| c.engine.resolve(&name(&c)?, &body).await);
    api.on("POST /projects/{project}/envs/{env}/module-deployments", "Record a deployment")
        .creating()
        .keyed()
        .accept(async |c: ApiRequest, body| {
            c.engine.record_deployment(&name(&c)?, &body, &c.key()?).await
        });
    api.on("GET /projects/{project}/envs/{env}/module-deployments", "List recorded deployments")
        .paged()
        .answer(async |c: ApiRequest| c.engine.deployments(&name(&c)?, &c.page()?).await);
}

fn pins(api: &mut Api) {
    api.on("GET /module-version-pins", "List pins")
        .query("environment_uuid", "string")
        .query("module_uuid", "string")
        .query("include_removed", "boolean")
        .answer(async |c: ApiRequest| {
            let (environment_uuid, module_uuid) =
                (c.query("environment_uuid")?, c.query("module_uuid")?);
            c.engine
                .pins(PinFilter {
                    environment_uuid,
                    module_uuid,
                    include_removed: c.flag("include_removed")?,
                })
                .await
        });
    api.on("POST /module-version-pins", "Pin an environment")
        .creating()
        .keyed()
        .accept(async |c: ApiRequest, body| c.engine.create_pin(&body, &c.key()?).await);
    api.on("GET /module-version-pins/{pin}", "Read a pin")
        .answer(async |c: ApiRequest| c.engine.pin(c.path("pin")?).await);
    api.on("GET /module-version-pins/{pin}/events", "Read the history of a pin")
        .answer(async |c: ApiRequest| c.engine.pin_events(c.path("pin")?).await);
    api.on("POST /module-version-pins/{pin}/actions/{action}", "Remove a pin")
        .actions::<Removal>()
        .keyed()
        .accept(async |c: ApiRequest, body| {
            c.engine.remove_pin(c.path("pin")?, c.action()?, &body, &c.key()?).await
        });
    api.on("POST /module-version-pins/{pin}/notes", "Add a note to a pin")
        .creating()
        .keyed()
        .accept(async |c: ApiRequest, body| {
            c.engine.add_pin_note(c.path("pin")?, &body, &c.key()?).await
        });
    api.on("POST /module-version-pins/bulk-preview", "Preview a bulk operation")
        .accept(async |c: ApiRequest, body| c.engine.preview_bulk(&body).await);
    api.on("POST /module-version-pins/bulk", "Run a previewed bulk operation")
        .keyed()
        .accept(async |c: ApiRequest, body| c.engine.run_bulk(&body, &c.key()?).await);
}
