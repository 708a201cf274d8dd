//! The SQLite driver: one file, shared safely by any number of processes on one machine.

mod file;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rusqlite::config::DbConfig;
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{ErrorCode, OpenFlags, ToSql};

pub use self::file::network_file_system;
use super::cell::{Cell, Row};
use super::tx::{Access, Connection, Dialect, Driver, PoolUse};
use super::{OpenMode, migrations};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::staging::StagedCopy;

const LOCK_TIMEOUT: Duration = Duration::from_secs(30);
const PAUSE_WHILE_BUSY: Duration = Duration::from_millis(5);
const USUAL_IDLE_CONNECTIONS: usize = 4;
/// Looking for damage takes a millisecond or two for each megabyte, in every process that writes.
const MOST_BYTES_CHECKED: u64 = 32 << 20;

/// SQLite starts its log afresh only at a moment without readers, which a busy server never has.
const MOST_WAL_BYTES: u64 = 16 << 20;
const WAIT_FOR_READERS: Duration = Duration::from_secs(2);

const DIALECT: Dialect = Dialect {
    serial: "INTEGER PRIMARY KEY",
    blob: "BLOB",
    list_tables: "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') ORDER BY name",
    for_update: "",
    lock: None,
    brief_lock: None,
    shared_lock: None,
    bytewise: "BINARY",
    status_before: "status = $2 AND sequence < $3",
    restart_serial: None,
    self_check: Some(
        "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'
         UNION ALL
         SELECT 'a row of ' || \"table\" || ' has lost its row in ' || parent FROM pragma_foreign_key_check",
    ),
};

pub struct Sqlite {
    path: PathBuf,
    location: String,
    idle: Mutex<Vec<rusqlite::Connection>>,
    /// Our own writers queue here, rather than polling the file lock.
    turn_to_write: Mutex<()>,
    most_idle: AtomicUsize,
    in_use: AtomicUsize,
    is_ours: AtomicBool,
    is_checked: AtomicBool,
    /// The size of the log when a long read last kept it from being emptied.
    stuck_wal_bytes: AtomicU64,
}

impl Sqlite {
    pub fn open(path: &Path, mode: OpenMode) -> Result<Self> {
        let location = format!("SQLite file {}", path.display());
        if !mode.sets_up() && !path.exists() {
            return Err(migrations::absent(&location));
        }
        file::create_privately(path).map_err(|cause| {
            Error::new(Code::Unavailable, format!("cannot create {location}: {cause}"))
                .hint("Choose a path in a directory that you can write to.")
        })?;
        Ok(Self {
            path: path.into(),
            location,
            idle: Mutex::default(),
            turn_to_write: Mutex::default(),
            most_idle: USUAL_IDLE_CONNECTIONS.into(),
            in_use: AtomicUsize::new(0),
            is_ours: AtomicBool::new(false),
            is_checked: AtomicBool::new(false),
            stuck_wal_bytes: AtomicU64::new(0),
        })
    }

    fn connect(&self) -> rusqlite::Result<rusqlite::Connection> {
        if let Some(connection) = lock(&self.idle).pop() {
            return Ok(connection);
        }
        file::unlock_side_files(&self.path);
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = rusqlite::Connection::open_with_flags(&self.path, flags)?;
        connection.busy_timeout(LOCK_TIMEOUT)?;
        self.set_checkpoint_on_close(&connection)?;
        connection.set_prepared_statement_cache_capacity(128);
        // Or a cached statement is planned anew whenever its LIMIT or a status is bound.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        connection.execute_batch(&format!(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = {}",
            MOST_WAL_BYTES / 2
        ))?;
        Ok(connection)
    }

    /// A checkpoint of the WAL changes the file, so none runs until the database is known to be ours.
    fn set_checkpoint_on_close(&self, connection: &rusqlite::Connection) -> rusqlite::Result<()> {
        let is_ours = self.is_ours.load(Ordering::Relaxed);
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !is_ours).map(drop)
    }

    fn release(&self, connection: rusqlite::Connection) {
        let mut idle = lock(&self.idle);
        // One that is still in a transaction is closed instead, which rolls it back.
        // So is one that found the file read-only, which may have been put right by the next.
        let is_writable = connection.is_readonly(rusqlite::MAIN_DB) == Ok(false);
        if connection.is_autocommit()
            && is_writable
            && idle.len() < self.most_idle.load(Ordering::Relaxed)
        {
            idle.push(connection);
        }
    }

    /// SQLite notices damage only in the pages that it reads, and would write around the rest.
    fn check_once(&self) -> Result<()> {
        let is_large = || self.path.metadata().is_ok_and(|it| it.len() > MOST_BYTES_CHECKED);
        if self.is_checked.load(Ordering::Relaxed) || is_large() {
            return Ok(());
        }
        let verdict = self.begin(Access::Read)?.query("PRAGMA quick_check(1)", &[])?.pop();
        if verdict.is_none_or(|mut row| row.rest() != [Cell::from("ok")]) {
            let corrupt = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CORRUPT);
            let message = Some("it is damaged".into());
            return Err(self.explain(rusqlite::Error::SqliteFailure(corrupt, message)));
        }
        self.is_checked.store(true, Ordering::Relaxed);
        Ok(())
    }

    fn empty_large_wal(&self, connection: &rusqlite::Connection) {
        let (size, stuck) =
            (file::wal_bytes(&self.path), self.stuck_wal_bytes.load(Ordering::Relaxed));
        if size < stuck {
            self.stuck_wal_bytes.store(0, Ordering::Relaxed);
        } else if size > stuck + MOST_WAL_BYTES {
            // The commit stands, whatever becomes of this.
            _ = empty_wal(connection);
            self.stuck_wal_bytes.store(file::wal_bytes(&self.path), Ordering::Relaxed);
        }
    }

    fn explain(&self, cause: rusqlite::Error) -> Error {
        let hint = match cause.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                "Another process has held its lock for 30 seconds. Let it finish, then try again."
            }
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                "Nothing was changed. Check the path, or restore the file from a backup."
            }
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
                "Check that its disk has space, then try again."
            }
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                "Check that it is a file, and that you may write to it and to its directory."
            }
            _ => return Error::internal(format!("{}: {cause}", self.location)),
        };
        Error::new(Code::Unavailable, format!("cannot use {}: {cause}", self.location)).hint(hint)
    }
}

/// Waits for the reads that are under way, and not for later ones. SQLite's own waiting would not
/// do: it waits for a reader's slot, which later reads can take over and keep busy for ever.
fn empty_wal(connection: &rusqlite::Connection) -> rusqlite::Result<()> {
    connection.busy_timeout(Duration::ZERO)?;
    let started = Instant::now();
    loop {
        let is_busy: bool =
            connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        if !is_busy || started.elapsed() > WAIT_FOR_READERS {
            return Ok(());
        }
        std::thread::sleep(PAUSE_WHILE_BUSY);
    }
}

/// A panic elsewhere leaves these mutexes' contents sound.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Driver for Sqlite {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn location(&self) -> &str {
        &self.location
    }

    fn claim(&self) -> Result<()> {
        let connection = self.connect().map_err(|cause| self.explain(cause))?;
        self.is_ours.store(true, Ordering::Relaxed);
        self.set_checkpoint_on_close(&connection).map_err(|cause| self.explain(cause))?;
        let started = Instant::now();
        // The switch to WAL does not honour the busy timeout.
        while let Err(cause) = connection.execute_batch("PRAGMA journal_mode = WAL") {
            let busy = cause.sqlite_error_code() == Some(ErrorCode::DatabaseBusy);
            if !busy || started.elapsed() > LOCK_TIMEOUT {
                return Err(self.explain(cause));
            }
            std::thread::sleep(PAUSE_WHILE_BUSY);
        }
        self.release(connection);
        Ok(())
    }

    fn copy_aside(&self, version: usize) -> Result<Option<PathBuf>> {
        let suffix = format!(
            ".schema{version}-{}.bak",
            jiff::Timestamp::now().strftime("%Y%m%dT%H%M%S%.3fZ")
        );
        let mut copy = self.path.clone();
        copy.as_mut_os_string().push(suffix);
        let failure = |cause| files::failure("write", &copy, &cause);
        let staged = StagedCopy::beside(&copy).map_err(failure)?;
        let copied = self
            .connect()
            .and_then(|it| it.execute("VACUUM INTO ?1", [staged.path().to_string_lossy()]));
        copied.map_err(|cause| self.explain(cause))?;
        staged.finish().map_err(failure)?;
        Ok(Some(copy))
    }

    fn limit_connections(&self, limit: usize) {
        self.most_idle.store(limit, Ordering::Relaxed);
    }

    fn pool_use(&self) -> PoolUse {
        PoolUse { in_use: self.in_use.load(Ordering::Relaxed), idle: lock(&self.idle).len() }
    }

    fn begin(&self, access: Access) -> Result<Box<dyn Connection + '_>> {
        let started = Instant::now();
        let turn = (access == Access::Write).then(|| lock(&self.turn_to_write));
        if turn.is_some() {
            self.check_once()?;
        }
        let connection = self.connect().map_err(|cause| self.explain(cause))?;
        self.in_use.fetch_add(1, Ordering::Relaxed);
        let mut open =
            SqliteTransaction { driver: self, connection: Some(connection), access, _turn: turn };
        // Time in our own queue counts, or ten writers behind one lock would wait ten timeouts.
        let patience = LOCK_TIMEOUT.saturating_sub(started.elapsed());
        open.run(|connection| connection.busy_timeout(patience))?;
        // A read that turns into a write would ignore the busy timeout, so writes lock at once.
        match access {
            Access::Glance => {}
            Access::Read => open.execute("BEGIN", &[])?,
            Access::Write => open.execute("BEGIN IMMEDIATE", &[])?,
        }
        Ok(Box::new(open))
    }
}

struct SqliteTransaction<'a> {
    driver: &'a Sqlite,
    /// `None` only while being dropped.
    connection: Option<rusqlite::Connection>,
    access: Access,
    _turn: Option<MutexGuard<'a, ()>>,
}

impl SqliteTransaction<'_> {
    fn run<T>(&self, work: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<T>) -> Result<T> {
        let connection = self.connection.as_ref().expect("present until dropped");
        work(connection).map_err(|cause| self.driver.explain(cause))
    }
}

impl Connection for SqliteTransaction<'_> {
    fn query(&mut self, sql: &str, params: &[Cell]) -> Result<Vec<Row>> {
        self.run(|connection| {
            // To SQLite `$2` is a name, numbered by first appearance; `?2` is a position.
            let mut statement = connection.prepare_cached(&sql.replace('$', "?"))?;
            let width = statement.column_count();
            let read = |row: &rusqlite::Row<'_>| (0..width).map(|i| row.get(i)).collect();
            let rows = statement.query_map(rusqlite::params_from_iter(params), read)?;
            rows.map(|cells| cells.map(Row::new)).collect()
        })
    }

    fn script(&mut self, sql: &str) -> Result<()> {
        self.run(|connection| connection.execute_batch(sql))
    }

    fn commit(mut self: Box<Self>) -> Result<()> {
        if self.access != Access::Glance {
            self.execute("COMMIT", &[])?;
        }
        if let (Access::Write, Some(connection)) = (self.access, &self.connection) {
            self.driver.empty_large_wal(connection);
        }
        Ok(())
    }
}

impl Drop for SqliteTransaction<'_> {
    fn drop(&mut self) {
        let Some(connection) = self.connection.take() else { return };
        if !connection.is_autocommit() {
            _ = connection.execute_batch("ROLLBACK");
        }
        self.driver.in_use.fetch_sub(1, Ordering::Relaxed);
        self.driver.release(connection);
    }
}

impl ToSql for Cell {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Borrowed(match self {
            Self::Null => ValueRef::Null,
            Self::Integer(number) => ValueRef::Integer(*number),
            Self::Text(text) => ValueRef::Text(text.as_bytes()),
            Self::Bytes(bytes) => ValueRef::Blob(bytes),
        }))
    }
}

impl rusqlite::types::FromSql for Cell {
    fn column_result(value: ValueRef<'_>) -> rusqlite::types::FromSqlResult<Self> {
        match value {
            ValueRef::Null => Ok(Self::Null),
            ValueRef::Integer(number) => Ok(Self::Integer(number)),
            ValueRef::Blob(bytes) => Ok(Self::Bytes(bytes.to_vec())),
            other => other.as_str().map(Self::from),
        }
    }
}
