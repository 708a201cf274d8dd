//! Warns where the outcome of a module's `module_version` resources depends on their order.

use super::context::Context;
use super::failure::Outcome;
use super::session::Subject;
use crate::domain::Slug;
use crate::domain::catalogue::{CatalogueStatus, NewEntry};
use crate::domain::versions::{
    Launching, ModuleReleases, ModuleSimulation, ModuleState, OrderProblem, Status, Version,
    VersionChange,
};
use crate::error::{Code, Error};

/// Tries `change` along with those planned before it. `existing` is the version that it moves.
pub async fn check(
    cx: &mut Context<'_>,
    module: &Slug,
    change: VersionChange,
    existing: Option<&Version>,
) -> Outcome<()> {
    cx.run().module(module).gets_new_default |= change.to == Status::Default;
    if cx.run().module(module).has_batch {
        warn_of_mixing(cx, module);
    }
    // What a receipt leaves behind is not simulated.
    if cx.is_planned(&Subject::OperationsOn(module.to_string())) {
        return Ok(());
    }
    let found = Error::optional(cx.reads()?.module_state(module).await)?;
    let state = match found {
        Some(state) => as_planned(cx, state),
        None => ModuleReleases::empty(&cx.connected()?.org, &NewEntry::bare(module, module)).state,
    };
    let launching = cx.connected()?.rules.launching;

    let problem = if change.is_independent(launching) {
        OrderProblem::find(&ModuleSimulation::new(&state, existing), &[change], launching)
    } else {
        let mut run = cx.run();
        let run = run.module(module);
        if run.has_order_warning {
            return Ok(());
        }
        run.changes.retain(|earlier| earlier.number != change.number);
        run.changes.push(change);
        run.changed_versions.extend(existing.cloned());
        let simulation = ModuleSimulation::new(&state, &run.changed_versions);
        let problem = OrderProblem::find(&simulation, &run.changes, launching);
        run.has_order_warning = !matches!(problem, None | Some(OrderProblem::Fails(_)));
        problem
    };
    problem.into_iter().for_each(|problem| warn(cx, module, problem, launching));
    Ok(())
}

/// An archived module whose entry has a planned change is about to be active.
pub fn as_planned(cx: &Context<'_>, mut state: ModuleState) -> ModuleState {
    if cx.is_planned(&Subject::Module(state.entry.slug.to_string())) {
        state.entry.status = CatalogueStatus::Active;
    }
    state
}

fn warn(cx: &mut Context<'_>, module: &Slug, problem: OrderProblem, launching: Launching) {
    let cause = match problem {
        OrderProblem::Fails(error) => return cx.report.warn_of(&advise(error)),
        OrderProblem::FailsInSomeOrders(error) => {
            format!("In some orders the apply fails: {}", advise(error).sentences())
        }
        OrderProblem::FailsInEveryOrder(error) => {
            format!(
                "Unless another change makes way, no order is right: {}",
                advise(error).sentences()
            )
        }
        OrderProblem::Differs(number) => format!("The status of {number} depends on it."),
        OrderProblem::TooMany => "Too many of them bear on each other to try every order.".into(),
    };
    let cure = match launching {
        Launching::Direct => {
            "Declare the versions in one platform-orchestrator_module_releases, which applies them \
             in one transaction, or order them with depends_on."
        }
        Launching::ByWayOfProposed => {
            "This server publishes every version as a candidate above the Default, so order them \
             with depends_on, lowest first."
        }
    };
    let detail = format!(
        "This plan changes several versions of {module}, and the CLI picks their order. {cause}\n\n\
         {cure} Ignore this if they are already in order."
    );
    cx.report.warn(format!("Order matters for module {module}"), detail);
}

pub fn warn_of_mixing(cx: &mut Context<'_>, module: &Slug) {
    let detail = format!(
        "Both a module_releases and a module_version change {module}, and the apply fails if the \
         module_version comes first. Move that version into the module_releases."
    );
    cx.report.warn(format!("Order matters for module {module}"), detail);
}

pub fn advise(error: Error) -> Error {
    match error.code {
        Code::ProposedExists => error.hint(
            "A module has one Proposed version at a time. Promote or deprecate that one first, or \
             set supersede_reason on the new one.",
        ),
        _ => error,
    }
}
