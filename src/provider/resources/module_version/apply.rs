//! Applying a `module_version`.

use super::ModuleVersionResource;
use super::status_plan::{Intent, StatusPlan};
use crate::domain::versions::{Action, Launch, Publication, Status, Version};
use crate::domain::{Decision, IdempotencyKey, ModuleRef, Revision, Slug, VersionRef};
use crate::error::{Code, Error};
use crate::orchestrator::Orchestrator;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::preview;
use crate::provider::values::*;

pub async fn create(
    cx: &mut Context<'_>,
    planned: ModuleVersionResource,
    config: ModuleVersionResource,
) -> Outcome<ModuleVersionResource> {
    let orchestrator = cx.orchestrator()?;
    let module: Slug = need("module_id", config.module_id.parsed())?;
    let publication = need("definition", config.publication())?;
    let action_from = |status| match StatusPlan::decide(
        status,
        config.lifecycle_status.parsed()?,
        Intent::Routine,
    ) {
        StatusPlan::Take(action) => Some(action),
        _ => None,
    };
    let Some(existing) = preview::adoptable_version(cx, &module, &publication).await? else {
        let action = action_from(Status::Proposed);
        let version =
            publish(orchestrator, &(&module).into(), publication, action, &config).await?;
        return Ok(planned.observe(&version));
    };
    let mut version = existing.version;
    if let Some(action) = action_from(version.lifecycle_status) {
        // If this fails the version is still there, so it goes into state as it is.
        let address = ((&module).into(), version.uuid.into());
        let moved =
            transition(orchestrator, &address, version.resource_version, action, &config).await;
        version = cx.settle(moved).unwrap_or(version);
    }
    Ok(planned.observe(&version))
}

/// In one command with its `action`. Left Proposed by a killed apply, it would block its siblings.
async fn publish(
    orchestrator: &dyn Orchestrator,
    module: &ModuleRef,
    version: Publication,
    action: Option<Action>,
    config: &ModuleVersionResource,
) -> Outcome<Version> {
    let supersede_reason = config.supersede_reason.parsed();
    let published = match action {
        Some(action) => {
            let reason = config.reason_for(action.target())?;
            let command = Launch { version, action, reason, supersede_reason };
            orchestrator.launch(module, &command, &IdempotencyKey::derived(&command)).await
        }
        None => {
            let key = IdempotencyKey::derived(&(&version, &supersede_reason));
            orchestrator.publish_or_supersede(module, version, supersede_reason, &key).await
        }
    };
    let advise = |error: Error| match error.code {
        Code::ProposedExists => error.hint(
            "Promote or deprecate it first, or set supersede_reason to deprecate it as this \
             version is published.",
        ),
        _ => error,
    };
    Ok(published.map_err(advise)?)
}

pub async fn update(
    cx: &mut Context<'_>,
    prior: ModuleVersionResource,
    planned: ModuleVersionResource,
    config: ModuleVersionResource,
) -> Outcome<ModuleVersionResource> {
    let statuses = prior.lifecycle_status.parsed().zip(planned.lifecycle_status.parsed());
    let Some(action) = statuses.and_then(|(from, to)| Action::between(from, to)) else {
        return Ok(planned);
    };
    let reviewed = need("resource_version", known_revision(&prior.resource_version))?;
    let version =
        transition(cx.orchestrator()?, &prior.address()?, reviewed, action, &config).await?;
    Ok(planned.observe(&version))
}

async fn transition(
    orchestrator: &dyn Orchestrator,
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
