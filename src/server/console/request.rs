//! One request by somebody who is signed in.

use std::fmt::Display;
use std::ops::Deref;
use std::str::FromStr;

use axum::extract::Request;
use axum::http::{Method, Uri, header};

use super::{Authenticator, Console, authentication};
use crate::domain::access::Permission;
use crate::engine::Engine;
use crate::error::Result;
use crate::orchestrator::Orchestrator;
use crate::server::api_request::{ApiRequest, Parameters};

pub struct ConsoleRequest {
    call: ApiRequest,
    pub uri: Uri,
    /// The host by which the browser reached a server that is also a registry.
    pub registry_host: Option<String>,
    pub form_token: String,
    /// What was submitted, once it is known to come from our own page.
    pub form: Option<Parameters>,
}

impl ConsoleRequest {
    pub(super) async fn authenticate(console: &Console, request: Request) -> Result<Self> {
        let secret = &console.authenticator.secret_in(request.headers());
        let (org, caller) = console.authenticator.authenticate(&console.state, secret).await?;
        let (form_token, uri) = (authentication::form_token(secret), request.uri().clone());
        let host = request.headers().get(header::HOST).and_then(|it| it.to_str().ok());
        let registry_host = host
            .filter(|_| matches!(console.authenticator, Authenticator::Tokens(_)))
            .map(String::from);
        let submitted = request.method() == Method::POST;
        if submitted {
            authentication::check_same_origin(request.headers())?;
        }
        let call = ApiRequest::read(
            &console.state,
            Engine::new(console.state.store.clone(), org, caller),
            request,
        )
        .await?;
        let form = submitted.then(|| call.form());
        if let Some(form) = &form {
            authentication::check_form_token(form.text("form_token"), &form_token)?;
        }
        Ok(Self { call, uri, registry_host, form_token, form })
    }

    pub fn orchestrator(&self) -> &dyn Orchestrator {
        &self.engine
    }

    pub fn require(&self, needed: &[Permission]) -> Result<()> {
        needed.iter().try_for_each(|&permission| self.engine.caller().require(permission))
    }

    /// A field as it was typed, or `initial` while nothing has been submitted.
    pub fn typed<'a>(&'a self, name: &str, initial: &'a str) -> &'a str {
        self.form.as_ref().map_or(initial, |form| form.text(name))
    }

    pub fn field<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T> {
        crate::server::api_request::parse(name, self.typed(name, "").trim())
    }
}

impl Deref for ConsoleRequest {
    type Target = ApiRequest;

    fn deref(&self) -> &ApiRequest {
        &self.call
    }
}
