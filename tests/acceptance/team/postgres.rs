//! `database_url` means what it means to `psql`, and works through PgBouncer.

use std::os::unix::process::CommandExt;
use std::process::Stdio;

use crate::provider::live_release;
use crate::support::postgres::{self, NOBODY, PASSWORD};
use crate::support::{Output, Sandbox, Server, Workspace};

/// The port and the name of a new database.
fn new_database() -> [String; 2] {
    let url: url::Url = postgres::new_database().parse().unwrap();
    [url.port().unwrap().to_string(), url.path()[1..].to_owned()]
}

#[test]
fn octl_connects_exactly_where_psql_does() {
    let (s, [port, name]) = (Sandbox::new(), new_database());
    s.write("right.crt", &std::fs::read_to_string(postgres::certificate()).unwrap());
    s.write("wrong.crt", &postgres::certificate_pair().0);
    s.write("passwords", &format!("# A comment\nlocalhost:1:*:*:no\n*:{port}:*:octl:{PASSWORD}\n"));
    s.sh("cp passwords open; chmod 600 passwords; mkdir -p other/.postgresql; cp wrong.crt other/.postgresql/root.crt").succeeded();
    let cases = [
        (true, "", "$BY_NAME?sslmode=disable"),
        (true, "", "$BY_NAME?sslmode=allow"),
        (true, "", "$BY_NAME?sslmode=require"),
        (true, "", "$BY_NAME?sslmode=require&sslrootcert=right.crt"),
        (false, "", "$BY_NAME?sslmode=require&sslrootcert=wrong.crt"),
        (true, "", "$BY_NAME?sslmode=prefer&sslrootcert=wrong.crt"),
        (false, "HOME=$PWD/other", "$BY_NAME?sslmode=require"),
        (true, "", "$BY_ADDRESS?sslmode=verify-ca&sslrootcert=right.crt"),
        (false, "", "$BY_ADDRESS?sslmode=verify-ca&sslrootcert=wrong.crt"),
        (false, "", "$BY_NAME?sslmode=verify-ca&sslrootcert=missing.crt"),
        (true, "", "$BY_NAME?sslmode=verify-full&sslrootcert=right.crt"),
        (false, "", "$BY_ADDRESS?sslmode=verify-full&sslrootcert=right.crt"),
        (false, "SSL_CERT_FILE=right.crt", "$BY_NAME?sslmode=verify-full&sslrootcert=wrong.crt"),
        (false, "PGSSLMODE=verify-ca PGSSLROOTCERT=wrong.crt", "$BY_NAME"),
        (false, "SSL_CERT_FILE=right.crt", "$BY_NAME?sslmode=verify-ca"),
        (
            true,
            "",
            "$BY_NAME?gssencmode=disable&sslsni=1&sslcompression=0&ssl_min_protocol_version=TLSv1.2",
        ),
        (false, "", "$BY_NAME?gssencmode=require"),
        (false, "", "$BY_NAME?sslmode=sure"),
        (false, "", "$BY_NAME?sslmod=require"),
        (true, "", "$BY_NAME?channel_binding=require&connect_timeout=10"),
        (true, "", "$BY_NAME?target_session_attrs=read-write"),
        (false, "", "$BY_NAME?target_session_attrs=read-only"),
        (true, "", "postgresql://octl:$SECRET@/$NAME?host=$SOCKETS&port=$PORT"),
        (true, "", "postgresql://octl:$SECRET@127.0.0.1:1,localhost:$PORT/$NAME"),
        (true, "", "host=localhost port = $PORT dbname='$NAME' user=octl password=$SECRET"),
        (true, "PGHOST=localhost PGPORT=$PORT PGUSER=octl PGPASSWORD=$SECRET", "dbname=$NAME"),
        (true, "PGPASSFILE=passwords", "postgres://octl@localhost:$PORT/$NAME"),
        (false, "PGPASSFILE=open", "postgres://octl@localhost:$PORT/$NAME"),
        (false, "", "host=localhost port=$PORT user=octl dbname= password=$SECRET"),
        (false, "", "postgres://octl:$SECRET/x@localhost:$PORT/$NAME"),
    ];
    let (psql, sockets) = (postgres::binaries().join("psql"), postgres::socket_dir());
    let names = format!(
        "PORT={port} NAME={name} SECRET={PASSWORD} SOCKETS={sockets:?}
         BY_NAME=postgres://octl:$SECRET@localhost:$PORT/$NAME BY_ADDRESS=postgres://octl:$SECRET@127.0.0.1:$PORT/$NAME"
    );
    for (connects, variables, address) in cases {
        let theirs =
            s.sh(&format!("{names}; {variables} {psql:?} -Xw -c 'SELECT 1' \"{address}\""));
        let ours = s.sh(&format!(
            "{names}; {variables} PO_DATABASE_URL=\"{address}\" octl -d get resource-types"
        ));
        let said = format!("{variables} {address}: {} / {}", theirs.text(), ours.text());
        assert_eq!([theirs.code == Some(0), ours.code == Some(0)], [connects; 2], "{said}");
        ours.omits(PASSWORD).omits("panicked");
    }
    // Only newer versions of psql know these.
    let ours = |query| {
        s.sh(&format!("{names}; SSL_CERT_FILE=right.crt PO_DATABASE_URL=\"$BY_NAME?{query}\" octl get projects"))
    };
    ours("sslnegotiation=postgres&sslcertmode=allow&sslrootcert=system").succeeded();
    ours("sslrootcert=system&sslmode=prefer").failed("needs sslmode=verify-full");
    ours("sslrootcert=system&sslmode=verify-ca").failed("needs sslmode=verify-full");
}

#[test]
fn a_variable_that_only_libpq_obeys_gets_a_warning() {
    let mut w = Workspace::new("tofu");
    w.set("PO_DATABASE_URL", postgres::new_database());
    w.sh("octl get projects").succeeded().omits("only libpq");
    w.sh("PGSSLCRL=revoked.pem octl get projects").succeeded().says("PGSSLCRL is set");
    w.sh("PGSERVICE=releases PO_DATABASE_URL='host=127.0.0.1 port=1' octl get projects")
        .failed("PGSERVICE is set");
    w.config(&["data \"po_projects\" \"all\" {}"]);
    w.sh("PGSERVICE=releases tofu plan").succeeded().says("A PostgreSQL setting is ignored");
}

#[test]
fn a_release_lives_behind_pgbouncer_in_transaction_mode() {
    let (mut w, [port, name]) = (Workspace::new("tofu"), new_database());
    let listen = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let dir = tempfile::tempdir().unwrap();
    let settings = format!(
        "[databases]\n* = host=127.0.0.1 port={port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {listen}\n\
         unix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\ndefault_pool_size = 2\n"
    );
    std::fs::write(dir.path().join("settings.ini"), settings).unwrap();
    std::fs::write(dir.path().join("users"), format!("\"octl\" \"{PASSWORD}\"\n")).unwrap();
    w.run("chmod", &["-R", "a+rX", dir.path().to_str().unwrap()]).succeeded();
    // It ends when its standard input closes, however this test ends.
    let mut keeper = w.command(
        "sh",
        &["-c", "PATH=$PATH:/usr/sbin; pgbouncer -q settings.ini & read -r _; kill $!"],
    );
    if Output::of(&mut w.command("id", &["-u"])).text() == "0" {
        keeper.uid(NOBODY).gid(NOBODY);
    }
    let mut keeper = keeper.current_dir(&dir).stdin(Stdio::piped()).spawn().unwrap();
    let is_up = (0..200).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(25));
        std::net::TcpStream::connect(("127.0.0.1", listen)).is_ok()
    });
    assert!(is_up, "PgBouncer did not start; `make test` fetches it");

    let url = format!("postgres://octl:{PASSWORD}@127.0.0.1:{listen}/{name}");
    w.set("PO_DATABASE_URL", &url);
    w.config(&[&live_release()]).apply();
    w.sh("for n in 1 2 3 4 5 6 7 8; do octl create project p$n & done; wait; octl get projects; octl store check")
        .succeeded()
        .omits("Error")
        .says("3 versions");
    // Two servers would mix up prepared statements on the two backends, and must see each change at once.
    let servers = [(); 2].map(|()| Server::start(&w, &[]));
    let mut users = [(); 2].map(|()| Sandbox::new());
    servers[0].admit(&mut users[0], "one", "--permission '*'");
    servers[1].admit(&mut users[1], "other", "--permission '*'");
    for round in 0..12 {
        users[round % 2].sh(&format!("octl create project round{round}")).succeeded();
        users[1 - round % 2].sh(&format!("octl get project round{round}; octl status")).succeeded();
    }
    drop(servers);
    w.set("PO_DATABASE_URL", url + "?options=-csearch_path%3Dother");
    w.sh("octl get projects").failed("ALTER ROLE");
    keeper.wait().unwrap();
}

#[test]
fn a_url_in_the_wrong_place_keeps_its_password() {
    let s = Sandbox::new();
    s.sh("octl create project shop").succeeded();
    for (command, refusal) in [
        ("store backup", "store copy --to"),
        ("store copy", "app:***@db"),
        ("verify --repo", "app:***@db"),
    ] {
        s.sh(&format!("octl {command} postgres://app:{PASSWORD}@db/x"))
            .failed(refusal)
            .omits(PASSWORD);
    }
    let logged =
        s.sh("octl serve --log-format json --listen nowhere").failed("cannot listen").stderr;
    assert_eq!(logged.parse::<serde_json::Value>().unwrap()["level"], "ERROR");
}
