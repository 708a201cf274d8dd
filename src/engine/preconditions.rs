//! What somebody saw before deciding, checked inside the command's own transaction.

use uuid::Uuid;

use super::{Engine, UnitOfWork};
use crate::domain::access::Permission;
use crate::domain::versions::{Graduation, Version, lifecycle};
use crate::domain::{IdempotencyKey, Revision, Slug};
use crate::error::{Code, Error, Result};
use crate::store::ReceiptId;

#[derive(Clone)]
pub struct Preconditions {
    pub module: Slug,
    pub facts: Vec<Precondition>,
}

#[derive(Clone)]
pub enum Precondition {
    /// The number of the version with that status. It is empty if there was none.
    Default(String),
    Proposed(String),
    /// The module's [`outline`](crate::domain::versions::ModuleState::outline).
    Outline(String),
    EntryRevision(Revision),
    VersionRevision(Uuid, Revision),
}

impl Engine {
    /// The same caller, whose commands are refused unless the `preconditions` hold.
    pub fn with_preconditions(&self, preconditions: Preconditions) -> Self {
        Self { preconditions: Some(preconditions), ..self.clone() }
    }

    /// What the console published in `module` under this key, if anything.
    pub fn published_under(
        &self,
        module: &Slug,
        prerelease: Option<Uuid>,
        key: &IdempotencyKey,
    ) -> Result<Option<Version>> {
        let id = |scope| ReceiptId { org: &self.org, scope, key };
        self.authorise([Permission::VersionRead])?.read(|work| match prerelease {
            Some(uuid) => Ok(work
                .tx
                .receipt::<Graduation>(&id(format!("graduate {module} {uuid}")))?
                .map(|(_, it)| it.stable)),
            None => {
                let [plain, superseding] = ["publish", "supersede"]
                    .map(|verb| work.tx.receipt(&id(format!("{verb} {module}"))));
                Ok(plain?.or(superseding?).map(|(_, version)| version))
            }
        })
    }
}

impl UnitOfWork<'_, '_> {
    pub(super) fn check_preconditions(&mut self) -> Result<()> {
        let Some(Preconditions { module, facts }) = self.preconditions else { return Ok(()) };
        let state = self.module_state_for_update(&module.into())?;
        let check_holder = |status: &str, seen: &str, holder: Option<&Version>| {
            if seen == holder.map_or("", Version::number) {
                return Ok(());
            }
            Err(Error::new(
                Code::StaleRevision,
                format!("the module's {status} version has changed"),
            ))
        };
        facts.iter().try_for_each(|fact| match fact {
            Precondition::Default(number) => {
                check_holder("Default", number, state.default_version())
            }
            Precondition::Proposed(number) => {
                check_holder("Proposed", number, state.proposed.as_ref())
            }
            Precondition::Outline(outline) if *outline == state.outline() => Ok(()),
            Precondition::Outline(_) => Err(Error::new(
                Code::StaleRevision,
                "the module's candidate or its way back has changed, and so has the impact",
            )),
            Precondition::EntryRevision(revision) => state.entry.check_revision(*revision),
            Precondition::VersionRevision(uuid, revision) => {
                lifecycle::check_revision(&self.version(&state.entry, &(*uuid).into())?, *revision)
            }
        })
    }
}
