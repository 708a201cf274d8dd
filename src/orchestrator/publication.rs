//! The facts for a [`PublicationCheck`], gathered from reads.

use super::Orchestrator;
use crate::domain::versions::Reference;
use crate::error::{Code, Error, Result};

impl dyn Orchestrator + '_ {
    pub async fn missing_references(&self, references: Vec<Reference>) -> Result<Vec<Reference>> {
        let mut missing = Vec::new();
        for reference in references {
            if self.is_missing(&reference).await? {
                missing.push(reference);
            }
        }
        Ok(missing)
    }

    /// What the caller may not read is taken to exist. The engine checks it again.
    pub async fn is_missing(&self, reference: &Reference) -> Result<bool> {
        let found = match reference {
            Reference::ResourceType { id, .. } => match id.parse() {
                Ok(id) => self.resource_type(&id).await.map(drop),
                Err(_) => return Ok(true),
            },
            Reference::Provider { name, .. } => self.provider(name).await.map(drop),
        };
        match found {
            Err(error) if error.code == Code::Forbidden => Ok(false),
            found => Ok(Error::optional(found)?.is_none()),
        }
    }
}
