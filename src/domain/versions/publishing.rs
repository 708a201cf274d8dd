//! The commands that publish a version.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::definition::Publication;
use super::status::Action;
use super::version::Version;
use crate::domain::access::Permission;
use crate::domain::decision::Decision;
use crate::domain::{Reason, Revision};
use crate::format::input::from_fields;

/// Deprecates a Proposed prerelease and publishes `version` in its place.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Successor {
    pub expected_prerelease_resource_version: Revision,
    pub reason: Reason,
    pub version: Publication,
}

from_fields!(Successor {
    expected_prerelease_resource_version: required,
    reason: required,
    version: required
});

/// Deprecates whichever version is Proposed, if any, and publishes `version`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Supersession {
    pub reason: Reason,
    pub version: Publication,
}

from_fields!(Supersession { reason: required, version: required });

/// Publishes `version` and takes `action` on it at once, so that it is never left Proposed.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Launch {
    pub version: Publication,
    pub action: Action,
    pub reason: Reason,
    /// With this, a Proposed version is deprecated to make way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub supersede_reason: Option<Reason>,
}

from_fields!(Launch {
    version: required,
    action: required,
    reason: required,
    supersede_reason: optional
});

impl Launch {
    pub fn permissions(&self) -> impl Iterator<Item = Permission> {
        let superseding = self.supersede_reason.as_ref().map(|_| Permission::Deprecate);
        [Permission::Publish, self.action.permission()].into_iter().chain(superseding)
    }

    pub fn decision(&self) -> Decision {
        Decision { reason: self.reason.clone(), expected_resource_version: Revision::FIRST }
    }
}

/// The result of publishing a prerelease's stable successor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Graduation {
    pub prerelease: Version,
    pub stable: Version,
    pub correlation_id: Uuid,
}
