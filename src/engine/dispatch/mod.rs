//! The engine as an `Orchestrator`: each operation's permissions and idempotency scope.

mod environments;
mod releases;
