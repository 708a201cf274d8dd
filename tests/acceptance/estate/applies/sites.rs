//! The environments, each with a state of its own, and the ways to apply them.

use std::path::PathBuf;

use fastrand::Rng;

use super::Accident;
use super::calls::Call;
use super::catalogue::{Catalogue, ModuleVersion};
use crate::estate::crossing::{encrypt_plans, unit};
use crate::support::{Output, Sandbox};

const RESOURCE: &str = r#"
terraform {
  required_providers {
    platform-orchestrator = { source = "terraform.local/local/platform-orchestrator" }
  }
}
resource "platform-orchestrator_deployment" "this" {
  project_id     = "shop"
  environment_id = "ID"
  depends_on     = [module.it]
}
"#;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Root,
    /// A root with the `deployment` resource, where no `octl` runs.
    Hosted,
    Unit,
    Stack,
}

pub struct Site {
    pub environment: &'static str,
    /// The environment that it would be without `PO_PROJECT` or `PO_ENVIRONMENT`.
    pub rival: Option<&'static str>,
    pub estate: Sandbox,
    root: Sandbox,
    kind: Kind,
    cli: &'static str,
    workspace: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pipeline {
    Plain,
    SavedPlan,
    EncryptedPlan,
    /// `check`, the CLI, and `record`.
    Steps,
    /// The CLI alone.
    Resource,
    ResourceWithSavedPlan,
}

impl Pipeline {
    pub fn draw(site: &Site, rng: &mut Rng) -> Self {
        if site.kind == Kind::Hosted {
            return rng.choice([Self::Resource, Self::ResourceWithSavedPlan]).unwrap();
        }
        let mut all = vec![Self::Plain, Self::Plain, Self::SavedPlan];
        all.extend((site.cli == "tofu").then_some(Self::EncryptedPlan));
        all.extend((!site.is_unit()).then_some(Self::Steps));
        rng.choice(all).unwrap()
    }

    pub fn saves_a_plan(self) -> bool {
        matches!(self, Self::SavedPlan | Self::EncryptedPlan | Self::ResourceWithSavedPlan)
    }
}

impl Site {
    pub fn all(catalogue: &Catalogue) -> Vec<Self> {
        let site = |environment: &'static str, path: &str, kind, cli| {
            let (repository, _) = path.split_once('/').unwrap();
            let (estate, mut root) = (catalogue.repo.enter(repository), catalogue.repo.enter(path));
            estate.sh(&format!(
                "[ -d .git ] || (git init -q; git remote add origin https://github.com/acme/{repository}.git)
                 octl estate init --terragrunt"
            )).succeeded();
            ["TF", "PO_TF_PATH", "TG_TF_PATH"].into_iter().for_each(|name| root.set(name, cli));
            Self { environment, rival: None, estate, root, kind, cli, workspace: "default" }
        };
        vec![
            site("shop/prod", "live/shop/prod", Kind::Root, "tofu"),
            Self {
                workspace: "blue",
                ..site("shop/prod-blue", "live/shop/prod", Kind::Root, "tofu")
            },
            site("shop/many", "live/shop/many", Kind::Root, "terraform"),
            Self {
                rival: Some("shop/many"),
                ..site("shop/second", "live/shop/many", Kind::Root, "terraform")
            },
            Self {
                rival: Some("shop/prod"),
                ..site("other/prod", "other/shop/prod", Kind::Root, "terraform")
            },
            site("shop/hosted", "live/shop/hosted", Kind::Hosted, "tofu"),
            site("shop/cloud", "live/shop/cloud", Kind::Hosted, "terraform"),
            site("shop/unit", "live/shop/unit", Kind::Unit, "tofu"),
            site("shop/stack-terragrunt-stack-db", "live/shop/stack", Kind::Stack, "terraform"),
        ]
    }

    pub fn is_unit(&self) -> bool {
        matches!(self.kind, Kind::Unit | Kind::Stack)
    }

    /// Whether the guide says that the resource can do nothing about this, as it cannot about `-target`.
    pub fn is_beyond_the_resource(&self, accident: Accident, call: &Call) -> bool {
        let state = std::fs::read_to_string(self.state_file()).unwrap_or_default();
        let is_replaced = state.contains("platform-orchestrator_deployment")
            && !ModuleVersion::all_in(&state).contains(&call.version);
        self.is_hosted()
            && !is_replaced
            && !matches!(accident, Accident::WrongStore | Accident::NoInit)
    }

    pub fn is_hosted(&self) -> bool {
        self.kind == Kind::Hosted
    }

    pub fn state_file(&self) -> PathBuf {
        self.root.home(&format!("states/{}/{}/terraform.tfstate", self.environment, self.workspace))
    }

    /// Returns the commands that come before a plan.
    fn write(&self, source: &str) -> String {
        let (root, state) = (&self.root, self.state_file());
        let backend = format!(
            "remote_state {{\n backend = \"local\"\n generate = {{ path = \"backend.tf\", if_exists = \"overwrite\" }}\n config = {{ path = {state:?} }}\n}}\n"
        );
        match self.kind {
            Kind::Root | Kind::Hosted => {
                if self.is_hosted() {
                    let id = self.environment.trim_start_matches("shop/");
                    root.write("gate.tf", &RESOURCE.replace("ID", id));
                }
                let rest = "resource \"terraform_data\" \"main\" {}\nterraform {\n  backend \"local\" {}\n}\n";
                root.write(
                    "main.tf",
                    &format!("module \"it\" {{\n  source = {source}\n}}\n{rest}"),
                );
                let workspaces = state.ancestors().nth(2).unwrap().display();
                let path = if self.workspace == "default" {
                    state.display().to_string()
                } else {
                    "unused".into()
                };
                format!(
                    "mkdir -p {}; octl estate generate
                     [ $INIT = no ] || $TF init -reconfigure -backend-config=path={path} -backend-config=workspace_dir={workspaces}",
                    state.parent().unwrap().display()
                )
            }
            Kind::Unit => {
                root.write("terragrunt.hcl", &(unit(source) + &backend));
                String::new()
            }
            Kind::Stack => {
                root.write("../../.template/terragrunt.hcl", &(unit(source) + &backend));
                root.write(
                    "terragrunt.stack.hcl",
                    "unit \"db\" {\n  source = \"../../.template\"\n  path = \"db\"\n}\n",
                );
                "terragrunt stack generate; cd .terragrunt-stack/db".into()
            }
        }
    }

    pub fn run(
        &self,
        catalogue: &Catalogue,
        call: &Call,
        pipeline: Pipeline,
        is_targeted: bool,
        accident: Option<Accident>,
    ) -> Output {
        let (mut root, prepare) = (self.root.clone(), self.write(&call.source(catalogue, self)));
        root.set("TF_WORKSPACE", self.workspace);
        root.set("INIT", "yes");
        if self.rival.is_some() && accident != Some(Accident::WrongName) {
            let (project, environment) = self.environment.split_once('/').unwrap();
            root.set("PO_PROJECT", project);
            root.set("PO_ENVIRONMENT", environment);
        }
        let our_registry = "registries = [\"modules.example\"]\n";
        let mut settings = self.estate.read("estate.toml").replace(our_registry, "");
        if pipeline == Pipeline::EncryptedPlan {
            encrypt_plans(&mut root);
            // Such a plan shows only a range, so the gate refuses it unless it knows the host.
            settings.insert_str(0, our_registry);
        }
        self.estate.write("estate.toml", &settings);
        let (mut during_apply, mut after_plan) = ("", String::new());
        match accident {
            Some(Accident::Fails) => during_apply = "exit 1",
            Some(Accident::CliIsKilled) => during_apply = "kill -9 $PPID",
            // Who runs the steps apart has no record of a start, and must record the failure.
            Some(Accident::AllAreKilled) if pipeline == Pipeline::Steps => {
                during_apply = "kill -9 $PPID"
            }
            Some(Accident::AllAreKilled) => during_apply = "kill -9 $(cat ~/runner) $PPID",
            Some(Accident::DefectiveAfterThePlan) => after_plan = call.version.marking(),
            // The backend of the last init may be another environment's, which is no accident of ours.
            Some(Accident::NoInit) if self.environment == "other/prod" => root.set("INIT", "no"),
            Some(Accident::WrongStore) => root.set("PO_DATABASE_URL", root.home("other.db")),
            Some(Accident::NoInit | Accident::WrongName) | None => {}
        }
        if during_apply.starts_with("kill") {
            // A CLI that is killed while it saves another resource leaves its state file empty.
            root.set("TF_CLI_ARGS_apply", "-parallelism=1");
        }
        root.write(root.home("accident").to_str().unwrap(), during_apply);

        let target = match is_targeted {
            true if call.version.number.ends_with("1.0") || self.is_unit() => {
                "-target=terraform_data.main"
            }
            true => "-target=module.it.terraform_data.main",
            false => "",
        };
        let (plan, apply) = if self.is_unit() {
            ("terragrunt plan", "terragrunt apply")
        } else if self.is_hosted() {
            ("$TF plan", "$TF apply")
        } else {
            ("$TF plan", "octl estate apply --")
        };
        let apply = format!("echo $$ >~/runner; exec {apply}");
        root.sh(&match pipeline {
            Pipeline::Plain | Pipeline::Resource => {
                format!("{prepare}\n{apply} -auto-approve {target}")
            }
            Pipeline::SavedPlan | Pipeline::EncryptedPlan | Pipeline::ResourceWithSavedPlan => {
                format!(
                    "{prepare}\n{plan} -out $PWD/saved {target}\n{after_plan}\n{apply} $PWD/saved"
                )
            }
            Pipeline::Steps => format!(
                "{prepare}\noctl estate check
                 $TF apply -auto-approve {target} || {{ octl estate record --failed; exit 1; }}
                 octl estate record -- {target}"
            ),
        })
    }
}
