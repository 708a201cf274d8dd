mod draft;
mod precedent;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use self::draft::{Draft, Item};
use self::precedent::{Finding, Occasion, Step};
use super::receipt::{self, Likeness};
use crate::domain::commands::Transaction;
use crate::domain::lifecycle::Action;
use crate::domain::version::Version;
use crate::domain::{Code, json, lifecycle};
use crate::provider::attributes::*;
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::managed::Managed;
use crate::provider::preview;
use crate::provider::report::{Outcome, Report};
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
    fn drafts(&self) -> Option<Vec<Draft>> {
        if let Some(items) = self.transitions.as_ref_option() {
            return Some(items.iter().map(Draft::from).collect());
        }
        // State from upstream may hold keys that we would refuse in a configuration.
        let lenient = || serde_json::from_str(self.transaction.known()?).ok();
        let transaction: Transaction = self.transaction.document().or_else(lenient)?;
        Some(transaction.transitions.into_iter().map(Draft::from).collect())
    }

    fn describe(&self) -> String {
        self.drafts().iter().flatten().map(Draft::to_string).collect::<Vec<_>>().join(", ")
    }

    fn moved(&self) -> Vec<Version> {
        self.versions_json
            .known()
            .and_then(|json| serde_json::from_str(json).ok())
            .unwrap_or_default()
    }

    fn likeness(&self, prior: &Self) -> Likeness {
        let (ran, moved) = (prior.drafts().unwrap_or_default(), prior.moved());
        match self.drafts() {
            None => Likeness::Undecided,
            Some(drafts) if drafts.len() != ran.len() => Likeness::Different,
            Some(drafts) => drafts
                .iter()
                .map(|draft| draft.likeness(&ran, &moved))
                .max()
                .unwrap_or(Likeness::Same),
        }
    }

    fn with_unknown_results(self, cx: &Context<'_>) -> Self {
        for module in self.drafts().into_iter().flatten().filter_map(|draft| draft.module) {
            cx.note_planned(Subject::VersionsOf(module.to_string()));
        }
        Self { id: Value::Unknown, versions_json: Value::Unknown, versions: Value::Unknown, ..self }
    }

    async fn plan_run(self, cx: &mut Context<'_>, occasion: Occasion) -> Outcome<Self> {
        if let Some(drafts) = self.drafts().filter(|_| cx.connection().is_some()) {
            unless_forbidden(self.preview(cx, &drafts, occasion).await)?;
        }
        Ok(self.with_unknown_results(cx))
    }

    async fn preview(
        &self,
        cx: &mut Context<'_>,
        drafts: &[Draft],
        occasion: Occasion,
    ) -> Outcome<()> {
        let mut steps = Vec::new();
        for draft in drafts {
            let Some(module) = &draft.module else { continue };
            let found = match &draft.version {
                Some(version) => Some(cx.orchestrator()?.version(&module.into(), version).await),
                None => None,
            };
            match found {
                Some(Ok(found)) => steps.push(Step { draft, version: found.version }),
                Some(Err(error)) if error.code != Code::NotFound => return Err(error.into()),
                Some(Err(error)) if !cx.is_in_flux(module) => cx.report.warn_of(&error),
                _ if draft.action == Some(Action::Promote) => {
                    preview::coming_promotion(cx, module).await?
                }
                _ => {}
            }
        }
        let all_named =
            drafts.iter().all(|draft| draft.module.is_some() && draft.version.is_some());
        let finding = match (steps.len() == drafts.len(), all_named) {
            (true, _) => precedent::find(cx, &steps, occasion).await?,
            // It names a version that does not exist yet, so it cannot have run.
            (false, true) => Finding::New,
            (false, false) => Finding::PerhapsNew,
        };
        if let Finding::Adopt(_) = finding {
            cx.warn_adopting(format_args!("The transaction ({})", self.describe()));
            return Ok(());
        }
        for step in &steps {
            match preview_step(cx, step).await {
                Err(failure) if failure.error.code == Code::Forbidden => {}
                Err(failure) if matches!(finding, Finding::New) => cx.report.fail(failure),
                Err(failure) => cx.report.warn_of(&failure.error),
                Ok(()) => {}
            }
        }
        Ok(())
    }

    async fn run(self, cx: &mut Context<'_>, config: Self, occasion: Occasion) -> Outcome<Self> {
        let (orchestrator, drafts) = (cx.orchestrator()?, need("transaction", config.drafts())?);
        let mut steps = Vec::new();
        for draft in &drafts {
            let (module, version) =
                need("transaction", draft.module.as_ref().zip(draft.version.as_ref()))?;
            steps.push(Step {
                draft,
                version: orchestrator.version(&module.into(), version).await?.version,
            });
        }
        let result = match precedent::find(cx, &steps, occasion).await? {
            Finding::Adopt(earlier) => earlier,
            Finding::New | Finding::PerhapsNew => {
                let (transaction, key) = need("transaction", precedent::canonical(&steps))?;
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

async fn preview_step(cx: &mut Context<'_>, Step { draft, version }: &Step<'_>) -> Outcome<()> {
    let in_flux = cx.is_in_flux(&version.module_slug);
    match draft.revision.map(|expected| (expected, lifecycle::check_revision(version, expected))) {
        Some((expected, Err(stale))) if expected < version.resource_version => {
            return Err(stale.into());
        }
        // The revision is still to come, so the status will be another one by then.
        Some((_, Err(_))) | None if in_flux => return Ok(()),
        Some((_, Err(ahead))) => {
            cx.report.warn_of(&ahead);
            return Ok(());
        }
        Some((_, Ok(()))) | None => {}
    }
    match draft.action {
        Some(action) => preview::transition(cx, version, action).await,
        None => Ok(()),
    }
}

fn creation(cx: &Context<'_>) -> Occasion {
    if cx.replacing { Occasion::Replace } else { Occasion::Create }
}

#[async_trait]
impl Managed for LifecycleTransaction {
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
        let step = |draft: Draft| Draft { version: None, ..draft }.to_string();
        let mut steps: Vec<_> = self.drafts().into_iter().flatten().map(step).collect();
        steps.sort();
        Subject::Operation(steps.join(", "))
    }

    fn validate(&self, report: &mut Report<'_>) {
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
        let likeness = self.likeness(&prior);
        likeness.announce(cx, self.describe());
        let same_attribute = (self.transaction.is_null(), self.transitions.is_null())
            == (prior.transaction.is_null(), prior.transitions.is_null());
        match likeness {
            Likeness::Same | Likeness::Reworded if same_attribute => Ok(prior),
            // The CLI insists that state follows a move from one attribute to the other.
            Likeness::Same | Likeness::Reworded => {
                Ok(Self { transaction: self.transaction, transitions: self.transitions, ..prior })
            }
            Likeness::Undecided => {
                let transaction = undecided(&prior.transaction, &self.transaction);
                let transitions = undecided(&prior.transitions, &self.transitions);
                Ok(Self { transaction, transitions, ..self.with_unknown_results(cx) })
            }
            Likeness::Different => self.plan_run(cx, Occasion::Update).await,
        }
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        self.run(cx, config, creation(cx)).await
    }

    async fn update(self, cx: &mut Context<'_>, prior: Self, config: Self) -> Outcome<Self> {
        if self.id == prior.id { Ok(self) } else { self.run(cx, config, Occasion::Update).await }
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        receipt::forget(cx, self.describe());
        Ok(())
    }
}
