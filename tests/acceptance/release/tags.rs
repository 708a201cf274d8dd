//! The ways in which repositories spell their tags and their addresses.

use super::*;

fn source(repo: &Sandbox, version: &str) -> String {
    repo.sh(&format!(
        "octl get module-version {version} -o json | jq -r '.module_source | split(\"?\")[0]'"
    ))
    .succeeded()
    .text()
}

#[test]
fn joined_tags_are_released_and_verified() {
    let repo = repository(&Sandbox::new(), "net");
    for name in ["net-v1.0.1", "net-1.0.2", "net@1.0.3", "net-1.0.4-2.0.0"] {
        tag(&repo, name, "one", name);
    }
    repo.sh("octl release --all --create")
        .succeeded()
        .says("is ambiguous")
        .says("4 released, 0 already there, 1 skipped");
    repo.sh("git tag -f net@1.0.3; octl verify").failed("the tag net@1.0.3 has moved");
}

#[test]
fn modules_whose_tags_end_alike_are_kept_apart() {
    let repo = repository(&Sandbox::new(), "net");
    for cloud in ["aws", "gcp"] {
        repo.write(&format!("modules/{cloud}/vpc/main.tf"), "output \"id\" { value = 1 }");
    }
    repo.sh("git add .; git commit -qm clouds; git tag modules/aws/vpc/v1.0.0; git tag modules/gcp/vpc/v1.1.0").succeeded();
    repo.sh("octl release --all --create")
        .says("would both be vpc")
        .says("1 released, 0 already there, 2 skipped");

    repo.sh("octl release modules/aws/vpc/v1.0.0 --create --promote --reason first").succeeded();
    repo.sh("octl release modules/gcp/vpc/v1.1.0").failed("give --allow source-moved");
    repo.sh("octl release modules/gcp/vpc/v1.1.0 --moved --dry-run").succeeded();

    let pattern = "--tag-pattern 'modules/{module}/v{version}'";
    repo.sh(&format!("octl release --all --create {pattern}; octl verify gcp-vpc {pattern}"))
        .succeeded()
        .says("2 released");
    assert_eq!(
        source(&repo, "gcp-vpc 1.1.0"),
        "git::https://example.com/terraform-modules.git//modules/gcp/vpc"
    );
}

#[test]
fn the_address_is_the_one_that_git_fetches_from_in_a_form_that_the_clis_take() {
    let repo = repository(&Sandbox::new(), "net");
    repo.sh("git remote set-url origin org-1234@host.example:acme/mods.git
             git remote set-url --add origin https://mirror.example/mods.git
             octl release net/v1.0.0 --create")
        .succeeded();
    assert_eq!(
        source(&repo, "net 1.0.0"),
        "git::ssh://org-1234@host.example/acme/mods.git//modules/net"
    );
    let typed = "octl get module-version net 1.0.0 -o json | jq '.version.source_revision as $commit | .definition
        | del(.version_id, .resource_type, .created_at) + {semantic_version: \"1.0.1\", source_revision: $commit,
          module_source: \"org-1234@host.example:acme/mods.git?ref=\\($commit)\"}' | octl create module-version net --set-json -";
    repo.sh(typed).failed("write git::ssh://user@host/path");
}

#[test]
fn a_tag_that_ends_in_another_module_is_no_prerelease() {
    let repo = repository(&Sandbox::new(), "module-a");
    repo.sh("git tag -d module-a/v1.0.0; cp -r modules/module-a modules/module-b; git add .; git commit -qm b
             git tag v1.0.0-module-a; git tag v1.1.0-module-b")
        .succeeded();
    repo.sh("octl release --all --create --module module-a")
        .says("the tag pattern v{version}-{module}");
    repo.sh("octl release v1.1.0-module-b --create --module module-a").failed("the tag pattern");
    repo.sh("octl release --all --create --module module-a --tag-pattern 'v{version}-{module}'")
        .succeeded();
    assert_eq!(ledger(&repo, "module-a"), "1.0.0 default");
}

#[test]
fn a_mistyped_or_moved_tag_is_not_passed_over() {
    let repo = released();
    for name in ["net/v11.1", "net/v10.0.1"] {
        tag(&repo, name, "one", name);
    }
    repo.sh("octl release --all --dry-run")
        .says("10.0.1 leaps from 1.0.0")
        .says("net/v11.1: skipped");
    repo.sh("git tag -f net/v1.0.0; octl release --all --exclude 'net/v1?.*'").failed("is now at");
    repo.sh("octl release --all --since 2.0.0 --exclude net/v11.1").succeeded().says("1 released");
}

#[test]
fn two_tags_of_one_number_move_no_root() {
    let repo = released();
    tag(&repo, "net/1.0.0", "one", "other");
    repo.sh("octl verify").says("net/1.0.0").says("net/v1.0.0").omits("v1.0.0 has moved");

    let root = repo.enter("live/shop/prod");
    let source = "git::https://example.com/terraform-modules.git//modules/net?ref=net/1.0.0";
    root.write("main.tf", &format!("module \"net\" {{\n source = \"{source}\"\n name = \"x\"\n}}"));
    root.sh(
        "cd ../..; git init -q; octl estate migrate --write; sed -i.old s/off/protect/ estate.toml",
    )
    .succeeded();
    root.sh("octl estate generate")
        .succeeded()
        .says("it calls the tag net/1.0.0, but net 1.0.0 was published from the tag net/v1.0.0");
    assert!(root.read("override.tf").contains("?ref=net/1.0.0"));
    root.sh("tofu init; octl estate check").failed("this is not net 1.0.0 as it was published");
}
