//! `bump`, `sync` and `impact`: the commands about a marker's version.

use std::path::Path;

use super::generate::RootSelection;
use super::{checked_identifier, report};
use crate::cli::output::{self, Show, printable};
use crate::cli::session::CliSession;
use crate::domain::versions::Status;
use crate::domain::versions::address::is_commit_id;
use crate::domain::{GateLevel, tags};
use crate::error::{Code, Error, Result};
use crate::estate::impact::{CallBreak, EstateImpact};
use crate::estate::manifest::file::Manifest;
use crate::estate::manifest::rollout::RootGlob;
use crate::estate::{CallIdentity, Estate, Findings, Identifier, Root, canonical};

fn estate() -> Result<Estate> {
    Estate::enclosing(&canonical(Path::new("."))?)
}

fn all_roots(estate: &Estate) -> Result<Vec<Root>> {
    Ok(RootSelection { dir: estate.dir.clone(), all: true }.survey(None)?.roots)
}

/// Returns the line that describes the change, if there is one.
fn set(manifest: &mut Manifest, marker: &str, reference: &str) -> Option<String> {
    let old = manifest.entries[marker].clone();
    manifest.bump(marker, reference);
    match old.rollout {
        Some(rollout) if old.version == reference => {
            Some(format!("{marker}: the rollout of {} is abandoned\n", rollout.version))
        }
        _ => (old.version != reference)
            .then(|| format!("{marker}: {} -> {reference}\n", old.version)),
    }
}

fn save(manifest: &Manifest, changes: &str) -> Result<()> {
    if changes.is_empty() {
        output::note("Up to date.");
        return Ok(());
    }
    manifest.save()?;
    output::data(changes)
}

#[derive(clap::Args)]
pub struct Bump {
    marker: String,
    /// A git ref, or just the number of a tag like the present one
    version: String,
    /// Only for the roots at or below these paths from the manifest, as 'dev/*'. Repeat the command to widen it; without this, it is completed or abandoned
    #[arg(long, value_name = "GLOB", num_args = 1..)]
    only: Vec<RootGlob>,
}

impl Bump {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let (mut estate, marker) = (estate()?, &self.marker);
        let (reference, level) =
            (estate.manifest.reference(marker, &self.version)?, estate.settings.level());
        let mut roots = if level == GateLevel::Off && self.only.is_empty() {
            Vec::new()
        } else {
            all_roots(&estate)?
        };
        if let Some(idle) =
            self.only.iter().find(|glob| !roots.iter().any(|root| glob.matches(&root.name)))
        {
            let example =
                roots.first().map(|it| format!(", such as {}", it.name)).unwrap_or_default();
            return Err(Error::invalid(format!(
                "--only: no root matches {}",
                String::from(idle.clone())
            ))
            .hint(format!(
                "Quote the glob, and give paths from the manifest's directory{example}."
            )));
        }
        roots.retain(|root| {
            self.only.is_empty() || self.only.iter().any(|glob| glob.matches(&root.name))
        });
        if level != GateLevel::Off {
            let mut findings = Findings::default();
            let checked = async {
                self.check(
                    &checked_identifier(session, &estate).await?,
                    &estate,
                    &roots,
                    &reference,
                    &mut findings,
                )
                .await
            }
            .await;
            match checked {
                Err(error) if estate.settings.can_do_without(&error) => {
                    findings
                        .notices
                        .push("No catalogue was asked, so the version was not checked.".into());
                }
                checked => checked.or_else(|error| findings.tolerate(level, error))?,
            }
            report(findings, "The manifest is as it was.")?;
        }
        let manifest = &mut estate.manifest;
        if self.only.is_empty() {
            let change = set(manifest, marker, &reference);
            return save(manifest, &change.unwrap_or_default());
        }
        manifest.roll_out(marker, &reference, &self.only)?;
        let entry = &manifest.entries[marker];
        let globs = entry
            .rollout
            .iter()
            .flat_map(|it| it.roots.clone())
            .map(String::from)
            .collect::<Vec<_>>();
        save(
            manifest,
            &format!("{marker}: {} -> {reference}, only for {}\n", entry.version, globs.join(", ")),
        )
    }

    async fn check(
        &self,
        identifier: &Identifier,
        estate: &Estate,
        roots: &[Root],
        reference: &str,
        findings: &mut Findings,
    ) -> Result<()> {
        let (marker, level) = (&self.marker, estate.settings.level());
        let source = estate.manifest.entries[marker].remote_at(reference);
        match identifier.source(estate, source).await? {
            CallIdentity::Unpublished(module) => findings
                .refuse(level, format!("{marker}: {module} at {reference} is not published")),
            CallIdentity::Version(module, numbers) => {
                // A token of one environment cannot read it; the gate then refuses it for each root.
                if let Some(number) = numbers.first()
                    && let Ok(found) =
                        identifier.orchestrator.version(&(&module).into(), &number.into()).await
                    && found.version.lifecycle_status == Status::Defective
                {
                    findings.refuse(level, format!("{marker}: {} is Defective", found.version));
                }
                match EstateImpact::of(identifier, estate, roots.iter(), marker, reference).await {
                    Ok(impact) => findings.warnings.extend(impact.breaks.iter().map(line)),
                    Err(error) if error.code == Code::InvalidInput => {
                        findings.notices.push(error.message)
                    }
                    // A token of one environment may not read definitions.
                    Err(error) if error.code == Code::Forbidden => {
                        findings.notices.push(format!("the impact is not shown: {error}"))
                    }
                    Err(error) => return Err(error),
                }
            }
            _ => {}
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct ImpactCommand {
    marker: String,
    /// A published version, as for bump
    version: String,
}

impl ImpactCommand {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let survey = RootSelection { dir: estate()?.dir, all: true }.survey(None)?;
        let reference = survey.estate.manifest.reference(&self.marker, &self.version)?;
        let impact = EstateImpact::of(
            &checked_identifier(session, &survey.estate).await?,
            &survey.estate,
            survey.roots.iter(),
            &self.marker,
            &reference,
        )
        .await?;
        session.show(&impact)?;
        if impact.lifecycle_status == Status::Defective {
            output::warning(format_args!("{reference} is Defective, so the gate would refuse it"));
        }
        report(survey.findings, "The impact is incomplete until that is put right.")?;
        if impact.breaks.is_empty() {
            return Ok(());
        }
        Err(Error::invalid(format!("{reference} would break some roots"))
            .hint("Change those calls with the bump, or leave them out with `bump --only`."))
    }
}

fn line(CallBreak { place, problem, .. }: &CallBreak) -> String {
    format!("{place}: {problem}")
}

impl Show for EstateImpact {
    fn for_people(&self) -> String {
        let by_root = self.breaks.chunk_by(|a, b| a.root == b.root);
        let lines = by_root.clone().map(|all| {
            format!(
                "{}\n{}",
                all[0].root,
                all.iter().map(|it| format!("  {}\n", line(it))).collect::<String>()
            )
        });
        printable(&format!(
            "{}Roots that follow {}: {}. Broken by {}: {}.\n",
            lines.collect::<String>(),
            self.marker,
            self.roots,
            self.version,
            by_root.count()
        ))
    }
}

#[derive(clap::Args)]
pub struct SyncCommand {
    /// Only these [default: all]
    #[arg(value_name = "MARKER")]
    markers: Vec<String>,
    /// Show the changes, but write nothing
    #[arg(long)]
    dry_run: bool,
}

impl SyncCommand {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let mut estate = estate()?;
        let identifier = checked_identifier(session, &estate).await?;
        self.markers
            .iter()
            .try_for_each(|it| estate.manifest.entry(it).map(drop))
            .map_err(Error::invalid)?;
        let mut entries = estate.manifest.entries.clone();
        entries.retain(|marker, _| self.markers.is_empty() || self.markers.contains(marker));
        let mut changes = String::new();
        for (marker, entry) in entries {
            let stays = |why: &str| {
                output::warning(format_args!("{marker} stays on {}: {why}", entry.version))
            };
            let pattern = estate.settings.tag_pattern.clone();
            let is_branch = tags::number(&entry.version, pattern.as_ref()).is_none()
                && !is_commit_id(&entry.version);
            let module = match identifier.source(&estate, entry.remote_at(&entry.version)).await? {
                _ if entry.rollout.is_some() && self.markers.is_empty() => Err(
                    "it is being rolled out; name it to end the rollout and move it all the same",
                ),
                _ if is_branch => Err("that is no version's tag"),
                CallIdentity::Version(module, _) | CallIdentity::Unpublished(module) => Ok(module),
                _ => Err("no module of the catalogue was published from its source"),
            };
            let Ok(module) = module.map_err(stays) else { continue };
            match identifier.orchestrator.current_versions(&(&module).into()).await?.default {
                Some(default) => changes.extend(set(
                    &mut estate.manifest,
                    &marker,
                    &entry.reference_for(&default.into(), pattern.as_ref()),
                )),
                None => stays(&format!("{module} has no Default")),
            }
        }
        if self.dry_run && !changes.is_empty() {
            output::data(&changes)?;
            output::note("This was a dry run: nothing was written.");
            return Ok(());
        }
        save(&estate.manifest, &changes)
    }
}
