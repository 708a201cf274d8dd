//! The one interface that the provider, the CLI and the server program against.

mod current_versions;
mod impact;
mod listing;
pub mod operations;
mod packages;
mod publication;
mod scoped;
mod upstream;

use reqwest::StatusCode;
use serde_json::Value;
use tokio::sync::OnceCell;
use uuid::Uuid;

pub use self::current_versions::CurrentVersions;
pub use self::impact::IncomingDefault;
use self::operations::{IdentifyStore, Operation};
pub use self::upstream::ServerRules;
use crate::api::wire::Wire;
use crate::api::{self, StoreIdentity};
use crate::client::{Client, Response};
use crate::engine::Engine;
use crate::error::{Code, Error, Result};

/// One organisation's catalogue, as one caller may use it. It has a method for each of the
/// [`operations`].
///
/// A method that takes a key is idempotent: the same key and arguments return the first answer
/// again, and the same key with other arguments is a conflict.
pub enum Orchestrator {
    Local(Engine),
    /// With the UUID of the server's store, once it has been asked. An upstream server has none.
    Remote(Client, OnceCell<Option<Uuid>>),
}

impl Orchestrator {
    pub fn remote(client: Client) -> Self {
        Self::Remote(client, OnceCell::new())
    }

    pub async fn store_uuid(&self) -> Result<Option<Uuid>> {
        match self {
            Self::Local(engine) => Ok(Some(engine.store_uuid())),
            Self::Remote(client, store) => {
                store.get_or_try_init(|| identify(client)).await.copied()
            }
        }
    }

    async fn call<O: Operation>(&self, operation: O) -> Result<O::Answer> {
        match self {
            Self::Local(engine) => operation.run(engine),
            Self::Remote(client, _) if self.store_uuid().await?.is_some() => {
                self.answer(&operation, client.send(&O::ROUTE, operation.to_wire()).await?).await
            }
            Self::Remote(client, _) => upstream::call(self, client, operation).await,
        }
    }

    /// Repeating a command that has no key is harmless, but fails if the first attempt got through.
    async fn answer<O: Operation>(&self, operation: &O, response: Response) -> Result<O::Answer> {
        if O::ROUTE.success == StatusCode::NO_CONTENT {
            return match response.check() {
                Err(error) if !response.is_repeat || error.code != Code::NotFound => Err(error),
                _ => serde_json::from_value(Value::Null).map_err(Error::internal),
            };
        }
        match response.read() {
            Err(error) if response.is_repeat && error.code.is_conflict() => {
                operation.find_effect(self).await?.ok_or(error)
            }
            outcome => outcome,
        }
    }
}

async fn identify(client: &Client) -> Result<Option<Uuid>> {
    let response = client.send(&IdentifyStore::ROUTE, Wire::default()).await?;
    if upstream::has_sent(&response) {
        return Ok(None);
    }
    let identity: StoreIdentity = response.read()?;
    if identity.api_revision < api::REVISION {
        return Err(Error::new(Code::Unavailable, "the server is older than this program").hint(
            "Nothing was changed. Ask whoever runs `octl serve` to upgrade it to this release.",
        ));
    }
    Ok(Some(identity.store_uuid))
}
