//! The blocks of each guide, in order and as one script: `sh` is run, and the others are written
//! to the file that its first line names.

use crate::support::{Backend, Http, Output, Sandbox, Server, Workspace, guide_file, in_project};

under_both_clis!(
    a_catalogue_in_one_file,
    the_tutorial,
    releasing_from_ci,
    two_providers_side_by_side,
    releasing_with_the_provider,
    taking_ownership,
    switching_from_upstream
);

pub fn script(guide: &str) -> String {
    let text = std::fs::read_to_string(in_project(&format!("docs/guides/{guide}.md"))).unwrap();
    let step = |block: &str| match block.split_once('\n').unwrap() {
        ("sh", commands) => commands.to_owned(),
        (language @ ("terraform" | "hcl" | "yaml"), code) => {
            let file = code.lines().next().unwrap().strip_prefix("# ").expect("a file's name");
            let check = if language == "terraform" {
                format!("tofu fmt -check {file}")
            } else {
                String::new()
            };
            format!("mkdir -p $(dirname {file}); cat >{file} <<'EOF'\n{code}EOF\n{check}\n")
        }
        (other, _) => panic!("{guide} has a block of {other:?}, which no test runs"),
    };
    text.split("```").skip(1).step_by(2).map(step).collect()
}

fn follow(guide: &str, sandbox: &Sandbox) -> Output {
    // A server that the guide starts must not outlive a failure.
    let script = format!("trap 'jobs -p | xargs -r kill 2>/dev/null || :' EXIT\n{}", script(guide));
    sandbox.sh(&script).succeeded()
}

fn beside_the_checkout() -> Sandbox {
    let mut sandbox = Sandbox::new();
    sandbox.set("CHECKOUT", in_project(""));
    sandbox
}

pub fn free_port() -> String {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.local_addr().unwrap().port().to_string()
}

/// Under the workspace's CLI, in a directory without the prelude.
fn follow_in(guide: &str, w: &Workspace) -> Output {
    let commands = script(guide).replace("tofu ", &format!("{} ", w.cli));
    w.sh(&format!("rm -f prelude.tf; export TF_CLI_ARGS=-no-color\n{commands}")).succeeded()
}

fn the_tutorial(w: Workspace) {
    w.sh("git config --global user.name test; git config --global user.email test@example.com");
    follow_in("tutorial", &w).says("Helo, shop").says("1.0.1 is Defective").says("Stopped");
    assert!(w.read("live/shop/prod/terraform.tfstate").contains("Hello, shop"));
    w.sh("PO_DATABASE_URL=tutorial.db octl get module-versions greeting").says("1.0.0 v1 default");
}

fn a_catalogue_in_one_file(w: Workspace) {
    crate::release::repository(&w, "dns");
    follow_in("catalogue", &w).says("Restore 1.0.0.").says("1 passed");
    assert_eq!(w.ledger("network"), "1.0.0 default@4, 1.1.0 defective@3, 1.1.1 proposed@1");
    assert_eq!(w.ledger("dns"), "1.0.0 default@2");
}

/// The workflow's own commands, with each job's token. The runner's checkout and installs are ours.
fn releasing_from_ci(w: Workspace) {
    let repo = crate::release::repository(&w, "network");
    let server = Server::start(&repo, &[]);
    let commands = script("ci").replace("--expires 90d", "--expires 90d -o json");
    let tokens = repo.sh(&format!("{{ {commands} }} | jq -r .token")).succeeded().stdout;
    repo.sh("actionlint; git add .; git commit -qm CI; git remote set-url origin https://example.com/terraform-modules.git").succeeded();

    let workflow = guide_file("ci", ".github/workflows/releases.yml");
    let (plan, apply) = workflow.split_once("\n  apply:").unwrap();
    let (plan_token, apply_token) = tokens.trim().split_once('\n').unwrap();
    let run = |job: &str, token: &str| {
        let mut runner = repo.clone();
        runner.unset("PO_DATABASE_URL");
        let variables = [
            ("PO_API_URL", &*server.url),
            ("PO_ORG_ID", "default"),
            ("PO_AUTH_TOKEN", token),
            ("CI", "true"),
            ("TF_CLI_ARGS", "-no-color"),
        ];
        for (name, value) in variables {
            runner.set(name, value);
        }
        let steps = job.lines().filter_map(|line| line.trim().strip_prefix("- run: "));
        let steps: Vec<_> = steps.filter(|step| !step.starts_with("curl")).collect();
        runner.sh(&steps.join("\n").replace("tofu ", &format!("{} ", w.cli)))
    };
    run(plan, plan_token).succeeded().says("Creating module network");
    run(apply, plan_token).failed("lacks the permission");
    run(apply, apply_token).succeeded();

    run("- run: octl release --check --annotate github", plan_token).succeeded();

    repo.write("modules/network/more.tf", "output \"more\" { value = 1 }");
    let first = repo.read("releases/main.tf");
    repo.sh("git add modules; git commit -qm 'One more output'; git tag network/v1.1.0; sed -i.old s/1.0.0/1.1.0/g releases/main.tf").succeeded();
    run(plan, plan_token).succeeded().says("output more is new").says("- One more output");
    run(apply, apply_token).succeeded();
    repo.write("releases/main.tf", &first);
    run(apply, apply_token).succeeded();
    assert_eq!(w.ledger("network"), "1.0.0 default@4, 1.1.0 deprecated@3");
}

/// Our own binary stands in for upstream's, and a project for what only upstream has.
fn two_providers_side_by_side(w: Workspace) {
    let mirror = w.home("mirror");
    for source in ["terraform.local/local", "stellwerk-labs"] {
        w.sh(&format!(
            "octl install-provider --dir {mirror:?} --source {source}/platform-orchestrator"
        ))
        .succeeded();
    }
    w.use_mirror(&mirror);
    let guide = script("switching");
    let both =
        guide.split_once("# side-by-side/main.tf").unwrap().1.split("resource ").next().unwrap();
    let only_upstream = "resource \"po_project\" \"rule\" {\n  id = \"rule\"\n}";
    w.write("prelude.tf", &w.read("prelude.tf").replace("terraform.local/local", "stellwerk-labs"));
    w.config(&[&crate::provider::module("net"), only_upstream]).tf("init").succeeded();
    w.apply();

    w.write("prelude.tf", both);
    w.edit("id = \"rule\"", "id = \"rule\"\n  provider = upstream").tf("init").succeeded();
    w.apply().says("0 added, 0 changed, 0 destroyed");
    let state = w.read("terraform.tfstate");
    assert_eq!(
        [state.matches("stellwerk-labs").count(), state.matches("terraform.local").count()],
        [1, 2]
    );
}

fn releasing_with_the_provider(w: Workspace) {
    follow_in("step-by-step", &w)
        .says("Created a new store")
        .says("single_nat_gateway - false + true")
        .says("network 1.1.0 becomes Defective");
    assert_eq!(
        w.ledger("network"),
        "1.0.0 deprecated@5, 1.1.0-rc.1 deprecated@2, 1.1.0 defective@3, 1.2.0-rc.1 deprecated@2, \
         1.2.0 deprecated@3, 1.3.0-rc.1 deprecated@2, 1.3.0 default@2"
    );
}

fn taking_ownership(w: Workspace) {
    w.sh(crate::octl::NET).succeeded();
    follow_in("ownership", &w).says("3 imported, 0 added, 0 changed");
    assert!(w.read("found.tf").contains("platform-orchestrator_module_releases"));
}

fn switching_from_upstream(w: Workspace) {
    w.config(&[&crate::provider::module("net")]).apply();
    let host = if w.cli == "tofu" { "registry.opentofu.org" } else { "registry.terraform.io" };
    let state = w.read("terraform.tfstate");
    w.write(
        "terraform.tfstate",
        &state.replace("terraform.local/local", &format!("{host}/stellwerk-labs")),
    );
    follow_in("switching", &w).says("replaced provider for 2 resources");
}

#[test]
fn releasing_with_octl() {
    for backend in Backend::ALL {
        let mut sandbox = Sandbox::new();
        let _server = backend.attach(&mut sandbox);
        follow("octl", &sandbox)
            .says("module_inputs.retention_days - 30 + 7")
            .says("tester (")
            .says("Audits need 30 days");
        let statuses = "octl get module-versions bucket --include-deprecated --include-defective -o json | jq -r '.[].version.lifecycle_status'";
        assert_eq!(sandbox.sh(statuses).text(), "defective deprecated default", "{backend:?}");
        follow("environments", &sandbox)
            .says("1 running it (0 pinned)")
            .says("bucket 1.0.0 default")
            .says("Lasts until February");
    }
}

#[test]
fn the_estate() {
    follow("estate", &beside_the_checkout()).says("Recorded for app-a/prod: succeeded");
}

#[test]
fn day_one() {
    follow("day-one", &beside_the_checkout())
        .says("Scanned example.com/live.")
        .says("Roots: 2 declare it.")
        .says("app-a/prod/main.tf:7: network 1.1.0 -> 1.2.0");
}

/// The commands of both runners' files too. Their own steps, such as a checkout, are ours.
#[test]
fn the_gate_in_a_pipeline() {
    let mut sandbox = beside_the_checkout();
    // With no mirror, the hosted root has only the provider that it brings.
    sandbox.write("cli.tfrc", "");
    follow("pipelines", &sandbox)
        .says("shop/dev dev network 1.1.0")
        .says("shop/prod prod network 1.1.0")
        .says("shop/hosted hosted network 1.1.0");
    sandbox.set("GIT_CONFIG_GLOBAL", sandbox.dir.join("gitconfig"));
    let live = sandbox.enter("live/subscriptions");
    let commands = |file: &str| -> String {
        let steps = guide_file("pipelines", file);
        let steps = steps.lines().filter_map(|line| line.trim().strip_prefix("- run: "));
        steps.filter(|it| !it.starts_with("curl")).map(|it| format!("({it})\n")).collect()
    };
    live.sh(&format!("actionlint\n{}", commands(".github/workflows/apply.yml")))
        .succeeded()
        .says("Recorded for app-a/prod: succeeded");
    let plan =
        "cd app-a/preprod; PLANFILE=$PWD/default.tfplan; tofu init; tofu plan -out $PLANFILE";
    live.sh(&format!("{plan}\n{}", commands("repos.yaml")))
        .succeeded()
        .says("Recorded for app-a/preprod: succeeded");

    live.sh("cd shop; export PO_PROJECT=shop PO_ENVIRONMENT=dev; octl estate apply -- -var-file=prod.tfvars")
        .failed("belongs to another state");
}

#[test]
fn the_estate_with_terragrunt() {
    follow("terragrunt", &beside_the_checkout()).says("Recorded for shop/prod: succeeded");
}

#[test]
fn one_manifest() {
    follow("manifest", &beside_the_checkout())
        .says("Rollout of NETWORK_MODULE network/v1.2.0: 2 of 3 roots are included")
        .says("NETWORK_MODULE: network/v1.1.0 -> network/v1.2.0")
        .says("Recorded for app-a/prod: succeeded");
}

#[test]
fn the_registry() {
    let mut sandbox = Sandbox::new();
    crate::registry::certify(&sandbox);
    sandbox.set("PORT", free_port());
    sandbox.set("TF_CLI_ARGS", "-no-color");
    follow("octl", &sandbox);
    follow("registry", &sandbox)
        .says("bucket/any 1.0.0 for logs")
        .says("bucket/any 1.1.0 for logs")
        .says("bucket 1.1.0 is Defective")
        .says("Stopped");
}

/// No server runs, so nothing is posted.
#[test]
fn on_call() {
    follow("on-call", &beside_the_checkout())
        .says("is the Default again")
        .says("version.defective")
        .says("whsec_");
}

#[test]
fn releasing_from_git() {
    let mut repository = crate::release::repository(&Sandbox::new(), "network");
    repository.set("TAG", "network/v1.0.0");
    let output = follow("git", &repository).says("next version: 1.0.1").says("network 1.0.0 ok");
    let digest = repository
        .sh("octl get module-version network 1.0.0 -o json | jq -r .version.artifact_digest")
        .text();
    output.says(&format!("{} -", digest.strip_prefix("sha256:").unwrap()));

    let server = Server::start(&repository, &[]);
    let listed = "module.read,module.version.read,module.version.publish,resource_type_read";
    server.admit(&mut repository, "ci", &format!("--permission {listed}"));
    repository.sh("git tag network/v2.0.1; octl release network/v2.0.1").succeeded();
}

#[test]
fn the_console() {
    let sandbox = beside_the_checkout();
    follow("console", &sandbox);
    sandbox.sh("PO_DATABASE_URL=sample.db octl store check").says("Consistent: 6 modules");
}

/// Its command, on free ports, and every metric that it names.
#[test]
fn operating_the_server() {
    let guide = std::fs::read_to_string(in_project("docs/guides/server.md")).unwrap();
    let command =
        guide.lines().find_map(|line| line.strip_prefix("ExecStart=/usr/local/bin/octl ")).unwrap();
    let (command, operator) =
        (command.replace(":8080", ":0").replace(":9464", ":0"), Sandbox::new());
    let server =
        Server::of(&operator, operator.command("octl", &command.split(' ').collect::<Vec<_>>()));
    let (http, log) = (Http::new(), server.log());
    let get = |url: &str| http.send(http.request(reqwest::Method::GET, url));
    assert_eq!(get(&format!("{}/health/live", server.url)).status, 200);
    let metrics = get(log.split("Metrics are at ").nth(1).unwrap().split('"').next().unwrap()).body;
    let named: Vec<_> = guide.split('`').filter(|it| it.starts_with("octl_")).collect();
    assert!(named.len() == 9 && named.iter().all(|name| metrics.contains(name)), "{metrics}");
}
