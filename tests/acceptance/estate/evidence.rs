//! Ordinary ways in which a Defective version could slip past the gate, or out of adoption.

use super::crossing::{GIT, INCLUDE, encrypt_plans, fleet, manifest, release, unit, users};
use crate::support::Sandbox;

const APPLY: &str = "$TF init; octl estate apply -- -auto-approve";

fn calling(live: &Sandbox, path: &str, source: &str) -> Sandbox {
    let root = live.enter(&format!("live/{path}"));
    root.write(
        "main.tf",
        &format!("module \"it\" {{\n  source = \"{}\"\n}}\n", source.replace("GIT", GIT)),
    );
    root
}

#[test]
fn only_the_estates_own_catalogue_is_believed() {
    let live = fleet("tofu");
    let root = calling(&live, "app/prod", "GIT//net?ref=v1.0.0");
    root.sh("octl estate check").failed("module it is not installed");
    root.sh("$TF init; octl estate check").failed("Set its ref to v1.1.0. The Default is 1.1.0.");
    root.sh("PO_ORG_ID=other octl estate check").failed("but estate.toml names");

    live.write("estate.toml", "");
    root.sh("octl estate check").failed("net 1.0.0 is Defective");
    root.sh("PO_ORG_ID=other octl estate check").failed("has no versions");
    root.sh("unset PO_DATABASE_URL; octl estate generate")
        .succeeded()
        .says("No catalogue was asked");
    root.sh("unset PO_DATABASE_URL; octl get projects; octl estate check")
        .failed("has no versions");
    live.write("estate.toml", "gate = \"off\"");
    root.sh("octl estate check").succeeded().says("The gate is off, so no version was checked");
    live.write("estate.toml", "gate = \"warn\"");
    root.sh("octl estate check").succeeded().says("1 of 1 calls").says("refuses nothing");
}

#[test]
fn what_a_module_reaches_is_judged_too() {
    let live = fleet("tofu");
    let repo = live.enter("mods");
    repo.sh("git checkout -q -b old v1.0.0; mkdir -p kit/modules; cp -r net kit/modules/network")
        .succeeded();
    repo.write("kit/main.tf", "module \"inner\" { source = \"./modules/network\" }");
    repo.write(
        "floating/main.tf",
        &format!("module \"inner\" {{ source = \"{GIT}//net?ref=old\" }}"),
    );
    repo.sh("git add .; git commit -qm kit; git tag kit/v1.0.0; octl release kit/v1.0.0 --path kit --create --promote --reason first").succeeded();
    for source in
        ["GIT//kit?ref=kit/v1.0.0", "GIT//sibling?ref=kit/v1.0.0", "GIT//floating?ref=old"]
    {
        calling(&live, "app/prod", source).sh(APPLY).failed("net 1.0.0 is Defective");
    }

    let root = calling(&live, "app/prod", "GIT//net?ref=v1.1.0");
    root.sh("$TF init; sed -i 's/$/\\r/' .terraform/modules/it/net/main.tf; octl estate check")
        .succeeded();
    root.sh("echo 'locals {}' >.terraform/modules/it/net/more.tf; octl estate check")
        .failed("it differs in more.tf");
}

#[test]
fn a_record_is_only_of_what_was_applied() {
    let live = fleet("terraform");
    let root = calling(&live, "app/prod", "GIT//net?ref=v1.1.0");
    root.write("more.tf", "resource \"terraform_data\" \"alone\" {}");
    root.sh("$TF init; $TF plan -out saved; octl estate check --plan saved")
        .says("app/prod has no record yet");
    root.sh("octl estate record --plan saved").failed("this plan was not applied");
    root.sh("$TF plan -target terraform_data.alone -out saved; octl estate apply -- saved")
        .succeeded();
    assert_eq!(users(&live, "net 1.1.0"), "?0");
    root.sh("octl estate apply -- -auto-approve -refresh-only=1").succeeded().omits("Recorded");
    root.sh("octl estate apply -- -help; octl estate apply -- -version")
        .succeeded()
        .omits("Recorded");
    root.sh("$TF apply -auto-approve; octl estate check")
        .says("the record of app/prod does not have net 1.1.0");
    root.sh("octl estate record; echo no | TF_INPUT=1 octl estate apply -- -replace terraform_data.alone").failed("cancelled");
    assert_eq!(users(&live, "net 1.1.0"), "app/prod ?0");

    root.write("more.tf", "resource \"terraform_data\" \"bad\" {\n  provisioner \"local-exec\" { command = \"false\" }\n}");
    root.sh("$TF plan -out saved; $TF apply saved || octl estate record --plan saved")
        .failed("this plan was not applied, as terraform_data.bad");
    root.sh(
        "if $TF apply -auto-approve; then octl estate record; else octl estate record --failed; fi",
    )
    .exited(1);
    live.sh("octl get adoption net").says("1.1.0 default").says("unknown");
    live.sh("octl mark-defective net 1.1.0 --reason bad --yes; octl get events")
        .says("It was last seen in app/prod");
}

#[test]
fn a_version_that_becomes_defective_during_an_apply_is_reported() {
    let live = fleet("tofu");
    let root = calling(&live, "app/prod", "GIT//net?ref=v1.1.0");
    root.write("more.tf", "resource \"terraform_data\" \"late\" {\n  provisioner \"local-exec\" { command = \"octl mark-defective net 1.1.0 --reason bad --yes\" }\n}");
    root.sh(APPLY).succeeded().says("app/prod now runs net 1.1.0, which is Defective");
    assert_eq!(users(&live, "net 1.1.0"), "app/prod ?0");
}

#[test]
fn a_plan_that_only_deletes_is_no_destroy() {
    let live = fleet("tofu");
    let repo = live.enter("mods");
    release(&repo, "2.0.0", "output \"number\" { value = 2 }", "--promote --reason empty");
    let root = calling(&live, "app/prod", "GIT//net?ref=v1.1.0");
    live.write("estate.toml", "");
    root.sh(APPLY).succeeded().says("net 1.1.0 is Deprecated");
    live.sh("octl mark-defective net 2.0.0 --reason bad --yes").succeeded();
    calling(&live, "app/prod", "GIT//net?ref=v2.0.0")
        .sh("$TF init; $TF plan -out saved; $TF show -json saved >saved.json")
        .succeeded();
    for plan in ["saved", "saved.json"] {
        root.sh(&format!("octl estate check --plan {plan}")).failed("net 2.0.0 is Defective");
    }
    root.sh("octl estate apply -- -destroy -auto-approve").succeeded();
    assert_eq!(users(&live, "net 1.1.0"), "?0");
}

#[test]
fn an_encrypted_plan_is_not_judged_by_other_files() {
    let mut live = fleet("tofu");
    encrypt_plans(&mut live);
    let root = live.enter("live/app/prod");
    let range = |range: &str| {
        root.write(
            "main.tf",
            &format!(
                "module \"it\" {{\n source = \"reg.test/acme/vpc/aws\"\n version = \"{range}\"\n}}"
            ),
        )
    };
    range("1.0.0");
    root.sh("$TF init").succeeded();
    range("~> 1.0");
    root.sh("$TF plan -out bad; $TF init -upgrade; octl estate check --plan bad")
        .failed("is not the one that it has");
    root.sh("$TF plan -out good; octl estate apply -- good").succeeded();
}

#[test]
fn a_variable_in_a_source_does_not_keep_a_plan_from_being_read() {
    let root = fleet("terraform").enter("live/app/prod");
    root.write("main.tf", &format!("variable \"tag\" {{\n type = string\n const = true\n}}\nmodule \"it\" {{ source = \"{GIT}//net?ref=${{var.tag}}\" }}"));
    root.write("tag.tfvars", "tag = \"v1.1.0\"");
    root.sh("$TF init -var-file tag.tfvars; $TF plan -var-file tag.tfvars -out saved; octl estate check --plan saved; $TF apply saved; octl estate record --plan saved")
        .succeeded()
        .says("net@1.1.0");
}

#[test]
fn the_hooks_do_not_believe_the_units_files() {
    let live = fleet("tofu");
    let (root, bad) = (live.enter("live/app/prod"), format!("{GIT}//net?ref=v1.0.0"));
    let json = serde_json::json!({"include": {"octl": {"path": live.dir.join("octl.hcl")}}, "terraform": {"source": bad}});
    root.write("terragrunt.hcl.json", &json.to_string());
    root.sh("terragrunt apply -auto-approve").failed("net 1.0.0 is Defective");
    root.remove("terragrunt.hcl.json");

    root.write("terragrunt.hcl", INCLUDE);
    root.sh(&format!("terragrunt apply -auto-approve --source '{bad}'"))
        .failed("net 1.0.0 is Defective");

    let good = unit(&format!("\"{GIT}//net?ref=v1.1.0\""));
    let with = |block: &str| good.replace("terraform {", &format!("terraform {{\n{block}\n"));
    root.write("terragrunt.hcl", &with("before_hook \"modules\" {\n commands = [\"plan\"]\n execute = [\"echo\", \"estate\"]\n}"));
    root.sh("terragrunt plan -out $PWD/saved").succeeded().says("1 of 1 calls");
    let repo = live.enter("mods");
    release(&repo, "1.2.0", &(repo.read("net/main.tf") + "# fixed"), "--promote --reason fix");
    live.sh("octl mark-defective net 1.1.0 --reason bad --yes").succeeded();
    let saved = format!(
        "extra_arguments \"plan\" {{\n commands = [\"apply\"]\n arguments = [{:?}]\n}}",
        root.dir.join("saved")
    );
    root.write("terragrunt.hcl", &with(&saved).replace("v1.1.0", "v1.2.0"));
    root.sh("terragrunt apply").failed("net 1.1.0 is Defective");
    assert!(!live.home("applied").exists());

    root.write("terragrunt.hcl", "# acme-remotestate\nterraform {\n before_hook \"a\" {\n commands = []\n execute = [\"true\"]\n }\n}");
    root.write("main.tf", "");
    live.sh("octl estate status").says("lack the hooks");
}

#[test]
fn hooks_with_the_labels_of_an_earlier_release_are_renamed() {
    let live = fleet("tofu");
    let hooks = live.read("octl.hcl");
    live.write("octl.hcl", &hooks.replace("octl_gate", "modules").replace("octl_record", "record"));
    let root = live.enter("live/app/prod");
    let good = unit(&format!("\"{GIT}//net?ref=v1.1.0\""));
    root.write("terragrunt.hcl", &good);
    root.sh("terragrunt apply -auto-approve").succeeded().says("Run `octl estate init`");
    root.write(
        "terragrunt.hcl",
        &good.replace(
            "terraform {",
            "terraform {\nbefore_hook \"modules\" {\n commands = []\n execute = [\"true\"]\n}",
        ),
    );
    root.sh("terragrunt apply -auto-approve").failed("this apply was not gated");
    live.sh("octl estate init").succeeded();
    assert_eq!(live.read("octl.hcl"), hooks);
}

#[test]
fn the_hooks_work_with_encrypted_state() {
    let mut live = fleet("tofu");
    encrypt_plans(&mut live);
    live.set(
        "TF_ENCRYPTION",
        live.variable("TF_ENCRYPTION") + "\nstate { method = method.aes_gcm.it }",
    );
    let root = live.enter("live/app/prod");
    root.write("terragrunt.hcl", &unit(&format!("\"{GIT}//wrapper?ref=v1.1.0\"")));
    root.sh("terragrunt apply -auto-approve; terragrunt plan").succeeded();
    assert_eq!(users(&live, "net 1.1.0"), "app/prod ?0");
    root.sh("terragrunt destroy -auto-approve").succeeded();
    assert_eq!(users(&live, "net 1.1.0"), "?0");
}

#[test]
fn a_signal_reaches_the_cli_once_and_its_status_comes_back() {
    let live = fleet("tofu");
    let root = calling(&live, "app/prod", "GIT//net?ref=v1.1.0");
    root.write("cli", "#!/bin/sh\ntrap 'echo signal >>signals' INT TERM\ntouch started\nsleep 2 & wait; sleep 0.3; exit 7\n");
    root.sh("$TF init; chmod +x cli; set -m; PO_TF_PATH=$PWD/cli octl estate apply &
         until [ -e started ]; do sleep 0.05; done; kill -INT -$!; wait $!")
        .exited(7);
    assert_eq!([root.read("signals"), users(&live, "net 1.1.0")], ["signal\n", "?1"]);
}

#[test]
fn every_root_is_found() {
    let live = fleet("tofu");
    manifest(&live, "1.1.0");
    calling(&live, "../elsewhere", "GIT//net?ref=v1.0.0");
    calling(&live, "app/dev", "../prod");
    calling(&live, "app/prod", "GIT//net?ref=v1.1.0")
        .write("backend.tf", "terraform {\n backend \"local\" {}\n}");
    calling(&live, "app/odd", "git::codecommit::eu-west-1://mods");
    live.sh("ln -s ../../elsewhere app/linked; octl estate status -o json | jq -r '.unmarked_calls[] | .root, .catalogue'")
        .says("app/linked net 1.0.0 (Defective) app/odd outside app/prod net 1.1.0");
}

#[test]
fn settings_come_from_a_pipe_and_from_the_process() {
    let live = fleet("tofu");
    let root = calling(&live, "app/prod", "GIT//net?ref=v1.1.0");
    root.sh("mkfifo .env; $TF init; printf 'PO_ENVIRONMENT=piped\\nPO_ENVIRONMENT_TYPE=prod' >.env & octl estate apply -- -auto-approve; rm .env")
        .says("Recorded for app/piped");
    live.sh("octl get environment app piped -o json").says("\"env_type_id\": \"prod\"");
    live.sh("octl pin app/piped net --reason stay --yes; octl mark-defective net 1.1.0 --reason bad --yes").succeeded();
    root.sh("octl estate check").failed("PO_CONFIRM_DEFECTIVE");
    root.sh("PO_CONFIRM_DEFECTIVE=net@1.1.0 octl estate check").succeeded();
}

#[test]
fn a_second_state_erases_nothing() {
    let live = fleet("tofu");
    let repo = live.enter("mods");
    live.write("estate.toml", "");
    let root = calling(&live, "app/prod", "GIT//net?ref=v1.1.0");
    root.sh(APPLY).succeeded();
    release(&repo, "1.2.0", &(repo.read("net/main.tf") + "# later"), "--promote --reason next");
    calling(&live, "app/prod", "GIT//net?ref=v1.2.0");
    let refusal = "app/prod belongs to another state, which was applied from app/prod";
    root.sh(&format!("{APPLY} -state dev.tfstate")).failed(refusal);
    root.sh("$TF apply -auto-approve -state dev.tfstate; octl estate record -- -state dev.tfstate")
        .failed(refusal);
    assert_eq!([users(&live, "net 1.1.0"), users(&live, "net 1.2.0")], ["app/prod ?0"; 2]);
    root.sh("octl estate apply --take-over -- -auto-approve -state dev.tfstate").succeeded();
    assert_eq!(users(&live, "net 1.1.0"), "?0");

    live.write("estate.toml", "project = \"shop\"");
    root.sh(APPLY).succeeded().says("Recorded for shop/app-prod");
}

#[test]
fn a_plan_is_applied_only_to_the_state_that_it_was_made_for() {
    let root = fleet("tofu").enter("live/app/prod");
    root.write("main.tf", &format!("terraform {{\n backend \"local\" {{}}\n}}\nmodule \"it\" {{ source = \"{GIT}//net?ref=v1.1.0\" }}"));
    let init = |name| format!("tofu init -reconfigure -backend-config=path=$HOME/{name}.tfstate");
    root.sh(&format!(
        "{}; tofu plan -out saved; {}; octl estate apply -- saved",
        init("prod"),
        init("dev")
    ))
    .failed("is a plan for another state: its backend has another path");
    root.sh(&format!("{}; octl estate apply -- saved", init("prod"))).succeeded();
}

#[test]
fn a_units_own_hook_may_select_the_workspace() {
    let root = fleet("tofu").enter("live/app/prod");
    let hook = |words: &str| {
        format!(
            "terraform {{\n before_hook \"workspace\" {{\n commands = [\"apply\"]\n execute = {words}\n}}\n"
        )
    };
    let write = |words| {
        let text = unit(&format!("\"{GIT}//net?ref=v1.1.0\"")).replacen(
            "terraform {\n  source",
            &(hook(words) + "source"),
            1,
        );
        root.write("terragrunt.hcl", &text);
    };
    write(r#"["tofu", "workspace", "select", "-or-create", get_env("WS")]"#);
    root.sh("WS=blue terragrunt apply -auto-approve")
        .succeeded()
        .says("Recorded for app/prod-blue");
    write(r#"["sh", "-c", "tofu workspace select -or-create $WS"]"#);
    root.sh("WS=green terragrunt apply -auto-approve")
        .failed("but a hook then selected green")
        .says("Recorded for app/prod-green");
}
