//! Our reading of a unit's source, against what Terragrunt itself says.

use crate::support::Sandbox;

fn source(reference: &str) -> String {
    format!("terraform {{\n  source = \"git::https://h.example/m.git//db?ref={reference}\"\n}}\n")
}

fn include(label: &str, path: &str, more: &str) -> String {
    format!("include \"{label}\" {{\n  path = {path}\n  {more}\n}}\n")
}

#[test]
fn it_agrees_with_terragrunt_render_or_says_that_it_could_not_read() {
    let live = Sandbox::new().enter("live");
    let version = |it: &str| format!("locals {{\n  version = \"{it}\"\n}}\n");
    live.write("version.hcl", &version("top"));
    live.write("units/version.hcl", &version("near"));
    live.write("shared/version.hcl", &version("beside"));
    let read = |path: &str| {
        format!(
            "locals {{\n  it = read_terragrunt_config({path})\n  version = local.it.locals.version\n}}\n"
        )
    };
    live.write("shared/upwards.hcl", &read("find_in_parent_folders(\"version.hcl\")"));
    live.write("shared/beside.hcl", &read("\"${get_terragrunt_dir()}/version.hcl\""));
    live.write("shared/relative.hcl", &read("\"version.hcl\""));
    live.write("one.hcl", &(version("of-one") + &source("one")));
    live.write("two.hcl", &source("two"));
    let (one, two, own) = ("\"../../one.hcl\"", "\"../../two.hcl\"", source("${local.version}"));
    let cases = [
        ("upwards", read("\"../../shared/upwards.hcl\"") + &own, true),
        ("beside", read("\"../../shared/beside.hcl\"") + &own, true),
        ("relative", read("\"../../shared/relative.hcl\"") + &own, true),
        ("later", include("one", one, "") + &include("two", two, ""), true),
        (
            "unmerged",
            include("one", one, "") + &include("two", two, "merge_strategy = \"no_merge\""),
            true,
        ),
        ("deep", include("one", one, "merge_strategy = \"deep\"") + &source("own"), true),
        (
            "exposed",
            include("one", one, "merge_strategy = \"no_merge\"\nexpose = true")
                + &source("${include.one.locals.version}"),
            true,
        ),
        (
            "computed-include",
            include("one", one, "") + &include("two", &format!("lower({two})"), ""),
            false,
        ),
        ("function", source("${lower(\"X\")}"), false),
    ];
    for (name, text, _) in &cases {
        live.write(&format!("units/{name}/terragrunt.hcl"), text);
    }

    let status = live.sh("octl estate status -o json").succeeded().json();
    let calls = status["versions"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|it| it["calls"].as_array().unwrap());
    for (name, _, is_readable) in cases {
        let root = format!("units/{name}");
        let ours =
            calls.clone().find(|it| it["root"] == root).map(|it| it["reference"].as_str().unwrap());
        let is_unread = status["unread"].as_array().unwrap().iter().any(|it| it["root"] == root);
        assert_eq!((ours.is_some(), is_unread), (is_readable, !is_readable), "{name}");
        let theirs =
            live.sh(&format!("cd {root}; terragrunt render --format json")).succeeded().json();
        let (_, theirs) =
            theirs["terraform"]["source"].as_str().unwrap().split_once("ref=").unwrap();
        assert!(ours.is_none_or(|ours| ours == theirs), "{name}: {ours:?}, and not {theirs}");
    }
}
