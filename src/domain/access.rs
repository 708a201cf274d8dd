//! Who is calling, and what they may do.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{GateLevel, OrgId, TokenName};
use crate::error::{Code, Error, Result};
use crate::format::input;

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
    #[strum(serialize = "module.version.use-proposed")]
    UseProposed,
    #[strum(serialize = "module.version.pin")]
    Pin,
    #[strum(serialize = "module.version.unpin")]
    Unpin,
    #[strum(serialize = "module.version.pin-note")]
    PinNote,
    #[strum(serialize = "module.version.pin-defective")]
    PinDefective,
    #[strum(serialize = "project_read")]
    ProjectRead,
    #[strum(serialize = "project_write")]
    ProjectWrite,
    #[strum(serialize = "environment_type_read")]
    EnvironmentTypeRead,
    #[strum(serialize = "environment_type_write")]
    EnvironmentTypeWrite,
    #[strum(serialize = "environment_read")]
    EnvironmentRead,
    #[strum(serialize = "environment_write")]
    EnvironmentWrite,
    #[strum(serialize = "deployment_read")]
    DeploymentRead,
    #[strum(serialize = "deployment_write")]
    DeploymentWrite,
}

impl Permission {
    pub fn is_among(self, held: &[Self]) -> bool {
        held.contains(&self) || held.contains(&Self::All)
    }
}

impl From<Permission> for String {
    fn from(permission: Permission) -> Self {
        permission.to_string()
    }
}

impl TryFrom<String> for Permission {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        input::keyword(&name)
    }
}

/// A project, or one environment of it. It goes by UUID, so a name that is reused grants nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub name: String,
    pub project_uuid: Uuid,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub environment_uuid: Option<Uuid>,
}

impl Scope {
    fn covers(&self, place: &Self) -> bool {
        self.project_uuid == place.project_uuid
            && self.environment_uuid.is_none_or(|only| Some(only) == place.environment_uuid)
    }
}

/// What is kept about a token. Its secret is not.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Token {
    pub name: TokenName,
    pub org_id: OrgId,
    pub actor: Uuid,
    pub permissions: Vec<Permission>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<Scope>,
    pub created_at: Timestamp,
    pub registry_gate: GateLevel,
    pub expires_at: Option<Timestamp>,
    /// To the minute.
    pub last_used_at: Option<Timestamp>,
    /// Until when the secret from before a rotation works too.
    pub overlap_until: Option<Timestamp>,
}

impl From<Token> for Caller {
    fn from(token: Token) -> Self {
        Self {
            actor: Actor { uuid: token.actor, name: token.name.to_string() },
            permissions: token.permissions,
            scope: token.scope,
        }
    }
}

/// The user or token that events record.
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
    /// Where the permissions hold; `None` is the whole organisation.
    pub scope: Option<Scope>,
}

/// What an operation asks of its caller before it starts.
pub enum Requirement {
    /// All of these, for the whole organisation.
    Everywhere(Vec<Permission>),
    /// This, in any scope.
    Somewhere(Permission),
}

impl Caller {
    pub fn meet(&self, requirement: &Requirement) -> Result<()> {
        match requirement {
            Requirement::Somewhere(needed) => self.require_somewhere(*needed),
            Requirement::Everywhere(needed) => needed
                .iter()
                .try_for_each(|permission| self.require(*permission))
                .map_err(|error| error.detail("needed_permissions", needed)),
        }
    }

    /// Whoever can open the database can do anything with it, so there is nothing to withhold.
    pub fn unrestricted(actor: Actor) -> Self {
        Self { actor, permissions: vec![Permission::All], scope: None }
    }

    /// For the whole organisation.
    pub fn require(&self, needed: Permission) -> Result<()> {
        if !needed.is_among(&self.permissions) {
            return Err(self.refusal(needed, ""));
        }
        self.require_in(needed, None)
    }

    /// The refusal never names `place`, so it cannot show whether that exists.
    pub fn require_in(&self, needed: Permission, place: Option<Scope>) -> Result<()> {
        self.require_somewhere(needed)?;
        match &self.scope {
            Some(scope) if !place.is_some_and(|place| scope.covers(&place)) => {
                Err(self.refusal(needed, &format!(" outside {}", scope.name)))
            }
            _ => Ok(()),
        }
    }

    pub fn require_somewhere(&self, needed: Permission) -> Result<()> {
        match &self.scope {
            _ if needed.is_among(&self.permissions) => Ok(()),
            Some(scope) => Err(self.refusal(needed, "").detail("held_scope", &scope.name)),
            None => Err(self.refusal(needed, "")),
        }
    }

    fn refusal(&self, needed: Permission, limit: &str) -> Error {
        Error::new(
            Code::Forbidden,
            format!("{} lacks the permission {needed}{limit}", self.actor.name),
        )
        .hint("Use a token that holds it. Whoever runs the server makes tokens, on its database.")
        .detail("permission", needed)
        .detail("held_permissions", &self.permissions)
    }
}
