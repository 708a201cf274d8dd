//! Applying a `module_version`.

use super::ModuleVersionResource;
use super::status_plan::StatusPlan;
use crate::domain::versions::{
    Action, Launch, Launching, Publication, Status, Version, VersionChange,
};
use crate::domain::{Decision, IdempotencyKey, ModuleRef, Revision, Slug, VersionRef};
use crate::error::{Code, Error};
use crate::orchestrator::Orchestrator;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::values::*;
use crate::provider::{order, preview};

pub async fn create(
    cx: &mut Context<'_>,
    planned: ModuleVersionResource,
    config: ModuleVersionResource,
) -> Outcome<ModuleVersionResource> {
    let module: Slug = need("module_id", config.module_id.parsed())?;
    let publication = need("definition", config.publication())?;
    let configured = config.lifecycle_status.parsed();
    let Some(existing) = preview::reusable_version(cx, &module, &publication).await? else {
        let change = config.change(None, configured.unwrap_or(Status::Proposed))?;
        let version = publish(cx, &module, publication, &change, &config).await;
        return Ok(planned.observe_as(&record(cx, &module, &change, version)?, change.to));
    };
    let (version, actual) = (&existing.version, existing.version.lifecycle_status);
    // The plan leaves the status open for a version that is to be left alone.
    let planned_status = configured.and(planned.lifecycle_status.parsed());
    let Some(StatusPlan::Take(action @ (Action::Promote | Action::Deprecate))) =
        planned_status.map(|status| StatusPlan::decide(actual, status, None))
    else {
        // An earlier step of this apply may have moved it since the plan.
        let status = planned.lifecycle_status.parsed().unwrap_or(actual);
        return Ok(planned.observe_as(version, status));
    };
    let change = config.change(Some(actual), action.target())?;
    let moved = change_status(cx, &module, version.resource_version, &change, &config).await;
    // If this fails the version is still there, so it goes into state as it is.
    Ok(match cx.report_failure(moved) {
        Some(moved) => planned.observe_as(&moved, change.to),
        None => {
            ModuleVersionResource { configured_status: Value::Null, ..planned }.observe(version)
        }
    })
}

pub async fn update(
    cx: &mut Context<'_>,
    prior: ModuleVersionResource,
    planned: ModuleVersionResource,
    config: ModuleVersionResource,
) -> Outcome<ModuleVersionResource> {
    let statuses = prior.lifecycle_status.parsed().zip(planned.lifecycle_status.parsed());
    let Some((from, to)) = statuses.filter(|(from, to)| from != to) else { return Ok(planned) };
    let reviewed = need("resource_version", known_revision(&prior.resource_version))?;
    let change = config.change(Some(from), to)?;
    let version = change_status(cx, &prior.address()?.0, reviewed, &change, &config).await?;
    Ok(planned.observe_as(&version, to))
}

impl ModuleVersionResource {
    /// The CLIs insist on the planned status, even for a version that a sibling has overtaken. The
    /// next refresh corrects it, as it does when the sibling comes second.
    fn observe_as(self, version: &Version, status: Status) -> Self {
        Self { lifecycle_status: text(status), ..self.observe(version) }
    }
}

/// The status to ask for, which is Deprecated if this apply has promoted a higher version.
async fn target(cx: &Context<'_>, module: &Slug, change: &VersionChange) -> Outcome<Status> {
    let is_overtaken = change.is_overtaken_by(cx.run().module(module).highest_promoted.as_ref());
    if is_overtaken && cx.connected()?.rules.launching == Launching::Direct {
        return Ok(Status::Deprecated);
    }
    Ok(change.to)
}

/// In one command with its move. Left Proposed by a killed apply, it would block its siblings.
async fn publish(
    cx: &Context<'_>,
    module: &Slug,
    version: Publication,
    change: &VersionChange,
    config: &ModuleVersionResource,
) -> Outcome<Version> {
    let (orchestrator, status) = (cx.orchestrator()?, target(cx, module, change).await?);
    let (module, supersede_reason) = (module.into(), config.supersede_reason.parsed());
    let Some(action) = Action::between(Status::Proposed, status) else {
        let key = IdempotencyKey::derived(&(&version, &supersede_reason));
        let published = orchestrator.publish_or_supersede(&module, version, supersede_reason, &key);
        return Ok(published.await.map_err(order::advise)?);
    };
    let launch = async |command: &Launch| {
        orchestrator.launch(&module, command, &IdempotencyKey::derived(command)).await
    };
    let reason = config.reason_for(change.to)?;
    let command = Launch { version, action, reason, supersede_reason: None };
    // Only a Proposed version that is in the way is superseded.
    let launched = match launch(&command).await {
        Err(error) if error.code.is_conflict() && supersede_reason.is_some() => {
            launch(&Launch { supersede_reason, ..command }).await
        }
        launched => launched,
    };
    Ok(launched.map_err(order::advise)?)
}

async fn change_status(
    cx: &Context<'_>,
    module: &Slug,
    reviewed: Revision,
    change: &VersionChange,
    config: &ModuleVersionResource,
) -> Outcome<Version> {
    let failed = cx.run().module(module).failed_default.clone();
    if let (Some(failed), Some(Status::Default), Status::Deprecated) =
        (failed, change.from, change.to)
    {
        let message = format!(
            "{} was not deprecated, because {failed} could not take its place",
            config.name()
        );
        return Err(Error::new(Code::Conflict, message)
            .hint("Mend that error, and apply again.")
            .into());
    }
    let to = target(cx, module, change).await?;
    let action = change.from.and_then(|from| Action::between(from, to));
    let address = (module.into(), (&change.number).into());
    let moved = transition(
        cx.orchestrator()?,
        &address,
        reviewed,
        need("lifecycle_status", action)?,
        config,
    );
    record(cx, module, change, moved.await)
}

/// Lets the module's other versions know what became of its Default.
fn record(
    cx: &Context<'_>,
    module: &Slug,
    change: &VersionChange,
    mut outcome: Outcome<Version>,
) -> Outcome<Version> {
    let mut run = cx.run();
    let (run, number) = (run.module(module), Some(change.number.clone()));
    match (&mut outcome, change.to) {
        (Ok(version), Status::Default) if version.lifecycle_status == Status::Default => {
            run.has_made_default = true;
            run.highest_promoted = number.filter(|_| change.is_promotion());
        }
        (Ok(_), Status::Deprecated) if change.from == Some(Status::Default) => {
            run.withdrawn = number
        }
        (Err(failure), Status::Default) if !run.has_made_default => {
            run.failed_default = number;
            if let Some(withdrawn) = &run.withdrawn {
                let hint = failure.error.hint.take().unwrap_or_default();
                failure.error.hint = Some(format!(
                    "Module {module} now has no Default, as this apply has already deprecated \
                     {withdrawn}. Set that back to \"default\" and apply to restore it. {hint}"
                ));
            }
        }
        _ => {}
    }
    outcome
}

async fn transition(
    orchestrator: &Orchestrator,
    (module, version): &(ModuleRef, VersionRef),
    reviewed: Revision,
    action: Action,
    config: &ModuleVersionResource,
) -> Outcome<Version> {
    let reason = config.reason_for(action.target())?;
    let attempt = async |expected_resource_version| {
        let decision = Decision { reason: reason.clone(), expected_resource_version };
        orchestrator
            .transition(module, version, action, &decision, &IdempotencyKey::derived(&decision))
            .await
    };
    let conflict = match attempt(reviewed).await {
        Err(error) if error.code.is_conflict() => error,
        outcome => return Ok(outcome?),
    };
    // Promoting another version in the same apply may have moved this one first.
    let current = orchestrator.version(module, version).await?.version;
    if current.lifecycle_status == action.target() {
        Ok(current)
    } else if action == Action::MarkDefective {
        // A defect does not depend on the status that it was found in.
        Ok(attempt(current.resource_version).await?)
    } else if conflict.code == Code::StaleRevision {
        Err(conflict.hint("Plan again to review its current state.").into())
    } else {
        Err(conflict.into())
    }
}
