//! The guide to a team's server, with our issuer in the place of every other.

use super::address_to_open;
use crate::guides::{free_port, script};
use crate::support::browser::Browser;
use crate::support::issuer::{CLIENT_SECRET, Issuer};
use crate::support::{Sandbox, guide_file, postgres};

#[test]
fn from_nothing_to_a_teams_server() {
    let (issuer, mut operator) = (Issuer::start(), Sandbox::new());
    let host = format!("127.0.0.1:{}", free_port());
    crate::registry::certify(&operator);
    operator.sh(crate::octl::NET).succeeded();
    operator.unset("TF_CLI_CONFIG_FILE");
    for (name, value) in [
        ("POSTGRES_URL", &*postgres::new_database()),
        ("HOST", &host),
        ("LISTEN", &host),
        ("ISSUER", &issuer.url),
        ("CLIENT_SECRET", CLIENT_SECRET),
        ("SSL_CERT_FILE", operator.home("server.crt").to_str().unwrap()),
    ] {
        operator.set(name, value);
    }

    // The jobs' own commands. Their checkouts and installs are ours.
    let steps = |file: &str, prefix: &str| -> String {
        let text = guide_file("team", file);
        let steps = text.lines().filter_map(|line| line.trim().strip_prefix(prefix));
        steps
            .filter(|it| it.starts_with("octl") || it.starts_with("tofu"))
            .map(|it| format!("{it}\n"))
            .collect()
    };
    let job_token = format!("{}/job-token?environment=prod", issuer.url);
    let jobs = format!(
        r#"git init -q; actionlint; mkdir -p live/shop/prod; cd live/shop/prod; echo 'locals {{}}' >main.tf; touch ../../estate.toml
        unset PO_DATABASE_URL; export PO_API_URL=https://$HOST PO_ORG_ID=default
        (export HOME=$PWD/github ACTIONS_ID_TOKEN_REQUEST_TOKEN=of-the-runner
         export ACTIONS_ID_TOKEN_REQUEST_URL='{job_token}&repository_id=123456&actor=ada&run_id=1'
         {})
        (export HOME=$PWD/gitlab PO_OIDC_TOKEN=$(curl -fsS -H 'Authorization: Bearer of-the-runner' \
           "{job_token}&project_id=4711&ref_protected=true&user_login=bob&job_id=2&audience=$PO_API_URL" | jq -r .value)
         {})
        octl get events"#,
        steps(".github/workflows/apply.yml", "- run: "),
        steps(".gitlab-ci.yml", "- "),
    );
    let guide = script("team")
        .replace("https://token.actions.githubusercontent.com", &issuer.url)
        .replace("https://gitlab.com", &issuer.url)
        .replace("octl login \"$HOST\"", "timeout 90 octl login \"$HOST\" 2>login.log");
    let all = format!("trap 'jobs -p | xargs -r kill 2>/dev/null || :' EXIT\n{guide}\n{jobs}");
    operator.write("login.log", "");
    let browser = Browser::start();
    let output = std::thread::scope(|scope| {
        let followed = scope.spawn(|| operator.sh(&all).succeeded());
        browser.open(&address_to_open(&operator, "login.log")).press("Sign in with your account");
        browser.fill("Account", "ada").press("Continue").press("Allow");
        followed.join().unwrap()
    });
    output
        .says("1.0.0 managed proposed")
        .says("Consistent: 1 modules")
        .says("ada (job 1) deployed shop/prod")
        .says("bob (job 2) deployed shop/prod");
}
