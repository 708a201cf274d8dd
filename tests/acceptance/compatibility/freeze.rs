//! Records a release in `tests/releases/`.

use std::fs;

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::INTERFACES;
use crate::support::{Output, Workspace, in_project, postgres};

/// Between them, these read every kind of thing that is stored. The last replays a receipt.
const QUESTIONS: &str = r#"octl get resource-types -o json
octl get providers -o json
octl get module-catalogue --include-archived -o json
octl get module-versions network --include-deprecated --include-defective -o json
octl get module-versions bucket --include-deprecated -o json
octl get module-version-history network 1.0.0 -o json
octl get module-version-comparison network 1.0.0 1.1.0 -o json
octl get module-version-usage network 1.0.0 -o json | jq 'del(.observed_at)'
octl get projects -o json
octl get environment-types -o json
octl get environments shop -o json
octl get module-deployments shop europe -o json
octl get module-resolution shop europe network -o json
octl get module-version-pins --include-removed -o json
octl get module-version-pin-history "$(octl get module-version-pins -o json | jq -r '.[-1].id')" -o json
octl get tokens -o json
octl get trusts -o json
octl get module-version-usage files 1.0.0 -o json | jq 'del(.observed_at)'
octl get module-deployments live prod -o json
octl get events --kind rollback -o json | jq 'map(del(.summary))'
octl get webhooks -o json
octl get events --after 0 -o json | jq 'map(del(.summary))'
octl get module-support-lines bucket -o json
octl get adoption -o json
XDG_CONFIG_HOME=$PWD octl get resource-types -o json
cd estate; octl estate status -o json
cd estate/app/prod; octl estate generate; grep -Ev '^(#|$)' override.tf | jq -R . | jq -s .
octl update module-catalogue-status retired --action archive --expected-version 1 --reason Unused --idempotency-key archive-retired -o json"#;

const MORE_HISTORY: &str = r##"
octl create rt any --set output_schema={}
for id in bucket retired; do octl create module-catalogue-entry --set id=$id --set resource_type=any --set 'tags={"für": "alle"}'; done
for number in 1.0.0+build 1.0.1; do
    octl create module-version bucket --set semantic_version=$number --set-json '{"module_source": "inline",
        "module_source_code": "# é $${x} \\ '\''\n", "module_inputs": {"big": 18446744073709551615, "half": 0.5}, "output_schema": {},
        "module_params": {}, "provider_mapping": {}, "dependencies": {"a": {"type": "any"}}, "coprovisioned": [{"type": "any"}]}'
    octl update module-version bucket $number --action promote --expected-version 1 --reason Ready
done
octl update module-version bucket 1.0.0+build --action mark-defective --expected-version 3 --reason Leaks
octl update module-catalogue-status retired --action archive --expected-version 1 --reason Unused --idempotency-key archive-retired
octl create environment shop asia --set env_type_id="$(octl get environment-types -o json | jq -r '.[0].id')"
octl create module-deployment shop asia --set status=failed --set modules=[]
octl create token scoped --permission deployment_write --project shop --registry-gate enforce
octl update token scoped --rotate --overlap 1h --expires 90d
octl support bucket 1.0 --reason Audit
octl create token owner --permission '*' --module 'net*'
octl create trust jobs --issuer https://ci.example.com --audience us --claim id=1 --permission deployment_write --project shop --environment '{environment}'
(
    export GIT_CONFIG_GLOBAL=~/gitconfig; url=https://example.com/files.git
    git config --global user.name test; git config --global user.email test@example.com
    git config --global url.file://$HOME/files.insteadOf $url
    git init -q ~/files; cd ~/files; git remote add origin $url
    for number in 1.0.0 1.1.0; do
        echo "resource \"terraform_data\" \"it\" { input = \"$number\" }" >main.tf; git add .; git commit -qm $number; git tag v$number
        octl release v$number --module files --create --promote --reason Next
    done
    octl rollback files --reason Slow --yes
    mkdir -p ~/roots/live/prod; cd ~/roots; octl estate init; cd live/prod
    echo "module \"it\" { source = \"git::$url?ref=v1.0.0\" }" >main.tf
    tofu init; octl estate apply -- -auto-approve; octl estate scan --repository roots
)
octl create webhook never --url http://127.0.0.1:9/hook --event token.deleted"##;

const SETTINGS: [(&str, &str); 6] = [
    ("octl/config.yaml", "default_org_id: elsewhere\n"),
    (
        "estate/estate.toml",
        "source = \"git::https://example.com/m.git//{module}?ref={version}\"\nroots = [\"app\"]\ngate = \"off\"\nlayout = \"{project}\"\nregistries = [\"modules.example.com\"]\n",
    ),
    (
        "estate/module_versions.json",
        "{\"NET\": {\"module\": \"network\", \"version\": \"network/v1.1.0\", \"rollout\": {\"version\": \"network/v1.2.0\", \"roots\": [\"app/*\"]}}}\n",
    ),
    (
        "estate/app/prod/main.tf",
        "module \"a\" {\n  source = \"git::https://NET\"\n}\n\nmodule \"b\" {\n  source = \"git::https://NET?ref=network/v1.0.0\"\n}\n\nmodule \"c\" {\n  source = \"git::https://NET\"\n}\n",
    ),
    ("estate/app/prod/dotenv", "SKIP_MODULES=module:c\nPO_PROJECT=shop\nPO_ENVIRONMENT=europe\n"),
    (
        "estate/app/prod/.module_overrides.yml",
        "modules:\n  a:\n    size: 2\n    name: {_raw: path.module}\nskipped_outputs:\n  c: {id: none}\n",
    ),
];

pub fn migration_digests() -> Value {
    let files = fs::read_dir(in_project("src/store/migrations")).unwrap().map(Result::unwrap);
    let files = files.filter(|file| file.path().extension().is_some_and(|it| it == "sql"));
    let digest = |file: fs::DirEntry| {
        let text = fs::read_to_string(file.path()).unwrap().replace("\r\n", "\n");
        (file.file_name().into_string().unwrap(), hex::encode(Sha256::digest(text)))
    };
    files.map(digest).collect()
}

/// Every resource's example, applied.
fn populated() -> Workspace {
    let w = Workspace::new("tofu");
    let examples = in_project("examples/resources");
    w.sh(&format!(
        "for file in {examples:?}/*/resource.tf; do [[ $file == *_deployment/* ]] || cat \"$file\"; echo; done | sed '$d' >main.tf"
    ))
    .succeeded();
    w.tf("apply -auto-approve -target=po_environment.europe -target=po_module_version.first")
        .succeeded();
    w.sh(r#"octl create module-deployment shop europe --set status=succeeded \
        --set 'modules=[{"module_id": "network", "module_version_id": "1.0.0"}]'"#)
        .succeeded();
    w.apply();
    w.sh(MORE_HISTORY).succeeded();
    // Its example calls a module, which a later release could not fetch.
    let gate = "resource \"platform-orchestrator_deployment\" \"this\" {\n  project_id     = \"hosted\"\n  environment_id = \"prod\"\n}\n";
    w.write("main.tf", &format!("{}\n{gate}", w.read("main.tf")));
    w.apply();
    w
}

#[test]
#[ignore = "writes into the checkout; `make freeze` runs it"]
fn freeze() {
    let dir =
        in_project("tests/releases").join(std::env::var("RELEASE").expect("RELEASE names it"));
    fs::create_dir(&dir).expect("a release is recorded once");
    let keep = |name: &str, text: &str| {
        fs::create_dir_all(dir.join(name).parent().unwrap()).unwrap();
        fs::write(dir.join(name), text).unwrap();
    };
    for (file, today, _) in INTERFACES {
        keep(file, &today());
    }
    keep("migrations.json", &format!("{:#}\n", migration_digests()));

    let w = populated();
    let token = w.sh("octl create token reader --permission module.read -o json | jq -r .token");
    keep("token.txt", &token.succeeded().stdout);
    keep("root/main.tf", &w.read("main.tf"));
    keep(
        "root/state.json",
        &format!("{:#}\n", w.read("terraform.tfstate").parse::<Value>().unwrap()),
    );
    for (name, text) in SETTINGS {
        keep(&format!("root/{name}"), text);
        w.write(&name.replace("dotenv", ".env"), text);
    }
    let answers: Value = QUESTIONS.lines().map(|it| (it, w.sh(it).succeeded().json())).collect();
    keep("answers.json", &format!("{answers:#}\n"));

    keep("sqlite.sql", &w.sh("sqlite3 \"$PO_DATABASE_URL\" .dump").succeeded().stdout);
    let url = postgres::new_database();
    w.run("octl", &["store", "copy", "--to", &url]).succeeded();
    let dump = Output::of(postgres::client("pg_dump", &url).arg("--no-owner")).succeeded().stdout;
    // Comments, and the commands that only some versions of psql know.
    let is_content =
        |line: &&str| !["--", "\\restrict", "\\unrestrict"].iter().any(|it| line.starts_with(it));
    let lines = dump.lines().filter(|line| !line.is_empty()).filter(is_content);
    keep("postgres.sql", &lines.map(|line| format!("{line}\n")).collect::<String>());
}
