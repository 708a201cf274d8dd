//! Reading Terraform configuration from disk.

mod directory;
mod json;
mod references;

pub use directory::{Call, Directory, GENERATED, Readers, is_config_file, is_generated};
