//! The routes by which a client gets a token.

use serde::{Deserialize, Serialize};

use crate::domain::OrgId;

pub const AUTHORIZE: &str = "/oauth/authorize";
pub const TOKEN: &str = "/oauth/token";
pub const REVOKE: &str = "/oauth/revoke";

pub const BY_CODE: &str = "authorization_code";
pub const BY_EXCHANGE: &str = "urn:ietf:params:oauth:grant-type:token-exchange";

/// Not `Debug`, because of the secret.
#[derive(Clone, Serialize, Deserialize)]
pub struct IssuedToken {
    pub access_token: String,
    pub token_type: String,
    /// In seconds.
    pub expires_in: u64,
    pub org_id: OrgId,
    /// Whom history will name.
    pub holder: String,
}
