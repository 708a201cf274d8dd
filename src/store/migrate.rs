//! Brings a database to the current schema, or refuses it untouched.

use uuid::Uuid;

use super::cell::cells;
use super::{IfEmpty, Opened, Store, Tx};
use crate::error::{Code, Error, Result};

/// A store at schema version N has run the first N. Never edit one that has been released.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/0001_releases.sql"),
    include_str!("migrations/0002_tokens.sql"),
    include_str!("migrations/0003_environments.sql"),
];

pub fn run(store: &Store, if_empty: IfEmpty) -> Result<Opened> {
    let location = store.driver.location();
    let found = store.read(|tx| schema_version(tx, location))?;
    if found == 0 && if_empty == IfEmpty::Refuse {
        return Err(absent(location));
    }
    store.driver.claim()?;
    if found == MIGRATIONS.len() {
        return Ok(Opened::Existing);
    }
    store.write(|tx| {
        tx.lock("migrations")?;
        // Another process may have done the work while we waited.
        let found = schema_version(tx, location)?;
        if found == 0 {
            tx.script(
                "CREATE TABLE octl_store (uuid TEXT NOT NULL, schema_version BIGINT NOT NULL)",
            )?;
            tx.execute("INSERT INTO octl_store VALUES ($1, 0)", cells![Uuid::new_v4()])?;
        }
        for migration in &MIGRATIONS[found..] {
            tx.script(&migration.replace("{SERIAL}", tx.dialect().serial))?;
        }
        tx.execute("UPDATE octl_store SET schema_version = $1", cells![MIGRATIONS.len()])?;
        Ok(if found == 0 { Opened::New } else { Opened::Existing })
    })
}

pub fn absent(location: &str) -> Error {
    Error::new(Code::NotFound, format!("a store in {location} does not exist"))
        .hint("Set PO_DATABASE_URL to the store that you mean.")
}

fn schema_version(tx: &mut Tx<'_>, location: &str) -> Result<usize> {
    let tables: Vec<String> = tx.all(tx.dialect().list_tables, &[], |row| row.take())?;
    if tables.is_empty() {
        return Ok(0);
    }
    if !tables.iter().any(|table| table == "octl_store") {
        let message = format!("{location} holds another program's tables, such as {}", tables[0]);
        return Err(Error::new(Code::Unavailable, message).hint(
            "Nothing was changed. Point database_url at a new or empty database or schema.",
        ));
    }
    let found = tx.one("SELECT schema_version FROM octl_store", &[], |row| row.take())?;
    if found > MIGRATIONS.len() {
        let message = format!(
            "{location} has schema version {found}, but this release knows only up to {}",
            MIGRATIONS.len()
        );
        return Err(Error::new(Code::Unavailable, message)
            .hint("Nothing was changed. Upgrade the provider and octl to open it."));
    }
    Ok(found)
}
