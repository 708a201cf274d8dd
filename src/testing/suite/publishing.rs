use serde_json::json;

use super::world::*;
use crate::domain::Revision;
use crate::domain::versions::{Launch, Successor, Supersession};
use crate::error::Result;

on_every_backend!(
    a_launch_is_all_or_nothing,
    numbers_are_unique_and_above_the_default,
    the_floor_outlives_the_default,
    a_module_has_one_proposed_version,
    sources_and_references_are_checked,
    outputs_and_contracts_are_enforced,
    a_prerelease_graduates_atomically,
    superseding_is_atomic,
);

async fn numbers_are_unique_and_above_the_default(w: World) {
    refused(w.propose("net", "1.0.0").await, Code::NotFound);
    w.add_module("net").await;
    w.release("net", &["1.0.0+a"]).await;
    for low in ["1.0.0+b", "1.0.0-rc.1", "0.9.0"] {
        refused(w.propose("net", low).await, Code::BelowFloor);
    }
    // Candidates do not raise the floor, and build metadata tells them apart.
    for number in ["3.0.0", "2.0.0+a", "2.0.0+b"] {
        w.propose("net", number).await.unwrap();
        w.act("net", number, Action::Deprecate).await.unwrap();
    }
    refused(w.propose("net", "2.0.0+a").await, Code::AlreadyExists);
}

async fn the_floor_outlives_the_default(w: World) {
    for (module, action) in [("broken", Action::MarkDefective), ("retired", Action::Deprecate)] {
        w.add_module(module).await;
        w.release(module, &["1.0.0", "2.0.0"]).await;
        w.act(module, "2.0.0", action).await.unwrap();
        refused(w.propose(module, "1.5.0").await, Code::BelowFloor);
    }
    w.act("broken", "1.0.0", Action::Restore).await.unwrap();
    w.propose("broken", "1.5.0").await.expect("a restore lowers the floor");
}

async fn a_module_has_one_proposed_version(w: World) {
    w.add_module("net").await;
    w.propose("net", "1.0.0").await.unwrap();
    let conflict = refused(w.propose("net", "1.1.0").await, Code::ProposedExists);
    assert!(conflict.message.contains("net 1.0.0"));
    assert_eq!(w.ledger("net").await, "1.0.0 proposed@1");
}

async fn sources_and_references_are_checked(w: World) {
    w.add_module("net").await;
    let commit = "a".repeat(40);
    let git = |reference: &str| {
        let source = format!("git::https://example.com/m.git//net?ref={reference}");
        let digest = format!("sha256:{}", "0".repeat(64));
        body(
            "1.0.0",
            json!({"module_source": source, "module_source_code": null, "source_revision": commit, "artifact_digest": digest}),
        )
    };
    refused(w.publish(&id("net"), &git("main"), &key()).await, Code::InvalidInput);
    let unknown = body("1.0.0", json!({"coprovisioned": [{"type": "dns"}]}));
    refused(w.publish(&id("net"), &unknown, &key()).await, Code::UnknownReference);

    let published = w.publish(&id("net"), &git(&commit), &key()).await.unwrap();
    assert_eq!(published.verification_status, "unverified");
    let stored = w.version(&id("net"), &published.uuid.into()).await.unwrap();
    assert_eq!(stored.to_definition(), git(&commit).definition);
}

async fn outputs_and_contracts_are_enforced(w: World) {
    let outputs = json!({"type": "object", "required": ["a", "b"]});
    let contract = json!({"type": "object", "properties": {"module_params": {
        "required": ["size"],
        "additionalProperties": {"properties": {"is_optional": {"enum": [false]}}},
    }}});
    w.add_type("db", json!({"output_schema": outputs, "module_contract": contract})).await.unwrap();
    w.create_entry(&new_entry("db", "db"), &key()).await.unwrap();
    let publish = async |changes| w.publish(&id("db"), &body("1.0.0", changes), &key()).await;

    refused(publish(json!({})).await, Code::ModuleOutputDeclarationRequired);
    let reordered = json!({"output_schema": {"type": "object", "required": ["b", "a"]}});
    refused(publish(reordered).await, Code::ModuleOutputContractMismatch);
    let error = refused(
        publish(json!({"output_schema": outputs})).await,
        Code::ModuleResourceTypeNonconformant,
    );
    assert_eq!(
        error.message,
        "module_resource_type_nonconformant at /module_params/size (required)"
    );
    assert_eq!(error.details["path"], "/module_params/size");
    assert_eq!(w.ledger("db").await, "");

    let conforming =
        json!({"output_schema": outputs, "module_params": {"size": {"type": "number"}}});
    publish(conforming).await.unwrap();
}

async fn a_prerelease_graduates_atomically(w: World) {
    w.add_module("net").await;
    w.propose("net", "1.1.0").await.unwrap();
    let graduate = async |from: &str, revision, to: &str| -> Result<_> {
        let command = Successor {
            expected_prerelease_resource_version: Revision::new(revision).unwrap(),
            reason: id("accepted"),
            version: body(to, json!({})),
        };
        w.graduate(&id("net"), &id(from), &command, &key()).await
    };
    refused(graduate("1.1.0", 1, "1.2.0").await, Code::InvalidInput);
    w.act("net", "1.1.0", Action::Deprecate).await.unwrap();
    w.propose("net", "1.1.0-rc.1").await.unwrap();
    refused(w.act("net", "1.1.0-rc.1", Action::Promote).await, Code::Prerelease);

    refused(graduate("1.1.0-rc.9", 1, "1.2.0").await, Code::NotFound);
    refused(graduate("1.1.0-rc.1", 2, "1.2.0").await, Code::StaleRevision);
    refused(graduate("1.1.0-rc.1", 1, "1.2.0-rc.1").await, Code::InvalidInput);
    refused(graduate("1.1.0-rc.1", 1, "1.0.0").await, Code::InvalidInput);
    // This one fails after the prerelease was deprecated inside the transaction.
    refused(graduate("1.1.0-rc.1", 1, "1.1.0").await, Code::AlreadyExists);
    assert_eq!(w.ledger("net").await, "1.1.0 deprecated@2, 1.1.0-rc.1 proposed@1");

    let done = graduate("1.1.0-rc.1", 1, "1.2.0").await.unwrap();
    assert_eq!(
        w.ledger("net").await,
        "1.1.0 deprecated@2, 1.1.0-rc.1 deprecated@2, 1.2.0 proposed@1"
    );
    for version in [&done.prerelease, &done.stable] {
        let events = w.events(&id("net"), &version.uuid.into()).await.unwrap();
        assert_eq!(events.last().unwrap().correlation_id, Some(done.correlation_id));
    }
    refused(graduate("1.1.0-rc.1", 2, "1.3.0").await, Code::NotProposed);
}

async fn superseding_is_atomic(w: World) {
    w.add_module("net").await;
    let supersede = async |number| {
        let command =
            Supersession { reason: id("next candidate"), version: body(number, json!({})) };
        w.supersede(&id("net"), &command, &key()).await
    };
    supersede("1.0.0-rc.1").await.unwrap();
    supersede("1.0.0-rc.2").await.unwrap();
    refused(supersede("1.0.0-rc.1").await, Code::AlreadyExists);
    assert_eq!(w.ledger("net").await, "1.0.0-rc.1 deprecated@2, 1.0.0-rc.2 proposed@1");
}

async fn a_launch_is_all_or_nothing(w: World) {
    w.add_module("net").await;
    w.propose("net", "1.0.0-rc.1").await.unwrap();
    let launch = |number| Launch {
        version: body(number, json!({})),
        action: Action::Promote,
        reason: id("go"),
        supersede_reason: Some(id("newer")),
    };
    refused(w.launch(&id("net"), &launch("1.0.0-rc.2"), &key()).await, Code::Prerelease);
    assert_eq!(w.ledger("net").await, "1.0.0-rc.1 proposed@1");

    let (command, key) = (launch("1.0.0"), key());
    let first = w.launch(&id("net"), &command, &key).await.unwrap();
    assert_eq!(w.launch(&id("net"), &command, &key).await, Ok(first));
    assert_eq!(w.ledger("net").await, "1.0.0-rc.1 deprecated@2, 1.0.0 default@2");
}
