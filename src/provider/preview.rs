//! Plan-time checks against the store, by the same rules that the engine applies.
//!
//! What no other operation could cure is an error. What another resource in the same apply might
//! cure is a warning, and not even that once this run has planned something that would.

use std::time::Duration;

use super::consequences::{self, ChangedBy};
use super::context::Context;
use super::failure::{Failure, Outcome};
use super::report::listing;
use super::session::Subject;
use super::tag_source::DerivedTag;
use crate::domain::catalogue::{Entry, TypeInterface};
use crate::domain::versions::{
    Action, ConsequenceKind, Definition, Detail, Incident, ModuleSimulation, ModuleState, Obstacle,
    ObstacleKind, Publication, PublicationCheck, Reference, Replaces, Status, Version, lifecycle,
};
use crate::domain::{SemVer, Slug};
use crate::error::{Code, Error};
use crate::format::difference;
use crate::orchestrator::IncomingDefault;
use crate::release::{Surface, VersionChecker};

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
pub async fn reusable_version(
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
    check_derived(cx, state, publication, status).await?;
    if let Some(proposed) = state.proposed.as_ref().filter(|it| check.would_supersede(it)) {
        warn_of_consequences(cx, state, proposed, Action::Deprecate).await;
        warn_of_impact(cx, proposed, Status::Deprecated, None).await?;
    }
    if status == Status::Default && curable.is_empty() {
        let version = ModuleSimulation::new(state, []).new_version(&publication.semantic_version);
        warn_of_consequences(cx, state, &version, Action::Promote).await;
    }
    match state.default_version() {
        Some(default) if status == Status::Default => {
            warn_of_impact(
                cx,
                default,
                Status::Deprecated,
                Some(&publication.definition.clone().into()),
            )
            .await?;
        }
        Some(_) if status == Status::Proposed => {
            cx.run().module(module).publication = Some(publication.definition.clone());
        }
        _ => {}
    }
    Ok(curable)
}

/// Checks a definition that a `module_source` has derived, as `octl release` would.
async fn check_derived(
    cx: &mut Context<'_>,
    state: &ModuleState,
    publication: &Publication,
    status: Status,
) -> Outcome<()> {
    let (module, number) = (&state.entry.slug, &publication.semantic_version);
    let derived = cx.run().derived_tag(number, &publication.definition.source_revision);
    let Some(DerivedTag { source, tag, waivers }) = derived.filter(|_| status != Status::Defective)
    else {
        return Ok(());
    };
    let clone = cx.reads()?.repository(&source.repo).await?;
    let tagged = source.module_at(&clone, &tag)?;
    let known = cx.reads()?.known_module(module).await?;
    let mut checker = VersionChecker::new(cx.orchestrator()?, known, Surface::SourceDataSource);
    let checked = checker.check(publication.clone(), Some(&tagged), &waivers, "").await;
    let checked = checked.map_err(|error| Failure::on("definition", error.at(&tag)))?;

    let written_at = checked.publication.committed_at().filter(|_| status == Status::Default);
    if let Some(incident) = written_at.and_then(|at| state.suspicion(number, at)) {
        let error = Error::new(Code::ReleaseRefused, format!("{module} {number} {incident}")).hint(
            format!(
                "Publish it as \"proposed\". If it is sound, run `octl promote {module}` then."
            ),
        );
        return Err(Failure::on("lifecycle_status", error));
    }
    if !checked.waived.is_empty() {
        let detail = format!("It is published all the same:{}", checked.review());
        cx.report.warn(format!("A check of {module} {number} is waived"), detail);
    }
    warn_of_doubts(cx, module, number, &checked.doubts);
    Ok(())
}

pub fn warn_of_doubts(cx: &mut Context<'_>, module: &Slug, number: &SemVer, doubts: &[String]) {
    if !doubts.is_empty() {
        let detail =
            format!("{}. If that is a mistake, correct it before you apply.", doubts.join(". "));
        cx.report.warn(format!("Check {module} {number}"), detail);
    }
}

/// The incident that makes a published version suspect. A `module_source` may know of an earlier
/// commit than the store does.
pub async fn suspicion(cx: &Context<'_>, version: &Version) -> Outcome<Option<Incident>> {
    let Some(number) = &version.semantic_version else { return Ok(None) };
    let state = cx.reads()?.module_state(&version.module_slug).await?;
    let mut written_at = version.written_at();
    let derived = cx.run().derived_tag(number, &version.source_revision);
    if let Some(derived) = derived {
        let clone = cx.reads()?.repository(&derived.source.repo).await?;
        written_at = written_at.min(clone.commit_time(&version.source_revision)?);
    }
    Ok(state.suspicion(number, written_at).cloned())
}

/// Returns those that lie in the module's state, and reports the rest.
pub fn report_obstacles(cx: &mut Context<'_>, check: &PublicationCheck<'_>) -> Outcome<Vec<Error>> {
    let mut curable = Vec::new();
    for Obstacle { kind, error } in check.obstacles() {
        let creator = match kind {
            ObstacleKind::Definition if !cx.connected()?.rules.checks_definitions => continue,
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
        Ok(lifecycle::TransitionEffect::AlreadyThere) => return Ok(None),
        Ok(lifecycle::TransitionEffect::Move) => None,
        Err(error) if matches!(error.code, Code::Archived | Code::PromotionBelowFloor) => {
            Some(error)
        }
        Err(error) => return Err(error.into()),
    };
    if action.target() == Status::Default {
        cx.run().module(&version.module_slug).gets_new_default = true;
    }
    warn_of_consequences(cx, state, version, action).await;
    match (action.target(), state.default_version()) {
        (Status::Default, Some(default)) => warn_of_replacing(cx, default, version).await?,
        (Status::Default, None) => {}
        (status, _) => warn_of_impact(cx, version, status, None).await?,
    }
    if action == Action::MarkDefective {
        for copy in cx.orchestrator()?.impact_on_copies(version).await? {
            consequences::warn_of_copy(cx, &copy);
        }
    }
    Ok(curable)
}

/// Of this action together with those that the run has planned for the module, each once.
async fn warn_of_consequences(
    cx: &mut Context<'_>,
    state: &ModuleState,
    version: &Version,
    action: Action,
) {
    let module = &state.entry.slug;
    let (before, found) = cx.run().module(module).new_consequences(state, version, action);
    for consequence in found {
        if consequence.kind != ConsequenceKind::NoDefault || !gets_new_default(cx, module).await {
            consequences::warn_of(cx, &before, &consequence, ChangedBy::SingleResource);
        }
    }
}

/// The CLIs plan independent resources at the same time, so it is worth a moment's wait.
pub async fn gets_new_default(cx: &Context<'_>, module: &str) -> bool {
    for _ in 0..20 {
        if cx.run().module(module).gets_new_default {
            return true;
        }
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
    false
}

/// Refuses a release of which only the first half would happen. Either half may be planned first.
pub async fn check_hand_over(cx: &Context<'_>, module: &str) -> Outcome<()> {
    let (lapsed, withdraws_default) = {
        let mut run = cx.run();
        (run.module(module).lapsed_default.clone(), run.module(module).withdraws_default)
    };
    let Some(lapsed) = lapsed.filter(|_| withdraws_default) else { return Ok(()) };
    if gets_new_default(cx, module).await {
        return Ok(());
    }
    let message = format!(
        "this would leave {module} without a Default: it withdraws the present one, but {lapsed} \
         is configured as \"default\" and will not take that place"
    );
    let hint = format!(
        "Keep the present Default as \"default\". Then release a new version, or bring {lapsed} \
         back with a transaction receipt. If another version is to take over, or none, leave out \
         the lifecycle_status of {lapsed}."
    );
    Err(Error::new(Code::Conflict, message).hint(hint).into())
}

/// Warns of the promotion of a version that an earlier step of this apply publishes.
pub async fn coming_promotion(cx: &mut Context<'_>, module: &Slug) -> Outcome<()> {
    let state = Error::optional(cx.reads()?.module_state(module).await)?;
    let Some(default) = state.as_ref().and_then(ModuleState::default_version) else {
        return Ok(());
    };
    let incoming = cx.run().module(module).publication.clone().map(IncomingDefault::from);
    warn_of_impact(cx, default, Status::Deprecated, incoming.as_ref()).await
}

/// The new Default's definition is read only if there is somebody to tell.
pub async fn warn_of_replacing(cx: &mut Context<'_>, old: &Version, new: &Version) -> Outcome<()> {
    if !cx.reads()?.impact(old, Status::Deprecated, None).await?.touches_environments() {
        return Ok(());
    }
    let incoming = cx.orchestrator()?.incoming(new).await?;
    warn_of_impact(cx, old, Status::Deprecated, Some(&incoming)).await
}

pub async fn warn_of_impact(
    cx: &mut Context<'_>,
    version: &Version,
    becomes: Status,
    incoming: Option<&IncomingDefault>,
) -> Outcome<()> {
    let impact = cx.reads()?.impact(version, becomes, incoming).await?;
    if impact.touches_environments() {
        cx.report.warn(format!("Environments are affected by {version}"), impact.to_string());
    }
    Ok(())
}
