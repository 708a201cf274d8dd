//! The head of a supported line may be asked for by name.

use serde_json::json;

use super::fleet::at;
use super::world::*;
use crate::domain::catalogue::CatalogueAction;
use crate::domain::environments::{ResolutionRequest, VersionRequest};
use crate::domain::versions::{Launch, SupportChange, SupportLine, Version};
use crate::error::Result;

on_every_backend!(
    the_head_follows_backports_and_defects,
    support_ends_and_pins_and_archiving_win,
    a_rolled_back_version_is_no_head
);

impl World {
    pub async fn support(&self, line: &str, until: Option<&str>) -> Result<SupportLine> {
        let change = SupportChange {
            line: id(line),
            until: until.map(id),
            end: false,
            reason: id("slow movers"),
        };
        self.change_support(&id("net"), &change, &key()).await
    }

    pub async fn backport(&self, number: &str) -> Result<Version> {
        let version = body(number, json!({}));
        let command = Launch {
            version,
            action: Action::Deprecate,
            reason: id("fix"),
            supersede_reason: None,
        };
        self.launch(&id("net"), &command, &key()).await
    }

    async fn told(&self, number: &str) -> String {
        let modules =
            vec![VersionRequest { module_id: id("net"), module_version_id: Some(id(number)) }];
        let request = ResolutionRequest { modules, confirm_defective_version_uuids: Vec::new() };
        let answer = self.resolve(&at("prod"), &request).await.unwrap().modules.remove(0);
        answer.warning.or(answer.refusal.map(|it| it.sentences())).unwrap()
    }

    async fn two_majors(&self) {
        self.add_module("net").await;
        self.add_environment("prod").await;
        self.release("net", &["1.4.1", "1.4.2", "2.0.0"]).await;
    }
}

async fn the_head_follows_backports_and_defects(w: World) {
    w.two_majors().await;
    assert_eq!(w.verdict("prod", "net@1.4.2", &[]).await, "deprecated");
    refused(w.support("3", None).await, Code::UnknownReference);
    assert_eq!(w.support("1", Some("2099-01-31")).await.unwrap().head, Some(id("1.4.2")));
    assert_eq!(w.verdict("prod", "net@1.4.2", &[]).await, "1.4.2 by explicit");
    assert_eq!(w.verdict("prod", "net", &[]).await, "2.0.0 by default");

    w.backport("1.4.3").await.unwrap();
    w.backport("1.5.0-rc.1").await.unwrap();
    let supported = "Line 1 is supported until 2099-01-31, at 1.4.3.";
    assert!(w.told("1.4.3").await.contains(supported) && w.told("1.4.2").await.contains(supported));
    assert_eq!(w.verdict("prod", "net@1.4.2", &[]).await, "deprecated");

    w.act("net", "1.4.3", Action::MarkDefective).await.unwrap();
    assert_eq!(w.verdict("prod", "net@1.4.2", &[]).await, "1.4.2 by explicit");
    assert_eq!(w.verdict("prod", "net@1.4.3", &[]).await, "defective");
}

async fn support_ends_and_pins_and_archiving_win(w: World) {
    w.two_majors().await;
    w.support("1.4", Some("2020-01-01")).await.unwrap();
    assert!(w.told("1.4.2").await.contains("Line 1.4 was supported until 2020-01-01."));
    assert_eq!(w.verdict("prod", "net@1.4.2", &[]).await, "deprecated");
    w.support("1.4", None).await.unwrap();

    w.add_environment("held").await;
    w.deploy("held", &["1.4.1"]).await;
    w.pin_net("held", "1.4.1").await.unwrap();
    assert_eq!(w.verdict("held", "net@1.4.2", &[]).await, "pin_conflict");
    w.set_catalogue_status("net", CatalogueAction::Archive).await.unwrap();
    assert_eq!(w.verdict("prod", "net@1.4.2", &[]).await, "archived");

    let end = SupportChange { line: id("1.4"), until: None, end: true, reason: id("over") };
    w.change_support(&id("net"), &end, &key()).await.unwrap();
    refused(w.change_support(&id("net"), &end, &key()).await, Code::NotFound);
    assert_eq!(w.support_lines(&id("net")).await.unwrap(), []);
}

async fn a_rolled_back_version_is_no_head(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0", "1.1.0"]).await;
    w.support("1", None).await.unwrap();
    let head =
        async || w.support_lines(&id("net")).await.unwrap()[0].head.clone().unwrap().to_string();
    w.act("net", "1.0.0", Action::Restore).await.unwrap();
    w.propose("net", "1.2.0").await.unwrap();
    assert_eq!(head().await, "1.0.0");
    w.act("net", "1.1.0", Action::Restore).await.unwrap();
    assert_eq!(head().await, "1.1.0");
}
