//! The pages that only read.

mod activity;
mod adoption;
mod adoption_filter;
mod comparison;
mod definition;
mod documentation;
mod matrix;
mod module;
mod modules;
mod pin;
mod version;

pub use self::activity::show as activity;
pub use self::adoption::show as adoption;
pub use self::comparison::show as comparison;
pub use self::matrix::show as matrix;
pub use self::module::show as module;
pub use self::modules::show as modules;
pub use self::pin::show as pin;
pub use self::version::show as version;
