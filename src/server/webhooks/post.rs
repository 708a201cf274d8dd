//! One signed request, as Standard Webhooks specifies it.

use std::sync::LazyLock;
use std::time::Duration;

use aws_lc_rs::hmac;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use jiff::{SignedDuration, Timestamp};
use reqwest::StatusCode;
use reqwest::header::CONTENT_TYPE;

use crate::client::{retry_after, root_cause};
use crate::domain::feed::FeedEvent;
use crate::domain::webhook::Webhook;
use crate::engine::webhooks::SECRET_PREFIX;
use crate::error::{Error, Result};

pub const TIME_LIMIT: Duration = Duration::from_secs(10);

const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(3600);

pub struct PostFailure {
    /// It names neither the URL nor the answer's body, which may both hold secrets.
    pub why: String,
    /// The endpoint wants no more.
    pub is_gone: bool,
    pub retry_after: SignedDuration,
}

/// Made once, as that reads all of the system's certificates.
pub fn client() -> Result<reqwest::Client> {
    static CLIENT: LazyLock<Result<reqwest::Client>> = LazyLock::new(|| {
        crate::api::http_client().timeout(TIME_LIMIT).build().map_err(Error::internal)
    });
    CLIENT.clone()
}

fn signature(secret: &str, id: &str, timestamp: i64, body: &str) -> String {
    let key = BASE64_STANDARD.decode(secret.trim_start_matches(SECRET_PREFIX)).unwrap_or_default();
    let tag = hmac::sign(
        &hmac::Key::new(hmac::HMAC_SHA256, &key),
        format!("{id}.{timestamp}.{body}").as_bytes(),
    );
    format!("v1,{}", BASE64_STANDARD.encode(tag))
}

pub async fn post(
    client: &reqwest::Client,
    webhook: &Webhook,
    event: &FeedEvent,
) -> Result<(), PostFailure> {
    let (id, timestamp, body) =
        (event.id.to_string(), Timestamp::now().as_second(), webhook.body(event));
    let request = client
        .post(&webhook.url)
        .header(CONTENT_TYPE, "application/json")
        .header("webhook-signature", signature(&webhook.secret, &id, timestamp, &body))
        .header("webhook-id", id)
        .header("webhook-timestamp", timestamp)
        .body(body);
    let response = request.send().await.map_err(|cause| PostFailure {
        why: root_cause(&cause.without_url()),
        is_gone: false,
        retry_after: SignedDuration::ZERO,
    })?;
    let (status, asked) = (response.status(), retry_after(response.headers()).unwrap_or_default());
    let consequence = match status {
        _ if status.is_success() => return Ok(()),
        _ if status.is_redirection() => ", and redirects are not followed",
        StatusCode::GONE => ", so it is disabled until you delete it and create it again",
        _ => "",
    };
    Err(PostFailure {
        why: format!("it answered {status}{consequence}"),
        is_gone: status == StatusCode::GONE,
        retry_after: asked.min(LONGEST_RETRY_AFTER).try_into().unwrap_or_default(),
    })
}
