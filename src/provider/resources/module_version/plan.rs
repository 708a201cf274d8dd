//! Planning a `module_version`.

use super::ModuleVersionResource;
use super::status_plan::StatusPlan;
use crate::domain::Slug;
use crate::domain::versions::{
    Action, Definition, Detail, Publication, Replaces, Status, UNVERIFIED, Version,
};
use crate::error::{Code, Error};
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::failure::{Failure, Outcome};
use crate::provider::managed::ManagedResource;
use crate::provider::values::*;
use crate::provider::{consequences, order, preview};

pub async fn create(
    cx: &mut Context<'_>,
    config: ModuleVersionResource,
) -> Outcome<ModuleVersionResource> {
    let publication = config.publication();

    let mut planned = ModuleVersionResource {
        lifecycle_status: configured_or(&config.lifecycle_status, Value::Unknown),
        id: Value::Unknown,
        resource_version: Value::Unknown,
        verification_status: text(UNVERIFIED),
        configured_status: config.lifecycle_status.clone(),
        ..config.clone()
    };
    let configured = config.lifecycle_status.parsed();
    let (Some(module), Some(publication), Some(_)) =
        (config.module_id.parsed::<Slug>(), &publication, cx.connection())
    else {
        // It may yet turn out to exist, and to have moved on.
        planned.lifecycle_status = Value::Unknown;
        cx.note_planned(config.subject());
        return Ok(planned);
    };

    let number = (&publication.semantic_version).into();
    let existing = match Error::optional(cx.reads()?.version(&module, &number).await)? {
        Some(_) => preview::reusable_version(cx, &module, publication).await?,
        None => None,
    };
    let Some(Detail { version, .. }) = existing else {
        let status = configured.unwrap_or(Status::Proposed);
        if status != Status::Proposed && !config.transition_reason.is_unknown() {
            config.reason_for(status)?;
        }
        unless_forbidden(preview_publication(cx, &config, &module, publication, status).await)?;
        cx.note_planned(config.subject());
        return Ok(planned);
    };

    let actual = version.lifecycle_status;
    if configured == Some(Status::Defective) && actual != Status::Defective {
        let message =
            format!("{version} is {}, and a create never marks it Defective", actual.title());
        let hint = format!(
            "If that is meant, import it first:\n\n  import {{\n    to = \
             platform-orchestrator_module_version.NAME\n    id = \"{module}/{}\"\n  }}",
            version.number()
        );
        return Err(Failure::on(
            "lifecycle_status",
            Error::new(Code::AlreadyExists, message).hint(hint),
        ));
    }
    cx.warn_reusing(format_args!("Version {version}"));
    planned.id = text(version.uuid);
    if let Some(configured) = configured.filter(|configured| *configured != actual)
        && !plan_status(cx, &config, &module, actual, configured, None).await?
    {
        planned.lifecycle_status = Value::Unknown;
    }
    Ok(planned)
}

pub async fn update(
    cx: &mut Context<'_>,
    prior: ModuleVersionResource,
    config: ModuleVersionResource,
) -> Outcome<ModuleVersionResource> {
    let planned = update_status(cx, &prior, &config).await?;
    // State from an import or an earlier release has no configured status, and must plan empty.
    if prior.configured_status.is_null() && planned == prior {
        return Ok(planned);
    }
    let configured_status = configured_or(&config.lifecycle_status, prior.configured_status);
    Ok(ModuleVersionResource { configured_status, ..planned })
}

async fn update_status(
    cx: &mut Context<'_>,
    prior: &ModuleVersionResource,
    config: &ModuleVersionResource,
) -> Outcome<ModuleVersionResource> {
    let mut planned = ModuleVersionResource {
        transition_reason: configured_or(
            &config.transition_reason,
            prior.transition_reason.clone(),
        ),
        supersede_reason: config.supersede_reason.clone(),
        ..prior.clone()
    };
    if config.definition.is_unknown() {
        planned.definition = Value::Unknown;
    } else if config.definition != prior.definition {
        let [published, configured] = [prior, config]
            .map(|state| need("definition", state.definition.document::<Definition>()));
        preview::check_same_definition(cx, &prior.name(), &published?, &configured?)?;
    }
    if config.lifecycle_status.is_null() || config.lifecycle_status == prior.lifecycle_status {
        return Ok(planned);
    }

    let actual = need("lifecycle_status", prior.lifecycle_status.parsed())?;
    let Some(configured) = config.lifecycle_status.parsed() else {
        let resource_version = Value::Unknown;
        return Ok(ModuleVersionResource {
            lifecycle_status: Value::Unknown,
            resource_version,
            ..planned
        });
    };
    let (module, last_applied) = (prior.address()?.0, prior.configured_status.parsed());
    if plan_status(cx, config, &module, actual, configured, last_applied).await? {
        planned.lifecycle_status = text(configured);
        planned.resource_version = Value::Unknown;
    }
    Ok(planned)
}

/// Whether an existing version moves to its configured status. If it does not, this says why.
async fn plan_status(
    cx: &mut Context<'_>,
    config: &ModuleVersionResource,
    module: &Slug,
    actual: Status,
    configured: Status,
    last_applied: Option<Status>,
) -> Outcome<bool> {
    if let StatusPlan::Take(action) = StatusPlan::decide(actual, configured, last_applied) {
        if !config.transition_reason.is_unknown() {
            config.reason_for(configured)?;
        }
        let is_waiting = cx.connection().is_some()
            && unless_forbidden(preview_transition(cx, config, module, action).await)?;
        if !is_waiting {
            cx.note_planned(config.subject());
            return Ok(true);
        }
    } else {
        warn_moved_on(cx, config, actual, configured);
    }
    if configured == Status::Default {
        cx.run().module(module).lapsed_default = Some(config.name());
        preview::check_hand_over(cx, module).await?;
    }
    Ok(false)
}

async fn preview_publication(
    cx: &mut Context<'_>,
    config: &ModuleVersionResource,
    module: &Slug,
    publication: &Publication,
    status: Status,
) -> Outcome<()> {
    let change = config.change(None, status)?;
    let replaces = if change.supersedes { Replaces::Proposed } else { Replaces::Nothing };
    order::check(cx, module, change, None).await?;
    preview::publication(cx, module, publication, replaces, status).await.map(drop)
}

/// Returns whether it has to wait, because it is suspect.
async fn preview_transition(
    cx: &mut Context<'_>,
    config: &ModuleVersionResource,
    module: &Slug,
    action: Action,
) -> Outcome<bool> {
    let number = need("semantic_version", config.semantic_version.parsed())?;
    let version: Version = cx.reads()?.version(module, &number).await?;
    if (action, version.lifecycle_status) == (Action::Promote, Status::Proposed)
        && let Some(incident) = preview::suspicion(cx, &version).await?
    {
        consequences::warn_of_waiting(cx, module, version.number(), incident);
        return Ok(true);
    }
    preview::transition(cx, &cx.reads()?.module_state(module).await?, &version, action).await?;
    if version.lifecycle_status == Status::Default && action.target().is_history() {
        cx.run().module(module).withdraws_default = true;
        preview::check_hand_over(cx, module).await?;
    }
    let change = config.change(Some(version.lifecycle_status), action.target())?;
    order::check(cx, module, change, Some(&version)).await?;
    Ok(false)
}

fn warn_moved_on(
    cx: &mut Context<'_>,
    config: &ModuleVersionResource,
    actual: Status,
    configured: Status,
) {
    let revert_hint = match Action::between(actual, configured) {
        Some(action) => format!(" To {action} it on purpose, use a transaction receipt."),
        None => String::new(),
    };
    let detail = format!(
        "{} is configured as \"{configured}\" but is now {}, and is left that way.{revert_hint} \
         To silence this, set lifecycle_status = \"{actual}\" or leave it out.",
        config.name(),
        actual.title(),
    );
    match actual {
        Status::Defective => cx.report.warn(format!("{} is Defective", config.name()), detail),
        _ => cx.report.warn("Version has moved on", detail),
    }
}
