//! Why a version is Deprecated, and what follows from that.

use serde_json::json;

use super::world::*;
use crate::domain::versions::{Rollback, RollbackTarget, VersionFilter};
use crate::error::Result;

on_every_backend!(each_cause_is_recorded, a_rollback_goes_to_any_released_version);

impl World {
    /// Of the Deprecated versions of `net`, oldest first.
    pub async fn causes(&self) -> String {
        let all = self.all_versions(&id("net"), VersionFilter::ALL).await.unwrap();
        let mut causes = Vec::new();
        for version in all.iter().rev().map(|detail| &detail.version) {
            causes.extend(version.deprecation_cause.map(|it| format!("{} {it}", version.number())));
        }
        causes.join(", ")
    }

    pub(super) async fn roll_back_to(&self, from: &str, to: &str, number: &str) -> Result<()> {
        let target =
            RollbackTarget { version: self.get("net", to).await, publish_as: Some(id(number)) };
        let command = Rollback::new(&self.get("net", from).await, &target, false, id("incident"));
        self.roll_back(&id("net"), &command, &key()).await.map(drop)
    }
}

async fn each_cause_is_recorded(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0"]).await;
    w.propose("net", "1.1.0").await.unwrap();
    w.act("net", "1.1.0", Action::Deprecate).await.unwrap();
    w.release("net", &["2.0.0", "2.1.0"]).await;
    assert_eq!(w.support("1", None).await.unwrap().head, Some(id("1.0.0")));
    w.backport("1.0.1").await.unwrap();
    w.act("net", "2.0.0", Action::Restore).await.unwrap();
    w.act("net", "2.0.0", Action::Deprecate).await.unwrap();
    assert_eq!(
        w.causes().await,
        "1.0.0 superseded, 1.1.0 never_promoted, 2.0.0 withdrawn, 2.1.0 rolled_back, 1.0.1 history"
    );
    assert_eq!(w.support("2", None).await.map(|line| line.head).unwrap_or_default(), None);

    w.release("net", &["3.0.0"]).await;
    assert!(w.causes().await.contains("2.0.0 superseded, 2.1.0 rolled_back"));
    assert_eq!(w.support("2", None).await.unwrap().head, Some(id("2.0.0")));
}

async fn a_rollback_goes_to_any_released_version(w: World) {
    w.add_module("net").await;
    let good = body("1.0.0", json!({"module_source_code": "# good"}));
    w.publish(&id("net"), &good, &key()).await.unwrap();
    w.act("net", "1.0.0", Action::Promote).await.unwrap();
    w.propose("net", "1.0.1").await.unwrap();
    w.act("net", "1.0.1", Action::Deprecate).await.unwrap();
    w.release("net", &["1.1.0", "1.2.0"]).await;
    w.propose("net", "1.2.1").await.unwrap();

    let before = w.ledger("net").await;
    refused(w.roll_back_to("1.2.0", "1.0.1", "1.3.0").await, Code::NotRestorable);
    refused(w.roll_back_to("1.2.0", "1.0.0", "1.1.5").await, Code::BelowFloor);
    refused(w.roll_back_to("1.2.0", "1.0.0", "1.2.1").await, Code::AlreadyExists);
    refused(w.roll_back_to("1.2.0", "1.0.0", "1.3.0-rc.1").await, Code::Prerelease);
    assert_eq!(w.ledger("net").await, before);

    w.roll_back_to("1.2.0", "1.0.0", "1.3.0").await.unwrap();
    assert!(w.causes().await.ends_with("1.2.0 rolled_back, 1.2.1 never_promoted"));
    let default = w.version(&id("net"), &id("1.3.0")).await.unwrap();
    assert_eq!(default.to_definition().content, good.definition.content);
    assert!(w.ledger("net").await.ends_with("1.3.0 default@2"));
}
