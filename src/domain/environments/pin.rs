//! Pins: an environment stays on the exact version that it runs, whatever becomes the Default.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::domain::versions::{Status, Version};
use crate::domain::{OrgId, Reason, Revision, Slug};
use crate::error::{Code, Error, Result};
use crate::format::input::from_fields;
use crate::format::json::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PinStatus {
    Active,
    /// The two override states arise only inside an upstream server.
    OverridePending,
    Overridden,
    Removed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pin {
    pub id: Uuid,
    pub org_id: OrgId,
    pub project_uuid: Uuid,
    pub project_id: Slug,
    pub environment_uuid: Uuid,
    pub environment_id: Slug,
    pub module_uuid: Uuid,
    pub version_uuid: Uuid,
    pub status: PinStatus,
    pub resource_version: Revision,
    pub activation_event_id: Uuid,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bulk_operation_id: Option<Uuid>,
    #[serde(flatten)]
    pub overriding: Override,
    pub created_by: Uuid,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
    #[schemars(with = "Time")]
    pub updated_at: Timestamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Time>")]
    pub removed_at: Option<Timestamp>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Override {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub override_operation_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub override_target_version_uuid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub override_actor: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub override_reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub override_deployment_id: Option<String>,
}

pub const CREATED: &str = "created";
pub const NOTE_ADDED: &str = "note_added";
pub const ENVIRONMENT_DELETED: &str = "environment_deleted";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PinEvent {
    pub sequence: i64,
    pub id: Uuid,
    pub pin_id: Uuid,
    /// Counts the pin's events from 1, notes included.
    pub revision: i64,
    pub event_type: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_status: Option<PinStatus>,
    pub to_status: PinStatus,
    pub activation_event_id: Uuid,
    pub actor: Uuid,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor_name: Option<String>,
    pub actor_type: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bulk_operation_id: Option<Uuid>,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
}

pub fn creation_reason(history: &[PinEvent]) -> Option<&str> {
    history.iter().find(|event| event.event_type == CREATED)?.reason.as_deref()
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PinFilter {
    pub environment_uuid: Option<Uuid>,
    pub module_uuid: Option<Uuid>,
    pub include_removed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NewPin {
    pub project_uuid: Uuid,
    pub environment_uuid: Uuid,
    pub module_uuid: Uuid,
    pub version_uuid: Uuid,
    pub reason: Reason,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confirm_defective_version_uuid: Option<Uuid>,
}

from_fields!(NewPin {
    project_uuid: required,
    environment_uuid: required,
    module_uuid: required,
    version_uuid: required,
    reason: required,
    confirm_defective_version_uuid: optional
});

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NewNote {
    pub note: Reason,
}

from_fields!(NewNote { note: required });

/// The two ways to remove a pin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Removal {
    Unpin,
    /// Only for a pin that has been overridden.
    Discard,
}

impl Removal {
    /// Whether there is anything to do.
    pub fn decide(self, status: PinStatus) -> Result<bool> {
        match (self, status) {
            (_, PinStatus::Overridden) | (Self::Unpin, PinStatus::Active) => Ok(true),
            (Self::Unpin, PinStatus::Removed) => Ok(false),
            (Self::Unpin, PinStatus::OverridePending) => {
                Err(Error::new(Code::InUse, "the pin is being overridden")
                    .hint("Wait for that deployment to end."))
            }
            (Self::Discard, _) => Err(Error::invalid(format!(
                "only an overridden pin can be discarded, and this one is {status}"
            ))
            .hint("Use `unpin`.")),
        }
    }
}

/// The version that can be pinned. `running` is `None` while the environment's state is unknown.
pub fn pinnable(running: Option<Vec<Version>>) -> Result<Version> {
    let (message, hint) = match running.as_deref() {
        Some([only]) => return Ok(only.clone()),
        None => (
            "what it runs is unknown: it was never deployed, or its last deployment failed or \
             named no version",
            "Record a successful deployment first.",
        ),
        Some([]) => (
            "it does not run this module",
            "A pin holds an environment on what it runs: deploy the version first.",
        ),
        Some(_) => ("it runs several versions of this module", "Bring it to one version first."),
    };
    Err(Error::new(Code::NotDeployed, message).hint(hint))
}

pub fn check_confirmed(version: &Version, confirmed: &[Uuid]) -> Result<()> {
    if version.lifecycle_status != Status::Defective || confirmed.contains(&version.uuid) {
        return Ok(());
    }
    Err(Error::new(Code::Defective, format!("{version} is Defective, and that is not confirmed"))
        .hint(format!("To stay on it all the same, confirm its UUID, {}.", version.uuid)))
}
