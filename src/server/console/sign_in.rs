//! Signing in and out.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use maud::html;

use super::door::{self, Door};
use super::layout::Screen;
use super::visit::Visit;
use super::{Console, links, parts};
use crate::domain::{Code, Error, Result};
use crate::server::call::{self, Parameters};

/// Anybody may send a sign-in, so little of it is read.
const MOST_BYTES: usize = 8 << 10;

pub async fn show(State(console): State<Arc<Console>>, request: Request) -> Response {
    let query = Parameters::of_query(request.uri());
    let Door::Link(link) = &console.door else {
        return token_form(query.text("next"), None).into_response();
    };
    let held = console.door.secret_in(request.headers());
    let held = console.door.admit(&console.store, held).ok().map(|_| held);
    match link.redeem(query.text("code")).or(held) {
        Some(secret) => enter(&console, Some(secret), "/", request.headers()),
        None => Screen::of_error(
            Error::new(Code::Unauthenticated, "this console opens only through its link, once")
                .hint("Use the link that `octl console` printed, or start it again for a new one."),
        )
        .into_response(),
    }
}

pub async fn submit(State(console): State<Arc<Console>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let body = axum::body::to_bytes(body, MOST_BYTES).await.unwrap_or_default();
    let form = Parameters::parse(&body);
    let (secret, next) = (form.text("token").trim(), form.text("next"));
    match door::check_same_origin(&head.headers)
        .and_then(|()| console.door.admit(&console.store, secret))
    {
        Ok(_) => enter(&console, Some(secret), links::within_console(next), &head.headers),
        Err(error) => token_form(next, Some(error)).into_response(),
    }
}

pub async fn sign_out(
    State(console): State<Arc<Console>>,
    request: Request,
) -> Result<Response, Screen> {
    let headers = request.headers().clone();
    match Visit::begin(&console, request).await {
        Err(error) if error.code != Code::Unauthenticated => Err(Screen::of_error(error)),
        _ => Ok(enter(&console, None, links::SIGN_IN, &headers)),
    }
}

fn enter(console: &Console, secret: Option<&str>, next: &str, request: &HeaderMap) -> Response {
    let cookie = [(header::SET_COOKIE, console.door.cookie(secret, request))];
    (cookie, Screen::Redirect(next.to_owned())).into_response()
}

fn token_form(next: &str, error: Option<Error>) -> Screen {
    let error = error.map(call::for_caller);
    let body = html! {
        form.card.narrow method="post" action=(links::SIGN_IN) {
            h1 { "Sign in" }
            @if let Some(error) = &error { (parts::alert(error)) }
            input type="hidden" name="next" value=(next);
            label for="token" { "Token" }
            input #token type="password" name="token" required autofocus
                autocomplete="current-password" aria-describedby="token-help";
            p.help #token-help {
                "Whoever runs this server makes one with " code { "octl create token" }
                ". You can do here what it allows."
            }
            button.primary { "Sign in" }
        }
    };
    Screen::page("Sign in", Vec::new(), body).failing(error.as_ref())
}
