//! Archiving, which works alike for modules and resource types.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::format::json::Time;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum CatalogueStatus {
    #[default]
    Active,
    Archived,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum CatalogueAction {
    Archive,
    Unarchive,
}

impl CatalogueAction {
    pub fn target(self) -> CatalogueStatus {
        match self {
            Self::Archive => CatalogueStatus::Archived,
            Self::Unarchive => CatalogueStatus::Active,
        }
    }

    pub fn towards(status: CatalogueStatus) -> Self {
        match status {
            CatalogueStatus::Archived => Self::Archive,
            CatalogueStatus::Active => Self::Unarchive,
        }
    }
}

/// Who archived something, when and why. Empty while it is active.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Archival {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Time>")]
    pub archived_at: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub archived_by: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub archive_reason: Option<String>,
}
