//! Renders `docs/guides/octl-reference.md` from the argument definitions.

use std::fmt::Write;

use clap::{Arg, Command, CommandFactory};

use crate::cli::Cli;

#[test]
fn the_reference_is_fresh() {
    let mut root = Cli::command();
    root.build();
    let mut page = String::from(
        "---\n# Generated from the argument definitions by `make docs`.\npage_title: \"octl\"\n\
         subcategory: \"Reference\"\ndescription: |-\n  Every command and flag.\n---\n\n# octl\n\n\
         Data goes to standard output and messages to standard error. Any failure exits with 1. Colour is\n\
         used only on a terminal, and never under `NO_COLOR`. [Settings](backends.md) are shared\n\
         with the provider. Every command takes these flags:\n\n",
    );
    root.get_arguments().filter(|arg| arg.is_global_set()).for_each(|arg| flag(&mut page, arg));
    describe(&mut page, &root, "octl");
    crate::testing::assert_fresh("docs/guides/octl-reference.md", &page);
}

fn describe(page: &mut String, command: &Command, path: &str) {
    for sub in command.get_subcommands().filter(|sub| sub.get_name() != "help") {
        let path = format!("{path} {}", sub.get_name());
        let level = "#".repeat(path.split(' ').count());
        let positionals: String = sub.get_positionals().map(|arg| format!(" {arg}")).collect();
        _ = write!(page, "\n{level} `{path}{positionals}`\n\n{}.\n", sub.get_about().expect(&path));
        let is_own = |arg: &&Arg| {
            !arg.is_global_set()
                && arg.get_id() != "help"
                && (!arg.is_positional() || arg.get_help().is_some())
        };
        for (index, arg) in sub.get_arguments().filter(is_own).enumerate() {
            *page += if index == 0 { "\n" } else { "" };
            flag(page, arg);
        }
        describe(page, sub, &path);
    }
}

fn flag(page: &mut String, arg: &Arg) {
    let mut notes: Vec<_> = arg.get_help().map(ToString::to_string).into_iter().collect();
    if arg.get_action().takes_values() {
        let values: Vec<_> = arg
            .get_possible_values()
            .iter()
            .map(|value| format!("`{}`", value.get_name()))
            .collect();
        notes.extend((!values.is_empty()).then(|| format!("One of {}", values.join(", "))));
        notes.extend(
            arg.get_default_values()
                .iter()
                .filter(|_| !arg.is_hide_default_value_set())
                .map(|value| format!("Default: `{}`", value.display())),
        );
    }
    notes.extend(arg.is_required_set().then(|| "Required".to_owned()));
    _ = writeln!(page, "- `{arg}`: {}.", notes.join(". "));
}
