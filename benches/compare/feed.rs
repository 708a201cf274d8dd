//! Whether a page of the feed stays quick as the feed grows.

use crate::engine::Served;
use crate::measure::{Scoreboard, medians, seconds};

pub fn run(board: &mut Scoreboard) {
    let sqlite = [10_000, 1_000_000].map(|count| {
        let served = Served::new();
        served.add_module("net");
        served.release("net", 0);
        // Copies of the last event, spread over 50 modules and a second apart.
        served.run_sql(&format!(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})
             INSERT INTO feed (org, topic, module_id, reached_at, record)
             SELECT org, topic, 'm' || (i % 50), reached_at + i * 1000000, record
             FROM n, (SELECT * FROM feed WHERE topic = 'version' LIMIT 1)"
        ));
        (served, count)
    });
    let postgres = sqlite.each_ref().map(|(served, count)| (served.on_postgres(), *count));
    for (backend, stores) in [("SQLite", sqlite), ("PostgreSQL", postgres)] {
        for query in ["latest=true", "after=MIDDLE", "after=MIDDLE&module=m7", "since=LATER"] {
            let [small, large] = medians(201, &stores, |(served, count)| {
                let later = jiff::Timestamp::now() + jiff::SignedDuration::from_secs(count / 2);
                let query = query
                    .replace("MIDDLE", &(count / 2).to_string())
                    .replace("LATER", &later.to_string());
                1e3 * seconds(|| served.get(&format!("/events?per_page=50&{query}")))
            });
            board.at_most(&format!("{backend}, {query}: {small:.2} ms at 10,000 events, {large:.2} ms at 1,000,000; ratio"), large / small, 1.5);
        }
    }
}
