//! Which version of a module an environment may run. It refuses rather than pick a substitute.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::domain::access::Permission;
use crate::domain::catalogue::{CatalogueStatus, Entry};
use crate::domain::versions::{Detail, Status, SupportLine, Version};
use crate::domain::{GateLevel, ModuleRef, VersionRef};
use crate::format::input::from_fields;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ResolutionRequest {
    pub modules: Vec<VersionRequest>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub confirm_defective_version_uuids: Vec<Uuid>,
}

from_fields!(ResolutionRequest { modules: required, confirm_defective_version_uuids: or_default });

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[schemars(rename = "Wanted")]
pub struct VersionRequest {
    pub module_id: ModuleRef,
    /// Left out, it means the pinned version, or else the Default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module_version_id: Option<VersionRef>,
}

from_fields!(VersionRequest { module_id: required, module_version_id: optional });

/// One answer for each wanted module, in the same order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Resolutions {
    pub modules: Vec<Resolution>,
}

/// Holds either `version` and `basis`, or `refusal`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Resolution {
    pub module_id: ModuleRef,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<Release>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub basis: Option<Basis>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refusal: Option<Refusal>,
    /// The version that an active pin holds the environment on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pinned_version: Option<String>,
    /// The versions that the environment's successful deployments have left.
    #[serde(default)]
    pub running: Vec<String>,
    /// For a version that is allowed, what to know about the support of its line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}

/// A version with what it takes to fetch it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Release {
    #[serde(flatten)]
    pub version: Version,
    pub module_source: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Basis {
    Default,
    Pin,
    /// A Proposed version, or the head of a supported line, that was asked for by name.
    Explicit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Refusal {
    pub code: RefusalCode,
    pub reason: String,
    /// What would be allowed.
    pub hint: String,
    /// The version that was refused, if it exists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<Release>,
    /// Why that version was deprecated or marked Defective.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recorded_reason: Option<String>,
    /// Whether that version was released, and has not been withdrawn or rolled back.
    #[serde(default)]
    pub is_released: bool,
    /// The pinned version, or else the Default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instead: Option<Release>,
}

/// What a gate makes of a resolution. The milder is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Allowed,
    /// Resolution refuses it, and the gate lets it pass with a warning.
    Tolerated,
    Refused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RefusalCode {
    UnknownModule,
    UnknownVersion,
    EmptyModule,
    NoDefault,
    PinConflict,
    Archived,
    Deprecated,
    Defective,
    ConfirmationRequired,
    PermissionRequired,
}

impl From<Detail> for Release {
    fn from(Detail { version, definition }: Detail) -> Self {
        Self { version, module_source: definition.content.module_source }
    }
}

impl Refusal {
    pub fn new(code: RefusalCode, reason: String, hint: String) -> Self {
        let (version, recorded_reason, instead) = (None, None, None);
        Self { code, reason, hint, version, recorded_reason, is_released: false, instead }
    }

    /// The cause, the recorded reason and what would be allowed.
    pub fn sentences(&self) -> String {
        let recorded =
            self.recorded_reason.as_ref().map(|it| format!(" The recorded reason: {it:?}."));
        format!("{}. {}{}", self.reason, self.hint, recorded.unwrap_or_default())
    }
}

impl Resolution {
    /// The version that it is about, allowed or refused.
    pub fn release(&self) -> Option<&Release> {
        self.version.as_ref().or_else(|| self.refusal.as_ref()?.version.as_ref())
    }

    pub fn is_running(&self) -> bool {
        self.release().is_some_and(|it| self.running.iter().any(|ran| ran == it.version.number()))
    }

    /// The one rule of every gate.
    pub fn verdict(&self, level: GateLevel) -> Verdict {
        let Some(refusal) = &self.refusal else { return Verdict::Allowed };
        let is_only_old =
            refusal.code == RefusalCode::Deprecated && (refusal.is_released || self.is_running());
        match level {
            GateLevel::Off | GateLevel::Warn => Verdict::Tolerated,
            GateLevel::Protect if is_only_old => Verdict::Tolerated,
            GateLevel::Protect | GateLevel::Enforce => Verdict::Refused,
        }
    }

    pub fn of_unknown_module(module: &ModuleRef) -> Self {
        let refusal = Refusal::new(
            RefusalCode::UnknownModule,
            format!("module {module} is not in the catalogue"),
            "Create it, then publish and promote a version.".into(),
        );
        Self {
            module_id: module.clone(),
            version: None,
            basis: None,
            refusal: Some(refusal),
            pinned_version: None,
            running: Vec::new(),
            warning: None,
        }
    }
}

/// Everything that bears on one module in one environment.
pub struct ResolutionContext<'a> {
    pub entry: &'a Entry,
    pub has_versions: bool,
    pub default: Option<Release>,
    pub pinned: Option<Release>,
    pub running: &'a [Version],
    pub support: &'a [SupportLine],
    pub now: Timestamp,
    pub confirmed: &'a [Uuid],
    pub may: &'a dyn Fn(Permission) -> bool,
}

impl ResolutionContext<'_> {
    /// `named` is the version that `wanted` names, if it names one that exists.
    pub fn answer(&self, wanted: &VersionRequest, named: Option<Release>) -> Resolution {
        let (allowed, refusal) =
            match self.choose(wanted.module_version_id.as_ref().map(|name| (name, named))) {
                Ok(allowed) => (Some(allowed), None),
                Err(refusal) => (None, Some(*refusal)),
            };
        let (version, basis) = allowed.unzip();
        Resolution {
            module_id: wanted.module_id.clone(),
            warning: version.as_ref().and_then(|it| self.warning(&it.version)),
            version,
            basis,
            refusal,
            pinned_version: self.pinned.as_ref().map(|pinned| pinned.version.number().to_owned()),
            running: self.running.iter().map(|version| version.number().to_owned()).collect(),
        }
    }

    fn choose(
        &self,
        asked: Option<(&VersionRef, Option<Release>)>,
    ) -> Result<(Release, Basis), Box<Refusal>> {
        let module = &self.entry.slug;
        let refuse = |code, reason: String, hint: String, version| {
            let instead = self.pinned.clone().or_else(|| self.default.clone());
            Err(Box::new(Refusal { version, instead, ..Refusal::new(code, reason, hint) }))
        };
        let candidate = match (asked, self.pinned.as_ref().or(self.default.as_ref())) {
            (Some((_, Some(found))), _) => found,
            (Some((name, None)), _) => {
                return refuse(
                    RefusalCode::UnknownVersion,
                    format!("{module} {name} is not published"),
                    self.instead(),
                    None,
                );
            }
            (None, Some(usual)) => usual.clone(),
            (None, None) if self.has_versions => {
                return refuse(
                    RefusalCode::NoDefault,
                    format!("{module} has no Default"),
                    self.instead(),
                    None,
                );
            }
            (None, None) => {
                return refuse(
                    RefusalCode::EmptyModule,
                    format!("{module} has no versions"),
                    "Publish and promote one.".into(),
                    None,
                );
            }
        };
        match self.basis_for(&candidate.version) {
            Ok(basis) => Ok((candidate, basis)),
            Err((code, reason, hint)) => refuse(code, reason, hint, Some(candidate)),
        }
    }

    fn basis_for(&self, version: &Version) -> Result<Basis, (RefusalCode, String, String)> {
        let pinned = self.pinned.as_ref().map(|pinned| &pinned.version);
        if let Some(pinned) = pinned.filter(|pinned| pinned.uuid != version.uuid) {
            return Err((
                RefusalCode::PinConflict,
                format!("the environment is pinned to {pinned}, not {}", version.number()),
                self.instead(),
            ));
        }
        if self.entry.status == CatalogueStatus::Archived && !self.runs(version) {
            let reason = format!(
                "{} is archived, and the environment does not run {}",
                self.entry.slug,
                version.number()
            );
            return Err((
                RefusalCode::Archived,
                reason,
                "It may only keep the exact version that it runs, unless the module is unarchived."
                    .into(),
            ));
        }
        let status = format!("{version} is {}", version.lifecycle_status.title());
        let needing = |permission, basis| {
            if (self.may)(permission) {
                Ok(basis)
            } else {
                Err((
                    RefusalCode::PermissionRequired,
                    format!("{status}, which needs the permission {permission}"),
                    self.instead(),
                ))
            }
        };
        let or_pin = || {
            let way_to_stay = match version.lifecycle_status {
                _ if !self.runs(version) => "",
                Status::Defective => {
                    " To run it all the same, pin the environment to it, and confirm its UUID at \
                     each apply."
                }
                _ => " To stay on this version, pin the environment to it.",
            };
            let support = self.support_of(version).map(|it| format!(" {it}"));
            self.instead() + &support.unwrap_or_default() + way_to_stay
        };
        match (version.lifecycle_status, pinned.is_some()) {
            (Status::Defective, true) if !self.confirmed.contains(&version.uuid) => {
                let hint = format!(
                    "To run it all the same, confirm its UUID, {}. Otherwise unpin it.",
                    version.uuid
                );
                Err((
                    RefusalCode::ConfirmationRequired,
                    format!("the pinned version {status}"),
                    hint,
                ))
            }
            (Status::Defective, true) => needing(Permission::PinDefective, Basis::Pin),
            (_, true) => Ok(Basis::Pin),
            (Status::Default, false) => Ok(Basis::Default),
            (Status::Proposed, false) => needing(Permission::UseProposed, Basis::Explicit),
            (Status::Deprecated, false) if self.is_head(version) => Ok(Basis::Explicit),
            (Status::Deprecated, false) => {
                Err((RefusalCode::Deprecated, format!("{status} and not pinned here"), or_pin()))
            }
            (Status::Defective, false) => {
                Err((RefusalCode::Defective, format!("{status} and not pinned here"), or_pin()))
            }
        }
    }

    fn is_head(&self, version: &Version) -> bool {
        self.support
            .iter()
            .any(|it| it.is_in_force(self.now) && it.head == version.semantic_version)
    }

    /// What the narrowest line that holds it says, and rather one that is in force.
    fn support_of(&self, version: &Version) -> Option<String> {
        let number = version.semantic_version.as_ref()?;
        let lines = self.support.iter().filter(|it| it.line.contains(number));
        let best = lines
            .max_by_key(|it| (it.is_in_force(self.now), it.head.as_ref() == Some(number), it.line));
        best.map(|it| it.describe(self.now))
    }

    fn warning(&self, version: &Version) -> Option<String> {
        let support = self.support_of(version).filter(|_| version.lifecycle_status.is_history())?;
        let default =
            self.default.as_ref().map(|it| format!(" The Default is {}.", it.version.number()));
        Some(format!(
            "{version} is {}. {support}{}",
            version.lifecycle_status.title(),
            default.unwrap_or_default()
        ))
    }

    fn runs(&self, version: &Version) -> bool {
        self.running.iter().any(|running| running.uuid == version.uuid)
    }

    fn instead(&self) -> String {
        match (&self.pinned, &self.default) {
            (Some(pinned), _) if pinned.version.lifecycle_status == Status::Defective => {
                format!("{} is Defective: remove the pin, to move on.", pinned.version.number())
            }
            (Some(pinned), _) => {
                format!("Only {} is allowed until the pin is removed.", pinned.version.number())
            }
            (None, Some(default)) => format!("The Default is {}.", default.version.number()),
            (None, None) => {
                "Promote a version, go back to one with `octl rollback`, or ask for a Proposed one \
                 by name."
                    .into()
            }
        }
    }
}
