//! `octl estate impact`, and what it shares with `bump`.

use itertools::Itertools;

use super::{checked_identifier, report};
use crate::cli::output::{self, Show, printable};
use crate::cli::session::CliSession;
use crate::domain::versions::{Detail, Status};
use crate::domain::{Slug, tags};
use crate::error::{Error, Result};
use crate::estate::inventory::impact::EstateImpact;
use crate::estate::inventory::{Inventory, ListedCall};
use crate::estate::{Estate, Identifier, Survey};
use crate::format::input::suggest;

#[derive(clap::Args)]
pub struct WantedVersion {
    /// A module's id, or a marker
    #[arg(value_name = "MODULE")]
    pub name: String,
    /// A number. For a marker, also a git ref
    pub version: String,
}

/// The module of that id, if the estate calls it.
pub fn called_module(name: &str, estate: &Estate, inventory: &Inventory<'_>) -> Result<Slug> {
    let modules = inventory.calls.iter().filter_map(|it| it.module.as_ref()).unique().collect_vec();
    if let Some(module) = modules.iter().find(|it| ****it == *name) {
        return Ok((*module).clone());
    }
    let markers = estate.manifest.entries.keys().map(String::as_str);
    let known = modules.iter().map(|it| &***it).chain(markers).collect_vec();
    let problem = format!("{name} is no marker, and no module that these roots call");
    if known.is_empty() {
        return Err(Error::invalid(problem).hint("`octl estate import` publishes what they call."));
    }
    Err(Error::invalid(format!("{problem}; {}", suggest(name, known))))
}

impl WantedVersion {
    pub fn is_marker(&self, estate: &Estate) -> bool {
        estate.manifest.entries.contains_key(&self.name)
    }

    /// With the ref or number that names it.
    pub async fn find(
        &self,
        identifier: &Identifier,
        estate: &Estate,
        inventory: &Inventory<'_>,
    ) -> Result<(Detail, String)> {
        if self.is_marker(estate) {
            let reference = estate.manifest.reference(&self.name, &self.version)?;
            let source = estate.manifest.entries[&self.name].remote_at(&reference);
            let found = identifier.published(estate, source.clone()).await?.ok_or_else(|| {
                Error::invalid(format!("{source} is not a published version"))
                    .hint("Release it first.")
            })?;
            return Ok((found, reference));
        }
        let module = called_module(&self.name, estate, inventory)?;
        let number =
            tags::number(&self.version, estate.settings.tag_pattern.as_ref()).ok_or_else(|| {
                Error::invalid(format!("{} is no version", self.version))
                    .hint("Give a number like 1.2.3.")
            })?;
        let found = identifier.orchestrator.version(&(&module).into(), &(&number).into()).await;
        let found = Error::optional(found)?.ok_or_else(|| {
            Error::invalid(format!("{module} {number} is not published"))
                .hint("Release it, or run `octl estate import` for its new tags.")
        })?;
        Ok((found, number.to_string()))
    }

    /// Those that a bump would move.
    pub fn calls<'i, 'a>(&self, inventory: &'i Inventory<'a>) -> Vec<&'i ListedCall<'a>> {
        let name = Some(&*self.name);
        let is_moved = |it: &&ListedCall<'_>| {
            it.written.followed_marker() == name || it.module.as_deref() == name
        };
        inventory.calls.iter().filter(is_moved).collect()
    }
}

pub async fn show(session: &CliSession, wanted: WantedVersion) -> Result<()> {
    let Survey { estate, roots, unread, mut findings, .. } =
        Survey::of_everything(&output::progress())?;
    let identifier = checked_identifier(session, &estate).await?;
    let mut inventory = Inventory::of(&estate, &roots, &unread);
    inventory.identify(&estate, &identifier).await?;
    let (new, reference) = wanted.find(&identifier, &estate, &inventory).await?;
    let (calls, names) = (wanted.calls(&inventory), [&*wanted.name, &reference]);
    let impact = EstateImpact::of(&identifier.orchestrator, &calls, new, names).await?;
    session.show(&impact)?;
    if impact.lifecycle_status == Status::Defective {
        output::warning(format_args!("{reference} is Defective, so the gate would refuse it"));
    }
    findings.warnings.extend(unread_calls(&inventory));
    report(findings, "The impact is incomplete until that is put right.")?;
    if impact.breaks.is_empty() {
        return Ok(());
    }
    Err(Error::invalid(format!("{reference} would break some roots"))
        .hint("Change those calls with the bump, or leave them out with `bump --only`."))
}

pub fn unread_calls(inventory: &Inventory<'_>) -> Vec<String> {
    let lines =
        inventory.unread.iter().map(|it| format!("{} was not read: {}", it.site, it.problem));
    lines.unique().collect()
}

impl Show for EstateImpact {
    fn for_people(&self) -> String {
        let by_root = self.breaks.chunk_by(|a, b| a.root == b.root);
        let lines = by_root.clone().map(|all| {
            format!(
                "{}\n{}",
                all[0].root,
                all.iter().map(|it| format!("  {it}\n")).collect::<String>()
            )
        });
        printable(&format!(
            "{}Roots that call {}: {}. Broken by {}: {}.\n",
            lines.collect::<String>(),
            self.marker,
            self.roots,
            self.version,
            by_root.count()
        ))
    }
}
