//! The Default goes back when somebody asks for that, and at no other time.

use super::*;
use crate::support::Workspace;

under_both_clis!(
    a_fix_waits_below_the_candidate,
    a_default_that_was_lowered_can_be_raised,
    a_lost_way_back_is_announced,
    a_plan_names_each_number_that_becomes_defective,
    a_create_changes_no_module,
    reverting_a_revert_never_loses_the_default,
    a_hand_over_never_archives,
    a_store_that_nobody_chose_is_refused,
);

fn a_fix_waits_below_the_candidate(w: Workspace) {
    w.config(&[&releases("5.1.0", &["5.1.0", "6.0.0"])]).apply();
    w.config(&[&releases("5.1.0", &["5.1.0", "5.1.1", "6.0.0"])])
        .apply()
        .says("5.1.1 stays unpublished");
    w.edit("version = \"5.1.0\"", "version = \"5.1.1\"").apply();
    assert_eq!(statuses(&w), "5.1.0 deprecated, 5.1.1 default, 6.0.0 proposed");

    w.config(&[&releases("6.0.1", &["5.1.1", "6.0.0", "6.0.1"])])
        .apply()
        .says("net 6.0.0 will not be promoted");
    w.sh("octl rollback net --reason INC-7 --yes").succeeded();
    assert_eq!(statuses(&w), "5.1.0 deprecated, 5.1.1 default, 6.0.0 deprecated, 6.0.1 deprecated");
}

fn a_default_that_was_lowered_can_be_raised(w: Workspace) {
    let name = |default: &str| w.config(&[&releases(default, &["1.0.0", "1.1.0"])]);
    name("1.1.0").apply();
    w.sh("octl rollback net --reason 'Loses routes' --yes").succeeded();
    let warned = w.plan_is_empty().says("set default_version = \"1.0.0\"");
    assert_eq!(warned.text().matches("Loses routes").count(), 1, "it is not about 1.0.0");
    name("1.0.0").apply().omits("Warning");
    name("1.1.0").apply().says("Restoring net 1.1.0");
    assert_eq!(statuses(&w), "1.0.0 deprecated, 1.1.0 default");
}

fn a_lost_way_back_is_announced(w: Workspace) {
    const BROKEN: &str = "1.1.0 defective = \"Broken\"";
    w.config(&[&releases("1.1.0", &["1.0.0", "1.1.0"])]).apply();
    w.config(&[&releases("1.1.0", &["1.0.0", BROKEN])])
        .plan_fails("cannot be both the Default and Defective");
    w.config(&[&releases("1.1.1", &["1.0.0", BROKEN, "1.1.1"])])
        .apply()
        .says("net loses its way back to 1.0.0")
        .omits("Withdrawing");

    w.sh("octl rollback net --reason INC-7 --yes").failed("--to VERSION --as NUMBER");
    w.sh("octl rollback net --to 1.0.0 --reason INC-7 --yes").failed("--as 1.1.2");
    w.sh("octl rollback net --to 1.0.0 --as 1.1.2 --reason INC-7 --yes").succeeded();
    w.sh("octl get module-version net 1.1.2 -o json").says("\"# 1.0.0\"");
    w.plan_is_empty();
    assert_eq!(statuses(&w), "1.0.0 deprecated, 1.1.0 defective, 1.1.1 deprecated, 1.1.2 default");
}

fn a_plan_names_each_number_that_becomes_defective(w: Workspace) {
    let sound = releases("1.2.0", &["1.0.0", "1.1.0", "1.2.0"]);
    w.config(&[&sound]).apply();
    w.sh("octl rollback net --to 1.0.0 --as 1.2.1 --reason INC-7 --yes").succeeded();

    let receipt = r#"
        data "platform-orchestrator_module_version" "it" {
          module_id = "net"
          id        = "1.0.0"
        }
        resource "platform-orchestrator_module_version_lifecycle_transaction" "it" {
          transitions = [{
            module_id                 = "net"
            module_version_id         = "1.0.0"
            action                    = "mark-defective"
            expected_resource_version = data.platform-orchestrator_module_version.it.resource_version
            reason                    = "Leaks"
          }]
        }"#;
    w.config(&[&sound, receipt]).tf("plan").succeeded().says("net 1.2.1 becomes Defective too");

    const LEAKS: &str = "1.0.0 defective = \"Leaks\"";
    w.config(&[&releases("1.2.0", &[LEAKS, "1.2.0"])])
        .plan_fails("A rollback published 1.0.0 again as 1.2.1");
    w.config(&[&releases("1.3.0", &[LEAKS, "1.2.0", "1.3.0"])])
        .apply()
        .says("net 1.2.1 becomes Defective too");
    assert_eq!(
        statuses(&w),
        "1.0.0 defective, 1.1.0 deprecated, 1.2.0 deprecated, 1.2.1 defective, 1.3.0 default"
    );
}

fn a_create_changes_no_module(w: Workspace) {
    w.config(&[&releases("1.1.0", &["1.0.0", "1.1.0"])]).apply();
    w.write("it.tftest.hcl", "run \"it\" {}");
    let events = w.event_count();
    for config in [
        releases("1.0.0", &["1.0.0", "1.1.0 defective = \"A test\""]),
        releases("1.2.0", &["1.1.0", "1.2.0"]),
        version("v", "\"net\"", "1.1.0", &status("defective", "A test")).replace(
            "local.definition",
            "merge(local.definition, { module_source_code = \"# 1.1.0\" })",
        ),
    ] {
        w.config(&[&config]).tf("test").failed("import {");
    }
    assert_eq!(w.event_count(), events);

    w.config(&[&releases("1.1.0", &["1.0.0", "1.1.0"]).replace("id = \"net\"", "id = \"nett\"")])
        .tf("plan")
        .says("Creating module nett")
        .says("(but net is), so this apply creates it. Publish and promote 1.0.0");
}

fn reverting_a_revert_never_loses_the_default(w: Workspace) {
    let first = each_version(&[("1.0.0", "default")], "");
    let second = each_version(&[("1.0.0", "deprecated"), ("1.1.0", "default")], "");
    for versions in [&first, &second, &first] {
        w.config(&[&module("net"), versions]).apply();
    }
    w.config(&[&module("net"), &second]).plan_fails("without a Default");
    assert_eq!(statuses(&w), "1.0.0 default, 1.1.0 deprecated");
}

fn a_hand_over_never_archives(w: Workspace) {
    w.config(&[&released()]).apply();
    let one = releases("1.0.0", &["1.0.0"])
        .replace("module_source_code = \"# 1.0.0\"", "definition = jsonencode(local.definition)");
    w.config(&[&one]).plan_fails("removed");
    w.sh("octl get module-catalogue-entry net").says("active");
}

fn a_store_that_nobody_chose_is_refused(mut w: Workspace) {
    w.config(&[&releases("1.0.0", &["1.0.0"])]).tf("plan -out=saved").succeeded();
    let other = w.home("other.db");
    w.set("PO_DATABASE_URL", other);
    w.tf("apply saved").failed("store_id");
    w.sh("octl get module-catalogue").succeeded().omits("net");

    w.unset("PO_DATABASE_URL");
    w.set("CI", "true");
    w.plan_fails("CI is set and no store is configured");
    w.sh("octl create project shop").failed("CI is set");
    assert!(!w.home(".local/share/octl/orchestrator.db").exists());
}
