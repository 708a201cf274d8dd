//! `octl estate`.

mod editing;
mod generating;
mod recording;
mod status;

use std::collections::HashSet;
use std::path::PathBuf;

use self::generating::{GenerateOptions, RootSelection};
use super::output;
use super::session::CliSession;
use crate::error::{Error, Result};
use crate::estate::{Findings, Purpose};

#[derive(clap::Subcommand)]
pub enum EstateCommand {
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
    /// Fail if generated files are stale, or an argument or a plan is wrong. Writes nothing
    Check {
        #[command(flatten)]
        selection: RootSelection,
        #[command(flatten)]
        options: GenerateOptions,
        /// Also check this saved plan, or its JSON
        #[arg(long, value_name = "FILE", conflicts_with = "all")]
        plan: Option<PathBuf>,
    },
    /// Which root runs which version, and why
    Status,
    /// Set one version in the manifest
    Bump {
        marker: String,
        /// A git ref, or just the number of a tag like the present one
        version: String,
    },
    /// Show how literal git URLs below this directory become markers
    Migrate(editing::Migrate),
    /// For Terragrunt's before_hook: generate into the working directory and install the modules
    Hook {
        /// The root, from get_terragrunt_dir()
        dir: PathBuf,
        #[command(flatten)]
        options: GenerateOptions,
        /// After --, get_terraform_cli_args(), so that a saved plan is checked
        #[arg(last = true)]
        arguments: Vec<PathBuf>,
    },
    /// Tell the catalogue what a root has applied
    Record(recording::Record),
    /// Move the manifest to the current Defaults
    Sync,
}

impl EstateCommand {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        match self {
            Self::Generate { selection, options, for_destroy } => {
                let purpose = if for_destroy { Purpose::Destroy } else { Purpose::Apply };
                generating::generate(session, &selection, &options, purpose).await
            }
            Self::Check { selection, options, plan } => {
                generating::check(session, &selection, &options, plan.as_deref()).await
            }
            Self::Hook { dir, options, arguments } => {
                generating::hook(session, &dir, &options, &arguments).await
            }
            Self::Status => status::show(session).await,
            Self::Bump { marker, version } => editing::bump(&marker, &version),
            Self::Migrate(migrate) => migrate.run(),
            Self::Sync => editing::sync(session).await,
            Self::Record(record) => record.run(session).await,
        }
    }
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
