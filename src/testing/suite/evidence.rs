use itertools::Itertools;
use uuid::Uuid;

use super::fleet::at;
use super::packages::{from_git, offer};
use super::world::*;
use crate::domain::environments::DeploymentStatus::{self, Cancelled, Failed, Started, Succeeded};
use crate::domain::environments::{
    AppliedCall, AppliedCode, DeploymentOrigin, NewDeployment, PartialApply, StateIdentity,
    VersionInUse,
};
use crate::domain::evidence::{Evidence, short_hash};
use crate::domain::packages::sha256;
use crate::domain::packages::tests::package_of;
use crate::error::Result;

on_every_backend!(
    a_publication_identifies_what_was_recorded,
    only_a_success_makes_an_environment_forget,
    an_environment_belongs_to_one_state,
);

/// A root with the state `lineage` calls a copy of `net`, whose only file holds its number.
fn applying(status: DeploymentStatus, number: &str, lineage: &str) -> NewDeployment {
    let files = [("main.tf".into(), short_hash(&sha256(number.as_bytes())))].into();
    let state = StateIdentity { lineage: Some(lineage.into()), ..StateIdentity::default() };
    let applied = AppliedCode {
        origin: DeploymentOrigin {
            root: "prod".into(),
            workspace: "default".into(),
            state,
            ..Default::default()
        },
        takes_over: false,
        evidence: vec![Evidence { files, ..Evidence::default() }],
        calls: vec![AppliedCall { key: "it".into(), evidence: Some(0) }],
        partial: None,
    };
    NewDeployment { applied: Some(applied), ..NewDeployment::new(status, Vec::new()) }
}

impl World {
    async fn release_with_files(&self, number: &str) {
        let package = package_of("m", &[("m/main.tf", number)]);
        let uploaded = self.upload(&offer(&package, &[number])).await.unwrap();
        let publication = from_git(number, &package, Some(&uploaded.package_ids[0]));
        self.publish(&id("net"), &publication, &key()).await.unwrap();
        self.act("net", number, Action::Promote).await.unwrap();
    }

    async fn with_net(self, numbers: &[&str]) -> Self {
        self.add_environment("prod").await;
        self.add_module("net").await;
        for number in numbers {
            self.release_with_files(number).await;
        }
        self
    }

    async fn send(&self, new: NewDeployment) -> Result<Uuid> {
        self.record_deployment(&at("prod"), &new, &key()).await.map(|it| it.id)
    }

    async fn end(&self, status: DeploymentStatus, number: &str, started: Uuid) {
        let new = NewDeployment { started_id: Some(started), ..applying(status, number, "a") };
        self.send(new).await.unwrap();
    }

    /// A `?` is unknown.
    async fn held(&self) -> String {
        let show = |it: &VersionInUse| {
            it.semantic_version.as_ref().map_or("?".into(), ToString::to_string)
        };
        self.versions_in_use(&Default::default()).await.unwrap().iter().map(show).join(" ")
    }
}

async fn a_publication_identifies_what_was_recorded(w: World) {
    let w = w.with_net(&[]).await;
    w.send(applying(Succeeded, "1.1.0", "a")).await.unwrap();
    w.release_with_files("1.0.0").await;
    assert_eq!(w.held().await, "");
    w.release_with_files("1.1.0").await;
    assert_eq!(w.held().await, "1.1.0");

    w.record("prod", Succeeded, &[("net", "1.0.0")]).await.unwrap();
    w.add_module("dns").await;
    w.release("dns", &["1.0.0"]).await;
    assert_eq!(w.held().await, "? 1.0.0", "a list of versions cannot tell of a later module");
    assert_eq!(w.usage(&id("dns"), &id("1.0.0")).await.unwrap().unknown_environments.len(), 1);
    assert_eq!(w.usage(&id("net"), &id("1.0.0")).await.unwrap().unknown_environments.len(), 0);
    w.send(applying(Succeeded, "1.1.0", "a")).await.unwrap();
    assert_eq!(w.held().await, "1.1.0");
}

async fn only_a_success_makes_an_environment_forget(w: World) {
    let w = w.with_net(&["1.0.0", "1.1.0", "1.2.0"]).await;
    let start = async |number| w.send(applying(Started, number, "a")).await.unwrap();
    w.end(Succeeded, "1.0.0", start("1.0.0").await).await;
    let declined = start("1.1.0").await;
    assert_eq!(w.held().await, "? 1.0.0 1.1.0");
    w.end(Cancelled, "1.1.0", declined).await;
    assert_eq!(w.held().await, "1.0.0");

    w.end(Failed, "1.1.0", start("1.1.0").await).await;
    assert_eq!(
        w.usage(&id("net"), &id("1.0.0")).await.unwrap().last_seen_in,
        [at("prod").to_string()]
    );
    let (first, waiting) = (start("1.0.0").await, start("1.2.0").await);
    w.end(Succeeded, "1.0.0", first).await;
    assert_eq!(w.held().await, "? 1.0.0 1.2.0");
    w.end(Succeeded, "1.2.0", waiting).await;
    assert_eq!(w.held().await, "1.2.0");

    for (others, expected) in [("it", "1.0.0 1.2.0"), ("never-recorded", "? 1.0.0 1.2.0")] {
        let mut targeted = applying(Succeeded, "1.0.0", "a");
        let partial = PartialApply { other_calls: vec![others.into()], ..PartialApply::default() };
        targeted.applied.as_mut().unwrap().partial = Some(partial);
        w.send(targeted).await.unwrap();
        assert_eq!(w.held().await, expected);
    }
}

async fn an_environment_belongs_to_one_state(w: World) {
    let w = w.with_net(&["1.0.0", "1.1.0"]).await;
    w.send(applying(Succeeded, "1.0.0", "a")).await.unwrap();
    refused(w.send(applying(Started, "1.1.0", "b")).await, Code::Conflict);
    w.send(applying(Succeeded, "1.1.0", "b")).await.unwrap();
    assert_eq!(w.held().await, "1.0.0 1.1.0");
    refused(w.send(applying(Started, "1.1.0", "b")).await, Code::Conflict);

    let mut taking = applying(Succeeded, "1.1.0", "b");
    taking.applied.as_mut().unwrap().takes_over = true;
    w.send(taking).await.unwrap();
    assert_eq!(w.held().await, "1.1.0");
    refused(w.send(applying(Started, "1.0.0", "a")).await, Code::Conflict);
}
