//! Ties state to the store that it was written with.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::context::Context;
use super::failure::{Failure, Outcome};
use crate::domain::OrgId;
use crate::error::{Code, Error};

/// The private state of every resource: which store holds its subject. Upstream's state has none.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(into = "String", from = "String")]
pub struct PrivateState {
    store: Option<Uuid>,
    org: Option<OrgId>,
    /// Counts down from an import: one for the refresh that follows it, and one for that run's plan.
    fresh_for: usize,
    /// Create found the object in place, so it is not this resource's to destroy.
    pub is_reused: bool,
    /// Only ever in a plan: see [`Context::note_for_destroy`].
    pub note: Option<String>,
}

impl PrivateState {
    pub fn imported(self) -> Self {
        Self { fresh_for: 2, ..self }
    }

    pub fn with_note(self, note: Option<String>) -> Self {
        Self { note, ..self }
    }

    pub fn refreshed(self) -> Self {
        Self { fresh_for: self.fresh_for.saturating_sub(1), ..self }
    }

    pub fn is_just_imported(&self) -> bool {
        self.fresh_for > 0
    }

    /// Another store would report everything as gone, and the plan would recreate it there.
    pub fn confirm(self, cx: &Context<'_>) -> Outcome<Self> {
        let Some(connection) = cx.connection() else { return Ok(self) };
        let message = match (self.store, connection.store, &self.org) {
            (Some(recorded), Some(found), _) if recorded != found => {
                format!(
                    "this state was written with store {recorded}, but {} is store {found}",
                    connection.location
                )
            }
            (_, _, Some(org)) if *org != connection.org => {
                format!(
                    "this state was written for organisation {org}, but the provider is set to {}",
                    connection.org
                )
            }
            _ => {
                return Ok(Self {
                    store: connection.store.or(self.store),
                    org: Some(connection.org.clone()),
                    ..self
                });
            }
        };
        let error = Error::new(Code::Unavailable, message).hint(
            "Nothing was changed. Point the provider at the original store, or at a copy of it. \
             To start afresh in this one, remove the resources with `state rm`.",
        );
        Err(Failure::from(error).titled("State belongs to another store"))
    }
}

/// `<store>`, or `<store>/<org>` for any organisation but the default one, after a `!` for each
/// count of `fresh_for` and a `~` if it is reused, and before a space and any note. It is terse because Terraform rewrites the
/// whole state after each resource, so every byte is paid for n² times.
impl From<PrivateState> for String {
    fn from(PrivateState { store, org, fresh_for, is_reused, note }: PrivateState) -> Self {
        let marks = "!".repeat(fresh_for) + if is_reused { "~" } else { "" };
        let store = marks + &store.map(|uuid| BASE64.encode(uuid)).unwrap_or_default();
        let note = note.map(|it| format!(" {it}")).unwrap_or_default();
        match org.as_deref() {
            Some(OrgId::DEFAULT) => store + &note,
            org => format!("{store}/{}{note}", org.unwrap_or_default()),
        }
    }
}

impl From<String> for PrivateState {
    fn from(text: String) -> Self {
        let (text, note) =
            text.split_once(' ').map_or((&*text, None), |(it, note)| (it, Some(note)));
        let rest = text.trim_start_matches('!');
        let place = rest.trim_start_matches('~');
        let (store, org) = place.split_once('/').unwrap_or((place, OrgId::DEFAULT));
        Self {
            store: BASE64.decode(store).ok().and_then(|bytes| bytes.try_into().ok()),
            org: org.parse().ok(),
            fresh_for: text.len() - rest.len(),
            is_reused: place != rest,
            note: note.map(String::from),
        }
    }
}
