//! Every example in the documentation works.

use std::fs;

use serde_json::json;

use crate::support::{Workspace, in_project};

under_both_clis!(
    the_reference_examples_apply,
    the_demo_ends_on_an_empty_plan,
    the_readme_example_applies
);

/// Copies `examples/<folder>/*/<file>` into the workspace.
fn add(w: &Workspace, folder: &str, file: &str) {
    for example in fs::read_dir(in_project("examples").join(folder)).unwrap().map(Result::unwrap) {
        if let Ok(text) = fs::read_to_string(example.path().join(file)) {
            w.write(&format!("{}-{file}", example.file_name().display()), &text);
        }
    }
}

fn the_reference_examples_apply(mut w: Workspace) {
    w.set("PO_DATABASE_URL", "releases.db");
    fs::copy(in_project("examples/provider/provider.tf"), w.dir.join("prelude.tf")).unwrap();
    add(&w, "resources", "resource.tf");
    // It stands in a root that calls modules, and is tested in one.
    w.remove("platform-orchestrator_deployment-resource.tf");
    // Pins need a recorded deployment, so everything else goes first.
    w.tf("apply -auto-approve -target=po_environment.europe -target=po_module_version.first")
        .succeeded();
    super::pins::deploy(&w, "shop europe", "network");
    w.apply().omits("may fail");
    let (pin, event) = (w.attribute("extended", "pin_id"), w.attribute("extended", "id"));
    w.write(
        "variables.tf",
        &format!(
            "variable pin_uuid {{ default = {pin} }}\nvariable event_uuid {{ default = {event} }}"
        ),
    );

    w.remove("terraform.tfstate");
    add(&w, "resources", "import.tf");
    crate::release::repository(&w, "dns");
    w.sh("octl create rt any --set output_schema={}; octl create module-catalogue-entry --set id=dns --set resource_type=any").succeeded();
    add(&w, "data-sources", "data-source.tf");
    add(&w, "functions", "function.tf");
    w.apply().says("imported");
    assert_eq!(
        [w.attribute("allowed", "basis"), w.attribute("allowed", "semantic_version")],
        ["pin", "1.0.0"]
    );
    assert_eq!(w.attribute("freeze", "creation_reason"), "Change freeze until January");
    let outputs = w.tf("output -json").json();
    let value = |name: &str| &outputs[name]["value"];
    assert_eq!(
        *value("statuses"),
        json!({"1.0.0": "deprecated", "1.1.0-rc.1": "deprecated", "1.1.0": "default"})
    );
    assert_eq!(*value("latest"), json!({"dns": "1.0.0"}));
    assert_eq!(
        [value("projects"), value("still_on_first")],
        [&json!(["shop"]), &json!(["europe"])]
    );
    assert_eq!(value("modules").as_array().unwrap().len(), 3);
    assert_eq!(*value("history"), json!(["proposed", "default", "deprecated"]));
    assert!(value("default_source").as_str().unwrap().starts_with("git::https://example.com/"));
    assert_eq!([value("is_newer"), value("prerelease")], [&json!(true), &json!("rc.1")]);
    assert!(
        w.attribute("first", "comparison_json")
            .as_str()
            .unwrap()
            .contains(r#""added_module_inputs":["flow_logs"]"#)
    );
}

fn the_demo_ends_on_an_empty_plan(w: Workspace) {
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_octl")).parent().unwrap();
    let demo =
        w.run(in_project("scripts/demo").to_str().unwrap(), &[binaries.to_str().unwrap(), w.cli]);
    demo.succeeded()
        .says("1.0.0 = default 1.1.0 = defective 1.1.0-rc.1 = deprecated")
        .says("the Default is 1.1.0. vpc: the Default is 1.0.0")
        .says("network/any 1.2.0 for network")
        .says("network/any 1.1.0 for network")
        .says("output id was removed [output-removed]")
        .says("network 1.2.0 - - - 0 3 behind")
        .says("network 1.1.0 behind 1.2.0 pin 1")
        .says("network 1.2.0 is Defective and not pinned here")
        .says("its plan is empty. No changes.");
}

fn the_readme_example_applies(w: Workspace) {
    let readme = fs::read_to_string(in_project("README.md")).unwrap();
    let example = readme.split("```terraform\n").nth(1).unwrap().split("```").next().unwrap();
    w.write("prelude.tf", example);
    w.apply();
    assert_eq!(w.ledger("network"), "1.0.0 deprecated@3, 1.1.0 default@2, 1.2.0-rc.1 proposed@1");
}
