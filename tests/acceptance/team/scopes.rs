//! Tokens that are limited to a project, an environment or some modules.

use serde_json::json;

use crate::octl::with_net;
use crate::support::Server;

#[test]
fn a_token_for_some_modules_is_not_told_to_make_one_for_all() {
    let operator = with_net();
    let (server, mut owner) = (Server::start(&operator, &[]), operator.clone());
    server.admit(&mut owner, "owner", "--permission '*' --module 'dns*'");
    owner
        .sh("octl update module-version net 1.0.0 --action promote --expected-version 1 --reason Mine")
        .failed("limited to the modules dns*")
        .omits("octl create token");
}

#[test]
fn a_scoped_token_changes_and_learns_nothing_elsewhere() {
    let operator = with_net();
    let deploy = r#"--set status=succeeded --set 'modules=[{"module_id": "net", "module_version_id": "1.0.0"}]'"#;
    operator.sh("octl create environment-type live; octl create project mine; octl create project secret").succeeded();
    let [mine, secret] = ["mine", "secret"].map(|project| {
        let script = format!("octl create environment {project} prod --set env_type_id=live -o json; octl create module-deployment {project} prod {deploy} >&2");
        operator.sh(&script).succeeded().json()["uuid"].clone()
    });
    let module = operator.sh("octl get module-catalogue-entry net -o json").json()["uuid"].clone();
    let body = |environments| {
        format!(
            "--set-json '{}'",
            json!({"action": "pin", "module_uuid": module, "environment_uuids": environments})
        )
    };
    let preview = |environments| {
        format!("octl get module-version-pin-bulk-preview -o json {}", body(environments))
    };
    let server = Server::start(&operator, &[]);
    let (mut team, mut runner) = (operator.clone(), operator.clone());
    server.admit(&mut team, "team", "--permission '*' --project mine");
    server.admit(
        &mut runner,
        "runner",
        "--permission module.version.read deployment_write --project mine --environment prod",
    );

    let nowhere = json!("ffffffff-ffff-4fff-bfff-ffffffffffff");
    let seen = team.sh(&preview(json!([mine, secret, nowhere]))).succeeded().omits("secret").json();
    let mut forbidden = seen["items"][1].clone();
    forbidden["environment_uuid"] = nowhere;
    assert_eq!((&seen["items"][0]["eligible"], &forbidden), (&json!(true), &seen["items"][2]));
    let of_unknown_module = preview(json!([mine]))
        .replace(module.as_str().unwrap(), "ffffffff-ffff-4fff-bfff-ffffffffffff");
    assert_eq!(team.sh(&of_unknown_module).succeeded().json()["eligible"], false);
    let run = |environments: serde_json::Value, fingerprint: &serde_json::Value| {
        format!(
            "octl create module-version-pin-bulk {} --set reason=all --set preview_fingerprint={fingerprint} --idempotency-key one-key-only",
            body(environments)
        )
    };
    let fingerprint = |environments| team.sh(&preview(environments)).json()["fingerprint"].clone();
    team.sh(&run(json!([mine, secret]), &fingerprint(json!([mine, secret]))))
        .failed("HTTP 409, ineligible")
        .omits("secret");
    assert_eq!(operator.sh("octl get module-version-pins").text(), "");

    for pair in
        [["environment secret prod", "environment secret none"], ["project secret", "project none"]]
    {
        let [existing, absent] =
            pair.map(|name| team.sh(&format!("octl get {name}")).failed("outside mine").text());
        assert_eq!(existing, absent);
    }
    team.sh("octl get module-version-usage net 1.0.0").failed("HTTP 403");
    team.sh("octl create environment mine dev --set env_type_id=live").succeeded();
    runner.sh(&format!("octl create module-deployment mine prod {deploy}")).succeeded();
    runner
        .sh("octl get project mine")
        .failed("Try: octl create token NAME --project mine --environment prod --permission module.version.read,deployment_write,");
    runner
        .sh(&format!("octl create module-deployment mine dev {deploy}"))
        .failed("outside mine/prod");
    runner
        .sh("octl get module-resolution mine prod net@1.0.0")
        .failed("needs the permission module.version.use-proposed");

    // A replay needs the rights that the first run had.
    let everywhere = run(
        json!([mine, secret]),
        &operator.sh(&preview(json!([mine, secret]))).json()["fingerprint"],
    );
    operator.sh(&format!("{everywhere}; {everywhere}; octl store check")).succeeded();
    team.sh(&everywhere).failed("HTTP 403").omits("secret");

    operator.sh("octl update module-version net 1.0.0 --action mark-defective --expected-version 1 --reason Bad").succeeded();
    let version =
        operator.sh("octl get module-version net 1.0.0 -o json").json()["version"]["uuid"].clone();
    let third = operator.sh(&format!("octl create environment mine third --set env_type_id=live -o json; octl create module-deployment mine third {deploy} >&2")).json()["uuid"].clone();
    let confirm = format!(" --set 'confirm_defective_version_uuids=[{version}]'");
    let reviewed = operator.sh(&(preview(json!([third])) + &confirm)).succeeded().json();
    let pin_defective =
        run(json!([third]), &reviewed["fingerprint"]).replace("one-key", "another-key") + &confirm;
    operator.sh(&pin_defective).succeeded();
    server.admit(&mut runner, "pinner", "--permission module.version.pin");
    runner.sh(&pin_defective).failed("module.version.pin-defective (HTTP 403");
}
