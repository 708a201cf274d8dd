//! `tracing` into `TF_LOG`: the CLIs read JSON lines from a plugin's stderr.

use std::fmt;

use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;

pub fn to_stderr() {
    let settings =
        ["TF_LOG_PROVIDER", "TF_LOG"].map(|name| std::env::var(name).unwrap_or_default());
    let Some(setting) = settings.into_iter().find(|setting| !setting.is_empty()) else { return };
    if setting.eq_ignore_ascii_case("off") {
        return;
    }
    // As in the CLIs, a value that names no level means the most detailed one. Only our own events
    // pass, because a library's could quote a request.
    let ours = Targets::new()
        .with_target(env!("CARGO_CRATE_NAME"), setting.parse().unwrap_or(Level::TRACE));
    let lines =
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).event_format(JsonLine);
    tracing_subscriber::registry().with(lines).with(ours).init();
}

struct JsonLine;

impl<S, N> FormatEvent<S, N> for JsonLine
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(
        &self,
        context: &FmtContext<'_, S, N>,
        mut out: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        let mut message = String::new();
        context.format_fields(Writer::new(&mut message), event)?;
        let level = event.metadata().level().as_str().to_lowercase();
        writeln!(out, "{}", serde_json::json!({"@level": level, "@message": message}))
    }
}
