//! One authenticated request, and errors as responses.

use std::collections::HashMap;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use axum::body::HttpBody;
use axum::extract::{Path, Request};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::{Json, RequestExt};
use futures_util::StreamExt;
use itertools::Itertools;
use serde::Deserialize;
use tokio::sync::OwnedSemaphorePermit;

use super::admission::OVERLOADED;
use super::state::ServerState;
use crate::api::{self, ErrorBody, IDEMPOTENCY_KEY};
use crate::domain::IdempotencyKey;
use crate::domain::access::Token;
use crate::domain::page::PageRequest;
use crate::engine::{Engine, tokens};
use crate::error::{Code, Error, Result};
use crate::format::input::{self, FromInput};
use crate::format::json;
use crate::{files, limits};

/// `From` and other headers that name a user are never believed.
pub async fn authenticate(state: &Arc<ServerState>, headers: &HeaderMap) -> Result<Token> {
    let credentials =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    match credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
        Some((_, secret)) => {
            let secret = secret.trim().to_owned();
            state
                .query(move |store| tokens::authenticate(store, &secret))
                .await
                .inspect(|token| state.note_use(token))
        }
        None => Err(Error::new(Code::Unauthenticated, "this server always needs a token")
            .hint("Set auth_token (PO_AUTH_TOKEN), or send `Authorization: Bearer TOKEN`.")),
    }
}

/// A query string or a submitted form.
#[derive(Clone)]
pub struct Parameters(HashMap<String, String>);

impl Parameters {
    /// Browsers send every line break as CRLF, which is undone here.
    pub fn of_form(encoded: &[u8]) -> Self {
        let pairs = url::form_urlencoded::parse(encoded);
        Self(pairs.map(|(name, value)| (name.into(), value.replace("\r\n", "\n"))).collect())
    }

    pub fn of_query(uri: &Uri) -> Self {
        Self(
            url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes())
                .into_owned()
                .collect(),
        )
    }

    /// In order of name.
    pub fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (&**name, &**value)).sorted()
    }

    /// Empty if it is absent.
    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }
}

pub struct ApiRequest {
    pub engine: Engine,
    received: ReceivedRequest,
}

/// All that a request holds, whoever sent it.
pub struct ReceivedRequest {
    path: Parameters,
    query: Parameters,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
    _room_for_body: Option<OwnedSemaphorePermit>,
}

impl ReceivedRequest {
    pub async fn read(state: &ServerState, mut request: Request) -> Result<Self> {
        let path = path_parameters(&mut request).await?;
        let (parts, body) = request.into_parts();
        let expected =
            body.size_hint().upper().and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX);
        let _room_for_body =
            state.admission.room_for_body(expected.min(limits::REQUEST_BYTES)).await?;
        let mut bytes = Vec::new();
        let mut chunks = body.into_data_stream();
        while let Some(chunk) = chunks.next().await {
            bytes.extend(chunk.map_err(|_| Error::invalid("the body ended early"))?);
            limits::check_document_size(bytes.len())?;
        }
        let query = Parameters::of_query(&parts.uri);
        Ok(Self { path, query, headers: parts.headers, body: bytes, _room_for_body })
    }

    pub fn by(self, engine: Engine) -> ApiRequest {
        ApiRequest { engine, received: self }
    }
}

impl Deref for ApiRequest {
    type Target = ReceivedRequest;

    fn deref(&self) -> &ReceivedRequest {
        &self.received
    }
}

impl ApiRequest {
    /// A request to the API. Its body is read only once the caller is known to belong here.
    pub async fn accept(state: &Arc<ServerState>, mut request: Request) -> Result<Self> {
        let token = authenticate(state, request.headers()).await?;
        let org = token.org_id.clone();
        if *path_parameters(&mut request).await?.text("org") != *org {
            let message = format!("the token {} belongs to organisation {org}", token.name);
            return Err(Error::new(Code::Forbidden, message)
                .hint("Set org_id (PO_ORG_ID) to that, or use another token."));
        }
        Ok(ReceivedRequest::read(state, request).await?.by(Engine::new(
            Arc::clone(&state.store),
            org,
            token.into(),
        )))
    }

    /// What a command will lock, as far as its path or else its body says. Where neither does,
    /// commands of the same `route` take turns.
    pub fn subjects(&self, route: &str) -> Vec<String> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct NamedSubjects {
            transitions: Vec<NamedSubjects>,
            #[serde(alias = "slug", alias = "id")]
            module_id: Option<String>,
            environment_uuid: Option<String>,
        }

        let [module, project, environment, pin] =
            ["module", "project", "env", "pin"].map(|it| self.path.text(it));
        let mut names = vec![module.to_owned(), pin.to_owned()];
        names.extend((!environment.is_empty()).then(|| format!("{project}/{environment}")));
        names.retain(|name| !name.is_empty());
        if names.is_empty() {
            let body: NamedSubjects = serde_json::from_slice(&self.body).unwrap_or_default();
            let modules = body
                .transitions
                .into_iter()
                .take(limits::TRANSITIONS)
                .filter_map(|it| it.module_id);
            names = modules.chain(body.module_id).chain(body.environment_uuid).collect();
        }
        if names.is_empty() {
            names.push(route.to_owned());
        }
        names.iter().map(|name| format!("{} {name}", self.engine.org())).collect()
    }

    pub fn path<T: FromStr<Err: std::fmt::Display>>(&self, name: &str) -> Result<T> {
        parse(name, self.path.text(name))
    }

    pub fn action<T: FromStr + strum::VariantNames>(&self) -> Result<T> {
        input::keyword(self.path.text("action"))
            .map_err(|problem| Error::invalid(problem).at("action"))
    }

    pub fn query<T: FromStr<Err: std::fmt::Display>>(&self, name: &str) -> Result<Option<T>> {
        let given = Some(self.query_text(name)).filter(|value| !value.is_empty());
        given.map(|value| parse(name, value)).transpose()
    }

    pub fn query_text(&self, name: &str) -> &str {
        self.query.text(name)
    }

    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.query(name)?.unwrap_or_default())
    }

    pub fn page(&self) -> Result<PageRequest> {
        Ok(PageRequest { per_page: self.query("per_page")?, token: self.query("page")? })
    }

    pub fn key(&self) -> Result<IdempotencyKey> {
        let key = self.headers.get(IDEMPOTENCY_KEY).and_then(|value| value.to_str().ok());
        key.unwrap_or_default()
            .parse()
            .map_err(|problem| Error::invalid(problem).at(IDEMPOTENCY_KEY))
    }

    pub fn body<T: FromInput>(&self) -> Result<T> {
        Ok(input::read(&json::parse(&files::exact_text(&self.body)?)?)?)
    }
}

async fn path_parameters(request: &mut Request) -> Result<Parameters> {
    let path = request.extract_parts().await;
    path.map(|Path(path)| Parameters(path))
        .map_err(|_| Error::invalid("the path is not valid UTF-8"))
}

pub fn parse<T: FromStr<Err: std::fmt::Display>>(name: &str, value: &str) -> Result<T> {
    value.parse().map_err(|problem: T::Err| Error::invalid(problem.to_string()).at(name))
}

pub fn status_of(error: &Error) -> StatusCode {
    StatusCode::from_u16(api::status_of(error.code)).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
}

/// A fault is logged and replaced, because paths, hosts and SQL are for the operator.
pub fn for_caller(error: Error) -> Error {
    if !error.code.is_fault() {
        return error;
    }
    if error.details.contains_key(OVERLOADED) {
        return error;
    }
    tracing::error!("{error}");
    Error::new(error.code, "the server could not complete the request").hint(
        "It is safe to try again. The server's log has the cause under this response's \
         X-Request-Id.",
    )
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = status_of(&self);
        let mut response = (status, Json(ErrorBody::from(for_caller(self)))).into_response();
        if status == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
