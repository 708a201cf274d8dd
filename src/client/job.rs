//! A CI job's identity, exchanged for a short token of ours whenever one is needed.

use std::time::{Duration, Instant};

use serde::Deserialize;
use tokio::sync::Mutex;

use super::{Client, Request};
use crate::api::oauth::{BY_EXCHANGE, IssuedToken};
use crate::error::{Code, Error, Result};

/// A token with less time left might end during a request and its retries.
const MARGIN: Duration = Duration::from_secs(300);

/// Not `Debug`, because of the tokens.
#[derive(Clone, PartialEq)]
pub enum JobIdentity {
    Token(String),
    GitHubActions { url: String, bearer: String, audience: Option<String> },
}

pub struct ExchangedToken {
    identity: JobIdentity,
    current: Mutex<Option<(IssuedToken, Instant)>>,
}

impl ExchangedToken {
    pub fn of(identity: JobIdentity) -> Self {
        Self { identity, current: Mutex::default() }
    }

    pub async fn get(&self, client: &Client) -> Result<IssuedToken> {
        let mut current = self.current.lock().await;
        let lasts = |(token, since): &&(IssuedToken, Instant)| {
            since.elapsed() + MARGIN < Duration::from_secs(token.expires_in)
        };
        if let Some((token, _)) = current.as_ref().filter(lasts) {
            return Ok(token.clone());
        }
        let form = [
            ("grant_type", BY_EXCHANGE),
            ("subject_token", &self.oidc_token(client).await?),
            ("org_id", &client.org),
        ];
        Ok(current.insert((client.get_token(&form).await?, Instant::now())).0.clone())
    }

    async fn oidc_token(&self, client: &Client) -> Result<String> {
        #[derive(Deserialize)]
        struct GitHubAnswer {
            value: String,
        }

        let (url, bearer, audience) = match &self.identity {
            JobIdentity::Token(token) => return Ok(token.clone()),
            JobIdentity::GitHubActions { url, bearer, audience } => (url, bearer, audience),
        };
        // A token for this server's own address is of no use to it anywhere else.
        let audience = audience.as_ref().unwrap_or(&client.root);
        let builder = client.http.get(url).query(&[("audience", audience)]).bearer_auth(bearer);
        let failure = |why: &dyn std::fmt::Display| {
            Error::new(Code::Unavailable, format!("GitHub Actions gave no OIDC token: {why}"))
                .hint("Give the job `permissions: id-token: write`, or set PO_AUTH_TOKEN.")
        };
        if builder.try_clone().is_none() {
            return Err(failure(&"its ACTIONS_ID_TOKEN_REQUEST_ variables are not valid"));
        }
        let response = Request { name: "its request".into(), builder }.send().await;
        let response = response.map_err(|error| failure(&error))?;
        let answer = serde_json::from_slice::<GitHubAnswer>(&response.body);
        Ok(answer.map_err(|_| failure(&format_args!("it answered {}", response.status)))?.value)
    }
}
