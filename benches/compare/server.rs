//! The server under many clients, and beside writers that wait.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::engine::Served;
use crate::measure::{Scoreboard, medians, seconds};
use crate::support::load::{Crowd, launch};
use crate::support::postgres::ModuleLock;

const MODULES: usize = 50;
/// For each client. The crowd has settled once all of them have published.
const WARM_UP: Duration = Duration::from_micros(2_500);
const SPELL: Duration = Duration::from_secs(6);

/// Successful requests a second, of which one in ten publishes. Only the steady middle counts: a
/// large crowd starts with seconds of reads alone, and ends with seconds of queued writes alone.
fn throughput(database: &str, served: &Served, clients: usize) -> f64 {
    let crowd = Crowd::start(&served.user, clients, move |client, round| {
        let module = format!("m{}", client % MODULES);
        Some(match (client + round) % 10 {
            0 => launch(&module, &format!("{clients}.{client}.{round}")),
            _ => (format!("/orgs/default/modules/{module}/state"), None),
        })
    });
    let warm_up = WARM_UP * clients as u32;
    let from = Instant::now() + warm_up;
    sleep(warm_up + SPELL);
    let mut replies = crowd.stop();
    let refused = replies.iter().filter(|reply| reply.status >= 300).count();
    replies.retain(|reply| (from..from + SPELL).contains(&reply.times.end) && reply.status < 300);
    let mut waits: Vec<_> =
        replies.iter().map(|reply| reply.times.end - reply.times.start).collect();
    waits.sort();
    let (rate, p99) = (waits.len() as f64 / SPELL.as_secs_f64(), waits[waits.len() * 99 / 100]);
    println!(
        "{database}, {clients} clients: {rate:.0} requests/s, p99 {p99:.0?}, {refused} refused, peak {:.0} MB",
        served.peak_megabytes()
    );
    rate
}

fn beside_waiting_writers(board: &mut Scoreboard, served: &Served) {
    let mut round = 0;
    let mut read_and_write = || {
        medians(101, &[false, true], |&writes| {
            round += 1;
            let (_, body) = launch("m1", &format!("9.0.{round}"));
            seconds(|| {
                if writes {
                    served.post("/modules/m1/launches", &body.unwrap())
                } else {
                    served.get("/modules/m1/state")
                }
            })
        })
    };
    let idle = read_and_write();
    let lock = ModuleLock::take(&served.operator.variable("PO_DATABASE_URL"), "m0");
    let waiting = Crowd::start(&served.user, 100, |client, round| {
        Some(launch("m0", &format!("9.{client}.{round}")))
    });
    sleep(Duration::from_secs(1));
    let busy = read_and_write();
    drop(lock);
    waiting.stop();
    for (what, (idle, busy)) in ["read", "write"].into_iter().zip(idle.into_iter().zip(busy)) {
        let what = format!(
            "PostgreSQL, a {what} beside 100 waiting writers: {:.2} ms, idle {:.2} ms",
            busy * 1e3,
            idle * 1e3
        );
        board.at_most(&what, busy / idle, 3.0);
    }
}

fn with_modules() -> Served {
    let served = Served::new();
    for module in 0..MODULES {
        served.post(
            "/module-catalogue",
            &json!({"id": format!("m{module}"), "resource_type": "any"}),
        );
    }
    served
}

/// Lists a second, by 8 clients, of a module with 30 releases.
fn listing_rate(served: &Served) -> f64 {
    let list = |_, _| Some(("/registry/v1/modules/default/m0/any/versions".into(), None));
    let crowd = Crowd::start(&served.user, 8, list);
    sleep(SPELL / 2);
    let replies = crowd.stop();
    assert!(replies.iter().all(|it| it.status == 200));
    replies.len() as f64 / (SPELL / 2).as_secs_f64()
}

pub fn registry(board: &mut Scoreboard) {
    let sqlite = with_modules();
    (0..30).for_each(|patch| sqlite.release("m0", patch));
    let postgres = sqlite.on_postgres();
    let [sqlite, postgres] = medians(3, &[sqlite, postgres], listing_rate);
    board.at_least(
        &format!("versions listed a second: SQLite {sqlite:.0}, PostgreSQL {postgres:.0}; ratio"),
        postgres / sqlite,
        0.35,
    );
}

pub fn run(board: &mut Scoreboard) {
    let on_postgres = || with_modules().on_postgres();
    beside_waiting_writers(board, &on_postgres());
    let databases = [("SQLite", with_modules as fn() -> Served), ("PostgreSQL", on_postgres)];
    let [sqlite, postgres] = databases.map(|(database, start)| {
        // Each on a new store, or the later crowds would write to a larger one.
        let [few, some, many] =
            medians(3, &[50, 500, 2_000], |&clients| throughput(database, &start(), clients));
        println!("{database}, medians: {few:.0}, {some:.0} and {many:.0} requests/s");
        board.at_least(
            &format!("{database}, throughput at 2,000 clients in % of that at 50"),
            100.0 * many / few,
            80.0,
        );
        few
    });
    board.at_least("the mixed load of 50 clients, PostgreSQL / SQLite", postgres / sqlite, 0.4);
}
