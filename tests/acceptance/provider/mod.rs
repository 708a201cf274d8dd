mod backend;
mod catalogue;
mod examples;
mod going_back;
mod install;
mod months;
mod order;
mod ownership;
mod pins;
mod plugin;
mod query;
mod receipts;
mod recovery;
mod releases;
mod requests;
mod stories;
mod tags;
mod versions;

use crate::support::{Output, Sandbox};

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

/// A `for_each` over versions of `net`, from `number = status` pairs.
pub fn each_version(statuses: &[(&str, &str)], more: &str) -> String {
    let pairs: String =
        statuses.iter().map(|(number, status)| format!("\"{number}\" = \"{status}\"\n")).collect();
    format!(
        r#"
resource "po_module_version" "each" {{
  for_each = {{
{pairs}  }}
  module_id = {NET}
  semantic_version = each.key
  lifecycle_status = each.value
  transition_reason = "As declared"
  definition = jsonencode(local.definition)
  {more}
}}"#
    )
}

/// A `module_releases` of `net`. Each entry is a number, and maybe more arguments after a space.
pub fn releases(default: &str, entries: &[&str]) -> String {
    let entry = |entry: &&str| {
        let (number, more) = entry.split_once(' ').unwrap_or((entry, ""));
        format!("    \"{number}\" = {{ module_source_code = \"# {number}\", {more} }}\n")
    };
    let entries: String = entries.iter().map(entry).collect();
    let default = if default.is_empty() { "null".into() } else { format!("{default:?}") };
    format!(
        "\nresource \"po_module_releases\" \"net\" {{\n  module_id = \"net\"\n  \
         default_version = {default}\n  versions = {{\n{entries}  }}\n}}"
    )
}

/// The versions of `net` by number, as `number status`, on any backend.
pub fn statuses(sandbox: &Sandbox) -> String {
    let list = "octl get module-versions net --include-deprecated --include-defective -o json |
        jq -r '.[].version | .semantic_version + \" \" + .lifecycle_status' | sort -V | paste -sd,";
    sandbox.sh(list).succeeded().text().replace(',', ", ")
}

/// Somebody acts on a version of `net` with `octl`, as "oncall".
pub fn by_hand(sandbox: &Sandbox, number: &str, action: &str) -> Output {
    sandbox.sh(&format!(
        "revision=$(octl get module-version net {number} -o json | jq .version.resource_version)
         PO_ACTOR=oncall octl update module-version net {number} --action {action} --reason INC-7 --expected-version $revision"
    ))
}
