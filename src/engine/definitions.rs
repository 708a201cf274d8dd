//! Checking definitions before a command takes its locks.

use std::collections::HashMap;

use super::Authorised;
use crate::domain::catalogue::TypeInterface;
use crate::domain::versions::{Definition, DefinitionCheck, Publication};
use crate::domain::{ModuleRef, SemVer};
use crate::error::{Error, Result};

pub struct CheckedDefinitions {
    /// What they were checked against; `None` if the module did not exist.
    interface: Option<TypeInterface>,
    by_number: HashMap<SemVer, DefinitionCheck>,
}

impl Authorised<'_> {
    pub fn check_definitions<'a>(
        &self,
        module: &ModuleRef,
        definitions: impl IntoIterator<Item = (&'a SemVer, &'a Definition)>,
    ) -> Result<CheckedDefinitions> {
        let interface = Error::optional(self.glance(|work| {
            let entry = work.entry(module)?;
            Ok(work.resource_type(&entry.resource_type)?.interface)
        }))?;
        let check = |(number, definition): (&SemVer, _)| {
            (number.clone(), DefinitionCheck::new(definition, interface.as_ref()))
        };
        let by_number =
            tokio::task::block_in_place(|| definitions.into_iter().map(check).collect());
        Ok(CheckedDefinitions { interface, by_number })
    }

    pub fn check_definition(
        &self,
        module: &ModuleRef,
        it: &Publication,
    ) -> Result<CheckedDefinitions> {
        self.check_definitions(module, [(&it.semantic_version, &it.definition)])
    }
}

impl CheckedDefinitions {
    pub fn check_valid(&self, number: &SemVer) -> Result<()> {
        self.by_number[number].check_valid()
    }

    /// The module may have been created, or created anew, since they were made.
    pub fn on(&self, publication: &Publication, interface: &TypeInterface) -> DefinitionCheck {
        if self.interface.as_ref() == Some(interface) {
            return self.by_number[&publication.semantic_version].clone();
        }
        DefinitionCheck::new(&publication.definition, Some(interface))
    }
}
