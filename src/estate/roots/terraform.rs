//! Running OpenTofu or Terraform in a root.

use std::collections::BTreeSet;
use std::ffi::OsString;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde_json::Value;

use crate::domain::environments::DEFAULT_WORKSPACE;
use crate::error::{Code, Error, Result};
use crate::files;
use crate::format::hcl::without_indices;

pub struct TerraformCli<'a> {
    program: OsString,
    dir: &'a Path,
    variables: Vec<String>,
}

/// The key of each call that one of these addresses lies in, the root's empty one too.
pub fn calls_with_resources(
    addresses: impl IntoIterator<Item = impl AsRef<str>>,
) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    for address in addresses {
        let (address, mut key) = (without_indices(address.as_ref()), Vec::new());
        keys.insert(String::new());
        for (_, name) in address.split('.').tuples().take_while(|(kind, _)| *kind == "module") {
            key.push(name);
            keys.insert(key.join("."));
        }
    }
    keys
}

/// `a.b` is `module.a.module.b.`, and the root's empty key is nothing.
pub fn address_prefix(key: &str) -> String {
    key.split_terminator('.').map(|name| format!("module.{name}.")).collect()
}

pub(super) fn items<'a>(value: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    value[key].as_array().into_iter().flatten()
}

pub fn data_dir(dir: &Path) -> PathBuf {
    dir.join(
        std::env::var_os("TF_DATA_DIR")
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| ".terraform".into()),
    )
}

/// The workspace that the CLI would use in `dir`, if one is selected.
pub fn selected_workspace(dir: &Path) -> Option<String> {
    let named = std::env::var("TF_WORKSPACE").ok().filter(|it| !it.is_empty());
    let selected =
        || Some(files::read_lossy(&data_dir(dir).join("environment")).ok()?.trim().to_owned());
    named.or_else(selected).filter(|it| !it.is_empty())
}

impl<'a> TerraformCli<'a> {
    /// The program that Terragrunt or `PO_TF_PATH` names; else the one that wrote the lock file;
    /// else OpenTofu, if it is installed.
    pub fn at(dir: &'a Path) -> Self {
        let named = ["TG_CTX_TF_PATH", "PO_TF_PATH"]
            .into_iter()
            .filter_map(std::env::var_os)
            .find(|path| !path.is_empty());
        let program = named.unwrap_or_else(|| {
            let lock = files::read_lossy(&dir.join(".terraform.lock.hcl")).unwrap_or_default();
            let path = std::env::var_os("PATH").unwrap_or_default();
            let has_tofu = std::env::split_paths(&path).any(|bin| {
                bin.join("tofu").with_extension(std::env::consts::EXE_EXTENSION).is_file()
            });
            if has_tofu && !lock.contains("\"terraform init\"") { "tofu" } else { "terraform" }
                .into()
        });
        Self { program, dir, variables: Vec::new() }
    }

    /// For an OpenTofu configuration that needs variables before it can be read.
    pub fn with_variables(self, flags: &[String]) -> Self {
        Self { variables: flags.into(), ..self }
    }

    pub fn is_initialised(&self) -> bool {
        data_dir(self.dir).is_dir()
    }

    /// Messages name only the first word, since a variable may be secret.
    fn run(&self, args: &[&str], environment: &[(String, String)]) -> Result<Vec<u8>> {
        let fail = |why: &str| {
            Error::new(
                Code::Unavailable,
                format!("`{} {}` failed: {why}", self.program.display(), args[0]),
            )
        };
        let mut command = Command::new(&self.program);
        let output = command
            .args(args)
            .current_dir(self.dir)
            .envs(environment.iter().cloned())
            .env_remove("TF_CLI_ARGS")
            .stdin(Stdio::null())
            .output();
        let output = output.map_err(|cause| {
            fail(&cause.to_string()).hint("Set PO_TF_PATH to tofu or terraform.")
        })?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let said = anstream::adapter::strip_str(&files::output_text(&output.stderr)).to_string();
        Err(fail(
            &said
                .split_whitespace()
                .filter(|word| !["│", "╷", "╵"].contains(word))
                .collect::<Vec<_>>()
                .join(" "),
        ))
    }

    /// A source or a passphrase may need the variables, but not every CLI takes them everywhere.
    fn run_with_variables(
        &self,
        command: &[&str],
        last: &[&str],
        environment: &[(String, String)],
    ) -> Result<Vec<u8>> {
        let plain = self.run(&[command, last].concat(), environment);
        if plain.is_ok() || self.variables.is_empty() {
            return plain;
        }
        let variables: Vec<_> = self.variables.iter().map(String::as_str).collect();
        self.run(&[command, &variables, last].concat(), environment).or(plain)
    }

    pub fn install_modules(&self) -> Result<()> {
        let list = || std::fs::read(data_dir(self.dir).join("modules/modules.json")).ok();
        let entries = |list: Option<Vec<u8>>| {
            let list: Value = serde_json::from_slice(&list.unwrap_or_default()).unwrap_or_default();
            items(&list, "Modules").map(Value::to_string).collect::<BTreeSet<_>>()
        };
        let before = entries(list());
        let variables: Vec<_> = self.variables.iter().map(String::as_str).collect();
        self.run(&[&["get"], &variables[..]].concat(), &[]).or_else(|_| self.run(&["get"], &[]))?;
        if entries(list()) != before {
            // New modules may need new providers. If this fails, the CLI says what it lacks.
            _ = self
                .run(&[&["init", "-backend=false", "-input=false"], &variables[..]].concat(), &[]);
        }
        Ok(())
    }

    /// Empty if there is none yet.
    pub(super) fn pull_state(&self, workspace: &str) -> Result<Vec<u8>> {
        let is_selected =
            selected_workspace(self.dir).as_deref().unwrap_or(DEFAULT_WORKSPACE) == workspace;
        let selection = (!is_selected).then(|| ("TF_WORKSPACE".into(), workspace.into()));
        self.run_with_variables(&["state", "pull"], &[], selection.as_slice())
    }

    pub(super) fn show_state(&self, environment: &[(String, String)]) -> Result<Value> {
        serde_json::from_slice(&self.run_with_variables(&["show", "-json"], &[], environment)?)
            .map_err(|_| Error::internal("`show -json` did not print a state"))
    }

    pub(super) fn show_plan(
        &self,
        file: &Path,
        environment: &[(String, String)],
    ) -> Result<Vec<u8>> {
        let shown =
            self.run_with_variables(&["show", "-json"], &[&file.to_string_lossy()], environment);
        shown.map_err(|error| {
            error.hint(
                "Run init first. If the other CLI made this plan, name that one in PO_TF_PATH.",
            )
        })
    }

    /// What is installed, in the form that a plan shows. Only OpenTofu 1.11 and later print it.
    pub(super) fn configuration(&self) -> Option<Value> {
        serde_json::from_slice(
            &self.run_with_variables(&["show", "-json", "-config"], &[], &[]).ok()?,
        )
        .ok()
    }

    pub fn apply(&self, arguments: &[String]) -> Command {
        let mut command = Command::new(&self.program);
        command.arg("apply").args(arguments).current_dir(self.dir);
        command
    }
}

#[test]
fn instance_keys_do_not_hide_a_module() {
    for address in ["module.a.module.b", "module.a[0].module.b[\"x].y\"].aws_vpc.module"] {
        assert_eq!(Vec::from_iter(calls_with_resources([address])), ["", "a", "a.b"]);
    }
}
