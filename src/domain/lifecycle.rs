//! The release lifecycle: which moves are allowed, and what they do to a module's Default.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::access::Permission;
use super::catalogue::Entry;
use super::input::keyword_input;
use super::version::Version;
use super::{Code, Error, Result, Revision, SemVer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Proposed,
    Default,
    Deprecated,
    Defective,
}

impl Status {
    /// The name in prose; `Display` gives the one in documents and attributes.
    pub fn title(self) -> &'static str {
        match self {
            Self::Proposed => "Proposed",
            Self::Default => "Default",
            Self::Deprecated => "Deprecated",
            Self::Defective => "Defective",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    Promote,
    Deprecate,
    MarkDefective,
    Restore,
}

keyword_input!(Action);

impl Action {
    pub fn target(self) -> Status {
        match self {
            Self::Promote | Self::Restore => Status::Default,
            Self::Deprecate => Status::Deprecated,
            Self::MarkDefective => Status::Defective,
        }
    }

    /// The action that leads from one status to another, if there is one.
    pub fn between(from: Status, to: Status) -> Option<Self> {
        match (from, to) {
            (Status::Proposed, Status::Default) => Some(Self::Promote),
            (Status::Deprecated, Status::Default) => Some(Self::Restore),
            (Status::Proposed | Status::Default, Status::Deprecated) => Some(Self::Deprecate),
            (Status::Defective, _) => None,
            (_, Status::Defective) => Some(Self::MarkDefective),
            _ => None,
        }
    }

    pub fn permission(self) -> Permission {
        match self {
            Self::Promote => Permission::Promote,
            Self::Deprecate => Permission::Deprecate,
            Self::MarkDefective => Permission::MarkDefective,
            Self::Restore => Permission::Restore,
        }
    }
}

/// Whether an allowed action has anything to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Move,
    AlreadyThere,
}

/// Decides `action` on `version`. The `floor` is the number of the module's latest Default,
/// whether or not it still is the Default.
pub fn decide(
    entry: &Entry,
    floor: Option<&SemVer>,
    version: &Version,
    action: Action,
) -> Result<Verdict> {
    let status = version.lifecycle_status;
    if status == Status::Defective && action != Action::MarkDefective {
        return Err(Error::new(Code::Defective, format!("{version} is Defective, which is final"))
            .hint("Publish a corrected version."));
    }
    if let (Some(number), Status::Default) = (&version.semantic_version, action.target()) {
        check_can_be_default(number)?;
    }
    if status == action.target() {
        return Ok(Verdict::AlreadyThere);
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
        (Action::Promote, Some(number)) => check_above_floor(entry, floor, number)
            .map_err(|error| Error { code: Code::PromotionBelowFloor, ..error })?,
        (Action::Restore, _) if entry.previous_default_version_uuid != Some(version.uuid) => {
            let message = format!("cannot restore {version}: it is not the preceding Default");
            return Err(Error::new(Code::NotRestorable, message)
                .hint("Restore never skips back further. Publish its content as a new version."));
        }
        _ => {}
    }
    Ok(Verdict::Move)
}

pub fn check_can_be_default(number: &SemVer) -> Result<()> {
    if !number.is_prerelease() {
        return Ok(());
    }
    Err(Error::new(Code::Prerelease, format!("{number} is a prerelease and cannot be the Default"))
        .hint("Publish its stable successor, and promote that."))
}

pub fn check_above_floor(entry: &Entry, floor: Option<&SemVer>, number: &SemVer) -> Result<()> {
    let Some(floor) = floor.filter(|floor| !number.is_above(floor)) else { return Ok(()) };
    let message = format!("{} {number} is not above {floor}, its latest Default", entry.slug);
    Err(Error::new(Code::BelowFloor, message)
        .hint(format!("Use a version number higher than {floor}; build metadata does not count.")))
}

pub fn check_number_is_free(holder: Option<&Version>) -> Result<()> {
    let Some(holder) = holder else { return Ok(()) };
    Err(Error::new(Code::AlreadyExists, format!("{holder} is already published"))
        .hint("Versions are immutable and their numbers are never freed. Use a new number."))
}

/// A module has at most one Proposed version.
pub fn check_none_proposed(proposed: Option<&Version>) -> Result<()> {
    let Some(proposed) = proposed else { return Ok(()) };
    Err(Error::new(Code::ProposedExists, format!("{proposed} is still Proposed"))
        .hint("A module has one Proposed version at a time: promote or deprecate that one first.")
        .detail("current", proposed))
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

/// A module's memory of its Defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lineage {
    pub current: Option<Uuid>,
    /// The one version that `restore` may bring back.
    pub previous: Option<Uuid>,
    /// The latest version to have been Default. Its number is the floor.
    pub latest: Option<Uuid>,
}

impl Lineage {
    /// The lineage once `version` has moved to `status`.
    pub fn after(self, version: Uuid, status: Status) -> Self {
        match status {
            Status::Default => {
                // A Default that stepped down stays restorable; one found Defective breaks the line.
                let stepped_down = self.previous.filter(|&previous| Some(previous) == self.latest);
                let previous = self.current.or(stepped_down).filter(|&uuid| uuid != version);
                Self { current: Some(version), previous, latest: Some(version) }
            }
            _ if self.current != Some(version) => self,
            Status::Deprecated => Self { current: None, previous: Some(version), ..self },
            _ => Self { current: None, ..self },
        }
    }
}
