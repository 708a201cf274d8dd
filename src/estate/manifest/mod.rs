//! The estate's own files: the manifest with its markers, and `estate.toml`.

pub mod entry;
pub mod file;
pub mod json_members;
pub mod layout;
pub mod marker;
pub mod rollout;
pub mod settings;
