//! What issuers publish: their endpoints and keys. It is cached, and fetched at a bounded rate.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use jsonwebtoken::DecodingKey;
use jsonwebtoken::jwk::{Jwk, PublicKeyUse};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

use crate::client::root_cause;
use crate::domain::access::{IssuerUrl, is_on_loopback};
use crate::error::{Code, Error, Result};

/// In the details of a failure that is the issuer's, and so may be told to the caller.
pub const ISSUER_FAILURE: &str = "issuer";

/// A key that the issuer withdraws works for at most this long.
const KEPT_FOR: Duration = Duration::from_secs(15 * 60);
/// Anybody can send a token with an unknown key.
const LEAST_PAUSE: Duration = Duration::from_secs(10);
const TIME_LIMIT: Duration = Duration::from_secs(5);
const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Issuers(Mutex<HashMap<IssuerUrl, Arc<CachedIssuer>>>);

#[derive(Default)]
struct CachedIssuer {
    known: Mutex<Option<Arc<Issuer>>>,
    /// Locked while a fetch runs, which holds up nobody whose key is known.
    last_fetch: tokio::sync::Mutex<Option<(Instant, Result<Arc<Issuer>>)>>,
    http: OnceLock<reqwest::Client>,
}

pub struct Issuer {
    pub url: IssuerUrl,
    pub metadata: IssuerMetadata,
    pub http: reqwest::Client,
    keys: Vec<Jwk>,
    fetched: Instant,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct IssuerMetadata {
    issuer: String,
    jwks_uri: String,
    pub authorization_endpoint: String,
    pub token_endpoint: String,
    pub scopes_supported: Vec<String>,
    pub token_endpoint_auth_methods_supported: Vec<String>,
}

impl Issuers {
    fn cached(&self, url: &IssuerUrl) -> Arc<CachedIssuer> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(all.entry(url.clone()).or_default())
    }

    /// The keys with this id, or all of them for a token that names none.
    pub async fn keys(&self, url: &IssuerUrl, id: Option<&str>) -> Result<Vec<DecodingKey>> {
        let known = self.cached(url).known.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let keys = known.filter(|it| it.fetched.elapsed() < KEPT_FOR).map(|it| it.keys_with(id));
        match keys.filter(|it| !it.is_empty()) {
            Some(keys) => Ok(keys),
            None => Ok(self.as_of_now(url).await?.keys_with(id)),
        }
    }

    /// Or as of the last attempt, if that was a moment ago.
    pub async fn as_of_now(&self, url: &IssuerUrl) -> Result<Arc<Issuer>> {
        let (cached, url) = (self.cached(url), url.clone());
        // In a task of its own, so that a caller who hangs up cannot make the next one fetch again.
        let fetch = async move {
            let mut last = cached.last_fetch.lock().await;
            if let Some((_, outcome)) = last.as_ref().filter(|(at, _)| at.elapsed() < LEAST_PAUSE) {
                return outcome.clone();
            }
            let outcome = cached.fetch(url).await.map(Arc::new);
            match &outcome {
                Ok(issuer) => {
                    *cached.known.lock().unwrap_or_else(PoisonError::into_inner) =
                        Some(Arc::clone(issuer))
                }
                Err(error) => tracing::warn!("{error}"),
            }
            last.insert((Instant::now(), outcome)).1.clone()
        };
        tokio::spawn(fetch).await.map_err(Error::internal)?
    }
}

impl CachedIssuer {
    async fn fetch(&self, url: IssuerUrl) -> Result<Issuer> {
        #[derive(Deserialize)]
        struct PublishedKeys {
            keys: Vec<Value>,
        }

        let (http, metadata) = (self.http(&url)?, IssuerMetadata::default());
        let mut issuer = Issuer { url, metadata, http, keys: Vec::new(), fetched: Instant::now() };
        let discovery = format!("{}/.well-known/openid-configuration", issuer.url);
        issuer.metadata = issuer.get(&discovery).await?;
        if issuer.metadata.issuer.parse().as_ref() != Ok(&issuer.url) {
            return Err(issuer.failure("it calls itself by another URL"));
        }
        let PublishedKeys { keys } = issuer.get(&issuer.metadata.jwks_uri).await?;
        // One key of a kind that we do not know spoils none of the others.
        issuer.keys = keys.into_iter().filter_map(|it| serde_json::from_value(it).ok()).collect();
        Ok(issuer)
    }

    fn http(&self, url: &IssuerUrl) -> Result<reqwest::Client> {
        if let Some(http) = self.http.get() {
            return Ok(http.clone());
        }
        let mut builder = crate::api::http_client().timeout(TIME_LIMIT);
        if url.is_on_loopback() {
            builder = builder.no_proxy();
        }
        let http = builder.build().map_err(Error::internal)?;
        Ok(self.http.get_or_init(|| http).clone())
    }
}

impl Issuer {
    fn keys_with(&self, id: Option<&str>) -> Vec<DecodingKey> {
        let fits = |key: &&Jwk| {
            let signs =
                key.common.public_key_use.as_ref().is_none_or(|it| *it == PublicKeyUse::Signature);
            signs && (id.is_none() || key.common.key_id.as_deref() == id)
        };
        self.keys.iter().filter(fits).filter_map(|key| DecodingKey::from_jwk(key).ok()).collect()
    }

    pub fn failure(&self, why: impl std::fmt::Display) -> Error {
        Error::new(Code::Unavailable, format!("the issuer {} cannot be used: {why}", self.url))
            .hint("Try again when it is back. Sessions and tokens that exist keep working.")
            .detail(ISSUER_FAILURE, &self.url)
    }

    /// An address from its metadata, if that is safe to use.
    pub fn endpoint(&self, address: &str) -> Result<Url> {
        let is_safe = |url: &Url| {
            url.scheme() == "https"
                || url.scheme() == "http" && is_on_loopback(url) && self.url.is_on_loopback()
        };
        let url = Url::parse(address).ok().filter(is_safe);
        url.ok_or_else(|| self.failure("one of its endpoints is missing, or is not HTTPS"))
    }

    async fn get<T: DeserializeOwned>(&self, address: &str) -> Result<T> {
        let response = self.send(self.http.get(self.endpoint(address)?)).await?;
        if !response.status().is_success() {
            return Err(self.failure(format_args!("it answered {}", response.status())));
        }
        self.read(response).await
    }

    pub async fn send(&self, request: reqwest::RequestBuilder) -> Result<reqwest::Response> {
        request.send().await.map_err(|cause| self.failure(root_cause(&cause.without_url())))
    }

    pub async fn read<T: DeserializeOwned>(&self, mut response: reqwest::Response) -> Result<T> {
        let mut body = Vec::new();
        while let Some(chunk) =
            response.chunk().await.map_err(|cause| self.failure(root_cause(&cause)))?
        {
            body.extend(chunk);
            if body.len() > MOST_BYTES {
                return Err(self.failure("its answer is larger than 1 MiB"));
            }
        }
        serde_json::from_slice(&body)
            .map_err(|_| self.failure("its answer is not what OIDC defines"))
    }
}
