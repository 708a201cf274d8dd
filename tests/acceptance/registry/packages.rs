//! The registry holds the code.

use super::Registry;
use crate::support::browser::Browser;
use crate::support::{Backend, Sandbox, Server};

/// `net` calls a sibling, runs scripts, and reads files through a link and through `path.module`.
pub fn write_module_that_reaches_out(repo: &Sandbox) {
    repo.write(
        "modules/net/main.tf",
        r#"
        module "sibling" { source = "../sibling" }
        module "child" { source = "./child" }
        resource "terraform_data" "run" {
          provisioner "local-exec" { command = "${path.module}/bin/run.sh" }
        }
        output "number" {
          value = join(" ", [module.sibling.word, module.child.word, local.linked,
            file("${path.module}/data/word.txt"), file("${path.module}/../../shared/plain.txt")])
        }"#,
    );
    repo.write(
        "modules/net/child/main.tf",
        "module \"up\" { source = \"../../sibling\" }\noutput \"word\" { value = \"child-${module.up.word}\" }",
    );
    repo.write("modules/net/bin/run.sh", "#!/bin/sh\necho the script $((6 * 7))\n");
    repo.write(&format!("modules/net/{}/long.txt", "deep/".repeat(30)), "");
    repo.write("modules/sibling/main.tf", "output \"word\" { value = \"sibling\" }");
    repo.write("modules/unrelated/main.tf", "# a secret of another team");
    repo.write("shared/locals.tf", "locals { linked = \"linked\" }");
    repo.write("shared/data/word.txt", "directory");
    repo.write("shared/plain.txt", "plain");
    repo.sh("cd modules/net; chmod +x bin/run.sh; ln -s ../../shared/locals.tf ../../shared/data .
             head -c 700000 /dev/urandom >large.bin; git add -A ../..; git commit -qm 'Reach out'; git tag -f net/v1.0.0")
        .succeeded();
}

pub const WORDS: &str = "sibling child-sibling linked directory plain";

fn installs_without_git(backend: Backend) {
    let registry = Registry::on(backend);
    write_module_that_reaches_out(&registry.repo);
    let mut publisher = registry.repo.clone();
    registry.server.admit(&mut publisher, "publisher", "--permission '*'");
    publisher.set("PO_CA_FILE", publisher.home("server.crt"));
    publisher
        .sh("octl release net/v1.0.0 --create --promote --reason first")
        .succeeded()
        .omits("no package");
    registry
        .repo
        .sh("cp modules/net/large.bin ~/large.bin; rm -rf .git modules shared")
        .succeeded();

    for cli in ["tofu", "terraform"] {
        let root = registry.root(cli, cli);
        registry.call(&root, "net", "~> 1.0");
        root.sh("$TF init; $TF apply -auto-approve; cmp ~/large.bin .terraform/modules/it/modules/net/large.bin; ls -R .terraform")
            .succeeded()
            .says(WORDS)
            .says("the script 42")
            .says("long.txt")
            .omits("unrelated");
    }
    let unit = registry.root("tofu", "unit");
    let source = format!("\"tfr://{}?version=1.0.0\"", registry.address("net"));
    unit.write("terragrunt.hcl", &format!("terraform {{ source = {source} }}"));
    unit.sh("terragrunt apply -auto-approve --non-interactive --no-color")
        .succeeded()
        .says(WORDS)
        .says("the script 42");

    registry.repo.sh("octl store check; octl store backup ~/copy.db; PO_DATABASE_URL=~/copy.db octl store check").succeeded();
    let copy = rusqlite::Connection::open(registry.repo.home("copy.db")).unwrap();
    copy.execute("UPDATE package_chunks SET content = x'00' WHERE size = 5", []).unwrap();
    drop(copy);
    registry
        .repo
        .sh("PO_DATABASE_URL=~/copy.db octl store check")
        .failed("net 1.0.0: in its package, the content of shared/plain.txt");
}

#[test]
fn three_tools_install_without_git_on_sqlite() {
    installs_without_git(Backend::Sqlite);
}

#[test]
fn three_tools_install_without_git_on_postgres() {
    installs_without_git(Backend::Postgres);
}

#[test]
fn the_block_on_a_page_passes_init_and_validate() {
    let registry = Registry::on(Backend::Sqlite);
    let repo = &registry.repo;
    repo.write(
        "modules/net/README.md",
        "# Network\n\nIt **connects** things.<script>document.title = 'run'</script>",
    );
    repo.write("modules/net/modules/role/main.tf", "variable \"role\" { type = set(string) }");
    repo.write(
        "modules/net/main.tf",
        "variable \"zones\" {\n  type = map(object({\n    size = number\n  }))\n}\n\
         variable \"tier\" {\n  default = \"gold\"\n  description = \"How good\"\n}\n\
         variable \"key\" {\n  default = \"hunter2\"\n  sensitive = true\n}\n\
         terraform {\n  required_providers {\n    terraform = {\n      source = \"terraform.io/builtin/terraform\"\n      \
         configuration_aliases = [terraform.peer]\n    }\n  }\n}\n",
    );
    repo.sh(r#"git add .; git commit -qm more; git tag -f net/v1.0.0; git tag net/v1.1.0
        octl release net/v1.0.0 --create --promote --reason first; octl release net/v1.1.0
        octl create module-catalogue-entry --set id=fixed --set resource_type=terraform-module
        octl create module-version fixed --set-json '{"semantic_version": "1.0.0+build.5", "module_source": "inline",
          "module_source_code": "variable \"a\" {}\nvariable \"b\" {}", "module_inputs": {"a": [1], "b": "${context.env_id}"},
          "module_params": {}, "provider_mapping": {}, "dependencies": {}, "coprovisioned": []}'
        octl promote fixed --reason first --yes"#).succeeded();

    let plain = Server::start(repo, &[]);
    let root = registry.root("tofu", "copy");
    let mut reader = repo.clone();
    plain.admit(&mut reader, "reader", "--permission '*'");
    let browser = Browser::start();
    let copy_from = |server: &Server, page: &str, expected: &str| {
        browser.open(&format!("{}/modules/{page}", server.url));
        let block = browser.evaluate("document.querySelector('#call pre').textContent");
        assert!(block.as_str().unwrap().contains(expected), "{block}");
        root.write("main.tf", block.as_str().unwrap());
        root.sh("for cli in tofu terraform; do rm -rf .terraform*; $cli init; $cli validate; done")
            .succeeded();
    };
    browser.open(&plain.url).fill("Token", &reader.variable("PO_AUTH_TOKEN")).press("Sign in");
    copy_from(&plain, "net/versions/1.0.0", "git::https://example.com");
    browser.shows("only over HTTPS").shows("It connects things.").omits("hunter2");
    assert_ne!(browser.evaluate("document.title"), "run");
    browser.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)");
    browser.shows("\"gold\"").shows("How good").shows("(sensitive)").shows("size = number");
    browser
        .open(&format!("{}/modules/fixed/versions/1.0.0+build.5", plain.url))
        .shows("only the registry could deliver it");

    copy_from(&registry.server, "net/versions/1.0.0", &registry.address("net"));
    copy_from(&registry.server, "net/versions/1.0.0?submodule=modules/role", "any//modules/role");
    copy_from(&registry.server, "net/versions/1.1.0", "git::https://example.com");
    copy_from(&registry.server, "fixed/versions/1.0.0+build.5", "var.b");
}

#[test]
fn a_path_prefix_and_build_metadata_do_not_get_in_the_way() {
    let registry = Registry::on(Backend::Sqlite);
    registry.release("1.2.3+build.5", "--promote");
    let server = Server::start(&registry.repo, &[]);
    let root = registry.root("tofu", "prefixed");
    let proxy = crate::support::proxy::with_prefix(&server.url, "/behind");
    root.write(".tfrc", &format!(
        "host \"modules.example\" {{ services = {{ \"modules.v1\" = \"{proxy}/behind/registry/v1/modules/\" }} }}\n\
         credentials \"modules.example\" {{ token = \"{}\" }}", root.variable("PO_AUTH_TOKEN")));
    root.write(
        "main.tf",
        "module \"it\" {\n source = \"modules.example/default/net/any\"\n version = \"1.2.3\"\n}",
    );
    root.sh("tofu init; grep -r number .terraform/modules/it").succeeded().says("1.2.3+build.5");

    root.write(
        "terragrunt.hcl",
        &format!("terraform {{ source = \"tfr://{}?version=1.2.3\" }}", registry.address("net")),
    );
    root.remove("main.tf");
    root.sh("rm .tfrc; touch .tfrc; terragrunt apply -auto-approve --non-interactive --no-color")
        .succeeded()
        .says("1.2.3+build.5");
}
