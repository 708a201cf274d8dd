//! Gating a whole estate through a server that is far away, against a local store.

use std::time::Duration;

use serde_json::json;

use crate::engine::Served;
use crate::estate::{FILES, estate};
use crate::measure::{Scoreboard, medians, seconds};
use crate::support::proxy;

const LATENCY: Duration = Duration::from_millis(20);

pub fn run(board: &mut Scoreboard) {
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
    served.server.admit(&mut remote, "gate", "--permission module.version.read");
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
}
