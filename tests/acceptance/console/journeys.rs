//! Whole tasks in Chromium, by keyboard alone.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::Site;
use crate::octl::with_net;
use crate::support::browser::Browser;
use crate::support::{Sandbox, Workspace, postgres};

#[test]
fn from_sign_in_through_comparison_to_a_promotion_and_a_conflict() {
    let (site, b) = (Site::new(), Browser::start());
    b.open(&site.at("/?q=vpc")).fill("Token", "octl_wrong").press("Sign in");
    b.shows("the token is not valid").fill("Token", &site.token("desk", "*")).press("Sign in");
    assert_eq!(b.evaluate("document.cookie"), "");
    b.shows("1.2.1 1.3.0 6 Default 1 Proposed 2 Deprecated 1 Defective").omits("PostgreSQL");

    b.press("Network").shows("on-call marked 1.2.0 Defective Replacing the NAT gateway");
    b.shows("1.1.0 Deprecated 2 Unknown 2").press("Compare 1.3.0 with the Default");
    b.shows("module_inputs.zones changed Before 2 After 3");
    b.shows("output_schema added Before Not declared After {}");

    b.press("Promote").shows("1.2.1 becomes Deprecated").shows("6 environments, 1 pinned");
    b.shows("2 more may or may not").fill("Reason", "Three zones <b>now</b>").press("Promote");
    b.shows("The version was promoted").shows("network 1.3.0 Default");
    b.shows("desk promoted 1.3.0 to Default Three zones <b>now</b>").omits("Promote ");

    // A colleague acts while the form is open.
    b.press("Mark Defective").shows("left without a Default").fill("Reason", "\nIPv6 routes leak");
    site.operator
        .sh("octl update module-version network 1.3.0 --action deprecate --expected-version 2 --reason Hasty")
        .succeeded();
    b.press("Mark Defective").shows("Conflict: network 1.3.0 (Deprecated) is at revision 3");
    b.shows("tester deprecated 1.3.0 Hasty").screenshot("conflict");
    assert_eq!(b.value_of("reason"), "\nIPv6 routes leak");
    b.press("Mark Defective").shows("network 1.3.0 Defective").shows("IPv6 routes leak");

    b.press("Sign out").open(&site.at("/adoption")).shows("Sign in").omits("payments");
}

#[test]
fn an_action_is_refused_when_the_default_that_it_showed_has_gone() {
    let site = Site::new();
    let b = site.browser();
    b.open(&site.at("/modules/network/versions/1.3.0/actions/promote")).fill("Reason", "go");
    site.operator
        .sh("octl update module-version network 1.2.1 --action deprecate --expected-version 2 --reason x")
        .succeeded();
    b.press("Promote").shows("Default version has changed").shows("The Default None");
    b.shows("Who runs 1.2.1 6 environments").press("Promote").shows("The version was promoted");

    b.open(&site.at(&format!("/pins/{}/unpin", site.pin_of("payments")))).fill("Reason", "Thawed");
    site.operator
        .sh("octl update module-version network 1.3.0 --action mark-defective --expected-version 2 --reason x")
        .succeeded();
    b.press("Unpin").shows("Default version has changed").shows("resolution will refuse it");

    // The Defective version is no starting point, but it still sets the floor.
    b.open(&site.at("/modules/network/publish")).shows("Cloned from 1.2.1");
    assert_eq!(b.value_of("number"), "1.4.0");
    b.fill("Release notes: what changes, and why", "x").fill("Version number", "1.2.2");
    b.press("Review").shows("is not above 1.3.0").fill("Version number", "1.3.0");
    b.press("Review").shows("is already published");
}

#[test]
fn versions_are_cloned_graduated_withdrawn_and_restored() {
    let site = Site::new();
    let b = site.browser();
    b.press("Object storage").press("Publish a version");
    assert_eq!(b.value_of("number"), "1.1.0");
    let code = format!("\n{}# </textarea> & more\n", b.value_of("code"));
    b.fill("Inline source", &code).fill("Release notes: what changes, and why", "A comment");
    b.fill("Version number", "v2").press("Review").shows("is not a semantic version");
    b.fill("Version number", "1.1.0").press("Review").shows("+ # </textarea> & more");
    b.screenshot("review");
    b.fill("Version number", "1.1.0-rc.1").press("Publish 1.1.0").shows("Nothing is published yet");
    b.press("Publish 1.1.0-rc.1").shows("bucket 1.1.0-rc.1 Proposed").omits("Promote");

    b.press("Clone").shows("1.1.0-rc.1 becomes Deprecated").fill("Version number", "1.1.0-rc.2");
    b.fill("Reason", "Second try").press("Review").press("Publish 1.1.0-rc.2");
    b.press("Publish stable successor").fill("Reason", "Tested").press("Review");
    b.shows("The definitions are the same").press("Publish 1.1.0").shows("bucket 1.1.0 Proposed");
    let stored = site.operator.sh("octl get module-version bucket 1.1.0 -o json").json();
    assert_eq!(stored["module_source_code"], code);

    b.press("Promote").fill("Reason", "go").press("Promote");
    b.open(&site.at("/modules/bucket/versions/1.0.0")).omits("Restore");
    b.open(&site.at("/modules/bucket/versions/1.0.1")).press("Restore");
    b.fill("Reason", "Back").press("Restore").shows("bucket 1.0.1 Default");
    b.press("Deprecate").fill("Reason", "Retired").press("Deprecate");
    b.press("bucket").shows("There is no Default").shows("deprecated 1.1.0-rc.2 Tested");

    b.press("Archive").fill("Reason", "Unused").press("Archive").omits("Publish a version");
    b.shows("release-desk archived the module Unused").press("Modules").omits("Object storage");
    b.tick("Include archived").press("Search").press("Object storage").press("Unarchive");
    b.fill("Reason", "Needed").press("Unarchive").shows("Publish a version");

    b.open(&site.at("/modules/queue")).press("Publish a version");
    b.fill("Release notes: what changes, and why", "First").press("Review").press("Publish 1.0.0");
    site.operator.sh("octl store check").succeeded();
}

#[test]
fn environments_are_pinned_annotated_and_unpinned_on_postgres() {
    let mut operator = Sandbox::new();
    operator.set("PO_DATABASE_URL", postgres::new_database());
    let site = Site::on(operator);
    let b = site.browser();
    b.press("Adoption").omits("checkout/staging").shows("search/staging staging Any Unknown");
    b.shows("1.1.0 Deprecated Pinned").fill("Search environments", "Y/St").press("Filter");
    b.omits("payments/").shows("1.2.0 Defective").press("1.2.0");

    b.shows("identity/staging staging").shows("by ci Succeeded").press("Pin identity/staging");
    b.fill("Reason", "Investigating").tick("Keep it on 1.2.0 although that is Defective");
    b.press("Pin").shows("Pin of identity/staging Pinned").press("Add a note");
    b.fill("Note", "Until Monday").press("Add the note").shows("added a note Until Monday");
    b.press("Unpin").shows("That moves it to 1.2.1").fill("Reason", "Fixed").press("Unpin");
    b.shows("Pin of identity/staging Unpinned").omits("Add a note");
    b.press("network").shows("1.1.0 Deprecated 2 Unknown 2").shows("replaced 1.1.0 as Default");
    b.press("Modules").shows("6 Default 1 Proposed");
}

#[test]
fn the_snippet_imports_the_version() {
    let w = Workspace::new("tofu");
    let site = Site::on((*w).clone());
    let b = site.browser();
    b.open(&site.at("/modules/bucket/versions/1.0.1"));
    let snippet = b.evaluate("document.querySelector('#import pre').innerText");
    w.remove("prelude.tf");
    w.config(&[snippet.as_str().unwrap()]).apply().says("1 imported, 0 added, 0 changed");
}

#[test]
fn the_local_link_signs_in_one_browser() {
    let operator = with_net();
    let mut process = operator.command("octl", &["console"]);
    let mut process = process.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let link = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let outcome = std::panic::catch_unwind(|| {
        let (root, _) = link.split_once("/sign-in?code=").unwrap();
        assert!(root.starts_with("http://127.0.0.1:"));
        let (b, http) = (Browser::start(), crate::support::Http::new());
        assert_eq!(http.send(http.request(reqwest::Method::HEAD, &link)).status, 200);
        b.open(&format!("{link}0")).shows("opens only through its link");
        b.open(&link).shows("tester in default").press("1.0.0").press("Promote");
        b.fill("Reason", "go").press("Promote").shows("tester promoted 1.0.0");
        b.open(&link).shows("Modules 1").press("Sign out");
        b.open(&link).shows("opens only through its link").open(root).omits("Modules");
    });
    process.kill().unwrap();
    process.wait().unwrap();
    outcome.unwrap();

    operator
        .sh("env -u PO_DATABASE_URL PO_API_URL=http://127.0.0.1:1 PO_ORG_ID=a PO_AUTH_TOKEN=b octl console")
        .failed("Open that address in a browser");
}
