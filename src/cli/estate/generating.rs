//! `generate`, `check` and `hook`: which all start from one survey of the roots.

use std::fs;
use std::path::{Path, PathBuf};

use super::report;
use crate::cli::output;
use crate::cli::session::CliSession;
use crate::error::Result;
use crate::estate::terraform::{Plan, TerraformCli, has_destroy_flag, saved_plan};
use crate::estate::{CatalogueGate, Findings, LiveSkips, Purpose, RootPaths, Survey, canonical};
use crate::files;
use crate::store::OpenMode;

/// Lies in Terragrunt's working directory unless the last hook passed. Error hooks also fire when
/// ours refuses, and that must not be recorded as a failed apply.
pub const HOOK_REFUSED: &str = ".octl-hook-refused";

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
    local: Option<PathBuf>,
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
        match self.all {
            true => Survey::of_all_below(&self.dir, local, &output::progress()),
            false => Survey::of_root(canonical(&self.dir)?.into(), local),
        }
    }
}

pub async fn gate(survey: &mut Survey, session: &CliSession, purpose: Purpose) -> Result<()> {
    let connect = |level| {
        let settings = session.settings()?;
        let orchestrator = settings.connect(OpenMode::Existing, &mut output::notice)?;
        Ok(CatalogueGate { orchestrator, level, permissions: settings.known_permissions() })
    };
    survey.gate(purpose, connect, &output::progress()).await
}

/// Returns how many files changed.
async fn write(
    mut survey: Survey,
    session: &CliSession,
    options: &GenerateOptions,
    purpose: Purpose,
    plan: Option<&Plan>,
) -> Result<usize> {
    gate(&mut survey, session, purpose).await?;
    let prepared = survey.prepare(purpose, plan, options.live_skips());
    let mut findings = std::mem::take(&mut survey.findings);
    if purpose == Purpose::Inspect {
        // The hook runs again for the command that follows, and says it all then.
        findings = Findings { errors: findings.errors, ..Findings::default() };
    }
    report(findings, "Nothing was written.")?;
    let count = survey.write(prepared)?;
    report(survey.findings, "The generated files are as they were.").map(|()| count)
}

pub async fn generate(
    session: &CliSession,
    selection: &RootSelection,
    options: &GenerateOptions,
    purpose: Purpose,
) -> Result<()> {
    match write(selection.survey(options.local.as_deref())?, session, options, purpose, None)
        .await?
    {
        0 => output::note("Up to date."),
        count => output::note(format_args!(
            "Generated files changed: {count}. Run init before you plan."
        )),
    }
    Ok(())
}

pub async fn hook(
    session: &CliSession,
    dir: &Path,
    options: &GenerateOptions,
    arguments: &[PathBuf],
) -> Result<()> {
    files::write(Path::new(HOOK_REFUSED), "")?;
    let command = std::env::var("TG_CTX_COMMAND").unwrap_or_default();
    let plan = saved_plan(arguments)
        .filter(|_| command == "apply")
        .map(|file| TerraformCli::at(Path::new(".")).plan(file))
        .transpose()?;
    let survey = Survey::of_root(RootPaths::in_terragrunt(dir)?, options.local.as_deref())?;
    // Auto-init runs ahead of a destroy too, so init cannot be gated either.
    let purpose = match &*command {
        "init" => Purpose::Inspect,
        "destroy" => Purpose::Destroy,
        _ if has_destroy_flag(arguments) && plan.is_none() => Purpose::Destroy,
        _ => survey.purpose_of(plan.as_ref()),
    };
    write(survey, session, options, purpose, plan.as_ref()).await?;
    if purpose != Purpose::Inspect {
        TerraformCli::at(Path::new(".")).install_modules()?;
    }
    fs::remove_file(HOOK_REFUSED)
        .map_err(|cause| files::failure("remove", Path::new(HOOK_REFUSED), &cause))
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
    survey.check(plan.as_ref(), options.live_skips(), &output::progress());
    report(survey.findings, "Put that right before you apply.")?;
    output::note("Up to date.");
    Ok(())
}
