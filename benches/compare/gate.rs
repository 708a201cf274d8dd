//! Checking one root, and gating a whole estate through a server that is far away, against a local store.

use std::time::Duration;

use serde_json::json;

use crate::engine::Served;
use crate::estate::{FILES, estate};
use crate::measure::{Scoreboard, medians, seconds};
use crate::support::proxy;
use crate::support::sandbox::Sandbox;

const LATENCY: Duration = Duration::from_millis(20);

pub fn run(board: &mut Scoreboard) {
    check_one_root(board);
    generate_all(board);
    crate::provider::plan_with_the_gate(board);
}

/// 50 installed modules of 100 kB, each a published version with its package.
fn check_one_root(board: &mut Scoreboard) {
    let (repo, mut rng) = (Sandbox::new().enter("modules"), fastrand::Rng::with_seed(1));
    let (root, mut calls) = (repo.enter("live/app/prod"), String::new());
    for module in 0..50 {
        for file in 0..10 {
            let local = |n| {
                format!(
                    "locals {{\n  # What it is for.\n  value{file}_{n} = \"{:032x}\"\n}}\n\n",
                    rng.u128(..)
                )
            };
            repo.write(&format!("m{module}/f{file}.tf"), &(0..120).map(local).collect::<String>());
        }
        let source = format!("git::file://{}//m{module}?ref=m{module}/v1.0.0", repo.dir.display());
        calls += &format!("module \"m{module}\" {{ source = \"{source}\" }}\n");
    }
    repo.sh("git init -q; git add .; git -c user.name=a -c user.email=a@example.com commit -qm all
         for it in m*; do git tag $it/v1.0.0; done; octl release --all --create --url file://$PWD --reason bench")
        .succeeded();
    root.write("main.tf", &calls);
    root.sh("(cd ../..; octl estate init); tofu init; octl estate apply -- -auto-approve")
        .succeeded()
        .says("50 of 50");
    let commands = [("octl", &["estate", "check"][..]), ("tofu", &["version"])];
    let [check, tofu] =
        medians(41, &commands, |(program, args)| seconds(|| root.run(program, args).succeeded()));
    board.at_most(
        &format!("check of 50 modules {check:.4} s, tofu version {tofu:.4} s; ratio"),
        check / tofu,
        2.0,
    );
}

fn generate_all(board: &mut Scoreboard) {
    let ((mut local, roots), served) = (estate(1_000), Served::new());
    local.write(
        "estate.toml",
        &format!("gate = \"enforce\"\nroots = [\"subscriptions\"]\n{}", local.read("estate.toml")),
    );
    for module in (0..FILES).map(|file| format!("m{file}")) {
        let commit = "a".repeat(40);
        let version = json!({
            "semantic_version": "1.0.0", "source_revision": commit, "module_inputs": {}, "module_params": {},
            "module_source": format!("git::https://example.com/modules.git//modules/{module}?ref={commit}"),
            "provider_mapping": {}, "dependencies": {}, "coprovisioned": [],
        });
        served.add_module(&module);
        served.post(
            &format!("/modules/{module}/launches"),
            &json!({"version": version, "action": "promote", "reason": "bench"}),
        );
    }
    local.set("PO_DATABASE_URL", served.operator.variable("PO_DATABASE_URL"));
    let mut remote = local.clone();
    served.server.admit(&mut remote, "gate", "--permission module.version.read deployment_write");
    remote.set(
        "PO_API_URL",
        proxy::start(&served.server.url, |request| {
            std::thread::sleep(LATENCY);
            Some(request.forward())
        }),
    );
    let callers = [local, remote];
    let mut compare = |what: &str| {
        let [local, remote] = medians(5, &callers, |it| {
            seconds(|| it.run("octl", &["estate", "generate", "--all"]).succeeded())
        });
        board.at_most(&format!("{roots} roots {what}: {local:.2} s on SQLite, {remote:.2} s through the server; ratio"), remote / local, 3.0);
    };
    compare("without environments");

    served.post("/env-types", &json!({"id": "live"}));
    let modules: Vec<_> = (0..FILES)
        .map(|file| json!({"module_id": format!("m{file}"), "module_version_id": "1.0.0"}))
        .collect();
    for root in 0..roots {
        let project = format!("app{}", root / 10);
        if root % 10 == 0 {
            served.post("/projects", &json!({"id": project}));
        }
        served.post(
            &format!("/projects/{project}/envs"),
            &json!({"id": format!("env{root}"), "env_type_id": "live"}),
        );
        served.post(
            &format!("/projects/{project}/envs/env{root}/module-deployments"),
            &json!({"status": "succeeded", "modules": modules}),
        );
    }
    compare("with environments");

    let [local, remote] = &callers;
    let commands = [
        (remote, &["estate", "scan", "--repository", "live"][..]),
        (local, &["estate", "generate", "--all"]),
    ];
    let [scan, generate] =
        medians(5, &commands, |(it, args)| seconds(|| it.run("octl", args).succeeded()));
    board.at_most(
        &format!("scan of {roots} roots through the server {scan:.2} s, generate --all on SQLite {generate:.2} s; ratio"),
        scan / generate,
        3.0,
    );
}
