//! `module_version` as teams write it: with `for_each`, and no `depends_on`.

use super::*;
use crate::support::Workspace;

under_both_clis!(
    history_a_default_and_a_candidate_apply_together,
    a_swap_rolls_back_and_so_does_a_revert,
    a_failed_release_can_be_reverted,
    two_candidates_are_warned_of,
    a_defective_version_has_a_warning_of_its_own,
    a_graduation_outlives_its_candidate,
    other_notes_only_warn
);

fn declare<'a>(w: &'a Workspace, statuses: &[(&str, &str)]) -> &'a Workspace {
    w.config(&[&module("net"), &each_version(statuses, "")])
}

fn history_a_default_and_a_candidate_apply_together(w: Workspace) {
    let old = ["1.0.0", "1.1.0", "1.2.0", "1.3.0"].map(|number| (number, "deprecated"));
    declare(&w, &[&old[..], &[("1.4.0", "default"), ("1.5.0", "proposed")]].concat())
        .apply()
        .omits("Order matters")
        .omits("may fail");
    assert_eq!(
        statuses(&w),
        "1.0.0 deprecated, 1.1.0 deprecated, 1.2.0 deprecated, 1.3.0 deprecated, 1.4.0 default, 1.5.0 proposed"
    );
}

fn a_swap_rolls_back_and_so_does_a_revert(w: Workspace) {
    declare(&w, &[("1.0.0", "default")]).apply();
    declare(&w, &[("1.0.0", "deprecated"), ("1.1.0", "default")]).apply().omits("Withdrawing");
    declare(&w, &[("1.0.0", "default"), ("1.1.0", "deprecated")])
        .apply()
        .says("Restoring net 1.0.0");
    assert_eq!(statuses(&w), "1.0.0 default, 1.1.0 deprecated");

    declare(&w, &[("1.0.0", "deprecated"), ("1.2.0", "default")]).apply();
    declare(&w, &[("1.0.0", "default")]).apply();
    assert_eq!(statuses(&w), "1.0.0 default, 1.1.0 deprecated, 1.2.0 deprecated");
}

fn a_failed_release_can_be_reverted(w: Workspace) {
    let first = |wanted| module("net") + &version("v1", NET, "1.0.0", &status(wanted, "why"));
    w.config(&[&first("default")]).apply();
    let second = version("v2", AFTER_V1, "1.1.0", &status("default", "why"));
    w.config(&[&first("deprecated"), &second]).tf("plan -out=saved").succeeded();
    w.colleague("other").config(&[&version("rc", "\"net\"", "1.0.1", "")]).apply();
    w.tf("apply saved").failed("Module net now has no Default");
    w.config(&[&first("default")]).apply();
    assert_eq!(statuses(&w), "1.0.0 default, 1.0.1 proposed");
}

fn two_candidates_are_warned_of(w: Workspace) {
    declare(&w, &[("1.0.0", "proposed"), ("1.1.0", "proposed")])
        .tf("plan")
        .says("Order matters for module net")
        .says("no order is right")
        .says("module_releases");
}

fn a_defective_version_has_a_warning_of_its_own(w: Workspace) {
    declare(&w, &["1.0.0", "1.1.0", "1.2.0", "1.3.0"].map(|number| (number, "default"))).apply();
    by_hand(&w, "1.1.0", "mark-defective").succeeded();
    w.plan_is_empty().says("Warning: net 1.1.0 is Defective").says("Warning: Version has moved on");
}

fn a_graduation_outlives_its_candidate(w: Workspace) {
    let graduation = successor("po_module_version.rc.id", "1");
    let promotion = transaction("promote", &[&step("promote", "net", STABLE, "1")]);
    w.config(&[&released(), &version("rc", AFTER_V1, "1.1.0-rc.1", ""), &graduation, &promotion])
        .apply();
    let receipt = w.attribute("stable", "id");
    w.edit("1.1.0-rc.1", "1.2.0-rc.1").apply();
    assert_eq!(
        statuses(&w),
        "1.0.0 deprecated, 1.1.0 default, 1.1.0-rc.1 deprecated, 1.2.0-rc.1 proposed"
    );
    w.remove("terraform.tfstate");
    w.apply();
    assert_eq!(
        [w.attribute("stable", "id"), w.attribute("stable", "prerelease_version")],
        [receipt, "1.1.0-rc.1".into()]
    );
}

fn other_notes_only_warn(w: Workspace) {
    w.config(&[&released()]).apply();
    w.edit("local.definition", "merge(local.definition, { release_notes = \"- more\" })");
    w.plan_is_empty().says("Published notes cannot change");
    w.remove("terraform.tfstate");
    w.apply().says("Published notes cannot change");
}
