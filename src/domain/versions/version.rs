//! Versions and their history, as stored and as served.

use std::fmt;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::definition::{Content, Definition};
use super::source_tag::SourceTag;
use super::status::{DeprecationCause, Status};
use crate::domain::catalogue::Entry;
use crate::domain::{OrgId, Revision, SemVer, Slug, VersionRef};
use crate::format::json::{Object, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[derive(strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Generation {
    /// History from before SemVer. Only an upstream server has it.
    V0,
    /// The first version that its module promoted.
    V1,
    Managed,
}

/// Nothing verifies content on a server's behalf, so this is every version's status.
pub const UNVERIFIED: &str = "unverified";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Version {
    pub org_id: OrgId,
    pub module_uuid: Uuid,
    pub module_slug: Slug,
    pub uuid: Uuid,
    /// Absent only for [`Generation::V0`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub semantic_version: Option<SemVer>,
    pub opaque_version_id: String,
    pub migration_generation: Generation,
    pub lifecycle_status: Status,
    /// Given while it is Deprecated. An upstream server does not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deprecation_cause: Option<DeprecationCause>,
    pub verification_status: String,
    #[serde(default)]
    pub artifact_digest: String,
    #[serde(default)]
    pub source_revision: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub release_notes: String,
    pub resource_version: Revision,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub published_by: Option<Uuid>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub published_by_name: Option<String>,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_tag: Option<SourceTag>,
    /// Given once the store holds its files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package_id: Option<String>,
    /// Given if a rollback has published this version: the first number of its definition.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub republished_from: Option<SemVer>,
}

impl Version {
    /// As it is at its publication, before anything is known of its source or its publisher.
    pub fn new(module: &Entry, number: &SemVer, uuid: Uuid, created_at: Timestamp) -> Self {
        Self {
            org_id: module.org_id.clone(),
            module_uuid: module.uuid,
            module_slug: module.slug.clone(),
            uuid,
            semantic_version: Some(number.clone()),
            opaque_version_id: number.to_string(),
            migration_generation: Generation::Managed,
            lifecycle_status: Status::Proposed,
            deprecation_cause: None,
            verification_status: UNVERIFIED.to_owned(),
            artifact_digest: String::new(),
            source_revision: String::new(),
            release_notes: String::new(),
            resource_version: Revision::FIRST,
            published_by: None,
            published_by_name: None,
            created_at,
            source_tag: None,
            package_id: None,
            republished_from: None,
        }
    }

    /// The SemVer, or the opaque id where there is none.
    pub fn number(&self) -> &str {
        &self.opaque_version_id
    }

    pub fn is_republished(&self) -> bool {
        self.republished_from.is_some()
    }

    /// The number under which its definition was first published.
    pub fn original_number(&self) -> Option<&SemVer> {
        self.republished_from.as_ref().or(self.semantic_version.as_ref())
    }

    /// Whether `rollback --as` has made it the same as `other`, so that it becomes Defective with that.
    pub fn is_sound_copy_of(&self, other: &Self) -> bool {
        self.uuid != other.uuid
            && self.lifecycle_status != Status::Defective
            && self.original_number().is_some_and(|it| Some(it) == other.original_number())
    }

    /// The earliest time at which its code is known to have existed.
    pub fn written_at(&self) -> Timestamp {
        self.source_tag
            .as_ref()
            .map_or(self.created_at, |tag| tag.committed_at.min(self.created_at))
    }

    pub fn standing(&self) -> Option<Standing> {
        Some(Standing {
            number: self.semantic_version.clone()?,
            status: self.lifecycle_status,
            cause: self.deprecation_cause,
        })
    }

    pub fn is_named(&self, reference: &VersionRef) -> bool {
        reference.uuid() == Some(self.uuid) || **reference == *self.number()
    }
}

/// Of a commit's versions, the likeliest first, the one that makes the commit Defective. A call is
/// recorded as the likeliest, so only the Default may stand in for that.
pub fn defect_of_commit<'a>(
    versions: impl IntoIterator<Item = &'a Version>,
) -> Option<&'a Version> {
    let mut versions = versions.into_iter();
    let likeliest = versions.next().filter(|it| it.lifecycle_status == Status::Defective)?;
    versions.all(|it| it.lifecycle_status != Status::Default).then_some(likeliest)
}

/// Where a version stands in the lifecycle.
#[derive(Clone, Debug)]
pub struct Standing {
    pub number: SemVer,
    pub status: Status,
    pub cause: Option<DeprecationCause>,
}

impl Standing {
    /// Only a released version can be picked by a range, or head a supported line. `floor` is the
    /// number of the module's latest Default.
    pub fn is_released(&self, floor: Option<&SemVer>) -> bool {
        match self.cause {
            None => self.status == Status::Default,
            Some(DeprecationCause::Superseded | DeprecationCause::History) => {
                floor.is_some_and(|floor| floor.is_above(&self.number))
            }
            Some(
                DeprecationCause::RolledBack
                | DeprecationCause::Withdrawn
                | DeprecationCause::NeverPromoted,
            ) => false,
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.module_slug, self.number())
    }
}

/// A version with what it was published as. In JSON, the fields of `definition` also stand at the
/// top level.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Detail {
    pub version: Version,
    pub definition: PublishedContent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PublishedContent {
    pub version_id: String,
    pub resource_type: Slug,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
    #[serde(flatten)]
    pub content: Content,
}

impl Detail {
    /// What a publisher would submit to get this version.
    pub fn to_definition(&self) -> Definition {
        let version = &self.version;
        Definition {
            content: self.definition.content.clone(),
            source_revision: version.source_revision.clone(),
            artifact_digest: Some(version.artifact_digest.clone()).filter(|d| !d.is_empty()),
            release_notes: version.release_notes.clone(),
        }
    }
}

impl Serialize for Detail {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Repeated<'a> {
            version: &'a Version,
            definition: &'a PublishedContent,
            #[serde(flatten)]
            again: &'a PublishedContent,
        }
        let Self { version, definition } = self;
        Repeated { version, definition, again: definition }.serialize(serializer)
    }
}

/// In the payload of both events of a change of Default.
pub const REPLACED_DEFAULT: &str = "replaced_default_version_uuid";

/// A publication (no `from_status`) or a change of status.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Event {
    pub sequence: i64,
    pub id: Uuid,
    pub module_uuid: Uuid,
    pub version_uuid: Uuid,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_status: Option<Status>,
    pub to_status: Status,
    pub version_resource_version: Revision,
    pub actor: Uuid,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor_name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Shared by all events of one transaction or graduation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub correlation_id: Option<Uuid>,
    #[serde(default)]
    pub payload: Object,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
}

/// Which versions a list shows besides the Default and the Proposed one.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct VersionFilter {
    pub include_deprecated: bool,
    pub include_defective: bool,
}

impl VersionFilter {
    pub const ALL: Self = Self { include_deprecated: true, include_defective: true };

    pub fn statuses(self) -> impl Iterator<Item = Status> {
        let deprecated = self.include_deprecated.then_some(Status::Deprecated);
        let defective = self.include_defective.then_some(Status::Defective);
        [Status::Proposed, Status::Default].into_iter().chain(deprecated).chain(defective)
    }
}
