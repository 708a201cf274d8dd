//! Whether the console's pages stay quick as a module's history grows.

use crate::engine::Served;
use crate::measure::{Scoreboard, medians, seconds};

const PAGES: [(&str, &str); 5] = [
    ("modules", "/"),
    ("a module", "/modules/net"),
    ("a version", "/modules/net/versions/1.0.25"),
    ("a comparison", "/modules/net/compare?from=1.0.1&to=1.0.49"),
    ("an action", "/modules/net/versions/1.0.25/actions/mark-defective"),
];

pub fn run(board: &mut Scoreboard) {
    let sqlite = [50, 5_000].map(|versions| {
        let served = Served::new();
        served.add_module("net");
        (0..versions).for_each(|patch| served.release("net", patch));
        served
    });
    let postgres = sqlite.each_ref().map(Served::on_postgres);
    for (backend, stores) in [("SQLite", sqlite), ("PostgreSQL", postgres)] {
        for (name, path) in PAGES {
            let [small, large] = medians(101, &stores, |it| 1e3 * seconds(|| it.view(path)));
            let line = format!(
                "{backend}, {name}: {small:.2} ms at 50 versions, {large:.2} ms at 5,000; ratio"
            );
            board.at_most(&line, large / small, 2.0);
        }
    }
}
