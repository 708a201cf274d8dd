//! What only tests use: the shared suite, fuzz targets, helpers, and the generators of `docs/`.

#[cfg(test)]
mod architecture;
#[cfg(test)]
mod docs;
pub mod fuzz;
#[cfg(test)]
mod helpers;
#[cfg(test)]
pub mod suite;

#[cfg(test)]
pub use self::helpers::*;
