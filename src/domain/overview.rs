//! Summaries across versions and environments, for the console.

use jiff::Timestamp;
use uuid::Uuid;

use super::catalogue::CatalogueStatus;
use super::versions::{Event, REPLACED_DEFAULT, Status, Version};
use crate::format::json::Object;

/// Which versions run, and how widely.
#[derive(Clone, Debug, PartialEq)]
pub struct Adoption {
    /// Newest version first.
    pub shares: Vec<VersionShare>,
    /// Environments that may run anything.
    pub unknown_environments: usize,
}

/// The same for all modules.
pub struct CatalogueAdoption {
    /// How many environments run a module in a status.
    pub counts: Vec<(Uuid, Status, usize)>,
    pub unknown_environments: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct VersionShare {
    pub module_uuid: Uuid,
    pub number: String,
    pub status: Status,
    pub environments: usize,
}

/// One line of a module's history.
#[derive(Clone, Debug, PartialEq)]
pub struct TimelineEntry {
    pub change: Change,
    pub actor_name: String,
    pub reason: Option<String>,
    pub at: Timestamp,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// A publication has no `from`.
    Version {
        number: String,
        from: Option<Status>,
        to: Status,
    },
    /// A Default made way for another.
    Displaced {
        number: String,
    },
    Catalogue(CatalogueStatus),
}

impl Change {
    pub fn of(number: String, from: Option<Status>, to: Status, payload: &Object) -> Self {
        if to == Status::Deprecated && payload.contains_key(REPLACED_DEFAULT) {
            return Self::Displaced { number };
        }
        Self::Version { number, from, to }
    }
}

impl TimelineEntry {
    pub fn of(version: &Version, event: Event) -> Self {
        let (from, to) = (event.from_status, event.to_status);
        Self {
            change: Change::of(version.number().to_owned(), from, to, &event.payload),
            actor_name: event.actor_name.unwrap_or_else(|| event.actor.to_string()),
            reason: event.reason,
            at: event.created_at,
        }
    }
}
