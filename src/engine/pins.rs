//! One pin at a time. Whoever changes a pin holds the lock of its environment.

use uuid::Uuid;

use super::UnitOfWork;
use crate::domain::access::Permission;
use crate::domain::catalogue::Entry;
use crate::domain::environments::{
    CREATED, NOTE_ADDED, NewNote, NewPin, Override, Pin, PinEvent, PinFilter, PinStatus, Removal,
    pin,
};
use crate::domain::versions::Version;
use crate::domain::{Decision, Revision};
use crate::error::{Code, Error, Result};
use crate::store::EnvironmentRow;

/// What the event of a change to a pin says.
#[derive(Clone, Copy)]
pub struct PinChange<'a> {
    pub event_type: &'a str,
    pub reason: &'a str,
    pub bulk: Option<Uuid>,
}

impl UnitOfWork<'_, '_> {
    pub fn pins(&mut self, filter: PinFilter) -> Result<Vec<Pin>> {
        match filter.environment_uuid {
            Some(uuid) => {
                _ = Error::optional(self.environment_by_uuid_for(uuid, Permission::VersionRead))?
            }
            None => self.caller.require(Permission::VersionRead)?,
        }
        self.tx.pins(self.org, filter)
    }

    pub fn pin_for(&mut self, id: Uuid, needed: Permission) -> Result<Pin> {
        if let Some(pin) = self.tx.pin(self.org, id)? {
            self.environment_by_uuid_for(pin.environment_uuid, needed)?;
        } else {
            self.caller.require(needed)?;
        }
        // Read again, now that the lock is held.
        self.tx.pin(self.org, id)?.ok_or_else(|| Error::not_found("pin", id))
    }

    pub fn pin_events(&mut self, id: Uuid) -> Result<Vec<PinEvent>> {
        self.pin_for(id, Permission::VersionRead)?;
        self.tx.pin_events(id)
    }

    pub fn live_pin(&mut self, stored: &EnvironmentRow, module: &Entry) -> Result<Option<Pin>> {
        let filter = PinFilter {
            environment_uuid: Some(stored.environment.uuid),
            module_uuid: Some(module.uuid),
            include_removed: false,
        };
        Ok(self.tx.pins(self.org, filter)?.pop())
    }

    pub fn pinnable(&mut self, stored: &EnvironmentRow, module: &Entry) -> Result<Version> {
        let is_known = !self.tx.is_unknown_for(stored.environment.uuid, module.uuid)?;
        pin::pinnable(is_known.then(|| self.last_deployed(stored, module)).transpose()?)
    }

    pub fn authorise_pin(&mut self, new: &NewPin) -> Result<EnvironmentRow> {
        let stored = self.environment_by_uuid_for(new.environment_uuid, Permission::Pin)?;
        if new.confirm_defective_version_uuid.is_some() {
            self.caller.require_in(Permission::PinDefective, Some((&stored.environment).into()))?;
        }
        Ok(stored)
    }

    pub fn create_pin(&mut self, stored: &EnvironmentRow, new: &NewPin) -> Result<Pin> {
        let environment = &stored.environment;
        if stored.deleted_at.is_some() {
            return Err(Error::not_found("environment", environment.uuid));
        }
        if environment.project_uuid != new.project_uuid {
            return Err(Error::invalid(format!(
                "project_uuid: {environment} is in project {}",
                environment.project_uuid
            )));
        }
        let module = self.entry(&new.module_uuid.into())?;
        if new.confirm_defective_version_uuid.is_some() {
            self.caller.require_on(
                Permission::PinDefective,
                &module.slug,
                Some(environment.into()),
            )?;
        }
        let version = self.version(&module, &new.version_uuid.into())?;
        let place = format!("cannot pin {environment} to {version}");
        let running = self.pinnable(stored, &module).map_err(|error| error.at(&place))?;
        if running.uuid != version.uuid {
            return Err(Error::new(
                Code::NotDeployed,
                format!("{place}: it runs {}", running.number()),
            )
            .hint("A pin holds an environment on what it runs."));
        }
        pin::check_confirmed(&version, new.confirm_defective_version_uuid.as_slice())?;
        if let Some(existing) = self.live_pin(stored, &module)? {
            return Err(Error::new(
                Code::AlreadyExists,
                format!("{place}: it already has pin {}", existing.id),
            )
            .hint("Keep that pin, or unpin it first.")
            .detail("current", existing));
        }
        self.activate_pin(
            stored,
            &version,
            PinChange { event_type: CREATED, reason: &new.reason, bulk: None },
        )
    }

    pub fn remove_pin(&mut self, pin: Pin, removal: Removal, decision: &Decision) -> Result<Pin> {
        pin.resource_version.require(
            decision.expected_resource_version,
            format_args!("pin {}", pin.id),
            &pin,
        )?;
        if !removal.decide(pin.status)? {
            return Ok(pin);
        }
        self.end_pin(
            pin,
            PinChange { event_type: &removal.to_string(), reason: &decision.reason, bulk: None },
        )
    }

    pub fn add_pin_note(&mut self, pin: &Pin, NewNote { note }: &NewNote) -> Result<PinEvent> {
        if pin.status == PinStatus::Removed {
            return Err(Error::new(Code::Immutable, format!("pin {} is removed", pin.id))
                .hint("Its history is closed."));
        }
        self.add_pin_event(
            pin,
            &PinEvent {
                note: Some(note.to_string()),
                ..self.pin_event(pin, NOTE_ADDED, Some(pin.status))
            },
        )
    }

    pub fn activate_pin(
        &mut self,
        stored: &EnvironmentRow,
        version: &Version,
        change: PinChange<'_>,
    ) -> Result<Pin> {
        let environment = &stored.environment;
        let pin = Pin {
            id: Uuid::now_v7(),
            org_id: self.org.clone(),
            project_uuid: environment.project_uuid,
            project_id: environment.project_id.clone(),
            environment_uuid: environment.uuid,
            environment_id: environment.id.clone(),
            module_uuid: version.module_uuid,
            version_uuid: version.uuid,
            status: PinStatus::Active,
            resource_version: Revision::FIRST,
            activation_event_id: Uuid::now_v7(),
            bulk_operation_id: change.bulk,
            overriding: Override::default(),
            created_by: self.caller.actor.uuid,
            created_at: self.now,
            updated_at: self.now,
            removed_at: None,
        };
        self.save_pin(pin, None, change)
    }

    pub fn end_pin(&mut self, pin: Pin, change: PinChange<'_>) -> Result<Pin> {
        let (before, resource_version) = (Some(pin.status), pin.resource_version.next());
        let pin = Pin {
            status: PinStatus::Removed,
            resource_version,
            updated_at: self.now,
            removed_at: Some(self.now),
            ..pin
        };
        self.save_pin(pin, before, change)
    }

    fn save_pin(
        &mut self,
        pin: Pin,
        before: Option<PinStatus>,
        change: PinChange<'_>,
    ) -> Result<Pin> {
        self.tx.save_pin(&pin)?;
        let event = self.pin_event(&pin, change.event_type, before);
        self.add_pin_event(
            &pin,
            &PinEvent {
                reason: Some(change.reason.to_owned()),
                bulk_operation_id: change.bulk,
                ..event
            },
        )?;
        Ok(pin)
    }

    fn pin_event(&self, pin: &Pin, event_type: &str, from_status: Option<PinStatus>) -> PinEvent {
        PinEvent {
            sequence: 0,
            revision: 0,
            id: if from_status.is_none() { pin.activation_event_id } else { Uuid::now_v7() },
            pin_id: pin.id,
            event_type: event_type.to_owned(),
            from_status,
            to_status: pin.status,
            activation_event_id: pin.activation_event_id,
            actor: self.caller.actor.uuid,
            actor_name: Some(self.caller.actor.name.clone()),
            actor_type: "user".into(),
            reason: None,
            note: None,
            bulk_operation_id: None,
            created_at: self.now,
        }
    }
}
