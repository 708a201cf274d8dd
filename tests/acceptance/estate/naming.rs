//! Which environment a root is, and what happens when that changes.

use super::crossing::{fleet, manifest, release, users};
use crate::support::Sandbox;

const NET: &str = "module \"net\" { source = \"git::https://NET_MODULE\" }";
const DEPLOY: &str = "octl estate generate; $TF init; octl estate check; $TF apply -auto-approve; octl estate record";

fn root(live: &Sandbox, path: &str) -> Sandbox {
    let root = live.enter(&format!("live/{path}"));
    root.write("main.tf", NET);
    root
}

#[test]
fn two_roots_never_share_an_environment() {
    let live = fleet("tofu");
    manifest(&live, "1.1.0");
    let [nested, joined] = ["app/prod/eu", "app/prod-eu"].map(|path| root(&live, path));
    let both = "app/prod-eu and app/prod/eu are both the environment app/prod-eu";
    live.sh("octl estate generate --all").failed("are both the environment app/prod-eu");
    nested.sh(DEPLOY).succeeded();
    joined.sh("octl estate generate").failed(both);
    joined.sh(&format!("export PO_ENVIRONMENT=other; {DEPLOY}")).succeeded();

    live.write("estate.toml", "gate = \"enforce\"\nlayout = \"{type}/{region}/{project}\"");
    root(&live, "prod/eu/shop").sh(DEPLOY).succeeded();
    assert_eq!(users(&live, "net 1.1.0"), "app/other app/prod-eu shop/prod-eu ?0");
    live.sh("octl get environment shop prod-eu -o json").says("\"env_type_id\": \"prod\"");
}

#[test]
fn a_pin_is_never_lost_in_silence() {
    let live = fleet("tofu");
    manifest(&live, "1.1.0");
    let prod = root(&live, "app/prod");
    prod.sh(&format!("{DEPLOY}; octl pin app/prod net --reason freeze --yes")).succeeded();
    let repo = live.enter("mods");
    release(&repo, "1.2.0", &(repo.read("net/main.tf") + "# later"), "--promote --reason next");
    live.sh("octl estate sync NET_MODULE").says("v1.1.0 -> v1.2.0");

    prod.sh("octl estate generate; $TF workspace new dev; $TF plan")
        .failed("STALE: the workspace changed");
    prod.sh("octl estate generate")
        .failed("app/prod is pinned to net 1.1.0, but workspace dev is app/prod-dev");
    prod.sh("$TF workspace select default; mv ../prod ../production; cd ../production; octl estate generate")
        .says("it has the state of app/prod").says("net is pinned to 1.1.0");
    let moved = live.enter("live/app/production");
    for _ in 0..2 {
        moved
            .sh("octl estate apply -- -auto-approve")
            .says("Recorded for app/prod: succeeded net@1.1.0");
    }

    // Without a pin, every workspace takes the same files.
    moved.sh("octl unpin app/prod net --reason over --yes; octl estate generate; $TF init; $TF workspace select dev; $TF plan").succeeded();
}

#[test]
fn a_skip_holds_only_in_the_workspace_that_was_checked() {
    let live = fleet("terraform");
    live.write("estate.toml", "");
    manifest(&live, "1.1.0");
    let root = root(&live, "app/main");
    root.sh("octl estate generate; $TF init; $TF workspace new prod; $TF apply -auto-approve; $TF workspace select default").succeeded();
    root.write(".env", "SKIP_MODULES=NET_MODULE\nskip_modules=X\nPO_PROJECT: x\nPO_ACTOR=me");
    root.sh("octl estate generate; $TF init")
        .succeeded()
        .says(".env:2: this is not read")
        .says(".env:3: this")
        .omits(".env:4");
    root.sh("$TF workspace select prod; $TF plan").failed("STALE: the workspace changed");
    root.sh("octl estate generate").failed("skipping it would destroy it");
}

#[test]
fn a_moved_tag_and_a_hidden_marker_are_found() {
    let live = fleet("tofu");
    let root = live.enter("live/app/prod");
    root.write("main.tf", "module \"net\" { source = \"github.com/acme/mods//net?ref=v1.1.0\" }");
    root.sh("echo >>~/mods/net/main.tf; git -C ~/mods commit -qam later; git -C ~/mods tag -f v1.1.0; $TF init; octl estate check")
        .failed("this is not net 1.1.0 as it was published: it differs in main.tf");
    root.sh("octl estate record").succeeded().says("net@unknown");
    assert_eq!([users(&live, "net 1.0.0"), users(&live, "vpc 1.0.0")], ["?1", "?0"]);

    root.write("main.tf", "locals { net = \"git::https://NET_MODULE?ref=${var.v}\" }\nmodule \"net\" { source = local.net }");
    root.sh("octl estate generate")
        .failed("main.tf:2: the marker NET_MODULE works only in a plain string");
}
