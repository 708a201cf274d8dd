//! Resource types, providers and catalogue entries, each through a whole life.

use serde_json::json;

use super::*;
use crate::support::Workspace;

under_both_clis!(
    a_resource_type_lives_and_never_changes,
    a_provider_lives,
    an_empty_module_lives_and_is_deleted,
    a_module_with_history_is_archived_instead,
    what_exists_and_differs_is_shown,
    only_a_real_absence_drops_state,
);

const TYPE: &str = r#"
resource "po_resource_type" "db" {
  id = "db"
  description = "A database"
  output_schema = "{\"type\": \"object\", \"maxProperties\": 10}"
  # more
}"#;

const PROVIDER: &str = r#"
resource "po_provider" "aws" {
  id = "main"
  provider_type = "aws"
  source = "hashicorp/aws"
  version_constraint = "~> 5.0"
  configuration = jsonencode({ token = "hunter2" })
}"#;

const ENTRY: &str = r#"
resource "po_module_catalogue_entry" "pg" {
  id = "pg"
  resource_type = po_resource_type.db.id
  display_name = " Postgres "
  # metadata
}"#;

fn count(w: &Workspace, table: &str) -> i64 {
    w.store().query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
}

fn a_resource_type_lives_and_never_changes(w: Workspace) {
    w.config(&[TYPE]).apply();
    w.edit(": 10", ":1e1").plan_is_empty();
    w.edit("A database", "Another")
        .plan_fails("Resource Type contract is immutable")
        .says("description: \"A database\" -> \"Another\"");
    w.edit("id = \"db\"", "id = \"db2\"").apply().says("1 added, 0 changed, 1 destroyed");
    assert_eq!(count(&w, "resource_types"), 1);

    w.edit("# more", "status = \"archived\"\n# more").plan_fails("transition_reason must say why");
    w.edit("# more", "transition_reason = \"unused\"\n# more").apply();
    assert_eq!(w.attribute("db", "resource_version"), 2);
    w.tf("destroy -auto-approve").failed("Set deletion_policy = \"retain\"");
    w.edit("# more", "deletion_policy = \"retain\"").apply();
    w.config(&[]).apply().says("Resource type db2 stays in the store");
    assert_eq!(count(&w, "resource_types"), 1);
}

fn a_provider_lives(w: Workspace) {
    w.config(&[PROVIDER]).apply();
    w.edit("5.0", "6.0").apply().says("1 changed");
    w.edit("configuration =", "# configuration =").plan_is_empty();
    w.config(&[]).apply();
    assert_eq!(count(&w, "module_providers"), 0);

    // Renaming the block without `moved` destroys one address and creates the other.
    w.config(&[PROVIDER]).apply();
    w.edit("\"po_provider\" \"aws\"", "\"po_provider\" \"renamed\"").apply();
    assert_eq!(count(&w, "module_providers"), 1);
}

fn an_empty_module_lives_and_is_deleted(w: Workspace) {
    w.config(&[TYPE, ENTRY]).apply();
    let uuid = w.attribute("pg", "uuid");
    w.edit("# metadata", "tags = { tier = \"data\" }\ndescription = \"Managed\"").apply();
    assert_eq!(
        [w.attribute("pg", "tags"), w.attribute("pg", "uuid")],
        [json!({"tier": "data"}), uuid.clone()]
    );
    w.config(&[TYPE, ENTRY]).plan_is_empty();

    w.config(&[TYPE, ENTRY, &module("net")])
        .edit("po_resource_type.db.id", "po_resource_type.net_type.id")
        .apply();
    assert_ne!(w.attribute("pg", "uuid"), uuid);
    w.config(&[]).apply();
    assert_eq!(count(&w, "modules"), 0);
}

fn a_module_with_history_is_archived_instead(w: Workspace) {
    w.config(&[&released().replace("\"retain\"", "\"delete\"")]).apply();
    w.tf("plan -destroy").failed("module net has published versions").says("retain");
    w.config(&[&released(), TYPE])
        .edit("po_resource_type.net_type.id", "po_resource_type.db.id")
        .plan_fails("stays bound to net");

    w.config(&[&released()]).apply();
    w.tf("plan -replace=po_module_catalogue_entry.net").failed("would only archive it");
    w.edit("entry\" \"net", "entry\" \"other")
        .edit("entry.net", "entry.other")
        .plan_fails("add a `moved` block");
    w.config(&[&released()]).tf("destroy -auto-approve").succeeded();
    let archival: String =
        w.store().query_row("SELECT archival FROM modules", [], |row| row.get(0)).unwrap();
    assert!(archival.contains("Terraform removed Module catalogue ownership"));
    assert_eq!(w.ledger("net"), "1.0.0 default@2");

    w.edit("net_type.id", "net_type.id\nstatus = \"active\"\ntransition_reason = \"needed again\"")
        .apply();
    assert_eq!(w.attribute("net", "status"), "active");
}

fn what_exists_and_differs_is_shown(w: Workspace) {
    w.colleague("first").config(&[TYPE, PROVIDER, ENTRY]).apply();
    w.config(&[TYPE, PROVIDER, ENTRY]).tf("plan").succeeded().says("Reusing");
    w.edit("Postgres", "PG").edit("5.0", "6.0").edit("hunter2", "hunter3");
    w.plan_fails("display_name: \"Postgres\" -> \"PG\"")
        .says("configuration.token: differs version_constraint: \"~> 5.0\" -> \"~> 6.0\"")
        .omits("hunter2");
    w.edit(": 10", ": 11").plan_fails("output_schema.maxProperties: 10 -> 11");
}

fn only_a_real_absence_drops_state(w: Workspace) {
    w.config(&[TYPE, PROVIDER, ENTRY, &released()]).apply();
    let edit = |sql| w.store().execute_batch(&format!("PRAGMA foreign_keys = OFF; {sql}")).unwrap();
    edit(
        "DELETE FROM modules WHERE slug = 'pg'; DELETE FROM module_providers; DELETE FROM resource_types WHERE id = 'db'",
    );
    w.apply().says("3 added").says("Resource type is gone");

    edit("ALTER TABLE module_providers RENAME TO hidden");
    w.tf("apply -refresh-only -auto-approve").failed("Backend error");
    assert_eq!(w.attribute("aws", "id"), "main");
    edit("ALTER TABLE hidden RENAME TO module_providers; DELETE FROM versions");
    w.plan_fails("version net 1.0.0 does not exist in organisation default of SQLite file")
        .says("store.db");
}
