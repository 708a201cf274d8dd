//! What every page of somebody who is signed in goes through. Whatever fails, what was typed is kept.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};
use maud::html;

use super::authentication::{self, Authenticator};
use super::layout::ConsoleResponse;
use super::request::ConsoleRequest;
use super::{links, parts};
use crate::engine::Engine;
use crate::error::{Code, Error, Result};
use crate::server::api_request::{self, Parameters, ReceivedRequest};
use crate::server::oidc::IssuerClient;
use crate::server::state::ServerState;

/// Less than the server gives a request, so that the answer is a page of ours.
const TIME_LIMIT: Duration = Duration::from_secs(crate::server::TIME_LIMIT.as_secs() - 5);
/// With a form that was sent after its session had ended, it signs in again.
const TOKEN_FIELD: &str = "sign_in_token";

pub struct Console {
    pub state: Arc<ServerState>,
    pub authenticator: Authenticator,
    pub issuer: Option<IssuerClient>,
}

impl Console {
    pub async fn serve<F>(
        &self,
        incoming: Request,
        render: fn(Arc<ConsoleRequest>) -> F,
    ) -> Response
    where
        F: Future<Output = Result<ConsoleResponse>> + Send + 'static,
    {
        let (uri, is_post, headers) =
            (incoming.uri().clone(), incoming.method() == Method::POST, incoming.headers().clone());
        let origin = if is_post { authentication::check_same_origin(&headers) } else { Ok(()) };
        let received = match async {
            origin?;
            ReceivedRequest::read(&self.state, incoming).await
        }
        .await
        {
            Ok(received) => received,
            Err(error) => return ConsoleResponse::of_error(error).into_response(),
        };
        let form = is_post.then(|| Parameters::of_form(&received.body));
        let mut secret = self.authenticator.secret_in(&headers);
        let served = tokio::time::timeout(
            TIME_LIMIT,
            self.respond(received, &uri, form.as_ref(), &mut secret, render),
        )
        .await;
        let late = |_| Err(Error::new(Code::Unavailable, "the request took too long"));
        let mut response = served.unwrap_or_else(late).unwrap_or_else(|error| {
            match &form {
                Some(form) => self.kept_form(form, &secret, error),
                None if error.code == Code::Unauthenticated => {
                    ConsoleResponse::Redirect(links::sign_in(&uri))
                }
                None => ConsoleResponse::of_error(error),
            }
            .into_response()
        });
        if secret != self.authenticator.secret_in(&headers) {
            response.headers_mut().extend(
                self.authenticator
                    .cookie(Some(&secret), &headers)
                    .parse()
                    .map(|it| (header::SET_COOKIE, it)),
            );
        }
        if is_post {
            // Under `no-store`, Back to this answer would be an error of the browser's.
            response.headers_mut().insert(
                header::CACHE_CONTROL,
                header::HeaderValue::from_static("private, no-cache"),
            );
        }
        response
    }

    async fn respond<F>(
        &self,
        received: ReceivedRequest,
        uri: &Uri,
        form: Option<&Parameters>,
        secret: &mut String,
        render: fn(Arc<ConsoleRequest>) -> F,
    ) -> Result<Response>
    where
        F: Future<Output = Result<ConsoleResponse>> + Send + 'static,
    {
        let token = form.map(|it| it.text(TOKEN_FIELD).trim()).filter(|it| !it.is_empty());
        if let Some(token) = token {
            *secret = self.authenticator.sign_in(&self.state, token).await?;
        }
        let (org, caller) = self.authenticator.authenticate(&self.state, secret).await?;
        if let Some(form) = form.filter(|_| token.is_none()) {
            authentication::check_form_token(
                form.text("form_token"),
                &authentication::form_token(secret),
            )?;
        }
        let engine = Engine::new(Arc::clone(&self.state.store), org, caller);
        let request = Arc::new(ConsoleRequest::new(
            received,
            engine,
            uri.clone(),
            &self.authenticator,
            secret,
            form.cloned(),
        ));
        let subjects = form.map(|_| vec![request.subject()]);
        match self.state.admission.run(subjects, render(Arc::clone(&request))).await {
            Err(error) if form.is_some() && error.code.is_fault() => Err(error),
            page => Ok(page.unwrap_or_else(ConsoleResponse::of_error).shown_to(Some(&request))),
        }
    }

    /// The form's key goes with it, so sending it again is safe even if it did get through.
    fn kept_form(&self, form: &Parameters, secret: &str, error: Error) -> ConsoleResponse {
        let has_ended = error.code == Code::Unauthenticated;
        let error = if has_ended && form.text(TOKEN_FIELD).is_empty() {
            Error::new(error.code, "your session has ended, so nothing was done")
        } else {
            api_request::for_caller(error)
        };
        let kept = || form.all().filter(|(name, _)| ![TOKEN_FIELD, "form_token"].contains(name));
        let is_typed = |name: &str| {
            ["reason", "note", "number", "definition", "code", "notes"].contains(&name)
        };
        let body = html! {
            form.card.sheet method="post" {
                h1 { "The form is kept" }
                (parts::alert(&error))
                input type="hidden" name="form_token" value=(authentication::form_token(secret));
                @for (name, value) in kept() { input type="hidden" name=(name) value=(value); }
                (parts::facts(kept().filter(|(name, _)| is_typed(name)).map(|(name, value)| (name, html! { @if !value.is_empty() { p.prose { (value) } } }))))
                @if has_ended && matches!(self.authenticator, Authenticator::Tokens(_)) {
                    @if self.issuer.is_some() {
                        p { a href=(links::TO_ISSUER) target="_blank" { "Sign in again in a new tab" } ", or give a token." }
                    }
                    label for="token" { "Token" }
                    input #token type="password" name=(TOKEN_FIELD) required[self.issuer.is_none()] autocomplete="current-password";
                }
                p.buttons { button.primary { @if has_ended { "Sign in and send it" } @else { "Send it again" } } }
            }
        };
        ConsoleResponse::page("The form is kept", Vec::new(), body).failing(Some(&error))
    }
}
