//! Catalogue entries: the identity and metadata of a module.

use std::collections::BTreeMap;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::archiving::{Archival, CatalogueStatus};
use crate::domain::{OrgId, Revision, Slug};
use crate::error::{Code, Error, Result};
use crate::format::input::{Fields, FromInput, Input, Problems, check_text, excerpt};
use crate::format::json::Time;
use crate::limits;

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
    pub fn new(org: &OrgId, new: &NewEntry, uuid: Uuid, created_at: Timestamp) -> Self {
        Self {
            org_id: org.clone(),
            uuid,
            slug: new.slug.clone(),
            metadata: new.metadata.clone().trimmed(),
            resource_type: new.resource_type.clone(),
            status: CatalogueStatus::Active,
            resource_version: Revision::FIRST,
            current_default_version_uuid: None,
            previous_default_version_uuid: None,
            managed_default_generation: 0,
            created_at,
            archival: Archival::default(),
        }
    }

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

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NewEntry {
    pub slug: Slug,
    pub resource_type: Slug,
    #[serde(flatten)]
    pub metadata: Metadata,
}

impl NewEntry {
    /// With no metadata of its own.
    pub fn bare(slug: &Slug, resource_type: &Slug) -> Self {
        let metadata = Metadata { display_name: slug.to_string(), ..Metadata::default() };
        Self { slug: slug.clone(), resource_type: resource_type.clone(), metadata }
    }
}

impl FromInput for NewEntry {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let slug = slug_or_id(&mut fields);
        let resource_type = fields.required("resource_type");
        let display_name = fields.optional("display_name");
        let (description, tags) = (fields.or_default("description"), fields.or_default("tags"));
        fields.finish();
        let slug = slug?;
        let metadata = Metadata {
            display_name: display_name.unwrap_or_else(|| slug.to_string()),
            description,
            tags,
        };
        Some(Self { slug, resource_type: resource_type?, metadata })
    }
}

fn slug_or_id(fields: &mut Fields<'_, '_>) -> Option<Slug> {
    match (fields.optional::<Slug>("id"), fields.optional("slug")) {
        (Some(id), Some(slug)) if id != slug => {
            fields.refuse("id", "contradicts slug; give one of the two")
        }
        (None, None) => fields.refuse("slug", "is required, under this name or as `id`"),
        (id, slug) => return slug.or(id),
    }
    None
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct MetadataUpdate {
    #[serde(flatten)]
    pub metadata: Metadata,
    pub expected_resource_version: Revision,
}

impl FromInput for MetadataUpdate {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let metadata = Metadata {
            display_name: fields.required("display_name").unwrap_or_default(),
            description: fields.required("description").unwrap_or_default(),
            tags: fields.required("tags").unwrap_or_default(),
        };
        let revision = fields.required("expected_resource_version");
        fields.finish();
        Some(Self { metadata, expected_resource_version: revision? })
    }
}

/// Which modules a list shows besides the active ones.
#[derive(Clone, Copy, Debug)]
pub struct CatalogueFilter {
    pub include_archived: bool,
}

impl CatalogueFilter {
    pub const ALL: Self = Self { include_archived: true };
}
