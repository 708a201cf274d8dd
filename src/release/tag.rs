//! From a tag to the module that it releases.

use itertools::Itertools;

use crate::domain::tags::{TagName, TagPattern};
use crate::domain::{SemVer, Slug, naming};
use crate::error::{Error, Result};
use crate::source::Repository;

#[derive(Clone, Debug)]
pub struct Tag {
    pub name: String,
    /// As the repository spells it.
    pub module: String,
    pub slug: Slug,
    pub number: SemVer,
    pub parts: TagName,
    /// Whether the module may be the whole repository.
    pub may_be_top: bool,
}

/// What the user says about a repository's tags.
#[derive(Clone, Copy, Default)]
pub struct TagReader<'a> {
    /// Names the module of plain tags, and renames that of any other.
    pub module: Option<&'a str>,
    pub pattern: Option<&'a TagPattern>,
}

impl TagReader<'_> {
    pub fn read(self, name: &str) -> Result<Tag> {
        let parts = TagName::parse(name, self.pattern).map_err(|problem| {
            Error::invalid(problem)
                .hint("Tag it like network/v1.8.0, or describe your tags with a tag pattern.")
        })?;
        let slug = self.module.or(parts.module.as_deref()).ok_or_else(|| {
            Error::invalid(format!("the tag {name} names no module")).hint("Give --module.")
        })?;
        Ok(Tag {
            name: name.into(),
            module: parts.module.as_deref().unwrap_or(slug).into(),
            slug: naming::slug(slug).map_err(Error::invalid)?,
            number: parts.number.clone(),
            may_be_top: self.module.is_some() && !parts.series[0].ends_with('/')
                || parts.module.is_none(),
            parts,
        })
    }

    /// The release tags by module and number, and why each other tag is none. With a module, only
    /// its own tags and plain ones.
    pub fn all(self, repository: &Repository) -> (Vec<Tag>, Vec<(String, Error)>) {
        let is_wanted = |tag: &Tag| naming::slug(&tag.module).as_ref() == Ok(&tag.slug);
        let (tags, mut left_out): (Vec<_>, Vec<_>) = repository
            .tags()
            .map(|name| self.read(name).map_err(|error| (name.to_owned(), error)))
            .partition_result();
        let mut tags: Vec<_> = tags.into_iter().filter(is_wanted).collect();
        tags.sort_by(|a, b| a.slug.cmp(&b.slug).then(a.number.precedence(&b.number)));

        let mut clear = Vec::new();
        for of_module in tags.chunk_by(|a, b| a.slug == b.slug) {
            let places = of_module
                .iter()
                .filter_map(|it| it.parts.directory.as_ref())
                .unique_by(|it| naming::slug(it));
            match places.collect_vec()[..] {
                [one, other, ..] => left_out.extend(of_module.iter().map(|tag| {
                    let error = Error::invalid(format!(
                        "the tags of {one} and of {other} would both be {}",
                        tag.slug
                    ))
                    .hint(
                        "Tell them apart with a tag pattern, such as modules/{module}/v{version}.",
                    );
                    (tag.name.clone(), error)
                })),
                _ => clear.extend_from_slice(of_module),
            }
        }
        (clear, left_out)
    }
}
