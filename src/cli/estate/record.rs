//! `octl estate record`.

use std::path::{Path, PathBuf};

use super::hook::{HOOK_REFUSED, SERIAL_BEFORE, with_extra_arguments};
use super::report;
use crate::cli::output;
use crate::cli::session::CliSession;
use crate::error::Result;
use crate::estate::gate::record::{ApplyOutcome, Recorder};
use crate::estate::roots::terraform::TerraformCli;
use crate::estate::{CliArguments, Findings, GateLevel, RootPaths, Survey, canonical};
use crate::files;

#[derive(clap::Args)]
pub struct Record {
    /// A root module
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The saved plan that was applied, or its JSON [default: go by the installed modules]
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// The apply failed, so what the root runs is unknown
    #[arg(long)]
    failed: bool,
    /// The root was destroyed, so it runs only what is left in its state
    #[arg(long, conflicts_with = "failed")]
    destroyed: bool,
    /// This is a Terragrunt hook: look in the working directory, and do nothing if the gate is off
    #[arg(long)]
    terragrunt: bool,
    /// After --, get_terraform_cli_args(), or the arguments of the apply, so that a saved plan or -target is recorded as it is
    #[arg(last = true)]
    arguments: Vec<String>,
}

impl Record {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let survey = match self.terragrunt {
            true if Path::new(HOOK_REFUSED).exists() || self.failed && is_state_unchanged() => {
                return Ok(());
            }
            true => Survey::of_root(RootPaths::in_terragrunt(&self.dir)?, None)?,
            false => Survey::of_root(canonical(&self.dir)?.into(), None)?,
        };
        // What has run is a fact, whatever else is wrong with the root.
        let Some(root) = survey.roots.first() else {
            return report(survey.findings, "Nothing was recorded.");
        };
        if self.terragrunt && survey.estate.settings.gate == GateLevel::Off {
            return Ok(());
        }
        let command = if self.destroyed { "destroy" } else { "apply" };
        let arguments = if self.terragrunt {
            with_extra_arguments(&root.paths.home, command, &self.arguments)?
        } else {
            CliArguments::of(command, &self.arguments)
        };
        let cli = TerraformCli::at(&root.paths.work).with_variables(&arguments.variables);
        let plan = self
            .plan
            .as_ref()
            .or(arguments.saved_plan.as_ref())
            .map(|file| cli.plan(file))
            .transpose()?;
        let outcome = match (self.failed, self.destroyed || arguments.destroys) {
            (true, _) => ApplyOutcome::Failed,
            (_, true) => ApplyOutcome::Destroyed,
            _ => ApplyOutcome::Applied,
        };
        let (identifier, mut findings) = (&super::identifier(session)?, Findings::default());
        let recorder = Recorder {
            identifier,
            estate: &survey.estate,
            root,
            plan: plan.as_ref(),
            arguments: &arguments,
        };
        let Some(recorded) = recorder.record(outcome, &mut findings).await? else {
            output::note("Nothing was applied, so nothing was recorded.");
            return Ok(());
        };
        let versions = recorded
            .modules
            .iter()
            .map(|ran| format!(" {}@{}", ran.module_id, ran.semantic_version));
        let versions: String = versions
            .chain(recorded.unknown_modules.iter().map(|it| format!(" {it}@unknown")))
            .collect();
        output::note(format_args!(
            "Recorded for {}/{}: {}{versions}",
            recorded.project_id, recorded.environment_id, recorded.status
        ));
        report(findings, "The environment counts as unknown until that is put right.")
    }
}

/// State that could not be saved is left in a file, and its serial has then not moved either.
fn is_state_unchanged() -> bool {
    let before = files::read(Path::new(SERIAL_BEFORE)).ok().and_then(|it| it.parse().ok());
    before.is_some()
        && before == TerraformCli::at(Path::new(".")).state_serial().ok()
        && !Path::new("errored.tfstate").exists()
}
