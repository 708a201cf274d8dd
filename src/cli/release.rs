//! `octl release`.

use std::path::PathBuf;

use super::body;
use super::output::{self, Show, printable};
use super::session::CliSession;
use crate::domain::catalogue::TypeInterface;
use crate::domain::{Reason, Slug};
use crate::error::{Error, Result};
use crate::release::backfill::Backfill;
use crate::release::{Check, Options, Origin, Publisher, ReleaseReport, Tag};
use crate::source::{Changes, Repository};

#[derive(clap::Args)]
pub struct ReleaseCommand {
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
    #[arg(long, value_name = "ID", default_value = TypeInterface::USUAL)]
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

impl ReleaseCommand {
    pub async fn run(self, session: &CliSession) -> Result<()> {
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
            if self.check { session.connect_existing()? } else { session.connect()? };
        let publisher = Publisher { orchestrator: &*orchestrator, origin: &origin };
        match tag {
            _ if self.check => {
                let check = publisher.check(self.module.as_deref(), tag.as_ref()).await?;
                session.show(&check)?;
                return tag.map_or(Ok(()), |tag| check.allow(&tag.number));
            }
            Some(tag) => session.show(&publisher.release(tag, &options).await?)?,
            None => {
                let progress = output::progress();
                let advance = move |total| progress("Releasing", total);
                let backfill =
                    publisher.backfill(self.module.as_deref(), &options, advance).await?;
                session.show(&backfill)?;
                if backfill.released.is_empty() {
                    return Err(Error::invalid("no tag could be released").hint(
                        "Tags look like network/v1.8.0, or v1.8.0 with --module. New modules need \
                         --create.",
                    ));
                }
            }
        }
        if self.dry_run {
            output::note("This was a dry run: nothing was written.");
        }
        Ok(())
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

impl Show for ReleaseReport {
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
