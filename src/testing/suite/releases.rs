//! A batch of releases happens whole or not at all.

use serde_json::json;

use super::world::*;
use crate::domain::versions::{ReleaseBatch, ReleaseStep, ReleasesQuery};

on_every_backend!(a_refused_step_undoes_the_batch, a_batch_needs_the_position_that_was_reviewed);

fn promotions(expected_position: i64, numbers: &[&str]) -> ReleaseBatch {
    let step = |number: &&str| ReleaseStep {
        semantic_version: id(number),
        definition: Some(body(number, json!({})).definition),
        source_tag: None,
        package_id: None,
        action: Some(Action::Promote),
        reason: id("declared"),
    };
    ReleaseBatch {
        expected_position,
        create_as: Some(id("any")),
        repository_aliases: Vec::new(),
        steps: numbers.iter().map(step).collect(),
    }
}

async fn a_refused_step_undoes_the_batch(w: World) {
    let backwards = promotions(0, &["1.1.0", "1.0.0"]);
    refused(w.apply_releases(&id("net"), &backwards, &key()).await, Code::BelowFloor);
    refused(w.entry(&id("net")).await, Code::NotFound);
    refused(w.resource_type(&id("any")).await, Code::NotFound);
}

async fn a_batch_needs_the_position_that_was_reviewed(w: World) {
    let (module, first, same_key) = (id("net"), promotions(0, &["1.0.0", "1.1.0"]), key());
    let result = w.apply_releases(&module, &first, &same_key).await;
    assert_eq!(w.apply_releases(&module, &first, &same_key).await, result);
    assert_eq!(result.unwrap().published["1.1.0"], w.get("net", "1.1.0").await.uuid);

    let reviewed = w.releases(&id("net"), ReleasesQuery::default()).await.unwrap();
    assert!(reviewed.versions.iter().all(|it| it.last_change.is_declared));
    w.act("net", "1.0.0", Action::Restore).await.unwrap();
    let late = promotions(reviewed.position, &["1.2.0"]);
    refused(w.apply_releases(&module, &late, &key()).await, Code::StaleRevision);
    assert_eq!(w.ledger("net").await, "1.0.0 default@4, 1.1.0 deprecated@3");
}
