//! Requests, their retries, and what an answer means.

use std::error::Error as _;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use reqwest::header::{self, HeaderMap, HeaderValue};
use reqwest::{Method, StatusCode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

use crate::api::{ErrorBody, IDEMPOTENCY_KEY};
use crate::domain::{IdempotencyKey, OrgId};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::format::json;

const TIMEOUT: Duration = Duration::from_secs(30);
const ATTEMPTS: u32 = 6;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// Not `Debug`, because of the token.
#[derive(Clone, PartialEq)]
pub struct Endpoint {
    pub url: Url,
    pub token: Option<String>,
    pub ca_file: Option<PathBuf>,
}

pub struct Transport {
    http: reqwest::Client,
    /// Ends in `/orgs/{org}`.
    base: String,
}

impl Transport {
    pub fn new(endpoint: &Endpoint, org: &OrgId) -> Result<Self> {
        crate::api::choose_tls_provider();
        let mut builder = reqwest::Client::builder()
            .default_headers(credentials(endpoint)?)
            .user_agent(concat!("octl/", env!("CARGO_PKG_VERSION")))
            .timeout(TIMEOUT)
            // A redirected POST comes back as a GET, whose 200 would pass for success.
            .redirect(reqwest::redirect::Policy::none())
            .tls_built_in_root_certs(endpoint.url.scheme() == "https");
        if let Some(path) = &endpoint.ca_file {
            let roots = reqwest::Certificate::from_pem_bundle(files::read(path)?.as_bytes())
                .unwrap_or_default();
            if roots.is_empty() {
                return Err(Error::invalid(format!(
                    "ca_file {} holds no PEM certificate",
                    path.display()
                )));
            }
            builder = roots.into_iter().fold(builder, reqwest::ClientBuilder::add_root_certificate);
        }
        let http = builder.build().map_err(|cause| Error::internal(root_cause(&cause)))?;
        Ok(Self {
            http,
            base: format!("{}/orgs/{org}", endpoint.url.as_str().trim_end_matches('/')),
        })
    }

    /// Every name in `path` is a validated type that is safe as a path segment.
    pub fn request(&self, method: Method, path: impl std::fmt::Display) -> Request {
        let url = format!("{}{path}", self.base);
        Request { name: format!("{method} {url}"), builder: self.http.request(method, url) }
    }
}

fn credentials(endpoint: &Endpoint) -> Result<HeaderMap> {
    let (name, value) = match &endpoint.token {
        Some(token) => (header::AUTHORIZATION, format!("Bearer {token}")),
        // What an upstream development server on localhost expects. Ours never trusts it.
        None => (header::FROM, uuid::Uuid::nil().to_string()),
    };
    let mut value = HeaderValue::try_from(value)
        .map_err(|_| Error::invalid("the token holds a character that no token has"))?;
    value.set_sensitive(true);
    Ok(HeaderMap::from_iter([(name, value)]))
}

pub struct Request {
    name: String,
    builder: reqwest::RequestBuilder,
}

pub struct Response {
    name: String,
    pub status: StatusCode,
    body: Vec<u8>,
    /// An earlier attempt got no response, and may have taken effect.
    pub is_repeat: bool,
}

impl Request {
    pub fn query(self, query: &impl Serialize) -> Self {
        Self { builder: self.builder.query(query), ..self }
    }

    pub fn body(self, body: &impl Serialize) -> Self {
        Self { builder: self.builder.json(body), ..self }
    }

    pub fn keyed(self, body: &impl Serialize, key: &IdempotencyKey) -> Self {
        Self { builder: self.builder.json(body).header(IDEMPOTENCY_KEY, &**key), ..self }
    }

    pub async fn fetch<T: DeserializeOwned>(self) -> Result<T> {
        self.send().await?.read()
    }

    /// For a command without a key. Repeating one is harmless, but conflicts if the first attempt
    /// got through; `confirm` then looks for its effect.
    pub async fn fetch_or_confirm<T: DeserializeOwned>(
        self,
        confirm: impl Future<Output = Result<Option<T>>>,
    ) -> Result<T> {
        let response = self.send().await?;
        match response.read() {
            Err(error) if response.is_repeat && error.code.is_conflict() => {
                confirm.await?.ok_or(error)
            }
            outcome => outcome,
        }
    }

    /// For a deletion: not finding the object means success if an earlier attempt may have run.
    pub async fn remove(self) -> Result<()> {
        let response = self.send().await?;
        match response.check() {
            Err(error) if response.is_repeat && error.code == Code::NotFound => Ok(()),
            outcome => outcome,
        }
    }

    /// Sends the same bytes, key included, until the answer is not a transient failure.
    pub async fn send(self) -> Result<Response> {
        let mut is_repeat = false;
        let mut attempt = 1;
        loop {
            let outcome = self
                .attempt()
                .await
                .map(|(response, wait)| (Response { is_repeat, ..response }, wait));
            let (transient, retry_in) = match &outcome {
                Ok((response, retry_in)) => (
                    !response.status.is_success() && retry_in.is_some()
                        || matches!(response.status.as_u16(), 429 | 502..=504),
                    *retry_in,
                ),
                Err(cause) => (!is_tls_failure(cause), None),
            };
            if !transient || attempt == ATTEMPTS || retry_in > Some(LONGEST_PAUSE) {
                return outcome
                    .map(|(response, _)| response)
                    .map_err(|cause| self.unreachable(&cause));
            }
            let cause = outcome
                .as_ref()
                .map_or_else(root_cause, |(response, _)| response.status.to_string());
            is_repeat |= outcome.map_or_else(
                |cause| !cause.is_connect(),
                |(response, _)| response.status.is_server_error(),
            );
            let pause = (FIRST_PAUSE * (1 << (attempt - 1)))
                .mul_f64(0.5 + fastrand::f64())
                .max(retry_in.unwrap_or_default());
            tracing::warn!(
                "{}: {cause}; retrying in {pause:.1?} ({attempt} of {})",
                self.name,
                ATTEMPTS - 1
            );
            tokio::time::sleep(pause).await;
            attempt += 1;
        }
    }

    async fn attempt(&self) -> reqwest::Result<(Response, Option<Duration>)> {
        let builder = self
            .builder
            .try_clone()
            .expect("bodies are in memory, and URLs and headers are validated");
        let response = builder.send().await?;
        let (status, retry_in) = (response.status(), retry_after(response.headers()));
        tracing::debug!("{}: {status}", self.name);
        let body = response.bytes().await?.into();
        Ok((Response { name: self.name.clone(), status, body, is_repeat: false }, retry_in))
    }

    fn unreachable(&self, cause: &reqwest::Error) -> Error {
        let hint = if is_tls_failure(cause) {
            "Check that api_url has the server's scheme and name. For a private authority, set \
             ca_file (PO_CA_FILE). A self-signed certificate must have CA:FALSE."
        } else {
            "Check api_url, any proxy, and that the server is running. It is safe to run the same \
             command again."
        };
        Error::new(Code::Unavailable, format!("{} failed: {}", self.name, root_cause(cause)))
            .hint(hint)
    }
}

fn causes(error: &reqwest::Error) -> impl Iterator<Item = &(dyn std::error::Error + 'static)> {
    // `io::Error::source` skips the error that it wraps.
    std::iter::successors(error.source(), |&cause| match cause.downcast_ref::<std::io::Error>() {
        Some(io) => io.get_ref().map(|inner| inner as _),
        None => cause.source(),
    })
}

pub fn root_cause(error: &reqwest::Error) -> String {
    causes(error).last().map_or_else(|| error.to_string(), ToString::to_string)
}

fn is_tls_failure(error: &reqwest::Error) -> bool {
    causes(error).any(|cause| cause.is::<rustls::Error>())
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = headers.get(header::RETRY_AFTER)?.to_str().ok()?;
    let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
    value
        .parse()
        .map(Duration::from_secs)
        .ok()
        .or_else(|| httpdate::parse_http_date(value).ok().map(until))
}

impl Response {
    pub fn error_body(&self) -> Option<ErrorBody> {
        self.parse().ok()
    }

    pub fn check(&self) -> Result<()> {
        if self.status.is_success() {
            return Ok(());
        }
        let status = self.status.as_u16();
        let error =
            self.error_body().and_then(|body| body.into_error(status)).unwrap_or_else(|| {
                // The body is not shown: a proxy's page can echo the request's headers.
                Error::new(
                    Code::Unavailable,
                    format!(
                        "{} was answered with {}, but not by the orchestrator",
                        self.name, self.status
                    ),
                )
                .hint("Check api_url, and any proxy or gateway in front of the server.")
            });
        Err(error.detail("http_status", status))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        self.check()?;
        self.parse().map_err(|cause| {
            let message = format!(
                "the answer to {} is not what the interface defines ({:?} error)",
                self.name,
                cause.classify()
            );
            Error::new(Code::Unavailable, message).hint("Check that api_url points at the API.")
        })
    }

    fn parse<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        let mut value = serde_json::from_slice(&self.body)?;
        drop_nulls(&mut value);
        serde_json::from_value(value)
    }
}

/// A Go server writes `null` for an empty list or map. Users' own JSON keeps its nulls.
fn drop_nulls(value: &mut Value) {
    let is_free_form =
        |key: &str| json::FREE_FORM.contains(&key) || matches!(key, "payload" | "details");
    let prune = |object: &mut json::Object| {
        object.retain(|_, value| !value.is_null());
        object
            .iter_mut()
            .filter(|(key, _)| !is_free_form(key))
            .for_each(|(_, value)| drop_nulls(value));
    };
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        Value::Object(object) => prune(object),
        _ => {}
    }
}
