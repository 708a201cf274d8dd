use serde_json::json;

use super::world::*;
use crate::domain::catalogue::CatalogueAction::{Archive, Unarchive};
use crate::domain::catalogue::{
    Archival, CatalogueFilter, CatalogueStatus, Metadata, MetadataUpdate, NewProvider,
    ProviderSettings, ProviderUpdate,
};
use crate::domain::{Revision, Slug};

on_every_backend!(
    an_entry_needs_a_free_slug_and_an_active_type,
    metadata_is_edited_without_publishing,
    archiving_hides_a_module_and_blocks_all_but_safety,
    only_a_module_without_history_is_deleted,
    types_are_immutable_and_kept_while_needed,
    providers_are_kept_once_history_names_them,
);

async fn an_entry_needs_a_free_slug_and_an_active_type(w: World) {
    refused(w.create_entry(&new_entry("net", "nope"), &key()).await, Code::NotFound);
    let entry = w.add_module("net").await;
    assert_eq!(w.entry(&id(&entry.uuid.to_string())).await.unwrap(), entry);
    refused(w.create_entry(&new_entry("net", "net"), &key()).await, Code::AlreadyExists);

    w.set_resource_type_status(&id("net"), Archive, &decision_at(1), &key()).await.unwrap();
    refused(w.create_entry(&new_entry("other", "net"), &key()).await, Code::Archived);
    w.release("net", &["1.0.0"]).await;
}

async fn metadata_is_edited_without_publishing(w: World) {
    w.add_module("aa").await;
    w.add_module("bb").await;
    let metadata = Metadata {
        display_name: " Zed'); DROP TABLE modules; -- ".into(),
        description: "<b>ünï</b> $1 ?1".into(),
        tags: [("team".into(), "core".into())].into(),
    };
    let update =
        MetadataUpdate { metadata: metadata.clone(), expected_resource_version: Revision::FIRST };
    let updated = w.update_entry(&id("aa"), &update).await.unwrap();
    assert_eq!((updated.metadata, updated.resource_version.get()), (metadata.trimmed(), 2));

    let stale = refused(w.update_entry(&id("aa"), &update).await, Code::StaleRevision);
    assert_eq!(stale.details["current"]["resource_version"], 2);
    refused(w.update_entry(&id("cc"), &update).await, Code::NotFound);
    let slugs: Vec<_> = w
        .catalogue(CatalogueFilter { include_archived: false })
        .await
        .unwrap()
        .into_iter()
        .map(|entry| entry.slug)
        .collect();
    assert_eq!(slugs, [id::<Slug>("bb"), id("aa")]);
    assert_eq!(w.ledger("aa").await, "");
}

async fn archiving_hides_a_module_and_blocks_all_but_safety(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0"]).await;
    w.propose("net", "1.1.0").await.unwrap();
    let archived = w.set_catalogue_status("net", Archive).await.unwrap();
    assert_eq!(archived.archival.archive_reason.as_deref(), Some("because"));
    assert_eq!(
        w.set_catalogue_status("net", Archive).await.unwrap(),
        archived,
        "a no-op keeps the revision"
    );
    assert_eq!(
        (
            w.catalogue(CatalogueFilter { include_archived: false }).await.unwrap().len(),
            w.catalogue(CatalogueFilter::ALL).await.unwrap().len()
        ),
        (0, 1)
    );

    refused(w.propose("net", "1.2.0").await, Code::Archived);
    refused(w.act("net", "1.1.0", Action::Promote).await, Code::Archived);
    refused(w.act("net", "1.1.0", Action::Deprecate).await, Code::Archived);
    refused(w.create_entry(&new_entry("net", "net"), &key()).await, Code::AlreadyExists);
    w.act("net", "1.0.0", Action::MarkDefective).await.unwrap();

    let restored = w.set_catalogue_status("net", Unarchive).await.unwrap();
    assert_eq!(
        (restored.status, restored.archival),
        (CatalogueStatus::Active, Archival::default())
    );
    w.act("net", "1.1.0", Action::Promote).await.unwrap();
}

async fn only_a_module_without_history_is_deleted(w: World) {
    w.add_type("any", json!({})).await.unwrap();
    let (new, key) = (new_entry("net", "any"), key());
    let first = w.create_entry(&new, &key).await.unwrap();
    w.delete_module(&id("net")).await.unwrap();
    refused(w.delete_module(&id("net")).await, Code::NotFound);
    assert_ne!(w.create_entry(&new, &key).await.unwrap().uuid, first.uuid, "the receipt went too");

    w.set_catalogue_status("net", Archive).await.unwrap();
    w.set_catalogue_status("net", Unarchive).await.unwrap();
    refused(w.delete_module(&id("net")).await, Code::InUse);
    w.propose("net", "1.0.0").await.unwrap();
    refused(w.delete_module(&id("net")).await, Code::ModuleHistoryRetained);
}

async fn types_are_immutable_and_kept_while_needed(w: World) {
    refused(w.add_type("workload", json!({})).await, Code::InvalidInput);
    refused(
        w.add_type("bad", json!({"module_contract": {}})).await,
        Code::ResourceTypeContractInvalid,
    );
    w.add_module("bound").await;
    for name in ["free", "needed", "shelved"] {
        w.add_type(name, json!({"description": name})).await.unwrap();
    }
    refused(w.add_type("free", json!({})).await, Code::AlreadyExists);

    let depending = body("1.0.0", json!({"dependencies": {"db": {"type": "needed"}}}));
    w.publish(&id("bound"), &depending, &key()).await.unwrap();
    refused(
        w.set_resource_type_status(&id("shelved"), Archive, &decision_at(2), &key()).await,
        Code::StaleRevision,
    );
    w.set_resource_type_status(&id("shelved"), Archive, &decision_at(1), &key()).await.unwrap();
    for kept in ["bound", "needed", "shelved"] {
        refused(w.delete_resource_type(&id(kept)).await, Code::InUse);
    }
    w.delete_resource_type(&id("free")).await.unwrap();
    refused(w.resource_type(&id("free")).await, Code::NotFound);
}

async fn providers_are_kept_once_history_names_them(w: World) {
    w.add_module("net").await;
    let mapped = body("1.0.0", json!({"provider_mapping": {"aws": "aws.main"}}));
    refused(w.publish(&id("net"), &mapped, &key()).await, Code::InvalidInput);

    let mut settings = ProviderSettings {
        source: "hashicorp/aws".into(),
        version_constraint: "~> 5".into(),
        ..Default::default()
    };
    for name in ["aws.main", "aws.spare"] {
        w.create_provider(&NewProvider { name: id(name), settings: settings.clone() })
            .await
            .unwrap();
    }
    let again = NewProvider { name: id("aws.main"), settings: settings.clone() };
    refused(w.create_provider(&again).await, Code::AlreadyExists);
    settings.configuration.insert("region".into(), "eu-west-1".into());
    w.update_provider(&id("aws.main"), &ProviderUpdate::between(again.settings, settings.clone()))
        .await
        .unwrap();
    assert_eq!(w.provider(&id("aws.main")).await.unwrap().settings, settings);

    w.publish(&id("net"), &mapped, &key()).await.unwrap();
    refused(w.delete_provider(&id("aws.main")).await, Code::InUse);
    w.delete_provider(&id("aws.spare")).await.unwrap();
}
