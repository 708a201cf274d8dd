//! Whether git still holds what was published. It changes nothing.

use serde::Serialize;

use super::{Origin, Tag};
use crate::domain::versions::address::GitAddress;
use crate::domain::versions::{Detail, Version};
use crate::domain::{ModuleRef, Slug, naming};
use crate::error::Result;

#[derive(Serialize)]
pub struct Verification {
    pub module_id: Slug,
    pub semantic_version: String,
    /// False for a version that does not come from this repository.
    pub checked: bool,
    pub problems: Vec<String>,
}

impl Origin<'_> {
    /// Unless its module was `asked_for`, a version with no trace in this repository is taken to be another's.
    pub fn verify(
        &self,
        Detail { version, definition }: &Detail,
        asked_for: Option<&ModuleRef>,
    ) -> Result<Verification> {
        let mut verdict = Verification {
            module_id: version.module_slug.clone(),
            semantic_version: version.number().into(),
            checked: false,
            problems: Vec::new(),
        };
        let Some(git) = GitAddress::parse(&definition.content.module_source) else {
            return Ok(verdict);
        };
        let (repository, commit) = (self.repository, &version.source_revision);
        let (has_commit, tags) = (repository.has_commit(commit), self.tags_of(version));
        let own =
            self.address().ok().and_then(|address| Some(GitAddress::parse(&address)?.identity()));
        let has_own_tag = tags.iter().any(|tag| Tag::module_in(tag).is_some());
        verdict.checked = asked_for.is_some()
            || has_commit
            || has_own_tag
            || own.is_none_or(|own| own == git.identity());
        if !verdict.checked {
            return Ok(verdict);
        }

        for tag in tags {
            let now = repository.commit_of(tag).unwrap_or_else(|_| "no commit".into());
            verdict.problems.extend(
                (now != *commit).then(|| format!("the tag {tag} has moved from {commit} to {now}")),
            );
        }
        if !has_commit {
            verdict.problems.push(format!("the commit {commit} is missing"));
        } else if !version.artifact_digest.is_empty() {
            let digest = repository.digest(commit, git.subdirectory.unwrap_or_default())?;
            verdict.problems.extend((digest != version.artifact_digest).then(|| {
                format!(
                    "its files give {digest}, but it was published with {}",
                    version.artifact_digest
                )
            }));
        }
        Ok(verdict)
    }

    /// Plain tags count only for a module that has no tags of its own.
    fn tags_of(&self, version: &Version) -> Vec<&str> {
        let is_own = |tag: &str| {
            Tag::module_in(tag)
                .is_some_and(|module| naming::slug(module).as_ref() == Ok(&version.module_slug))
        };
        let has_own = self.repository.tags().any(is_own);
        let series = self
            .repository
            .tags()
            .filter(|tag| if has_own { is_own(tag) } else { Tag::module_in(tag).is_none() });
        series
            .filter(|tag| {
                naming::number(tag).is_some_and(|number| Some(number) == version.semantic_version)
            })
            .collect()
    }
}
