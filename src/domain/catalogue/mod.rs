//! What versions are published into: resource types, module providers and catalogue entries.

mod archiving;
pub mod conformance;
mod contract;
mod entries;
mod providers;
mod types;

pub use self::archiving::*;
pub use self::contract::*;
pub use self::entries::*;
pub use self::providers::*;
pub use self::types::*;
