//! Has this transaction run before, and if so, should it run again?

use uuid::Uuid;

use super::draft::Draft;
use crate::domain::commands::Transaction;
use crate::domain::lifecycle::{Action, Status};
use crate::domain::version::{Event, TransactionResult, Version};
use crate::domain::{Code, Error, IdempotencyKey};
use crate::orchestrator::{Orchestrator, Receipt};
use crate::provider::context::Context;
use crate::provider::report::{Failure, Outcome};

/// A transition beside its version as it is now.
pub struct Step<'a> {
    pub draft: &'a Draft,
    pub version: Version,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// The receipt is not in state: it is new, or the state was lost.
    Create,
    /// `-replace`.
    Replace,
    /// The receipt in state records another operation.
    Update,
}

pub enum Finding {
    Adopt(TransactionResult),
    /// It is certain not to replay.
    New,
    /// It is not in the history, but the backend cannot say whether it holds a receipt.
    PerhapsNew,
}

/// The command as it is sent and keyed. `None` while any part is unknown.
pub fn canonical(steps: &[Step<'_>]) -> Option<(Transaction, IdempotencyKey)> {
    let transitions =
        steps.iter().map(|step| step.draft.canonical(&step.version)).collect::<Option<_>>()?;
    let transaction = Transaction { transitions }.sorted();
    let key = IdempotencyKey::derived(&transaction);
    Some((transaction, key))
}

pub async fn find(
    cx: &mut Context<'_>,
    steps: &[Step<'_>],
    occasion: Occasion,
) -> Outcome<Finding> {
    let orchestrator = cx.orchestrator()?;
    let receipt = match canonical(steps) {
        Some((transaction, key)) => orchestrator.transaction_receipt(&transaction, &key).await?,
        None => Receipt::Unknowable,
    };
    let unprecedented = if receipt == Receipt::Absent { Finding::New } else { Finding::PerhapsNew };
    let (earlier, same_revisions) = match receipt {
        Receipt::Recorded(earlier) => (earlier, true),
        _ => match in_history(orchestrator, steps).await? {
            Some(found) => found,
            None => return Ok(unprecedented),
        },
    };

    // It has run before. While its effect holds, that run is adopted. Once it has been undone, an
    // update is refused, and a create adopts it with a warning.
    let undone = steps.iter().find(|step| !step.holds());
    match (occasion, same_revisions, undone) {
        // Only this asks for it again. A revision that is wired live is fresh after any revert too.
        (Occasion::Replace, false, _) => {
            return Ok(unprecedented);
        }
        (_, _, None) => {}
        (Occasion::Update, _, Some(step)) => {
            let error = Error::new(Code::KeyReused, step.undone()).hint(step.way_back());
            return Err(Failure::from(error).titled("This operation has already run"));
        }
        (_, _, Some(step)) => {
            let detail =
                format!("{}. It is recorded, not repeated.\n\n{}", step.undone(), step.way_back());
            cx.report.warn("This operation has already run", detail);
        }
    }
    Ok(Finding::Adopt(earlier))
}

impl Step<'_> {
    fn holds(&self) -> bool {
        self.draft.action.map(Action::target) == Some(self.version.lifecycle_status)
    }

    fn undone(&self) -> String {
        format!(
            "\"{}\" ran before, but {} has since become {}",
            self.draft,
            self.version,
            self.version.lifecycle_status.title()
        )
    }

    fn way_back(&self) -> String {
        let revision = self.version.resource_version;
        match self
            .draft
            .action
            .and_then(|action| Action::between(self.version.lifecycle_status, action.target()))
        {
            Some(action) => format!(
                "To go back on purpose, use the action `{action}` with a new reason and \
                 expected_resource_version = {revision}."
            ),
            None => "Nothing can restore a Defective version; publish a corrected one.".into(),
        }
    }

    /// Whether `event` is this transition, made by a transaction.
    fn made(&self, event: &Event) -> bool {
        let action = event.from_status.and_then(|from| Action::between(from, event.to_status));
        let displaced = event.to_status == Status::Deprecated && !event.payload.is_empty();
        action == self.draft.action
            && !displaced
            && event.reason.as_deref() == self.draft.reason.as_deref()
    }
}

/// Finds the latest transaction that did the same for the same reasons, whatever its revisions.
/// That is how a lost state converges when revisions come from a live data source. Also says
/// whether the configured revisions are the ones that it ran with.
async fn in_history(
    orchestrator: &dyn Orchestrator,
    steps: &[Step<'_>],
) -> Outcome<Option<(TransactionResult, bool)>> {
    let mut histories = Vec::new();
    for step in steps {
        let mut events = orchestrator
            .events(&(&step.version.module_slug).into(), &step.version.uuid.into())
            .await?;
        events.retain(|event| step.made(event));
        histories.push(events);
    }
    let reconstruct = |correlation_id: Uuid| {
        let mut versions = Vec::new();
        let mut same_revisions = true;
        for (step, events) in steps.iter().zip(&histories) {
            let mut version = step.version.clone();
            match events.iter().find(|event| event.correlation_id == Some(correlation_id)) {
                Some(event) => {
                    same_revisions &= step.draft.revision.map(|seen| seen.next())
                        == Some(event.version_resource_version);
                    version.lifecycle_status = event.to_status;
                    version.resource_version = event.version_resource_version;
                }
                // A transition that had nothing to do left no event.
                None if step.holds() => {}
                None => return None,
            }
            versions.push(version);
        }
        versions.sort_by(|a, b| a.module_slug.cmp(&b.module_slug));
        Some((TransactionResult { correlation_id, versions }, same_revisions))
    };
    let candidates =
        histories.iter().flatten().filter_map(|event| reconstruct(event.correlation_id?));
    Ok(candidates.max_by_key(|(_, same_revisions)| *same_revisions))
}
