//! `generate` and `check`, which start from one survey of the roots.

use std::path::{Path, PathBuf};

use super::report;
use crate::cli::output;
use crate::cli::session::CliSession;
use crate::error::Result;
use crate::estate::roots::plan::Plan;
use crate::estate::roots::terraform::TerraformCli;
use crate::estate::{CatalogueGate, Findings, LiveSkips, Purpose, Survey, canonical};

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
}

impl GenerateOptions {
    fn live_skips(&self) -> LiveSkips {
        let by_variable =
            std::env::var("PO_ALLOW_DESTROY").is_ok_and(|value| matches!(&*value, "1" | "true"));
        if self.allow_destroy || by_variable { LiveSkips::Destroy } else { LiveSkips::Refuse }
    }
}

impl RootSelection {
    pub fn survey(&self, local: Option<&Path>) -> Result<Survey> {
        if self.all {
            Survey::of_all_below(&self.dir, local, &output::progress())
        } else {
            Survey::of_root(canonical(&self.dir)?.into(), local)
        }
    }
}

pub async fn gate(survey: &mut Survey, session: &CliSession, purpose: Purpose) -> Result<()> {
    survey
        .gate(purpose, |level| Ok(CatalogueGate { identifier: super::identifier(session)?, level }))
        .await
}

/// Returns how many files changed.
pub async fn write(
    survey: &mut Survey,
    session: &CliSession,
    options: &GenerateOptions,
    purpose: Purpose,
    plan: Option<&Plan>,
) -> Result<usize> {
    gate(survey, session, purpose).await?;
    let prepared = survey.prepare(purpose, plan, options.live_skips());
    let mut findings = std::mem::take(&mut survey.findings);
    if purpose == Purpose::Inspect {
        // The hook runs again for the command that follows, and says it all then.
        findings = Findings { errors: findings.errors, ..Findings::default() };
    }
    report(findings, "Nothing was written.")?;
    let count = survey.write(prepared)?;
    report(std::mem::take(&mut survey.findings), "The generated files are as they were.")
        .map(|()| count)
}

pub async fn generate(
    session: &CliSession,
    selection: &RootSelection,
    options: &GenerateOptions,
    purpose: Purpose,
) -> Result<()> {
    match write(&mut selection.survey(options.local.as_deref())?, session, options, purpose, None)
        .await?
    {
        0 => output::note("Up to date."),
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
    let plan = plan.map(|file| TerraformCli::at(&selection.dir).plan(file)).transpose()?;
    let purpose = survey.purpose_of(plan.as_ref());
    gate(&mut survey, session, purpose).await?;
    survey.gate_what_runs(plan.as_ref()).await?;
    survey.check(plan.as_ref(), options.live_skips());
    survey.check_installed(&output::progress());
    report(survey.findings, "Put that right before you apply.")?;
    output::note("Up to date.");
    Ok(())
}
