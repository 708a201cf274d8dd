use serde_json::json;

use super::world::*;
use crate::domain::access::{Actor, Caller, Grant, Permission};
use crate::domain::packages::tests::package_of;
use crate::domain::packages::{
    CHUNK_BYTES, Chunk, OfferedPackage, Package, PackageAttachment, PackageUpload, sha256,
};
use crate::domain::versions::{Publication, Rollback};
use crate::engine::Engine;
use crate::orchestrator::Orchestrator;
use crate::testing::temporary_store;

on_every_backend!(
    a_package_exists_whole_or_not_at_all,
    a_refused_upload_stores_nothing,
    a_package_never_changes
);

pub fn offer(package: &Package, chunks: &[&str]) -> PackageUpload {
    PackageUpload {
        packages: vec![OfferedPackage { package: package.clone(), artifact_digest: None }],
        chunks: chunks.iter().map(|text| Chunk(text.as_bytes().into())).collect(),
    }
}

pub fn from_git(number: &str, package: &Package, package_id: Option<&str>) -> Publication {
    let commit = "a".repeat(40);
    let definition = json!({
        "module_source": format!("git::https://example.com/m.git//m?ref={commit}"), "module_source_code": null,
        "source_revision": commit, "artifact_digest": package.digest(), "package_id": package_id,
    });
    body(number, definition)
}

async fn a_package_exists_whole_or_not_at_all(w: World) {
    let (start, end) = ("#".repeat(CHUNK_BYTES), "\n# the end");
    let large = format!("{start}{end}");
    let package = package_of(
        "m",
        &[("m/a.tf", &large), ("m/b.txt", "# b"), ("m/empty", ""), ("m/link.tf", "-> b.txt")],
    );
    w.add_module("net").await;
    assert_eq!(w.upload(&offer(&package, &[])).await.unwrap().missing_chunks.len(), 3);

    let progress = w.upload(&offer(&package, &[&start, "# b"])).await.unwrap();
    assert_eq!(progress.missing_chunks, [sha256(end.as_bytes())]);
    let publication = from_git("1.0.0", &package, Some(&progress.package_ids[0]));
    refused(w.publish(&id("net"), &publication, &key()).await, Code::UnknownReference);

    assert!(w.upload(&offer(&package, &[end])).await.unwrap().missing_chunks.is_empty());
    let version = w.publish(&id("net"), &publication, &key()).await.unwrap();
    let texts = w.texts_of(&version).await.unwrap().unwrap().files;
    assert_eq!(texts, [("m/a.tf".into(), large), ("m/link.tf".into(), "# b".into())].into());

    // A rollback under a new number keeps the files.
    w.act("net", "1.0.0", Action::Promote).await.unwrap();
    w.release("net", &["1.1.0", "1.2.0"]).await;
    let command = Rollback {
        withdrawn: id("1.2.0"),
        restored: id("1.0.0"),
        mark_defective: false,
        reason: id("why"),
        expected_resource_version: w.get("net", "1.2.0").await.resource_version,
        publish_as: Some(id("1.2.1")),
    };
    w.roll_back(&id("net"), &command, &key()).await.unwrap();
    assert_eq!(w.get("net", "1.2.1").await.package_id, version.package_id);
}

async fn a_refused_upload_stores_nothing(w: World) {
    let sound = package_of("m", &[("m/a.tf", "a")]);
    let mut wrong_digest = offer(&sound, &["a"]);
    wrong_digest.packages[0].artifact_digest = Some(format!("sha256:{}", "0".repeat(64)));
    let mut huge = package_of("m", &[("m/a.tf", "a"), ("m/b", "b")]);
    (huge.files[1].size, huge.files[1].chunks) = (101 << 20, vec![sha256(b""); 404]);
    let mut forged = package_of("m", &[("m/a.tf", "a"), ("m/b", &"b".repeat(2 * CHUNK_BYTES))]);
    forged.files[1].sha256 = sha256(b"other");

    for (upload, expected) in [
        (offer(&package_of("m", &[("m/../../x", "a")]), &["a"]), "must be relative"),
        (offer(&package_of("m", &[("m/a.tf", "a"), ("m/a.tf", "a")]), &["a"]), "listed twice"),
        (offer(&sound, &["a", "stray"]), "no file of the package has 5 bytes"),
        (wrong_digest, "the package's digest is"),
        (offer(&huge, &["a"]), "at most 100 MiB"),
        (offer(&forged, &["a", &"b".repeat(CHUNK_BYTES)]), "do not give its hash"),
    ] {
        let error = w.upload(&upload).await.unwrap_err();
        assert!(error.message.contains(expected), "{error}");
        assert_eq!(w.upload(&offer(&sound, &[])).await.unwrap().missing_chunks.len(), 1);
    }
}

async fn a_package_never_changes(w: World) {
    let [own, wider, other] =
        [&[("m/a.tf", "a")][..], &[("lib", "b"), ("m/a.tf", "a")], &[("m/a.tf", "b")]]
            .map(|it| package_of("m", it));
    w.add_module("net").await;
    w.publish(&id("net"), &from_git("1.0.0", &own, None), &key()).await.unwrap();
    let attach = async |package: &Package, chunks: &[&str]| {
        let package_id = w.upload(&offer(package, chunks)).await.unwrap().package_ids.remove(0);
        w.attach_package(&id("net"), &id("1.0.0"), &PackageAttachment { package_id }).await
    };
    refused(attach(&other, &["b"]).await, Code::InvalidInput);
    assert_eq!(attach(&own, &["a"]).await.unwrap(), attach(&own, &[]).await.unwrap());
    refused(attach(&wider, &[]).await, Code::Immutable);
}

#[tokio::test(flavor = "multi_thread")]
async fn neither_a_stranger_nor_a_mere_publisher_gains_anything() {
    let (store, dir) = temporary_store();
    let w = World::on(store.clone(), dir);
    let caller =
        Caller { grants: vec![Grant::of([Permission::Publish])], actor: Actor::named("ci".into()) };
    let [publisher, stranger] = ["acme", "other"]
        .map(|org| Orchestrator::Local(Engine::new(store.clone(), id(org), caller.clone())));
    let package = package_of("m", &[("lib", "b"), ("m/a.tf", "a")]);
    let package_id =
        publisher.upload(&offer(&package, &["a", "b"])).await.unwrap().package_ids.remove(0);
    assert_eq!(stranger.upload(&offer(&package, &[])).await.unwrap().missing_chunks.len(), 2);

    // The digest does not cover `lib`, so this would change the Default without a promotion.
    w.add_module("net").await;
    w.publish(&id("net"), &from_git("1.0.0", &package, None), &key()).await.unwrap();
    w.act("net", "1.0.0", Action::Promote).await.unwrap();
    let attachment = PackageAttachment { package_id };
    refused(publisher.attach_package(&id("net"), &id("1.0.0"), &attachment).await, Code::Forbidden);
    w.attach_package(&id("net"), &id("1.0.0"), &attachment).await.unwrap();
}
