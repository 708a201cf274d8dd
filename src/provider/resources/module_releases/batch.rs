//! From a configuration to the batch that applies it.

use std::sync::Arc;

use super::clone::LocalClone;
use super::definitions::{self, EntryChecker};
use super::planned_batch::PlannedBatch;
use super::{ModuleReleasesResource, mirrored, stored, warnings};
use crate::domain::catalogue::{NewEntry, TypeInterface};
use crate::domain::versions::{
    Action, AppliedDefault, DeclaredReleases, DeclaredVersion, ModuleReleases, ModuleSimulation,
    ReleaseBatch, ReleasePlan, ReleaseStep, VersionRecord,
};
use crate::domain::{IdempotencyKey, Reason, Slug};
use crate::error::{Code, Error};
use crate::format::json;
use crate::limits;
use crate::provider::context::Context;
use crate::provider::failure::{Failure, On, Outcome};
use crate::provider::order;
use crate::provider::values::*;
use crate::release::KnownModule;

const USUAL_REASON: &str = "Declared in module_releases";

/// `prior` is `None` for a create.
pub async fn plan(
    cx: &mut Context<'_>,
    prior: Option<&ModuleReleasesResource>,
    config: &ModuleReleasesResource,
) -> Outcome<PlannedBatch> {
    let id: Slug = need("module_id", config.module_id.parsed())?;
    let (module, create_as) = module_or_empty(cx, &id, config).await?;
    let mut planned = plan_against(cx, module, prior, config).await?;
    planned.batch.create_as = create_as;
    if prior.is_none() && !planned.module.versions.is_empty() && !planned.plan.steps.is_empty() {
        return Err(warnings::must_be_imported(&planned));
    }
    if let Some(prior) = prior.filter(|_| !planned.plan.steps.is_empty()) {
        check_reviewed(prior, &planned.module)?;
    }
    if cx.connected()?.is_remote {
        requests(planned.batch.clone())
            .map_err(|error| error.at(format_args!("the new versions of {id}")))
            .on("versions")?;
    }
    Ok(planned)
}

pub async fn plan_against(
    cx: &mut Context<'_>,
    module: Arc<ModuleReleases>,
    prior: Option<&ModuleReleasesResource>,
    config: &ModuleReleasesResource,
) -> Outcome<PlannedBatch> {
    let clone = LocalClone::open(cx, config).await?;
    if let Some(prior) = prior.filter(|prior| !config.is_unchanged_from(prior)) {
        check_reviewed(prior, &module)?;
        clone.iter().try_for_each(|clone| clone.check_tags_are_as_reviewed(prior, config))?;
    }
    definitions::check_published(cx, &module, prior, config, clone.as_ref()).await?;

    // An import declares nothing: its state only mirrors the store.
    let prior = prior.filter(|_| !cx.just_imported);
    let mut wanted = declared(&module, prior, config, clone.as_ref())?;
    if let Some((clone, default)) = clone.as_ref().zip(wanted.default.as_ref())
        && prior.is_none_or(|prior| prior.default_version != config.default_version)
    {
        clone.check_is_current(&module, default, config, prior)?;
    }

    let state = order::as_planned(cx, module.state.clone());
    let start = ModuleSimulation::new(&state, module.versions.iter().map(|record| &record.version));
    let plan_for = |wanted: &DeclaredReleases| {
        ReleasePlan::new(start.clone(), wanted)
            .map_err(|error| warnings::advise(error, &module, config))
    };
    let mut plan = plan_for(&wanted)?;

    let mut known = KnownModule {
        simulation: start.clone(),
        repository_aliases: module.repository_aliases.clone(),
    };
    for step in plan.steps.iter().filter(|step| step.from.is_some()) {
        step.action()
            .into_iter()
            .try_for_each(|action| known.simulation.act(&step.number, action))?;
    }
    let mut repository_aliases = Vec::new();
    if let Some((clone, prior)) = clone.as_ref().zip(prior).filter(|_| !module.versions.is_empty())
    {
        repository_aliases.extend(clone.renamed_from(prior)?.into_iter().flatten());
        // Beside a new tag, another url could as well be mistyped.
        if clone.is_cloned_from_url() == Some(true) {
            known.repository_aliases.extend(repository_aliases.clone());
        }
    }

    let reason: Reason = need("reason", config.reason.parsed().or(USUAL_REASON.parse().ok()))?;
    let checker =
        EntryChecker { module: &module, config, prior, clone: clone.as_ref(), reason: &reason };
    let new = checker.check(cx, known, &plan.steps).await?;
    if !new.left_out.is_empty() {
        for (number, _) in &new.left_out {
            wanted.versions.remove(number);
        }
        plan = plan_for(&wanted)?;
    }

    let mut steps = Vec::new();
    for step in &plan.steps {
        let (number, publication) = (&step.number, new.publication(&step.number));
        let defect = wanted.versions.get(number).and_then(|version| version.defective.as_ref());
        steps.push(ReleaseStep {
            semantic_version: number.clone(),
            definition: publication.map(|it| it.definition.clone()),
            action: step.action(),
            reason: defect.unwrap_or(&reason).clone(),
            source_tag: publication.and_then(|it| it.source_tag.clone()),
            package_id: publication.and_then(|it| it.package_id.clone()),
        });
    }
    let to_mirror = mirrored::to_mirror(&module, config, &steps);
    let batch = ReleaseBatch {
        expected_position: module.position,
        create_as: None,
        steps,
        repository_aliases,
    };
    Ok(PlannedBatch { module, clone, wanted, plan, new, batch, to_mirror })
}

fn declared(
    module: &ModuleReleases,
    prior: Option<&ModuleReleasesResource>,
    config: &ModuleReleasesResource,
    clone: Option<&LocalClone>,
) -> Outcome<DeclaredReleases> {
    let published = module.by_number();
    let candidate = module.state.proposed.as_ref().and_then(|it| it.semantic_version.as_ref());
    let mut wanted =
        DeclaredReleases { default: config.default_version.parsed(), ..Default::default() };
    for (number, entry) in config.entries() {
        let mut committed_at = None;
        if let Some((tag, LocalClone { repository, .. })) = entry.tag().zip(clone)
            && (!published.contains_key(&number)
                || candidate == Some(&number) && repository.has_tag(tag))
        {
            let commit = repository.commit_of(tag).on("versions")?;
            committed_at = Some(repository.commit_time(&commit).on("versions")?);
        }
        let defective = entry.get("defective").parsed();
        wanted.versions.insert(number, DeclaredVersion { defective, committed_at });
    }
    wanted.owns_candidate = candidate.is_some_and(|number| {
        let was_ours = |it: &ModuleReleasesResource| {
            it.entry(number).is_some() || it.candidate == text(number)
        };
        wanted.versions.contains_key(number) || prior.is_some_and(was_ours)
    });
    wanted.last_applied = prior.map(|prior| AppliedDefault {
        default: prior.default_version.parsed(),
        lowered_from: prior.lowered_from.parsed(),
    });
    Ok(wanted)
}

/// For a module that does not exist, also the resource type to create it with.
async fn module_or_empty(
    cx: &Context<'_>,
    id: &Slug,
    config: &ModuleReleasesResource,
) -> Outcome<(Arc<ModuleReleases>, Option<Slug>)> {
    let configured: Option<Slug> = config.resource_type.parsed();
    if let Some(module) = stored(cx, id).await? {
        let bound = &module.state.entry.resource_type;
        if let Some(other) = configured.filter(|it| it != bound) {
            let error = Error::new(
                Code::Immutable,
                format!("module {id} is of type {bound}, not {other}"),
            )
            .hint("Leave resource_type out, or create a module with a new id for the new type.");
            return Err(Failure::on("resource_type", error));
        }
        return Ok((module, None));
    }
    let planned = cx.run().bindings.get(id).cloned().flatten();
    let resource_type =
        need("resource_type", configured.or(planned).or(TypeInterface::USUAL.parse().ok()))?;
    let empty = ModuleReleases::empty(&cx.connected()?.org, &NewEntry::bare(id, &resource_type));
    Ok((Arc::new(empty), Some(resource_type)))
}

/// The CLIs plan again when they apply, from the state that was reviewed, so this catches a saved
/// plan that the store has left behind.
fn check_reviewed(prior: &ModuleReleasesResource, module: &ModuleReleases) -> Outcome<()> {
    let reviewed = prior.statuses.as_ref_option();
    let has_changed = |record: &&VersionRecord| {
        let status = reviewed.and_then(|it| it.get(record.version.number()));
        status.and_then(TextExt::parsed) != Some(record.version.lifecycle_status)
    };
    let changed: Vec<_> = module.versions.iter().filter(has_changed).collect();
    if changed.is_empty() {
        return Ok(());
    }
    let message = format!(
        "module {} has changed since it was last read:{}",
        module.state.entry.slug,
        warnings::last_changes(&changed)
    );
    Err(Error::new(Code::StaleRevision, message)
        .hint("Nothing was changed. Plan again, with a refresh.")
        .into())
}

/// Fails if the module has changed since the plan.
pub async fn send(cx: &Context<'_>, module: &Slug, batch: ReleaseBatch) -> Outcome<()> {
    let mut expected_position = batch.expected_position;
    for request in if cx.connected()?.is_remote { requests(batch)? } else { vec![batch] } {
        let request = ReleaseBatch { expected_position, ..request };
        let sent =
            cx.orchestrator()?.apply_releases(module, &request, &IdempotencyKey::random()).await;
        let sent = sent.map_err(|error| match error.code {
            Code::StaleRevision => error.hint("The Default was not changed. Plan again."),
            _ => error,
        });
        expected_position = sent?.position;
    }
    Ok(())
}

/// One request if a server would take it. Otherwise history goes ahead in requests of its own,
/// which change nothing that exists, and the rest is still one transaction.
fn requests(mut batch: ReleaseBatch) -> Result<Vec<ReleaseBatch>, Error> {
    let fits = |batch: &ReleaseBatch| json::parse(&json::to_string(batch)).map(drop);
    if fits(&batch).is_ok() {
        return Ok(vec![batch]);
    }
    let is_history = |step: &mut ReleaseStep| {
        step.definition.is_some() && step.action == Some(Action::Deprecate)
    };
    let history: Vec<_> = batch.steps.extract_if(.., is_history).collect();
    let mut requests: Vec<ReleaseBatch> = Vec::new();
    let mut room = 0;
    for step in history {
        let bytes = json::to_string(&step).len();
        match requests.last_mut().filter(|_| bytes <= room) {
            Some(request) => request.steps.push(step),
            None => {
                // A quarter of the limit on size also keeps within the limit on values.
                room = limits::REQUEST_BYTES / 4;
                let (create_as, steps) = (batch.create_as.take(), vec![step]);
                requests.push(ReleaseBatch {
                    expected_position: 0,
                    create_as,
                    steps,
                    repository_aliases: Vec::new(),
                });
            }
        }
        room = room.saturating_sub(bytes);
    }
    requests.push(batch);
    requests
        .iter()
        .try_for_each(fits)
        .map_err(|error| error.hint("Add them over several applies, lowest first."))?;
    Ok(requests)
}
