//! Whether the console's pages and the registry stay quick as a module's history grows.

use crate::engine::Served;
use crate::measure::{Scoreboard, medians, seconds};

const PAGES: [(&str, &str); 5] = [
    ("modules", "/"),
    ("a module", "/modules/net"),
    ("a version", "/modules/net/versions/1.0.25"),
    ("a comparison", "/modules/net/compare?from=1.0.1&to=1.0.49"),
    ("an action", "/modules/net/versions/1.0.25/actions/mark-defective?form=1"),
];

pub fn run(board: &mut Scoreboard) {
    let sqlite = [50, 5_000].map(|versions| {
        let served = Served::new();
        served.add_module("net");
        (0..versions).for_each(|patch| served.release("net", patch));
        served.add_environment(25);
        served.post(
            "/modules/net/support-lines",
            &serde_json::json!({"line": "1", "reason": "bench"}),
        );
        served
    });
    let postgres = sqlite.each_ref().map(Served::on_postgres);
    for (backend, stores) in [("SQLite", sqlite), ("PostgreSQL", postgres)] {
        for (name, path) in PAGES {
            let [small, large] = medians(101, &stores, |it| 1e3 * seconds(|| it.view(path)));
            let line = format!(
                "{backend}, {name}: {small:.2} ms at 50 versions, {large:.2} ms at 5,000; ratio"
            );
            board.at_most(&line, large / small, 2.0);
        }
        registry(board, backend, &stores);
    }
    deployments(board);
}

fn registry(board: &mut Scoreboard, backend: &str, [small, large]: &[Served; 2]) {
    // Under `protect` the list has every released version, so it is a hundred times as long.
    for (name, gate, route, limit) in [
        ("short-list", "enforce", "versions", 2.0),
        ("whole-list", "protect", "versions", 100.0),
        ("download", "protect", "1.0.DEFAULT/download", 2.0),
    ] {
        let callers = [(small, 49), (large, 4_999)].map(|(served, default)| {
            let mut user = served.user.clone();
            served.server.admit(
                &mut user,
                &format!("{backend}-{name}").to_lowercase(),
                &format!("--permission module.version.read --project app --environment prod --registry-gate {gate}"),
            );
            (served, user, default)
        });
        let [small, large] = medians(301, &callers, |(served, user, default)| {
            let path = format!(
                "/registry/v1/modules/default/net/any/{}",
                route.replace("DEFAULT", &default.to_string())
            );
            1e3 * seconds(|| served.get_as(user, &path))
        });
        board.at_most(&format!("{backend}, registry, {route} under {gate}: {small:.2} ms at 50 versions, {large:.2} ms at 5,000; ratio"), large / small, limit);
    }
}

fn deployments(board: &mut Scoreboard) {
    let sqlite = [10_000, 100_000].map(|count| {
        let served = Served::new();
        served.add_module("net");
        served.release("net", 0);
        served.add_environment(0);
        served.run_sql(&format!(
            "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {count})
             INSERT INTO deployments SELECT i, lower(hex(randomblob(16))), environment_uuid, record FROM n, deployments;
             INSERT INTO deployed_versions SELECT id, module_uuid, version_uuid, sequence
             FROM deployments, (SELECT * FROM deployed_versions LIMIT 1) WHERE sequence > 1"
        ));
        served
    });
    let postgres = sqlite.each_ref().map(Served::on_postgres);
    for (backend, stores) in [("SQLite", sqlite), ("PostgreSQL", postgres)] {
        let [small, large] =
            medians(101, &stores, |it| 1e3 * seconds(|| it.view("/modules/net/versions/1.0.0")));
        board.at_most(&format!("{backend}, a version: {small:.2} ms at 10,000 deployments, {large:.2} ms at 100,000; ratio"), large / small, 1.5);
    }
}
