//! What is kept about a token. Its secret is not.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize, Serializer};
use uuid::Uuid;

use super::{Actor, Caller, Grant};
use crate::domain::{OrgId, TokenName};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Token {
    pub name: TokenName,
    pub org_id: OrgId,
    pub actor: Uuid,
    #[serde(flatten, serialize_with = "first_and_others")]
    pub grants: Vec<Grant>,
    /// `None` for one that an operator has made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sign_in: Option<SignIn>,
    pub created_at: Timestamp,
    pub expires_at: Option<Timestamp>,
    /// To the minute.
    pub last_used_at: Option<Timestamp>,
    /// Until when the secret from before a rotation works too.
    pub overlap_until: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SignIn {
    pub kind: SignInKind,
    /// Whom history names.
    pub holder: String,
    /// The hash of the secret that it was got with, and ends with.
    #[serde(skip)]
    pub parent_hash: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SignInKind {
    /// Stands behind a person's session in the console. Nobody has its secret.
    Session,
    /// For a person's machine.
    Login,
    Job,
}

impl SignInKind {
    pub const fn lifetime(self) -> SignedDuration {
        match self {
            Self::Session => SignedDuration::from_hours(12),
            Self::Login => SignedDuration::from_hours(30 * 24),
            Self::Job => SignedDuration::from_hours(1),
        }
    }
}

impl Token {
    /// Sessions and jobs have theirs only briefly, and in numbers.
    pub fn is_listed(&self) -> bool {
        self.sign_in.as_ref().is_none_or(|it| it.kind == SignInKind::Login)
    }

    pub fn holder(&self) -> Actor {
        let name = self.sign_in.as_ref().map_or(&*self.name, |it| &it.holder);
        Actor { uuid: self.actor, name: name.into() }
    }
}

impl From<Token> for Caller {
    fn from(token: Token) -> Self {
        Self { actor: token.holder(), grants: token.grants }
    }
}

/// Most tokens have one grant, whose fields are shown as the token's own.
fn first_and_others<S: Serializer>(grants: &[Grant], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct ShownGrants<'a> {
        #[serde(flatten)]
        first: Option<&'a Grant>,
        #[serde(skip_serializing_if = "<[Grant]>::is_empty")]
        other_grants: &'a [Grant],
    }
    let other_grants = grants.get(1..).unwrap_or_default();
    ShownGrants { first: grants.first(), other_grants }.serialize(serializer)
}
