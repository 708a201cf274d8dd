//! What a definition names in the catalogue. All of it must exist, and can then never be deleted.

use super::Content;
use crate::domain::catalogue::ProviderRef;
use crate::error::{Code, Error};

/// `path` is its place in the definition.
#[derive(Clone, Debug, PartialEq)]
pub enum Reference {
    ResourceType { path: String, id: String },
    Provider { path: String, name: ProviderRef },
}

impl Content {
    pub fn references(&self) -> impl Iterator<Item = Reference> {
        let types = self.resources().map(|(path, resource)| Reference::ResourceType {
            path,
            id: resource.resource_type.clone(),
        });
        // A name that does not parse is one of the definition's own problems.
        let providers = self.provider_mapping.iter().filter_map(|(alias, name)| {
            Some(Reference::Provider {
                path: format!("provider_mapping.{alias}"),
                name: name.parse().ok()?,
            })
        });
        types.chain(providers)
    }
}

impl Reference {
    /// What it names, in words.
    pub fn target(&self) -> String {
        match self {
            Self::ResourceType { id, .. } => format!("resource type {id}"),
            Self::Provider { name, .. } => format!("module provider {name}"),
        }
    }

    pub fn not_found(&self) -> Error {
        let (code, path) = match self {
            Self::ResourceType { path, .. } => (Code::UnknownReference, path),
            Self::Provider { path, .. } => (Code::InvalidInput, path),
        };
        Error::new(code, format!("{path}: {} does not exist", self.target()))
            .hint("Create it first.")
    }
}
