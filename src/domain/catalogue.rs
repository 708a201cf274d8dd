//! What versions are published into: resource types, module providers and catalogue entries.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::contract::Contract;
use super::input::{Problems, check_text, excerpt};
use super::json::{Object, Time};
use super::{Code, Error, OrgId, ProviderName, Result, Revision, Slug, limits};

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

/// The immutable part of a resource type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TypeInterface {
    pub id: Slug,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
    pub output_schema: Object,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub module_contract: Option<Object>,
    #[schemars(default = "accessible")]
    pub is_developer_accessible: bool,
}

fn accessible() -> bool {
    true
}

impl TypeInterface {
    pub fn check_id(id: &Slug) -> Result<(), String> {
        if &**id == "workload" { Err("the id `workload` is reserved".into()) } else { Ok(()) }
    }

    pub fn check_description(text: &str) -> Result<(), String> {
        check_text(text, limits::SHORT_TEXT_CHARS)
    }

    pub fn check(&self) -> Result<()> {
        let mut problems = Problems::default();
        problems.check("id", Self::check_id(&self.id));
        problems.check("description", Self::check_description(&self.description));
        problems.into_result()?;
        self.module_contract.iter().try_for_each(|contract| Contract::compile(contract).map(drop))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ResourceType {
    #[serde(flatten)]
    pub interface: TypeInterface,
    pub built_in: bool,
    pub catalogue_status: CatalogueStatus,
    pub resource_version: Revision,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
    #[serde(flatten)]
    pub archival: Archival,
}

impl ResourceType {
    /// Archiving a type blocks only new modules.
    pub fn check_bindable(&self) -> Result<()> {
        if self.catalogue_status == CatalogueStatus::Active {
            return Ok(());
        }
        let message = format!("resource type {} is archived", self.interface.id);
        Err(Error::new(Code::Archived, message).hint("Unarchive it, or choose another type."))
    }
}

/// What can be edited about a module without publishing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Metadata {
    pub display_name: String,
    pub description: String,
    pub tags: BTreeMap<String, String>,
}

impl Metadata {
    pub fn problems(&self) -> Problems {
        let mut problems = Problems::default();
        if self.display_name.trim().is_empty() {
            problems.add("display_name", "must not be blank");
        }
        problems.check("display_name", check_text(&self.display_name, limits::SHORT_TEXT_CHARS));
        problems.check("description", check_text(&self.description, limits::DESCRIPTION_CHARS));
        problems.check("tags", check_tags(&self.tags));
        problems
    }

    /// The form in which it is stored.
    pub fn trimmed(mut self) -> Self {
        self.display_name = self.display_name.trim().to_owned();
        self
    }
}

pub fn check_tags(tags: &BTreeMap<String, String>) -> Result<(), String> {
    if tags.len() > limits::TAGS {
        return Err(format!("has {} entries; the limit is {}", tags.len(), limits::TAGS));
    }
    tags.iter().try_for_each(|(key, value)| {
        check_text(key, limits::SHORT_TEXT_CHARS)
            .and(check_text(value, limits::SHORT_TEXT_CHARS))
            .map_err(|problem| format!("{:?} {problem}", excerpt(key)))
    })
}

/// A module, as the catalogue lists it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Entry {
    pub org_id: OrgId,
    pub uuid: Uuid,
    pub slug: Slug,
    #[serde(flatten)]
    pub metadata: Metadata,
    pub resource_type: Slug,
    pub status: CatalogueStatus,
    pub resource_version: Revision,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub current_default_version_uuid: Option<Uuid>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub previous_default_version_uuid: Option<Uuid>,
    /// How many versions have been promoted.
    pub managed_default_generation: i64,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
    #[serde(flatten)]
    pub archival: Archival,
}

impl Entry {
    pub fn check_revision(&self, expected: Revision) -> Result<()> {
        self.resource_version.require(expected, format_args!("module {}", self.slug), self)
    }

    pub fn check_active(&self) -> Result<()> {
        if self.status == CatalogueStatus::Active {
            return Ok(());
        }
        Err(Error::new(Code::Archived, format!("module {} is archived", self.slug))
            .hint("Unarchive it first. Only marking a version Defective works meanwhile."))
    }
}

/// `<type>.<id>`, as `provider_mapping` names a module provider.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct ProviderRef {
    pub provider_type: ProviderName,
    pub id: ProviderName,
}

impl FromStr for ProviderRef {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (provider_type, id) =
            text.split_once('.').ok_or("name the provider as <type>.<id>, such as aws.default")?;
        Ok(Self { provider_type: provider_type.parse()?, id: id.parse()? })
    }
}

impl fmt::Display for ProviderRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.provider_type, self.id)
    }
}

/// What can be edited about a module provider.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ProviderSettings {
    pub source: String,
    pub version_constraint: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    pub configuration: Object,
}

impl ProviderSettings {
    pub fn problems(&self) -> Problems {
        let mut problems = Problems::default();
        for (key, text) in
            [("source", &self.source), ("version_constraint", &self.version_constraint)]
        {
            if text.trim().is_empty() {
                problems.add(key, "must not be blank");
            }
            problems.check(key, check_text(text, limits::SHORT_TEXT_CHARS));
        }
        problems.check("description", check_text(&self.description, limits::SHORT_TEXT_CHARS));
        problems
    }
}

/// Changes the settings that it names, and leaves the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct ProviderUpdate {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version_constraint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub configuration: Option<Object>,
}

impl ProviderUpdate {
    pub fn between(before: ProviderSettings, after: ProviderSettings) -> Self {
        fn changed<T: PartialEq>(before: T, after: T) -> Option<T> {
            (before != after).then_some(after)
        }
        Self {
            source: changed(before.source, after.source),
            version_constraint: changed(before.version_constraint, after.version_constraint),
            description: changed(before.description, after.description),
            configuration: changed(before.configuration, after.configuration),
        }
    }

    pub fn applied_to(self, settings: ProviderSettings) -> ProviderSettings {
        ProviderSettings {
            source: self.source.unwrap_or(settings.source),
            version_constraint: self.version_constraint.unwrap_or(settings.version_constraint),
            description: self.description.unwrap_or(settings.description),
            configuration: self.configuration.unwrap_or(settings.configuration),
        }
    }
}

/// A Terraform provider that definitions may map to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ModuleProvider {
    pub org_id: OrgId,
    #[serde(flatten)]
    pub name: ProviderRef,
    #[serde(flatten)]
    pub settings: ProviderSettings,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
}
