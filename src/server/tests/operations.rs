//! A request for every operation.

use serde_json::{Value, json};

use super::publication;

/// The values that later operations use as `$name`, with the answer and the field that hold each.
pub const LEARNT: [(&str, &str, &str); 6] = [
    ("$module", "POST /modules/net/versions", "module_uuid"),
    ("$version", "POST /modules/net/versions", "uuid"),
    ("$project", "POST /projects", "uuid"),
    ("$environment", "POST /projects/app/envs", "uuid"),
    ("$pin", "POST /module-version-pins", "id"),
    ("$fingerprint", "POST /module-version-pins/bulk-preview", "fingerprint"),
];

/// Every operation, in an order in which each succeeds: route, permissions, status and body.
pub fn operations() -> Vec<(&'static str, &'static str, u16, Value)> {
    let why = |revision| json!({"reason": "why", "expected_resource_version": revision});
    let graduate = json!({"reason": "why", "expected_prerelease_resource_version": 1, "version": publication("2.0.0")});
    let promote = json!({"module_id": "net", "module_version_id": "2.0.0", "action": "promote", "reason": "why", "expected_resource_version": 1});
    let metadata = json!({"display_name": "Net", "description": "", "tags": {}, "expected_resource_version": 1});
    let provider =
        json!({"provider_type": "aws", "id": "main", "source": "a/b", "version_constraint": "1"});
    let ran = json!([{"module_id": "net", "module_version_id": "1.0.0"}]);
    let pin = json!({
        "project_uuid": "$project", "environment_uuid": "$environment", "module_uuid": "$module",
        "version_uuid": "$version", "confirm_defective_version_uuid": "$version", "reason": "why",
    });
    let selection =
        json!({"action": "pin", "module_uuid": "$module", "environment_uuids": ["$environment"]});
    let mut bulk = selection.clone();
    (bulk["preview_fingerprint"], bulk["reason"]) = ("$fingerprint".into(), "why".into());
    let none = || Value::Null;
    let promoted = |number| json!({"semantic_version": number, "definition": publication(number), "action": "promote", "reason": "why"});
    vec![
        ("GET /store", "", 200, none()),
        (
            "POST /resource-types",
            "resource_type_write",
            201,
            json!({"id": "any", "output_schema": {}}),
        ),
        (
            "POST /resource-types",
            "resource_type_write",
            201,
            json!({"id": "spare", "output_schema": {}}),
        ),
        ("GET /resource-types", "resource_type_read", 200, none()),
        ("GET /resource-types/any", "resource_type_read", 200, none()),
        ("PATCH /resource-types/any", "resource_type_write", 409, json!({})),
        ("DELETE /resource-types/spare", "resource_type_write", 204, none()),
        ("POST /module-providers", "module_provider_write", 201, provider),
        ("GET /module-providers", "module_provider_read", 200, none()),
        ("GET /module-providers/aws/main", "module_provider_read", 200, none()),
        (
            "PATCH /module-providers/aws/main",
            "module_provider_write",
            200,
            json!({"source": "c/d"}),
        ),
        ("DELETE /module-providers/aws/main", "module_provider_write", 204, none()),
        (
            "POST /module-catalogue",
            "module_write",
            201,
            json!({"slug": "net", "resource_type": "any"}),
        ),
        (
            "POST /module-catalogue",
            "module_write",
            201,
            json!({"id": "spare", "resource_type": "any"}),
        ),
        ("GET /module-catalogue", "module.read", 200, none()),
        ("GET /modules/net/state", "module.read module.version.read", 200, none()),
        ("GET /modules/net/releases", "module.read module.version.read", 200, none()),
        (
            "POST /modules/net/releases",
            "module.version.read",
            200,
            json!({"expected_position": 0, "steps": []}),
        ),
        ("GET /modules/net/catalogue", "module.read", 200, none()),
        ("PATCH /modules/net/catalogue", "module_write", 200, metadata),
        ("DELETE /modules/spare", "module.archive", 204, none()),
        ("POST /modules/net/versions", "module.version.publish", 201, publication("1.0.0")),
        ("POST /modules/net/versions/1.0.0/actions/promote", "module.version.promote", 200, why(1)),
        (
            "POST /modules/net/supersessions",
            "module.version.publish module.version.deprecate",
            201,
            json!({"reason": "why", "version": publication("2.0.0-rc.1")}),
        ),
        (
            "POST /modules/net/versions/2.0.0-rc.1/stable-successor",
            "module.version.publish module.version.deprecate",
            201,
            graduate,
        ),
        (
            "POST /module-version-lifecycle-transactions/receipt",
            "module.version.read",
            200,
            json!({"transitions": [promote]}),
        ),
        (
            "POST /module-version-lifecycle-transactions",
            "module.version.promote",
            200,
            json!({"transitions": [promote]}),
        ),
        (
            "POST /modules/net/versions/2.0.0/actions/deprecate",
            "module.version.deprecate",
            200,
            why(2),
        ),
        ("POST /modules/net/versions/2.0.0/actions/restore", "module.version.restore", 200, why(3)),
        (
            "POST /modules/net/versions/1.0.0/actions/mark-defective",
            "module.version.mark-defective",
            200,
            why(3),
        ),
        (
            "POST /modules/net/launches",
            "module.version.publish module.version.mark-defective module.version.deprecate",
            201,
            json!({"version": publication("3.0.0"), "action": "mark-defective", "reason": "why", "supersede_reason": "why"}),
        ),
        (
            "POST /modules/net/support-lines",
            "module.version.deprecate",
            200,
            json!({"line": "1", "reason": "why"}),
        ),
        ("GET /modules/net/support-lines", "module.version.read", 200, none()),
        ("GET /modules/net/versions", "module.version.read", 200, none()),
        ("GET /modules/net/versions/1.0.0", "module.version.read", 200, none()),
        ("GET /modules/net/versions/1.0.0/events", "module.version.read", 200, none()),
        ("GET /modules/net/versions/1.0.0/usage", "module.version.read", 200, none()),
        ("GET /modules/net/versions/1.0.0/compare/2.0.0", "module.version.read", 200, none()),
        ("POST /projects", "project_write", 201, json!({"id": "app"})),
        ("GET /projects", "project_read", 200, none()),
        ("GET /projects/app", "project_read", 200, none()),
        ("PATCH /projects/app", "project_write", 200, json!({"display_name": "App"})),
        ("POST /env-types", "environment_type_write", 201, json!({"id": "live"})),
        ("GET /env-types", "environment_type_read", 200, none()),
        ("GET /env-types/live", "environment_type_read", 200, none()),
        ("PATCH /env-types/live", "environment_type_write", 200, json!({"is_production": true})),
        (
            "POST /projects/app/envs",
            "environment_write",
            201,
            json!({"id": "prod", "env_type_id": "live"}),
        ),
        ("GET /projects/app/envs", "environment_read", 200, none()),
        ("GET /projects/app/envs/prod", "environment_read", 200, none()),
        ("PATCH /projects/app/envs/prod", "environment_write", 200, json!({"labels": {}})),
        (
            "POST /projects/app/envs/prod/module-resolutions",
            "module.version.read",
            200,
            json!({"modules": ran}),
        ),
        (
            "POST /projects/app/envs/prod/module-deployments",
            "deployment_write",
            201,
            json!({"status": "succeeded", "modules": ran}),
        ),
        ("GET /projects/app/envs/prod/module-deployments", "deployment_read", 200, none()),
        (
            "POST /root-scans",
            "deployment_write",
            200,
            json!({"repository": "h/r", "roots": 1, "sources": []}),
        ),
        ("GET /module-declarations", "module.version.read", 200, none()),
        ("GET /environment-origins", "deployment_read", 200, none()),
        ("GET /module-adoption", "module.version.read", 200, none()),
        ("POST /module-resolutions", "module.version.read", 200, json!({"environments": []})),
        ("GET /catalogue-summary", "module.version.read", 200, none()),
        ("POST /module-identifications", "module.version.read", 200, json!({"sources": []})),
        ("POST /module-version-pins", "module.version.pin module.version.pin-defective", 201, pin),
        ("GET /module-version-pins", "module.version.read", 200, none()),
        ("GET /module-version-pins/$pin", "module.version.read", 200, none()),
        ("GET /module-version-pins/$pin/events", "module.version.read", 200, none()),
        (
            "POST /module-version-pins/$pin/notes",
            "module.version.pin-note",
            201,
            json!({"note": "x"}),
        ),
        ("POST /module-version-pins/bulk-preview", "module.version.pin", 200, selection),
        ("POST /module-version-pins/bulk", "module.version.pin", 200, bulk),
        ("POST /module-version-pins/$pin/actions/unpin", "module.version.unpin", 200, why(1)),
        ("DELETE /projects/app/envs/prod", "environment_write", 204, none()),
        ("DELETE /projects/app", "project_write", 204, none()),
        ("DELETE /env-types/live", "environment_type_write", 204, none()),
        ("POST /modules/net/catalogue/actions/archive", "module.archive", 200, why(6)),
        (
            "POST /module-catalogue",
            "module_write",
            201,
            json!({"slug": "dns", "resource_type": "any"}),
        ),
        (
            "POST /modules/dns/releases",
            "module.version.read module.version.publish module.version.promote",
            200,
            json!({"expected_position": 0, "steps": [promoted("1.0.0"), promoted("1.1.0")]}),
        ),
        (
            "POST /modules/dns/rollbacks",
            "module.version.restore module.version.mark-defective",
            200,
            json!({"withdrawn": "1.1.0", "restored": "1.0.0", "mark_defective": true, "expected_resource_version": 2, "reason": "why"}),
        ),
        ("POST /packages", "module.version.publish", 200, json!({"packages": []})),
        (
            "PUT /modules/dns/versions/1.0.0/package",
            "module.version.publish",
            409,
            json!({"package_id": "none"}),
        ),
        ("GET /modules/dns/versions/1.0.0/package/texts", "module.version.read", 404, none()),
        // It shows each caller what it may read, which the suite tests.
        ("GET /events", "", 403, none()),
        ("POST /resource-types/any/actions/archive", "resource_type_write", 200, why(1)),
    ]
}
