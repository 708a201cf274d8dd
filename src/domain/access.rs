//! Who is calling, and what they may do.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Code, Error, OrgId, Result, TokenName};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[derive(Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Permission {
    #[strum(serialize = "*")]
    All,
    #[strum(serialize = "resource_type_read")]
    TypeRead,
    #[strum(serialize = "resource_type_write")]
    TypeWrite,
    #[strum(serialize = "module_provider_read")]
    ProviderRead,
    #[strum(serialize = "module_provider_write")]
    ProviderWrite,
    #[strum(serialize = "module.read")]
    ModuleRead,
    #[strum(serialize = "module_write")]
    ModuleWrite,
    #[strum(serialize = "module.archive")]
    ModuleArchive,
    #[strum(serialize = "module.version.read")]
    VersionRead,
    #[strum(serialize = "module.version.publish")]
    Publish,
    #[strum(serialize = "module.version.promote")]
    Promote,
    #[strum(serialize = "module.version.deprecate")]
    Deprecate,
    #[strum(serialize = "module.version.mark-defective")]
    MarkDefective,
    #[strum(serialize = "module.version.restore")]
    Restore,
}

impl From<Permission> for String {
    fn from(permission: Permission) -> Self {
        permission.to_string()
    }
}

impl TryFrom<String> for Permission {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        super::input::keyword(&name)
    }
}

/// What is kept about a token. Its secret is not.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Token {
    pub name: TokenName,
    pub org_id: OrgId,
    pub actor: Uuid,
    pub permissions: Vec<Permission>,
    pub created_at: Timestamp,
}

impl From<Token> for Caller {
    fn from(token: Token) -> Self {
        Self {
            actor: Actor { uuid: token.actor, name: token.name.to_string() },
            permissions: token.permissions,
        }
    }
}

/// Whom history credits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Actor {
    pub uuid: Uuid,
    pub name: String,
}

impl Actor {
    /// The same name gives the same UUID on every machine.
    pub fn named(name: String) -> Self {
        let uuid = Uuid::new_v5(&Uuid::NAMESPACE_OID, format!("octl actor {name}").as_bytes());
        Self { uuid, name }
    }
}

#[derive(Clone, Debug)]
pub struct Caller {
    pub actor: Actor,
    pub permissions: Vec<Permission>,
}

impl Caller {
    /// Whoever can open the database can do anything with it, so there is nothing to withhold.
    pub fn unrestricted(actor: Actor) -> Self {
        Self { actor, permissions: vec![Permission::All] }
    }

    pub fn require(&self, needed: Permission) -> Result<()> {
        if self.permissions.iter().any(|&held| held == needed || held == Permission::All) {
            return Ok(());
        }
        let message = format!("{} lacks the permission {needed}", self.actor.name);
        Err(Error::new(Code::Forbidden, message)
            .hint("Use a token that holds it.")
            .detail("permission", needed.to_string()))
    }
}
