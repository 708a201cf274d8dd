//! What the CLIs make of the generated files.

use super::*;

under_both_clis!(
    the_guard_stops_a_stale_plan,
    skipping_plans_with_stubs,
    skipping_never_destroys_by_accident,
    a_skip_is_refused_through_moves_and_interruptions,
    check_finds_misspelt_arguments_and_old_plans,
    a_working_copy_and_tofu_files_are_used,
);

fn the_guard_stops_a_stale_plan(w: Workspace) {
    let prod = root(&migrated(&w, "off"), PROD);
    prod.write(".env", "TOKEN=one\nSKIP_MODULES=\n");
    prod.sh(
        "octl estate generate; $TF init; $TF apply -auto-approve; ! grep octl terraform.tfstate",
    )
    .succeeded();
    for (file, from, to) in [
        ("../../../module_versions.json", "network/v1.1.0", "network/v1.2.0"),
        ("../../../estate.toml", "off", "warn"),
        (".env", "SKIP_MODULES=", "SKIP_MODULES=module:network"),
        ("main.tf", "NETWORK_MODULE", "NETWORK_MODULE?ref=network/v1.0.0"),
    ] {
        replace(&prod, file, from, to);
        prod.sh("$TF plan -target=module.bootstrap").failed(&format!(
            "STALE: {} changed. Run `octl estate generate`",
            file.rsplit('/').next().unwrap()
        ));
        replace(&prod, file, to, from);
    }
    prod.write(".module_overrides.yml", "modules: {network: {flow_logs: true}}");
    prod.sh("$TF apply -auto-approve").failed("STALE: .module_overrides.yml changed");
    prod.remove(".module_overrides.yml");

    // Neither a rotated secret nor an ordinary edit is a reason to generate again.
    replace(&prod, ".env", "one", "twö");
    replace(&prod, "main.tf", "module \"network\"", "# A comment\nmodule \"network\"");
    prod.sh("$TF plan -detailed-exitcode; octl estate check").succeeded();
}

const DOWNSTREAM: &str = r#"
terraform {
  required_providers {
    releases = { source = "terraform.local/local/platform-orchestrator" }
  }
}
provider "releases" { alias = "hub" }
module "peers" {
  source    = "git::https://NETWORK_MODULE"
  for_each  = toset(["a", "b"])
  cidr      = "${module.network.id}/never-evaluated"
  providers = { po.hub = releases.hub }
}
output "ids" { value = [for peer in module.peers : "${peer.id}!"] }
output "unset" { value = module.peers["a"].release == null }
"#;

fn skipping_plans_with_stubs(w: Workspace) {
    let prod = root(&migrated(&w, "off"), PROD);
    prod.write("peers.tf", DOWNSTREAM);
    prod.write(".env", "SKIP_MODULES=NETWORK_MODULE");
    prod.write(".module_overrides.yml", "skipped_outputs: {peers: {id: none}}");
    prod.sh("octl estate generate; $TF fmt -check -recursive skipped_modules; $TF init; $TF apply -auto-approve; octl estate check; $TF plan -detailed-exitcode")
        .succeeded()
        .says("1 added")
        .says("ids = [ \"none!\", \"none!\", ] unset = true");
    prod.write(
        "import.tf",
        "import {\n  to = module.peers[\"a\"].terraform_data.network\n  id = \"x\"\n}",
    );
    prod.sh("octl estate generate")
        .failed("import.tf:2: this imports into module peers, which is skipped");
}

fn skipping_never_destroys_by_accident(w: Workspace) {
    let prod = root(&migrated(&w, "off"), PROD);
    prod.sh("octl estate generate; $TF init; $TF apply -auto-approve").succeeded();
    prod.write(".env", "SKIP_MODULES=module:network");
    prod.sh("octl estate generate")
        .failed("main.tf:6: module network is in state, so skipping it would destroy it")
        .says("pin it instead");
    prod.sh("cp terraform.tfstate whole; echo { >terraform.tfstate; octl estate generate")
        .failed("the state cannot be read");
    prod.sh("mv whole terraform.tfstate").succeeded();
    // A call that is not installed yet keeps the CLI from reading state, and so does a rename.
    let (original, generated) = (prod.read("main.tf"), prod.read("override.tf"));
    prod.write(
        "main.tf",
        &(original.replace("\"network\"", "\"net\"").replace("module.network", "module.net")
            + "moved {\n from = module.network\n to = module.net\n}"),
    );
    prod.write(".env", "SKIP_MODULES=module:net");
    prod.sh("octl estate generate").failed("module net is in state");
    assert!(!prod.dir.join("skipped_modules").exists() && prod.read("override.tf") == generated);
    prod.write(
        "main.tf",
        &(original.clone() + "module \"new\" {\n source = \"git::https://NETWORK_MODULE\"\n}"),
    );
    prod.write(".env", "SKIP_MODULES=module:new");
    prod.sh("octl estate generate").succeeded();
    prod.write("main.tf", &original);
    prod.write(".env", "SKIP_MODULES=module:network");

    prod.sh("octl estate generate --allow-destroy; $TF init; $TF plan -out saved; $TF show -json saved >saved.json").succeeded();
    for plan in ["saved", "saved.json"] {
        prod.sh(&format!("octl estate check --plan {plan}"))
            .failed("1 problem: main.tf:6: module network is in state");
    }
    prod.sh("octl estate check --plan saved --allow-destroy").succeeded();
}

fn a_skip_is_refused_through_moves_and_interruptions(w: Workspace) {
    let prod = root(&migrated(&w, "off"), PROD);
    let call = |name| {
        format!(
            "module {name} {{\n  source = \"git::https://BOOTSTRAP_MODULE\"\n  name = \"x\"\n}}\n"
        )
    };
    let moved = |from, to| format!("moved {{\n  from = {from}\n  to = {to}\n}}\n");
    let parent = "module child {\n  source = \"./child\"\n}\n";
    prod.write("child/main.tf", &call("a"));
    prod.write("more.tf", &format!("{parent}resource terraform_data loose {{}}"));
    prod.sh("octl estate generate; $TF init; $TF apply -auto-approve").succeeded();

    prod.write(
        "child/main.tf",
        &(call("c") + &moved("module.a", "module.b") + &moved("module.b", "module.c")),
    );
    prod.write(
        "more.tf",
        &(call("new") + parent + &moved("terraform_data.loose", "module.new.terraform_data.x")),
    );
    prod.write(".env", "SKIP_MODULES=module:child.c,module:new");
    prod.sh("octl estate generate")
        .failed("module child.c is in state")
        .says("module new is in state");

    // Killed after it has written the stubs, but before it could read the state.
    prod.sh(r#"printf '#!/bin/sh\n[ $1 != get ] || kill -9 $PPID; exit 1' >dies; chmod +x dies
        mv terraform.tfstate whole; echo '{"encrypted_data": ""}' >terraform.tfstate
        ! PO_TF_PATH=$PWD/dies octl estate generate; mv whole terraform.tfstate; $TF init; $TF plan"#)
        .failed("UNCHECKED: `octl estate generate` did not finish");
}

fn check_finds_misspelt_arguments_and_old_plans(w: Workspace) {
    let prod = root(&migrated(&w, "off"), PROD);
    replace(&prod, "main.tf", "cidr ", "flow_log = true\n  cidr ");
    prod.write(".module_overrides.yml", "modules:\n  bootstrap:\n    nmae: x");
    prod.sh("octl estate generate; octl estate check")
        .succeeded()
        .says("arguments are not checked");
    // The CLI itself no longer notices.
    prod.sh("$TF init; $TF plan -out saved").succeeded();
    prod.sh("octl estate check")
        .failed(
            "main.tf:8: module network has no variable \"flow_log\"; did you mean \"flow_logs\"?",
        )
        .says(".module_overrides.yml:3: module bootstrap has no variable \"nmae\"");
    prod.sh("$TF show -json saved >saved.json; octl estate bump NETWORK_MODULE 1.2.0; octl estate generate; octl estate check --plan saved.json")
        .failed("module network is not installed from its current source")
        .says("the plan has module network at");
}

fn a_working_copy_and_tofu_files_are_used(w: Workspace) {
    let live = migrated(&w, "off");
    let prod = root(&live, PROD);
    live.sh("ln -s ../terraform-modules/modules modules").succeeded();
    let call = |name: &str| {
        format!(
            "module \"{name}\" {{\n  source = \"git::https://BOOTSTRAP_MODULE\"\n  name = \"{name}\"\n}}\noutput \"which\" {{ value = module.{name}.bucket }}"
        )
    };
    prod.write("extra.tf", &call("terraform"));
    prod.write("extra.tofu", &call("tofu"));
    prod.sh("octl estate generate --local ../../../modules; $TF init; octl estate check --local ../../../modules").succeeded();
    replace(&live, "modules/network/main.tf", "1.2.0", "edited after init");
    prod.sh("$TF apply -auto-approve")
        .succeeded()
        .says("network_release = \"edited after init\"")
        .says(&format!("which = \"{}-state\"", w.cli));
    prod.sh("octl estate generate --local ..").failed("holds no module");
}
