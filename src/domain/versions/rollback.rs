//! Going back to an earlier version, with no moment in which there is no Default.

use schemars::JsonSchema;
use serde::Serialize;

use super::lifecycle;
use super::module_state::ModuleState;
use super::status::{Action, DeprecationCause, Status};
use super::version::Version;
use crate::domain::access::Permission;
use crate::domain::{Reason, Revision, SemVer, VersionRef};
use crate::error::{Code, Error, Result};
use crate::format::input::from_fields;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Rollback {
    /// The latest Default.
    pub withdrawn: VersionRef,
    /// Its revision.
    pub expected_resource_version: Revision,
    pub restored: VersionRef,
    /// With this, `restored` may be any released version. Its definition is published under this
    /// number, which becomes the Default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub publish_as: Option<SemVer>,
    #[serde(default)]
    pub mark_defective: bool,
    pub reason: Reason,
}

from_fields!(Rollback {
    withdrawn: required,
    expected_resource_version: required,
    restored: required,
    publish_as: optional,
    mark_defective: or_default,
    reason: required
});

impl Rollback {
    pub fn new(
        withdrawn: &Version,
        target: &RollbackTarget,
        mark_defective: bool,
        reason: Reason,
    ) -> Self {
        Self {
            withdrawn: withdrawn.uuid.into(),
            expected_resource_version: withdrawn.resource_version,
            restored: target.version.uuid.into(),
            publish_as: target.publish_as.clone(),
            mark_defective,
            reason,
        }
    }

    pub fn permissions(&self) -> Vec<Permission> {
        Self::permissions_for(self.publish_as.is_some(), self.mark_defective)
    }

    pub fn permissions_for(is_under_new_number: bool, marks_defective: bool) -> Vec<Permission> {
        let mut needed = vec![Permission::Restore];
        if is_under_new_number {
            needed.extend([Permission::Publish, Permission::Promote]);
        }
        if marks_defective {
            needed.push(Permission::MarkDefective);
        }
        needed
    }
}

/// What a rollback goes back to.
pub struct RollbackTarget {
    pub version: Version,
    /// The new number for its definition. Without one, the version itself is restored.
    pub publish_as: Option<SemVer>,
}

impl RollbackTarget {
    /// Returns the version that the rollback withdraws.
    pub fn check<'a>(&self, module: &'a ModuleState) -> Result<&'a Version> {
        let (version, latest) = (&self.version, module.latest_default_to_leave()?);
        let refuse = |why: String, hint: String| {
            let message = format!("cannot roll back to {version}: {why}");
            Err(Error::new(Code::NotRestorable, message).hint(hint))
        };
        let is_predecessor = module.predecessor_uuid == Some(version.uuid);
        if is_predecessor && self.publish_as.is_none() {
            return module.restorable_version().map(|_| latest);
        }
        if version.lifecycle_status == Status::Default {
            return refuse("it is the Default".into(), "Name an earlier version.".into());
        }
        if !module.is_released(version) {
            let why = match version.deprecation_cause {
                Some(DeprecationCause::History) => "no Default has been above it".into(),
                Some(cause) => format!("it {}", cause.in_words()),
                None => format!("it is {}", version.lifecycle_status.title()),
            };
            return refuse(why, "Name a version that was released, or release a fix.".into());
        }
        if version.is_sound_copy_of(latest) {
            let why = format!("{} is the same version under another number", latest.number());
            return refuse(why, "Name another released version, or release a fix.".into());
        }
        let Some(number) = &self.publish_as else {
            let next = module.floor().map(SemVer::next_patch).map(|it| it.to_string());
            let hint = format!(
                "Going back to it publishes its definition again, so give it a new number, as \
                 with `--as {}`.",
                next.unwrap_or_default()
            );
            return refuse("it is not the preceding Default".into(), hint);
        };
        module.entry.check_active()?;
        lifecycle::check_can_be_default(number)?;
        lifecycle::check_above_floor(module, number)?;
        Ok(latest)
    }

    /// The Proposed version, if the new number leaves it no way to become the Default.
    pub fn overtaken_candidate<'a>(&self, module: &'a ModuleState) -> Option<&'a Version> {
        let (candidate, number) = module.proposed.as_ref().zip(self.publish_as.as_ref())?;
        let is_higher = candidate.semantic_version.as_ref().is_some_and(|it| it.is_above(number));
        (!is_higher).then_some(candidate)
    }
}

impl ModuleState {
    /// The version that a plain rollback restores, or why there is none.
    pub fn restorable_version(&self) -> Result<&Version> {
        let latest = self.latest_default_to_leave()?;
        let Some(predecessor) = &self.predecessor else {
            let why = format!("no Default before {} can be restored", latest.number());
            return Err(self.no_rollback(&why));
        };
        let earlier = predecessor.number();
        let is_higher = (predecessor.semantic_version.as_ref().zip(self.floor()))
            .is_some_and(|(number, floor)| number.is_above(floor));
        let why = if is_higher {
            format!("{} was itself restored in place of {earlier}", latest.number())
        } else if predecessor.lifecycle_status == Status::Defective {
            format!("{earlier}, the Default before, is Defective")
        } else if predecessor.deprecation_cause == Some(DeprecationCause::RolledBack) {
            format!("{earlier}, the Default before, was rolled back")
        } else {
            return lifecycle::decide(self, predecessor, Action::Restore).map(|_| predecessor);
        };
        Err(self.no_rollback(&why))
    }

    fn latest_default_to_leave(&self) -> Result<&Version> {
        let never = || self.no_rollback("it has never had a Default").hint("Promote a version.");
        self.latest_default.as_ref().ok_or_else(never)
    }

    fn no_rollback(&self, why: &str) -> Error {
        let module = &self.entry.slug;
        Error::new(Code::NotRestorable, format!("{module} has no version to roll back to: {why}"))
            .hint(format!(
                "Release a fix. Or, if `octl get module-versions {module} --include-deprecated` has \
                 a sound release, publish it again with `octl rollback {module} --to VERSION --as \
                 NUMBER`."
            ))
    }
}
