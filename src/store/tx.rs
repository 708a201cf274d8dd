//! A transaction, and the seam between shared SQL and one database.

use super::cell::{Cell, Row};
use crate::domain::OrgId;
use crate::domain::access::Scope;
use crate::domain::feed::FeedEvent;
use crate::error::{Error, Result};
use itertools::Itertools;
use std::path::PathBuf;

const ROWS_IN_A_STATEMENT: usize = 500;

/// `($1, $2)`, with the numbers shifted by `offset`.
pub(super) fn tuple(offset: usize, length: usize) -> String {
    format!("({})", (1..=length).map(|index| format!("${}", offset + index)).join(", "))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Reads outside any transaction.
    Glance,
    Read,
    Write,
}

/// The few pieces of SQL that the databases spell differently.
pub struct Dialect {
    /// The column type of an ever-growing primary key.
    pub serial: &'static str,
    /// The column type of bytes.
    pub blob: &'static str,
    /// Lists the tables that a store would share its namespace with.
    pub list_tables: &'static str,
    /// Ends a `SELECT` whose rows stay locked until the commit.
    pub for_update: &'static str,
    /// Waits for the lock named `$1`. `None` where writers already take turns.
    pub lock: Option<&'static str>,
    /// The same for a lock that all writers need. Its holder is dropped if it falls silent.
    pub brief_lock: Option<&'static str>,
    /// The same, but those that share the lock do not wait for each other.
    pub shared_lock: Option<&'static str>,
    /// The collation that orders text by its bytes.
    pub bytewise: &'static str,
    /// Selects status `$2` before sequence `$3`, in the form that makes it use their index.
    pub status_before: &'static str,
    /// Moves the serial of `{TABLE}` past its rows. `None` where that happens by itself.
    pub restart_serial: Option<&'static str>,
    /// Lists the damage that the database itself can find. `None` where it has no such check.
    pub self_check: Option<&'static str>,
}

impl Dialect {
    /// Ends a `WHERE` clause with the `$3` rows that follow `$2` in order of `column`.
    pub fn page_by(&self, column: &str) -> String {
        let column = format!("{column} COLLATE {}", self.bytewise);
        format!("{column} > $2 ORDER BY {column} LIMIT $3")
    }
}

pub struct PoolUse {
    pub in_use: usize,
    pub idle: usize,
}

pub trait Driver: Send + Sync {
    fn dialect(&self) -> &'static Dialect;
    /// Names the database in messages; never holds a password.
    fn location(&self) -> &str;
    /// Called once the database is known to be ours, or empty, and before anything is written.
    fn claim(&self) -> Result<()>;
    /// Keeps a copy of a store at this schema version, where that is ours to do.
    fn copy_aside(&self, version: usize) -> Result<Option<PathBuf>>;
    fn limit_connections(&self, limit: usize);
    fn pool_use(&self) -> PoolUse;
    fn begin(&self, access: Access) -> Result<Box<dyn Connection + '_>>;
}

/// An open transaction, rolled back when dropped. Placeholders are `$1`, `$2`, ….
pub trait Connection {
    fn query(&mut self, sql: &str, params: &[Cell]) -> Result<Vec<Row>>;
    /// It may be held back, and then fails the next query or the commit.
    fn execute(&mut self, sql: &str, params: &[Cell]) -> Result<()> {
        self.query(sql, params).map(drop)
    }
    /// Runs several statements without parameters.
    fn script(&mut self, sql: &str) -> Result<()>;
    fn commit(self: Box<Self>) -> Result<()>;
}

pub struct Tx<'a> {
    connection: Box<dyn Connection + 'a>,
    dialect: &'static Dialect,
    access: Access,
    /// The events to add to the feed at the commit, each with the environment that it belongs to.
    pub(super) announced: Vec<(FeedEvent, Option<Scope>)>,
}

impl<'a> Tx<'a> {
    pub(super) fn begin(driver: &'a dyn Driver, access: Access) -> Result<Self> {
        Ok(Self {
            connection: driver.begin(access)?,
            dialect: driver.dialect(),
            access,
            announced: Vec::new(),
        })
    }

    pub(super) fn commit(self) -> Result<()> {
        self.connection.commit()
    }

    pub(super) fn dialect(&self) -> &'static Dialect {
        self.dialect
    }

    /// Ends a `SELECT` that serves both queries and commands.
    pub(super) fn lock_if_writing(&self) -> &'static str {
        if self.access == Access::Write { self.dialect.for_update } else { "" }
    }

    /// Makes other transactions that ask for the same name wait until this one ends.
    pub(super) fn lock(&mut self, name: &str) -> Result<()> {
        self.dialect.lock.map_or(Ok(()), |sql| self.execute(sql, &[name.into()]))
    }

    pub(super) fn lock_briefly(&mut self, name: &str) -> Result<()> {
        self.dialect.brief_lock.map_or(Ok(()), |sql| self.execute(sql, &[name.into()]))
    }

    pub(super) fn lock_shared(&mut self, name: &str) -> Result<()> {
        self.dialect.shared_lock.map_or(Ok(()), |sql| self.execute(sql, &[name.into()]))
    }

    /// For `sql` that takes the organisation as `$1`, and ends in `IN`.
    pub(super) fn all_among<T>(
        &mut self,
        sql: &str,
        org: &OrgId,
        values: &[&str],
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut found = Vec::new();
        for values in values.chunks(ROWS_IN_A_STATEMENT) {
            let mut params = vec![Cell::of(org)];
            params.extend(values.iter().map(|&value| Cell::from(value)));
            found.extend(self.all(&format!("{sql} {}", tuple(1, values.len())), &params, &read)?);
        }
        Ok(found)
    }

    /// Passes over those whose key is there already.
    pub(super) fn insert_new_rows(&mut self, table: &str, rows: Vec<Vec<Cell>>) -> Result<()> {
        for rows in rows.chunks(ROWS_IN_A_STATEMENT) {
            let width = rows[0].len();
            let tuples = (0..rows.len()).map(|row| tuple(row * width, width)).join(", ");
            let sql = format!("INSERT INTO {table} VALUES {tuples} ON CONFLICT DO NOTHING");
            self.execute(&sql, &rows.concat())?;
        }
        Ok(())
    }

    pub(super) fn script(&mut self, sql: &str) -> Result<()> {
        self.connection.script(sql)
    }

    pub(super) fn execute(&mut self, sql: &str, params: &[Cell]) -> Result<()> {
        self.connection.execute(sql, params)
    }

    pub(super) fn all<T>(
        &mut self,
        sql: &str,
        params: &[Cell],
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.connection.query(sql, params)?.into_iter().map(|mut row| read(&mut row)).collect()
    }

    pub(super) fn first<T>(
        &mut self,
        sql: &str,
        params: &[Cell],
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.all(sql, params, read)?.into_iter().next())
    }

    pub(super) fn one<T>(
        &mut self,
        sql: &str,
        params: &[Cell],
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<T> {
        self.first(sql, params, read)?
            .ok_or_else(|| Error::internal("the store lacks a row that it needs"))
    }

    pub(super) fn exists(&mut self, sql: &str, params: &[Cell]) -> Result<bool> {
        Ok(!self.connection.query(sql, params)?.is_empty())
    }
}
