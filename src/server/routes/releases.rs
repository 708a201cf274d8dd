use crate::api::StoreIdentity;
use crate::domain::Result;
use crate::domain::catalogue::{CatalogueAction, ProviderRef};
use crate::domain::lifecycle::Action;
use crate::domain::version::VersionFilter;
use crate::orchestrator::Orchestrator;
use crate::server::call::Call;
use crate::server::operations::Api;

pub fn add(api: &mut Api) {
    api.on("GET /store", "Identify the store").answer(async |c: Call| {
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
        .answer(async |c: Call| c.engine.resource_types(&c.page()?).await);
    api.on("POST /resource-types", "Create a resource type")
        .creating()
        .accept(async |c: Call, body| c.engine.create_resource_type(&body).await);
    api.on("GET /resource-types/{id}", "Read a resource type")
        .answer(async |c: Call| c.engine.resource_type(&c.path("id")?).await);
    api.on("PATCH /resource-types/{id}", "Refuse to edit a resource type")
        .answer(async |c: Call| c.engine.edit_resource_type(&c.path("id")?));
    api.on("DELETE /resource-types/{id}", "Delete a resource type")
        .answer(async |c: Call| c.engine.delete_resource_type(&c.path("id")?).await);
    api.on("POST /resource-types/{id}/actions/{action}", "Archive or unarchive a resource type")
        .actions::<CatalogueAction>()
        .keyed()
        .accept(async |c: Call, body| {
            c.engine.set_resource_type_status(&c.path("id")?, c.action()?, &body, &c.key()?).await
        });
}

fn providers(api: &mut Api) {
    fn name(call: &Call) -> Result<ProviderRef> {
        Ok(ProviderRef { provider_type: call.path("type")?, id: call.path("id")? })
    }
    api.on("GET /module-providers", "List module providers")
        .paged()
        .answer(async |c: Call| c.engine.providers(&c.page()?).await);
    api.on("POST /module-providers", "Create a module provider")
        .creating()
        .accept(async |c: Call, body| c.engine.create_provider(&body).await);
    api.on("GET /module-providers/{type}/{id}", "Read a module provider")
        .answer(async |c: Call| c.engine.provider(&name(&c)?).await);
    api.on("PATCH /module-providers/{type}/{id}", "Edit a module provider")
        .accept(async |c: Call, body| c.engine.update_provider(&name(&c)?, &body).await);
    api.on("DELETE /module-providers/{type}/{id}", "Delete a module provider")
        .answer(async |c: Call| c.engine.delete_provider(&name(&c)?).await);
}

fn catalogue(api: &mut Api) {
    api.on("GET /module-catalogue", "List modules")
        .query("include_archived", "boolean")
        .answer(async |c: Call| c.engine.catalogue(c.flag("include_archived")?).await);
    api.on("POST /module-catalogue", "Create a module")
        .creating()
        .keyed()
        .accept(async |c: Call, body| c.engine.create_entry(&body, &c.key()?).await);
    api.on("GET /modules/{module}/catalogue", "Read a module")
        .answer(async |c: Call| c.engine.entry(&c.path("module")?).await);
    api.on("PATCH /modules/{module}/catalogue", "Replace the metadata of a module")
        .accept(async |c: Call, body| c.engine.update_entry(&c.path("module")?, &body).await);
    api.on("POST /modules/{module}/catalogue/actions/{action}", "Archive or unarchive a module")
        .actions::<CatalogueAction>()
        .keyed()
        .accept(async |c: Call, body| {
            c.engine.set_entry_status(&c.path("module")?, c.action()?, &body, &c.key()?).await
        });
    api.on("DELETE /modules/{module}", "Delete a module without history")
        .answer(async |c: Call| c.engine.delete_module(&c.path("module")?).await);
}

fn history(api: &mut Api) {
    api.on("GET /modules/{module}/versions", "List versions")
        .paged()
        .query("include_deprecated", "boolean")
        .query("include_defective", "boolean")
        .answer(async |c: Call| {
            let filter = VersionFilter {
                include_deprecated: c.flag("include_deprecated")?,
                include_defective: c.flag("include_defective")?,
            };
            c.engine.versions(&c.path("module")?, filter, &c.page()?).await
        });
    api.on("GET /modules/{module}/versions/{version}", "Read a version")
        .answer(async |c: Call| c.engine.version(&c.path("module")?, &c.path("version")?).await);
    api.on("GET /modules/{module}/versions/{version}/events", "Read the history of a version")
        .answer(async |c: Call| c.engine.events(&c.path("module")?, &c.path("version")?).await);
    api.on("GET /modules/{module}/versions/{version}/usage", "Read the usage of a version")
        .answer(async |c: Call| c.engine.usage(&c.path("module")?, &c.path("version")?).await);
    api.on("GET /modules/{module}/versions/{version}/compare/{other}", "Compare two versions")
        .answer(async |c: Call| {
            c.engine.compare(&c.path("module")?, &c.path("version")?, &c.path("other")?).await
        });
}

fn lifecycle(api: &mut Api) {
    api.on("POST /modules/{module}/versions", "Publish a version")
        .creating()
        .keyed()
        .accept(async |c: Call, body| c.engine.publish(&c.path("module")?, &body, &c.key()?).await);
    api.on("POST /modules/{module}/supersessions", "Publish in place of the Proposed version")
        .creating()
        .keyed()
        .accept(async |c: Call, body| {
            c.engine.supersede(&c.path("module")?, &body, &c.key()?).await
        });
    api.on("POST /modules/{module}/launches", "Publish and change the status at once")
        .creating()
        .keyed()
        .accept(async |c: Call, body| c.engine.launch(&c.path("module")?, &body, &c.key()?).await);
    api.on("POST /modules/{module}/versions/{version}/stable-successor", "Graduate a prerelease")
        .creating()
        .keyed()
        .accept(async |c: Call, body| {
            c.engine.graduate(&c.path("module")?, &c.path("version")?, &body, &c.key()?).await
        });
    api.on(
        "POST /modules/{module}/versions/{version}/actions/{action}",
        "Change the status of a version",
    )
    .actions::<Action>()
    .keyed()
    .accept(async |c: Call, body| {
        c.engine
            .transition(&c.path("module")?, &c.path("version")?, c.action()?, &body, &c.key()?)
            .await
    });
    api.on("POST /module-version-lifecycle-transactions", "Change several statuses atomically")
        .keyed()
        .accept(async |c: Call, body| c.engine.transact(&body, &c.key()?).await);
}
