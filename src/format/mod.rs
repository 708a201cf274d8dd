//! Readers and writers of file formats. They know no business rules.

pub mod difference;
pub mod dotenv;
pub mod gzip;
pub mod hcl;
pub mod input;
pub mod invisible;
pub mod json;
pub mod prose;
pub mod yaml;
