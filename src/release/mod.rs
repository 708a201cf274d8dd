//! Releases straight from git: a tag becomes a definition, checked against what came before.

pub mod backfill;
mod candidate;
mod check;
mod publisher;
mod semver_check;
pub mod verify;

pub use candidate::{Origin, TaggedModule};
pub use check::Check;
pub use publisher::{Options, Publisher, ReleaseReport};
pub use semver_check::check_step;

use crate::domain::{SemVer, Slug, naming};
use crate::error::{Error, Result};
use crate::source::Repository;
use itertools::Itertools;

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

    /// The release tags by module and number, and why each other tag is none. With `module`, only
    /// its tags and plain ones.
    pub fn all<'a>(
        repository: &'a Repository,
        module: Option<&str>,
    ) -> (Vec<Self>, Vec<(&'a str, Error)>) {
        let is_wanted = |name: &&str| {
            module
                .zip(Self::module_in(name))
                .is_none_or(|(wanted, found)| naming::slug(wanted) == naming::slug(found))
        };
        let (mut tags, left_out): (Vec<_>, _) = (repository.tags().filter(is_wanted))
            .map(|name| Self::parse(name, module).map_err(|error| (name, error)))
            .partition_result();
        tags.sort_by(|a, b| a.slug.cmp(&b.slug).then(a.number.precedence(&b.number)));
        (tags, left_out)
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
