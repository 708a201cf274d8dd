//! `bump`, `sync` and `migrate`: the commands that edit what is committed.

use std::fmt::Write;
use std::path::Path;

use similar::TextDiff;

use super::report;
use crate::cli::output::{self, BOLD, GREEN, RED, printable};
use crate::cli::session::CliSession;
use crate::domain::{naming, tags};
use crate::error::{Error, Result};
use crate::estate::manifest::Manifest;
use crate::estate::{Estate, Findings, canonical, migrate};
use crate::files;

fn manifest() -> Result<Manifest> {
    Ok(Estate::enclosing(&canonical(Path::new("."))?)?.manifest)
}

/// Returns the line that describes the change, if there is one.
fn set(manifest: &mut Manifest, marker: &str, version: &str) -> Result<Option<String>> {
    let old = manifest.bump(marker, version)?;
    let new = &manifest.entries[marker].version;
    Ok((old != *new).then(|| format!("{marker}: {old} -> {new}\n")))
}

fn save(manifest: &Manifest, changes: &str) -> Result<()> {
    if changes.is_empty() {
        output::note("Up to date.");
        return Ok(());
    }
    manifest.save()?;
    output::data(changes)
}

pub fn bump(marker: &str, version: &str) -> Result<()> {
    let mut manifest = manifest()?;
    let change = set(&mut manifest, marker, version)?;
    save(&manifest, &change.unwrap_or_default())
}

pub async fn sync(session: &CliSession) -> Result<()> {
    let mut manifest = manifest()?;
    let orchestrator = session.connect_existing()?;
    let mut changes = String::new();
    for (marker, entry) in manifest.entries.clone() {
        let default = match (naming::slug(&entry.module), tags::number(&entry.version)) {
            (Ok(module), Some(_)) => {
                Error::optional(orchestrator.current_versions(&(&module).into()).await)?
                    .and_then(|current| current.default)
            }
            _ => None,
        };
        match default {
            Some(default) => changes.extend(set(&mut manifest, &marker, default.version.number())?),
            None => output::warning(format_args!(
                "{marker} stays on {}: that is no version's tag, or {} has no Default",
                entry.version, entry.module
            )),
        }
    }
    save(&manifest, &changes)
}

#[derive(clap::Args)]
pub struct Migrate {
    /// Make the changes
    #[arg(long)]
    write: bool,
}

impl Migrate {
    pub fn run(self) -> Result<()> {
        let mut findings = Findings::default();
        let edits = migrate::plan(&canonical(Path::new("."))?, &mut findings)?;
        report(findings, "Nothing was written.")?;

        let mut shown = String::new();
        for edit in &edits {
            _ = writeln!(shown, "{BOLD}--- {}{BOLD:#}", printable(&files::shown(&edit.path)));
            // Without context, which could show a secret from a neighbouring line.
            let (before, after) = (
                files::lossy_text_keeping_bom(&edit.before),
                files::lossy_text_keeping_bom(&edit.after),
            );
            for change in TextDiff::from_lines(&*before, &*after).iter_all_changes() {
                let style = match change.tag() {
                    similar::ChangeTag::Equal => continue,
                    similar::ChangeTag::Delete => RED,
                    similar::ChangeTag::Insert => GREEN,
                };
                _ = writeln!(
                    shown,
                    "{style}{}{}{style:#}",
                    change.tag(),
                    printable(change.value().trim_end())
                );
            }
        }
        output::data(&shown)?;
        match (edits.is_empty(), self.write) {
            (true, _) => output::note("There are no literal git sources to migrate."),
            (false, false) => output::note("Nothing was written. Run it again with --write."),
            (false, true) => {
                edits.iter().try_for_each(|edit| files::write(&edit.path, &edit.after))?;
                output::note("Migrated. Next, run `octl estate generate --all`.");
            }
        }
        Ok(())
    }
}
