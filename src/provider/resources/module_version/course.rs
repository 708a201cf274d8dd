//! From a version's actual status to its configured one, without ever rolling back by routine.

use crate::domain::lifecycle::{Action, Status};
use crate::domain::version::Event;
use crate::domain::{Reason, Revision};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// The configured status holds.
    Arrived,
    /// The version has been there and gone, or cannot get there. It is left alone.
    MovedOn,
    Take(Action),
}

impl Course {
    /// `deliberate` says that the reason is new. Without it a restore, or deprecating the Default,
    /// would let any apply undo what somebody did during an incident.
    pub fn plot(actual: Status, configured: Status, deliberate: bool) -> Self {
        match (actual, Action::between(actual, configured)) {
            _ if actual == configured => Self::Arrived,
            (_, Some(Action::Restore)) | (Status::Default, Some(Action::Deprecate))
                if !deliberate =>
            {
                Self::MovedOn
            }
            (_, Some(action)) => Self::Take(action),
            // Asked for outright, so let the lifecycle rules say why it cannot be.
            (Status::Defective, None) if deliberate && configured == Status::Default => {
                Self::Take(Action::Restore)
            }
            (_, None) => Self::MovedOn,
        }
    }
}

/// Whether `reason` has already moved the version to `status`. Then it is a leftover, as after an
/// import or a reverted commit, and not a new decision. Events past `seen` are not counted, so that
/// an apply judges as its plan did.
pub fn is_spent(reason: &Reason, status: Status, history: &[Event], seen: Revision) -> bool {
    history.iter().any(|event| {
        event.version_resource_version <= seen
            && event.to_status == status
            && event.reason.as_deref() == Some(reason)
    })
}
