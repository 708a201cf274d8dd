//! Sending a browser to the issuer, and taking it back.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, Uri, header};
use axum::response::{AppendHeaders, IntoResponse, Response};

use super::authentication::cookie_in;
use super::layout::ConsoleResponse;
use super::serving::Console;
use super::{links, sign_in};
use crate::domain::access::SignInKind;
use crate::engine::{sessions, tokens};
use crate::error::{Code, Error, Result};
use crate::format::input::excerpt;
use crate::server::api_request::Parameters;
use crate::server::oidc::{self, IssuerClient, SignInAttempt};

/// Holds the attempt's secret, and where the browser wanted to go.
const COOKIE: &str = "octl_sign_in";

impl Console {
    fn issuer_client(&self) -> Result<&IssuerClient> {
        let absent =
            || Error::new(Code::UnknownRoute, "this server signs nobody in through an issuer");
        self.issuer.as_ref().ok_or_else(absent)
    }

    /// The issuer takes only addresses that are registered with it, so a false `Host` gains nothing.
    fn attempt<'a>(&self, secret: &'a str, headers: &HeaderMap) -> SignInAttempt<'a> {
        let origin = self.authenticator.origin(headers);
        SignInAttempt { secret, redirect_uri: format!("{origin}{}", links::BACK_FROM_ISSUER) }
    }

    fn attempt_cookie(
        &self,
        value: Option<&str>,
        headers: &HeaderMap,
    ) -> (header::HeaderName, String) {
        (header::SET_COOKIE, self.authenticator.named_cookie(COOKIE, value, headers))
    }
}

pub async fn start(State(console): State<Arc<Console>>, uri: Uri, headers: HeaderMap) -> Response {
    let query = Parameters::of_query(&uri);
    let started = async {
        let secret = tokens::random_secret()?;
        let attempt = console.attempt(&secret, &headers);
        let address = console.issuer_client()?.start(&console.state, &attempt).await?;
        let kept = links::with(
            "",
            [("secret", &secret), ("next", query.text("next")), ("org", query.text("org"))],
        );
        let cookie = console.attempt_cookie(Some(&kept[1..]), &headers);
        Ok(([cookie], ConsoleResponse::Redirect(address.into())).into_response())
    };
    started
        .await
        .unwrap_or_else(|error| sign_in::form(&console, &query, Some(error)).into_response())
}

pub async fn finish(State(console): State<Arc<Console>>, uri: Uri, headers: HeaderMap) -> Response {
    let kept = Parameters::of_form(cookie_in(&headers, COOKIE).as_bytes());
    match new_session(&console, &Parameters::of_query(&uri), &kept, &headers).await {
        Ok(session) => {
            let session =
                (header::SET_COOKIE, console.authenticator.cookie(Some(&session), &headers));
            let cookies = AppendHeaders([session, console.attempt_cookie(None, &headers)]);
            let next = links::within_console(kept.text("next"));
            (cookies, ConsoleResponse::Redirect(next.into())).into_response()
        }
        Err(error) => {
            oidc::log_refusal(&error);
            sign_in::form(&console, &kept, Some(error)).into_response()
        }
    }
}

async fn new_session(
    console: &Console,
    query: &Parameters,
    kept: &Parameters,
    headers: &HeaderMap,
) -> Result<String> {
    let (client, attempt) =
        (console.issuer_client()?, console.attempt(kept.text("secret"), headers));
    if attempt.secret.is_empty() || query.text("state") != attempt.state() {
        let message = "this sign-in was not started in this browser, or a later one was";
        return Err(Error::new(Code::Unauthenticated, message).hint("Sign in again."));
    }
    if query.text("code").is_empty() {
        let message = format!("the issuer refused: {}", excerpt(query.text("error")));
        return Err(Error::new(Code::Unauthenticated, message));
    }
    let org = Some(kept.text("org")).filter(|it| !it.is_empty());
    let org = org.map(|it| crate::api::wire::parse("org", it)).transpose()?;
    let admitted = client.finish(&console.state, &attempt, query.text("code"), org).await?;
    let start =
        move |store: &_| sessions::start(store, &admitted.issue(store, SignInKind::Session)?.1);
    console.state.command("sessions".into(), start).await
}
