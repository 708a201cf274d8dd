//! `bump`, `status` and `migrate`.

use super::generating::estate;
use super::*;

under_both_clis!(migration_leaves_every_plan_empty);

fn migration_leaves_every_plan_empty(w: Workspace) {
    let live = unmigrated(&w);
    let each_root = |script: &str| {
        live.sh(&format!("for root in subscriptions/app-a/* subscriptions/app-b/*/*; do (cd $root; {script}); done")).succeeded()
    };
    each_root("$TF init; $TF apply -auto-approve");
    live.sh("octl estate migrate; ls -A")
        .says("+ source = \"git::https://NETWORK_MODULE?ref=network/v1.0.0\"")
        .omits("estate.toml module_versions.json");
    live.sh("octl estate migrate --write; octl estate generate --all").succeeded();
    each_root("$TF init; octl estate check; $TF plan -detailed-exitcode");
    live.sh("octl estate migrate").says("no literal git sources");
    live.sh("git init -q; git status --short --untracked-files")
        .succeeded()
        .omits("override.tf")
        .omits("guard.tf");
}

#[test]
fn migration_rewrites_only_the_source_strings() {
    let call = |name: &str, source: &str| {
        format!("module \"{name}\" {{\r\n\tsource    =   \"{source}\" # keep\r\n}}\r\n")
    };
    let sources = [
        ("git::https://h/r.git//modules/net?ref=net/v1.0.0", "git::https://NET_MODULE"),
        (
            "git::https://h/r.git//modules/net/sub?depth=1&ref=net/v0.9.0",
            "git::https://NET_MODULE//sub?ref=net/v0.9.0&depth=1",
        ),
        (
            "git::https://h/r.git//modules/key_vault?ref=key_vault/v2.0.0",
            "git::https://KEY_VAULT_MODULE",
        ),
        ("git@other:org/net.git?ref=v5", "git::https://NET_MODULE_2"),
        ("git::https://h/r.git//modules/floating", "git::https://h/r.git//modules/floating"),
        (
            "git::https://u:hunter2@h/r.git//modules/net?ref=v1",
            "git::https://u:hunter2@h/r.git//modules/net?ref=v1",
        ),
        ("acme/vpc/aws", "acme/vpc/aws"),
    ];
    let file = |pick: fn(&(&'static str, &'static str)) -> &'static str| {
        format!(
            "\u{feff}{}",
            sources
                .iter()
                .enumerate()
                .map(|(i, pair)| call(&format!("m{i}"), pick(pair)))
                .collect::<String>()
        )
    };
    let json = |source: &str| format!("{{\"module\": {{\"j\": {{\"source\":  \"{source}\"}}}}}}");
    let root = estate(&[
        ("main.tf", &file(|pair| pair.0)),
        ("more.tf.json", &json(sources[0].0)),
        ("../.gitignore", "override.tf"),
    ]);
    root.sh("octl estate migrate --write")
        .succeeded()
        .says("main.tf:14: this source is left as it is, because it has no ?ref=")
        .omits("hunter2");
    assert_eq!(
        [root.read("main.tf"), root.read("more.tf.json")],
        [file(|pair| pair.1), json(sources[0].1)]
    );
    assert_eq!(
        root.read("../.gitignore"),
        "override.tf\noverride.tofu\nmodule_versions.guard.tf\nskipped_modules/\n"
    );
    root.sh("octl estate generate; cat override.tf")
        .succeeded()
        .says(sources[2].0)
        .says(sources[3].0);
}

#[test]
fn bump_changes_one_line() {
    let manifest = "\u{feff}{\r\n\t\"A_MODULE\" : {\"version\":\"a/v1.0.0\", \"module\": \"a\"}, // \"version\": \"x\"\r\n\t\"B_MODULE\": {\r\n\t\t\"module\": \"b\",\r\n\t\t\"version\": \"b/v1.0.0\"\r\n\t}\r\n}";
    let root = estate(&[("../module_versions.json", manifest)]);
    root.sh("octl estate bump B_MODULE b/v1.1.0; octl estate bump A_MODULE 2.0.0")
        .says("B_MODULE: b/v1.0.0 -> b/v1.1.0");
    root.sh("octl estate bump C_MODULE 1.0.0").failed("did you mean");
    root.sh("octl estate bump A_MODULE 1.2").failed("cannot be made into a ref like a/v2.0.0");
    root.sh("octl estate bump A_MODULE b/v3.0.0").failed("is not a tag of module a");
    root.sh("octl estate bump A_MODULE 'v1&sshkey=x'").failed("is not a name or a git ref");
    assert_eq!(
        root.read("../module_versions.json"),
        manifest.replace("b/v1.0.0", "b/v1.1.0").replace("a/v1.0.0", "a/v2.0.0")
    );
}

#[test]
fn status_shows_stragglers_skips_and_overrides() {
    let live = migrated(&Workspace::new("tofu"), "off");
    live.write(&format!("{PROD}/.env"), "SKIP_MODULES=BOOTSTRAP_MODULE");
    live.write(&format!("{PROD}/.module_overrides.yml"), "modules: {network: {flow_logs: true}}");
    root(&live, PROD)
        .sh("octl estate status")
        .succeeded()
        .says("network/v1.0.0 outside - inline 1")
        .says("subscriptions/app-a/prod: bootstrap is skipped")
        .says("subscriptions/app-a/prod: network has overrides of flow_logs");
    let straggler = &live.sh("octl estate status -o json").json()["roots"][2]["calls"][1];
    assert_eq!((&straggler["why"], &straggler["straggler"]), (&"inline".into(), &true.into()));
}
