//! Planning a `module_releases`: the values that the CLI shows, and holds the apply to.

use std::collections::BTreeMap;
use std::sync::Arc;

use tf_provider::Diagnostics;

use super::batch;
use super::entry::ReleaseEntry;
use super::planned_batch::PlannedBatch;
use super::{ModuleReleasesResource, summary, warnings};
use crate::domain::catalogue::NewEntry;
use crate::domain::versions::ModuleReleases;
use crate::domain::{SemVer, Slug};
use crate::error::Error;
use crate::provider::context::Context;
use crate::provider::failure::{Failure, Outcome};
use crate::provider::managed::changed;
use crate::provider::order;
use crate::provider::session::Subject;
use crate::provider::values::*;

pub async fn change(
    cx: &mut Context<'_>,
    prior: Option<ModuleReleasesResource>,
    config: ModuleReleasesResource,
) -> Outcome<ModuleReleasesResource> {
    let Some(id) = config.module_id.parsed::<Slug>() else { return Ok(unknown(None, config)) };
    // A replacement is planned twice.
    if !cx.replacing && !cx.run().planned.insert(Subject::ReleasesOf(id.to_string())) {
        let error = Error::invalid(format!("two module_releases resources manage module {id}"))
            .hint("Put all its versions into one.");
        return Err(Failure::on("module_id", error));
    }
    cx.run().check_not_archived(&id)?;
    let unchanged = prior.as_ref().filter(|prior| config.is_unchanged_from(prior));
    if let (Some(prior), None) = (unchanged, cx.connection()) {
        return Ok(prior.clone());
    }
    let is_type_open = config.resource_type.is_null() && cx.run().bindings.get(&id) == Some(&None);
    if cx.connection().is_none() || !config.is_known() || is_type_open {
        cx.note_planned(Subject::OperationsOn(id.to_string()));
        return Ok(unknown(prior, config));
    }

    let planned = batch::plan(cx, prior.as_ref(), &config).await?;
    warnings::warn(cx, &planned, prior.as_ref(), &config).await?;
    if let Some(create_as) = &planned.batch.create_as {
        cx.run().bindings.entry(id.clone()).or_insert(Some(create_as.clone()));
    }
    if !planned.plan.steps.is_empty() {
        if cx.is_planned(&Subject::VersionsOf(id.to_string())) {
            order::warn_of_mixing(cx, &id);
        }
        cx.run().module(&id).has_batch = true;
        cx.note_planned(Subject::OperationsOn(id.to_string()));
    }
    match prior {
        Some(prior) => Ok(updated(&planned, prior, config, cx.just_imported)),
        None => Ok(created(cx, &planned, config).await),
    }
}

/// A create has no state that could tell a saved plan is stale. So that the CLI then shows our own
/// refusal, or lets it reuse, nothing that it plans depends on what the module holds.
async fn created(
    cx: &Context<'_>,
    planned: &PlannedBatch,
    config: ModuleReleasesResource,
) -> ModuleReleasesResource {
    let entry = &planned.module.state.entry;
    let steps = if planned.module.versions.is_empty() {
        summary::of(planned, &config)
    } else {
        let empty = ModuleReleases::empty(
            &entry.org_id,
            &NewEntry::bare(&entry.slug, &entry.resource_type),
        );
        let empty =
            Arc::new(ModuleReleases { interface: planned.module.interface.clone(), ..empty });
        let mut quiet = Diagnostics::default();
        let afresh =
            batch::plan_against(&mut cx.reporting_to(&mut quiet), empty, None, &config).await;
        afresh.ok().and_then(|afresh| summary::of(&afresh, &config))
    };
    ModuleReleasesResource {
        resource_type: text(&entry.resource_type),
        last_change: steps
            .map(|steps| {
                format!("If the module has no versions yet (otherwise nothing is done):\n{steps}")
            })
            .into(),
        lowered_from: Value::Null,
        ..unknown(None, config)
    }
}

fn updated(
    planned: &PlannedBatch,
    prior: ModuleReleasesResource,
    mut config: ModuleReleasesResource,
    is_import: bool,
) -> ModuleReleasesResource {
    let last_default = prior.default_version.parsed::<SemVer>().filter(|_| !is_import);
    let lowered_from = last_default
        .filter(|last| planned.wanted.default.as_ref().is_some_and(|it| last.is_above(it)));
    // A clone that merely lacks the tag has not stepped down from it, and a fresh one must not
    // seem to raise the Default again.
    if let Some(last) = lowered_from.as_ref().and_then(|number| planned.plan.after.version(number))
        && planned
            .plan
            .steps
            .iter()
            .all(|step| Some(&step.number) != planned.wanted.default.as_ref())
        && lowered_from.as_ref().is_some_and(|number| config.entry(number).is_none())
        && planned
            .clone
            .as_ref()
            .is_some_and(|clone| clone.lacks_tag_of(last, &config, Some(&prior)))
    {
        config.default_version = prior.default_version.clone();
    }
    if planned.batch.is_empty() && planned.to_mirror.is_empty() && config.is_unchanged_from(&prior)
    {
        return prior;
    }

    let after = &planned.plan.after;
    let statuses = after.statuses().into_iter().map(|(number, it)| (number.to_string(), text(it)));
    let mut values = ModuleReleasesResource {
        statuses: Value::Value(statuses.collect()),
        current_default: after.state().default_version().map(|it| it.number().to_owned()).into(),
        candidate: planned.own_candidate(),
        last_change: summary::of(planned, &config).map_or(prior.last_change, text),
        lowered_from: if config.default_version == prior.default_version {
            prior.lowered_from
        } else {
            lowered_from.map(text).unwrap_or_default()
        },
        unpublished_tags: Value::Null,
        ..config.clone().observe(&planned.module)
    };
    for step in planned.plan.steps.iter().filter(|step| step.from.is_none()) {
        for ids in values.version_ids.iter_mut() {
            ids.insert(step.number.to_string(), Value::Unknown);
        }
    }
    values
}

impl ModuleReleasesResource {
    /// A reason that many modules share, or another machine's path to the clone, is no change.
    pub(super) fn is_unchanged_from(&self, prior: &Self) -> bool {
        let changes: Vec<_> =
            changed!(self, prior; default_version, url, path, tag_pattern, output_schema, mirror);
        let entries = self.versions.as_ref_option().zip(prior.versions.as_ref_option());
        let has_same_entries = entries.is_some_and(|(now, before)| {
            let is_like = |(a, b): (&Value<ReleaseEntry>, &Value<ReleaseEntry>)| {
                a.as_ref_option().zip(b.as_ref_option()).is_some_and(|(a, b)| a.is_like(b))
            };
            now.keys().eq(before.keys()) && now.values().zip(before.values()).all(is_like)
        });
        let keeps = |now: &Text, before: &Text| now.is_null() == before.is_null();
        changes.is_empty()
            && has_same_entries
            && keeps(&self.reason, &prior.reason)
            && keeps(&self.repo, &prior.repo)
    }
}

fn unknown(
    prior: Option<ModuleReleasesResource>,
    config: ModuleReleasesResource,
) -> ModuleReleasesResource {
    let prior = prior.unwrap_or_default();
    let known = |value| configured_or(value, Value::Unknown);
    ModuleReleasesResource {
        resource_type: configured_or(&config.resource_type, known(&prior.resource_type)),
        id: known(&prior.id),
        current_default: Value::Unknown,
        candidate: Value::Unknown,
        statuses: Value::Unknown,
        version_ids: match config.versions.as_ref_option() {
            Some(versions) => with_new_ids(prior.version_ids, versions.keys()),
            None => Value::Unknown,
        },
        last_change: Value::Unknown,
        lowered_from: Value::Unknown,
        unpublished_tags: Value::Null,
        ..config
    }
}

/// Known UUIDs stay known, or the pins that refer to them would be replaced.
fn with_new_ids<'a>(
    ids: Value<BTreeMap<String, Text>>,
    numbers: impl Iterator<Item = &'a String>,
) -> Value<BTreeMap<String, Text>> {
    let Some(mut ids) = ids.as_option().filter(|ids| !ids.is_empty()) else {
        return Value::Unknown;
    };
    ids.retain(|_, id| id.is_value());
    for number in numbers {
        ids.entry(number.clone()).or_insert(Value::Unknown);
    }
    ids.into()
}
