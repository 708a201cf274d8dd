use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::inline::{FILE_NAME, zip_of};
use super::signer::{ArchiveName, Signer};
use crate::domain::GateLevel;
use crate::domain::access::{Actor, Caller, Grant, Permission, Scope};
use crate::domain::versions::{Launch, Status, Supersession, Version};
use crate::domain::{Constraint, SemVer};
use crate::engine::Engine;
use crate::testing::suite::fleet::at;
use crate::testing::suite::world::*;
use crate::testing::{TestServer, temporary_store};

/// What the CLIs would install: the highest listed match, unless its download is refused.
fn install(engine: &Engine, gate: GateLevel, constraint: &str) -> Option<Version> {
    let is_match = |it: &SemVer| {
        id::<Constraint>(constraint).allows(it)
            && (!it.is_prerelease() || it.to_string() == constraint)
    };
    let listed = engine.registry_versions(&id("net"), gate).unwrap().versions;
    let chosen = listed.iter().filter(|it| is_match(it)).max_by(|a, b| a.precedence(b))?;
    let installed = engine.registry_download(&id("net"), chosen, gate).ok();
    let could_install =
        |it: &&SemVer| is_match(it) && engine.registry_download(&id("net"), it, gate).is_ok();
    assert!(
        installed.is_some() || !listed.iter().any(|it| could_install(&it)),
        "{chosen} hides a version from {constraint}"
    );
    installed.map(|it| it.version)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_range_installs_only_what_was_released() {
    let (mut installs, mut rollbacks) = (0, 0);
    for seed in 0..12 {
        let (mut rng, (store, dir)) = (fastrand::Rng::with_seed(seed), temporary_store());
        let w = World::on(store.clone(), dir);
        w.add_module("net").await;
        let scope = Scope::from(&w.add_environment("prod").await);
        let callers = [None, Some(scope)].map(|scope| Caller {
            actor: Actor::named("ci".into()),
            grants: vec![Grant { scope, ..Grant::of([Permission::All]) }],
        });
        let engines = callers.map(|caller| Engine::new(store.clone(), id("acme"), caller));
        let (mut numbers, mut rolled_back, mut latest) =
            (Vec::<String>::new(), Vec::<String>::new(), None::<String>);
        let mut promoted = Vec::new();
        for step in 0..24 {
            let some = rng.choice(numbers.iter().rev().take(3)).cloned();
            let new = format!(
                "{}.{step}.0{}",
                1 + step / 12,
                if rng.u8(..6) == 0 { "-rc.1" } else { "" }
            );
            // The lifecycle refuses many of these, which is part of the story.
            match (rng.u8(..10), &some) {
                (0 | 1, Some(number)) if w.act("net", number, Action::Restore).await.is_ok() => {
                    rolled_back.retain(|it| it != number);
                    rolled_back.extend(
                        latest
                            .replace(number.clone())
                            .filter(|it| id::<SemVer>(it).is_above(&id(number))),
                    );
                }
                (2, Some(number)) => {
                    _ = w
                        .act(
                            "net",
                            number,
                            rng.choice([Action::MarkDefective, Action::Deprecate]).unwrap(),
                        )
                        .await
                }
                (3, Some(number)) => _ = w.deploy("prod", &[number]).await,
                (4, _) => _ = w.support("1", None).await,
                (5, _) => _ = w.backport(&format!("1.0.{}", step + 1)).await,
                _ => {
                    let command = Supersession {
                        reason: id("next"),
                        version: body(&new, serde_json::json!({})),
                    };
                    w.supersede(&id("net"), &command, &key()).await.unwrap();
                    if rng.u8(..4) > 0 && w.act("net", &new, Action::Promote).await.is_ok() {
                        latest = Some(new.clone());
                        promoted.push(new.clone());
                    }
                    numbers.push(new);
                }
            }
            for (engine, gate) in
                engines.iter().flat_map(|it| [(it, GateLevel::Enforce), (it, GateLevel::Protect)])
            {
                let bound = format!("1.{}.0", rng.usize(..=step));
                let constraint = format!(
                    "{} {bound}",
                    rng.choice(["~>", ">=", "<=", "!=", ">= 0.1, <"]).unwrap()
                );
                let Some(version) = install(engine, gate, &constraint) else { continue };
                let number = version.number().to_owned();
                let is_withdrawn =
                    latest.as_ref() == Some(&number) && version.lifecycle_status != Status::Default;
                let is_sound = version.lifecycle_status != Status::Defective
                    && !is_withdrawn
                    && (promoted.contains(&number) || !numbers.contains(&number));
                assert!(
                    is_sound && !rolled_back.iter().any(|it| it == version.number()),
                    "seed {seed}: {constraint} installed {version}"
                );
                installs += 1;
            }
        }
        rollbacks += rolled_back.len();
    }
    assert!(
        installs > 300 && rollbacks > 2,
        "{installs} installs and {rollbacks} rollbacks prove too little"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn strangers_and_forged_addresses_get_nothing() {
    let server = TestServer::start();
    let w = World::on(server.store.clone(), ());
    w.add_module("net").await;
    w.release("net", &["1.0.0", "1.1.0"]).await;
    crate::api::choose_tls_provider();
    let get = async |path: &str, token: &str| {
        let request = reqwest::Client::builder()
            .no_proxy()
            .build()
            .unwrap()
            .get(format!("{}{path}", server.url));
        request.bearer_auth(token).send().await.unwrap()
    };
    let (ours, download) = (
        server.token("acme", "ci", &[Permission::VersionRead]),
        "/registry/v1/modules/Acme/Net/any/1.1.0/download",
    );
    let strangers = [
        String::new(),
        server.token("other", "ci", &[Permission::All]),
        server.token("acme", "blind", &[Permission::ModuleRead]),
    ];
    for path in [download, "/registry/v1/modules/acme/net/any/versions"] {
        for (token, status) in strangers.iter().zip([401, 403, 403]) {
            assert_eq!(get(path, token).await.status(), status);
        }
    }
    assert_eq!(get("/.well-known/terraform.json", "").await.status(), 200);

    let from_top = |relative: &str| relative.replacen("../../../../../..", "/registry", 1);
    let location =
        from_top(get(download, &ours).await.headers()["x-terraform-get"].to_str().unwrap());
    let [old, new] =
        [w.get("net", "1.0.0").await, w.get("net", "1.1.0").await].map(|it| it.uuid.to_string());
    let detail = w.version(&id("net"), &id("1.1.0")).await.unwrap();
    assert_eq!(get(&location, "").await.bytes().await.unwrap(), zip_of(&detail).unwrap());
    let expired = Signer::of(&server.store).unwrap().location(
        &detail.version,
        &ArchiveName { file: FILE_NAME, directory: String::new(), sha256: String::new() },
        Timestamp::now() - SignedDuration::from_secs(302),
    );
    for forged in [
        from_top(&expired),
        location.replace(&new, &old),
        location.replace("expires=", "expires=9"),
        location.replace("signature=", "signature=00"),
        location.replace("signature=", "other="),
    ] {
        assert_eq!(get(&forged, &ours).await.status(), 403, "{forged}");
    }
    // Whatever makes the archive must go on making these bytes.
    let checksum = "c3d9ad503fab2229fd864e22e046ddf961eef28ccfac46089ad820f4faa9219c";
    assert!(location.ends_with(&format!("checksum=sha256:{checksum}")), "{location}");
}

#[tokio::test(flavor = "multi_thread")]
async fn each_gate_lists_what_it_says() {
    let server = TestServer::start();
    let w = World::on(server.store.clone(), ());
    w.add_module("net").await;
    w.release("net", &["1.0.0", "1.1.0", "1.2.0", "2.0.0", "2.1.0"]).await;
    w.act("net", "1.2.0", Action::MarkDefective).await.unwrap();
    w.propose("net", "2.2.0").await.unwrap();
    let elsewhere = serde_json::json!({"module_source": "acme/vpc/aws", "module_source_code": null, "source_revision": "1.0.0"});
    let version = body("1.0.1", elsewhere);
    w.launch(
        &id("net"),
        &Launch { version, action: Action::Deprecate, reason: id("old"), supersede_reason: None },
        &key(),
    )
    .await
    .unwrap();
    w.add_environment("prod").await;
    w.deploy("prod", &["1.1.0"]).await;
    let prod = Scope::from(&w.environment(&at("prod")).await.unwrap());
    crate::api::choose_tls_provider();
    for (scope, registry_gate, expected) in [
        (None, GateLevel::Enforce, "2.1.0 !2.0.0 !1.2.0 !1.1.0 !1.0.0"),
        (None, GateLevel::Protect, "2.1.0 2.0.0 1.1.0 1.0.0"),
        (None, GateLevel::Off, "2.2.0 2.1.0 2.0.0 1.2.0 1.1.0 1.0.0"),
        (Some(prod.clone()), GateLevel::Enforce, "2.1.0 !2.0.0 !1.2.0 !1.1.0 !1.0.0"),
        (Some(prod), GateLevel::Protect, "2.1.0 2.0.0 1.1.0 1.0.0"),
    ] {
        let grant = Grant { scope, registry_gate, ..Grant::of([Permission::All]) };
        let token = server.token_with("acme", &key(), grant);
        let get = async |tail: &str| {
            let url = format!("{}/registry/v1/modules/acme/net/any/{tail}", server.url);
            reqwest::Client::builder()
                .no_proxy()
                .build()
                .unwrap()
                .get(url)
                .bearer_auth(&token)
                .send()
                .await
                .unwrap()
        };
        let mut found = Vec::new();
        for it in get("versions").await.json::<Value>().await.unwrap()["modules"][0]["versions"]
            .as_array()
            .unwrap()
        {
            let number = it["version"].as_str().unwrap();
            let is_refused = get(&format!("{number}/download")).await.status() == 403;
            found.push(format!("{}{number}", if is_refused { "!" } else { "" }));
        }
        assert_eq!(found.join(" "), expected, "{registry_gate}");
    }
}
