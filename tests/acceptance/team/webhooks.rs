//! Webhooks beside crowds, stops and endpoints that want less.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::support::postgres::ModuleLock;
use crate::support::{Backend, Sandbox, Server, load, proxy};

/// Answers each delivery alike, after `pause`. Gives when each came, and its body.
fn endpoint(
    status: u16,
    headers: &'static str,
    pause: Duration,
) -> (String, mpsc::Receiver<(Instant, String)>) {
    let (send, deliveries) = mpsc::channel();
    let url = proxy::start("", move |request| {
        send.send((Instant::now(), String::from_utf8(request.body.clone()).unwrap())).ok()?;
        std::thread::sleep(pause);
        Some(proxy::Response { status, headers, body: String::new() })
    });
    (url, deliveries)
}

fn next(deliveries: &mpsc::Receiver<(Instant, String)>) -> (Instant, String) {
    deliveries.recv_timeout(Duration::from_secs(60)).expect("a delivery")
}

#[test]
fn an_endpoint_can_ask_for_less() {
    let operator = Sandbox::new();
    let (gone, to_gone) = endpoint(410, "", Duration::ZERO);
    let (busy, to_busy) = endpoint(429, "Retry-After: 4\r\n", Duration::ZERO);
    let (chat, to_chat) = endpoint(200, "", Duration::ZERO);
    operator.sh(crate::octl::NET).succeeded();
    operator
        .sh(&format!(
            "octl create webhook gone --url {gone}; octl create webhook busy --url {busy}
             octl create webhook idle --url {gone} --event pin; octl create webhook chat --url {chat} --format slack
             octl promote net --reason $'See https://example.com or www.example.com \\e[2J \\u202e' --yes"
        ))
        .succeeded();
    let _server = Server::start(&operator, &[]);
    let [(first, _), (second, _)] = [next(&to_busy), next(&to_busy)];
    assert!(second - first >= Duration::from_secs(4));
    assert_eq!(to_gone.try_iter().count(), 1);
    operator.sh("octl get webhooks").says("disabled").says("410 Gone, so it is disabled");
    let cursor = |name| {
        operator
            .sh(&format!(
                "octl get webhooks -o json | jq '.[] | select(.name == \"{name}\").cursor'"
            ))
            .text()
    };
    assert_eq!(cursor("idle"), cursor("chat"));

    let message: serde_json::Value = next(&to_chat).1.parse().unwrap();
    let text = message["text"].as_str().unwrap();
    assert!(
        text.contains("example.com")
            && !text.contains("://")
            && !text.contains("www.")
            && text.is_ascii(),
        "{text}"
    );
    assert!(!text.contains('\u{1b}') && message["blocks"][0]["text"]["type"] == "plain_text");
}

#[test]
fn a_backlog_passes_a_full_queue_and_is_handed_over_at_a_stop() {
    let mut operator = Sandbox::new();
    _ = Backend::Postgres.attach(&mut operator);
    operator.sh(crate::octl::NET).succeeded();
    let (mut server, mut user) =
        (Server::start(&operator, &["--pool-size", "2"]), operator.clone());
    server.admit(&mut user, "crowd", "--permission '*'");
    // The one connection for writes waits for this lock.
    let lock = ModuleLock::take(&operator.variable("PO_DATABASE_URL"), "net");
    let crowd = load::Crowd::start(&user, 5, |client, round| {
        (round == 0).then(|| load::launch("net", &format!("0.0.{client}")))
    });
    let (url, deliveries) = endpoint(200, "", Duration::from_millis(300));
    operator.sh(&format!("octl create webhook all --url {url} --event token; for n in $(seq 20); do octl create token t$n --permission module.read; done")).succeeded();
    next(&deliveries);
    drop(lock);
    crowd.stop();

    operator.run("kill", &[&server.process.id().to_string()]).succeeded();
    assert!(server.process.wait().unwrap().success());
    let now = jiff::Timestamp::now().as_microsecond();
    let claimed = crate::support::postgres::run(
        &operator.variable("PO_DATABASE_URL"),
        &format!("SELECT count(*) FROM webhooks WHERE busy_until > {now}"),
    );
    assert_eq!(claimed.trim(), "0");
    let rest = 19 - deliveries.try_iter().count();
    let _next_server = Server::start(&operator, &[]);
    let last = (0..rest).map(|_| next(&deliveries).1).collect::<Vec<_>>().pop();
    assert!(last.is_none_or(|it| it.contains("\"t20\"")), "an event came twice");
}
