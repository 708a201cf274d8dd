//! Where versions run: projects, environment types and environments.

use std::collections::BTreeMap;
use std::fmt;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::domain::access::Scope;
use crate::domain::catalogue::check_tags;
use crate::domain::{DisplayName, Slug};
use crate::format::input::{FromInput, Input, Problems, from_fields};
use crate::format::json::Time;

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
