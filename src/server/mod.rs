//! The HTTP API and the console over one store, for any number of organisations.

mod api_request;
mod console;
mod operations;
mod routes;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::http::{HeaderMap, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use axum_server::accept::NoDelayAcceptor;
use axum_server::tls_rustls::{RustlsAcceptor, RustlsConfig};
use axum_server::{Handle, Server};
use hyper_util::rt::TokioTimer;
use serde_json::json;
use tracing::Instrument;

use self::console::Authenticator;
pub use self::console::{OneTimeLink, Scheme};
use crate::error::{Code, Error, Result};
use crate::store::Store;

/// For the headers to arrive, and again for the rest of a request to be read and answered.
const TIME_LIMIT: Duration = Duration::from_secs(30);

pub struct Tls {
    pub certificate: PathBuf,
    pub key: PathBuf,
}

/// The API and the console, both for holders of a token.
pub fn router(store: Arc<Store>, scheme: Scheme) -> Router {
    let (api, document) = routes::all().finish();
    let describe = async move |State(store): State<Arc<Store>>, request: Request| {
        api_request::authenticate(&store, request.headers()).map(|_| Json(document))
    };
    api.route("/openapi.json", get(describe))
        .route("/health", get(health))
        .fallback(unknown_route)
        .method_not_allowed_fallback(async || {
            Error::new(Code::MethodNotAllowed, "this route does not take that method")
        })
        .with_state(Arc::clone(&store))
        .merge(console::router(store, Authenticator::Tokens(scheme)))
        .layer(middleware::from_fn(supervise))
}

/// The console alone, for whoever follows the link.
pub fn local_console(store: Arc<Store>, link: OneTimeLink) -> Router {
    console::router(store, Authenticator::Link(link.into()))
        .fallback(console::no_such_page)
        .layer(middleware::from_fn(supervise))
}

async fn unknown_route(headers: HeaderMap) -> Response {
    if headers.get(header::ACCEPT).is_some_and(|kinds| kinds.as_bytes().starts_with(b"text/html")) {
        return console::no_such_page().await;
    }
    let error = Error::new(Code::UnknownRoute, "there is no such route");
    error.hint("/openapi.json lists the routes.").into_response()
}

async fn health(State(store): State<Arc<Store>>) -> Result<impl IntoResponse> {
    store.read(|_| Ok(Json(json!({"status": "ok"}))))
}

/// Logs each request under an id that the caller also gets, and bounds its time.
async fn supervise(request: Request, next: Next) -> Response {
    let (id, started) = (uuid::Uuid::now_v7().to_string(), Instant::now());
    let span = tracing::info_span!("request", %id, method = %request.method(), path = request.uri().path());
    // In a task of its own, a handler that blocks on the database cannot block the clock.
    let mut task = tokio::spawn(next.run(request).instrument(span.clone()));
    let outcome = tokio::time::timeout(TIME_LIMIT, &mut task).await;
    task.abort();
    span.in_scope(|| {
        let mut response = match outcome {
            Ok(Ok(response)) => response,
            Ok(Err(panic)) => Error::internal(panic).into_response(),
            Err(_) => Error::new(Code::Unavailable, "the request took too long").into_response(),
        };
        response
            .headers_mut()
            .extend(id.parse().map(|id| (header::HeaderName::from_static("x-request-id"), id)));
        tracing::info!(status = response.status().as_u16(), elapsed = ?started.elapsed());
        response
    })
}

pub fn bind(address: &str) -> Result<(TcpListener, SocketAddr)> {
    let bound = TcpListener::bind(address).and_then(|listener| {
        listener.set_nonblocking(true)?;
        listener.local_addr().map(|address| (listener, address))
    });
    bound.map_err(|cause| {
        Error::new(Code::Unavailable, format!("cannot listen on {address}: {cause}"))
            .hint("Choose another HOST:PORT with --listen.")
    })
}

impl Tls {
    pub async fn load(&self) -> Result<RustlsConfig> {
        crate::api::choose_tls_provider();
        RustlsConfig::from_pem_file(&self.certificate, &self.key).await.map_err(|cause| {
            Error::invalid(format!(
                "cannot use {} with {}: {cause}",
                self.certificate.display(),
                self.key.display()
            ))
            .hint("Give a PEM certificate chain and its PEM private key.")
        })
    }
}

/// Serves until `stop` completes, and then until the requests under way are answered.
pub async fn serve(
    app: Router,
    listener: TcpListener,
    tls: Option<RustlsConfig>,
    stop: impl Future<Output = ()> + Send + 'static,
) -> Result<()> {
    let handle = Handle::new();
    let mut server =
        Server::<SocketAddr>::from_listener(listener.try_into().map_err(Error::internal)?)
            .handle(handle.clone())
            .http1_only();
    server.http_builder().http1().timer(TokioTimer::new()).header_read_timeout(TIME_LIMIT);
    tokio::spawn(async move {
        stop.await;
        tracing::info!("stopping once the requests under way are answered");
        handle.graceful_shutdown(Some(TIME_LIMIT));
    });
    let app = app.into_make_service();
    let served = match tls {
        Some(tls) => {
            server.acceptor(RustlsAcceptor::new(tls).acceptor(NoDelayAcceptor)).serve(app).await
        }
        None => server.acceptor(NoDelayAcceptor).serve(app).await,
    };
    served.map_err(Error::internal)
}

#[cfg(test)]
mod tests;
