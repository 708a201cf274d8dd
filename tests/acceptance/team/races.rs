use std::process::Stdio;

use serde_json::json;

use crate::octl::{NET, PROMOTE};
use crate::support::{Output, Sandbox, Server, postgres};

/// Starts eight commands at once, spread over the users.
fn race(users: &[Sandbox], command: impl Fn(usize) -> String) -> Vec<Output> {
    let start = |i: usize| {
        users[i % users.len()]
            .command("bash", &["-c", &command(i)])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let running: Vec<_> = (0..8).map(start).collect();
    running.into_iter().map(|child| child.wait_with_output().unwrap().into()).collect()
}

#[track_caller]
fn assert_one_winner(outputs: Vec<Output>, conflict: &str) {
    let (winners, losers): (Vec<_>, Vec<_>) =
        outputs.into_iter().partition(|output| output.code == Some(0));
    assert_eq!(winners.len(), 1);
    for loser in losers {
        let over_http = loser.text().contains("(HTTP");
        loser.failed(conflict).says(if over_http { "(HTTP 409" } else { "Error:" });
    }
}

fn races_are_settled(users: &[Sandbox]) {
    let me = &users[0];
    me.sh(NET).succeeded();
    assert_one_winner(
        race(users, |_| {
            "octl create module-catalogue-entry --set id=dns --set resource_type=any".into()
        }),
        "already exists",
    );
    assert_one_winner(race(users, |_| PROMOTE.into()), "is at revision 2");

    let publish = |module: &str, number: &str| {
        format!(
            "octl create module-version {module} --set-yaml @net.yaml --set semantic_version={number}"
        )
    };
    assert_one_winner(race(users, |i| publish("net", &format!("2.0.{i}"))), "is still Proposed");
    let same = race(users, |_| publish("dns", "1.0.0") + " --idempotency-key the-same-key");
    assert!(same.iter().all(|output| output.code == Some(0) && output.stdout == same[0].stdout));

    // These change nothing, so all may pass, but each locks both modules.
    me.sh(&PROMOTE.replace("net", "dns")).succeeded();
    let both = |i: usize| {
        let mut steps = ["net", "dns"].map(|id| json!({"module_id": id, "module_version_id": "1.0.0", "action": "promote", "expected_resource_version": 2, "reason": "go"}));
        steps.rotate_left(i / 2 % 2);
        format!(
            "for _ in 1 2 3 4 5; do octl create module-version-transaction --set 'transitions={}' || exit; done",
            json!(steps)
        )
    };
    race(users, both).into_iter().for_each(|output| drop(output.succeeded()));
    assert_one_winner(
        race(users, |i| both(i).replace("promote", "deprecate").replace("1 2 3 4 5", "1")),
        "is at revision 3",
    );
}

#[test]
fn across_processes_on_one_sqlite_file() {
    let user = Sandbox::new();
    races_are_settled(std::slice::from_ref(&user));
    user.sh("octl store check").succeeded().says("3 versions, 7 events");
}

#[test]
fn across_two_servers_on_one_postgres() {
    let mut operator = Sandbox::new();
    operator.set("PO_DATABASE_URL", postgres::new_database());
    let first_use = race(std::slice::from_ref(&operator), |_| "octl get resource-types".into());
    assert_eq!(
        first_use
            .into_iter()
            .map(Output::succeeded)
            .filter(|output| output.stderr.contains("Created a new store"))
            .count(),
        1
    );

    let servers = [Server::start(&operator, &[]), Server::start(&operator, &[])];
    let mut users = [operator.clone(), operator.clone()];
    for (i, (server, user)) in servers.iter().zip(&mut users).enumerate() {
        server.admit(user, &format!("user{i}"), "--permission '*'");
    }
    races_are_settled(&users);
    operator.sh("octl store check").succeeded().says("3 versions, 7 events");
    assert!(!postgres::log().contains("deadlock"), "not even one that a retry hid");
}
