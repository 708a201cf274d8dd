//! The lifecycle rules, run against a store.
//!
//! Each command is one transaction: authorise, replay, load, decide, then write the state, its
//! events and the receipt together.

mod archiving;
pub mod audit;
mod bulk;
mod catalogue;
mod deployments;
mod dispatch;
mod environments;
mod feed;
mod groupings;
mod history;
mod overview;
mod pins;
mod providers;
mod publishing;
mod registry;
mod releases;
mod resolution;
mod resource_types;
mod rollback;
mod seen;
pub mod sessions;
mod sources;
mod support;
pub mod tokens;
mod transitions;
mod verdicts;
pub mod webhooks;

use std::sync::Arc;

use jiff::{Timestamp, Unit};

use crate::domain::access::{Caller, Permission};
use crate::domain::{IdempotencyKey, Loadable, OrgId, Storable};
use crate::error::{Code, Error, Result};
use crate::store::{ReceiptId, Store, Tx};

pub use self::seen::{Seen, SeenFact};

/// One caller's handle on one organisation. Cheap to make.
pub struct Engine {
    store: Arc<Store>,
    org: OrgId,
    caller: Caller,
    /// What a command is refused without, unless it is a replay.
    seen: Option<Seen>,
}

/// One database transaction, with who runs it and when.
struct UnitOfWork<'a, 'db> {
    tx: &'a mut Tx<'db>,
    org: &'a OrgId,
    caller: &'a Caller,
    now: Timestamp,
    seen: Option<&'a Seen>,
}

/// A command that carries an idempotency key.
struct KeyedCommand<'a> {
    id: ReceiptId<'a>,
    fingerprint: String,
}

impl Engine {
    pub fn new(store: Arc<Store>, org: OrgId, caller: Caller) -> Self {
        Self { store, org, caller, seen: None }
    }

    pub fn org(&self) -> &OrgId {
        &self.org
    }

    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    fn work<'a, 'db>(&'a self, tx: &'a mut Tx<'db>) -> UnitOfWork<'a, 'db> {
        UnitOfWork {
            tx,
            org: &self.org,
            caller: &self.caller,
            now: now(),
            seen: self.seen.as_ref(),
        }
    }

    fn authorise(&self, needed: impl IntoIterator<Item = Permission>) -> Result<&Self> {
        let needed = Vec::from_iter(needed);
        let granted = needed.iter().try_for_each(|permission| self.caller.require(*permission));
        granted.map_err(|error| error.detail("needed_permissions", &needed))?;
        Ok(self)
    }

    fn read<T>(&self, query: impl Fn(&mut UnitOfWork<'_, '_>) -> Result<T>) -> Result<T> {
        self.store.read(|tx| query(&mut self.work(tx)))
    }

    fn write<T>(&self, command: impl Fn(&mut UnitOfWork<'_, '_>) -> Result<T>) -> Result<T> {
        self.store.write(|tx| command(&mut self.work(tx)))
    }

    fn keyed<'a>(
        &'a self,
        scope: String,
        key: &'a IdempotencyKey,
        body: &impl Storable,
    ) -> KeyedCommand<'a> {
        KeyedCommand {
            id: ReceiptId { org: &self.org, scope, key },
            fingerprint: body.fingerprint(),
        }
    }

    fn write_once<T>(
        &self,
        keyed: KeyedCommand<'_>,
        command: impl Fn(&mut UnitOfWork<'_, '_>) -> Result<T>,
    ) -> Result<T>
    where
        T: Loadable,
    {
        self.write(|work| work.once(&keyed, |work| command(work)))
    }
}

impl UnitOfWork<'_, '_> {
    /// Runs `command` unless its receipt is there. A failure stores nothing, so its key stays free.
    fn once<T>(
        &mut self,
        keyed: &KeyedCommand<'_>,
        command: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T>
    where
        T: Loadable,
    {
        self.tx.lock_receipt(&keyed.id)?;
        if let Some(response) = keyed.replay(self.tx)? {
            tracing::debug!("replaying {}", keyed.id.scope);
            return Ok(response);
        }
        tracing::debug!("running {}", keyed.id.scope);
        self.check_seen()?;
        let response = command(self)?;
        self.tx.add_receipt(&keyed.id, &keyed.fingerprint, &response, self.now)?;
        Ok(response)
    }
}

/// In microseconds, which every client's RFC 3339 parser takes.
fn now() -> Timestamp {
    let now = Timestamp::now();
    now.round(Unit::Microsecond).unwrap_or(now)
}

impl KeyedCommand<'_> {
    fn replay<T: Loadable>(&self, tx: &mut Tx<'_>) -> Result<Option<T>> {
        match tx.receipt(&self.id)? {
            Some((fingerprint, _)) if fingerprint != self.fingerprint => {
                let message =
                    format!("the idempotency key {} belongs to another request", self.id.key);
                Err(Error::new(Code::KeyReused, message)
                    .hint("Repeat the first request unchanged, or use a new key for this one."))
            }
            receipt => Ok(receipt.map(|(_, response)| response)),
        }
    }
}
