//! `scan` and `prune`: bringing the catalogue's picture of a repository up to date.

use itertools::Itertools;

use super::status::apply_pins;
use super::{checked_identifier, identifier};
use crate::cli::confirmation;
use crate::cli::output::{self, Show, printable};
use crate::cli::session::CliSession;
use crate::domain::environments::{DeleteOptions, NewScan};
use crate::domain::versions::Scan;
use crate::error::{Error, Result};
use crate::estate::inventory::Inventory;
use crate::estate::inventory::written::UnreadCall;
use crate::estate::{Estate, Survey, canonical};

#[derive(clap::Args)]
pub struct ScanCommand {
    /// The name of this repository in the catalogue [default: its remote, as host/path]
    #[arg(long, value_name = "NAME")]
    repository: Option<String>,
    /// Remove the scan of this repository, such as one that was renamed, and scan nothing
    #[arg(long, value_name = "NAME", conflicts_with = "repository")]
    forget: Option<String>,
}

#[derive(serde::Serialize)]
struct ScanReport {
    #[serde(flatten)]
    scan: Scan,
    calls: usize,
    calls_in_catalogue: usize,
    unread: Vec<UnreadCall>,
}

impl ScanCommand {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        if let Some(repository) = self.forget {
            return forget(session, repository).await;
        }
        let mut survey = Survey::of_everything(&output::progress())?;
        let repository = self.repository.unwrap_or_else(|| survey.estate.repository().into());
        if repository.is_empty() {
            return Err(Error::invalid("this directory has no git remote to name its scan after")
                .hint("Give --repository NAME, and the same name each time."));
        }
        if survey.roots.is_empty() && survey.unread.is_empty() {
            return Err(Error::invalid(format!(
                "{} has no root modules",
                survey.estate.dir.display()
            ))
            .hint("Nothing was changed. To remove its last scan, give --forget."));
        }
        let identifier = identifier(session)?;
        // An empty catalogue identifies these calls once it has their modules.
        if survey.estate.settings.catalogue.is_some() {
            identifier.check_catalogue(&survey.estate, true).await?;
        }
        if !survey.estate.manifest.entries.is_empty() {
            apply_pins(&mut survey, session).await?;
        }
        let estate = &survey.estate;
        let mut inventory = Inventory::of(estate, &survey.roots, &survey.unread);
        inventory.identify(estate, &identifier).await?;
        let new = inventory.to_scan(estate, &identifier, repository, survey.roots.len());
        session.show(&ScanReport {
            scan: identifier.orchestrator.record_scan(&new).await?,
            calls: inventory.calls.len(),
            calls_in_catalogue: inventory.calls.iter().filter(|it| it.module.is_some()).count(),
            unread: inventory.unread,
        })
    }
}

async fn forget(session: &CliSession, repository: String) -> Result<()> {
    let orchestrator = session.connect_existing()?;
    let scans = orchestrator.declarations(&Default::default()).await?.scans;
    if scans.iter().all(|it| it.repository != repository) {
        let names = scans.iter().map(|it| &it.repository).join(", ");
        return Err(Error::not_found("scan", &repository).hint(format!("There are: {names}.")));
    }
    output::note(format_args!("Forgetting the scan of {repository}."));
    orchestrator.record_scan(&NewScan { repository, roots: 0, sources: Vec::new() }).await.map(drop)
}

impl Show for ScanReport {
    fn for_people(&self) -> String {
        let Self { scan, calls, calls_in_catalogue, unread } = self;
        let lines = unread.iter().map(|it| format!("{}: unknown, as {}\n", it.site, it.problem));
        printable(&format!(
            "{}Scanned {}. Roots: {}. Calls: {calls}, of which {calls_in_catalogue} are of the \
             catalogue's modules. Not read: {}.\n",
            lines.unique().join(""),
            scan.repository,
            scan.roots,
            unread.len()
        ))
    }
}

#[derive(clap::Args)]
pub struct Prune {
    /// Do not ask. Needed without a terminal
    #[arg(short, long)]
    yes: bool,
    /// Only those that were destroyed, and not those whose root is gone
    #[arg(long)]
    destroyed: bool,
}

impl Prune {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let estate = Estate::or_repository(&canonical(".".as_ref())?)?;
        let orchestrator = checked_identifier(session, &estate).await?.orchestrator;
        let mut stale = estate.stale_environments(&orchestrator.environment_origins().await?);
        stale.retain(|it| it.is_destroyed || !self.destroyed);
        if stale.is_empty() {
            output::note("No environment of this estate is stale.");
            return Ok(());
        }
        let mut preview = "These environments will be deleted, with their pins:".to_owned();
        for it in &stale {
            preview += &match it.is_destroyed {
                true => format!("\n  {}, which was destroyed", it.environment),
                false => format!(
                    "\n  {}, whose root {} is not in this checkout. It was not destroyed, and what it runs will no longer be listed",
                    it.environment, it.root
                ),
            };
        }
        confirmation::ask(&preview, self.yes)?;
        for it in &stale {
            orchestrator.delete_environment(&it.name, DeleteOptions::default()).await?;
            output::data(&format!("Deleted {}.\n", it.environment))?;
        }
        Ok(())
    }
}
