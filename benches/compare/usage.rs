//! Whether usage grows no faster than the number of environments.

use serde_json::json;

use crate::engine::Served;
use crate::measure::{Scoreboard, medians, seconds};

/// Nine in ten environments run the version, in projects of 100. The tenth was never deployed.
fn estate(environments: usize) -> Served {
    let served = Served::new();
    served.add_module("net");
    served.release("net", 0);
    served.post("/env-types", &json!({"id": "live"}));
    let deployment = json!({"status": "succeeded", "modules": [{"module_id": "net", "module_version_id": "1.0.0"}]});
    for index in 0..environments {
        let project = format!("p{}", index / 100);
        if index % 100 == 0 {
            served.post("/projects", &json!({"id": project}));
        }
        served.post(
            &format!("/projects/{project}/envs"),
            &json!({"id": format!("e{index}"), "env_type_id": "live"}),
        );
        if index % 10 != 0 {
            served.post(
                &format!("/projects/{project}/envs/e{index}/module-deployments"),
                &deployment,
            );
        }
    }
    served
}

pub fn run(board: &mut Scoreboard) {
    let sqlite = [1_000, 10_000].map(estate);
    let postgres = sqlite.each_ref().map(Served::on_postgres);
    for (backend, estates) in [("SQLite", sqlite), ("PostgreSQL", postgres)] {
        let [small, large] = medians(51, &estates, |served| {
            1e3 * seconds(|| served.get("/modules/net/versions/1.0.0/usage"))
        });
        board.at_most(
            &format!(
                "{backend}, usage: {small:.2} ms over 1,000, {large:.2} ms over 10,000; ratio"
            ),
            large / small,
            12.0,
        );
    }
}
