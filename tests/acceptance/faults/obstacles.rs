//! A store that cannot be written for a while.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use super::ledger::Ledger;
use super::{on_database, on_postgres};
use crate::provider::{NET, module, version};
use crate::support::postgres::{self, Cluster, NOBODY};
use crate::support::{Sandbox, Server, Workspace};

/// The same sandbox, where `octl` is the given shell command with the real one's path as `$octl`.
fn wrapped(sandbox: &Sandbox, command: &str) -> Sandbox {
    let mut wrapped = sandbox.clone();
    let real = env!("CARGO_BIN_EXE_octl");
    // Written by another process: one of ours that forked meanwhile would keep it open for writing.
    let script = format!("#!/bin/bash\noctl={real:?}\n{command} \"$@\"");
    sandbox
        .run("bash", &["-c", r#"mkdir -p bin; echo "$0" >bin/octl; chmod +x bin/octl"#, &script])
        .succeeded();
    wrapped.set("PATH", format!("{}:{}", sandbox.home("bin").display(), sandbox.variable("PATH")));
    wrapped
}

/// Needs no privileges, unlike a full disk, and fails the same writes.
#[test]
fn a_sqlite_file_cannot_grow() {
    let operator = Sandbox::new();
    let mut ledger = Ledger::open(&operator, "net");
    let kilobytes = operator.home("store.db").metadata().unwrap().len() / 1024;
    ledger.user =
        wrapped(&operator, &format!("trap '' XFSZ; ulimit -f {kilobytes}; exec \"$octl\""));
    ledger.until_refused().says("Check that its disk has space");
    ledger.user = operator.clone();
    ledger.settle(&operator);
}

/// A directory on the small file system that `make soak` mounts.
fn small_disk() -> PathBuf {
    std::env::var_os("SMALL_DISK").expect("`make soak` sets SMALL_DISK").into()
}

#[test]
#[ignore = "needs a file system of its own, which `make soak` mounts"]
fn the_disk_fills_up() {
    let mut cluster = Cluster::start_in(&small_disk());
    let ballast = small_disk().join("ballast");
    for url in [small_disk().join("store.db").display().to_string(), cluster.new_database()] {
        let operator = on_database(&url);
        let mut ledger = Ledger::open(&operator, "net");
        for spare in [0, 10_000, 40_000, 100_000, 300_000, 1_500_000, 4_000_000] {
            let mut file = fs::File::create(&ballast).unwrap();
            while file.write_all(&[0; 4096]).is_ok() {}
            file.set_len(file.metadata().unwrap().len() - spare).unwrap();
            drop(file);
            println!("{}", ledger.until_refused().stderr.lines().next().unwrap());
            fs::remove_file(&ballast).unwrap();
            // PostgreSQL stops altogether if it is its log that cannot be written.
            cluster.crash();
            ledger.settle(&operator);
        }
    }
}

#[test]
fn a_sqlite_file_is_read_only() {
    let mut operator = Sandbox::new();
    let mut ledger = Ledger::open(&operator, "net");
    if operator.dir.metadata().unwrap().uid() == 0 {
        // Permissions do not bind root. Others may be unable to reach the checkout.
        operator.sh(&format!("cp \"$(command -v octl)\" real; chown -R {NOBODY} .")).succeeded();
        let command =
            format!("exec setpriv --reuid {NOBODY} --regid {NOBODY} --clear-groups ./real");
        operator = wrapped(&operator, &command);
        ledger.user = operator.clone();
    }
    for path in ["store.db", ".", "store.db ."] {
        let before = fs::read(operator.home("store.db")).unwrap();
        operator.sh(&format!("chmod a-w {path}")).succeeded();
        ledger.attempt().failed("that you may write to it and to its directory");
        assert!(fs::read(operator.home("store.db")).unwrap() == before);
        operator.sh(&format!("chmod u+w {path}")).succeeded();
        ledger.settle(&operator);
    }
}

#[test]
fn a_postgres_database_is_read_only() {
    let operator = on_postgres();
    let (mut ledger, url) = (Ledger::open(&operator, "net"), operator.variable("PO_DATABASE_URL"));
    let set = |value| {
        let name = url.rsplit('/').next().unwrap();
        let sql = format!("ALTER DATABASE {name} SET default_transaction_read_only = {value}");
        postgres::run(&url, &format!("BEGIN READ WRITE; {sql}; COMMIT"));
    };
    set("on");
    ledger.attempt().failed("Check that the server is writable");
    assert!(!ledger.is_in_doubt());
    set("off");
    ledger.settle(&operator);
}

/// Runs `work` while another program holds the locks that every command on a module needs.
fn while_locked<T>(operator: &Sandbox, work: impl FnOnce() -> T) -> T {
    let url = operator.variable("PO_DATABASE_URL");
    if !url.starts_with("postgres:") {
        let holder = rusqlite::Connection::open(url).unwrap();
        holder.execute_batch("BEGIN IMMEDIATE").unwrap();
        return work();
    }
    let mut holder = postgres::client("psql", &url);
    let mut holder = holder.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(holder.stdin.as_ref().unwrap(), "BEGIN; SELECT slug FROM modules FOR UPDATE;")
        .unwrap();
    let mut lines = BufReader::new(holder.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("slug")));
    let outcome = work();
    holder.wait().unwrap();
    outcome
}

#[test]
fn a_lock_is_waited_for_and_stops_no_reader() {
    for operator in [Sandbox::new(), on_postgres()] {
        let mut ledger = Ledger::open(&operator, "net");
        let mut waiting = while_locked(&operator, || {
            let mut waiting = ledger.pending().stdout(Stdio::null()).spawn().unwrap();
            thread::sleep(Duration::from_millis(500));
            assert_eq!((ledger.stored(), waiting.try_wait().unwrap()), (0, None));
            waiting
        });
        assert!(waiting.wait().unwrap().success());
        ledger.acknowledge();
        ledger.settle(&operator);
    }
}

#[test]
#[ignore = "waits out the lock timeout; `make soak` runs it"]
fn a_lock_that_stays_fails_an_apply_which_then_converges() {
    for operator in [Sandbox::new(), on_postgres()] {
        let w = Workspace::within("tofu", operator.enter("main"));
        w.config(&[&module("net")]).apply();
        let many = version(
            "many",
            NET,
            "1.0.${count.index}",
            "count = 5\nlifecycle_status = \"deprecated\"\ntransition_reason = \"x\"",
        );
        w.config(&[&module("net"), &many]);
        while_locked(&operator, || w.tf("apply -auto-approve"))
            .failed("held its lock for 30 seconds");
        w.apply();
        w.sh("octl store check").says("Consistent: 1 modules, 5 versions, 10 events.");
    }
}

#[test]
#[ignore = "waits out the server's time limit; `make soak` runs it"]
fn a_request_that_stalls_is_given_up() {
    let mut user = Sandbox::new();
    let server = Server::start(&user, &[]);
    server.admit(&mut user, "ci", "--permission '*'");
    let head = format!("Host: x\r\nAuthorization: Bearer {}", user.variable("PO_AUTH_TOKEN"));
    let [mut slow, stalled] = [(); 2].map(|()| {
        let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
        write!(
            stream,
            "POST /orgs/default/projects HTTP/1.1\r\n{head}\r\nContent-Length: 12\r\n\r\n{{"
        )
        .unwrap();
        stream
    });
    thread::sleep(Duration::from_secs(25));
    write!(slow, r#""id":"app"}}"#).unwrap();
    let status = |stream| BufReader::new(stream).lines().next().unwrap().unwrap();
    assert_eq!(
        [slow, stalled].map(status),
        ["HTTP/1.1 201 Created", "HTTP/1.1 503 Service Unavailable"]
    );
}
