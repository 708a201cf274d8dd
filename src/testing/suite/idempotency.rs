use std::sync::Arc;

use serde_json::json;

use super::world::*;
use crate::domain::catalogue::CatalogueAction;

on_every_backend!(
    a_replay_returns_the_first_answer_however_stale,
    a_key_belongs_to_one_request_in_its_scope,
    a_failure_leaves_its_key_free,
    concurrent_duplicates_run_once,
);

async fn a_replay_returns_the_first_answer_however_stale(w: World) {
    w.add_module("net").await;
    let key = key();
    let publish = async || w.publish(&id("net"), &body("1.0.0", json!({})), &key).await.unwrap();
    let promote = async || {
        w.transition(&id("net"), &id("1.0.0"), Action::Promote, &decision_at(1), &key)
            .await
            .unwrap()
    };
    let first = (publish().await, promote().await);
    w.release("net", &["2.0.0"]).await;
    w.set_catalogue_status("net", CatalogueAction::Archive).await.unwrap();
    assert_eq!((publish().await, promote().await), first);
    assert_eq!(w.ledger("net").await, "1.0.0 deprecated@3, 2.0.0 default@2");
}

async fn a_key_belongs_to_one_request_in_its_scope(w: World) {
    w.add_module("net").await;
    w.add_module("dns").await;
    let key = key();
    w.publish(&id("net"), &body("1.0.0", json!({})), &key).await.unwrap();
    refused(w.publish(&id("net"), &body("2.0.0", json!({})), &key).await, Code::KeyReused);
    w.publish(&id("dns"), &body("2.0.0", json!({})), &key).await.unwrap();
}

async fn a_failure_leaves_its_key_free(w: World) {
    let key = key();
    refused(w.publish(&id("net"), &body("1.0.0", json!({})), &key).await, Code::NotFound);
    w.add_module("net").await;
    w.publish(&id("net"), &body("2.0.0", json!({})), &key).await.unwrap();
}

async fn concurrent_duplicates_run_once(w: World) {
    w.add_module("net").await;
    let key = key();
    let mut duplicates = tokio::task::JoinSet::new();
    for _ in 0..8 {
        let (orchestrator, key) = (Arc::clone(&w.orchestrator), key.clone());
        duplicates.spawn(async move {
            orchestrator.publish(&id("net"), &body("1.0.0", json!({})), &key).await
        });
    }
    let answers = duplicates.join_all().await;
    assert!(answers.iter().all(|answer| answer.is_ok() && *answer == answers[0]), "{answers:?}");
    assert_eq!(w.ledger("net").await, "1.0.0 proposed@1");
}
