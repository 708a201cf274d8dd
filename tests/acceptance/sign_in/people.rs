//! The console, `tofu login`, `terraform login` and `octl login`.

use super::{Team, address_to_open};
use crate::support::browser::Browser;
use crate::support::issuer::Issuer;
use crate::support::{Backend, Sandbox};

/// Runs `command`, and lets `in_browser` see to the address that it prints.
fn log_in(machine: &Sandbox, command: &str, in_browser: impl FnOnce(&str)) {
    // With no PATH, no other browser opens.
    let script = format!(
        "mkdir -p ~/.terraform.d; set -- {command}; program=$(command -v $1); shift
         echo yes | timeout 90 env PATH= $program \"$@\" >login.log 2>&1"
    );
    machine.write("login.log", "");
    std::thread::scope(|scope| {
        let login = scope.spawn(|| machine.sh(&script));
        in_browser(&address_to_open(machine, "login.log"));
        assert_eq!(login.join().unwrap().code, Some(0), "{}", machine.read("login.log"));
    });
}

fn sign_in<'a>(browser: &'a Browser, account: &str) -> &'a Browser {
    browser.press("Sign in with your account").fill("Account", account).press("Continue")
}

#[test]
fn a_person_signs_in_once_for_the_console_and_every_cli() {
    let issuer = Issuer::start();
    let team = Team::start(Backend::Postgres, &issuer);
    let (url, from) = (&team.server.url, format!("--issuer {} --audience octl", issuer.url));
    team.operator
        .sh(&format!(
            "octl create trust readers {from} --claim groups=engineering --permission module.read module.version.read
             octl create trust owners {from} --claim groups=platform --permission '*' --module 'n*'"
        ))
        .succeeded();

    let stranger = Browser::start();
    sign_in(stranger.open(url), "eve").shows("no trust accepts eve@example.com").shows("groups");
    stranger.open(url).shows("Sign in with your account");
    stranger
        .open(&format!("{url}/sign-in/callback?code=a&state=b"))
        .shows("was not started in this browser");

    let browser = Browser::start();
    browser
        .open(&format!("{url}/modules/net/versions/1.1.0/actions/promote"))
        .screenshot("sign-in-issuer");
    sign_in(&browser, "ada").shows("ada@example.com in default");
    browser.fill("Reason", "Reviewed").press("Promote");

    for cli in ["tofu", "terraform"] {
        let machine = team.new_machine();
        machine.sh(&format!("{cli} init")).exited(1);
        log_in(&machine, &format!("{cli} login -no-color {}", team.host()), |address| {
            browser.open(address).shows("asks to act as ada@example.com").screenshot("consent");
            browser.press("Allow");
        });
        machine.sh(&format!("{cli} init -no-color")).succeeded().says("net/any 1.1.0 for it");
    }

    let machine = team.new_machine();
    log_in(&machine, &format!("octl login {}", team.host()), |address| {
        _ = browser.open(address).press("Allow")
    });
    machine
        .sh("octl rollback net --reason Slow --yes; tofu init -no-color")
        .succeeded()
        .says("net/any 1.0.0");
    machine
        .sh("octl create module-catalogue-entry --set id=dns --set resource_type=terraform-module")
        .failed("limited to the modules n*");
    team.operator
        .sh("octl get events; octl get tokens")
        .says("ada@example.com promoted net 1.1.0")
        .says("ada@example.com rolled back net from 1.1.0 to 1.0.0")
        .says("tester created the trust owners")
        .says("login-ada@example.com-");
    browser
        .open(&format!("{url}/activity?kind=rollback&from=2020-01-01"))
        .shows("rolled back net")
        .omits("promoted");
    browser.screenshot("activity-rollbacks");
    browser.open(&format!("{url}/activity?kind=rollback&to=2020-01-01")).shows("No event matches");

    // What was fetched of it is used again for ten seconds.
    drop(issuer);
    std::thread::sleep(std::time::Duration::from_secs(10));
    stranger.open(url).press("Sign in with your account").shows("cannot be used");
    browser.open(url).shows("ada@example.com in default");

    browser.open(&format!("{url}/oauth/authorize?response_type=code&redirect_uri=http://localhost:1/&code_challenge_method=S256&code_challenge={}", "a".repeat(43)));
    browser.shows("cannot be used").omits("asks to act as");

    machine.sh("octl get events --kind token").failed("lacks the permission *");
    team.operator.sh("octl delete trust owners").succeeded();
    machine.sh("octl status; octl deprecate net --reason Old --yes").failed("lacks the permission");
    machine
        .sh("cp ~/.terraform.d/credentials.tfrc.json kept; octl logout; octl status")
        .failed("Run `octl login`");
    machine
        .sh("cp kept ~/.terraform.d/credentials.tfrc.json; octl status")
        .failed("the token is not valid");
    team.operator
        .sh("octl delete sign-ins ada@example.com; octl get tokens")
        .succeeded()
        .omits("login-");
    browser.open(url).shows("Sign in with your account");
    assert!(team.server.log().contains("no trust accepts eve@example.com"));
    assert!(!team.server.log().contains("eyJ") && !team.server.log().contains("octl_"));
}

#[test]
fn a_login_is_for_the_organisation_that_is_named_and_ends_in_all() {
    let issuer = Issuer::start();
    let team = Team::start(Backend::Sqlite, &issuer);
    for org in ["default", "second"] {
        team.operator
            .sh(&format!(
                "octl --org {org} create trust readers --issuer {} --audience octl \
                   --claim groups=engineering --permission module.read",
                issuer.url
            ))
            .succeeded();
    }
    let (machine, browser) = (team.new_machine(), Browser::start());
    sign_in(browser.open(&team.server.url), "ada").shows("ada@example.com in default");
    log_in(&machine, &format!("octl login --org second {}", team.host()), |address| {
        browser.open(address).shows("ada@example.com in second").press("Allow");
    });
    machine.sh("cat login.log; octl get module-catalogue").succeeded().says("organisation second");

    let ending = "octl delete sign-ins ada@example.com";
    team.operator.sh(&format!("PO_DATABASE_URL=typo.db {ending}")).failed("typo.db");
    assert!(!team.operator.dir.join("typo.db").exists());
    team.operator.sh(ending).succeeded();
    machine.sh("octl get module-catalogue").failed("the token is not valid");
}

#[test]
fn a_login_over_a_token_ends_with_that_token() {
    let team = Team::start(Backend::Sqlite, &Issuer::start());
    let (machine, browser) = (team.new_machine(), Browser::start());
    let token = team
        .operator
        .sh("octl create token laptop --permission module.version.read -o table")
        .stdout;
    // The CLIs send what is stored, even to find out how to log in.
    let stale = serde_json::json!({"credentials": {team.host(): {"token": "old"}, "other.example": {"token": "kept"}}});
    machine.enter(".terraform.d").write("credentials.tfrc.json", &stale.to_string());
    log_in(&machine, &format!("tofu login -no-color {}", team.host()), |address| {
        browser.open(address).fill("Token", token.trim()).press("Sign in").press("Allow");
    });
    machine.sh("tofu init").succeeded();
    machine.sh(&format!("CI=true octl login {}", team.host())).failed("id-token: write");
    log_in(&machine, &format!("octl login {}", team.host()), |address| {
        _ = browser.open(address).press("Allow")
    });
    assert_eq!(team.operator.sh("octl get tokens").stdout.matches("login-laptop").count(), 1);
    team.operator.sh("octl update token laptop --rotate").succeeded();
    machine.sh("tofu init -upgrade").failed("401");
    machine
        .sh(&format!("octl logout {}; cat ~/.terraform.d/*.json", team.host()))
        .says("kept")
        .omits("octl_");
}
