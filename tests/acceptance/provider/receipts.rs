//! Receipts are never replaced.

use super::*;
use crate::support::Workspace;

under_both_clis!(
    reviewed_revisions_graduate_and_promote,
    live_revisions_never_disturb_a_receipt,
    respelling_an_operation_changes_nothing,
    a_new_reason_only_warns,
    another_operation_runs_in_place,
    an_unknown_revision_changes_nothing,
    an_unknown_operation_is_decided_at_apply,
    a_reverted_commit_is_refused,
    replace_repeats_only_with_a_fresh_revision,
    a_passed_revision_fails_at_plan,
    a_failing_last_item_changes_nothing,
);

const GRADUATED: &str = "1.0.0 deprecated@3, 1.1.0-rc.1 deprecated@2, 1.1.0 default@2";

fn candidate() -> String {
    released() + &version("rc", AFTER_V1, "1.1.0-rc.1", "")
}

/// Graduation and promotion with literal revisions.
fn literal_release() -> String {
    candidate()
        + &successor("po_module_version.rc.semantic_version", "1")
        + &transaction("promote", &[&step("promote", "net", STABLE, "1")])
}

fn reviewed_revisions_graduate_and_promote(w: Workspace) {
    w.colleague("publisher").config(&[&candidate()]).apply();
    let graduate = "variable \"reviewed\" { type = number }".to_owned()
        + &successor("\"1.1.0-rc.1\"", "var.reviewed");
    let promote = json_transaction("promote", &[&step("promote", "net", STABLE, "var.reviewed")]);
    for config in [&[&*graduate][..], &[&graduate, &promote]] {
        w.config(config)
            .tf("plan -var=reviewed=1 -out=saved")
            .succeeded()
            .says("1 to add")
            .omits("Warning");
        w.tf("apply saved").succeeded();
    }
    assert_eq!(w.ledger("net"), GRADUATED);
    assert_eq!(
        w.attribute("promote", "versions")[0]["id"],
        w.attribute("stable", "stable_version_uuid")
    );
    w.tf("plan -var=reviewed=1 -detailed-exitcode").succeeded();

    w.config(&[]).apply().says("removing a receipt undoes nothing");
    assert_eq!(w.ledger("net"), GRADUATED);
}

fn live_revisions_never_disturb_a_receipt(w: Workspace) {
    w.config(&[&live_release()]).apply();
    assert_eq!(w.ledger("net"), GRADUATED);
    w.colleague("later")
        .config(&[&version("v2", "\"net\"", "2.0.0", &status("default", "later"))])
        .apply();
    w.plan_is_empty();
    w.tf("plan -refresh=false -detailed-exitcode").succeeded();
}

fn respelling_an_operation_changes_nothing(w: Workspace) {
    let setup = candidate()
        + &module("dns")
        + &version("d1", "po_module_catalogue_entry.dns.id", "1.0.0", "");
    let graduate = successor("po_module_version.rc.semantic_version", "1");
    let by_uuid = [
        step("promote", "net", STABLE, "1"),
        step("promote", "dns", "po_module_version.d1.id", "1"),
    ];
    w.config(&[&setup, &graduate, &json_transaction("t", &[&by_uuid[0], &by_uuid[1]])]).apply();
    let id = w.attribute("t", "id");

    let by_number =
        [&*step("promote", "dns", "\"1.0.0\"", "7"), &step("promote", "net", "\"1.1.0\"", "8")];
    let respelt = successor("po_module_version.rc.id", "9")
        .replace(
            "jsonencode(merge(",
            "format(\" %s\\n\", jsonencode(merge({ description = \"\" }, ",
        )
        .replace("}))", "})))");
    w.config(&[&setup, &respelt, &json_transaction("t", &by_number)])
        .plan_is_empty()
        .omits("operation");

    // Moving to the typed list has to be recorded, but runs nothing.
    let events = w.event_count();
    w.config(&[&setup, &graduate, &transaction("t", &by_number)]).apply().says("1 changed");
    w.config(&[&setup, &graduate, &transaction("t", &[&by_uuid[0], &by_uuid[1]])]).plan_is_empty();
    assert_eq!((w.attribute("t", "id"), w.event_count()), (id, events));
}

fn a_new_reason_only_warns(w: Workspace) {
    w.config(&[&literal_release()]).apply();
    w.edit("\"accepted\"", "\"on reflection\"").plan_is_empty().says("History is immutable");
    w.config(&[&literal_release()])
        .edit("to promote", "on reflection")
        .plan_is_empty()
        .says("History is immutable");
}

fn another_operation_runs_in_place(w: Workspace) {
    w.config(&[&literal_release()]).apply();
    let before = [w.attribute("stable", "id"), w.attribute("promote", "id")];
    w.edit("1.1.0", "1.2.0").edit("to promote", "the next one");
    let applied = w.apply().says("This apply will graduate net 1.2.0-rc.1 to 1.2.0");
    applied
        .says("successor.stable will be updated in-place")
        .says("transaction.promote will be updated in-place");
    assert!(
        w.ledger("net").ends_with("1.1.0 deprecated@3, 1.2.0-rc.1 deprecated@2, 1.2.0 default@2")
    );
    assert!(w.attribute("stable", "id") != before[0] && w.attribute("promote", "id") != before[1]);

    w.edit(
        "action = \"promote\", expected_resource_version = 1",
        "action = \"mark-defective\", expected_resource_version = 2",
    );
    w.apply()
        .says("This apply will mark-defective net 1.")
        .says("-> (known after apply)")
        .says("0 added, 1 changed, 0 destroyed");
    assert!(w.ledger("net").ends_with("1.2.0 defective@3"));
}

fn an_unknown_revision_changes_nothing(w: Workspace) {
    let revision = "terraform_data.late.output";
    let receipts = successor("po_module_version.rc.id", revision)
        + &transaction("promote", &[&step("promote", "net", STABLE, revision)]);
    w.config(&[&candidate(), &late("1"), &receipts]).apply();
    w.edit("round 1", "round 2").apply().says("Plan: 1 to add, 0 to change, 1 to destroy");
}

fn an_unknown_operation_is_decided_at_apply(w: Workspace) {
    // The revisions are known and have moved, while the operation itself is unknown.
    let graduate = successor("terraform_data.late.output", "po_module_version.rc.resource_version");
    let promote = transaction(
        "promote",
        &[&step("promote", "net", STABLE, "po_module_version.rc.resource_version")],
    );
    let withdraw = json_transaction(
        "withdraw",
        &[&step(
            "mark-defective",
            "net",
            "po_module_version_lifecycle_transaction.promote.versions[0].id",
            "2",
        )],
    );
    w.config(&[
        &candidate(),
        &late("po_module_version.rc.semantic_version"),
        &graduate.replace("\"1.1.0\"", "split(\"-\", terraform_data.late.output)[0]"),
        &promote,
        &withdraw,
    ])
    .apply();
    let receipts =
        || (["stable", "promote", "withdraw"].map(|name| w.attribute(name, "id")), w.event_count());
    let before = receipts();

    w.edit("round 1", "round 2").apply().says("Plan: 1 to add, 3 to change, 1 to destroy");
    assert_eq!(receipts(), before);
    w.edit("1.1.0", "1.2.0").edit("accepted", "accepted again").apply();
    assert!(w.ledger("net").ends_with("1.2.0-rc.1 deprecated@2, 1.2.0 defective@3"));
}

fn a_reverted_commit_is_refused(w: Workspace) {
    let promote = |name: &str| {
        transaction("t", &[&step("promote", "net", &format!("po_module_version.{name}.id"), "1")])
    };
    let first = module("net") + &version("v1", NET, "1.1.0", "");
    let second = first.clone() + &version("v2", AFTER_V1, "1.2.0", "");
    w.config(&[&first, &promote("v1")]).apply();
    let id = w.attribute("t", "id");
    w.config(&[&second, &promote("v2")]).apply();

    w.config(&[&second, &promote("v1")])
        .plan_fails("net 1.1.0 has since become Deprecated")
        .says("the action `restore`");
    w.tf("state rm po_module_version_lifecycle_transaction.t").succeeded();
    w.apply().says("Warning: This operation has already run").says("the action `restore`");
    assert_eq!(
        (w.attribute("t", "id"), w.ledger("net")),
        (id, "1.1.0 deprecated@3, 1.2.0 default@2".into())
    );
}

fn replace_repeats_only_with_a_fresh_revision(w: Workspace) {
    w.colleague("setup")
        .config(&[&released(), &version("v2", AFTER_V1, "2.0.0", &status("default", "second"))])
        .apply();
    w.config(&[&transaction("t", &[&step("restore", "net", "\"1.0.0\"", "3")])])
        .apply()
        .says("from 2.0.0 to 1.0.0");
    let id = w.attribute("t", "id");
    w.colleague("forward")
        .config(&[&transaction("t", &[&step("restore", "net", "\"2.0.0\"", "3")])])
        .apply();

    let replace = "apply -auto-approve -replace=po_module_version_lifecycle_transaction.t";
    w.tf(replace).succeeded().says("already run");
    assert_eq!(
        (w.attribute("t", "id"), w.ledger("net")),
        (id.clone(), "1.0.0 deprecated@5, 2.0.0 default@4".into())
    );
    w.edit("= 3", "= 5").tf(replace).succeeded();
    assert_ne!(w.attribute("t", "id"), id);
    assert_eq!(w.ledger("net"), "1.0.0 default@6, 2.0.0 deprecated@5");
    w.plan_is_empty();
}

fn a_passed_revision_fails_at_plan(w: Workspace) {
    w.colleague("setup")
        .config(&[&released(), &version("rc", AFTER_V1, "1.1.0-rc.1", &status("defective", "bad"))])
        .apply();
    w.config(&[&successor("\"1.1.0-rc.1\"", "1")])
        .plan_fails("is at revision 2, but the command expected 1");
    let plan = |action, number, revision| {
        w.config(&[&transaction("t", &[&step(action, "net", number, revision)])])
    };
    plan("deprecate", "\"1.0.0\"", "3").tf("plan").succeeded().says("Warning: The apply may fail");
    plan("deprecate", "\"1.0.0\"", "1").plan_fails("net 1.0.0 (Default) is at revision 2");
    plan("deprecate", "\"1.1.0-rc.1\"", "2").plan_fails("is Defective");
}

fn a_failing_last_item_changes_nothing(w: Workspace) {
    let modules = ["aa", "zz"].map(|id| {
        module(id) + &version(id, &format!("po_module_catalogue_entry.{id}.id"), "1.0.0", "")
    });
    w.colleague("setup").config(&[&modules.concat()]).apply();
    let events = w.event_count();
    // A revision still to come only warns at plan, so this reaches the engine.
    w.config(&[&transaction(
        "t",
        &[&step("promote", "aa", "\"1.0.0\"", "1"), &step("promote", "zz", "\"1.0.0\"", "2")],
    )]);
    w.tf("apply -auto-approve").failed("Error: Changed since it was reviewed").says("Creating...");
    assert_eq!((w.ledger("aa"), w.event_count()), ("1.0.0 proposed@1".into(), events));
}
