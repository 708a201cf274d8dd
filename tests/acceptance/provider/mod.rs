mod backend;
mod catalogue;
mod examples;
mod install;
mod ownership;
mod pins;
mod plugin;
mod receipts;
mod recovery;
mod versions;

/// A module and an unconstrained type, both called `id`.
pub fn module(id: &str) -> String {
    format!(
        r#"
resource "po_resource_type" "{id}_type" {{
  id = "{id}"
  output_schema = "{{}}"
  deletion_policy = "retain"
}}
resource "po_module_catalogue_entry" "{id}" {{
  id = "{id}"
  resource_type = po_resource_type.{id}_type.id
}}"#
    )
}

/// A version of the module whose id is the expression `of`, which also orders it after that.
pub fn version(name: &str, of: &str, number: &str, more: &str) -> String {
    format!(
        r#"
resource "po_module_version" "{name}" {{
  module_id = {of}
  semantic_version = "{number}"
  definition = jsonencode(local.definition)
  {more}
}}"#
    )
}

pub const NET: &str = "po_module_catalogue_entry.net.id";
pub const AFTER_V1: &str = "po_module_version.v1.module_id";

pub fn status(status: &str, reason: &str) -> String {
    format!("lifecycle_status = \"{status}\"\n  transition_reason = \"{reason}\"")
}

/// Module `net` with 1.0.0 as its Default.
pub fn released() -> String {
    module("net") + &version("v1", NET, "1.0.0", &status("default", "first"))
}

/// One transition, as an object. `version` and `revision` are expressions.
pub fn step(action: &str, module: &str, version: &str, revision: &str) -> String {
    format!(
        r#"{{ module_id = "{module}", module_version_id = {version}, action = "{action}", expected_resource_version = {revision}, reason = "to {action}" }}"#
    )
}

pub fn transaction(name: &str, steps: &[&str]) -> String {
    format!(
        "\nresource \"po_module_version_lifecycle_transaction\" \"{name}\" {{\n  transitions = [{}]\n}}",
        steps.join(", ")
    )
}

/// The same in upstream's spelling.
pub fn json_transaction(name: &str, steps: &[&str]) -> String {
    transaction(name, steps)
        .replace("transitions = [", "transaction = jsonencode({ transitions = [")
        .replace("]\n}", "] })\n}")
}

/// Graduates 1.1.0-rc.1 of `net` to 1.1.0. Both arguments are expressions.
pub fn successor(prerelease: &str, revision: &str) -> String {
    format!(
        r#"
resource "po_stable_module_version_successor" "stable" {{
  module_id = "net"
  prerelease_version_id = {prerelease}
  expected_prerelease_resource_version = {revision}
  reason = "accepted"
  definition = jsonencode(merge(local.definition, {{ semantic_version = "1.1.0" }}))
}}"#
    )
}

pub const STABLE: &str = "po_stable_module_version_successor.stable.stable_version_uuid";

/// A data source on a version of `net`.
pub fn live(name: &str, version: &str) -> String {
    format!(
        "\ndata \"po_module_version\" \"{name}\" {{\n  module_id = \"net\"\n  id = {version}\n}}"
    )
}

/// From nothing to 1.1.0 as Default, by way of a candidate, with every revision read live.
pub fn live_release() -> String {
    [
        released(),
        version("rc", AFTER_V1, "1.1.0-rc.1", ""),
        live("live_rc", "po_module_version.rc.id"),
        successor(
            "data.po_module_version.live_rc.id",
            "data.po_module_version.live_rc.resource_version",
        ),
        live("live_stable", STABLE),
        json_transaction(
            "promote",
            &[&step(
                "promote",
                "net",
                STABLE,
                "data.po_module_version.live_stable.resource_version",
            )],
        ),
    ]
    .concat()
}

/// `terraform_data.late.output` is `value`, but unknown in any plan where `round` has changed.
pub fn late(value: &str) -> String {
    format!(
        "\nresource \"terraform_data\" \"late\" {{\n  input = {value}\n  triggers_replace = \"round 1\"\n}}"
    )
}
