//! `octl estate migrate`.

use std::fmt::Write;
use std::path::Path;

use similar::TextDiff;

use super::report;
use crate::cli::output::{self, BOLD, GREEN, RED, printable};
use crate::error::Result;
use crate::estate::migrate::{self, MigrationPlan};
use crate::estate::{Findings, canonical};
use crate::files;

#[derive(clap::Args)]
pub struct Migrate {
    /// Make the changes
    #[arg(long)]
    write: bool,
}

impl Migrate {
    pub fn run(self) -> Result<()> {
        let mut findings = Findings::default();
        let MigrationPlan { edits, migrated, already_marked, left } =
            migrate::plan(&canonical(Path::new("."))?, &mut findings)?;
        report(findings, "Nothing was written.")?;

        let mut shown = String::new();
        for edit in &edits {
            _ = writeln!(shown, "{BOLD}--- {}{BOLD:#}", printable(&files::shown(&edit.path)));
            // Without context, which could show a secret from a neighbouring line.
            let (before, after) =
                (files::output_text(&edit.before), files::output_text(&edit.after));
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
        for (place, reason) in &left {
            output::note(format_args!("{place}: this source is left as it is, because {reason}"));
        }
        output::note(format_args!(
            "Remote calls: {}. To markers: {migrated}. With a marker already: {already_marked}. \
             Left as they are, and gated all the same: {}.",
            migrated + already_marked + left.len(),
            left.len()
        ));
        match (edits.is_empty(), self.write) {
            (true, _) => {
                output::note("There are no literal git sources or exact versions to migrate.")
            }
            (false, false) => output::note("Nothing was written. Run it again with --write."),
            (false, true) => {
                edits.iter().try_for_each(|edit| files::write(&edit.path, &edit.after))?;
                output::note("Migrated. Next, run `octl estate generate --all`.");
            }
        }
        Ok(())
    }
}
