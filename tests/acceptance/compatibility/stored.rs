//! A release's databases, state and settings, opened by today's programs.

use serde_json::Value;

use super::Release;
use crate::support::{Sandbox, Server, Workspace, postgres};

under_both_clis!(sqlite_and_state_open_whole, postgres_and_state_open_whole);

/// The places where `new` lacks or changes something of `old`. It may have more keys.
pub fn lost(old: &Value, new: &Value, path: &str) -> Vec<String> {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => old
            .iter()
            .flat_map(|(key, old)| lost(old, &new[key], &format!("{path}.{key}")))
            .collect(),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => old
            .iter()
            .zip(new)
            .flat_map(|(old, new)| lost(old, new, &format!("{path}[]")))
            .collect(),
        _ if old == new => Vec::new(),
        _ => vec![format!("{path}: {old} became {new}")],
    }
}

fn sqlite_and_state_open_whole(w: Workspace) {
    for release in Release::all() {
        let w = Workspace::new(w.cli);
        let dump = release.read("sqlite.sql");
        w.store().execute_batch(&dump).unwrap();
        opens_whole(&release, w);
    }
}

fn postgres_and_state_open_whole(w: Workspace) {
    for release in Release::all() {
        let (mut w, url) = (Workspace::new(w.cli), postgres::new_database());
        postgres::run(&url, &release.read("postgres.sql"));
        w.set("PO_DATABASE_URL", url);
        opens_whole(&release, w);
    }
}

fn opens_whole(release: &Release, mut w: Workspace) {
    let root = release.0.join("root/.");
    w.run("cp", &["-R", root.to_str().unwrap(), "."]).succeeded();
    w.sh("mv state.json terraform.tfstate; mv estate/app/prod/dotenv estate/app/prod/.env")
        .succeeded();
    answers_are_the_same(release, &w);
    w.plan_is_empty();
    let feed = w.sh("octl get events --after 0").succeeded();
    [
        "published bucket 1.0.1",
        "module.created",
        "pin.created",
        "deployment.succeeded",
        "token.created",
    ]
    .into_iter()
    .fold(feed, |feed, event| feed.says(event));

    // Today's idempotency keys and comparisons must find what that release recorded.
    let before = w.sh("octl store check").succeeded().stdout;
    w.remove("terraform.tfstate");
    w.apply();
    assert_eq!(w.sh("octl store check").succeeded().stdout, before);

    let server = Server::start(&w, &[]);
    w.set("TOKEN", release.read("token.txt").trim());
    w.sh(&format!(
        "octl update module-version bucket 1.0.1 --action deprecate --expected-version 2 --reason Later
         octl store check
         env -u PO_DATABASE_URL PO_API_URL={} PO_AUTH_TOKEN=$TOKEN PO_ORG_ID=default octl get module-catalogue",
        server.url
    ))
    .succeeded();
}

fn answers_are_the_same(release: &Release, user: &Sandbox) {
    let answers: Value = release.read("answers.json").parse().unwrap();
    for (command, old) in answers.as_object().unwrap() {
        let mut new = user.sh(command).succeeded().json();
        if let Some(rows) = new.as_array_mut().filter(|_| release.0.ends_with("0.2.0")) {
            if command.starts_with("octl get adoption") {
                // On purpose: a record without evidence is unknown for a module that came after it.
                let later = rows.extract_if(.., |it| {
                    it["module_id"].is_string() && it["semantic_version"].is_null()
                });
                assert_eq!(later.count(), 2, "bucket and vpc");
            }
            // On purpose: a cursor also names its event. Its position stays, and still works alone.
            for event in rows.iter_mut().filter(|_| command.starts_with("octl get events")) {
                let (position, _) = event["cursor"].as_str().unwrap().split_once('-').unwrap();
                event["cursor"] = position.into();
            }
        }
        assert_eq!(lost(old, &new, command), [""; 0]);
    }
}
