//! The SemVer check on a working tree, before there is a tag.

use serde::Serialize;

use super::{KnownModule, Options, Publisher, Surface, Tag, TagReader, VersionChecker, Waivers};
use crate::domain::catalogue::CatalogueFilter;
use crate::domain::packages::normalised;
use crate::domain::versions::address::GitAddress;
use crate::domain::versions::{Version, lifecycle};
use crate::domain::{SemVer, Slug};
use crate::error::{Code, Error, Result};
use crate::source::{Changes, Directory, Interface};

#[derive(Serialize)]
pub struct Check {
    pub module_id: Slug,
    pub changes: Option<Changes>,
    /// The smallest valid number that is still free.
    pub next_version: SemVer,
    /// Whether the intended number was published with other files.
    #[serde(skip)]
    is_taken: bool,
}

impl Publisher<'_> {
    /// What is missing is empty, as it is in git.
    fn working_directory(&self, path: &str) -> Result<Directory> {
        let dir = self.origin.repository.dir.join(path);
        if dir.is_dir() { Directory::load(&dir) } else { Ok(Directory::default()) }
    }

    /// Reads the directory that releasing `tag` would read.
    pub async fn check_tag(&self, tag: &Tag, options: &Options) -> Result<Check> {
        let path = self.origin.locate(tag, |path| Ok(!self.working_directory(path)?.is_empty()))?;
        let mut check = self.check(&tag.slug, &path, Some(&tag.number), options).await?;
        let published = Error::optional(
            self.orchestrator.version(&(&tag.slug).into(), &(&tag.number).into()).await,
        )?;
        if let Some(commit) = published.map(|it| it.version.source_revision) {
            let repository = self.origin.repository;
            check.is_taken =
                !repository.has_commit(&commit) || repository.has_changed_since(&commit, &path)?;
        }
        Ok(check)
    }

    pub async fn check_module(&self, module: &str, options: &Options) -> Result<Check> {
        let mut tag = TagReader { module: Some(module), pattern: None }.read("0.0.0")?;
        let published = self.published_place(&tag.slug).await?;
        tag.parts.directory = published.map(|(path, _)| path);
        tag.may_be_top = !self.working_directory("")?.is_empty();
        self.check_tag(&tag, options).await
    }

    /// Each module from this repository whose files are not those of its latest Default. One that
    /// cannot be read hides no other: it fails the verdict that comes with them.
    pub async fn check_changed(&self, options: &Options) -> Result<(Vec<Check>, Result<()>)> {
        let (mut checks, mut unread, mut is_any_ours) = (Vec::new(), Vec::new(), false);
        for entry in
            self.orchestrator.catalogue(CatalogueFilter { include_archived: false }).await?
        {
            let Some((path, latest)) = self.published_place(&entry.slug).await? else { continue };
            is_any_ours = true;
            // A local child may lie outside the module's directory.
            let check = match self.check(&entry.slug, &path, None, options).await {
                Err(error) if error.code == Code::InvalidInput => {
                    let is_gone = self.working_directory(&path).is_ok_and(|it| it.is_empty());
                    let error = if is_gone {
                        error.hint(
                            "If it is retired, archive it. If it has moved, check it with \
                             --module and --path.",
                        )
                    } else {
                        error
                    };
                    unread.push(error.at(&entry.slug).sentences());
                    continue;
                }
                check => check?,
            };
            let has_findings = check.changes.as_ref().is_some_and(|it| !it.findings.is_empty());
            if has_findings
                || self.origin.repository.has_changed_since(&latest.source_revision, &path)?
            {
                checks.push(check);
            }
        }
        if !is_any_ours {
            return Err(Error::invalid(
                "no module in the catalogue has a Default from this repository",
            )
            .hint("Check --url and the store, or name a module with --module."));
        }
        Ok((
            checks,
            if unread.is_empty() { Ok(()) } else { Err(Error::invalid(unread.join("\n"))) },
        ))
    }

    /// The latest Default with its directory, if that is from this repository.
    async fn published_place(&self, module: &Slug) -> Result<Option<(String, Version)>> {
        let state = Error::optional(self.orchestrator.module_state(&module.into()).await)?;
        let Some(latest) = state.and_then(|state| state.latest_default) else { return Ok(None) };
        let source = self.orchestrator.definition_of(&latest).await?.content.module_source;
        let is_ours = |git: &GitAddress<'_>| {
            self.origin.repository.has_commit(&latest.source_revision)
                || self.origin.is_at(git) == Some(true)
        };
        let git = GitAddress::parse(&source).filter(is_ours);
        Ok(git
            .and_then(|git| Some((normalised("", git.subdirectory.unwrap_or_default())?, latest))))
    }

    /// Against what a release under the `intended` number would be compared with.
    async fn check(
        &self,
        slug: &Slug,
        path: &str,
        intended: Option<&SemVer>,
        options: &Options,
    ) -> Result<Check> {
        let interface = Interface::read(&|path| self.working_directory(path), path)?;
        let module = KnownModule::load(self.orchestrator, slug).await?;
        let module = module.map_or_else(|| KnownModule::empty(slug, slug), Ok)?;
        let published = module.simulation.clone();
        let mut checker = VersionChecker::new(self.orchestrator, module, Surface::CommandLine);
        let since = match intended {
            Some(number)
                if options.backport
                    || lifecycle::check_above_floor(published.state(), number).is_ok() =>
            {
                checker.baseline(number)
            }
            _ => published.state().floor().cloned(),
        };
        let changes = match since {
            Some(since) => checker.changes_since(since, self.origin.repository, &interface).await?,
            None => None,
        };
        let mut next = changes
            .as_ref()
            .map_or(SemVer::new(0, 1, 0), |it| options.waivers.apply_to(it).smallest_next());
        while published.version(&next).is_some() {
            next = Changes::none(next).smallest_next();
        }
        Ok(Check { module_id: slug.clone(), changes, next_version: next, is_taken: false })
    }
}

impl Check {
    pub fn allow(&self, number: &SemVer, waivers: &Waivers) -> Result<()> {
        if self.is_taken {
            return Err(Error::invalid(format!(
                "{} {number} is published already, with other files",
                self.module_id
            ))
            .hint(format!("Use {}.", self.next_version)));
        }
        if self.changes.as_ref().is_none_or(|changes| waivers.apply_to(changes).allow(number)) {
            return Ok(());
        }
        Err(Error::invalid(format!("{number} is too small a step"))
            .hint(format!("Use {}.", self.next_version)))
    }
}
