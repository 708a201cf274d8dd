//! `octl create webhook` and `octl get webhooks`.

use std::path::Path;

use serde::Serialize;

use super::body::one_of;
use super::output::{self, Show};
use super::session::CliSession;
use super::tables::{or_empty, row, time};
use crate::domain::TokenName;
use crate::domain::webhook::{Webhook, WebhookFormat, check_url, origin, parse_subscription};
use crate::error::{Error, Result};
use crate::files;

#[derive(clap::Args)]
pub struct CreateWebhook {
    name: TokenName,
    /// Where to post; - reads it from standard input
    #[arg(long)]
    url: String,
    /// Only these types, such as version.defective, or topics, such as pin [default: all]
    #[arg(long, value_name = "TYPE", num_args = 1.., value_delimiter = ',', value_parser = parse_subscription)]
    event: Vec<String>,
    /// The whole event, or a sentence for a Slack channel
    #[arg(long, default_value = "json", value_parser = one_of::<WebhookFormat>())]
    format: WebhookFormat,
}

#[derive(Serialize)]
struct NewWebhook {
    secret: String,
    #[serde(flatten)]
    record: Webhook,
}

impl Show for NewWebhook {
    fn for_people(&self) -> String {
        format!("{}\n", self.secret)
    }
}

row!(Webhook, it =>
    Name: it.name,
    Origin: origin(&it.url),
    Format: it.format,
    Events: if it.events.is_empty() { "all".into() } else { it.events.join(",") },
    Status: if it.progress.disabled_at.is_some() { "disabled" } else { "active" },
    LastDeliveryAt: or_empty(it.progress.last_delivery_at.map(time)),
    Failures: it.progress.failures,
    LastFailureAt: or_empty(it.progress.last_failure_at.map(time)),
    LastFailure: or_empty(it.progress.last_failure.as_ref()),
);

impl CreateWebhook {
    pub fn run(self, session: &CliSession) -> Result<()> {
        let url = if self.url == "-" {
            files::read_from(std::io::stdin(), Path::new("standard input"))?
        } else {
            self.url
        };
        let url = check_url(url.trim()).map_err(|problem| Error::invalid(problem).at("--url"))?;
        let record = session.database()?.operator().create_webhook(
            self.name,
            &url,
            self.format,
            self.event,
        )?;
        output::note(
            "`octl serve` posts what happens from now on. Keep the secret that signs it: it \
             cannot be shown again.",
        );
        session.show(&NewWebhook { secret: record.secret.clone(), record })
    }
}
