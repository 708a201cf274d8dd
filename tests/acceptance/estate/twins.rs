//! The same code, published under two ids.

use super::day_one::{bucket, call, repositories};
use crate::support::{Sandbox, Server};

#[test]
fn a_tag_that_two_modules_have_published_counts_for_both() {
    let live = repositories(&Sandbox::new());
    live.write("shop/prod/main.tf", &bucket("v1.1.0"));
    live.write("shop/new/main.tf", &bucket("v1.1.0"));
    live.sh(r#"git -C ~/remotes/terraform-aws-bucket.git tag -d v2.0.0
        octl estate import; octl estate init
        (cd shop/prod; tofu init; octl estate apply -- -auto-approve)
        git clone -q https://github.com/acme/terraform-aws-bucket.git ~/clone; cd ~/clone
        for tag in v1.0.0 v1.1.0; do octl release $tag --module storage --create --promote --reason Ours; done"#)
        .succeeded();
    live.sh("octl get adoption | grep storage").succeeded().says("1.1.0").says("prod");
    live.sh("cd shop/new; tofu init; octl estate check").succeeded().says("1 of 1 calls");

    live.sh("octl estate scan; octl rollback storage --defective --reason Leaks --yes")
        .succeeded()
        .says("shop/new");
    live.sh("cd shop/new; octl estate apply -- -auto-approve").failed("storage 1.1.0 is Defective");
    live.sh("octl get adoption | grep shop/new").says("defective");
    live.sh("octl estate sync").succeeded();
    // It is now listed under `bucket`, which must not move it back.
    live.sh("octl estate sync").failed("is the code of storage 1.1.0, which is Defective");
    assert!(live.read("shop/new/main.tf").contains("?ref=v1.0.0"));
}

#[test]
fn a_pin_holds_whichever_module_has_published_the_next_tag() {
    let live = repositories(&Sandbox::new());
    live.write("shop/literal/main.tf", &bucket("v1.0.0"));
    live.write("shop/marked/main.tf", &bucket("v1.0.0"));
    live.sh(r#"git clone -q https://github.com/acme/terraform-aws-bucket.git ~/clone
        release() { (cd ~/clone; octl release $1 --module $2 --create --promote --reason Ours); }
        release v1.0.0 storage; octl estate init; octl estate migrate --write
        for root in literal marked; do
          (cd shop/$root; octl estate generate; tofu init; octl estate apply -- -auto-approve)
          octl pin shop/$root storage --reason Audit --yes
        done
        release v1.1.0 bucket
        octl estate bump "$(jq -r 'keys[0]' module_versions.json)" v1.1.0; rm shop/literal/override.tf"#)
        .succeeded();
    live.write("shop/literal/main.tf", &bucket("v1.1.0"));
    live.sh("cd shop/literal; tofu init; octl estate apply -- -auto-approve")
        .failed("storage 1.1.0 is not published");
    live.sh("cd shop/marked; octl estate generate; tofu init; octl estate apply -- -auto-approve")
        .succeeded()
        .says("succeeded storage@1.0.0");
}

#[test]
fn a_module_that_is_there_by_mistake_refuses_no_sound_root() {
    let live = repositories(&Sandbox::new());
    live.write("shop/prod/main.tf", &bucket("v1.0.0"));
    live.sh(r#"git clone -q https://github.com/acme/terraform-aws-bucket.git ~/clone
        (cd ~/clone; octl release v1.0.0 --module a-slip --create
         for tag in v1.0.0 v1.1.0; do octl release $tag --module bucket --create --promote --reason Ours; done)
        octl deprecate a-slip 1.0.0 --reason Mistake --yes; octl estate init
        (cd shop/prod; tofu init; octl estate apply -- -auto-approve)
        octl estate sync"#)
        .succeeded()
        .says("bucket 1.0.0 -> 1.1.0");
}

#[test]
fn importing_a_mirror_hides_nothing_of_the_original() {
    let live = repositories(&Sandbox::new());
    let mirrored = call("it", "\"github.com/acme/mirror?ref=v1.1.0\"");
    live.write("shop/direct/main.tf", &bucket("v1.0.0"));
    live.write("shop/prod/main.tf", &mirrored);
    live.write("shop/new/main.tf", &mirrored);
    live.write("shop/vendored/main.tf", &call("it", "\"./copy\""));
    // The original comes last, and its first version is not the one that runs.
    live.sh("git clone -q ~/remotes/terraform-aws-bucket.git ~/remotes/mirror.git
        mkdir shop/vendored/copy; git -C ~/remotes/mirror.git archive v1.1.0 | tar -xC shop/vendored/copy
        octl estate import '*mirror'; octl estate init
        (cd shop/prod; tofu init; octl estate apply -- -auto-approve)
        git clone -q https://github.com/acme/terraform-aws-bucket.git ~/clone; cd ~/clone
        for tag in v1.0.0 v1.1.0; do octl release $tag --module bucket --create --promote --reason Ours; done
        octl rollback bucket --defective --reason Leaks --yes")
        .succeeded()
        .says("1 running it");
    for root in ["new", "vendored"] {
        live.sh(&format!("cd shop/{root}; tofu init; octl estate apply -- -auto-approve"))
            .failed("bucket 1.1.0 is Defective");
    }
}

#[test]
fn a_mirrors_calls_follow_what_is_known_of_the_original() {
    let live = repositories(&Sandbox::new());
    let mirrored = |tag| call("it", &format!("\"github.com/acme/mirror?ref={tag}\""));
    live.write("shop/direct/main.tf", &bucket("v1.1.0"));
    live.write("shop/prod/main.tf", &mirrored("v1.0.0"));
    live.sh("git -C ~/remotes/terraform-aws-bucket.git tag -d v2.0.0
        git clone -q ~/remotes/terraform-aws-bucket.git ~/remotes/mirror.git
        octl estate import; octl estate init; octl rollback bucket --defective --reason Leaks --yes")
        .succeeded();
    live.sh("octl estate sync").failed("is the code of bucket 1.1.0, which is Defective");
    assert_eq!(live.read("shop/prod/main.tf"), mirrored("v1.0.0"));

    live.sh(r#"revision=$(octl get module-catalogue-entry mirror -o json | jq .resource_version)
        octl update module-catalogue-status mirror --action archive --reason Twice --expected-version $revision
        octl estate sync; cd shop/prod; tofu init; octl estate apply -- -auto-approve"#)
        .succeeded()
        .says("bucket@1.0.0");
}

#[test]
fn bump_takes_either_id() {
    let live = repositories(&Sandbox::new());
    live.write("shop/prod/main.tf", &bucket("v1.0.0"));
    live.sh("octl estate import; git clone -q https://github.com/acme/terraform-aws-bucket.git ~/clone
        (cd ~/clone; for tag in v1.0.0 v1.1.0; do octl release $tag --module storage --create --promote --reason Ours; done)
        octl estate bump storage 1.1.0; octl estate bump bucket 1.0.0")
        .succeeded()
        .says("storage 1.0.0 -> 1.1.0")
        .says("bucket 1.1.0 -> 1.0.0");
}

#[test]
fn sync_does_not_move_to_a_commit_whose_republished_twin_is_defective() {
    let live = repositories(&Sandbox::new());
    live.write("shop/prod/main.tf", &bucket("v1.0.0"));
    live.sh(r#"git clone -q https://github.com/acme/terraform-aws-bucket.git ~/clone
        release() { (cd ~/clone; octl release $1 --module $2 --create --promote --reason Ours); }
        release v1.0.0 bucket; release v1.1.0 bucket; release v1.1.0 storage; release v2.0.0 storage
        octl rollback storage --to 1.1.0 --as 2.0.1 --reason Back --yes
        octl mark-defective storage 2.0.1 --reason Leaks --yes; octl estate init"#)
        .succeeded();
    live.sh("octl estate sync").failed("is the code of storage 2.0.1, which is Defective");
    assert!(live.read("shop/prod/main.tf").contains("?ref=v1.0.0"));
}

#[test]
fn a_team_releases_its_own_modules_of_a_repository_and_no_others() {
    let live = repositories(&Sandbox::new());
    live.sh("git clone -q https://github.com/acme/mods.git ~/clone; cd ~/clone
        octl release dns/v0.1.0 --create --promote --reason Ours")
        .succeeded();
    let (server, mut team) = (Server::start(&live, &[]), live.clone());
    server.admit(&mut team, "team", "--permission '*' --module 'i*'");

    team.sh("cd ~/clone; octl release --all --create --reason Ours")
        .failed("If dns is not yours, leave it out with --exclude 'dns/v[0-9]*'");
    team.sh("cd ~/clone; octl release --all --create --reason Ours --exclude dns")
        .failed("--exclude dns matches no tag");
    team.sh("cd ~/clone; octl release --all --create --reason Ours --exclude 'dns/v[0-9]*'")
        .omits("dns");
    team.sh("cd ~/clone; octl release iam/v3.0.0 --module iam2 --create --resource-type new --reason Ours")
        .failed("octl create resource-type new");
    team.sh("octl status iam").succeeded().says("3.0.0");
    team.sh("cd ~/clone; echo '# all' >main.tf; git add .; git commit -qm All; git tag v1.0.0
        git push -q origin v1.0.0; octl release v1.0.0 --module infra --create --reason Ours")
        .failed("shares code with the module dns");
    team.sh("octl status").succeeded().omits("infra");
}

#[test]
fn marking_one_tag_of_a_commit_says_that_the_default_has_its_files() {
    let live = repositories(&Sandbox::new());
    live.sh("git -C ~/remotes/terraform-aws-bucket.git tag v2.0.1
        git clone -q https://github.com/acme/terraform-aws-bucket.git ~/clone; cd ~/clone
        octl release --all --module bucket --create --reason Ours
        octl mark-defective bucket 2.0.0 --reason Leaks --yes")
        .succeeded()
        .says("The Default, 2.0.1, has the same files");
}
