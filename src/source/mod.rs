//! Reading Terraform configuration from disk and from git, and comparing two versions of it.

mod changes;
mod directory;
mod git;
mod interface;
mod json;
pub mod moves;
mod references;
mod types;

pub use changes::{Changes, Finding, Level};
pub use directory::{
    ConfigFile, Directory, GENERATED, ModuleCall, Readers, is_config_file, is_generated,
};
pub use git::Repository;
pub use interface::{Interface, normalised};
