//! Reading root modules: what each one calls, as it is written, installed or planned.

pub mod calls;
pub mod choice;
pub mod discovery;
pub mod env_file;
pub mod environment;
pub mod installed;
pub mod overrides;
pub mod plan;
pub mod root;
pub mod siblings;
pub mod skips;
pub mod terraform;
pub mod terragrunt;
pub mod unit;
