//! What another version would break in each root, from its files and the published interface alone.

use itertools::Itertools;
use serde::Serialize;

use super::manifest::marker::Marker;
use super::roots::choice::SourceChoice;
use super::roots::root::ResolvedCall;
use super::roots::terragrunt::UnitConfig;
use super::survey::check::META_ARGUMENTS;
use super::{CallIdentity, Estate, Identifier, Root, VersionOrigin};
use crate::domain::versions::{Content, Detail, RemoteSource, Status};
use crate::error::{Error, Result};
use crate::format::json::Object;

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

fn outputs(content: &Content) -> Option<&Object> {
    content.output_schema.as_ref()?.get("properties")?.as_object()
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
        let Detail { version, definition } =
            identifier.published(estate, source.clone()).await?.ok_or_else(|| {
                Error::invalid(format!("{source} is not a published version"))
                    .hint("Release it first.")
            })?;
        let new = definition.content;
        let place = RemoteSource::parse(&new.module_source, None).filter(|it| source.is_within(it));
        if new.module_params.is_empty() && outputs(&new).is_none()
            || place.is_some_and(|it| it.directory != source.directory)
        {
            return Err(Error::invalid(format!(
                "{version} was published without the inputs and outputs of {}, so they \
                 cannot be compared",
                source.without_version()
            ))
            .hint(
                "`octl release` derives them. After init, `octl estate check` compares \
                 the arguments.",
            ));
        }
        let old = identifier
            .published(estate, entry.remote_at(&entry.version))
            .await?
            .map(|it| it.definition.content);
        let follows = |marked: &Option<(Marker, _)>, choice: &SourceChoice| {
            let is_moved = matches!(choice, SourceChoice::Version { why, .. } if *why != VersionOrigin::Inline);
            marked
                .as_ref()
                .map(|(it, _)| it)
                .filter(|it| is_moved && it.name == marker)
                .map(|it| it.subdirectory.clone())
        };
        let not_compared = |directory| {
            vec![(
                String::new(),
                format!(
                    "it calls the directory {directory}, whose inputs are not published, so it \
                     cannot be compared"
                ),
            )]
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
                let problems = follows(&it.marked, &it.choice).map(|below| {
                    below.map_or_else(|| of_call(it, old.as_ref(), &new), not_compared)
                });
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
                let problems =
                    below.map_or_else(|| of_unit(&inputs, old.as_ref(), &new), not_compared);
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

fn takes(content: &Content, name: &str) -> bool {
    content.module_params.contains_key(name) || content.module_inputs.contains_key(name)
}

fn required(content: &Content) -> impl Iterator<Item = &String> {
    content.module_params.iter().filter(|(_, it)| !it.is_optional).map(|(name, _)| name)
}

/// Each problem, with the argument that it stands at.
fn of_call(it: &ResolvedCall, old: Option<&Content>, new: &Content) -> Vec<(String, String)> {
    let written = it
        .call()
        .layers()
        .flat_map(|layer| &layer.block.body.attributes)
        .map(|argument| &argument.name);
    let unknown = written
        .chain(it.inputs.0.keys())
        .unique()
        .filter(|name| !takes(new, name) && !META_ARGUMENTS.contains(&name.as_str()));
    let missing = required(new).filter(|name| !it.sets(name));
    // A call that is used as a whole seems to be read for names that were never outputs.
    let was_output = |name: &String| old.and_then(outputs).is_none_or(|it| it.contains_key(name));
    let read = it.call().referenced_outputs().into_iter().filter(was_output);
    let lost = read.filter(|name| outputs(new).is_some_and(|it| !it.contains_key(name)));
    (unknown.map(|name| (name.clone(), format!("the argument {name} would be refused"))))
        .chain(
            missing.map(|name| (String::new(), format!("the argument {name} would be required"))),
        )
        .chain(
            lost.map(|name| {
                (String::new(), format!("the output {name} is read, and would be gone"))
            }),
        )
        .collect()
}

/// Terragrunt ignores an input that is no variable, and inputs may come from elsewhere. So only
/// what changes counts.
fn of_unit(inputs: &[String], old: Option<&Content>, new: &Content) -> Vec<(String, String)> {
    let dropped =
        inputs.iter().filter(|name| !takes(new, name) && old.is_some_and(|old| takes(old, name)));
    let missing = required(new).filter(|name| {
        !inputs.contains(name) && old.is_none_or(|old| !required(old).contains(name))
    });
    (dropped.map(|name| format!("the input {name} would be ignored")))
        .chain(missing.map(|name| format!("the input {name} would be required")))
        .map(|problem| (String::new(), problem))
        .collect()
}
