use super::*;

#[test]
fn ordinary_files_read_like_clean_ones() {
    let s = with_net();
    let yaml = s.read("net.yaml");
    let json = s.sh("octl get module-version net 1.0.0 -o json | jq '.definition | del(.version_id, .resource_type, .created_at) | .semantic_version = \"1.0.0\"'").stdout;
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    s.sh(&format!(
        "{PROMOTE}; octl create module-catalogue-entry --set id=dns --set resource_type=any"
    ))
    .succeeded();

    // Under one key, any difference in meaning would be a conflict.
    for (flag, text) in [
        ("yaml", yaml.clone()),
        ("yaml", windows(&format!("---\n# A comment\n{yaml}dependencies: {{}} # again\n"))),
        ("yaml", json.clone()),
        (
            "json",
            windows(&format!(
                "---\n// A comment\n{}",
                json.replace("\"replicas\": 2", "\"replicas\": 2.0, # two")
            )),
        ),
    ] {
        s.write("body", &text);
        let publish =
            format!("octl create module-version dns --idempotency-key one-and-only --set-{flag}");
        s.sh(&format!("{publish} @body; {publish} - <body; {publish}=\"$(cat body)\"")).succeeded();
    }
}

#[test]
fn a_bad_body_is_refused_with_its_place() {
    let s = with_net();
    let fails = |flags: &str, expected: &str| {
        drop(s.sh(&format!("octl create module-version net {flags}")).failed(expected))
    };
    s.write("float.yaml", &s.read("net.yaml").replace("1.0.0", "1.10"));
    s.write("twice.yaml", &(s.read("net.yaml") + "module_source: other\n"));
    fails("--set-yaml @float.yaml", "semantic_version: \"1.10\" is not a semantic version");
    fails("--set-yaml @net.yaml --set semantic_version=1.10", "\"1.10\" is not a semantic version");
    fails(
        "--set-yaml @twice.yaml",
        "twice.yaml: invalid YAML: the key \"module_source\" appears twice with different values at line 12",
    );
    fails("--set-yaml @net.yaml --set notes=x", "did you mean \"release_notes\"?");
    fails("--set-yaml net.yaml", "write --set-yaml=@net.yaml");
    fails("--set-yaml @missing.yaml", "cannot read missing.yaml");
    fails("--set-json - </dev/zero", "larger than 4 MiB");
    fails("--set-json {} --set-yaml {}", "cannot be used with");
}
