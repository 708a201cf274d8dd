//! Who runs what, across modules and environments.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::domain::versions::Status;
use crate::domain::{SemVer, Slug};
use crate::format::json::Time;

/// A version that an environment runs, is pinned to, or both. Without a version, what it runs of that
/// module is unknown; without a module, all that it runs is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct VersionInUse {
    pub project_id: Slug,
    pub environment_id: Slug,
    pub environment_type: String,
    #[schemars(with = "Option<Time>")]
    pub observed_at: Option<Timestamp>,
    pub module_id: Option<Slug>,
    pub semantic_version: Option<SemVer>,
    pub lifecycle_status: Option<Status>,
    pub running: bool,
    pub pin_id: Option<Uuid>,
    /// It is the head of a line that is supported.
    pub supported: bool,
}

/// A status, or another reason to look at an environment.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    strum::VariantArray
)]
#[strum(serialize_all = "lowercase")]
pub enum AdoptionStatus {
    /// Defective, unknown, or Deprecated and not the head of a supported line.
    Attention,
    Defective,
    Deprecated,
    Unknown,
    Proposed,
    Default,
    Pinned,
}

impl VersionInUse {
    pub fn environment(&self) -> String {
        format!("{}/{}", self.project_id, self.environment_id)
    }

    pub fn is(&self, wanted: AdoptionStatus) -> bool {
        match wanted {
            AdoptionStatus::Pinned => self.pin_id.is_some(),
            _ => wanted.includes(self.lifecycle_status, self.supported),
        }
    }
}

impl AdoptionStatus {
    /// `status` is `None` for what is unknown.
    pub fn includes(self, status: Option<Status>, is_supported: bool) -> bool {
        match self {
            Self::Attention => status
                .is_none_or(|it| it.is_history() && !(is_supported && it == Status::Deprecated)),
            Self::Unknown => status.is_none(),
            _ => status.is_some_and(|it| it.to_string() == self.to_string()),
        }
    }
}
