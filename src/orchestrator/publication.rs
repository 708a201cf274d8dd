//! Publishing a version, and the facts that its check needs.

use super::Orchestrator;
use crate::domain::versions::{Publication, Reference, Supersession, Version};
use crate::domain::{IdempotencyKey as Key, ModuleRef, Reason};
use crate::error::{Code, Error, Result};

impl Orchestrator {
    /// With a reason to `supersede`, a Proposed version makes way instead of being a conflict.
    pub async fn publish_or_supersede(
        &self,
        module: &ModuleRef,
        version: Publication,
        supersede: Option<Reason>,
        key: &Key,
    ) -> Result<Version> {
        match supersede {
            None => self.publish(module, &version, key).await,
            Some(reason) => self.supersede(module, &Supersession { reason, version }, key).await,
        }
    }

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
