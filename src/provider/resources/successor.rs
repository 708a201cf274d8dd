use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::receipt::{self, ReceiptChange, or_unknown};
use crate::domain::versions::{
    Graduation, Publication, Replaces, Status, Successor, Version, VersionFilter, lifecycle,
};
use crate::domain::{IdempotencyKey, ModuleRef, Reason, SemVer, Slug, VersionRef};
use crate::error::{Code, Error};
use crate::provider::attributes::*;
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::failure::{Failure, On, Outcome};
use crate::provider::managed::ManagedResource;
use crate::provider::preview;
use crate::provider::report::Reporter;
use crate::provider::session::Subject;
use crate::provider::values::*;

const REVISION: &str = "expected_prerelease_resource_version";

#[derive(Clone, Serialize, Deserialize)]
pub struct StableSuccessor {
    module_id: Text,
    prerelease_version_id: Text,
    expected_prerelease_resource_version: Value<Number>,
    reason: Text,
    definition: Text,
    id: Text,
    prerelease_version_uuid: Text,
    prerelease_version: Text,
    stable_version_uuid: Text,
    stable_version: Text,
}

/// The parts that say which graduation this is.
struct GraduationSpec {
    module: Slug,
    prerelease: VersionRef,
    stable: Publication,
}

impl StableSuccessor {
    fn spec(&self) -> Option<GraduationSpec> {
        Some(GraduationSpec {
            module: self.module_id.parsed()?,
            prerelease: self.prerelease_version_id.parsed()?,
            stable: self.definition.document()?,
        })
    }

    fn stable_number(&self) -> Option<SemVer> {
        self.definition.document().map(|stable: Publication| stable.semantic_version)
    }

    fn describe(&self) -> String {
        let [module, prerelease] =
            [&self.module_id, &self.prerelease_version_id].map(|part| or_unknown(part.known()));
        format!("graduate {module} {prerelease} to {}", or_unknown(self.stable_number()))
    }

    /// A number is published once, so the stable version says which graduation this is. The
    /// prerelease often comes from a resource that has since moved on to the next candidate.
    fn change_from(&self, prior: &Self) -> ReceiptChange {
        let same_number = |_| self.stable_number() == prior.stable_number();
        ReceiptChange::of(self.module_id.known().map(|_| self.module_id == prior.module_id))
            .max(ReceiptChange::of(self.definition.known().map(same_number)))
            .max(ReceiptChange::of_reason(
                self.reason.parsed::<Reason>().map(|reason| Some(reason) == prior.reason.parsed()),
            ))
    }

    fn note_planned(&self, cx: &Context<'_>) {
        cx.note_planned(Subject::OperationsOn(self.module_id.clone().unwrap_or_default()));
    }

    fn with_results(self, done: Option<&Graduation>) -> Self {
        let result = |part: fn(&Graduation) -> Text| done.map_or(Value::Unknown, part);
        Self {
            id: result(|done| text(done.correlation_id)),
            prerelease_version_uuid: result(|done| text(done.prerelease.uuid)),
            prerelease_version: result(|done| text(done.prerelease.number())),
            stable_version_uuid: result(|done| text(done.stable.uuid)),
            stable_version: result(|done| text(done.stable.number())),
            ..self
        }
    }

    async fn preview(&self, cx: &mut Context<'_>, spec: &GraduationSpec) -> Outcome<()> {
        let GraduationSpec { module, prerelease, stable } = spec;
        let has_planned_changes = cx.has_planned_changes(module);
        let prerelease = match cx.orchestrator()?.version(&module.into(), prerelease).await {
            Ok(found) => Some(found.version),
            Err(error) if error.code != Code::NotFound => return Err(error.into()),
            Err(_) if has_planned_changes => None,
            Err(error) => {
                cx.report.warn_of(&error);
                return Ok(());
            }
        };
        // A Proposed version has only ever had its first revision, so no other step can cure this.
        if let Some((prerelease, expected)) =
            prerelease.as_ref().zip(known_revision(&self.expected_prerelease_resource_version))
        {
            lifecycle::check_revision(prerelease, expected).on(REVISION)?;
        }
        let replaces = prerelease.as_ref().map_or(Replaces::Proposed, Replaces::Prerelease);
        let obstacles =
            preview::publication(cx, module, stable, replaces, Status::Proposed).await?;
        if !has_planned_changes {
            obstacles.iter().for_each(|error| cx.report.warn_of(error));
        }
        Ok(())
    }

    async fn run(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        let spec = need("definition", config.spec())?;
        if let Some(done) = spec.completed(cx).await? {
            return Ok(self.with_results(Some(&done)));
        }
        let (orchestrator, module) = (cx.orchestrator()?, ModuleRef::from(&spec.module));
        let prerelease = orchestrator.version(&module, &spec.prerelease).await?.version.uuid.into();
        let command = Successor {
            expected_prerelease_resource_version: need(
                REVISION,
                known_revision(&config.expected_prerelease_resource_version),
            )?,
            reason: need("reason", config.reason.parsed())?,
            version: spec.stable,
        };
        let done = orchestrator
            .graduate(&module, &prerelease, &command, &IdempotencyKey::derived(&command))
            .await?;
        Ok(self.with_results(Some(&done)))
    }
}

impl GraduationSpec {
    /// This very graduation, if history has it. Whichever revision is configured, it cannot run twice.
    async fn completed(&self, cx: &mut Context<'_>) -> Outcome<Option<Graduation>> {
        let (orchestrator, module) = (cx.orchestrator()?, ModuleRef::from(&self.module));
        let number = (&self.stable.semantic_version).into();
        let Some(published) = Error::optional(orchestrator.version(&module, &number).await)? else {
            return Ok(None);
        };
        let stable = published.version.clone();
        let correlations = async |version: &Version| -> Outcome<Vec<_>> {
            let events = orchestrator.events(&module, &version.uuid.into()).await?;
            Ok(events.into_iter().map(|event| event.correlation_id).collect())
        };
        if let Some(&Some(correlation_id)) = correlations(&stable).await?.first() {
            // Newest first, so the stable version's own prerelease is usually the first one tried.
            let all = orchestrator.version_list(&module, VersionFilter::ALL).await?;
            let earlier = all.into_iter().skip_while(|it| it.uuid != stable.uuid);
            for prerelease in earlier.collect::<Vec<_>>() {
                if prerelease.semantic_version.as_ref().is_some_and(SemVer::is_prerelease)
                    && correlations(&prerelease).await?.contains(&Some(correlation_id))
                {
                    if prerelease.is_named(&self.prerelease) {
                        let (published, configured) =
                            (published.to_definition(), &self.stable.definition);
                        preview::check_same_definition(
                            cx,
                            &stable.to_string(),
                            &published,
                            configured,
                        )?;
                    }
                    return Ok(Some(Graduation { prerelease, stable, correlation_id }));
                }
            }
        }
        let message =
            format!("{stable} is already published, but not as the successor of a prerelease");
        let error = Error::new(Code::AlreadyExists, message)
            .hint("Manage it as a module_version, or graduate to another number.");
        Err(Failure::on("definition", error))
    }
}

#[async_trait]
impl ManagedResource for StableSuccessor {
    const NAME: &'static str = "stable_module_version_successor";

    fn schema() -> Schema {
        schema(
            "A receipt for one graduation: it deprecates a Proposed prerelease and publishes its \
             stable successor as Proposed, atomically. It is never replaced, and destroying it \
             undoes nothing.",
            [
                required("module_id", STRING, "The module's id."),
                required(
                    "prerelease_version_id",
                    STRING,
                    "The prerelease's SemVer or UUID. Ignored once the operation has run.",
                ),
                required(
                    REVISION,
                    NUMBER,
                    "The prerelease's `resource_version` as reviewed. Ignored once the operation \
                     has run, so it may come from a data source.",
                ),
                required("reason", STRING, "Why the prerelease graduates."),
                required(
                    "definition",
                    STRING,
                    "The complete definition of the stable version, with its `semantic_version`, \
                     as a JSON object. Nothing is inherited.",
                ),
                computed("id", STRING, "The correlation id on both events."),
                computed("prerelease_version_uuid", STRING, "The prerelease's UUID."),
                computed("prerelease_version", STRING, "The prerelease's SemVer."),
                computed("stable_version_uuid", STRING, "The stable version's UUID."),
                computed("stable_version", STRING, "The stable version's SemVer."),
            ],
        )
    }

    fn subject(&self) -> Subject {
        Subject::VersionsOf(self.module_id.clone().unwrap_or_default())
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<Slug>("module_id", &self.module_id);
        report.parse::<VersionRef>("prerelease_version_id", &self.prerelease_version_id);
        report.check(REVISION, &self.expected_prerelease_resource_version, Number::revision);
        report.parse::<Reason>("reason", &self.reason);
        if let Some(stable) = report.document::<Publication>("definition", &self.definition)
            && let Err(error) = lifecycle::check_succession(
                self.prerelease_version_id.parsed().as_ref(),
                &stable.semantic_version,
            )
        {
            report.fail(Failure::on("definition", error));
        }
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Option<Self>> {
        let (orchestrator, module) =
            (cx.orchestrator()?, need("module_id", self.module_id.parsed())?);
        let number = async |uuid: &Text| -> Outcome<Text> {
            Ok(text(
                orchestrator.version(&module, &need("id", uuid.parsed())?).await?.version.number(),
            ))
        };
        let prerelease_version = number(&self.prerelease_version_uuid).await?;
        let stable_version = number(&self.stable_version_uuid).await?;
        Ok(Some(Self { prerelease_version, stable_version, ..self }))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        if let Some(spec) = self.spec().filter(|_| cx.connection().is_some()) {
            if let Some(done) = spec.completed(cx).await? {
                cx.warn_reusing(format_args!(
                    "The graduation of {} to {}",
                    done.prerelease,
                    done.stable.number()
                ));
                return Ok(self.with_results(Some(&done)));
            }
            unless_forbidden(self.preview(cx, &spec).await)?;
        }
        self.note_planned(cx);
        Ok(self.with_results(None))
    }

    async fn plan_update(self, cx: &mut Context<'_>, prior: Self) -> Outcome<Self> {
        let change = self.change_from(&prior);
        let mut named = self.clone();
        if change == ReceiptChange::Different {
            let (module, prerelease) =
                (self.module_id.parsed(), self.prerelease_version_id.parsed());
            let number = receipt::number_of(cx, module.as_ref(), prerelease.as_ref()).await;
            named.prerelease_version_id = number.map_or(named.prerelease_version_id, text);
        }
        change.announce(cx, named.describe());
        match change {
            ReceiptChange::Same | ReceiptChange::Reworded => {
                let is_same_prerelease =
                    [&prior.prerelease_version_uuid, &prior.prerelease_version]
                        .contains(&&self.prerelease_version_id);
                // The definition often comes from the candidate too, and moves on with it.
                if self.definition != prior.definition && is_same_prerelease {
                    let [published, configured] = [&prior, &self]
                        .map(|state| need("definition", state.definition.document()));
                    let name = or_unknown(prior.stable_version.known());
                    preview::check_same_definition(cx, &name, &published?, &configured?)?;
                }
                Ok(prior)
            }
            ReceiptChange::Undecided => {
                self.note_planned(cx);
                let revision = undecided(
                    &prior.expected_prerelease_resource_version,
                    &self.expected_prerelease_resource_version,
                );
                let planned = Self {
                    prerelease_version_id: undecided(
                        &prior.prerelease_version_id,
                        &self.prerelease_version_id,
                    ),
                    expected_prerelease_resource_version: revision,
                    reason: undecided(&prior.reason, &self.reason),
                    definition: undecided(&prior.definition, &self.definition),
                    ..self
                };
                Ok(planned.with_results(None))
            }
            ReceiptChange::Different => self.plan_create(cx).await,
        }
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        self.run(cx, config).await
    }

    async fn update(self, cx: &mut Context<'_>, prior: Self, config: Self) -> Outcome<Self> {
        if self.id == prior.id { Ok(self) } else { self.run(cx, config).await }
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        receipt::forget(cx, self.describe());
        Ok(())
    }
}
