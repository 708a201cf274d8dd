//! One transaction, in as few round trips as its queries allow.
//!
//! A statement whose answer nobody reads travels with the next one. So the locks and rows of the
//! feed go with the commit, and the database needs nothing more from us while it holds those locks.

use std::time::Duration;

use super::Postgres;
use super::answers::SNAPSHOT;
use super::failure::LinkFailure;
use super::link::{Link, STATEMENT_TIMEOUT};
use super::pipeline::{PostgresRequest, Rows};
use crate::error::Result;
use crate::store::cell::{Cell, Row};
use crate::store::tx::{Access, Connection};

/// Beginning takes no time, so a server that does not answer this soon has stopped answering.
const BEGIN_TIMEOUT: Duration = Duration::from_secs(5);
const MOST_BYTES_HELD_BACK: usize = 256 << 10;

/// The limits keep one stuck client from holding up a module for ever. They are set for each
/// transaction, because connection poolers drop session settings.
const BEGIN_WRITE: &str = "BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL lock_timeout = '30s'; SET LOCAL idle_in_transaction_session_timeout = '60s'";
const BEGIN_READ: &str = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";

pub struct PostgresTransaction<'a> {
    driver: &'a Postgres,
    link: Option<Link>,
    access: Access,
    has_sent: bool,
    is_open: bool,
    held_back: Vec<PostgresRequest>,
    bytes_held_back: usize,
}

impl<'a> PostgresTransaction<'a> {
    /// `link` is an idle one, if the pool has any.
    pub fn begin(driver: &'a Postgres, link: Option<Link>, access: Access) -> Result<Self> {
        let mut open = Self {
            driver,
            link,
            access,
            has_sent: false,
            is_open: false,
            held_back: Vec::new(),
            bytes_held_back: 0,
        };
        match access {
            Access::Glance => {}
            Access::Read => {
                open.held_back.push(PostgresRequest::Script(BEGIN_READ.into()));
                let snapshot =
                    open.exchange(PostgresRequest::Statement(SNAPSHOT.into(), Vec::new()))?;
                if let Some(link) = &mut open.link {
                    link.answers.move_to(snapshot);
                }
            }
            // Were this to fail in a pipeline, the writes behind it would each commit.
            Access::Write => open.script(BEGIN_WRITE)?,
        }
        Ok(open)
    }

    fn exchange(&mut self, last: PostgresRequest) -> Result<Rows> {
        let mut requests = std::mem::take(&mut self.held_back);
        requests.push(last);
        self.bytes_held_back = 0;
        let outcome = if std::mem::replace(&mut self.has_sent, true) {
            self.link().and_then(|link| link.exchange(STATEMENT_TIMEOUT, &requests))
        } else {
            self.first_exchange(&requests)
        };
        outcome.map_err(|cause| cause.explain(&self.driver.location))
    }

    /// The server may have closed an idle connection, or restarted, since it was last used. Nothing
    /// has been written yet, so a new one may try again.
    fn first_exchange(&mut self, requests: &[PostgresRequest]) -> Result<Rows, LinkFailure> {
        self.is_open = self.access != Access::Glance;
        if let Ok(link) = self.link()
            && let Ok(rows) = link
                .before_transaction(BEGIN_TIMEOUT)
                .and_then(|()| link.exchange(BEGIN_TIMEOUT, requests))
        {
            return Ok(rows);
        }
        self.link = None;
        self.link.insert(self.driver.connector.connect()?).exchange(BEGIN_TIMEOUT, requests)
    }

    fn link(&mut self) -> Result<&mut Link, LinkFailure> {
        let usable = self.link.as_mut().filter(|link| link.is_usable());
        usable.ok_or_else(|| LinkFailure::Io(std::io::ErrorKind::NotConnected.into()))
    }
}

impl Connection for PostgresTransaction<'_> {
    fn query(&mut self, sql: &str, params: &[Cell]) -> Result<Vec<Row>> {
        let question = (self.access == Access::Read).then(|| (sql.to_owned(), params.to_vec()));
        let known = question.as_ref().and_then(|it| self.link.as_ref()?.answers.get(it));
        let rows = match known {
            Some(rows) => rows,
            None => {
                let rows = self.exchange(PostgresRequest::Statement(sql.into(), params.into()))?;
                if let Some((link, question)) = self.link.as_mut().zip(question) {
                    link.answers.add(question, &rows);
                }
                rows
            }
        };
        Ok(rows.into_iter().map(Row::new).collect())
    }

    fn execute(&mut self, sql: &str, params: &[Cell]) -> Result<()> {
        let request = PostgresRequest::Statement(sql.into(), params.into());
        self.bytes_held_back += sql.len() + params.iter().map(Cell::size).sum::<usize>();
        if self.access != Access::Write || self.bytes_held_back > MOST_BYTES_HELD_BACK {
            return self.exchange(request).map(drop);
        }
        self.held_back.push(request);
        Ok(())
    }

    fn script(&mut self, sql: &str) -> Result<()> {
        self.exchange(PostgresRequest::Script(sql.into())).map(drop)
    }

    fn commit(mut self: Box<Self>) -> Result<()> {
        if self.access == Access::Write {
            self.script("COMMIT")?;
        } else if self.is_open
            && let Ok(link) = self.link()
        {
            link.send_without_waiting("COMMIT");
        }
        self.is_open = false;
        Ok(())
    }
}

impl Drop for PostgresTransaction<'_> {
    fn drop(&mut self) {
        let rollback = [PostgresRequest::Script("ROLLBACK".into())];
        let is_clean = !self.is_open
            || self.link().and_then(|link| link.exchange(BEGIN_TIMEOUT, &rollback)).is_ok();
        self.driver.release(self.link.take().filter(|link| is_clean && link.is_usable()));
    }
}
