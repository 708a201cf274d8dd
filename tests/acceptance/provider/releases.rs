//! `module_releases`.

use serde_json::json;

use super::*;
use crate::support::{Backend, Workspace};

under_both_clis!(
    a_module_lives_on_every_backend,
    what_others_did_is_shown_and_left_alone,
    a_stale_saved_plan_changes_nothing,
    tags_are_derived_checked_and_compared_by_commit,
    it_takes_over_from_module_versions,
    mistakes_are_named,
    a_rollback_and_a_candidate_survive_detours,
    following_the_highest_number_does_not_undo_a_rollback,
    a_fix_below_a_withdrawn_default_is_a_candidate,
    unknown_values_wait_for_the_apply
);

const BROKEN: &str = "1.2.0 defective = \"Opens port 22\"";

fn a_module_lives_on_every_backend(w: Workspace) {
    for backend in Backend::ALL {
        let mut w = Workspace::new(w.cli);
        let _server = backend.attach(&mut w);
        w.config(&[&releases("1.1.0", &["1.0.0", "1.1.0", "1.2.0-rc.1"])])
            .apply()
            .says("Publish and promote 1.0.0, 1.1.0 in turn. Publish 1.2.0-rc.1 as Proposed.")
            .says("The Default goes from none to 1.1.0.");
        w.sh(r#"octl create project shop; octl create environment-type live
            octl create environment shop eu --set env_type_id=live
            octl create module-deployment shop eu --set status=succeeded --set 'modules=[{"module_id": "net", "module_version_id": "1.1.0"}]'"#).succeeded();
        w.config(&[&releases("1.2.0", &["0.9.0", "1.1.0", "1.2.0"])])
            .apply()
            .says("Environments are affected by net 1.1.0")
            .says("shop/eu (live) No repository has been scanned, so only recorded applies count. The new Default changes: module_source_code.");
        w.config(&[&releases("1.1.0", &["1.1.0", BROKEN])])
            .apply()
            .says("Restoring net 1.1.0")
            .omits("Withdrawing");
        assert_eq!(
            statuses(&w),
            "0.9.0 deprecated, 1.0.0 deprecated, 1.1.0 default, 1.2.0 defective, 1.2.0-rc.1 deprecated",
            "{backend:?}"
        );
        assert_eq!(w.attribute("net", "current_default"), "1.1.0");
        assert_eq!(w.attribute("net", "version_ids").as_object().unwrap().len(), 5);
        w.edit("  versions", "  reason = timestamp()\n  versions").apply();
        w.tf("destroy -auto-approve").succeeded().says("Removed from state only");
        w.sh("octl get module-catalogue-entry net").says("active");
    }
}

fn what_others_did_is_shown_and_left_alone(w: Workspace) {
    w.config(&[&releases("1.1.0", &["1.0.0", "1.1.0"])]).apply();
    by_hand(&w, "1.1.0", "mark-defective").succeeded();
    by_hand(&w, "1.0.0", "restore").succeeded();
    w.plan_is_empty()
        .says("Module net differs from its configuration")
        .says("1.1.0 was marked Defective, by oncall at 20")
        .says("UTC: INC-7");

    w.colleague("other").config(&[&version("rc", "\"net\"", "1.1.1-rc.1", "")]).apply();
    w.config(&[&releases("1.1.0", &["1.0.0", "1.1.0", "1.2.0"])])
        .plan_fails("somebody else's candidate");
    by_hand(&w, "1.1.1-rc.1", "deprecate").succeeded();
    w.apply();
    assert_eq!(
        w.attribute("net", "statuses"),
        json!({"1.0.0": "default", "1.1.0": "defective", "1.1.1-rc.1": "deprecated", "1.2.0": "proposed"})
    );
    w.config(&[&releases("1.2.0", &["1.1.0 defective = \"INC-7\"", "1.2.0"])])
        .apply()
        .omits("differs from");
}

fn a_stale_saved_plan_changes_nothing(w: Workspace) {
    w.config(&[&releases("1.1.0", &["1.0.0", "1.1.0"])]).apply();
    w.config(&[&releases("1.2.0", &["1.0.0", "1.1.0", "1.2.0"])]).tf("plan -out=saved").succeeded();
    by_hand(&w, "1.0.0", "restore").succeeded();
    let events = w.event_count();
    w.tf("apply saved").failed("module net has changed since it was last read").says("by oncall");
    assert_eq!(w.event_count(), events);
    w.apply();
}

fn tags_are_derived_checked_and_compared_by_commit(w: Workspace) {
    let repo = crate::release::repository(&w, "net");
    let config = |default: &str, entries: &str| {
        w.config(&[&format!(
            r#"resource "po_module_releases" "net" {{
  module_id = "net"
  default_version = "{default}"
  repo = "../terraform-modules"
  url = "https://example.com/terraform-modules.git"
  versions = {{ "1.0.0" = {{ tag = "net/v1.0.0" }}, {entries} }}
}}"#
        )])
    };
    repo.sh("octl release net/v1.0.0 --create --promote --reason first").succeeded();
    config("1.0.0", "").apply();
    repo.sh("echo 'variable \"must\" {}' >modules/net/new.tf; git add .; git commit -qm more; git tag net/v1.1.0").succeeded();
    config("1.1.0", r#""1.1.0" = { tag = "net/v1.1.0" }"#)
        .plan_fails("1.1.0 is too small a step")
        .says("allow_breaking");
    config("1.1.0", r#""1.1.0" = { tag = "net/v1.1.0", allow_breaking = "Nobody calls it" }"#)
        .apply();
    repo.sh("octl verify net").succeeded();
    w.sh("octl get module-version net 1.1.0 -o json")
        .says("Breaking changes were allowed: Nobody calls it");

    repo.sh("git tag -fam 'Other notes' net/v1.1.0; git tag -d net/v1.0.0").succeeded();
    w.plan_is_empty();
    repo.sh("git tag net/v1.0.0").succeeded();
    w.plan_fails("but the tag net/v1.0.0 is now at");
}

fn it_takes_over_from_module_versions(w: Workspace) {
    w.config(&[&released()]).apply();
    let one = releases("1.1.0", &["1.0.0", "1.1.0"])
        .replace("module_source_code = \"# 1.0.0\"", "definition = jsonencode(local.definition)");
    let import = "import {\n  to = po_module_releases.net\n  id = \"net\"\n}";
    w.config(&[&module("net"), &one]).plan_fails("To take the module over");
    w.config(&[&module("net"), &one, import]).apply();
    assert_eq!(statuses(&w), "1.0.0 deprecated, 1.1.0 default");

    by_hand(&w, "1.0.0", "restore").succeeded();
    let importer = w.colleague("importer");
    importer.config(&[&one, import]).apply().says("1.1.0 was rolled back");
    assert_eq!(statuses(&w), "1.0.0 default, 1.1.0 deprecated");
    importer
        .edit("# 1.1.0", "# edited")
        .plan_fails("net 1.1.0 is already published with another definition");
}

fn mistakes_are_named(w: Workspace) {
    let commit = "a".repeat(40);
    let with_source = |source: &str| {
        releases("", &["1.0.0"])
            .replace("module_source_code = \"# 1.0.0\"", &format!("module_source = {source}"))
    };
    for (config, message) in [
        (releases("", &["v1.0.0"]), "write 1.0.0, without the leading `v`"),
        (releases("", &["1.0.0 tag = \"net/v1.0.0\""]), "needs exactly one of"),
        (releases("1.0.0-rc.1", &["1.0.0-rc.1"]), "is a prerelease"),
        (releases("", &["1.0.0 defective = false"]), "must say why"),
        (releases("", &["1.0.0 defectve = \"Bad\""]), "did you mean \"defective\"?"),
        (releases("2.0.0", &["1.0.0"]), "2.0.0 is neither among the versions nor published"),
        (
            releases("", &["1.0.0"])
                .replace("module_source_code = \"# 1.0.0\"", "module_source = \"a/b/c\""),
            "source_revision",
        ),
        (with_source(r#""a/b/c", source_revision = "~> 5.0""#), "exact version"),
        (with_source(r#""a/b/c", source_revision = "latest""#), "exact version"),
        (
            with_source(&format!(
                r#""git::https://h/r?ref={commit}&depth=1", source_revision = "{commit}""#
            )),
            "depth",
        ),
        (
            with_source(&format!(
                r#""git::https://h/r?ref={commit}&ref=main", source_revision = "{commit}""#
            )),
            "ref",
        ),
        (
            releases("", &["1.0.0"]) + &releases("", &[]).replace("\"net\" {", "\"twin\" {"),
            "two module_releases resources manage module net",
        ),
    ] {
        w.config(&[&config]).plan_fails(message);
    }
}

fn unknown_values_wait_for_the_apply(w: Workspace) {
    let config = releases("1.0.0", &["1.0.0"]).replace("\"# 1.0.0\"", "terraform_data.late.output");
    w.config(&[
        &late("\"# code\""),
        &module("net"),
        &config.replace("id = \"net\"", &format!("id = {NET}")),
    ])
    .apply();
    w.sh("octl get module-version net 1.0.0 -o json")
        .says(r##""module_source_code": "# code""##)
        .says(r#""resource_type": "net""#);
    w.edit("round 1", "round 2").apply();
    assert_eq!(w.ledger("net"), "1.0.0 default@2");
}

fn a_rollback_and_a_candidate_survive_detours(w: Workspace) {
    w.config(&[&releases("1.2.0", &["1.1.0", "1.2.0", "2.0.0-rc.1"])]).apply();
    w.remove("terraform.tfstate");
    w.apply();
    w.config(&[&releases("1.1.0", &["1.1.0", BROKEN, "2.0.0-rc.1"])]).apply();
    assert_eq!(w.attribute("net", "current_default"), "1.1.0");
    w.config(&[&releases("1.2.0", &["1.1.0", BROKEN])]).plan_fails("net 1.2.0 is Defective");

    w.config(&[&releases("1.1.0", &["1.1.0"])]).apply();
    let late_id = releases("2.0.0", &["1.1.0", "2.0.0"])
        .replace("id = \"net\"", "id = terraform_data.late.output");
    w.config(&[&late("\"net\""), &late_id]).apply();
    w.edit("round 1", "round 2").edit("version = \"2.0.0\"", "version = \"1.1.0\"").apply();
    assert_eq!(
        statuses(&w),
        "1.1.0 default, 1.2.0 defective, 2.0.0 deprecated, 2.0.0-rc.1 deprecated"
    );
}

fn following_the_highest_number_does_not_undo_a_rollback(w: Workspace) {
    w.config(&[&releases("1.2.0", &["1.1.0", "1.2.0", "1.3.0"])]).apply();
    w.sh("octl rollback net --defective --reason INC-7 --yes").succeeded();
    w.config(&[&releases("1.3.0", &["1.1.0", "1.2.0", "1.3.0"])])
        .apply()
        .says("net 1.3.0 stays Proposed");
    w.remove("terraform.tfstate");
    w.apply();
    w.plan_is_empty().says("If it is sound, run `octl promote net`");
    assert_eq!(statuses(&w), "1.1.0 default, 1.2.0 defective, 1.3.0 proposed");
    w.config(&[&releases("1.3.0", &["1.1.0 defective = \"Too\"", "1.2.0", "1.3.0"])])
        .plan_fails("It was Proposed or committed before 1.2.0 was rolled back")
        .says("octl mark-defective net 1.1.0");

    w.config(&[&releases("1.3.1", &["1.1.0", "1.2.0", "1.3.0", "1.3.1"])])
        .apply()
        .says("Mark 1.3.0 Deprecated.")
        .says("Publish and promote 1.3.1.");
    w.sh("octl status net").says("To go back to 1.1.0");
}

fn a_fix_below_a_withdrawn_default_is_a_candidate(w: Workspace) {
    w.config(&[&releases("1.2.0", &["1.1.0", "1.2.0"])]).apply();
    w.sh("octl rollback net --defective --reason INC-7 --yes").succeeded();
    w.config(&[&releases("1.2.0", &["1.1.0", "1.1.1", "1.2.0"])]).apply();
    assert_eq!(statuses(&w), "1.1.0 default, 1.1.1 proposed, 1.2.0 defective");
    w.config(&[&releases("1.1.1", &["1.1.0", "1.1.1", "1.2.0"])]).apply();
    assert_eq!(statuses(&w), "1.1.0 deprecated, 1.1.1 default, 1.2.0 defective");
}
