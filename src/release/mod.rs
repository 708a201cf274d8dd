//! Releases straight from git: a tag becomes a definition, checked against what came before.

pub mod backfill;
mod candidate;
mod check;
mod publisher;
pub mod verify;

pub use candidate::{Origin, TaggedModule};
pub use check::Check;
pub use publisher::{Options, Publisher, ReleaseReport};

use crate::domain::{SemVer, Slug, naming};
use crate::error::{Error, Result};

/// What a tag such as `network/v1.8.0` names.
#[derive(Clone, Debug)]
pub struct Tag {
    pub name: String,
    /// As the repository spells it.
    pub module: String,
    pub slug: Slug,
    pub number: SemVer,
}

impl Tag {
    /// `module` is for plain tags such as `v1.2.3`, and otherwise renames the module.
    pub fn parse(name: &str, module: Option<&str>) -> Result<Self> {
        let number = naming::number(name).ok_or_else(|| {
            Error::invalid(format!("the tag {name:?} does not end in a semantic version"))
                .hint("Tag it like network/v1.8.0.")
        })?;
        let in_tag = Self::module_in(name);
        let slug = module.or(in_tag).ok_or_else(|| {
            Error::invalid(format!("the tag {name} names no module")).hint("Give --module.")
        })?;
        Ok(Self {
            name: name.into(),
            module: in_tag.unwrap_or(slug).into(),
            slug: naming::slug(slug).map_err(Error::invalid)?,
            number,
        })
    }

    fn is_plain(&self) -> bool {
        Self::module_in(&self.name).is_none()
    }

    fn module_in(name: &str) -> Option<&str> {
        name.rsplit('/').nth(1)
    }

    /// The part before the number, which all tags of one module share.
    fn series(name: &str) -> &str {
        name.rsplit_once('/').map_or("", |(series, _)| series)
    }
}
