//! Whether the database answers, found out in bounded time however many ask.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use crate::error::{Code, Error, Result};
use crate::store::Store;

const PATIENCE: Duration = Duration::from_millis(1500);

#[derive(Clone)]
pub struct Health {
    store: Arc<Store>,
    /// It is locked while a probe runs.
    last: Arc<Mutex<Option<Probe>>>,
}

struct Probe {
    ended: Instant,
    outcome: Result<()>,
}

impl Health {
    pub fn new(store: Arc<Store>) -> Self {
        Self { store, last: Arc::default() }
    }

    /// Everybody who waits for a probe shares its result.
    pub async fn check(self) -> Result<()> {
        let asked = Instant::now();
        let probe = async {
            let mut last = self.last.lock_owned().await;
            if let Some(probe) = last.as_ref().filter(|it| it.ended > asked) {
                return probe.outcome.clone();
            }
            let probe = tokio::task::spawn_blocking(move || {
                let outcome = self.store.ping();
                last.insert(Probe { ended: Instant::now(), outcome }).outcome.clone()
            });
            probe.await.map_err(Error::internal)?
        };
        let late = |_| Err(Error::new(Code::Unavailable, "the database did not answer in time"));
        tokio::time::timeout(PATIENCE, probe).await.unwrap_or_else(late)
    }
}
