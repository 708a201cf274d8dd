//! Has this transaction run before, and if so, should it run again?

use uuid::Uuid;

use super::transitions::PlannedTransition;
use crate::domain::IdempotencyKey;
use crate::domain::versions::{
    Action, Event, Status, Transaction, TransactionReceipt, TransactionResult, Version,
};
use crate::error::{Code, Error};
use crate::orchestrator::Orchestrator;
use crate::provider::context::Context;
use crate::provider::failure::{Failure, Outcome};

/// A transition beside its version as it is now.
pub struct ResolvedTransition<'a> {
    pub planned: &'a PlannedTransition,
    pub version: Version,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReceiptAction {
    /// The receipt is not in state: it is new, or the state was lost.
    Create,
    /// `-replace`.
    Replace,
    /// The receipt in state records another operation.
    Update,
}

pub enum EarlierRun {
    Reuse(TransactionResult),
    /// It is certain not to replay.
    None,
    /// It is not in the history, but the backend cannot say whether it holds a receipt.
    Unknown,
}

/// The command as it is sent and keyed. `None` while any part is unknown.
pub fn canonical(steps: &[ResolvedTransition<'_>]) -> Option<(Transaction, IdempotencyKey)> {
    let transitions =
        steps.iter().map(|step| step.planned.canonical(&step.version)).collect::<Option<_>>()?;
    let transaction = Transaction { transitions }.sorted();
    let key = IdempotencyKey::derived(&transaction);
    Some((transaction, key))
}

pub async fn find(
    cx: &mut Context<'_>,
    steps: &[ResolvedTransition<'_>],
    receipt_action: ReceiptAction,
) -> Outcome<EarlierRun> {
    let orchestrator = cx.orchestrator()?;
    let receipt = match canonical(steps) {
        Some((transaction, key)) => orchestrator.transaction_receipt(&transaction, &key).await?,
        None => TransactionReceipt::Unknowable,
    };
    let not_found =
        if receipt == TransactionReceipt::Absent { EarlierRun::None } else { EarlierRun::Unknown };
    let (earlier, same_revisions) = match receipt {
        TransactionReceipt::Recorded(earlier) => (earlier, true),
        _ => match in_history(orchestrator, steps).await? {
            Some(found) => found,
            None if receipt_action == ReceiptAction::Create => {
                check_goes_back_anew(orchestrator, steps).await?;
                return Ok(not_found);
            }
            None => return Ok(not_found),
        },
    };

    // It has run before. While its effect holds, that run is reused. Once it has been undone, an
    // update is refused, and a create reuses it with a warning.
    let undone = steps.iter().find(|step| !step.holds());
    match (receipt_action, same_revisions, undone) {
        // Only `-replace` runs it again. A revision from a data source is fresh after any revert, so
        // by itself it shows no intent.
        (ReceiptAction::Replace, false, _) => {
            return Ok(not_found);
        }
        (_, _, None) => {}
        (ReceiptAction::Update, _, Some(step)) => {
            let error = Error::new(Code::KeyReused, step.undone()).hint(step.revert_hint());
            return Err(Failure::from(error).titled("This operation has already run"));
        }
        (_, _, Some(step)) => {
            let detail = format!(
                "{}. It is recorded, not repeated.\n\n{}",
                step.undone(),
                step.revert_hint()
            );
            cx.report.warn("This operation has already run", detail);
        }
    }
    Ok(EarlierRun::Reuse(earlier))
}

/// A create may be a lost state or a test, and its reason may be the next ticket number. So it
/// never takes the Default back in a way that history already holds.
async fn check_goes_back_anew(
    orchestrator: &Orchestrator,
    steps: &[ResolvedTransition<'_>],
) -> Outcome<()> {
    for step in steps.iter().filter(|step| step.goes_back()) {
        let (module, version) = (&step.version.module_slug, &step.version);
        let events = orchestrator.events(&module.into(), &version.uuid.into()).await?;
        if events.iter().any(|event| step.is_like(event)) {
            let hint = format!(
                "A receipt that is not in state does not repeat that, whatever its reason. If the \
                 state was lost, remove the receipt. To go back again on purpose, run \
                 `octl rollback {module}`, or change a receipt that is in state."
            );
            let error = Error::new(Code::KeyReused, step.undone()).hint(hint);
            return Err(Failure::from(error).titled("This operation has already run"));
        }
    }
    Ok(())
}

impl ResolvedTransition<'_> {
    /// Whether it would restore a version, or leave the module without a Default.
    fn goes_back(&self) -> bool {
        matches!(
            (self.version.lifecycle_status, self.planned.action),
            (Status::Deprecated, Some(Action::Restore))
                | (Status::Default, Some(Action::Deprecate))
        )
    }

    fn holds(&self) -> bool {
        self.planned.action.map(Action::target) == Some(self.version.lifecycle_status)
    }

    fn undone(&self) -> String {
        format!(
            "\"{}\" ran before, but {} has since become {}",
            self.planned,
            self.version,
            self.version.lifecycle_status.title()
        )
    }

    fn revert_hint(&self) -> String {
        let revision = self.version.resource_version;
        match self
            .planned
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

    /// Whether `event` did the same, for any reason.
    fn is_like(&self, event: &Event) -> bool {
        let action = event.from_status.and_then(|from| Action::between(from, event.to_status));
        let displaced = event.to_status == Status::Deprecated && !event.payload.is_empty();
        action == self.planned.action && !displaced
    }

    fn made(&self, event: &Event) -> bool {
        self.is_like(event) && event.reason.as_deref() == self.planned.reason.as_deref()
    }
}

/// Finds the latest transaction that did the same for the same reasons, whatever its revisions.
/// That is how a lost state converges when revisions come from a live data source. Also says
/// whether the configured revisions are the ones that it ran with.
async fn in_history(
    orchestrator: &Orchestrator,
    steps: &[ResolvedTransition<'_>],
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
                    same_revisions &= step.planned.revision.map(|seen| seen.next())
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
