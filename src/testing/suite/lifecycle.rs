use super::world::Action::{Deprecate, MarkDefective, Promote, Restore};
use super::world::*;
use crate::domain::versions::Transaction;

on_every_backend!(
    promotion_displaces_the_default,
    promote_and_restore_are_different_actions,
    restore_goes_back_exactly_one_default,
    a_defective_default_leaves_no_substitute,
    a_deprecated_default_stays_restorable,
    a_stale_revision_returns_the_current_record,
    a_transaction_is_all_or_nothing,
);

async fn promotion_displaces_the_default(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0", "1.1.0"]).await;
    w.act("net", "1.1.0", Promote).await.expect("a no-op");
    assert_eq!(w.ledger("net").await, "1.0.0 deprecated@3, 1.1.0 default@2");

    let (old, new) = (w.get("net", "1.0.0").await, w.get("net", "1.1.0").await);
    let entry = w.entry(&id("net")).await.unwrap();
    assert_eq!(entry.current_default_version_uuid, Some(new.uuid));
    assert_eq!(entry.previous_default_version_uuid, Some(old.uuid));
    assert_eq!((entry.managed_default_generation, entry.resource_version.get()), (2, 3));
    assert_eq!(format!("{} {}", old.migration_generation, new.migration_generation), "v1 managed");
}

async fn promote_and_restore_are_different_actions(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0", "1.1.0"]).await;
    w.propose("net", "1.2.0").await.unwrap();
    assert_eq!(
        refused(w.act("net", "1.0.0", Promote).await, Code::WrongAction).details["action"],
        "restore"
    );
    assert_eq!(
        refused(w.act("net", "1.2.0", Restore).await, Code::WrongAction).details["action"],
        "promote"
    );
}

async fn restore_goes_back_exactly_one_default(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0", "2.0.0", "3.0.0"]).await;
    refused(w.act("net", "1.0.0", Restore).await, Code::NotRestorable);
    w.act("net", "2.0.0", Restore).await.unwrap();
    w.propose("net", "2.5.0").await.unwrap();
    w.act("net", "3.0.0", Restore).await.expect("two versions can swap back");
    refused(w.act("net", "2.5.0", Promote).await, Code::PromotionBelowFloor);

    w.act("net", "2.0.0", MarkDefective).await.unwrap();
    refused(w.act("net", "2.0.0", Restore).await, Code::Defective);
    refused(w.act("net", "2.0.0", Deprecate).await, Code::Defective);
    refused(w.act("net", "1.0.0", Restore).await, Code::NotRestorable);
}

async fn a_defective_default_leaves_no_substitute(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0", "2.0.0"]).await;
    w.act("net", "2.0.0", MarkDefective).await.unwrap();
    assert_eq!(w.entry(&id("net")).await.unwrap().current_default_version_uuid, None);
    assert_eq!(w.ledger("net").await, "1.0.0 deprecated@3, 2.0.0 defective@3");
    w.release("net", &["2.0.1"]).await;
    refused(w.act("net", "1.0.0", Restore).await, Code::NotRestorable);
}

async fn a_deprecated_default_stays_restorable(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0"]).await;
    w.act("net", "1.0.0", Deprecate).await.unwrap();
    assert_eq!(w.entry(&id("net")).await.unwrap().current_default_version_uuid, None);
    w.act("net", "1.0.0", Restore).await.unwrap();
    w.act("net", "1.0.0", Deprecate).await.unwrap();
    w.release("net", &["2.0.0"]).await;
    w.act("net", "1.0.0", Restore).await.expect("it precedes the next Default too");
}

async fn a_stale_revision_returns_the_current_record(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0"]).await;
    let outcome = w.transition(&id("net"), &id("1.0.0"), Deprecate, &decision_at(1), &key()).await;
    assert_eq!(
        refused(outcome, Code::StaleRevision).details["current"]["lifecycle_status"],
        "default"
    );
    refused(
        w.transition(&id("net"), &id("9.0.0"), Deprecate, &decision_at(1), &key()).await,
        Code::NotFound,
    );
}

async fn a_transaction_is_all_or_nothing(w: World) {
    for module in ["aa", "zz"] {
        w.add_module(module).await;
        w.release(module, &["1.0.0"]).await;
        w.propose(module, "2.0.0").await.unwrap();
    }
    let run = async |transitions| w.transact(&Transaction { transitions }, &key()).await;
    let promote = |module, revision| step(module, "2.0.0", Promote, revision);
    refused(run(vec![]).await, Code::InvalidInput);
    refused(
        run(vec![promote("aa", 1), step("aa", "1.0.0", Deprecate, 2)]).await,
        Code::InvalidInput,
    );
    refused(run(vec![promote("aa", 1), promote("zz", 7)]).await, Code::StaleRevision);
    assert_eq!(w.ledger("aa").await, "1.0.0 default@2, 2.0.0 proposed@1");

    let done = run(vec![promote("zz", 1), promote("aa", 1)]).await.unwrap();
    assert_eq!(
        done.versions.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["aa 2.0.0", "zz 2.0.0"]
    );
    let displaced = w.events(&id("zz"), &id("1.0.0")).await.unwrap().pop().unwrap();
    assert_eq!(displaced.correlation_id, Some(done.correlation_id));
}
