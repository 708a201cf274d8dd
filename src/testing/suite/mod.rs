//! How every [`Orchestrator`](crate::orchestrator::Orchestrator) must behave.

/// Runs each listed `async fn(World)` on every backend.
macro_rules! on_every_backend {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            use crate::testing::suite::world::World;

            #[tokio::test(flavor = "multi_thread")]
            async fn sqlite() {
                super::$test(World::sqlite()).await;
            }

            #[tokio::test(flavor = "multi_thread")]
            async fn postgres() {
                super::$test(World::postgres()).await;
            }

            #[tokio::test(flavor = "multi_thread")]
            async fn http() {
                super::$test(World::http()).await;
            }
        }
    )+};
}

mod catalogue;
mod causes;
mod environments;
mod evidence;
mod feed;
pub mod fleet;
mod history;
mod idempotency;
mod lifecycle;
mod model;
mod packages;
mod publishing;
mod releases;
mod rollback;
mod support;
pub mod world;
