mod catalogue_entry;
mod module_provider;
mod module_version;
mod receipt;
mod resource_type;
mod retention;
mod successor;
mod transaction;

pub use catalogue_entry::CatalogueEntry;
pub use module_provider::ModuleProvider;
pub use module_version::ModuleVersion;
pub use resource_type::ResourceType;
pub use successor::StableSuccessor;
pub use transaction::LifecycleTransaction;

use std::fmt::Display;

use serde::Serialize;

use super::report::{Outcome, listing};
use crate::domain::{Code, Error, difference};

/// Create adopts what exists and is equal. What exists and differs is refused, with the difference.
fn check_adoptable<T: Serialize>(what: impl Display, existing: &T, configured: &T) -> Outcome<()> {
    let differences = difference::between(existing, configured);
    if differences.is_empty() {
        return Ok(());
    }
    let message = format!(
        "{what} already exists and differs (store -> configuration):{}",
        listing(&differences)
    );
    Err(Error::new(Code::AlreadyExists, message)
        .hint("Make the configuration match, import it to take it over, or choose another id.")
        .into())
}

fn import_id<T>(form: &str, parsed: Result<T, String>) -> Outcome<T> {
    Ok(parsed
        .map_err(|problem| Error::invalid(problem).hint(format!("The import id is {form}.")))?)
}
