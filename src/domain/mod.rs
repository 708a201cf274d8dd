//! Validated types and pure rules. Nothing here does I/O or reads a clock.

pub mod access;
pub mod audit;
pub mod catalogue;
mod constraint;
mod decision;
pub mod environments;
pub mod evidence;
pub mod feed;
mod gate_level;
mod names;
pub mod naming;
pub mod overview;
pub mod packages;
pub mod page;
mod semver;
mod stored;
pub mod tags;
pub mod versions;
pub mod webhook;

pub use self::constraint::Constraint;
pub use self::decision::Decision;
pub use self::gate_level::GateLevel;
pub use self::names::{
    DisplayName, IdempotencyKey, ModuleGlob, ModuleRef, OrgId, ProviderName, Reason, Revision,
    Slug, TokenName, VersionRef, fingerprint,
};
pub use self::semver::SemVer;
pub use self::stored::{Loadable, Storable};
