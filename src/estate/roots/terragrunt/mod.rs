//! A Terragrunt unit's own source: as its files say, and as its cache shows.

mod cache;
mod config;

pub use self::cache::{UnitCache, extra_arguments};
pub use self::config::{UnitConfig, WrittenSource, marker_call};

pub const HOOKS: &str = include_str!("hooks.hcl");
