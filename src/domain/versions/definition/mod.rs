//! The immutable content of a module version.
//!
//! Each meaning has one representation here (an absent description is `""`, an absent flag is
//! `false`), so `==` is equality by meaning. An absent `output_schema` and `{}` do differ.

mod contract_view;
mod placeholders;
mod references;
mod rules;

use std::collections::BTreeMap;
use std::ops::Not;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::references::Reference;
use super::source_tag::SourceTag;
use crate::domain::SemVer;
use crate::format::input::{Fields, FromInput, Input, keyword_input};
use crate::format::json::Object;

/// A definition with its number: what a publisher submits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Publication {
    pub semantic_version: SemVer,
    #[serde(flatten)]
    pub definition: Definition,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_tag: Option<SourceTag>,
    /// Of a package that has been uploaded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package_id: Option<String>,
}

impl Publication {
    pub fn committed_at(&self) -> Option<Timestamp> {
        self.source_tag.as_ref().map(|tag| tag.committed_at)
    }

    pub fn new(semantic_version: SemVer, definition: Definition) -> Self {
        Self { semantic_version, definition, source_tag: None, package_id: None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Definition {
    #[serde(flatten)]
    pub content: Content,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub source_revision: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub artifact_digest: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub release_notes: String,
}

/// The part of a definition that the API keeps apart from the version's lifecycle record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = [
    "module_source", "module_inputs", "module_params", "provider_mapping", "dependencies", "coprovisioned",
]))]
pub struct Content {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    pub module_source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module_source_code: Option<String>,
    pub module_inputs: Object,
    pub module_params: BTreeMap<String, Param>,
    pub provider_mapping: BTreeMap<String, String>,
    pub dependencies: BTreeMap<String, Dependency>,
    pub coprovisioned: Vec<Coprovisioned>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_schema: Option<Object>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Param {
    #[serde(rename = "type")]
    pub kind: ParamType,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_optional: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ParamType {
    String,
    Number,
    Bool,
    List,
    Map,
    Any,
}

keyword_input!(ParamType);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Dependency {
    #[serde(rename = "type")]
    pub resource_type: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(default, skip_serializing_if = "Object::is_empty")]
    pub params: Object,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Coprovisioned {
    #[serde(flatten)]
    pub resource: Dependency,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_dependent_on_current: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub copy_dependents_from_current: bool,
}

impl Content {
    /// Every dependency and co-provisioned resource, with its path in the definition.
    pub fn resources(&self) -> impl Iterator<Item = (String, &Dependency)> {
        let dependencies = self.dependencies.iter();
        let coprovisioned = self.coprovisioned.iter().enumerate();
        dependencies
            .map(|(alias, dependency)| (format!("dependencies.{alias}"), dependency))
            .chain(coprovisioned.map(|(i, item)| (format!("coprovisioned[{i}]"), &item.resource)))
    }
}

impl Definition {
    /// Without the release notes and the description, which change nothing that runs.
    pub fn without_prose(&self) -> Self {
        let content = Content { description: String::new(), ..self.content.clone() };
        Self { content, release_notes: String::new(), ..self.clone() }
    }

    /// Bad fields fall back to empty values, so that the rules still judge the others.
    fn from_fields(input: &Input<'_>, mut fields: Fields<'_, '_>) -> Self {
        let definition = Self {
            content: Content {
                description: fields.or_default("description"),
                module_source: fields.required("module_source").unwrap_or_default(),
                module_source_code: fields.optional("module_source_code"),
                module_inputs: fields.required("module_inputs").unwrap_or_default(),
                module_params: fields.required("module_params").unwrap_or_default(),
                provider_mapping: fields.required("provider_mapping").unwrap_or_default(),
                dependencies: fields.required("dependencies").unwrap_or_default(),
                coprovisioned: fields.required("coprovisioned").unwrap_or_default(),
                output_schema: fields.optional("output_schema"),
            },
            source_revision: fields.or_default("source_revision"),
            artifact_digest: fields.optional("artifact_digest"),
            release_notes: fields.or_default("release_notes"),
        };
        fields.finish();
        input.report(definition.problems());
        definition
    }
}

/// Tolerates a `semantic_version`, for callers that take the number from elsewhere.
impl FromInput for Definition {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        fields.ignore("semantic_version");
        Some(Self::from_fields(input, fields))
    }
}

impl FromInput for Publication {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let semantic_version = fields.required("semantic_version");
        let source_tag = fields.optional("source_tag");
        let package_id = fields.optional("package_id");
        let definition = Definition::from_fields(input, fields);
        Some(Self { semantic_version: semantic_version?, definition, source_tag, package_id })
    }
}

impl FromInput for Timestamp {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let problem = "must be a time in RFC 3339, such as 2027-03-31T12:00:00Z";
        input.accept(input.text()?.parse().map_err(|_| problem.to_owned()))
    }
}

impl FromInput for Param {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let kind = fields.required("type");
        let is_optional = fields.or_default("is_optional");
        let description = fields.or_default("description");
        fields.finish();
        Some(Self { kind: kind?, is_optional, description })
    }
}

impl Dependency {
    fn from_fields(mut fields: Fields<'_, '_>) -> Option<Self> {
        let resource_type = fields.required("type");
        let (class, id) = (fields.optional("class"), fields.optional("id"));
        let params = fields.or_default("params");
        fields.finish();
        Some(Self { resource_type: resource_type?, class, id, params })
    }
}

impl FromInput for Dependency {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        Self::from_fields(input.fields()?)
    }
}

impl FromInput for Coprovisioned {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        Some(Self {
            is_dependent_on_current: fields.or_default("is_dependent_on_current"),
            copy_dependents_from_current: fields.or_default("copy_dependents_from_current"),
            resource: Dependency::from_fields(fields)?,
        })
    }
}

#[cfg(test)]
mod tests;
