//! Work that blocks is limited and queued, so that the server itself always has a thread to answer.
//!
//! Reads and writes have slots and queues of their own. A writer first waits for its turn at the
//! module or environment that it changes, holding no slot, thread or connection meanwhile.

use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::{OwnedMutexGuard, OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use super::named_locks::NamedLocks;
use crate::error::{Code, Error, Result};

/// In the details of the refusal of a request that was never started.
pub const OVERLOADED: &str = "overloaded";

/// Bodies up to this size are bounded by the number of connections alone.
pub const SMALL_BODY_BYTES: usize = 16 << 10;
const LARGE_BODIES_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct ServerLimits {
    /// Database connections for requests: half for reads, half for writes. /health and webhooks have one more each
    #[arg(long, value_name = "N", default_value_t = Self::USUAL.pool_size, value_parser = clap::value_parser!(u16).range(2..=256))]
    pub pool_size: u16,
    /// Reads that may wait for a connection, and as many writes. The rest get 503
    #[arg(long, value_name = "N", default_value_t = Self::USUAL.queue_size, value_parser = clap::value_parser!(u16).range(4..))]
    pub queue_size: u16,
    /// How long a request may wait in the queue before it gets 503
    #[arg(long, value_name = "SECONDS", default_value_t = Self::USUAL.queue_timeout, value_parser = clap::value_parser!(u64).range(1..=25))]
    pub queue_timeout: u64,
    /// Client connections at once. It is lowered to fit the limit on open files
    #[arg(long, value_name = "N", default_value_t = Self::USUAL.max_connections, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_connections: u32,
}

impl ServerLimits {
    pub const USUAL: Self =
        Self { pool_size: 16, queue_size: 4096, queue_timeout: 10, max_connections: 10_000 };
}

pub struct Admission {
    pub reads: Lane,
    pub writes: Lane,
    turns: NamedLocks<()>,
    body_bytes: Arc<Semaphore>,
    limits: ServerLimits,
    stopping: CancellationToken,
}

pub struct Lane {
    slots: Arc<Semaphore>,
    places: Semaphore,
    pub slot_count: usize,
    place_count: usize,
}

impl Lane {
    fn new(slot_count: usize, place_count: usize) -> Self {
        Self {
            slots: Arc::new(Semaphore::new(slot_count)),
            places: Semaphore::new(place_count),
            slot_count,
            place_count,
        }
    }

    pub fn running(&self) -> usize {
        self.slot_count - self.slots.available_permits()
    }

    pub fn waiting(&self) -> usize {
        self.place_count - self.places.available_permits()
    }
}

fn refusal(why: &str) -> Error {
    Error::new(Code::Unavailable, format!("the server is busy: {why}"))
        .hint("Nothing was done. Try again in a moment.")
        .detail(OVERLOADED, true)
}

impl Admission {
    /// Once `stopping` is cancelled, whatever still waits is refused.
    pub fn new(limits: ServerLimits, stopping: CancellationToken) -> Self {
        let (pool, queue) = (usize::from(limits.pool_size), usize::from(limits.queue_size));
        Self {
            reads: Lane::new(pool - pool / 2, queue),
            writes: Lane::new(pool / 2, queue),
            turns: NamedLocks::default(),
            body_bytes: Arc::new(Semaphore::new(LARGE_BODIES_BYTES)),
            limits,
            stopping,
        }
    }

    /// Memory for a request's body, for as long as the result is kept.
    pub async fn room_for_body(&self, bytes: usize) -> Result<Option<OwnedSemaphorePermit>> {
        if bytes <= SMALL_BODY_BYTES {
            return Ok(None);
        }
        let room =
            Arc::clone(&self.body_bytes).acquire_many_owned(bytes.try_into().unwrap_or(u32::MAX));
        self.wait_for(async { Ok(room.await.ok()) }).await
    }

    /// A write names the `subjects` that it will lock; a read has `None`.
    pub async fn run<T: Send + 'static>(
        &self,
        subjects: Option<Vec<String>>,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        let lane = if subjects.is_some() { &self.writes } else { &self.reads };
        let place = lane.places.try_acquire().map_err(|_| refusal("its queue is full"))?;
        let admitted = self
            .wait_for(async {
                let turns = self.turns_at(subjects.unwrap_or_default()).await?;
                Ok((turns, Arc::clone(&lane.slots).acquire_owned().await))
            })
            .await?;
        drop(place);

        // The thread keeps its slot to the end, even if the client has left by then.
        let (runtime, work) = (Handle::current(), work.in_current_span());
        let thread = tokio::task::spawn_blocking(move || {
            let _admitted = admitted;
            runtime.block_on(work)
        });
        thread.await.map_err(Error::internal)?
    }

    /// In order, so that two writers never wait for each other.
    async fn turns_at(&self, mut subjects: Vec<String>) -> Result<Vec<OwnedMutexGuard<()>>> {
        subjects.sort();
        subjects.dedup();
        let mut held = Vec::new();
        for subject in subjects {
            let turn = self.turns.get(subject);
            if Arc::strong_count(&turn) > usize::from(self.limits.queue_size) / 4 + 1 {
                return Err(refusal("too many requests are waiting to change the same thing"));
            }
            held.push(turn.lock_owned().await);
        }
        Ok(held)
    }

    async fn wait_for<T>(&self, admitted: impl Future<Output = Result<T>>) -> Result<T> {
        tokio::select! {
            biased;
            admitted = admitted => admitted,
            () = tokio::time::sleep(Duration::from_secs(self.limits.queue_timeout)) => Err(refusal("the request waited too long for its turn")),
            () = self.stopping.cancelled() => Err(refusal("it is stopping")),
        }
    }
}
