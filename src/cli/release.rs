//! `octl release` and `octl verify`.

use std::path::PathBuf;

use serde::Serialize;

use super::body;
use super::output::{self, Show, printable};
use super::session::Session;
use crate::domain::version::VersionFilter;
use crate::domain::{Error, ModuleRef, Reason, Result, SemVer, Slug, VersionRef, naming};
use crate::release::backfill::Backfill;
use crate::release::verify::Verdict;
use crate::release::{Options, Origin, Publisher, Report, Tag};
use crate::source::{Changes, Directory, Interface, Repository};

#[derive(clap::Args)]
pub struct Release {
    /// Such as network/v1.8.0. With --check, the tag that is intended
    #[arg(required_unless_present_any = ["all", "check"])]
    tag: Option<String>,
    /// The git repository
    #[arg(long, value_name = "DIR", default_value = ".")]
    repo: PathBuf,
    /// The module's directory [default: modules/MODULE, or the top for a plain tag]
    #[arg(long, value_name = "SUBDIR")]
    path: Option<String>,
    /// Where consumers clone it [default: the remote's URL, without credentials]
    #[arg(long)]
    url: Option<String>,
    /// The module, for plain tags such as v1.2.3
    #[arg(long)]
    module: Option<String>,
    /// Make the catalogue entry if it is missing
    #[arg(long)]
    create: bool,
    /// The type for --create. If it is missing too, it is made without constraints
    #[arg(long, value_name = "ID", default_value = "terraform-module")]
    resource_type: Slug,
    /// The outputs to declare, as JSON or @FILE. A constrained type needs this
    #[arg(long, value_name = "JSON")]
    output_schema: Option<String>,
    /// Also make it the Default
    #[arg(long, requires = "reason")]
    promote: bool,
    /// Deprecate the Proposed version in its favour
    #[arg(long, requires = "reason")]
    supersede: bool,
    /// Accept too small a number, and say so in the release notes
    #[arg(long, requires = "reason")]
    allow_breaking: bool,
    /// Why; the history keeps it
    #[arg(long)]
    reason: Option<Reason>,
    /// Check everything, but write nothing
    #[arg(long)]
    dry_run: bool,
    /// Compare the working tree with the Default, and print the smallest valid next version
    #[arg(long, conflicts_with_all = ["all", "promote", "create"])]
    check: bool,
    /// Publish every tag in order, leaving the highest stable one as the Default
    #[arg(long, conflicts_with_all = ["tag", "promote"])]
    all: bool,
}

#[derive(Serialize)]
struct Check {
    changes: Option<Changes>,
    next_version: SemVer,
}

impl Release {
    pub async fn run(self, session: &Session) -> Result<()> {
        let repository = Repository::open(&self.repo)?;
        let origin = Origin {
            repository: &repository,
            url: self.url.as_deref(),
            path: self.path.as_deref(),
        };
        let tag =
            self.tag.as_deref().map(|tag| Tag::parse(tag, self.module.as_deref())).transpose()?;
        let options = Options {
            create_as: self.create.then(|| self.resource_type.clone()),
            output_schema: self
                .output_schema
                .as_deref()
                .map(|source| body::load_json(source, "--output-schema"))
                .transpose()?,
            reason: self.reason.clone(),
            promote: self.promote,
            supersede: self.supersede,
            allow_breaking: self.allow_breaking,
            dry_run: self.dry_run,
        };
        // Against a new, empty store, every check would pass.
        let orchestrator =
            if self.check { session.connect_existing()?.0 } else { session.connect()? };
        let publisher = Publisher { orchestrator: &*orchestrator, origin: &origin };
        match tag {
            _ if self.check => return self.check_working_tree(session, &publisher, tag).await,
            Some(tag) => session.show(&publisher.release(tag, &options).await?)?,
            None => {
                let progress = output::progress("Releasing", 0);
                let advance = |total| {
                    progress.set_length(total as u64);
                    progress.inc(1);
                };
                let backfill =
                    publisher.backfill(self.module.as_deref(), &options, advance).await?;
                drop(progress);
                session.show(&backfill)?;
                if backfill.released.is_empty() {
                    return Err(Error::invalid("no tag could be released").hint("Tags look like network/v1.8.0, or v1.8.0 with --module. New modules need --create."));
                }
            }
        }
        if self.dry_run {
            output::note("This was a dry run: nothing was written.");
        }
        Ok(())
    }

    async fn check_working_tree(
        &self,
        session: &Session,
        publisher: &Publisher<'_>,
        intended: Option<Tag>,
    ) -> Result<()> {
        let name = self
            .module
            .as_deref()
            .or(intended.as_ref().map(|tag| &*tag.module))
            .ok_or_else(|| Error::invalid("--check needs --module"))?;
        let module = ModuleRef::from(&naming::slug(name).map_err(Error::invalid)?);
        let (top, path) = (&publisher.origin.repository.dir, publisher.origin.path_of(name)?);
        let path = if self.path.is_none()
            && !top.join("modules").join(name).is_dir()
            && !Directory::load(top)?.is_empty()
        {
            ""
        } else {
            &path
        };
        let interface = Interface::read(&|path| Directory::load(&top.join(path)), path)?;

        let changes = match Error::optional(publisher.orchestrator.entry(&module).await)? {
            Some(entry) => publisher.changes(&entry, &interface).await?,
            None => None,
        };
        let mut next_version =
            changes.as_ref().map_or(SemVer::new(0, 1, 0), Changes::smallest_next);
        while Error::optional(
            publisher.orchestrator.version(&module, &(&next_version).into()).await,
        )?
        .is_some()
        {
            next_version = Changes { since: next_version, findings: Vec::new() }.smallest_next();
        }
        let too_small = intended
            .filter(|tag| changes.as_ref().is_some_and(|changes| !changes.allow(&tag.number)));
        session.show(&Check { changes, next_version })?;
        too_small.map_or(Ok(()), |tag| {
            Err(Error::invalid(format!("{} is too small a step", tag.number))
                .hint("Use the version above."))
        })
    }
}

fn findings(changes: Option<&Changes>) -> String {
    changes
        .iter()
        .flat_map(|changes| &changes.findings)
        .map(|finding| format!("  {finding}\n"))
        .collect()
}

impl Show for Check {
    fn for_people(&self) -> String {
        let heading = self
            .changes
            .as_ref()
            .map_or("There is no Default from git to compare with.".into(), |changes| {
                format!("Findings since {}: {}", changes.since, changes.findings.len())
            });
        printable(&format!(
            "{heading}\n{}Smallest valid next version: {}\n",
            findings(self.changes.as_ref()),
            self.next_version
        ))
    }
}

impl Show for Report {
    fn for_people(&self) -> String {
        let done = match (&self.steps[..], &self.version) {
            ([], Some(version)) => format!(
                "nothing to do, as {version} is published and {}",
                version.lifecycle_status.title()
            ),
            (steps, _) => steps.join("; "),
        };
        printable(&format!("{}: {done}\n{}", self.tag, findings(self.changes.as_ref())))
    }
}

impl Show for Backfill {
    fn for_people(&self) -> String {
        let released = self.released.iter().filter(|report| !report.steps.is_empty());
        let skipped: String = self
            .skipped
            .iter()
            .map(|skipped| format!("{}: skipped, because {}\n", skipped.tag, skipped.reason))
            .collect();
        let (new, lines) =
            (released.clone().count(), released.map(Show::for_people).collect::<String>());
        format!(
            "{lines}{}{new} released, {} already there, {} skipped.\n",
            printable(&skipped),
            self.released.len() - new,
            self.skipped.len()
        )
    }
}

#[derive(clap::Args)]
pub struct Verify {
    module: Option<ModuleRef>,
    version: Option<VersionRef>,
    /// The git repository
    #[arg(long, value_name = "DIR", default_value = ".")]
    repo: PathBuf,
}

super::tables::row!(Verdict, it =>
    Module: it.module_id,
    Version: it.semantic_version,
    Result: match (it.checked, it.problems.is_empty()) {
        (false, _) => "not from this repository".into(),
        (true, true) => "ok".into(),
        (true, false) => it.problems.join("; "),
    },
);

impl Verify {
    pub async fn run(self, session: &Session) -> Result<()> {
        let (repository, (orchestrator, _)) =
            (Repository::open(&self.repo)?, session.connect_existing()?);
        let mut details = Vec::new();
        match (&self.module, &self.version) {
            (Some(module), Some(version)) => {
                details.push(orchestrator.version(module, version).await?)
            }
            (Some(module), None) => {
                details = orchestrator.all_versions(module, VersionFilter::ALL).await?
            }
            (None, _) => {
                for entry in orchestrator.catalogue(true).await? {
                    details.extend(
                        orchestrator
                            .all_versions(&(&entry.slug).into(), VersionFilter::ALL)
                            .await?,
                    );
                }
            }
        }
        let (origin, progress) = (
            Origin { repository: &repository, url: None, path: None },
            output::progress("Verifying", details.len()),
        );
        let verdicts = progress
            .wrap_iter(details.iter())
            .map(|detail| origin.verify(detail, self.module.is_some()))
            .collect::<Result<Vec<_>>>()?;
        session.show(&verdicts)?;
        match verdicts.iter().filter(|verdict| !verdict.problems.is_empty()).count() {
            0 => Ok(()),
            count => Err(Error::invalid(format!("git no longer matches {count} of the versions"))
                .hint("Fetch everything and look again. If a tag has moved, move it back.")),
        }
    }
}
