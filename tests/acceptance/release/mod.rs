//! `octl release`, `octl verify` and the `module_source` data source, on real git repositories.

mod backports;
mod incidents;
mod packages;
mod rules;
mod tags;

use serde_json::json;

use crate::support::{Output, Sandbox, Workspace};

under_both_clis!(the_data_source_derives_what_octl_does, a_tag_goes_all_the_way_to_usage);

const BASE: &str = r#"variable "name" {
  type        = string
  description = <<-EOT
    What it is called.
  EOT
}
variable "size" {
  type    = number
  default = 1
}
variable "rules" {
  type    = list(object({ port = number, note = optional(string) }))
  default = [{ port = 1, note = "a" }]
}
resource "terraform_data" "main" {}
module "child" { source = "./child" }
output "id" { value = "one" }
terraform {
  required_version = ">= 1.5"
  required_providers {
    terraform = { source = "terraform.io/builtin/terraform" }
  }
}
"#;

/// A clone at `terraform-modules` in the sandbox's home, with `module` tagged 1.0.0.
pub fn repository(sandbox: &Sandbox, module: &str) -> Sandbox {
    let repo = sandbox.enter("terraform-modules");
    repo.write(&format!("modules/{module}/main.tf"), BASE);
    repo.write(
        &format!("modules/{module}/child/main.tf"),
        "resource \"terraform_data\" \"inner\" {}\n",
    );
    repo.sh(&format!(
        "git config --global user.name test; git config --global user.email test@example.com; git init -q
         git config --global url.file://$PWD.insteadOf https://example.com/terraform-modules.git
         git remote add origin https://ci:hunter2@example.com/terraform-modules.git
         git add .; git commit -qm 'Add {module}'; git tag {module}/v1.0.0"
    ))
    .succeeded();
    repo
}

fn released() -> Sandbox {
    let repo = repository(&Sandbox::new(), "net");
    repo.sh("octl release net/v1.0.0 --create --promote --reason first").succeeded();
    repo
}

/// Commits an edit of the base module and tags it.
fn tag(repo: &Sandbox, tag: &str, from: &str, to: &str) {
    repo.write("modules/net/main.tf", &BASE.replace(from, to));
    repo.sh(&format!("git commit -qam 'Work for {tag}' --allow-empty; git tag {tag}")).succeeded();
}

fn ledger(repo: &Sandbox, module: &str) -> String {
    let list = format!(
        "octl get module-versions {module} --include-deprecated -o json | jq -r 'reverse | .[].version | .semantic_version, .lifecycle_status'"
    );
    repo.sh(&list).text()
}

fn check(repo: &Sandbox, from: &str, to: &str) -> Output {
    assert!(BASE.contains(from), "{from}");
    repo.write("modules/net/main.tf", &BASE.replace(from, to));
    repo.sh("octl release --check --module net").succeeded()
}

/// Git counts whole seconds, and a commit in the very second of an incident counts as earlier.
pub fn wait_for_the_next_second() {
    let elapsed = jiff::Timestamp::now().subsec_millisecond();
    std::thread::sleep(std::time::Duration::from_millis(1010 - elapsed as u64));
}

#[test]
fn a_tag_becomes_a_definition() {
    let repo = repository(&Sandbox::new(), "key_vault");
    repo.write("modules/key_vault/main.tf", "the working tree { is never read");
    let release = "octl release key_vault/v1.0.0";
    repo.sh(release).failed("Give --create");
    repo.sh(&format!("{release} --create --dry-run; octl get resource-types"))
        .succeeded()
        .says("publish key-vault 1.0.0")
        .omits("BuiltIn");
    repo.sh(&format!("{release} --create; {release}")).succeeded().says("nothing to do");

    let (commit, published) = (
        repo.sh("git rev-parse HEAD").text(),
        repo.sh("octl get module-version key-vault 1.0.0 -o json").json(),
    );
    assert_eq!(
        published["module_source"],
        format!("git::https://example.com/terraform-modules.git//modules/key_vault?ref={commit}")
    );
    let params = json!({
        "name": {"type": "string", "description": "What it is called."},
        "size": {"type": "number", "is_optional": true}, "rules": {"type": "list", "is_optional": true},
    });
    assert_eq!(
        [&published["module_params"], &published["output_schema"]],
        [&params, &json!({"type": "object", "properties": {"id": {}}})]
    );
    assert_eq!(published["version"]["release_notes"], "- Add key_vault");
    // If this changes, every stored digest is invalid.
    assert_eq!(
        published["version"]["artifact_digest"],
        "sha256:077c259d742b266541c98c0a934cc44cf75b1f892beb06209fd73a5cb0ba4ef9"
    );
}

#[test]
fn each_kind_of_change_asks_for_its_bump() {
    let repo = released();
    for (from, to, finding, next) in [
        ("variable \"size\"", "locals", "main.tf:7: major: variable size was removed", "2.0.0"),
        ("default = 1", "", "main.tf:7: major: variable size is newly required", "2.0.0"),
        (
            "module \"child\"",
            "variable \"new\" {}\nmodule \"child\"",
            "major: variable new is newly required",
            "2.0.0",
        ),
        (
            "= string\n",
            "= number\n",
            "main.tf:1: major: variable name has a narrower type",
            "2.0.0",
        ),
        ("optional(string)", "string", "major: variable rules[*].note is newly required", "2.0.0"),
        ("output \"id\"", "locals", "main.tf:17: major: output id was removed", "2.0.0"),
        (
            "value = \"one\"",
            "\nvalue = 1\nsensitive = true\n",
            "major: output id is now sensitive",
            "2.0.0",
        ),
        (
            "\"main\"",
            "\"renamed\"",
            "main.tf:15: major: terraform_data.main is gone without a moved or removed block",
            "2.0.0",
        ),
        ("\"child\" {", "\"other\" {", "major: module.child is gone", "2.0.0"),
        (
            "builtin/terraform\"",
            "builtin/terraform\", configuration_aliases = [terraform.b]",
            "major: provider alias terraform.b is newly required",
            "2.0.0",
        ),
        (
            "module \"child\"",
            "variable \"new\" { default = 1 }\nmodule \"child\"",
            "minor: variable new is new and optional",
            "1.1.0",
        ),
        (
            "port = number",
            "port = number, tcp = optional(bool, true)",
            "minor: variable rules[*].tcp is new and optional",
            "1.1.0",
        ),
        (
            "module \"child\"",
            "output \"new\" { value = 1 }\nmodule \"child\"",
            "minor: output new is new",
            "1.1.0",
        ),
        ("= number\n", "= any\n", "minor: variable size has a wider type", "1.1.0"),
        ("default = 1", "default = 2", "patch: variable size has another default", "1.0.1"),
        (
            ">= 1.5",
            ">= 1.9",
            "patch: the constraint on required_version went from >=1.5 to >=1.9",
            "1.0.1",
        ),
    ] {
        check(&repo, from, to).says(finding).says(&format!("Smallest valid next version: {next}"));
    }
    repo.write("modules/net/child/main.tf", "locals {}");
    check(&repo, "one", "one")
        .says("child/main.tf:1: major: module.child.terraform_data.inner is gone");
}

#[test]
fn harmless_edits_raise_nothing() {
    let repo = released();
    for (from, to) in [
        ("\n", "\r\n"),
        (
            "{ port = number, note = optional(string) }",
            "{\n  note : optional( string ) # why\n  \"port\" = number,\n}",
        ),
        ("[{ port = 1, note = \"a\" }]", "[\n  { note = \"a\"\n port = 1 },\n]"),
        (
            "\"main\" {}",
            "\"new\" { count = 1 }\nmoved {\n from = terraform_data.main\n to = terraform_data.new[0]\n}",
        ),
        ("module \"child\" {", "moved {\n from = module.child\n to = module.b\n}\nmodule \"b\" {"),
        ("resource \"terraform_data\" \"main\" {}", "removed { from = terraform_data.main }"),
    ] {
        check(&repo, from, to).says("Findings since 1.0.0: 0");
    }
    repo.write("modules/net/a.tf.json", r#"{"output": {"id": {"value": "one"}}, "variable": {"size": {"type": "number", "default": 1}}}"#);
    repo.write(
        "modules/net/main.tf",
        &BASE.replace("output \"id\"", "locals").replace("variable \"size\"", "locals"),
    );
    repo.sh("octl release --check --module net").says("Findings since 1.0.0: 0");
}

#[test]
fn too_small_a_bump_is_refused_unless_allowed() {
    let repo = released();
    tag(&repo, "net/v1.1.0", "output \"id\"", "locals");
    repo.sh("octl release --check net/v1.1.0").failed("next version: 2.0.0");
    repo.sh("octl release net/v1.1.0")
        .failed("call for at least 2.0.0: modules/net/main.tf:17: major: output id was removed");
    repo.sh("octl release net/v1.1.0 --allow-breaking").failed("--reason");
    repo.sh("octl release net/v1.1.0 --allow-breaking --reason 'nobody reads it'; octl get module-version net 1.1.0 -o json | jq -r .version.release_notes")
        .succeeded()
        .says("- Work for net/v1.1.0 Breaking changes were allowed: nobody reads it");

    // Below 1.0.0, a break needs only the next minor number.
    repo.sh("git tag v0.1.0 net/v1.0.0; git tag v0.1.1; git tag v0.2.0").succeeded();
    let zero = |tag| {
        repo.sh(&format!(
            "octl release {tag} --module zero --path modules/net --create --promote --reason go"
        ))
    };
    zero("v0.1.0").succeeded();
    zero("v0.1.1").failed("call for at least 0.2.0");
    zero("v0.2.0").succeeded();
}

#[test]
fn a_defective_default_is_still_what_a_release_is_checked_against() {
    let repo = released();
    repo.sh("octl update module-version net 1.0.0 --action mark-defective --expected-version 2 --reason Broken").succeeded();
    tag(&repo, "net/v1.0.1", "variable \"name\"", "variable \"title\"");
    repo.sh("octl release net/v1.0.1").failed("the changes since 1.0.0 call for at least 2.0.0");
}

#[test]
fn a_module_in_an_encoding_that_the_clis_refuse_is_not_released() {
    let repo = released();
    repo.sh("iconv -t utf-16 modules/net/main.tf >utf16; mv utf16 modules/net/main.tf; git commit -qam Saved; git tag net/v1.0.1").succeeded();
    repo.sh("octl release net/v1.0.1").failed("main.tf: it is UTF-16");
}

#[test]
fn candidates_are_superseded_and_graduate() {
    let repo = released();
    ["net/v1.1.0-rc.1", "net/v1.1.0-rc.2"]
        .into_iter()
        .for_each(|name| tag(&repo, name, "one", name));
    repo.sh("git tag -a net/v1.1.0 -m 'Proper notes'; octl release net/v1.1.0-rc.1").succeeded();
    repo.sh("octl release net/v1.1.0-rc.2").failed("--supersede --reason");
    repo.sh("octl release net/v1.1.0-rc.2 --supersede --reason next; octl release net/v1.1.0 --promote --reason go").succeeded().says("graduate net 1.1.0-rc.2");
    repo.sh("octl release net/v1.0.0 --promote --reason again").succeeded().says("nothing to do");
    assert_eq!(
        ledger(&repo, "net"),
        "1.0.0 deprecated 1.1.0-rc.1 deprecated 1.1.0-rc.2 deprecated 1.1.0 default"
    );
    repo.sh("octl get module-version net 1.1.0 -o yaml").says("release_notes: Proper notes");
}

#[test]
fn a_constrained_type_needs_a_true_declaration() {
    let repo = repository(&Sandbox::new(), "net");
    for (output, code) in [("url", 1), ("id", 0)] {
        let schema = json!({"type": "object", "properties": {output: {"type": "string"}}});
        let release = format!("octl release net/v1.0.0 --create --resource-type {output}");
        repo.sh(&format!("octl create rt {output} --set 'output_schema={schema}'; {release}"))
            .failed("--output-schema");
        repo.sh(&format!("{release} --output-schema '{schema}'"))
            .exited(code)
            .says(["publish net", "has no such output"][code as usize]);
    }
}

#[test]
fn a_backfill_reports_skips_and_resumes() {
    let repo = repository(&Sandbox::new(), "net");
    tag(&repo, "net/v1.9.0", "one", "two");
    tag(&repo, "net/v1.10.0-rc.1", "output \"id\"", "locals");
    repo.sh("git tag net/v1.10.0; git tag net/v2.0.0-rc.1; git tag nightly; git tag gone/v1.0.0")
        .succeeded();
    // As if interrupted between publishing a version and promoting it.
    repo.sh("octl release net/v1.0.0 --create").succeeded();
    repo.sh("octl release --all --create")
        .succeeded()
        .says("major: output id was removed")
        .says("nightly: skipped, because the tag \"nightly\" does not end in a semantic version")
        .says("gone/v1.0.0: there are no Terraform files in \"modules/gone\"")
        .says("4 released, 1 already there, 2 skipped.");
    repo.sh("octl release --all --create").says("0 released, 5 already there");
    assert_eq!(
        ledger(&repo, "net"),
        "1.0.0 deprecated 1.10.0-rc.1 deprecated 1.9.0 deprecated 1.10.0 default 2.0.0-rc.1 proposed"
    );
}

#[test]
fn the_dry_run_of_a_backfill_says_what_the_real_one_does() {
    let repo = repository(&Sandbox::new(), "net");
    let both = |flags: &str, code| {
        let [dry, real] = ["--dry-run", ""].map(|it| {
            repo.sh(&format!("octl release --all --create {flags} {it} 2>/dev/null"))
                .exited(code)
                .text()
        });
        assert_eq!(dry, real);
        real
    };
    tag(&repo, "net/v1.0.1", "default = 1", "");
    repo.sh(
        "git tag net/v2.0.0-rc.1; git tag net/v2.0.0-rc.2; git tag net/v2.0.0; git tag net/v2.0.1",
    )
    .succeeded();
    assert_eq!(both("", 0).matches("variable size is newly required").count(), 1);

    tag(&repo, "net/v2.0.2", "output \"id\"", "locals");
    repo.sh("git tag net/v1.0.2; git tag net/v1.0.3 net/v1.0.1; git tag net/v2.1.0").succeeded();
    repo.sh("octl release --all --dry-run").failed("some tags were refused: net/v2.0.2");
    let said = both("--backport --reason fixes", 1);
    assert!(
        said.contains("No number of this line allows that")
            && said.contains("publish net 1.0.3 as a backport"),
        "{said}"
    );
}

#[test]
fn verify_finds_moved_tags_missing_commits_and_wrong_digests() {
    let repo = released();
    tag(&repo, "net/v1.0.1", "one", "two");
    repo.sh("octl release net/v1.0.1 --promote --reason go; octl verify")
        .succeeded()
        .says("net 1.0.1 ok net 1.0.0 ok");
    repo.sh("git clone -q --depth 1 file://$PWD ../shallow; octl verify net --repo ../shallow")
        .failed("is missing");
    repo.sh("git tag -f net/v1.0.0; octl verify net 1.0.0").failed("the tag net/v1.0.0 has moved");
    repo.sh("octl release net/v1.0.0").failed("but the tag net/v1.0.0 is now at");
    let forge = "octl get module-version net 1.0.1 -o json | jq '.version as $v | .definition | del(.version_id, .resource_type, .created_at)
        + {semantic_version: \"1.0.2\", source_revision: $v.source_revision, artifact_digest: (\"sha256:\" + \"0\" * 64)}' | octl create module-version net --set-json -";
    repo.sh(&format!("{forge}; octl verify net 1.0.2"))
        .failed("but it was published with sha256:000");
    repo.sh("octl get module-version net 1.0.1").says("unverified");
}

#[test]
fn what_looks_like_a_git_option_stays_text() {
    let repo = repository(&Sandbox::new(), "net");
    repo.write("--output=x/main.tf", BASE);
    repo.sh("git add .; git commit -qm odd; git update-ref refs/tags/--output=y/v1.0.0 HEAD")
        .succeeded();
    repo.sh("octl release --create --module odd --path=--output=x -- --output=y/v1.0.0")
        .succeeded();
    repo.sh("octl get module-version odd 1.0.0 -o yaml").says("//--output=x?ref=").says("- odd");
    repo.sh("octl release --create --module other -- 'net/v1.0.0^{tree}/v1.0.0'")
        .failed("has no tag");
    repo.sh("octl release net/v1.0.0 --create --path ':(glob)**'").failed("no Terraform files");
    assert_eq!(repo.sh("git status --short").text(), "");
}

fn the_data_source_derives_what_octl_does(w: Workspace) {
    let repo = repository(&w, "net");
    tag(&repo, "net/v1.0.1", "default = 1", "");
    repo.sh("octl release net/v1.0.1 --create; git clone -q . ../elsewhere; git clone -q --depth 1 file://$PWD ../shallow").succeeded();
    let config = r#"
data "po_module_source" "tagged" {
  repo = "../elsewhere"
  url = "https://example.com/terraform-modules.git"
  tag = "net/v1.0.1"
}
resource "po_module_version" "v" {
  module_id = data.po_module_source.tagged.module_id
  semantic_version = data.po_module_source.tagged.semantic_version
  definition = data.po_module_source.tagged.definition
}"#;
    w.config(&[config]).apply().says("Reusing").says("net 1.0.1 is too small a step");
    let finding = json!({"rule": "variable-required", "cure": null, "level": "major", "message": "variable size is newly required", "file": "modules/net/main.tf", "line": 7});
    assert_eq!(w.attribute("tagged", "findings"), json!([finding]));
    w.edit("elsewhere", "shallow").plan_fails("this shallow clone lacks the history");
}

fn a_tag_goes_all_the_way_to_usage(w: Workspace) {
    let repo = repository(&w, "net");
    tag(&repo, "net/v1.0.1", "one", "two");
    repo.sh("octl release net/v1.0.0 --create --promote --reason go; octl release net/v1.0.1 --promote --reason go").succeeded();
    let root = w.enter("estate/shop/prod");
    root.write("../../estate.toml", "source = \"git::https://example.com/terraform-modules.git//modules/{module}?ref={version}\"\ngate = \"enforce\"");
    root.write(
        "../../module_versions.json",
        r#"{"NET_MODULE": {"module": "net", "version": "net/v1.0.0"}}"#,
    );
    root.write("main.tf", "module \"net\" {\n  source = \"git::https://NET_MODULE\"\n  name = \"x\"\n}\noutput \"id\" { value = module.net.id }");
    let script = format!(
        "octl estate sync; octl estate generate; {0} init; {0} apply -auto-approve -no-color; octl estate record",
        w.cli
    );
    root.sh(&script).succeeded().says("id = \"two\"");
    root.sh("octl get module-version-usage net 1.0.1")
        .says("Active environments: 1")
        .says("shop prod prod");
}
