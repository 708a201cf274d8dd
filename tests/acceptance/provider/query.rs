//! Resource identity and `terraform query`, which OpenTofu does not have yet.

use super::*;
use crate::support::{Workspace, in_project};

#[test]
fn a_query_writes_a_configuration_that_plans_empty() {
    let w = Workspace::new("terraform");
    let owned =
        releases("1.1.0", &["1.0.0", "1.1.0", "1.2.0 defective = \"Broken\"", "2.0.0-rc.1"]);
    w.config(&[&owned.replace("\"net\"", "\"network\"")]).apply();
    w.sh("octl create project shop; octl create environment-type live
          octl create environment shop europe --set env_type_id=live --set 'labels={\"tier\": \"1\"}'
          octl create provider aws main --set source=hashicorp/aws --set 'version_constraint=~> 6.0'").succeeded();
    super::pins::deploy(&w, "shop europe", "network");
    let pin = r#"resource "po_module_version_pin" "europe" {
  project_id = "shop"
  environment_id = "europe"
  module_id = "network"
  semantic_version = "1.0.0"
  reason = "Freeze"
}"#;
    w.config(&[pin]).apply();

    let (heir, events) = (w.colleague("heir"), w.event_count());
    for example in
        std::fs::read_dir(in_project("examples/list-resources")).unwrap().map(Result::unwrap)
    {
        let query =
            std::fs::read_to_string(example.path().join("list-resource.tfquery.hcl")).unwrap();
        heir.write(&format!("{}.tfquery.hcl", example.file_name().display()), &query);
    }
    heir.tf("query -generate-config-out=generated.tf").succeeded().says("network/1.1.0");
    assert!(heir.read("generated.tf").contains("identity = {"));
    heir.apply().says("12 imported, 0 added, 0 changed, 0 destroyed");
    assert_eq!(w.event_count(), events);

    heir.write(
        "po_module_version.tfquery.hcl",
        r#"list "platform-orchestrator_module_version" "few" {
  provider = platform-orchestrator
  limit = 3
  config { module_id = "network" }
}"#,
    );
    heir.tf("query").succeeded().says("Only 3 of 4 results for module_version are listed");
}
