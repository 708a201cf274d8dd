//! Where versions run, and which ones may.

mod adoption;
mod bulk;
mod deployment;
mod environment;
mod fleet;
mod holdings;
mod origin;
pub mod pin;
mod registry;
mod resolution;
mod scan;
mod usage;

pub use self::adoption::*;
pub use self::bulk::*;
pub use self::deployment::*;
pub use self::environment::*;
pub use self::fleet::*;
pub use self::holdings::*;
pub use self::origin::*;
pub use self::pin::*;
pub use self::registry::*;
pub use self::resolution::*;
pub use self::scan::*;
pub use self::usage::*;
