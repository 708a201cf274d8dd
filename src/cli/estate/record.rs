//! `octl estate record`, and the two records that `apply` and the hooks make.

use std::path::PathBuf;

use itertools::Itertools;

use super::generate::takes_over;
use super::pending::take_pending_apply;
use super::report;
use crate::cli::output;
use crate::cli::session::CliSession;
use crate::domain::GateLevel;
use crate::domain::environments::{Deployment, DeploymentStatus};
use crate::error::{Error, Result};
use crate::estate::gate::coverage::ApplyScope;
use crate::estate::gate::record::{ApplyOutcome, PendingApply, Recorder};
use crate::estate::roots::loaded::FileCache;
use crate::estate::roots::plan::Plan;
use crate::estate::{CliArguments, Findings, Identifier, RootPaths, Survey};

#[derive(clap::Args)]
pub struct Record {
    /// A root module
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The saved plan that was applied, or its JSON [default: go by the installed modules]
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// The apply failed, so what the root runs is unknown. Exits with 1
    #[arg(long)]
    failed: bool,
    /// The root was destroyed, so it runs only what is left in its state
    #[arg(long, conflicts_with = "failed")]
    destroyed: bool,
    /// Give the environment to this root's state, in place of another. Also PO_TAKE_OVER=1
    #[arg(long)]
    take_over: bool,
    /// This is a Terragrunt hook: end the apply that `octl estate hook` has started
    #[arg(long)]
    terragrunt: bool,
    /// After --, the arguments of the apply, so that a saved plan or -target is recorded as it is
    #[arg(last = true)]
    arguments: Vec<String>,
}

impl Record {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let outcome = if self.failed { ApplyOutcome::Failed } else { ApplyOutcome::Succeeded };
        let mut was_gated = true;
        if self.terragrunt {
            match take_pending_apply()? {
                Some(Some(pending)) => {
                    return finish(&self.survey()?, session, pending, outcome).await;
                }
                Some(None) => return Ok(()),
                // Error hooks also run when ours refuses.
                None if self.failed => return Ok(()),
                None => was_gated = false,
            }
        }
        let survey = self.survey()?;
        let root = &survey.roots[0];
        let plan = root.plan_to_apply(self.plan.as_deref())?;
        if let Some(plan) = plan.as_ref().filter(|_| !self.failed && !self.terragrunt) {
            root.check_applied(plan)?;
        }
        let calls = root.loaded_calls(&survey.estate, &FileCache::default(), plan.as_ref());
        let has_no_evidence = !calls.is_empty() && calls.iter().all(|it| it.evidence.is_err());
        let Some(scope) = ApplyScope::of(root, plan.as_ref(), calls) else {
            output::note("Nothing was applied, so nothing was recorded.");
            return Ok(());
        };
        if has_no_evidence && plan.is_none() && !self.failed && !scope.is_destroy {
            let message =
                format!("{} has no modules installed, so nothing says what it applied", root.name);
            return Err(Error::invalid(message).hint(
                "Run this where the apply ran, or give --plan. Under Terragrunt, use the hooks.",
            ));
        }
        finish(&survey, session, PendingApply::unannounced(scope), outcome).await?;
        if self.failed {
            // Otherwise a pipeline that ends with this record would pass.
            return Err(
                Error::invalid("the apply has failed").hint("That is recorded. Apply again.")
            );
        }
        if was_gated {
            return Ok(());
        }
        Err(Error::invalid(format!("{}: this apply was not gated, as `octl estate hook` did not run", root.name))
            .hint("Another before_hook has its label, and replaces it. Run `octl estate init`, which gives ours a label of its own."))
    }

    /// What has run is a fact, whatever else is wrong with the root.
    fn survey(&self) -> Result<Survey> {
        let paths = if self.terragrunt {
            RootPaths::in_terragrunt(&self.dir)
        } else {
            RootPaths::of(&self.dir)
        };
        let mut survey = Survey::of_root(paths?, None)?;
        if survey.roots.is_empty() {
            report(std::mem::take(&mut survey.findings), "Nothing was recorded.")?;
        }
        let mut arguments =
            CliArguments::of(if self.destroyed { "destroy" } else { "apply" }, &self.arguments);
        arguments.destroys |= self.destroyed;
        survey.set_arguments(&arguments, takes_over(self.take_over));
        Ok(survey)
    }
}

async fn identifier(survey: &Survey, session: &CliSession) -> Result<Identifier> {
    let identifier = super::identifier(session)?;
    identifier.check_catalogue(&survey.estate, true).await.map(|()| identifier)
}

/// Of the survey's one root, which has passed the gate. `None` if there is nothing to record.
pub async fn start(
    survey: &mut Survey,
    session: &CliSession,
    plan: Option<&Plan>,
) -> Result<Option<PendingApply>> {
    let calls = survey.loaded.pop().unwrap_or_default();
    let (root, level) = (&survey.roots[0], survey.estate.settings.level());
    let Some(scope) = ApplyScope::of(root, plan, calls).filter(|_| level != GateLevel::Off) else {
        return Ok(None);
    };
    let started = async {
        let identifier = &identifier(survey, session).await?;
        Recorder { identifier, estate: &survey.estate, root }.start(&scope).await
    };
    match started.await {
        Ok(pending) => Ok(Some(pending)),
        Err(error) if level.refuses_anything() && !scope.is_destroy => Err(error
            .at(format!("{}: nothing was applied, as its start cannot be recorded", root.label()))),
        Err(error) => {
            output::warning(format_args!("the start was not recorded: {}", error.sentences()));
            Ok(Some(PendingApply::unannounced(scope)))
        }
    }
}

pub async fn finish(
    survey: &Survey,
    session: &CliSession,
    pending: PendingApply,
    outcome: ApplyOutcome,
) -> Result<()> {
    let (identifier, mut findings) = (&identifier(survey, session).await?, Findings::default());
    let recorder = Recorder { identifier, estate: &survey.estate, root: &survey.roots[0] };
    output::note(summary(&recorder.finish(pending, outcome, &mut findings).await?));
    report(findings, "Until then, the environment is listed with the versions of both states.")
}

fn summary(it: &Deployment) -> String {
    let name = format!("{}/{}", it.project_id, it.environment_id);
    if it.status == DeploymentStatus::Cancelled {
        return format!("Recorded for {name}: cancelled, as the state has not changed.");
    }
    let known = it.modules.iter().map(|ran| format!(" {}@{}", ran.module_id, ran.semantic_version));
    let unknown = it.unknown_modules.iter().map(|module| format!(" {module}@unknown"));
    let mut text = format!("Recorded for {name}: {}{}", it.status, known.chain(unknown).join(""));
    if !it.unidentified_calls.is_empty() {
        let calls = it.unidentified_calls.iter().join(", ");
        text += &format!("\nThe environment is unknown, for want of evidence of: {calls}.");
    }
    text
}
