//! `bump` and `sync`: the commands that change versions.

use super::impact::{WantedVersion, called_module, unread_calls};
use super::{checked_identifier, report};
use crate::cli::output::{self, printable};
use crate::cli::session::CliSession;
use crate::domain::versions::{Detail, Status};
use crate::domain::{GateLevel, Slug};
use crate::error::{Code, Error, Result};
use crate::estate::inventory::Inventory;
use crate::estate::inventory::impact::EstateImpact;
use crate::estate::inventory::sync::VersionChanges;
use crate::estate::manifest::rollout::RootGlob;
use crate::estate::{CallIdentity, Estate, Findings, Identifier, Root, Survey};

#[derive(clap::Args)]
pub struct Stage {
    /// Only for the roots at or below these paths from the top of the estate, as 'dev/*'. For a marker that is a rollout: repeat the command to widen it; without this, it is completed or abandoned
    #[arg(long, value_name = "GLOB", num_args = 1..)]
    only: Vec<RootGlob>,
    /// Show the changes, but write nothing
    #[arg(long)]
    dry_run: bool,
}

impl Stage {
    fn check(&self, roots: &[Root]) -> Result<()> {
        let is_idle = |glob: &&RootGlob| !roots.iter().any(|root| glob.matches(&root.name));
        let Some(idle) = self.only.iter().find(is_idle) else { return Ok(()) };
        let example = roots.first().map(|it| format!(", such as {}", it.name)).unwrap_or_default();
        Err(Error::invalid(format!("--only: no root matches {}", String::from(idle.clone())))
            .hint(format!("Quote the glob, and give paths from the top of the estate{example}.")))
    }

    fn conclude(
        &self,
        changes: &[String],
        is_all: bool,
        write: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        if changes.is_empty() {
            output::note(if is_all { "Up to date." } else { "Nothing was changed." });
            return Ok(());
        }
        if !self.dry_run {
            write()?;
        }
        output::data(&printable(&(changes.join("\n") + "\n")))?;
        if self.dry_run {
            output::note("This was a dry run: nothing was written.");
        }
        Ok(())
    }

    /// What could move has moved, even if this fails.
    fn carry_out(&self, planned: &VersionChanges<'_>, inventory: &Inventory<'_>) -> Result<()> {
        let warnings = [planned.warnings.clone(), unread_calls(inventory)].concat();
        let errors = [&planned.defective[..], &planned.unmoved].concat();
        self.conclude(&planned.changes, warnings.is_empty() && errors.is_empty(), || {
            planned.write()
        })?;
        report(Findings { errors, warnings, notices: Vec::new() }, "Move these by hand.")
    }
}

#[derive(clap::Args)]
pub struct Bump {
    #[command(flatten)]
    wanted: WantedVersion,
    #[command(flatten)]
    stage: Stage,
}

impl Bump {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let Survey { estate, roots, unread, .. } = Survey::of_everything(&output::progress())?;
        self.stage.check(&roots)?;
        let mut inventory = Inventory::of(&estate, &roots, &unread);
        if self.wanted.is_marker(&estate) {
            return self.move_marker(session, estate, inventory).await;
        }
        if self.wanted.name.parse::<Slug>().is_err() && !estate.manifest.entries.is_empty() {
            estate.manifest.entry(&self.wanted.name).map_err(Error::invalid)?;
        }
        let identifier = checked_identifier(session, &estate).await?;
        inventory.identify_for(&estate, &identifier, Some(&self.wanted.name)).await?;
        let (new, _) = self.wanted.find(&identifier, &estate, &inventory).await?;
        let mut findings = Findings::default();
        self.review(&identifier, &estate, &inventory, new.clone(), &mut findings).await?;
        report(findings, "Nothing was changed.")?;

        let mut planned =
            VersionChanges::new(estate, &identifier, &inventory, &self.stage.only).await?;
        planned.bump(&new.into())?;
        self.stage.carry_out(&planned, &inventory)
    }

    /// This works without a catalogue too.
    async fn move_marker(
        &self,
        session: &CliSession,
        mut estate: Estate,
        mut inventory: Inventory<'_>,
    ) -> Result<()> {
        let (marker, level) = (&self.wanted.name, estate.settings.level());
        let reference = estate.manifest.reference(marker, &self.wanted.version)?;
        let mut findings = Findings::default();
        let mut check = async || {
            let identifier = checked_identifier(session, &estate).await?;
            let source = estate.manifest.entries[marker].remote_at(&reference);
            match identifier.source(&estate, source.clone()).await? {
                CallIdentity::Unpublished(module) => {
                    findings.refuse(
                        level,
                        format!("{marker}: {module} at {reference} is not published"),
                    );
                }
                CallIdentity::Version(..) => {
                    inventory.identify(&estate, &identifier).await?;
                    if let Some(new) = identifier.published(&estate, source).await? {
                        self.review(&identifier, &estate, &inventory, new, &mut findings).await?;
                    }
                }
                _ => {}
            }
            Ok::<_, Error>(())
        };
        if level != GateLevel::Off {
            match check().await {
                Err(error) if estate.settings.can_do_without(&error) => findings
                    .notices
                    .push("No catalogue was asked, so the version was not checked.".into()),
                // A token of one environment cannot read a version. The gate still checks each root.
                Err(error) if error.code == Code::Forbidden => {
                    findings.notices.push(format!("the impact is not shown: {error}"));
                }
                checked => checked.or_else(|error| findings.tolerate(level, error))?,
            }
        }
        report(findings, "The manifest is as it was.")?;
        let change = estate.manifest.set(marker, &reference, &self.stage.only)?;
        self.stage.conclude(&Vec::from_iter(change), true, || estate.manifest.save())
    }

    async fn review(
        &self,
        identifier: &Identifier,
        estate: &Estate,
        inventory: &Inventory<'_>,
        new: Detail,
        findings: &mut Findings,
    ) -> Result<()> {
        let (name, only) = (&self.wanted.name, &self.stage.only);
        if new.version.lifecycle_status == Status::Defective {
            findings
                .refuse(estate.settings.level(), format!("{name}: {} is Defective", new.version));
        }
        let mut calls = self.wanted.calls(inventory);
        calls.retain(|it| {
            only.is_empty() || only.iter().any(|glob| glob.matches(&it.written.root.name))
        });
        match EstateImpact::of(&identifier.orchestrator, &calls, new, [name, ""]).await {
            Ok(impact) => findings.warnings.extend(impact.breaks.iter().map(ToString::to_string)),
            Err(error) if error.code == Code::InvalidInput => findings.notices.push(error.message),
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct SyncCommand {
    /// Only these modules or markers, and then every call of them [default: all]
    #[arg(value_name = "MODULE")]
    names: Vec<String>,
    #[command(flatten)]
    stage: Stage,
}

impl SyncCommand {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let Survey { estate, roots, unread, .. } = Survey::of_everything(&output::progress())?;
        self.stage.check(&roots)?;
        let identifier = checked_identifier(session, &estate).await?;
        let mut inventory = Inventory::of(&estate, &roots, &unread);
        inventory.identify(&estate, &identifier).await?;
        for name in self.names.iter().filter(|it| !estate.manifest.entries.contains_key(*it)) {
            called_module(name, &estate, &inventory)?;
        }
        let mut planned =
            VersionChanges::new(estate, &identifier, &inventory, &self.stage.only).await?;
        planned.sync(&self.names).await?;
        self.stage.carry_out(&planned, &inventory)
    }
}
