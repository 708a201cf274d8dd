//! `import`, `scan`, `status`, `bump`, `sync` and `prune`, in a repository with no `estate.toml`.

use crate::support::{Backend, Sandbox, Server, Workspace};

const BUCKET: &str = "github.com/acme/terraform-aws-bucket";
const MONOREPO: &str = "git::https://github.com/acme/mods.git";

/// `bucket` has the tags v1.0.0, v1.1.0 and v2.0.0, which needs one more argument.
pub fn repositories(sandbox: &Sandbox) -> Sandbox {
    sandbox.sh(r#"git config --global user.name test; git config --global user.email test@example.com
        git config --global protocol.https.allow never
        git config --global url.file://$HOME/remotes/.insteadOf https://github.com/acme/
        start() { git init -q ~/remotes/$1.git; cd ~/remotes/$1.git; }
        tag() { git add .; git commit -qm $1; git tag $1; }
        start terraform-aws-bucket; mkdir -p modules/policy; echo '# policy' >modules/policy/main.tf
        for number in 1.0.0 1.1.0; do
          echo "resource \"terraform_data\" \"it\" { input = \"$number\" }" >main.tf; tag v$number
        done
        echo 'variable "owner" {}' >owner.tf; tag v2.0.0
        start mods; mkdir -p modules/dns modules/iam
        for it in dns/v0.1.0 iam/v3.0.0 dns/v0.2.0; do echo "// $it" >modules/${it%/*}/main.tf; tag $it; done"#).succeeded();
    let live = sandbox.enter("live");
    live.sh("git init -q; git remote add origin https://ci:hunter2@github.com/acme/live.git")
        .succeeded();
    live
}

pub fn call(name: &str, source: &str) -> String {
    format!("module \"{name}\" {{\n  source = {source}\n}}\n")
}

pub fn bucket(reference: &str) -> String {
    call("bucket", &format!("\"{BUCKET}?ref={reference}\""))
}

fn commit(live: &Sandbox, tag: &str) -> String {
    live.sh(&format!("git -C ~/remotes/terraform-aws-bucket.git rev-parse {tag}")).text()
}

#[test]
fn import_and_scan_are_enough_to_name_the_roots_of_a_defective_version() {
    let live = repositories(&Sandbox::new());
    live.write("shop/dev/main.tf", &bucket("v1.1.0"));
    live.write(
        "shop/prod/main.tf",
        &(call("shared", "\"../../modules/shared\"")
            + &call("dns", &format!("\"{MONOREPO}//modules/dns?ref=dns/v0.1.0\""))),
    );
    live.write("modules/shared/main.tf", &bucket(&commit(&live, "v1.1.0")[..8]));
    live.write(
        "shop/unit/terragrunt.hcl",
        &format!("terraform {{\n  source = \"{BUCKET}//modules/policy?ref=v1.1.0\"\n}}\n"),
    );
    live.write(
        "shop/old/main.tf",
        &(bucket("v1.0.0")
            + &call("gone", "\"git::https://me:hunter2@github.com/acme/gone.git?ref=v1.0.0\"")),
    );
    live.write("odd/expression/main.tf", &call("it", "local.source"));
    live.write("odd/broken/main.tf", "module \"it\" {\n");
    live.write("odd/stack/terragrunt.stack.hcl", "unit \"db\" {}\n");
    live.write("odd/.hidden/main.tf", &bucket("v1.1.0"));
    live.sh("git add odd").succeeded();
    live.write(
        "odd/generated/terragrunt.hcl",
        "generate \"it\" {\n  contents = <<EOF\nmodule \"it\" {}\nEOF\n}\n",
    );

    live.sh("octl estate import 'gitlab.com/*'").failed("no address matches gitlab.com/*");
    live.sh("octl estate import --dry-run '*bucket'; octl status")
        .succeeded()
        .says("bucket new")
        .says("The catalogue has no modules");
    live.sh("octl estate import")
        .failed("1 of 3 modules were not imported")
        .says("git cannot fetch it")
        .omits("hunter2")
        .says("bucket: versions published: 3")
        .says("dns: versions published: 2")
        .omits("iam");
    live.sh("octl estate import '*bucket' '*/mods//*'").succeeded().says("New versions: 0");
    live.sh("octl status").says("No repository has been scanned");

    live.sh("octl estate scan")
        .succeeded()
        .says("Scanned github.com/acme/live.")
        .says("Not read: 5")
        .says("odd/expression/main.tf:2: unknown, as its source or version is an expression")
        .says("odd/stack/terragrunt.stack.hcl: unknown")
        .says("odd/generated: unknown, as a generate block");
    assert!(
        !String::from_utf8_lossy(&std::fs::read(live.home("store.db")).unwrap())
            .contains("hunter2")
    );
    live.sh("octl status").says("bucket 2.0.0 - - - 0 4 behind");
    live.sh("octl mark-defective bucket 1.1.0 --reason leaks --yes")
        .succeeded()
        .says("Roots: 3 declare it. Calls unknown: 5.")
        .says("shop/prod in github.com/acme/live: modules/shared/main.tf:2")
        .says("shop/unit in github.com/acme/live: shop/unit/terragrunt.hcl:2")
        .omits("shop/old");
    live.sh("octl get events --module bucket -o json")
        .says("It was declared by shop/dev in github.com/acme/live")
        .says("\"line\": 2");
    live.sh("octl get adoption --status defective")
        .says("shop/dev shop/dev/main.tf:2 bucket 1.1.0 defective")
        .says("(any)")
        .omits("shop/old");

    let status = live
        .sh("octl estate status")
        .failed("odd/broken/main.tf")
        .says("Calls: 6 (3 defective, 2 behind, 1 outside).");
    assert!(status.stdout.lines().nth(1).unwrap().contains("defective"), "{}", status.stdout);
    live.sh("git rm -qrf odd; rm -rf odd; octl estate status --module bucket --behind")
        .succeeded()
        .says("1.1.0 defective literal shop/prod modules/shared/main.tf:2");

    // A scan replaces the last one, and a later tag is found by another import.
    live.write("shop/dev/main.tf", &bucket("v2.1.0"));
    live.sh("octl estate scan; octl get adoption bucket")
        .says("shop/dev/main.tf:2 bucket - unknown")
        .omits("(any)");
    live.sh("(cd ~/remotes/terraform-aws-bucket.git; echo >>main.tf; git commit -qam next; git tag v2.1.0)
             octl estate import '*bucket'; octl get adoption bucket").says("shop/dev/main.tf:2 bucket 2.1.0 default");
    live.sh("octl estate scan --forget github.com/acme/live; octl get adoption")
        .succeeded()
        .says("No repository has been scanned");
}

#[test]
fn a_slip_in_a_tag_and_a_branch_move_nothing_else() {
    let live = repositories(&Sandbox::new());
    let dns = |reference, comment| {
        call("it", &format!("\"{MONOREPO}//modules/dns?ref={reference}\" # {comment}"))
    };
    live.write("right/main.tf", &dns("dns%2Fv0.1.0", "the CVE in 0.1.0 is SEC-1"));
    live.write("slip/main.tf", &dns("iam/v3.0.0", ""));
    live.write("branch/main.tf", &dns("master", ""));
    live.sh("octl estate import").succeeded().says("Modules: 1.").omits("iam");
    live.sh("octl estate bump dns 0.2.0 --only right branch")
        .succeeded()
        .says("branch/main.tf:2 stays");
    assert_eq!(live.read("right/main.tf"), dns("dns/v0.2.0", "the CVE in 0.1.0 is SEC-1"));
    assert_eq!(live.read("branch/main.tf"), dns("master", ""));
}

#[test]
fn a_scan_needs_little_and_reaches_a_plan_on_postgresql() {
    let mut w = Workspace::new("tofu");
    let _database = Backend::Postgres.attach(&mut w);
    let (live, server) = (repositories(&w), Server::start(&w, &[]));
    live.write("shop/dev/main.tf", &bucket("v1.1.0"));
    let mut job = live.clone();
    server.admit(
        &mut job,
        "scan",
        "--permission deployment_write --permission module.version.read",
    );
    job.sh("octl estate scan").succeeded().says("of which 0 are");
    job.sh("octl estate import").failed("lacks the permission");
    live.sh("octl estate import").succeeded();

    w.config(&[r#"data "po_module_version_usage" "it" {
                    module_id  = "bucket"
                    version_id = "1.1.0"
                  }"#])
        .apply();
    let calls = w.attribute("it", "declared_calls");
    assert_eq!(
        [&calls[0]["repository"], &calls[0]["file"]],
        ["github.com/acme/live", "shop/dev/main.tf"]
    );
}

#[test]
fn bump_and_sync_change_nothing_but_versions() {
    let live = repositories(&Sandbox::new());
    let [old, bad] = ["v1.0.0", "v1.1.0"].map(|tag| commit(&live, tag));
    let unit = format!(
        "locals {{\n  env = read_terragrunt_config(find_in_parent_folders(\"env.hcl\"))\n}}\nterraform {{\n  source = \"{BUCKET}?ref=v${{local.env.locals.bucket}}\"\n}}\n"
    );
    let files = |number: &str, commit: &str| {
        [
            (
                "dev/tag/main.tf",
                format!("\u{feff}# v1.0.0 was first\n{}", bucket(&format!("v{number}")))
                    .replace('\n', "\r\n"),
            ),
            (
                "dev/commit/main.tf",
                call("it", &format!("\"{BUCKET}?ref={commit}\"  # v{number}, reviewed")),
            ),
            ("dev/below/main.tf", bucket(&format!("v{number}//modules/policy"))),
            (
                "dev/json/main.tf.json",
                format!(
                    r#"{{"module": {{"it": {{"source": "{BUCKET}?depth=1&ref=v{number}"}}}}}}"#
                ),
            ),
            ("units/env.hcl", format!("locals {{\n  bucket = \"{number}\"\n}}\n")),
            ("units/a/terragrunt.hcl", unit.clone()),
            ("units/b/terragrunt.hcl", unit.clone()),
        ]
    };
    let expect = |number, commit| {
        files(number, commit).iter().for_each(|(path, text)| assert_eq!(live.read(path), *text))
    };
    files("1.0.0", &old).iter().for_each(|(path, text)| live.write(path, text));
    let generated = |tag| format!("# Generated by make. DO NOT EDIT.\n{}", bucket(tag));
    live.write("prod/main.tf", &generated("v1.0.0"));
    live.sh("octl estate impact bucket 2.0.0").failed("does not exist");
    live.sh("octl estate import").succeeded();

    live.sh("octl estate impact bucket 2.0.0")
        .failed("would break")
        .says("the argument owner would be required")
        .says("Roots that call bucket: 7");
    live.sh("octl estate bump buckt 1.1.0").failed("did you mean");
    live.sh("octl estate bump bucket 1.5.0").failed("bucket 1.5.0 is not published");
    live.sh("octl estate bump bucket 1.1.0 --dry-run")
        .says("dev/tag/main.tf:3: bucket 1.0.0 -> 1.1.0");
    live.sh("octl estate bump bucket 1.1.0 --only units/a")
        .failed("one version for units/a and units/b");
    expect("1.0.0", &old);
    live.sh("octl estate bump bucket 1.1.0 --only dev").succeeded().omits("units/");
    live.sh("octl estate bump bucket 1.1.0")
        .failed("prod/main.tf:3 stays as it is: its file is headed DO NOT EDIT");
    expect("1.1.0", &bad);
    live.sh("octl estate migrate").says("DO NOT EDIT");

    live.write("prod/main.tf", &generated("v1.1.0"));
    live.write("dev/branch/main.tf", &bucket("main"));
    live.sh("octl mark-defective bucket 1.1.0 --reason leaks --yes; octl estate bump bucket 1.1.0")
        .failed("is Defective");
    live.sh("octl estate sync")
        .failed("prod/main.tf:3 stays on bucket 1.1.0")
        .says("the argument owner would be required")
        .says("dev/branch/main.tf:2 stays as it is");
    expect("2.0.0", &commit(&live, "v2.0.0"));
    live.sh("rm -r prod dev/branch; octl estate sync").succeeded().says("Up to date.");
}

#[test]
fn after_an_incident_sync_moves_rollouts_and_inline_refs_or_names_them() {
    let live = repositories(&Sandbox::new());
    for (root, tag) in [("a", "v1.0.0"), ("b", "v1.0.0"), ("c", "v1.1.0")] {
        live.write(
            &format!("shop/{root}/main.tf"),
            &call("it", &format!("\"{BUCKET}?ref={tag}\" # {tag}")),
        );
    }
    live.sh(
        "(cd ~/remotes/terraform-aws-bucket.git; git tag -d v2.0.0; git reset -q --hard v1.1.0)
             octl estate import; octl estate migrate --write",
    )
    .succeeded();
    assert!(!live.read("shop/a/main.tf").contains('#'), "the comment would go stale");
    live.sh("octl estate bump bucket 1.1.0 --only shop/b").succeeded().says("only for shop/b");
    live.sh("octl mark-defective bucket 1.1.0 --reason leaks --yes; octl estate sync")
        .failed("bucket has no Default")
        .says("shop/c/main.tf:2 stays on bucket 1.1.0");
    live.sh("(cd ~/remotes/terraform-aws-bucket.git; sleep 1; echo >>main.tf; git commit -qam fix; git tag v1.1.1)
             octl estate import; octl estate sync").succeeded();
    assert!(live.read("shop/c/main.tf").contains("?ref=v1.1.1\" # v1.1.1"));
    live.sh("octl estate status").says("Calls: 3 (3 default).").omits("Rollout");
}

#[test]
fn a_marker_follows_a_republished_version_without_the_gate() {
    let live = repositories(&Sandbox::new());
    live.write("shop/prod/main.tf", &bucket("v2.0.0"));
    live.sh("octl estate import; octl estate init --gate off; octl estate migrate --write
        octl rollback bucket --to 1.0.0 --as 2.0.1 --defective --reason Leaks --yes; octl estate sync
        cd shop/prod; octl estate generate; tofu init")
        .succeeded();
    assert!(live.read("module_versions.json").contains(&commit(&live, "v1.0.0")));
    live.sh("octl estate sync").succeeded().says("Up to date.");
    live.sh("sed -i.bak s/off/protect/ estate.toml
        cd shop/prod; octl estate generate; tofu init; octl estate apply -- -auto-approve")
        .succeeded()
        .says("succeeded bucket@2.0.1");
}

#[test]
fn sync_calls_a_republished_version_by_its_commit() {
    let live = repositories(&Sandbox::new());
    live.write("shop/prod/main.tf", &bucket("v2.0.0"));
    live.sh("octl estate import; octl estate init
        octl rollback bucket --to 1.0.0 --as 2.0.1 --defective --reason Leaks --yes; octl estate sync
        cd shop/prod; tofu init; octl estate apply -- -auto-approve")
        .succeeded()
        .says("succeeded bucket@2.0.1");
    assert!(live.read("shop/prod/main.tf").contains(&commit(&live, "v1.0.0")));
    live.sh("octl estate sync").succeeded().says("Up to date.");

    live.write("shop/new/main.tf", &live.read("shop/prod/main.tf"));
    live.write("shop/old/main.tf", &bucket("v2.0.0"));
    let apply = "tofu init; octl estate apply -- -auto-approve";
    live.sh(&format!("cd shop/old; {apply}"))
        .failed(&format!("Set its ref to {}.", commit(&live, "v1.0.0")));
    live.sh("octl mark-defective bucket 1.0.0 --reason Too --yes")
        .succeeded()
        .says("2.0.1 is the same version under another number")
        .says("shop/prod")
        .says("bucket 1.0.0 is now Defective. So is 2.0.1.")
        .says("bucket is left without a Default");
    live.sh("octl get adoption bucket --status attention").says("shop").says("2.0.1");
    live.sh(&format!("cd shop/new; {apply}")).failed("bucket 2.0.1 is Defective");
    live.sh("octl estate sync").failed("shop/new/main.tf:2 stays on bucket 2.0.1");

    live.sh("git clone -q https://github.com/acme/terraform-aws-bucket.git ~/clone; cd ~/clone
        git tag v2.0.1; octl release v2.0.1 --module bucket --reason Fix")
        .failed("a rollback published 1.0.0 again as bucket 2.0.1");
}

#[test]
fn environments_that_are_gone_are_listed_and_pruned() {
    let live = repositories(&Sandbox::new());
    ["kept", "deleted", "pr"]
        .iter()
        .for_each(|root| live.write(&format!("shop/{root}/main.tf"), &bucket("v1.1.0")));
    live.sh("octl estate import; octl estate init
             for root in shop/*; do (cd $root; tofu init; octl estate apply -- -auto-approve); done
             (cd shop/pr; octl estate apply -- -destroy -auto-approve); rm -r shop/deleted")
        .succeeded();
    live.sh("octl estate status")
        .says("shop/pr was destroyed")
        .says("shop/deleted was applied from shop/deleted, which is gone");
    live.sh("octl estate prune").failed("Give --yes");
    live.sh("octl estate prune --destroyed --yes")
        .succeeded()
        .says("Deleted shop/pr.")
        .omits("shop/deleted");
    live.sh("octl estate prune --yes >/dev/null 2>&1; octl get environments shop")
        .says("kept")
        .omits("deleted");
}

#[test]
fn the_status_of_a_large_estate_fits_a_terminal() {
    let live = Sandbox::new().enter("live");
    for root in 0..300 {
        let source = |n| {
            format!(
                "\"git::https://git.example/a-long-organisation/terraform-module-number-{n}.git?ref=release/of/v1.{}.0\"",
                root % 3
            )
        };
        let calls: String =
            (0..5).map(|n| call(&format!("m{n}"), &source((root + n) % 50))).collect();
        live.write(&format!("a-long-directory/of-many-environments/number-{root}/main.tf"), &calls);
    }
    let status = live
        .sh("octl estate status")
        .succeeded()
        .says("Roots: 300. Modules: 50.")
        .says("No catalogue was asked");
    assert!(status.stdout.lines().all(|line| line.chars().count() <= 120), "{}", status.stdout);
}
