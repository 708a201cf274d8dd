//! Checking definitions before a command takes its locks.

use std::collections::HashMap;

use super::Engine;
use crate::domain::catalogue::TypeInterface;
use crate::domain::versions::{Definition, DefinitionVerdict, Publication};
use crate::domain::{ModuleRef, SemVer};
use crate::error::{Error, Result};

pub struct Verdicts {
    /// What they were checked against; `None` if the module did not exist.
    interface: Option<TypeInterface>,
    by_number: HashMap<SemVer, DefinitionVerdict>,
}

impl Engine {
    pub(super) fn judge<'a>(
        &self,
        module: &ModuleRef,
        definitions: impl IntoIterator<Item = (&'a SemVer, &'a Definition)>,
    ) -> Result<Verdicts> {
        let interface = Error::optional(self.read(|work| {
            let entry = work.entry(module)?;
            Ok(work.resource_type(&entry.resource_type)?.interface)
        }))?;
        let judge = |(number, definition): (&SemVer, _)| {
            (number.clone(), DefinitionVerdict::new(definition, interface.as_ref()))
        };
        let by_number =
            tokio::task::block_in_place(|| definitions.into_iter().map(judge).collect());
        Ok(Verdicts { interface, by_number })
    }

    pub(super) fn judge_one(&self, module: &ModuleRef, it: &Publication) -> Result<Verdicts> {
        self.judge(module, [(&it.semantic_version, &it.definition)])
    }
}

impl Verdicts {
    pub fn check_valid(&self, number: &SemVer) -> Result<()> {
        self.by_number[number].check_valid()
    }

    /// The module may have been created, or created anew, since they were made.
    pub fn on(&self, publication: &Publication, interface: &TypeInterface) -> DefinitionVerdict {
        if self.interface.as_ref() == Some(interface) {
            return self.by_number[&publication.semantic_version].clone();
        }
        DefinitionVerdict::new(&publication.definition, Some(interface))
    }
}
