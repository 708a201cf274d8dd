//! Renders `docs/guides/semver-rules.md`, and checks each example against its rule.

use std::fmt::Write;
use std::fs;

use strum::VariantNames;

use crate::domain::SemVer;
use crate::source::{Changes, Directory, Interface, Rule};
use crate::testing::{assert_fresh, in_project};

/// What it finds, and the usual cure.
fn describe(rule: Rule) -> (&'static str, &'static str) {
    match rule {
        Rule::VariableRemoved => (
            "A variable, or an attribute of one, is gone. Callers that set it fail.",
            "Keep it, and say in its description that it has no effect.",
        ),
        Rule::VariableRequired => {
            ("A variable or an attribute is newly required.", "Give it a default.")
        }
        Rule::TypeNarrowed => (
            "A type no longer takes every value that it took.",
            "Add a variable of the new type beside the old one.",
        ),
        Rule::NullRefused => (
            "A required variable no longer accepts null.",
            "Give it a default, which then stands in for null.",
        ),
        Rule::VariableConst => (
            "A variable is now `const`, so callers cannot pass what is computed.",
            "Add a `const` variable under a new name.",
        ),
        Rule::EphemeralRefused => (
            "A variable is no longer `ephemeral`, so callers cannot pass an ephemeral value.",
            "Keep it ephemeral.",
        ),
        Rule::OutputEphemeral => (
            "An output is now `ephemeral`, so callers cannot keep it in state.",
            "Add an ephemeral output under a new name.",
        ),
        Rule::OutputTypeChanged => (
            "An output declares a type that lacks something that its earlier type had.",
            "Add an output of the new type beside the old one.",
        ),
        Rule::SubmoduleRemoved => (
            "A directory under `modules/` is gone or no longer parses, so calls of it fail.",
            "Keep it. Start the name of a new one that is not for callers with `_`.",
        ),
        Rule::VariableDeprecated => {
            ("A variable is now `deprecated`.", "None: SemVer asks for a minor version.")
        }
        Rule::OutputDeprecated => {
            ("An output is now `deprecated`.", "None: SemVer asks for a minor version.")
        }
        Rule::TypeDeclared => (
            "A variable without a type gets the one that its default and its uses implied.",
            "None. Any other new type is `type-narrowed`.",
        ),
        Rule::ConditionChanged => (
            "A variable has a new `validation`, or an output a new `precondition`.",
            "Check that it passes all that worked before; no tool can tell.",
        ),
        Rule::OutputRemoved => ("An output is gone.", "Keep it beside its successor."),
        Rule::OutputSensitive => (
            "An output is now sensitive, so callers that output it fail.",
            "Add a sensitive output under a new name.",
        ),
        Rule::ProviderAliasRequired => (
            "Callers must pass another provider configuration.",
            "Put what needs it into a module of its own.",
        ),
        Rule::ProviderConfigured => (
            "The module configures a provider itself, so callers cannot use `count`, `for_each` \
             or `depends_on`.",
            "Leave `provider` blocks to the root module.",
        ),
        Rule::ProviderSourceChanged => (
            "A provider comes from another source, which callers' state and configuration do \
             not name.",
            "Release a major version, and tell callers to run `state replace-provider`.",
        ),
        Rule::ProviderMajorRequired => (
            "A provider's lowest allowed version has a higher major number.",
            "Allow both major versions, as in `>= 4.35, < 6.0`.",
        ),
        Rule::AddressGone => (
            "A resource or a module call is gone, also in a local child, so callers would \
             destroy it.",
            "For a rename, add the `moved` block that the finding gives. To leave the object in \
             place, add a `removed` block with `destroy = false`.",
        ),
        Rule::InstanceKeysChanged => (
            "A resource or a module call gained, lost or swapped `count` or `for_each`, so \
             callers would replace it. Only `count` on a resource is moved by both CLIs \
             themselves.",
            "Add a `moved` block from the old instance to the new one.",
        ),
        Rule::VariableAdded => {
            ("A variable or an attribute is new and optional.", "None: it is a feature.")
        }
        Rule::VariableOptional => {
            ("A required variable or attribute is now optional.", "None: it is a feature.")
        }
        Rule::TypeWidened => ("A type takes more values than it took.", "None: it is a feature."),
        Rule::OutputAdded => ("An output is new.", "None: it is a feature."),
        Rule::DefaultChanged => (
            "A variable or an attribute has another default.",
            "Check what callers who leave it out would plan.",
        ),
        Rule::ConstraintChanged => (
            "A constraint on a provider or on the CLI changed.",
            "Mention it in the release notes.",
        ),
        Rule::MovedBlockDropped => (
            "A `moved` block is gone. Callers who skip the versions that had it would replace \
             the object.",
            "Keep `moved` blocks until the next major version.",
        ),
        Rule::ChildNotVisible => (
            "A local child has no files in this repository, as in a submodule, so its resources \
             are not compared.",
            "Review the child's changes yourself.",
        ),
    }
}

fn findings_of_example(rule: Rule) -> Vec<Rule> {
    let [before, after] = ["before", "after"].map(|side| {
        let dir = in_project(&format!("examples/semver-rules/{rule}/{side}"));
        Interface::read(&|path| Ok(Directory::load(&dir.join(path)).unwrap_or_default()), "")
            .unwrap()
    });
    Changes::between(SemVer::new(1, 0, 0), &before, &after)
        .findings
        .iter()
        .map(|it| it.rule)
        .collect()
}

#[test]
fn the_rules_page_is_fresh_and_each_example_breaks_its_rule_alone() {
    let mut table = String::from(
        "---\n# Generated from the rules and their examples by `make docs`.\npage_title: \"SemVer rules\"\n\
         subcategory: \"Reference\"\ndescription: |-\n  What the SemVer check finds, and the usual cure.\n---\n\n\
         # SemVer rules\n\n[The check](git.md#the-semver-check) asks for the highest level among its findings.\n\
         `--allow` and `allow` take the ids of rules.\n\n\
         | Rule | Level | Finds | Usual cure |\n|---|---|---|---|\n",
    );
    let mut examples = String::from(
        "\nThe rules also hold for each submodule under `modules/`. A provider's major version counts in local\n\
         children too.\n\nThese arguments have no rule:\n\n| Argument | Why |\n|---|---|\n\
         | `description` | It changes nothing that runs |\n\
         | `sensitive` or `ephemeral` added to a variable | It still takes every value. What follows for outputs has rules of its own |\n\
         | `nullable = false` beside a default | The default then stands in for null |\n\
         | An output's `value` and `depends_on` | They are the module's implementation |\n\
         | `type` added to an output | Its earlier type cannot be read from the files |\n",
    );
    for rule in Rule::VARIANTS.iter().map(|id| id.parse::<Rule>().unwrap()) {
        assert_eq!(findings_of_example(rule), [rule]);
        let (finds, cure) = describe(rule);
        _ = writeln!(table, "| [`{rule}`](#{rule}) | {} | {finds} | {cure} |", rule.level());
        let [before, after] = ["before", "after"].map(|side| {
            fs::read_to_string(in_project(&format!("examples/semver-rules/{rule}/{side}/main.tf")))
                .unwrap()
        });
        let diff = similar::TextDiff::from_lines(&before, &after);
        let lines: String = diff
            .iter_all_changes()
            .map(|it| format!("{}{it}", it.tag()).replace(" \n", "\n"))
            .collect();
        _ = write!(examples, "\n## {rule}\n\n```diff\n{lines}```\n");
    }
    assert_fresh("docs/guides/semver-rules.md", &(table + &examples));
}
