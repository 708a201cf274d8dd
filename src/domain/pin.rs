//! Pins: an environment stays on the exact version that it runs, whatever becomes the Default.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::access::Permission;
use super::input::{Problems, keyword_input};
use super::json::Time;
use super::lifecycle::Status;
use super::version::Version;
use super::{Code, Error, OrgId, Reason, Result, Revision, Slug, limits};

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

#[derive(Clone, Copy, Debug, Default, Serialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NewNote {
    pub note: Reason,
}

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
            "what it runs is unknown: it was never deployed, or its last deployment failed",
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum BulkAction {
    Pin,
    Unpin,
    Discard,
}

keyword_input!(BulkAction);

impl BulkAction {
    pub fn permission(self) -> Permission {
        if self == Self::Pin { Permission::Pin } else { Permission::Unpin }
    }

    pub fn event_type(self) -> &'static str {
        match self {
            Self::Pin => CREATED,
            Self::Unpin => "unpinned",
            Self::Discard => "discarded",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct BulkSelection {
    pub action: BulkAction,
    pub module_uuid: Uuid,
    pub environment_uuids: Vec<Uuid>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub confirm_defective_version_uuids: Vec<Uuid>,
}

impl BulkSelection {
    pub fn check_count(environments: usize) -> Result<(), String> {
        let most = limits::BULK_ENVIRONMENTS;
        (1..=most)
            .contains(&environments)
            .then_some(())
            .ok_or_else(|| format!("must have 1 to {most} items"))
    }

    pub fn problems(&self) -> Problems {
        let mut problems = Problems::default();
        problems.check("environment_uuids", Self::check_count(self.environment_uuids.len()));
        for (key, uuids) in [
            ("environment_uuids", &self.environment_uuids),
            ("confirm_defective_version_uuids", &self.confirm_defective_version_uuids),
        ] {
            if uuids.iter().collect::<std::collections::HashSet<_>>().len() < uuids.len() {
                problems.add(key, "must not repeat an item");
            }
        }
        problems
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct BulkCommand {
    #[serde(flatten)]
    pub selection: BulkSelection,
    pub preview_fingerprint: String,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BulkPreview {
    pub operation_id: Uuid,
    /// Changes whenever the outcome would.
    pub fingerprint: String,
    pub action: BulkAction,
    pub module_uuid: Uuid,
    pub eligible: bool,
    pub items: Vec<BulkItem>,
}

/// An environment that is unknown and one that is forbidden look the same: all but empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BulkItem {
    pub environment_uuid: Uuid,
    pub project_uuid: Uuid,
    pub environment_id: String,
    pub project_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub environment_type: Option<String>,
    pub production: bool,
    pub eligible: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version_uuid: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pin_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pin_resource_version: Option<Revision>,
    /// It is already pinned to that version, and that pin is kept.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub idempotent_match: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

impl BulkItem {
    pub fn name(&self) -> String {
        match self.environment_id.as_str() {
            "" => self.environment_uuid.to_string(),
            id => format!("{}/{id}", self.project_id),
        }
    }
}

impl BulkPreview {
    pub fn check_eligible(&self) -> Result<()> {
        let mut obstacles = self.items.iter().filter(|item| !item.eligible);
        let Some(first) = obstacles.next() else { return Ok(()) };
        let (name, problem) =
            (first.name(), first.problem.as_deref().unwrap_or("it is not eligible"));
        let others = match obstacles.count() {
            0 => String::new(),
            count => format!(", and {count} more are not eligible"),
        };
        Err(Error::new(
            Code::Ineligible,
            format!("cannot {} {name}: {problem}{others}", self.action),
        )
        .hint("It is all or nothing: resolve that, or leave those environments out.")
        .detail("preview", self))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BulkResult {
    pub operation_id: Uuid,
    pub action: BulkAction,
    pub pins: Vec<Pin>,
}
