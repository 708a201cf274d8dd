//! `octl get events`.

use jiff::Timestamp;

use super::durations::moment;
use super::output::{self, Format};
use super::session::CliSession;
use super::tables::{or_empty, row, time};
use crate::domain::Slug;
use crate::domain::feed::{EventKind, FeedCursor, FeedEvent, FeedPage, FeedQuery};
use crate::error::{Code, Error, Result};

#[derive(clap::Args)]
pub struct GetEvents {
    /// Only those of this module: its versions, support and pins
    #[arg(long)]
    module: Option<Slug>,
    /// From this time on: 7d, 2027-03-31 or 2027-03-31T08:00:00Z
    #[arg(long, value_name = "WHEN", value_parser = moment)]
    since: Option<Timestamp>,
    /// Before this time, written in the same way
    #[arg(long, value_name = "WHEN", value_parser = moment)]
    until: Option<Timestamp>,
    /// Only one kind: rollback, defective, or a topic such as pin
    #[arg(long)]
    kind: Option<EventKind>,
    /// All that follow this cursor; 0 is the beginning
    #[arg(long, value_name = "CURSOR")]
    after: Option<FeedCursor>,
}

row!(FeedEvent, it =>
    Cursor: it.cursor,
    CreatedAt: time(it.created_at),
    Type: it.event_type,
    Summary: it.summary,
    Reason: or_empty(it.reason.as_ref()),
);

impl GetEvents {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let (Self { module, since, until, kind, after }, backend) =
            (self, session.connect_existing()?);
        let latest = since.is_none() && after.is_none();
        let mut query = FeedQuery {
            module,
            since,
            until,
            kind,
            after,
            before: None,
            latest,
            per_page: Some(if latest { 50 } else { 1_000 }),
        };
        let mut events = Vec::new();
        let has_earlier = loop {
            let FeedPage { items, next_cursor, has_more } = backend.feed(&query).await?;
            events.extend(items);
            if latest || !has_more {
                break has_more;
            }
            query.after = Some(next_cursor);
        };
        // A module that was deleted still has events, so only their absence calls its name into doubt.
        if let Some(module) = query.module.filter(|_| events.is_empty())
            && let Err(error @ Error { code: Code::NotFound, .. }) =
                backend.entry(&(&module).into()).await
        {
            return Err(error);
        }
        session.show(&events)?;
        match (session.format, events.is_empty(), has_earlier) {
            (Format::Table, true, _) => output::note("There are no such events."),
            (_, _, true) => {
                output::note("These are the last 50. For more, give --since 7d or --after 0.")
            }
            _ => {}
        }
        Ok(())
    }
}
