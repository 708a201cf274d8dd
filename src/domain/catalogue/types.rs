//! Resource types: the interface that the versions of a module must fit.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::archiving::{Archival, CatalogueStatus};
use super::contract::Contract;
use crate::domain::{Revision, Slug};
use crate::error::{Code, Error, Result};
use crate::format::input::{FromInput, Input, Problems, check_text};
use crate::format::json::{Object, Time};
use crate::limits;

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

impl FromInput for TypeInterface {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let (id, output_schema) = (fields.required("id"), fields.required("output_schema"));
        let description = fields.or_default("description");
        let module_contract = fields.optional("module_contract");
        let is_developer_accessible = fields.optional("is_developer_accessible").unwrap_or(true);
        fields.finish();
        Some(Self {
            id: id?,
            description,
            output_schema: output_schema?,
            module_contract,
            is_developer_accessible,
        })
    }
}

impl TypeInterface {
    /// The type of a module that is created by its first release, unless another is named.
    pub const USUAL: &str = "terraform-module";

    /// For a caller who was to create it along with a module, and may not.
    pub fn explain_failed_creation(&self, error: Error) -> Error {
        let id = &self.id;
        if error.code != Code::Forbidden {
            return error;
        }
        error.at(format_args!("the resource type {id} does not exist")).hint(format!(
            "Have somebody run `octl create resource-type {id} --set 'output_schema={{}}'`."
        ))
    }

    /// One that every definition fits.
    pub fn unconstrained(id: &Slug) -> Self {
        Self {
            id: id.clone(),
            description: String::new(),
            output_schema: Object::new(),
            module_contract: None,
            is_developer_accessible: true,
        }
    }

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
