mod catalogue_entry;
mod deployment;
mod environment;
mod environment_type;
mod module_provider;
mod module_releases;
mod module_version;
mod pin;
mod pin_bulk;
mod pin_note;
mod pin_target;
mod project;
mod receipt;
mod resource_type;
mod retention;
mod successor;
mod support_line;
mod transaction;

pub use catalogue_entry::CatalogueEntryResource;
pub use deployment::DeploymentResource;
pub use environment::EnvironmentResource;
pub use environment_type::EnvironmentTypeResource;
pub use module_provider::ModuleProviderResource;
pub use module_releases::ModuleReleasesResource;
pub use module_version::ModuleVersionResource;
pub use pin::PinResource;
pub use pin_bulk::PinBulkOperation;
pub use pin_note::PinNote;
pub use project::ProjectResource;
pub use resource_type::ResourceTypeResource;
pub use successor::StableSuccessor;
pub use support_line::SupportLineResource;
pub use transaction::LifecycleTransaction;

use std::fmt::Display;

use serde::Serialize;

use super::attributes::{Named, STRING, defaulted};
use super::failure::Outcome;
use super::report::listing;
use crate::error::{Code, Error};
use crate::format::difference;

/// Create reuses what exists and is equal. What exists and differs is refused, with the difference.
fn check_reusable<T: Serialize>(what: impl Display, existing: &T, configured: &T) -> Outcome<()> {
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

/// What a lookup `found`, provided that `configure` would change nothing about it.
fn reusable<T: Serialize + Clone>(
    what: String,
    found: Result<T, Error>,
    configure: impl FnOnce(&mut T),
) -> Outcome<Option<T>> {
    let Some(existing) = Error::optional(found)? else { return Ok(None) };
    let mut configured = existing.clone();
    configure(&mut configured);
    check_reusable(what, &existing, &configured).map(|()| Some(existing))
}

fn display_name() -> Named {
    defaulted("display_name", STRING, "Up to 60 characters. Defaults to `id`.")
}

fn import_id<T>(form: &str, parsed: Result<T, String>) -> Outcome<T> {
    Ok(parsed
        .map_err(|problem| Error::invalid(problem).hint(format!("The import id is {form}.")))?)
}
