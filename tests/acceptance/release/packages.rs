//! What gets a package, and what is read from one.

use super::*;

fn has_package(repo: &Sandbox, number: &str) -> bool {
    let shown = repo.sh(&format!("octl get module-version net {number} -o json")).json();
    shown["version"]["package_id"].is_string()
}

#[test]
fn a_comparison_says_what_the_check_says_without_a_clone() {
    let repo = repository(&Sandbox::new(), "net");
    let child = |constraint: &str| {
        format!(
            "terraform {{\nrequired_providers {{\naws = {{ version = \"{constraint}\" }}\n}}\n}}\n"
        )
    };
    let first = "variable \"zone\" {\n type = string\n default = \"a\"\n}\nvariable \"port\" { default = 80 }\nmodule \"child\" { source = \"./child\" }";
    repo.write("modules/net/main.tf", first);
    repo.write("modules/net/child/main.tf", &child(">= 4.0"));
    repo.write("modules/net/modules/role/main.tf", "output \"name\" { value = 1 }\n");
    repo.sh("git add .; git commit -qm one; git tag -f net/v1.0.0; octl release net/v1.0.0 --create --promote --reason first").succeeded();

    let second = first
        .replace("string\n default = \"a\"", "list(string)\n default = [\"a\"]")
        .replace("{ default = 80 }", "{\ntype = number\ndefault = 443\n}");
    repo.write("modules/net/main.tf", &second);
    repo.write("modules/net/child/main.tf", &child(">= 5.0"));
    repo.write(
        "modules/net/modules/role/main.tf",
        "output \"name\" { value = 1 }\nvariable \"trust\" {}\n",
    );
    // A new repository, so the clone lacks the commit of 1.0.0.
    repo.sh(
        "url=$(git config remote.origin.url); rm -rf .git; git init -q; git remote add origin $url
             git add .; git commit -qm two; git tag net/v1.0.1; git tag net/v2.0.0",
    )
    .succeeded();
    repo.sh("octl release net/v1.0.1")
        .failed("modules/role/main.tf:2: major: modules/role: variable trust is newly required")
        .says("a local child now needs provider hashicorp/aws >=5.0");
    let released = repo.sh("octl release net/v2.0.0 -o json").succeeded().json();
    assert!(released["changes"].to_string().contains("type-declared"));

    repo.sh("rm -rf .git").succeeded();
    let compared = repo.sh("octl get module-version-comparison net 1.0.0 2.0.0 -o json").json();
    assert_eq!(compared["changes"], released["changes"]);
    repo.sh("octl get module-version-comparison net 1.0.0 2.0.0")
        .says("Breaks callers: variable zone has a narrower type")
        .says("variable port: default - 80 + 443")
        .says("- string + list(string)");
    repo.sh("octl promote net --reason ready --yes")
        .succeeded()
        .says("variable zone has a narrower type");
}

#[test]
fn what_cannot_be_packed_is_released_with_the_reason() {
    let repo = released();
    for (index, (setup, why)) in [
        (
            "git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),modules/net/sub",
            "modules/net/sub is a git submodule",
        ),
        (
            "echo 'version https://git-lfs.github.com/spec/v1' >modules/net/big; git add .",
            "modules/net/big is kept in Git LFS",
        ),
        (
            "ln -s /etc/passwd modules/net/out; git add .",
            "modules/net/out leads out of the repository",
        ),
        ("ln -s .. modules/net/child/up; git add .", "leads back to itself"),
        (
            "mkdir modules/net/many; (cd modules/net/many; seq 5000 | xargs touch); git add .",
            "more than 5000 files",
        ),
        ("head -c 105000000 /dev/zero >modules/net/big; git add .", "at most 100 MiB"),
    ]
    .into_iter()
    .enumerate()
    {
        let number = format!("1.0.{}", index + 1);
        repo.sh(&format!(
            "git reset -q --hard net/v1.0.0; {setup}; git commit -qm odd; git tag net/v{number}
             octl release net/v{number} --promote --reason next"
        ))
        .succeeded()
        .says("gets no package")
        .says(why);
        assert!(!has_package(&repo, &number));
    }
}

#[test]
fn older_versions_get_their_packages_from_verify() {
    let repo = released();
    tag(&repo, "net/v1.0.1", "one", "two");
    repo.sh("octl release net/v1.0.1").succeeded();
    let store = rusqlite::Connection::open(repo.variable("PO_DATABASE_URL")).unwrap();
    store.execute_batch("UPDATE versions SET package_id = NULL; DELETE FROM packages; DELETE FROM package_chunks").unwrap();

    repo.sh("octl verify").succeeded().omits("package");
    assert!(!has_package(&repo, "1.0.0"));
    repo.sh("octl verify --upload").succeeded().says("1.0.0 ok; its package was uploaded");
    assert!(has_package(&repo, "1.0.0") && has_package(&repo, "1.0.1"));
    repo.sh("octl verify --upload; octl store check").succeeded().omits("uploaded");
    repo.sh("octl get events").says("added the package of net 1.0.1");
}
