//! The lifecycle rules, run against a store.
//!
//! Each command is one transaction: authorise, replay, load, decide, then write the state, its
//! events and the receipt together.

mod archiving;
pub mod audit;
mod bulk;
mod catalogue;
mod definitions;
mod deployments;
mod environments;
mod feed;
mod groupings;
mod history;
mod holdings;
pub mod logins;
mod overview;
mod packages;
mod pins;
mod preconditions;
mod providers;
mod publishing;
mod registry;
mod releases;
mod resolution;
mod resource_types;
mod rollback;
mod scans;
pub mod sessions;
mod shared_code;
mod sources;
mod support;
pub mod tokens;
mod transitions;
pub mod trusts;
pub mod webhooks;

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use jiff::{Timestamp, Unit};
use uuid::Uuid;

use crate::domain::access::{Caller, Permission, PermissionKind, Requirement, Scope};
use crate::domain::{IdempotencyKey, Loadable, OrgId, Slug, Storable};
use crate::error::{Code, Error, Result};
use crate::store::{ReceiptId, Store, Tx};

pub use self::catalogue::creation_scope;
pub use self::preconditions::{Precondition, Preconditions};

/// One caller's handle on one organisation. Cheap to make.
#[derive(Clone)]
pub struct Engine {
    store: Arc<Store>,
    org: OrgId,
    caller: Caller,
    /// What a command is refused without, unless it is a replay.
    preconditions: Option<Preconditions>,
}

/// An engine whose caller has met a requirement. Only this opens a transaction for other modules.
pub struct Authorised<'a> {
    engine: &'a Engine,
    requirement: Requirement,
}

/// One database transaction, with who runs it and when.
pub struct UnitOfWork<'a, 'db> {
    tx: &'a mut Tx<'db>,
    org: &'a OrgId,
    caller: &'a Caller,
    /// What the caller has met. It must also hold for each module that is changed.
    requirement: &'a Requirement,
    now: Timestamp,
    preconditions: Option<&'a Preconditions>,
    /// What finds the recorded calls that this command's new versions may identify.
    published_keys: BTreeSet<String>,
}

/// Where the answer to a command with an idempotency key is kept, and which command that is.
pub struct Receipt<'a> {
    id: ReceiptId<'a>,
    fingerprint: String,
}

impl Engine {
    pub fn new(store: Arc<Store>, org: OrgId, caller: Caller) -> Self {
        Self { store, org, caller, preconditions: None }
    }

    pub fn org(&self) -> &OrgId {
        &self.org
    }

    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    pub fn store_uuid(&self) -> Uuid {
        self.store.uuid()
    }

    pub fn require(&self, requirement: Requirement) -> Result<Authorised<'_>> {
        self.caller.meet(&requirement)?;
        Ok(Authorised { engine: self, requirement })
    }

    fn authorise(&self, needed: impl IntoIterator<Item = Permission>) -> Result<Authorised<'_>> {
        self.require(Requirement::Everywhere(Vec::from_iter(needed)))
    }
}

impl Deref for Authorised<'_> {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        self.engine
    }
}

impl<'a> Authorised<'a> {
    fn work<'w, 'db>(&'w self, tx: &'w mut Tx<'db>) -> UnitOfWork<'w, 'db> {
        UnitOfWork {
            tx,
            org: &self.org,
            caller: &self.caller,
            requirement: &self.requirement,
            now: now(),
            preconditions: self.preconditions.as_ref(),
            published_keys: BTreeSet::new(),
        }
    }

    pub fn read<T>(&self, query: impl Fn(&mut UnitOfWork<'_, '_>) -> Result<T>) -> Result<T> {
        self.store.read(|tx| query(&mut self.work(tx)))
    }

    /// For a quick query that is one statement, or needs no snapshot.
    pub fn glance<T>(&self, query: impl Fn(&mut UnitOfWork<'_, '_>) -> Result<T>) -> Result<T> {
        self.store.glance(|tx| query(&mut self.work(tx)))
    }

    pub fn write<T>(&self, command: impl Fn(&mut UnitOfWork<'_, '_>) -> Result<T>) -> Result<T> {
        self.store.write(|tx| {
            let mut work = self.work(tx);
            let answer = command(&mut work)?;
            work.identify_recorded_calls()?;
            Ok(answer)
        })
    }

    /// A key means something only within its `scope`. Stores hold scopes, so never respell one.
    pub fn receipt(
        &self,
        scope: String,
        key: &'a IdempotencyKey,
        body: &impl Storable,
    ) -> Receipt<'a> {
        Receipt {
            id: ReceiptId { org: &self.engine.org, scope, key },
            fingerprint: body.fingerprint(),
        }
    }

    pub fn write_once<T: Loadable>(
        &self,
        receipt: Receipt<'_>,
        command: impl Fn(&mut UnitOfWork<'_, '_>) -> Result<T>,
    ) -> Result<T> {
        self.write(|work| work.once(&receipt, |work| command(work)))
    }
}

impl UnitOfWork<'_, '_> {
    /// For a change of `module`, or of its pin in `place`.
    fn require_change(&self, module: &Slug, place: Option<Scope>) -> Result<()> {
        let all = self.requirement.permissions();
        let changes = |it: &Permission| it.kind() != PermissionKind::Reads;
        for needed in all.iter().filter(|it| changes(it) || !all.iter().any(changes)) {
            self.caller.require_on(*needed, module, place.clone())?;
        }
        Ok(())
    }

    /// Runs `command` unless its receipt is there. A failure stores nothing, so its key stays free.
    pub fn once<T: Loadable>(
        &mut self,
        receipt: &Receipt<'_>,
        command: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.tx.lock_receipt(&receipt.id)?;
        if let Some(answer) = self.replay(receipt)? {
            tracing::debug!("replaying {}", receipt.id.scope);
            return Ok(answer);
        }
        tracing::debug!("running {}", receipt.id.scope);
        self.check_preconditions()?;
        let answer = command(self)?;
        self.tx.add_receipt(&receipt.id, &receipt.fingerprint, &answer, self.now)?;
        Ok(answer)
    }

    /// The answer that the command had, if it has run.
    pub fn replay<T: Loadable>(&mut self, receipt: &Receipt<'_>) -> Result<Option<T>> {
        match self.tx.receipt(&receipt.id)? {
            Some((fingerprint, _)) if fingerprint != receipt.fingerprint => {
                let message =
                    format!("the idempotency key {} belongs to another request", receipt.id.key);
                Err(Error::new(Code::KeyReused, message)
                    .hint("Repeat the first request unchanged, or use a new key for this one."))
            }
            found => Ok(found.map(|(_, answer)| answer)),
        }
    }
}

/// In microseconds, which every client's RFC 3339 parser takes.
fn now() -> Timestamp {
    let now = Timestamp::now();
    now.round(Unit::Microsecond).unwrap_or(now)
}
