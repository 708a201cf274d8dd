//! One signed request, as Standard Webhooks specifies it.

use std::time::Duration;

use aws_lc_rs::hmac;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use jiff::Timestamp;
use reqwest::header::CONTENT_TYPE;

use crate::domain::feed::FeedEvent;
use crate::domain::webhook::Webhook;
use crate::engine::webhooks::SECRET_PREFIX;
use crate::error::{Error, Result};

pub const TIME_LIMIT: Duration = Duration::from_secs(10);

pub fn client() -> Result<reqwest::Client> {
    crate::api::choose_tls_provider();
    let builder =
        reqwest::Client::builder().timeout(TIME_LIMIT).redirect(reqwest::redirect::Policy::none());
    builder.user_agent(concat!("octl/", env!("CARGO_PKG_VERSION"))).build().map_err(Error::internal)
}

fn signature(secret: &str, id: &str, timestamp: i64, body: &str) -> String {
    let key = BASE64_STANDARD.decode(secret.trim_start_matches(SECRET_PREFIX)).unwrap_or_default();
    let tag = hmac::sign(
        &hmac::Key::new(hmac::HMAC_SHA256, &key),
        format!("{id}.{timestamp}.{body}").as_bytes(),
    );
    format!("v1,{}", BASE64_STANDARD.encode(tag))
}

/// The failure names neither the URL nor the answer's body, which may both hold secrets.
pub async fn post(
    client: &reqwest::Client,
    webhook: &Webhook,
    event: &FeedEvent,
) -> Result<(), String> {
    let (id, timestamp, body) =
        (event.id.to_string(), Timestamp::now().as_second(), webhook.body(event));
    let request = client
        .post(&webhook.url)
        .header(CONTENT_TYPE, "application/json")
        .header("webhook-signature", signature(&webhook.secret, &id, timestamp, &body))
        .header("webhook-id", id)
        .header("webhook-timestamp", timestamp)
        .body(body);
    match request.send().await.map(|response| response.status()) {
        Ok(status) if status.is_success() => Ok(()),
        Ok(status) if status.is_redirection() => {
            Err(format!("it answered {status}, and redirects are not followed"))
        }
        Ok(status) => Err(format!("it answered {status}")),
        Err(cause) => Err(crate::client::root_cause(&cause.without_url())),
    }
}
