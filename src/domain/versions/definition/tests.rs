use serde_json::{Value, json};

use super::Definition;
use crate::format::input::{self, Problems};

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

/// A minimal inline definition with `changes` laid over it.
fn read(changes: Value) -> Result<Definition, Problems> {
    let mut body = json!({
        "module_source": "inline", "module_source_code": "", "module_inputs": {},
        "module_params": {}, "provider_mapping": {}, "dependencies": {}, "coprovisioned": [],
    });
    body.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    input::read(&body)
}

fn paths(problems: Problems) -> Vec<String> {
    let mut paths: Vec<_> = problems.0.into_iter().map(|problem| problem.path).collect();
    paths.sort();
    paths
}

#[test]
fn equality_is_by_meaning() {
    let terse = read(json!({
        "module_params": {"size": {"type": "number"}},
        "coprovisioned": [{"type": "dns"}],
    }));
    let explicit = read(json!({
        "semantic_version": "9.9.9", "description": "", "release_notes": null,
        "module_params": {"size": {"type": "number", "is_optional": false}},
        "coprovisioned": [{"type": "dns", "params": {}, "is_dependent_on_current": false}],
    }));
    assert_eq!(terse.unwrap(), explicit.unwrap());
    assert_ne!(read(json!({})).unwrap(), read(json!({"output_schema": {}})).unwrap());
}

#[test]
fn every_problem_is_reported_at_once() {
    let problems = read(json!({
        "artifact_digest": "", "module_source_code": "output \"x\" {", "dependencies": null,
        "module_inputs": {"size": "${var.size}", "9lives": 1},
        "module_params": {"size": {"type": "number"}, "zone": {"type": "text"}},
        "provider_mapping": {"aws": "aws"},
        "coprovisioned": [{"type": "dns", "class": "-", "id": "A"}],
    }));
    let expected = [
        "artifact_digest",
        "coprovisioned[0].class",
        "coprovisioned[0].id",
        "dependencies",
        "module_inputs.9lives",
        "module_inputs.size",
        "module_params.size",
        "module_params.zone.type",
        "module_source_code",
        "provider_mapping.aws",
    ];
    assert_eq!(paths(problems.unwrap_err()), expected);
}

#[test]
fn an_unknown_key_gets_the_nearest_name() {
    let problems = read(json!({"release_note": "x"})).unwrap_err();
    assert_eq!(
        problems.0[0].to_string(),
        "release_note: unknown key; did you mean \"release_notes\"?"
    );
}

#[test]
fn an_external_source_needs_a_revision_and_no_code() {
    let problems = read(json!({"module_source": "acme/vpc/aws"})).unwrap_err();
    assert_eq!(paths(problems), ["module_source_code", "source_revision"]);
}

#[test]
fn new_git_sources_are_pinned_to_their_revision() {
    let publishing = |source: &str, revision: &str| {
        let body = json!({"module_source": source, "source_revision": revision, "module_source_code": null});
        read(body).unwrap().publication_problems()
    };
    let pinned = format!("git::https://h/r.git//m?ref={COMMIT}");
    assert_eq!(publishing(&pinned, COMMIT), Problems::default());
    assert_eq!(paths(publishing(&pinned, "v1.0.0")), ["source_revision"]);
    assert_eq!(paths(publishing("git::https://h/r.git?ref=v1.0.0", "v1.0.0")), ["module_source"]);

    let login =
        |user| publishing(&format!("git::https://{user}@h/r.git?ref={COMMIT}"), COMMIT).0.len();
    assert_eq!([login("my-org"), login("glpat-0123456789abcdefghij")], [0, 1]);
    let secret = publishing(&format!("git::https://ci:hunter2@h/r.git?ref={COMMIT}"), COMMIT);
    assert!(secret.0[0].message.contains("password") && !secret.0[0].message.contains("hunter2"));
}
