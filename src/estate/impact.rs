//! What another version would break in each root, from its files and the published interface alone.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::manifest::marker::Marker;
use super::roots::choice::SourceChoice;
use super::roots::root::ResolvedCall;
use super::roots::terragrunt::UnitConfig;
use super::survey::check::META_ARGUMENTS;
use super::{CallIdentity, Estate, Identifier, Root, VersionOrigin};
use crate::domain::packages::{below, join_path};
use crate::domain::versions::{Detail, RemoteSource, Status};
use crate::error::{Error, Result};
use crate::source::Interface;

#[derive(Serialize)]
pub struct EstateImpact {
    pub marker: String,
    pub version: String,
    pub lifecycle_status: Status,
    /// How many roots call the marker without a ref of their own.
    pub roots: usize,
    pub breaks: Vec<CallBreak>,
}

#[derive(Serialize)]
pub struct CallBreak {
    pub root: String,
    pub place: String,
    pub problem: String,
}

/// What a caller can set and read.
struct CallSurface {
    inputs: BTreeSet<String>,
    required: BTreeSet<String>,
    /// `None` if a definition declares none.
    outputs: Option<BTreeSet<String>>,
}

/// A version, with what is known of its interface.
struct PublishedInterface {
    detail: Detail,
    interface: Option<Arc<Interface>>,
}

impl PublishedInterface {
    /// Of `source`, which may be a submodule. From the package, or else from the definition.
    fn surface(&self, source: &RemoteSource) -> Option<CallSurface> {
        let content = &self.detail.definition.content;
        let own =
            RemoteSource::parse(&content.module_source, None).filter(|it| source.is_within(it));
        let own = own.unwrap_or_default().directory;
        let submodule = below(&source.directory, &own).filter(|it| !it.is_empty());
        if let Some(whole) = &self.interface {
            let interface =
                submodule.map_or(Some(&**whole), |name| whole.submodules.get(name)?.as_ref())?;
            let required = interface.variables.iter().filter(|(_, it)| it.slot.default.is_none());
            return Some(CallSurface {
                inputs: interface.variables.keys().cloned().collect(),
                required: required.map(|(name, _)| name.clone()).collect(),
                outputs: Some(interface.outputs.keys().cloned().collect()),
            });
        }
        let outputs =
            content.output_schema.as_ref().and_then(|it| it.get("properties")?.as_object());
        if submodule.is_some() || content.module_params.is_empty() && outputs.is_none() {
            return None;
        }
        let required = content.module_params.iter().filter(|(_, it)| !it.is_optional);
        Some(CallSurface {
            inputs: content
                .module_params
                .keys()
                .chain(content.module_inputs.keys())
                .cloned()
                .collect(),
            required: required.map(|(name, _)| name.clone()).collect(),
            outputs: outputs.map(|outputs| outputs.keys().cloned().collect()),
        })
    }
}

impl Identifier {
    /// `None` unless `source` is a published version.
    pub async fn published(&self, estate: &Estate, source: RemoteSource) -> Result<Option<Detail>> {
        match self.source(estate, source).await? {
            CallIdentity::Version(module, numbers) if !numbers.is_empty() => {
                self.orchestrator.version(&(&module).into(), &(&numbers[0]).into()).await.map(Some)
            }
            _ => Ok(None),
        }
    }

    async fn interface(
        &self,
        estate: &Estate,
        source: RemoteSource,
    ) -> Result<Option<PublishedInterface>> {
        let Some(detail) = self.published(estate, source).await? else { return Ok(None) };
        let interface = self.orchestrator.interface_of(&detail.version).await?;
        Ok(Some(PublishedInterface { detail, interface }))
    }
}

impl EstateImpact {
    pub async fn of<'a>(
        identifier: &Identifier,
        estate: &Estate,
        roots: impl Iterator<Item = &'a Root>,
        marker: &str,
        reference: &str,
    ) -> Result<Self> {
        let entry = estate.manifest.entry(marker).map_err(Error::invalid)?;
        let source = entry.remote_at(reference);
        let new = identifier.interface(estate, source.clone()).await?.ok_or_else(|| {
            Error::invalid(format!("{source} is not a published version")).hint("Release it first.")
        })?;
        let version = &new.detail.version;
        if new.surface(&source).is_none() {
            return Err(Error::invalid(format!(
                "{version} was published without the inputs and outputs of {}, so they \
                 cannot be compared",
                source.without_version()
            ))
            .hint(
                "`octl verify --upload` adds its files. After init, `octl estate check` compares \
                 the arguments.",
            ));
        }
        let old = identifier.interface(estate, entry.remote_at(&entry.version)).await?;
        let mut surfaces = HashMap::new();
        let mut compare = |below: Option<String>,
                           find: &dyn Fn(
            Option<&CallSurface>,
            &CallSurface,
        ) -> Vec<CallProblem>| {
            let directory = join_path(&source.directory, below.as_deref().unwrap_or_default());
            let (before, after) = surfaces.entry(directory).or_insert_with_key(|directory| {
                let source = RemoteSource { directory: directory.clone(), ..source.clone() };
                (old.as_ref().and_then(|old| old.surface(&source)), new.surface(&source))
            });
            match after {
                Some(after) => find(before.as_ref(), after),
                None => {
                    let problem = format!(
                        "it calls the directory {}, whose inputs are not published, so it cannot be compared",
                        below.unwrap_or_default()
                    );
                    vec![(String::new(), problem)]
                }
            }
        };
        let follows = |marked: &Option<(Marker, _)>, choice: &SourceChoice| {
            let is_moved = matches!(choice, SourceChoice::Version { why, .. } if *why != VersionOrigin::Inline);
            marked
                .as_ref()
                .map(|(it, _)| it)
                .filter(|it| is_moved && it.name == marker)
                .map(|it| it.subdirectory.clone())
        };
        let mut impact = Self {
            marker: marker.into(),
            version: reference.into(),
            lifecycle_status: version.lifecycle_status,
            roots: 0,
            breaks: Vec::new(),
        };
        for root in roots {
            let mut found = Vec::new();
            for it in &root.calls {
                let problems = follows(&it.marked, &it.choice)
                    .map(|below| compare(below, &|old, new| of_call(it, old, new)));
                found.extend(problems.map(|all| {
                    all.into_iter()
                        .map(|(name, problem)| {
                            (it.call().place(&name), format!("module {}: {problem}", it.key))
                        })
                        .collect_vec()
                }));
            }
            if let Some((unit, below)) =
                root.unit.as_ref().and_then(|it| Some((it, follows(&it.marked, &it.choice)?)))
            {
                let inputs =
                    UnitConfig::read(&root.paths.home)?.map(|it| it.inputs()).unwrap_or_default();
                let problems = compare(below, &|old, new| of_unit(&inputs, old, new));
                found.push(
                    problems
                        .into_iter()
                        .map(|(_, problem)| (unit.place.clone(), problem))
                        .collect(),
                );
            }
            impact.roots += usize::from(!found.is_empty());
            impact.breaks.extend(found.into_iter().flatten().map(|(place, problem)| CallBreak {
                root: root.name.clone(),
                place,
                problem,
            }));
        }
        Ok(impact)
    }
}

/// The argument that it stands at, if any, and what is wrong.
type CallProblem = (String, String);

fn of_call(it: &ResolvedCall, old: Option<&CallSurface>, new: &CallSurface) -> Vec<CallProblem> {
    let mut problems = Vec::new();
    let written =
        it.call().layers().flat_map(|layer| &layer.block.body.attributes).map(|it| &it.name);
    for name in written.chain(it.inputs.0.keys()).unique() {
        if !new.inputs.contains(name) && !META_ARGUMENTS.contains(&name.as_str()) {
            problems.push((name.clone(), format!("the argument {name} would be refused")));
        }
    }
    for name in new.required.iter().filter(|name| !it.sets(name)) {
        problems.push((String::new(), format!("the argument {name} would be required")));
    }
    for name in it.call().referenced_outputs() {
        // A call that is used as a whole seems to be read for names that were never outputs.
        let was_output =
            old.and_then(|old| old.outputs.as_ref()).is_none_or(|it| it.contains(&name));
        if was_output && new.outputs.as_ref().is_some_and(|it| !it.contains(&name)) {
            problems.push((String::new(), format!("the output {name} is read, and would be gone")));
        }
    }
    problems
}

/// Terragrunt ignores an input that is no variable, and inputs may come from elsewhere. So only
/// what changes counts.
fn of_unit(inputs: &[String], old: Option<&CallSurface>, new: &CallSurface) -> Vec<CallProblem> {
    let mut problems = Vec::new();
    for name in inputs {
        if !new.inputs.contains(name) && old.is_some_and(|old| old.inputs.contains(name)) {
            problems.push((String::new(), format!("the input {name} would be ignored")));
        }
    }
    for name in &new.required {
        if !inputs.contains(name) && old.is_none_or(|old| !old.required.contains(name)) {
            problems.push((String::new(), format!("the input {name} would be required")));
        }
    }
    problems
}
