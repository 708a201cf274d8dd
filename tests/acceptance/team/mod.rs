//! One catalogue for many: servers, tokens, PostgreSQL, and networks that fail.

mod network;
mod postgres;
mod races;
mod scopes;
mod serving;
mod webhooks;
