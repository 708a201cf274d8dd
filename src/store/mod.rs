//! Migrations and queries. The store knows rows, not rules.
//!
//! Queries are methods of [`Tx`], written once in the SQL that every database shares. A [`Driver`]
//! supplies the little that differs.

mod catalogue;
mod cell;
mod environments;
mod events;
mod feed;
mod groupings;
mod holdings;
mod maintenance;
mod migrations;
mod overview;
mod packages;
mod pins;
mod postgres;
mod providers;
mod receipts;
mod resource_types;
mod scans;
mod sessions;
mod sort_key;
mod sources;
mod sqlite;
mod support;
mod tokens;
mod trusts;
mod tx;
mod versions;
mod webhooks;

use std::path::Path;
use std::time::Duration;

use uuid::Uuid;

use self::tx::{Access, Driver};
use crate::error::{Code, Result};

pub use catalogue::{CatalogueEvent, CatalogueSubject, ModuleRow};
pub use environments::EnvironmentRow;
pub use events::NewEvent;
pub use groupings::Grouping;
pub use holdings::HeldRows;
pub use migrations::Migrated;
pub use packages::{CompressedChunk, damaged_package};
pub use postgres::PostgresAddress;
pub use receipts::ReceiptId;
pub use scans::SourceRow;
pub use sessions::LoginCode;
pub use sqlite::network_file_system;
pub use tx::{PoolUse, Tx};

pub struct Store {
    driver: Box<dyn Driver>,
    uuid: Uuid,
}

/// What opening a store had to do to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opened {
    New,
    Existing,
    Migrated(Migrated),
}

#[derive(Clone, Copy, PartialEq)]
pub enum OpenMode {
    /// Sets up an empty database, and migrates an older store.
    SetUp,
    /// Refuses an empty database, for work to which a new store could only give wrong answers.
    Existing,
    /// Nor does it migrate. Such a store is good only for being copied.
    AsItIs,
    /// Sets it up at this schema version, to take a copy.
    SetUpAt(usize),
}

impl OpenMode {
    fn sets_up(self) -> bool {
        matches!(self, Self::SetUp | Self::SetUpAt(_))
    }
}

impl Store {
    pub fn sqlite(path: &Path, mode: OpenMode) -> Result<(Self, Opened)> {
        blocking(|| Self::open(Box::new(sqlite::Sqlite::open(path, mode)?), mode))
    }

    pub fn postgres(address: &PostgresAddress, mode: OpenMode) -> Result<(Self, Opened)> {
        blocking(|| Self::open(Box::new(postgres::Postgres::open(address)?), mode))
    }

    fn open(driver: Box<dyn Driver>, mode: OpenMode) -> Result<(Self, Opened)> {
        let mut store = Self { driver, uuid: Uuid::nil() };
        let opened = migrations::run(&store, migrations::MIGRATIONS, mode)?;
        store.uuid =
            store.read(|tx| tx.one("SELECT uuid FROM octl_store", &[], |row| row.take()))?;
        Ok((store, opened))
    }

    pub fn uuid(&self) -> Uuid {
        self.uuid
    }

    pub fn limit_connections(&self, limit: usize) {
        self.driver.limit_connections(limit);
    }

    pub fn pool_use(&self) -> PoolUse {
        self.driver.pool_use()
    }

    /// Fails unless the database answers.
    pub fn ping(&self) -> Result<()> {
        self.glance(|tx| tx.execute("SELECT uuid FROM octl_store", &[]))
    }

    /// Runs `body` on one consistent snapshot.
    pub fn read<T>(&self, body: impl FnMut(&mut Tx<'_>) -> Result<T>) -> Result<T> {
        self.transaction(Access::Read, body)
    }

    /// For quick reads that need no snapshot: each query sees the store as it is then.
    pub fn glance<T>(&self, body: impl FnMut(&mut Tx<'_>) -> Result<T>) -> Result<T> {
        self.transaction(Access::Glance, body)
    }

    /// Commits all that `body` wrote, or nothing if it fails. It may run more than once, so it
    /// must touch only the database.
    pub fn write<T>(&self, body: impl FnMut(&mut Tx<'_>) -> Result<T>) -> Result<T> {
        self.transaction(Access::Write, body)
    }

    fn transaction<T>(
        &self,
        access: Access,
        mut body: impl FnMut(&mut Tx<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut outcome = None;
        self.commit_with_retries(access, &mut |tx| body(tx).map(|it| outcome = Some(it)))?;
        Ok(outcome.expect("a body that is committed has run"))
    }

    /// Not generic, or it would be compiled again for each query.
    fn commit_with_retries(
        &self,
        access: Access,
        body: &mut dyn FnMut(&mut Tx<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut attempt = || {
            let mut tx = Tx::begin(&*self.driver, access)?;
            body(&mut tx)?;
            tx.write_feed()?;
            tx.commit()
        };
        blocking(|| {
            for pause in [1, 5, 25, 100, 400] {
                match attempt() {
                    Err(error) if error.code == Code::Contended => {
                        tracing::debug!("retrying a transaction: {error}");
                        std::thread::sleep(Duration::from_millis(pause));
                    }
                    outcome => return outcome,
                }
            }
            attempt()
        })
    }
}

/// Database work blocks its thread. That keeps the engine plain synchronous code, and means that a
/// dropped future can never abandon a transaction half-way.
fn blocking<T>(work: impl FnOnce() -> T) -> T {
    tokio::task::block_in_place(work)
}

#[cfg(test)]
mod tests;
