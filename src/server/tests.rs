use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::{Value, json};
use strum::VariantNames;

use crate::domain::IdempotencyKey;
use crate::domain::access::Permission;
use crate::limits;
use crate::testing::suite::world::World;
use crate::testing::{TestServer, assert_fresh};

struct TestApi(TestServer, reqwest::Client);

impl TestApi {
    fn start() -> Self {
        crate::api::choose_tls_provider();
        Self(TestServer::start(), reqwest::Client::builder().no_proxy().build().unwrap())
    }

    fn token(&self, org: &str, permissions: impl IntoIterator<Item = &'static str>) -> String {
        let permissions: Vec<_> =
            permissions.into_iter().map(|name| name.parse().unwrap()).collect();
        self.0.token(org, &IdempotencyKey::random(), &permissions)
    }

    fn request(&self, route: &str, token: &str) -> reqwest::RequestBuilder {
        let (method, path) = route.split_once(' ').unwrap();
        let request =
            self.1.request(method.parse::<Method>().unwrap(), format!("{}{path}", self.0.url));
        let request = request.header("From", uuid::Uuid::nil().to_string());
        if token.is_empty() { request } else { request.bearer_auth(token) }
    }

    async fn call(&self, route: &str, token: &str, body: &Value) -> (u16, Value) {
        let request = self.request(&route.replacen(' ', " /orgs/acme", 1), token);
        answer(request.header("Idempotency-Key", format!("the-key-of-{}", body["slug"])).json(body))
            .await
    }
}

async fn answer(request: reqwest::RequestBuilder) -> (u16, Value) {
    let response = request.send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap_or_default())
}

fn publication(number: &str) -> Value {
    json!({
        "semantic_version": number, "module_source": "inline", "module_source_code": "", "module_inputs": {},
        "module_params": {}, "provider_mapping": {}, "dependencies": {}, "coprovisioned": [],
    })
}

/// The values that later operations use as `$name`, with the answer and the field that hold each.
const LEARNT: [(&str, &str, &str); 6] = [
    ("$module", "POST /modules/net/versions", "module_uuid"),
    ("$version", "POST /modules/net/versions", "uuid"),
    ("$project", "POST /projects", "uuid"),
    ("$environment", "POST /projects/app/envs", "uuid"),
    ("$pin", "POST /module-version-pins", "id"),
    ("$fingerprint", "POST /module-version-pins/bulk-preview", "fingerprint"),
];

/// Every operation, in an order in which each succeeds: route, permissions, status and body.
fn operations() -> Vec<(&'static str, &'static str, u16, Value)> {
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

/// The operation of the OpenAPI document that `route` is an instance of.
fn documented(document: &Value, route: &str) -> String {
    let (method, path) = route.split_once(' ').unwrap();
    let path = format!("/orgs/acme{path}");
    let fits = |template: &str| {
        template.split('/').count() == path.split('/').count()
            && template
                .split('/')
                .zip(path.split('/'))
                .all(|(part, given)| part.starts_with('{') || part == given)
    };
    let mut paths = document["paths"].as_object().unwrap().iter();
    let operation = paths
        .find_map(|(template, item)| item.get(method.to_lowercase()).filter(|_| fits(template)));
    operation.expect(route)["operationId"].to_string()
}

#[tokio::test(flavor = "multi_thread")]
async fn every_route_checks_the_token_the_organisation_and_the_permissions() {
    let api = TestApi::start();
    let (stranger, document) = (api.token("other", ["*"]), super::api::router_and_document().1);
    let mut covered = BTreeSet::new();
    let mut known = Vec::<(&str, String)>::new();
    for (route, needed, status, body) in operations() {
        let fill =
            |text: String| known.iter().fold(text, |text, (name, value)| text.replace(name, value));
        let (route, body) = (&*fill(route.into()), fill(body.to_string()).parse().unwrap());
        let refusals = async || {
            assert_eq!(api.call(route, "", &body).await.0, 401, "{route}");
            assert_eq!(api.call(route, "octl_forged", &body).await.0, 401, "{route}");
            assert_eq!(api.call(route, &stranger, &body).await.0, 403, "{route}");
            for missing in needed.split_whitespace() {
                let others = Permission::VARIANTS
                    .iter()
                    .copied()
                    .filter(|name| ![missing, "*"].contains(name));
                let (status, error) = api.call(route, &api.token("acme", others), &body).await;
                assert_eq!(
                    (status, &error["details"]["permission"]),
                    (403, &json!(missing)),
                    "{route}"
                );
            }
        };
        refusals().await;
        let (found, answer) =
            api.call(route, &api.token("acme", needed.split_whitespace()), &body).await;
        assert_eq!(found, status, "{route}: {answer}");
        // Now that there is a receipt, these are replays.
        refusals().await;
        let learnt = LEARNT.iter().filter(|(_, source, _)| *source == route);
        known
            .extend(learnt.map(|(name, _, field)| (*name, answer[field].as_str().unwrap().into())));
        covered.insert(documented(&document, route));
    }
    let all =
        document["paths"].as_object().unwrap().values().map(|item| item.as_object().unwrap().len());
    assert_eq!(covered.len(), all.sum::<usize>(), "an operation is missing from the table");
}

#[tokio::test(flavor = "multi_thread")]
async fn organisations_see_nothing_of_each_other() {
    let api = TestApi::start();
    let uuid = World::on(api.0.store.clone(), ()).add_module("net").await.uuid;
    let token = api.token("other", ["*"]);
    for module in ["net".to_owned(), uuid.to_string()] {
        assert_eq!(
            answer(api.request(&format!("GET /orgs/other/modules/{module}/catalogue"), &token))
                .await
                .0,
            404
        );
    }
    assert_eq!(
        answer(api.request("GET /orgs/other/module-catalogue", &token)).await,
        (200, json!([]))
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn errors_have_the_shape_of_the_interface() {
    let api = TestApi::start();
    let w = World::on(api.0.store.clone(), ());
    w.add_module("net").await;
    w.release("net", &["1.0.0"]).await;
    let token = api.token("acme", ["*"]);
    let stale = json!({"reason": "why", "expected_resource_version": 1});
    let mut misspelt = publication("2.0.0");
    misspelt["relase_notes"] = "x".into();

    for (route, body, status, error, code) in [
        (
            "POST /modules/net/versions/1.0.0/actions/deprecate",
            stale.clone(),
            409,
            "HTTP-409",
            "stale_revision",
        ),
        ("POST /modules/net/versions/1.0.0/actions/yank", stale, 400, "HTTP-400", "invalid_input"),
        ("POST /modules/net/versions", misspelt, 400, "HTTP-400", "invalid_input"),
        (
            "POST /modules/net/versions",
            "x".repeat(limits::REQUEST_BYTES - 1).into(),
            413,
            "HTTP-413",
            "too_large",
        ),
        (
            "DELETE /modules/net",
            Value::Null,
            409,
            "module_history_retained",
            "module_history_retained",
        ),
        ("GET /modules/dns/catalogue", Value::Null, 404, "HTTP-404", "not_found"),
        ("GET /modules/%00/catalogue", Value::Null, 400, "HTTP-400", "invalid_input"),
        ("GET /modules/net/versions?page=x", Value::Null, 400, "HTTP-400", "invalid_input"),
        ("GET /nothing", Value::Null, 404, "HTTP-404", "unknown_route"),
        ("PUT /module-catalogue", Value::Null, 405, "HTTP-405", "method_not_allowed"),
    ] {
        let (found, body) = api.call(route, &token, &body).await;
        assert_eq!(
            (found, &body["error"], &body["details"]["code"]),
            (status, &json!(error), &json!(code)),
            "{route}"
        );
    }
    let keyless =
        api.request("POST /orgs/acme/modules/net/versions", &token).json(&publication("2.0.0"));
    assert!(answer(keyless).await.1["message"].as_str().unwrap().starts_with("Idempotency-Key"));

    let (_, page) = api.call("GET /modules/net/versions?per_page=0", &token, &Value::Null).await;
    let detail = &page["items"][0];
    assert_eq!([&detail["module_source"], &detail["definition"]["module_source"]], ["inline"; 2]);
}

#[tokio::test(flavor = "multi_thread")]
async fn only_health_needs_no_token_and_the_document_is_fresh() {
    let api = TestApi::start();
    assert_eq!(answer(api.request("GET /health", "")).await, (200, json!({"status": "ok"})));
    assert_eq!(answer(api.request("GET /openapi.json", "")).await.0, 401);
    let (_, document) = answer(api.request("GET /openapi.json", &api.token("acme", []))).await;
    assert_fresh("docs/openapi.json", &format!("{document:#}\n"));
}
