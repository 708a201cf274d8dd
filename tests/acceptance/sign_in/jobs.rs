//! A job's identity, in place of a stored secret.

use super::Team;
use crate::support::Backend;
use crate::support::issuer::Issuer;

#[test]
fn a_job_gets_its_environments_pin_records_its_apply_and_can_do_nothing_else() {
    let issuer = Issuer::start();
    let team = Team::start(Backend::Sqlite, &issuer);
    let trust =
        format!("octl create trust live --issuer {} --audience {}", issuer.url, team.server.url);
    for (flags, refusal) in [
        ("--permission module.read", "--claim"),
        ("--claim aud=x --permission module.read", "everybody who can get a token"),
        ("--claim 'repository=acme/*' --permission module.read", "not empty or a pattern"),
        ("--claim a=1 a=2 --permission module.read", "make a trust for each"),
        ("--claim a=1 --permission deployment_write --module net", "--module cannot limit"),
        ("--claim a=1 --permission module.read --project '{a'", "in braces"),
        ("--claim a=1 --permission module.read --project shpo", "project shpo"),
    ] {
        team.operator.sh(&format!("{trust} {flags}")).failed(refusal);
    }
    team.operator
        .sh(&format!(
            "octl create project shop; octl create environment-type live
             for it in prod dev; do octl create environment shop $it --set env_type_id=live; done
             {trust} --claim repository_id=42 --project shop --environment '{{environment}}' \\
               --permission module.version.read deployment_write"
        ))
        .succeeded();
    team.operator
        .sh(&format!("{trust} --claim a=1 --permission '*' --project shop --environment prdo"))
        .failed("prdo");
    let job = |claims: &str| {
        let mut job = team.new_machine();
        job.set("PO_API_URL", &team.server.url);
        job.set("PO_ORG_ID", "default");
        job.write("../../estate.toml", "gate = \"protect\"");
        issuer.run_as_job(&mut job, &format!("actor=ada&run_id=7&repository=acme/live&{claims}"));
        job
    };

    let (prod, dev) =
        (job("repository_id=42&environment=prod"), job("repository_id=42&environment=dev"));
    let apply = "octl login; tofu init -upgrade -no-color; octl estate apply -- -auto-approve";
    prod.sh(apply).succeeded().says("Recorded for shop/prod: succeeded net@1.0.0");
    team.operator
        .sh("octl pin shop/prod net --reason freeze --yes; octl promote net --reason ready --yes")
        .succeeded();
    prod.sh(apply).succeeded().says("succeeded net@1.0.0");
    dev.sh("octl login; tofu init -no-color").succeeded().says("net/any 1.1.0");
    team.operator
        .sh("octl get events; octl get tokens")
        .says("ada (job 7 of acme/live) deployed shop/prod")
        .omits("login-");

    dev.sh("octl estate record").failed("outside shop/dev");
    for command in [
        "status",
        "rollback net --reason x --yes",
        "unpin shop/prod net --reason x --yes",
        "get module-deployments shop prod",
        "create project more",
        "estate scan --repository live",
    ] {
        prod.sh(&format!("octl {command}")).failed("lacks the permission");
    }
    job("repository_id=43&environment=prod")
        .sh("octl status")
        .failed("another value of repository_id");
    job("repository_id=42&environment=prod")
        .sh("ACTIONS_ID_TOKEN_REQUEST_TOKEN=x octl status")
        .failed("id-token: write");
    prod.sh("PO_OIDC_AUDIENCE=other octl status").failed("none is for its audience").omits("eyJ");

    let mut provider = crate::support::Workspace::new("tofu");
    provider.unset("PO_DATABASE_URL");
    for name in ["PO_API_URL", "PO_ORG_ID", "SSL_CERT_FILE"] {
        provider.set(name, prod.variable(name));
    }
    issuer.run_as_job(&mut provider, "repository_id=42&environment=dev&actor=bob&run_id=8");
    provider
        .config(&[r#"resource "platform-orchestrator_deployment" "it" {
                           project_id     = "shop"
                           environment_id = "dev"
                         }"#])
        .apply();
    team.operator.sh("octl get events").says("bob (job 8) deployed shop/dev");
}
