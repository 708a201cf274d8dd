//! Going back one Default, with no moment in which there is none.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Action, ModuleState, Version, lifecycle};
use crate::domain::{Reason, Revision, VersionRef};
use crate::error::{Code, Error, Result};
use crate::format::input::from_fields;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Rollback {
    /// The latest Default.
    pub withdrawn: VersionRef,
    /// Its revision.
    pub expected_resource_version: Revision,
    pub restored: VersionRef,
    #[serde(default)]
    pub mark_defective: bool,
    pub reason: Reason,
}

from_fields!(Rollback {
    withdrawn: required,
    expected_resource_version: required,
    restored: required,
    mark_defective: or_default,
    reason: required
});

impl Rollback {
    pub fn new(
        withdrawn: &Version,
        restored: &Version,
        mark_defective: bool,
        reason: Reason,
    ) -> Self {
        let expected_resource_version = withdrawn.resource_version;
        Self {
            withdrawn: withdrawn.uuid.into(),
            expected_resource_version,
            restored: restored.uuid.into(),
            mark_defective,
            reason,
        }
    }
}

/// The version that a rollback would withdraw and the one that it would restore, given the
/// module's `predecessor`, or why there is no way back.
pub fn way_back<'a>(
    module: &'a ModuleState,
    predecessor: Option<&'a Version>,
) -> Result<[&'a Version; 2]> {
    let slug = &module.entry.slug;
    let none = |why: String| {
        Err(Error::new(
            Code::NotRestorable,
            format!("{slug} has no version to roll back to: {why}"),
        )
        .hint("Publish a corrected version, or the old content under a new number."))
    };
    let (latest, predecessor) = match (&module.latest_default, predecessor) {
        (None, _) => return none("it has never had a Default".into()),
        (Some(latest), None) => {
            return none(format!("no Default before {} can be restored", latest.number()));
        }
        (Some(latest), Some(predecessor)) => (latest, predecessor),
    };
    let numbers = predecessor.semantic_version.as_ref().zip(latest.semantic_version.as_ref());
    if numbers.is_some_and(|(earlier, latest)| earlier.is_above(latest)) {
        return none(format!(
            "{} was itself restored in place of {}",
            latest.number(),
            predecessor.number()
        ));
    }
    match lifecycle::decide(module, predecessor, Action::Restore) {
        Err(error) if error.code == Code::Defective => {
            none(format!("{}, the Default before, is Defective", predecessor.number()))
        }
        verdict => verdict.map(|_| [latest, predecessor]),
    }
}
