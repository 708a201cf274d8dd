//! From a person's session in the console to a token on their machine, by a code and PKCE.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine as _};
use jiff::SignedDuration;
use sha2::{Digest, Sha256};

use super::tokens::{announce, hash, issue, random_secret, with_hash};
use super::{Engine, sessions};
use crate::domain::access::{SignIn, SignInKind, Token};
use crate::domain::feed::EventType;
use crate::error::{Code, Error, Result};
use crate::store::{LoginCode, Store};

const CODE_LIFETIME: SignedDuration = SignedDuration::from_mins(2);

/// How long after the issuer has vouched for a person they may consent.
const TIME_TO_CONSENT: SignedDuration = SignedDuration::from_mins(10);

/// PKCE's S256.
pub fn challenge_of(verifier: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(verifier))
}

impl Engine {
    /// How long ago the issuer was asked about this session. `None` for one that a token started.
    pub fn time_since_sign_in(&self, session: &str) -> Result<Option<SignedDuration>> {
        let token = sessions::authenticate(&self.store, session)?;
        let is_of_person = token.sign_in.is_some_and(|it| it.kind == SignInKind::Session);
        Ok(is_of_person.then(|| super::now().duration_since(token.created_at)))
    }

    /// Returns a code for the program that waits at `redirect_uri`.
    pub fn consent_to_login(
        &self,
        session: &str,
        challenge: &str,
        redirect_uri: &str,
    ) -> Result<String> {
        if self.time_since_sign_in(session)?.is_some_and(|it| it > TIME_TO_CONSENT) {
            return Err(Error::new(Code::Forbidden, "this page has been open for too long")
                .hint("Open the address that the CLI printed again."));
        }
        let (secret, now) = (random_secret()?, super::now());
        let code = LoginCode {
            session_hash: hash(session),
            challenge: challenge.into(),
            redirect_uri: redirect_uri.into(),
        };
        self.store.write(|tx| {
            let (token, _) = sessions::token_behind(tx, &code.session_hash)?;
            // Otherwise a token could be renewed for ever, without the issuer being asked again.
            if token.sign_in.is_some_and(|it| it.kind != SignInKind::Session) {
                let message = "this session was started with the token of a login or a job";
                return Err(
                    Error::new(Code::Forbidden, message).hint("Sign out, and sign in as yourself.")
                );
            }
            tx.add_login_code(&hash(&secret), &code, [now, now + CODE_LIFETIME])
        })?;
        Ok(secret)
    }
}

fn refusal(why: &str) -> Error {
    Error::new(Code::Unauthenticated, why).hint("Log in again.")
}

/// Asked as a read, so that strangers take no writer's turn.
pub fn check_code(store: &Store, code: &str) -> Result<()> {
    store.glance(|tx| tx.has_login_code(&hash(code)))?.then_some(()).ok_or_else(spent)
}

fn spent() -> Error {
    refusal("the code is unknown, has expired or has been used")
}

/// Returns the token with its secret. An attempt that fails spends the code too.
pub fn redeem(
    store: &Store,
    code: &str,
    verifier: &str,
    redirect_uri: &str,
) -> Result<(Token, String)> {
    let code =
        store.write(|tx| tx.take_login_code(&hash(code), super::now()))?.ok_or_else(spent)?;
    if challenge_of(verifier) != code.challenge {
        return Err(refusal("the verifier does not fit the code"));
    }
    if redirect_uri != code.redirect_uri {
        return Err(refusal("the code was given to another redirect_uri"));
    }
    store.write(|tx| {
        let (behind, its_hash) = sessions::token_behind(tx, &code.session_hash)?;
        let (holder, parent_hash) = (behind.holder(), behind.sign_in.is_none().then_some(its_hash));
        let latest_end = behind.expires_at.filter(|_| parent_hash.is_some());
        let sign_in = SignIn { kind: SignInKind::Login, holder: holder.name.clone(), parent_hash };
        let (token, secret) =
            issue(tx, &behind.org_id, holder.uuid, behind.grants, sign_in, latest_end)?;
        announce(tx, EventType::TokenCreated, &holder.name, &token);
        Ok((token, secret))
    })
}

/// Ends a token that came from signing in. One that an operator has made is not its holder's to end.
pub fn revoke(store: &Store, secret: &str) -> Result<()> {
    store.write(|tx| {
        let token = with_hash(tx, &hash(secret))?;
        if token.sign_in.is_some()
            && tx.delete_token(&token.org_id, &token.name)?
            && token.is_listed()
        {
            announce(tx, EventType::TokenDeleted, &token.holder().name, &token);
        }
        Ok(())
    })
}
