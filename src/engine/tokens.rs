//! Tokens. They are managed on the store directly, never over the API.

use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::domain::access::{Grant, SignIn, Token};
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

pub fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

#[derive(Clone, Copy)]
pub struct TokenUpdate {
    /// From now on.
    pub lifetime: Option<SignedDuration>,
    /// With this it gets a new secret, and the present one works for so much longer.
    pub overlap: Option<SignedDuration>,
}

/// Somebody who can open the database, and so manages tokens, trusts and webhooks.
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

pub(super) fn announce(tx: &mut Tx<'_>, event_type: EventType, actor_name: &str, token: &Token) {
    let event = FeedEvent::new(event_type, &token.org_id, actor_name, super::now());
    let until = token.expires_at.filter(|_| event_type != EventType::TokenDeleted);
    let (token_name, until) = (Some(token.name.to_string()), until.map(|it| it.to_string()));
    tx.announce(FeedEvent { token_name, until, ..event }, None);
}

/// Returns a token for somebody who has signed in, with its secret.
pub(super) fn issue(
    tx: &mut Tx<'_>,
    org: &OrgId,
    actor: Uuid,
    grants: Vec<Grant>,
    sign_in: SignIn,
    latest_end: Option<Timestamp>,
) -> Result<(Token, String)> {
    let words = sign_in.holder.split(|it: char| !it.is_ascii_alphanumeric() && !"@.".contains(it));
    let name = format!(
        "login-{}-{}",
        words.filter(|it| !it.is_empty()).join("-"),
        &random_secret()?[..12]
    );
    let (now, secret) = (super::now(), new_secret()?);
    let token = Token {
        name: name.parse().map_err(Error::internal)?,
        org_id: org.clone(),
        actor,
        grants,
        created_at: now,
        expires_at: Some((now + sign_in.kind.lifetime()).min(latest_end.unwrap_or(Timestamp::MAX))),
        last_used_at: Some(now),
        overlap_until: None,
        sign_in: Some(sign_in),
    };
    tx.discard_tokens(now)?;
    if !tx.add_token(&token, &hash(&secret))? {
        return Err(Error::new(Code::Contended, "another token has that name"));
    }
    Ok((token, secret))
}

impl Operator<'_> {
    /// Returns the token with its secret, which cannot be had again.
    pub fn create_token(
        &self,
        name: TokenName,
        grant: Grant,
        lifetime: Option<SignedDuration>,
    ) -> Result<(Token, String)> {
        let secret = new_secret()?;
        let token = Token {
            name,
            org_id: self.org.clone(),
            actor: Uuid::new_v4(),
            grants: vec![grant],
            sign_in: None,
            created_at: super::now(),
            expires_at: lifetime.map(from_now).transpose()?,
            last_used_at: None,
            overlap_until: None,
        };
        self.store.write(|tx| {
            announce(tx, EventType::TokenCreated, self.name, &token);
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
            if token.sign_in.is_some() {
                return Err(Error::invalid(format!("token {name} comes from a login"))
                    .hint("Its holder gets a new one by logging in again."));
            }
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
            announce(tx, event_type, self.name, &token);
            tx.update_token(&token, secret.as_deref().map(hash).as_deref()).map(|()| token)
        })?;
        Ok((token, secret))
    }

    /// Without those of logins that have ended.
    pub fn tokens(&self) -> Result<Vec<Token>> {
        self.store.read(|tx| {
            let mut listed = Vec::new();
            for token in tx.tokens(self.org)?.into_iter().filter(Token::is_listed) {
                match as_it_holds_now(tx, token) {
                    Err(error) if error.code == Code::Unauthenticated => {}
                    token => listed.push(token?),
                }
            }
            Ok(listed)
        })
    }

    /// Ends every session and login of a person, in every organisation, and returns how many there were.
    pub fn end_sign_ins(&self, holder: &str) -> Result<usize> {
        self.store.write(|tx| {
            let mut tokens = tx.tokens_of_sign_ins()?;
            tokens.retain(|token| {
                token.sign_in.as_ref().is_some_and(|it| it.holder.eq_ignore_ascii_case(holder))
            });
            if tokens.is_empty() {
                return Err(
                    Error::not_found("sign-in of", holder).hint("Give the name as history has it.")
                );
            }
            for token in &tokens {
                announce(tx, EventType::TokenDeleted, self.name, token);
                tx.delete_token(&token.org_id, &token.name)?;
            }
            Ok(tokens.len())
        })
    }

    pub fn delete_token(&self, name: &TokenName) -> Result<()> {
        self.store.write(|tx| {
            let token = tx.token_for_update(self.org, name)?;
            let token = token.ok_or_else(|| Error::not_found("token", name))?;
            announce(tx, EventType::TokenDeleted, self.name, &token);
            tx.delete_token(self.org, name).map(drop)
        })
    }
}

pub fn authenticate(store: &Store, secret: &str) -> Result<Token> {
    store.glance(|tx| with_hash(tx, &hash(secret)))
}

/// What came from signing in lasts no longer than the token or the trusts behind it.
fn as_it_holds_now(tx: &mut Tx<'_>, mut token: Token) -> Result<Token> {
    let Some(sign_in) = &token.sign_in else { return Ok(token) };
    let ended = |why: &str| {
        Error::new(
            Code::Unauthenticated,
            format!("the sign-in of {} has ended: {why}", sign_in.holder),
        )
        .hint("Run `octl login` again.")
        .detail("signed_in", true)
    };
    if token.expires_at.is_some_and(|it| it <= super::now()) {
        return Err(ended("it has expired"));
    }
    if let Some(parent) = &sign_in.parent_hash {
        with_hash(tx, parent).map_err(|error| match error.code {
            Code::Unauthenticated => ended("the token behind it no longer works"),
            _ => error,
        })?;
    }
    let mut grants = Vec::new();
    for grant in std::mem::take(&mut token.grants) {
        if grant.trust.map_or(Ok(true), |uuid| tx.has_trust(uuid))? {
            grants.push(grant);
        }
    }
    if grants.is_empty() {
        return Err(ended("the trust behind it was deleted"));
    }
    Ok(Token { grants, ..token })
}

pub(super) fn with_hash(tx: &mut Tx<'_>, hash: &str) -> Result<Token> {
    let refuse =
        |message: String, hint: &str| Err(Error::new(Code::Unauthenticated, message).hint(hint));
    let has_passed = |end: &Timestamp| *end <= super::now();
    match tx.token_with_hash(hash)? {
        None => refuse(
            "the token is not valid".into(),
            "It may be mistyped, deleted, or meant for another server. If it is a login, run `octl login` again, and unset PO_AUTH_TOKEN, which comes first.",
        ),
        Some((Token { name, overlap_until: Some(end), .. }, true)) if has_passed(&end) => refuse(
            format!("the token {name} was rotated, and this secret ended at {end:.0}"),
            "Use its new secret.",
        ),
        Some((Token { name, expires_at: Some(end), sign_in: None, .. }, _)) if has_passed(&end) => {
            refuse(
                format!("the token {name} expired at {end:.0}"),
                "Whoever runs the server can renew it with `octl update token`.",
            )
        }
        Some((token, _)) => as_it_holds_now(tx, token),
    }
}

/// The key with which every server of this store signs for `purpose`.
pub fn signing_key(store: &Store, purpose: &str) -> Result<String> {
    if let Some(key) = store.glance(|tx| tx.signing_key(purpose))? {
        return Ok(key);
    }
    let new = random_secret()?;
    store.write(|tx| tx.add_signing_key(purpose, &new))
}
