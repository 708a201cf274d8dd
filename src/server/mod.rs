//! The HTTP API and the console over one store, for any number of organisations.

mod admission;
mod api;
mod api_request;
mod checksums;
mod connections;
mod console;
mod health;
mod issuers;
mod metrics;
mod named_locks;
mod oauth;
mod oidc;
mod registry;
mod shared_lookups;
mod state;
pub mod webhooks;

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde_json::json;
use tracing::Instrument;

pub use self::admission::ServerLimits;
pub use self::connections::{bind, load_tls, serve};
use self::console::Authenticator;
pub use self::console::{OneTimeLink, Scheme};
use self::health::Health;
pub use self::oidc::IssuerClient;
pub use self::state::ServerState;
use crate::error::{Code, Error};

/// For a request to be read, admitted and answered.
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// The API and the console, for holders of a token and those who sign in.
pub fn router(state: &Arc<ServerState>, scheme: Scheme, issuer: Option<IssuerClient>) -> Router {
    let (api, document) = api::router_and_document();
    let describe = async move |State(state): State<Arc<ServerState>>, headers: HeaderMap| {
        api_request::authenticate(&state, &headers).await.map(|_| Json(document))
    };
    let (health, ok) = (Health::new(Arc::clone(&state.store)), || Json(json!({"status": "ok"})));
    api.route("/openapi.json", get(describe))
        .route("/health", get(async move || health.check().await.map(|()| ok())))
        .route("/health/live", get(async move || ok()))
        .merge(registry::router())
        .merge(oauth::router())
        .fallback(unknown_route)
        .method_not_allowed_fallback(async || {
            Error::new(Code::MethodNotAllowed, "this route does not take that method")
        })
        .with_state(Arc::clone(state))
        .merge(console::router(Arc::clone(state), Authenticator::Tokens(scheme), issuer))
        .layer(middleware::from_fn_with_state(Arc::clone(state), supervise))
}

/// The console alone, for whoever follows the link.
pub fn local_console(state: &Arc<ServerState>, link: OneTimeLink) -> Router {
    console::router(Arc::clone(state), Authenticator::Link(link.into()), None)
        .fallback(console::no_such_page)
        .layer(middleware::from_fn_with_state(Arc::clone(state), supervise))
}

/// It needs no token, so it belongs on an address of its own.
pub fn metrics(state: &Arc<ServerState>) -> Router {
    const KIND: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

    let render = async |State(state): State<Arc<ServerState>>| {
        (
            [(header::CONTENT_TYPE, KIND)],
            state.metrics.render(&state.admission, state.store.pool_use()),
        )
    };
    Router::new().route("/metrics", get(render)).with_state(Arc::clone(state))
}

async fn unknown_route(headers: HeaderMap) -> Response {
    if headers.get(header::ACCEPT).is_some_and(|kinds| kinds.as_bytes().starts_with(b"text/html")) {
        return console::no_such_page().await;
    }
    let error = Error::new(Code::UnknownRoute, "there is no such route");
    error.hint("/openapi.json lists the routes.").into_response()
}

/// Logs each request under an id that the caller also gets, counts it, and bounds its time.
async fn supervise(
    State(state): State<Arc<ServerState>>,
    request: Request,
    next: Next,
) -> Response {
    let (id, started, method) =
        (uuid::Uuid::now_v7().to_string(), Instant::now(), request.method().clone());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let span = tracing::info_span!("request", %id, %method, path = request.uri().path());
    let outcome =
        tokio::time::timeout(TIME_LIMIT, next.run(request).instrument(span.clone())).await;
    let _entered = span.enter();
    let late = |_| Error::new(Code::Unavailable, "the request took too long").into_response();
    let mut response = outcome.unwrap_or_else(late);
    let (status, elapsed) = (response.status(), started.elapsed());
    let headers = response.headers_mut();
    headers.extend(id.parse().map(|id| (header::HeaderName::from_static("x-request-id"), id)));
    if status == StatusCode::SERVICE_UNAVAILABLE {
        headers.insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
    }
    tracing::info!(status = status.as_u16(), elapsed_ms = elapsed.as_micros() as f64 / 1000.0);
    // A client can make up any method and any path.
    let (method, route) = match route.as_ref().filter(|_| status != StatusCode::METHOD_NOT_ALLOWED)
    {
        Some(route) => (method.as_str(), route.as_str()),
        None => ("other", "other"),
    };
    state.metrics.count(method, route, status.as_u16(), elapsed);
    response
}

#[cfg(test)]
mod tests;
