//! `octl estate status`.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;

use super::generate::{RootSelection, gate};
use super::report;
use crate::cli::output::{Show, table};
use crate::cli::session::CliSession;
use crate::domain::versions::address::is_commit_id;
use crate::error::Result;
use crate::estate::status::{CallStatus, EstateStatus, RolloutProgress};
use crate::format::prose::first_few;

use crate::estate::{Estate, GateReach, Purpose, VersionOrigin, canonical};

pub async fn show(session: &CliSession) -> Result<()> {
    let everything =
        RootSelection { dir: Estate::enclosing(&canonical(Path::new("."))?)?.dir, all: true };
    let mut survey = everything.survey(None)?;
    gate(&mut survey, session, Purpose::Inspect, GateReach::Written).await?;
    session.show(&EstateStatus::of(&survey))?;
    survey.warn_of_units_without_hooks();
    survey.findings.notices.push(survey.gate_summary());
    report(survey.findings, "The status is incomplete until that is put right.")
}

/// The column for calls that are skipped or overridden, but have no marker.
const UNMARKED: &str = "(no marker)";

/// Past this, the table has a row for each version of a marker, and none for each root.
const WIDEST: usize = 140;

fn column(call: &CallStatus) -> &str {
    call.marker.as_deref().unwrap_or(UNMARKED)
}

impl Show for EstateStatus {
    fn for_people(&self) -> String {
        let mut parts = Vec::new();
        if !self.roots.is_empty() || self.unmarked_calls.is_empty() {
            let by_root = by_root(self);
            let markers = if by_root.lines().all(|line| line.len() <= WIDEST) {
                by_root
            } else {
                by_version(self)
            };
            let stragglers = self
                .roots
                .iter()
                .flat_map(|root| &root.calls)
                .filter(|call| call.straggler)
                .count();
            parts.push(format!("{markers}\nStragglers, marked !, which are not on the manifest's version: {stragglers}\n"));
        }
        for (marker, RolloutProgress { rollout, calling, included, applied }) in &self.rollouts {
            let applied = applied
                .map(|count| format!(", and {count} of them have applied it"))
                .unwrap_or_default();
            parts.push(format!(
                "Rollout of {marker} {}: {included} of {calling} roots are included{applied}.\n",
                rollout.version
            ));
        }
        let unmarked = self
            .unmarked_calls
            .iter()
            .map(|it| ((it.source.clone(), it.catalogue.clone().unwrap_or_default()), &*it.root));
        parts.push(grouped(["Source without a marker", "In the catalogue"], unmarked));
        parts.iter().filter(|it| !it.is_empty()).join("\n")
    }
}

fn by_root(status: &EstateStatus) -> String {
    let markers: BTreeSet<_> =
        status.roots.iter().flat_map(|root| &root.calls).map(column).collect();
    let row = |title: &str, cell: &dyn Fn(&str) -> String| {
        std::iter::once(title.to_owned()).chain(markers.iter().map(|marker| cell(marker))).collect()
    };
    let mut rows = vec![row("(manifest)", &|marker| {
        status.manifest.get(marker).map_or("", |tag| short(tag)).to_owned()
    })];
    for root in &status.roots {
        rows.push(row(&root.root, &|marker| {
            root.calls
                .iter()
                .filter(|call| column(call) == marker)
                .map(cell)
                .sorted()
                .dedup()
                .join(", ")
        }));
    }
    table(&std::iter::once("Root").chain(markers.iter().copied()).collect_vec(), rows)
}

fn by_version(status: &EstateStatus) -> String {
    let calls = status.roots.iter().flat_map(|root| {
        root.calls.iter().map(|call| ((column(call).into(), cell(call)), &*root.root))
    });
    grouped(["Marker", "Version"], calls)
}

/// One row for each pair of cells, with how many roots have it. `-o json` has them all.
fn grouped<'a>(
    [first, second]: [&str; 2],
    calls: impl Iterator<Item = ((String, String), &'a str)>,
) -> String {
    let row = |((one, other), roots): ((String, String), Vec<&str>)| {
        vec![one, other, first_few(&roots.iter().dedup().collect_vec(), 1)]
    };
    table(&[first, second, "Roots"], calls.into_group_map().into_iter().sorted().map(row).collect())
}

fn short(tag: &str) -> &str {
    if is_commit_id(tag) { &tag[..12] } else { tag.rsplit('/').next().unwrap_or(tag) }
}

fn cell(call: &CallStatus) -> String {
    let what =
        call.version.as_deref().map_or(if call.skipped { "skipped" } else { &call.name }, short);
    let why = match call.why {
        Some(VersionOrigin::Inline) => " (inline)",
        Some(VersionOrigin::Pin) => " (pin)",
        Some(VersionOrigin::Rollout) => " (rollout)",
        Some(VersionOrigin::Manifest) | None => "",
    };
    format!(
        "{}{what}{why}{}",
        if call.straggler { "!" } else { "" },
        if call.overrides.is_empty() { "" } else { " +overrides" }
    )
}
