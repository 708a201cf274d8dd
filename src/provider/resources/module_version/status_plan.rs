//! From a version's actual status to its configured one, without ever rolling back by routine.

use crate::domain::versions::{Action, Event, Status};
use crate::domain::{Reason, Revision};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatusPlan {
    /// The configured status holds.
    Holds,
    /// The version has already left that status, or cannot reach it. It is left alone.
    MovedOn,
    Take(Action),
}

/// What the configuration says about the wish for another status.
#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    /// Neither it nor the reason has changed, or the intent makes no difference to the plan.
    Routine,
    /// The reason differs from the one in state, but has been used for this status before.
    ReusedReason,
    Deliberate,
}

impl StatusPlan {
    /// A restore, or deprecating the Default, must be deliberate. Otherwise any apply could undo
    /// what somebody did during an incident.
    pub fn decide(actual: Status, configured: Status, intent: Intent) -> Self {
        let deliberate = intent == Intent::Deliberate;
        match (actual, Action::between(actual, configured)) {
            _ if actual == configured => Self::Holds,
            (_, Some(Action::Restore)) | (Status::Default, Some(Action::Deprecate))
                if !deliberate =>
            {
                Self::MovedOn
            }
            (_, Some(action)) => Self::Take(action),
            // The user asked for it, so let the lifecycle rules explain the refusal.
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
pub fn was_used_before(reason: &Reason, status: Status, history: &[Event], seen: Revision) -> bool {
    history.iter().any(|event| {
        event.version_resource_version <= seen
            && event.to_status == status
            && event.reason.as_deref() == Some(reason)
    })
}
