//! Whether git still holds what was published. And adding the packages that versions lack.

use itertools::Itertools;
use serde::Serialize;
use std::collections::HashMap;

use super::Origin;
use crate::domain::tags::{TagName, TagPattern};
use crate::domain::versions::address::GitAddress;
use crate::domain::versions::{Detail, RemoteSource, Version};
use crate::domain::{ModuleRef, SemVer, Slug, naming};
use crate::error::Result;
use crate::orchestrator::Orchestrator;
use crate::source::Repository;

#[derive(Serialize)]
pub struct Verification {
    pub module_id: Slug,
    pub semantic_version: String,
    /// False for a version that does not come from this repository.
    pub checked: bool,
    pub problems: Vec<String>,
    /// What became of its package, if it was to get one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upload: Option<String>,
}

impl Origin<'_> {
    /// Unless its module was `asked_for`, a version with no trace in this repository is taken to be another's.
    pub fn verify(
        &self,
        Detail { version, definition }: &Detail,
        asked_for: Option<&ModuleRef>,
        index: &TagIndex<'_>,
    ) -> Result<Verification> {
        let mut verdict = Verification {
            module_id: version.module_slug.clone(),
            semantic_version: version.number().into(),
            checked: false,
            problems: Vec::new(),
            upload: None,
        };
        let Some(git) = GitAddress::parse(&definition.content.module_source) else {
            return Ok(verdict);
        };
        let (repository, commit) = (self.repository, &version.source_revision);
        let (has_commit, tags) = (
            repository.has_commit(commit),
            index.tags_of(version, git.subdirectory.unwrap_or_default()),
        );
        let has_own_tag = !tags.is_empty() && index.has_own_tags(&version.module_slug);
        verdict.checked =
            asked_for.is_some() || has_commit || has_own_tag || self.is_at(&git) != Some(false);
        if !verdict.checked {
            return Ok(verdict);
        }

        let commit_of =
            |tag: &str| repository.commit_of(tag).unwrap_or_else(|_| "no commit".into());
        let (unmoved, others): (Vec<_>, Vec<_>) =
            tags.into_iter().partition(|tag| commit_of(tag) == *commit);
        for tag in others {
            let now = commit_of(tag);
            verdict.problems.push(match unmoved.first() {
                Some(own) => format!("it was published from the tag {own}, but the tag {tag} gives its number to {now}"),
                None => format!("the tag {tag} has moved from {commit} to {now}"),
            });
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

    /// For a version from git that has none. A tag that has moved does not matter: the files are
    /// those of the version's own commit. Returns what happened, in a few words.
    pub async fn upload_package(
        &self,
        orchestrator: &Orchestrator,
        detail: &Detail,
    ) -> Result<Option<String>> {
        let (version, source) = (&detail.version, &detail.definition.content.module_source);
        let place = RemoteSource::parse(source, None).filter(|place| !place.is_registry);
        let Some(place) = place.filter(|_| {
            version.package_id.is_none() && self.repository.has_commit(&version.source_revision)
        }) else {
            return Ok(None);
        };
        let package = match self.repository.package(&version.source_revision, &place.directory)? {
            Ok(package) => package,
            Err(why) => return Ok(Some(format!("it can have no package: {why}"))),
        };
        if package.package.check_fits(&detail.to_definition()).is_err() {
            return Ok(Some("no package was uploaded".into()));
        }
        orchestrator.upload_packages(&[&package], self.repository).await?;
        orchestrator.give_package(version, &package).await?;
        Ok(Some("its package was uploaded".into()))
    }
}

/// A repository's release tags by module, where plain tags have none, and by number.
pub struct TagIndex<'a>(HashMap<Option<Slug>, TagsByNumber<'a>>);

type TagsByNumber<'a> = HashMap<SemVer, Vec<(&'a str, TagName)>>;

impl<'a> TagIndex<'a> {
    pub fn of(repository: &'a Repository, pattern: Option<&TagPattern>) -> Self {
        let mut index = HashMap::<_, HashMap<_, Vec<_>>>::new();
        for tag in repository.tags() {
            if let Ok(name) = TagName::parse(tag, pattern)
                && let Ok(module) = name.module.as_deref().map(naming::slug).transpose()
            {
                index
                    .entry(module)
                    .or_default()
                    .entry(name.number.clone())
                    .or_default()
                    .push((tag, name));
            }
        }
        Self(index)
    }

    fn has_own_tags(&self, module: &Slug) -> bool {
        self.0.contains_key(&Some(module.clone()))
    }

    /// Plain tags count only for a module that has no tags of its own.
    fn tags_of(&self, version: &Version, directory: &str) -> Vec<&'a str> {
        let series = self.0.get(&Some(version.module_slug.clone())).or(self.0.get(&None));
        let found =
            series.zip(version.semantic_version.as_ref()).and_then(|(it, number)| it.get(number));
        // `aws/vpc/v1.0.0` and `gcp/vpc/v1.0.0` both end in the module's name.
        let names_it =
            |name: &TagName| name.directory.as_ref().is_some_and(|it| directory.ends_with(it));
        let best = found.into_iter().flatten().max_set_by_key(|(_, name)| names_it(name));
        best.into_iter().map(|(tag, _)| *tag).collect()
    }
}
