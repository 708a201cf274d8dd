use std::collections::HashMap;
use std::sync::atomic::{AtomicU16, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::serving::HISTORY;
use crate::octl::{NET, PROMOTE};
use crate::provider::*;
use crate::support::proxy::{self, Request, Response};
use crate::support::{Backend, Sandbox, Server, Workspace};

under_both_clis!(
    lost_answers_run_nothing_twice,
    a_page_from_a_gateway_never_drops_state,
    an_upstream_server_will_do
);

/// Puts a server behind `handler`, and the sandbox in front of it.
fn through(
    sandbox: &mut Sandbox,
    handler: impl Fn(Request) -> Option<Response> + Send + Sync + 'static,
) -> Server {
    let server = Backend::Http.attach(sandbox).unwrap();
    sandbox.set("PO_API_URL", proxy::start(&server.url, handler));
    server
}

fn page(status: u16, headers: &'static str) -> Option<Response> {
    Some(Response { status, headers, body: format!("<html><h1>{status}</h1></html>") })
}

/// Every change is throttled, then loses its answer, then is answered by a failing gateway.
fn hostile_network() -> impl Fn(Request) -> Option<Response> + Send + Sync {
    let attempts = Mutex::new(HashMap::<String, u32>::new());
    move |request| {
        if request.method == "GET" {
            return Some(request.forward());
        }
        let name = format!(
            "{} {} {:?}",
            request.method,
            request.target,
            request.header("idempotency-key")
        );
        let attempt =
            *attempts.lock().unwrap().entry(name).and_modify(|count| *count += 1).or_default();
        match attempt % 4 {
            0 => page(429, "Retry-After: 0\r\n"),
            1 => Some(request.forward()).filter(|_| false),
            2 => Some(request.forward()).and(page(502, "")),
            _ => Some(request.forward()),
        }
    }
}

fn lost_answers_run_nothing_twice(mut w: Workspace) {
    let _server = through(&mut w, hostile_network());
    w.config(&[&live_release()]).apply();
    assert_eq!(w.ledger("net"), "1.0.0 deprecated@3, 1.1.0-rc.1 deprecated@2, 1.1.0 default@2");
    w.edit("net_type.id", "net_type.id\ndescription = \"edited\"").apply();
    assert_eq!((w.attribute("net", "resource_version"), w.event_count()), (json!(4), 7));
}

#[test]
fn octl_rides_out_lost_answers() {
    let mut s = Sandbox::new();
    let _server = through(&mut s, hostile_network());
    s.sh(&format!("{NET}{PROMOTE}; octl create provider aws main --set source=a/b --set version_constraint=1; octl delete provider aws main")).succeeded();
    assert_eq!(s.sh(HISTORY).text(), "1.0.0 default 2");
}

fn a_page_from_a_gateway_never_drops_state(mut w: Workspace) {
    let fault = Arc::new(AtomicU16::new(0));
    let current = Arc::clone(&fault);
    let _server = through(&mut w, move |request| match current.load(Ordering::Relaxed) {
        0 => Some(request.forward()),
        1 => Some(Response {
            status: 404,
            headers: "",
            body: json!({"error": "Not Found", "message": "no route"}).to_string(),
        }),
        429 => page(429, "Retry-After: 3600\r\n"),
        status => page(status, "Location: /login\r\n"),
    });
    w.config(&[&released()]).apply();
    let before = w.tf("state list").stdout;
    for status in [404, 1, 302, 200, 429, 502] {
        fault.store(status, Ordering::Relaxed);
        w.tf("apply -auto-approve").failed("Backend unavailable");
        assert_eq!(w.tf("state list").stdout, before, "{status}");
    }
    fault.store(0, Ordering::Relaxed);
    w.plan_is_empty();
}

/// Our server dressed as upstream's: none of our routes or fields, some of its own, tiny pages.
fn as_upstream(mut request: Request) -> Option<Response> {
    fn disguise(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(disguise),
            Value::Object(fields) => {
                fields.retain(|key, _| {
                    !["details", "actor_name", "published_by_name"].contains(&key.as_str())
                });
                fields.values_mut().for_each(disguise);
                if fields.contains_key("created_at") {
                    fields.insert("added_later".into(), json!({"x": 1}));
                    fields.get_mut("coprovisioned").map(Value::take);
                }
            }
            _ => {}
        }
    }
    if request.target.ends_with("/store") || request.target.ends_with("/supersessions") {
        return Some(Response {
            status: 404,
            headers: "",
            body: json!({"message": "Not Found"}).to_string(),
        });
    }
    request.target += if request.target.contains('?') { "&per_page=1" } else { "?per_page=1" };
    let mut response = request.forward();
    if let Ok(mut body) = serde_json::from_str(&response.body) {
        disguise(&mut body);
        response.body = body.to_string();
    }
    Some(response)
}

fn an_upstream_server_will_do(mut w: Workspace) {
    let _server = through(&mut w, as_upstream);
    w.config(&[&live_release()]).apply();
    w.config(&[
        &live_release(),
        &version("next", "\"net\"", "2.0.0-rc.1", "supersede_reason = \"next\""),
    ])
    .apply();
    w.edit("2.0.0-rc.1", "2.0.0-rc.2").apply();
    assert!(w.sh(HISTORY).text().ends_with(
        "2.0.0-rc.1 deprecated 2 1.1.0 default 2 1.1.0-rc.1 deprecated 2 1.0.0 deprecated 3"
    ));
    w.remove("terraform.tfstate");
    w.apply();

    // Whether it would replay cannot be known here, so a passed revision only warns.
    let stale = transaction("t", &[&step("deprecate", "net", "\"1.1.0\"", "1")]);
    w.colleague("stale")
        .config(&[&stale])
        .tf("apply -auto-approve")
        .failed("Warning: The apply may fail")
        .says("Creating...");
    w.tf("destroy -auto-approve").succeeded().says("Removed from state only");

    let together = each_version(&[("1.0.0", "deprecated"), ("1.1.0", "default")], "");
    w.config(&[&module("net").replace("\"net\"\n", "\"fresh\"\n"), &together])
        .tf("plan")
        .says("Order matters for module fresh")
        .says("lowest first");
    w.config(&[&releases("", &[])]).plan_fails("does not offer module_releases");
    let provider = "resource \"po_provider\" \"aws\" {\nprovider_type = \"aws\"\nid = \"main\"\nsource = \"a/b\"\nversion_constraint = \"1\"\n}";
    w.config(&[provider]).apply();
    w.edit("a/b", "c/d").plan_fails("aws.main");
}

#[test]
fn http_proxy_is_honoured() {
    let mut s = Sandbox::new();
    let server = Backend::Http.attach(&mut s).unwrap();
    s.set(
        "HTTP_PROXY",
        proxy::start(&server.url, |request| {
            page(407, "").filter(|_| request.target.starts_with("http://"))
        }),
    );
    s.sh("octl get resource-types").failed("407");
    s.sh("NO_PROXY=127.0.0.1 octl get resource-types").succeeded();
}

#[test]
fn an_older_server_is_not_used() {
    let mut s = Sandbox::new();
    let _server = through(&mut s, |request| {
        let mut response = request.forward();
        if let Ok(Value::Object(mut body)) = serde_json::from_str(&response.body) {
            body.remove("api_revision");
            response.body = Value::Object(body).to_string();
        }
        Some(response)
    });
    s.sh("octl create project shop").failed("the server is older").says("upgrade it");
}
