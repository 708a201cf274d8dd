//! A version as typed attributes, wherever a data source shows one.

use serde::Serialize;

use crate::domain::versions::{Detail, Status};
use crate::provider::attributes::{NUMBER, Named, STRING, computed};
use crate::provider::values::{Text, non_empty};

#[derive(Clone, Serialize)]
pub struct VersionSummary {
    id: String,
    semantic_version: String,
    lifecycle_status: String,
    deprecation_cause: Option<String>,
    resource_version: i64,
    module_source: String,
    source_revision: Text,
    artifact_digest: Text,
    release_notes: Text,
    published_by: Option<String>,
    created_at: String,
}

impl VersionSummary {
    pub fn attributes() -> [Named; 11] {
        [
            computed("id", STRING, "The version's UUID."),
            computed("semantic_version", STRING, "Its number."),
            computed(
                "lifecycle_status",
                STRING,
                "`proposed`, `default`, `deprecated` or `defective`.",
            ),
            computed(
                "deprecation_cause",
                STRING,
                "Why it is Deprecated, if it is: `superseded`, `history`, `rolled_back`, \
                 `withdrawn` or `never_promoted`.",
            ),
            computed("resource_version", NUMBER, "Grows with each change of status."),
            computed("module_source", STRING, "Where its code is, or `inline`."),
            computed("source_revision", STRING, "The exact revision of an external source."),
            computed(
                "artifact_digest",
                STRING,
                "The publisher's digest of the source, if one was given.",
            ),
            computed("release_notes", STRING, "Its release notes, if any."),
            computed(
                "published_by",
                STRING,
                "The publisher's name, or their UUID where no name is known.",
            ),
            computed("created_at", STRING, "When it was published, in RFC 3339."),
        ]
    }

    pub fn with_status(details: &[Detail], status: Status) -> Option<Self> {
        details.iter().find(|detail| detail.version.lifecycle_status == status).map(Self::from)
    }
}

impl From<&Detail> for VersionSummary {
    fn from(Detail { version, definition }: &Detail) -> Self {
        Self {
            id: version.uuid.to_string(),
            semantic_version: version.number().to_owned(),
            lifecycle_status: version.lifecycle_status.to_string(),
            deprecation_cause: version.deprecation_cause.map(|cause| cause.to_string()),
            resource_version: version.resource_version.get(),
            module_source: definition.content.module_source.clone(),
            source_revision: non_empty(&version.source_revision),
            artifact_digest: non_empty(&version.artifact_digest),
            release_notes: non_empty(&version.release_notes),
            published_by: version
                .published_by_name
                .clone()
                .or(version.published_by.map(String::from)),
            created_at: version.created_at.to_string(),
        }
    }
}
