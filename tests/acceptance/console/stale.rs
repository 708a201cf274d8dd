//! Forms that the module has left behind, and what the console offers after an incident.

use super::Site;
use crate::support::browser::Browser;

fn statuses(site: &Site) -> String {
    let list = "octl get module-versions network --include-deprecated --include-defective -o json |
        jq -r '.[].version | .semantic_version + \" \" + .lifecycle_status'";
    site.operator.sh(list).succeeded().text()
}

fn has_button(b: &Browser) -> bool {
    b.evaluate("document.querySelector('form.card button') != null") == true
}

fn publish(site: &Site, number: &str) {
    let script = format!(
        "octl create module-version network --set semantic_version={number} --set-json '{{\"module_source\": \"inline\",
           \"module_source_code\": \"# {number}\", \"module_inputs\": {{}}, \"module_params\": {{}}, \"provider_mapping\": {{}},
           \"dependencies\": {{}}, \"coprovisioned\": []}}'"
    );
    site.operator.sh(&script).succeeded();
}

#[test]
fn a_rollback_stays_with_the_version_that_it_was_opened_for() {
    let site = Site::new();
    let b = site.browser();
    site.operator.sh("octl promote network --reason go --yes").succeeded();
    b.open(&site.at("/modules/network")).press("Roll back in one step");
    b.fill("Reason", "Bad").tick("Mark 1.3.0 Defective, for good");
    site.operator.sh("octl rollback network --reason first --yes").succeeded();
    publish(&site, "1.3.1");
    site.operator.sh("octl promote network --reason fix --yes").succeeded();

    let before = statuses(&site);
    b.press("Roll back").shows("1.3.0 is no longer the latest Default");
    assert!(!has_button(&b) && !has_button(b.open(&b.url())));
    assert_eq!(statuses(&site), before);
}

#[test]
fn an_impact_that_has_changed_is_shown_again() {
    let site = Site::new();
    let b = site.browser();
    site.operator.sh("octl promote network --reason go --yes").succeeded();
    b.open(&site.at("/modules/network/versions/1.3.0/actions/mark-defective")).shows("1.2.1");
    site.operator.sh("octl mark-defective network 1.2.1 --reason also --yes").succeeded();
    b.fill("Reason", "Bad").press("Mark Defective").shows("nothing was done");
    assert!(statuses(&site).contains("1.3.0 default"));
}

#[test]
fn a_pin_that_was_removed_is_not_said_to_hold() {
    let site = Site::new();
    let b = site.browser();
    b.open(&site.at("/modules/network/versions/1.2.1")).press("Pin identity/prod");
    b.fill("Reason", "Freeze").press("Pin");
    site.operator.sh("octl unpin identity/prod network --reason over --yes").succeeded();
    b.back().fill("Reason", "Freeze").press("Pin").shows("what it did no longer holds");
    assert_eq!(site.pin_of("identity"), "");
}

#[test]
fn two_tabs_of_one_form_keep_their_drafts() {
    const NOTES: &str = "Release notes: what changes, and why";
    let site = Site::new();
    let b = site.browser();
    let form = b.open(&site.at("/modules/bucket/publish")).url();
    let first = b.fill(NOTES, "The first tab").press("Review").url();
    b.open(&form).fill(NOTES, "The second tab").press("Review").shows("The second tab");
    b.open(&first).shows("The first tab");
}

#[test]
fn after_an_incident_it_warns_as_octl_does_and_goes_further_back() {
    let site = Site::new();
    let b = site.browser();
    site.operator.sh("octl mark-defective network 1.2.1 --reason bad --yes").succeeded();
    b.open(&site.at("/modules/network/versions/1.3.0/actions/promote"))
        .shows("may have the same defect");

    b.open(&site.at("/modules/network/versions/1.1.0")).press("Roll back to this version");
    b.fill("New version number", "1.2.2").fill("Reason", "The last good one").press("Roll back");
    assert!(statuses(&site).starts_with("1.2.2 default 1.3.0 proposed"), "{}", statuses(&site));
}

#[test]
fn support_is_started_changed_and_ended() {
    let site = Site::new();
    let b = site.browser();
    let lines = || site.operator.sh("octl get module-support-lines network").succeeded();
    b.open(&site.at("/modules/network")).press("Support a line");
    b.fill("Line", "1.1").fill("Last day", "2099-01-01").fill("Reason", "Audit").press("Support");
    lines().says("1.1 1.1.0 2099-01-01");
    b.press("Change line 1.1")
        .fill("Last day", "2099-06-30")
        .fill("Reason", "Late")
        .press("Change support");
    lines().says("2099-06-30");
    b.press("End line 1.1").fill("Reason", "Done").press("End support");
    lines().omits("1.1.0");
}
