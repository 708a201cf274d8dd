//! Fixes to an older line, from the tag to the resource that supports it.

use super::{released, tag};
use crate::support::Workspace;

under_both_clis!(support_as_code_leaves_changes_by_hand_alone);

#[test]
fn a_backport_is_checked_against_its_own_line() {
    let repo = released();
    tag(&repo, "net/v2.0.0", "variable \"size\"", "variable \"width\"");
    repo.sh("octl release net/v2.0.0 --promote --reason next; git checkout -qb old net/v1.0.0")
        .succeeded();
    tag(&repo, "net/v1.0.1", "one", "fixed");
    tag(&repo, "net/v1.0.2", "output \"id\"", "output \"other\"");

    repo.sh("octl release net/v1.0.1").failed("give --backport");
    repo.sh("octl release --all").says("give --backport").says("0 released");
    repo.sh("octl release --check net/v1.0.2 --backport").failed("Findings since 1.0.0");
    repo.sh("octl release net/v1.0.1 --backport --reason CVE")
        .succeeded()
        .says("octl support net 1 ");
    repo.sh("octl release net/v1.0.2 --backport --reason CVE").failed("the changes since 1.0.1");
    repo.sh("octl release --check --backport").failed("needs the intended tag");
    repo.sh("octl release --all --backport")
        .says("net/v1.0.2: skipped, because 1.0.2 is too small a step");
    repo.sh("octl release --all --backport --allow-breaking --reason unused")
        .succeeded()
        .says("1 released, 3 already there");
    repo.sh("octl release --check --backport net/v1.0.1")
        .failed("1.0.1 is published already, with other files");
    repo.sh("octl support net 1 --until 2099-01-01 --reason audit")
        .says("until 2099-01-01, at 1.0.2.");
    repo.sh("octl get module-versions net").says("2.0.0 managed default").omits("1.0.");
    repo.sh("octl export").says("line = \"1\" until = \"2099-01-01\" reason = \"audit\"");
}

#[test]
fn a_tag_behind_the_candidate_is_tried_again_once_that_is_promoted() {
    let repo = released();
    tag(&repo, "net/v1.0.1", "one", "fixed");
    tag(&repo, "net/v1.1.0", "one", "next");
    repo.sh("octl release net/v1.1.0; octl release --all --backport")
        .succeeded()
        .says("publish net 1.0.1 as history");
}

#[test]
fn a_deleted_module_hides_no_other_findings() {
    let repo = released();
    repo.sh("cp -r modules/net modules/dns; git add .; git commit -qm dns; git tag dns/v1.0.0
             octl release dns/v1.0.0 --create --promote --reason first; git rm -rq modules/dns")
        .succeeded();
    tag(&repo, "net/v1.0.1", "output \"id\"", "output \"other\"");
    repo.sh("octl release --check").failed("archive it").says("Smallest valid next version: 2.0.0");
}

fn support_as_code_leaves_changes_by_hand_alone(w: Workspace) {
    w.config(&[r#"
resource "po_module_releases" "net" {
  module_id       = "net"
  default_version = "2.0.0"
  versions        = { for number in ["1.4.0", "2.0.0"] : number => { definition = jsonencode(local.definition) } }
}
resource "po_module_support_line" "old" {
  module_id = po_module_releases.net.module_id
  line      = "1"
  until     = "2099-01-01"
  reason    = "audit"
}"#])
    .apply();
    let lines = || w.sh("octl get module-support-lines net").succeeded();
    lines().says("1 1.4.0 2099-01-01 true audit");
    w.edit("2099-01-01", "2099-06-30").apply();
    lines().says("2099-06-30");

    w.sh("octl support net 1 --end --reason insecure").succeeded();
    w.plan_is_empty().says("was changed by hand");
    w.edit("\"audit\"", "\"patched\"").apply();
    lines().says("patched");
    w.tf("destroy -auto-approve").succeeded();
    assert_eq!(lines().text(), "");
}
