use serde_json::json;

use super::*;
use crate::support::Workspace;

under_both_clis!(an_export_imports_everything_and_changes_nothing);

fn an_export_imports_everything_and_changes_nothing(w: Workspace) {
    w.sh(&format!("{NET}{PROMOTE}")).succeeded();
    let awkward = [
        "${x}",
        "$${x}",
        "$$${x}",
        "%{ if x }",
        "%%{x}",
        "\"\\\r\n\t\u{7}é😀",
        "$",
        "a\n$\n",
        "EOT\n  EOT_\n",
        "e\u{301}\n",
    ];
    let code = "locals {\n  a = <<EOT\n${var.x} %{ if true }\"\\n\"%{ endif }\nEOT\n}\n";
    for (number, code) in [
        ("2.0.0-a", code),
        ("2.0.0+a", &code.replace("${", "$${")),
        ("3.0.0", &code.replace('\n', "\r\n")),
    ] {
        let keyed: serde_json::Map<_, _> =
            awkward.iter().map(|text| (text.to_string(), json!(text))).collect();
        let params = json!({"for": awkward, "keyed": keyed, "numbers": [0.1, -1, 1e300, u64::MAX], "deep": [[{}], null]});
        let body = json!({
            "semantic_version": number, "module_source": "inline", "module_source_code": code, "release_notes": awkward.concat(),
            "module_inputs": {}, "module_params": {}, "provider_mapping": {"aws": "aws.main"}, "coprovisioned": [],
            "dependencies": {"db": {"type": "db", "params": params}},
        });
        w.write(&format!("{number}.json"), &body.to_string());
    }
    w.sh(r#"
        octl create rt db --set-json '{"output_schema": {"type": "object"}, "description": "${a}", "is_developer_accessible": false, "module_contract": {"type": "object"}}'
        octl create provider aws main --set source=a/b --set version_constraint='~> 5' --set 'configuration={"region": "${var.r}"}'
        octl create module-catalogue-entry --set id=empty --set resource_type=db --set 'tags={"a b": "%{c}", "ok": "x\n"}'
        octl update module-catalogue-status empty --action archive --expected-version 1 --reason old
        for number in 2.0.0-a 2.0.0+a 3.0.0; do
          octl create module-version net --set-json @$number.json
          octl update module-version net $number --action mark-defective --expected-version 1 --reason bad
        done
        octl export >exported.tf"#)
    .succeeded();
    let events = w.event_count();
    w.tf("fmt -check -diff exported.tf").succeeded();
    assert!(!w.read("exported.tf").contains("lifecycle_status"));
    w.apply().says("9 imported, 0 added, 0 changed, 0 destroyed");
    assert_eq!(w.event_count(), events);

    let alone = format!(
        "octl export empty --standalone >main.tf; {0} init; {0} apply -auto-approve -no-color",
        w.cli
    );
    w.enter("alone").sh(&alone).succeeded().says("2 imported, 0 added, 0 changed");
}
