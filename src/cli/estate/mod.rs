//! `octl estate`.

mod apply;
mod bump;
mod generate;
mod hook;
mod impact;
mod import;
mod init;
mod migrate;
mod pending;
mod record;
mod scan;
mod status;
mod supervise;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use self::generate::{GenerateOptions, RootSelection};
use super::output;
use super::session::CliSession;
use crate::error::{Error, Result};
use crate::estate::{Estate, Findings, Identifier, Purpose};
use crate::orchestrator::Orchestrator;

#[derive(clap::Subcommand)]
pub enum EstateCommand {
    /// Start an estate here: write estate.toml, and the hooks for Terragrunt units
    Init(init::Init),
    /// Write override.tf, the guard, and stubs for skipped modules
    Generate {
        #[command(flatten)]
        selection: RootSelection,
        #[command(flatten)]
        options: GenerateOptions,
        /// The next step is a destroy, which the gate never stops
        #[arg(long)]
        for_destroy: bool,
    },
    /// Gate what is installed or planned, and fail on stale files or wrong arguments. Writes nothing
    Check {
        #[command(flatten)]
        selection: RootSelection,
        #[command(flatten)]
        options: GenerateOptions,
        /// Also check this saved plan, or its JSON
        #[arg(long, value_name = "FILE", conflicts_with = "all")]
        plan: Option<PathBuf>,
    },
    /// In a root: check, record the start, run the apply, and record its end
    Apply(apply::Apply),
    /// Each module and version that the roots call, beside its Default
    Status(status::StatusCommand),
    /// Publish the modules that the roots call, from their git repositories and registries
    Import(import::Import),
    /// Tell the catalogue what each root of this repository declares
    Scan(scan::ScanCommand),
    /// Delete this estate's environments that were destroyed, or whose roots are gone
    Prune(scan::Prune),
    /// Move a module's calls, or one marker, to a version: in all roots, or in some first
    Bump(bump::Bump),
    /// Show the arguments and outputs that another version would break. Exits with 1 if there are any
    Impact(impact::WantedVersion),
    /// Show how literal sources below this directory become markers
    Migrate(migrate::Migrate),
    /// For a Terragrunt unit's run_cmd: print the address that a marker stands for
    Source {
        /// Such as NETWORK_MODULE, and after it any //directory or ?ref=
        marker: String,
        /// The unit
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// For Terragrunt's before_hook: generate into the working directory and install the modules
    Hook {
        /// The root, from get_terragrunt_dir()
        dir: PathBuf,
        #[command(flatten)]
        options: GenerateOptions,
        /// After --, get_terraform_cli_args(), so that a saved plan is checked
        #[arg(last = true)]
        arguments: Vec<String>,
    },
    /// Tell the catalogue what a root has applied
    Record(record::Record),
    /// Move calls and markers to the current Defaults. Exits with 1 if any stays on a Defective version
    Sync(bump::SyncCommand),
}

impl EstateCommand {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        match self {
            Self::Generate { selection, options, for_destroy } => {
                let purpose = if for_destroy { Purpose::Destroy } else { Purpose::Apply };
                generate::generate(session, &selection, &options, purpose).await
            }
            Self::Check { selection, options, plan } => {
                generate::check(session, &selection, &options, plan.as_deref()).await
            }
            Self::Hook { dir, options, arguments } => {
                hook::run(session, &dir, &options, &arguments).await
            }
            Self::Apply(apply) => apply.run(session).await,
            Self::Status(status) => status.run(session).await,
            Self::Import(import) => import.run(session).await,
            Self::Scan(scan) => scan.run(session).await,
            Self::Prune(prune) => prune.run(session).await,
            Self::Init(init) => init.run(session).await,
            Self::Bump(bump) => bump.run(session).await,
            Self::Impact(wanted) => impact::show(session, wanted).await,
            Self::Source { marker, dir } => hook::print_source(session, &marker, &dir).await,
            Self::Migrate(migrate) => migrate.run(),
            Self::Sync(sync) => sync.run(session).await,
            Self::Record(record) => record.run(session).await,
        }
    }
}

/// A new, empty store could only give wrong answers.
fn identifier(session: &CliSession) -> Result<Identifier> {
    identifier_of(session, session.connect_existing()?)
}

fn identifier_of(session: &CliSession, orchestrator: Arc<Orchestrator>) -> Result<Identifier> {
    let settings = session.settings()?;
    Ok(Identifier {
        orchestrator,
        server_host: settings.registry_host(),
        description: format!("the organisation {} of {}", settings.org, settings.target),
    })
}

/// The same, if it is the estate's own catalogue.
async fn checked_identifier(session: &CliSession, estate: &Estate) -> Result<Identifier> {
    let identifier = identifier(session)?;
    identifier.check_catalogue(estate, false).await.map(|()| identifier)
}

/// Prints each finding once, and fails with `consequence` if any is an error.
fn report(
    Findings { mut errors, mut warnings, mut notices }: Findings,
    consequence: &str,
) -> Result<()> {
    for lines in [&mut errors, &mut warnings, &mut notices] {
        let mut seen = HashSet::new();
        lines.retain(|line| seen.insert(line.clone()));
    }
    notices.iter().for_each(output::note);
    warnings.iter().for_each(output::warning);
    let count = match errors.len() {
        0 => return Ok(()),
        1 => "1 problem".to_owned(),
        count => format!("{count} problems"),
    };
    Err(Error::invalid(format!("{count}:\n  {}", errors.join("\n  "))).hint(consequence))
}
