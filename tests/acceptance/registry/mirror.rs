//! Versions whose source is another registry, which here is a second `octl serve`.

use super::Registry;
use super::packages::{WORDS, write_module_that_reaches_out};
use crate::support::{Backend, Sandbox, Workspace};

under_both_clis!(a_mirrored_version_outlives_its_registry);

#[test]
fn an_import_takes_the_versions_in_use_and_the_latest() {
    let other = Registry::on(Backend::Sqlite);
    ["1.0.0", "1.1.0", "1.2.0", "2.0.0"]
        .iter()
        .for_each(|it| other.release(it, "--promote --allow-breaking"));
    let (mut reader, mut live) = (other.repo.clone(), Sandbox::new().enter("live"));
    other.server.admit(&mut reader, "reader", "--permission module.version.read");
    live.set("SSL_CERT_FILE", other.repo.home("server.crt"));
    let call = |version| {
        format!(
            "module \"it\" {{\n  source = \"{}\"\n  version = \"{version}\"\n}}\n",
            other.address("net")
        )
    };
    live.write("exact/main.tf", &call("= 1.0.0"));
    live.write("range/main.tf", &call("~> 1.0"));

    live.sh("octl estate import").failed("answered 401");
    live.set("TF_TOKEN_127_0_0_1", reader.variable("PO_AUTH_TOKEN"));
    live.sh("octl estate import; octl estate import; octl estate scan --repository live; octl estate status")
        .succeeded()
        .says("net: versions published: 3")
        .says("New versions: 0")
        .says("net 1.2.0 behind 2.0.0 literal 1 range");
    live.sh("octl mark-defective net 1.0.0 --reason bad --yes")
        .says("range/main.tf:2 (by the range ~> 1.0)")
        .says("exact/main.tf:2");
    live.sh("octl estate sync").succeeded().says("it has the range ~> 1.0");
    assert_eq!(live.read("exact/main.tf"), call("= 2.0.0"));
}

fn a_mirrored_version_outlives_its_registry(mut w: Workspace) {
    // 1.0.0 has a package there, so its location is an archive. 1.0.1 has none, so it is in git.
    let other = Registry::on(Backend::Sqlite);
    write_module_that_reaches_out(&other.repo);
    other.repo.sh(r#"octl release net/v1.0.0 --create --promote --reason first
        octl create module-version net --set-json "$(jq -n --arg commit $(git rev-parse HEAD) --arg repo $PWD '{
          semantic_version: "1.0.1", module_source: "git::file://\($repo)//modules/net?ref=\($commit)", source_revision: $commit,
          module_inputs: {}, module_params: {}, provider_mapping: {}, dependencies: {}, coprovisioned: []}')"
        octl promote net --reason second --yes"#).succeeded();
    let mut reader = other.repo.clone();
    other.server.admit(
        &mut reader,
        "reader",
        "--permission module.version.read --registry-gate protect",
    );
    w.set("SSL_CERT_FILE", other.repo.home("server.crt"));

    let source = other.address("net");
    let entry = |number| {
        format!("\"{number}\" = {{ module_source = \"{source}\", source_revision = \"{number}\" }}")
    };
    let config = format!(
        "resource \"po_module_releases\" \"it\" {{\nmodule_id = \"copy\"\ndefault_version = \"1.0.0\"\n# settings\nversions = {{\n{}\n# more\n}}\n}}",
        entry("1.0.0")
    );
    w.config(&[&config]).apply();
    w.edit("# settings", "mirror = true")
        .edit("# more", &entry("1.0.1"))
        .edit("default_version = \"1.0.0\"", "default_version = \"1.0.1\"");
    w.tf("apply -auto-approve").failed("answered 401").says("Nothing was stored");
    let chunks = |w: &Workspace| {
        w.store()
            .query_row("SELECT count(*) FROM package_chunks", [], |row| row.get::<_, i64>(0))
            .unwrap()
    };
    assert_eq!((chunks(&w), w.ledger("copy")), (0, "1.0.0 default@2".into()));

    w.set("TF_TOKEN_127_0_0_1", reader.variable("PO_AUTH_TOKEN"));
    w.apply().says("Mirror the files of 1.0.0, 1.0.1.");
    assert!(!w.read("terraform.tfstate").contains("sibling"));
    drop(other);
    w.plan_is_empty();

    let stored = chunks(&w);
    w.edit("\"1.0.1\" =", &format!("{}\n\"1.0.1\" =", entry("1.1.0")));
    w.tf("apply -auto-approve").failed("cannot be reached");
    assert_eq!(
        (chunks(&w), w.ledger("copy")),
        (stored, "1.0.0 deprecated@3, 1.0.1 default@2".into())
    );

    let ours = Registry::over(Sandbox::clone(&w));
    let mut root = ours.root(w.cli, "prod");
    for number in ["1.0.0", "1.0.1"] {
        ours.server.admit(
            &mut root,
            &number.replace('.', "-"),
            "--permission module.version.read --registry-gate off",
        );
        root.write(
            ".tfrc",
            &format!(
                "credentials \"{}\" {{ token = \"{}\" }}",
                ours.server.url.trim_start_matches("https://"),
                root.variable("PO_AUTH_TOKEN")
            ),
        );
        ours.call(&root, "copy", number);
        root.sh("rm -rf .terraform terraform.tfstate; $TF init; $TF apply -auto-approve")
            .succeeded()
            .says(WORDS)
            .says("the script 42");
    }
}
