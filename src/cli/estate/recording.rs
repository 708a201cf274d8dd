//! `octl estate record`.

use std::path::{Path, PathBuf};

use super::generating::HOOK_REFUSED;
use super::report;
use crate::cli::output;
use crate::cli::session::CliSession;
use crate::error::Result;
use crate::estate::record::{ApplyOutcome, Recorder};
use crate::estate::terraform::{TerraformCli, has_destroy_flag, saved_plan};
use crate::estate::{Findings, GateLevel, RootPaths, Survey, canonical};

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
    /// After --, get_terraform_cli_args(), so that a saved plan is recorded as it is
    #[arg(last = true)]
    arguments: Vec<PathBuf>,
}

impl Record {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let survey = match self.terragrunt {
            true if Path::new(HOOK_REFUSED).exists() => return Ok(()),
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
        let plan = self
            .plan
            .as_deref()
            .or(saved_plan(&self.arguments))
            .map(|file| TerraformCli::at(&root.paths.work).plan(file))
            .transpose()?;
        let outcome = match (self.failed, self.destroyed || has_destroy_flag(&self.arguments)) {
            (true, _) => ApplyOutcome::Failed,
            (_, true) => ApplyOutcome::Destroyed,
            _ => ApplyOutcome::Applied,
        };
        let orchestrator = session.connect_existing()?;
        let mut findings = Findings::default();
        let recorded = Recorder { orchestrator: &*orchestrator, estate: &survey.estate, root }
            .record(outcome, plan.as_ref(), &mut findings)
            .await?;
        let versions: String = recorded
            .modules
            .iter()
            .map(|ran| format!(" {}@{}", ran.module_id, ran.semantic_version))
            .collect();
        output::note(format_args!(
            "Recorded for {}/{}: {}{versions}",
            recorded.project_id, recorded.environment_id, recorded.status
        ));
        report(findings, "")
    }
}
