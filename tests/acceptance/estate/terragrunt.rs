//! The hooks in `examples/estate/live/subscriptions/hooks.hcl`.

use super::*;

under_both_clis!(one_plan_uses_the_new_version, the_hooks_gate_and_record_by_themselves);

/// With a provider, Terragrunt stops running init every time, which would hide a missed install.
fn with_providers(w: &Workspace, gate: &str) -> Sandbox {
    let mut live = migrated(w, gate);
    live.set("TG_NON_INTERACTIVE", "true");
    live.set("TG_NO_COLOR", "true");
    for path in [PROD, "subscriptions/app-a/preprod"] {
        live.write(&format!("{path}/versions.tf"), &w.read("prelude.tf"));
    }
    live
}

fn one_plan_uses_the_new_version(w: Workspace) {
    let live = with_providers(&w, "off");
    let prod = root(&live, PROD);
    prod.sh("terragrunt plan").succeeded().says("network_release = \"1.1.0\"");
    prod.sh("octl estate bump NETWORK_MODULE 1.2.0; terragrunt plan")
        .succeeded()
        .says("network_release = \"1.2.0\"");
    let all =
        live.sh("octl estate bump NETWORK_MODULE 1.0.0; terragrunt run --all plan").succeeded();
    assert_eq!(all.text().matches("network_release = \"1.0.0\"").count(), 3);

    prod.sh("terragrunt apply -auto-approve >&2; terragrunt output -json | jq -e .network_release")
        .succeeded();
    prod.write(".env", "SKIP_MODULES=module:network");
    prod.sh("terragrunt plan").failed("skipping it would destroy it");
    prod.sh("PO_ALLOW_DESTROY=1 terragrunt plan").succeeded().says("1 to destroy");
    assert_eq!(live.sh("octl get projects").text(), "", "with the gate off, nothing is recorded");
    assert!(!prod.dir.join("override.tf").exists());
}

fn the_hooks_gate_and_record_by_themselves(w: Workspace) {
    let live = with_providers(&w, "protect");
    let prod = root(&live, PROD);
    prod.sh("terragrunt apply -auto-approve").succeeded();
    assert_eq!(usage(&live, "1.1.0"), "app-a/prod 0");

    prod.write("failing.tf", "resource \"terraform_data\" \"failing\" {\n  provisioner \"local-exec\" { command = \"false\" }\n}");
    prod.sh("terragrunt apply -auto-approve").failed("local-exec provisioner error");
    assert_eq!(usage(&live, "1.1.0"), "1");
    prod.remove("failing.tf");
    prod.sh("terragrunt apply -auto-approve").succeeded();

    live.sh(&act("1.2.0", "promote")).succeeded();
    prod.sh("terragrunt plan -out=$PWD/saved; octl estate sync; terragrunt apply $PWD/saved")
        .failed("which is not what the estate says now");
    prod.sh("octl estate bump NETWORK_MODULE 1.1.0; terragrunt destroy -auto-approve -target=module.bootstrap").succeeded();
    live.sh(&act("1.1.0", "mark-defective")).succeeded();
    for command in ["plan", "apply -auto-approve"] {
        prod.sh(&format!("terragrunt {command}")).failed("network 1.1.0 is Defective");
    }
    assert_eq!(usage(&live, "1.1.0"), "app-a/prod 0", "a refusal is no failed apply");
    prod.sh("terragrunt plan -destroy; terragrunt apply -destroy -auto-approve").succeeded();
    assert_eq!(usage(&live, "1.1.0"), "0");
    prod.sh("rm -r .terragrunt-cache; terragrunt destroy -auto-approve").succeeded();
}
