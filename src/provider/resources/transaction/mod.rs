mod earlier_run;
mod transitions;

use async_trait::async_trait;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use self::earlier_run::{EarlierRun, ReceiptAction, ResolvedTransition};
use self::transitions::{Item, PlannedTransition};
use super::receipt::{self, ReceiptChange};
use crate::domain::versions::{Action, Status, Transaction, Version, lifecycle};
use crate::error::{Code, Error};
use crate::format::json;
use crate::provider::attributes::*;
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::failure::Outcome;
use crate::provider::managed::ManagedResource;
use crate::provider::preview;
use crate::provider::report::Reporter;
use crate::provider::session::Subject;
use crate::provider::values::*;

#[derive(Clone, Serialize, Deserialize)]
pub struct LifecycleTransaction {
    transaction: Text,
    transitions: Value<Vec<Value<Item>>>,
    id: Text,
    versions_json: Text,
    versions: Value<Vec<Moved>>,
}

/// One item of the `versions` attribute.
#[derive(Clone, Serialize, Deserialize)]
struct Moved {
    module_id: String,
    id: String,
    semantic_version: String,
    lifecycle_status: String,
    resource_version: i64,
}

impl From<&Version> for Moved {
    fn from(version: &Version) -> Self {
        Self {
            module_id: version.module_slug.to_string(),
            id: version.uuid.to_string(),
            semantic_version: version.number().to_owned(),
            lifecycle_status: version.lifecycle_status.to_string(),
            resource_version: version.resource_version.get(),
        }
    }
}

impl LifecycleTransaction {
    /// `None` while not even the number of transitions is known.
    fn planned_transitions(&self) -> Option<Vec<PlannedTransition>> {
        if let Some(items) = self.transitions.as_ref_option() {
            return Some(items.iter().map(PlannedTransition::from).collect());
        }
        // State from upstream may hold keys that we would refuse in a configuration.
        let lenient = || serde_json::from_str(self.transaction.known()?).ok();
        let transaction: Transaction = self.transaction.document().or_else(lenient)?;
        Some(transaction.transitions.into_iter().map(PlannedTransition::from).collect())
    }

    fn describe(&self) -> String {
        self.planned_transitions().iter().flatten().join(", ")
    }

    fn moved(&self) -> Vec<Version> {
        self.versions_json
            .known()
            .and_then(|json| serde_json::from_str(json).ok())
            .unwrap_or_default()
    }

    fn change_from(&self, prior: &Self) -> ReceiptChange {
        let (ran, moved) = (prior.planned_transitions().unwrap_or_default(), prior.moved());
        match self.planned_transitions() {
            None => ReceiptChange::Undecided,
            Some(planned_transitions) if planned_transitions.len() != ran.len() => {
                ReceiptChange::Different
            }
            Some(planned_transitions) => planned_transitions
                .iter()
                .map(|planned| planned.change_from(&ran, &moved))
                .max()
                .unwrap_or(ReceiptChange::Same),
        }
    }

    fn with_unknown_results(self, cx: &Context<'_>) -> Self {
        for module in
            self.planned_transitions().into_iter().flatten().filter_map(|planned| planned.module)
        {
            cx.note_planned(Subject::OperationsOn(module.to_string()));
        }
        Self { id: Value::Unknown, versions_json: Value::Unknown, versions: Value::Unknown, ..self }
    }

    async fn plan_run(self, cx: &mut Context<'_>, receipt_action: ReceiptAction) -> Outcome<Self> {
        if let Some(planned_transitions) =
            self.planned_transitions().filter(|_| cx.connection().is_some())
        {
            unless_forbidden(self.preview(cx, &planned_transitions, receipt_action).await)?;
        }
        Ok(self.with_unknown_results(cx))
    }

    async fn preview(
        &self,
        cx: &mut Context<'_>,
        planned_transitions: &[PlannedTransition],
        receipt_action: ReceiptAction,
    ) -> Outcome<()> {
        let mut steps = Vec::new();
        for planned in planned_transitions {
            let Some(module) = &planned.module else { continue };
            let found = match &planned.version {
                Some(version) => Some(cx.orchestrator()?.version(&module.into(), version).await),
                None => None,
            };
            match found {
                Some(Ok(found)) => {
                    steps.push(ResolvedTransition { planned, version: found.version })
                }
                Some(Err(error)) if error.code != Code::NotFound => return Err(error.into()),
                Some(Err(error)) if !cx.has_planned_changes(module) => cx.report.warn_of(&error),
                _ if planned.action == Some(Action::Promote) => {
                    preview::coming_promotion(cx, module).await?
                }
                _ => {}
            }
        }
        let all_named = planned_transitions
            .iter()
            .all(|planned| planned.module.is_some() && planned.version.is_some());
        let earlier = match (steps.len() == planned_transitions.len(), all_named) {
            (true, _) => earlier_run::find(cx, &steps, receipt_action).await?,
            // It names a version that does not exist yet, so it cannot have run.
            (false, true) => EarlierRun::None,
            (false, false) => EarlierRun::Unknown,
        };
        if let EarlierRun::Reuse(_) = earlier {
            cx.warn_reusing(format_args!("The transaction ({})", self.describe()));
            return Ok(());
        }
        for step in &steps {
            match preview_step(cx, step).await {
                Err(failure) if failure.error.code == Code::Forbidden => {}
                Err(failure)
                    if matches!(earlier, EarlierRun::None)
                        || failure.error.code == Code::ReleaseRefused =>
                {
                    cx.report.fail(failure)
                }
                Err(failure) => cx.report.warn_of(&failure.error),
                Ok(()) => {}
            }
        }
        Ok(())
    }

    async fn run(
        self,
        cx: &mut Context<'_>,
        config: Self,
        receipt_action: ReceiptAction,
    ) -> Outcome<Self> {
        let (orchestrator, planned_transitions) =
            (cx.orchestrator()?, need("transaction", config.planned_transitions())?);
        let mut steps = Vec::new();
        for planned in &planned_transitions {
            let (module, version) =
                need("transaction", planned.module.as_ref().zip(planned.version.as_ref()))?;
            steps.push(ResolvedTransition {
                planned,
                version: orchestrator.version(&module.into(), version).await?.version,
            });
        }
        let result = match earlier_run::find(cx, &steps, receipt_action).await? {
            EarlierRun::Reuse(earlier) => earlier,
            EarlierRun::None | EarlierRun::Unknown => {
                let (transaction, key) = need("transaction", earlier_run::canonical(&steps))?;
                orchestrator.transact(&transaction, &key).await?
            }
        };
        Ok(Self {
            id: text(result.correlation_id),
            versions_json: text(json::to_string(&result.versions)),
            versions: Value::Value(result.versions.iter().map(Moved::from).collect()),
            ..self
        })
    }
}

async fn preview_step(
    cx: &mut Context<'_>,
    ResolvedTransition { planned, version }: &ResolvedTransition<'_>,
) -> Outcome<()> {
    let has_planned_changes = cx.has_planned_changes(&version.module_slug);
    // Asked for every action, so that the run remembers the module as it was before any of them.
    if let Some(incident) = preview::suspicion(cx, version).await?
        && (planned.action, version.lifecycle_status) == (Some(Action::Promote), Status::Proposed)
    {
        let module = &version.module_slug;
        let error = Error::new(Code::ReleaseRefused, format!("{version} {incident}")).hint(format!(
            "If it is sound, run `octl promote {module}` in place of this transition. Otherwise \
             release a later version."
        ));
        return Err(error.into());
    }
    match planned.revision.map(|expected| (expected, lifecycle::check_revision(version, expected)))
    {
        Some((expected, Err(stale))) if expected < version.resource_version => {
            return Err(stale.into());
        }
        // The revision is still to come, so the status will be another one by then.
        Some((_, Err(_))) | None if has_planned_changes => return Ok(()),
        Some((_, Err(ahead))) => {
            cx.report.warn_of(&ahead);
            return Ok(());
        }
        Some((_, Ok(()))) | None => {}
    }
    let Some(action) = planned.action else { return Ok(()) };
    // Read afresh: during an apply, the steps that it depends on have run.
    let state = cx.orchestrator()?.module_state(&(&version.module_slug).into()).await?;
    let obstacle = preview::transition(cx, &state, version, action).await?;
    if !has_planned_changes {
        obstacle.iter().for_each(|error| cx.report.warn_of(error));
    }
    Ok(())
}

fn creation(cx: &Context<'_>) -> ReceiptAction {
    if cx.replacing { ReceiptAction::Replace } else { ReceiptAction::Create }
}

#[async_trait]
impl ManagedResource for LifecycleTransaction {
    const NAME: &'static str = "module_version_lifecycle_transaction";

    fn schema() -> Schema {
        let moved = [
            computed("module_id", STRING, "The module's id."),
            computed("id", STRING, "The version's UUID."),
            computed("semantic_version", STRING, "The version's number."),
            computed("lifecycle_status", STRING, "Its status right after the transaction."),
            computed("resource_version", NUMBER, "Its revision right after the transaction."),
        ];
        schema(
            "A receipt for changes of status across modules that happen together or not at all. \
             It is never replaced, and destroying it undoes nothing.",
            [
                optional(
                    "transitions",
                    list_of(Item::attributes()),
                    "1 to 100 changes. Set either this or `transaction`.",
                ),
                optional(
                    "transaction",
                    STRING,
                    "The same as JSON: `{\"transitions\": [...]}`. One unknown value makes all of \
                     it unknown, so prefer `transitions`.",
                ),
                computed("id", STRING, "The correlation id on every event that it wrote."),
                computed(
                    "versions",
                    list_of(moved),
                    "The named versions as it left them, in module order.",
                ),
                computed(
                    "versions_json",
                    STRING,
                    "The same as a JSON array of complete version records.",
                ),
            ],
        )
    }

    /// Leaves out the versions, whose spelling may differ between state and configuration.
    fn subject(&self) -> Subject {
        let step =
            |planned: PlannedTransition| PlannedTransition { version: None, ..planned }.to_string();
        let mut steps: Vec<_> =
            self.planned_transitions().into_iter().flatten().map(step).collect();
        steps.sort();
        Subject::Operation(steps.join(", "))
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        match (&self.transaction, &self.transitions) {
            (Value::Null, Value::Null) => {
                report.invalid("transitions", "is required, unless transaction is set")
            }
            (Value::Value(_), Value::Value(_)) => {
                report.invalid("transaction", "cannot be set beside transitions")
            }
            (_, Value::Value(items)) => Item::validate_all(items, report),
            (transaction, _) => _ = report.document::<Transaction>("transaction", transaction),
        }
    }

    /// A receipt says what happened, so there is nothing to refresh. Upstream's lacks `versions`.
    async fn read(self, _: &mut Context<'_>) -> Outcome<Option<Self>> {
        Ok(Some(Self {
            versions: Value::Value(self.moved().iter().map(Moved::from).collect()),
            ..self
        }))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        self.plan_run(cx, creation(cx)).await
    }

    async fn plan_update(self, cx: &mut Context<'_>, prior: Self) -> Outcome<Self> {
        let change = self.change_from(&prior);
        let mut named = self.planned_transitions().unwrap_or_default();
        for it in named.iter_mut().filter(|_| change == ReceiptChange::Different) {
            let number = receipt::number_of(cx, it.module.as_ref(), it.version.as_ref()).await;
            it.version = number.or(it.version.take());
        }
        change.announce(cx, named.iter().join(", "));
        let same_attribute = (self.transaction.is_null(), self.transitions.is_null())
            == (prior.transaction.is_null(), prior.transitions.is_null());
        match change {
            ReceiptChange::Same | ReceiptChange::Reworded if same_attribute => Ok(prior),
            // The CLI insists that state follows a move from one attribute to the other.
            ReceiptChange::Same | ReceiptChange::Reworded => {
                Ok(Self { transaction: self.transaction, transitions: self.transitions, ..prior })
            }
            ReceiptChange::Undecided => {
                let transaction = undecided(&prior.transaction, &self.transaction);
                let transitions = undecided(&prior.transitions, &self.transitions);
                Ok(Self { transaction, transitions, ..self.with_unknown_results(cx) })
            }
            ReceiptChange::Different => self.plan_run(cx, ReceiptAction::Update).await,
        }
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        self.run(cx, config, creation(cx)).await
    }

    async fn update(self, cx: &mut Context<'_>, prior: Self, config: Self) -> Outcome<Self> {
        if self.id == prior.id {
            Ok(self)
        } else {
            self.run(cx, config, ReceiptAction::Update).await
        }
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        receipt::forget(cx, self.describe());
        Ok(())
    }
}
