//! A root module under one CLI.

use std::ops::{Deref, DerefMut};

use serde_json::Value;

use super::{Output, Sandbox};

/// `local.definition` is the smallest valid one.
const PRELUDE: &str = r#"
terraform {
  required_providers {
    platform-orchestrator = { source = "terraform.local/local/platform-orchestrator" }
  }
}
locals {
  definition = {
    module_source = "inline", module_source_code = "", module_inputs = {}, module_params = {}
    provider_mapping = {}, dependencies = {}, coprovisioned = []
  }
}
"#;

pub struct Workspace {
    pub cli: &'static str,
    sandbox: Sandbox,
}

/// Tests write `po_` for the provider's long prefix.
fn expand(text: &str) -> String {
    text.replace("po_", "platform-orchestrator_")
}

impl Workspace {
    pub fn new(cli: &'static str) -> Self {
        Self::within(cli, Sandbox::new().enter("main"))
    }

    pub fn within(cli: &'static str, sandbox: Sandbox) -> Self {
        let workspace = Self { cli, sandbox };
        workspace.write("prelude.tf", PRELUDE);
        workspace.tf("init").succeeded();
        workspace
    }

    /// Somebody else's root module on the same store.
    pub fn colleague(&self, name: &str) -> Self {
        Self::within(self.cli, self.enter(name))
    }

    pub fn config(&self, blocks: &[&str]) -> &Self {
        self.write("main.tf", &expand(&blocks.join("\n")));
        self
    }

    /// Replaces text that is in the configuration.
    #[track_caller]
    pub fn edit(&self, from: &str, to: &str) -> &Self {
        let config = self.read("main.tf");
        assert!(config.contains(&expand(from)), "{from} is not in {config}");
        self.write("main.tf", &config.replace(&expand(from), &expand(to)));
        self
    }

    pub fn tf(&self, line: &str) -> Output {
        Output::of(&mut self.tf_command(line))
    }

    pub fn tf_command(&self, line: &str) -> std::process::Command {
        let mut command = self.command(self.cli, &expand(line).split(' ').collect::<Vec<_>>());
        if !line.starts_with("state") {
            command.env("TF_CLI_ARGS", "-no-color");
        }
        command
    }

    /// Applies, checks that nothing is left to do, and returns what the apply said.
    #[track_caller]
    pub fn apply(&self) -> Output {
        let applied = self.tf("apply -auto-approve").succeeded();
        self.plan_is_empty();
        applied
    }

    #[track_caller]
    pub fn plan_is_empty(&self) -> Output {
        self.tf("plan -detailed-exitcode").succeeded()
    }

    #[track_caller]
    pub fn plan_fails(&self, message: &str) -> Output {
        self.tf("plan").failed(message)
    }

    /// An attribute of the resource with this name, from the state file.
    #[track_caller]
    pub fn attribute(&self, name: &str, attribute: &str) -> Value {
        let state: Value = serde_json::from_str(&self.read("terraform.tfstate")).unwrap();
        let resource =
            state["resources"].as_array().unwrap().iter().find(|resource| resource["name"] == name);
        resource.expect(name)["instances"][0]["attributes"][attribute].clone()
    }

    pub fn store(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.home("store.db")).unwrap()
    }

    /// The versions of a module in order of publication, as `number status@revision`.
    pub fn ledger(&self, module: &str) -> String {
        let sql = "SELECT coalesce(group_concat(number || ' ' || v.status || '@' || v.revision, ', ' ORDER BY sequence), '')
                   FROM versions v JOIN modules m ON m.uuid = module_uuid WHERE slug = ?1";
        self.store().query_row(sql, [module], |row| row.get(0)).unwrap()
    }

    pub fn event_count(&self) -> i64 {
        let sql = "SELECT (SELECT count(*) FROM version_events) + (SELECT count(*) FROM catalogue_events)";
        self.store().query_row(sql, [], |row| row.get(0)).unwrap()
    }
}

impl Deref for Workspace {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl DerefMut for Workspace {
    fn deref_mut(&mut self) -> &mut Sandbox {
        &mut self.sandbox
    }
}
