//! Where versions run, and which ones may.

mod adoption;
mod bulk;
mod environment;
mod fleet;
pub mod pin;
mod registry;
mod resolution;
mod usage;

pub use self::adoption::*;
pub use self::bulk::*;
pub use self::environment::*;
pub use self::fleet::*;
pub use self::pin::*;
pub use self::registry::*;
pub use self::resolution::*;
pub use self::usage::*;
