//! One authenticated request, and errors as responses.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, Path, Request};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;

use crate::api::{self, ErrorBody, IDEMPOTENCY_KEY};
use crate::domain::access::Token;
use crate::domain::input::{self, FromInput};
use crate::domain::page::PageRequest;
use crate::domain::{Code, Error, IdempotencyKey, Result, json, limits, text};
use crate::engine::{Engine, tokens};
use crate::store::Store;

/// `From` and other headers that name a user are never believed.
pub fn authenticate(store: &Store, headers: &HeaderMap) -> Result<Token> {
    let credentials =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    match credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
        Some((_, secret)) => tokens::authenticate(store, secret.trim()),
        None => Err(Error::new(Code::Unauthenticated, "this server always needs a token")
            .hint("Set auth_token (PO_AUTH_TOKEN), or send `Authorization: Bearer TOKEN`.")),
    }
}

pub struct Call {
    pub engine: Engine,
    path: HashMap<String, String>,
    query: HashMap<String, String>,
    headers: HeaderMap,
    body: Vec<u8>,
}

impl Call {
    /// The body is read only once the caller is known.
    pub async fn accept(store: Arc<Store>, request: Request) -> Result<Self> {
        let (mut parts, body) = request.into_parts();
        let token = authenticate(&store, &parts.headers)?;
        let path = Path::<HashMap<String, String>>::from_request_parts(&mut parts, &()).await;
        let Path(path) = path.map_err(|_| Error::invalid("the path is not valid UTF-8"))?;
        if path.get("org").map(String::as_str) != Some(&token.org_id) {
            let message =
                format!("the token {} belongs to organisation {}", token.name, token.org_id);
            return Err(Error::new(Code::Forbidden, message)
                .hint("Set org_id (PO_ORG_ID) to that, or use another token."));
        }

        let mut bytes = Vec::new();
        let mut chunks = body.into_data_stream();
        while let Some(chunk) = chunks.next().await {
            bytes.extend(chunk.map_err(|_| Error::invalid("the body ended early"))?);
            limits::check_document_size(bytes.len())?;
        }
        let query = url::form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes());
        Ok(Self {
            engine: Engine::new(store, token.org_id.clone(), token.into()),
            query: query.into_owned().collect(),
            path,
            headers: parts.headers,
            body: bytes,
        })
    }

    pub fn path<T: FromStr<Err: std::fmt::Display>>(&self, name: &str) -> Result<T> {
        parse(name, &self.path[name])
    }

    pub fn action<T: FromStr + strum::VariantNames>(&self) -> Result<T> {
        input::keyword(&self.path["action"]).map_err(|problem| Error::invalid(problem).at("action"))
    }

    pub fn query<T: FromStr<Err: std::fmt::Display>>(&self, name: &str) -> Result<Option<T>> {
        let given = self.query.get(name).filter(|value| !value.is_empty());
        given.map(|value| parse(name, value)).transpose()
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
        Ok(input::read(&json::parse(&text::decode(&self.body)?)?)?)
    }
}

fn parse<T: FromStr<Err: std::fmt::Display>>(name: &str, value: &str) -> Result<T> {
    value.parse().map_err(|problem: T::Err| Error::invalid(problem.to_string()).at(name))
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(api::status_of(self.code))
            .unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let error = if status.is_server_error() {
            // Paths, hosts and SQL are for the operator.
            tracing::error!("{self}");
            Error::new(self.code, "the server could not complete the request")
                .hint("It is safe to try again. The server's log has the cause under this response's X-Request-Id.")
        } else {
            self
        };
        let mut response = (status, Json(ErrorBody::from(error))).into_response();
        if status == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
