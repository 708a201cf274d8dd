//! The generated pages of `docs/`. `make docs` writes them, and the tests fail while they are stale.

mod links;
mod octl;
mod provider;
mod semver_rules;
