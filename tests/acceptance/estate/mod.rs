//! `octl estate`, on `examples/estate` with real git, OpenTofu, Terraform and Terragrunt.

mod applies;
mod catalogue;
mod crossing;
mod day_one;
mod deployment;
mod editing;
mod evidence;
mod generating;
mod naming;
mod planning;
mod reading_units;
mod rollout;
mod terragrunt;
mod twins;
mod units;

use crate::support::{Sandbox, Workspace, in_project};

pub use self::crossing::unit;

const PROD: &str = "subscriptions/app-a/prod";

/// The example as it is before migration. In scripts, `$TF` is the CLI under test.
fn unmigrated(w: &Workspace) -> Sandbox {
    let mut top = w.enter("example");
    top.set("GIT_CONFIG_GLOBAL", top.dir.join("gitconfig"));
    top.set("TF_CLI_ARGS", "-no-color");
    ["TF", "PO_TF_PATH", "TG_TF_PATH"].into_iter().for_each(|name| top.set(name, w.cli));
    top.run(in_project("examples/estate/set-up").to_str().unwrap(), &[]).succeeded();
    top.enter("example/live")
}

fn migrated(w: &Workspace, gate: &str) -> Sandbox {
    let live = unmigrated(w);
    live.sh("octl estate migrate --write").succeeded();
    live.write("estate.toml", &format!("{}gate = {gate:?}\n", live.read("estate.toml")));
    live
}

fn root(live: &Sandbox, path: &str) -> Sandbox {
    live.enter(&format!("example/live/{path}"))
}

#[track_caller]
fn replace(sandbox: &Sandbox, file: &str, from: &str, to: &str) {
    let text = sandbox.read(file);
    assert!(text.contains(from), "{from} is not in {text}");
    sandbox.write(file, &text.replace(from, to));
}

/// Generates, applies and records the root that the script runs in.
const DEPLOY: &str = "octl estate generate; $TF init; $TF apply -auto-approve; octl estate record";

const PIN_PROD: &str = r#"octl create module-version-pin --set-json "$(octl get environment app-a prod -o json |
    jq --argjson v "$(octl get module-version network 1.1.0 -o json | jq .version)" \
    '{project_uuid, environment_uuid: .uuid, module_uuid: $v.module_uuid, version_uuid: $v.uuid, reason: "freeze"}')""#;

fn act(number: &str, action: &str) -> String {
    let revision = format!(
        "$(octl get module-version network {number} -o json | jq .version.resource_version)"
    );
    format!(
        "octl update module-version network {number} --action {action} --expected-version {revision} --reason test"
    )
}

/// The environments that run a version of `network`, and how many are unknown.
fn usage(sandbox: &Sandbox, number: &str) -> String {
    let filter = r#"(.environments[] | "\(.project_id)/\(.environment_id)"), (.unknown_environments | length)"#;
    sandbox
        .sh(&format!("octl get module-version-usage network {number} -o json | jq -r '{filter}'"))
        .succeeded()
        .text()
}
