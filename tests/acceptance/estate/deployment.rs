//! The `deployment` resource. The seeded applies take it through accidents too.

use std::fs;

use serde_json::json;

use crate::support::{Workspace, in_project};

under_both_clis!(it_gates_and_records_with_no_step_in_the_pipeline);
under_both_clis!(its_environment_belongs_to_one_local_state);

fn set_up(w: &Workspace) {
    let repo = crate::release::repository(w, "network");
    repo.write("modules/network/main.tf", "");
    for number in ["1.0.0", "1.1.0", "1.2.0"] {
        repo.write(
            "modules/network/it.tf",
            &format!("resource \"terraform_data\" \"it\" {{ input = \"runs {number}\" }}"),
        );
        repo.sh(&format!(
            "git add .; git commit -qm {number}; git tag -f network/v{number}
             octl release network/v{number} --create --promote --reason next"
        ))
        .succeeded();
    }
    let example = in_project("examples/resources/platform-orchestrator_deployment/resource.tf");
    w.config(&[&fs::read_to_string(example).unwrap()]).tf("init").succeeded();
}

fn it_gates_and_records_with_no_step_in_the_pipeline(w: Workspace) {
    set_up(&w);
    let call = |from: &str, to: &str| w.edit(from, to).tf("init").succeeded();
    let adoption = || w.sh("octl get adoption").succeeded();

    w.edit("[module.network]", "[\n# module.network\n]")
        .plan_fails("depends_on lacks module.network");
    w.edit("[\n# module.network\n]", "[module.network]");
    w.write("after.tf", "resource \"terraform_data\" \"it\" { depends_on = [platform-orchestrator_deployment.this] }");
    w.plan_fails("after.tf:1: this block depends on");
    w.write("after.tf", "output \"it\" { value = platform-orchestrator_deployment.this.modules }");
    w.apply();
    assert_eq!(w.attribute("this", "modules"), json!({"network": "network@1.0.0"}));
    adoption().says("shop/prod-default prod network 1.0.0");

    call("v1.0.0", "v1.1.0");
    w.tf("plan -out saved").succeeded().says(r#""network@1.0.0" -> "network@1.1.0""#);
    w.sh("octl mark-defective network 1.1.0 --reason 'Opens port 22' --yes").succeeded();
    w.tf("apply saved").failed("network 1.1.0 is Defective");
    assert!(!w.read("terraform.tfstate").contains("runs 1.1.0"));
    adoption().says("network 1.0.0").omits("unknown -");
    w.plan_fails("Opens port 22");

    // What is installed would pass, but it is not what the plan applies.
    w.edit("depends_on ", "gate = \"warn\"\ndepends_on ").tf("plan -out saved").succeeded();
    call("v1.1.0", "v1.2.0");
    w.tf("apply saved").failed("are not the plan's");
    w.edit("gate = \"warn\"\n", "").apply();
    adoption().says("network 1.2.0 default").omits("1.0.0");

    w.sh("octl delete environment shop prod-default").succeeded();
    w.apply();
    adoption().says("network 1.2.0 default");
    w.tf("destroy -auto-approve").succeeded().says("It is unknown from now on");
    adoption().says("Unknown, so they may too: 1");
}

fn its_environment_belongs_to_one_local_state(w: Workspace) {
    set_up(&w);
    w.write("backend.tf", "terraform {\n  backend \"local\" {}\n}");
    let use_state = |name: &str| {
        w.tf(&format!("init -reconfigure -backend-config=path={name}.tfstate")).succeeded();
    };
    use_state("prod");
    w.apply();
    use_state("dev");
    w.plan_fails("belongs to another state");

    use_state("prod");
    w.edit("v1.0.0", "v1.1.0").tf("init").succeeded();
    w.apply();
    w.sh("mv prod.tfstate moved.tfstate").succeeded();
    use_state("prod");
    w.plan_fails("belongs to another state");
    w.edit("v1.1.0", "v1.2.0");
    use_state("moved");
    w.apply();
    w.sh("octl get adoption").succeeded().says("network 1.2.0 default").omits("1.1.0");
}
