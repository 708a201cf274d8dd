//! What OpenTofu or Terraform knows about a root: its state, its installed modules and its plans.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::error::{Code, Error, Result};
use crate::files;
use crate::format::hcl::without_indices;

/// The source of each call, by its key.
pub type Sources = BTreeMap<String, String>;

pub struct TerraformCli<'a> {
    program: OsString,
    dir: &'a Path,
}

/// Whether an address such as `module.a["x"].module.b.aws_vpc.c` lies in the call with `key`.
pub fn is_within(address: &str, key: &str) -> bool {
    (without_indices(address) + ".").starts_with(&address_prefix(key))
}

/// `a.b` is `module.a.module.b.`, and the root's empty key is nothing.
pub fn address_prefix(key: &str) -> String {
    key.split_terminator('.').map(|name| format!("module.{name}.")).collect()
}

pub fn has_destroy_flag(arguments: &[PathBuf]) -> bool {
    let flags = arguments.iter().filter_map(|argument| argument.to_str()?.strip_prefix('-'));
    flags
        .map(|flag| flag.trim_start_matches('-'))
        .any(|flag| matches!(flag, "destroy" | "destroy=true"))
}

fn items<'a>(value: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    value[key].as_array().into_iter().flatten()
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
        Self { program, dir }
    }

    fn data_dir(&self) -> PathBuf {
        self.dir.join(std::env::var_os("TF_DATA_DIR").unwrap_or_else(|| ".terraform".into()))
    }

    pub fn is_initialised(&self) -> bool {
        self.data_dir().is_dir()
    }

    fn run(&self, args: &[&str]) -> Result<Vec<u8>> {
        let fail = |why: &str| {
            Error::new(
                Code::Unavailable,
                format!("`{} {}` failed: {why}", self.program.display(), args.join(" ")),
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
        let said = anstream::adapter::strip_str(&files::lossy_text_keeping_bom(&output.stderr))
            .to_string();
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
        self.run(&["init", "-backend=false", "-input=false"]).map(drop)
    }

    /// The addresses of the managed resources in state.
    pub fn resources_in_state(&self) -> Result<BTreeSet<String>> {
        let state = self.run(&["state", "pull"])?;
        if state.trim_ascii().is_empty() {
            return Ok(BTreeSet::new());
        }
        let state: Value = serde_json::from_slice(&state)
            .map_err(|_| Error::internal("`state pull` did not print a state"))?;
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

    /// Each installed call's source and directory. Calls that were removed linger here.
    pub fn installed(&self) -> Result<BTreeMap<String, (String, PathBuf)>> {
        let path = self.data_dir().join("modules/modules.json");
        let Some(text) = files::read_if_present(&path)? else { return Ok(BTreeMap::new()) };
        let list: Value = serde_json::from_str(&text).map_err(|_| {
            Error::invalid(format!("{} is damaged", files::shown(&path))).hint("Run init again.")
        })?;
        let entry = |module: &Value| {
            Some((
                module["Key"].as_str()?.to_owned(),
                (module["Source"].as_str()?.to_owned(), self.dir.join(module["Dir"].as_str()?)),
            ))
        };
        Ok(items(&list, "Modules").filter_map(entry).collect())
    }

    /// Reads a saved plan, or the output of `show -json` for one.
    pub fn plan(&self, file: &Path) -> Result<Plan> {
        let mut bytes =
            std::fs::read(file).map_err(|cause| files::failure("read", file, &cause))?;
        if bytes.starts_with(b"PK") {
            bytes = self.run(&["show", "-json", &super::canonical(file)?.to_string_lossy()])?;
        }
        let plan = files::exact_text(&bytes)
            .ok()
            .and_then(|text| serde_json::from_str::<Value>(&text).ok());
        plan.filter(|plan| plan["configuration"].is_object()).map(Plan).ok_or_else(|| {
            Error::invalid(format!("{} is not a plan", file.display()))
                .hint("Give the file from `plan -out`, or what `show -json` prints for it.")
        })
    }
}

/// The saved plan among the CLI's arguments, if there is one.
pub fn saved_plan(arguments: &[PathBuf]) -> Option<&Path> {
    let is_zip = |path: &&PathBuf| {
        let mut magic = [0; 2];
        path.is_file()
            && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
            && magic == *b"PK"
    };
    arguments.iter().find(is_zip).map(PathBuf::as_path)
}

pub struct Plan(Value);

impl Plan {
    pub fn sources(&self) -> Sources {
        let (mut sources, mut modules) =
            (Sources::new(), vec![(String::new(), &self.0["configuration"]["root_module"])]);
        while let Some((prefix, module)) = modules.pop() {
            for (name, call) in module["module_calls"].as_object().into_iter().flatten() {
                sources.insert(
                    format!("{prefix}{name}"),
                    call["source"].as_str().unwrap_or_default().to_owned(),
                );
                modules.push((format!("{prefix}{name}."), &call["module"]));
            }
        }
        sources
    }

    fn changes(&self) -> impl Iterator<Item = (&Value, bool)> {
        items(&self.0, "resource_changes")
            .map(|change| (change, change["change"]["actions"] == serde_json::json!(["delete"])))
    }

    pub fn destroys_everything(&self) -> bool {
        self.changes().next().is_some() && self.changes().all(|(_, deletes)| deletes)
    }

    pub fn deleted_resources(&self) -> BTreeSet<String> {
        self.changes()
            .filter(|(_, deletes)| *deletes)
            .filter_map(|(change, _)| Some(change["address"].as_str()?.to_owned()))
            .collect()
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
