use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;
use uuid::Uuid;

use super::import_id;
use crate::domain::environments::{NewNote, PinEvent};
use crate::domain::{IdempotencyKey, Reason};
use crate::error::Error;
use crate::format::input::parse_uuid;
use crate::plugin::Identity;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::managed::{ManagedResource, changed};
use crate::provider::report::Reporter;
use crate::provider::session::Subject;
use crate::provider::values::*;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PinNote {
    pin_id: Text,
    note: Text,
    id: Text,
    revision: Value<i64>,
    activation_event_id: Text,
    actor: Text,
    actor_type: Text,
}

impl PinNote {
    fn observe(self, event: PinEvent) -> Self {
        Self {
            note: same_name_or(self.note, event.note.as_deref().unwrap_or_default()),
            id: text(event.id),
            revision: event.revision.into(),
            activation_event_id: text(event.activation_event_id),
            actor: text(event.actor),
            actor_type: text(event.actor_type),
            ..self
        }
    }
}

async fn find(
    cx: &Context<'_>,
    pin: Uuid,
    wanted: impl Fn(&PinEvent) -> bool,
) -> Outcome<Option<PinEvent>> {
    Ok(cx
        .orchestrator()?
        .pin_events(pin)
        .await?
        .into_iter()
        .find(|event| event.note.is_some() && wanted(event)))
}

async fn reusable(cx: &Context<'_>, pin: Uuid, note: &Reason) -> Outcome<Option<PinEvent>> {
    find(cx, pin, |event| event.note.as_deref() == Some(note)).await
}

#[async_trait]
impl ManagedResource for PinNote {
    const NAME: &'static str = "module_version_pin_note";
    const IDENTITY: Option<Identity> = Identity::of(&["pin_id", "id"]);

    fn schema() -> Schema {
        schema(
            "A note in the history of a pin. Changing it adds another note, and destroying it \
             only forgets it.",
            [
                required("pin_id", STRING, "The pin's UUID."),
                required("note", STRING, "Up to 2,000 characters."),
                computed("id", STRING, "The UUID of its event."),
                computed("revision", NUMBER, "Its place in the pin's history, counting from 1."),
                computed("activation_event_id", STRING, "The event that created the pin."),
                computed("actor", STRING, "The UUID of whoever wrote it."),
                computed("actor_type", STRING, "`user`."),
            ],
        )
    }

    fn subject(&self) -> Subject {
        Subject::Note([&self.pin_id, &self.note].map(|part| part.clone().unwrap_or_default()))
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.uuid("pin_id", &self.pin_id);
        report.parse::<Reason>("note", &self.note);
    }

    fn replaced_by(&self, prior: &Self) -> Vec<&'static str> {
        let mut attributes: Vec<_> = changed!(self, prior; pin_id);
        attributes.extend((self.note.parsed::<Reason>() != prior.note.parsed()).then_some("note"));
        attributes
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Option<Self>> {
        let (pin, id): (Uuid, Uuid) = need("id", self.pin_id.parsed().zip(self.id.parsed()))?;
        let event = find(cx, pin, |event| event.id == id).await?;
        Ok(Some(self.observe(
            event.ok_or_else(|| Error::not_found("note", format_args!("{id} of pin {pin}")))?,
        )))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        if let Some((pin, note)) =
            self.pin_id.parsed().zip(self.note.parsed()).filter(|_| cx.may_reuse())
            && reusable(cx, pin, &note).await?.is_some()
        {
            cx.warn_reusing(format_args!("This note on pin {pin}"));
        }
        Ok(Self {
            id: Value::Unknown,
            revision: Value::Unknown,
            activation_event_id: Value::Unknown,
            actor: Value::Unknown,
            actor_type: Value::Unknown,
            ..self
        })
    }

    async fn plan_update(self, _: &mut Context<'_>, prior: Self) -> Outcome<Self> {
        Ok(prior)
    }

    async fn create(self, cx: &mut Context<'_>, _: Self) -> Outcome<Self> {
        let (pin, note) = need("note", self.pin_id.parsed().zip(self.note.parsed()))?;
        let event = match reusable(cx, pin, &note).await? {
            Some(existing) => existing,
            None => {
                cx.orchestrator()?
                    .add_pin_note(
                        pin,
                        &NewNote { note: note.clone() },
                        &IdempotencyKey::derived(&note),
                    )
                    .await?
            }
        };
        Ok(self.observe(event))
    }

    async fn update(self, _: &mut Context<'_>, _: Self, _: Self) -> Outcome<Self> {
        Ok(self)
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        cx.warn_forgotten("The note", "a pin's history is permanent");
        Ok(())
    }

    async fn import(_: &mut Context<'_>, id: &str) -> Outcome<Self> {
        let (pin, event) = id.split_once('/').unwrap_or((id, ""));
        let [pin, event] =
            [pin, event].map(|uuid| import_id("<pin UUID>/<event UUID>", parse_uuid(uuid)));
        Ok(Self { pin_id: text(pin?), id: text(event?), ..Self::default() })
    }
}
