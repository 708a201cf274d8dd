//! `module_version`: immutability, status, and never rolling back by routine.

use super::*;
use crate::support::Workspace;

under_both_clis!(
    configuration_mistakes_surface_together_at_validate,
    a_definition_never_changes_under_its_number,
    a_new_number_forgets_the_old_version,
    what_cannot_be_cured_fails_at_plan,
    what_might_be_cured_only_warns,
    a_routine_apply_never_restores,
    a_routine_apply_never_undoes_a_rollback,
    handing_over_the_default_applies_in_either_order,
    a_version_that_moved_on_is_left_alone,
    unknown_values_plan_and_apply_consistently,
);

fn configuration_mistakes_surface_together_at_validate(w: Workspace) {
    let bad = version("bad", "\"Net\"", "v1.0.0", "lifecycle_status = \"defalt\"").replace(
        "local.definition",
        r#"merge(local.definition, { artifact_digest = "", release_note = "x" })"#,
    );
    let candidate = version("rc", "\"net\"", "1.0.0-rc.1", &status("default", "why"));
    w.config(&[&bad, &candidate, &transaction("t", &[&step("promte", "net", "\"1.0.0\"", "1.5")])]);
    let mut output = w.tf("validate").exited(1);
    for expected in [
        "module_id = \"Net\" module_id: \"Net\" is not a valid id",
        "semantic_version = \"v1.0.0\" semantic_version: \"v1.0.0\" is not a semantic version: write 1.0.0",
        "did you mean \"default\"?",
        "definition: artifact_digest: must be left out for inline source",
        "release_note: unknown key; did you mean \"release_notes\"?",
        "1.0.0-rc.1 is a prerelease and cannot be the Default",
        "transitions[0].action: \"promte\" is not valid; did you mean \"promote\"?",
        "transitions[0].expected_resource_version: must be a whole number",
    ] {
        output = output.says(expected);
    }
    assert!(!w.home("store.db").exists(), "validating opens no store");
}

fn a_definition_never_changes_under_its_number(w: Workspace) {
    let with = |changes: &str| {
        let edited = format!("merge(local.definition, {{ {changes} }})");
        w.config(&[&released().replace("local.definition", &edited)])
    };
    with(r#"module_inputs = { key = "one" }, module_params = { a = { type = "any" } }"#).apply();
    with(r#"module_inputs = { key = "one" }, module_params = { a = { type = "any", is_optional = false } }, description = null"#)
        .plan_is_empty();
    with(r#"module_inputs = { key = sensitive("hunter2") }, module_params = { a = { type = "any" } }, output_schema = {}, release_notes = "new""#)
        .plan_fails("net 1.0.0 is already published with another definition: module_inputs.key: differs")
        .says("output_schema: (absent) -> {} release_notes: (absent) -> \"new\"")
        .says("Publish a new version")
        .omits("key: \"one\"")
        .omits("must be replaced");
}

fn a_new_number_forgets_the_old_version(w: Workspace) {
    w.config(&[&module("net"), &version("rc", NET, "1.0.0-rc.1", "# more")]).apply();
    w.edit("rc.1", "rc.2")
        .tf("plan")
        .succeeded()
        .says("net 1.0.0-rc.1 is still Proposed")
        .says("supersede_reason");
    w.edit("# more", "supersede_reason = \"next candidate\"")
        .apply()
        .says("Removed from state only")
        .omits("still Proposed");
    assert_eq!(w.ledger("net"), "1.0.0-rc.1 deprecated@2, 1.0.0-rc.2 proposed@1");
}

fn what_cannot_be_cured_fails_at_plan(w: Workspace) {
    let constrained = released()
        .replace("output_schema = \"{}\"", "output_schema = jsonencode({ type = \"object\" })");
    w.config(&[&constrained])
        .plan_fails("module_output_declaration_required at /output_schema (required)");
    let contract =
        r#"module_contract = jsonencode({ type = "object", required = ["output_schema"] })"#;
    w.config(&[&released().replace("deletion_policy = \"retain\"", contract)])
        .plan_fails("module_resource_type_nonconformant at /output_schema (required)");
    w.config(&[&released()])
        .edit("transition_reason = \"first\"", "")
        .plan_fails("transition_reason must not be blank");
    let tag = r#"merge(local.definition, { module_source = "git::https://h/r.git?ref=v1", source_revision = "v1", module_source_code = null })"#;
    w.config(&[&released().replace("local.definition", tag)]).plan_fails("full commit id");

    w.config(&[&released()]).edit("\"default\"", "\"defective\"").apply();
    w.edit("\"defective\"", "\"default\"")
        .edit("\"first\"", "\"try again\"")
        .plan_fails("net 1.0.0 is Defective");
    let rival = version("taken", "\"net\"", "1.0.0", "")
        .replace("local.definition", "merge(local.definition, { module_source_code = \"#\" })");
    w.colleague("rival")
        .config(&[&rival])
        .plan_fails("already published with another definition: module_source_code");
}

fn what_might_be_cured_only_warns(w: Workspace) {
    w.config(&[&version("v1", "\"net\"", "1.0.0", "")])
        .tf("plan")
        .succeeded()
        .says("module net does not exist");
    w.config(&[&live_release()]).apply().omits("Warning");
    w.colleague("late")
        .config(&[&version("old", "\"net\"", "1.0.1", "")])
        .tf("plan")
        .succeeded()
        .says("net 1.0.1 is not above 1.1.0");

    // A Proposed version is in the way, but the same apply promotes it first.
    let v2 = |more: &str| version("v2", AFTER_V1, "2.0.0", more);
    w.config(&[&live_release(), &v2("")]).apply();
    let v3 = version("v3", "po_module_version.v2.module_id", "3.0.0", "");
    w.config(&[&live_release(), &v2(&status("default", "go")), &v3]).apply().omits("may fail");
}

fn a_routine_apply_never_restores(w: Workspace) {
    w.config(&[&released(), &version("v2", AFTER_V1, "2.0.0", &status("default", "second"))])
        .apply();
    w.plan_is_empty().says("net 1.0.0 is configured as \"default\" but is now Deprecated");

    w.edit("\"first\"", "\"2.0.0 broke logins\"").apply().says("Version has moved on");
    assert_eq!(w.ledger("net"), "1.0.0 deprecated@3, 2.0.0 default@2");

    // Going back takes a change of status, from the one that was last applied.
    let (id, reason) = (w.attribute("v1", "id"), "2.0.0 broke logins");
    w.edit(&status("default", reason), &status("deprecated", reason)).apply();
    w.edit(&status("deprecated", reason), &status("default", reason))
        .apply()
        .says("The Default of net goes from 2.0.0 to 1.0.0")
        .says(&format!("id = {id}"));
    assert_eq!(w.ledger("net"), "1.0.0 default@4, 2.0.0 deprecated@3");
}

fn a_routine_apply_never_undoes_a_rollback(w: Workspace) {
    w.config(&[&released(), &version("v2", AFTER_V1, "2.0.0", &status("default", "second"))])
        .apply();
    w.edit(&status("default", "first"), &status("deprecated", "first"))
        .tf("plan")
        .says("configured_status")
        .omits("Warning");
    w.colleague("incident")
        .config(&[&transaction("back", &[&step("restore", "net", "\"1.0.0\"", "3")])])
        .apply();

    w.plan_fails("this would leave net without a Default");
    assert_eq!(w.ledger("net"), "1.0.0 default@4, 2.0.0 deprecated@3");
}

fn handing_over_the_default_applies_in_either_order(w: Workspace) {
    let pair = |id: &str, old: &str, old_more: &str, new_more: &str| {
        let entry = format!("po_module_catalogue_entry.{id}.id");
        let old = version(&format!("{id}_old"), &entry, "1.0.0", &format!("{old}\n{old_more}"));
        let new = version(
            &format!("{id}_new"),
            &entry,
            "2.0.0",
            &format!("{}\n{new_more}", status("default", "handover")),
        );
        (module(id) + &old, new)
    };
    let first = ["aa", "bb", "cc"].map(|id| pair(id, &status("default", "first"), "", "").0);
    w.config(&[&first.concat()]).apply();

    let (retire, condemn) = (status("deprecated", "handover"), status("defective", "handover"));
    let second = [
        pair("aa", &retire, "", "depends_on = [po_module_version.aa_old]"),
        pair("bb", &retire, "depends_on = [po_module_version.bb_new]", ""),
        pair("cc", &condemn, "depends_on = [po_module_version.cc_new]", ""),
    ];
    w.config(&[&second.map(|(old, new)| old + &new).concat()]).apply();
    assert_eq!(w.ledger("aa"), "1.0.0 deprecated@3, 2.0.0 default@2");
    assert_eq!(w.ledger("bb"), w.ledger("aa"));
    assert_eq!(w.ledger("cc"), "1.0.0 defective@4, 2.0.0 default@2");
}

fn a_version_that_moved_on_is_left_alone(w: Workspace) {
    w.config(&[&released(), &version("v2", AFTER_V1, "2.0.0", "lifecycle_status = \"proposed\"")])
        .apply();
    let other = w.colleague("other");
    other.config(&[&transaction("t", &[&step("promote", "net", "\"2.0.0\"", "1")])]).apply();
    w.tf("plan -detailed-exitcode -json")
        .succeeded()
        .says(r#"net 2.0.0 is configured as \"proposed\" but is now Default"#);
    other.config(&[&transaction("t", &[&step("mark-defective", "net", "\"1.0.0\"", "3")])]).apply();
    w.plan_is_empty().says("net 1.0.0 is configured as \"default\" but is now Defective");
}

fn unknown_values_plan_and_apply_consistently(w: Workspace) {
    let reason =
        "lifecycle_status = \"default\"\n  transition_reason = terraform_data.late.output.reason";
    let v1 = version("v1", NET, "1.0.0", reason)
        .replace("jsonencode(local.definition)", "terraform_data.late.output.definition");
    let late = late("{ reason = \"first\", definition = jsonencode(local.definition) }");
    w.config(&[
        &module("net"),
        &late,
        &v1,
        &version("v2", AFTER_V1, "2.0.0", &status("default", "second")),
    ])
    .apply();

    w.edit("round 1", "round 2").apply();
    assert_eq!(w.ledger("net"), "1.0.0 deprecated@3, 2.0.0 default@2");
    w.edit("\"first\"", "\"another ticket\"").apply();
    assert_eq!(w.ledger("net"), "1.0.0 deprecated@3, 2.0.0 default@2");
}
