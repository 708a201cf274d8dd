//! A rollback is one step, and a targeted deployment only part of one.

use super::world::*;
use crate::domain::SemVer;
use crate::domain::environments::{
    DeploymentStatus, ModuleVersionRef, NewDeployment, VersionInUse,
};
use crate::domain::versions::{Rollback, RollbackTarget};

on_every_backend!(
    a_rollback_happens_whole_and_once,
    a_defect_holds_under_every_number,
    a_partial_deployment_keeps_what_it_did_not_reach
);

impl World {
    async fn rollback_of(&self, withdrawn: &str, restored: &str) -> Rollback {
        let target = RollbackTarget { version: self.get("net", restored).await, publish_as: None };
        Rollback::new(&self.get("net", withdrawn).await, &target, true, id("incident"))
    }
}

async fn a_rollback_happens_whole_and_once(w: World) {
    let (net, same_key) = (id("net"), key());
    w.add_module("net").await;
    w.release("net", &["1.0.0", "1.1.0"]).await;
    let late = w.rollback_of("1.1.0", "1.0.0").await;
    w.release("net", &["1.2.0"]).await;
    refused(w.roll_back(&net, &late, &key()).await, Code::StaleRevision);
    refused(
        w.roll_back(&net, &w.rollback_of("1.2.0", "1.0.0").await, &key()).await,
        Code::NotRestorable,
    );

    let command = w.rollback_of("1.2.0", "1.1.0").await;
    let result = w.roll_back(&net, &command, &same_key).await;
    assert_eq!(w.roll_back(&net, &command, &same_key).await, result);
    assert_eq!(w.ledger("net").await, "1.0.0 deprecated@3, 1.1.0 default@4, 1.2.0 defective@4");
    let forwards = refused(
        w.roll_back(&net, &w.rollback_of("1.1.0", "1.2.0").await, &key()).await,
        Code::NotRestorable,
    );
    assert!(forwards.message.contains("1.1.0 was itself restored"), "{forwards}");
}

async fn a_defect_holds_under_every_number(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0", "1.1.0", "1.2.0"]).await;
    w.roll_back_to("1.2.0", "1.0.0", "1.2.1").await.unwrap();
    let pointless = refused(w.roll_back_to("1.2.1", "1.0.0", "1.2.2").await, Code::NotRestorable);
    assert!(pointless.message.contains("1.2.1 is the same version"), "{pointless}");
    w.release("net", &["1.3.0", "1.4.0"]).await;
    // A copy of a copy.
    w.roll_back_to("1.4.0", "1.2.1", "1.4.1").await.unwrap();

    let target =
        RollbackTarget { version: w.get("net", "1.1.0").await, publish_as: Some(id("1.4.2")) };
    let state = w.module_state(&id("net")).await.unwrap();
    let impact = w.impact_of_rollback(&state, &target, true).await.unwrap();
    let announced: Vec<_> = impact.copies.iter().map(|it| it.affected_version.as_str()).collect();
    assert_eq!(announced, ["1.0.0", "1.2.1"]);

    let command = Rollback::new(&w.get("net", "1.4.1").await, &target, true, id("incident"));
    w.roll_back(&id("net"), &command, &key()).await.unwrap();
    let ledger = w.ledger("net").await;
    let defective: Vec<_> =
        ledger.split(", ").filter_map(|it| Some(it.split_once(" defective")?.0)).collect();
    assert_eq!(defective, ["1.0.0", "1.2.1", "1.4.1"]);
    assert!(ledger.contains("1.4.2 default"), "{ledger}");
}

async fn a_partial_deployment_keeps_what_it_did_not_reach(w: World) {
    for module in ["net", "dns"] {
        w.add_module(module).await;
        w.release(module, &["1.0.0", "1.1.0"]).await;
    }
    w.add_environment("prod").await;
    let ran =
        |module| vec![ModuleVersionRef { module_id: id(module), module_version_id: id("1.1.0") }];
    let record = async |new: NewDeployment| {
        w.record_deployment(&super::fleet::at("prod"), &new, &key()).await.unwrap();
        let show = |it: &VersionInUse| {
            format!(
                "{}@{}",
                it.module_id.as_deref().unwrap_or("*"),
                it.semantic_version.as_ref().map_or("?".into(), SemVer::to_string)
            )
        };
        w.versions_in_use(&Default::default())
            .await
            .unwrap()
            .iter()
            .map(show)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let whole = |modules| NewDeployment::new(DeploymentStatus::Succeeded, modules);
    let targeted = |replaced: &[&str]| NewDeployment {
        replaced_modules: Some(replaced.iter().map(|it| id(it)).collect()),
        ..whole(ran("net"))
    };
    assert_eq!(record(targeted(&["net"])).await, "*@? net@1.1.0", "the rest was never recorded");
    w.record("prod", DeploymentStatus::Succeeded, &[("net", "1.0.0"), ("dns", "1.0.0")])
        .await
        .unwrap();
    assert_eq!(record(targeted(&[])).await, "dns@1.0.0 net@1.0.0 net@1.1.0");
    assert_eq!(record(targeted(&["net"])).await, "dns@1.0.0 net@1.1.0");
    let (prod, same_key) = (super::fleet::at("prod"), key());
    w.record_deployment(&prod, &targeted(&[]), &same_key).await.unwrap();
    refused(w.record_deployment(&prod, &whole(ran("net")), &same_key).await, Code::KeyReused);
    assert_eq!(
        record(NewDeployment { unknown_modules: vec![id("net")], ..whole(ran("dns")) }).await,
        "dns@1.1.0 net@?"
    );
    assert_eq!(w.usage(&id("net"), &id("1.0.0")).await.unwrap().unknown_environments.len(), 1);
    assert_eq!(w.usage(&id("dns"), &id("1.0.0")).await.unwrap().unknown_environments.len(), 0);
}
