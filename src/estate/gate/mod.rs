//! The gate, which asks the catalogue what a root may run, and the records of what it ran.

pub mod catalogue_gate;
pub mod coverage;
pub mod gated_call;
pub mod identify;
pub mod ownership;
pub mod record;
pub mod report;
