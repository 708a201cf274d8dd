//! What Terragrunt's hooks record when an apply is not a plain one.

use super::crossing::{INCLUDE, fleet, manifest, release, unit, users};
use crate::support::Sandbox;

const ENCRYPTION: &str = r#"key_provider "pbkdf2" "it" {
  passphrase = "only for this test, and long enough"
  iterations = 200000
}
method "aes_gcm" "it" { keys = key_provider.pbkdf2.it }
plan { method = method.aes_gcm.it }"#;

/// Adds `net` 1.2.0 as a candidate, which a caller on the database may ask for by name.
fn with_candidate(cli: &str) -> Sandbox {
    let live = fleet(cli);
    let repo = live.enter("mods");
    release(&repo, "1.2.0", &repo.read("net/main.tf").replace("1.1.0", "1.2.0"), "");
    manifest(&live, "1.1.0");
    live
}

#[test]
fn only_what_was_applied_is_recorded() {
    let live = with_candidate("tofu");
    let root = live.enter("live/app/prod");
    let calls = "module \"net\" { source = \"git::https://NET_MODULE\" }\nresource \"terraform_data\" \"alone\" {}\n";
    root.write("main.tf", calls);
    root.write("terragrunt.hcl", INCLUDE);
    let after = |script: &str| {
        root.sh(script).succeeded();
        [users(&live, "net 1.1.0"), users(&live, "net 1.2.0")].join(", ")
    };
    let unmoved = "app/prod ?0, ?0";
    assert_eq!(after("terragrunt apply -auto-approve; octl estate bump NET_MODULE 1.2.0"), unmoved);
    assert_eq!(after("terragrunt apply -auto-approve -refresh-only"), unmoved);
    assert_eq!(after("terragrunt apply -auto-approve -target terraform_data.alone"), unmoved);
    assert_eq!(
        after(
            "terragrunt plan -target terraform_data.alone -out $PWD/saved; terragrunt apply $PWD/saved"
        ),
        unmoved
    );
    assert_eq!(
        after(
            "echo no | TF_INPUT=1 TG_NON_INTERACTIVE=false terragrunt apply >said 2>&1 || grep 'Apply cancelled' said"
        ),
        unmoved
    );
    assert_eq!(after("terragrunt apply -auto-approve -target module.net"), "?0, app/prod ?0");

    root.write(
        "main.tf",
        &calls.replace("\" }", "\"\n sise = 2\n}").replace("{ source", "{\n source"),
    );
    root.sh("terragrunt plan").failed("has no variable \"sise\"");
}

#[test]
fn a_saved_plan_is_recorded_with_the_source_that_it_was_made_from() {
    let mut live = with_candidate("tofu");
    live.set("TF_ENCRYPTION", ENCRYPTION);
    let root = live.enter("live/app/prod");
    root.write("terragrunt.hcl", &unit("\"github.com/acme/mods//net?ref=v1.1.0\""));
    root.sh("terragrunt plan -out $PWD/saved; sed -i.old s/1.1.0/1.2.0/ terragrunt.hcl; terragrunt apply $PWD/saved").succeeded();
    assert_eq!([live.read("../applied"), users(&live, "net 1.1.0")], ["1.1.0\n", "app/prod ?0"]);

    root.sh("terragrunt plan --source 'git::https://github.com/acme/mods.git//net?ref=v1.0.0'")
        .failed("1.0.0 is Defective");
    // Terragrunt keeps the local state of another source in another directory.
    root.sh("echo >>~/mods/net/main.tf; PO_TAKE_OVER=1 terragrunt apply -auto-approve --source $HOME/mods//net")
        .succeeded()
        .says("net@unknown");
    assert_eq!([users(&live, "net 1.0.0"), users(&live, "vpc 1.0.0")], ["?1", "?0"]);
}

#[test]
fn a_unit_may_need_its_variables_to_install_modules() {
    let mut live = fleet("tofu");
    live.set("TF_DATA_DIR", "");
    let root = live.enter("live/app/prod");
    root.write("main.tf", "variable \"tag\" {}\nmodule \"net\" { source = \"github.com/acme/mods//net?ref=${var.tag}\" }");
    root.write("tag.tfvars", "tag = \"v1.0.0\"");
    let extra = "terraform {\n extra_arguments \"tag\" {\n commands = [\"init\", \"plan\"]\n arguments = [\"-var-file=tag.tfvars\"]\n }\n}";
    root.write("terragrunt.hcl", &format!("{INCLUDE}{extra}"));
    root.sh("terragrunt plan").failed("net 1.0.0 is Defective");
}

#[test]
fn units_are_migrated_and_listed_without_running_terragrunt() {
    let live = fleet("tofu");
    live.write("common.hcl", "locals { base = \"git@github.com:acme/mods.git//net\" }");
    let included = "include \"common\" {\n  path = find_in_parent_folders(\"common.hcl\")\n}\n";
    live.write(
        "app/prod/terragrunt.hcl",
        &(unit("\"${include.common.locals.base}?ref=v1.1.0\"") + included),
    );
    live.write(
        "app/dev/terragrunt.hcl",
        &unit("\"tfr://reg.test/acme/vpc/aws//sub?version=1.1.0\""),
    );
    live.write("app/odd/terragrunt.hcl", &unit("get_env(\"SOURCE\")"));
    live.write(
        "app/.terragrunt-stack/db/terragrunt.hcl",
        &unit("\"github.com/acme/mods//net?ref=${values.version}\""),
    );
    live.write("app/.terragrunt-stack/db/terragrunt.values.hcl", "version = \"v1.0.0\"");

    live.sh("octl estate migrate --write")
        .succeeded()
        .says("only Terragrunt can work it out")
        .says("Remote calls: 4. To markers: 2.");
    assert!(live.read("app/dev/terragrunt.hcl").contains(r#""source", "VPC_MODULE//sub")"#));
    live.sh("octl estate source VPC_MODULE//sub app/dev")
        .says("tfr://reg.test/acme/vpc/aws//sub?version=1.1.0");
    live.sh("octl estate status")
        .says("net 1.0.0 defective 1.1.0 literal 1 app/.terragrunt-stack/db")
        .says("app/odd/terragrunt.hcl:5: its source or version is an expression");
    live.sh("octl estate check --all")
        .failed("net 1.0.0 is Defective")
        .says("only their addresses were checked");
}

#[test]
fn a_partial_destroy_keeps_the_source_on_record() {
    let live = fleet("tofu");
    let root = live.enter("live/app/prod");
    let source = unit("\"github.com/acme/mods//net?ref=v1.1.0\"");
    root.write("terragrunt.hcl", &source.replace(INCLUDE, ""));
    live.sh("octl estate status").says("lack the hooks of `octl estate init`: app/prod");
    root.write("terragrunt.hcl", &source);
    root.sh("terragrunt apply -auto-approve; terragrunt destroy -auto-approve -target terraform_data.other").succeeded();
    assert_eq!(users(&live, "net 1.1.0"), "app/prod ?0");

    manifest(&live, "1.1.0");
    live.sh("octl estate bump NET_MODULE 1.0.0").failed("net 1.0.0 is Defective");
}

#[test]
fn a_plan_of_another_workspace_is_refused() {
    for cli in ["tofu", "terraform"] {
        let root = fleet(cli).enter("live/app/prod");
        root.write(
            "main.tf",
            "module \"it\" { source = \"github.com/acme/mods//net?ref=v1.1.0\" }",
        );
        root.sh("$TF init; TF_WORKSPACE=blue $TF plan -out saved; octl estate record --plan saved")
            .failed("TF_WORKSPACE=blue");
    }
}
