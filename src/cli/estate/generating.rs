//! `generate`, `check` and `hook`: three ends to the same survey.

use std::fs;
use std::path::{Path, PathBuf};

use super::report;
use crate::cli::output;
use crate::cli::session::Session;
use crate::domain::Result;
use crate::estate::terraform::{Cli, Plan, has_destroy_flag, saved_plan};
use crate::estate::{Findings, Gatekeeper, Site, Stakes, Survey, canonical};
use crate::files;

/// Lies in Terragrunt's working directory unless the last hook passed. Error hooks also fire when
/// ours refuses, and that must not be recorded as a failed apply.
pub const HOOK_REFUSED: &str = ".octl-hook-refused";

#[derive(clap::Args)]
pub struct Selection {
    /// A root module
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Every root of the estate at or below that directory
    #[arg(long)]
    pub all: bool,
}

#[derive(Default, clap::Args)]
pub struct Handling {
    /// Use this working copy of the modules in place of any version
    #[arg(long, value_name = "PATH")]
    local: Option<PathBuf>,
    /// Skip a module even if that destroys it. Also PO_ALLOW_DESTROY=1
    #[arg(long)]
    allow_destroy: bool,
}

impl Handling {
    fn may_destroy(&self) -> bool {
        self.allow_destroy
            || std::env::var("PO_ALLOW_DESTROY").is_ok_and(|value| matches!(&*value, "1" | "true"))
    }
}

impl Selection {
    pub fn survey(&self, local: Option<&Path>) -> Result<Survey> {
        match self.all {
            true => Survey::of_all_below(&self.dir, local, &output::progress()),
            false => Survey::of_root(canonical(&self.dir)?.into(), local),
        }
    }
}

pub async fn gate(survey: &mut Survey, session: &Session, stakes: Stakes) -> Result<()> {
    let connect = |level| {
        let unrestricted = session.settings()?.is_unrestricted();
        Ok(Gatekeeper { orchestrator: session.connect_existing()?, level, unrestricted })
    };
    survey.gate(stakes, connect, &output::progress()).await
}

/// Returns how many files changed.
async fn write(
    mut survey: Survey,
    session: &Session,
    handling: &Handling,
    stakes: Stakes,
    plan: Option<&Plan>,
) -> Result<usize> {
    gate(&mut survey, session, stakes).await?;
    let prepared = survey.prepare(stakes, plan, handling.may_destroy());
    let mut findings = std::mem::take(&mut survey.findings);
    if stakes == Stakes::Look {
        // The hook runs again for the command that follows, and says it all then.
        findings = Findings { errors: findings.errors, ..Findings::default() };
    }
    report(findings, "Nothing was written.")?;
    let count = survey.write(prepared)?;
    report(survey.findings, "The generated files are as they were.").map(|()| count)
}

pub async fn generate(
    session: &Session,
    selection: &Selection,
    handling: &Handling,
    for_destroy: bool,
) -> Result<()> {
    let stakes = if for_destroy { Stakes::Destroy } else { Stakes::Apply };
    match write(selection.survey(handling.local.as_deref())?, session, handling, stakes, None)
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
    session: &Session,
    dir: &Path,
    handling: &Handling,
    arguments: &[PathBuf],
) -> Result<()> {
    files::write(Path::new(HOOK_REFUSED), "")?;
    let command = std::env::var("TG_CTX_COMMAND").unwrap_or_default();
    let plan = saved_plan(arguments)
        .filter(|_| command == "apply")
        .map(|file| Cli::at(Path::new(".")).plan(file))
        .transpose()?;
    let survey = Survey::of_root(Site::in_terragrunt(dir)?, handling.local.as_deref())?;
    // Auto-init runs ahead of a destroy too, so init cannot be gated either.
    let stakes = match &*command {
        "init" => Stakes::Look,
        "destroy" => Stakes::Destroy,
        _ if has_destroy_flag(arguments) && plan.is_none() => Stakes::Destroy,
        _ => survey.stakes_of(plan.as_ref()),
    };
    write(survey, session, handling, stakes, plan.as_ref()).await?;
    if stakes != Stakes::Look {
        Cli::at(Path::new(".")).install_modules()?;
    }
    fs::remove_file(HOOK_REFUSED)
        .map_err(|cause| files::failure("remove", Path::new(HOOK_REFUSED), &cause))
}

pub async fn check(
    session: &Session,
    selection: &Selection,
    handling: &Handling,
    plan: Option<&Path>,
) -> Result<()> {
    let mut survey = selection.survey(handling.local.as_deref())?;
    let plan = plan.map(|file| Cli::at(&selection.dir).plan(file)).transpose()?;
    let stakes = survey.stakes_of(plan.as_ref());
    gate(&mut survey, session, stakes).await?;
    survey.check(plan.as_ref(), handling.may_destroy(), &output::progress());
    report(survey.findings, "Put that right before you apply.")?;
    output::note("Up to date.");
    Ok(())
}
