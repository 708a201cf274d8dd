use super::fleet::*;
use super::world::*;
use crate::domain::catalogue::CatalogueAction;
use crate::domain::environments::{
    BulkAction, BulkCommand, DeleteOptions, DeploymentStatus, EnvironmentUpdate, NewEnvironment,
    NewNote, NewProject, PinFilter, PinStatus, Removal,
};

on_every_backend!(
    groupings_are_kept_while_they_have_environments,
    usage_never_counts_the_unknown_as_unused,
    resolution_never_picks_a_substitute,
    an_archived_module_is_only_carried_forward,
    a_pin_needs_the_one_version_that_runs,
    a_pin_has_a_history,
    a_bulk_operation_is_all_or_nothing,
);

async fn groupings_are_kept_while_they_have_environments(w: World) {
    let first = w.add_environment("prod").await;
    refused(
        w.create_project(&NewProject { id: id("app"), display_name: None }).await,
        Code::AlreadyExists,
    );
    let untyped =
        NewEnvironment { id: id("dev"), env_type_id: id("nope"), settings: Default::default() };
    refused(w.create_environment(&id("app"), &untyped).await, Code::NotFound);
    let renamed = EnvironmentUpdate { display_name: Some(id("Production")), labels: None };
    assert_eq!(
        w.update_environment(&at("prod"), &renamed).await.unwrap().display_name,
        "Production"
    );
    refused(w.delete_project(&id("app"), DeleteOptions::default()).await, Code::InUse);
    refused(w.delete_environment_type(&id("live")).await, Code::InUse);

    w.delete_environment(&at("prod"), DeleteOptions::default()).await.unwrap();
    assert_eq!(w.all_environments(&id("app")).await.unwrap(), []);
    w.delete_project(&id("app"), DeleteOptions::default()).await.unwrap();
    w.delete_environment_type(&id("live")).await.unwrap();
    assert_ne!(w.add_environment("prod").await.uuid, first.uuid);
}

async fn usage_never_counts_the_unknown_as_unused(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0", "2.0.0"]).await;
    let mut uuids = Vec::new();
    for name in ["never", "failed", "both", "without"] {
        uuids.push(w.add_environment(name).await.uuid);
    }
    w.deploy("failed", &["1.0.0"]).await;
    w.record("failed", DeploymentStatus::Failed, &[("net", "2.0.0")]).await.unwrap();
    let both = w.deploy("both", &["1.0.0", "2.0.0", "1.0.0"]).await;
    w.deploy("without", &["1.0.0"]).await;
    w.deploy("without", &[]).await;
    refused(
        w.record("both", DeploymentStatus::Succeeded, &[("net", "9.0.0")]).await,
        Code::NotFound,
    );

    for number in ["1.0.0", "2.0.0"] {
        let usage = w.usage(&id("net"), &id(number)).await.unwrap();
        assert_eq!(
            (
                usage.active_environment_count,
                usage.by_project["app"],
                usage.by_environment_type["live"]
            ),
            (1, 1, 1)
        );
        assert_eq!(
            (usage.environments[0].deployment_id, usage.environments[0].observed_at),
            (both.id, both.created_at)
        );
        assert_eq!(usage.unknown_environments, uuids[..2]);
    }
    let history = w.all_deployments(&at("failed")).await.unwrap();
    let story: Vec<_> = history
        .iter()
        .map(|it| format!("{} {}", it.status, it.modules[0].semantic_version))
        .collect();
    assert_eq!(story, ["failed 2.0.0", "succeeded 1.0.0"]);
}

async fn resolution_never_picks_a_substitute(w: World) {
    w.add_environment("prod").await;
    let verdict = async |wanted| w.verdict("prod", wanted, &[]).await;
    assert_eq!(verdict("net").await, "unknown_module");
    w.add_module("net").await;
    assert_eq!(verdict("net").await, "empty_module");
    w.propose("net", "1.0.0").await.unwrap();
    assert_eq!(
        [verdict("net").await, verdict("net@1.0.0").await, verdict("net@3.0.0").await],
        ["no_default", "1.0.0 by explicit", "unknown_version"]
    );
    w.act("net", "1.0.0", Action::Promote).await.unwrap();
    w.release("net", &["2.0.0"]).await;
    w.deploy("prod", &["1.0.0"]).await;
    assert_eq!(
        [verdict("net").await, verdict("net@1.0.0").await],
        ["2.0.0 by default", "deprecated"]
    );

    let pin = w.pin_net("prod", "1.0.0").await.unwrap();
    assert_eq!(
        [verdict("net").await, verdict("net@2.0.0").await],
        ["1.0.0 by pin", "pin_conflict"]
    );
    w.act("net", "1.0.0", Action::MarkDefective).await.unwrap();
    assert_eq!(
        [verdict("net").await, w.verdict("prod", "net", &[pin.version_uuid]).await],
        ["confirmation_required", "1.0.0 by pin"]
    );
    let other = w.resolution("prod", "net@2.0.0", &[]).await.refusal.unwrap();
    assert!(other.hint.starts_with("1.0.0 is Defective"), "{}", other.hint);
    w.remove_pin(pin.id, Removal::Unpin, &decision_at(1), &key()).await.unwrap();
    assert_eq!(w.verdict("prod", "net@1.0.0", &[pin.version_uuid]).await, "defective");
}

async fn an_archived_module_is_only_carried_forward(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0"]).await;
    w.add_environment("old").await;
    w.add_environment("new").await;
    w.deploy("old", &["1.0.0"]).await;
    w.set_catalogue_status("net", CatalogueAction::Archive).await.unwrap();
    assert_eq!(
        [w.verdict("old", "net", &[]).await, w.verdict("new", "net", &[]).await],
        ["1.0.0 by default", "archived"]
    );
    w.pin_net("old", "1.0.0").await.expect("archiving leaves pins alone");
    w.record("old", DeploymentStatus::Failed, &[]).await.unwrap();
    assert_eq!(
        w.verdict("old", "net", &[]).await,
        "1.0.0 by pin",
        "a failed deployment can be retried"
    );
}

async fn a_pin_needs_the_one_version_that_runs(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0", "2.0.0"]).await;
    w.add_environment("prod").await;
    refused(w.pin_net("prod", "1.0.0").await, Code::NotDeployed);
    for numbers in [&[][..], &["2.0.0"], &["1.0.0", "2.0.0"]] {
        w.deploy("prod", numbers).await;
        refused(w.pin_net("prod", "1.0.0").await, Code::NotDeployed);
    }
    w.deploy("prod", &["1.0.0"]).await;
    w.act("net", "1.0.0", Action::MarkDefective).await.unwrap();
    refused(w.pin_net("prod", "1.0.0").await, Code::Defective);

    let (mut confirmed, first) = (w.new_pin("prod", "net", "1.0.0").await, key());
    confirmed.confirm_defective_version_uuid = Some(confirmed.version_uuid);
    let pin = w.create_pin(&confirmed, &first).await.unwrap();
    refused(w.create_pin(&confirmed, &key()).await, Code::AlreadyExists);
    w.deploy("prod", &["2.0.0"]).await;
    assert_eq!(w.create_pin(&confirmed, &first).await.unwrap(), pin, "the replay comes first");
}

async fn a_pin_has_a_history(w: World) {
    w.add_module("net").await;
    w.release("net", &["1.0.0"]).await;
    w.add_environment("prod").await;
    w.deploy("prod", &["1.0.0"]).await;
    let (pin, note) =
        (w.pin_net("prod", "1.0.0").await.unwrap(), NewNote { note: id("until May") });
    assert_eq!(w.add_pin_note(pin.id, &note, &key()).await.unwrap().revision, 2);
    let remove = async |removal, revision| {
        w.remove_pin(pin.id, removal, &decision_at(revision), &key()).await
    };
    refused(remove(Removal::Discard, 1).await, Code::InvalidInput);
    refused(remove(Removal::Unpin, 2).await, Code::StaleRevision);
    assert_eq!(remove(Removal::Unpin, 1).await.unwrap(), remove(Removal::Unpin, 2).await.unwrap());
    refused(w.add_pin_note(pin.id, &note, &key()).await, Code::Immutable);

    let again = w.pin_net("prod", "1.0.0").await.unwrap();
    let usage = w.usage(&id("net"), &id("1.0.0")).await.unwrap();
    assert_eq!((usage.active_pins, usage.historical_pins), (1, 1));
    w.delete_environment(&at("prod"), DeleteOptions::default()).await.unwrap();
    for (pin, expected) in
        [(&pin, "created note_added unpin"), (&again, "created environment_deleted")]
    {
        let events = w.pin_events(pin.id).await.unwrap();
        assert_eq!(
            events.iter().map(|event| &*event.event_type).collect::<Vec<_>>().join(" "),
            expected
        );
        assert_eq!(
            (events[0].id, w.pin(pin.id).await.unwrap().status),
            (pin.activation_event_id, PinStatus::Removed)
        );
    }
    assert_eq!(w.pins(PinFilter::default()).await.unwrap(), []);
}

async fn a_bulk_operation_is_all_or_nothing(w: World) {
    let module = w.add_module("net").await.uuid;
    w.release("net", &["1.0.0", "2.0.0"]).await;
    let environments = [w.add_environment("aa").await.uuid, w.add_environment("bb").await.uuid];
    let (pin_all, live) = (select(BulkAction::Pin, module, &environments), async || {
        w.pins(PinFilter::default()).await.unwrap().len()
    });
    w.deploy("aa", &["1.0.0"]).await;
    let refusal = refused(w.bulk(&pin_all).await, Code::Ineligible);
    assert_eq!(
        (&refusal.details["preview"]["items"][0]["production"], live().await),
        (&true.into(), 0)
    );

    w.deploy("bb", &["1.0.0"]).await;
    let stale = BulkCommand {
        selection: pin_all.clone(),
        preview_fingerprint: w.preview_bulk(&pin_all).await.unwrap().fingerprint,
        reason: id("all"),
    };
    w.deploy("bb", &["2.0.0"]).await;
    refused(w.run_bulk(&stale, &key()).await, Code::StalePreview);
    assert_eq!(live().await, 0);

    let kept = w.pin_net("aa", "1.0.0").await.unwrap();
    let done = w.bulk(&pin_all).await.unwrap();
    assert_eq!((&done.pins[0], done.pins[1].bulk_operation_id), (&kept, Some(done.operation_id)));
    refused(w.bulk(&select(BulkAction::Discard, module, &environments)).await, Code::Ineligible);
    refused(
        w.bulk(&select(BulkAction::Unpin, module, &[environments[0]; 2])).await,
        Code::InvalidInput,
    );
    w.bulk(&select(BulkAction::Unpin, module, &environments)).await.unwrap();
    assert_eq!(
        (live().await, &*w.pin_events(kept.id).await.unwrap()[1].event_type),
        (0, "unpinned")
    );
}
