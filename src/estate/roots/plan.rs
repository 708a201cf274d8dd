//! A saved plan: what it calls, and what it would change.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use jiff::Timestamp;
use serde_json::Value;

use super::installed::InstalledModule;
use super::terraform::{DEFAULT_WORKSPACE, TerraformCli, items, selected_workspace};
use crate::error::{Error, Result};
use crate::files;

pub struct Plan {
    json: Value,
    /// The version of each registry call. Only a plan that is not encrypted tells.
    resolved: BTreeMap<String, String>,
}

pub struct PlannedCall<'a> {
    pub source: &'a str,
    /// As it was resolved, or else the constraint.
    pub version: Option<&'a str>,
}

#[derive(PartialEq)]
enum PlanFile {
    Zip,
    Encrypted,
    Other,
}

impl PlanFile {
    fn of(start: &[u8]) -> Self {
        match start {
            [b'P', b'K', ..] => Self::Zip,
            [b'{', ..]
                if memchr::memmem::find(&start[..start.len().min(8192)], b"\"encrypted_data\"")
                    .is_some() =>
            {
                Self::Encrypted
            }
            _ => Self::Other,
        }
    }
}

pub fn is_saved_plan(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = path.is_file()
        && fs::File::open(path).and_then(|it| it.take(8192).read_to_end(&mut start)).is_ok();
    read && PlanFile::of(&start) != PlanFile::Other
}

type PlanArchive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

fn resolved_versions(archive: &mut PlanArchive<'_>) -> Option<BTreeMap<String, String>> {
    let modules: Vec<InstalledModule> =
        serde_json::from_reader(archive.by_name("tfconfig/modules.json").ok()?).ok()?;
    Some(modules.into_iter().filter_map(|it| Some((it.key, it.version?))).collect())
}

/// As much of the CLIs' `planfile.proto` as names the workspace, which `show -json` leaves out.
#[derive(prost::Message)]
struct PlanHeader {
    #[prost(message, optional, tag = "13")]
    backend: Option<PlanBackend>,
}

#[derive(prost::Message)]
struct PlanBackend {
    #[prost(string, tag = "3")]
    workspace: String,
}

fn planned_workspace(archive: &mut PlanArchive<'_>) -> Option<String> {
    let mut bytes = Vec::new();
    archive.by_name("tfplan").ok()?.read_to_end(&mut bytes).ok()?;
    let header: PlanHeader = prost::Message::decode(&*bytes).ok()?;
    Some(header.backend?.workspace).filter(|it| !it.is_empty())
}

impl TerraformCli<'_> {
    /// Reads a saved plan, or the output of `show -json` for one.
    pub fn plan(&self, file: &Path) -> Result<Plan> {
        let mut bytes = fs::read(file).map_err(|cause| files::failure("read", file, &cause))?;
        let (kind, mut archive) =
            (PlanFile::of(&bytes), PlanArchive::new(Cursor::new(&bytes)).ok());
        let resolved = archive.as_mut().and_then(resolved_versions).unwrap_or_default();
        let selected = selected_workspace(self.dir).unwrap_or(DEFAULT_WORKSPACE.into());
        if let Some(planned) =
            archive.as_mut().and_then(planned_workspace).filter(|it| *it != selected)
        {
            let message = format!(
                "{} is a plan for the workspace {planned}, but {selected} is selected, which is \
                 another environment",
                file.display()
            );
            return Err(Error::invalid(message)
                .hint(format!("Run this again with TF_WORKSPACE={planned}.")));
        }
        if kind != PlanFile::Other {
            // The passphrase may be in a variable.
            let variables =
                self.variables.iter().filter(|_| kind == PlanFile::Encrypted).map(String::as_str);
            let path = crate::estate::canonical(file)?.to_string_lossy().into_owned();
            bytes = self
                .run(
                    &["show", "-json"]
                        .into_iter()
                        .chain(variables)
                        .chain([&*path])
                        .collect::<Vec<_>>(),
                )
                .map_err(|error| {
                    error.hint("If the other CLI made this plan, name that one in PO_TF_PATH.")
                })?;
        }
        let json = files::Document::decode(&bytes)
            .exact()
            .ok()
            .and_then(|text| serde_json::from_str::<Value>(&text).ok());
        json.filter(|plan| plan["configuration"].is_object())
            .map(|json| Plan { json, resolved })
            .ok_or_else(|| {
                Error::invalid(format!("{} is not a plan", file.display()))
                    .hint("Give the file from `plan -out`, or what `show -json` prints for it.")
            })
    }
}

impl Plan {
    /// At every depth, by key.
    pub fn calls(&self) -> BTreeMap<String, PlannedCall<'_>> {
        let (mut calls, mut modules) =
            (BTreeMap::new(), vec![(String::new(), &self.json["configuration"]["root_module"])]);
        while let Some((prefix, module)) = modules.pop() {
            for (name, call) in module["module_calls"].as_object().into_iter().flatten() {
                let key = format!("{prefix}{name}");
                let version = self
                    .resolved
                    .get(&key)
                    .map(String::as_str)
                    .or(call["version_constraint"].as_str());
                modules.push((format!("{key}."), &call["module"]));
                calls.insert(
                    key,
                    PlannedCall { source: call["source"].as_str().unwrap_or_default(), version },
                );
            }
        }
        calls
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        self.json["variables"][name]["value"].as_str()
    }

    /// Its time is cut to whole seconds.
    pub fn was_made_after(&self, moment: Timestamp) -> bool {
        let made = self.json["timestamp"].as_str().and_then(|it| it.parse::<Timestamp>().ok());
        made.is_some_and(|made| made.as_second() >= moment.as_second())
    }

    fn changes(&self) -> impl Iterator<Item = (&str, bool)> {
        items(&self.json, "resource_changes").filter_map(|it| {
            Some((
                it["address"].as_str()?,
                it["change"]["actions"] == serde_json::json!(["delete"]),
            ))
        })
    }

    pub fn destroys_everything(&self) -> bool {
        self.changes().next().is_some() && self.changes().all(|(_, deletes)| deletes)
    }

    pub fn deleted_resources(&self) -> BTreeSet<String> {
        self.changes().filter(|(_, deletes)| *deletes).map(|(address, _)| address.into()).collect()
    }

    /// The resources that it plans, with or without a change.
    pub fn covered_resources(&self) -> BTreeSet<&str> {
        self.changes().map(|(address, _)| address).collect()
    }

    /// The resources in state that it passes over, as `-target` and `-refresh-only` do.
    pub fn omitted_resources(&self) -> Vec<&str> {
        let (covered, mut omitted) = (self.covered_resources(), Vec::new());
        let mut modules = vec![&self.json["prior_state"]["values"]["root_module"]];
        while let Some(module) = modules.pop() {
            let managed = items(module, "resources").filter(|it| it["mode"] == "managed");
            omitted.extend(
                managed.filter_map(|it| it["address"].as_str()).filter(|it| !covered.contains(it)),
            );
            modules.extend(items(module, "child_modules"));
        }
        omitted
    }
}
