//! A definition held against the resource type of its module.

use serde_json::{Value, json};

use super::{Content, Dependency};
use crate::domain::catalogue::{TypeInterface, conformance};
use crate::error::Result;

impl Content {
    pub fn check_fits(&self, interface: &TypeInterface) -> Result<()> {
        conformance::check(interface, self.output_schema.as_ref(), || as_seen_by_contract(self))
            .map_err(|error| error.detail("resource_type", &interface.id))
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
