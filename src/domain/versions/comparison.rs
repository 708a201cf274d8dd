//! The structural comparison of two versions, in the shape that the interface gives it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use super::breaks::breaks_between;
use super::definition::{Coprovisioned, Dependency, Param};
use super::version::Detail;
use crate::domain::Slug;
use crate::format::json::Object;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Comparison {
    pub from_version_uuid: Uuid,
    pub to_version_uuid: Uuid,
    pub before: Snapshot,
    pub after: Snapshot,
    pub module_source_changed: bool,
    pub module_source_code_changed: bool,
    pub artifact_digest_changed: bool,
    pub source_revision_changed: bool,
    pub resource_type_changed: bool,
    pub coprovisioning_changed: bool,
    pub output_schema_changed: bool,
    pub added_module_inputs: Vec<String>,
    pub removed_module_inputs: Vec<String>,
    pub changed_module_inputs: Vec<String>,
    pub added_module_params: Vec<String>,
    pub removed_module_params: Vec<String>,
    pub changed_module_params: Vec<String>,
    pub added_provider_mappings: Vec<String>,
    pub removed_provider_mappings: Vec<String>,
    pub changed_provider_mappings: Vec<String>,
    pub added_dependencies: Vec<String>,
    pub removed_dependencies: Vec<String>,
    pub changed_dependencies: Vec<String>,
}

/// What a version executes, without its prose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Snapshot {
    pub module_source: String,
    pub module_source_code: Option<String>,
    pub artifact_digest: String,
    pub source_revision: String,
    pub resource_type: Slug,
    pub module_inputs: BTreeMap<String, Value>,
    pub module_params: BTreeMap<String, Param>,
    pub provider_mapping: BTreeMap<String, String>,
    pub dependencies: BTreeMap<String, Dependency>,
    pub coprovisioned: Vec<Coprovisioned>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output_schema: Option<Object>,
}

impl From<Detail> for Snapshot {
    fn from(Detail { version, definition }: Detail) -> Self {
        let content = definition.content;
        Self {
            module_source: content.module_source,
            module_source_code: content.module_source_code,
            artifact_digest: version.artifact_digest,
            source_revision: version.source_revision,
            resource_type: definition.resource_type,
            module_inputs: content.module_inputs.into_iter().collect(),
            module_params: content.module_params,
            provider_mapping: content.provider_mapping,
            dependencies: content.dependencies,
            coprovisioned: content.coprovisioned,
            output_schema: content.output_schema,
        }
    }
}

impl Comparison {
    pub fn breaks(&self) -> Vec<String> {
        let [before, after] =
            [&self.before, &self.after].map(|it| (&it.module_params, it.output_schema.as_ref()));
        breaks_between(before, after)
    }

    pub fn between(from: Detail, to: Detail) -> Self {
        let (from_version_uuid, to_version_uuid) = (from.version.uuid, to.version.uuid);
        let (before, after) = (Snapshot::from(from), Snapshot::from(to));
        Self {
            from_version_uuid,
            to_version_uuid,
            module_source_changed: before.module_source != after.module_source,
            module_source_code_changed: before.module_source_code != after.module_source_code,
            artifact_digest_changed: before.artifact_digest != after.artifact_digest,
            source_revision_changed: before.source_revision != after.source_revision,
            resource_type_changed: before.resource_type != after.resource_type,
            coprovisioning_changed: before.coprovisioned != after.coprovisioned,
            output_schema_changed: before.output_schema != after.output_schema,
            added_module_inputs: only_in(&after.module_inputs, &before.module_inputs),
            removed_module_inputs: only_in(&before.module_inputs, &after.module_inputs),
            changed_module_inputs: changed(&before.module_inputs, &after.module_inputs),
            added_module_params: only_in(&after.module_params, &before.module_params),
            removed_module_params: only_in(&before.module_params, &after.module_params),
            changed_module_params: changed(&before.module_params, &after.module_params),
            added_provider_mappings: only_in(&after.provider_mapping, &before.provider_mapping),
            removed_provider_mappings: only_in(&before.provider_mapping, &after.provider_mapping),
            changed_provider_mappings: changed(&before.provider_mapping, &after.provider_mapping),
            added_dependencies: only_in(&after.dependencies, &before.dependencies),
            removed_dependencies: only_in(&before.dependencies, &after.dependencies),
            changed_dependencies: changed(&before.dependencies, &after.dependencies),
            before,
            after,
        }
    }
}

fn only_in<T>(these: &BTreeMap<String, T>, others: &BTreeMap<String, T>) -> Vec<String> {
    these.keys().filter(|key| !others.contains_key(*key)).cloned().collect()
}

fn changed<T: PartialEq>(before: &BTreeMap<String, T>, after: &BTreeMap<String, T>) -> Vec<String> {
    let differs = |key: &&String| after.get(*key).is_some_and(|value| *value != before[*key]);
    before.keys().filter(differs).cloned().collect()
}
