use serde_json::json;

use super::world::*;
use crate::domain::catalogue::{NewProvider, ProviderSettings};
use crate::domain::page::PageRequest;
use crate::domain::versions::VersionFilter;
use crate::format::json::to_value;

on_every_backend!(
    events_say_who_did_what_and_why,
    lists_are_filtered_and_paged,
    types_and_providers_are_paged_in_byte_order,
    comparison_shows_real_values
);

async fn events_say_who_did_what_and_why(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0", "2.0.0"]).await;
    let old = w.events(&id("net"), &id("1.0.0")).await.unwrap();
    let new = w.events(&id("net"), &id("2.0.0")).await.unwrap();

    let story: Vec<_> =
        old.iter().map(|e| json!([e.from_status, e.to_status, e.reason, e.payload])).collect();
    let replaced = json!({"replaced_default_version_uuid": old[0].version_uuid});
    let expected = [
        json!([null, "proposed", null, {}]),
        json!(["proposed", "default", "because", {"replaced_default_version_uuid": null}]),
        json!(["default", "deprecated", "because", replaced]),
    ];
    assert_eq!(story, expected);
    assert_eq!(to_value(&new[1].payload), replaced);
    assert!(old[2].sequence < new[1].sequence, "the displaced version's event comes first");
    assert!(
        old.iter().all(|e| e.actor_name.as_deref() == Some("tester") && e.correlation_id.is_none())
    );
}

async fn lists_are_filtered_and_paged(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0", "2.0.0", "3.0.0"]).await;
    w.act("net", "2.0.0", Action::MarkDefective).await.unwrap();
    w.propose("net", "4.0.0").await.unwrap();
    let list = async |include_deprecated, include_defective, token| {
        let filter = VersionFilter { include_deprecated, include_defective };
        let page = w
            .versions(&id("net"), filter, &PageRequest { per_page: Some(3), token })
            .await
            .unwrap();
        let numbers: Vec<_> = page.items.iter().map(|detail| detail.version.number()).collect();
        (numbers.join(" "), page.next_page_token)
    };
    assert_eq!(list(false, false, None).await, ("4.0.0 3.0.0".into(), None));
    assert_eq!(list(true, false, None).await, ("4.0.0 3.0.0 1.0.0".into(), None));
    let (first, token) = list(true, true, None).await;
    assert_eq!(first, "4.0.0 3.0.0 2.0.0");
    assert_eq!(list(true, true, token).await, ("1.0.0".into(), None));
}

async fn comparison_shows_real_values(w: World) {
    w.add_module("net").await;
    let first = body("1.0.0", json!({"module_inputs": {"replicas": 2, "gone": true, "same": 0.5}}));
    let second = body(
        "2.0.0",
        json!({"module_inputs": {"replicas": 3, "new": null, "same": 0.5}, "output_schema": {}}),
    );
    w.publish(&id("net"), &first, &key()).await.unwrap();
    w.act("net", "1.0.0", Action::Promote).await.unwrap();
    refused(w.compare(&id("net"), &id("1.0.0"), &id("2.0.0")).await, Code::NotFound);
    w.publish(&id("net"), &second, &key()).await.unwrap();

    let c = w.compare(&id("net"), &id("1.0.0"), &id("2.0.0")).await.unwrap();
    assert_eq!(
        [c.added_module_inputs, c.removed_module_inputs, c.changed_module_inputs],
        [["new"], ["gone"], ["replicas"]]
    );
    assert_eq!([&c.before.module_inputs["replicas"], &c.after.module_inputs["replicas"]], [2, 3]);
    assert!(c.output_schema_changed && !c.module_source_changed);
    assert_eq!((c.before.output_schema, c.after.output_schema), (None, Some(Default::default())));
}

async fn types_and_providers_are_paged_in_byte_order(w: World) {
    // A locale's collation would ignore the punctuation.
    let ordered = ["a-z", "a0", "ab"];
    for name in ordered.iter().rev() {
        w.add_type(name, json!({})).await.unwrap();
        let settings = ProviderSettings {
            source: "a/b".into(),
            version_constraint: "1".into(),
            ..Default::default()
        };
        w.create_provider(&NewProvider { name: id(&format!("aws.{name}")), settings })
            .await
            .unwrap();
    }
    let page = |token| PageRequest { per_page: Some(2), token };
    let (types, providers) = (
        w.resource_types(&page(None)).await.unwrap(),
        w.providers(&Default::default(), &page(None)).await.unwrap(),
    );
    let more_types = w.resource_types(&page(types.next_page_token)).await.unwrap();
    let more_providers =
        w.providers(&Default::default(), &page(providers.next_page_token)).await.unwrap();
    assert_eq!((more_types.next_page_token, more_providers.next_page_token), (None, None));
    assert!(
        types.items.iter().chain(&more_types.items).map(|found| &*found.interface.id).eq(ordered)
    );
    assert!(
        providers
            .items
            .iter()
            .chain(&more_providers.items)
            .map(|found| &*found.name.id)
            .eq(ordered)
    );
}
