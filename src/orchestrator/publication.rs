//! The facts for a [`PublicationCheck`], gathered from reads.

use super::Orchestrator;
use crate::domain::versions::{Content, Reference};
use crate::error::{Code, Error, Result};

impl dyn Orchestrator + '_ {
    /// What the caller may not read is taken to exist. The engine checks it again.
    pub async fn missing_references(&self, content: &Content) -> Result<Vec<Reference>> {
        let mut missing = Vec::new();
        for reference in content.references() {
            let found = match &reference {
                Reference::ResourceType { id, .. } => match id.parse() {
                    Ok(id) => self.resource_type(&id).await.map(drop),
                    Err(_) => Err(Error::not_found("resource type", id)),
                },
                Reference::Provider { name, .. } => self.provider(name).await.map(drop),
            };
            match found {
                Err(error) if error.code == Code::NotFound => missing.push(reference),
                Err(error) if error.code != Code::Forbidden => return Err(error),
                _ => {}
            }
        }
        Ok(missing)
    }
}
