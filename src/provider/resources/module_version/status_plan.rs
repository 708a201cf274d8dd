//! From a version's actual status to its configured one, without ever rolling back by routine.

use crate::domain::versions::{Action, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatusPlan {
    /// The configured status holds.
    Holds,
    /// The version has already left that status, or cannot reach it. It is left alone.
    MovedOn,
    Take(Action),
}

impl StatusPlan {
    /// A restore, or deprecating the Default, happens only while the version has the status that
    /// was `last_applied`. Otherwise any apply could undo what somebody did during an incident.
    pub fn decide(actual: Status, configured: Status, last_applied: Option<Status>) -> Self {
        let is_asked_for = last_applied == Some(actual);
        match (actual, Action::between(actual, configured)) {
            _ if actual == configured => Self::Holds,
            (_, Some(Action::Restore)) | (Status::Default, Some(Action::Deprecate))
                if !is_asked_for =>
            {
                Self::MovedOn
            }
            (_, Some(action)) => Self::Take(action),
            // Let the lifecycle rules explain the refusal.
            (Status::Defective, None) if is_asked_for && configured == Status::Default => {
                Self::Take(Action::Restore)
            }
            (_, None) => Self::MovedOn,
        }
    }
}
