//! Whether what is installed or planned is what the estate says, and takes the arguments given.

use super::root::{ResolvedCall, SourceChoice};
use super::terraform::{Plan, TerraformCli};
use super::{Findings, Root};
use crate::domain::versions::address::GitAddress;
use crate::format::input::suggest;
use crate::source::Directory;

/// Arguments of a `module` block that are not inputs.
const META_ARGUMENTS: [&str; 6] =
    ["source", "version", "count", "for_each", "providers", "depends_on"];

/// The CLIs rewrite an address when they record it: scp style becomes `ssh://`, and so on.
fn is_same_source(a: &str, b: &str) -> bool {
    let meaning = |source| {
        GitAddress::parse(source)
            .map(|git| (git.identity(), git.subdirectory, git.decoded_reference()))
    };
    a == b || meaning(a).is_some_and(|a| Some(a) == meaning(b))
}

pub fn installed(root: &Root, findings: &mut Findings) {
    let Some(installed) = findings.attempt(TerraformCli::at(&root.paths.work).installed()) else {
        return;
    };
    let mut overridden = root.calls.iter().filter(|it| it.is_overridden()).peekable();
    if installed.is_empty() && overridden.peek().is_some() {
        return findings.warnings.push(format!(
            "{}: no modules are installed, so their arguments are not checked. Run init first.",
            root.name
        ));
    }
    for it in overridden {
        // Where the CLIs read different files, one call has two blocks, and either may be installed.
        let is_wanted = |found: &str| {
            root.calls.iter().any(|twin| {
                twin.key == it.key
                    && twin.source().is_none_or(|wanted| is_same_source(&wanted, found))
            })
        };
        match installed.get(&it.key) {
            Some((source, dir)) if is_wanted(source) => {
                if let Some(module) = findings.attempt(Directory::load(dir)).filter(|module| {
                    module.problems.is_empty() && it.choice != SourceChoice::Skipped
                }) {
                    arguments(root, it, &module, findings);
                }
            }
            None if !(it.call().file.readers.terraform && it.call().file.readers.tofu) => {}
            _ => findings.errors.push(format!(
                "{}: module {} is not installed from its current source. Run init.",
                it.call().place("source"),
                it.key
            )),
        }
    }
}

/// Any override of a module block turns off the CLIs' own "Unsupported argument" check.
fn arguments(root: &Root, it: &ResolvedCall, module: &Directory, findings: &mut Findings) {
    let variables: Vec<_> = module.blocks("variable").map(|(_, block)| block.name()).collect();
    let is_unknown = |name: &str| !variables.contains(&name) && !META_ARGUMENTS.contains(&name);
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
}

/// A saved plan applies the versions that it was made with, whatever has been generated since.
pub fn planned(root: &Root, plan: &Plan, findings: &mut Findings) {
    for (key, planned) in plan.sources() {
        let mut wanted = root
            .calls
            .iter()
            .filter(|it| it.key == key)
            .filter_map(ResolvedCall::source)
            .peekable();
        if wanted.peek().is_some() && !wanted.any(|wanted| is_same_source(&wanted, &planned)) {
            findings.errors.push(format!(
                "{}: the plan has module {key} at {planned}, which is not what the estate says \
                 now. Plan again.",
                root.name
            ));
        }
    }
}
