//! On call: seeing, rolling back, and everybody being told.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde_json::Value;

use crate::support::{Backend, Sandbox, Server, in_project, proxy};

/// What a receiver got: the id, the timestamp, the signature and the body.
type Delivery = [String; 4];

/// `answer` gives the status for each delivery, by its number.
fn receiver(
    answer: impl Fn(usize) -> u16 + Send + Sync + 'static,
) -> (String, mpsc::Receiver<Delivery>) {
    let ((send, deliveries), count) = (mpsc::channel(), std::sync::atomic::AtomicUsize::new(0));
    let url = proxy::start("", move |request| {
        let header = |name| request.header(name).unwrap_or_default().to_owned();
        let body = String::from_utf8(request.body.clone()).unwrap();
        send.send([
            header("webhook-id"),
            header("webhook-timestamp"),
            header("webhook-signature"),
            body,
        ])
        .ok()?;
        Some(proxy::Response {
            status: answer(count.fetch_add(1, Ordering::SeqCst)),
            headers: "Location: /moved\r\n",
            body: String::new(),
        })
    });
    (url, deliveries)
}

fn next(deliveries: &mpsc::Receiver<Delivery>) -> Delivery {
    deliveries.recv_timeout(Duration::from_secs(90)).expect("a delivery")
}

fn catalogue(backend: Backend) -> Sandbox {
    let mut operator = Sandbox::new();
    _ = backend.attach(&mut operator);
    operator.run(in_project("examples/console/populate").to_str().unwrap(), &[]).succeeded();
    operator
}

fn an_incident_takes_three_commands(backend: Backend) {
    let operator = catalogue(backend);
    operator.sh("octl promote network --reason 'Three zones' --yes").succeeded();
    let ((pager, pages), (chat, messages), (dead, _attempts)) =
        (receiver(|_| 200), receiver(|_| 200), receiver(|_| 302));
    let secret = operator
        .sh(&format!(
            "octl create webhook dead --url {dead}/hunter2 >&2
         octl create webhook chat --url {chat} --event version.defective --format slack >&2
         octl create webhook pager --url {pager} --event version.defective -o json | jq -r .secret"
        ))
        .succeeded()
        .stdout;
    let (server, mut on_call) = (Server::start(&operator, &[]), operator.clone());
    server.admit(&mut on_call, "on-call", "--permission '*'");

    let is_over = Arc::new(AtomicBool::new(false));
    let reader = std::thread::spawn({
        let (reader, is_over) = (operator.clone(), Arc::clone(&is_over));
        move || {
            let read = || {
                reader
                    .run("octl", &["get", "module-catalogue-entry", "network", "-o", "json"])
                    .json()
            };
            std::iter::repeat_with(read)
                .take_while(|_| !is_over.load(Ordering::SeqCst))
                .all(|it| it["current_default_version_uuid"].is_string())
        }
    });
    on_call
        .sh("octl status network")
        .says("1.3.0 (Default) runs in checkout/dev")
        .says("To go back to 1.2.1");
    on_call
        .sh("octl rollback network --defective --reason 'Leaks <!channel> & routes'")
        .failed("Give --yes");
    on_call
        .sh("octl rollback network --defective --reason 'Leaks <!channel> & routes' --yes")
        .succeeded()
        .says("network 1.2.1 is the Default again, and 1.3.0 is Defective.");
    on_call
        .sh("octl get adoption network --version 1.3.0")
        .says("checkout/dev dev network 1.3.0 defective")
        .says("(any) - unknown");
    is_over.store(true, Ordering::SeqCst);
    assert!(reader.join().unwrap(), "a reader saw no Default");

    let [id, timestamp, signature, body] = next(&pages);
    let event = &body.parse::<Value>().unwrap()["data"];
    assert_eq!(
        [&event["semantic_version"], &event["affected_environments"][0]],
        ["1.3.0", "checkout/dev"]
    );
    // Checked as a receiver would, with a tool that is not ours.
    operator.write("signed", &format!("{id}.{timestamp}.{body}"));
    let key = format!(
        "$(echo {} | base64 -d | od -An -v -tx1 | tr -d ' \\n')",
        secret.trim().trim_start_matches("whsec_")
    );
    let expected = operator
        .sh(&format!("openssl dgst -sha256 -mac HMAC -macopt hexkey:{key} -binary signed | base64"))
        .succeeded()
        .text();
    assert_eq!(signature, format!("v1,{expected}"));
    assert!(next(&messages)[3].contains("It then ran in checkout/dev, and perhaps in 2 whose state was unknown. Reason: Leaks &lt;!channel&gt; &amp; routes"));
    operator
        .sh("until octl get webhooks | grep -q 302; do sleep 0.1; done; octl get webhooks -o json")
        .says("redirects are not followed")
        .omits("hunter2")
        .omits("whsec_");
    assert!(!server.log().contains("hunter2"));
    on_call
        .sh("octl rollback network --reason again --yes")
        .failed("has no version to roll back to");
}

#[test]
fn an_incident_on_sqlite() {
    an_incident_takes_three_commands(Backend::Sqlite);
}

#[test]
fn an_incident_on_postgres() {
    an_incident_takes_three_commands(Backend::Postgres);
}

#[test]
fn deliveries_outlive_failures_and_a_killed_server() {
    let mut operator = Sandbox::new();
    _ = Backend::Postgres.attach(&mut operator);
    // The third attempt fails, and the sixth hangs until its server is gone.
    let (url, deliveries) = receiver(|attempt| {
        std::thread::sleep(Duration::from_secs(if attempt == 5 { 5 } else { 0 }));
        if attempt == 2 { 500 } else { 200 }
    });
    operator.sh(&format!("octl create webhook all --url {url}; for n in $(seq 8); do octl create token t$n --permission module.read; done")).succeeded();
    let name = || {
        next(&deliveries)[3].parse::<Value>().unwrap()["data"]["token_name"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let killed = Server::start(&operator, &[]);
    assert_eq!([(); 6].map(|()| name()), ["t1", "t2", "t3", "t3", "t4", "t5"]);
    drop(killed);
    let _both = [(); 2].map(|()| Server::start(&operator, &[]));
    assert_eq!([(); 4].map(|()| name()), ["t5", "t6", "t7", "t8"]);
    operator.sh("octl delete token t1").succeeded();
    assert_eq!(name(), "t1", "no event came twice");
}

#[test]
fn tokens_expire_and_rotate() {
    let operator = Sandbox::new();
    let (server, mut ci) = (Server::start(&operator, &[]), operator.clone());
    server.admit(&mut ci, "ci", "--permission module.read --expires 90d");
    let read = |user: &Sandbox| user.sh("octl get module-catalogue");
    read(&ci).succeeded();
    operator
        .sh("until octl get tokens -o json | jq -e '.[0].last_used_at'; do sleep 0.1; done")
        .succeeded();

    let rotate = |flags: &str| {
        let mut user = ci.clone();
        user.set(
            "PO_AUTH_TOKEN",
            operator
                .sh(&format!("octl update token ci --rotate {flags} -o table"))
                .succeeded()
                .stdout
                .trim(),
        );
        user
    };
    let second = rotate("--overlap 1h");
    for user in [&ci, &second] {
        read(user).succeeded();
    }
    let third = rotate("");
    read(&ci).failed("the token is not valid");
    read(&second).failed("was rotated");
    operator.sh("octl update token ci --expires 1s; sleep 1; octl create token other --permission '*' --expires 3mo").failed("like 90d");
    read(&third).failed("the token ci expired at");
    operator.sh("octl update token ci --rotate").failed("Give it a new lifetime");
    operator
        .sh("octl update token ci --expires 1h; octl get events --since 1h")
        .says("rotated the token ci")
        .omits("octl_");
    read(&third).succeeded();
}

#[test]
fn names_work_in_place_of_uuids() {
    let operator = catalogue(Backend::Sqlite);
    operator.sh("octl create module-version-pin --set-yaml '{project_uuid: checkout, environment_uuid: staging, module_uuid: network,
                   version_uuid: 1.2.1, reason: test}'
                 octl create module-version-pin-note checkout/staging/network --note later
                 octl get module-version-pins --environment-uuid checkout/staging --module-uuid network").succeeded().says("Version Module");
    operator.sh("octl get module-version-pin-bulk-preview --set-yaml '{action: unpin, module_uuid: network, environment_uuids: [checkout/staging]}'").says("Eligible: true").says("Problem Version Module").says("1.2.1 network");
    operator
        .sh("octl pin identity/staging network --reason x --yes")
        .failed("give --confirm-defective");
    operator
        .sh("octl pin search/staging network --reason x --yes")
        .failed("what it runs is unknown");
    for said in ["is no longer pinned", "has no pin for network"] {
        operator
            .sh("octl unpin checkout/staging network --reason over --yes")
            .succeeded()
            .says(said);
    }
    operator
        .sh("octl status; octl get module-catalogue")
        .says("network 1.2.1 1.3.0 - 7 Default, 1 Proposed, 2 Deprecated, 1 Defective 2")
        .says("ResourceVersion Default");
    // `script` lends it a terminal.
    let asked = |answer: &str| {
        operator.sh(&format!(
            "echo {answer} | script -qec 'octl deprecate network 1.3.0 --reason old' /dev/null"
        ))
    };
    asked("n").failed("nothing was changed");
    asked("y").succeeded().says("network 1.3.0 is now Deprecated.");
}

#[test]
fn a_token_of_one_environment_pins_by_name() {
    let operator = catalogue(Backend::Sqlite);
    let (server, mut team) = (Server::start(&operator, &[]), operator.clone());
    server.admit(&mut team, "team", "--permission '*' --project identity --environment staging");
    team.sh("octl pin identity/staging network --confirm-defective --reason x --yes
             octl get module-resolution identity staging network --confirm-defective 1.2.0
             octl unpin identity/staging network --reason x --yes")
        .succeeded()
        .says("is no longer pinned to network 1.2.0");
    operator.sh("octl promote cluster 2.3.0 --reason again --yes").failed("octl rollback cluster");
}
