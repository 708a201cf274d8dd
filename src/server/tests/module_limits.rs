//! A token that is limited to some modules, on every route. The oracle is every row of the store.

use rusqlite::types::Value as SqlValue;
use serde_json::{Value, json};

use super::operations::{LEARNT, operations};
use super::{TestApi, answer, documented, publication};
use crate::domain::IdempotencyKey;
use crate::domain::access::{Grant, Permission, PermissionKind};

/// But for those of tokens, whose use is noted.
fn all_rows(api: &TestApi) -> Vec<Vec<SqlValue>> {
    let database = rusqlite::Connection::open(api.0.dir.path().join("store.db")).unwrap();
    let rows = |sql: &str| -> Vec<Vec<SqlValue>> {
        let mut statement = database.prepare(sql).unwrap();
        let width = statement.column_count();
        let found = statement.query_map([], |row| (0..width).map(|index| row.get(index)).collect());
        found.unwrap().map(Result::unwrap).collect()
    };
    let mut all = Vec::new();
    for table in rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'tokens'") {
        let SqlValue::Text(name) = &table[0] else { panic!("{table:?}") };
        all.extend(rows(&format!("SELECT * FROM {name}")));
    }
    all
}

#[tokio::test(flavor = "multi_thread")]
async fn no_operation_changes_another_module() {
    // They write nothing, although they ask for a permission to change something.
    const HARMLESS: [&str; 2] = ["POST /packages", "POST /module-version-pins/bulk-preview"];

    let api = TestApi::start();
    let limited_to = |name, globs: &[&str]| {
        let modules = globs.iter().map(|it| it.parse().unwrap()).collect();
        api.0.token_with("acme", name, Grant { modules, ..Grant::of([Permission::All]) })
    };
    let (outsider, owner) = (
        limited_to("outsider", &["ne", "net-*", "?"]),
        limited_to("owner", &["n*", "dns", "spare"]),
    );
    let (admin, document) = (api.token("acme", ["*"]), crate::server::api::router_and_document().1);
    let (mut known, mut refused) =
        (Vec::<(&str, String)>::new(), std::collections::BTreeSet::new());
    for (route, needed, _, body) in operations() {
        let fill =
            |text: String| known.iter().fold(text, |text, (name, value)| text.replace(name, value));
        let (route, body) = (&*fill(route.into()), fill(body.to_string()).parse().unwrap());
        let kinds: Vec<_> =
            needed.split_whitespace().map(|it| it.parse::<Permission>().unwrap().kind()).collect();

        let before = all_rows(&api);
        let (status, answer) = api.call(route, &outsider, &body).await;
        assert!(all_rows(&api) == before, "{route} has changed the store");
        if kinds.iter().any(|it| *it != PermissionKind::Reads) && !HARMLESS.contains(&route) {
            assert!(matches!(status, 403 | 409), "{route}: {answer}");
            refused.insert(documented(&document, route));
        } else if route.starts_with("GET") {
            assert_ne!(status, 403, "{route}: it still reads them");
        }

        let entitled = if kinds.contains(&PermissionKind::ChangesAll) { &admin } else { &owner };
        let (status, answer) = api.call(route, entitled, &body).await;
        assert_ne!(status, 403, "{route}: {answer}");
        let learnt = LEARNT.iter().filter(|(_, source, _)| *source == route);
        known
            .extend(learnt.map(|(name, _, field)| (*name, answer[field].as_str().unwrap().into())));
    }
    assert!(refused.len() >= 35, "{}", refused.len());
}

/// A batch that publishes 1.0.0 from a commit, whose id and digest repeat `digit`.
fn first_release(address: &str, digit: &str) -> Value {
    let commit = digit.repeat(40);
    let mut definition = publication("1.0.0");
    definition.as_object_mut().unwrap().remove("module_source_code");
    definition["module_source"] = format!("git::https://example.com/{address}?ref={commit}").into();
    definition["artifact_digest"] = format!("sha256:{}", digit.repeat(64)).into();
    definition["source_revision"] = commit.into();
    let step = json!({"semantic_version": "1.0.0", "definition": definition, "action": "promote", "reason": "why"});
    json!({"expected_position": 0, "create_as": "any", "steps": [step]})
}

fn second_release(address: &str, digit: &str, first_answer: &Value) -> Value {
    let batch = first_release(address, digit).to_string().replace("1.0.0", "1.1.0");
    let mut batch: Value = batch.parse().unwrap();
    batch["expected_position"] = first_answer["position"].clone();
    batch
}

#[tokio::test(flavor = "multi_thread")]
async fn it_gains_no_say_in_the_calls_of_another_module() {
    let api = TestApi::start();
    let modules = vec!["team-*".parse().unwrap()];
    let team = api.0.token_with("acme", "team", Grant { modules, ..Grant::of([Permission::All]) });
    let admin = api.token("acme", ["*"]);
    let release = async |module: &str, token: &str, batch: &Value| {
        let request = api.request(&format!("POST /orgs/acme/modules/{module}/releases"), token);
        let key = IdempotencyKey::random().to_string();
        answer(request.header("Idempotency-Key", key).json(batch)).await
    };
    let accepted = async |module, token, batch: Value| {
        let (status, answer) = release(module, token, &batch).await;
        assert!(status < 300, "{module}: {answer}");
        answer
    };
    let refused = async |module, batch: Value| {
        let before = all_rows(&api);
        let (status, answer) = release(module, &team, &batch).await;
        assert_eq!(status, 403, "{batch}: {answer}");
        assert!(answer.to_string().contains("shares code with the module net"), "{answer}");
        assert!(all_rows(&api) == before, "{batch} has changed the store");
    };
    let aliases =
        json!(["git::https://example.com/fork.git", "git::https://example.com/infra.git"]);

    accepted("net", &admin, first_release("infra.git//net", "a")).await;
    refused("team-twin", first_release("infra.git//net", "b")).await;
    refused("team-part", first_release("infra.git//net/modules/vpc", "b")).await;
    refused("team-top", first_release("infra.git", "b")).await;
    refused("team-mirror", first_release("mirror.git//net", "a")).await;
    let mut renamed = first_release("fork.git//net", "b");
    renamed["repository_aliases"] = aliases.clone();
    refused("team-fork", renamed).await;
    let fork = accepted("team-fork", &team, first_release("fork.git//net", "b")).await;
    let position = &fork["position"];
    let rename = json!({"expected_position": position, "steps": [], "repository_aliases": aliases});
    refused("team-fork", rename).await;

    accepted("team-neighbour", &team, first_release("infra.git//network", "a")).await;
    // Somebody who may change both has decided that they share an address.
    let twin = accepted("team-twin", &admin, first_release("infra.git//net", "c")).await;
    accepted("team-twin", &team, second_release("infra.git//net", "d", &twin)).await;

    // A mirror that is ahead of its original does not lock that out.
    accepted("ahead", &admin, first_release("ahead.git//net", "e")).await;
    accepted("team-fork", &team, second_release("fork.git//net", "e", &fork)).await;

    let state = api.call("GET /modules/net/state", &admin, &Value::Null).await.1;
    let revision = &state["entry"]["resource_version"];
    let archive = json!({"reason": "why", "expected_resource_version": revision});
    let route = "POST /modules/net/catalogue/actions/archive";
    let (status, answer) = api.call(route, &admin, &archive).await;
    assert_eq!(status, 200, "{answer}");
    accepted("team-part", &team, first_release("infra.git//net/modules/vpc", "f")).await;
}
