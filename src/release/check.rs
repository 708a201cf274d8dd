//! The SemVer check on a working tree, before there is a tag.

use serde::Serialize;

use super::candidate::Fallback;
use super::{Publisher, Tag};
use crate::domain::{ModuleRef, SemVer, naming};
use crate::error::{Error, Result};
use crate::source::{Changes, Directory, Interface};

#[derive(Serialize)]
pub struct Check {
    pub changes: Option<Changes>,
    /// The smallest valid number that is still free.
    pub next_version: SemVer,
}

impl Publisher<'_> {
    /// Reads the directory that releasing the `intended` tag would read.
    pub async fn check(&self, module: Option<&str>, intended: Option<&Tag>) -> Result<Check> {
        let (name, slug) = match (intended, module) {
            (Some(tag), _) => (&*tag.module, tag.slug.clone()),
            (None, Some(name)) => (name, naming::slug(name).map_err(Error::invalid)?),
            (None, None) => return Err(Error::invalid("--check needs --module")),
        };
        let tree = |path: &str| Directory::load(&self.origin.repository.dir.join(path));
        let has_module = |path: &str| tree(path).is_ok_and(|directory| !directory.is_empty());
        let fallback = match intended {
            Some(tag) => Fallback::of(tag),
            None if has_module("") => Fallback::Top,
            None => Fallback::None,
        };
        let path = self.origin.locate(name, fallback, |path| Ok(has_module(path)))?;
        let interface = Interface::read(&tree, &path)?;

        let (orchestrator, module) = (self.orchestrator, ModuleRef::from(&slug));
        let changes = match Error::optional(orchestrator.module_state(&module).await)? {
            Some(state) => self.changes(&state, &interface).await?,
            None => None,
        };
        let mut next = changes.as_ref().map_or(SemVer::new(0, 1, 0), Changes::smallest_next);
        while Error::optional(orchestrator.version(&module, &(&next).into()).await)?.is_some() {
            next = Changes { since: next, findings: Vec::new() }.smallest_next();
        }
        Ok(Check { changes, next_version: next })
    }
}

impl Check {
    pub fn allow(&self, number: &SemVer) -> Result<()> {
        if self.changes.as_ref().is_none_or(|changes| changes.allow(number)) {
            return Ok(());
        }
        Err(Error::invalid(format!("{number} is too small a step"))
            .hint(format!("Use {}.", self.next_version)))
    }
}
