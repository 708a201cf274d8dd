//! The gate, records and `sync`.

use super::*;
use crate::support::Server;

under_both_clis!(a_rollout_reaches_every_root_but_the_pinned_one, records_say_what_really_ran);

const PREPROD: &str = "subscriptions/app-a/preprod";
const STRAGGLER: &str = "subscriptions/app-b/devtest/appbdev";

fn a_rollout_reaches_every_root_but_the_pinned_one(w: Workspace) {
    let live = migrated(&w, "off");
    let deploy_all = || {
        [PROD, PREPROD, STRAGGLER].map(|path| {
            root(&live, path)
                .sh(&format!("({DEPLOY}) >&2; $TF output -raw network_release"))
                .succeeded()
                .stdout
        })
    };
    assert_eq!(deploy_all(), ["1.1.0", "1.1.0", "1.0.0"]);
    assert_eq!(
        [usage(&live, "1.1.0"), usage(&live, "1.0.0")],
        ["app-a/preprod app-a/prod 0", "app-b/devtest-appbdev 0"]
    );

    replace(&live, "estate.toml", "off", "protect");
    live.sh(&format!("{PIN_PROD}; {}; octl estate sync", act("1.2.0", "promote")))
        .says("NETWORK_MODULE: network/v1.1.0 -> network/v1.2.0");
    // Somebody moves the tag, to no effect.
    live.sh("git -C ../terraform-modules tag -f network/v1.2.0 network/v1.0.0").succeeded();
    assert_eq!(deploy_all(), ["1.1.0", "1.2.0", "1.0.0"]);
    assert_eq!([usage(&live, "1.1.0"), usage(&live, "1.2.0")], ["app-a/prod 0", "app-a/preprod 0"]);

    live.sh(&act("1.2.0", "mark-defective")).succeeded();
    let preprod = root(&live, PREPROD);
    preprod
        .sh("octl estate generate && $TF plan")
        .failed("main.tf:7: network 1.2.0 is Defective and not pinned here");
    preprod.sh("$TF plan -destroy -out saved; octl estate check --plan saved; octl estate generate --for-destroy; $TF apply saved; octl estate record --plan saved").succeeded();
    assert_eq!(usage(&live, "1.2.0"), "0");
}

#[test]
fn each_level_of_the_gate_refuses_what_it_says() {
    let live = migrated(&Workspace::new("tofu"), "off");
    let [prod, straggler] = [PROD, STRAGGLER].map(|path| root(&live, path));
    // Which of warn, protect and enforce let the script pass.
    let passes = |sandbox: &Sandbox, script: &str, message: &str| {
        let level = |gate: &&str| {
            live.sh(&format!("sed -i.old 's/^gate.*/gate = \"{gate}\"/' estate.toml")).succeeded();
            sandbox.sh(script).says(message).code == Some(0)
        };
        ["warn", "protect", "enforce"].into_iter().filter(level).collect::<Vec<_>>().join(" ")
    };
    let generate = "octl estate generate";
    [&prod, &straggler]
        .into_iter()
        .for_each(|root| drop(root.sh(&format!("{DEPLOY}; rm -r .terraform")).succeeded()));
    assert_eq!(
        passes(
            &straggler,
            generate,
            "network 1.0.0 is Deprecated and not pinned here. Remove the ref from its marker. The Default is 1.1.0."
        ),
        "warn protect"
    );
    straggler.write(".env", "PO_PROJECT=brand-new\nPO_ENVIRONMENT=dev");
    assert_eq!(
        passes(&straggler, generate, "network 1.0.0 is Deprecated"),
        "warn protect",
        "it was released"
    );
    assert_eq!(
        passes(
            &prod,
            "PO_DATABASE_URL=missing.db octl estate generate",
            "missing.db does not exist"
        ),
        "warn"
    );
    live.sh("octl estate bump NETWORK_MODULE 9.0.0")
        .failed("network at network/v9.0.0 is not published");
    replace(&live, "module_versions.json", "network/v1.1.0", "network/v9.0.0");
    assert_eq!(passes(&prod, generate, "network 9.0.0 is not published"), "warn");

    live.sh(&format!("{PIN_PROD}; {}", act("1.1.0", "mark-defective"))).succeeded();
    assert_eq!(passes(&prod, generate, "PO_CONFIRM_DEFECTIVE"), "warn");
    prod.write(".env", "PO_CONFIRM_DEFECTIVE=network@1.1.0");
    assert_eq!(passes(&prod, generate, "network is pinned to 1.1.0"), "warn protect enforce");
    replace(&prod, "main.tf", "NETWORK_MODULE", "NETWORK_MODULE?ref=network/v1.2.0");
    assert_eq!(passes(&prod, generate, "pinned to network 1.1.0, not 1.2.0"), "warn");
}

fn records_say_what_really_ran(w: Workspace) {
    let live = migrated(&w, "enforce");
    let mut prod = root(&live, PROD);
    prod.sh("octl estate record").failed("has no modules installed");
    prod.sh(DEPLOY).succeeded();
    prod.sh("echo 'PO_PROJECT=\"other' >.env; octl estate record").failed(".env:1");
    prod.remove(".env");

    // From here on, a token for this one environment is enough.
    let server = Server::start(&live, &[]);
    server.admit(
        &mut prod,
        "runner",
        "--permission module.version.read deployment_write --project app-a --environment prod",
    );
    prod.sh("$TF plan -out saved").succeeded();
    live.sh(&format!("{}; octl estate sync", act("1.2.0", "promote"))).succeeded();
    prod.sh("octl estate generate; $TF init; octl estate record --failed")
        .failed("the apply has failed");
    assert_eq!(usage(&live, "1.2.0"), "1");
    prod.sh("octl estate record").succeeded().says("bootstrap@1.0.0 network@1.2.0");

    // The saved plan still has the old version, whatever is installed.
    let prod = root(&live, PROD);
    prod.sh("octl estate record --plan saved").says("network@1.1.0");
    prod.write("main.tf", prod.read("main.tf").split("module \"network\"").next().unwrap());
    prod.sh(DEPLOY).succeeded().says("succeeded bootstrap@1.0.0").omits("network@");
}
