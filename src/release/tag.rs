//! From a tag to the module that it releases.

use std::collections::HashSet;

use glob::Pattern;
use itertools::Itertools;

use crate::domain::tags::{self, TagName, TagPattern};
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

/// Which of a repository's tags are wanted.
#[derive(Default)]
pub struct TagFilter {
    /// The lowest number.
    pub since: Option<SemVer>,
    /// Git allows no wildcard in a tag, so a plain name matches only itself.
    pub exclude: Vec<Pattern>,
    /// Just these, whatever module their names give.
    pub only: Option<HashSet<String>>,
}

impl TagFilter {
    /// The patterns in `exclude` that match no tag, and so are probably mistakes.
    pub fn idle_patterns(&self, repository: &Repository) -> impl Iterator<Item = &Pattern> {
        self.exclude.iter().filter(|pattern| !repository.tags().any(|tag| pattern.matches(tag)))
    }

    fn wants(&self, number: &SemVer) -> bool {
        self.since.as_ref().is_none_or(|since| !since.is_above(number))
    }
}

pub struct LeftOutTag {
    pub name: String,
    pub problem: TagProblem,
    pub error: Error,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TagProblem {
    /// Nothing suggests that it is meant as a release.
    NoRelease,
    /// It looks like a release, but cannot be read as one.
    Unreadable,
    /// Another tag gives its number to another commit, and no higher release settles the matter.
    Conflict,
}

impl TagReader<'_> {
    pub fn read(self, name: &str) -> Result<Tag> {
        let parts =
            TagName::parse_preferring(name, self.pattern, self.module).map_err(|problem| {
                Error::invalid(problem)
                    .hint("Tag it like network/v1.8.0, or describe your tags with a tag pattern.")
            })?;
        let slug = self.module.or(parts.module.as_deref()).ok_or_else(|| {
            Error::invalid(format!("the tag {name} names no module"))
                .hint("Name the module that the plain tags release, with --module, or in Terraform `module`.")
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

    /// Without a pattern, `v1.1.0-dns` reads as a prerelease. That is wrong where it names a module.
    pub fn check_suffix(self, tag: &Tag, repository: &Repository) -> Result<()> {
        let suffix = tag.number.parts().pre.as_str();
        if suffix.is_empty() || self.pattern.is_some() || tag.parts.module.is_some() {
            return Ok(());
        }
        let commit = repository.commit_of(&tag.name)?;
        let holds_module =
            |path: &str| repository.directory(&commit, path).is_ok_and(|it| !it.is_empty());
        let own_suffix = format!("-{}", tag.module);
        let is_own = |other: &str| {
            other.ends_with(&own_suffix)
                && TagName::parse(other, None).is_ok_and(|it| it.module.is_none())
        };
        if holds_module(suffix)
            || holds_module(&format!("modules/{suffix}"))
            || repository.tags().any(is_own)
        {
            let message = format!(
                "the tag {} seems to end in a module's name, and not in a prerelease",
                tag.name
            );
            return Err(Error::invalid(message)
                .hint("Describe your tags with the tag pattern v{version}-{module}."));
        }
        Ok(())
    }

    /// The release tags by module and number, and why each other tag is none. With a module, only
    /// its own tags and plain ones.
    pub fn all(self, repository: &Repository, filter: &TagFilter) -> (Vec<Tag>, Vec<LeftOutTag>) {
        let (mut tags, mut unreadable, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        for name in repository.tags() {
            if filter.exclude.iter().any(|pattern| pattern.matches(name))
                || filter.only.as_ref().is_some_and(|only| !only.contains(name))
            {
                continue;
            }
            match self.read(name).and_then(|tag| self.check_suffix(&tag, repository).map(|()| tag))
            {
                Ok(tag)
                    if (filter.only.is_some() || self.is_for(&tag.module))
                        && filter.wants(&tag.number) =>
                {
                    tags.push(tag)
                }
                Ok(_) => {}
                Err(error) => unreadable.push((name, error)),
            }
        }
        let released: HashSet<_> =
            tags.iter().filter_map(|it| repository.commit_of(&it.name).ok()).collect();
        for (name, error) in unreadable {
            let is_number = TagName::parse(name, self.pattern).is_ok();
            // A tag such as `v1.2` that follows the latest release is only an alias.
            let is_alias =
                !is_number && repository.commit_of(name).is_ok_and(|it| released.contains(&it));
            let problem = match tags::rough_reading(name) {
                Some((_, number)) if !filter.wants(&number) => continue,
                Some((module, _)) if !is_alias && module.is_none_or(|it| self.is_for(it)) => {
                    TagProblem::Unreadable
                }
                _ => TagProblem::NoRelease,
            };
            left_out.push(LeftOutTag { name: name.into(), problem, error });
        }

        tags.sort_by(|a, b| (&a.slug, a.number.parts()).cmp(&(&b.slug, b.number.parts())));
        let mut clear = Vec::new();
        for of_module in tags.chunk_by(|a, b| a.slug == b.slug) {
            if let Err(error) = check_one_directory(of_module) {
                left_out.extend(leave_out(of_module, TagProblem::Unreadable, &error));
                continue;
            }
            let latest = of_module.iter().rfind(|tag| !tag.number.is_prerelease());
            for twins in of_module.chunk_by(|a, b| a.number == b.number) {
                // History cannot be retagged, so only a number that could become the Default stops a run.
                let is_old = latest.is_some_and(|latest| latest.number.is_above(&twins[0].number));
                let problem = if is_old { TagProblem::Unreadable } else { TagProblem::Conflict };
                match check_one_commit(twins, repository) {
                    Ok(()) => clear.extend(twins.last().cloned()),
                    Err(error) => left_out.extend(leave_out(twins, problem, &error)),
                }
            }
        }
        (clear, left_out)
    }

    fn is_for(self, module: &str) -> bool {
        self.module.is_none_or(|wanted| naming::slug(wanted) == naming::slug(module))
    }
}

fn leave_out(tags: &[Tag], problem: TagProblem, error: &Error) -> impl Iterator<Item = LeftOutTag> {
    tags.iter().map(move |tag| LeftOutTag { name: tag.name.clone(), problem, error: error.clone() })
}

fn check_one_directory(of_module: &[Tag]) -> Result<()> {
    let places = of_module.iter().filter_map(|tag| tag.parts.directory.as_ref());
    let Some((one, other)) = places.unique_by(|place| naming::slug(place)).next_tuple() else {
        return Ok(());
    };
    Err(Error::invalid(format!(
        "the tags of {one} and of {other} would both be {}",
        of_module[0].slug
    ))
    .hint("Tell them apart with a tag pattern, such as modules/{module}/v{version}."))
}

/// Of tags such as `2.2.0` and `v2.2.0`.
fn check_one_commit(twins: &[Tag], repository: &Repository) -> Result<()> {
    let mut distinct = twins.iter().unique_by(|tag| repository.commit_of(&tag.name).ok());
    let Some((one, other)) = distinct.next_tuple() else { return Ok(()) };
    let message = format!(
        "the tags {} and {} are both {} {}, at different commits",
        one.name, other.name, one.slug, one.number
    );
    Err(Error::invalid(message).hint("Delete one of them, or exclude it."))
}
