//! The feed has everything, in order, for those who may read it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use jiff::Timestamp;

use super::world::*;
use crate::domain::access::{Actor, Caller, Grant, Permission, Scope};
use crate::domain::feed::{FeedEvent, FeedQuery};
use crate::engine::Engine;
use crate::engine::tokens::Operator;
use crate::orchestrator::Orchestrator;
use crate::testing::temporary_store;

on_every_backend!(commands_are_told_in_order, a_follower_misses_nothing_beside_writers);

async fn summaries(reader: &Orchestrator, query: FeedQuery) -> Vec<String> {
    reader
        .feed(&query)
        .await
        .unwrap()
        .items
        .into_iter()
        .map(|it| it.summary.replacen("tester ", "", 1))
        .collect()
}

async fn story(w: &World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0"]).await;
    for name in ["dev", "prod"] {
        w.add_environment(name).await;
        w.deploy(name, &["1.0.0"]).await;
    }
    w.pin_net("prod", "1.0.0").await.unwrap();
    w.support("1", Some("2099-01-01")).await.unwrap();
    refused(w.propose("net", "0.1.0").await, Code::BelowFloor);
    w.act("net", "1.0.0", Action::MarkDefective).await.unwrap();
}

async fn commands_are_told_in_order(w: World) {
    let started = Timestamp::now();
    story(&w).await;
    let told = [
        "created the module net.",
        "published net 1.0.0.",
        "promoted net 1.0.0 to Default.",
        "deployed app/dev with net@1.0.0.",
        "deployed app/prod with net@1.0.0.",
        "pinned app/prod to net 1.0.0.",
        "started the support of net line 1 until 2099-01-01.",
        "marked net 1.0.0 Defective. It then ran in app/dev, app/prod.",
    ];
    let all = FeedQuery::default;
    assert_eq!(summaries(&w, FeedQuery { since: Some(started), ..all() }).await, told);
    assert_eq!(
        summaries(&w, FeedQuery { latest: true, per_page: Some(2), ..all() }).await,
        told[6..]
    );
    assert_eq!(summaries(&w, FeedQuery { module: Some(id("net")), ..all() }).await.len(), 6);
    assert!(summaries(&w, FeedQuery { since: Some(Timestamp::MAX), ..all() }).await.is_empty());
    refused(w.feed(&FeedQuery { after: Some(id("1000")), ..all() }).await, Code::InvalidInput);
}

async fn a_follower_misses_nothing_beside_writers(w: World) {
    let (w, is_over) = (Arc::new(w), Arc::new(AtomicBool::new(false)));
    let follower = tokio::spawn({
        let (w, is_over) = (Arc::clone(&w), Arc::clone(&is_over));
        async move {
            let (mut seen, mut query) = (Vec::new(), FeedQuery::default());
            loop {
                let was_over = is_over.load(Ordering::SeqCst);
                let page = w.feed(&query).await.unwrap();
                query.after = Some(page.next_cursor);
                seen.extend(page.items);
                if was_over && !page.has_more {
                    return seen;
                }
                tokio::task::yield_now().await;
            }
        }
    });
    let writers = (0..6).map(|writer| {
        let (w, module) = (Arc::clone(&w), format!("m{writer}"));
        tokio::spawn(async move {
            w.add_module(&module).await;
            for minor in 0..8 {
                w.release(&module, &[&format!("1.{minor}.0")]).await;
            }
        })
    });
    futures_util::future::try_join_all(writers).await.unwrap();
    is_over.store(true, Ordering::SeqCst);
    let seen = follower.await.unwrap();
    assert_eq!(
        seen,
        w.feed(&FeedQuery { per_page: Some(1_000), ..Default::default() }).await.unwrap().items
    );
    assert_eq!(seen.iter().filter(|it| it.topic() == "version").count(), 6 * (8 * 3 - 1));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_caller_sees_only_what_it_may_read() {
    let (store, dir) = temporary_store();
    let w = World::on(store.clone(), dir);
    story(&w).await;
    let operator = Operator { store: &store, org: &id("acme"), name: "tester" };
    operator.create_token(id("ci"), Grant::default(), None).unwrap();
    let prod = Scope::from(&w.environment(&super::fleet::at("prod")).await.unwrap());
    let project = Scope { environment_uuid: None, ..prod.clone() };
    for (org, permission, scope, expected) in [
        (
            "acme",
            Permission::All,
            None,
            "module version version deployment deployment pin support version token",
        ),
        ("acme", Permission::VersionRead, None, "version version pin support version"),
        ("acme", Permission::DeploymentRead, Some(project), "deployment deployment"),
        ("acme", Permission::All, Some(prod), "deployment pin"),
        ("other", Permission::All, None, ""),
    ] {
        let caller = Caller {
            actor: Actor::named("reader".into()),
            grants: vec![Grant { scope, ..Grant::of([permission]) }],
        };
        let page = Orchestrator::Local(Engine::new(store.clone(), id(org), caller))
            .feed(&FeedQuery::default())
            .await
            .unwrap();
        assert_eq!(page.items.iter().map(FeedEvent::topic).collect::<Vec<_>>().join(" "), expected);
    }
}
