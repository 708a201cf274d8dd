//! Commands, in the form that is hashed for receipts and derived keys.

use jiff::civil::Date;
use uuid::Uuid;

use super::evidence::StoredAppliedCode;
use super::records::{StoredContent, StoredMetadata, StoredSourceTag};
use super::{Storable, stored_command};
use crate::domain::catalogue::NewEntry;
use crate::domain::environments::{
    BulkAction, BulkCommand, BulkSelection, DeploymentStatus, ModuleVersionRef, NewDeployment,
    NewNote, NewPin,
};
use crate::domain::versions::{
    Action, Definition, Launch, Publication, ReleaseBatch, ReleaseLine, ReleaseStep, Rollback,
    Successor, Supersession, SupportChange, Transaction, Transition,
};
use crate::domain::{Decision, ModuleRef, Reason, Revision, SemVer, Slug, VersionRef};

stored_command! {
    struct StoredDecision for Decision {
        reason: Reason,
        expected_resource_version: Revision,
    }
}

stored_command! {
    struct StoredNewEntry for NewEntry {
        slug: Slug,
        resource_type: Slug,
        #[serde(flatten)]
        metadata: StoredMetadata,
    }
}

stored_command! {
    struct StoredDefinition for Definition {
        #[serde(flatten)]
        content: StoredContent,
        #[serde(skip_serializing_if = "String::is_empty")]
        source_revision: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        artifact_digest: Option<String>,
        #[serde(skip_serializing_if = "String::is_empty")]
        release_notes: String,
    }
}

stored_command! {
    struct StoredPublication for Publication {
        semantic_version: SemVer,
        #[serde(flatten)]
        definition: StoredDefinition,
        #[serde(skip_serializing_if = "Option::is_none")]
        source_tag: Option<StoredSourceTag>,
        #[serde(skip_serializing_if = "Option::is_none")]
        package_id: Option<String>,
    }
}

stored_command! {
    struct StoredSupersession for Supersession {
        reason: Reason,
        version: StoredPublication,
    }
}

stored_command! {
    struct StoredLaunch for Launch {
        version: StoredPublication,
        action: Action,
        reason: Reason,
        #[serde(skip_serializing_if = "Option::is_none")]
        supersede_reason: Option<Reason>,
    }
}

stored_command! {
    struct StoredSuccessor for Successor {
        expected_prerelease_resource_version: Revision,
        reason: Reason,
        version: StoredPublication,
    }
}

stored_command! {
    struct StoredTransaction for Transaction {
        transitions: Vec<StoredTransition>,
    }
}

stored_command! {
    struct StoredTransition for Transition {
        module_id: Slug,
        module_version_id: VersionRef,
        action: Action,
        #[serde(flatten)]
        decision: StoredDecision,
    }
}

stored_command! {
    struct StoredReleaseBatch for ReleaseBatch {
        expected_position: i64,
        #[serde(skip_serializing_if = "Option::is_none")]
        create_as: Option<Slug>,
        steps: Vec<StoredReleaseStep>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        repository_aliases: Vec<String>,
    }
}

stored_command! {
    struct StoredReleaseStep for ReleaseStep {
        semantic_version: SemVer,
        #[serde(skip_serializing_if = "Option::is_none")]
        definition: Option<StoredDefinition>,
        #[serde(skip_serializing_if = "Option::is_none")]
        action: Option<Action>,
        reason: Reason,
        #[serde(skip_serializing_if = "Option::is_none")]
        source_tag: Option<StoredSourceTag>,
        #[serde(skip_serializing_if = "Option::is_none")]
        package_id: Option<String>,
    }
}

stored_command! {
    struct StoredRollback for Rollback {
        withdrawn: VersionRef,
        restored: VersionRef,
        mark_defective: bool,
        reason: Reason,
        expected_resource_version: Revision,
        #[serde(skip_serializing_if = "Option::is_none")]
        publish_as: Option<SemVer>,
    }
}

stored_command! {
    struct StoredSupportChange for SupportChange {
        line: ReleaseLine,
        #[serde(skip_serializing_if = "Option::is_none")]
        until: Option<Date>,
        end: bool,
        reason: Reason,
    }
}

stored_command! {
    struct StoredNewDeployment for NewDeployment {
        status: DeploymentStatus,
        modules: Vec<StoredModuleVersionRef>,
        #[serde(skip_serializing_if = "Option::is_none")]
        replaced_modules: Option<Vec<ModuleRef>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        root: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        unidentified_calls: Vec<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        unknown_modules: Vec<ModuleRef>,
        #[serde(skip_serializing_if = "Option::is_none")]
        applied: Option<StoredAppliedCode>,
        #[serde(skip_serializing_if = "Option::is_none")]
        started_id: Option<Uuid>,
    }
}

stored_command! {
    struct StoredModuleVersionRef for ModuleVersionRef {
        module_id: ModuleRef,
        module_version_id: VersionRef,
    }
}

stored_command! {
    struct StoredNewPin for NewPin {
        project_uuid: Uuid,
        environment_uuid: Uuid,
        module_uuid: Uuid,
        version_uuid: Uuid,
        reason: Reason,
        #[serde(skip_serializing_if = "Option::is_none")]
        confirm_defective_version_uuid: Option<Uuid>,
    }
}

stored_command! {
    struct StoredNewNote for NewNote {
        note: Reason,
    }
}

stored_command! {
    struct StoredBulkSelection for BulkSelection {
        action: BulkAction,
        module_uuid: Uuid,
        environment_uuids: Vec<Uuid>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        confirm_defective_version_uuids: Vec<Uuid>,
    }
}

stored_command! {
    struct StoredBulkCommand for BulkCommand {
        #[serde(flatten)]
        selection: StoredBulkSelection,
        preview_fingerprint: String,
        reason: Reason,
    }
}
