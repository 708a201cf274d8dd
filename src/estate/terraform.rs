//! What OpenTofu or Terraform knows about a root: its state, its installed modules and its plans.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use super::{Findings, Root};
use crate::domain::hcl::without_indices;
use crate::domain::{Code, Error, Result};
use crate::files;

/// The source of each call, by its key.
pub type Sources = BTreeMap<String, String>;

pub struct Cli<'a> {
    program: OsString,
    dir: &'a Path,
}

/// Whether an address such as `module.a["x"].module.b.aws_vpc.c` lies in the call with `key`.
pub fn is_within(address: &str, key: &str) -> bool {
    (without_indices(address) + ".")
        .starts_with(&key.split('.').map(|name| format!("module.{name}.")).collect::<String>())
}

fn items<'a>(value: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    value[key].as_array().into_iter().flatten()
}

impl<'a> Cli<'a> {
    /// The program that Terragrunt or `PO_TF_PATH` names; else the one that wrote the lock file;
    /// else OpenTofu, if it is installed.
    pub fn at(dir: &'a Path) -> Self {
        let named = ["TG_CTX_TF_PATH", "PO_TF_PATH"]
            .into_iter()
            .filter_map(std::env::var_os)
            .find(|path| !path.is_empty());
        let program = named.unwrap_or_else(|| {
            let lock = std::fs::read_to_string(dir.join(".terraform.lock.hcl")).unwrap_or_default();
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
        let said =
            anstream::adapter::strip_str(&String::from_utf8_lossy(&output.stderr)).to_string();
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

    /// The modules that hold a managed resource in state.
    pub fn modules_in_state(&self) -> Result<BTreeSet<String>> {
        let state = self.run(&["state", "pull"])?;
        if state.trim_ascii().is_empty() {
            return Ok(BTreeSet::new());
        }
        let state: Value = serde_json::from_slice(&state)
            .map_err(|_| Error::internal("`state pull` did not print a state"))?;
        let managed = items(&state, "resources").filter(|resource| {
            resource["mode"] == "managed" && items(resource, "instances").next().is_some()
        });
        Ok(managed.filter_map(|resource| Some(resource["module"].as_str()?.to_owned())).collect())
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
        let plan = crate::domain::text::decode(&bytes)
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

    fn modules_losing_resources(&self) -> BTreeSet<String> {
        self.changes()
            .filter(|(_, deletes)| *deletes)
            .filter_map(|(change, _)| Some(change["module_address"].as_str()?.to_owned()))
            .collect()
    }
}

impl Root {
    /// The CLIs will not read state while a call is new or renamed and not yet installed.
    pub fn needs_install_to_read_state(&self) -> bool {
        let cli = Cli::at(&self.site.work);
        self.skipped().next().is_some() && cli.is_initialised() && cli.modules_in_state().is_err()
    }

    /// Whether state at `address` belongs to the call with `key`, now or after a `moved` block.
    fn leads_into(&self, address: &str, key: &str) -> bool {
        let (address, directory) = (without_indices(address) + ".", &self.directories[0]);
        let moves = directory.blocks("moved").filter_map(|(file, block)| {
            let side = |name| Some(without_indices(&file.hcl.value_of(block, name)?.name()) + ".");
            Some(format!("{}{}", side("to")?, address.strip_prefix(&side("from")?)?))
        });
        moves.chain([address.clone()]).any(|address| is_within(&address, key))
    }

    /// Skipping an applied module plans its destruction, even under `prevent_destroy`.
    pub fn check_skips_destroy_nothing(&self, plan: Option<&Plan>, findings: &mut Findings) {
        const WAY_OUT: &str = "To freeze a live module, pin it instead (`octl create module-version-pin`, or an inline ?ref=). To destroy it, pass --allow-destroy.";

        let names: Vec<_> = self.skipped().map(|it| it.key.as_str()).collect();
        if names.is_empty() {
            return;
        }
        let (root, names, cli) = (&self.name, names.join(", "), Cli::at(&self.site.work));
        let live = match plan {
            Some(plan) => Ok(plan.modules_losing_resources()),
            None if cli.is_initialised() => cli.modules_in_state(),
            None => {
                return findings.warnings.push(format!("{root}: before init, it cannot be told whether skipping {names} destroys anything. Generate again after init, or run `octl estate check --plan`."));
            }
        };
        match live {
            Err(error) => findings.errors.push(format!("{root}: the state cannot be read, so skipping {names} might destroy it: {}. {WAY_OUT}", error.sentences())),
            Ok(live) => {
                for it in self.skipped().filter(|it| live.iter().any(|address| self.leads_into(address, &it.key))) {
                    findings.errors.push(format!("{}: module {} is in state, so skipping it would destroy it. {WAY_OUT}", it.call().place(""), it.key));
                }
            }
        }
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
