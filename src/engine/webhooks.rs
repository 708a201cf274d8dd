//! Webhooks. Like tokens, they are managed on the store directly.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use url::Url;

use super::tokens::{Operator, random_secret};
use crate::domain::TokenName;
use crate::domain::webhook::{DeliveryProgress, Webhook, WebhookFormat};
use crate::error::{Code, Error, Result};

pub const SECRET_PREFIX: &str = "whsec_";

impl Operator<'_> {
    /// It gets what happens from now on.
    pub fn create_webhook(
        &self,
        name: TokenName,
        url: &Url,
        format: WebhookFormat,
        events: Vec<String>,
    ) -> Result<Webhook> {
        let mut webhook = Webhook {
            name,
            org_id: self.org.clone(),
            url: url.to_string(),
            secret: format!("{SECRET_PREFIX}{}", BASE64_STANDARD.encode(random_secret()?)),
            format,
            events,
            created_at: super::now(),
            progress: DeliveryProgress::default(),
        };
        let is_new = self.store.write(|tx| {
            webhook.progress.cursor = tx.feed_cursor(self.org, i64::MAX)?.position;
            tx.add_webhook(&webhook)
        })?;
        if is_new {
            return Ok(webhook);
        }
        Err(Error::new(Code::AlreadyExists, format!("webhook {} already exists", webhook.name))
            .hint("Choose another name, or delete that webhook first."))
    }

    pub fn webhooks(&self) -> Result<Vec<Webhook>> {
        self.store.read(|tx| tx.webhooks(self.org))
    }

    pub fn delete_webhook(&self, name: &TokenName) -> Result<()> {
        self.store
            .write(|tx| tx.delete_webhook(self.org, name))?
            .then_some(())
            .ok_or_else(|| Error::not_found("webhook", name))
    }
}
