//! Planning a `module_version`.

use super::ModuleVersionResource;
use super::status_plan::{Intent, StatusPlan, was_used_before};
use crate::domain::versions::{
    Action, Definition, Detail, Publication, Replaces, Status, UNVERIFIED, Version,
};
use crate::domain::{Reason, Revision, Slug};
use crate::error::Error;
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::failure::Outcome;
use crate::provider::managed::ManagedResource;
use crate::provider::values::*;
use crate::provider::{order, preview};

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
        Some(_) => preview::adoptable_version(cx, &module, publication).await?,
        None => None,
    };
    let actual =
        existing.as_ref().map_or(Status::Proposed, |existing| existing.version.lifecycle_status);
    let status_plan =
        configured.map(|configured| StatusPlan::decide(actual, configured, Intent::Routine));
    if let (Some(StatusPlan::Take(action)), false) =
        (status_plan, config.transition_reason.is_unknown())
    {
        config.reason_for(action.target())?;
    }
    match existing {
        None => {
            let status = configured.unwrap_or(Status::Proposed);
            unless_forbidden(preview_publication(cx, &config, &module, publication, status).await)?;
        }
        Some(Detail { version, .. }) => {
            cx.warn_adopting(format_args!("Version {version}"));
            planned.id = text(version.uuid);
            match status_plan {
                Some(StatusPlan::Take(action)) => {
                    unless_forbidden(preview_transition(cx, &config, &version, action).await)?
                }
                Some(StatusPlan::MovedOn) => {
                    warn_moved_on(cx, &config, actual);
                    planned.lifecycle_status = Value::Unknown;
                    return Ok(planned);
                }
                Some(StatusPlan::Holds) | None => return Ok(planned),
            }
        }
    }
    cx.note_planned(config.subject());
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
    let Some((configured, intent)) = intent(cx, prior, config, actual).await? else {
        return Ok(ModuleVersionResource {
            lifecycle_status: Value::Unknown,
            transition_reason: undecided(&prior.transition_reason, &planned.transition_reason),
            resource_version: Value::Unknown,
            ..planned
        });
    };
    match StatusPlan::decide(actual, configured, intent) {
        StatusPlan::Take(action) => {
            if !config.transition_reason.is_unknown() {
                config.reason_for(configured)?;
            }
            if cx.connection().is_some() {
                let (module, version) = prior.address()?;
                let version = cx.reads()?.version(&module, &version).await?;
                unless_forbidden(preview_transition(cx, config, &version, action).await)?;
            }
            cx.note_planned(config.subject());
            Ok(ModuleVersionResource {
                lifecycle_status: text(configured),
                resource_version: Value::Unknown,
                ..planned
            })
        }
        StatusPlan::MovedOn | StatusPlan::Holds => {
            warn_moved_on(cx, config, actual);
            if configured == Status::Default
                && prior.configured_status.parsed().is_some_and(|last: Status| last != configured)
            {
                let module = prior.address()?.0;
                cx.run().module(&module).lapsed_default = Some(config.name());
                order::check_hand_over(cx, &module)?;
            }
            if intent == Intent::ReusedReason && !prior.transition_reason.is_null() {
                planned.transition_reason = prior.transition_reason.clone();
            }
            Ok(planned)
        }
    }
}

/// The configured status and the intent behind it; `None` if they cannot be known before apply.
async fn intent(
    cx: &Context<'_>,
    prior: &ModuleVersionResource,
    config: &ModuleVersionResource,
    actual: Status,
) -> Outcome<Option<(Status, Intent)>> {
    let Some(configured) = config.lifecycle_status.parsed() else { return Ok(None) };
    let matters = StatusPlan::decide(actual, configured, Intent::Deliberate)
        != StatusPlan::decide(actual, configured, Intent::Routine);
    let changed = config
        .transition_reason
        .parsed::<Reason>()
        .filter(|reason| Some(reason) != prior.transition_reason.parsed().as_ref());
    let intent = match (changed, cx.connection()) {
        _ if !matters => Intent::Routine,
        _ if follows_last_apply(cx, prior, actual).await? => Intent::Deliberate,
        (None, _) if !config.transition_reason.is_unknown() => Intent::Routine,
        (None, _) | (_, None) => return Ok(None),
        (Some(reason), Some(connection)) => {
            let (module, version) = prior.address()?;
            let history = connection.orchestrator.events(&(&module).into(), &version).await?;
            let seen = need("resource_version", known_revision(&prior.resource_version))?;
            match was_used_before(&reason, configured, &history, seen) {
                true => Intent::ReusedReason,
                // The reason in state is from history, so the configured one has not changed.
                false if cx.just_imported => Intent::Routine,
                false => Intent::Deliberate,
            }
        }
    };
    Ok(Some((configured, intent)))
}

/// Whether the version has its status because the last apply asked for it, so that a change of the
/// configuration undoes nobody's work. A Default may have left, and been restored by hand.
async fn follows_last_apply(
    cx: &Context<'_>,
    prior: &ModuleVersionResource,
    actual: Status,
) -> Outcome<bool> {
    let seen = need("resource_version", known_revision(&prior.resource_version))?;
    let was_asked_for = prior.configured_status.parsed() == Some(actual);
    let may_be_restored = actual == Status::Default && seen > Revision::FIRST.next();
    let Some(connection) = cx.connection().filter(|_| was_asked_for && may_be_restored) else {
        return Ok(was_asked_for);
    };
    let (module, version) = prior.address()?;
    let history = connection.orchestrator.events(&(&module).into(), &version).await?;
    let restore = history.iter().find(|event| event.version_resource_version == seen);
    Ok(restore
        .is_some_and(|it| it.reason.as_deref() == prior.transition_reason.known().map(str::trim)))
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

async fn preview_transition(
    cx: &mut Context<'_>,
    config: &ModuleVersionResource,
    version: &Version,
    action: Action,
) -> Outcome<()> {
    let module = &version.module_slug;
    preview::transition(cx, &cx.reads()?.module_state(module).await?, version, action).await?;
    let change = config.change(Some(version.lifecycle_status), action.target())?;
    if (version.lifecycle_status, action) == (Status::Default, Action::Deprecate) {
        cx.run().module(module).deprecates_default = true;
        order::check_hand_over(cx, module)?;
    }
    order::check(cx, module, change, Some(version)).await
}

fn warn_moved_on(cx: &mut Context<'_>, config: &ModuleVersionResource, actual: Status) {
    let configured = config.lifecycle_status.parsed().unwrap_or(actual);
    let revert_hint = match Action::between(actual, configured) {
        Some(action) => format!(" To {action} it on purpose, give it a new transition_reason."),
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
