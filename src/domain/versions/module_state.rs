//! What the release rules need to know about a module.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::status::Status;
use super::version::{Event, Version};
use crate::domain::catalogue::Entry;
use crate::domain::semver::SemVer;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ModuleState {
    pub entry: Entry,
    /// The Default or, while there is none, the version that was the Default last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub latest_default: Option<Version>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposed: Option<Version>,
}

impl ModuleState {
    pub fn default_version(&self) -> Option<&Version> {
        self.latest_default.as_ref().filter(|latest| latest.lifecycle_status == Status::Default)
    }

    /// The number that a candidate must be above.
    pub fn floor(&self) -> Option<&SemVer> {
        self.latest_default.as_ref()?.semantic_version.as_ref()
    }
}

/// Which versions are, or recently were, a module's Default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DefaultPointers {
    pub current: Option<Uuid>,
    /// The one version that `restore` may bring back.
    pub previous: Option<Uuid>,
    /// The latest version to have been Default. Its number is the floor.
    pub latest: Option<Uuid>,
}

impl DefaultPointers {
    /// The pointers that these events, oldest first, lead to.
    pub fn replay<'a>(events: impl IntoIterator<Item = &'a Event>) -> Self {
        let step =
            |pointers: Self, event: &Event| pointers.after(event.version_uuid, event.to_status);
        events.into_iter().fold(Self::default(), step)
    }

    /// The pointers once `version` has moved to `status`.
    pub fn after(self, version: Uuid, status: Status) -> Self {
        match status {
            Status::Default => {
                // A Default that was deprecated stays restorable. After a Defective one, nothing is.
                let deprecated = self.previous.filter(|&previous| Some(previous) == self.latest);
                let previous = self.current.or(deprecated).filter(|&uuid| uuid != version);
                Self { current: Some(version), previous, latest: Some(version) }
            }
            _ if self.current != Some(version) => self,
            Status::Deprecated => Self { current: None, previous: Some(version), ..self },
            _ => Self { current: None, ..self },
        }
    }
}
