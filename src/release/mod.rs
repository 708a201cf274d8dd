//! Releases straight from git: a tag becomes a definition, checked against what came before.

pub mod backfill;
mod candidate;
mod checker;
mod mirror;
mod mirrored;
mod packaging;
mod published_code;
mod publisher;
mod tag;
pub mod verify;
mod waivers;
mod working_tree;

pub use candidate::{Origin, TaggedModule};
pub use checker::{CheckedVersion, KnownModule, VersionChecker, check_unmoved};
pub use mirror::Mirror;
pub use mirrored::publish_mirrored;
pub use packaging::add_package;
pub use publisher::{Options, Publisher, ReleaseReport};
pub use tag::{LeftOutTag, Tag, TagFilter, TagProblem, TagReader};
pub use waivers::{Surface, Waiver, Waivers};
pub use working_tree::Check;
