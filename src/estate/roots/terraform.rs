//! What OpenTofu or Terraform knows about a root: its workspace and its state.

use std::collections::BTreeSet;
use std::ffi::OsString;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde_json::Value;

use crate::error::{Code, Error, Result};
use crate::files;
use crate::format::hcl::without_indices;

pub const DEFAULT_WORKSPACE: &str = "default";

pub struct TerraformCli<'a> {
    program: OsString,
    pub(super) dir: &'a Path,
    pub(super) variables: Vec<String>,
}

/// Whether an address such as `module.a["x"].module.b.aws_vpc.c` lies in the call with `key`.
pub fn is_within(address: &str, key: &str) -> bool {
    (without_indices(address) + ".").starts_with(&address_prefix(key))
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

    pub(super) fn data_dir(&self) -> PathBuf {
        data_dir(self.dir)
    }

    /// For an OpenTofu configuration that needs variables before it can be read.
    pub fn with_variables(self, flags: &[String]) -> Self {
        Self { variables: flags.into(), ..self }
    }

    pub fn is_initialised(&self) -> bool {
        self.data_dir().is_dir()
    }

    /// Messages name only the first word, since a variable may be secret.
    pub(super) fn run(&self, args: &[&str]) -> Result<Vec<u8>> {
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

    /// Terragrunt's auto-init misses a source that a hook has changed.
    pub fn install_modules(&self) -> Result<()> {
        let flags = ["init", "-backend=false", "-input=false"].into_iter();
        self.run(&flags.chain(self.variables.iter().map(String::as_str)).collect_vec()).map(drop)
    }

    /// Null if there is none yet.
    fn state(&self) -> Result<Value> {
        let state = self.run(&["state", "pull"])?;
        if state.trim_ascii().is_empty() {
            return Ok(Value::Null);
        }
        serde_json::from_slice(&state)
            .map_err(|_| Error::internal("`state pull` did not print a state"))
    }

    /// It rises whenever an apply changes anything.
    pub fn state_serial(&self) -> Result<u64> {
        let state = self.state()?;
        // An apply that is declined may still write a first, empty state.
        Ok(items(&state, "resources").next().and(state["serial"].as_u64()).unwrap_or_default())
    }

    /// The addresses of the managed resources in state.
    pub fn resources_in_state(&self) -> Result<BTreeSet<String>> {
        let state = self.state()?;
        let managed = items(&state, "resources").filter(|resource| {
            resource["mode"] == "managed" && items(resource, "instances").next().is_some()
        });
        let address = |resource: &Value| {
            let parts =
                ["module", "type", "name"].into_iter().filter_map(|key| resource[key].as_str());
            parts.collect::<Vec<_>>().join(".")
        };
        Ok(managed.map(address).collect())
    }
}

#[test]
fn instance_keys_do_not_hide_a_module() {
    for address in [
        "module.a.module.b",
        "module.a[0].module.b[\"x].y\"].aws_vpc.c",
        "module.a.module.b.module.c",
    ] {
        assert!(is_within(address, "a.b") && !is_within(address, "b"), "{address}");
    }
    assert!(!is_within("module.a.module.bc", "a.b"));
}
