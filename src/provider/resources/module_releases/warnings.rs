//! What a plan of `module_releases` warns of, and how it words a refusal. Each names a step that
//! the configuration can take, whether it lists its versions or follows tags.

use itertools::Itertools;

use super::planned_batch::PlannedBatch;
use super::{ModuleReleasesResource, summary};
use crate::domain::SemVer;
use crate::domain::versions::{
    DeprecationCause, LastChange, ModuleReleases, PlannedStep, Status, VersionRecord, consequences,
};
use crate::error::{Code, Error};
use crate::format::input::{excerpt, nearest};
use crate::format::invisible::printable;
use crate::format::prose::first_few;
use crate::orchestrator::IncomingDefault;
use crate::provider::consequences::{ChangedBy, warn_of, warn_of_copy, warn_of_waiting};
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::failure::{Failure, Outcome};
use crate::provider::session::Subject;
use crate::provider::{order, preview};

const MOST_NAMED: usize = 10;

pub async fn warn(
    cx: &mut Context<'_>,
    planned: &PlannedBatch,
    prior: Option<&ModuleReleasesResource>,
    config: &ModuleReleasesResource,
) -> Outcome<()> {
    let (before, id) = (&planned.module.state, &planned.module.state.entry.slug);
    if let Err(error) = order::as_planned(cx, before.clone()).entry.check_active() {
        cx.report.warn("Module is archived", error.sentences());
    }
    if prior.is_none() && !planned.module.versions.is_empty() {
        let detail = format!(
            "Module {id} is already in the store. It is taken into state as it is, and nothing is published: \
             what last_change shows does not apply."
        );
        cx.report.warn("Reusing what already exists", detail);
    }
    warn_of_drift(cx, planned, config);
    warn_of_held_back(cx, planned);
    warn_of_rename(cx, planned);
    if prior.is_none() || !planned.plan.steps.is_empty() {
        warn_of_new_history(cx, planned).await;
    }
    let is_new = |number: &&SemVer| prior.is_none_or(|prior| prior.entry(number).is_none());
    let unpublished: Vec<_> =
        planned.plan.unpublished(&planned.wanted).into_iter().filter(is_new).collect();
    if let Some(candidate) =
        planned.plan.proposed().filter(|_| !unpublished.is_empty() && planned.plan.steps.is_empty())
    {
        let detail = format!(
            "A module has one candidate, which is {candidate}. A version below it is published once \
             it is the default_version, or a higher one is."
        );
        cx.report.warn(format!("{id} {} stays unpublished", first_few(&unpublished, 3)), detail);
    }

    for (number, checked) in &planned.new.checked {
        preview::warn_of_doubts(cx, id, number, &checked.doubts);
    }
    if !planned.new.unpackaged.is_empty() {
        let lines = planned.new.unpackaged.iter().rev().take(MOST_NAMED).join(".\n");
        let count = planned.new.unpackaged.len();
        cx.report.warn(format!("Versions of {id} without a package: {count}"), lines + ".");
    }
    for consequence in consequences(before, planned.plan.after.state()) {
        warn_of(cx, before, &consequence, ChangedBy::Releases);
    }
    unless_forbidden(warn_of_environments(cx, planned).await)
}

/// One warning for all that an import of history brings: the module, the numbers that are too
/// small, and the tags that cannot be published.
async fn warn_of_new_history(cx: &mut Context<'_>, planned: &PlannedBatch) {
    let id = &planned.module.state.entry.slug;
    let is_first_import = planned.module.state.floor().is_none();
    let creates =
        planned.batch.create_as.is_some() && !cx.is_planned(&Subject::Module(id.to_string()));
    let mut paragraphs = Vec::new();

    if creates {
        let others = match cx.reads() {
            Ok(reads) => reads.module_ids().await.unwrap_or_default(),
            Err(_) => Default::default(),
        };
        let similar = nearest(id, others.iter().map(|other| &**other));
        paragraphs.push(format!(
            "It is not in the store{}, so this apply creates it. {} A module with versions can \
             never be deleted, so check module_id.",
            similar.map(|other| format!(" (but {other} is)")).unwrap_or_default(),
            summary::steps(planned).join(" ")
        ));
    }
    if let Some(clone) = planned
        .clone
        .as_ref()
        .filter(|it| is_first_import && it.is_cloned_from_url() == Some(false))
    {
        paragraphs.push(format!(
            "The clone is of {}, but `url` names another repository. Versions keep their address \
             for good, so check it.",
            clone.remote()
        ));
    }
    let too_small =
        planned.new.checked.iter().filter(|(_, it)| is_first_import && it.is_too_small());
    let too_small =
        too_small.map(|(number, _)| number).sorted_by_key(|it| it.parts()).collect_vec();
    if !too_small.is_empty() {
        paragraphs.push(format!(
            "These numbers are too small for their changes: {}. History cannot be retagged, so they \
             are published, and last_change has their findings. A later tag like them is refused.",
            too_small.iter().join(", ")
        ));
    }
    let left_out = &planned.new.left_out;
    if !left_out.is_empty() {
        let line = |(number, error): &(SemVer, Error)| {
            format!("\n  {number}: {}", error.message.lines().next().unwrap_or_default())
        };
        paragraphs.push(format!(
            "Old tags that cannot be published are left out, {} in all:{}\n\nTake them out of \
             `versions` (module_tags has `since` and `exclude`).",
            left_out.len(),
            left_out.iter().rev().take(MOST_NAMED).map(line).join("")
        ));
    }

    let summary = if creates {
        format!("Creating module {id}")
    } else {
        format!("Check the history of module {id}")
    };
    if !paragraphs.is_empty() {
        cx.report.warn(summary, paragraphs.join("\n\n"));
    }
}

fn warn_of_rename(cx: &mut Context<'_>, planned: &PlannedBatch) {
    let ([old, new], Some(clone)) = (&planned.batch.repository_aliases[..], &planned.clone) else {
        return;
    };
    let doubt = match clone.is_cloned_from_url() {
        Some(false) => format!(" The clone is of {}.", clone.remote()),
        _ => String::new(),
    };
    let detail = format!(
        "New versions are published from {new}. Published ones keep {old}, which must go on \
         working. The store records that the two are one repository, so both identify the \
         module.{doubt} If the repository was not renamed, change `url` back."
    );
    cx.report
        .warn(format!("The repository of {} is renamed", planned.module.state.entry.slug), detail);
}

fn warn_of_held_back(cx: &mut Context<'_>, planned: &PlannedBatch) {
    let Some((incident, default)) =
        planned.plan.held_back_by.as_ref().zip(planned.wanted.default.as_ref())
    else {
        return;
    };
    let id = &planned.module.state.entry.slug;
    match planned.plan.proposed().filter(|candidate| candidate != default) {
        None => warn_of_waiting(cx, id, &default.to_string(), incident),
        Some(candidate) => cx.report.warn(
            format!("{id} {default} is not promoted"),
            format!(
                "It {incident}. The candidate is {candidate}. Release a later version, or run \
                 `octl deprecate {id} {candidate}`, apply, and then `octl promote {id}`."
            ),
        ),
    }
}

/// Of the versions that are not as declared once the plan has run, because of what others did.
fn warn_of_drift(cx: &mut Context<'_>, planned: &PlannedBatch, config: &ModuleReleasesResource) {
    let PlannedBatch { module, wanted, plan, .. } = planned;
    let highest = wanted.versions.keys().max_by_key(|number| number.parts());
    let has_drifted = |VersionRecord { version, last_change, .. }: &&VersionRecord| {
        let Some(number) = &version.semantic_version else { return false };
        let is_declared_default = wanted.default.as_ref() == Some(number);
        let is_declared_candidate = highest == Some(number)
            && wanted.versions[number].defective.is_none()
            && wanted.default.as_ref().is_none_or(|default| number.is_above(default));
        match version.lifecycle_status {
            status
                if plan.after.version(number).is_some_and(|it| it.lifecycle_status != status) =>
            {
                false
            }
            Status::Default => {
                wanted.default.is_some() && !is_declared_default && plan.held_back_by.is_none()
            }
            Status::Defective => is_declared_default || is_declared_candidate,
            Status::Deprecated => {
                let was_rejected = version.deprecation_cause
                    == Some(DeprecationCause::NeverPromoted)
                    && !last_change.is_declared;
                is_declared_default || is_declared_candidate && was_rejected
            }
            Status::Proposed => false,
        }
    };
    let drifted: Vec<_> = module.versions.iter().filter(has_drifted).collect();
    if drifted.is_empty() {
        return;
    }
    let step = match (plan.after.state().default_version(), &wanted.default) {
        (Some(actual), Some(declared)) if actual.semantic_version.as_ref() == Some(declared) => {
            "A later version takes its place. Until then, leave it out of `versions` (module_tags has `exclude`).".into()
        }
        (Some(actual), Some(declared)) if actual.semantic_version.as_ref().is_some_and(|it| it.is_above(declared)) && !actual.is_republished() => {
            let id = &module.state.entry.slug;
            format!("{} To go back instead, run `octl rollback {id}`.", alignment(module, config))
        }
        _ => alignment(module, config),
    };
    let detail = format!(
        "These versions are not as configured, and are left that way:{}\n\n{step}",
        last_changes(&drifted)
    );
    cx.report
        .warn(format!("Module {} differs from its configuration", module.state.entry.slug), detail);
}

/// How to make the configuration name the Default that the module has, or can have again.
fn alignment(module: &ModuleReleases, config: &ModuleReleasesResource) -> String {
    let state = &module.state;
    if let Some(default) = state.default_version().filter(|it| it.is_republished())
        && config.has_tags()
    {
        let number = default.number();
        return format!(
            "A rollback published {number}, so it has no tag. Leave the configuration as it was \
             before that, until you release a number above {number}."
        );
    }
    let reachable = state.default_version().or(state.restorable_version().ok());
    match reachable.and_then(|version| version.semantic_version.as_ref()) {
        Some(number) if state.default_version().is_some() => {
            format!("To agree with the store, {}.", how_to_name(number, module, config))
        }
        Some(number) => format!(
            "The module has no Default. Run `octl rollback {}`, and {}.",
            state.entry.slug,
            how_to_name(number, module, config)
        ),
        None => format!(
            "The module has no Default. Release a later version, or publish an earlier one again \
             with `octl rollback {} --to VERSION --as NUMBER`.",
            state.entry.slug
        ),
    }
}

fn how_to_name(
    default: &SemVer,
    module: &ModuleReleases,
    config: &ModuleReleasesResource,
) -> String {
    let mut step = format!("set default_version = \"{default}\"");
    let published = module.by_number();
    let (mut rejected, mut open) = (Vec::new(), None);
    for (number, entry) in config.entries().sorted_by(|a, b| a.0.precedence(&b.0)) {
        let Some(tag) = entry.tag().filter(|_| number.is_above(default) && !number.is_prerelease())
        else {
            continue;
        };
        match published.get(&number).map(|record| record.version.lifecycle_status) {
            None | Some(Status::Proposed) => open = Some(number),
            Some(_) => rejected.push(format!("{tag:?}")),
        }
    }
    if !rejected.is_empty() {
        step +=
            &format!(". If it follows module_tags, add {} to `exclude` there", rejected.join(", "));
        if let Some(number) = open {
            step += &format!(", which makes {number} the default_version");
        }
    } else if config.entry(default).is_none() && config.has_tags() {
        step += &format!(
            ". If it follows module_tags, fetch the tag of {default}, and do not exclude it"
        );
    }
    step
}

/// An indented line for each: what became of it, and who did that, when and why.
pub fn last_changes(records: &[&VersionRecord]) -> String {
    let line = |VersionRecord { version, last_change, .. }: &&VersionRecord| {
        let LastChange { actor_name, reason, at, .. } = last_change;
        let what = match (version.lifecycle_status, version.deprecation_cause) {
            (_, Some(cause)) => cause.in_words(),
            (Status::Default, _) => "was made the Default",
            (Status::Proposed, _) => "was published",
            (Status::Deprecated, _) => "was deprecated",
            (Status::Defective, _) => "was marked Defective",
        };
        // The reason of a rollback speaks of the version that left.
        let reason = reason.as_deref().filter(|_| version.lifecycle_status != Status::Default);
        let reason = reason.map(|it| format!(": {}", excerpt(it))).unwrap_or_default();
        let at = at.strftime("%F %R UTC");
        format!(
            "\n  {}",
            printable(&format!("{} {what}, by {actor_name} at {at}{reason}", version.number()))
        )
    };
    // Defective ones first, and then the newest.
    let ordered =
        records.iter().rev().sorted_by_key(|it| it.version.lifecycle_status != Status::Defective);
    let mut text: String = ordered.take(MOST_NAMED).map(line).collect();
    if records.len() > MOST_NAMED {
        text += &format!("\n  and {} more", records.len() - MOST_NAMED);
    }
    text
}

async fn warn_of_environments(cx: &mut Context<'_>, planned: &PlannedBatch) -> Outcome<()> {
    let after = &planned.plan.after;
    for version in planned.module.versions.iter().map(|record| &record.version) {
        let moved = version.semantic_version.as_ref().and_then(|number| after.version(number));
        let becomes = moved.map_or(version.lifecycle_status, |it| it.lifecycle_status);
        if becomes == version.lifecycle_status || !becomes.is_history() {
            continue;
        }
        let has_step = |step: &PlannedStep| {
            step.to == becomes && Some(&step.number) == version.semantic_version.as_ref()
        };
        if becomes == Status::Defective && !planned.plan.steps.iter().any(has_step) {
            let impact = cx.reads()?.impact(version, becomes, None).await?;
            warn_of_copy(cx, &impact);
            continue;
        }
        let mut incoming = None;
        if let (Status::Default, Some(new)) =
            (version.lifecycle_status, after.state().default_version())
        {
            incoming =
                Some(match after.state().floor().and_then(|it| planned.new.publication(it)) {
                    Some(publication) => IncomingDefault {
                        definition: publication.definition.clone(),
                        interface: planned.new.default_interface.clone(),
                    },
                    None => cx.orchestrator()?.incoming(new).await?,
                });
        }
        preview::warn_of_impact(cx, version, becomes, incoming.as_ref()).await?;
    }
    Ok(())
}

/// A create may be a lost state, a test or a second configuration, so it changes nothing.
pub fn must_be_imported(planned: &PlannedBatch) -> Failure {
    let id = &planned.module.state.entry.slug;
    let message = format!(
        "module {id} already has versions, and creating this resource would change them:{}",
        summary::steps(planned).iter().map(|step| format!("\n  {step}")).join("")
    );
    let hint = format!(
        "Nothing was changed. If this is a saved plan, plan again. If it is a test, give it a store \
         of its own. To take the module over, add this with the resource's own address, which \
         under for_each ends in [\"{id}\"]:\n\n  import {{\n    to = \
         platform-orchestrator_module_releases.NAME\n    id = \"{id}\"\n  }}"
    );
    Failure::on("module_id", Error::new(Code::AlreadyExists, message).hint(hint))
}

/// The lifecycle's refusal, in this resource's terms.
pub fn advise(error: Error, module: &ModuleReleases, config: &ModuleReleasesResource) -> Failure {
    let id = &module.state.entry.slug;
    match error.code {
        Code::ProposedExists => Failure::on(
            "versions",
            error.hint(
                "It is not among these versions, so it is somebody else's candidate. Have it \
                 promoted or deprecated, or add it here to take it over.",
            ),
        ),
        Code::Archived => error.into(),
        Code::NotRestorable | Code::Defective => {
            let mut hint = alignment(module, config);
            if let Some(version) =
                module.state.default_version().and(module.state.predecessor.as_ref())
                && let (Some(number), Status::Deprecated) =
                    (&version.semantic_version, version.lifecycle_status)
            {
                hint += &match module.state.restorable_version() {
                    Ok(_) => format!(
                        " To roll back from there, {}.",
                        how_to_name(number, module, config)
                    ),
                    Err(_) => format!(
                        " To bring {number} back on purpose, run `octl update module-version {id} {number} \
                         --action restore --expected-version {} --reason WHY`.",
                        version.resource_version
                    ),
                };
            }
            hint += &format!(
                " `octl rollback {id} --to VERSION --as NUMBER` goes back to any other release."
            );
            Failure::on("default_version", error.hint(hint))
        }
        _ => Failure::on("default_version", error),
    }
}
