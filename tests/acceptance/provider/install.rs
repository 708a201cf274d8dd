//! `octl install-provider`.

use std::io::Write;

use super::*;
use crate::support::{Sandbox, Workspace};

under_both_clis!(a_plain_init_finds_it, it_installs_under_another_address);

fn a_plain_init_finds_it(w: Workspace) {
    let mut home = Sandbox::new().enter("main");
    home.unset("TF_CLI_CONFIG_FILE");
    let install =
        || home.run("octl", &["install-provider"]).succeeded().says("Delete this provider's block");
    install();

    // An older build, whose checksum the lock file records.
    let folder = home
        .home(".terraform.d/plugins/terraform.local/local/platform-orchestrator")
        .join(env!("CARGO_PKG_VERSION"));
    let only = |dir| std::fs::read_dir(dir).unwrap().next().unwrap().unwrap().path();
    std::fs::OpenOptions::new()
        .append(true)
        .open(only(only(folder)))
        .unwrap()
        .write_all(b"older")
        .unwrap();
    let w = Workspace::within(w.cli, home.clone());
    install();
    w.tf("init").failed("checksum");
    w.remove(".terraform.lock.hcl");
    w.tf("init").succeeded();
    w.config(&[&released()]).apply();
}

fn it_installs_under_another_address(w: Workspace) {
    w.run("octl", &["install-provider", "--source", "../../platform-orchestrator"])
        .failed("[HOST/]NAMESPACE/");
    w.run(
        "octl",
        &[
            "install-provider",
            "--dir",
            "../mirror",
            "--source",
            "stellwerk-labs/platform-orchestrator",
        ],
    )
    .succeeded();
    w.use_mirror(&w.home("mirror"));
    w.write("prelude.tf", &w.read("prelude.tf").replace("terraform.local/local", "stellwerk-labs"));
    w.tf("init").succeeded();
    w.config(&[&released()]).apply();
}
