//! What Terragrunt runs: the hook before each command, and `source` for a unit's `run_cmd`.

use std::fs;
use std::path::Path;

use super::generate::{GenerateOptions, gate, write};
use super::report;
use crate::cli::output;
use crate::cli::session::CliSession;
use crate::error::Result;
use crate::estate::roots::terraform::TerraformCli;
use crate::estate::roots::terragrunt::{UnitConfig, extra_arguments};
use crate::estate::{CliArguments, GateLevel, Purpose, RootPaths, Survey, canonical};
use crate::files;

/// Lies in Terragrunt's working directory unless the last hook passed. Error hooks also fire when
/// ours refuses, and that must not be recorded as a failed apply.
pub const HOOK_REFUSED: &str = ".octl-hook-refused";
/// The serial of the state before an apply. They also fire when somebody answers "no".
pub const SERIAL_BEFORE: &str = ".octl-state-serial";

/// What the unit's `extra_arguments` add to `command`. No hook is told of them.
pub fn with_extra_arguments(unit: &Path, command: &str, given: &[String]) -> Result<CliArguments> {
    let has_any = UnitConfig::read(unit)?.is_some_and(|it| it.may_have_extra_arguments());
    let extra = if has_any { extra_arguments(unit, command) } else { Vec::new() };
    Ok(CliArguments::of(command, &[&extra, given].concat()))
}

pub async fn run(
    session: &CliSession,
    dir: &Path,
    options: &GenerateOptions,
    given: &[String],
) -> Result<()> {
    files::write(Path::new(HOOK_REFUSED), "")?;
    let (command, paths) =
        (std::env::var("TG_CTX_COMMAND").unwrap_or_default(), RootPaths::in_terragrunt(dir)?);
    let arguments = CliArguments::of(&command, given);
    let cli = |arguments: &CliArguments| {
        TerraformCli::at(Path::new(".")).with_variables(&arguments.variables)
    };
    let saved = arguments.saved_plan.as_ref().filter(|_| command == "apply");
    let plan = saved.map(|file| cli(&arguments).plan(file)).transpose()?;
    let mut survey = Survey::of_root(paths.clone(), options.local.as_deref())?;
    // Auto-init runs ahead of a destroy too, so init cannot be gated either.
    let purpose = match &*command {
        "init" => Purpose::Inspect,
        "destroy" => Purpose::Destroy,
        _ if arguments.destroys && plan.is_none() => Purpose::Destroy,
        _ => survey.purpose_of(plan.as_ref()),
    };
    write(&mut survey, session, options, purpose, plan.as_ref()).await?;
    if purpose != Purpose::Inspect {
        // Rendering the unit is slow, and few need its variables to be installed.
        cli(&arguments).install_modules().or_else(|_| {
            let variables = ["init", &command]
                .map(|it| with_extra_arguments(&paths.home, it, given).map(|it| it.variables));
            TerraformCli::at(Path::new("."))
                .with_variables(&variables.into_iter().collect::<Result<Vec<_>>>()?.concat())
                .install_modules()
        })?;
        survey.gate_what_runs(plan.as_ref()).await?;
        if purpose == Purpose::Apply {
            survey.check_installed(&|_, _| ());
        }
        report(survey.findings, "Nothing was applied.")?;
    }
    if matches!(&*command, "apply" | "destroy") && survey.estate.settings.gate != GateLevel::Off {
        let serial = cli(&arguments).state_serial().map(|it| it.to_string()).unwrap_or_default();
        files::write_generated(Path::new(SERIAL_BEFORE), &serial)?;
    }
    fs::remove_file(HOOK_REFUSED)
        .map_err(|cause| files::failure("remove", Path::new(HOOK_REFUSED), &cause))
}

/// It never refuses a version: dependents need the unit's outputs whatever it runs. The hook does.
pub async fn print_source(session: &CliSession, marker: &str, dir: &Path) -> Result<()> {
    let mut survey = Survey::of_marker(canonical(dir)?, marker)?;
    gate(&mut survey, session, Purpose::Inspect).await?;
    let source = survey.roots.iter().find_map(|root| root.unit.as_ref()?.address());
    output::data(&format!("{}\n", source.unwrap_or_default()))
}
