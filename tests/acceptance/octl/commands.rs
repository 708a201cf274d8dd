use std::process::Stdio;

use super::*;
use crate::support::{Backend, Output, Sandbox};

#[test]
fn the_catalogue_is_managed_on_every_backend() {
    for backend in Backend::ALL {
        let mut s = Sandbox::new();
        let _server = backend.attach(&mut s);
        assert_eq!(
            s.sh("octl get resource-types").succeeded().stdout,
            "",
            "an empty list prints nothing"
        );
        s.sh(NET).succeeded();
        let ok = |script: &str, expected: &str| drop(s.sh(script).succeeded().says(expected));
        ok(
            "octl get rt any",
            "Id BuiltIn Description IsDeveloperAccessible CreatedAt any false - true 20",
        );
        ok(
            "octl create provider aws main --set source=hashicorp/aws --set version_constraint=5",
            "version_constraint: '5'",
        );
        ok(
            "octl update provider aws main --set description=Main; octl get providers",
            "aws main hashicorp/aws 5 Main",
        );
        ok(
            "octl get provider aws main -o json | jq .source; octl delete provider aws main",
            "\"hashicorp/aws\" Deleted.",
        );
        ok(
            "octl update module-catalogue-entry net --set-yaml '{display_name: Net, description: x, tags: {n: 1}, expected_resource_version: 1}'",
            "n: '1'",
        );
        ok(
            r#"octl create module-version-transaction --set 'transitions=[{"module_id": "net", "module_version_id": "1.0.0",
              "action": "promote", "expected_resource_version": 1, "reason": "go"}]'"#,
            "correlation_id",
        );
        ok("octl get module-version-usage net 1.0.0", "Active environments: 0");
        ok(
            "octl update module-catalogue-status net --action archive --expected-version 3 --reason old",
            "status: archived",
        );
        ok(
            "octl get module-catalogue -o json; octl get module-catalogue --include-archived",
            "[] Slug Uuid DisplayName",
        );
        ok("octl get module-catalogue-entry net -o yaml", "archive_reason: old");
        ok(
            "octl create module-catalogue-entry --set slug=spare --set resource_type=any; octl delete module spare",
            "Deleted.",
        );
        ok(
            "octl update rt any --action archive --expected-version 1 --reason old",
            "catalogue_status: archived",
        );
        ok("octl create rt spare --set output_schema={}; octl delete rt spare", "Deleted.");
    }
}

#[test]
fn errors_name_the_next_command() {
    let s = with_net();
    let fails = |script: &str, expected: &str| assert_eq!(s.sh(script).failed(expected).stdout, "");
    let publish = |number| {
        format!(
            "octl create module-version net --set-yaml @net.yaml --set semantic_version={number}"
        )
    };
    fails("octl get module-version nte 1.0.0", "Try: octl get module-catalogue");
    fails("octl get module-version net 2.0.0", "Try: octl get module-versions net");
    fails("octl get module-version net v1.0.0", "write 1.0.0");
    fails(
        &publish("2.0.0"),
        "Try: octl update module-version net 1.0.0 --action=deprecate --expected-version=1",
    );
    fails(
        &PROMOTE.replace("promote", "restore"),
        "Try: octl update module-version net 1.0.0 --action=promote --expected-version=1",
    );
    fails(
        "octl delete module net",
        "Try: octl update module-catalogue-status net --action=archive",
    );
    s.sh(&format!("{PROMOTE}; {}", publish("2.0.0-rc.1"))).succeeded();
    fails(PROMOTE, "Try: octl get module-version-history net 1.0.0");
    fails(
        &PROMOTE.replace("1.0.0", "2.0.0-rc.1"),
        "Try: octl create stable-module-version net 2.0.0-rc.1",
    );
}

#[test]
fn comparison_is_a_diff_in_colour_where_wanted() {
    let mut s = with_net();
    s.write(
        "next.yaml",
        &(s.read("net.yaml")
            .replace("1.0.0", "2.0.0")
            .replace("= 1", "= 2")
            .replace("s: 2", "s: 3")
            + "output_schema: {}"),
    );
    s.sh(&format!("{PROMOTE}; octl create module-version net --set-yaml @next.yaml")).succeeded();
    let compare = "octl get module-version-comparison net 1.0.0 2.0.0";
    let plain = s.sh(compare).stdout;
    let expected = "\nmodule_inputs.replicas\n- 2\n+ 3\n\nmodule_source_code\n  output \"a\" {\n-   value = 1\n+   value = 2\n  }\n\noutput_schema\n- (absent)\n+ {}\n";
    assert_eq!(plain.split_once('\n').unwrap().1, expected);
    s.sh(&compare.replace("2.0.0", "1.0.0")).says("No changes.");

    s.set("CLICOLOR_FORCE", "1");
    s.sh(compare).says("\x1b[31m- 2\x1b[0m \x1b[32m+ 3");
    s.sh(r#"octl create rt evil --set output_schema={} --set $'description=\e[2J'; octl get rt evil"#).succeeded().omits("\x1b[2J");
    s.set("NO_COLOR", "1");
    assert_eq!(s.sh(compare).stdout, plain);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let s = with_net();
    for args in [&["get", "module-versions", "net"][..], &["completion", "zsh"], &["--help"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            Output::of(s.command("octl", args).stdout(writer).stderr(Stdio::piped()))
                .succeeded()
                .stderr,
            ""
        );
    }
}

#[test]
fn completions_work_in_bash() {
    let complete = "source <(octl completion bash); COMP_WORDS=(octl get module-version-h); COMP_CWORD=2; _octl octl module-version-h get; echo ${COMPREPLY[*]}";
    assert_eq!(Sandbox::new().run("bash", &["-c", complete]).text(), "module-version-history");
}

#[test]
fn config_keeps_settings_and_hides_secrets() {
    let mut s = Sandbox::new();
    s.unset("PO_DATABASE_URL");
    s.write(".config/octl/config.yaml", "# Ours\r\napi_url: https://old.invalid\r\n");
    s.sh("octl config set-url https://new.invalid; octl config set-org 007; echo hunter2 | octl config set-token -").succeeded();
    s.sh("octl config show")
        .says("organisation 007 of server https://new.invalid/")
        .omits("hunter2");
    assert!(s.read(".config/octl/config.yaml").starts_with("# Ours\n"));
    s.sh("ls -l .config/octl/config.yaml").says("-rw-------");
    s.sh("octl config set-url nonsense").failed("must be an http:// or https:// URL");
    s.sh("octl config set-database team.db; cd /; octl --org acme config show")
        .says(&format!("organisation acme of SQLite file {}", s.home("team.db").display()));
}
