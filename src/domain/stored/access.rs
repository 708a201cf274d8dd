//! Grants, sign-ins and trusts.

use std::collections::BTreeMap;

use jiff::Timestamp;
use uuid::Uuid;

use super::records::StoredScope;
use super::{Loadable, Storable, stored_command, stored_record};
use crate::domain::access::{
    ClaimTemplate, Grant, IssuerUrl, Permission, SignIn, SignInKind, Trust,
};
use crate::domain::{GateLevel, ModuleGlob, OrgId, TokenName};

stored_record! {
    struct StoredGrant for Grant {
        permissions: Vec<Permission>,
        scope: Option<StoredScope>,
        registry_gate: GateLevel,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        modules: Vec<ModuleGlob>,
        #[serde(skip_serializing_if = "Option::is_none")]
        trust: Option<Uuid>,
    }
}

stored_record! {
    struct StoredSignIn for SignIn {
        kind: SignInKind,
        holder: String,
        parent_hash: Option<String>,
    }
}

stored_record! {
    struct StoredTrust for Trust {
        name: TokenName,
        org_id: OrgId,
        uuid: Uuid,
        issuer: IssuerUrl,
        audience: String,
        claims: BTreeMap<String, String>,
        permissions: Vec<Permission>,
        project: Option<ClaimTemplate>,
        environment: Option<ClaimTemplate>,
        modules: Vec<ModuleGlob>,
        registry_gate: GateLevel,
        created_at: Timestamp,
    }
}
