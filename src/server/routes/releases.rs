use crate::api::StoreIdentity;
use crate::domain::catalogue::{CatalogueAction, CatalogueFilter, ProviderRef};
use crate::domain::versions::{Action, VersionFilter};
use crate::error::Result;
use crate::orchestrator::Orchestrator;
use crate::server::api_request::ApiRequest;
use crate::server::operations::Api;

pub fn add(api: &mut Api) {
    api.on("GET /store", "Identify the store").answer(async |c: ApiRequest| {
        Ok(StoreIdentity { store_uuid: c.engine.store_uuid().await?.unwrap_or_default() })
    });
    resource_types(api);
    providers(api);
    catalogue(api);
    history(api);
    lifecycle(api);
}

fn resource_types(api: &mut Api) {
    api.on("GET /resource-types", "List resource types")
        .paged()
        .answer(async |c: ApiRequest| c.engine.resource_types(&c.page()?).await);
    api.on("POST /resource-types", "Create a resource type")
        .creating()
        .accept(async |c: ApiRequest, body| c.engine.create_resource_type(&body).await);
    api.on("GET /resource-types/{id}", "Read a resource type")
        .answer(async |c: ApiRequest| c.engine.resource_type(&c.path("id")?).await);
    api.on("PATCH /resource-types/{id}", "Refuse to edit a resource type")
        .answer(async |c: ApiRequest| c.engine.edit_resource_type(&c.path("id")?));
    api.on("DELETE /resource-types/{id}", "Delete a resource type")
        .answer(async |c: ApiRequest| c.engine.delete_resource_type(&c.path("id")?).await);
    api.on("POST /resource-types/{id}/actions/{action}", "Archive or unarchive a resource type")
        .actions::<CatalogueAction>()
        .keyed()
        .accept(async |c: ApiRequest, body| {
            c.engine.set_resource_type_status(&c.path("id")?, c.action()?, &body, &c.key()?).await
        });
}

fn providers(api: &mut Api) {
    fn name(call: &ApiRequest) -> Result<ProviderRef> {
        Ok(ProviderRef { provider_type: call.path("type")?, id: call.path("id")? })
    }
    api.on("GET /module-providers", "List module providers")
        .paged()
        .answer(async |c: ApiRequest| c.engine.providers(&c.page()?).await);
    api.on("POST /module-providers", "Create a module provider")
        .creating()
        .accept(async |c: ApiRequest, body| c.engine.create_provider(&body).await);
    api.on("GET /module-providers/{type}/{id}", "Read a module provider")
        .answer(async |c: ApiRequest| c.engine.provider(&name(&c)?).await);
    api.on("PATCH /module-providers/{type}/{id}", "Edit a module provider")
        .accept(async |c: ApiRequest, body| c.engine.update_provider(&name(&c)?, &body).await);
    api.on("DELETE /module-providers/{type}/{id}", "Delete a module provider")
        .answer(async |c: ApiRequest| c.engine.delete_provider(&name(&c)?).await);
}

fn catalogue(api: &mut Api) {
    api.on("GET /module-catalogue", "List modules").query("include_archived", "boolean").answer(
        async |c: ApiRequest| {
            c.engine
                .catalogue(CatalogueFilter { include_archived: c.flag("include_archived")? })
                .await
        },
    );
    api.on("POST /module-catalogue", "Create a module")
        .creating()
        .keyed()
        .accept(async |c: ApiRequest, body| c.engine.create_entry(&body, &c.key()?).await);
    api.on("GET /modules/{module}/catalogue", "Read a module")
        .answer(async |c: ApiRequest| c.engine.entry(&c.path("module")?).await);
    api.on("PATCH /modules/{module}/catalogue", "Replace the metadata of a module")
        .accept(async |c: ApiRequest, body| c.engine.update_entry(&c.path("module")?, &body).await);
    api.on("POST /modules/{module}/catalogue/actions/{action}", "Archive or unarchive a module")
        .actions::<CatalogueAction>()
        .keyed()
        .accept(async |c: ApiRequest, body| {
            c.engine.set_entry_status(&c.path("module")?, c.action()?, &body, &c.key()?).await
        });
    api.on("DELETE /modules/{module}", "Delete a module without history")
        .answer(async |c: ApiRequest| c.engine.delete_module(&c.path("module")?).await);
}

fn history(api: &mut Api) {
    api.on("GET /modules/{module}/state", "Read the latest Default and the candidate of a module")
        .answer(async |c: ApiRequest| c.engine.module_state(&c.path("module")?).await);
    api.on("GET /modules/{module}/versions", "List versions")
        .paged()
        .query("include_deprecated", "boolean")
        .query("include_defective", "boolean")
        .answer(async |c: ApiRequest| {
            let filter = VersionFilter {
                include_deprecated: c.flag("include_deprecated")?,
                include_defective: c.flag("include_defective")?,
            };
            c.engine.versions(&c.path("module")?, filter, &c.page()?).await
        });
    api.on("GET /modules/{module}/versions/{version}", "Read a version").answer(
        async |c: ApiRequest| c.engine.version(&c.path("module")?, &c.path("version")?).await,
    );
    api.on("GET /modules/{module}/versions/{version}/events", "Read the history of a version")
        .answer(async |c: ApiRequest| {
            c.engine.events(&c.path("module")?, &c.path("version")?).await
        });
    api.on("GET /modules/{module}/versions/{version}/usage", "Read the usage of a version").answer(
        async |c: ApiRequest| c.engine.usage(&c.path("module")?, &c.path("version")?).await,
    );
    api.on("GET /modules/{module}/versions/{version}/compare/{other}", "Compare two versions")
        .answer(async |c: ApiRequest| {
            c.engine.compare(&c.path("module")?, &c.path("version")?, &c.path("other")?).await
        });
}

fn lifecycle(api: &mut Api) {
    api.on("POST /modules/{module}/versions", "Publish a version").creating().keyed().accept(
        async |c: ApiRequest, body| c.engine.publish(&c.path("module")?, &body, &c.key()?).await,
    );
    api.on("POST /modules/{module}/supersessions", "Publish in place of the Proposed version")
        .creating()
        .keyed()
        .accept(async |c: ApiRequest, body| {
            c.engine.supersede(&c.path("module")?, &body, &c.key()?).await
        });
    api.on("POST /modules/{module}/launches", "Publish and change the status at once")
        .creating()
        .keyed()
        .accept(async |c: ApiRequest, body| {
            c.engine.launch(&c.path("module")?, &body, &c.key()?).await
        });
    api.on("POST /modules/{module}/versions/{version}/stable-successor", "Graduate a prerelease")
        .creating()
        .keyed()
        .accept(async |c: ApiRequest, body| {
            c.engine.graduate(&c.path("module")?, &c.path("version")?, &body, &c.key()?).await
        });
    api.on(
        "POST /modules/{module}/versions/{version}/actions/{action}",
        "Change the status of a version",
    )
    .actions::<Action>()
    .keyed()
    .accept(async |c: ApiRequest, body| {
        c.engine
            .transition(&c.path("module")?, &c.path("version")?, c.action()?, &body, &c.key()?)
            .await
    });
    api.on("POST /module-version-lifecycle-transactions", "Change several statuses atomically")
        .keyed()
        .accept(async |c: ApiRequest, body| c.engine.transact(&body, &c.key()?).await);
}
