//! Validated types and pure rules. Nothing here does I/O or reads a clock.

pub mod access;
pub mod audit;
mod bodies;
pub mod catalogue;
pub mod commands;
pub mod comparison;
pub mod conformance;
pub mod contract;
pub mod definition;
pub mod difference;
pub mod environment;
mod error;
pub mod export;
pub mod hcl;
pub mod input;
pub mod json;
pub mod lifecycle;
pub mod limits;
mod names;
pub mod naming;
pub mod overview;
pub mod page;
pub mod pin;
pub mod resolution;
mod semver;
pub mod source_address;
pub mod text;
pub mod usage;
pub mod version;
pub mod yaml;

pub use error::{Code, Error, Result};
pub use names::*;
pub use semver::SemVer;
