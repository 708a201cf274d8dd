//! Whether a definition fits the resource type of its module.

use serde_json::{Value, json};

use super::catalogue::TypeInterface;
use super::contract::{Contract, Violation};
use super::definition::{Content, Dependency};
use super::{Code, Result};

pub fn check(interface: &TypeInterface, content: &Content) -> Result<()> {
    first_misfit(interface, content).map_err(|error| error.detail("resource_type", &interface.id))
}

fn first_misfit(interface: &TypeInterface, content: &Content) -> Result<()> {
    let id = &interface.id;
    if !interface.output_schema.is_empty() {
        let broken = match &content.output_schema {
            None => Some((Code::ModuleOutputDeclarationRequired, "required")),
            Some(declared) if *declared != interface.output_schema => {
                Some((Code::ModuleOutputContractMismatch, "equality"))
            }
            Some(_) => None,
        };
        if let Some((code, rule)) = broken {
            let hint = format!("Declare exactly the output_schema of resource type {id}.");
            return Err(Violation::new("/output_schema", rule).into_error(code).hint(hint));
        }
    }
    let Some(contract) = &interface.module_contract else { return Ok(()) };
    match Contract::compile(contract)?.violation(&as_seen_by_contract(content)) {
        None => Ok(()),
        Some(violation) => Err(violation
            .into_error(Code::ModuleResourceTypeNonconformant)
            .hint(format!("Make the definition meet the module_contract of resource type {id}."))),
    }
}

/// Spells out defaults, so that a contract can constrain them whether or not they were typed.
fn as_seen_by_contract(content: &Content) -> Value {
    let resource = |resource: &Dependency| {
        let mut view =
            json!({"type": resource.resource_type, "class": resource.class, "id": resource.id});
        if !resource.params.is_empty() {
            view["params"] = resource.params.clone().into();
        }
        view
    };
    let params = content.module_params.iter().map(|(name, param)| {
        let (kind, description) = (param.kind, &param.description);
        (name, json!({"type": kind, "is_optional": param.is_optional, "description": description}))
    });
    let dependencies = content.dependencies.iter().map(|(alias, item)| (alias, resource(item)));
    let coprovisioned = content.coprovisioned.iter().map(|item| {
        let mut view = resource(&item.resource);
        view["is_dependent_on_current"] = item.is_dependent_on_current.into();
        view["copy_dependents_from_current"] = item.copy_dependents_from_current.into();
        view
    });
    let mut view = json!({
        "module_inputs": content.module_inputs,
        "module_params": params.collect::<Value>(),
        "provider_mapping": content.provider_mapping,
        "dependencies": dependencies.collect::<Value>(),
        "coprovisioned": coprovisioned.collect::<Value>(),
    });
    if let Some(schema) = &content.output_schema {
        view["output_schema"] = schema.clone().into();
    }
    view
}
