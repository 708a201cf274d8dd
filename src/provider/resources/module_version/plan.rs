//! Planning a `module_version`.

use super::ModuleVersion;
use super::course::{Course, is_spent};
use crate::domain::definition::Definition;
use crate::domain::lifecycle::{Action, Status};
use crate::domain::version::{Detail, UNVERIFIED};
use crate::domain::{Reason, Slug};
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::managed::Managed;
use crate::provider::preview;
use crate::provider::report::Outcome;
use crate::provider::values::*;

pub async fn create(cx: &mut Context<'_>, config: ModuleVersion) -> Outcome<ModuleVersion> {
    let publication = config.publication();

    let mut planned = ModuleVersion {
        lifecycle_status: configured_or(&config.lifecycle_status, Value::Unknown),
        id: Value::Unknown,
        resource_version: Value::Unknown,
        verification_status: text(UNVERIFIED),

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

    let existing = preview::adoptable_version(cx, &module, publication).await?;
    let actual =
        existing.as_ref().map_or(Status::Proposed, |existing| existing.version.lifecycle_status);
    let course = configured.map(|configured| Course::plot(actual, configured, false));
    if let (Some(Course::Take(action)), false) = (course, config.transition_reason.is_unknown()) {
        config.reason_for(action.target())?;
    }
    match existing {
        None => {
            let alongside = preview::Alongside {
                supersedes: !config.supersede_reason.is_null(),
                promotes: configured == Some(Status::Default),
            };
            unless_forbidden(preview::publication(cx, &module, publication, alongside).await)?;
        }
        Some(Detail { version, .. }) => {
            cx.warn_adopting(format_args!("Version {version}"));
            planned.id = text(version.uuid);
            match course {
                Some(Course::Take(action)) => {
                    unless_forbidden(preview::transition(cx, &version, action).await)?
                }
                Some(Course::MovedOn) => {
                    warn_moved_on(cx, &config, actual);
                    planned.lifecycle_status = Value::Unknown;
                    return Ok(planned);
                }
                Some(Course::Arrived) | None => return Ok(planned),
            }
        }
    }
    cx.note_planned(config.subject());
    Ok(planned)
}

pub async fn update(
    cx: &mut Context<'_>,
    prior: ModuleVersion,
    config: ModuleVersion,
) -> Outcome<ModuleVersion> {
    let mut planned = ModuleVersion {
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
        let [published, configured] = [&prior, &config]
            .map(|state| need("definition", state.definition.document::<Definition>()));
        preview::check_same_definition(&prior.name(), &published?, &configured?)?;
    }
    if config.lifecycle_status.is_null() || config.lifecycle_status == prior.lifecycle_status {
        return Ok(planned);
    }

    let actual = need("lifecycle_status", prior.lifecycle_status.parsed())?;
    let Some((configured, intent)) = intent(cx, &prior, &config, actual).await? else {
        return Ok(ModuleVersion {
            lifecycle_status: Value::Unknown,
            transition_reason: undecided(&prior.transition_reason, &planned.transition_reason),
            resource_version: Value::Unknown,
            ..planned
        });
    };
    match Course::plot(actual, configured, intent == Intent::New) {
        Course::Take(action) => {
            if !config.transition_reason.is_unknown() {
                config.reason_for(configured)?;
            }
            if cx.connection().is_some() {
                unless_forbidden(preview_transition(cx, &prior, action).await)?;
            }
            cx.note_planned(config.subject());
            Ok(ModuleVersion {
                lifecycle_status: text(configured),
                resource_version: Value::Unknown,
                ..planned
            })
        }
        Course::MovedOn | Course::Arrived => {
            warn_moved_on(cx, &config, actual);
            if intent == Intent::Spent && !prior.transition_reason.is_null() {
                planned.transition_reason = prior.transition_reason;
            }
            Ok(planned)
        }
    }
}

/// What the configured reason says about the wish for another status.
#[derive(Clone, Copy, PartialEq)]
enum Intent {
    /// The reason is unchanged or absent, or makes no difference to the course.
    Routine,
    /// It differs from the one in state, but has been used for this status before.
    Spent,
    New,
}

/// The configured status and the intent behind it; `None` if they cannot be known before apply.
async fn intent(
    cx: &Context<'_>,
    prior: &ModuleVersion,
    config: &ModuleVersion,
    actual: Status,
) -> Outcome<Option<(Status, Intent)>> {
    let Some(configured) = config.lifecycle_status.parsed() else { return Ok(None) };
    let matters = Course::plot(actual, configured, true) != Course::plot(actual, configured, false);
    let changed = config
        .transition_reason
        .parsed::<Reason>()
        .filter(|reason| Some(reason) != prior.transition_reason.parsed().as_ref());
    let intent = match (changed, cx.connection()) {
        _ if !matters => Intent::Routine,
        (None, _) if !config.transition_reason.is_unknown() => Intent::Routine,
        (None, _) | (_, None) => return Ok(None),
        (Some(reason), Some(connection)) => {
            let (module, version) = prior.address()?;
            let history = connection.orchestrator.events(&module, &version).await?;
            let seen = need("resource_version", known_revision(&prior.resource_version))?;
            match is_spent(&reason, configured, &history, seen) {
                true => Intent::Spent,
                // The reason in state is from history, so the configured one has not changed.
                false if cx.just_imported => Intent::Routine,
                false => Intent::New,
            }
        }
    };
    Ok(Some((configured, intent)))
}

async fn preview_transition(
    cx: &mut Context<'_>,
    prior: &ModuleVersion,
    action: Action,
) -> Outcome<()> {
    let (module, version) = prior.address()?;
    let current = cx.orchestrator()?.version(&module, &version).await?.version;
    preview::transition(cx, &current, action).await
}

fn warn_moved_on(cx: &mut Context<'_>, config: &ModuleVersion, actual: Status) {
    let configured = config.lifecycle_status.parsed().unwrap_or(actual);
    let way_back = match Action::between(actual, configured) {
        Some(action) => format!(" To {action} it on purpose, give it a new transition_reason."),
        None => String::new(),
    };
    let detail = format!(
        "{} is configured as \"{configured}\" but is now {}, and is left that way.{way_back} \
         To silence this, set lifecycle_status = \"{actual}\" or leave it out.",
        config.name(),
        actual.title(),
    );
    cx.report.warn("Version has moved on", detail);
}
