//! Asking for a part of the feed.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::FeedEvent;
use crate::domain::Slug;

/// A place in the feed. After a restore other events have the same positions, so it also holds the
/// end of its event's id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct FeedCursor {
    pub position: i64,
    end_of_id: Option<u32>,
}

impl FeedCursor {
    pub fn after(position: i64, event: Uuid) -> Self {
        Self { position, end_of_id: Some(event.as_u128() as u32) }
    }

    /// Whatever event is there.
    pub fn at(position: i64) -> Self {
        Self { position, end_of_id: None }
    }

    pub fn names_its_event(self) -> bool {
        self.end_of_id.is_some()
    }
}

impl FromStr for FeedCursor {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (position, id) = text.split_once('-').map_or((text, None), |(it, id)| (it, Some(id)));
        match (position.parse(), id.map(|it| u32::from_str_radix(it, 16)).transpose()) {
            (Ok(position), Ok(end_of_id)) => Ok(Self { position, end_of_id }),
            _ => Err("must be 0, or an event's cursor as it was given"),
        }
    }
}

impl fmt::Display for FeedCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.position)?;
        self.end_of_id.map_or(Ok(()), |id| write!(f, "-{id:08x}"))
    }
}

impl From<FeedCursor> for String {
    fn from(cursor: FeedCursor) -> Self {
        cursor.to_string()
    }
}

impl TryFrom<String> for FeedCursor {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// One of the two kinds of incident, or a topic.
#[derive(Clone, Copy, Debug, PartialEq)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase", parse_err_ty = String, parse_err_fn = no_such_kind)]
pub enum EventKind {
    Rollback,
    Defective,
    Version,
    Support,
    Module,
    Pin,
    Deployment,
    Token,
    Trust,
}

impl EventKind {
    pub fn topic(self) -> &'static str {
        match self {
            Self::Rollback | Self::Defective => "version",
            topic => topic.into(),
        }
    }
}

fn no_such_kind(_: &str) -> String {
    format!("must be one of {}", <EventKind as strum::VariantNames>::VARIANTS.join(", "))
}

#[derive(Clone, Debug, Default)]
pub struct FeedQuery {
    /// Deployments belong to no one module, so this leaves them out.
    pub module: Option<Slug>,
    pub since: Option<Timestamp>,
    /// Only what happened before this time.
    pub until: Option<Timestamp>,
    pub kind: Option<EventKind>,
    pub after: Option<FeedCursor>,
    pub before: Option<FeedCursor>,
    /// The last page of what matches, and not the first.
    pub latest: bool,
    pub per_page: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FeedPage {
    /// Oldest first.
    pub items: Vec<FeedEvent>,
    /// Pass it as `after`, now or later, to miss nothing that follows.
    #[schemars(with = "String")]
    pub next_cursor: FeedCursor,
    /// Whether more events match: later ones, or under `latest` earlier ones.
    pub has_more: bool,
}
