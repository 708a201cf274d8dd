//! `octl estate status`.

use std::collections::HashSet;

use itertools::Itertools;

use super::generate::gate;
use super::{checked_identifier, report};
use crate::cli::output::{self, Format, Show, printable, table};
use crate::cli::session::CliSession;
use crate::cli::tables::or_empty;
use crate::domain::GateLevel;
use crate::domain::versions::address::is_commit_id;
use crate::error::{Error, Result};
use crate::estate::inventory::markers::{RolloutProgress, RootStatus};
use crate::estate::inventory::status::{EstateStatus, RowCall, RowStanding, VersionRow};
use crate::estate::inventory::{CalledModules, Inventory};
use crate::estate::{GateReach, Purpose, Survey, VersionOrigin};
use crate::format::input::suggest;

#[derive(clap::Args)]
pub struct StatusCommand {
    /// Only this module, with the file and line of every call. Part of an address does for what is outside the catalogue
    #[arg(long)]
    module: Option<String>,
    /// Only the versions that are behind their Default, withdrawn, Defective or unpublished
    #[arg(long)]
    behind: bool,
}

impl StatusCommand {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let mut survey = Survey::of_everything(&output::progress())?;
        if survey.estate.has_settings() {
            apply_pins(&mut survey, session).await?;
            survey.warn_of_units_without_hooks();
        }
        let mut findings = std::mem::take(&mut survey.findings);
        let (estate, mut origins) = (&survey.estate, Vec::new());
        let mut inventory = Inventory::of(estate, &survey.roots, &survey.unread);
        let mut ask = async || {
            let identifier = checked_identifier(session, estate).await?;
            inventory.identify(estate, &identifier).await?;
            // A token may read versions and no deployments.
            origins = identifier.orchestrator.environment_origins().await.unwrap_or_default();
            let modules = inventory.modules(&identifier).await?;
            findings.notices.push(format!("Asked {}.", identifier.description));
            Ok::<_, Error>(modules)
        };
        let mut modules = CalledModules::default();
        if estate.settings.level() == GateLevel::Off {
            findings.notices.push(survey.gate_summary());
        } else {
            match ask().await {
                Ok(found) => modules = found,
                Err(error) if estate.settings.can_do_without(&error) => findings.notices.push(
                    "No catalogue was asked. `octl estate import` fills one with these modules."
                        .into(),
                ),
                Err(error) => findings.tolerate(GateLevel::Warn, error)?,
            }
        }
        if modules.0.is_empty() {
            inventory.calls.iter_mut().for_each(|it| it.module = None);
        }

        let mut status = EstateStatus::of(&survey, inventory, &modules, &origins);
        self.narrow(&mut status)?;
        if self.module.is_some() && session.format == Format::Table {
            output::data(&every_call(&status.versions))?;
        } else {
            session.show(&status)?;
        }
        report(findings, "The status is incomplete until that is put right.")
    }

    fn narrow(&self, status: &mut EstateStatus) -> Result<()> {
        if let Some(wanted) = &self.module {
            let is_id = status.versions.iter().any(|it| it.name() == wanted);
            let fits = |it: &VersionRow| match is_id {
                true => it.name() == wanted,
                false => it.module_id.is_none() && it.name().contains(wanted),
            };
            if !status.versions.iter().any(fits) {
                let advice = suggest(wanted, status.versions.iter().map(VersionRow::name).unique());
                return Err(Error::invalid(format!("--module: no root calls {wanted}; {advice}")));
            }
            status.versions.retain(fits);
        }
        status.versions.retain(|it| !self.behind || it.standing.needs_attention());
        Ok(())
    }
}

/// Takes the markers through the gate, without what that says of single calls.
pub async fn apply_pins(survey: &mut Survey, session: &CliSession) -> Result<()> {
    gate(survey, session, Purpose::Inspect, GateReach::Written).await?;
    let places: HashSet<_> = survey.gated.iter().flatten().map(|it| &*it.call.place).collect();
    survey
        .findings
        .warnings
        .retain(|it| !places.contains(it.split(": ").next().unwrap_or_default()));
    survey.findings.notices.clear();
    Ok(())
}

/// Its end says the most.
fn within(width: usize, text: &str) -> String {
    match text.chars().count().checked_sub(width) {
        None | Some(0) => text.into(),
        Some(excess) => format!("…{}", text.chars().skip(excess + 1).collect::<String>()),
    }
}

fn version(row: &VersionRow) -> String {
    let reference = row.reference.as_deref().unwrap_or_default();
    let short = if is_commit_id(reference) { &reference[..12] } else { reference };
    or_empty(row.semantic_version.as_ref()) + short
}

fn origin(call: &RowCall) -> &'static str {
    match call.why {
        Some(VersionOrigin::Inline) => "inline",
        Some(VersionOrigin::Pin) => "pin",
        Some(VersionOrigin::Rollout) => "rollout",
        Some(VersionOrigin::Manifest) => "manifest",
        None => "literal",
    }
}

fn every_call(rows: &[VersionRow]) -> String {
    let mut lines = Vec::new();
    for row in rows {
        for call in &row.calls {
            let (root, place) = (&call.site.root, call.site.to_string());
            let place = place.strip_prefix(&format!("{root}/")).unwrap_or(&place).to_owned();
            lines.push(vec![
                version(row),
                row.standing.to_string(),
                origin(call).into(),
                root.clone(),
                place,
            ]);
        }
    }
    let default = rows.first().and_then(|it| it.default_version.as_ref());
    let default = default.map(|it| format!("The Default is {it}.\n")).unwrap_or_default();
    table(&["Version", "Standing", "Set by", "Root", "Call"], lines) + &default
}

/// Several rows are the versions of a module that is outside the catalogue. With the gaps between
/// the columns, the widths come to 120.
fn summary(rows: &[VersionRow]) -> Vec<String> {
    let calls = rows.iter().flat_map(|it| &it.calls);
    let roots = calls.clone().map(|it| &it.site.root).unique().collect_vec();
    let origins = calls.map(origin).unique().collect_vec();
    let row = &rows[0];
    vec![
        within(30, row.name()),
        if rows.len() > 1 { format!("{} versions", rows.len()) } else { within(14, &version(row)) },
        row.standing.to_string(),
        within(10, &or_empty(row.default_version.as_ref())),
        if origins.len() > 1 { "several".into() } else { origins.concat() },
        roots.len().to_string(),
        within(30, roots[0]),
    ]
}

impl Show for EstateStatus {
    fn for_people(&self) -> String {
        const MOST_LISTED: usize = 10;
        let list = |title: &str, lines: Vec<String>| {
            let mut text = if lines.is_empty() { String::new() } else { format!("\n{title}\n") };
            text.extend(
                lines.iter().take(MOST_LISTED).map(|it| format!("  {}\n", within(118, it))),
            );
            if lines.len() > MOST_LISTED {
                text += &format!("  and {} more, which -o json lists\n", lines.len() - MOST_LISTED);
            }
            printable(&text)
        };
        let columns = ["Module", "Version", "Standing", "Default", "Set by", "Roots", "Such as"];
        let has_catalogue = self.versions.iter().any(|it| it.module_id.is_some());
        let rows = self
            .versions
            .chunk_by(|a, b| has_catalogue && a.module_id.is_none() && a.name() == b.name());
        let mut text = table(&columns, rows.map(summary).collect());

        let unread = self.unread.iter().map(|it| format!("{}: {}", it.site, it.problem));
        text += &list("Not read, so these may call anything:", unread.unique().collect());
        let stale = self.stale_environments.iter().map(|it| match it.is_destroyed {
            true => format!("{} was destroyed", it.environment),
            false => format!("{} was applied from {}, which is gone", it.environment, it.root),
        });
        text += &list("Environments that `octl estate prune` would remove:", stale.collect());
        text += &list("Not as they are written:", altered_calls(&self.markers.roots));
        let rollouts = self.markers.rollouts.iter().map(|(marker, it)| rollout(marker, it));
        text += &list("Under way:", rollouts.collect());

        let totals = &self.totals;
        let count = |(standing, count): (&RowStanding, &usize)| format!("{count} {standing}");
        let calls = totals.calls_by_standing.iter().map(count).join(", ");
        text + &format!(
            "\nRoots: {}. Modules: {}. Not read: {}.\nCalls: {}{}\n",
            totals.roots,
            totals.modules,
            self.unread.len(),
            totals.calls,
            if calls.is_empty() { ".".into() } else { format!(" ({calls}).") }
        )
    }
}

fn altered_calls(roots: &[RootStatus]) -> Vec<String> {
    let mut lines = Vec::new();
    for RootStatus { root, calls } in roots {
        for call in calls {
            if call.skipped {
                lines.push(format!("{root}: {} is skipped", call.name));
            } else if !call.overrides.is_empty() {
                let inputs = call.overrides.join(", ");
                lines.push(format!("{root}: {} has overrides of {inputs}", call.name));
            }
        }
    }
    lines
}

fn rollout(marker: &str, progress: &RolloutProgress) -> String {
    let RolloutProgress { rollout, calling, included, applied } = progress;
    let applied = applied.map(|count| format!(", and {count} of them have applied it"));
    format!(
        "Rollout of {marker} {}: {included} of {calling} roots are included{}.",
        rollout.version,
        applied.unwrap_or_default()
    )
}
