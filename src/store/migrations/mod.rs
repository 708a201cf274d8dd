//! Brings a database to the current schema, or refuses it untouched.
//!
//! A backfill reads and writes rows as they were at its own schema version. So it uses no query and
//! no type from the rest of the crate, which move on.

mod backfill_0005;
mod backfill_0007;
mod backfill_0008;
mod backfill_0013;

use std::path::PathBuf;

use uuid::Uuid;

use super::cell::cells;
use super::{OpenMode, Opened, Store, Tx};
use crate::error::{Code, Error, Result};

#[derive(Clone, Copy)]
pub struct Migration {
    pub sql: &'static str,
    /// Fills new tables from old rows, where SQL that both databases share cannot.
    pub backfill: Option<fn(&mut Tx<'_>) -> Result<()>>,
}

impl Migration {
    pub const fn new(sql: &'static str) -> Self {
        Self { sql, backfill: None }
    }
}

/// A store at schema version N has run the first N. Never edit one that has been released.
pub const MIGRATIONS: &[Migration] = &[
    Migration::new(include_str!("0001_releases.sql")),
    Migration::new(include_str!("0002_tokens.sql")),
    Migration::new(include_str!("0003_environments.sql")),
    Migration::new(include_str!("0004_support.sql")),
    Migration {
        backfill: Some(backfill_0005::run),
        ..Migration::new(include_str!("0005_sources.sql"))
    },
    Migration::new(include_str!("0006_registry.sql")),
    Migration {
        backfill: Some(backfill_0007::run),
        ..Migration::new(include_str!("0007_feed.sql"))
    },
    Migration {
        backfill: Some(backfill_0008::run),
        ..Migration::new(include_str!("0008_causes.sql"))
    },
    Migration::new(include_str!("0009_packages.sql")),
    Migration::new(include_str!("0010_evidence.sql")),
    Migration::new(include_str!("0011_scans.sql")),
    Migration::new(include_str!("0012_sign_in.sql")),
    Migration {
        backfill: Some(backfill_0013::run),
        ..Migration::new(include_str!("0013_sort_keys.sql"))
    },
    Migration::new(include_str!("0014_republished.sql")),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Migrated {
    pub from: usize,
    pub to: usize,
    pub copy: Option<PathBuf>,
}

pub fn run(store: &Store, known: &[Migration], mode: OpenMode) -> Result<Opened> {
    let location = store.driver.location();
    let found = store.read(|tx| usable_version(tx, known.len(), location))?;
    let to = match mode {
        _ if found == 0 && !mode.sets_up() => return Err(absent(location)),
        OpenMode::AsItIs => return Ok(Opened::Existing),
        OpenMode::SetUpAt(version) => version,
        OpenMode::SetUp | OpenMode::Existing => known.len(),
    };
    store.driver.claim()?;
    if found >= to {
        return Ok(Opened::Existing);
    }
    store.write(|tx| {
        tx.lock("migrations")?;
        // Another process may have done the work while we waited.
        let from = usable_version(tx, known.len(), location)?;
        if from >= to {
            return Ok(Opened::Existing);
        }
        let copy = if from == 0 {
            tx.script(
                "CREATE TABLE octl_store (uuid TEXT NOT NULL, schema_version BIGINT NOT NULL)",
            )?;
            tx.execute("INSERT INTO octl_store VALUES ($1, 0)", cells![Uuid::new_v4()])?;
            None
        } else {
            store.driver.copy_aside(from)?
        };
        for migration in &known[from..to] {
            let dialect = tx.dialect();
            let sql =
                migration.sql.replace("{SERIAL}", dialect.serial).replace("{BLOB}", dialect.blob);
            tx.script(&sql.replace("{BYTEWISE}", dialect.bytewise))?;
            migration.backfill.map_or(Ok(()), |backfill| backfill(tx))?;
        }
        tx.execute("UPDATE octl_store SET schema_version = $1", cells![to])?;
        Ok(if from == 0 { Opened::New } else { Opened::Migrated(Migrated { from, to, copy }) })
    })
}

pub fn absent(location: &str) -> Error {
    Error::new(Code::NotFound, format!("a store in {location} does not exist"))
        .hint("Set PO_DATABASE_URL to the store that you mean.")
}

impl Tx<'_> {
    pub(super) fn tables(&mut self) -> Result<Vec<String>> {
        self.all(self.dialect().list_tables, &[], |row| row.take())
    }

    pub(super) fn schema_version(&mut self) -> Result<usize> {
        self.one("SELECT schema_version FROM octl_store", &[], |row| row.take())
    }
}

/// 0 for an empty database.
fn usable_version(tx: &mut Tx<'_>, known: usize, location: &str) -> Result<usize> {
    let tables = tx.tables()?;
    if tables.is_empty() {
        return Ok(0);
    }
    if !tables.iter().any(|table| table == "octl_store") {
        let message = format!("{location} holds another program's tables, such as {}", tables[0]);
        return Err(Error::new(Code::Unavailable, message).hint(
            "Nothing was changed. Point database_url at a new or empty database or schema.",
        ));
    }
    let found = tx.schema_version()?;
    if found <= known {
        return Ok(found);
    }
    let message =
        format!("{location} has schema version {found}, but this release knows only up to {known}");
    Err(Error::new(Code::Unavailable, message)
        .hint("Nothing was changed. Upgrade the provider and octl to open it."))
}

#[cfg(test)]
mod tests;
