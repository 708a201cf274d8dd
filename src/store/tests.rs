use std::fs;
use std::sync::Arc;

use super::migrations::{MIGRATIONS, Migration};
use super::*;
use crate::testing::postgres;
use crate::testing::suite::world::{World, id};

fn edit(path: &Path, sql: &str) -> rusqlite::Result<()> {
    rusqlite::Connection::open(path)?.execute_batch(sql)
}

fn assert_refused_untouched(path: &Path, expected: &str) {
    let before = fs::read(path).unwrap();
    let error = Store::sqlite(path, OpenMode::SetUp).err().expect("it is refused");
    assert!(error.message.contains(expected), "{error}");
    assert!(error.message.contains(path.to_str().unwrap()), "{error}");
    assert_eq!(fs::read(path).unwrap(), before);
}

#[test]
fn a_store_keeps_its_uuid_and_is_durable() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("new/dir/a?b#c.db");
    let (first, opened) = Store::sqlite(&path, OpenMode::SetUp).unwrap();
    assert_eq!(opened, Opened::New);
    let (second, opened) = Store::sqlite(&path, OpenMode::SetUp).unwrap();
    assert_eq!((second.uuid(), opened), (first.uuid(), Opened::Existing));

    let settings = second.read(|tx| {
        let sql = "SELECT * FROM pragma_journal_mode, pragma_synchronous";
        tx.one(sql, &[], |row| Ok((row.take::<String>()?, row.take::<i64>()?)))
    });
    assert_eq!(settings.unwrap(), ("wal".to_owned(), 2), "WAL with synchronous = FULL");
}

#[test]
fn many_may_create_the_same_store_at_once() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("store.db");
    let opened: Vec<_> = std::thread::scope(|scope| {
        let open = || {
            Store::sqlite(&path, OpenMode::SetUp)
                .map(|(store, opened)| (store.uuid(), opened))
                .unwrap()
        };
        let threads: Vec<_> = (0..8).map(|_| scope.spawn(open)).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert!(opened.iter().all(|(uuid, _)| *uuid == opened[0].0));
    assert_eq!(opened.iter().filter(|(_, opened)| *opened == Opened::New).count(), 1);
}

#[test]
fn a_newer_schema_is_refused_untouched() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("store.db");
    drop(Store::sqlite(&path, OpenMode::SetUp).unwrap());
    edit(&path, "UPDATE octl_store SET schema_version = 999").unwrap();
    assert_refused_untouched(&path, "schema version 999");
}

#[test]
fn other_files_are_refused_untouched() {
    let dir = tempfile::tempdir().unwrap();
    let foreign = dir.path().join("foreign.db");
    edit(&foreign, "CREATE TABLE bookmarks (url TEXT)").unwrap();
    assert_refused_untouched(&foreign, "another program's tables");

    let text = dir.path().join("notes.txt");
    fs::write(&text, "not a database\n".repeat(100)).unwrap();
    assert_refused_untouched(&text, "not a database");
}

#[test]
fn indexes_back_the_invariants() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("store.db");
    drop(Store::sqlite(&path, OpenMode::SetUp).unwrap());
    let insert = |uuid: &str, number: &str, status: &str| {
        let values = format!(
            "'{uuid}', 'm', '{number}', '', '{status}', 1, '', '', '', '', '', '', NULL, NULL, NULL, '', NULL"
        );
        edit(
            &path,
            &format!("PRAGMA foreign_keys = OFF; INSERT INTO versions VALUES (NULL, {values})"),
        )
    };
    for (uuid, status) in
        [("a", "proposed"), ("b", "default"), ("c", "deprecated"), ("d", "deprecated")]
    {
        insert(uuid, uuid, status).unwrap();
    }
    for (number, status) in [("x", "proposed"), ("x", "default"), ("a", "deprecated")] {
        assert!(insert("x", number, status).unwrap_err().to_string().contains("UNIQUE"));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn on_postgres_a_locked_module_holds_up_no_other() {
    let open = |url: &str| {
        Arc::new(
            Store::postgres(&crate::testing::postgres_address(url), OpenMode::SetUp).unwrap().0,
        )
    };
    let url = postgres::new_database();
    let (holder, w) = (open(&url), World::on(open(&url), ()));
    w.add_module("held").await;
    w.add_module("free").await;

    let in_use = holder.write(|tx| {
        tx.module_for_update(&id("acme"), &id("held"))?;
        // Were it to wait for this transaction, it would fail on the lock timeout.
        tokio::runtime::Handle::current().block_on(w.release("free", &["1.0.0", "2.0.0"]));
        Ok(())
    });
    in_use.unwrap();
    assert_eq!(w.ledger("free").await, "1.0.0 deprecated@3, 2.0.0 default@2");
}

#[test]
fn a_store_from_a_later_release_is_refused() {
    let dir = tempfile::tempdir().unwrap();
    let (path, url) = (dir.path().join("store.db"), postgres::new_database());
    let sqlite = || Store::sqlite(&path, OpenMode::SetUp);
    let postgres = || Store::postgres(&crate::testing::postgres_address(&url), OpenMode::SetUp);
    let later = [MIGRATIONS, &[Migration::new("CREATE TABLE later (id TEXT)")]].concat();
    for open in [&sqlite as &dyn Fn() -> Result<(Store, Opened)>, &postgres] {
        let (store, _) = open().unwrap();
        let migrate = || migrations::run(&store, &later, OpenMode::SetUp).unwrap();
        assert!(matches!(migrate(), Opened::Migrated(_)));
        assert_eq!(migrate(), Opened::Existing);
        assert!(open().err().unwrap().sentences().contains("Upgrade the provider and octl"));
    }
}

#[test]
fn the_log_of_sqlite_stays_small_beside_reads_that_always_overlap() {
    let (store, dir) = crate::testing::temporary_store();
    let is_over = std::sync::atomic::AtomicBool::new(false);
    let mut largest = 0;
    std::thread::scope(|scope| {
        for pause in [31, 47, 59] {
            let (store, is_over) = (&store, &is_over);
            scope.spawn(move || {
                while !is_over.load(std::sync::atomic::Ordering::Relaxed) {
                    let pause = std::time::Duration::from_millis(pause);
                    store.read(|tx| tx.draft("none").map(|_| std::thread::sleep(pause))).unwrap();
                }
            });
        }
        for round in 0..120_u8 {
            let text = char::from(b'a' + round % 26).to_string().repeat(512 << 10);
            store.write(|tx| tx.save_draft("it", &text, [jiff::Timestamp::UNIX_EPOCH; 2])).unwrap();
            largest = largest.max(dir.path().join("store.db-wal").metadata().unwrap().len());
        }
        is_over.store(true, std::sync::atomic::Ordering::Relaxed);
    });
    assert!(largest < 36 << 20, "{largest}");
}

#[test]
fn a_writer_that_falls_silent_gives_up_the_lock_of_the_feed() {
    let address = crate::testing::postgres_address(&postgres::new_database());
    let (store, _) = Store::postgres(&address, OpenMode::SetUp).unwrap();
    let ((locked, is_locked), (done, is_done)) =
        (std::sync::mpsc::channel(), std::sync::mpsc::channel::<()>());
    let take_lock = |tx: &mut Tx<'_>| tx.lock_briefly("feed acme").and_then(|()| tx.tables());
    std::thread::scope(|scope| {
        let store = &store;
        let frozen = scope.spawn(move || {
            store.write(|tx| {
                take_lock(tx)?;
                locked.send(()).unwrap();
                _ = is_done.recv();
                Ok(())
            })
        });
        is_locked.recv().unwrap();
        let other = store.write(take_lock);
        drop(done);
        assert!(other.is_ok() && frozen.join().unwrap().is_err());
    });
}

#[test]
fn a_busy_connection_prepares_its_statements() {
    let url = postgres::new_database();
    for mode in ["disable", "prefer", "require"] {
        let address = crate::testing::postgres_address(&format!("{url}?sslmode={mode}"));
        let (store, _) = Store::postgres(&address, OpenMode::SetUp).unwrap();
        let is_prepared = || {
            store.glance(|tx| tx.exists("SELECT name FROM pg_prepared_statements", &[])).unwrap()
        };
        assert!(!is_prepared() && (0..20).any(|_| is_prepared()), "{mode}");
    }
}

#[test]
fn the_next_read_shows_what_another_server_has_committed() {
    let address = crate::testing::postgres_address(&postgres::new_database());
    let [reader, writer] = [(); 2].map(|()| Store::postgres(&address, OpenMode::SetUp).unwrap().0);
    let read = || reader.read(|tx| tx.draft("it")).unwrap();
    for round in 0..30 {
        let (before, text) = (read(), round.to_string());
        let save = |tx: &mut Tx<'_>| {
            tx.save_draft("it", &text, [jiff::Timestamp::UNIX_EPOCH; 2])?;
            // It has written, and has not yet committed.
            tx.draft("it").map(|_| assert_eq!([read(), read()], [before.clone(), before.clone()]))
        };
        writer.write(save).unwrap();
        assert_eq!(read(), Some(text));
    }
}
