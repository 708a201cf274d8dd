//! The Terraform and OpenTofu provider: one file or folder for each thing that it offers.

mod attributes;
mod binding;
mod configuration;
mod context;
mod data_sources;
#[cfg(test)]
mod docs;
mod functions;
mod managed;
mod preview;
mod report;
mod resources;
mod session;
mod values;

use std::sync::Arc;

use self::data_sources::{Lookup, Served};
use self::managed::{Guarded, Managed};
use self::session::Session;
use crate::domain::naming::PROVIDER_NAME as NAME;
use crate::plugin::Registry;

pub fn registry() -> Registry {
    let session = Arc::new(Session::default());
    let registry = Registry::new(configuration::Provider(Arc::clone(&session)))
        .function("semver_compare", functions::SemverCompare)
        .function("semver_parse", functions::SemverParse);
    Offer { registry, session }
        .resource::<resources::CatalogueEntry>()
        .resource::<resources::ModuleProvider>()
        .resource::<resources::ModuleVersion>()
        .resource::<resources::ResourceType>()
        .resource::<resources::StableSuccessor>()
        .resource::<resources::LifecycleTransaction>()
        .resource::<resources::Project>()
        .resource::<resources::EnvironmentType>()
        .resource::<resources::Environment>()
        .resource::<resources::Pin>()
        .resource::<resources::PinNote>()
        .resource::<resources::PinBulkOperation>()
        .data_source::<data_sources::ModuleSource>()
        .data_source::<data_sources::Pin>()
        .data_source::<data_sources::Resolution>()
        .data_source::<data_sources::CatalogueEntry>()
        .data_source::<data_sources::ModuleVersion>()
        .data_source::<data_sources::ModuleVersions>()
        .data_source::<data_sources::ResourceType>()
        .registry
}

struct Offer {
    registry: Registry,
    session: Arc<Session>,
}

impl Offer {
    fn resource<M: Managed>(self) -> Self {
        let resource = Guarded::<M>::new(Arc::clone(&self.session));
        Self { registry: self.registry.resource(format!("{NAME}_{}", M::NAME), resource), ..self }
    }

    fn data_source<L: Lookup>(self) -> Self {
        let source = Served::<L>::new(Arc::clone(&self.session));
        Self { registry: self.registry.data_source(format!("{NAME}_{}", L::NAME), source), ..self }
    }
}
