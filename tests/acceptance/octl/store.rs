use super::*;
use crate::provider::live_release;
use crate::support::{Sandbox, Workspace, in_project, postgres};

#[test]
fn state_stays_valid_through_copies_and_backups() {
    let mut w = Workspace::new("tofu");
    // More rows than one batch holds.
    let many = "resource \"po_resource_type\" \"many\" {\n  count = 110\n  id = \"t${count.index}\"\n  output_schema = \"{}\"\n}";
    w.config(&[&live_release(), many]).apply();
    let keyed = "octl update module-version net 1.0.0 --action mark-defective --expected-version 3 --reason bad --idempotency-key kept-key";
    let everything = format!(
        "octl create token ci --permission '*' &>/dev/null || :; {keyed}; octl export; octl get tokens; octl get module-version-history net 1.0.0 -o json; octl store check"
    );
    let original = w.sh(&everything).succeeded().stdout;

    let database = postgres::new_database();
    for (command, target) in
        [("copy --to", &*database), ("copy --to", "sqlite://back.db"), ("backup", "backup.db")]
    {
        w.sh(&format!("octl store {command} {target}")).succeeded().omits(postgres::PASSWORD);
        w.set("PO_DATABASE_URL", target);
        assert_eq!(w.sh(&everything).succeeded().stdout, original);
        w.plan_is_empty();
    }
    w.sh("octl store backup back.db").failed("never overwrites");
    w.sh(&format!("octl store copy --to {database}")).failed("is not empty");

    // New events follow the copied ones.
    w.set("PO_DATABASE_URL", database);
    w.sh("octl update module-version net 1.1.0 --action deprecate --expected-version 2 --reason old; octl store check").succeeded();
}

#[test]
fn check_finds_what_contradicts_history() {
    for (damage, expected) in [
        (
            "UPDATE versions SET status = 'deprecated'",
            "net 1.0.0: it is Deprecated at revision 2, but its 2 events leave it Default",
        ),
        ("UPDATE versions SET deprecation_cause = 'history'", "does not go with its status"),
        ("DELETE FROM version_events WHERE revision = 1", "does not follow from the one before it"),
        ("UPDATE modules SET current_default = NULL", "its Default pointers"),
        ("UPDATE modules SET status = 'archived'", "it is archived, but history leaves it active"),
        ("UPDATE version_contents SET content = '{'", "its definition is unreadable"),
        ("DELETE FROM modules", "a row of versions has lost its row in modules"),
    ] {
        let s = with_net();
        s.sh(&format!("{PROMOTE}; octl store check"))
            .succeeded()
            .says("Consistent: 1 modules, 1 versions, 2 events.");
        rusqlite::Connection::open(s.home("store.db"))
            .unwrap()
            .execute_batch(&format!("PRAGMA foreign_keys = OFF; {damage}"))
            .unwrap();
        s.sh("octl store check").failed(expected);
    }
}

#[test]
fn a_missing_store_is_not_backed_up_as_an_empty_one() {
    let s = Sandbox::new();
    s.sh("octl store backup backup.db").failed("store.db does not exist");
    assert!(!s.home("backup.db").exists() && !s.home("store.db").exists());
    s.sh(&format!("PO_DATABASE_URL={} octl store check", postgres::new_database()))
        .failed("does not exist");
}

#[test]
fn an_older_store_is_backed_up_as_it_is_and_copied_aside_before_it_migrates() {
    let s = Sandbox::new();
    let old = rusqlite::Connection::open(s.home("store.db")).unwrap();
    let first =
        std::fs::read_to_string(in_project("src/store/migrations/0001_releases.sql")).unwrap();
    old.execute_batch(&first.replace("{SERIAL}", "INTEGER PRIMARY KEY")).unwrap();
    old.execute_batch(
        "CREATE TABLE octl_store (uuid TEXT NOT NULL, schema_version BIGINT NOT NULL);
         INSERT INTO octl_store VALUES ('00000000-0000-4000-8000-000000000001', 1)",
    )
    .unwrap();
    let version = |file: &str| -> i64 {
        let database = rusqlite::Connection::open(s.home(file)).unwrap();
        database.query_row("SELECT schema_version FROM octl_store", [], |row| row.get(0)).unwrap()
    };
    s.sh("octl store backup backup.db").succeeded().omits("Migrated");
    assert_eq!([version("store.db"), version("backup.db")], [1, 1]);

    s.sh("octl get resource-types").succeeded().says("from schema version 1 to").says(".bak");
    s.sh("octl get resource-types").succeeded().omits("Migrated");
    assert_eq!(version(&s.sh("ls store.db.schema1-*.bak").text()), 1);
}

#[test]
fn a_cursor_that_a_restore_has_undone_is_refused() {
    let s = Sandbox::new();
    let add = |names: &str| {
        format!(
            "for it in {names}; do octl create token $it --permission module.read; done >/dev/null 2>&1"
        )
    };
    let cursor = |commands: &str| {
        s.sh(&format!("{commands}; octl get events -o json | jq -r '.[-1].cursor'"))
            .succeeded()
            .stdout
    };
    let (shared, undone) =
        (cursor(&add("a")), cursor(&format!("octl store backup old.db; {}", add("b"))));
    let restored =
        |after: &str| s.sh(&format!("PO_DATABASE_URL=old.db octl get events --after {after}"));
    for names in ["", "c", "d e"] {
        s.sh(&format!("export PO_DATABASE_URL=old.db; {}", add(names))).succeeded();
        restored(&undone).failed("restored from a backup");
    }
    restored(&shared).succeeded().says("token c").omits("token a");
}
