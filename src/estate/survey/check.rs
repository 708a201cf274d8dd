//! Whether what is installed or planned is what the estate says, and takes the arguments given.

use std::collections::HashSet;

use itertools::Itertools;

use crate::domain::versions::RemoteSource;
use crate::estate::roots::choice::SourceChoice;
use crate::estate::roots::installed::{InstalledModule, InstalledModules};
use crate::estate::roots::plan::{Plan, PlannedCall};
use crate::estate::roots::root::ResolvedCall;
use crate::estate::roots::unit::CalledCode;
use crate::estate::{Findings, Root};
use crate::format::input::suggest;
use crate::source::Directory;

/// Arguments of a `module` block that are not inputs.
pub const META_ARGUMENTS: [&str; 7] = [
    "source",
    "version",
    "count",
    "for_each",
    "providers",
    "depends_on",
    "ignore_nested_deprecations",
];

/// The CLIs rewrite an address when they record it: scp style becomes `ssh://`, and so on.
fn is_same_source(wanted: &ResolvedCall, source: &str, version: Option<&str>) -> bool {
    let found = RemoteSource::parse(source, version);
    match (wanted.source(), wanted.written_code()) {
        (Some(own), _) => match RemoteSource::parse(&own, wanted.version()) {
            None => own == source,
            remote => remote == found,
        },
        (None, Some(CalledCode::Remote(written))) => Some(written) == found,
        (None, _) => true,
    }
}

/// Where what is installed `is_evidence` for the gate, literal calls must be current too.
pub fn installed(root: &Root, is_evidence: bool, findings: &mut Findings) {
    let Some(installed) = findings.attempt(InstalledModules::of(&root.paths.work)) else { return };
    let is_checked =
        |it: &&ResolvedCall| it.is_overridden() || is_evidence && it.written_code().is_some();
    let mut checked = root.calls.iter().filter(is_checked).peekable();
    if installed.by_key.is_empty() {
        if !is_evidence && checked.peek().is_some() {
            findings.warnings.push(format!(
                "{}: no modules are installed, so their arguments are not checked. Run init first.",
                root.name
            ));
        }
        return;
    }
    let twins = root.calls_by_key();
    for it in checked {
        let is_wanted = |found: &InstalledModule| {
            let version = found.version.as_deref();
            twins[&*it.key].iter().any(|twin| is_same_source(twin, &found.source, version))
        };
        match installed.by_key.get(&it.key) {
            Some(found) if is_wanted(found) => {
                let is_checked = |module: &Directory| {
                    module.problems.is_empty() && it.choice != SourceChoice::Skipped
                };
                if it.is_overridden()
                    && let Some(module) =
                        findings.attempt(Directory::load(&found.dir)).filter(is_checked)
                {
                    arguments(root, it, &module, findings);
                }
            }
            // The gate has said so.
            None if is_evidence => {}
            None if !(it.call().file.readers.terraform && it.call().file.readers.tofu) => {}
            _ => {
                let line = format!(
                    "{}: module {} is not installed from its current source. Run init.",
                    it.call().place("source"),
                    it.key
                );
                findings.errors.push(line);
            }
        }
    }
}

/// Any override of a module block turns off the CLIs' own "Unsupported argument" check.
fn arguments(root: &Root, it: &ResolvedCall, module: &Directory, findings: &mut Findings) {
    let variables: Vec<_> = module.blocks("variable").map(|(_, block)| block.name()).collect();
    let declared: HashSet<_> = variables.iter().copied().collect();
    let is_unknown = |name: &str| !declared.contains(name) && !META_ARGUMENTS.contains(&name);
    let mut report = |place: String, name: &str| {
        let advice = if variables.is_empty() {
            "it takes none".into()
        } else {
            suggest(name, variables.iter().copied())
        };
        findings
            .errors
            .push(format!("{place}: module {} has no variable {name:?}; {advice}", it.key));
    };
    for layer in it.call().layers() {
        layer
            .block
            .body
            .attributes
            .iter()
            .filter(|argument| is_unknown(&argument.name))
            .for_each(|argument| report(layer.place(&argument.name), &argument.name));
    }
    for name in it.inputs.0.keys().filter(|name| is_unknown(name)) {
        report(root.overrides.place(&["modules", &it.key, name]), name);
    }
    let optional: HashSet<_> = (module.blocks("variable"))
        .filter_map(|(_, it)| it.body.attribute("default").map(|_| it.name()))
        .collect();
    for name in
        variables.iter().unique().filter(|name| !optional.contains(**name) && !it.sets(name))
    {
        findings.errors.push(format!(
            "{}: module {} needs the argument {name:?}",
            it.call().place(""),
            it.key
        ));
    }
}

/// A saved plan applies the versions that it was made with, whatever has been generated since.
pub fn planned(root: &Root, plan: &Plan, findings: &mut Findings) {
    let calls = root.calls_by_key();
    for (key, PlannedCall { source, version, .. }) in plan.calls() {
        let mut wanted =
            calls.get(&*key).into_iter().flatten().filter(|it| it.source().is_some()).peekable();
        if wanted.peek().is_some() && !wanted.any(|wanted| is_same_source(wanted, source, version))
        {
            let planned =
                RemoteSource::parse(source, version).map_or(source.into(), |it| it.to_string());
            findings.errors.push(format!(
                "{}: the plan has module {key} at {planned}, which is not what the estate says \
                 now. Plan again.",
                root.name
            ));
        }
    }
}
