//! Every kind of call, under every way to run, in a repository that was never migrated.

use crate::support::{Sandbox, proxy};

pub const GIT: &str = "git::https://github.com/acme/mods.git";

const MODULE: &str = r#"variable "size" { default = 1 }
resource "terraform_data" "main" {
  triggers_replace = "NUMBER"
  provisioner "local-exec" { command = "echo NUMBER >>$HOME/applied" }
}
output "number" { value = "NUMBER" }
"#;

/// `net` is from git, and `vpc` from another registry. Of each, 1.0.0 is Defective and 1.1.0 the Default.
/// `wrapper` is in no catalogue, and calls the `net` of its own tag, as `sibling` does by a path.
pub fn fleet(cli: &str) -> Sandbox {
    let mut live = Sandbox::new().enter("live");
    ["TF", "PO_TF_PATH", "TG_TF_PATH"].into_iter().for_each(|name| live.set(name, cli));
    [("TF_CLI_ARGS", "-no-color"), ("TG_NON_INTERACTIVE", "true"), ("TG_NO_COLOR", "true")]
        .into_iter()
        .for_each(|(name, value)| live.set(name, value));
    let repo = live.enter("mods");
    repo.sh("git config --global user.name test; git config --global user.email test@example.com; git init -q
             git config --global url.file://$PWD.insteadOf https://github.com/acme/mods.git
             git remote add origin https://github.com/acme/mods.git").succeeded();
    for number in ["1.0.0", "1.1.0"] {
        repo.write(
            "wrapper/main.tf",
            &format!("module \"inner\" {{ source = \"{GIT}//net?ref=v{number}\" }}"),
        );
        repo.write("sibling/main.tf", "module \"inner\" { source = \"../net\" }");
        release(&repo, number, &MODULE.replace("NUMBER", number), "--promote --reason first");
        repo.sh(&format!(
            "octl create module-catalogue-entry --set id=vpc --set resource_type=terraform-module || :
             octl create module-version vpc --set-yaml '{{semantic_version: {number}, source_revision: {number},
               module_source: reg.test/acme/vpc/aws, module_inputs: {{}}, module_params: {{}}, provider_mapping: {{}},
               dependencies: {{}}, coprovisioned: []}}'
             octl update module-version vpc {number} --action promote --expected-version 1 --reason first"
        )).succeeded();
    }
    let mark = "octl update module-version $it 1.0.0 --action mark-defective --expected-version 3 --reason 'Opens port 22'";
    repo.sh(&format!("for it in net vpc; do {mark}; done")).succeeded();

    let registry = proxy::start("", |request| {
        let (status, headers, body) = match request.target.strip_suffix("/download") {
            Some(path) => (
                204,
                format!("X-Terraform-Get: {GIT}//net?ref=v{}\r\n", path.rsplit('/').next()?),
                "",
            ),
            None => (
                200,
                "Content-Type: application/json\r\n".into(),
                r#"{"modules": [{"versions": [{"version": "1.0.0"}, {"version": "1.1.0"}]}]}"#,
            ),
        };
        Some(proxy::Response { status, headers: headers.leak(), body: body.into() })
    });
    let host =
        format!("host \"reg.test\" {{\n  services = {{ \"modules.v1\" = \"{registry}/\" }}\n}}\n");
    live.write("../cli.tfrc", &(live.read("../cli.tfrc") + &host));
    live.sh("octl estate init --gate enforce --terragrunt").succeeded();
    live
}

pub fn release(repo: &Sandbox, number: &str, code: &str, flags: &str) {
    repo.write("net/main.tf", code);
    repo.sh(&format!("git add .; git commit -qm {number}; git tag v{number}; octl release v{number} --module net --path net --create {flags}")).succeeded();
}

pub const INCLUDE: &str = "include \"octl\" {\n  path = find_in_parent_folders(\"octl.hcl\")\n}\n";

pub fn unit(source: &str) -> String {
    format!("{INCLUDE}terraform {{\n  source = {source}\n}}\n")
}

pub fn manifest(live: &Sandbox, number: &str) {
    live.write("module_versions.json", &format!(
        r#"{{"NET_MODULE": {{"module": "net", "version": "v{number}", "source": "{GIT}//net?ref={{version}}"}},
            "VPC_MODULE": {{"module": "vpc", "version": "{number}", "source": "reg.test/acme/vpc/aws"}}}}"#
    ));
}

/// The environments that run a version, and after a `?` how many are unknown.
pub fn users(sandbox: &Sandbox, version: &str) -> String {
    let filter = r#"(.environments[] | "\(.project_id)/\(.environment_id)"), "?\(.unknown_environments | length)""#;
    sandbox
        .sh(&format!("octl get module-version-usage {version} -o json | jq -r '{filter}'"))
        .succeeded()
        .text()
}

/// Each kind of call: its name, its module, and its arguments or a unit's source.
const KINDS: [(&str, &str, &str); 12] = [
    ("marker", "net", r#"source = "git::https://NET_MODULE""#),
    ("tag", "net", r#"source = "GIT//net?ref=vNUMBER""#),
    ("commit", "net", r#"source = "GIT//net?ref=COMMIT""#),
    ("shorthand", "net", r#"source = "github.com/acme/mods//net?ref=vNUMBER""#),
    ("registry", "vpc", "source = \"reg.test/acme/vpc/aws\"\n version = \"~> NUMBER\""),
    ("registry-marker", "vpc", r#"source = "git::https://VPC_MODULE""#),
    ("nested", "net", r#"source = "GIT//wrapper?ref=vNUMBER""#),
    ("sibling", "net", r#"source = "GIT//sibling?ref=vNUMBER""#),
    ("unit-sibling", "net", r#""GIT//sibling?ref=vNUMBER""#),
    ("unit", "net", r#""GIT//net?ref=vNUMBER""#),
    (
        "unit-marker",
        "net",
        r#"run_cmd("--terragrunt-quiet", "octl", "estate", "source", "NET_MODULE")"#,
    ),
    ("unit-nested", "net", r#""GIT//wrapper?ref=vNUMBER""#),
];

const PLAIN: &str = "octl estate generate; $TF init; octl estate check; $TF apply -auto-approve; octl estate record";
const SAVED: &str =
    "octl estate generate; $TF init; $TF plan -out saved; octl estate check --plan saved
                     $TF apply saved; octl estate record --plan saved";
const TERRAGRUNT: &str = "terragrunt apply -auto-approve";
const TERRAGRUNT_SAVED: &str = "terragrunt plan -out $PWD/saved; terragrunt apply $PWD/saved";

/// Encrypts plans with a fixed key. Deriving one from a passphrase would take most of each run.
pub fn encrypt_plans(live: &mut Sandbox) {
    let key = "A".repeat(43) + "=";
    let provider = format!(
        r#"echo '{{"magic": "OpenTofu-External-Key-Provider", "version": 1}}'
        grep -qx null || decryption=', "decryption_key": "{key}"'
        echo '{{"keys": {{"encryption_key": "{key}"'"$decryption"'}}, "meta": {{"external_data": {{}}}}}}'"#
    );
    live.enter("").write("key.sh", &provider);
    let encryption = format!(
        r#"key_provider "external" "it" {{ command = ["sh", {:?}] }}
        method "aes_gcm" "it" {{ keys = key_provider.external.it }}
        plan {{ method = method.aes_gcm.it }}"#,
        live.home("key.sh")
    );
    live.set("TF_ENCRYPTION", encryption);
}

/// `scripts` holds the pipeline of a root with `.tf` files, and that of a unit with a source.
fn cross(mut live: Sandbox, scripts: [&str; 2], workspace: Option<&str>) {
    workspace.into_iter().for_each(|name| live.set("TF_WORKSPACE", name));
    for (kind, module, written) in KINDS {
        let (root, is_unit) = (live.enter(&format!("live/app/{kind}")), kind.starts_with("unit"));
        let Some(script) = Some(scripts[usize::from(is_unit)]).filter(|it| !it.is_empty()) else {
            continue;
        };
        let deploy = |number: &str| {
            let commit =
                live.sh(&format!("rm -f ../applied; git -C ../mods rev-parse v{number}")).text();
            let written =
                written.replace("GIT", GIT).replace("NUMBER", number).replace("COMMIT", &commit);
            manifest(&live, number);
            match (is_unit, script.starts_with("terragrunt")) {
                (true, _) => root.write("terragrunt.hcl", &unit(&written)),
                (false, is_wrapped) => {
                    root.write("main.tf", &format!("module \"it\" {{\n {written}\n}}\n"));
                    if is_wrapped {
                        root.write("terragrunt.hcl", INCLUDE);
                    }
                }
            }
            root.sh(script)
        };
        deploy("1.0.0").failed(&format!("{module} 1.0.0 is Defective")).says("Opens port 22");
        assert!(!live.home("applied").exists(), "{kind} was applied");
        deploy("1.1.0").succeeded();
        assert_eq!(live.read("../applied"), "1.1.0\n", "{kind}");
        let environment =
            format!("app/{kind}{} ", workspace.map(|it| format!("-{it}")).unwrap_or_default());
        let found = users(&live, &format!("{module} 1.1.0"));
        assert!(found.contains(&environment) && found.ends_with("?0"), "{kind}: {found}");
    }
}

#[test]
fn plain() {
    // A unit has no plainer way than the one under `terragrunt`.
    cross(fleet("terraform"), [PLAIN, ""], None);
}

#[test]
fn saved_plan() {
    cross(fleet("terraform"), [SAVED, TERRAGRUNT_SAVED], None);
}

#[test]
fn encrypted_plan() {
    let mut live = fleet("tofu");
    encrypt_plans(&mut live);
    cross(live.clone(), [SAVED, TERRAGRUNT_SAVED], None);
    assert!(live.read("app/tag/saved").contains("encrypted_data"));
}

#[test]
fn terragrunt() {
    cross(fleet("tofu"), [TERRAGRUNT; 2], None);
}

#[test]
fn second_workspace() {
    cross(fleet("tofu"), [PLAIN, TERRAGRUNT], Some("dev"));
}

#[test]
fn the_oldest_clis_take_the_guard_and_registry_markers() {
    for (cli, version) in [("terraform", "v1.5.7"), ("tofu", "v1.9.1")] {
        let live = fleet(
            crate::support::in_project(&format!(".tools/oldest/bin/{cli}")).to_str().unwrap(),
        );
        let root = live.enter("live/app/prod");
        root.write("main.tf", "module \"it\" {\n  source  = \"reg.test/acme/vpc/aws\"\n  version = \"1.1.0\"\n  size    = 2\n}\n");
        root.sh("$TF version; $TF init; $TF apply -auto-approve; octl estate migrate --write")
            .succeeded()
            .says(version);
        root.sh("$TF fmt -check main.tf; octl estate generate; $TF plan -detailed-exitcode -out saved; octl estate check --plan saved").succeeded();
        manifest(&live, "1.0.0");
        root.sh("$TF plan").failed("STALE: module_versions.json changed");
        root.sh("$TF apply saved").succeeded();
        // As on a remote runner, which gets only the root's directory.
        root.sh("cp -r . ../../../uploaded; cd ../../../uploaded; $TF plan -detailed-exitcode")
            .succeeded();
    }
}
