//! `impact`, a staged `bump`, and `migrate` in a repository that also holds modules.

use super::crossing::{fleet, manifest, release};
use super::generating::estate;

#[test]
fn a_version_is_tried_on_some_roots_first() {
    let live = fleet("tofu");
    manifest(&live, "1.1.0");
    let call = |arguments: &str| {
        format!("module \"net\" {{\n  source = \"git::https://NET_MODULE\"\n  {arguments}\n}}\n")
    };
    live.write("dev/eu/main.tf", &call("zone = 1"));
    live.write("dev/us/main.tf", &call("zone = 1"));
    live.write(
        "prod/eu/main.tf",
        &(call("size = 2") + "output \"it\" { value = module.net.number }"),
    );
    release(&live.enter("mods"), "2.0.0", "variable \"zone\" {}\noutput \"id\" { value = 1 }", "");

    live.sh("octl estate impact NET_MODULE 2.0.0")
        .exited(1)
        .says("prod/eu/main.tf:3: module net: the argument size would be refused")
        .says("the argument zone would be required")
        .says("the output number is read, and would be gone")
        .says("Roots that call NET_MODULE: 3. Broken by v2.0.0: 1.");

    let before = live.read("module_versions.json");
    live.sh("octl estate bump NET_MODULE 2.0.0 --only 'devv/*'").failed("no root matches devv/*");
    live.sh("octl estate bump NET_MODULE 2.0.0 --only dev/eu").succeeded().omits("Warning");
    live.sh("cd dev/eu; octl estate generate; $TF init; octl estate record")
        .succeeded()
        .says("net@2.0.0");
    live.sh("octl estate bump NET_MODULE 2.0.0 --only 'dev/*'; octl estate status")
        .says("net 2.0.0 proposed 1.1.0 rollout 2 dev/eu")
        .says("2 of 3 roots are included, and 1 of them have applied it");
    live.sh("octl estate sync --dry-run").says("it is being rolled out");
    live.sh("octl estate bump NET_MODULE 1.1.0").says("the rollout of v2.0.0 is abandoned");
    assert_eq!(live.read("module_versions.json"), before);

    live.sh("octl estate bump NET_MODULE 2.0.0")
        .succeeded()
        .says("the argument size would be refused");
    live.sh("cd prod/eu; octl estate generate; $TF init; octl estate check")
        .failed("needs the argument \"zone\"");
    live.sh(
        "octl mark-defective net 2.0.0 --reason bad --yes; octl estate impact NET_MODULE 2.0.0",
    )
    .says("v2.0.0 is Defective, so the gate would refuse it");
}

#[test]
fn migration_keeps_modules_apart_and_markers_out_of_released_ones() {
    let call =
        |name: &str, source: &str| format!("module \"{name}\" {{\n  source = \"{source}\"\n}}\n");
    let calls = [
        call("vpc", "git::https://h/top.git?ref=aws/vpc/v1.0.0"),
        call("dns", "git::https://h/top.git?ref=aws/dns/v2.0.0"),
        call("short", "github.com/acme/one?ref=v3"),
        call("own", "../modules/own"),
        call("tagged", "../modules/tagged"),
    ];
    let inner = call("inner", "github.com/acme/one?ref=v3");
    let root = estate(&[
        ("main.tf", &calls.concat()),
        ("../modules/own/main.tf", &inner),
        ("../modules/tagged/main.tf", &inner),
        ("../modules/idle/main.tf", &inner),
    ]);
    root.sh("cd ..; git init -q; git add .; git -c user.name=a -c user.email=a@b commit -qm a; git tag tagged/v1.0.0
             octl estate migrate --write; octl estate generate --all")
        .succeeded()
        .says("modules/tagged/main.tf:2: this source is left as it is, because it is in a module that is released")
        .says("modules/idle/main.tf:2: this source is left as it is, because it is in a module that no root calls")
        .says("Remote calls: 6. To markers: 4.");
    root.sh("cat main.tf override.tf ../modules/own/main.tf")
        .says("AWS_VPC_MODULE\"")
        .says("AWS_DNS_MODULE\"")
        .says("ONE_MODULE\" }")
        .says("git::https://github.com/acme/one.git?ref=v3");
}

#[test]
fn status_stays_narrow_with_many_markers() {
    let call = |n| {
        format!("module \"m{n}\" {{ source = \"github.com/acme/module-number-{n}?ref=v1.0.0\" }}\n")
    };
    let root = estate(&[("main.tf", &(0..65).map(call).collect::<String>())]);
    let shown = root
        .sh("octl estate migrate --write >/dev/null; octl estate status")
        .succeeded()
        .says("module-number-64 v1.0.0 outside - manifest");
    assert!(shown.stdout.lines().all(|line| line.chars().count() <= 120));
}
