//! What the release rules need to know about a module, and how an action changes that.

use std::fmt;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::status::{Action, DeprecationCause, Status};
use super::version::Version;
use crate::domain::catalogue::Entry;
use crate::domain::fingerprint;
use crate::domain::semver::SemVer;
use crate::format::json::Time;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ModuleState {
    pub entry: Entry,
    /// The Default or, while there is none, the version that was the Default last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub latest_default: Option<Version>,
    /// The Default before that one, unless it was Defective when it was replaced.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub predecessor: Option<Version>,
    /// The UUID of `predecessor`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub predecessor_uuid: Option<Uuid>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposed: Option<Version>,
    /// Oldest first. Restoring a version takes its incident off the list.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub incidents: Vec<Incident>,
}

/// A Default was rolled back or marked Defective.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Incident {
    pub semantic_version: SemVer,
    #[schemars(with = "Time")]
    pub at: Timestamp,
}

/// Why a later version is suspect. It follows that version's name.
impl fmt::Display for Incident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "was Proposed or committed before {} was rolled back or marked Defective, and may \
             have the same defect",
            self.semantic_version
        )
    }
}

/// A version as an action leaves it.
pub struct MovedVersion {
    pub version: Version,
    /// Equal to its status now if only its deprecation cause has changed.
    pub from: Status,
}

impl ModuleState {
    /// Of a module without versions.
    pub fn new(entry: Entry) -> Self {
        Self {
            entry,
            latest_default: None,
            predecessor: None,
            predecessor_uuid: None,
            proposed: None,
            incidents: Vec::new(),
        }
    }

    pub fn default_version(&self) -> Option<&Version> {
        self.latest_default.as_ref().filter(|latest| latest.lifecycle_status == Status::Default)
    }

    /// The predecessor, and also the latest Default if that was deprecated with nothing in its place.
    pub fn may_restore(&self, version: &Version) -> bool {
        [self.entry.previous_default_version_uuid, self.predecessor_uuid]
            .contains(&Some(version.uuid))
    }

    /// The number that a candidate must be above.
    pub fn floor(&self) -> Option<&SemVer> {
        self.latest_default.as_ref()?.semantic_version.as_ref()
    }

    pub fn is_released(&self, version: &Version) -> bool {
        version.standing().is_some_and(|standing| standing.is_released(self.floor()))
    }

    /// The incident that makes code from `written_at` suspect under this number. Nothing unattended
    /// promotes a suspect version. Git counts whole seconds, so a commit in the very second of an
    /// incident counts as earlier.
    pub fn suspicion(&self, number: &SemVer, written_at: Timestamp) -> Option<&Incident> {
        let came_later = |incident: &&Incident| {
            number.is_above(&incident.semantic_version) && written_at < incident.at
        };
        self.incidents.iter().rfind(came_later)
    }

    pub fn suspicion_of(&self, version: &Version) -> Option<&Incident> {
        self.suspicion(version.semantic_version.as_ref()?, version.written_at())
    }

    /// Changes whenever the consequences of an action could.
    pub fn outline(&self) -> String {
        let versions = [&self.latest_default, &self.predecessor, &self.proposed];
        fingerprint(&versions.map(|it| it.as_ref().map(|it| (it.uuid, it.resource_version))))
    }

    pub fn pointers(&self) -> DefaultPointers {
        DefaultPointers {
            current: self.entry.current_default_version_uuid,
            previous: self.entry.previous_default_version_uuid,
            latest: self.latest_default.as_ref().map(|latest| latest.uuid),
            predecessor: self.predecessor_uuid,
        }
    }

    /// Takes an action that the lifecycle allows. Returns each version that it changes, with
    /// `version` last. A Proposed version that is not the module's candidate is being published.
    pub fn act(&mut self, version: Version, action: Action, now: Timestamp) -> Vec<MovedVersion> {
        match action {
            Action::Promote | Action::Restore => {
                let is_lower = (self.floor().zip(version.semantic_version.as_ref()))
                    .is_some_and(|(floor, number)| floor.is_above(number));
                let cause = if is_lower {
                    DeprecationCause::RolledBack
                } else {
                    DeprecationCause::Superseded
                };
                self.replace_default(version, cause, now)
            }
            Action::Deprecate => {
                let is_candidate = self.proposed.as_ref().is_some_and(|it| it.uuid == version.uuid);
                let cause = if version.lifecycle_status == Status::Default {
                    DeprecationCause::Withdrawn
                } else if is_candidate || self.suspicion_of(&version).is_some() {
                    DeprecationCause::NeverPromoted
                } else {
                    DeprecationCause::History
                };
                vec![self.move_to(version, Status::Deprecated, Some(cause))]
            }
            Action::MarkDefective => {
                if self.pointers().latest == Some(version.uuid) {
                    self.record_incident(&version, now);
                }
                vec![self.move_to(version, Status::Defective, None)]
            }
        }
    }

    /// Makes `version` the Default, and deprecates the latest one for `cause`.
    pub fn replace_default(
        &mut self,
        version: Version,
        cause: DeprecationCause,
        now: Timestamp,
    ) -> Vec<MovedVersion> {
        let mut moved = Vec::new();
        let pointers = self.pointers().after(version.uuid, Status::Default);
        if let Some(outgoing) = self.latest_default.clone()
            && outgoing.uuid != version.uuid
            && outgoing.lifecycle_status != Status::Defective
        {
            if cause == DeprecationCause::RolledBack {
                self.record_incident(&outgoing, now);
            }
            moved.push(self.move_to(outgoing, Status::Deprecated, Some(cause)));
        }
        self.incidents.retain(|it| Some(&it.semantic_version) != version.semantic_version.as_ref());

        self.predecessor =
            self.latest_default.take().filter(|it| pointers.predecessor == Some(it.uuid));
        let incoming = self.move_to(version, Status::Default, None);
        self.latest_default = Some(incoming.version.clone());
        self.set_pointers(pointers);
        moved.push(incoming);
        moved
    }

    fn move_to(
        &mut self,
        mut version: Version,
        status: Status,
        cause: Option<DeprecationCause>,
    ) -> MovedVersion {
        let from = version.lifecycle_status;
        version.deprecation_cause = cause;
        if from != status {
            version.lifecycle_status = status;
            version.resource_version = version.resource_version.next();
        }
        if from == Status::Default {
            self.set_pointers(self.pointers().after(version.uuid, status));
        }
        self.proposed.take_if(|proposed| proposed.uuid == version.uuid);
        for held in [&mut self.latest_default, &mut self.predecessor].into_iter().flatten() {
            if held.uuid == version.uuid {
                *held = version.clone();
            }
        }
        MovedVersion { version, from }
    }

    fn set_pointers(&mut self, pointers: DefaultPointers) {
        self.entry.current_default_version_uuid = pointers.current;
        self.entry.previous_default_version_uuid = pointers.previous;
        self.predecessor_uuid = pointers.predecessor;
    }

    fn record_incident(&mut self, version: &Version, at: Timestamp) {
        if let Some(number) = &version.semantic_version {
            self.incidents.push(Incident { semantic_version: number.clone(), at });
        }
    }
}

/// Which versions are, or recently were, a module's Default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DefaultPointers {
    pub current: Option<Uuid>,
    /// The version that was the Default last, other than the current one and a Defective one.
    pub previous: Option<Uuid>,
    /// The latest version to have been Default. Its number is the floor.
    pub latest: Option<Uuid>,
    /// What `previous` was when `latest` took over.
    pub predecessor: Option<Uuid>,
}

impl DefaultPointers {
    /// The pointers once `version` has moved to `status`.
    pub fn after(self, version: Uuid, status: Status) -> Self {
        match status {
            Status::Default => {
                // A Default that was deprecated stays restorable. After a Defective one, nothing is.
                let deprecated = self.previous.filter(|&previous| Some(previous) == self.latest);
                let previous = self.current.or(deprecated).filter(|&uuid| uuid != version);
                Self {
                    current: Some(version),
                    previous,
                    latest: Some(version),
                    predecessor: previous,
                }
            }
            _ if self.current != Some(version) => self,
            Status::Deprecated => Self { current: None, previous: Some(version), ..self },
            _ => Self { current: None, ..self },
        }
    }
}
