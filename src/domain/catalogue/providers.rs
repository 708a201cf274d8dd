//! Module providers: the Terraform providers that a definition may map to.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::domain::{OrgId, ProviderName};
use crate::format::input::{FromInput, Input, Problems, check_text, from_fields};
use crate::format::json::{Object, Time};
use crate::limits;

/// `<type>.<id>`, as `provider_mapping` names a module provider.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct ProviderRef {
    pub provider_type: ProviderName,
    pub id: ProviderName,
}

#[derive(Clone, Default)]
pub struct ProviderFilter {
    pub provider_type: Option<ProviderName>,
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

from_fields!(ProviderUpdate {
    source: optional,
    version_constraint: optional,
    description: optional,
    configuration: optional
});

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

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NewProvider {
    #[serde(flatten)]
    pub name: ProviderRef,
    #[serde(flatten)]
    pub settings: ProviderSettings,
}

impl FromInput for NewProvider {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let (provider_type, id) = (fields.required("provider_type"), fields.required("id"));
        let settings = ProviderSettings {
            source: fields.required("source").unwrap_or_default(),
            version_constraint: fields.required("version_constraint").unwrap_or_default(),
            description: fields.or_default("description"),
            configuration: fields.or_default("configuration"),
        };
        fields.finish();
        Some(Self { name: ProviderRef { provider_type: provider_type?, id: id? }, settings })
    }
}
