//! One catalogue for many: servers, tokens, PostgreSQL, and networks that fail.

mod faults;
mod races;
mod scopes;
mod serving;
