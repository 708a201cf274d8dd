//! What the CLI's arguments say about an apply.

use std::path::PathBuf;

/// The other flags of `apply` whose value may be a word of its own.
const WITH_A_VALUE: [&str; 7] =
    ["backup", "deprecation", "json-into", "lock-timeout", "parallelism", "replace", "state-out"];

#[derive(Clone, Default)]
pub struct CliArguments {
    pub saved_plan: Option<PathBuf>,
    pub destroys: bool,
    /// `-refresh-only` or `-invoke`, which change no resource.
    pub only_refreshes: bool,
    /// `-help` or `-version`, with which the CLI succeeds and applies nothing.
    pub only_prints: bool,
    pub state_file: Option<PathBuf>,
    pub targets: Vec<String>,
    /// `-exclude`, or targets in a file: any resource may or may not have been applied.
    pub has_other_limits: bool,
    /// Each `-var=…` and `-var-file=…`.
    pub variables: Vec<String>,
}

impl CliArguments {
    /// With those that the environment adds to `command`.
    pub fn of(command: &str, given: &[String]) -> Self {
        let added = ["TF_CLI_ARGS".into(), format!("TF_CLI_ARGS_{command}")].map(std::env::var);
        let added =
            added.into_iter().flatten().flat_map(|words| shlex::split(&words).unwrap_or_default());
        let (mut all, mut words) = (Self::default(), added.chain(given.iter().cloned()));
        while let Some(word) = words.next() {
            let Some(flag) = word.strip_prefix('-').map(|it| it.trim_start_matches('-')) else {
                all.saved_plan =
                    Some(word.into()).filter(|it: &PathBuf| it.is_file()).or(all.saved_plan);
                continue;
            };
            let (name, value) =
                flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let is_on = value.is_none_or(|it| ["1", "t", "true"].contains(&&*it.to_lowercase()));
            let mut value = || value.map(String::from).or_else(|| words.next()).unwrap_or_default();
            match name {
                "destroy" => all.destroys = is_on,
                "refresh-only" => all.only_refreshes = is_on,
                "h" | "help" | "v" | "version" => all.only_prints = true,
                "target" => all.targets.push(value()),
                "invoke" => all.only_refreshes = !value().is_empty(),
                "state" => all.state_file = Some(value().into()),
                "exclude" | "exclude-file" | "target-file" => {
                    all.has_other_limits = !value().is_empty()
                }
                "var" | "var-file" => all.variables.push(format!("-{name}={}", value())),
                _ if WITH_A_VALUE.contains(&name) => _ = value(),
                _ => {}
            }
        }
        all
    }
}

#[test]
fn a_value_may_be_a_word_of_its_own() {
    let words =
        "-target module.a --target=module.b -var x=1 -destroy=0 -refresh-only=1 -backup Cargo.toml"
            .split(' ');
    let read = CliArguments::of("apply", &words.map(String::from).collect::<Vec<_>>());
    assert_eq!(
        [read.targets.join(" "), read.variables.join(" ")],
        ["module.a module.b", "-var=x=1"]
    );
    assert!(read.only_refreshes && !read.destroys && read.saved_plan.is_none());
}
