//! Scans, and what an event keeps of them.

use jiff::Timestamp;

use super::{Loadable, Storable, stored_command, stored_record};
use crate::domain::versions::{CallSite, Declarations, DeclaredCall, Scan, Status};
use crate::domain::{SemVer, Slug};

stored_record! {
    struct StoredCallSite for CallSite {
        root: String,
        file: String,
        line: usize,
    }
}

stored_record! {
    struct StoredScan for Scan {
        repository: String,
        roots: usize,
        scanned_at: Timestamp,
    }
}

stored_record! {
    struct StoredDeclaredCall for DeclaredCall {
        repository: String,
        site: StoredCallSite,
        scanned_at: Timestamp,
        module_id: Option<Slug>,
        semantic_version: Option<SemVer>,
        lifecycle_status: Option<Status>,
        #[serde(skip_serializing_if = "Option::is_none")]
        range: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        problem: Option<String>,
    }
}

stored_record! {
    struct StoredDeclarations for Declarations {
        scans: Vec<StoredScan>,
        calls: Vec<StoredDeclaredCall>,
    }
}
