//! Evidence, and what environments hold. The fingerprint of a piece of evidence is its id.

use std::collections::BTreeMap;

use jiff::Timestamp;
use uuid::Uuid;

use super::{Loadable, Storable, stored_command, stored_record};
use crate::domain::SemVer;
use crate::domain::environments::{
    AppliedCall, AppliedCode, DeploymentOrigin, HeldCall, HeldState, Holdings, OpenApply,
    PartialApply, StateIdentity,
};
use crate::domain::evidence::Evidence;
use crate::domain::tags::TagPattern;
use crate::domain::versions::RemoteSource;

stored_record! {
    struct StoredRemoteSource for RemoteSource {
        package: String,
        is_registry: bool,
        directory: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        reference: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        commit: Option<String>,
    }
}

stored_record! {
    struct StoredEvidence for Evidence {
        #[serde(skip_serializing_if = "Option::is_none")]
        source: Option<StoredRemoteSource>,
        files: BTreeMap<String, String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        digest: Option<String>,
        is_local: bool,
        is_reused: bool,
        foreign_files: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        range: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        meant: Option<SemVer>,
        #[serde(skip_serializing_if = "Option::is_none")]
        tag_pattern: Option<TagPattern>,
        #[serde(skip_serializing_if = "Option::is_none")]
        is_our_registry: Option<bool>,
    }
}

stored_record! {
    struct StoredStateIdentity for StateIdentity {
        #[serde(skip_serializing_if = "Option::is_none")]
        backend: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        lineage: Option<String>,
        is_empty: bool,
    }
}

stored_record! {
    struct StoredDeploymentOrigin for DeploymentOrigin {
        repository: String,
        root: String,
        workspace: String,
        state: StoredStateIdentity,
    }
}

stored_record! {
    struct StoredHeldCall for HeldCall {
        key: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        source: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        evidence_id: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        module_uuid: Option<Uuid>,
        #[serde(skip_serializing_if = "Option::is_none")]
        version_uuid: Option<Uuid>,
    }
}

stored_record! {
    struct StoredOpenApply for OpenApply {
        id: Uuid,
        calls: Vec<StoredHeldCall>,
    }
}

stored_record! {
    struct StoredHeldState for HeldState {
        #[serde(skip_serializing_if = "Option::is_none")]
        origin: Option<StoredDeploymentOrigin>,
        calls: Vec<StoredHeldCall>,
        open_applies: Vec<StoredOpenApply>,
    }
}

stored_record! {
    struct StoredHoldings for Holdings {
        states: Vec<StoredHeldState>,
        #[serde(skip_serializing_if = "Option::is_none")]
        succeeded_at: Option<Timestamp>,
    }
}

stored_command! {
    struct StoredAppliedCall for AppliedCall {
        key: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        evidence: Option<usize>,
    }
}

stored_command! {
    struct StoredPartialApply for PartialApply {
        replaced_calls: Vec<String>,
        other_calls: Vec<String>,
    }
}

stored_command! {
    struct StoredAppliedCode for AppliedCode {
        origin: StoredDeploymentOrigin,
        takes_over: bool,
        evidence: Vec<StoredEvidence>,
        calls: Vec<StoredAppliedCall>,
        #[serde(skip_serializing_if = "Option::is_none")]
        partial: Option<StoredPartialApply>,
    }
}
