//! Signing in and out.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use maud::html;

use super::authentication::{self, Authenticator};
use super::layout::ConsoleResponse;
use super::serving::Console;
use super::{links, parts};
use crate::error::{Code, Error, Result};
use crate::server::api_request::{self, Parameters};

/// Anybody may send a sign-in, so little of it is read.
const MOST_BYTES: usize = 8 << 10;

pub async fn show(State(console): State<Arc<Console>>, incoming: Request) -> Response {
    let query = Parameters::of_query(incoming.uri());
    let Authenticator::Link(link) = &console.authenticator else {
        return form(&console, &query, None).into_response();
    };
    let held = &*console.authenticator.secret_in(incoming.headers());
    let held = console.authenticator.authenticate(&console.state, held).await.ok().map(|_| held);
    // Programs that preview a link ask for its head, which must not spend it.
    if incoming.method() == Method::HEAD {
        return StatusCode::OK.into_response();
    }
    match link.redeem(query.text("code")).or(held) {
        Some(secret) => enter(&console, Some(secret), "/", incoming.headers()),
        None => ConsoleResponse::of_error(
            Error::new(Code::Unauthenticated, "this console opens only through its link, once")
                .hint("Use the link that `octl console` printed, or start it again for a new one."),
        )
        .into_response(),
    }
}

pub async fn submit(State(console): State<Arc<Console>>, incoming: Request) -> Response {
    let (head, body) = incoming.into_parts();
    let body = axum::body::to_bytes(body, MOST_BYTES).await.unwrap_or_default();
    let sent = Parameters::of_form(&body);
    let (secret, next) = (sent.text("token").trim(), sent.text("next"));
    let signed_in = async {
        authentication::check_same_origin(&head.headers)?;
        console.authenticator.sign_in(&console.state, secret).await
    };
    match signed_in.await {
        Ok(session) => enter(&console, Some(&session), links::within_console(next), &head.headers),
        Err(error) => form(&console, &sent, Some(error)).into_response(),
    }
}

pub async fn sign_out(
    State(console): State<Arc<Console>>,
    incoming: Request,
) -> Result<Response, ConsoleResponse> {
    let (head, body) = incoming.into_parts();
    let form =
        Parameters::of_form(&axum::body::to_bytes(body, MOST_BYTES).await.unwrap_or_default());
    let (Console { state, authenticator, .. }, secret) =
        (&*console, console.authenticator.secret_in(&head.headers));
    let ended = async {
        authentication::check_same_origin(&head.headers)?;
        authenticator.authenticate(state, &secret).await?;
        authentication::check_form_token(
            form.text("form_token"),
            &authentication::form_token(&secret),
        )?;
        authenticator.sign_out(state, secret.clone()).await
    };
    match ended.await {
        Err(error) if error.code != Code::Unauthenticated => Err(ConsoleResponse::of_error(error)),
        _ => Ok(enter(&console, None, links::SIGN_IN, &head.headers)),
    }
}

fn enter(console: &Console, secret: Option<&str>, next: &str, incoming: &HeaderMap) -> Response {
    let cookie = [(header::SET_COOKIE, console.authenticator.cookie(secret, incoming))];
    (cookie, ConsoleResponse::Redirect(next.to_owned())).into_response()
}

/// `wanted` has the page to go on to, and perhaps an organisation.
pub fn form(console: &Console, wanted: &Parameters, error: Option<Error>) -> ConsoleResponse {
    let (next, has_issuer) = (wanted.text("next"), console.issuer.is_some());
    let to_issuer = links::with(links::TO_ISSUER, [("next", next), ("org", wanted.text("org"))]);
    let error = error.map(api_request::for_caller);
    let body = html! {
        form.card.narrow method="post" action=(links::SIGN_IN) {
            h1 { "Sign in" }
            @if let Some(error) = &error { (parts::alert(error)) }
            @if has_issuer {
                p { a.button.primary href=(to_issuer) { "Sign in with your account" } }
            }
            input type="hidden" name="next" value=(next);
            label for="token" { "Token" }
            input #token type="password" name="token" required autofocus[!has_issuer]
                autocomplete="current-password" aria-describedby="token-help";
            p.help #token-help {
                "Whoever runs this server makes one with " code { "octl create token" }
                ". You can do here what it allows."
            }
            button.primary[!has_issuer] { "Sign in" }
        }
    };
    ConsoleResponse::page("Sign in", Vec::new(), body).failing(error.as_ref())
}
