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
    Action, Definition, Detail, ModuleState, Obstacle, ObstacleKind, Publication, PublicationCheck,
    Reference, Replaces, Status, Version, lifecycle,
};
use crate::error::{Code, Error};
use crate::format::difference;
use std::time::Duration;

impl Context<'_> {
    /// Whether this run has already planned something that changes what `module` allows.
    pub fn has_planned_changes(&self, module: &str) -> bool {
        [Subject::Module, Subject::VersionsOf, Subject::OperationsOn]
            .iter()
            .any(|subject| self.is_planned(&subject(module.to_owned())))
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
    cx: &mut Context<'_>,
    name: &str,
    published: &Definition,
    configured: &Definition,
) -> Outcome<()> {
    if published == configured {
        return Ok(());
    }
    let changes = listing(&difference::between(published, configured));
    // Notes derived from git change when an earlier commit is tagged later.
    if published.without_prose() == configured.without_prose() {
        let detail = format!("{name} keeps the text that it was published with:{changes}");
        cx.report.warn("Published notes cannot change", detail);
        return Ok(());
    }
    let error = Error::new(
        Code::Immutable,
        format!("{name} is already published with another definition:{changes}"),
    )
    .hint("Publish a new version under a new number, or undo the edit.");
    Err(Failure::on("definition", error).titled("Published versions are immutable"))
}

/// The version that already has this number, if its definition is the same.
pub async fn adoptable_version(
    cx: &mut Context<'_>,
    module: &Slug,
    publication: &Publication,
) -> Outcome<Option<Detail>> {
    let found =
        cx.orchestrator()?.version(&module.into(), &(&publication.semantic_version).into()).await;
    let Some(existing) = Error::optional(found)? else { return Ok(None) };
    check_same_definition(
        cx,
        &existing.version.to_string(),
        &existing.to_definition(),
        &publication.definition,
    )?;
    Ok(Some(existing))
}

/// Checks the publication of a version that does not exist yet, and is to have `status`. Returns
/// the obstacles in the module's state, which other changes in the same apply may remove.
pub async fn publication(
    cx: &mut Context<'_>,
    module: &Slug,
    publication: &Publication,
    replaces: Replaces<'_>,
    status: Status,
) -> Outcome<Vec<Error>> {
    let state = match cx.reads()?.module_state(module).await {
        Err(error) if error.code != Code::NotFound => return Err(error.into()),
        state => state,
    };
    if !cx.is_planned(&Subject::OperationsOn(module.to_string())) {
        cx.warn_unless_planned(&Subject::Module(module.to_string()), &state);
    }
    let state = state.ok();
    let interface = interface(cx, module, state.as_ref().map(|state| &state.entry)).await?;
    let missing = cx.reads()?.missing_references(&publication.definition).await?;
    let check = PublicationCheck {
        publication,
        status,
        replaces,
        module: state.as_ref(),
        interface: interface.as_ref(),
        holder: None,
        missing: &missing,
    };
    let curable = report_obstacles(cx, &check)?;

    let Some(state) = &state else { return Ok(curable) };
    match state.default_version() {
        Some(default) if status == Status::Default => {
            warn_of_impact(cx, default, Status::Deprecated, Some(&publication.definition)).await?;
        }
        Some(_) if status == Status::Proposed => {
            cx.run().module(module).publication = Some(publication.definition.clone());
        }
        _ => {}
    }
    if let Some(proposed) = state.proposed.as_ref().filter(|it| check.would_supersede(it)) {
        warn_of_impact(cx, proposed, Status::Deprecated, None).await?;
    }
    Ok(curable)
}

/// Returns those that lie in the module's state, and reports the rest.
pub fn report_obstacles(cx: &mut Context<'_>, check: &PublicationCheck<'_>) -> Outcome<Vec<Error>> {
    let mut curable = Vec::new();
    for Obstacle { kind, error } in check.obstacles() {
        let creator = match kind {
            // An upstream server takes a tag as a git ref.
            ObstacleKind::Definition if !cx.is_our_engine() => continue,
            ObstacleKind::Definition | ObstacleKind::Conformance => {
                return Err(Failure::on("definition", error));
            }
            ObstacleKind::Graduation => return Err(Failure::on("prerelease_version_id", error)),
            ObstacleKind::Missing(Reference::ResourceType { id, .. }) => Subject::ResourceType(id),
            ObstacleKind::Missing(Reference::Provider { name, .. }) => {
                Subject::Provider(name.to_string())
            }
            ObstacleKind::ModuleState => {
                curable.push(error);
                continue;
            }
        };
        cx.warn_unless_planned::<()>(&creator, &Err(error));
    }
    Ok(curable)
}

/// The interface that `module` will have, looking at the plan so far before the store.
pub async fn interface(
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
    Ok(Error::optional(cx.reads()?.interface(&id).await)?)
}

/// Checks `action` on `version`, and warns of what it does to the Default. Returns an obstacle that
/// other changes in the same apply may remove.
pub async fn transition(
    cx: &mut Context<'_>,
    state: &ModuleState,
    version: &Version,
    action: Action,
) -> Outcome<Option<Error>> {
    let curable = match lifecycle::decide(state, version, action) {
        Ok(lifecycle::Verdict::AlreadyThere) => return Ok(None),
        Ok(lifecycle::Verdict::Move) => None,
        Err(error) if matches!(error.code, Code::Archived | Code::PromotionBelowFloor) => {
            Some(error)
        }
        Err(error) => return Err(error.into()),
    };
    let default = state.default_version();
    if action.target() == Status::Default {
        cx.run().module(&version.module_slug).gets_new_default = true;
        if action == Action::Restore {
            warn_of_restore(cx, version, default);
        }
        if let Some(default) = default {
            warn_of_replacing(cx, default, version).await?;
        }
    } else {
        if version.lifecycle_status == Status::Default && !gets_new_default(cx, version).await {
            warn_of_withdrawal(
                cx,
                version,
                action.target(),
                ", unless this apply promotes or restores another version",
            );
        }
        warn_of_impact(cx, version, action.target(), None).await?;
    }
    Ok(curable)
}

/// The CLIs plan independent resources at the same time, so it is worth a moment's wait.
async fn gets_new_default(cx: &Context<'_>, old: &Version) -> bool {
    for _ in 0..20 {
        if cx.run().module(&old.module_slug).gets_new_default {
            return true;
        }
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
    false
}

/// Warns of the promotion of a version that an earlier step of this apply publishes.
pub async fn coming_promotion(cx: &mut Context<'_>, module: &Slug) -> Outcome<()> {
    let state = Error::optional(cx.reads()?.module_state(module).await)?;
    let Some(default) = state.as_ref().and_then(ModuleState::default_version) else {
        return Ok(());
    };
    let incoming = cx.run().module(module).publication.clone();
    warn_of_impact(cx, default, Status::Deprecated, incoming.as_ref()).await
}

/// The new Default's definition is read only if there is somebody to tell.
pub async fn warn_of_replacing(cx: &mut Context<'_>, old: &Version, new: &Version) -> Outcome<()> {
    if !cx.reads()?.impact(old, Status::Deprecated, None).await?.touches_environments() {
        return Ok(());
    }
    let incoming = cx.orchestrator()?.definition_of(new).await?;
    warn_of_impact(cx, old, Status::Deprecated, Some(&incoming)).await
}

pub async fn warn_of_impact(
    cx: &mut Context<'_>,
    version: &Version,
    becomes: Status,
    incoming: Option<&Definition>,
) -> Outcome<()> {
    let impact = cx.reads()?.impact(version, becomes, incoming).await?;
    if impact.touches_environments() {
        cx.report.warn(format!("Environments are affected by {version}"), impact.to_string());
    }
    Ok(())
}

pub fn warn_of_restore(cx: &mut Context<'_>, version: &Version, default: Option<&Version>) {
    let (module, from) = (&version.module_slug, default.map_or("none", Version::number));
    let detail = format!("The Default of {module} goes from {from} to {}.", version.number());
    cx.report.warn(format!("Restoring {version}"), detail);
}

pub fn warn_of_withdrawal(cx: &mut Context<'_>, default: &Version, becomes: Status, proviso: &str) {
    let (module, number) = (&default.module_slug, default.number());
    let detail = format!(
        "{number} becomes {}, so the Default of {module} goes from {number} to none{proviso}.",
        becomes.title()
    );
    cx.report.warn(format!("Withdrawing the Default of {module}"), detail);
}
