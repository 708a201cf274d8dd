//! `make bench`: each figure is a ratio against a rival that is timed in the same run.

mod console;
mod engine;
mod estate;
mod feed;
mod gate;
mod measure;
mod packages;
mod provider;
mod release;
mod server;
mod usage;
#[allow(dead_code)] // The acceptance tests use the rest.
#[path = "../../tests/acceptance/support"]
mod support {
    pub mod http;
    pub mod load;
    pub mod postgres;
    pub mod proxy;
    pub mod sandbox;
    pub mod server;
}

use std::process::ExitCode;

use measure::Scoreboard;

type Benchmark = fn(&mut Scoreboard);

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("provider", provider::run),
    ("engine", engine::run),
    ("server", server::run),
    ("registry", server::registry),
    ("usage", usage::run),
    ("release", release::run),
    ("packages", packages::run),
    ("estate", estate::run),
    ("gate", gate::run),
    ("console", console::run),
    ("feed", feed::run),
];

fn main() -> ExitCode {
    let only: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let mut board = Scoreboard::default();
    for &(name, run) in BENCHMARKS {
        if only.is_empty() || only.iter().any(|wanted| wanted == name) {
            println!("\n# {name}");
            run(&mut board);
        }
    }
    if board.missed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
