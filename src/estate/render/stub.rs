//! The module that stands in for a skipped call.
//!
//! It declares no variables: a declared input would be evaluated, and may come from another stub.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use serde_json::Value;

use crate::estate::roots::root::ResolvedCall;
use crate::estate::roots::terraform::calls_with_resources;
use crate::estate::{Findings, Root};
use crate::format::hcl::write::{Expression, block, is_identifier, quoted};
use crate::source::ModuleCall;

pub fn render(it: &ResolvedCall) -> String {
    let referenced = it.call().referenced_outputs().into_iter().filter(|name| is_identifier(name));
    let mut outputs: BTreeMap<_, _> =
        referenced.map(|name| (name, Expression::Literal(Value::Null))).collect();
    outputs.extend(it.stub_outputs.0.clone());
    let outputs = outputs
        .into_iter()
        .map(|(name, value)| format!("\n{}", block("output", &[&name], [("value", value)])));
    required_providers(it.call()) + &outputs.collect::<String>()
}

/// A call that passes providers needs a module that expects them, from the same source.
fn required_providers(call: ModuleCall<'_>) -> String {
    let mut providers = BTreeMap::<String, (String, Vec<String>)>::new();
    for (inner, outer) in
        call.argument("providers").into_iter().flat_map(|providers| providers.entries())
    {
        let local_name =
            |reference: &str| reference.split(['.', '[']).next().unwrap_or_default().to_owned();
        let outer = local_name(&outer.name());
        let implied = || {
            if outer == "terraform" {
                "terraform.io/builtin/terraform".into()
            } else {
                format!("hashicorp/{outer}")
            }
        };
        let (_, aliases) = providers.entry(local_name(&inner)).or_insert_with(|| {
            (call.directory.provider_source(&outer).unwrap_or_else(implied), Vec::new())
        });
        aliases.extend(inner.contains('.').then_some(inner));
    }
    if providers.is_empty() {
        return String::new();
    }
    let mut out = String::from("\nterraform {\n  required_providers {\n");
    for (name, (source, aliases)) in providers {
        let (source, aliases) = (quoted(&source), aliases.join(", "));
        _ = writeln!(
            out,
            "    {name} = {{\n      source                = {source}\n      configuration_aliases = [{aliases}]\n    }}"
        );
    }
    out + "  }\n}\n"
}

/// The CLIs fail on an `import` into a module that has no such resource.
pub fn check_imports(root: &Root, findings: &mut Findings) {
    let skipped: HashSet<_> = root.skipped().map(|it| &it.key).collect();
    let Some(directory) = root.directories.first() else { return };
    for (file, import) in directory.blocks("import") {
        let Some(to) = file.hcl.value_of(import, "to") else { continue };
        for key in calls_with_resources([&to.name()]) {
            if skipped.contains(&key) {
                findings.errors.push(format!(
                    "{}: this imports into module {key}, which is skipped. Remove one of the two.",
                    directory.place(file, import, "to")
                ));
            }
        }
    }
}
