//! Reading Terraform configuration from disk and from git, and comparing two versions of it.

mod addresses;
mod changes;
mod declarations;
mod differences;
mod directory;
mod finding;
mod git;
mod interface;
mod json;
pub mod moves;
mod providers;
mod reach;
mod references;
mod rules;
mod types;
mod uses;

pub use changes::Changes;
pub use declarations::{Declaration, OutputValue, Variable};
pub use directory::{ConfigFile, Directory, GENERATED, ModuleCall, Readers, is_generated};
pub use finding::Finding;
pub use git::{ArchivedFile, LocalPackage, Repository, ScratchRepository};
pub use interface::Interface;
pub use rules::{Level, Rule};
