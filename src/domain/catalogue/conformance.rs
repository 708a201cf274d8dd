//! Whether a definition fits the resource type of its module.

use serde_json::Value;

use super::contract::{Contract, TOO_COSTLY, Violation};
use super::types::TypeInterface;
use crate::error::{Code, Error, Result};
use crate::format::json::Object;

/// `declared` is the definition's `output_schema`, and `definition` gives it as a contract sees it.
pub fn check(
    interface: &TypeInterface,
    declared: Option<&Object>,
    definition: impl FnOnce() -> Value,
) -> Result<()> {
    let id = &interface.id;
    if !interface.output_schema.is_empty() {
        let broken = match declared {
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
    match Contract::compile(contract)?.violation(&definition()) {
        None => Ok(()),
        Some(violation) if violation.rule == TOO_COSTLY => {
            let message = format!(
                "checking this definition against the contract of {id} would take too long"
            );
            Err(Error::new(Code::TooLarge, message)
                .hint("Shorten its longest strings and lists, or use simpler patterns."))
        }
        Some(violation) => Err(violation
            .into_error(Code::ModuleResourceTypeNonconformant)
            .hint(format!("Make the definition meet the module_contract of resource type {id}."))),
    }
}
