//! Reading root modules: what each one calls, as it is written, installed or planned.

pub mod arguments;
pub mod calls;
pub mod choice;
mod clone;
pub mod discovery;
pub mod env_file;
pub mod environment;
pub mod installed;
pub mod loaded;
pub mod overrides;
pub mod paths;
pub mod plan;
mod plan_file;
pub mod root;
pub mod skips;
mod state;
pub mod state_summary;
pub mod terraform;
pub mod terragrunt;
pub mod unit;
