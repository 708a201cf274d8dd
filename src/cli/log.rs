//! What `octl` logs, and in which form.

use std::io::{IsTerminal, stderr};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

pub fn start(level: Level, format: LogFormat) {
    let coloured = stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let lines = tracing_subscriber::fmt::layer().with_writer(stderr).with_target(false);
    let lines = match format {
        LogFormat::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
        // What a command has to say while it runs needs no time on it.
        LogFormat::Text if level == Level::WARN => lines.with_ansi(coloured).without_time().boxed(),
        LogFormat::Text => lines.with_ansi(coloured).boxed(),
    };
    // Only our own events pass, because a library's could quote a request.
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    tracing_subscriber::registry().with(lines).with(ours).init();
}
