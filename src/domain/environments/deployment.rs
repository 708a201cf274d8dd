//! The record of one apply.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{DeploymentOrigin, HeldCall};
use crate::domain::evidence::Evidence;
use crate::domain::{ModuleRef, Slug, VersionRef};
use crate::format::input::{Problems, check_text, from_fields, keyword_input};
use crate::format::json::Time;
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum DeploymentStatus {
    Succeeded,
    /// What the environment runs is unknown until the next success.
    Failed,
    /// An apply is about to run. The environment is unknown until a record with `started_id` ends it.
    Started,
    /// The apply of `started_id` has changed nothing, as when somebody declines it.
    Cancelled,
}

keyword_input!(DeploymentStatus);

/// Everything that an environment was deployed with. A module may appear in several versions.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NewDeployment {
    pub status: DeploymentStatus,
    pub modules: Vec<ModuleVersionRef>,
    /// Modules that it runs at a ref that is none of their versions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unknown_modules: Vec<ModuleRef>,
    /// Calls that could not be read. With any, the environment is unknown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unidentified_calls: Vec<String>,
    /// Given for a targeted apply: only these modules lose the versions that were recorded before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaced_modules: Option<Vec<ModuleRef>>,
    /// The root module that was applied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
    /// In place of `modules` and the like: what was loaded, for the catalogue to identify.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub applied: Option<AppliedCode>,
    /// The id of the `started` deployment that this one ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_id: Option<Uuid>,
}

from_fields!(NewDeployment {
    status: required,
    modules: required,
    unknown_modules: or_default,
    unidentified_calls: or_default,
    replaced_modules: optional,
    root: optional,
    applied: optional,
    started_id: optional
});

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct AppliedCode {
    pub origin: DeploymentOrigin,
    /// The environment is to belong to this state from now on.
    #[serde(default)]
    pub takes_over: bool,
    /// Each once, however many calls have it.
    pub evidence: Vec<Evidence>,
    pub calls: Vec<AppliedCall>,
    /// Given if the apply did not reach everything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partial: Option<PartialApply>,
}

from_fields!(AppliedCode {
    origin: required,
    takes_over: or_default,
    evidence: required,
    calls: required,
    partial: optional
});

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct AppliedCall {
    /// As `child.network`. It is empty for a Terragrunt unit's own source.
    pub key: String,
    /// An index into `evidence`. Without one, the environment is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<usize>,
}

from_fields!(AppliedCall { key: required, evidence: optional });

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct PartialApply {
    /// Only these lose what was recorded for them before.
    pub replaced_calls: Vec<String>,
    /// The others that have resources in state. Unless each was recorded, the environment is unknown.
    pub other_calls: Vec<String>,
}

from_fields!(PartialApply { replaced_calls: required, other_calls: required });

impl NewDeployment {
    pub fn new(status: DeploymentStatus, modules: Vec<ModuleVersionRef>) -> Self {
        Self {
            status,
            modules,
            unknown_modules: Vec::new(),
            unidentified_calls: Vec::new(),
            replaced_modules: None,
            root: None,
            applied: None,
            started_id: None,
        }
    }

    pub fn problems(&self) -> Problems {
        let mut problems = Problems::default();
        problems.check("root", self.root.iter().try_for_each(check_name));
        problems
            .check("unidentified_calls", self.unidentified_calls.iter().try_for_each(check_name));
        if self.status == DeploymentStatus::Cancelled && self.started_id.is_none() {
            problems.check("started_id", Err("is needed to say what was cancelled".into()));
        }
        if let Some(applied) = &self.applied {
            problems.check("applied", applied.check());
            let names_versions = !self.modules.is_empty()
                || !self.unknown_modules.is_empty()
                || self.replaced_modules.is_some();
            if names_versions {
                problems.check("applied", Err("cannot stand beside a list of modules".into()));
            }
        }
        problems
    }
}

fn check_name(text: impl AsRef<str>) -> Result<(), String> {
    check_text(text.as_ref(), limits::SOURCE_CHARS)
}

impl AppliedCode {
    fn check(&self) -> Result<(), String> {
        if self.calls.len() > limits::MODULE_CALLS {
            return Err(format!("has more than {} calls", limits::MODULE_CALLS));
        }
        if self.calls.iter().filter_map(|it| it.evidence).any(|it| it >= self.evidence.len()) {
            return Err("has a call whose evidence is not in the list".into());
        }
        let DeploymentOrigin { repository, root, workspace, state } = &self.origin;
        let others = self.partial.iter().flat_map(|it| &it.other_calls);
        [repository, root, workspace]
            .into_iter()
            .chain(self.calls.iter().map(|it| &it.key))
            .chain(others)
            .try_for_each(check_name)?;
        let mut ids = state.lineage.iter().chain(&state.backend);
        ids.try_for_each(|it| check_text(it, limits::SHORT_TEXT_CHARS))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ModuleVersionRef {
    pub module_id: ModuleRef,
    pub module_version_id: VersionRef,
}

from_fields!(ModuleVersionRef { module_id: required, module_version_id: required });

/// All that a replay needs, as the deployment itself is kept too.
pub struct DeploymentReceipt {
    pub id: Uuid,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Deployment {
    pub id: Uuid,
    pub project_id: Slug,
    pub environment_id: Slug,
    pub environment_uuid: Uuid,
    pub status: DeploymentStatus,
    /// As they were identified when it was recorded.
    pub modules: Vec<DeployedVersion>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unknown_modules: Vec<Slug>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unidentified_calls: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<DeploymentOrigin>,
    /// Every call that came with evidence, whether or not it is of a module of the catalogue.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<HeldCall>,
    pub actor: Uuid,
    pub actor_name: String,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct DeployedVersion {
    pub module_id: Slug,
    pub semantic_version: String,
    pub module_uuid: Uuid,
    pub version_uuid: Uuid,
}
