//! Plan-time checks against the store, by the same rules that the engine applies.
//!
//! What no other operation could cure is an error. What another resource in the same apply might
//! cure is a warning, and not even that once this run has planned something that would.

use super::context::Context;
use super::report::{Failure, On, Outcome, listing};
use super::session::Subject;
use crate::domain::catalogue::{Entry, TypeInterface};
use crate::domain::definition::{Content, Definition, Publication};
use crate::domain::lifecycle::{self, Action, Status};
use crate::domain::version::{Detail, Version};
use crate::domain::{Code, Error, Slug, conformance, difference};
use crate::orchestrator::Live;
use crate::orchestrator::{Impact, Rehearsal};

impl Context<'_> {
    /// Whether this run has already planned something that changes what `module` allows.
    pub fn is_in_flux(&self, module: &str) -> bool {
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

/// What else happens as a version is published.
#[derive(Clone, Copy)]
pub struct Alongside {
    /// The Proposed version is deprecated.
    pub supersedes: bool,
    /// The new version becomes the Default.
    pub promotes: bool,
}

/// Checks the publication of a version that does not exist yet.
pub async fn publication(
    cx: &mut Context<'_>,
    module: &Slug,
    publication: &Publication,
    alongside: Alongside,
) -> Outcome<()> {
    let orchestrator = cx.orchestrator()?;
    // An upstream server takes a tag as a git ref.
    if cx.is_our_engine() {
        publication.definition.publication_problems().into_result().on("definition")?;
    }
    let entry = match orchestrator.entry(&module.into()).await {
        Err(error) if error.code != Code::NotFound => return Err(error.into()),
        entry => entry,
    };
    cx.warn_unless_planned(&Subject::Module(module.to_string()), &entry);
    let entry = entry.ok();

    let content = &publication.definition.content;
    if let Some(interface) = interface(cx, module, entry.as_ref()).await? {
        conformance::check(&interface, content).on("definition")?;
    }
    references(cx, content).await?;

    let Some(entry) = entry else { return Ok(()) };
    if entry.current_default_version_uuid.is_some() && !alongside.promotes {
        cx.run().publications.insert(module.clone(), publication.definition.clone());
    }
    let Live { default, proposed } = orchestrator.live(&module.into()).await?;
    let proposed = proposed.as_ref().map(|detail| &detail.version);
    if let Some(default) = default.as_ref().filter(|_| alongside.promotes) {
        warn_of_impact(
            cx,
            &orchestrator.impact_of_replacing(default, &publication.definition).await?,
        );
    }
    if let Some(proposed) = proposed.filter(|_| alongside.supersedes) {
        warn_of_impact(cx, &orchestrator.impact_of_becoming(proposed, Status::Deprecated).await?);
    }
    if cx.is_in_flux(module) {
        return Ok(());
    }
    let floor = orchestrator.floor(&entry).await?;
    let proposed = lifecycle::check_none_proposed(proposed.filter(|_| !alongside.supersedes))
        .map_err(|error| {
            error.hint(
                "A module has one Proposed version at a time. Set supersede_reason to deprecate \
                 that one as this one is published.",
            )
        });
    let obstacles = [
        entry.check_active(),
        lifecycle::check_above_floor(&entry, floor.as_ref(), &publication.semantic_version),
        proposed,
    ];
    obstacles
        .iter()
        .filter_map(|obstacle| obstacle.as_ref().err())
        .for_each(|error| cx.report.warn_of(error));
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

async fn references(cx: &mut Context<'_>, content: &Content) -> Outcome<()> {
    let orchestrator = cx.orchestrator()?;
    for id in
        content.resources().filter_map(|(_, resource)| resource.resource_type.parse::<Slug>().ok())
    {
        let found = Error::optional(orchestrator.resource_type(&id).await)?;
        let found = found.ok_or_else(|| Error::not_found("resource type", &id));
        cx.warn_unless_planned(&Subject::ResourceType(id.to_string()), &found);
    }
    for name in content.provider_mapping.values().filter_map(|name| name.parse().ok()) {
        let found = Error::optional(orchestrator.provider(&name).await)?;
        let found = found.ok_or_else(|| Error::not_found("module provider", &name));
        cx.warn_unless_planned(&Subject::Provider(name.to_string()), &found);
    }
    Ok(())
}

/// Checks `action` on `version` as it is now, and warns of what it does to the Default.
pub async fn transition(cx: &mut Context<'_>, version: &Version, action: Action) -> Outcome<()> {
    let (orchestrator, module) = (cx.orchestrator()?, &version.module_slug);
    let Rehearsal { verdict, default, .. } = orchestrator.rehearse(version, action).await?;
    match verdict {
        Ok(lifecycle::Verdict::AlreadyThere) => return Ok(()),
        Ok(lifecycle::Verdict::Move) => {}
        Err(error) if !matches!(error.code, Code::Archived | Code::PromotionBelowFloor) => {
            return Err(error.into());
        }
        Err(_) if cx.is_in_flux(module) => {}
        Err(error) => cx.report.warn_of(&error),
    }
    warn_of_rollback(cx, version, action, default.as_ref());
    orchestrator
        .impact(version, action, default.as_ref())
        .await?
        .iter()
        .for_each(|impact| warn_of_impact(cx, impact));
    Ok(())
}

/// Warns of the promotion of a version that an earlier step of this apply publishes.
pub async fn coming_promotion(cx: &mut Context<'_>, module: &Slug) -> Outcome<()> {
    let orchestrator = cx.orchestrator()?;
    let Some(default) =
        &Error::optional(orchestrator.live(&module.into()).await)?.and_then(|live| live.default)
    else {
        return Ok(());
    };
    let incoming = cx.run().publications.get(module).cloned();
    let impact = match incoming {
        Some(incoming) => orchestrator.impact_of_replacing(default, &incoming).await?,
        None => orchestrator.impact_of_becoming(&default.version, Status::Deprecated).await?,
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
    default: Option<&Detail>,
) {
    let (module, number) = (&version.module_slug, version.number());
    let from = default.map_or("none", |default| default.version.number());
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
