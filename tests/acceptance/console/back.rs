//! Every form, sent again after the browser's Back button.

use super::Site;

#[test]
fn no_form_acts_twice() {
    let site = Site::new();
    let b = site.browser();
    let events = || {
        site.operator
            .sh("octl get events --after 0 -o json | jq length")
            .text()
            .parse::<usize>()
            .unwrap()
    };
    let (network, pin) =
        ("/modules/network/versions", format!("/pins/{}", site.pin_of("payments")));
    b.open(&site.at(&format!("{network}/1.2.0"))).press("Pin identity/staging");
    b.tick("Keep it on 1.2.0 although that is Defective");
    let forms = [
        (String::new(), "Reason", "Pin"),
        (format!("{pin}/note"), "Note", "Add the note"),
        (format!("{pin}/unpin"), "Reason", "Unpin"),
        (format!("{network}/1.3.0/actions/promote"), "Reason", "Promote"),
        ("/modules/network/rollback".into(), "Reason", "Roll back"),
        (format!("{network}/1.2.1/actions/deprecate"), "Reason", "Deprecate"),
        (format!("{network}/1.2.1/actions/restore"), "Reason", "Restore"),
        (format!("{network}/1.3.0/actions/mark-defective"), "Reason", "Mark Defective"),
        ("/modules/network/actions/archive".into(), "Reason", "Archive"),
        ("/modules/network/actions/unarchive".into(), "Reason", "Unarchive"),
    ];
    for (path, field, button) in forms {
        if !path.is_empty() {
            b.open(&site.at(&path));
        }
        let before = events();
        b.fill(field, "Once").press(button);
        let after = events();
        assert!(after > before, "{button} did nothing");
        // Either the form is offered again and replays, or the page says why it is not.
        if b.back().evaluate("document.querySelector('form.card button') != null") == true {
            b.fill(field, "Once").press(button);
        } else {
            b.shows("Back to");
        }
        assert_eq!(events(), after, "{button}");
    }

    for (path, field) in [
        ("/modules/bucket/publish", "Release notes: what changes, and why"),
        ("/modules/cluster/versions/3.0.0-rc.1/stable-successor", "Reason"),
    ] {
        b.open(&site.at(path)).fill(field, "Once").press("Review");
        let publish = format!("Publish {}", b.value_of("number"));
        b.press(&publish);
        let after = events();
        // The browser may have kept the page as it was.
        if b.back().evaluate("document.querySelector('form.card button') != null") == true {
            b.press(&publish);
        }
        b.shows("Already published");
        assert_eq!(events(), after);
    }
}

#[test]
fn a_draft_outlives_its_session_and_shows_a_colleague() {
    let site = Site::new();
    let b = site.browser();
    b.open(&site.at("/modules/queue/publish"))
        .fill("Release notes: what changes, and why", "Kept\nin full");
    site.operator.sh("octl delete token release-desk").succeeded();
    b.press("Review").shows("your session has ended").shows("Kept in full");
    b.fill("Token", &site.token("again", "*"))
        .press("Sign in and send it")
        .shows("this version has no code");

    site.operator.sh(r#"octl create module-version queue --set semantic_version=0.9.0 --set-json '{"module_source": "inline",
        "module_source_code": "", "module_inputs": {}, "module_params": {}, "provider_mapping": {}, "dependencies": {}, "coprovisioned": []}'"#).succeeded();
    b.press("Publish 1.0.0")
        .shows("Proposed version has changed")
        .shows("0.9.0 becomes Deprecated");
    b.fill("Reason", "Ours is better").press("Publish 1.0.0").shows("Kept in full");
    b.open(&site.at("/modules/queue/versions/0.9.0"))
        .shows("It was replaced by 1.0.0: Ours is better");
    b.press("Activity").shows("again published queue 1.0.0");
}
