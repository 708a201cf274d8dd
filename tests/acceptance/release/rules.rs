//! The SemVer rules about addresses against what the CLIs really do, and the rules in CI.

use super::*;

under_both_clis!(our_verdict_on_addresses_is_what_a_plan_would_destroy);

fn our_verdict_on_addresses_is_what_a_plan_would_destroy(w: Workspace) {
    const EACH: &str = r#"for_each = toset(["a"])"#;
    let thing =
        |name: &str, more: &str| format!("resource \"terraform_data\" \"{name}\" {{\n{more}\n}}\n");
    let call = |name: &str, more: &str| {
        format!("module \"{name}\" {{\nsource = \"../child\"\n{more}\n}}\n")
    };
    let moved = |from: &str, to: &str| format!("moved {{\nfrom = {from}\nto = {to}\n}}\n");
    let cases = [
        (thing("a", ""), thing("b", "")),
        (thing("a", ""), thing("b", "") + &moved("terraform_data.a", "terraform_data.b")),
        (
            thing("a", ""),
            thing("b", "count = 1") + &moved("terraform_data.a", "terraform_data.b[0]"),
        ),
        (thing("a", ""), thing("b", EACH) + &moved("terraform_data.a", "terraform_data.b")),
        (thing("a", ""), thing("a", "count = 1")),
        (thing("a", "count = 1"), thing("a", "")),
        (thing("a", ""), thing("a", EACH)),
        (thing("a", EACH), thing("a", "")),
        (thing("a", "count = 1"), thing("a", EACH)),
        (thing("a", ""), thing("a", EACH) + &moved("terraform_data.a", "terraform_data.a[\"a\"]")),
        (thing("a", "") + &thing("b", ""), thing("a", "")),
        (call("a", ""), call("b", "")),
        (call("a", ""), call("b", "") + &moved("module.a", "module.b")),
        (call("a", ""), call("a", "count = 1")),
        (call("a", "count = 1"), call("a", "")),
        (call("a", ""), call("a", EACH)),
        (call("a", ""), call("a", "count = 1") + &moved("module.a", "module.a[0]")),
        (
            thing("inner", ""),
            call("a", "") + &moved("terraform_data.inner", "module.a.terraform_data.inner"),
        ),
    ];
    let repo = repository(&w, "net");
    repo.write("modules/child/main.tf", &thing("inner", ""));
    let names = || (0..cases.len()).map(|index| format!("case{index}"));
    let roots: String = names()
        .map(|it| format!("module \"{it}\" {{ source = \"../terraform-modules/modules/{it}\" }}\n"))
        .collect();
    let check_out = |side: fn(&(String, String)) -> &String| {
        names()
            .zip(&cases)
            .for_each(|(name, case)| repo.write(&format!("modules/{name}/main.tf"), side(case)));
        w.config(&[&roots]).tf("init").succeeded();
    };
    check_out(|case| &case.0);
    w.apply();
    let tags: String = names().map(|name| format!("git tag {name}/v1.0.0; ")).collect();
    repo.sh(&format!("git add .; git commit -qm old; {tags} octl release --all --create"))
        .succeeded();

    check_out(|case| &case.1);
    w.tf("plan -out=saved").succeeded();
    let destroyed = "jq -r '.resource_changes[] | select(.change.actions | index(\"delete\")) | .address | split(\".\")[1]'";
    let theirs =
        w.sh(&format!("{} show -json saved | {destroyed} | sort -u", w.cli)).succeeded().text();
    let ours = repo.sh("octl release --check -o json | jq -r '.[] | select(.next_version == \"2.0.0\") | .module_id' | sort");
    // Only OpenTofu moves a call that gains or loses `count`, and a module must suit both CLIs.
    let spared = if w.cli == "tofu" { " case13 case14" } else { "" };
    assert_eq!(ours.succeeded().text().replace(spared, ""), theirs);
    assert!((8..14).contains(&theirs.split(' ').count()), "{theirs}");
}

#[test]
fn one_rule_can_be_allowed_and_a_rename_comes_with_its_cure() {
    let repo = released();
    repo.write("modules/net/extra.tf", "variable \"must\" {}");
    repo.sh("git add .").succeeded();
    tag(&repo, "net/v1.0.1", "\"main\"", "\"renamed\"");
    let release = |flags: &str| repo.sh(&format!("octl release net/v1.0.1 --reason known {flags}"));
    release("--allow variable-required")
        .failed("[address-gone] moved { from = terraform_data.main to = terraform_data.renamed }")
        .omits("must");
    release("--allow adress-gone").failed("did you mean \"address-gone\"?");

    let annotated =
        repo.sh("octl release --check net/v1.0.1 --annotate github").failed("too small");
    annotated.says("::error file=modules/net/main.tf,line=15,title=address-gone (major)::terraform_data.main is gone").says("Add:%0Amoved {%0A");
    release("--allow variable-required --allow address-gone --promote").succeeded();
    repo.sh("octl get module-version-comparison net 1.0.0 1.0.1")
        .says("Breaks callers: variable must is newly required");
}

#[test]
fn a_check_covers_every_module_that_changed() {
    let repo = released();
    repo.write("modules/dns/main.tf", "output \"zone\" { value = 1 }");
    repo.sh("git add .; git commit -qm dns; git tag dns/v1.0.0; octl release --all --create")
        .succeeded();
    repo.sh("octl release --check").succeeded().says("Modules that changed: 0");
    repo.write("modules/dns/README.md", "New");
    repo.sh("octl release --check").succeeded().says("dns Findings since 1.0.0: 0").omits("net");
}

#[test]
fn a_child_behind_a_link_is_compared() {
    let repo = repository(&Sandbox::new(), "net");
    repo.sh("mv modules/net/child shared; ln -s ../../shared modules/net/child; git add .; git commit -qm link
             git tag -f net/v1.0.0; octl release net/v1.0.0 --create --promote --reason first
             echo 'locals {}' >shared/main.tf; git commit -qam less; git tag net/v1.0.1").succeeded();
    repo.sh("octl release net/v1.0.1").failed("module.child.terraform_data.inner is gone");
}

#[test]
fn configuration_is_read_as_the_clis_read_it() {
    let repo = released();
    repo.write("modules/net/more.tf.json", r#"{"variable": {"_a": {"default": 1, "description": "${x} stays"}}, "variable": {"b": {"default": 2}}}"#);
    repo.sh("git add .; git commit -qm more; git tag net/v1.1.0; octl release net/v1.1.0")
        .succeeded();
    let params = &repo.sh("octl get module-version net 1.1.0 -o json").json()["module_params"];
    assert_eq!([&params["_a"]["description"], &params["b"]["type"]], ["${x} stays", "any"]);

    tag(&repo, "net/v2.0.0", "./child", "git::https://CHILD_MODULE");
    repo.sh("octl release net/v2.0.0 --supersede --reason next")
        .failed("main.tf:16: this source is an estate's marker");
}
