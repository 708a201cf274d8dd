//! One authenticated request, and errors as responses.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use axum::body::HttpBody;
use axum::extract::{Path, Request};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::{Json, RequestExt};
use futures_util::StreamExt;
use tokio::sync::OwnedSemaphorePermit;

use super::admission::OVERLOADED;
use super::issuers::ISSUER_FAILURE;
use super::state::ServerState;
use crate::api::wire::{Wire, parse};
use crate::api::{self, ErrorBody, IDEMPOTENCY_KEY};
use crate::domain::access::Token;
use crate::engine::Engine;
use crate::error::{Code, Error, Result};
use crate::format::input;
use crate::limits;

pub async fn authenticate(state: &Arc<ServerState>, headers: &HeaderMap) -> Result<Token> {
    let token = state.authenticate(bearer(headers)?).await;
    token.inspect(|token| state.note_use(token))
}

/// `From` and other headers that name a user are never believed.
pub fn bearer(headers: &HeaderMap) -> Result<String> {
    let credentials =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    match credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
        Some((_, secret)) => Ok(secret.trim().into()),
        None => Err(Error::new(Code::Unauthenticated, "this server always needs a token").hint(
            "Run `octl login`, set auth_token (PO_AUTH_TOKEN), or send `Authorization: Bearer TOKEN`.",
        )),
    }
}

/// A query string or a submitted form.
#[derive(Clone)]
pub struct Parameters(BTreeMap<String, String>);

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
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }

    /// Empty if it is absent.
    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }
}

/// All that a request holds, whoever sent it.
pub struct ReceivedRequest {
    path: Parameters,
    query: Parameters,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
    room_for_body: Option<OwnedSemaphorePermit>,
}

impl ReceivedRequest {
    pub async fn read(state: &ServerState, mut request: Request) -> Result<Self> {
        let path = path_parameters(&mut request).await?;
        let (parts, body) = request.into_parts();
        let expected =
            body.size_hint().upper().and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX);
        let room_for_body =
            state.admission.room_for_body(expected.min(limits::REQUEST_BYTES)).await?;
        let mut bytes = Vec::new();
        let mut chunks = body.into_data_stream();
        while let Some(chunk) = chunks.next().await {
            bytes.extend(chunk.map_err(|_| Error::invalid("the body ended early"))?);
            limits::check_document_size(bytes.len())?;
        }
        let query = Parameters::of_query(&parts.uri);
        Ok(Self { path, query, headers: parts.headers, body: bytes, room_for_body })
    }

    /// Also returns the body's share of the server's memory.
    pub fn into_wire(self) -> (Wire, Option<OwnedSemaphorePermit>) {
        let key = self.headers.get(IDEMPOTENCY_KEY).and_then(|value| value.to_str().ok());
        let wire = Wire {
            path: self.path.0,
            query: self.query.0,
            key: key.map(String::from),
            body: self.body,
        };
        (wire, self.room_for_body)
    }

    pub fn path<T: FromStr<Err: std::fmt::Display>>(&self, name: &str) -> Result<T> {
        parse(name, self.path.text(name))
    }

    pub fn query<T: FromStr<Err: std::fmt::Display>>(&self, name: &str) -> Result<Option<T>> {
        let given = Some(self.query_text(name)).filter(|value| !value.is_empty());
        given.map(|value| parse(name, value)).transpose()
    }

    pub fn keyword<T: FromStr + strum::VariantNames>(&self, name: &str) -> Result<Option<T>> {
        let given = Some(self.query_text(name).trim().to_lowercase()).filter(|it| !it.is_empty());
        given.map(|it| input::keyword(&it).map_err(|why| Error::invalid(why).at(name))).transpose()
    }

    pub fn query_text(&self, name: &str) -> &str {
        self.query.text(name)
    }

    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.query(name)?.unwrap_or_default())
    }
}

/// A request to the API. Its body is read only once the caller is known to belong here.
pub async fn accept(
    state: &Arc<ServerState>,
    mut request: Request,
) -> Result<(Engine, ReceivedRequest)> {
    let token = authenticate(state, request.headers()).await?;
    let org = token.org_id.clone();
    if *path_parameters(&mut request).await?.text("org") != *org {
        let message = format!("the token {} belongs to organisation {org}", token.name);
        return Err(Error::new(Code::Forbidden, message)
            .hint("Set org_id (PO_ORG_ID) to that, or use another token."));
    }
    let engine = Engine::new(Arc::clone(&state.store), org, token.into());
    Ok((engine, ReceivedRequest::read(state, request).await?))
}

async fn path_parameters(request: &mut Request) -> Result<Parameters> {
    let path = request.extract_parts().await;
    path.map(|Path(path)| Parameters(path))
        .map_err(|_| Error::invalid("the path is not valid UTF-8"))
}

pub fn status_of(error: &Error) -> StatusCode {
    StatusCode::from_u16(api::status_of(error.code)).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
}

/// A fault is logged and replaced, because paths, hosts and SQL are for the operator.
pub fn for_caller(error: Error) -> Error {
    if !error.code.is_fault() {
        return error;
    }
    if [OVERLOADED, ISSUER_FAILURE].iter().any(|it| error.details.contains_key(*it)) {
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
