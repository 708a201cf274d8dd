//! What all requests to one server share.

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use super::admission::{Admission, ServerLimits};
use super::metrics::Metrics;
use crate::error::Result;
use crate::store::Store;

pub struct ServerState {
    pub store: Arc<Store>,
    pub limits: ServerLimits,
    pub admission: Admission,
    pub metrics: Metrics,
    /// Cancelling it stops the server.
    pub stopping: CancellationToken,
}

impl ServerState {
    pub fn new(store: Arc<Store>, limits: ServerLimits) -> Arc<Self> {
        store.limit_connections(usize::from(limits.pool_size) + 1);
        let stopping = CancellationToken::new();
        let admission = Admission::new(limits, stopping.clone());
        Arc::new(Self { store, limits, admission, metrics: Metrics::new(), stopping })
    }

    /// Runs a query on the store itself, once it is admitted.
    pub async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let store = Arc::clone(&self.store);
        self.admission.run(None, async move { query(&store) }).await
    }
}
