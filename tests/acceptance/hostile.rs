//! Input that would cost far more than its size, or that would act on the reader's terminal.

use serde_json::json;

use crate::octl::with_net;
use crate::support::{Output, Sandbox};

fn publish(s: &Sandbox, module: &str, inputs: serde_json::Value) -> Output {
    let body = json!({
        "semantic_version": "2.0.0", "module_source": "inline", "module_source_code": "", "module_inputs": inputs,
        "module_params": {}, "provider_mapping": {}, "dependencies": {}, "coprovisioned": [],
    });
    s.write("body.json", &body.to_string());
    s.sh(&format!("octl create module-version {module} --set-json @body.json"))
}

#[test]
fn a_contract_is_checked_within_bounds() {
    let s = Sandbox::new();
    let each = json!({"items": {"type": "string"}, "pattern": "a[ab]{2000}c"});
    let contract =
        json!({"type": "object", "properties": {"module_inputs": {"additionalProperties": each}}});
    s.write("type.json", &json!({"output_schema": {}, "module_contract": contract}).to_string());
    s.sh("octl create rt strict --set-json @type.json; octl create module-catalogue-entry --set id=net --set resource_type=strict").succeeded();
    publish(&s, "net", json!({"text": "ab".repeat(500_000)})).failed("would take too long");
    publish(&s, "net", json!({"k".repeat(2_000_000): vec![0; 200_000]})).failed("/0 (type)");
    publish(&s, "net", json!({"list": vec![json!({"a": 0}); 300_000]}))
        .failed("more than 250000 values");
}

#[test]
fn an_estate_is_read_within_bounds() {
    let s = Sandbox::new();
    let manifest = |text: &str| s.write("module_versions.json", text);
    s.write("estate.toml", "source = \"git::https://example.com/m.git//{module}?ref={version}\"\n");
    s.write("root/main.tf", "");
    manifest(&"/* ".repeat(300_000));
    s.sh("octl estate generate root").failed("module_versions.json");

    let entries: serde_json::Value = (0..2_000)
        .map(|n| (format!("KNOWN_{n}"), json!({"module": "net", "version": "v1.0.0"})))
        .collect();
    manifest(&entries.to_string());
    let calls: String = (0..20_000)
        .map(|n| format!("module \"m{n}\" {{ source = \"git::https://OTHER_{n}\" }}\n"))
        .collect();
    s.write("root/main.tf", &calls);
    s.sh("octl estate generate root").failed("the marker OTHER_0 is not in");

    let twice = |next: String| {
        ["a", "b"].map(|name| format!("module \"{name}\" {{ source = \"../{next}\" }}\n")).concat()
    };
    s.write("root/main.tf", &twice("level0".into()));
    (0..20).for_each(|level| {
        s.write(&format!("level{level}/main.tf"), &twice(format!("level{}", level + 1)))
    });
    s.write("level20/main.tf", "");
    s.sh("octl estate generate root").failed("more than 50000 calls");
    s.sh("git init -q; git add .; git -c user.name=t -c user.email=t@example.com commit -qm all; git tag root/v1.0.0
          octl release root/v1.0.0 --path root --url https://example.com/m.git --create").failed("more than 50000 calls");
}

#[test]
fn invisible_characters_are_escaped_in_every_format() {
    let (s, text) = (with_net(), "a\u{9b}b\u{202e}c");
    s.sh(crate::octl::PROMOTE).succeeded();
    publish(&s, "net", json!({"x": text})).succeeded();
    s.run("octl", &["create", "project", "shop", "--set", &format!("display_name={text}")])
        .succeeded();
    for command in [
        "get projects",
        "get projects -o yaml",
        "get projects -o json",
        "get module-version-comparison net 1.0.0 2.0.0",
        "export",
    ] {
        s.sh(&format!("octl {command}")).succeeded().says("202e").omits("\u{9b}").omits("\u{202e}");
    }
    assert_eq!(s.sh("octl get projects -o json").json()[0]["display_name"], text);
}
