//! Terraform and OpenTofu module releases as code.
//!
//! The product is the two programs below; the library exists so that they can share their code.
//! `ARCHITECTURE.md` has the map.

mod api;
mod backend;
mod cli;
mod client;
mod domain;
mod engine;
mod error;
mod estate;
mod export;
mod files;
mod format;
mod limits;
mod module_call;
mod orchestrator;
mod plugin;
mod provider;
mod release;
mod server;
mod source;
mod staging;
mod store;
#[cfg(any(test, fuzzing))]
mod testing;

use std::process::ExitCode;

#[cfg(fuzzing)]
pub use self::testing::fuzz;

/// Runs `terraform-provider-platform-orchestrator`.
pub fn run_provider() -> ExitCode {
    plugin::serve(domain::naming::PROVIDER_ADDRESS, provider::registry)
}

/// Runs `octl`.
pub fn run_octl() -> ExitCode {
    cli::main()
}
