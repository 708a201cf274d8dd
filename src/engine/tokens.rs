//! Tokens. They are managed on the store directly, never over the API.

use jiff::{SignedDuration, Timestamp};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::domain::GateLevel;
use crate::domain::access::{Permission, Scope, Token};
use crate::domain::feed::{EventType, FeedEvent};
use crate::domain::{OrgId, TokenName};
use crate::error::{Code, Error, Result};
use crate::store::{Store, Tx};

/// 256 random bits, so a fast hash is enough to store it by.
pub fn random_secret() -> Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(hex::encode(bytes))
}

pub(super) fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

/// What a new token may do.
#[derive(Default)]
pub struct Grant {
    pub permissions: Vec<Permission>,
    pub scope: Option<Scope>,
    pub registry_gate: GateLevel,
    pub lifetime: Option<SignedDuration>,
}

#[derive(Clone, Copy)]
pub struct TokenUpdate {
    /// From now on.
    pub lifetime: Option<SignedDuration>,
    /// With this it gets a new secret, and the present one works for so much longer.
    pub overlap: Option<SignedDuration>,
}

/// Somebody who can open the database, and so manages tokens and webhooks.
pub struct Operator<'a> {
    pub store: &'a Store,
    pub org: &'a OrgId,
    pub name: &'a str,
}

fn new_secret() -> Result<String> {
    Ok(format!("octl_{}", random_secret()?))
}

fn from_now(duration: SignedDuration) -> Result<Timestamp> {
    super::now().checked_add(duration).map_err(|_| Error::invalid("that duration is too long"))
}

impl Operator<'_> {
    fn announce(
        &self,
        tx: &mut Tx<'_>,
        event_type: EventType,
        name: &TokenName,
        expires_at: Option<Timestamp>,
    ) {
        let event = FeedEvent::new(event_type, self.org, self.name, super::now());
        let until = expires_at.map(|it| it.to_string());
        tx.announce(FeedEvent { token_name: Some(name.to_string()), until, ..event }, None);
    }

    /// Returns the token with its secret, which cannot be had again.
    pub fn create_token(&self, name: TokenName, grant: Grant) -> Result<(Token, String)> {
        let (secret, Grant { permissions, scope, registry_gate, lifetime }) =
            (new_secret()?, grant);
        let token = Token {
            name,
            org_id: self.org.clone(),
            actor: Uuid::new_v4(),
            permissions,
            scope,
            created_at: super::now(),
            registry_gate,
            expires_at: lifetime.map(from_now).transpose()?,
            last_used_at: None,
            overlap_until: None,
        };
        self.store.write(|tx| {
            self.announce(tx, EventType::TokenCreated, &token.name, token.expires_at);
            tx.add_token(&token, &hash(&secret))?.then_some(()).ok_or_else(|| {
                Error::new(Code::AlreadyExists, format!("token {} already exists", token.name))
                    .hint("Choose another name, or delete that token first.")
            })
        })?;
        Ok((token, secret))
    }

    /// Returns the new secret of a rotation.
    pub fn update_token(
        &self,
        name: &TokenName,
        update: TokenUpdate,
    ) -> Result<(Token, Option<String>)> {
        let secret = update.overlap.map(|_| new_secret()).transpose()?;
        let token = self.store.write(|tx| {
            let mut token = tx
                .token_for_update(self.org, name)?
                .ok_or_else(|| Error::not_found("token", name))?;
            let old_expiry = token.expires_at;
            token.expires_at = update.lifetime.map(from_now).transpose()?.or(old_expiry);
            if token.expires_at.is_some_and(|it| it <= super::now()) {
                return Err(Error::invalid(format!("token {name} has expired"))
                    .hint("Give it a new lifetime with --expires."));
            }
            if let Some(overlap) = update.overlap {
                // A longer life for the new secret is none for the old one.
                token.overlap_until =
                    Some(from_now(overlap)?.min(old_expiry.unwrap_or(Timestamp::MAX)));
            }
            let event_type =
                if secret.is_some() { EventType::TokenRotated } else { EventType::TokenUpdated };
            self.announce(tx, event_type, name, token.expires_at);
            tx.update_token(&token, secret.as_deref().map(hash).as_deref()).map(|()| token)
        })?;
        Ok((token, secret))
    }

    pub fn tokens(&self) -> Result<Vec<Token>> {
        self.store.read(|tx| tx.tokens(self.org))
    }

    pub fn delete_token(&self, name: &TokenName) -> Result<()> {
        self.store.write(|tx| {
            self.announce(tx, EventType::TokenDeleted, name, None);
            tx.delete_token(self.org, name)?
                .then_some(())
                .ok_or_else(|| Error::not_found("token", name))
        })
    }
}

pub fn authenticate(store: &Store, secret: &str) -> Result<Token> {
    store.read(|tx| with_hash(tx, &hash(secret)))
}

pub(super) fn with_hash(tx: &mut Tx<'_>, hash: &str) -> Result<Token> {
    let refuse =
        |message: String, hint: &str| Err(Error::new(Code::Unauthenticated, message).hint(hint));
    let has_passed = |end: &Timestamp| *end <= super::now();
    match tx.token_with_hash(hash)? {
        None => refuse(
            "the token is not valid".into(),
            "It may be mistyped, deleted, or meant for another server.",
        ),
        Some((Token { name, overlap_until: Some(end), .. }, true)) if has_passed(&end) => refuse(
            format!("the token {name} was rotated, and this secret ended at {end:.0}"),
            "Use its new secret.",
        ),
        Some((Token { name, expires_at: Some(end), .. }, _)) if has_passed(&end) => refuse(
            format!("the token {name} expired at {end:.0}"),
            "Whoever runs the server can renew it with `octl update token`.",
        ),
        Some((token, _)) => Ok(token),
    }
}

/// The key with which every server of this store signs for `purpose`.
pub fn signing_key(store: &Store, purpose: &str) -> Result<String> {
    if let Some(key) = store.read(|tx| tx.signing_key(purpose))? {
        return Ok(key);
    }
    let new = random_secret()?;
    store.write(|tx| tx.add_signing_key(purpose, &new))
}
