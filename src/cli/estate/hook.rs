//! What Terragrunt runs: the hook before each command, and `source` for a unit's `run_cmd`.

use std::path::Path;

use super::generate::{GenerateOptions, gate, write};
use super::pending::{keep_pending_apply, take_pending_apply};
use super::record::start;
use super::report;
use crate::cli::output;
use crate::cli::session::CliSession;
use crate::domain::GateLevel;
use crate::error::{Error, Result};
use crate::estate::roots::loaded::FetchedUnit;
use crate::estate::roots::unit::CalledCode;
use crate::estate::{CallIdentity, CliArguments, GateReach, Purpose, RootPaths, Survey, canonical};
use crate::format::prose::first_few;

pub async fn run(
    session: &CliSession,
    dir: &Path,
    options: &GenerateOptions,
    given: &[String],
) -> Result<()> {
    // An apply that was interrupted stays open in the catalogue.
    take_pending_apply()?;
    let (command, paths) =
        (std::env::var("TG_CTX_COMMAND").unwrap_or_default(), RootPaths::in_terragrunt(dir)?);
    let applies = matches!(&*command, "apply" | "destroy");
    let read_unit = || Survey::of_root(paths.clone(), options.local.as_deref());
    let mut survey = read_unit()?;
    if remove_leftovers(&survey, session).await? {
        survey = read_unit()?;
    }
    let Some(root) = survey.roots.first_mut() else {
        return report(survey.findings, "Nothing was applied.");
    };
    if let Some(workspace) = root.terragrunt().workspace_of_hooks(&command)? {
        root.workspace = workspace;
    }

    let extra = if applies { root.terragrunt().extra_arguments(&command)? } else { Vec::new() };
    let mut arguments = CliArguments::of(&command, &[&extra, given].concat());
    arguments.destroys |= command == "destroy";
    arguments.saved_plan.take_if(|_| command != "apply");
    survey.set_arguments(&arguments, options.takes_over());
    let plan = survey.roots[0].plan_to_apply(None)?;
    // Auto-init runs ahead of a destroy too, so init cannot be gated either.
    let purpose =
        if command == "init" { Purpose::Inspect } else { survey.purpose_of(plan.as_ref()) };
    write(&mut survey, session, options, purpose, GateReach::Loaded, plan.as_ref()).await?;
    if purpose == Purpose::Inspect {
        // The hook runs again for the command that follows, and says it all then.
        return Ok(());
    }

    install_modules(&survey, &command, given)?;
    survey.gate_what_runs(plan.as_ref()).await?;
    if purpose == Purpose::Apply {
        survey.check_installed(plan.is_some(), &|_, _| ());
    }
    survey.warn_of_old_hooks();
    report(std::mem::take(&mut survey.findings), "Nothing was applied.")?;
    output::note(survey.gate_summary());
    if plan.is_none() {
        survey.write_carrier()?;
    }
    if !applies {
        return Ok(());
    }
    let pending = start(&mut survey, session, plan.as_ref()).await?;
    keep_pending_apply(pending.as_ref())
}

/// Terragrunt's auto-init misses a source that a hook has changed.
fn install_modules(survey: &Survey, command: &str, given: &[String]) -> Result<()> {
    let root = &survey.roots[0];
    // Rendering the unit is slow, and few need its variables to be installed.
    root.cli().install_modules().or_else(|error| {
        let mut variables = Vec::new();
        for command in ["init", command] {
            let extra = root.terragrunt().extra_arguments(command)?;
            variables.extend(CliArguments::of(command, &[&extra, given].concat()).variables);
        }
        if variables.is_empty() {
            return Err(error);
        }
        root.cli().with_variables(&variables).install_modules()
    })
}

/// Terragrunt fetches one version over another, and leaves the files that the new one lacks.
/// Returns whether there were any.
async fn remove_leftovers(survey: &Survey, session: &CliSession) -> Result<bool> {
    let Some(root) = survey.roots.first() else { return Ok(false) };
    let Some(unit) = FetchedUnit::of(root)?.filter(FetchedUnit::is_remote) else {
        return Ok(false);
    };
    let mut paths = unit.leftovers_by_git();
    if survey.estate.settings.level() != GateLevel::Off
        && let Some(mut evidence) = unit.whole_evidence(root, &survey.estate)
    {
        evidence.files.retain(|path, _| !paths.contains(path));
        let code = CalledCode::Loaded(evidence.clone().into());
        let asked = async { super::identifier(session)?.code(&survey.estate, &code).await };
        // The gate reports a catalogue that cannot be asked.
        if let Ok(CallIdentity::Modified { paths: more, are_leftovers: true, .. }) = asked.await {
            paths.extend(more.into_iter().filter(|path| evidence.files.contains_key(path)));
        }
    }
    if paths.is_empty() {
        return Ok(false);
    }
    paths.iter().try_for_each(|path| unit.remove(path))?;
    output::note(format_args!(
        "{}: removed what another version left in Terragrunt's cache: {}",
        root.name,
        first_few(&paths, 10)
    ));
    Ok(true)
}

/// It never refuses a version: dependents need the unit's outputs whatever it runs. The hook does.
pub async fn print_source(session: &CliSession, marker: &str, dir: &Path) -> Result<()> {
    let mut survey = Survey::of_marker(canonical(dir)?, marker)?;
    gate(&mut survey, session, Purpose::Inspect, GateReach::Written).await?;
    let source = survey.roots.iter().find_map(|root| root.unit.as_ref()?.address());
    let source = source.ok_or_else(|| Error::invalid(format!("{marker} is not a marker")))?;
    output::data(&format!("{source}\n"))
}
