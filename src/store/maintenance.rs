//! Whole-store operations: copying every row, and asking the database to check itself.

use super::cell::{Cell, cells};
use super::tx::tuple;
use super::{Store, Tx};
use crate::error::{Code, Error, Result};

/// Every table of any schema version with its primary key, each after the tables that it refers to.
const TABLES: &[(&str, &[&str])] = &[
    ("resource_types", &["org", "id"]),
    ("module_providers", &["org", "name"]),
    ("modules", &["uuid"]),
    ("catalogue_events", SERIAL),
    ("versions", SERIAL),
    ("version_contents", &["version_uuid"]),
    ("types_in_history", &["org", "id"]),
    ("providers_in_history", &["org", "name"]),
    ("version_events", SERIAL),
    ("receipts", &["org", "scope", "idempotency_key"]),
    ("tokens", &["org", "name"]),
    ("projects", &["org", "id"]),
    ("environment_types", &["org", "id"]),
    ("environments", &["uuid"]),
    ("deployments", SERIAL),
    ("deployed_versions", &["deployment_id", "module_uuid", "version_uuid"]),
    ("pins", SERIAL),
    ("pin_events", SERIAL),
    ("support_lines", &["module_uuid", "line"]),
    ("version_sources", &["version_uuid"]),
    ("signing_keys", &["purpose"]),
    ("feed", SERIAL),
    ("webhooks", &["org", "name"]),
    ("sessions", &["secret_hash"]),
    ("drafts", &["form_key"]),
    ("repository_aliases", &["module_uuid", "repository"]),
    ("unknown_modules", &["deployment_id", "module_uuid"]),
    ("package_chunks", &["org", "sha256"]),
    ("packages", &["org", "id"]),
    ("evidence", &["org", "id"]),
    ("version_keys", &["org", "content_key", "version_uuid", "directory"]),
    ("holdings", &["environment_uuid"]),
    ("held_versions", &["environment_uuid", "module_uuid", "version_uuid"]),
    ("held_unknown_modules", &["environment_uuid", "module_uuid"]),
    ("held_keys", &["environment_uuid", "call_key"]),
    ("scans", &["org", "repository"]),
    ("scanned_sources", &["org", "repository", "source_number"]),
    ("trusts", &["org", "name"]),
    ("login_codes", &["code_hash"]),
];
const SERIAL: &[&str] = &["sequence"];

/// Few enough that rows of several megabytes still fit in memory.
const BATCH: usize = 100;

impl Store {
    /// The schema version that a copy must have.
    pub fn version_to_copy(&self) -> Result<usize> {
        self.read(|tx| tx.schema_version())
    }

    /// Copies one consistent snapshot into an empty store, which takes this one's UUID. All of it
    /// arrives or none. Returns the number of rows.
    pub fn copy_into(&self, target: Self) -> Result<usize> {
        let version = self.version_to_copy()?;
        self.read(|from| {
            target.write(|to| {
                to.lock("migrations")?;
                if [from.schema_version()?, to.schema_version()?] != [version; 2] {
                    let message =
                        format!("{} is at another schema version", target.driver.location());
                    return Err(
                        Error::new(Code::Conflict, message).hint("Copy into a new database.")
                    );
                }
                let present = from.tables()?;
                let tables: Vec<_> =
                    TABLES.iter().filter(|(name, _)| present.iter().any(|it| it == name)).collect();
                for (table, _) in &tables {
                    if to.exists(&format!("SELECT * FROM {table} LIMIT 1"), &[])? {
                        let message = format!("{} is not empty", target.driver.location());
                        return Err(Error::new(Code::AlreadyExists, message)
                            .hint("Stores are never merged. Copy into a new database."));
                    }
                }
                to.execute("UPDATE octl_store SET uuid = $1", cells![self.uuid])?;
                tables.iter().map(|(table, key)| copy_table(from, to, table, key)).sum()
            })
        })
    }
}

fn copy_table(from: &mut Tx<'_>, to: &mut Tx<'_>, table: &str, key: &[&str]) -> Result<usize> {
    let columns = key.join(", ");
    let mut last_key = Vec::new();
    let mut copied = 0;
    loop {
        let filter = if copied == 0 {
            String::new()
        } else {
            format!("WHERE ({columns}) > {}", tuple(0, key.len()))
        };
        let sql = format!(
            "SELECT {columns}, {table}.* FROM {table} {filter} ORDER BY {columns} LIMIT {BATCH}"
        );
        let rows = from.all(&sql, &last_key, |row| Ok(row.rest()))?;
        let Some(last) = rows.last() else { break };
        last_key = last[..key.len()].to_vec();
        copied += rows.len();

        let width = last.len() - key.len();
        let tuples: Vec<_> = (0..rows.len()).map(|row| tuple(row * width, width)).collect();
        let values: Vec<Cell> =
            rows.into_iter().flat_map(|row| row.into_iter().skip(key.len())).collect();
        to.execute(&format!("INSERT INTO {table} VALUES {}", tuples.join(", ")), &values)?;
    }
    if let Some(sql) = to.dialect().restart_serial.filter(|_| key == SERIAL) {
        to.execute(&sql.replace("{TABLE}", table), &[])?;
    }
    Ok(copied)
}

impl Tx<'_> {
    pub fn self_check(&mut self) -> Result<Vec<String>> {
        self.dialect().self_check.map_or(Ok(Vec::new()), |sql| self.all(sql, &[], |row| row.take()))
    }
}

#[test]
fn no_table_is_left_out_of_a_copy() {
    let (store, _dir) = crate::testing::temporary_store();
    let mut found = store.read(|tx| tx.tables()).unwrap();
    found.retain(|table| TABLES.iter().all(|(listed, _)| listed != table));
    assert_eq!(found, ["octl_store"]);
}
