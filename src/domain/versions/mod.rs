//! Versions: what they hold, how they are published, and how their status changes.

pub mod address;
mod breaks;
mod comparison;
mod definition;
mod identification;
mod impact;
pub mod lifecycle;
mod module_state;
mod obstacles;
mod order;
mod publishing;
mod release_plan;
mod releases;
mod remote_source;
mod simulation;
mod status;
mod support;
mod transaction;
mod version;

pub use self::comparison::*;
pub use self::definition::*;
pub use self::identification::*;
pub use self::impact::*;
pub use self::lifecycle::*;
pub use self::module_state::*;
pub use self::obstacles::*;
pub use self::order::*;
pub use self::publishing::*;
pub use self::release_plan::*;
pub use self::releases::*;
pub use self::remote_source::*;
pub use self::simulation::*;
pub use self::status::*;
pub use self::support::*;
pub use self::transaction::*;
pub use self::version::*;
