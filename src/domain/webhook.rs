//! Endpoints to which the feed is posted.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::json;
use strum::VariantNames;
use url::Url;

use super::feed::{EventType, FeedEvent};
use super::{OrgId, TokenName};
use crate::format::input::{excerpt, suggest};
use crate::format::invisible::printable;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum WebhookFormat {
    Json,
    Slack,
}

/// Not `Debug`: a chat service's URL is as secret as the key.
#[derive(Clone, Serialize)]
pub struct Webhook {
    pub name: TokenName,
    pub org_id: OrgId,
    #[serde(rename = "origin", serialize_with = "origin_only")]
    pub url: String,
    #[serde(skip)]
    pub secret: String,
    pub format: WebhookFormat,
    /// Types and topics. None means all.
    pub events: Vec<String>,
    pub created_at: Timestamp,
    #[serde(flatten)]
    pub progress: DeliveryProgress,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct DeliveryProgress {
    /// The last event that needs no further attempt.
    pub cursor: i64,
    pub last_delivery_at: Option<Timestamp>,
    /// Attempts that have failed since then.
    pub failures: i64,
    pub last_failure: Option<String>,
    pub last_failure_at: Option<Timestamp>,
    /// When the endpoint answered 410.
    pub disabled_at: Option<Timestamp>,
}

pub fn origin(url: &str) -> String {
    Url::parse(url).map(|it| it.origin().ascii_serialization()).unwrap_or_default()
}

fn origin_only<S: serde::Serializer>(url: &str, serializer: S) -> Result<S::Ok, S::Error> {
    origin(url).serialize(serializer)
}

/// The refusal does not repeat the URL.
pub fn check_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|it| {
        matches!(it.scheme(), "http" | "https") && text.len() <= crate::limits::SOURCE_CHARS
    });
    url.ok_or("must be an http:// or https:// URL of at most 2,000 characters")
}

/// A type such as `version.defective`, or a topic such as `version` or `version.*`.
pub fn parse_subscription(text: &str) -> Result<String, String> {
    let name = text.trim_end_matches(".*");
    if EventType::VARIANTS.iter().any(|it| *it == name || it.split('.').next() == Some(name)) {
        return Ok(name.into());
    }
    Err(format!(
        "{:?} is no type of event; {}",
        excerpt(text),
        suggest(name, EventType::VARIANTS.iter().copied())
    ))
}

impl Webhook {
    pub fn wants(&self, event: &FeedEvent) -> bool {
        self.events.is_empty()
            || self.events.iter().any(|it| *it == event.event_type || it == event.topic())
    }

    pub fn body(&self, event: &FeedEvent) -> String {
        match self.format {
            WebhookFormat::Json => {
                json!({"type": event.event_type, "timestamp": event.created_at, "data": event})
            }
            WebhookFormat::Slack => slack_message(event),
        }
        .to_string()
    }
}

/// Users' text in it can mention nobody, link nowhere and format nothing.
fn slack_message(event: &FeedEvent) -> serde_json::Value {
    const MOST_CHARS_IN_A_BLOCK: usize = 3_000;

    let reason = event.reason.as_ref().map(|it| format!(" Reason: {it}")).unwrap_or_default();
    let text = printable(&format!("{}{reason}", event.summary))
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        // Services that take Slack's format, but not its blocks, make a link of a bare URL.
        .replace("://", "[:]//")
        .replace("www.", "www[.]");
    let shown: String = text.chars().take(MOST_CHARS_IN_A_BLOCK).collect();
    let block =
        json!({"type": "section", "text": {"type": "plain_text", "text": shown, "emoji": false}});
    json!({"text": text, "blocks": [block], "mrkdwn": false, "unfurl_links": false})
}

impl DeliveryProgress {
    /// One second after the first failure, doubling up to five minutes.
    pub fn pause(&self) -> SignedDuration {
        match self.failures {
            0 => SignedDuration::ZERO,
            failures => SignedDuration::from_secs((1 << (failures - 1).min(9)).min(300)),
        }
    }
}
