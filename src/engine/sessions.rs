//! The console's sessions and drafts. They are in the store, so that any server can answer.

use jiff::{SignedDuration, Timestamp};

use super::Engine;
use super::tokens::{hash, random_secret, with_hash};
use crate::domain::IdempotencyKey;
use crate::domain::access::{Permission, SignInKind, Token};
use crate::error::{Code, Error, Result};
use crate::store::{Store, Tx};

const LIFETIME: SignedDuration = SignInKind::Session.lifetime();

fn from_now() -> [Timestamp; 2] {
    [super::now(), super::now() + LIFETIME]
}

/// Returns the secret of a new session for the holder of a token's secret.
pub fn start(store: &Store, token: &str) -> Result<String> {
    let secret = random_secret()?;
    store.write(|tx| tx.add_session(&hash(&secret), &hash(token), from_now())).map(|()| secret)
}

pub fn authenticate(store: &Store, secret: &str) -> Result<Token> {
    store.glance(|tx| Ok(token_behind(tx, &hash(secret))?.0))
}

/// With the hash of the secret that started the session, which lasts no longer than that.
pub(super) fn token_behind(tx: &mut Tx<'_>, session_hash: &str) -> Result<(Token, String)> {
    let hash = tx.session(session_hash, super::now())?;
    let hash =
        hash.ok_or_else(|| Error::new(Code::Unauthenticated, "this browser is not signed in"))?;
    Ok((with_hash(tx, &hash)?, hash))
}

pub fn end(store: &Store, secret: &str) -> Result<()> {
    store.write(|tx| tx.delete_session(&hash(secret)))
}

impl Engine {
    pub fn save_draft(&self, key: &IdempotencyKey, fields: &str) -> Result<()> {
        self.authorise([Permission::Publish])?
            .store
            .write(|tx| tx.save_draft(key, fields, from_now()))
    }

    pub fn draft(&self, key: &IdempotencyKey) -> Result<Option<String>> {
        self.store.read(|tx| tx.draft(key))
    }
}
