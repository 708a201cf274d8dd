//! What all receipts share. A receipt records an operation, and is never replaced: when its
//! configuration changes, the only question is whether that still describes the same operation.

use std::fmt::Display;

use crate::domain::{Slug, VersionRef};
use crate::provider::context::Context;

/// How a configuration relates to the operation in state. Ordered so that the greatest of the
/// parts decides for the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReceiptChange {
    Same,
    /// The same operation with another reason.
    Reworded,
    /// It depends on a value that is unknown until apply.
    Undecided,
    Different,
}

impl ReceiptChange {
    /// For a part of the operation; `None` if it is unknown.
    pub fn of(same: Option<bool>) -> Self {
        same.map_or(Self::Undecided, |same| if same { Self::Same } else { Self::Different })
    }

    pub fn of_reason(same: Option<bool>) -> Self {
        same.map_or(Self::Undecided, |same| if same { Self::Same } else { Self::Reworded })
    }

    /// Tells the user what this means for the plan.
    pub fn announce(self, cx: &mut Context<'_>, operation: impl Display) {
        match self {
            Self::Same | Self::Undecided => {}
            Self::Reworded => cx.report.warn(
                "History is immutable",
                "Only the reason changed. The operation has already run, and keeps the reason \
                 that it ran with."
                    .into(),
            ),
            Self::Different => cx.report.warn(
                format!("This apply will {operation}"),
                "The receipt then records that operation. The one that it recorded before stays \
                 in the history, and is not undone."
                    .into(),
            ),
        }
    }
}

/// For a message, since a reviewer cannot tell versions by their UUIDs.
pub async fn number_of(
    cx: &Context<'_>,
    module: Option<&Slug>,
    version: Option<&VersionRef>,
) -> Option<VersionRef> {
    // Read afresh: during an apply, an earlier step may just have published it.
    let found = cx.orchestrator().ok()?.version(&module?.into(), version?).await.ok()?.version;
    Some(found.semantic_version.as_ref()?.into())
}

pub fn forget(cx: &mut Context<'_>, operation: impl Display) {
    cx.warn_forgotten(
        format_args!("The operation ({operation})"),
        "removing a receipt undoes nothing",
    );
}

/// Shows a part of an operation that may be unknown.
pub fn or_unknown(part: Option<impl Display>) -> String {
    part.map_or_else(|| "(known after apply)".into(), |part| part.to_string())
}
