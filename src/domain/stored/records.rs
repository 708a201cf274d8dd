//! What rows and receipts hold as JSON.

use std::collections::BTreeMap;
use std::ops::Not;

use jiff::Timestamp;
use jiff::civil::Date;
use uuid::Uuid;

use super::evidence::{StoredDeploymentOrigin, StoredHeldCall};
use super::scans::StoredDeclarations;
use super::{Loadable, Storable, stored_command, stored_record};
use crate::domain::access::Scope;
use crate::domain::catalogue::{
    Archival, CatalogueStatus, Entry, Metadata, ProviderSettings, ResourceType, TypeInterface,
};
use crate::domain::environments::{
    BulkAction, BulkResult, DeployedVersion, Deployment, DeploymentReceipt, DeploymentStatus,
    Environment, EnvironmentType, Pin, PinEvent, PinStatus, Project,
};
use crate::domain::feed::FeedEvent;
use crate::domain::packages::{Package, PackageFile, PackageFileKind};
use crate::domain::versions::{
    Content, Coprovisioned, Dependency, DeprecationCause, Generation, Graduation, Incident, Param,
    ParamType, ReleaseBatchResult, ReleaseLine, SourceTag, Status, SupportLine, TransactionResult,
    Version,
};
use crate::domain::{OrgId, Revision, SemVer, Slug};
use crate::format::json::Object;

// The catalogue.

stored_record! {
    struct StoredTypeInterface for TypeInterface {
        id: Slug,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        description: String,
        output_schema: Object,
        #[serde(skip_serializing_if = "Option::is_none")]
        module_contract: Option<Object>,
        is_developer_accessible: bool,
    }
}

stored_record! {
    struct StoredArchival for Archival {
        #[serde(skip_serializing_if = "Option::is_none")]
        archived_at: Option<Timestamp>,
        #[serde(skip_serializing_if = "Option::is_none")]
        archived_by: Option<Uuid>,
        #[serde(skip_serializing_if = "Option::is_none")]
        archive_reason: Option<String>,
    }
}

stored_record! {
    struct StoredResourceType for ResourceType {
        #[serde(flatten)]
        interface: StoredTypeInterface,
        built_in: bool,
        catalogue_status: CatalogueStatus,
        resource_version: Revision,
        created_at: Timestamp,
        #[serde(flatten)]
        archival: StoredArchival,
    }
}

stored_record! {
    struct StoredProviderSettings for ProviderSettings {
        source: String,
        version_constraint: String,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        description: String,
        configuration: Object,
    }
}

stored_record! {
    struct StoredMetadata for Metadata {
        display_name: String,
        description: String,
        tags: BTreeMap<String, String>,
    }
}

stored_record! {
    struct StoredEntry for Entry {
        org_id: OrgId,
        uuid: Uuid,
        slug: Slug,
        #[serde(flatten)]
        metadata: StoredMetadata,
        resource_type: Slug,
        status: CatalogueStatus,
        resource_version: Revision,
        #[serde(skip_serializing_if = "Option::is_none")]
        current_default_version_uuid: Option<Uuid>,
        #[serde(skip_serializing_if = "Option::is_none")]
        previous_default_version_uuid: Option<Uuid>,
        managed_default_generation: i64,
        created_at: Timestamp,
        #[serde(flatten)]
        archival: StoredArchival,
    }
}

// Versions.

stored_record! {
    struct StoredContent for Content {
        #[serde(default, skip_serializing_if = "String::is_empty")]
        description: String,
        module_source: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        module_source_code: Option<String>,
        module_inputs: Object,
        module_params: BTreeMap<String, StoredParam>,
        provider_mapping: BTreeMap<String, String>,
        dependencies: BTreeMap<String, StoredDependency>,
        coprovisioned: Vec<StoredCoprovisioned>,
        #[serde(skip_serializing_if = "Option::is_none")]
        output_schema: Option<Object>,
    }
}

stored_record! {
    struct StoredParam for Param {
        #[serde(rename = "type")]
        kind: ParamType,
        #[serde(default, skip_serializing_if = "Not::not")]
        is_optional: bool,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        description: String,
    }
}

stored_record! {
    struct StoredDependency for Dependency {
        #[serde(rename = "type")]
        resource_type: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        class: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        #[serde(default, skip_serializing_if = "Object::is_empty")]
        params: Object,
    }
}

stored_record! {
    struct StoredCoprovisioned for Coprovisioned {
        #[serde(flatten)]
        resource: StoredDependency,
        #[serde(default, skip_serializing_if = "Not::not")]
        is_dependent_on_current: bool,
        #[serde(default, skip_serializing_if = "Not::not")]
        copy_dependents_from_current: bool,
    }
}

stored_record! {
    struct StoredVersion for Version {
        org_id: OrgId,
        module_uuid: Uuid,
        module_slug: Slug,
        uuid: Uuid,
        #[serde(skip_serializing_if = "Option::is_none")]
        semantic_version: Option<SemVer>,
        opaque_version_id: String,
        migration_generation: Generation,
        lifecycle_status: Status,
        verification_status: String,
        artifact_digest: String,
        source_revision: String,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        release_notes: String,
        resource_version: Revision,
        #[serde(skip_serializing_if = "Option::is_none")]
        published_by: Option<Uuid>,
        #[serde(skip_serializing_if = "Option::is_none")]
        published_by_name: Option<String>,
        created_at: Timestamp,
        #[serde(skip_serializing_if = "Option::is_none")]
        deprecation_cause: Option<DeprecationCause>,
        #[serde(skip_serializing_if = "Option::is_none")]
        source_tag: Option<StoredSourceTag>,
        #[serde(skip_serializing_if = "Option::is_none")]
        package_id: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        republished_from: Option<SemVer>,
    }
}

stored_record! {
    struct StoredSourceTag for SourceTag {
        name: String,
        committed_at: Timestamp,
    }
}

stored_record! {
    struct StoredGraduation for Graduation {
        prerelease: StoredVersion,
        stable: StoredVersion,
        correlation_id: Uuid,
    }
}

stored_record! {
    struct StoredTransactionResult for TransactionResult {
        correlation_id: Uuid,
        versions: Vec<StoredVersion>,
    }
}

stored_record! {
    struct StoredReleaseBatchResult for ReleaseBatchResult {
        correlation_id: Uuid,
        published: BTreeMap<String, Uuid>,
        #[serde(default)]
        position: i64,
    }
}

stored_record! {
    struct StoredIncident for Incident {
        semantic_version: SemVer,
        at: Timestamp,
    }
}

stored_record! {
    struct StoredSupportLine for SupportLine {
        module_id: Slug,
        line: ReleaseLine,
        #[serde(skip_serializing_if = "Option::is_none")]
        until: Option<Date>,
        #[serde(skip_serializing_if = "Option::is_none")]
        head: Option<SemVer>,
        reason: String,
        actor_name: String,
        updated_at: Timestamp,
    }
}

// Packages. The fingerprint of one is its id.

stored_record! {
    struct StoredPackage for Package {
        directory: String,
        files: Vec<StoredPackageFile>,
    }
}

stored_record! {
    struct StoredPackageFile for PackageFile {
        path: String,
        kind: PackageFileKind,
        size: usize,
        sha256: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        chunks: Vec<String>,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        target: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        text_sha256: Option<String>,
    }
}

// Environments. Only an upstream server has the fields that are not stored.

stored_record! {
    struct StoredScope for Scope {
        name: String,
        project_uuid: Uuid,
        #[serde(skip_serializing_if = "Option::is_none")]
        environment_uuid: Option<Uuid>,
    }
}

stored_record! {
    struct StoredProject for Project {
        id: Slug,
        uuid: Uuid,
        display_name: String,
        status: String,
        created_at: Timestamp,
        updated_at: Timestamp,
    }
}

stored_record! {
    struct StoredEnvironmentType for EnvironmentType {
        id: Slug,
        uuid: Uuid,
        display_name: String,
        is_production: bool,
        created_at: Timestamp,
    }
}

stored_record! {
    struct StoredEnvironment for Environment {
        id: Slug,
        uuid: Uuid,
        project_id: Slug,
        project_uuid: Uuid,
        env_type_id: Slug,
        display_name: String,
        labels: BTreeMap<String, String>,
        status: String,
        created_at: Timestamp,
        updated_at: Timestamp,
    } except { status_message, runner_id }
}

stored_record! {
    struct StoredDeployment for Deployment {
        id: Uuid,
        project_id: Slug,
        environment_id: Slug,
        environment_uuid: Uuid,
        status: DeploymentStatus,
        actor: Uuid,
        actor_name: String,
        created_at: Timestamp,
        modules: Vec<StoredDeployedVersion>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        unknown_modules: Vec<Slug>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        unidentified_calls: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        root: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        origin: Option<StoredDeploymentOrigin>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        calls: Vec<StoredHeldCall>,
    }
}

stored_record! {
    struct StoredDeployedVersion for DeployedVersion {
        module_id: Slug,
        semantic_version: String,
        module_uuid: Uuid,
        version_uuid: Uuid,
    }
}

stored_record! {
    struct StoredPin for Pin {
        id: Uuid,
        org_id: OrgId,
        project_uuid: Uuid,
        project_id: Slug,
        environment_uuid: Uuid,
        environment_id: Slug,
        module_uuid: Uuid,
        version_uuid: Uuid,
        status: PinStatus,
        resource_version: Revision,
        activation_event_id: Uuid,
        #[serde(skip_serializing_if = "Option::is_none")]
        bulk_operation_id: Option<Uuid>,
        created_by: Uuid,
        created_at: Timestamp,
        updated_at: Timestamp,
        #[serde(skip_serializing_if = "Option::is_none")]
        removed_at: Option<Timestamp>,
    } except { overriding }
}

stored_record! {
    struct StoredPinEvent for PinEvent {
        sequence: i64,
        id: Uuid,
        pin_id: Uuid,
        revision: i64,
        event_type: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        from_status: Option<PinStatus>,
        to_status: PinStatus,
        activation_event_id: Uuid,
        actor: Uuid,
        #[serde(skip_serializing_if = "Option::is_none")]
        actor_name: Option<String>,
        actor_type: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        bulk_operation_id: Option<Uuid>,
        created_at: Timestamp,
    }
}

stored_record! {
    struct StoredBulkResult for BulkResult {
        operation_id: Uuid,
        action: BulkAction,
        pins: Vec<StoredPin>,
    }
}

// Receipts from 0.2.0 hold the whole deployment, of which this reads the id.
stored_record! {
    struct StoredDeploymentReceipt for DeploymentReceipt {
        id: Uuid,
    }
}

// The feed. An event gets its cursor and its summary when it is read.

stored_record! {
    struct StoredFeedEvent for FeedEvent {
        id: Uuid,
        #[serde(rename = "type")]
        event_type: String,
        org_id: String,
        created_at: Timestamp,
        actor_name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        module_id: Option<Slug>,
        #[serde(skip_serializing_if = "Option::is_none")]
        semantic_version: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        until: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        environment: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        token_name: Option<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        modules: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        affected_environments: Option<Vec<String>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        unknown_environments: Option<usize>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        last_seen_in: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        declared: Option<StoredDeclarations>,
        #[serde(skip_serializing_if = "Option::is_none")]
        rolled_back_from: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        trust_name: Option<String>,
    } except { cursor, summary }
}
