//! Posting the feed: in order and at least once for each endpoint, and from one server at a time.
//!
//! A server claims an endpoint in the store, and renews its claim with each delivery. If it dies,
//! the claim lapses, and any server goes on from the last delivery that was recorded.

mod delivery;
mod post;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use jiff::Timestamp;
use tokio::task::JoinHandle;

use self::delivery::{Delivery, events_after};
use super::ServerState;
use crate::domain::webhook::Webhook;
use crate::error::Result;
use crate::store::Store;

const POLL: Duration = Duration::from_millis(500);

/// Runs until the server stops, and its deliveries have been handed over.
pub async fn deliver(state: Arc<ServerState>) {
    let (mut running, mut is_failing) = (HashMap::<_, JoinHandle<()>>::new(), false);
    let look = async || {
        tokio::time::sleep(POLL).await;
        state.in_background(with_events_to_post).await
    };
    while let Some(due) = state.stopping.run_until_cancelled(look()).await {
        running.retain(|_, task| !task.is_finished());
        if let Err(error) = &due {
            state.metrics.webhook_failures.inc();
            if !is_failing {
                tracing::warn!("no webhook can be posted: {error}");
            }
        }
        is_failing = due.is_err();
        for Webhook { org_id, name, .. } in due.unwrap_or_default() {
            let delivery = Delivery::new(Arc::clone(&state), org_id.clone(), name.clone());
            running.entry((org_id, name)).or_insert_with(|| tokio::spawn(delivery.run()));
        }
    }
    let handed_over = futures_util::future::join_all(running.into_values());
    _ = tokio::time::timeout(post::TIME_LIMIT + POLL, handed_over).await;
}

/// Those that want none of the new events move past them together, in one write.
fn with_events_to_post(store: &Store) -> Result<Vec<Webhook>> {
    let behind = store.glance(|tx| tx.due_webhooks(Timestamp::now()))?;
    let mut due = Vec::new();
    for ((org, cursor), webhooks) in
        behind.into_iter().into_group_map_by(|it| (it.org_id.clone(), it.progress.cursor))
    {
        let events = events_after(store, &org, cursor)?;
        let (wanting, idle): (Vec<_>, Vec<_>) =
            webhooks.into_iter().partition(|it| events.iter().any(|event| it.wants(event)));
        if let Some(last) = events.last().filter(|_| !idle.is_empty()) {
            store.write(|tx| {
                idle.iter().try_for_each(|it| tx.pass_over_events(it, last.cursor.position))
            })?;
        }
        due.extend(wanting);
    }
    Ok(due)
}
