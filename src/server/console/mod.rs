//! The web console: pages rendered on the server, with no script and nothing from elsewhere.
//!
//! A page reads and acts through the same engine as an API request, as the caller who signed in.

mod actions;
mod authentication;
mod consent;
mod issuer_sign_in;
mod layout;
mod links;
mod pages;
mod parts;
mod request;
mod serving;
mod sign_in;
mod success;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, MethodRouter, get, on};

pub use self::authentication::{Authenticator, OneTimeLink, Scheme};
use self::layout::ConsoleResponse;
use self::request::ConsoleRequest;
use self::serving::Console;
use crate::api::oauth::AUTHORIZE;
use crate::error::{Code, Error, Result};
use crate::server::oidc::IssuerClient;
use crate::server::state::ServerState;

const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; \
                      base-uri 'none'; frame-ancestors 'none'";

pub fn router(
    state: Arc<ServerState>,
    authenticator: Authenticator,
    issuer: Option<IssuerClient>,
) -> Router {
    const MODULE: &str = "/modules/{module}";
    const VERSION: &str = "/modules/{module}/versions/{version}";
    let mut router = Router::new();
    if matches!(authenticator, Authenticator::Tokens(_)) {
        router = router
            .route(AUTHORIZE, signed_in(MethodFilter::GET.or(MethodFilter::POST), consent::show))
            .route(links::TO_ISSUER, get(issuer_sign_in::start))
            .route(links::BACK_FROM_ISSUER, get(issuer_sign_in::finish));
    }
    router
        .route("/", page(pages::modules))
        .route("/adoption", page(pages::adoption))
        .route("/adoption/matrix", page(pages::matrix))
        .route("/activity", page(pages::activity))
        .route(&format!("{MODULE}/rollback"), action::<actions::RollbackAction>())
        .route(&format!("{MODULE}/support"), action::<actions::Support>())
        .route(MODULE, page(pages::module))
        .route(&format!("{MODULE}/compare"), page(pages::comparison))
        .route(&format!("{MODULE}/publish"), action::<actions::Publish>())
        .route(&format!("{MODULE}/actions/{{action}}"), action::<actions::Archive>())
        .route(VERSION, page(pages::version))
        .route(&format!("{VERSION}/stable-successor"), action::<actions::Publish>())
        .route(&format!("{VERSION}/actions/{{action}}"), action::<actions::TransitionAction>())
        .route(&format!("{VERSION}/pin"), action::<actions::PinAction>())
        .route("/pins/{pin}", page(pages::pin))
        .route("/pins/{pin}/unpin", action::<actions::Unpin>())
        .route("/pins/{pin}/note", action::<actions::Note>())
        .route(links::SIGN_IN, get(sign_in::show).post(sign_in::submit))
        .route(links::SIGN_OUT, axum::routing::post(sign_in::sign_out))
        .route(links::STYLES, asset("text/css; charset=utf-8", include_str!("console.css")))
        .route(links::ICON, asset("image/svg+xml", include_str!("icon.svg")))
        .with_state(Arc::new(Console { state, authenticator, issuer }))
        .layer(map_response(harden))
}

/// What a browser gets for an address that nothing serves.
pub async fn no_such_page() -> Response {
    let error = Error::new(Code::UnknownRoute, "there is no such page");
    harden(ConsoleResponse::of_error(error).into_response()).await
}

fn page<F>(render: fn(Arc<ConsoleRequest>) -> F) -> MethodRouter<Arc<Console>>
where
    F: Future<Output = Result<ConsoleResponse>> + Send + 'static,
{
    signed_in(MethodFilter::GET, render)
}

fn action<A: actions::FormAction + 'static>() -> MethodRouter<Arc<Console>> {
    signed_in(MethodFilter::GET.or(MethodFilter::POST), actions::handle_form::<A>)
}

fn signed_in<F>(
    methods: MethodFilter,
    render: fn(Arc<ConsoleRequest>) -> F,
) -> MethodRouter<Arc<Console>>
where
    F: Future<Output = Result<ConsoleResponse>> + Send + 'static,
{
    on(methods, async move |State(console): State<Arc<Console>>, incoming: Request| {
        console.serve(incoming, render).await
    })
}

fn asset(content_type: &'static str, text: &'static str) -> MethodRouter<Arc<Console>> {
    get(async move || ([(header::CONTENT_TYPE, content_type)], text))
}

async fn harden(mut response: Response) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
        .headers_mut()
        .entry(header::CACHE_CONTROL)
        .or_insert(HeaderValue::from_static("no-store"));
    response
}
