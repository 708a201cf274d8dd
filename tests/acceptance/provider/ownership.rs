//! Taking over what exists: import, generated configuration, `moved`, and upstream's state.

use serde_json::{Value, json};

use super::*;
use crate::support::Workspace;

under_both_clis!(
    a_test_or_a_scratch_workspace_spares_the_real_module,
    what_history_needs_fails_at_plan,
    import_by_command_plans_empty,
    import_never_restores,
    generated_configuration_plans_empty,
    the_legacy_module_moves_to_a_catalogue_entry,
    upstream_state_loads,
);

/// One of everything, with a definition that uses every field.
const RICH: &str = r#"
resource "po_resource_type" "db" {
  id = "db"
  description = "A database"
  output_schema = jsonencode({ type = "object" })
  module_contract = jsonencode({ type = "object", required = ["module_inputs"] })
  is_developer_accessible = false
}
resource "po_provider" "aws" {
  id = "main"
  provider_type = "aws"
  source = "hashicorp/aws"
  version_constraint = "~> 5.0"
  configuration = jsonencode({ region = "eu-west-1" })
}
resource "po_module_catalogue_entry" "pg" {
  id = "pg"
  resource_type = po_resource_type.db.id
  tags = { tier = "data" }
}
resource "po_module_version" "v1" {
  module_id = po_module_catalogue_entry.pg.id
  semantic_version = "1.0.0+build.5"
  lifecycle_status = "default"
  transition_reason = "first"
  definition = jsonencode({
    module_source = "inline"
    module_source_code = "locals {\n  a = \"$${var.x} %%{ if true }<é>%%{ endif }\"\n}\n"
    module_inputs = { name = "$${context.env_id}", ratio = 0.1, nothing = null }
    module_params = { x = { type = "string", is_optional = false, description = "X" } }
    provider_mapping = { aws = "aws.${po_provider.aws.id}" }
    dependencies = { peer = { type = "db", class = "large", params = { a = 1 } } }
    coprovisioned = [{ type = "db", is_dependent_on_current = true }]
    output_schema = { type = "object" }
    release_notes = "Notes"
  })
}"#;

const IMPORTS: [(&str, &str); 4] = [
    ("po_resource_type.db", "db"),
    ("po_provider.aws", "aws.main"),
    ("po_module_catalogue_entry.pg", "pg"),
    ("po_module_version.v1", "pg/1.0.0+build.5"),
];

fn import_blocks(imports: &[(&str, &str)]) -> String {
    let block = |(to, id): &(&str, &str)| format!("import {{\n  to = {to}\n  id = \"{id}\"\n}}\n");
    imports.iter().map(block).collect()
}

fn import_by_command_plans_empty(w: Workspace) {
    let owner = w.colleague("owner");
    owner.config(&[RICH]).apply();
    w.config(&[RICH])
        .tf("import po_module_version.v1 1.0.0")
        .failed("The import id is <module>/<SemVer or UUID>");
    w.tf("import po_module_version.v1 pg/9.9.9")
        .failed("version 9.9.9 of module pg does not exist");
    for (address, id) in IMPORTS {
        w.tf(&format!("import {address} {id}")).succeeded();
    }
    assert_eq!(w.attribute("v1", "transition_reason"), "first");
    w.plan_is_empty();

    w.tf("state rm po_module_version.v1").succeeded();
    w.tf(&format!(
        "import po_module_version.v1 pg/{}",
        owner.attribute("v1", "id").as_str().unwrap()
    ))
    .succeeded();
    w.edit("lifecycle_status = \"default\"", "")
        .edit("transition_reason = \"first\"", "")
        .plan_is_empty();
}

fn import_never_restores(w: Workspace) {
    let owner = w.colleague("owner");
    owner
        .config(&[&released(), &version("v2", AFTER_V1, "2.0.0", &status("default", "second"))])
        .apply();
    let by_uuid = format!("net/{}", owner.attribute("v1", "id").as_str().unwrap());
    let import = format!("import {{\n  to = po_module_version.v1\n  id = \"{by_uuid}\"\n}}");
    w.config(&[&import, &version("v1", "\"net\"", "1.0.0", &status("default", "first"))]);
    w.apply().says("1 imported, 0 added").says("Version has moved on");
    w.remove("terraform.tfstate");
    w.edit("\"first\"", "\"adopted\"").apply().omits("Restoring");
    assert_eq!(w.ledger("net"), "1.0.0 deprecated@3, 2.0.0 default@2");

    // A reason from history, given to a version that had none in state.
    let observer = w.colleague("observer");
    observer.config(&[&version("v1", "\"net\"", "1.0.0", "")]).apply();
    observer
        .config(&[&version("v1", "\"net\"", "1.0.0", &status("default", "first"))])
        .apply()
        .omits("Restoring");
    assert_eq!(w.ledger("net"), "1.0.0 deprecated@3, 2.0.0 default@2");
}

fn generated_configuration_plans_empty(w: Workspace) {
    w.colleague("owner").config(&[RICH]).apply();
    w.config(&[&import_blocks(&IMPORTS)]).tf("plan -generate-config-out=generated.tf").succeeded();
    w.apply().says("4 imported, 0 added, 0 changed, 0 destroyed");
}

/// A state file as the upstream provider writes it, then switched to our address.
fn adopt_upstream_state(w: &Workspace, resources: &[(&str, &str, Value)]) {
    let upstream = "registry.terraform.io/stellwerk-labs/platform-orchestrator";
    let resources = resources.iter().map(|(kind, name, attributes)| {
        json!({
            "mode": "managed", "type": format!("platform-orchestrator_{kind}"), "name": name,
            "provider": format!("provider[\"{upstream}\"]"),
            // The private state is `{"schema_version":"0"}`.
            "instances": [{"schema_version": 0, "attributes": attributes, "private": "eyJzY2hlbWFfdmVyc2lvbiI6IjAifQ=="}],
        })
    });
    let state = json!({"version": 4, "terraform_version": "1.9.0", "serial": 1, "lineage": "upstream", "resources": resources.collect::<Vec<_>>()});
    w.write("terraform.tfstate", &state.to_string());
    w.tf(&format!("state replace-provider -auto-approve {upstream} terraform.local/local/platform-orchestrator")).succeeded();
}

fn the_legacy_module_moves_to_a_catalogue_entry(w: Workspace) {
    w.colleague("owner").config(&[&released()]).apply();
    let legacy = json!({
        "id": "net", "resource_type": "net", "description": null, "module_source": "inline", "module_source_code": "",
        "module_inputs": "{}", "module_params": null, "provider_mapping": {}, "dependencies": null, "coprovisioned": null,
    });
    adopt_upstream_state(&w, &[("module", "old", legacy)]);
    let entry = "resource \"po_module_catalogue_entry\" \"net\" {\n  id = \"net\"\n  resource_type = \"net\"\n}";
    let moved = "moved {\n  from = po_module.old\n  to = po_module_catalogue_entry.net\n}";
    w.config(&[entry, moved]).apply().says("has moved to").says("0 added, 0 changed, 0 destroyed");
    assert_eq!(w.attribute("net", "status"), "active");
}

fn upstream_state_loads(w: Workspace) {
    let provider = "resource \"po_provider\" \"aws\" {\n  id = \"main\"\n  provider_type = \"aws\"\n  source = \"a/b\"\n  version_constraint = \"1\"\n}";
    let promote = json_transaction("promote", &[&step("promote", "net", STABLE, "1")]);
    let config = [
        &*released(),
        provider,
        &version("rc", AFTER_V1, "1.1.0-rc.1", ""),
        &successor("po_module_version.rc.id", "1"),
        &promote,
    ];
    let owner = w.colleague("owner");
    owner.config(&config).apply();

    // Exactly the attributes of upstream 2.0.0.
    let version = "module_id semantic_version definition lifecycle_status transition_reason id resource_version verification_status";
    let resources = [
        ("resource_type", "net_type", "id output_schema description transition_reason module_contract is_developer_accessible status deletion_policy resource_version"),
        ("provider", "aws", "id provider_type source version_constraint description configuration deletion_policy"),
        ("module_catalogue_entry", "net", "id resource_type display_name description tags status transition_reason deletion_reason uuid resource_version"),
        ("module_version", "v1", version),
        ("module_version", "rc", version),
        ("stable_module_version_successor", "stable", "module_id prerelease_version_id expected_prerelease_resource_version reason definition id stable_version_uuid prerelease_version_uuid"),
        ("module_version_lifecycle_transaction", "promote", "transaction id versions_json"),
    ]
    .map(|(kind, name, attributes)| (kind, name, attributes.split(' ').map(|key| (key, owner.attribute(name, key))).collect()));
    adopt_upstream_state(&w, &resources);
    w.config(&config).tf("plan -refresh=false -detailed-exitcode").succeeded();
    w.apply().says("0 added, 0 changed, 0 destroyed");
    assert_eq!(w.attribute("stable", "stable_version"), "1.1.0");

    w.write(
        "terraform.tfstate",
        &w.read("terraform.tfstate")
            .replace("\"schema_version\": 0", "\"schema_version\": 9")
            .replace("\"schema_version\":0", "\"schema_version\":9"),
    );
    w.plan_fails("newer provider");
}

fn a_test_or_a_scratch_workspace_spares_the_real_module(w: Workspace) {
    w.config(&[&released()]).apply();
    let (scratch, events) = (w.colleague("scratch"), w.event_count());
    scratch.config(&[&released()]).write("main.tftest.hcl", "run \"apply\" {}\n");
    scratch.tf("test").succeeded().says("1 passed");
    scratch.apply();
    scratch.tf("destroy -auto-approve").succeeded().omits("will be archived");
    assert_eq!(w.event_count(), events);
    w.plan_is_empty().omits("Warning");

    w.tf("plan -destroy").succeeded().says("Module net will be archived");
    w.sh("octl update module-catalogue-status net --action archive --reason Oops --expected-version 2").succeeded();
    w.plan_is_empty().says("Module net is archived");
}

fn what_history_needs_fails_at_plan(w: Workspace) {
    let needed = r#"
resource "po_provider" "aws" {
  provider_type = "aws"
  id = "main"
  source = "hashicorp/aws"
  version_constraint = "~> 6.0"
}
resource "po_resource_type" "dns" {
  id = "dns"
  output_schema = "{}"
}"#;
    let definition = r#"merge(local.definition, { provider_mapping = { aws = "aws.${po_provider.aws.id}" }, dependencies = { zone = { type = po_resource_type.dns.id } } })"#;
    w.config(&[needed, &released().replace("local.definition", definition)]).apply();
    w.tf("plan -destroy")
        .failed("module provider aws.main cannot be deleted: net 1.0.0 refers to it")
        .says("resource type dns cannot be deleted: net 1.0.0 refers to it");
}
