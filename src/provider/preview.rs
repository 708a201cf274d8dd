//! Plan-time checks against the store, by the same rules that the engine applies.
//!
//! What no other operation could cure is an error. What another resource in the same apply might
//! cure is a warning, and not even that once this run has planned something that would.

use super::context::Context;
use super::failure::{Failure, Outcome};
use super::report::listing;
use super::session::Subject;
use crate::domain::Slug;
use crate::domain::catalogue::{Entry, TypeInterface};
use crate::domain::versions::{
    Action, Definition, Detail, Obstacle, ObstacleKind, Publication, PublicationCheck, Reference,
    Replaces, Status, Version, lifecycle,
};
use crate::error::{Code, Error};
use crate::format::difference;
use crate::orchestrator::Impact;

impl Context<'_> {
    /// Whether this run has already planned something that changes what `module` allows.
    pub fn has_planned_changes(&self, module: &str) -> bool {
        self.is_planned(&Subject::Module(module.to_owned()))
            || self.is_planned(&Subject::VersionsOf(module.to_owned()))
    }

    /// Warns of `outcome`'s error, unless this run has planned a change to `subject`.
    pub fn warn_unless_planned<T>(&mut self, subject: &Subject, outcome: &Result<T, Error>) {
        if let (Err(error), false) = (outcome, self.is_planned(subject)) {
            self.report.warn_of(error);
        }
    }
}

/// Refuses a definition that differs from the one published under the same number.
pub fn check_same_definition(
    name: &str,
    published: &Definition,
    configured: &Definition,
) -> Outcome<()> {
    if published == configured {
        return Ok(());
    }
    let changes = listing(&difference::between(published, configured));
    let error = Error::new(
        Code::Immutable,
        format!("{name} is already published with another definition:{changes}"),
    )
    .hint("Publish a new version by changing semantic_version, or undo the edit.");
    Err(Failure::on("definition", error).titled("Published versions are immutable"))
}

/// The version that already has this number, if its definition is the same.
pub async fn adoptable_version(
    cx: &Context<'_>,
    module: &Slug,
    publication: &Publication,
) -> Outcome<Option<Detail>> {
    let found =
        cx.orchestrator()?.version(&module.into(), &(&publication.semantic_version).into()).await;
    let Some(existing) = Error::optional(found)? else { return Ok(None) };
    check_same_definition(
        &existing.version.to_string(),
        &existing.to_definition(),
        &publication.definition,
    )?;
    Ok(Some(existing))
}

/// Checks the publication of a version that does not exist yet, and is to have `status`.
pub async fn publication(
    cx: &mut Context<'_>,
    module: &Slug,
    publication: &Publication,
    replaces: Replaces<'_>,
    status: Status,
) -> Outcome<()> {
    let orchestrator = cx.orchestrator()?;
    let state = match orchestrator.module_state(&module.into()).await {
        Err(error) if error.code != Code::NotFound => return Err(error.into()),
        state => state,
    };
    cx.warn_unless_planned(&Subject::Module(module.to_string()), &state);
    let state = state.ok();
    let interface = interface(cx, module, state.as_ref().map(|state| &state.entry)).await?;
    let missing = orchestrator.missing_references(&publication.definition.content).await?;
    let check = PublicationCheck {
        publication,
        replaces,
        module: state.as_ref(),
        interface: interface.as_ref(),
        holder: None,
        missing: &missing,
    };
    check.obstacles().into_iter().try_for_each(|obstacle| report(cx, module, obstacle))?;

    let Some(state) = state else { return Ok(()) };
    match state.default_version() {
        Some(default) if status == Status::Default => {
            warn_of_impact(
                cx,
                &orchestrator.impact_of_replacing(default, &publication.definition).await?,
            );
        }
        Some(_) => _ = cx.run().publications.insert(module.clone(), publication.definition.clone()),
        None => {}
    }
    if let Some(proposed) = state.proposed.filter(|_| replaces != Replaces::Nothing) {
        warn_of_impact(cx, &orchestrator.impact_of_becoming(&proposed, Status::Deprecated).await?);
    }
    Ok(())
}

fn report(
    cx: &mut Context<'_>,
    module: &Slug,
    Obstacle { about, mut error }: Obstacle,
) -> Outcome<()> {
    let may_be_cured = match about {
        // An upstream server takes a tag as a git ref.
        ObstacleKind::Definition if !cx.is_our_engine() => true,
        ObstacleKind::Definition | ObstacleKind::Conformance => {
            return Err(Failure::on("definition", error));
        }
        ObstacleKind::Graduation => return Err(Failure::on("prerelease_version_id", error)),
        ObstacleKind::Missing(Reference::ResourceType { id, .. }) => {
            cx.is_planned(&Subject::ResourceType(id))
        }
        ObstacleKind::Missing(Reference::Provider { name, .. }) => {
            cx.is_planned(&Subject::Provider(name.to_string()))
        }
        ObstacleKind::ModuleState => cx.has_planned_changes(module),
    };
    if error.code == Code::ProposedExists {
        error = error.hint(
            "A module has one Proposed version at a time. Set supersede_reason to deprecate that \
             one as this one is published.",
        );
    }
    if !may_be_cured {
        cx.report.warn_of(&error);
    }
    Ok(())
}

/// The interface that `module` will have, looking at the plan so far before the store.
async fn interface(
    cx: &Context<'_>,
    module: &Slug,
    entry: Option<&Entry>,
) -> Outcome<Option<TypeInterface>> {
    let planned = cx.run().bindings.get(module).cloned();
    let Some(id) = planned.unwrap_or_else(|| entry.map(|entry| entry.resource_type.clone())) else {
        return Ok(None);
    };
    if let Some(planned) = cx.run().interfaces.get(&id) {
        return Ok(planned.clone());
    }
    Ok(Error::optional(cx.orchestrator()?.resource_type(&id).await)?.map(|found| found.interface))
}

/// Checks `action` on `version` as it is now, and warns of what it does to the Default.
pub async fn transition(cx: &mut Context<'_>, version: &Version, action: Action) -> Outcome<()> {
    let (orchestrator, module) = (cx.orchestrator()?, &version.module_slug);
    let state = orchestrator.module_state(&module.into()).await?;
    let default = state.default_version();
    match lifecycle::decide(&state, version, action) {
        Ok(lifecycle::Verdict::AlreadyThere) => return Ok(()),
        Ok(lifecycle::Verdict::Move) => {}
        Err(error) if !matches!(error.code, Code::Archived | Code::PromotionBelowFloor) => {
            return Err(error.into());
        }
        Err(_) if cx.has_planned_changes(module) => {}
        Err(error) => cx.report.warn_of(&error),
    }
    warn_of_rollback(cx, version, action, default);
    orchestrator
        .impact(version, action, default)
        .await?
        .iter()
        .for_each(|impact| warn_of_impact(cx, impact));
    Ok(())
}

/// Warns of the promotion of a version that an earlier step of this apply publishes.
pub async fn coming_promotion(cx: &mut Context<'_>, module: &Slug) -> Outcome<()> {
    let orchestrator = cx.orchestrator()?;
    let Some(default) = &Error::optional(orchestrator.current_versions(&module.into()).await)?
        .and_then(|current| Some(current.default?.version))
    else {
        return Ok(());
    };
    let incoming = cx.run().publications.get(module).cloned();
    let impact = match incoming {
        Some(incoming) => orchestrator.impact_of_replacing(default, &incoming).await?,
        None => orchestrator.impact_of_becoming(default, Status::Deprecated).await?,
    };
    warn_of_impact(cx, &impact);
    Ok(())
}

fn warn_of_impact(cx: &mut Context<'_>, impact: &Impact) {
    if impact.touches_environments() {
        cx.report.warn(
            format!(
                "Environments are affected by {} {}",
                impact.module_id, impact.affected_version
            ),
            impact.to_string(),
        );
    }
}

fn warn_of_rollback(
    cx: &mut Context<'_>,
    version: &Version,
    action: Action,
    default: Option<&Version>,
) {
    let (module, number) = (&version.module_slug, version.number());
    let from = default.map_or("none", Version::number);
    if action == Action::Restore {
        cx.report.warn(
            format!("Restoring {version}"),
            format!("The Default of {module} goes from {from} to {number}."),
        );
    } else if version.lifecycle_status == Status::Default {
        let detail = format!(
            "{number} becomes {}, so the Default of {module} goes from {number} to none, unless \
             this apply promotes or restores another version.",
            action.target().title()
        );
        cx.report.warn(format!("Withdrawing the Default of {module}"), detail);
    }
}
