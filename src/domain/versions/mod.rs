//! Versions: what they hold, how they are published, and how their status changes.

pub mod address;
mod comparison;
mod definition;
pub mod lifecycle;
mod module_state;
mod obstacles;
mod publishing;
mod status;
mod transaction;
mod version;

pub use self::comparison::*;
pub use self::definition::*;
pub use self::lifecycle::*;
pub use self::module_state::*;
pub use self::obstacles::*;
pub use self::publishing::*;
pub use self::status::*;
pub use self::transaction::*;
pub use self::version::*;
