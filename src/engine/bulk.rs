//! Many pins at once: previewed first, then all or nothing.

use uuid::Uuid;

use super::UnitOfWork;
use super::pins::PinChange;
use crate::domain::access::Permission;
use crate::domain::catalogue::Entry;
use crate::domain::environments::{
    BulkAction, BulkCommand, BulkItem, BulkPreview, BulkResult, BulkSelection, EnvironmentType,
    Pin, PinStatus, pin,
};
use crate::domain::fingerprint;
use crate::domain::versions::{Status, Version};
use crate::error::{Code, Error, Result};
use crate::store::EnvironmentRow;

/// What the operation does in one environment.
enum PinStep {
    Create(Box<(EnvironmentRow, Version)>),
    Keep(Pin),
    Remove(Pin),
}

impl UnitOfWork<'_, '_> {
    pub fn preview_bulk(&mut self, selection: &BulkSelection) -> Result<BulkPreview> {
        Ok(self.plan_bulk(selection)?.0)
    }

    /// A first run reports missing rights item by item. A replay needs them everywhere.
    pub fn authorise_bulk_replay(
        &mut self,
        selection: &BulkSelection,
        result: &BulkResult,
    ) -> Result<()> {
        for uuid in in_lock_order(selection) {
            let stored = self.environment_by_uuid_for(uuid, selection.action.permission())?;
            let has_pinned_defective = result.pins.iter().any(|pin| {
                (pin.environment_uuid, pin.bulk_operation_id) == (uuid, Some(result.operation_id))
                    && selection.action == BulkAction::Pin
                    && selection.confirm_defective_version_uuids.contains(&pin.version_uuid)
            });
            if has_pinned_defective {
                self.caller
                    .require_in(Permission::PinDefective, Some((&stored.environment).into()))?;
            }
        }
        Ok(())
    }

    pub fn run_bulk(&mut self, command: &BulkCommand) -> Result<BulkResult> {
        let (preview, steps) = self.plan_bulk(&command.selection)?;
        if preview.fingerprint != command.preview_fingerprint {
            return Err(Error::new(Code::StalePreview, "something has changed since the preview")
                .hint("Preview again, and review the result."));
        }
        preview.check_eligible()?;
        let BulkPreview { operation_id, action, .. } = preview;
        let change = PinChange {
            event_type: action.event_type(),
            reason: &command.reason,
            bulk: Some(operation_id),
        };
        let pins = steps.into_iter().map(|step| match step {
            PinStep::Create(target) => self.activate_pin(&target.0, &target.1, change),
            PinStep::Keep(pin) => Ok(pin),
            PinStep::Remove(pin) => self.end_pin(pin, change),
        });
        Ok(BulkResult { operation_id, action, pins: pins.collect::<Result<_>>()? })
    }

    fn plan_bulk(&mut self, selection: &BulkSelection) -> Result<(BulkPreview, Vec<PinStep>)> {
        selection.problems().into_result()?;
        let (action, module_uuid) = (selection.action, selection.module_uuid);
        // A caller who may not read modules learns only about their own environments.
        let module = match self.entry(&module_uuid.into()) {
            Err(error)
                if error.code == Code::NotFound
                    && self.caller.require(Permission::ModuleRead).is_err() =>
            {
                Err(error)
            }
            found => Ok(found?),
        };
        let (mut items, mut steps) = (Vec::new(), Vec::new());
        for environment_uuid in in_lock_order(selection) {
            let mut item = BulkItem { environment_uuid, ..BulkItem::default() };
            match self.plan_step(selection, &module, &mut item) {
                Ok(step) => steps.push(step),
                Err(error) if error.code.is_fault() => return Err(error),
                Err(error) => item.problem = Some(error.message),
            }
            items.push(BulkItem { eligible: item.problem.is_none(), ..item });
        }
        let preview = BulkPreview {
            operation_id: Uuid::now_v7(),
            fingerprint: fingerprint(&(action, module_uuid, &items)),
            action,
            module_uuid,
            eligible: steps.len() == items.len(),
            items,
        };
        Ok((preview, steps))
    }

    /// Fills in `item` as far as it gets.
    fn plan_step(
        &mut self,
        selection: &BulkSelection,
        module: &Result<Entry>,
        item: &mut BulkItem,
    ) -> Result<PinStep> {
        let needed = selection.action.permission();
        let stored = match self.environment_by_uuid_for(item.environment_uuid, needed) {
            Ok(stored) if stored.deleted_at.is_none() => stored,
            Err(error) if error.code.is_fault() => return Err(error),
            _ => {
                return Err(Error::invalid(format!(
                    "it does not exist, or you lack {needed} on it"
                )));
            }
        };
        let (environment, module) = (&stored.environment, module.as_ref().map_err(Clone::clone)?);
        self.require_change(&module.slug, Some(environment.into()))?;
        let pin = self.live_pin(&stored, module)?;
        *item = BulkItem {
            project_uuid: environment.project_uuid,
            environment_id: environment.id.to_string(),
            project_id: environment.project_id.to_string(),
            environment_type: Some(environment.env_type_id.to_string()),
            production: self.grouping::<EnvironmentType>(&environment.env_type_id)?.is_production,
            version_uuid: pin.as_ref().map(|pin| pin.version_uuid),
            pin_id: pin.as_ref().map(|pin| pin.id),
            pin_resource_version: pin.as_ref().map(|pin| pin.resource_version),
            ..item.clone()
        };
        let removable = |status| {
            pin.clone()
                .filter(|pin| pin.status == status)
                .map(PinStep::Remove)
                .ok_or_else(|| Error::invalid(format!("it has no {status} pin")))
        };
        match selection.action {
            BulkAction::Unpin => return removable(PinStatus::Active),
            BulkAction::Discard => return removable(PinStatus::Overridden),
            BulkAction::Pin => {}
        }

        // From here on it names the version that would be pinned, whatever is pinned now.
        item.version_uuid = None;
        let version = self.pinnable(&stored, module)?;
        item.version_uuid = Some(version.uuid);
        if let Some(pin) = pin {
            item.idempotent_match =
                pin.status == PinStatus::Active && pin.version_uuid == version.uuid;
            return item
                .idempotent_match
                .then_some(PinStep::Keep(pin))
                .ok_or_else(|| Error::invalid("it is pinned to another version"));
        }
        pin::check_confirmed(&version, &selection.confirm_defective_version_uuids)?;
        if version.lifecycle_status == Status::Defective {
            self.caller.require_on(
                Permission::PinDefective,
                &module.slug,
                Some(environment.into()),
            )?;
        }
        Ok(PinStep::Create(Box::new((stored, version))))
    }
}

fn in_lock_order(selection: &BulkSelection) -> Vec<Uuid> {
    let mut uuids = selection.environment_uuids.clone();
    uuids.sort();
    uuids
}
