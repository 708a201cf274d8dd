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
            "'{uuid}', 'm', '{number}', '', '{status}', 1, '', '', '', '', '', '', NULL, NULL"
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

/// Today's migrations, and one more.
fn next_release(is_additive: bool) -> Vec<Migration> {
    let next = Migration { is_additive, ..Migration::new("9.0.0", "CREATE TABLE later (id TEXT)") };
    [MIGRATIONS, &[next]].concat()
}

#[tokio::test(flavor = "multi_thread")]
async fn only_an_additive_migration_leaves_room_for_an_older_release() {
    let dir = tempfile::tempdir().unwrap();
    for is_additive in [true, false] {
        let (path, url) = (dir.path().join(format!("{is_additive}.db")), postgres::new_database());
        let opens: [&dyn Fn() -> Result<(Store, Opened)>; 2] =
            [&|| Store::sqlite(&path, OpenMode::SetUp), &|| {
                Store::postgres(&crate::testing::postgres_address(&url), OpenMode::SetUp)
            }];
        for open in opens {
            let migrate = |store| {
                migrations::run(store, &next_release(is_additive), OpenMode::SetUp).unwrap()
            };
            let (store, _) = open().unwrap();
            assert!(
                matches!(migrate(&store), Opened::Migrated(it) if (it.oldest_release == "9.0.0") != is_additive)
            );
            assert_eq!(migrate(&store), Opened::Existing);
            match open() {
                Ok((older, _)) => {
                    assert!(
                        is_additive
                            && older.version_to_copy().unwrap_err().message.contains("would lose")
                    );
                    World::on(Arc::new(older), ()).add_module("net").await;
                }
                Err(error) => {
                    assert!(!is_additive && error.sentences().contains("to 9.0.0 or later"))
                }
            }
        }
    }
}
