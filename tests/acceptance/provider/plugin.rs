//! The plugin server itself.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::*;
use crate::support::{Sandbox, Workspace};

under_both_clis!(
    our_log_reaches_tf_log,
    a_debugged_process_serves_run_after_run,
    the_largest_definition_plans_empty,
    it_serves_without_a_unix_socket,
    functions_name_the_bad_argument
);

fn our_log_reaches_tf_log(mut w: Workspace) {
    w.set("TF_LOG", "DEBUG");
    w.set("PO_AUTH_TOKEN", "hunter2");
    let applied =
        w.config(&[&released()]).apply().omits("hunter2").omits("failed to exit gracefully");
    let line =
        applied.stderr.lines().find(|line| line.contains("running launch net")).expect("our line");
    assert!(line.contains("[DEBUG] provider.terraform-provider-platform-orchestrator"), "{line}");
}

fn a_debugged_process_serves_run_after_run(mut w: Workspace) {
    let mut provider = w
        .command("terraform-provider-platform-orchestrator", &["--debug"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(provider.stdout.take().unwrap()).lines().map(Result::unwrap);
    let setting =
        lines.find_map(|line| Some(line.strip_prefix("TF_REATTACH_PROVIDERS=")?.to_owned()));
    w.set("TF_REATTACH_PROVIDERS", setting.unwrap().trim_matches('\''));
    // The process has its own environment, so what it stores shows that it was the one to answer.
    w.set("PO_DATABASE_URL", "elsewhere.db");
    let runs = [releases("1.0.0", &["1.0.0"]), releases("1.1.0", &["1.1.0"])]
        .map(|config| w.config(&[&config]).tf("apply -auto-approve"));
    provider.kill().unwrap();
    provider.wait().unwrap();
    runs.into_iter().for_each(|run| _ = run.succeeded());
    assert_eq!(w.ledger("net"), "1.0.0 deprecated@3, 1.1.0 default@2");
}

fn the_largest_definition_plans_empty(w: Workspace) {
    // Quotes double in JSON, so a plan carries more than gRPC's usual 4 MiB.
    w.write("code.txt", &format!("#{}", "\"".repeat((1 << 20) - 1)));
    let large = "merge(local.definition, { module_source_code = file(\"code.txt\") })";
    w.config(&[&released().replace("local.definition", large)]).apply();
    w.write("code.txt", &(w.read("code.txt") + "x"));
    w.tf("validate").failed("is larger than 1 MiB");
}

fn it_serves_without_a_unix_socket(mut w: Workspace) {
    // No socket path can be this long.
    let deep = w.enter(&"deep".repeat(40)).dir;
    w.set("TMPDIR", &deep);
    w.config(&[&released()]).apply();
    assert_eq!(std::fs::read_dir(deep).unwrap().count(), 0, "nothing is left behind");
}

fn functions_name_the_bad_argument(w: Workspace) {
    w.config(&["output \"o\" { value = provider::platform-orchestrator::semver_compare(\"1.0.0\", \"v2.0.0\") }"]);
    w.plan_fails("Invalid value for \"b\" parameter").says("write 2.0.0");
}

#[test]
fn run_by_hand_it_says_what_it_is() {
    Sandbox::new()
        .run("terraform-provider-platform-orchestrator", &[])
        .failed("octl install-provider");
}
