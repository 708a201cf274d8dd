//! One request by somebody who is signed in.

use std::fmt::Display;
use std::ops::Deref;
use std::str::FromStr;

use axum::extract::Request;
use axum::http::{Method, Uri};

use super::{Console, door};
use crate::domain::Result;
use crate::domain::access::Permission;
use crate::engine::Engine;
use crate::orchestrator::Orchestrator;
use crate::server::call::{Call, Parameters};

pub struct Visit {
    call: Call,
    pub uri: Uri,
    pub form_token: String,
    /// What was submitted, once it is known to come from our own page.
    pub form: Option<Parameters>,
}

impl Visit {
    pub(super) async fn begin(console: &Console, request: Request) -> Result<Self> {
        let secret = console.door.secret_in(request.headers());
        let (org, caller) = console.door.admit(&console.store, secret)?;
        let (form_token, uri) = (door::form_token(secret), request.uri().clone());
        let submitted = request.method() == Method::POST;
        if submitted {
            door::check_same_origin(request.headers())?;
        }
        let call = Call::read(Engine::new(console.store.clone(), org, caller), request).await?;
        let form = submitted.then(|| call.form());
        if let Some(form) = &form {
            door::check_form_token(form.text("form_token"), &form_token)?;
        }
        Ok(Self { call, uri, form_token, form })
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
        crate::server::call::parse(name, self.typed(name, "").trim())
    }
}

impl Deref for Visit {
    type Target = Call;

    fn deref(&self) -> &Call {
        &self.call
    }
}
