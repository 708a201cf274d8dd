//! Requests to a server, their retries, and what an answer means.

mod job;

use std::error::Error as _;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use reqwest::StatusCode;
use reqwest::header::{self, HeaderMap, HeaderValue};
use serde::de::DeserializeOwned;
use url::Url;

use self::job::ExchangedToken;
pub use self::job::JobIdentity;
use crate::api::oauth::{self, IssuedToken};
use crate::api::wire::{Route, Wire};
use crate::api::{ErrorBody, IDEMPOTENCY_KEY};
use crate::domain::OrgId;
use crate::error::{Code, Error, Result};
use crate::files;

const TIMEOUT: Duration = Duration::from_secs(30);
const ATTEMPTS: u32 = 6;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// Not `Debug`, because of the token.
#[derive(Clone, PartialEq)]
pub struct Endpoint {
    pub url: Url,
    pub token: Option<String>,
    /// In place of a token.
    pub job: Option<JobIdentity>,
    pub ca_file: Option<PathBuf>,
}

pub struct Client {
    http: reqwest::Client,
    /// Without a slash at its end.
    root: String,
    org: OrgId,
    job: Option<Box<ExchangedToken>>,
}

impl Client {
    pub fn new(endpoint: &Endpoint, org: &OrgId) -> Result<Self> {
        let mut builder = crate::api::http_client()
            .default_headers(credentials(endpoint)?)
            .timeout(TIMEOUT)
            .tls_built_in_root_certs(endpoint.url.scheme() == "https" || endpoint.job.is_some());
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
            root: endpoint.url.as_str().trim_end_matches('/').into(),
            org: org.clone(),
            job: endpoint.job.clone().map(|it| Box::new(ExchangedToken::of(it))),
        })
    }

    /// `None` outside a CI job with an identity.
    pub async fn job_token(&self) -> Result<Option<IssuedToken>> {
        match &self.job {
            Some(job) => job.get(self).await.map(Some),
            None => Ok(None),
        }
    }

    /// Fails unless the server answers, and knows how to log somebody in.
    pub async fn check_login_service(&self) -> Result<()> {
        let url = format!("{}/.well-known/terraform.json", self.root);
        let response =
            Request { name: format!("GET {url}"), builder: self.http.get(url) }.send().await?;
        response.read::<serde_json::Value>()?.get("login.v1").map(drop).ok_or_else(|| {
            Error::new(Code::Unavailable, format!("{} logs nobody in", self.root))
                .hint("Ask whoever runs `octl serve` to upgrade it to this release.")
        })
    }

    pub async fn get_token(&self, form: &[(&str, &str)]) -> Result<IssuedToken> {
        self.post_form(oauth::TOKEN, form).await?.read()
    }

    pub async fn revoke_token(&self) -> Result<()> {
        self.post_form(oauth::REVOKE, &[]).await?.check()
    }

    async fn post_form(&self, path: &str, form: &[(&str, &str)]) -> Result<Response> {
        let url = format!("{}{path}", self.root);
        Request { name: format!("POST {url}"), builder: self.http.post(url).form(form) }
            .send()
            .await
    }

    /// Sends the same bytes, key included, until the answer is not a transient failure.
    pub async fn send(&self, route: &Route, wire: Wire) -> Result<Response> {
        let mut url = format!("{}/orgs/{}{}", self.root, self.org, route.path);
        for (name, value) in &wire.path {
            // A `+` is legal in a path, but some gateways read it as a space.
            url = url.replace(&format!("{{{name}}}"), &value.replace('+', "%2B"));
        }
        let mut builder = self.http.request(route.method.clone(), &url).query(&wire.query);
        if let Some(issued) = self.job_token().await? {
            builder = builder.header(
                header::AUTHORIZATION,
                secret_header(format!("Bearer {}", issued.access_token))?,
            );
        }
        if let Some(key) = wire.key {
            builder = builder.header(IDEMPOTENCY_KEY, key);
        }
        if !wire.body.is_empty() {
            builder = builder.header(header::CONTENT_TYPE, "application/json").body(wire.body);
        }
        Request { name: format!("{} {url}", route.method), builder }.send().await
    }
}

fn credentials(endpoint: &Endpoint) -> Result<HeaderMap> {
    let (name, value) = match &endpoint.token {
        Some(token) => (header::AUTHORIZATION, format!("Bearer {token}")),
        // What an upstream development server on localhost expects. Ours never trusts it.
        None => (header::FROM, uuid::Uuid::nil().to_string()),
    };
    Ok(HeaderMap::from_iter([(name, secret_header(value)?)]))
}

fn secret_header(text: String) -> Result<HeaderValue> {
    let mut value = HeaderValue::try_from(text)
        .map_err(|_| Error::invalid("the token holds a character that no token has"))?;
    value.set_sensitive(true);
    Ok(value)
}

struct Request {
    name: String,
    builder: reqwest::RequestBuilder,
}

pub struct Response {
    name: String,
    pub status: StatusCode,
    pub body: Vec<u8>,
    /// An earlier attempt got no response, and may have taken effect.
    pub is_repeat: bool,
    retry_after: Option<Duration>,
}

impl Request {
    async fn send(self) -> Result<Response> {
        let (mut attempt, mut is_repeat) = (1, false);
        loop {
            let is_last = attempt == ATTEMPTS;
            let (cause, retry_after) = match self.attempt().await {
                Ok(response) if is_last || !response.is_worth_retrying() => {
                    return Ok(Response { is_repeat, ..response });
                }
                Ok(response) => {
                    is_repeat |= response.status.is_server_error();
                    (response.status.to_string(), response.retry_after)
                }
                Err(cause) if is_last || is_tls_failure(&cause) => {
                    return Err(self.unreachable(&cause));
                }
                Err(cause) => {
                    is_repeat |= !cause.is_connect();
                    (root_cause(&cause), None)
                }
            };
            let backoff = (FIRST_PAUSE * (1 << (attempt - 1))).mul_f64(0.5 + fastrand::f64());
            let pause = backoff.max(retry_after.unwrap_or_default());
            let (name, retries) = (&self.name, ATTEMPTS - 1);
            tracing::warn!("{name}: {cause}; retrying in {pause:.1?} ({attempt} of {retries})");
            tokio::time::sleep(pause).await;
            attempt += 1;
        }
    }

    async fn attempt(&self) -> reqwest::Result<Response> {
        let builder = self
            .builder
            .try_clone()
            .expect("bodies are in memory, and URLs and headers are validated");
        let response = builder.send().await?;
        let (status, retry_after) = (response.status(), retry_after(response.headers()));
        tracing::debug!("{}: {status}", self.name);
        let body = response.bytes().await?.into();
        Ok(Response { name: self.name.clone(), status, body, is_repeat: false, retry_after })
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

pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = headers.get(header::RETRY_AFTER)?.to_str().ok()?;
    let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
    value
        .parse()
        .map(Duration::from_secs)
        .ok()
        .or_else(|| httpdate::parse_http_date(value).ok().map(until))
}

impl Response {
    fn is_worth_retrying(&self) -> bool {
        match self.retry_after {
            Some(pause) => !self.status.is_success() && pause <= LONGEST_PAUSE,
            None => matches!(self.status.as_u16(), 429 | 502..=504),
        }
    }

    pub fn error_body(&self) -> Option<ErrorBody> {
        serde_json::from_slice(&self.body).ok()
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
        serde_json::from_slice(&self.body).map_err(|cause| {
            let message = format!(
                "the answer to {} is not what the interface defines ({:?} error)",
                self.name,
                cause.classify()
            );
            Error::new(Code::Unavailable, message).hint("Check that api_url points at the API.")
        })
    }
}
