//! What another version would break in each root, from its files and the published interface alone.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::ListedCall;
use super::written::CallingCode;
use crate::domain::packages::below;
use crate::domain::versions::{Detail, RemoteSource, Status};
use crate::error::{Error, Result};
use crate::estate::roots::root::ResolvedCall;
use crate::estate::roots::terragrunt::UnitConfig;
use crate::estate::survey::check::META_ARGUMENTS;
use crate::orchestrator::Orchestrator;
use crate::source::Interface;

#[derive(Serialize)]
pub struct EstateImpact {
    /// Or the module's id.
    pub marker: String,
    pub version: String,
    pub lifecycle_status: Status,
    /// How many roots would move.
    pub roots: usize,
    pub breaks: Vec<CallBreak>,
}

#[derive(Serialize)]
pub struct CallBreak {
    pub root: String,
    pub place: String,
    pub problem: String,
}

impl fmt::Display for CallBreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.problem)
    }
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
    async fn of(orchestrator: &Orchestrator, detail: Detail) -> Result<Self> {
        Ok(Self { interface: orchestrator.interface_of(&detail.version).await?, detail })
    }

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

impl EstateImpact {
    /// Of moving `calls` to `new`, which was asked for as `name` and `reference`.
    pub async fn of(
        orchestrator: &Orchestrator,
        calls: &[&ListedCall<'_>],
        new: Detail,
        [name, reference]: [&str; 2],
    ) -> Result<Self> {
        let new = PublishedInterface::of(orchestrator, new).await?;
        let version = &new.detail.version;
        if new.interface.is_none() && new.surface(&RemoteSource::default()).is_none() {
            return Err(Error::invalid(format!(
                "{version} was published without its inputs and outputs, so they cannot be compared"
            ))
            .hint(
                "`octl verify --upload` adds its files. After init, `octl estate check` compares \
                 the arguments.",
            ));
        }
        let mut present = HashMap::new();
        for (module, number) in calls.iter().filter_map(|it| it.highest_version()).unique() {
            let detail = orchestrator.version(&module.into(), &number.into()).await?;
            present.insert((module, number), PublishedInterface::of(orchestrator, detail).await?);
        }

        let (mut surfaces, mut breaks) = (HashMap::new(), Vec::new());
        for call in calls {
            let (written, now) = (&call.written, call.highest_version());
            let Some(source) = &written.source else { continue };
            let (old, new) = surfaces.entry((now, source)).or_insert_with(|| {
                (now.and_then(|it| present[&it].surface(source)), new.surface(source))
            });
            let problems = match (new, written.caller) {
                (None, _) => {
                    let directory = &source.directory;
                    let problem = format!(
                        "it calls the directory {directory}, whose inputs are not published, so it cannot be compared"
                    );
                    vec![(String::new(), problem)]
                }
                (Some(new), CallingCode::Block(block)) => of_call(block, old.as_ref(), new),
                (Some(new), CallingCode::Unit(_)) => {
                    let inputs = UnitConfig::read(&written.root.paths.home)?.map(|it| it.inputs());
                    of_unit(&inputs.unwrap_or_default(), old.as_ref(), new)
                }
            };
            for (argument, problem) in problems {
                let (place, problem) = match written.caller {
                    CallingCode::Block(it) => {
                        (it.call().place(&argument), format!("module {}: {problem}", it.key))
                    }
                    CallingCode::Unit(it) => (it.place.clone(), problem),
                };
                breaks.push(CallBreak { root: written.root.name.clone(), place, problem });
            }
        }
        Ok(Self {
            marker: name.into(),
            version: reference.into(),
            lifecycle_status: version.lifecycle_status,
            roots: calls.iter().map(|it| &it.written.root.name).unique().count(),
            breaks,
        })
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
