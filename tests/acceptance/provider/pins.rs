//! Environments, pins, and the impact that a plan shows.

use super::*;
use crate::support::Workspace;

under_both_clis!(
    environments_live_a_whole_life,
    names_serve_as_well_as_uuids,
    a_pin_lives_a_whole_life,
    a_bulk_operation_is_a_receipt,
    a_plan_shows_who_is_affected
);

const ENVIRONMENTS: &str = r#"
resource "po_project" "app" {
  id = "app"
}
resource "po_environment_type" "live" {
  id = "live"
  is_production = true
}
resource "po_environment" "all" {
  for_each = toset(["eu", "us", "new"])
  id = each.key
  project_id = po_project.app.id
  env_type_id = po_environment_type.live.id
  timeouts { delete = "2h45m" }
}"#;

const PIN: &str = r#"
resource "po_module_version_pin" "eu" {
  project_uuid = po_project.app.uuid
  environment_uuid = po_environment.all["eu"].uuid
  module_uuid = po_module_catalogue_entry.net.uuid
  version_uuid = po_module_version.v1.id
  reason = "freeze"
}
resource "po_module_version_pin_note" "why" {
  pin_id = po_module_version_pin.eu.id
  note = " until May "
}"#;

const BULK: &str = r#"
resource "po_module_version_pin_bulk_operation" "bulk" {
  module_uuid = po_module_catalogue_entry.net.uuid
  environment_uuids = [for id in ["eu", "us"] : po_environment.all[id].uuid]
  action = "pin"
  reason = "freeze"
}"#;

pub fn deploy(w: &Workspace, environment: &str, module: &str) {
    let modules = format!(r#"[{{"module_id": "{module}", "module_version_id": "1.0.0"}}]"#);
    w.sh(&format!("octl create module-deployment {environment} --set status=succeeded --set 'modules={modules}'")).succeeded();
}

/// `eu` and `us` run 1.0.0, and `new` was never deployed.
fn running(w: &Workspace) -> String {
    let base = released() + ENVIRONMENTS;
    w.config(&[&base]).apply();
    deploy(w, "app eu", "net");
    deploy(w, "app us", "net");
    base
}

fn pins(w: &Workspace) -> String {
    w.sh("octl get module-version-pins --include-removed -o json | jq -r '.[].status'").text()
}

fn names_serve_as_well_as_uuids(w: Workspace) {
    let base = running(&w);
    w.config(&[&base, PIN]).apply();
    w.edit("project_uuid = po_project.app.uuid", "project_id = \"app\"")
        .edit("environment_uuid = po_environment.all[\"eu\"].uuid", "environment_id = \"eu\"")
        .edit("module_uuid = po_module_catalogue_entry.net.uuid", "module_id = \"net\"")
        .edit("version_uuid = po_module_version.v1.id", "semantic_version = \"1.0.0\"")
        .plan_is_empty();
    w.edit("environment_id = \"eu\"", "environment_id = \"ue\"")
        .plan_fails("app/ue does not exist");
    w.edit("\"ue\"", "\"us\"").apply();
    assert_eq!([pins(&w).into(), w.attribute("eu", "environment_id")], ["active removed", "us"]);

    let pin = w.attribute("eu", "id");
    w.sh(&format!(
        "octl update module-version-pin {pin} --action unpin --expected-version 1 --reason INC-7"
    ))
    .succeeded();
    w.tf("plan").says("The pin of app/us was removed").says("UTC: INC-7");

    let bulk = BULK
        .replace("module_uuid = po_module_catalogue_entry.net.uuid", "module_id = \"net\"")
        .replace(
            r#"environment_uuids = [for id in ["eu", "us"] : po_environment.all[id].uuid]"#,
            r#"environments = ["app/eu"]"#,
        );
    w.config(&[&base, &bulk]).apply().says("Preview: pin module net in 1 environments");
    assert_eq!(pins(&w), "active removed removed");
    // A receipt outlives what it names.
    w.edit("\"eu\", \"us\"", "\"us\"").apply();
}

fn environments_live_a_whole_life(w: Workspace) {
    w.config(&[ENVIRONMENTS]).apply();
    let uuid = w.attribute("all", "uuid");
    w.edit("id = \"app\"", "id = \"app\"\ndisplay_name = \"App\"")
        .edit("true", "false")
        .edit("id = each.key", "id = each.key\nlabels = { tier = \"one\" }");
    w.apply().says("0 added, 5 changed");
    w.remove("terraform.tfstate");
    w.edit("\"App\"", "\"Other\"").plan_fails("display_name: \"App\" -> \"Other\"");
    w.edit("\"Other\"", "\"App\"").apply().says("Reusing");
    assert_eq!(w.attribute("all", "uuid"), uuid);

    // What was adopted is only forgotten. What is imported is owned.
    let config = w.read("main.tf");
    w.config(&[]).apply().says("it was there before this resource was created");
    let imports = [("project.app", "app"), ("environment_type.live", "live")]
        .map(|(address, id)| format!("import {{\nto = po_{address}\nid = \"{id}\"\n}}"));
    let environments = "import {\nfor_each = toset([\"eu\", \"us\", \"new\"])\nto = po_environment.all[each.key]\nid = \"app/${each.key}\"\n}";
    w.config(&[&config, &imports.join("\n"), environments]).apply().says("5 imported");
    w.config(&[]).apply().says("5 destroyed");
    assert_eq!(w.sh("octl get projects; octl get environment-types").text(), "");
}

fn a_pin_lives_a_whole_life(w: Workspace) {
    let base = running(&w);
    w.config(&[&base, PIN])
        .edit("[\"eu\"]", "[\"new\"]")
        .tf("apply -auto-approve")
        .failed("may fail: cannot pin app/new to net 1.0.0");
    w.config(&[&base, PIN]).apply();
    let ids = || {
        [w.attribute("eu", "id"), w.attribute("why", "id")]
            .map(|id| id.as_str().unwrap().to_owned())
    };
    let [pin, note] = ids();

    // As after a crash: the pin exists, but state does not have it.
    let forget = "state rm po_module_version_pin_note.why po_module_version_pin.eu";
    w.tf(forget).succeeded();
    w.apply().says("Reusing");
    assert_eq!(ids(), [&*pin, &note]);
    w.tf(forget).succeeded();
    w.edit("freeze", "somebody else's").plan_fails("reason: \"freeze\" -> \"somebody else's\"");
    w.config(&[&base, PIN]).tf(&format!("import po_module_version_pin.eu {pin}")).succeeded();
    w.tf(&format!("import po_module_version_pin_note.why {pin}/{note}")).succeeded();
    w.plan_is_empty();

    w.config(&[&base]).apply();
    w.config(&[&base, PIN]).apply();
    assert_eq!(pins(&w), "active removed");
    w.sh("octl create module-deployment app eu --set status=succeeded --set modules=[]")
        .succeeded();
    w.edit("freeze", "reworded").plan_fails("Keep the pin as it is");
    w.edit("reworded", "freeze");
    deploy(&w, "app eu", "net");
    w.sh("octl update module-version net 1.0.0 --action mark-defective --expected-version 2 --reason bad").succeeded();
    w.edit("freeze", "still needed").plan_fails("set confirm_defective_version = true");
    w.edit("reason = \"still", "confirm_defective_version = true\nreason = \"still").apply();
    w.sh(&format!(
        "octl update module-version-pin {} --action unpin --expected-version 1 --reason gone",
        ids()[0]
    ))
    .succeeded();
    w.apply();
    assert_eq!(pins(&w), "active removed removed removed");
    w.tf("destroy -auto-approve").succeeded();
}

fn a_bulk_operation_is_a_receipt(w: Workspace) {
    let base = running(&w);
    w.config(&[&base, BULK]).edit("[\"eu\", \"us\"]", "[\"eu\", \"new\"]");
    w.tf("apply -auto-approve")
        .failed("app/new (production): not eligible")
        .says("cannot pin app/new");
    assert_eq!(pins(&w), "");
    w.config(&[&base, BULK]).apply().says("app/us (production): pin version");
    w.edit("freeze", "reworded").plan_is_empty().says("History is immutable");

    for action in ["pin", "unpin", "pin"] {
        w.config(&[&base, &BULK.replace("\"pin\"", &format!("{action:?}"))])
            .apply()
            .omits("must be replaced");
        let id = w.attribute("bulk", "id");
        w.tf("state rm po_module_version_pin_bulk_operation.bulk").succeeded();
        w.apply().says("Reusing");
        assert_eq!(w.attribute("bulk", "id"), id);
    }
    w.config(&[&base]).apply();
    assert_eq!(pins(&w), "active active removed removed");
}

fn a_plan_shows_who_is_affected(w: Workspace) {
    let base = running(&w) + PIN;
    w.config(&[&base]).apply();
    let who =
        "Environments: 2 running it (1 pinned), 1 unknown. app/eu (live, pinned) app/us (live)";
    let promotion = format!(
        "net 1.0.0 becomes Deprecated. {who} No repository has been scanned, so only recorded applies count. \
         The new Default changes: module_inputs.size."
    );
    let v2 = |more: &str| {
        version("v2", AFTER_V1, "2.0.0", more).replace(
            "local.definition",
            "merge(local.definition, { module_inputs = { size = 2 } })",
        )
    };
    let promote = transaction("t", &[&step("promote", "net", "po_module_version.v2.id", "1")]);

    w.config(&[&base, &v2(&status("default", "go"))]).tf("plan").succeeded().says(&promotion);
    w.config(&[&base, &v2(""), &promote]).tf("plan").succeeded().says(&promotion);
    w.config(&[&base])
        .edit("\"default\"", "\"defective\"")
        .tf("plan")
        .succeeded()
        .says(&format!("net 1.0.0 becomes Defective. {who}"));
    w.config(&[&base, &v2("")]).apply().omits("Environments");

    let events = w.event_count();
    w.sh("octl update module-version net 2.0.0 --action promote --expected-version 1 --reason go --dry-run").succeeded().says(&promotion);
    assert_eq!(w.event_count(), events);
    w.config(&[&base, &v2(""), &promote]).apply().says(&promotion);
}
