//! The Terraform and OpenTofu provider: one file or folder for each thing that it offers.

mod attributes;
mod configuration;
mod consequences;
mod context;
mod data_sources;
mod failure;
mod functions;
mod lists;
mod managed;
mod order;
mod preview;
mod private_state;
mod reads;
mod report;
mod resources;
mod session;
mod tag_source;
#[cfg(test)]
mod tests;
mod values;

use std::sync::Arc;

use self::data_sources::{DataSourceAdapter, ManagedDataSource};
use self::lists::{ListAdapter, Listed};
use self::managed::{ManagedResource, ResourceAdapter};
use self::session::Session;
use crate::domain::naming::PROVIDER_NAME as NAME;
use crate::plugin::Registry;

pub fn registry() -> Registry {
    let session = Arc::new(Session::default());
    let registry = Registry::new(configuration::Provider(Arc::clone(&session)))
        .function("semver_compare", functions::SemverCompare)
        .function("semver_parse", functions::SemverParse);
    RegistryBuilder { registry, session }
        .listed_resource::<resources::CatalogueEntryResource>()
        .listed_resource::<resources::ModuleProviderResource>()
        .listed_resource::<resources::ModuleVersionResource>()
        .listed_resource::<resources::ResourceTypeResource>()
        .listed_resource::<resources::ModuleReleasesResource>()
        .listed_resource::<resources::SupportLineResource>()
        .resource::<resources::StableSuccessor>()
        .resource::<resources::LifecycleTransaction>()
        .listed_resource::<resources::ProjectResource>()
        .listed_resource::<resources::EnvironmentTypeResource>()
        .listed_resource::<resources::EnvironmentResource>()
        .listed_resource::<resources::PinResource>()
        .resource::<resources::DeploymentResource>()
        .resource::<resources::PinNote>()
        .resource::<resources::PinBulkOperation>()
        .data_source::<data_sources::ModuleSourceDataSource>()
        .data_source::<data_sources::PinDataSource>()
        .data_source::<data_sources::ResolutionDataSource>()
        .data_source::<data_sources::CatalogueEntryDataSource>()
        .data_source::<data_sources::ModuleVersionDataSource>()
        .data_source::<data_sources::ModuleVersionsDataSource>()
        .data_source::<data_sources::ResourceTypeDataSource>()
        .data_source::<data_sources::CatalogueEntriesDataSource>()
        .data_source::<data_sources::UsageDataSource>()
        .data_source::<data_sources::ModuleTagsDataSource>()
        .data_source::<data_sources::ProjectDataSource>()
        .data_source::<data_sources::ProjectsDataSource>()
        .data_source::<data_sources::EnvironmentDataSource>()
        .data_source::<data_sources::EnvironmentTypeDataSource>()
        .data_source::<data_sources::ModuleProviderDataSource>()
        .registry
}

struct RegistryBuilder {
    registry: Registry,
    session: Arc<Session>,
}

impl RegistryBuilder {
    fn resource<M: ManagedResource>(self) -> Self {
        let resource = ResourceAdapter::<M>::new(Arc::clone(&self.session));
        Self { registry: self.registry.resource(format!("{NAME}_{}", M::NAME), resource), ..self }
    }

    fn listed_resource<L: Listed>(self) -> Self {
        let list = ListAdapter::<L>::new(Arc::clone(&self.session));
        Self { registry: self.registry.list(format!("{NAME}_{}", L::NAME), list), ..self }
            .resource::<L>()
    }

    fn data_source<L: ManagedDataSource>(self) -> Self {
        let source = DataSourceAdapter::<L>::new(Arc::clone(&self.session));
        Self { registry: self.registry.data_source(format!("{NAME}_{}", L::NAME), source), ..self }
    }
}
