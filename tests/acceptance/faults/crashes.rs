//! Processes that die at any moment.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::ledger::Ledger;
use super::{on_database, on_postgres, rounds};
use crate::provider::{live_release, module};
use crate::support::postgres::Cluster;
use crate::support::{Output, Sandbox, Server, Workspace};

/// Aims kills at the later part of a command's life, where it writes, however fast the machine is.
struct Killer {
    rng: fastrand::Rng,
    lifetime: Duration,
    kills: usize,
}

impl Killer {
    fn new(seed: u64, lifetime: Duration) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), lifetime, kills: 0 }
    }

    /// Whether the command succeeded before the kill reached it and its children.
    fn outlived_by(&mut self, mut command: Command) -> bool {
        let child = command.process_group(0).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = child.spawn().unwrap();
        thread::sleep(self.lifetime.mul_f64(0.4 + self.rng.f64()));
        child.kill().unwrap();
        let mut rest = Command::new("bash");
        Output::of(rest.args(["-c", &format!("kill -KILL -- -{}", child.id())]));
        let output = child.wait_with_output().unwrap();
        let killed = output.status.signal().is_some();
        self.kills += usize::from(killed);
        self.lifetime = self.lifetime.mul_f64(if killed { 1.05 } else { 0.9 });
        if !killed {
            Output::from(output).succeeded();
        }
        !killed
    }
}

fn writers_are_killed(operator: &Sandbox) {
    let kill_writers = |seed: u64| {
        let (mut kills, mut in_doubt) = (0, 0);
        // A check reads the whole ledger, so a long run goes through many short ones.
        for round in 0..rounds(1, 100) {
            let mut ledger = Ledger::open(operator, &format!("writer{seed}-{round}"));
            let started = Instant::now();
            ledger.attempt().succeeded();
            let mut killer = Killer::new(seed + 2 * round as u64, started.elapsed());
            while killer.kills < rounds(10, 25) {
                if killer.outlived_by(ledger.pending()) {
                    ledger.acknowledge();
                } else {
                    in_doubt += usize::from(ledger.is_in_doubt());
                }
            }
            ledger.settle(operator);
            kills += killer.kills;
        }
        println!("{kills} writers killed, {in_doubt} with their command committed");
    };
    thread::scope(|scope| {
        [0, 1].map(|seed| scope.spawn(move || kill_writers(seed))).map(|it| it.join().unwrap())
    });
}

#[test]
fn writers_are_killed_on_sqlite() {
    writers_are_killed(&Sandbox::new());
}

#[test]
fn writers_are_killed_on_postgres() {
    writers_are_killed(&on_postgres());
}

const BACKFILL: &str = r#"
resource "po_module_version" "old" {
  count             = 15
  module_id         = po_module_catalogue_entry.dns.id
  semantic_version  = "1.0.${count.index}"
  definition        = jsonencode(local.definition)
  lifecycle_status  = "deprecated"
  transition_reason = "backfill"
}"#;

/// Each round builds everything anew, in an organisation of its own, and is killed until it is done.
fn applies_are_killed(cli: &'static str, operator: &Sandbox) {
    let mut w = Workspace::within(cli, operator.enter("main"));
    w.config(&[&live_release(), &module("dns"), BACKFILL]);
    let started = Instant::now();
    w.tf("apply -auto-approve").succeeded();
    let (mut killer, mut organisations) = (Killer::new(1, started.elapsed().mul_f64(0.7)), 1);
    while killer.kills < rounds(2, 50) {
        w.sh("rm -f terraform.tfstate*").succeeded();
        w.set("PO_ORG_ID", format!("round{organisations}"));
        organisations += 1;
        for _ in 0..2 {
            killer.outlived_by(w.tf_command("apply -auto-approve"));
            // The CLIs rewrite local state in place, so a kill can cut it short. That loses it.
            w.sh("jq -e .version terraform.tfstate || rm -f terraform.tfstate").succeeded();
        }
        w.apply();
    }
    let [modules, versions, events] = [2, 18, 37].map(|each| each * organisations);
    w.sh("octl store check")
        .says(&format!("Consistent: {modules} modules, {versions} versions, {events} events."));
    println!("{} applies killed", killer.kills);
}

#[test]
fn applies_are_killed_on_sqlite() {
    applies_are_killed("tofu", &Sandbox::new());
}

#[test]
fn applies_are_killed_on_postgres() {
    applies_are_killed("terraform", &on_postgres());
}

#[test]
fn postgres_crashes_under_load() {
    let mut cluster = Cluster::start_in(&std::env::temp_dir());
    let operator = on_database(cluster.new_database());
    let (server, mut remote) = (Server::start(&operator, &[]), operator.clone());
    server.admit(&mut remote, "ci", "--permission '*'");
    let mut ledgers = [Ledger::open(&operator, "direct"), Ledger::open(&remote, "remote")];

    let (mut rng, over) = (fastrand::Rng::with_seed(1), AtomicBool::new(false));
    thread::scope(|scope| {
        for ledger in &mut ledgers {
            scope.spawn(|| {
                while !over.load(Ordering::Relaxed) {
                    ledger.attempt();
                }
            });
        }
        let crashes = scope.spawn(|| {
            for _ in 0..rounds(2, 25) {
                thread::sleep(Duration::from_millis(rng.u64(200..1000)));
                cluster.crash();
            }
        });
        let outcome = crashes.join();
        over.store(true, Ordering::Relaxed);
        outcome.unwrap();
    });
    for ledger in &mut ledgers {
        ledger.settle(&operator);
        println!("{} commands across {} crashes", ledger.stored(), rounds(2, 25));
    }
}
