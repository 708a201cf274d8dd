use std::io::{Read, Write};
use std::net::TcpStream;

use crate::octl::{PROMOTE, with_net};
use crate::provider::*;
use crate::support::{Backend, Sandbox, Server, Workspace, postgres};

under_both_clis!(a_release_lives_on_every_backend);

fn a_release_lives_on_every_backend(w: Workspace) {
    for backend in Backend::ALL {
        let mut w = Workspace::new(w.cli);
        let _server = backend.attach(&mut w);
        let candidate = version(
            "next",
            "po_module_version_lifecycle_transaction.promote.versions[0].module_id",
            "2.0.0-rc.1",
            "supersede_reason = \"next\"",
        );
        w.config(&[&live_release(), &candidate]).apply().omits("may fail");
        w.edit(&status("default", "first"), &status("deprecated", "first")).apply();
        w.edit("2.0.0-rc.1", "2.0.0-rc.2")
            .edit(&status("deprecated", "first"), &status("default", "roll back"))
            .apply()
            .says("from 1.1.0 to 1.0.0");

        let receipts = || ["stable", "promote"].map(|name| w.attribute(name, "id"));
        let before = (receipts(), w.sh(HISTORY).succeeded().text());
        assert_eq!(
            before.1,
            "2.0.0-rc.2 proposed 1 2.0.0-rc.1 deprecated 2 1.1.0 deprecated 3 1.1.0-rc.1 deprecated 2 1.0.0 default 4"
        );
        w.remove("terraform.tfstate");
        w.apply();
        assert_eq!((receipts(), w.sh(HISTORY).text()), before, "{backend:?}");
        w.tf("destroy -auto-approve").succeeded().says("it was there before");
        w.sh("octl get module-catalogue-entry net").says("active");
    }
}

pub const HISTORY: &str = "octl get module-versions net --include-deprecated -o json | jq -r '.[].version | .semantic_version, .lifecycle_status, .resource_version'";

#[test]
fn tokens_are_hashed_scoped_and_revocable() {
    let operator = with_net();
    let (server, mut user) = (Server::start(&operator, &[]), operator.clone());
    server.admit(&mut user, "ci", "--permission module.read --permission module.version.promote");
    let secret = user.variable("PO_AUTH_TOKEN");

    user.sh(&format!("octl get module-catalogue; {PROMOTE}")).succeeded();
    user.sh("octl get module-version-history net 1.0.0")
        .failed("ci lacks the permission module.version.read (HTTP 403");
    user.sh("octl --org other get module-catalogue").failed("belongs to organisation default");
    user.sh("octl get tokens").failed("works on a database directly");
    let actor = operator.sh("octl get tokens -o json").omits(&secret).json()[0]["actor"]
        .as_str()
        .unwrap()
        .to_owned();
    operator.sh("octl get module-version-history net 1.0.0").says(&format!("go ci ({actor})"));
    operator.sh(&format!("grep -l {} store.db*", &secret[5..])).exited(1);
    operator.sh("octl create token ci --permission '*'").failed("already exists");
    operator
        .sh("octl create token x --permission module.raed")
        .failed("did you mean \"module.read\"?");

    operator.sh("octl delete token ci").succeeded();
    user.sh("octl -d get module-catalogue").failed("the token is not valid").omits(&secret);
    assert!(server.log().contains("status=403") && !server.log().contains(&secret));
}

#[test]
fn a_refusal_never_drops_state() {
    let mut w = Workspace::new("tofu");
    w.config(&[&module("net")]).apply();
    let server = Server::start(&w, &[]);
    server.admit(&mut w, "narrow", "--permission resource_type_read");
    w.tf("apply -refresh-only -auto-approve").failed("Permission denied");
    assert_eq!(w.attribute("net", "id"), "net");

    // A publisher needs no rights on the catalogue, though the plan would like to read it.
    server.admit(
        &mut w,
        "publisher",
        "--permission module.version.read,module.version.publish,module.version.promote",
    );
    w.colleague("publisher")
        .config(&[&version("v1", "\"net\"", "1.0.0", &status("default", "go"))])
        .apply();
}

#[test]
fn https_is_verified_against_system_and_custom_roots() {
    let operator = with_net();
    let (certificate, key) = postgres::certificate_pair();
    operator.write("server.crt", &certificate);
    operator.write("server.key", &key);
    operator
        .sh("octl serve --tls-cert server.key --tls-key server.crt")
        .failed("Give a PEM certificate chain");
    let (server, mut user) = (
        Server::start(&operator, &["--tls-cert", "server.crt", "--tls-key", "server.key"]),
        operator.clone(),
    );
    server.admit(&mut user, "ci", "--permission '*'");
    user.set("PO_API_URL", server.url.replace("127.0.0.1", "localhost"));
    user.sh("octl get rt any").failed("UnknownIssuer").says("set ca_file");
    user.sh("PO_CA_FILE=server.crt octl get rt any; SSL_CERT_FILE=server.crt octl get rt any")
        .succeeded();
}

#[test]
fn postgres_is_reached_over_verified_tls_and_keeps_its_password() {
    let (mut s, url) = (Sandbox::new(), postgres::new_database());
    let mut connect = |url: String| {
        s.set("PO_DATABASE_URL", url);
        s.sh("octl -d get resource-types").omits(postgres::PASSWORD)
    };
    connect(format!("{url}?sslmode=verify-full")).failed("UnknownIssuer");
    connect(format!("{url}?sslmode=verify-full&sslrootcert={}", postgres::certificate().display()))
        .succeeded();
    connect(url.replace('@', "x@")).failed("password authentication failed");
    connect(format!("{url}x")).failed("does not exist");
}

#[test]
fn a_request_under_way_survives_sigterm() {
    let operator = Sandbox::new();
    let (mut server, mut user) = (Server::start(&operator, &[]), operator.clone());
    server.admit(&mut user, "ci", "--permission '*'");
    let (body, token) = (r#"{"id": "late", "output_schema": {}}"#, user.variable("PO_AUTH_TOKEN"));
    let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    let head = format!(
        "Host: x\r\nAuthorization: Bearer {token}\r\nExpect: 100-continue\r\nContent-Length: {}",
        body.len()
    );
    write!(stream, "POST /orgs/default/resource-types HTTP/1.1\r\n{head}\r\n\r\n").unwrap();
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

    operator.sh(&format!("kill {}", server.process.id())).succeeded();
    while !server.log().contains("stopping") {
        assert!(server.process.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    stream.write_all(body.as_bytes()).unwrap();
    assert!(std::io::read_to_string(stream).unwrap().starts_with("HTTP/1.1 201"));
    assert!(server.process.wait().unwrap().success());
}
