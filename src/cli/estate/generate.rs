//! `generate` and `check`, which start from one survey of the roots.

use std::path::{Path, PathBuf};

use super::report;
use crate::cli::output;
use crate::cli::session::CliSession;
use crate::error::Result;
use crate::estate::roots::env_file::{TAKE_OVER, is_set};
use crate::estate::roots::plan::Plan;
use crate::estate::{CliArguments, GateReach, LiveSkips, Purpose, RootPaths, Survey};

#[derive(clap::Args)]
pub struct RootSelection {
    /// A root module
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Every root of the estate at or below that directory
    #[arg(long)]
    pub all: bool,
}

#[derive(Default, clap::Args)]
pub struct GenerateOptions {
    /// Use this working copy of the modules in place of any version
    #[arg(long, value_name = "PATH")]
    pub local: Option<PathBuf>,
    /// Skip a module even if that destroys it. Also PO_ALLOW_DESTROY=1
    #[arg(long)]
    allow_destroy: bool,
    /// Give the environment to this root's state, in place of another. Also PO_TAKE_OVER=1
    #[arg(long)]
    take_over: bool,
}

pub fn takes_over(flag: bool) -> bool {
    flag || is_set(TAKE_OVER)
}

impl GenerateOptions {
    fn live_skips(&self) -> LiveSkips {
        if self.allow_destroy || is_set("PO_ALLOW_DESTROY") {
            LiveSkips::Destroy
        } else {
            LiveSkips::Refuse
        }
    }

    pub fn takes_over(&self) -> bool {
        takes_over(self.take_over)
    }
}

impl RootSelection {
    pub fn survey(&self, local: Option<&Path>) -> Result<Survey> {
        if self.all {
            Survey::of_all_below(&self.dir, local, &output::progress())
        } else {
            Survey::of_root(RootPaths::of(&self.dir)?, local)
        }
    }
}

pub async fn gate(
    survey: &mut Survey,
    session: &CliSession,
    purpose: Purpose,
    reach: GateReach,
) -> Result<()> {
    survey.gate(purpose, reach, || super::identifier(session)).await
}

/// Returns how many files changed. Warnings stay in the survey, unless it fails.
pub async fn write(
    survey: &mut Survey,
    session: &CliSession,
    options: &GenerateOptions,
    purpose: Purpose,
    reach: GateReach,
    plan: Option<&Plan>,
) -> Result<usize> {
    let stop_at_errors = |survey: &mut Survey, consequence| {
        if survey.findings.errors.is_empty() {
            return Ok(());
        }
        report(std::mem::take(&mut survey.findings), consequence)
    };
    gate(survey, session, purpose, reach).await?;
    let prepared = survey.prepare(purpose, plan, options.live_skips());
    stop_at_errors(survey, "Nothing was written.")?;
    let count = survey.write(prepared)?;
    stop_at_errors(survey, "The generated files are as they were.").map(|()| count)
}

pub async fn generate(
    session: &CliSession,
    selection: &RootSelection,
    options: &GenerateOptions,
    purpose: Purpose,
) -> Result<()> {
    let mut survey = selection.survey(options.local.as_deref())?;
    let count = write(&mut survey, session, options, purpose, GateReach::Written, None).await?;
    report(std::mem::take(&mut survey.findings), "")?;
    output::note(survey.gate_summary());
    match count {
        0 => output::note("No generated file changed."),
        count => output::note(format_args!(
            "Generated files changed: {count}. Run init before you plan."
        )),
    }
    Ok(())
}

pub async fn check(
    session: &CliSession,
    selection: &RootSelection,
    options: &GenerateOptions,
    plan: Option<&Path>,
) -> Result<()> {
    let mut survey = selection.survey(options.local.as_deref())?;
    survey.set_arguments(&CliArguments::default(), options.takes_over());
    check_survey(&mut survey, session, options, plan, false).await.map(drop)
}

/// Returns the saved plan, if there is one.
pub async fn check_survey(
    survey: &mut Survey,
    session: &CliSession,
    options: &GenerateOptions,
    plan: Option<&Path>,
    is_applying: bool,
) -> Result<Option<Plan>> {
    let plan = survey.roots.first().map(|root| root.plan_to_apply(plan)).transpose()?.flatten();
    let purpose = survey.purpose_of(plan.as_ref());
    gate(survey, session, purpose, GateReach::Loaded).await?;
    survey.gate_what_runs(plan.as_ref()).await?;
    survey.check(plan.as_ref(), options.live_skips());
    survey.check_installed(plan.is_some(), &output::progress());
    if !is_applying {
        survey.warn_of_units_without_hooks();
    }
    let consequence =
        if is_applying { "Nothing was applied." } else { "Put that right before you apply." };
    report(std::mem::take(&mut survey.findings), consequence)?;
    output::note(survey.gate_summary());
    Ok(plan)
}
