//! Who is calling, and what they may do.

mod caller;
mod claims;
mod grant;
mod permission;
mod token;
mod trust;

pub use self::caller::{Actor, Caller, Requirement};
pub use self::claims::{Claims, IssuerUrl, is_on_loopback};
pub use self::grant::{Grant, Scope};
pub use self::permission::{Permission, PermissionKind};
pub use self::token::{SignIn, SignInKind, Token};
pub use self::trust::{ClaimTemplate, Trust};
