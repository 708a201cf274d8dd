use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tf_provider::schema::Schema;
use uuid::Uuid;

use super::pin_target::{Phase, require_either, uuid_by_name};
use super::{check_reusable, import_id};
use crate::domain::environments::{
    BulkAction, BulkSelection, EnvironmentRef, NewPin, Pin, PinFilter, PinStatus, Removal, pin,
};
use crate::domain::{Decision, IdempotencyKey, Reason, SemVer, Slug};
use crate::error::{Code, Error};
use crate::format::input::parse_uuid;
use crate::plugin::Identity;
use crate::provider::attributes::*;
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::failure::{Failure, Outcome};
use crate::provider::managed::{ManagedResource, changed};
use crate::provider::report::Reporter;
use crate::provider::session::Subject;
use crate::provider::values::*;

const REMOVAL_REASON: &str = "Terraform removed the Pin";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PinResource {
    project_id: Text,
    environment_id: Text,
    module_id: Text,
    semantic_version: Text,
    project_uuid: Text,
    environment_uuid: Text,
    module_uuid: Text,
    version_uuid: Text,
    reason: Text,
    removal_reason: Text,
    confirm_defective_version: Value<bool>,
    id: Text,
    status: Text,
    resource_version: Value<Number>,
    activation_event_id: Text,
    override_operation_id: Text,
    override_deployment_id: Text,
    created_by: Text,
}

impl PinResource {
    /// `None` while any part is unknown.
    fn command(&self) -> Option<NewPin> {
        let version_uuid: Uuid = self.version_uuid.parsed()?;
        let confirmed = configured_or(&self.confirm_defective_version, false.into()).as_option()?;
        Some(NewPin {
            project_uuid: self.project_uuid.parsed()?,
            environment_uuid: self.environment_uuid.parsed()?,
            module_uuid: self.module_uuid.parsed()?,
            version_uuid,
            reason: self.reason.parsed()?,
            confirm_defective_version_uuid: confirmed.then_some(version_uuid),
        })
    }

    async fn with_uuids(self, cx: &mut Context<'_>, phase: Phase) -> Outcome<Self> {
        let (mut project, mut environment, mut module, mut version) = (None, None, None, None);
        if let Some((project_id, id)) = self.project_id.parsed().zip(self.environment_id.parsed()) {
            let found = phase.environment(cx, &EnvironmentRef { project: project_id, id }).await?;
            (project, environment) = found.map(|it| (it.project_uuid, it.uuid)).unzip();
        }
        if let Some(id) = self.module_id.parsed() {
            module = phase.module(cx, &id).await?;
        }
        let module_uuid = uuid_by_name("module_id", &self.module_uuid, module)?;
        if let Some((module, number)) = module_uuid.parsed().zip(self.semantic_version.parsed()) {
            version = phase.version(cx, module, &number).await?;
        }
        Ok(Self {
            project_uuid: uuid_by_name("project_id", &self.project_uuid, project)?,
            environment_uuid: uuid_by_name("environment_id", &self.environment_uuid, environment)?,
            version_uuid: uuid_by_name("semantic_version", &self.version_uuid, version)?,
            module_uuid,
            ..self
        })
    }

    /// A pin's record names neither its module nor its version.
    async fn with_version_names(self, cx: &Context<'_>, pin: &Pin) -> Outcome<Self> {
        if self.module_id.is_value() && self.semantic_version.is_value() {
            return Ok(self);
        }
        let found =
            cx.orchestrator()?.version(&pin.module_uuid.into(), &pin.version_uuid.into()).await;
        let version = unless_forbidden(found.map(|it| Some(it.version)).map_err(Into::into))?;
        let names = version.map(|it| (it.module_slug.to_string(), it.number().to_owned())).unzip();
        let given_or = |given: Text, found: Option<String>| given.as_option().or(found).into();
        Ok(Self {
            module_id: given_or(self.module_id, names.0),
            semantic_version: given_or(self.semantic_version, names.1),
            ..self
        })
    }

    fn observe(self, pin: Pin) -> Self {
        let known_or = |held: Text, stored: Uuid| if held.is_value() { held } else { text(stored) };
        Self {
            id: text(pin.id),
            project_id: text(pin.project_id),
            environment_id: text(pin.environment_id),
            project_uuid: known_or(self.project_uuid, pin.project_uuid),
            environment_uuid: known_or(self.environment_uuid, pin.environment_uuid),
            module_uuid: known_or(self.module_uuid, pin.module_uuid),
            version_uuid: known_or(self.version_uuid, pin.version_uuid),
            status: text(pin.status),
            resource_version: number(pin.resource_version),
            activation_event_id: text(pin.activation_event_id),
            override_operation_id: pin.overriding.override_operation_id.into(),
            override_deployment_id: pin.overriding.override_deployment_id.into(),
            created_by: text(pin.created_by),
            ..self
        }
    }
}

/// The pin that a crashed apply left behind. Somebody else's has another reason, and is refused.
async fn reusable(cx: &Context<'_>, new: &NewPin) -> Outcome<Option<Pin>> {
    let orchestrator = cx.orchestrator()?;
    let filter = PinFilter {
        environment_uuid: Some(new.environment_uuid),
        module_uuid: Some(new.module_uuid),
        include_removed: false,
    };
    let Some(existing) = orchestrator
        .pins(filter)
        .await?
        .into_iter()
        .find(|pin| pin.status != PinStatus::Overridden)
    else {
        return Ok(None);
    };
    let history = orchestrator.pin_events(existing.id).await?;
    let found =
        json!({"version_uuid": existing.version_uuid, "reason": pin::creation_reason(&history)});
    let wanted = json!({"version_uuid": new.version_uuid, "reason": new.reason});
    check_reusable(
        format_args!("pin {} of {}/{}", existing.id, existing.project_id, existing.environment_id),
        &found,
        &wanted,
    )?;
    Ok(Some(existing))
}

async fn preview(cx: &mut Context<'_>, new: &NewPin) -> Outcome<()> {
    let (orchestrator, confirmed) =
        (cx.orchestrator()?, new.confirm_defective_version_uuid.as_slice());
    let version =
        orchestrator.version(&new.module_uuid.into(), &new.version_uuid.into()).await?.version;
    pin::check_confirmed(&version, confirmed).map_err(|error| {
        Failure::on(
            "confirm_defective_version",
            error.hint("To stay on it all the same, set confirm_defective_version = true."),
        )
    })?;
    // A deployment may be recorded between now and then, so the rest can only warn.
    let selection = BulkSelection {
        action: BulkAction::Pin,
        module_uuid: new.module_uuid,
        environment_uuids: vec![new.environment_uuid],
        confirm_defective_version_uuids: confirmed.into(),
    };
    for item in orchestrator.preview_bulk(&selection).await?.items {
        let problem = match (&item.problem, item.version_uuid) {
            (_, Some(running)) if running != version.uuid => "it runs another version",
            (Some(problem), None) => problem,
            _ => continue,
        };
        let error = Error::new(
            Code::NotDeployed,
            format!("cannot pin {} to {version}: {problem}", item.name()),
        );
        if cx.replacing {
            // The old pin would go first, and leave the environment with none.
            return Err(error
                .hint("Keep the pin as it is until the environment runs that version.")
                .into());
        }
        cx.report.warn_of(&error);
    }
    Ok(())
}

#[async_trait]
impl ManagedResource for PinResource {
    const NAME: &'static str = "module_version_pin";
    const IDENTITY: Option<Identity> = Identity::of(&["id"]);

    fn schema() -> Schema {
        schema(
            "Holds an environment on the version that it runs, whatever becomes the Default. Give \
             ids and a number, or UUIDs. Destroying it unpins. Changing what it names, or the \
             reason, makes another pin.",
            [
                defaulted("project_id", STRING, "The project's id."),
                defaulted("environment_id", STRING, "The environment's id within that project."),
                defaulted("module_id", STRING, "The module's id."),
                defaulted(
                    "semantic_version",
                    STRING,
                    "The one version of the module in the environment's last deployment, which \
                     must have succeeded.",
                ),
                defaulted("project_uuid", STRING, "The project's UUID."),
                defaulted("environment_uuid", STRING, "The environment's UUID."),
                defaulted("module_uuid", STRING, "The module's UUID."),
                defaulted("version_uuid", STRING, "The version's UUID."),
                defaulted(
                    "reason",
                    STRING,
                    "Why it must stay. Required, except for an imported pin.",
                ),
                optional(
                    "removal_reason",
                    STRING,
                    "The reason on record when it is destroyed. There is a default.",
                ),
                optional(
                    "confirm_defective_version",
                    BOOL,
                    "Must be `true` to pin a Defective version.",
                ),
                computed("id", STRING, "The pin's UUID."),
                computed(
                    "status",
                    STRING,
                    "`active`. An upstream server also has `override_pending` and `overridden`.",
                ),
                computed("resource_version", NUMBER, "Grows with each change of status."),
                computed("activation_event_id", STRING, "The event that created it."),
                computed("override_operation_id", STRING, "Set only by an upstream server."),
                computed("override_deployment_id", STRING, "Set only by an upstream server."),
                computed("created_by", STRING, "The UUID of whoever created it."),
            ],
        )
    }

    fn subject(&self) -> Subject {
        Subject::Pin(
            [&self.environment_uuid, &self.module_uuid]
                .map(|uuid| uuid.clone().unwrap_or_default()),
        )
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        require_either(
            report,
            ("project_id", &self.project_id),
            ("project_uuid", &self.project_uuid),
        );
        require_either(
            report,
            ("environment_id", &self.environment_id),
            ("environment_uuid", &self.environment_uuid),
        );
        require_either(report, ("module_id", &self.module_id), ("module_uuid", &self.module_uuid));
        require_either(
            report,
            ("semantic_version", &self.semantic_version),
            ("version_uuid", &self.version_uuid),
        );
        if self.project_id.is_null() != self.environment_id.is_null() {
            report.invalid(
                "environment_id",
                "goes together with project_id; give both, or both UUIDs",
            );
        }
        report.parse::<Slug>("project_id", &self.project_id);
        report.parse::<Slug>("environment_id", &self.environment_id);
        report.parse::<Slug>("module_id", &self.module_id);
        report.parse::<SemVer>("semantic_version", &self.semantic_version);
        report.uuid("project_uuid", &self.project_uuid);
        report.uuid("environment_uuid", &self.environment_uuid);
        report.uuid("module_uuid", &self.module_uuid);
        report.uuid("version_uuid", &self.version_uuid);
        report.parse::<Reason>("reason", &self.reason);
    }

    async fn resolve(self, cx: &mut Context<'_>, prior: Option<&Self>) -> Outcome<Self> {
        // Without a store to ask, names that have not changed keep their UUIDs.
        let has_names = |prior: &&Self| {
            let changes: Vec<_> =
                changed!(self, prior; project_id, environment_id, module_id, semantic_version);
            changes.is_empty() && cx.connection().is_none()
        };
        let known = prior.filter(has_names).cloned().unwrap_or_default();
        let config = Self {
            project_uuid: configured_or(&self.project_uuid, known.project_uuid),
            environment_uuid: configured_or(&self.environment_uuid, known.environment_uuid),
            module_uuid: configured_or(&self.module_uuid, known.module_uuid),
            version_uuid: configured_or(&self.version_uuid, known.version_uuid),
            ..self
        };
        config.with_uuids(cx, prior.map_or(Phase::Plan, |_| Phase::PlanOverPin)).await
    }

    fn replaced_by(&self, prior: &Self) -> Vec<&'static str> {
        let mut attributes: Vec<_> =
            changed!(self, prior; project_uuid, environment_uuid, module_uuid, version_uuid);
        let same_reason =
            self.reason.is_null() || self.reason.parsed::<Reason>() == prior.reason.parsed();
        attributes.extend((!same_reason).then_some("reason"));
        attributes
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Option<Self>> {
        let (orchestrator, id) = (cx.orchestrator()?, need("id", self.id.parsed())?);
        let found = Error::optional(orchestrator.pin(id).await)?;
        let Some(pin) = found else { return Ok(None) };
        if pin.status == PinStatus::Removed {
            let history = orchestrator.pin_events(id).await?;
            let removal = history.iter().find(|event| event.to_status == PinStatus::Removed);
            let how = removal.map(|it| {
                format!(
                    " by {} at {}: {}",
                    it.actor_name.as_deref().unwrap_or("somebody"),
                    it.created_at.strftime("%F %R UTC"),
                    it.reason.as_deref().unwrap_or_default()
                )
            });
            cx.report.warn(
                format!("The pin of {}/{} was removed", pin.project_id, pin.environment_id),
                format!(
                    "It was removed{}. While its resource stays, an apply pins again.",
                    how.unwrap_or_default()
                ),
            );
            return Ok(None);
        }
        let reason = match self.reason {
            Value::Null => {
                pin::creation_reason(&orchestrator.pin_events(id).await?).map(str::to_owned).into()
            }
            known => known,
        };
        Ok(Some(Self { reason, ..self }.with_version_names(cx, &pin).await?.observe(pin)))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        if self.reason.is_null() {
            return Err(Failure::on("reason", Error::invalid("a new pin needs a reason")));
        }
        if let Some(new) = self.command().filter(|_| cx.connection().is_some()) {
            let existing = if cx.replacing { Ok(None) } else { reusable(cx, &new).await };
            match existing {
                Ok(Some(existing)) => cx.warn_reusing(format_args!("Pin {}", existing.id)),
                Ok(None) => unless_forbidden(preview(cx, &new).await)?,
                // A bulk operation that was planned earlier may remove it.
                Err(_) if cx.is_planned(&Subject::OperationsOn(new.module_uuid.to_string())) => {}
                Err(failure) => return Err(failure),
            }
        }
        self.module_uuid
            .parsed()
            .into_iter()
            .for_each(|module| cx.note_planned(Subject::PinsOf(module)));
        Ok(Self {
            project_id: configured_or(&self.project_id, Value::Unknown),
            environment_id: configured_or(&self.environment_id, Value::Unknown),
            module_id: configured_or(&self.module_id, Value::Unknown),
            semantic_version: configured_or(&self.semantic_version, Value::Unknown),
            id: Value::Unknown,
            status: Value::Unknown,
            resource_version: Value::Unknown,
            activation_event_id: Value::Unknown,
            override_operation_id: Value::Unknown,
            override_deployment_id: Value::Unknown,
            created_by: Value::Unknown,
            ..self
        })
    }

    async fn plan_update(self, _: &mut Context<'_>, prior: Self) -> Outcome<Self> {
        Ok(Self {
            project_id: configured_or(&self.project_id, prior.project_id),
            environment_id: configured_or(&self.environment_id, prior.environment_id),
            module_id: configured_or(&self.module_id, prior.module_id),
            semantic_version: configured_or(&self.semantic_version, prior.semantic_version),
            removal_reason: self.removal_reason,
            confirm_defective_version: self.confirm_defective_version,
            ..prior
        })
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        let new = need("reason", config.with_uuids(cx, Phase::Apply).await?.command())?;
        let pin = match reusable(cx, &new).await? {
            Some(existing) => cx.reuse(existing),
            // A derived key would answer "pin, unpin, pin" with the first pin, which is removed.
            None => cx.orchestrator()?.create_pin(&new, &IdempotencyKey::random()).await?,
        };
        Ok(self.with_version_names(cx, &pin).await?.observe(pin))
    }

    async fn update(self, _: &mut Context<'_>, _: Self, _: Self) -> Outcome<Self> {
        Ok(self)
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        let orchestrator = cx.orchestrator()?;
        let Some(pin) = Error::optional(orchestrator.pin(need("id", self.id.parsed())?).await)?
        else {
            return Ok(());
        };
        let reason =
            need("removal_reason", self.removal_reason.parsed().or(REMOVAL_REASON.parse().ok()))?;
        let decision = Decision { reason, expected_resource_version: pin.resource_version };
        let removal =
            if pin.status == PinStatus::Overridden { Removal::Discard } else { Removal::Unpin };
        orchestrator
            .remove_pin(pin.id, removal, &decision, &IdempotencyKey::derived(&decision))
            .await?;
        Ok(())
    }

    async fn import(cx: &mut Context<'_>, id: &str) -> Outcome<Self> {
        let pin = cx.orchestrator()?.pin(import_id("the pin's UUID", parse_uuid(id))?).await?;
        Ok(Self::default().observe(pin))
    }
}
