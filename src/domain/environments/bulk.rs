//! Pinning or unpinning many environments at once: previewed first, then all or nothing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::pin::{CREATED, Pin};
use crate::domain::access::Permission;
use crate::domain::{Reason, Revision};
use crate::error::{Code, Error, Result};
use crate::format::input::{Fields, FromInput, Input, Problems, keyword_input};
use crate::limits;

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

fn selection(mut fields: Fields<'_, '_>) -> Option<BulkSelection> {
    let (action, module_uuid) = (fields.required("action"), fields.required("module_uuid"));
    let environment_uuids = fields.required("environment_uuids");
    let confirm_defective_version_uuids = fields.or_default("confirm_defective_version_uuids");
    fields.finish();
    Some(BulkSelection {
        action: action?,
        module_uuid: module_uuid?,
        environment_uuids: environment_uuids?,
        confirm_defective_version_uuids,
    })
}

impl FromInput for BulkSelection {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        selection(input.fields()?)
    }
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

impl FromInput for BulkCommand {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let (preview_fingerprint, reason) =
            (fields.required("preview_fingerprint"), fields.required("reason"));
        Some(Self {
            selection: selection(fields)?,
            preview_fingerprint: preview_fingerprint?,
            reason: reason?,
        })
    }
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
