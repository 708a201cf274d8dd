//! What `terraform query` finds. Each result is what an import of it would put into state.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Arc;

use async_trait::async_trait;
use tf_provider::Diagnostics;
use tf_provider::schema::Schema;

use super::attributes::{Named, STRING, optional, required, schema};
use super::context::Context;
use super::failure::Outcome;
use super::managed::ManagedResource;
use super::report::Reporter;
use super::resources::*;
use super::session::Session;
use super::values::{Text, TextExt, Value, need};
use crate::domain::Slug;
use crate::domain::catalogue::CatalogueFilter;
use crate::domain::environments::PinFilter;
use crate::domain::versions::VersionFilter;
use crate::orchestrator::Orchestrator;
use crate::plugin::{Identity, ListResource};

/// Every filter is an id.
type Filters = BTreeMap<String, Text>;
type Backend<'a> = &'a Orchestrator;

#[async_trait]
pub trait Listed: ManagedResource {
    const FINDS: &'static str;

    fn filters() -> Vec<Named> {
        Vec::new()
    }

    async fn import_ids(backend: Backend<'_>, filters: &Filters) -> Outcome<Vec<String>>;
}

fn filter(filters: &Filters, name: &str) -> Option<Slug> {
    filters.get(name)?.parsed()
}

#[async_trait]
impl Listed for ResourceTypeResource {
    const FINDS: &'static str = "The organisation's own resource types.";

    async fn import_ids(backend: Backend<'_>, _: &Filters) -> Outcome<Vec<String>> {
        let own = backend.all_resource_types().await?.into_iter().filter(|it| !it.built_in);
        Ok(own.map(|it| it.interface.id.to_string()).collect())
    }
}

#[async_trait]
impl Listed for CatalogueEntryResource {
    const FINDS: &'static str = "The modules in the catalogue, archived ones too.";

    async fn import_ids(backend: Backend<'_>, _: &Filters) -> Outcome<Vec<String>> {
        Ok(backend
            .catalogue(CatalogueFilter::ALL)
            .await?
            .iter()
            .map(|it| it.slug.to_string())
            .collect())
    }
}

#[async_trait]
impl Listed for ModuleReleasesResource {
    const FINDS: &'static str = "The active modules, each with all its versions.";

    async fn import_ids(backend: Backend<'_>, _: &Filters) -> Outcome<Vec<String>> {
        Ok(backend
            .catalogue(CatalogueFilter { include_archived: false })
            .await?
            .iter()
            .map(|it| it.slug.to_string())
            .collect())
    }
}

#[async_trait]
impl Listed for ModuleVersionResource {
    const FINDS: &'static str = "The versions of a module, newest first.";

    fn filters() -> Vec<Named> {
        vec![required("module_id", STRING, "The module's id.")]
    }

    async fn import_ids(backend: Backend<'_>, filters: &Filters) -> Outcome<Vec<String>> {
        let module = need("module_id", filter(filters, "module_id"))?;
        let versions = backend.version_list(&(&module).into(), VersionFilter::ALL).await?;
        let numbers = versions.into_iter().filter_map(|it| it.semantic_version);
        Ok(numbers.map(|number| format!("{module}/{number}")).collect())
    }
}

#[async_trait]
impl Listed for SupportLineResource {
    const FINDS: &'static str = "The supported lines of a module.";

    fn filters() -> Vec<Named> {
        vec![required("module_id", STRING, "The module's id.")]
    }

    async fn import_ids(backend: Backend<'_>, filters: &Filters) -> Outcome<Vec<String>> {
        let module = need("module_id", filter(filters, "module_id"))?;
        let lines = backend.support_lines(&(&module).into()).await?;
        Ok(lines.iter().map(|it| format!("{module}/{}", it.line)).collect())
    }
}

#[async_trait]
impl Listed for ModuleProviderResource {
    const FINDS: &'static str = "The module providers. Their configuration may hold secrets.";

    async fn import_ids(backend: Backend<'_>, _: &Filters) -> Outcome<Vec<String>> {
        Ok(backend.all_providers().await?.iter().map(|it| it.name.to_string()).collect())
    }
}

#[async_trait]
impl Listed for ProjectResource {
    const FINDS: &'static str = "The projects.";

    async fn import_ids(backend: Backend<'_>, _: &Filters) -> Outcome<Vec<String>> {
        Ok(backend.all_projects().await?.iter().map(|it| it.id.to_string()).collect())
    }
}

#[async_trait]
impl Listed for EnvironmentTypeResource {
    const FINDS: &'static str = "The environment types.";

    async fn import_ids(backend: Backend<'_>, _: &Filters) -> Outcome<Vec<String>> {
        Ok(backend.all_environment_types().await?.iter().map(|it| it.id.to_string()).collect())
    }
}

#[async_trait]
impl Listed for EnvironmentResource {
    const FINDS: &'static str = "The environments.";

    fn filters() -> Vec<Named> {
        vec![optional("project_id", STRING, "Only those of this project.")]
    }

    async fn import_ids(backend: Backend<'_>, filters: &Filters) -> Outcome<Vec<String>> {
        let projects = match filter(filters, "project_id") {
            Some(project) => vec![project],
            None => backend.all_projects().await?.into_iter().map(|it| it.id).collect(),
        };
        let mut ids = Vec::new();
        for project in projects {
            let found = backend.all_environments(&project).await?;
            ids.extend(found.iter().map(|it| format!("{project}/{}", it.id)));
        }
        Ok(ids)
    }
}

#[async_trait]
impl Listed for PinResource {
    const FINDS: &'static str = "The pins that have not been removed, newest first.";

    fn filters() -> Vec<Named> {
        vec![optional("module_id", STRING, "Only those of this module.")]
    }

    async fn import_ids(backend: Backend<'_>, filters: &Filters) -> Outcome<Vec<String>> {
        let module_uuid = match filter(filters, "module_id") {
            Some(module) => Some(backend.entry(&(&module).into()).await?.uuid),
            None => None,
        };
        let pins = backend.pins(PinFilter { module_uuid, ..PinFilter::default() }).await?;
        Ok(pins.iter().map(|pin| pin.id.to_string()).collect())
    }
}

pub struct ListAdapter<L>(Arc<Session>, PhantomData<L>);

impl<L: Listed> ListAdapter<L> {
    pub fn new(session: Arc<Session>) -> Self {
        Self(session, PhantomData)
    }

    async fn find(
        cx: &mut Context<'_>,
        filters: &Filters,
        limit: usize,
    ) -> Outcome<Vec<(String, L)>> {
        let ids = L::import_ids(cx.orchestrator()?, filters).await?;
        if ids.len() > limit {
            // Terraform would drop the rest without a word.
            let summary =
                format!("Only {limit} of {} results for {} are listed", ids.len(), L::NAME);
            cx.report.warn(summary, "Raise `limit` in the list block to get them all.".into());
        }
        let mut found = Vec::new();
        for id in ids.into_iter().take(limit) {
            let object = L::import(cx, &id).await?.read(cx).await?;
            found.extend(object.map(|object| (id, object)));
        }
        Ok(found)
    }
}

#[async_trait]
impl<L: Listed> ListResource for ListAdapter<L> {
    type Filter = Value<Filters>;
    type Object = L;
    const IDENTITY: Option<Identity> = L::IDENTITY;

    fn schema(&self) -> Schema {
        schema(L::FINDS, L::filters())
    }

    fn validate(&self, diags: &mut Diagnostics, filters: &Value<Filters>) {
        for (name, id) in filters.iter().flatten() {
            Reporter(diags).parse::<Slug>(name.as_str(), id);
        }
    }

    async fn list(
        &self,
        diags: &mut Diagnostics,
        filters: Value<Filters>,
        limit: usize,
    ) -> Option<Vec<(String, L)>> {
        let mut cx = Context::new(&self.0, diags);
        let found = Self::find(&mut cx, &filters.unwrap_or_default(), limit).await;
        cx.report_failure(found)
    }
}
