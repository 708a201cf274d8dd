use serde_json::{Value, json};

use super::Storable;
use crate::domain::Decision;
use crate::domain::catalogue::NewEntry;
use crate::domain::environments::{BulkCommand, NewDeployment, NewNote, NewPin};
use crate::domain::versions::{
    Definition, Launch, Publication, ReleaseBatch, Rollback, Successor, Supersession,
    SupportChange, Transaction,
};
use crate::format::input::{self, FromInput};

const UUID: &str = "01a2b1a5-f656-745b-b55a-47735c0478ce";

fn fingerprint<T: FromInput + Storable>(body: Value) -> String {
    input::read::<T>(&body).unwrap().fingerprint()[..12].to_owned()
}

fn smallest_version() -> Value {
    json!({
        "semantic_version": "1.0.0", "module_source": "inline", "module_source_code": "",
        "module_inputs": {}, "module_params": {}, "provider_mapping": {}, "dependencies": {},
        "coprovisioned": [],
    })
}

fn fullest_version() -> Value {
    let resource = json!({"type": "dns", "class": "aa", "id": "b", "params": {"z": 1, "\n": null}});
    json!({
        "semantic_version": "1.0.0+b", "description": "é\"", "module_source": "a/b/c",
        "module_inputs": {"b": [{"y": 1.5, "x": false}], "a": ""},
        "module_params": {"p": {"type": "map", "is_optional": true, "description": "d"}, "o": {"type": "any"}},
        "provider_mapping": {"aws": "aws.main"},
        "dependencies": {"one": resource, "two": {"type": "dns"}},
        "coprovisioned": [{"type": "dns", "is_dependent_on_current": true, "copy_dependents_from_current": true}, resource],
        "output_schema": {}, "source_revision": "1.0.0",
        "artifact_digest": format!("sha256:{}", "a".repeat(64)), "release_notes": "n",
    })
}

/// Receipts and derived keys hold these hashes. They were taken from release 0.2.0.
#[test]
fn commands_keep_their_released_fingerprints() {
    let (small, full) = (smallest_version(), fullest_version());
    let ran = json!([{"module_id": "net", "module_version_id": "1.0.0"}]);
    let found = [
        fingerprint::<Decision>(json!({"reason": "r", "expected_resource_version": 1})),
        fingerprint::<NewEntry>(json!({"slug": "net", "resource_type": "tt", "tags": {"a": "b"}})),
        fingerprint::<Definition>(full.clone()),
        fingerprint::<Publication>(small.clone()),
        fingerprint::<Publication>(full.clone()),
        fingerprint::<Supersession>(json!({"reason": "r", "version": small})),
        fingerprint::<Launch>(json!({"version": small, "action": "promote", "reason": "r"})),
        fingerprint::<Launch>(
            json!({"version": full, "action": "deprecate", "reason": "r", "supersede_reason": "s"}),
        ),
        fingerprint::<Successor>(
            json!({"expected_prerelease_resource_version": 1, "reason": "r", "version": small}),
        ),
        fingerprint::<Transaction>(json!({"transitions": [{
            "module_id": "net", "module_version_id": UUID, "action": "restore", "reason": "r",
            "expected_resource_version": 3,
        }]})),
        fingerprint::<ReleaseBatch>(json!({"expected_position": 0, "steps": []})),
        fingerprint::<ReleaseBatch>(json!({"expected_position": 7, "create_as": "tt", "steps": [
            {"semantic_version": "1.0.0", "definition": full, "reason": "r"},
            {"semantic_version": "1.0.0", "action": "promote", "reason": "r"},
        ]})),
        fingerprint::<NewDeployment>(json!({"status": "failed", "modules": []})),
        fingerprint::<NewDeployment>(json!({
            "status": "succeeded", "modules": ran, "unknown_modules": ["dns"], "root": "a/b",
            "unidentified_calls": ["c"], "replaced_modules": ["net"],
        })),
        fingerprint::<NewPin>(json!({
            "project_uuid": UUID, "environment_uuid": UUID, "module_uuid": UUID,
            "version_uuid": UUID, "reason": "r", "confirm_defective_version_uuid": UUID,
        })),
        fingerprint::<NewNote>(json!({"note": "n"})),
        fingerprint::<Rollback>(json!({
            "withdrawn": "1.1.0", "expected_resource_version": 2, "restored": "1.0.0", "reason": "r",
        })),
        fingerprint::<SupportChange>(json!({"line": "1", "reason": "r"})),
        fingerprint::<SupportChange>(json!({"line": "1.4", "until": "2099-01-01", "reason": "r"})),
        fingerprint::<BulkCommand>(json!({
            "action": "pin", "module_uuid": UUID, "environment_uuids": [UUID],
            "confirm_defective_version_uuids": [UUID], "preview_fingerprint": "f", "reason": "r",
        })),
    ];
    assert_eq!(
        found.join(" "),
        "344da1509183 42597356644e 085eb73b829c 986ccdc0507b 1f80aa288da3 0838dc237227 \
         44950ed9b104 0c203a47c7dd 3fc1d59fba56 5c4b7c92012e b30fd4008043 23b0fdbe08d3 \
         9f70c89eb91e 44fbfc42a9cc c6758df56313 20d11e1c4b12 0d80ee745796 c5624d9f058f \
         20a34eae4083 b494f02fb02d"
    );
}

#[test]
fn a_targeted_deployment_that_replaces_nothing_is_not_a_whole_one() {
    let whole = json!({"status": "succeeded", "modules": []});
    let targeted = json!({"status": "succeeded", "modules": [], "replaced_modules": []});
    assert_ne!(fingerprint::<NewDeployment>(whole), fingerprint::<NewDeployment>(targeted));
}
