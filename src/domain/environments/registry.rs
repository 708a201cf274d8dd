//! What the module registry lists for a token, and what it lets it download.
//!
//! The CLIs take the highest listed version that fits, and try no other if its download is refused.

use itertools::Itertools;

use super::{Refusal, RefusalCode, Resolution, Verdict};
use crate::domain::GateLevel;
use crate::domain::versions::address::{GitAddress, INLINE};
use crate::domain::versions::{Standing, Status};
use crate::domain::{OrgId, SemVer, Slug};

/// The longest namespace or name that the CLIs accept.
const NAME_CHARS: usize = 64;

pub struct RegistryPolicy {
    pub gate: GateLevel,
    /// Whether the token is limited to one environment.
    pub is_environment: bool,
    /// Whether that environment is pinned to a version of the module.
    pub is_pinned: bool,
    /// The number of the latest Default.
    pub floor: Option<SemVer>,
}

impl RegistryPolicy {
    /// Why `answer`, which is for a version by name, cannot be downloaded.
    pub fn refusal(&self, answer: &Resolution) -> Option<Refusal> {
        if !self.gate.refuses_anything() {
            return None;
        }
        let Some(refusal) = &answer.refusal else {
            let version = &answer.version.as_ref()?.version;
            if version.lifecycle_status != Status::Proposed || self.is_environment {
                return None;
            }
            let reason = format!(
                "{version} is Proposed, which only the token of one environment can ask for"
            );
            let hint = self.floor.as_ref().map(|it| format!("The latest Default is {it}."));
            return Some(Refusal::new(
                RefusalCode::PermissionRequired,
                reason,
                hint.unwrap_or_default(),
            ));
        };
        if refusal.code == RefusalCode::ConfirmationRequired {
            let hint =
                "A registry takes no confirmation. Unpin it, or name it exactly with a token \
                 whose gate is off."
                    .into();
            return Some(Refusal { hint, ..refusal.clone() });
        }
        (answer.verdict(self.gate) == Verdict::Refused).then(|| refusal.clone())
    }

    /// Whether the token gets more than the Default, the heads of supported lines and its own versions.
    pub fn serves_old_versions(&self) -> bool {
        !self.gate.refuses_anything() || self.gate == GateLevel::Protect && !self.is_pinned
    }

    pub fn is_released(&self, version: &Standing) -> bool {
        version.is_released(self.floor.as_ref())
    }

    /// Whether a range may pick this version, given that it can be downloaded. No range matches a prerelease.
    pub fn may_be_picked(&self, version: &Standing, is_pinned: bool) -> bool {
        !self.gate.refuses_anything()
            || is_pinned
            || version.number.is_prerelease()
            || self.is_released(version)
    }
}

/// The `allowed` versions, and those of the `refused` that no range could pick over one of them.
/// Asking for one of the latter then gets the explanation.
pub fn version_list(allowed: Vec<SemVer>, refused: Vec<SemVer>) -> Vec<SemVer> {
    let lowest =
        allowed.iter().filter(|it| !it.is_prerelease()).min_by(|a, b| a.precedence(b)).cloned();
    let is_harmless = |it: &SemVer| {
        it.is_prerelease() || lowest.as_ref().is_none_or(|lowest| lowest.is_above(it))
    };
    let all = allowed.into_iter().chain(refused.into_iter().filter(is_harmless));
    // The CLIs ignore build metadata, so of equal numbers only the first is any use.
    all.sorted_by(|a, b| b.precedence(a)).dedup_by(|a, b| a.precedence(b).is_eq()).collect()
}

/// Why the protocol cannot serve a version of `module` that has this `module_source`, if it cannot.
pub fn check_servable(
    org: &OrgId,
    module: &Slug,
    source: &str,
    has_package: bool,
) -> Result<(), &'static str> {
    if org.len() > NAME_CHARS || org.contains('.') || org.ends_with(['-', '_']) {
        return Err(
            "the id of its organisation has a dot, does not end in a letter or digit, or is \
             longer than 64 characters",
        );
    }
    if module.len() > NAME_CHARS {
        return Err("the id of its module is longer than 64 characters");
    }
    if !has_package && source != INLINE && GitAddress::parse(source).is_none() {
        return Err(
            "it has no package, and a registry cannot send the CLIs to a path or to another \
             registry (`mirror = true` in module_releases fetches a package from there)",
        );
    }
    Ok(())
}
