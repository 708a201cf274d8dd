//! Lost state, interrupted applies and rivals: everything converges, and nothing runs twice.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use super::*;
use crate::support::{Workspace, in_project};

under_both_clis!(
    a_lost_state_gives_the_same_receipts,
    a_lost_state_converges_with_live_revisions,
    a_lost_state_never_repeats_a_rollback,
    an_apply_killed_between_its_steps_is_finished,
    ctrl_c_loses_nothing,
    processes_share_one_file,
);

fn assert_state_can_be_lost(w: &Workspace, receipts: &[&str]) {
    let observe = || {
        (receipts.iter().map(|name| w.attribute(name, "id")).collect::<Vec<_>>(), w.event_count())
    };
    let before = observe();
    w.remove("terraform.tfstate");
    w.apply().says("Reusing what already exists");
    assert_eq!(observe(), before);
}

fn a_lost_state_gives_the_same_receipts(w: Workspace) {
    for file in fs::read_dir(in_project("examples/release")).unwrap().map(Result::unwrap) {
        if file.file_name() != "status.tf" {
            fs::copy(file.path(), w.dir.join(file.file_name())).unwrap();
        }
    }
    w.remove("prelude.tf");
    w.apply().omits("may fail");
    assert_eq!(w.ledger("bucket"), "1.0.0 default@4, 1.1.0-rc.1 deprecated@2, 1.1.0 defective@3");
    assert_state_can_be_lost(
        &w,
        &["promote_first", "stable", "promote_stable", "withdraw", "restore"],
    );
}

fn a_lost_state_converges_with_live_revisions(w: Workspace) {
    let status_output = "output \"v1\" { value = po_module_version.v1.id }";
    w.config(&[&live_release(), status_output]).apply();
    assert_state_can_be_lost(&w, &["v1", "stable", "promote"]);
    assert_eq!(w.attribute("v1", "lifecycle_status"), "deprecated", "adoption never restores");
    w.colleague("later")
        .config(&[&version("v2", "\"net\"", "2.0.0", &status("default", "later"))])
        .apply();
    assert_state_can_be_lost(&w, &["v1", "stable", "promote"]);
}

fn a_lost_state_never_repeats_a_rollback(w: Workspace) {
    let setup = w.colleague("setup");
    setup
        .config(&[&released(), &version("v2", AFTER_V1, "2.0.0", &status("default", "second"))])
        .apply();
    let restore =
        step("restore", "net", "\"1.0.0\"", "data.po_module_version.old.resource_version");
    w.config(&[&live("old", "\"1.0.0\""), &transaction("back", &[&restore])]).apply();
    by_hand(&setup, "2.0.0", "restore").succeeded();
    assert_state_can_be_lost(&w, &["back"]);
    let test = w.colleague("test");
    test.config(&[&w.read("main.tf").replace("to restore", "the next ticket")])
        .plan_fails("A receipt that is not in state does not repeat that");
    // Nor does a reverted commit, although its live revision is fresh.
    let rollback = w.read("main.tf");
    w.config(&[&transaction("back", &[&step("promote", "net", "\"2.0.0\"", "4")])]).apply();
    w.config(&[&rollback]).plan_fails("This operation has already run");
    assert_eq!(w.ledger("net"), "1.0.0 deprecated@5, 2.0.0 default@4");
}

fn an_apply_killed_between_its_steps_is_finished(w: Workspace) {
    w.colleague("killed").config(&[&module("net"), &version("v1", NET, "1.0.0", "")]).apply();
    w.config(&[&released()]).apply().says("Reusing");
    assert_eq!(w.ledger("net"), "1.0.0 default@2");
}

const MANY: &str = r#"
resource "po_module_version" "many" {
  count = 40
  module_id = po_module_catalogue_entry.net.id
  semantic_version = "1.0.${count.index}"
  definition = jsonencode(local.definition)
  lifecycle_status = "deprecated"
  transition_reason = "backfill"
}"#;

fn ctrl_c_loses_nothing(w: Workspace) {
    w.config(&[&module("net")]).apply();
    w.config(&[&module("net"), MANY]).tf("plan -out=saved").succeeded();
    // Holding the write lock keeps the first creates in flight until the signal has arrived.
    let store = w.store();
    store.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut apply = w.tf_command("apply saved");
    let mut apply =
        apply.process_group(0).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(apply.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("Creating...")));
    w.run("sh", &["-c", &format!("kill -s INT -- -{}", apply.id())]).succeeded();
    assert!(lines.any(|line| line.contains("Stopping operation")));
    store.execute_batch("ROLLBACK").unwrap();
    lines.for_each(drop);
    assert!(!apply.wait().unwrap().success());

    let in_state = w.tf("state list").succeeded().stdout.matches(".many[").count();
    assert!((1..40).contains(&in_state), "{in_state} versions are in state");
    assert_eq!(
        w.ledger("net").matches("deprecated@2").count(),
        in_state,
        "what was committed is in state"
    );
    w.apply().omits("Reusing");
    assert_eq!(w.event_count(), 80);
}

fn processes_share_one_file(w: Workspace) {
    let teams = ["aa", "bb", "cc"].map(|id| (id, w.colleague(id)));
    std::thread::scope(|scope| {
        for (id, team) in &teams {
            scope.spawn(move || {
                team.config(&[&module(id), &MANY.replace(".net.", &format!(".{id}."))]).apply()
            });
        }
    });
    assert_eq!(w.event_count(), 3 * 80);
}
