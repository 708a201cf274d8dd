//! Tokens. They are managed on the store directly, never over the API.

use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::domain::access::{Permission, Scope, Token};
use crate::domain::{OrgId, TokenName};
use crate::error::{Code, Error, Result};
use crate::store::Store;

/// 256 random bits, so a fast hash is enough to store it by.
pub fn random_secret() -> Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(hex::encode(bytes))
}

fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

/// What a new token may do.
#[derive(Default)]
pub struct Grant {
    pub permissions: Vec<Permission>,
    pub scope: Option<Scope>,
    pub registry_gate: RegistryGate,
}

/// Returns the token with its secret, which cannot be had again.
pub fn create(
    store: &Store,
    org: &OrgId,
    name: TokenName,
    grant: Grant,
) -> Result<(Token, String)> {
    let (secret, Grant { permissions, scope, registry_gate }) =
        (format!("octl_{}", random_secret()?), grant);
    let token = Token {
        name,
        org_id: org.clone(),
        actor: Uuid::new_v4(),
        permissions,
        scope,
        created_at: super::now(),
        registry_gate,
    };
    if store.write(|tx| tx.add_token(&token, &hash(&secret)))? {
        return Ok((token, secret));
    }
    Err(Error::new(Code::AlreadyExists, format!("token {} already exists", token.name))
        .hint("Choose another name, or delete that token first."))
}

pub fn list(store: &Store, org: &OrgId) -> Result<Vec<Token>> {
    store.read(|tx| tx.tokens(org))
}

pub fn delete(store: &Store, org: &OrgId, name: &TokenName) -> Result<()> {
    store
        .write(|tx| tx.delete_token(org, name))?
        .then_some(())
        .ok_or_else(|| Error::not_found("token", name))
}

pub fn authenticate(store: &Store, secret: &str) -> Result<Token> {
    store.read(|tx| tx.token_with_hash(&hash(secret)))?.ok_or_else(|| {
        Error::new(Code::Unauthenticated, "the token is not valid")
            .hint("It may be mistyped, deleted, or meant for another server.")
    })
}

/// The key with which every server of this store signs for `purpose`.
pub fn signing_key(store: &Store, purpose: &str) -> Result<String> {
    if let Some(key) = store.read(|tx| tx.signing_key(purpose))? {
        return Ok(key);
    }
    let new = random_secret()?;
    store.write(|tx| tx.add_signing_key(purpose, &new))
}
