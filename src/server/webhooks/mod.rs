//! Posting the feed: in order and at least once for each endpoint, and from one server at a time.
//!
//! A server claims an endpoint in the store, and renews its claim with each delivery. If it dies,
//! the claim lapses, and any server goes on from the last delivery that was recorded.

mod post;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use tokio::task::JoinHandle;
use uuid::Uuid;

use super::ServerState;
use crate::domain::feed::FeedQuery;
use crate::domain::webhook::DeliveryProgress;
use crate::domain::{OrgId, TokenName};
use crate::error::{Error, Result};
use crate::store::Tx;

const POLL: Duration = Duration::from_millis(500);
/// Longer than one request can take.
const CLAIM: SignedDuration = SignedDuration::from_secs(post::TIME_LIMIT.as_secs() as i64 + 5);
const BATCH: i64 = 200;

/// Runs until the server stops.
pub async fn deliver(state: Arc<ServerState>) {
    let mut running = HashMap::<_, JoinHandle<()>>::new();
    while state.stopping.run_until_cancelled(tokio::time::sleep(POLL)).await.is_some() {
        running.retain(|_, task| !task.is_finished());
        // Requests report a database that is down, and this would only repeat it.
        let due = state.query(|store| store.read(|tx| tx.due_webhooks(Timestamp::now()))).await;
        for (org, name) in due.unwrap_or_default() {
            let delivery = Delivery {
                state: Arc::clone(&state),
                org: org.clone(),
                name: name.clone(),
                holder: Uuid::new_v4(),
            };
            running.entry((org, name)).or_insert_with(|| tokio::spawn(delivery.run()));
        }
    }
}

struct Delivery {
    state: Arc<ServerState>,
    org: OrgId,
    name: TokenName,
    holder: Uuid,
}

impl Delivery {
    async fn run(self) {
        if let Err(error) = self.catch_up().await {
            tracing::warn!("webhook {}: {error}", self.name);
        }
    }

    async fn write<T: Send + 'static>(
        &self,
        command: impl FnMut(&mut Tx<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.state.command("webhooks".into(), |store| store.write(command)).await
    }

    /// False if the claim has passed to another server.
    async fn save(&self, progress: &DeliveryProgress, busy_for: SignedDuration) -> Result<bool> {
        let (holder, progress) = (self.holder, progress.clone());
        self.write(move |tx| tx.save_delivery(holder, &progress, Timestamp::now() + busy_for)).await
    }

    async fn catch_up(&self) -> Result<()> {
        let (org, name, holder, client) =
            (self.org.clone(), self.name.clone(), self.holder, post::client()?);
        let claim = move |tx: &mut Tx<'_>| {
            tx.claim_webhook(&org, &name, holder, [Timestamp::now(), Timestamp::now() + CLAIM])
        };
        let Some(webhook) = self.write(claim).await? else { return Ok(()) };
        let mut progress = webhook.progress.clone();
        while !self.state.stopping.is_cancelled() {
            let (org, query) = (
                self.org.clone(),
                FeedQuery { after: Some(progress.cursor), ..FeedQuery::default() },
            );
            let events = self
                .state
                .query(move |store| store.read(|tx| tx.feed(&org, &query, &[], None, BATCH)))
                .await?;
            if events.is_empty() {
                break;
            }
            for event in events {
                let position = event.cursor.parse().map_err(Error::internal)?;
                if !webhook.wants(&event) {
                    progress.cursor = position;
                    continue;
                }
                if let Err(why) = post::post(&client, &webhook, &event).await {
                    tracing::warn!("webhook {}: {why}", self.name);
                    let failures = progress.failures + 1;
                    progress = DeliveryProgress {
                        failures,
                        last_failure: Some(why),
                        last_failure_at: Some(Timestamp::now()),
                        ..progress
                    };
                    return self.save(&progress, progress.pause()).await.map(drop);
                }
                progress = DeliveryProgress {
                    cursor: position,
                    last_delivery_at: Some(Timestamp::now()),
                    failures: 0,
                    ..progress
                };
                if !self.save(&progress, CLAIM).await? {
                    return Ok(());
                }
            }
        }
        self.save(&progress, SignedDuration::ZERO).await.map(drop)
    }
}
