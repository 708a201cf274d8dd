//! `octl status`.

use std::collections::HashMap;

use futures_util::{StreamExt, TryStreamExt, stream};
use itertools::Itertools;
use jiff::Timestamp;
use serde::Serialize;

use crate::cli::output::{self, Format, Show, TableRow, printable};
use crate::cli::session::CliSession;
use crate::cli::tables::{or_empty, row};
use crate::domain::catalogue::{CatalogueFilter, CatalogueStatus};
use crate::domain::environments::AdoptionFilter;
use crate::domain::environments::VersionInUse;
use crate::domain::versions::{Declarations, DeclaredCall, Incident, Status, SupportLine, Version};
use crate::domain::{ModuleRef, SemVer, Slug};
use crate::error::{Code, Result};
use crate::format::prose::first_few;
use crate::orchestrator::Orchestrator;

#[derive(Serialize)]
struct ModuleStatus {
    module_id: Slug,
    archived: bool,
    default_version: Option<String>,
    proposed_version: Option<String>,
    proposed_before_rollback: bool,
    #[serde(skip)]
    suspicion: Option<Incident>,
    /// What `octl rollback` would restore.
    restorable_version: Option<String>,
    /// Why there is none.
    #[serde(skip)]
    no_way_back: String,
    supported_lines: Vec<SupportLine>,
    /// Highest version first. Null where the server does not know.
    adoption: Option<Vec<VersionAdoption>>,
    unknown_environments: Option<Vec<String>>,
    /// The calls of scanned roots, and those that could not be read.
    #[serde(skip_serializing_if = "Declarations::is_empty")]
    declared: Declarations,
}

#[derive(Serialize)]
struct VersionAdoption {
    semantic_version: SemVer,
    lifecycle_status: Status,
    environments: Vec<String>,
    pinned_environments: Vec<String>,
}

pub async fn show(session: &CliSession, module: Option<ModuleRef>) -> Result<()> {
    let backend = session.connect_existing()?;
    let in_use = match backend.versions_in_use(&AdoptionFilter { module: module.clone() }).await {
        Err(error) if error.code == Code::UnknownRoute => None,
        found => Some(found?),
    };
    let by_module =
        in_use.as_ref().map(|all| all.iter().into_group_map_by(|it| it.module_id.clone()));
    let mut declared = Declarations::default();
    if in_use.is_some() {
        declared = backend.declarations(&AdoptionFilter { module: module.clone() }).await?;
    }
    let read = async |module: ModuleRef| {
        ModuleStatus::of(&backend, &module, by_module.as_ref(), &declared).await
    };
    if let Some(module) = module {
        return session.show(&OneModule(read(module).await?));
    }
    let entries = backend.catalogue(CatalogueFilter::ALL).await?;
    let mut all: Vec<_> = stream::iter(entries.iter().map(|it| (&it.slug).into()))
        .map(read)
        .buffered(8)
        .try_collect()
        .await?;
    all.retain(|it| {
        !it.archived
            || it.declared.known().next().is_some()
            || it.adoption.as_ref().is_some_and(|it| !it.is_empty())
    });
    all.sort_by(|a, b| a.module_id.cmp(&b.module_id));
    session.show(&all)?;
    match session.format {
        Format::Table if all.is_empty() => {
            output::note("The catalogue has no modules. `octl release TAG --create` publishes one.")
        }
        Format::Table => {
            output::note(declared.coverage());
            let unread = declared.calls.iter().filter(|it| it.module_id.is_none()).count();
            if unread > 0 {
                output::note(format_args!("Calls that a scan could not read: {unread}."));
            }
            output::note("`octl status MODULE` names the environments, and the way back.")
        }
        Format::Json | Format::Yaml => {}
    }
    Ok(())
}

type ByModule<'a> = HashMap<Option<Slug>, Vec<&'a VersionInUse>>;

impl ModuleStatus {
    async fn of(
        backend: &Orchestrator,
        module: &ModuleRef,
        in_use: Option<&ByModule<'_>>,
        declared: &Declarations,
    ) -> Result<Self> {
        let state = backend.module_state(module).await?;
        let number = |version: Option<&Version>| version.map(|it| it.number().to_owned());
        let rows = in_use.map(|all| {
            [Some(state.entry.slug.clone()), None]
                .iter()
                .filter_map(|key| all.get(key))
                .flatten()
                .copied()
                .collect_vec()
        });
        let back = state.restorable_version();
        let suspicion = state.proposed.as_ref().and_then(|it| state.suspicion_of(it)).cloned();
        let may_be_ours =
            |it: &&DeclaredCall| it.module_id.as_ref().is_none_or(|it| *it == state.entry.slug);
        Ok(Self {
            declared: Declarations {
                scans: declared.scans.clone(),
                calls: declared.calls.iter().filter(may_be_ours).cloned().collect(),
            },
            no_way_back: back.as_ref().err().map(|it| it.sentences()).unwrap_or_default(),
            archived: state.entry.status == CatalogueStatus::Archived,
            default_version: number(state.default_version()),
            proposed_version: number(state.proposed.as_ref()),
            proposed_before_rollback: suspicion.is_some(),
            suspicion,
            restorable_version: number(back.ok()),
            supported_lines: backend.support_lines(module).await?,
            adoption: rows.as_deref().map(VersionAdoption::of),
            unknown_environments: rows.map(|rows| {
                rows.iter()
                    .filter(|it| it.semantic_version.is_none())
                    .map(|it| it.environment())
                    .collect()
            }),
            module_id: state.entry.slug.clone(),
        })
    }
}

impl VersionAdoption {
    fn of(rows: &[&VersionInUse]) -> Vec<Self> {
        let by_version =
            rows.iter().filter_map(|it| Some((it.semantic_version.clone()?, *it))).into_group_map();
        let adoption = by_version.into_iter().filter_map(|(semantic_version, rows)| {
            let names = |keep: fn(&VersionInUse) -> bool| {
                rows.iter().filter(|it| keep(it)).map(|it| it.environment()).collect()
            };
            Some(Self {
                semantic_version,
                lifecycle_status: rows[0].lifecycle_status?,
                environments: names(|it| it.running),
                pinned_environments: names(|it| it.pin_id.is_some()),
            })
        });
        adoption
            .sorted_by(|a, b| b.semantic_version.parts().cmp(a.semantic_version.parts()))
            .collect()
    }
}

fn running(module: &ModuleStatus) -> String {
    let count = |status: Status| {
        let of_status = module.adoption.iter().flatten().filter(|it| it.lifecycle_status == status);
        let count = of_status.flat_map(|it| &it.environments).unique().count();
        (count > 0).then(|| format!("{count} {}", status.title()))
    };
    [Status::Default, Status::Proposed, Status::Deprecated, Status::Defective]
        .into_iter()
        .filter_map(count)
        .join(", ")
}

fn declaring(module: &ModuleStatus) -> String {
    let statuses = [
        (Some(Status::Default), "Default"),
        (Some(Status::Proposed), "Proposed"),
        (Some(Status::Deprecated), "behind"),
        (Some(Status::Defective), "Defective"),
        (None, "unknown"),
    ];
    let count = |(status, word)| {
        let own = module.declared.calls.iter().filter(|it| it.module_id.is_some());
        let roots = own.filter(|it| it.lifecycle_status == status).map(DeclaredCall::root_name);
        Some(roots.unique().count()).filter(|it| *it > 0).map(|count| format!("{count} {word}"))
    };
    statuses.into_iter().filter_map(count).join(", ")
}

/// A line for each version, the highest first.
fn declared_versions(declared: &Declarations) -> Vec<String> {
    let known = declared.known().filter_map(|it| {
        Some(((it.semantic_version.as_ref()?, it.lifecycle_status?.title()), it.root_name()))
    });
    let by_version = known.into_group_map().into_iter();
    let mut lines = Vec::new();
    for ((number, status), roots) in by_version.sorted_by(|a, b| b.0.0.precedence(a.0.0)) {
        let roots = first_few(&roots.iter().dedup().collect_vec(), 3);
        lines.push(format!("{number} ({status}) is declared by {roots}."));
    }
    let unknown = declared.unknown().map(|it| format!("{} in {}", it.site, it.repository));
    let unknown = first_few(&unknown.collect_vec(), 3);
    if !unknown.is_empty() {
        lines.push(format!("Calls that are unknown, so they may be any version: {unknown}."));
    }
    lines.push(declared.coverage());
    lines
}

row!(ModuleStatus, it =>
    Module: format!("{}{}", it.module_id, if it.archived { " (archived)" } else { "" }),
    Default: it.default_version.as_deref().unwrap_or("none"),
    Proposed: or_empty(it.proposed_version.as_ref()),
    Supported: it.supported_lines.iter().filter(|line| line.is_in_force(Timestamp::now())).map(|line| line.line).join(", "),
    Environments: running(it),
    Unknown: or_empty(it.unknown_environments.as_ref().map(Vec::len)),
    Roots: declaring(it),
);

#[derive(Serialize)]
struct OneModule(ModuleStatus);

impl Show for OneModule {
    fn for_people(&self) -> String {
        let (it, module) = (&self.0, &self.0.module_id);
        let mut lines = vec![format!(
            "{}: the Default is {}.",
            it.cells()[0],
            it.default_version.as_deref().unwrap_or("missing")
        )];
        let waiting = it.suspicion.as_ref().map_or("is Proposed".into(), Incident::to_string);
        lines.extend(it.proposed_version.as_ref().map(|number| format!("{number} {waiting}.")));
        lines.extend(it.supported_lines.iter().map(|line| line.describe(Timestamp::now())));
        lines.push(String::new());
        for VersionAdoption {
            semantic_version,
            lifecycle_status,
            environments,
            pinned_environments,
        } in it.adoption.iter().flatten()
        {
            let pinned = Some(first_few(pinned_environments, 3))
                .filter(|it| !it.is_empty())
                .map(|it| format!(" Pinned: {it}."));
            let names = if environments.is_empty() {
                "no environment".into()
            } else {
                first_few(environments, 5)
            };
            lines.push(format!(
                "{semantic_version} ({}) runs in {names}.{}",
                lifecycle_status.title(),
                pinned.unwrap_or_default()
            ));
        }
        lines.extend(
            it.adoption
                .as_ref()
                .is_some_and(Vec::is_empty)
                .then(|| "No environment is known to run it.".into()),
        );
        let unknown = it.unknown_environments.as_ref().filter(|it| !it.is_empty());
        lines.extend(unknown.map(|names| {
            format!("Unknown, so they may run any version: {}.", first_few(names, 5))
        }));
        lines.extend(declared_versions(&it.declared));
        lines.push(String::new());
        lines.extend(
            it.adoption
                .iter()
                .flatten()
                .any(|it| it.environments.len() > 5)
                .then(|| format!("To list every environment: octl get adoption {module}")),
        );
        if !it.declared.calls.is_empty() {
            lines.push(format!("To list every call, with its file: octl get adoption {module}"));
        }
        let is_stable =
            |number: &&String| number.parse().is_ok_and(|it: SemVer| !it.is_prerelease());
        lines.extend(
            it.proposed_version
                .as_ref()
                .filter(is_stable)
                .map(|number| format!("To promote {number}: octl promote {module} --reason WHY")),
        );
        lines.push(match &it.restorable_version {
            Some(number) => {
                format!("To go back to {number}: octl rollback {module} [--defective] --reason WHY")
            }
            None => it.no_way_back.clone(),
        });
        printable(&(lines.join("\n") + "\n"))
    }
}
