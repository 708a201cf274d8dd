//! What `generate` writes and refuses. No CLI and no store is needed for any of it.

use crate::support::{Output, Sandbox};

const NET: &str = "module \"net\" {\n  source = \"git::https://NET_MODULE\"\n}\n";
const URL: &str = "git::https://h/r.git//modules/net";

/// An estate with these files in its root `app`.
pub fn estate(files: &[(&str, &str)]) -> Sandbox {
    let root = Sandbox::new().enter("estate/app");
    root.write(
        "../estate.toml",
        "source = \"git::https://h/r.git//modules/{module}?ref={version}\"\n",
    );
    root.write("../module_versions.json", r#"{"NET_MODULE": {"module": "net", "version": "net/v1.0.0"},
        "SSH_MODULE": {"module": "dns", "version": "v2", "source": "git@h:org/{module}.git?ref={version}"}}"#);
    files.iter().for_each(|(name, text)| root.write(name, text));
    root
}

fn generate(root: &Sandbox) -> Output {
    root.run("octl", &["estate", "generate"])
}

/// The blocks of `override.tf`, on one line.
fn overrides(files: &[(&str, &str)]) -> String {
    let root = estate(files);
    generate(&root).succeeded();
    assert!(!root.home("store.db").exists(), "no store is created");
    root.sh("tofu fmt -check -diff -recursive override.tf module_versions.guard.tf $(ls -d skipped_modules 2>/dev/null)").succeeded();
    root.sh("tail -n +2 override.tf").text()
}

#[test]
fn ordinary_files_give_the_same_override() {
    let expected = format!("module \"net\" {{ source = \"{URL}?ref=net/v1.0.0\" }}");
    let late = "module net {\n tags = { source = \"no\" }\n # source = \"no\"\n text = <<EOT\nsource = \"git::https://NO_MODULE\"\nEOT\n source= \"git::https://NET_MODULE\"\n}";
    let rejected_elsewhere = format!(
        "locals {{\n a = {{ for k in [\"a\"] : k => true &&\n false }}\n b = {{ x = 1, x = 2 }}\n c = 1e400\n}}\n{NET}"
    );
    for (name, text) in [
        ("main.tf", NET),
        ("main.tf", &format!("\u{feff}{}", NET.replace('\n', "\r\n"))),
        ("main.tf", late),
        ("main.tf", &rejected_elsewhere),
        (
            "main.tf.json",
            r#"{"//": "note", "module": [{"net": {"x": "${f(\"y\")}", "source": "git::https://NET_MODULE"}}]}"#,
        ),
    ] {
        assert_eq!(overrides(&[(name, text), (".hidden.tf", "{")]), expected, "{text}");
    }
    let root = estate(&[("../common.tf", NET)]);
    root.sh(r"printf '# caf\xe9\n' >>../common.tf; ln -s ../common.tf .; octl estate generate; cat override.tf").says(&expected);
}

#[test]
fn sources_keep_their_parts() {
    for (written, expected) in [
        ("NET_MODULE?depth=1&ref=v3.6.1\"", format!("source = \"{URL}?ref=v3.6.1&depth=1\"")),
        (
            "NET_MODULE//sub?ref=v3.6.1&depth=1\"",
            format!("source = \"{URL}/sub?ref=v3.6.1&depth=1\""),
        ),
        ("SSH_MODULE//sub\"", "source = \"git@h:org/dns.git//sub?ref=v2\"".into()),
        (
            "NET_MODULE\"\n  version = \"1.0\"",
            format!("source = \"{URL}?ref=net/v1.0.0\" version = null"),
        ),
    ] {
        assert_eq!(
            overrides(&[("main.tf", &NET.replace("NET_MODULE\"", written))]),
            format!("module \"net\" {{ {expected} }}")
        );
    }
}

#[test]
fn the_three_skip_grammars_mix() {
    let calls = [
        ("a", "NET_MODULE"),
        ("b", "NET_MODULE?ref=old"),
        ("c", "SSH_MODULE"),
        ("d", "SSH_MODULE"),
    ];
    let config: String = calls
        .iter()
        .map(|(name, source)| NET.replace("net", name).replace("NET_MODULE", source))
        .collect();
    for (rules, expected) in [
        ("NET_MODULE", "ab"),
        ("NET_MODULE?ref=old, module:c", "bc"),
        ("NET_MODULE?ref=gone", ""),
        ("", ""),
    ] {
        let env = format!("\u{feff}TOKEN=hunter2\r\nexport SKIP_MODULES=\"{rules}\"  # note\r\n");
        let written = overrides(&[("main.tf", &config), (".env", &env)]);
        let skipped: String = calls
            .iter()
            .map(|(name, _)| *name)
            .filter(|name| written.contains(&format!("./skipped_modules/{name}")))
            .collect();
        assert_eq!(skipped, expected);
    }
}

#[test]
fn override_values_keep_their_meaning() {
    let yaml = "modules:\n  net:\n    on: false\n    on: false\n    a: 1.10\n    b: no\n    c: ${x}\n    d: 3\n    e: {_raw: var.e}\n    f: [{_raw: local.f}]\n    g: {k: '%{x}'}\n";
    let expected = "a = \"1.10\" b = \"no\" c = \"$${x}\" d = 3 e = var.e f = [ local.f, ] g = { k = \"%%{x}\" } on = false }";
    assert!(overrides(&[("main.tf", NET), (".module_overrides.yml", yaml)]).ends_with(expected));

    let root = estate(&[
        ("main.tf", NET),
        (".module_overrides.yml", yaml),
        (".env", "SKIP_MODULES=module:net"),
    ]);
    generate(&root)
        .succeeded()
        .says("module net is skipped, so its overrides are ignored")
        .says("Warning: app: before init");
    assert!(!root.read("override.tf").contains("var.e"));
}

#[test]
fn every_problem_is_listed_and_nothing_is_written() {
    let root = estate(&[
        ("main.tf", &format!("{NET}module \"b\" {{\n  source = \"git::https://NTE_MODULE\"\n}}")),
        ("z_override.tf", "\nmodule \"net\" {\n  source = \"./mine\"\n}"),
        (".env", "TOKEN=hunter2\nSKIP_MODULES=module:nte,GONE_MODULE,hunter2=x"),
        (".module_overrides.yml", "modules:\n  net: {source: x}\n  nett: {a: 1}"),
    ]);
    let mut output = generate(&root).failed("7 problems").omits("hunter2");
    for expected in [
        "main.tf:5: the marker NTE_MODULE is not in module_versions.json; did you mean \"NET_MODULE\"?",
        "z_override.tf:3: this source would win",
        ".env:2: there is no module call named \"nte\"",
        ".env:2: the marker GONE_MODULE",
        ".env:2: skip rule 3 is not",
        ".module_overrides.yml:2: source cannot be overridden",
        ".module_overrides.yml:3: there is no module call named \"nett\"; did you mean \"net\"?",
    ] {
        output = output.says(expected);
    }
    assert_eq!(root.sh("ls").text(), "main.tf z_override.tf");

    for (file, text, expected) in [
        ("override.tf", "# Mine\n", "override.tf:1: this file is hand-written"),
        ("override.tofu", "# Mine\n", "OpenTofu would read this file in place of override.tf"),
        (
            "typo.tf",
            "module x {\n source = \"git::https://NET-MODULE\"\n}",
            "did you mean \"NET_MODULE\"?",
        ),
        ("broken.tf", "\nlocals {", "broken.tf:2: `{` is never closed"),
        (
            ".module_overrides.yml",
            "modules: {net: {a: 1, a: 2}}",
            "appears twice with different values at line 1",
        ),
        (".module_overrides.yml", "modules: {net: {a: {_raw: \"1\\n}\\nlocals {\"}}}", "_raw"),
        ("../estate.toml", "gate = \"enforec\"", "did you mean \"enforce\"?"),
    ] {
        let root = estate(&[("main.tf", NET), (file, text)]);
        generate(&root).failed(expected);
        assert!(root.read(file) == text && !root.dir.join("module_versions.guard.tf").exists());
    }
    generate(&estate(&[])).failed("there are no Terraform files here");
    let root = estate(&[("main.tf", NET)]);
    root.remove("../estate.toml");
    generate(&root).failed("estate.toml is missing").says("source = \"git::https://");
}

#[test]
fn only_what_changed_is_written_and_leftovers_go() {
    let root = estate(&[
        ("main.tf", &format!("{NET}module \"child\" {{\n  source = \"./child\"\n}}")),
        ("child/main.tf", NET),
        ("override.tf", "# Generated by module_configurator.py — do not edit.\nmodule \"old\" {}"),
        (".env", "SKIP_MODULES=module:child.net"),
    ]);
    let listing = || root.sh("find . -type f | sort").text();
    root.sh("echo 'gate = \"off\"' >>../estate.toml; octl estate check")
        .failed("override.tf: this is stale");
    root.sh("cd ..; octl estate generate --all").succeeded();
    let generated = "./child/override.tf ./child/skipped_modules/net/main.tf ./main.tf ./module_versions.guard.tf ./override.tf";
    assert_eq!(listing(), format!("./.env ./child/main.tf {generated}"));
    let before = root.sh("ls -iR").stdout;
    root.sh("octl estate generate; octl estate check")
        .succeeded()
        .says("No generated file changed.");
    assert_eq!(root.sh("ls -iR").stdout, before);

    root.write("main.tf", "locals {}");
    root.remove(".env");
    generate(&root).succeeded();
    assert_eq!(listing(), "./child/main.tf ./main.tf");
}

#[test]
fn roots_that_share_a_child_must_agree() {
    let caller = "module \"shared\" {\n  source = \"../common\"\n}";
    let root =
        estate(&[("main.tf", caller), ("../other/main.tf", caller), ("../common/main.tf", NET)]);
    root.sh("octl estate generate .. --all; ls ../common")
        .succeeded()
        .says("main.tf override.tf")
        .omits("guard");
    root.write(".env", "SKIP_MODULES=NET_MODULE");
    root.sh("octl estate generate .. --all").failed("app and other share this module");
}

#[test]
fn a_long_run_shows_progress_on_a_terminal_only() {
    let mut root = estate(&[("main.tf", NET)]);
    root.set("TERM", "xterm");
    root.sh("octl estate generate --all").succeeded().omits("Reading");
    root.sh("script -qec 'octl estate generate --all' /dev/null").succeeded().says("Reading");
}
