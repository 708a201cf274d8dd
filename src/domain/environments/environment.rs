//! Where versions run: projects, environment types, environments and their recorded deployments.

use std::collections::BTreeMap;
use std::fmt;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::domain::access::Scope;
use crate::domain::catalogue::check_tags;
use crate::domain::{DisplayName, ModuleRef, Slug, VersionRef};
use crate::format::input::check_text;
use crate::format::input::{FromInput, Input, Problems, from_fields, keyword_input};
use crate::format::json::Time;
use crate::limits;

pub type Labels = BTreeMap<String, String>;

/// The status of every project and environment here. Upstream also has `deleting`.
pub const ACTIVE: &str = "active";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Project {
    pub id: Slug,
    pub uuid: Uuid,
    pub display_name: String,
    pub status: String,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
    #[schemars(with = "Time")]
    pub updated_at: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NewProject {
    pub id: Slug,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display_name: Option<DisplayName>,
}

from_fields!(NewProject { id: required, display_name: optional });

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ProjectUpdate {
    pub display_name: DisplayName,
}

from_fields!(ProjectUpdate { display_name: required });

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EnvironmentType {
    pub id: Slug,
    pub uuid: Uuid,
    pub display_name: String,
    #[serde(default)]
    pub is_production: bool,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NewEnvironmentType {
    pub id: Slug,
    #[serde(flatten)]
    pub settings: EnvironmentTypeUpdate,
}

impl FromInput for NewEnvironmentType {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let id = fields.required("id");
        let settings = EnvironmentTypeUpdate {
            display_name: fields.optional("display_name"),
            is_production: fields.optional("is_production"),
        };
        fields.finish();
        Some(Self { id: id?, settings })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct EnvironmentTypeUpdate {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display_name: Option<DisplayName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_production: Option<bool>,
}

from_fields!(EnvironmentTypeUpdate { display_name: optional, is_production: optional });

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Environment {
    pub id: Slug,
    pub uuid: Uuid,
    pub project_id: Slug,
    #[serde(default)]
    pub project_uuid: Uuid,
    pub env_type_id: Slug,
    pub display_name: String,
    #[serde(default)]
    pub labels: Labels,
    pub status: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status_message: Option<String>,
    /// Only an upstream server has runners.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runner_id: Option<String>,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
    #[schemars(with = "Time")]
    pub updated_at: Timestamp,
}

impl fmt::Display for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.project_id, self.id)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EnvironmentRef {
    pub project: Slug,
    pub id: Slug,
}

impl fmt::Display for EnvironmentRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.project, self.id)
    }
}

impl std::str::FromStr for EnvironmentRef {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (project, id) = text.split_once('/').ok_or("name the environment as <project>/<id>")?;
        Ok(Self { project: project.parse()?, id: id.parse()? })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NewEnvironment {
    pub id: Slug,
    pub env_type_id: Slug,
    #[serde(flatten)]
    pub settings: EnvironmentUpdate,
}

impl FromInput for NewEnvironment {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let (id, env_type_id) = (fields.required("id"), fields.required("env_type_id"));
        let settings = EnvironmentUpdate {
            display_name: fields.optional("display_name"),
            labels: fields.optional("labels"),
        };
        fields.finish();
        Some(Self { id: id?, env_type_id: env_type_id?, settings })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct EnvironmentUpdate {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display_name: Option<DisplayName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labels: Option<Labels>,
}

from_fields!(EnvironmentUpdate { display_name: optional, labels: optional });

impl EnvironmentUpdate {
    pub fn problems(&self) -> Problems {
        let mut problems = Problems::default();
        problems.check("labels", self.labels.iter().try_for_each(check_tags));
        problems
    }
}

/// What an upstream server may be told when deleting. Ours has nothing to tear down.
#[derive(Clone, Copy, Debug, Default)]
pub struct DeleteOptions {
    pub force: bool,
    pub delete_rules: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum DeploymentStatus {
    Succeeded,
    /// What the environment runs is unknown until the next success.
    Failed,
}

keyword_input!(DeploymentStatus);

/// Everything that an environment was deployed with. A module may appear in several versions.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NewDeployment {
    pub status: DeploymentStatus,
    pub modules: Vec<ModuleVersionRef>,
    /// Modules that it runs at a ref that is none of their versions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unknown_modules: Vec<ModuleRef>,
    /// Calls that could not be read. With any, the environment is unknown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unidentified_calls: Vec<String>,
    /// Given for a targeted apply: only these modules lose the versions that were recorded before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaced_modules: Option<Vec<ModuleRef>>,
    /// The root module that was applied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
}

from_fields!(NewDeployment {
    status: required,
    modules: required,
    unknown_modules: or_default,
    unidentified_calls: or_default,
    replaced_modules: optional,
    root: optional
});

impl NewDeployment {
    pub fn new(status: DeploymentStatus, modules: Vec<ModuleVersionRef>) -> Self {
        let (unknown_modules, unidentified_calls) = Default::default();
        Self {
            status,
            modules,
            unknown_modules,
            unidentified_calls,
            replaced_modules: None,
            root: None,
        }
    }

    pub fn problems(&self) -> Problems {
        let mut problems = Problems::default();
        let check = |text: &String| check_text(text, limits::SOURCE_CHARS);
        problems.check("root", self.root.iter().try_for_each(check));
        problems.check("unidentified_calls", self.unidentified_calls.iter().try_for_each(check));
        problems
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ModuleVersionRef {
    pub module_id: ModuleRef,
    pub module_version_id: VersionRef,
}

from_fields!(ModuleVersionRef { module_id: required, module_version_id: required });

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Deployment {
    pub id: Uuid,
    pub project_id: Slug,
    pub environment_id: Slug,
    pub environment_uuid: Uuid,
    pub status: DeploymentStatus,
    pub modules: Vec<DeployedVersion>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unknown_modules: Vec<Slug>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unidentified_calls: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
    pub actor: Uuid,
    pub actor_name: String,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct DeployedVersion {
    pub module_id: Slug,
    pub semantic_version: String,
    pub module_uuid: Uuid,
    pub version_uuid: Uuid,
}

impl From<&Project> for Scope {
    fn from(project: &Project) -> Self {
        Self { name: project.id.to_string(), project_uuid: project.uuid, environment_uuid: None }
    }
}

impl From<&Environment> for Scope {
    fn from(environment: &Environment) -> Self {
        Self {
            name: environment.to_string(),
            project_uuid: environment.project_uuid,
            environment_uuid: Some(environment.uuid),
        }
    }
}
