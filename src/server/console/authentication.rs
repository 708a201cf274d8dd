//! Sign-in, the session cookie, and protection against cross-site requests.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::http::{HeaderMap, header};
use cookie::{Cookie, SameSite};
use subtle::ConstantTimeEq;

use super::links;
use crate::domain::access::{Caller, is_on_loopback};
use crate::domain::{OrgId, fingerprint};
use crate::engine::{sessions, tokens};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::server::state::ServerState;

pub enum Authenticator {
    /// A token starts a session in the store, so any server can answer, and revoking it works at once.
    Tokens(Scheme),
    Link(Box<OneTimeLink>),
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Scheme {
    Http,
    Https,
}

/// Lets one browser in as whoever started the process, for as long as that runs.
pub struct OneTimeLink {
    code: String,
    used: AtomicBool,
    has_ended: AtomicBool,
    session: String,
    /// Cookies ignore ports, so consoles that run side by side need a name each.
    port: u16,
    org: OrgId,
    caller: Caller,
}

impl OneTimeLink {
    pub fn new(org: OrgId, caller: Caller, port: u16) -> Result<Self> {
        let (code, session) = (tokens::random_secret()?, tokens::random_secret()?);
        Ok(Self { code, used: false.into(), has_ended: false.into(), session, port, org, caller })
    }

    pub fn path(&self) -> String {
        format!("{}?code={}", links::SIGN_IN, self.code)
    }

    /// The session's secret, for the first caller with the right code.
    pub(super) fn redeem(&self, code: &str) -> Option<&str> {
        (is_same(code, &self.code) && !self.used.swap(true, Ordering::SeqCst))
            .then_some(&self.session)
    }
}

impl Authenticator {
    pub(super) async fn authenticate(
        &self,
        state: &Arc<ServerState>,
        secret: &str,
    ) -> Result<(OrgId, Caller)> {
        match self {
            Self::Tokens(_) => {
                let secret = secret.to_owned();
                let token =
                    state.query(move |store| sessions::authenticate(store, &secret)).await?;
                state.note_use(&token);
                Ok((token.org_id.clone(), token.into()))
            }
            Self::Link(link)
                if is_same(secret, &link.session) && !link.has_ended.load(Ordering::SeqCst) =>
            {
                Ok((link.org.clone(), link.caller.clone()))
            }
            Self::Link(_) => {
                Err(Error::new(Code::Unauthenticated, "this browser is not signed in"))
            }
        }
    }

    /// Returns the secret of a new session.
    pub(super) async fn sign_in(&self, state: &ServerState, token: &str) -> Result<String> {
        if matches!(self, Self::Link(_)) {
            return Err(Error::new(
                Code::Unauthenticated,
                "this console opens only through its link, once",
            ));
        }
        // Checked as a read, so that strangers take no writer's turn.
        let (checked, token) = (token.to_owned(), token.to_owned());
        state.query(move |store| tokens::authenticate(store, &checked)).await?;
        state.command("sessions".into(), move |store| sessions::start(store, &token)).await
    }

    pub(super) async fn sign_out(&self, state: &ServerState, secret: String) -> Result<()> {
        match self {
            Self::Tokens(_) => {
                state.command("sessions".into(), move |store| sessions::end(store, &secret)).await
            }
            Self::Link(link) => {
                link.has_ended.store(true, Ordering::SeqCst);
                Ok(())
            }
        }
    }

    fn cookie_name(&self) -> String {
        match self {
            Self::Tokens(_) => "octl_session".into(),
            Self::Link(link) => format!("octl_console_{}", link.port),
        }
    }

    pub(super) fn secret_in(&self, headers: &HeaderMap) -> String {
        cookie_in(headers, &self.cookie_name())
    }

    /// As the browser sees it. We take a host that is not on loopback to be behind a proxy with TLS.
    pub(super) fn origin(&self, request: &HeaderMap) -> String {
        let host = text(request, "host").unwrap_or_default();
        let is_local = format!("http://{host}").parse().is_ok_and(|url| is_on_loopback(&url));
        let scheme = if self.has_tls(request) || !is_local { Scheme::Https } else { Scheme::Http };
        format!("{scheme}://{host}")
    }

    fn has_tls(&self, request: &HeaderMap) -> bool {
        matches!(self, Self::Tokens(Scheme::Https))
            || text(request, "origin").is_some_and(|it| it.starts_with("https:"))
            || text(request, "x-forwarded-proto") == Some("https")
    }

    /// The `Set-Cookie` value that keeps `secret` until the browser closes, or forgets it now.
    pub(super) fn cookie(&self, secret: Option<&str>, request: &HeaderMap) -> String {
        self.named_cookie(&self.cookie_name(), secret, request)
    }

    pub(super) fn named_cookie(
        &self,
        name: &str,
        secret: Option<&str>,
        request: &HeaderMap,
    ) -> String {
        // A browser that comes from the issuer sends no `Origin`.
        let is_from_issuer =
            !request.contains_key(header::ORIGIN) && request.contains_key("sec-fetch-site");
        let secure =
            self.has_tls(request) || is_from_issuer && self.origin(request).starts_with("https:");
        let mut cookie = Cookie::build((name, secret.unwrap_or_default()))
            .path("/")
            .http_only(true)
            // Lax, so that a link from a chat message opens signed in. No GET changes the catalogue.
            .same_site(SameSite::Lax)
            .secure(secure)
            .build();
        if secret.is_none() {
            cookie.make_removal();
        }
        cookie.to_string()
    }
}

/// Empty if there is none.
pub fn cookie_in(headers: &HeaderMap, name: &str) -> String {
    // Not `to_str`: another program on this host may have set a cookie that is not ASCII.
    let lines =
        headers.get_all(header::COOKIE).iter().map(|line| files::output_text(line.as_bytes()));
    let found = lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == name);
    found.map(|it| it.value().to_owned()).unwrap_or_default()
}

/// Goes into every form. Only somebody who knows the session's secret can work it out.
pub fn form_token(secret: &str) -> String {
    fingerprint(&("form", secret))
}

/// Refuses what a browser says that another site made it send. That includes a sign-in, which has
/// no session yet to derive a form token from.
pub fn check_same_origin(headers: &HeaderMap) -> Result<()> {
    let ours = match (text(headers, "sec-fetch-site"), text(headers, "origin")) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => origin.split_once("://").map(|it| it.1) == text(headers, "host"),
        (None, None) => true,
    };
    if ours { Ok(()) } else { Err(forgery()) }
}

pub fn check_form_token(given: &str, expected: &str) -> Result<()> {
    if is_same(given, expected) { Ok(()) } else { Err(forgery()) }
}

fn forgery() -> Error {
    Error::new(Code::Forbidden, "the form came from another site, or from an earlier sign-in")
        .hint("Nothing was changed. Open the page again, and send it from there.")
}

fn is_same(given: &str, secret: &str) -> bool {
    given.as_bytes().ct_eq(secret.as_bytes()).into()
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
