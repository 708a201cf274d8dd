use crate::api::StoreIdentity;
use crate::domain::catalogue::{CatalogueAction, CatalogueFilter, ProviderRef};
use crate::domain::feed::FeedQuery;
use crate::domain::versions::{Action, ReleasesQuery, VersionFilter};
use crate::error::Result;
use crate::orchestrator::Orchestrator;
use crate::server::api_request::ApiRequest;
use crate::server::operations::Api;

pub fn add(api: &mut Api) {
    api.on("GET /store", "Identify the store").answer(async |request: ApiRequest| {
        Ok(StoreIdentity { store_uuid: request.engine.store_uuid().await?.unwrap_or_default() })
    });
    resource_types(api);
    providers(api);
    catalogue(api);
    history(api);
    lifecycle(api);
    support(api);
    feed(api);
}

fn resource_types(api: &mut Api) {
    api.on("GET /resource-types", "List resource types")
        .paged()
        .answer(async |request: ApiRequest| request.engine.resource_types(&request.page()?).await);
    api.on("POST /resource-types", "Create a resource type")
        .creating()
        .accept(async |request: ApiRequest, body| request.engine.create_resource_type(&body).await);
    api.on("GET /resource-types/{id}", "Read a resource type").answer(
        async |request: ApiRequest| request.engine.resource_type(&request.path("id")?).await,
    );
    api.on("PATCH /resource-types/{id}", "Refuse to edit a resource type").answer(
        async |request: ApiRequest| request.engine.edit_resource_type(&request.path("id")?),
    );
    api.on("DELETE /resource-types/{id}", "Delete a resource type").answer(
        async |request: ApiRequest| request.engine.delete_resource_type(&request.path("id")?).await,
    );
    api.on("POST /resource-types/{id}/actions/{action}", "Archive or unarchive a resource type")
        .actions::<CatalogueAction>()
        .keyed()
        .accept(async |request: ApiRequest, body| {
            request
                .engine
                .set_resource_type_status(
                    &request.path("id")?,
                    request.action()?,
                    &body,
                    &request.key()?,
                )
                .await
        });
}

fn providers(api: &mut Api) {
    fn name(call: &ApiRequest) -> Result<ProviderRef> {
        Ok(ProviderRef { provider_type: call.path("type")?, id: call.path("id")? })
    }
    api.on("GET /module-providers", "List module providers")
        .paged()
        .query("byProviderType", "string")
        .answer(async |request: ApiRequest| {
            request
                .engine
                .providers_of_type(request.query("byProviderType")?.as_ref(), &request.page()?)
        });
    api.on("POST /module-providers", "Create a module provider")
        .creating()
        .accept(async |request: ApiRequest, body| request.engine.create_provider(&body).await);
    api.on("GET /module-providers/{type}/{id}", "Read a module provider")
        .answer(async |request: ApiRequest| request.engine.provider(&name(&request)?).await);
    api.on("PATCH /module-providers/{type}/{id}", "Edit a module provider").accept(
        async |request: ApiRequest, body| {
            request.engine.update_provider(&name(&request)?, &body).await
        },
    );
    api.on("DELETE /module-providers/{type}/{id}", "Delete a module provider")
        .answer(async |request: ApiRequest| request.engine.delete_provider(&name(&request)?).await);
}

fn catalogue(api: &mut Api) {
    api.on("GET /module-catalogue", "List modules").query("include_archived", "boolean").answer(
        async |request: ApiRequest| {
            request
                .engine
                .catalogue(CatalogueFilter { include_archived: request.flag("include_archived")? })
                .await
        },
    );
    api.on("POST /module-catalogue", "Create a module").creating().keyed().accept(
        async |request: ApiRequest, body| request.engine.create_entry(&body, &request.key()?).await,
    );
    api.on("GET /modules/{module}/catalogue", "Read a module")
        .answer(async |request: ApiRequest| request.engine.entry(&request.path("module")?).await);
    api.on("PATCH /modules/{module}/catalogue", "Replace the metadata of a module").accept(
        async |request: ApiRequest, body| {
            request.engine.update_entry(&request.path("module")?, &body).await
        },
    );
    api.on("POST /modules/{module}/catalogue/actions/{action}", "Archive or unarchive a module")
        .actions::<CatalogueAction>()
        .keyed()
        .accept(async |request: ApiRequest, body| {
            request
                .engine
                .set_entry_status(
                    &request.path("module")?,
                    request.action()?,
                    &body,
                    &request.key()?,
                )
                .await
        });
    api.on("DELETE /modules/{module}", "Delete a module without history").answer(
        async |request: ApiRequest| request.engine.delete_module(&request.path("module")?).await,
    );
}

fn history(api: &mut Api) {
    api.on("GET /modules/{module}/state", "Read the latest Default and the candidate of a module")
        .answer(async |request: ApiRequest| {
            request.engine.module_state(&request.path("module")?).await
        });
    api.on("GET /modules/{module}/releases", "Read the status of every version of a module")
        .query("include_usage", "boolean")
        .query("include_digests", "boolean")
        .answer(async |request: ApiRequest| {
            let query = ReleasesQuery {
                include_usage: request.flag("include_usage")?,
                include_digests: request.flag("include_digests")?,
            };
            request.engine.releases(&request.path("module")?, query).await
        });
    api.on("GET /modules/{module}/versions", "List versions")
        .paged()
        .query("include_deprecated", "boolean")
        .query("include_defective", "boolean")
        .answer(async |request: ApiRequest| {
            let filter = VersionFilter {
                include_deprecated: request.flag("include_deprecated")?,
                include_defective: request.flag("include_defective")?,
            };
            request.engine.versions(&request.path("module")?, filter, &request.page()?).await
        });
    api.on("GET /modules/{module}/versions/{version}", "Read a version").answer(
        async |request: ApiRequest| {
            request.engine.version(&request.path("module")?, &request.path("version")?).await
        },
    );
    api.on("GET /modules/{module}/versions/{version}/events", "Read the history of a version")
        .answer(async |request: ApiRequest| {
            request.engine.events(&request.path("module")?, &request.path("version")?).await
        });
    api.on("GET /modules/{module}/versions/{version}/usage", "Read the usage of a version").answer(
        async |request: ApiRequest| {
            request.engine.usage(&request.path("module")?, &request.path("version")?).await
        },
    );
    api.on("GET /modules/{module}/versions/{version}/compare/{other}", "Compare two versions")
        .answer(async |request: ApiRequest| {
            request
                .engine
                .compare(
                    &request.path("module")?,
                    &request.path("version")?,
                    &request.path("other")?,
                )
                .await
        });
}

fn lifecycle(api: &mut Api) {
    api.on("POST /modules/{module}/versions", "Publish a version").creating().keyed().accept(
        async |request: ApiRequest, body| {
            request.engine.publish(&request.path("module")?, &body, &request.key()?).await
        },
    );
    api.on("POST /modules/{module}/supersessions", "Publish in place of the Proposed version")
        .creating()
        .keyed()
        .accept(async |request: ApiRequest, body| {
            request.engine.supersede(&request.path("module")?, &body, &request.key()?).await
        });
    api.on("POST /modules/{module}/launches", "Publish and change the status at once")
        .creating()
        .keyed()
        .accept(async |request: ApiRequest, body| {
            request.engine.launch(&request.path("module")?, &body, &request.key()?).await
        });
    api.on("POST /modules/{module}/versions/{version}/stable-successor", "Graduate a prerelease")
        .creating()
        .keyed()
        .accept(async |request: ApiRequest, body| {
            request
                .engine
                .graduate(
                    &request.path("module")?,
                    &request.path("version")?,
                    &body,
                    &request.key()?,
                )
                .await
        });
    api.on(
        "POST /modules/{module}/versions/{version}/actions/{action}",
        "Change the status of a version",
    )
    .actions::<Action>()
    .keyed()
    .accept(async |request: ApiRequest, body| {
        request
            .engine
            .transition(
                &request.path("module")?,
                &request.path("version")?,
                request.action()?,
                &body,
                &request.key()?,
            )
            .await
    });
    api.on("POST /modules/{module}/releases", "Publish and move several versions atomically")
        .keyed()
        .accept(async |request: ApiRequest, body| {
            request.engine.apply_releases(&request.path("module")?, &body, &request.key()?).await
        });
    api.on(
        "POST /modules/{module}/rollbacks",
        "Restore the preceding Default and withdraw the latest",
    )
    .keyed()
    .accept(async |request: ApiRequest, body| {
        request.engine.roll_back(&request.path("module")?, &body, &request.key()?).await
    });
    api.on("POST /module-version-lifecycle-transactions", "Change several statuses atomically")
        .keyed()
        .accept(async |request: ApiRequest, body| {
            request.engine.transact(&body, &request.key()?).await
        });
}

fn support(api: &mut Api) {
    api.on("GET /modules/{module}/support-lines", "List the supported lines of a module").answer(
        async |request: ApiRequest| request.engine.support_lines(&request.path("module")?).await,
    );
    api.on("POST /modules/{module}/support-lines", "Start, change or end the support of a line")
        .keyed()
        .accept(async |request: ApiRequest, body| {
            request.engine.change_support(&request.path("module")?, &body, &request.key()?).await
        });
}

fn feed(api: &mut Api) {
    api.on("GET /events", "Read the feed of events")
        .query("module", "string")
        .query("since", "string")
        .query("after", "string")
        .query("before", "string")
        .query("latest", "boolean")
        .query("per_page", "integer")
        .answer(async |request: ApiRequest| {
            let query = FeedQuery {
                module: request.query("module")?,
                since: request.query("since")?,
                after: request.query("after")?,
                before: request.query("before")?,
                latest: request.flag("latest")?,
                per_page: request.query("per_page")?,
            };
            request.engine.feed(&query).await
        });
}
