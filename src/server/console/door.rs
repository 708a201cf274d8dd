//! Who may come in, and the proof that a form was sent from our own pages.

use std::sync::atomic::{AtomicBool, Ordering};

use axum::http::{HeaderMap, header};

use super::links;
use crate::domain::access::Caller;
use crate::domain::{Code, Error, OrgId, Result, fingerprint};
use crate::engine::tokens;
use crate::store::Store;

pub enum Door {
    /// The cookie holds an API token, so any server can answer, and revoking it works at once.
    Tokens {
        https: bool,
    },
    Link(Box<OneTimeLink>),
}

/// Lets one browser in as whoever started the process, for as long as that runs.
pub struct OneTimeLink {
    code: String,
    used: AtomicBool,
    session: String,
    /// Cookies ignore ports, so consoles that run side by side need a name each.
    port: u16,
    org: OrgId,
    caller: Caller,
}

impl OneTimeLink {
    pub fn new(org: OrgId, caller: Caller, port: u16) -> Result<Self> {
        let (code, session) = (tokens::random_secret()?, tokens::random_secret()?);
        Ok(Self { code, used: AtomicBool::new(false), session, port, org, caller })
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

impl Door {
    pub(super) fn admit(&self, store: &Store, secret: &str) -> Result<(OrgId, Caller)> {
        match self {
            Self::Tokens { .. } => tokens::authenticate(store, secret)
                .map(|token| (token.org_id.clone(), token.into())),
            Self::Link(link) if is_same(secret, &link.session) => {
                Ok((link.org.clone(), link.caller.clone()))
            }
            Self::Link(_) => {
                Err(Error::new(Code::Unauthenticated, "this browser is not signed in"))
            }
        }
    }

    fn cookie_name(&self) -> String {
        match self {
            Self::Tokens { .. } => "octl_session".into(),
            Self::Link(link) => format!("octl_console_{}", link.port),
        }
    }

    pub(super) fn secret_in<'a>(&self, headers: &'a HeaderMap) -> &'a str {
        let prefix = self.cookie_name() + "=";
        let lines = headers.get_all(header::COOKIE).iter().map(|line| line.as_bytes());
        // Bytes, because another program on this host may have set a cookie that is not ASCII.
        let mut cookies = lines.flat_map(|line| line.split(|&byte| byte == b';'));
        let ours = cookies.find_map(|cookie| cookie.trim_ascii().strip_prefix(prefix.as_bytes()));
        ours.and_then(|secret| str::from_utf8(secret).ok()).unwrap_or_default()
    }

    /// The `Set-Cookie` value that keeps `secret` until the browser closes, or forgets it now.
    pub(super) fn cookie(&self, secret: Option<&str>, request: &HeaderMap) -> String {
        let behind_tls_proxy = text(request, "origin").is_some_and(|it| it.starts_with("https:"));
        let secure = behind_tls_proxy || matches!(self, Self::Tokens { https: true });
        // Lax, so that a link from a chat message opens signed in. No GET changes the catalogue.
        format!(
            "{}={}; Path=/; HttpOnly; SameSite=Lax{}{}",
            self.cookie_name(),
            secret.unwrap_or_default(),
            if secure { "; Secure" } else { "" },
            if secret.is_none() { "; Max-Age=0" } else { "" },
        )
    }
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

/// Compares hashes, so the time that it takes says nothing about the secret.
fn is_same(given: &str, secret: &str) -> bool {
    fingerprint(&given) == fingerprint(&secret)
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
