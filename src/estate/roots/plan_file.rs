//! Reading a saved plan, or the output of `show -json` for one.

use std::collections::HashMap;
use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use serde_json::Value;

use super::installed::InstalledModule;
use super::plan::{ConfigurationCopy, Plan, PlanMode};
use crate::error::{Error, Result};
use crate::estate::{Root, canonical};
use crate::files;

type PlanArchive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

/// As much of the CLIs' `planfile.proto` as `show -json` leaves out, or needs to be told.
#[derive(prost::Message)]
struct PlanHeader {
    #[prost(map = "string, message", tag = "2")]
    variables: HashMap<String, PlanValue>,
    #[prost(string, repeated, tag = "5")]
    targets: Vec<String>,
    #[prost(message, optional, tag = "13")]
    backend: Option<PlanBackend>,
    #[prost(int32, tag = "17")]
    mode: i32,
}

#[derive(Clone, PartialEq, prost::Message)]
struct PlanValue {
    /// Of a pair: the type, and the value.
    #[prost(bytes = "vec", tag = "1")]
    msgpack: Vec<u8>,
}

#[derive(prost::Message)]
struct PlanBackend {
    #[prost(string, tag = "1")]
    kind: String,
    /// Its settings, with no type beside them.
    #[prost(message, optional, tag = "2")]
    config: Option<PlanValue>,
    #[prost(string, tag = "3")]
    workspace: String,
}

impl PlanBackend {
    fn text_settings(&self) -> HashMap<String, String> {
        let config =
            self.config.as_ref().and_then(|it| rmpv::decode::read_value(&mut &*it.msgpack).ok());
        let entries = config.as_ref().and_then(|it| it.as_map()).into_iter().flatten();
        entries
            .filter_map(|(name, value)| Some((name.as_str()?.into(), value.as_str()?.into())))
            .collect()
    }
}

impl PlanHeader {
    /// A variable in a source must be known before the CLI can show the plan.
    fn text_variables(&self) -> Vec<(String, String)> {
        let text = |(name, value): (&String, &PlanValue)| {
            let pair = rmpv::decode::read_value(&mut &*value.msgpack).ok()?;
            let text = pair[1].as_str().filter(|it| it.len() < 4096 && !it.contains('\0'))?;
            Some((format!("TF_VAR_{name}"), text.to_owned()))
        };
        self.variables.iter().filter_map(text).collect()
    }
}

fn entry(archive: &mut PlanArchive<'_>, name: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    archive.by_name(name).ok()?.read_to_end(&mut bytes).ok().map(|_| bytes)
}

fn read_archive(bytes: &[u8]) -> Option<(PlanHeader, ConfigurationCopy)> {
    let mut archive = PlanArchive::new(Cursor::new(bytes)).ok()?;
    let header = prost::Message::decode(&*entry(&mut archive, "tfplan")?).ok()?;
    let modules: Vec<InstalledModule> =
        serde_json::from_slice(&entry(&mut archive, "tfconfig/modules.json")?).ok()?;
    let mut files = HashMap::<_, Vec<_>>::new();
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).ok()?;
        let path = files::output_text(file.name_raw()).into_owned();
        if let Some((key, name)) =
            path.strip_prefix("tfconfig/m-").and_then(|it| it.split_once('/'))
        {
            let mut content = Vec::new();
            file.read_to_end(&mut content).ok()?;
            files.entry(key.to_owned()).or_default().push((name.to_owned(), content));
        }
    }
    let modules = modules.into_iter().filter(|it| !it.key.is_empty());
    let copy = modules.map(|it| (files.remove(&it.key).unwrap_or_default(), it));
    Some((header, copy.map(|(files, module)| (module, files)).collect()))
}

impl Root {
    pub fn read_plan(&self, file: &Path) -> Result<Plan> {
        let not_a_plan = || {
            Error::invalid(format!("{} is not a plan", file.display()))
                .hint("Give the file from `plan -out`, or what `show -json` prints for it.")
        };
        let parse = |bytes: &[u8]| {
            let text = files::Document::decode(bytes).exact().map_err(|_| not_a_plan())?;
            serde_json::from_str::<Value>(&text).map_err(|_| not_a_plan())
        };
        let bytes = fs::read(file).map_err(|cause| files::failure("read", file, &cause))?;
        let (header, copy) = read_archive(&bytes).unzip();
        let workspace = header.as_ref().and_then(|it| it.backend.as_ref()).map(|it| &it.workspace);
        if let Some(planned) = workspace.filter(|it| !it.is_empty() && **it != self.workspace) {
            let message = format!(
                "{} is a plan for the workspace {planned}, but {} is selected, which is another \
                 environment",
                file.display(),
                self.workspace
            );
            let hint = format!("Run this again with TF_WORKSPACE={planned}.");
            return Err(Error::invalid(message).hint(hint));
        }

        // The CLI applies a plan to the backend that is in it, whatever the root's is.
        if let Some(backend) = header.as_ref().and_then(|it| it.backend.as_ref())
            && let Some(setting) = self.backend_difference(&backend.kind, &backend.text_settings())
        {
            return Err(Error::invalid(format!(
                "{} is a plan for another state: its backend has another {setting} than {} has",
                file.display(),
                self.name
            ))
            .hint(
                "Apply it in the root that it was made in, after an init with the same backend.",
            ));
        }

        let variables = header.as_ref().map(PlanHeader::text_variables).unwrap_or_default();
        let mut json = if header.is_some() { Value::Null } else { parse(&bytes)? };
        if header.is_some() || json["encrypted_data"].is_string() {
            json = parse(&self.cli().show_plan(&canonical(file)?, &variables)?)?;
        }
        if !json["configuration"].is_object() {
            return Err(not_a_plan());
        }
        let mode = header.as_ref().map(|it| match it.mode {
            1 => PlanMode::Destroy,
            2 => PlanMode::RefreshOnly,
            _ => PlanMode::Normal,
        });
        Ok(Plan {
            json,
            copy,
            mode,
            variables,
            has_targets: header.is_some_and(|it| !it.targets.is_empty()),
        })
    }

    pub fn check_applied(&self, plan: &Plan) -> Result<()> {
        let state = self
            .cli()
            .show_state(&plan.variables)
            .map_err(|it| it.at("it cannot be told whether the plan was applied"))?;
        match plan.unapplied_resource(&state) {
            None => Ok(()),
            Some(address) => Err(Error::invalid(format!(
                "{}: this plan was not applied, as {address} is not what it would have left",
                self.name
            ))
            .hint("Nothing was recorded. Apply it, or if the apply failed, add --failed.")),
        }
    }

    /// That of `--plan`, or the one among the CLI's arguments.
    pub fn plan_to_apply(&self, given: Option<&Path>) -> Result<Option<Plan>> {
        given.or(self.arguments.saved_plan.as_deref()).map(|file| self.read_plan(file)).transpose()
    }
}
