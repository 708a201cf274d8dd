use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tf_provider::schema::Schema;
use uuid::Uuid;

use super::{check_adoptable, import_id};
use crate::domain::environments::{
    BulkAction, BulkSelection, NewPin, Pin, PinFilter, PinStatus, Removal, pin,
};
use crate::domain::{Decision, IdempotencyKey, Reason};
use crate::error::{Code, Error};
use crate::format::input::parse_uuid;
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

    fn observe(self, pin: Pin) -> Self {
        Self {
            id: text(pin.id),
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
async fn adoptable(cx: &Context<'_>, new: &NewPin) -> Outcome<Option<Pin>> {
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
    check_adoptable(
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

    fn schema() -> Schema {
        schema(
            "Holds an environment on the version that it runs, whatever becomes the Default. \
             Destroying it unpins. Changing a UUID or the reason makes another pin.",
            [
                required("project_uuid", STRING, "The project's UUID."),
                required("environment_uuid", STRING, "The environment's UUID."),
                required("module_uuid", STRING, "The module's UUID."),
                required(
                    "version_uuid",
                    STRING,
                    "The one version of the module in the environment's last deployment, which \
                     must have succeeded.",
                ),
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
        report.uuid("project_uuid", &self.project_uuid);
        report.uuid("environment_uuid", &self.environment_uuid);
        report.uuid("module_uuid", &self.module_uuid);
        report.uuid("version_uuid", &self.version_uuid);
        report.parse::<Reason>("reason", &self.reason);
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
        let Some(pin) = found.filter(|pin| pin.status != PinStatus::Removed) else {
            return Ok(None);
        };
        let reason = match self.reason {
            Value::Null => {
                pin::creation_reason(&orchestrator.pin_events(id).await?).map(str::to_owned).into()
            }
            known => known,
        };
        Ok(Some(Self { reason, ..self }.observe(pin)))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        if self.reason.is_null() {
            return Err(Failure::on("reason", Error::invalid("a new pin needs a reason")));
        }
        if let Some(new) = self.command().filter(|_| cx.connection().is_some()) {
            let existing = if cx.replacing { Ok(None) } else { adoptable(cx, &new).await };
            match existing {
                Ok(Some(existing)) => cx.warn_adopting(format_args!("Pin {}", existing.id)),
                Ok(None) => unless_forbidden(preview(cx, &new).await)?,
                // A bulk operation that was planned earlier may remove it.
                Err(_) if cx.is_planned(&Subject::PinsOf(new.module_uuid)) => {}
                Err(failure) => return Err(failure),
            }
        }
        self.module_uuid
            .parsed()
            .into_iter()
            .for_each(|module| cx.note_planned(Subject::PinsOf(module)));
        Ok(Self {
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
            removal_reason: self.removal_reason,
            confirm_defective_version: self.confirm_defective_version,
            ..prior
        })
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        let new = need("reason", config.command())?;
        let pin = match adoptable(cx, &new).await? {
            Some(existing) => existing,
            // A derived key would answer "pin, unpin, pin" with the first pin, which is removed.
            None => cx.orchestrator()?.create_pin(&new, &IdempotencyKey::random()).await?,
        };
        Ok(self.observe(pin))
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
        let [project_uuid, environment_uuid, module_uuid, version_uuid] =
            [pin.project_uuid, pin.environment_uuid, pin.module_uuid, pin.version_uuid].map(text);
        Ok(Self { project_uuid, environment_uuid, module_uuid, version_uuid, ..Self::default() }
            .observe(pin))
    }
}
