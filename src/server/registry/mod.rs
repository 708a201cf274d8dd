//! Service discovery and `modules.v1`, the protocol by which the CLIs install modules.

mod archive;
mod download;
mod inline;
mod layout;
mod signer;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::json;

use self::download::Download;
use self::signer::Signer;
use super::ServerState;
use super::api_request::{self, Parameters};
use crate::api::wire::parse;
use crate::domain::GateLevel;
use crate::domain::Slug;
use crate::domain::access::{Actor, Caller, Grant, Permission};
use crate::engine::Engine;
use crate::error::{Code, Error, Result};

const BASE: &str = "/registry/v1/modules/";

pub fn router() -> Router<Arc<ServerState>> {
    // It is sent any stored token, and must answer whatever that is, or nobody could log in again.
    let services =
        async || Json(json!({"modules.v1": BASE, "login.v1": super::oauth::login_service()}));
    Router::new()
        .route("/.well-known/terraform.json", get(services))
        .route(&format!("{BASE}{{org}}/{{module}}/{{system}}/versions"), get(versions))
        .route(&format!("{BASE}{{org}}/{{module}}/{{system}}/{{version}}/download"), get(download))
        .route(signer::ROUTE, get(archive))
}

/// The CLIs print the body of a refusal as it is, so it is sentences and not JSON.
struct PlainError(Error);

impl From<Error> for PlainError {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for PlainError {
    fn into_response(self) -> Response {
        let (status, error) = (api_request::status_of(&self.0), api_request::for_caller(self.0));
        (status, [(header::X_CONTENT_TYPE_OPTIONS, "nosniff")], error.sentences() + "\n")
            .into_response()
    }
}

#[derive(Deserialize)]
struct RegistryPath {
    org: String,
    module: String,
    #[serde(default)]
    version: String,
    #[serde(default)]
    file: String,
}

impl RegistryPath {
    /// The CLIs send names in the case in which they were written.
    fn module(&self) -> Result<Slug> {
        self.module.to_lowercase().parse().map_err(|_| Error::not_found("module", &self.module))
    }

    async fn caller(
        &self,
        state: &Arc<ServerState>,
        headers: &HeaderMap,
    ) -> Result<(Engine, GateLevel)> {
        let token =
            api_request::authenticate(state, headers).await.map_err(|error| match error.code {
                Code::Unauthenticated => error
                    .hint("Run `tofu login` or `terraform login` with this host, or set its TF_TOKEN_ variable."),
                _ => error,
            })?;
        let org = token.org_id.clone();
        if !self.org.eq_ignore_ascii_case(&org) {
            return Err(Error::new(
                Code::Forbidden,
                format!("the token {} belongs to organisation {org}", token.name),
            ));
        }
        let caller = Caller::from(token);
        let gate = caller.reading_grant().map(|it| it.registry_gate).unwrap_or_default();
        Ok((Engine::new(Arc::clone(&state.store), org, caller), gate))
    }
}

/// The answer depends on the token, so nothing in between may keep it.
fn uncached(response: impl IntoResponse) -> Response {
    ([(header::CACHE_CONTROL, "no-store")], response).into_response()
}

async fn versions(
    State(state): State<Arc<ServerState>>,
    Path(path): Path<RegistryPath>,
    headers: HeaderMap,
) -> Result<Response, PlainError> {
    let (engine, gate) = path.caller(&state, &headers).await?;
    let listing = state.query(move |_| engine.registry_versions(&path.module()?, gate)).await?;
    let versions: Vec<_> = listing.versions.iter().map(|it| json!({"version": it})).collect();
    // Renovate finds release notes through `source`.
    Ok(uncached(Json(
        json!({"modules": [{"source": listing.repository.unwrap_or_default(), "versions": versions}]}),
    )))
}

async fn download(
    State(state): State<Arc<ServerState>>,
    Path(path): Path<RegistryPath>,
    headers: HeaderMap,
) -> Result<Response, PlainError> {
    let (engine, gate) = path.caller(&state, &headers).await?;
    // Terragrunt sends the version as it was written.
    let number = path.version.trim_start_matches('v').parse();
    let number = number.map_err(|problem| Error::new(Code::NotFound, problem))?;
    let find = move |engine: &Engine| engine.registry_download(&path.module()?, &number, gate);
    let user_agent = headers.get(header::USER_AGENT).and_then(|it| it.to_str().ok());
    let download = Download::of(state, engine, find).await?;
    let location = download.location(user_agent.unwrap_or_default()).await?;
    let location = HeaderValue::try_from(location).map_err(Error::internal)?;
    Ok(uncached((StatusCode::NO_CONTENT, [("x-terraform-get", location)])))
}

async fn archive(
    State(state): State<Arc<ServerState>>,
    Path(path): Path<RegistryPath>,
    uri: Uri,
) -> Result<Response, PlainError> {
    let query = Parameters::of_query(&uri);
    state
        .query(move |store| {
            Signer::of(store)?.check(
                uri.path(),
                query.text("expires"),
                query.text("signature"),
                Timestamp::now(),
            )
        })
        .await?;
    let bearer = Caller {
        actor: Actor::named("a signed address".into()),
        grants: vec![Grant::of([Permission::VersionRead])],
    };
    let engine = Engine::new(Arc::clone(&state.store), parse("org", &path.org)?, bearer);
    let (module, version) = (path.module()?, parse("version", &path.version)?);
    let find = move |engine: &Engine| engine.registry_version(&module, &version);
    Ok(uncached(Download::of(state, engine, find).await?.response(&path.file).await?))
}
