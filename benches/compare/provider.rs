//! Our provider, writing durably, against two that store nothing at all.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::measure::{Scoreboard, medians, seconds};
use crate::support::sandbox::{Sandbox, in_project};

/// The strings that every contender carries for each instance.
const STRINGS: &str = r#"
    module_id         = "m${count.index}"
    semantic_version  = "1.0.0"
    lifecycle_status  = "default"
    transition_reason = "First release"
    definition = jsonencode({
      module_source = "inline", module_source_code = "output \"index\" { value = ${count.index} }"
      module_inputs = { replicas = 2 }, module_params = { size = { type = "string" } }
      provider_mapping = {}, dependencies = {}, coprovisioned = []
    })"#;

/// What our state holds besides. Terraform rewrites the whole state after each resource, so a
/// large apply costs what the state weighs.
const COMPUTED_FACTS: &str = r#"
    id                  = uuidv5("oid", "version ${count.index}")
    store_id            = uuidv5("oid", "store")
    configured_status   = "default"
    resource_version    = 2
    verification_status = "unverified"
    identity            = "m${count.index}/1.0.0"
    private             = base64encode(jsonencode({ store = uuidv5("oid", "store"), org = "default" }))"#;

const REQUIRE_OURS: &str = r#"terraform {
  required_providers {
    platform-orchestrator = { source = "terraform.local/local/platform-orchestrator" }
  }
}"#;

const REQUIRE_NULL: &str = r#"terraform {
  required_providers {
    null = { source = "registry.terraform.io/hashicorp/null" }
  }
}"#;

const MODULES: &str = r#"
resource "platform-orchestrator_resource_type" "any" {
  id            = "any"
  output_schema = "{}"
}
resource "platform-orchestrator_module_catalogue_entry" "m" {
  count         = 1000
  id            = "m${count.index}"
  resource_type = platform-orchestrator_resource_type.any.id
}"#;

/// The same 1,000 versions, ten to a module.
const RELEASES: &str = r#"
resource "platform-orchestrator_module_releases" "m" {
  count           = 100
  module_id       = "r${count.index}"
  default_version = "1.9.0"
  reason          = "First release"
  versions = { for minor in range(10) : "1.${minor}.0" => { definition = jsonencode({
    module_source = "inline", module_source_code = "output \"index\" { value = ${count.index * 10 + minor} }"
    module_inputs = { replicas = 2 }, module_params = { size = { type = "string" } }
    provider_mapping = {}, dependencies = {}, coprovisioned = []
  }) } }
}"#;

struct Contender {
    cli: &'static str,
    sandbox: Sandbox,
}

impl Contender {
    fn new(cli: &'static str, sandbox: Sandbox, config: &str) -> Self {
        sandbox.write("main.tf", config);
        sandbox.run(cli, &["init"]).succeeded();
        Self { cli, sandbox }
    }

    fn time(&self, args: &[&str]) -> f64 {
        seconds(|| self.sandbox.run(self.cli, args).succeeded())
    }

    /// Back to no state, and a store with 1,000 empty modules.
    fn reset(&self, seed: &Sandbox) {
        _ = fs::remove_file(self.sandbox.dir.join("terraform.tfstate"));
        fs::copy(seed.home("store.db"), self.sandbox.home("store.db")).unwrap();
    }

    /// The largest resident size, in MB, that any provider process of this command reached.
    fn peak_provider_memory(&self, args: &[&str]) -> f64 {
        let mut cli = self.sandbox.command(self.cli, args).stdout(Stdio::null()).spawn().unwrap();
        let parent = cli.id().to_string();
        let mut peak_kb = 0.0_f64;
        while cli.try_wait().unwrap().is_none() {
            for process in fs::read_dir("/proc").unwrap().flatten() {
                let status = fs::read_to_string(process.path().join("status")).unwrap_or_default();
                let field = |name| {
                    status
                        .lines()
                        .find_map(|line| line.strip_prefix(name)?.split_whitespace().next())
                };
                if field("PPid:") == Some(&parent)
                    && field("Name:").is_some_and(|name| name.starts_with("terraform-prov"))
                {
                    peak_kb = peak_kb.max(field("VmHWM:").map_or(0.0, |kb| kb.parse().unwrap()));
                }
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        assert!(cli.wait().unwrap().success() && peak_kb > 0.0);
        peak_kb * 1024.0 / 1e6
    }
}

fn contenders(cli: &'static str, count: usize) -> [Contender; 3] {
    let resource =
        |kind, body| format!("resource \"{kind}\" \"v\" {{\n  count = {count}\n{body}\n}}\n");
    let ours = resource("platform-orchestrator_module_version", STRINGS.to_owned());
    let facts = if cli == "terraform" && count > 1 { COMPUTED_FACTS } else { "" };
    let null = resource("null_resource", format!("triggers = {{{STRINGS}{facts}\n}}"));
    let builtin = resource("terraform_data", format!("input = {{{STRINGS}\n}}"));
    let with_null = Sandbox::new();
    with_null.use_mirror(&in_project(".tools/env/plugins"));
    [
        Contender::new(cli, Sandbox::new(), &format!("{REQUIRE_OURS}\n{ours}")),
        Contender::new(cli, with_null, &format!("{REQUIRE_NULL}\n{null}")),
        Contender::new(cli, Sandbox::new(), &builtin),
    ]
}

/// A root with 20 modules, and beside them the gate or one `null` resource.
pub fn plan_with_the_gate(board: &mut Scoreboard) {
    let repo = Sandbox::new().enter("modules");
    let (mut calls, mut names) = (String::new(), Vec::new());
    for module in 0..20 {
        let code = format!("resource \"terraform_data\" \"it\" {{ input = {module} }}\n");
        repo.write(&format!("m{module}/main.tf"), &code);
        let source = format!("git::file://{}//m{module}?ref=m{module}/v1.0.0", repo.dir.display());
        calls += &format!("module \"m{module}\" {{ source = \"{source}\" }}\n");
        names.push(format!("module.m{module}"));
    }
    repo.sh("git init -q; git add .; git -c user.name=a -c user.email=a@example.com commit -qm all
         for it in m*; do git tag $it/v1.0.0; done; octl release --all --create --url file://$PWD --reason bench")
        .succeeded();
    let depends_on = format!("depends_on = [{}]", names.join(", "));
    for cli in ["tofu", "terraform"] {
        let ours = format!(
            "{REQUIRE_OURS}\n{calls}resource \"platform-orchestrator_deployment\" \"it\" {{
               project_id = \"shop\"\nenvironment_id = \"{cli}\"\n{depends_on}\n}}"
        );
        let null =
            format!("{REQUIRE_NULL}\n{calls}resource \"null_resource\" \"it\" {{ {depends_on} }}");
        let with_null = Sandbox::new();
        with_null.use_mirror(&in_project(".tools/env/plugins"));
        let both =
            [Contender::new(cli, repo.enter(cli), &ours), Contender::new(cli, with_null, &null)];
        for contender in &both {
            contender.time(&["apply", "-auto-approve"]);
        }
        let [ours, null] = medians(41, &both, |it| it.time(&["plan", "-detailed-exitcode"]));
        board.at_most(
            &format!(
                "{cli}, plan of 20 modules: with the gate {ours:.3} s, with null {null:.3} s; ratio"
            ),
            ours / null,
            1.0,
        );
    }
}

pub fn run(board: &mut Scoreboard) {
    const APPLY: &[&str] = &["apply", "-auto-approve"];
    const NO_OP_PLAN: &[&str] = &["plan", "-detailed-exitcode"];

    let seed = Contender::new("tofu", Sandbox::new(), &format!("{REQUIRE_OURS}{MODULES}"));
    seed.time(APPLY);
    for cli in ["tofu", "terraform"] {
        let mut judge = |what: &str, times: &[f64], limit| {
            let &[ours, null, builtin, ref releases @ ..] = times else { unreachable!() };
            let rivals = format!("null {null:.3} s, terraform_data {builtin:.3} s; ours / null");
            board.at_most(
                &format!("{cli}, {what}: ours {ours:.3} s, {rivals}"),
                ours / null,
                limit,
            );
            for ours in releases {
                board.at_most(
                    &format!("{cli}, {what} as 100 module_releases: {ours:.3} s"),
                    ours / null,
                    0.25,
                );
            }
        };
        let one = contenders(cli, 1);
        one[0].reset(&seed.sandbox);
        judge("plan 1", &medians(101, &one, |contender| contender.time(&["plan"])), 0.7);

        let [ours, null, builtin] = contenders(cli, 1000);
        let releases = Contender::new(cli, Sandbox::new(), &format!("{REQUIRE_OURS}{RELEASES}"));
        let many = [ours, null, builtin, releases];
        let apply_afresh = |contender: &Contender| {
            contender.reset(&seed.sandbox);
            contender.time(APPLY)
        };
        judge("apply 1,000", &medians(3, &many, apply_afresh), 1.0);
        judge(
            "no-op plan of 1,000",
            &medians(3, &many, |contender| contender.time(NO_OP_PLAN)),
            0.9,
        );

        many[0].reset(&seed.sandbox);
        let memory =
            many[0].peak_provider_memory(APPLY).max(many[0].peak_provider_memory(NO_OP_PLAN));
        board.at_most(&format!("{cli}, provider memory in MB"), memory, 40.0);
    }
}
