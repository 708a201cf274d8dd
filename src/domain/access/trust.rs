//! What the holder of a matching OIDC token may do.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Claims, Grant, IssuerUrl, Permission, Scope};
use crate::domain::{GateLevel, ModuleGlob, OrgId, Slug, TokenName};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trust {
    pub name: TokenName,
    pub org_id: OrgId,
    /// A trust that is made anew under the same name revives nothing.
    pub uuid: Uuid,
    pub issuer: IssuerUrl,
    pub audience: String,
    /// All must match.
    pub claims: BTreeMap<String, String>,
    pub permissions: Vec<Permission>,
    pub project: Option<ClaimTemplate>,
    pub environment: Option<ClaimTemplate>,
    pub modules: Vec<ModuleGlob>,
    pub registry_gate: GateLevel,
    pub created_at: Timestamp,
}

impl Trust {
    /// The names of the claims that are not as it needs them.
    pub fn unmet_claims(&self, claims: &Claims) -> Vec<&str> {
        let unmet = self.claims.iter().filter(|(name, value)| !claims.has(name, value));
        unmet.map(|(name, _)| name.as_str()).collect()
    }

    pub fn grant(&self, scope: Option<Scope>) -> Grant {
        Grant {
            permissions: self.permissions.clone(),
            scope,
            modules: self.modules.clone(),
            registry_gate: self.registry_gate,
            trust: Some(self.uuid),
        }
    }
}

/// An id in which `{claim}` stands for that claim's value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClaimTemplate(String);

impl ClaimTemplate {
    /// What a claim holds is never tidied, so only a valid id names anything.
    pub fn fill(&self, claims: &Claims) -> Result<Slug, String> {
        let value = |name: &str| claims.text(name).ok_or(format!("it has no claim {name}"));
        self.filled(value)?.parse()
    }

    /// The id, if it depends on no claim.
    pub fn constant(&self) -> Option<Slug> {
        self.0.parse().ok()
    }

    fn filled(&self, value: impl Fn(&str) -> Result<String, String>) -> Result<String, String> {
        let (mut filled, mut rest) = (String::new(), self.0.as_str());
        while let Some((before, after)) = rest.split_once('{') {
            let claim = after.split_once('}').filter(|(name, _)| !name.is_empty());
            let (name, after) = claim.ok_or("write a claim's name in braces, as {environment}")?;
            filled += before;
            filled += &value(name)?;
            rest = after;
        }
        Ok(filled + rest)
    }
}

impl FromStr for ClaimTemplate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.contains("${") {
            return Err("write a claim's name in braces with no $, as {environment}".into());
        }
        let template = Self(text.into());
        template.filled(|_| Ok("claim".into()))?.parse::<Slug>().map(|_| template)
    }
}

impl fmt::Display for ClaimTemplate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
