//! One server's turn at one endpoint.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use uuid::Uuid;

use super::post::{self, PostFailure};
use crate::domain::feed::{FeedCursor, FeedEvent, FeedQuery};
use crate::domain::webhook::DeliveryProgress;
use crate::domain::{OrgId, TokenName};
use crate::error::Result;
use crate::server::ServerState;
use crate::store::{Store, Tx};

/// Longer than one request can take.
const CLAIM: SignedDuration = SignedDuration::from_secs(post::TIME_LIMIT.as_secs() as i64 + 5);
const BATCH: i64 = 200;

pub fn events_after(store: &Store, org: &OrgId, position: i64) -> Result<Vec<FeedEvent>> {
    let query = FeedQuery { after: Some(FeedCursor::at(position)), ..FeedQuery::default() };
    store.read(|tx| tx.feed(org, &query, &[], None, BATCH))
}

pub struct Delivery {
    state: Arc<ServerState>,
    org: OrgId,
    name: TokenName,
    holder: Uuid,
}

impl Delivery {
    pub fn new(state: Arc<ServerState>, org: OrgId, name: TokenName) -> Self {
        Self { state, org, name, holder: Uuid::new_v4() }
    }

    pub async fn run(self) {
        if let Err(error) = self.catch_up().await {
            self.report(&error.message);
        }
    }

    fn report(&self, why: &str) {
        self.state.metrics.webhook_failures.inc();
        tracing::warn!("webhook {}: {why}", self.name);
    }

    async fn write<T: Send + 'static>(
        &self,
        command: impl FnMut(&mut Tx<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.state.in_background(|store| store.write(command)).await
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
        let (org, position) = (self.org.clone(), progress.cursor);
        let mut events =
            self.state.in_background(move |store| events_after(store, &org, position)).await?;
        while !events.is_empty() && !self.state.stopping.is_cancelled() {
            for event in events.iter().take_while(|_| !self.state.stopping.is_cancelled()) {
                if !webhook.wants(event) {
                    progress.cursor = event.cursor.position;
                    continue;
                }
                if let Err(failure) = post::post(&client, &webhook, event).await {
                    return self.fail(progress, failure).await;
                }
                (progress.cursor, progress.failures) = (event.cursor.position, 0);
                progress.last_delivery_at = Some(Timestamp::now());
                if !self.save(&progress, CLAIM).await? {
                    return Ok(());
                }
            }
            let (org, position) = (self.org.clone(), progress.cursor);
            events =
                self.state.in_background(move |store| events_after(store, &org, position)).await?;
        }
        self.save(&progress, SignedDuration::ZERO).await.map(drop)
    }

    async fn fail(&self, mut progress: DeliveryProgress, failure: PostFailure) -> Result<()> {
        self.report(&failure.why);
        progress.failures += 1;
        (progress.last_failure, progress.last_failure_at) =
            (Some(failure.why), Some(Timestamp::now()));
        progress.disabled_at = failure.is_gone.then(Timestamp::now);
        self.save(&progress, progress.pause().max(failure.retry_after)).await.map(drop)
    }
}
