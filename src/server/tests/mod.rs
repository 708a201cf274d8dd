mod module_limits;
mod operations;

use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::{Value, json};
use strum::VariantNames;

use self::operations::{LEARNT, operations};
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
