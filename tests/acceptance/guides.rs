//! The `sh` blocks of each guide, run in order as one script.

use crate::support::{Backend, Output, Sandbox, in_project, postgres};

fn follow(guide: &str, sandbox: &Sandbox) -> Output {
    let text = std::fs::read_to_string(in_project(&format!("docs/guides/{guide}.md"))).unwrap();
    let blocks: Vec<_> =
        text.split("```sh\n").skip(1).map(|rest| rest.split("\n```").next().unwrap()).collect();
    // A server that the guide starts must not outlive a failure.
    sandbox
        .sh(&format!("trap 'jobs -p | xargs -r kill 2>/dev/null || :' EXIT\n{}", blocks.join("\n")))
        .succeeded()
}

#[test]
fn releasing_with_octl() {
    for backend in Backend::ALL {
        let mut sandbox = Sandbox::new();
        let _server = backend.attach(&mut sandbox);
        follow("octl", &sandbox)
            .says("module_inputs.retention_days - 30 + 7")
            .says("tester (")
            .says("Audits need 30 days");
        let statuses = "octl get module-versions bucket --include-deprecated --include-defective -o json | jq -r '.[].version.lifecycle_status'";
        assert_eq!(sandbox.sh(statuses).text(), "defective deprecated default", "{backend:?}");
        follow("environments", &sandbox)
            .says("1 running it (0 pinned)")
            .says("bucket 1.0.0 default")
            .says("Lasts until February");
    }
}

#[test]
fn running_for_a_team() {
    let mut sandbox = Sandbox::new();
    let (certificate, key) = postgres::certificate_pair();
    sandbox.write("server.crt", &certificate);
    sandbox.write("server.key", &key);
    sandbox.set("POSTGRES_URL", postgres::new_database());
    sandbox.set(
        "PORT",
        std::net::TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
            .port()
            .to_string(),
    );
    sandbox.sh(crate::octl::NET).succeeded();
    follow("team", &sandbox).says("1.0.0 managed proposed").says("Consistent: 1 modules");
}

#[test]
fn the_estate() {
    let mut sandbox = Sandbox::new();
    sandbox.set("CHECKOUT", in_project(""));
    follow("estate", &sandbox)
        .says("NETWORK_MODULE: network/v1.1.0 -> network/v1.2.0")
        .says("Recorded for app-a/prod: succeeded");
}

#[test]
fn releasing_from_git() {
    let repository = crate::release::repository(&Sandbox::new(), "network");
    let output = follow("git", &repository).says("next version: 1.0.1").says("network 1.0.0 ok");
    let digest = repository
        .sh("octl get module-version network 1.0.0 -o json | jq -r .version.artifact_digest")
        .text();
    output.says(&format!("{} -", digest.strip_prefix("sha256:").unwrap()));
}

#[test]
fn the_console() {
    let mut sandbox = Sandbox::new();
    sandbox.set("CHECKOUT", in_project(""));
    follow("console", &sandbox);
    sandbox.sh("PO_DATABASE_URL=sample.db octl store check").says("Consistent: 6 modules");
}
