//! What the local clone says about a module's tags, and whether it can be trusted to.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ModuleReleasesResource;
use super::entry::ReleaseEntry;
use crate::domain::SemVer;
use crate::domain::versions::address::{GitAddress, is_commit_id};
use crate::domain::versions::{ModuleReleases, Version};
use crate::error::{Code, Error};
use crate::provider::context::Context;
use crate::provider::failure::{Failure, On, Outcome};
use crate::provider::tag_source::TagSource;
use crate::provider::values::*;
use crate::release::{Origin, TagFilter};
use crate::source::Repository;

pub struct LocalClone {
    pub source: TagSource,
    pub repository: Arc<Repository>,
}

impl LocalClone {
    /// `None` for a configuration without tags.
    pub async fn open(cx: &Context<'_>, config: &ModuleReleasesResource) -> Outcome<Option<Self>> {
        let Some(source) = config.tag_source().filter(|_| config.has_tags()) else {
            return Ok(None);
        };
        let repository = cx.reads()?.repository(&source.repo).await.on("repo")?;
        Ok(Some(Self { source, repository }))
    }

    /// The commit of each of the module's tags that is not published.
    pub fn unpublished_tags(&self, module: &ModuleReleases) -> BTreeMap<String, Text> {
        let (tags, _) = self.source.reader().all(&self.repository, &TagFilter::default());
        let published = module.by_number();
        let mut commits = BTreeMap::new();
        for tag in tags.into_iter().filter(|tag| !published.contains_key(&tag.number)) {
            if let Ok(commit) = self.repository.commit_of(&tag.name) {
                commits.insert(tag.name, text(commit));
            }
        }
        commits
    }

    /// The CLIs plan again when they apply, from the state that was reviewed.
    pub fn check_tags_are_as_reviewed(
        &self,
        prior: &ModuleReleasesResource,
        config: &ModuleReleasesResource,
    ) -> Outcome<()> {
        let Some(reviewed) = prior.unpublished_tags.as_ref_option() else { return Ok(()) };
        for tag in config.entries().filter_map(|(_, entry)| entry.tag()) {
            let Some(then) = reviewed.get(tag).and_then(TextExt::known) else { continue };
            let now = self.repository.commit_of(tag).on("versions")?;
            if now != then {
                let message =
                    format!("the tag {tag} has moved from {then} to {now} since it was last read");
                let error = Error::new(Code::StaleRevision, message);
                return Err(Failure::on(
                    "versions",
                    error.hint("Nothing was changed. Plan again, with a refresh."),
                ));
            }
        }
        Ok(())
    }

    /// Whether `version` came from a tag that the clone does not have. Unless the configuration
    /// says otherwise, a version from a commit is taken to have had one.
    pub fn lacks_tag_of(
        &self,
        version: &Version,
        config: &ModuleReleasesResource,
        prior: Option<&ModuleReleasesResource>,
    ) -> bool {
        let Some(number) = &version.semantic_version else { return false };
        let earlier_entry = prior.and_then(|prior| prior.entry(number));
        if let Some(entry) = config.entry(number).or(earlier_entry.filter(|it| it.tag().is_some()))
        {
            return entry.tag().is_some_and(|tag| !self.repository.has_tag(tag));
        }
        let is_its_tag = |tag: &str| {
            self.source.reader().read(tag).is_ok_and(|tag| tag.number == *number)
                && self
                    .repository
                    .commit_of(tag)
                    .is_ok_and(|commit| commit == version.source_revision)
        };
        let was_written = |entry: &ReleaseEntry| entry.get("module_source").is_value();
        is_commit_id(&version.source_revision)
            && !earlier_entry.is_some_and(was_written)
            && !self.repository.tags().any(is_its_tag)
    }

    /// A configuration that follows the highest tag names an old one when its clone is behind.
    pub fn check_is_current(
        &self,
        module: &ModuleReleases,
        default: &SemVer,
        config: &ModuleReleasesResource,
        prior: Option<&ModuleReleasesResource>,
    ) -> Outcome<()> {
        let is_lower = module.state.floor().is_some_and(|floor| floor.is_above(default));
        let Some(latest) = module.state.latest_default.as_ref().filter(|_| is_lower) else {
            return Ok(());
        };
        if !self.lacks_tag_of(latest, config, prior) || latest.is_republished() {
            return Ok(());
        }
        let message = format!(
            "default_version is {default}, but the latest Default is {latest}, and the clone in {} \
             has no tag for it. So the clone is stale, or that tag was deleted",
            self.source.repo
        );
        let hint = format!(
            "Nothing was changed. Run `git fetch --tags`, or tag its commit, {}. To go back on \
             purpose, run `octl rollback {}`.",
            latest.source_revision, latest.module_slug
        );
        Err(Failure::on("default_version", Error::new(Code::ReleaseRefused, message).hint(hint))
            .titled("Stale clone"))
    }

    /// The old and the new address, if `url` now names another repository.
    pub fn renamed_from(&self, prior: &ModuleReleasesResource) -> Outcome<Option<[String; 2]>> {
        let Some(Ok(old)) = prior.url.known().map(|url| self.address_of(Some(url))) else {
            return Ok(None);
        };
        let new = self.address_of(Some(&self.source.url)).on("url")?;
        Ok((identity(&old) != identity(&new)).then_some([old, new]))
    }

    /// Whether the clone's remote is `url`. `None` if it has no remote on another machine.
    pub fn is_cloned_from_url(&self) -> Option<bool> {
        let remote = self.address_of(None).ok().filter(|it| !it.starts_with("git::file:"))?;
        Some(identity(&remote) == identity(&self.address_of(Some(&self.source.url)).ok()?))
    }

    pub fn remote(&self) -> String {
        self.address_of(None).unwrap_or_default()
    }

    fn address_of(&self, url: Option<&str>) -> Result<String, Error> {
        Origin { repository: &self.repository, url, path: None }.address()
    }
}

fn identity(address: &str) -> Option<String> {
    Some(GitAddress::parse(address)?.identity())
}
