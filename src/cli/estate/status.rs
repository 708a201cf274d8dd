//! `octl estate status`.

use std::collections::BTreeSet;
use std::path::Path;

use super::generating::{RootSelection, gate};
use super::report;
use crate::cli::output::{Show, table};
use crate::cli::session::CliSession;
use crate::error::Result;
use crate::estate::status::{CallStatus, EstateStatus};
use crate::estate::{Estate, Purpose, VersionOrigin, canonical};

pub async fn show(session: &CliSession) -> Result<()> {
    let everything =
        RootSelection { dir: Estate::enclosing(&canonical(Path::new("."))?)?.dir, all: true };
    let mut survey = everything.survey(None)?;
    gate(&mut survey, session, Purpose::Inspect).await?;
    session.show(&EstateStatus::of(&survey.estate, &survey.roots))?;
    report(survey.findings, "The status is incomplete until that is put right.")
}

/// The column for calls that are skipped or overridden, but have no marker.
const UNMARKED: &str = "(no marker)";

impl Show for EstateStatus {
    fn for_people(&self) -> String {
        fn column(call: &CallStatus) -> &str {
            call.marker.as_deref().unwrap_or(UNMARKED)
        }
        let markers: BTreeSet<_> =
            self.roots.iter().flat_map(|root| &root.calls).map(column).collect();
        let row = |title: &str, cell: &dyn Fn(&str) -> String| {
            std::iter::once(title.to_owned())
                .chain(markers.iter().map(|marker| cell(marker)))
                .collect()
        };
        let mut rows = vec![row("(manifest)", &|marker| {
            self.manifest.get(marker).map_or("", |tag| short(tag)).to_owned()
        })];
        for root in &self.roots {
            rows.push(row(&root.root, &|marker| {
                let cells: BTreeSet<_> =
                    root.calls.iter().filter(|call| column(call) == marker).map(cell).collect();
                cells.into_iter().collect::<Vec<_>>().join(", ")
            }));
        }
        let stragglers =
            self.roots.iter().flat_map(|root| &root.calls).filter(|call| call.straggler).count();
        let columns: Vec<_> = std::iter::once("Root").chain(markers.iter().copied()).collect();
        format!(
            "{}\nStragglers, marked !, which are not on the manifest's version: {stragglers}\n",
            table(&columns, rows)
        )
    }
}

fn short(tag: &str) -> &str {
    tag.rsplit('/').next().unwrap_or(tag)
}

fn cell(call: &CallStatus) -> String {
    let what =
        call.version.as_deref().map_or(if call.skipped { "skipped" } else { &call.name }, short);
    let why = match call.why {
        Some(VersionOrigin::Inline) => " (inline)",
        Some(VersionOrigin::Pin) => " (pin)",
        Some(VersionOrigin::Manifest) | None => "",
    };
    format!(
        "{}{what}{why}{}",
        if call.straggler { "!" } else { "" },
        if call.overrides.is_empty() { "" } else { " +overrides" }
    )
}
