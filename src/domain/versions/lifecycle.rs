//! The release lifecycle: which moves are allowed, and what they do to a module's Default.

use super::module_state::ModuleState;
use super::status::{Action, Status};
use super::version::Version;
use crate::domain::{Revision, SemVer};
use crate::error::{Code, Error, Result};

/// Whether an allowed action has anything to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransitionEffect {
    Move,
    AlreadyThere,
}

pub fn decide(module: &ModuleState, version: &Version, action: Action) -> Result<TransitionEffect> {
    let entry = &module.entry;
    let status = version.lifecycle_status;
    if status == Status::Defective && action != Action::MarkDefective {
        return Err(Error::new(Code::Defective, format!("{version} is Defective, which is final"))
            .hint("Publish a corrected version."));
    }
    if let (Some(number), Status::Default) = (&version.semantic_version, action.target()) {
        check_can_be_default(number)?;
    }
    if status == action.target() {
        return Ok(TransitionEffect::AlreadyThere);
    }
    if action != Action::MarkDefective {
        entry.check_active()?;
    }
    if let Some(right) = Action::between(status, action.target()).filter(|right| *right != action) {
        let message = format!("cannot {action} {version}: it is {}", status.title());
        return Err(Error::new(Code::WrongAction, message)
            .hint(format!("Use the action `{right}` to make it the Default."))
            .detail("action", right));
    }
    match (action, &version.semantic_version) {
        (Action::Promote, Some(number)) => check_above_floor(module, number)
            .map_err(|error| Error { code: Code::PromotionBelowFloor, ..error })?,
        (Action::Restore, _) if !module.may_restore(version) => {
            let message = format!("cannot restore {version}: it is not the preceding Default");
            return Err(Error::new(Code::NotRestorable, message).hint(format!(
                "Restore never skips back further. To publish a released version again, run \
                     `octl rollback {} --to VERSION --as NUMBER`.",
                entry.slug
            )));
        }
        _ => {}
    }
    Ok(TransitionEffect::Move)
}

pub fn check_can_be_default(number: &SemVer) -> Result<()> {
    if !number.is_prerelease() {
        return Ok(());
    }
    Err(Error::new(Code::Prerelease, format!("{number} is a prerelease and cannot be the Default"))
        .hint("Publish its stable successor, and promote that."))
}

pub fn check_above_floor(module: &ModuleState, number: &SemVer) -> Result<()> {
    let Some(floor) = module.floor().filter(|floor| !number.is_above(floor)) else { return Ok(()) };
    let message =
        format!("{} {number} is not above {floor}, its latest Default", module.entry.slug);
    Err(Error::new(Code::BelowFloor, message)
        .hint(format!("Use a version number higher than {floor}; build metadata does not count.")))
}

pub fn check_revision(version: &Version, expected: Revision) -> Result<()> {
    let name = format_args!("{version} ({})", version.lifecycle_status.title());
    version.resource_version.require(expected, name, version)
}

/// The part of a graduation that the two numbers settle.
pub fn check_succession(prerelease: Option<&SemVer>, stable: &SemVer) -> Result<()> {
    let problem = match prerelease {
        Some(from) if !from.is_prerelease() => {
            format!("{from} is not a prerelease; promote it as it is")
        }
        _ if stable.is_prerelease() => format!("the successor {stable} must be a stable version"),
        Some(from) if !stable.is_above(from) => {
            format!("the successor {stable} must be above {from}")
        }
        _ => return Ok(()),
    };
    Err(Error::invalid(problem))
}

pub fn check_graduation(prerelease: &Version, stable: &SemVer) -> Result<()> {
    if prerelease.lifecycle_status != Status::Proposed {
        let message = format!("{prerelease} is {}", prerelease.lifecycle_status.title());
        return Err(Error::new(Code::NotProposed, message)
            .hint("Only a Proposed prerelease graduates. Publish the stable version on its own."));
    }
    check_succession(prerelease.semantic_version.as_ref(), stable)
}
