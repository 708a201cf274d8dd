//! One request by somebody who is signed in.

use std::fmt::Display;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::OnceLock;

use axum::http::Uri;

use super::authentication::{self, Authenticator, Scheme};
use super::success::SuccessMessage;
use crate::domain::access::{Permission, PermissionKind};
use crate::domain::{Slug, fingerprint};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::format::input;
use crate::module_call::{NO_SERVER, usable_registry};
use crate::orchestrator::Orchestrator;
use crate::server::api_request::{Parameters, ReceivedRequest};

pub struct ConsoleRequest {
    received: ReceivedRequest,
    pub engine: Engine,
    /// The same engine, for the operations of the API.
    pub orchestrator: Orchestrator,
    pub uri: Uri,
    /// The host by which the browser reached us, or why the CLIs could not use that as a registry.
    pub registry_host: Result<String, &'static str>,
    session: String,
    pub form_token: String,
    /// What was submitted, or the draft that was kept.
    form: OnceLock<Parameters>,
    pub is_submitted: bool,
}

impl ConsoleRequest {
    /// `secret` is that of the session. A `form` must be known to come from our own page.
    pub(super) fn new(
        received: ReceivedRequest,
        engine: Engine,
        uri: Uri,
        authenticator: &Authenticator,
        secret: &str,
        form: Option<Parameters>,
    ) -> Self {
        let header =
            |name| received.headers.get(name).and_then(|it| it.to_str().ok()).unwrap_or_default();
        let registry_host = match authenticator {
            Authenticator::Tokens(scheme) => {
                // A browser that came through a proxy with TLS says so in one of these.
                let has_tls = matches!(scheme, Scheme::Https)
                    || header("x-forwarded-proto") == "https"
                    || header("referer").starts_with(&format!("https://{}/", header("host")));
                usable_registry(header("host"), has_tls).map(String::from)
            }
            Authenticator::Link(_) => Err(NO_SERVER),
        };
        Self {
            registry_host,
            received,
            orchestrator: Orchestrator::Local(engine.clone()),
            engine,
            uri,
            session: secret.into(),
            form_token: authentication::form_token(secret),
            is_submitted: form.is_some(),
            form: form.map(OnceLock::from).unwrap_or_default(),
        }
    }

    /// Its secret.
    pub fn session(&self) -> &str {
        &self.session
    }

    /// On the module that the page is about, if there is one.
    pub fn require(&self, needed: &[Permission]) -> Result<()> {
        let (caller, module) = (self.engine.caller(), self.path::<Slug>("module").ok());
        needed.iter().try_for_each(|&permission| match &module {
            Some(module) if permission.kind() == PermissionKind::ChangesOneModule => {
                caller.require_on(permission, module, None)
            }
            _ => caller.require(permission),
        })
    }

    /// What a form changes. Forms that change the same thing take turns.
    pub fn subject(&self) -> String {
        let name = self.path::<String>("module").unwrap_or_default()
            + &self.path::<String>("pin").unwrap_or_default();
        format!("{} {name}", self.engine.org())
    }

    pub fn action<T: FromStr + strum::VariantNames>(&self) -> Result<T> {
        input::keyword(&self.path::<String>("action")?)
            .map_err(|problem| Error::invalid(problem).at("action"))
    }

    pub fn has_form(&self) -> bool {
        self.form.get().is_some()
    }

    /// The form as it can be stored, without what signs anybody in.
    pub fn draft(&self) -> String {
        let fields = self
            .form
            .get()
            .into_iter()
            .flat_map(Parameters::all)
            .filter(|(name, _)| !name.ends_with("_token"));
        url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish()
    }

    pub fn resume(&self, draft: &str) {
        _ = self.form.set(Parameters::of_form(draft.as_bytes()));
    }

    /// A field as it was typed, or `initial` while nothing has been.
    pub fn typed<'a>(&'a self, name: &str, initial: &'a str) -> &'a str {
        self.form.get().map_or(initial, |form| form.text(name))
    }

    pub fn is_ticked(&self, name: &str) -> bool {
        !self.typed(name, "").is_empty()
    }

    pub fn field<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T> {
        crate::api::wire::parse(name, self.typed(name, "").trim())
    }

    /// Only this session can make it, so a link cannot claim that something was done.
    fn proof(&self, path: &str, done: SuccessMessage) -> String {
        fingerprint(&(&self.form_token, path, done.to_string()))[..16].into()
    }

    pub fn address_saying(&self, path: &str, done: SuccessMessage) -> String {
        format!("{path}?done={done}&proof={}", self.proof(path, done))
    }

    pub fn success(&self) -> Option<SuccessMessage> {
        self.query("done")
            .ok()?
            .filter(|&done| self.query_text("proof") == self.proof(self.uri.path(), done))
    }
}

impl Deref for ConsoleRequest {
    type Target = ReceivedRequest;

    fn deref(&self) -> &ReceivedRequest {
        &self.received
    }
}
