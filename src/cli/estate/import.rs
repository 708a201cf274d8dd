//! `octl estate import`.

use glob::{MatchOptions, Pattern};
use itertools::Itertools;

use super::identifier_of;
use super::impact::unread_calls;
use crate::cli::output::{self, Format, Show, printable, table};
use crate::cli::session::CliSession;
use crate::cli::tables::or_empty;
use crate::domain::Reason;
use crate::domain::catalogue::TypeInterface;
use crate::error::{Error, Result};
use crate::estate::Survey;
use crate::estate::import::{ImportedModule, Importer};
use crate::estate::inventory::{Inventory, ListedCall};
use crate::release::{Options, Waivers};

#[derive(clap::Args)]
pub struct Import {
    /// Only the modules whose address matches, as 'github.com/acme/*' [default: all]
    #[arg(value_name = "GLOB")]
    globs: Vec<Pattern>,
    /// Fetch and check everything, but publish nothing
    #[arg(long)]
    dry_run: bool,
    /// Accept new tags whose numbers are too small for their changes. A first import takes all tags
    #[arg(long, requires = "reason")]
    allow_breaking: bool,
    /// Why; the history keeps it
    #[arg(long)]
    reason: Option<Reason>,
}

#[derive(serde::Serialize)]
struct ImportReport(Vec<ImportedModule>);

fn matches(glob: &Pattern, call: &ListedCall<'_>) -> bool {
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    call.written.source.as_ref().is_some_and(|it| {
        let addresses = [it.package.clone(), it.without_version().to_string()];
        addresses.iter().any(|address| glob.matches_with(address, options))
    })
}

impl Import {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let Survey { estate, roots, unread, .. } = Survey::of_everything(&output::progress())?;
        let mut inventory = Inventory::of(&estate, &roots, &unread);
        self.check_globs(&inventory)?;
        let identifier = identifier_of(session, session.connect()?)?;
        if estate.settings.catalogue.is_some() {
            identifier.check_catalogue(&estate, true).await?;
        }
        inventory.identify(&estate, &identifier).await?;
        let importer = Importer {
            orchestrator: &identifier.orchestrator,
            known: &inventory.modules(&identifier).await?,
            pattern: estate.settings.tag_pattern.as_ref(),
            options: Options {
                create_as: TypeInterface::USUAL.parse().ok(),
                reason: self.reason.clone(),
                backport: true,
                waivers: Waivers { breaking: self.allow_breaking, ..Waivers::default() },
                dry_run: self.dry_run,
                ..Options::default()
            },
        };
        let is_wanted = |call: &&ListedCall<'_>| {
            !call.is_served
                && (self.globs.is_empty() || self.globs.iter().any(|it| matches(it, call)))
        };
        let (calls, progress) =
            (inventory.calls.iter().filter(is_wanted).collect_vec(), output::progress());
        let mut modules = importer.plan(&calls, move |total| progress("Fetching", total)).await?;
        if session.format == Format::Table {
            output::data(&ids(&modules))?;
        }

        let (total, progress) = (modules.len(), output::progress());
        for module in &mut modules {
            importer.publish(module).await?;
            progress("Publishing", total);
        }
        drop(progress);
        let failed = modules.iter().filter(|it| it.error.is_some()).count();
        session.show(&ImportReport(modules))?;
        unread_calls(&inventory).iter().for_each(output::warning);
        output::note(match self.dry_run {
            true => "This was a dry run: nothing was published.",
            false => {
                "Next, `octl estate status` shows what is behind, and `octl estate scan` tells the catalogue."
            }
        });
        if failed == 0 {
            return Ok(());
        }
        Err(Error::invalid(format!("{failed} of {total} modules were not imported in full")).hint(
            "The others were. Put these right and run this again, or leave them out with a glob.",
        ))
    }

    fn check_globs(&self, inventory: &Inventory<'_>) -> Result<()> {
        let Some(example) = inventory.calls.iter().find_map(|it| it.written.source.as_ref()) else {
            return Err(Error::invalid("no root here calls a module in git or in a registry")
                .hint("Run this in a repository of root modules. `octl release --all` publishes a module's own."));
        };
        let is_idle = |glob: &&Pattern| !inventory.calls.iter().any(|it| matches(glob, it));
        let idle = self.globs.iter().filter(is_idle).collect_vec();
        let problem = format!("no address matches {}", idle.iter().join(" or "));
        match idle.len() {
            0 => {}
            count if count < self.globs.len() => output::warning(problem),
            _ => {
                let hint = format!("Quote the glob. Addresses look like {}.", example.package);
                return Err(Error::invalid(problem).hint(hint));
            }
        }
        Ok(())
    }
}

fn ids(modules: &[ImportedModule]) -> String {
    let row = |it: &ImportedModule| {
        let what = if it.error.is_some() {
            "failed"
        } else if it.is_new {
            "new"
        } else {
            "known"
        };
        vec![or_empty(it.module_id.as_ref()), what.into(), it.source.clone()]
    };
    table(&["Module", "Is", "Source"], modules.iter().map(row).collect())
}

impl Show for ImportReport {
    fn for_people(&self) -> String {
        let mut text = "\n".to_owned();
        for it in &self.0 {
            let name = it.module_id.as_deref().unwrap_or(&it.source);
            if it.published > 0 {
                text += &format!("{name}: versions published: {}\n", it.published);
            }
            text.extend(it.notes.iter().take(3).map(|note| format!("{name}: {note}\n")));
            if it.notes.len() > 3 {
                text += &format!("{name}: and {} more, which -o json lists\n", it.notes.len() - 3);
            }
            text.extend(it.error.iter().map(|error| format!("{name}: FAILED: {error}\n")));
        }
        let published: usize = self.0.iter().map(|it| it.published).sum();
        printable(&output::without_passwords(&format!(
            "{text}Modules: {}. New versions: {published}.\n",
            self.0.len()
        )))
    }
}
