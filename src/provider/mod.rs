//! The Terraform and OpenTofu provider: one file or folder for each thing that it offers.

mod attributes;
mod configuration;
mod context;
mod data_sources;
mod failure;
mod functions;
mod managed;
mod preview;
mod private_state;
mod report;
mod resources;
mod session;
mod values;

use std::sync::Arc;

use self::data_sources::{DataSourceAdapter, Lookup};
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
        .resource::<resources::CatalogueEntryResource>()
        .resource::<resources::ModuleProviderResource>()
        .resource::<resources::ModuleVersionResource>()
        .resource::<resources::ResourceTypeResource>()
        .resource::<resources::StableSuccessor>()
        .resource::<resources::LifecycleTransaction>()
        .resource::<resources::ProjectResource>()
        .resource::<resources::EnvironmentTypeResource>()
        .resource::<resources::EnvironmentResource>()
        .resource::<resources::PinResource>()
        .resource::<resources::PinNote>()
        .resource::<resources::PinBulkOperation>()
        .data_source::<data_sources::ModuleSourceDataSource>()
        .data_source::<data_sources::PinDataSource>()
        .data_source::<data_sources::ResolutionDataSource>()
        .data_source::<data_sources::CatalogueEntryDataSource>()
        .data_source::<data_sources::ModuleVersionDataSource>()
        .data_source::<data_sources::ModuleVersionsDataSource>()
        .data_source::<data_sources::ResourceTypeDataSource>()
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

    fn data_source<L: Lookup>(self) -> Self {
        let source = DataSourceAdapter::<L>::new(Arc::clone(&self.session));
        Self { registry: self.registry.data_source(format!("{NAME}_{}", L::NAME), source), ..self }
    }
}
