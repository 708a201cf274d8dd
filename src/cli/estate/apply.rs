//! `octl estate apply`: check, record the start, run the CLI, and record the end.

use std::path::Path;

use super::generate::{GenerateOptions, check_survey};
use super::record::{finish, start};
use super::supervise::supervise;
use crate::cli::output;
use crate::cli::session::CliSession;
use crate::error::{Error, Result};
use crate::estate::gate::record::ApplyOutcome;
use crate::estate::{CliArguments, RootPaths, Survey};

#[derive(clap::Args)]
pub struct Apply {
    #[command(flatten)]
    options: GenerateOptions,
    /// After --, the arguments for `tofu apply` or `terraform apply`, such as a saved plan or -destroy
    #[arg(last = true)]
    arguments: Vec<String>,
}

impl Apply {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let mut survey =
            Survey::of_root(RootPaths::of(Path::new("."))?, self.options.local.as_deref())?;
        survey
            .set_arguments(&CliArguments::of("apply", &self.arguments), self.options.takes_over());
        if survey.roots.iter().any(|root| root.unit.is_some()) {
            return Err(Error::invalid("this is a Terragrunt unit with a source").hint(
                "Run `terragrunt apply`. The hooks of `octl estate init` gate and record it.",
            ));
        }
        let plan = check_survey(&mut survey, session, &self.options, None, true).await?;
        let pending = start(&mut survey, session, plan.as_ref()).await?;

        let root = &survey.roots[0];
        let ended = supervise(root.cli().apply(&self.arguments)).await;
        let outcome = match &ended {
            Ok(status) if status.success() => ApplyOutcome::Succeeded,
            Ok(status) if status.code() != Some(1) => ApplyOutcome::BrokenOff,
            Ok(_) | Err(_) => ApplyOutcome::Failed,
        };
        let recorded = match pending {
            Some(pending) => finish(&survey, session, pending, outcome).await,
            None => Ok(()),
        };
        let status = ended?;
        if status.success() {
            let place = "the apply succeeded, but its record did not, so run `octl estate record` \
                once this is mended";
            return recorded.map_err(|error| error.at(place));
        }
        if let Err(error) = recorded {
            output::error(&error, None);
        }
        std::process::exit(super::supervise::exit_code(status))
    }
}
