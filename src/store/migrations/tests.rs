//! What a backfill works out must be what today's engine would have stored.

use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use serde_json::json;

use crate::domain::versions::Supersession;
use crate::store::{OpenMode, Store};
use crate::testing::suite::world::*;

const BACK_TO_SCHEMA_7: &str = "
    ALTER TABLE versions DROP COLUMN deprecation_cause;
    ALTER TABLE versions DROP COLUMN source_tag;
    ALTER TABLE modules DROP COLUMN predecessor;
    ALTER TABLE modules DROP COLUMN incidents;
    ALTER TABLE versions DROP COLUMN package_id;
    DROP INDEX versions_by_original;
    ALTER TABLE versions DROP COLUMN republished_from;
    DROP INDEX versions_by_number;
    ALTER TABLE versions DROP COLUMN sort_key;
    DROP TABLE repository_aliases;
    DROP TABLE trusts;
    DROP TABLE login_codes;
    DROP INDEX tokens_to_discard;
    DROP INDEX feed_by_incident;
    ALTER TABLE feed DROP COLUMN incident;
    ALTER TABLE webhooks DROP COLUMN disabled_at;
    ALTER TABLE tokens DROP COLUMN grants;
    ALTER TABLE tokens DROP COLUMN sign_in;
    ALTER TABLE tokens DROP COLUMN discard_at;
    ALTER TABLE tokens ADD COLUMN permissions TEXT;
    ALTER TABLE tokens ADD COLUMN scope TEXT;
    ALTER TABLE tokens ADD COLUMN registry_gate TEXT;
    DROP TABLE scans;
    DROP TABLE scanned_sources;
    DROP TABLE evidence;
    DROP TABLE version_keys;
    DROP TABLE holdings;
    DROP TABLE held_versions;
    DROP TABLE held_unknown_modules;
    DROP TABLE held_keys;
    DROP INDEX environments_by_lineage;
    ALTER TABLE environments DROP COLUMN origin;
    ALTER TABLE environments DROP COLUMN state_lineage;
    ALTER TABLE environments DROP COLUMN blind_after;
    CREATE TABLE unknown_modules (deployment_id TEXT, module_uuid TEXT);
    DROP TABLE packages;
    DROP TABLE package_chunks;
    CREATE INDEX restores ON version_events (module_uuid);
    UPDATE support_lines SET head = NULL;
    UPDATE octl_store SET schema_version = 7;";

/// The lifecycle refuses many of these commands.
async fn act_at_random(w: &World, rng: &mut Rng) {
    let mut numbers = vec!["1.0.0".to_owned()];
    w.release("net", &["1.0.0"]).await;
    w.support("1", None).await.unwrap();
    for step in 1..20 {
        let recent = rng.choice(numbers.iter().rev().take(3)).unwrap().clone();
        match rng.u8(..8) {
            0 | 1 => _ = w.act("net", &recent, Action::Restore).await,
            2 => _ = w.act("net", &recent, Action::Deprecate).await,
            3 => _ = w.act("net", &recent, Action::MarkDefective).await,
            4 => _ = w.backport(&format!("1.0.{step}")).await,
            _ => {
                let number = format!("1.{step}.0");
                let command =
                    Supersession { reason: id("next"), version: body(&number, json!({})) };
                w.supersede(&id("net"), &command, &key()).await.unwrap();
                if rng.u8(..4) > 0 {
                    w.act("net", &number, Action::Promote).await.unwrap();
                }
                numbers.push(number);
            }
        }
    }
}

fn sort_keys(store: &Path) -> String {
    let sql = "SELECT group_concat(sort_key ORDER BY sequence) FROM versions";
    rusqlite::Connection::open(store).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn causes_incidents_and_heads_are_worked_out_from_history() {
    let mut all_causes = String::new();
    for seed in 0..40 {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("store.db");
        let open = || World::on(Arc::new(Store::sqlite(&path, OpenMode::SetUp).unwrap().0), ());
        let facts = async |w: World| {
            let heads = w.support_lines(&id("net")).await.unwrap();
            (w.causes().await, w.module_state(&id("net")).await.unwrap(), heads)
        };
        let w = open();
        w.add_module("net").await;
        act_at_random(&w, &mut Rng::with_seed(seed)).await;
        let (stored, stored_keys) = (facts(w).await, sort_keys(&path));

        rusqlite::Connection::open(&path).unwrap().execute_batch(BACK_TO_SCHEMA_7).unwrap();
        assert_eq!(facts(open()).await, stored, "seed {seed}");
        assert_eq!(sort_keys(&path), stored_keys, "seed {seed}");
        all_causes += &stored.0;
    }
    for cause in ["superseded", "history", "rolled_back", "withdrawn", "never_promoted"] {
        assert!(all_causes.contains(cause), "{cause}");
    }
}
