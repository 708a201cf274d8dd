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
        .answer(async |request: ApiRequest| request.engine.projects(&request.page()?).await);
    api.on("POST /projects", "Create a project")
        .creating()
        .accept(async |request: ApiRequest, body| request.engine.create_project(&body).await);
    api.on("GET /projects/{project}", "Read a project").answer(async |request: ApiRequest| {
        request.engine.project(&request.path("project")?).await
    });
    api.on("PATCH /projects/{project}", "Rename a project").accept(
        async |request: ApiRequest, body| {
            request.engine.update_project(&request.path("project")?, &body).await
        },
    );
    api.on("DELETE /projects/{project}", "Delete a project").answer(async |request: ApiRequest| {
        request.engine.delete_project(&request.path("project")?, DeleteOptions::default()).await
    });

    api.on("GET /env-types", "List environment types").paged().answer(
        async |request: ApiRequest| request.engine.environment_types(&request.page()?).await,
    );
    api.on("POST /env-types", "Create an environment type").creating().accept(
        async |request: ApiRequest, body| request.engine.create_environment_type(&body).await,
    );
    api.on("GET /env-types/{id}", "Read an environment type").answer(
        async |request: ApiRequest| request.engine.environment_type(&request.path("id")?).await,
    );
    api.on("PATCH /env-types/{id}", "Edit an environment type").accept(
        async |request: ApiRequest, body| {
            request.engine.update_environment_type(&request.path("id")?, &body).await
        },
    );
    api.on("DELETE /env-types/{id}", "Delete an environment type").answer(
        async |request: ApiRequest| {
            request.engine.delete_environment_type(&request.path("id")?).await
        },
    );
}

fn environments(api: &mut Api) {
    fn name(call: &ApiRequest) -> Result<EnvironmentRef> {
        Ok(EnvironmentRef { project: call.path("project")?, id: call.path("env")? })
    }
    api.on("GET /projects/{project}/envs", "List environments").paged().answer(
        async |request: ApiRequest| {
            request.engine.environments(&request.path("project")?, &request.page()?).await
        },
    );
    api.on("POST /projects/{project}/envs", "Create an environment").creating().accept(
        async |request: ApiRequest, body| {
            request.engine.create_environment(&request.path("project")?, &body).await
        },
    );
    api.on("GET /projects/{project}/envs/{env}", "Read an environment")
        .answer(async |request: ApiRequest| request.engine.environment(&name(&request)?).await);
    api.on("PATCH /projects/{project}/envs/{env}", "Edit an environment").accept(
        async |request: ApiRequest, body| {
            request.engine.update_environment(&name(&request)?, &body).await
        },
    );
    api.on("DELETE /projects/{project}/envs/{env}", "Delete an environment").answer(
        async |request: ApiRequest| {
            request.engine.delete_environment(&name(&request)?, DeleteOptions::default()).await
        },
    );
    api.on(
        "POST /projects/{project}/envs/{env}/module-resolutions",
        "Ask what an environment may run",
    )
    .only_reading()
    .accept(async |request: ApiRequest, body| {
        request.engine.resolve(&name(&request)?, &body).await
    });
    api.on("GET /module-adoption", "List what environments run").query("module", "string").answer(
        async |request: ApiRequest| {
            request.engine.versions_in_use(request.query("module")?.as_ref()).await
        },
    );
    api.on("POST /module-resolutions", "Ask what many environments may run")
        .only_reading()
        .accept(async |request: ApiRequest, body| request.engine.resolve_fleet(&body).await);
    api.on("POST /module-identifications", "Ask which versions some sources are")
        .only_reading()
        .accept(async |request: ApiRequest, body| request.engine.identify(&body).await);
    api.on("POST /projects/{project}/envs/{env}/module-deployments", "Record a deployment")
        .creating()
        .keyed()
        .accept(async |request: ApiRequest, body| {
            request.engine.record_deployment(&name(&request)?, &body, &request.key()?).await
        });
    api.on("GET /projects/{project}/envs/{env}/module-deployments", "List recorded deployments")
        .paged()
        .answer(async |request: ApiRequest| {
            request.engine.deployments(&name(&request)?, &request.page()?).await
        });
}

fn pins(api: &mut Api) {
    api.on("GET /module-version-pins", "List pins")
        .query("environment_uuid", "string")
        .query("module_uuid", "string")
        .query("include_removed", "boolean")
        .answer(async |request: ApiRequest| {
            let (environment_uuid, module_uuid) =
                (request.query("environment_uuid")?, request.query("module_uuid")?);
            request
                .engine
                .pins(PinFilter {
                    environment_uuid,
                    module_uuid,
                    include_removed: request.flag("include_removed")?,
                })
                .await
        });
    api.on("POST /module-version-pins", "Pin an environment").creating().keyed().accept(
        async |request: ApiRequest, body| request.engine.create_pin(&body, &request.key()?).await,
    );
    api.on("GET /module-version-pins/{pin}", "Read a pin")
        .answer(async |request: ApiRequest| request.engine.pin(request.path("pin")?).await);
    api.on("GET /module-version-pins/{pin}/events", "Read the history of a pin")
        .answer(async |request: ApiRequest| request.engine.pin_events(request.path("pin")?).await);
    api.on("POST /module-version-pins/{pin}/actions/{action}", "Remove a pin")
        .actions::<Removal>()
        .keyed()
        .accept(async |request: ApiRequest, body| {
            request
                .engine
                .remove_pin(request.path("pin")?, request.action()?, &body, &request.key()?)
                .await
        });
    api.on("POST /module-version-pins/{pin}/notes", "Add a note to a pin")
        .creating()
        .keyed()
        .accept(async |request: ApiRequest, body| {
            request.engine.add_pin_note(request.path("pin")?, &body, &request.key()?).await
        });
    api.on("POST /module-version-pins/bulk-preview", "Preview a bulk operation")
        .only_reading()
        .accept(async |request: ApiRequest, body| request.engine.preview_bulk(&body).await);
    api.on("POST /module-version-pins/bulk", "Run a previewed bulk operation").keyed().accept(
        async |request: ApiRequest, body| request.engine.run_bulk(&body, &request.key()?).await,
    );
}
