//! What all requests to one server share.

use std::collections::{HashMap, hash_map};
use std::sync::{Arc, Mutex, PoisonError};

use jiff::Timestamp;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::admission::{Admission, ServerLimits};
use super::checksums::Checksums;
use super::issuers::Issuers;
use super::metrics::Metrics;
use super::shared_lookups::SharedLookups;
use crate::domain::access::Token;
use crate::engine::tokens;
use crate::error::{Error, Result};
use crate::store::Store;

pub struct ServerState {
    pub store: Arc<Store>,
    pub limits: ServerLimits,
    pub admission: Admission,
    pub checksums: Checksums,
    pub metrics: Metrics,
    pub issuers: Issuers,
    /// Cancelling it stops the server.
    pub stopping: CancellationToken,
    background: Arc<tokio::sync::Mutex<()>>,
    token_lookups: SharedLookups<Result<Token>>,
    /// The tokens whose use is being recorded.
    noted: Mutex<HashMap<Uuid, Timestamp>>,
}

impl ServerState {
    pub fn new(store: Arc<Store>, limits: ServerLimits) -> Arc<Self> {
        // /health and webhooks have one each.
        store.limit_connections(usize::from(limits.pool_size) + 2);
        let stopping = CancellationToken::new();
        let admission = Admission::new(limits, stopping.clone());
        Arc::new(Self {
            store,
            limits,
            admission,
            checksums: Checksums::default(),
            metrics: Metrics::new(),
            issuers: Issuers::default(),
            stopping,
            background: Arc::default(),
            token_lookups: SharedLookups::new(),
            noted: Mutex::default(),
        })
    }

    /// Runs a query on the store itself, once it is admitted.
    pub async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let store = Arc::clone(&self.store);
        self.admission.run(None, async move { query(&store) }).await
    }

    /// The same for a write, which takes turns with others of the same `subject`.
    pub async fn command<T: Send + 'static>(
        &self,
        subject: String,
        command: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let store = Arc::clone(&self.store);
        self.admission.run(Some(vec![subject]), async move { command(&store) }).await
    }

    /// For the server's own work, which no crowd of requests may hold up, and which goes on while it stops.
    pub async fn in_background<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (store, turn) =
            (Arc::clone(&self.store), Arc::clone(&self.background).lock_owned().await);
        let thread = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work(&store)
        });
        thread.await.map_err(Error::internal)?
    }

    pub async fn authenticate(&self, secret: String) -> Result<Token> {
        let key = tokens::hash(&secret);
        let look_up = self.query(move |store| tokens::authenticate(store, &secret));
        self.token_lookups.answer(key, look_up).await
    }

    /// Records when a token was last used: at most once a minute, and without holding up its request.
    pub fn note_use(self: &Arc<Self>, token: &Token) {
        let now = Timestamp::now();
        let is_recent = |at: &Timestamp| now.duration_since(*at).as_secs() < 60;
        if token.last_used_at.as_ref().is_some_and(is_recent) {
            return;
        }
        let mut noted = self.noted.lock().unwrap_or_else(PoisonError::into_inner);
        noted.retain(|_, at| is_recent(at));
        if let hash_map::Entry::Vacant(place) = noted.entry(token.actor) {
            place.insert(now);
            let (state, token) = (Arc::clone(self), token.clone());
            let note = move |store: &Store| store.write(|tx| tx.note_token_use(&token, now));
            tokio::spawn(async move { state.command("the use of tokens".into(), note).await });
        }
    }
}
