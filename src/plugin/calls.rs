//! Running one call. A panic, a failure without a diagnostic, or Ctrl-C becomes an error for the CLI.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tf_provider::Diagnostics;
use tokio_util::sync::CancellationToken;

use super::value::{self, bug, fail};
use super::{Registry, proto};

pub type CallResult<T> = (Option<T>, Vec<proto::Diagnostic>);

/// After Ctrl-C, a change under way gets this long to finish and reach the state.
pub const TIME_TO_FINISH: Duration = Duration::from_secs(10);

pub struct Service {
    pub registry: Arc<Registry>,
    pub stop: CancellationToken,
}

impl Service {
    pub fn new(registry: Arc<Registry>) -> Self {
        Self { registry, stop: CancellationToken::new() }
    }

    /// For calls that change nothing, and so can be dropped at once.
    pub async fn ask<T, F>(&self, call: F) -> CallResult<T>
    where
        T: Send + 'static,
        F: for<'a> FnOnce(&'a Registry, &'a mut Diagnostics) -> BoxFuture<'a, Option<T>>
            + Send
            + 'static,
    {
        self.guard(Duration::ZERO, call).await
    }

    /// No result always comes with an error, so the CLI never mistakes it for success.
    pub async fn guard<T, F>(&self, patience: Duration, call: F) -> CallResult<T>
    where
        T: Send + 'static,
        F: for<'a> FnOnce(&'a Registry, &'a mut Diagnostics) -> BoxFuture<'a, Option<T>>
            + Send
            + 'static,
    {
        let registry = Arc::clone(&self.registry);
        let mut task = tokio::spawn(async move {
            let mut diags = Diagnostics::default();
            (call(&registry, &mut diags).await, diags)
        });
        let stopped = async {
            self.stop.cancelled().await;
            tokio::time::sleep(patience).await;
        };
        let mut diags = Diagnostics::default();
        let result = tokio::select! {
            biased;
            joined = &mut task => match joined {
                Ok((None, reported)) if reported.errors.is_empty() => bug(&mut diags, "failed without saying why"),
                Ok((result, reported)) => {
                    diags = reported;
                    result
                }
                Err(panic) => bug(&mut diags, &format!("crashed ({panic})")),
            },
            () = stopped => {
                task.abort();
                let detail = "Nothing is half-written. Run the command again: whatever was \
                              completed is reused.";
                fail(&mut diags, "Interrupted", detail.into())
            }
        };
        (result, value::diagnostics(diags))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn service() -> Service {
        Service::new(Arc::new(crate::provider::registry()))
    }

    #[tokio::test]
    async fn a_panic_or_a_silent_failure_becomes_a_diagnostic() {
        let service = service();
        let (_, crashed) = service.ask::<(), _>(|_, _| Box::pin(async { panic!("boom") })).await;
        assert!(
            crashed[0].detail.contains("boom") && crashed[0].detail.contains("bug in the provider")
        );
        let (_, silent) = service.ask::<(), _>(|_, _| Box::pin(async { None })).await;
        assert!(silent[0].detail.contains("without saying why"));
        assert_eq!(service.ask(|_, _| Box::pin(async { Some(1) })).await, (Some(1), vec![]));
    }

    #[tokio::test]
    async fn a_stop_ends_reads_but_lets_changes_finish() {
        let service = service();
        service.stop.cancel();
        let (_, read) = service.ask::<(), _>(|_, _| Box::pin(std::future::pending())).await;
        assert_eq!(read[0].summary, "Interrupted");
        let change = service.guard(TIME_TO_FINISH, |_, _| {
            Box::pin(async {
                tokio::time::sleep(Duration::from_millis(20)).await;
                Some(())
            })
        });
        assert_eq!(change.await, (Some(()), vec![]));
    }
}
