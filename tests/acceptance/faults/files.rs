//! Databases that must be refused untouched.

use std::fs;

use super::ledger::Ledger;
use super::on_postgres;
use crate::support::{Sandbox, postgres};

#[test]
fn a_damaged_file_is_refused_untouched() {
    const PAGE: usize = 4096;
    let operator = Sandbox::new();
    let mut ledger = Ledger::open(&operator, "net");
    ledger.settle(&operator);
    let path = operator.home("store.db");
    let sound = fs::read(&path).unwrap();

    let cut_short =
        [50, PAGE, sound.len() / 2, sound.len() - PAGE].map(|end| sound[..end].to_vec());
    // The pages of tables and indexes, whether or not the next command would read them.
    let in_a_tree = |start: &usize| *start == 0 || matches!(sound[*start], 2 | 5 | 10 | 13);
    let overwritten = (0..sound.len()).step_by(PAGE).filter(in_a_tree).map(|start| {
        let mut bytes = sound.clone();
        bytes[start..start + PAGE].fill(0xa5);
        bytes
    });
    for damaged in cut_short.into_iter().chain(overwritten) {
        fs::write(&path, &damaged).unwrap();
        ledger.attempt().failed("restore the file from a backup");
        operator.run("octl", &["store", "check"]).failed("backup");
        assert!(fs::read(&path).unwrap() == damaged);
    }
}

#[test]
fn the_unfinished_log_of_another_program_is_left_alone() {
    let operator = Sandbox::new();
    let other = rusqlite::Connection::open(operator.home("other.db")).unwrap();
    other.execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE bookmarks (url TEXT)").unwrap();
    operator.sh("cp other.db store.db; cp other.db-wal store.db-wal").succeeded();
    operator.sh("octl create project app").failed("another program's tables, such as bookmarks");
    operator.sh("cmp other.db store.db; cmp other.db-wal store.db-wal").succeeded();
}

#[test]
fn the_postgres_database_of_another_program_is_refused_untouched() {
    let operator = on_postgres();
    let url = operator.variable("PO_DATABASE_URL");
    postgres::run(&url, "CREATE TABLE bookmarks (url TEXT)");
    operator.sh("octl create project app").failed("another program's tables, such as bookmarks");
    let tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'";
    assert_eq!(postgres::run(&url, tables), "bookmarks\n");
}
