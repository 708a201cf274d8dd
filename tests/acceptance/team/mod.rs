//! One catalogue for many: servers, tokens, PostgreSQL, and networks that fail.

mod network;
mod races;
mod scopes;
mod serving;
