//! Pins, one at a time and in bulk.

use uuid::Uuid;

use super::*;
use crate::domain::Decision;
use crate::domain::environments::{
    BulkCommand, BulkPreview, BulkResult, BulkSelection, NewNote, NewPin, Pin, PinEvent, PinFilter,
    Removal,
};

query_parameters!(PinFilter {
    environment_uuid: "environment_uuid" as string,
    module_uuid: "module_uuid" as string,
    include_removed: "include_removed" as boolean,
});

operations! {
    struct ListPins "List pins": GET "/module-version-pins" => OK
    /// Newest first.
    fn pins(#[InQuery] filter: PinFilter) -> Vec<Pin>;
    requires scoped(Permission::VersionRead);
    runs |engine| engine.read(|work| work.pins(*filter));

    struct CreatePin "Pin an environment": POST "/module-version-pins" => CREATED
    fn create_pin(#[InBody] new: &NewPin, #[InHeader] key: &Key) -> Pin;
    requires scoped(Permission::Pin);
    locks [new.environment_uuid];
    runs |engine| engine.write(|work| {
        let stored = work.authorise_pin(new)?;
        let scope = format!("pin {} {}", new.environment_uuid, new.module_uuid);
        work.once(&engine.receipt(scope, key, new), |work| work.create_pin(&stored, new))
    });

    struct ReadPin "Read a pin": GET "/module-version-pins/{pin}" => OK
    fn pin(#[InPath] pin: Uuid) -> Pin;
    requires scoped(Permission::VersionRead);
    runs |engine| engine.read(|work| work.pin_for(*pin, Permission::VersionRead));

    struct ReadPinEvents "Read the history of a pin": GET "/module-version-pins/{pin}/events" => OK
    /// Oldest first.
    fn pin_events(#[InPath] pin: Uuid) -> Vec<PinEvent>;
    requires scoped(Permission::VersionRead);
    runs |engine| engine.read(|work| work.pin_events(*pin));

    struct RemovePin "Remove a pin": POST "/module-version-pins/{pin}/actions/{action}" => OK
    fn remove_pin(
        #[InPath] pin: Uuid,
        #[InKeyword] action: Removal,
        #[InBody] decision: &Decision,
        #[InHeader] key: &Key,
    ) -> Pin;
    requires scoped(Permission::Unpin);
    locks [pin];
    runs |engine| engine.write(|work| {
        let found = work.pin_for(*pin, Permission::Unpin)?;
        let receipt = engine.receipt(format!("{action} {pin}"), key, decision);
        work.once(&receipt, |work| work.remove_pin(found, *action, decision))
    });

    struct AddPinNote "Add a note to a pin": POST "/module-version-pins/{pin}/notes" => CREATED
    fn add_pin_note(#[InPath] pin: Uuid, #[InBody] note: &NewNote, #[InHeader] key: &Key) -> PinEvent;
    requires scoped(Permission::PinNote);
    locks [pin];
    runs |engine| engine.write(|work| {
        let found = work.pin_for(*pin, Permission::PinNote)?;
        let receipt = engine.receipt(format!("note {pin} {}", engine.caller().actor.uuid), key, note);
        work.once(&receipt, |work| work.add_pin_note(&found, note))
    });

    struct PreviewBulk "Preview a bulk operation": POST "/module-version-pins/bulk-preview" => OK
    fn preview_bulk(#[InBody] selection: &BulkSelection) -> BulkPreview;
    requires scoped(selection.action.permission());
    runs |engine| engine.read(|work| work.preview_bulk(selection));

    struct RunBulk "Run a previewed bulk operation": POST "/module-version-pins/bulk" => OK
    fn run_bulk(#[InBody] command: &BulkCommand, #[InHeader] key: &Key) -> BulkResult;
    requires scoped(command.selection.action.permission());
    locks [command.selection.module_uuid];
    runs |engine| engine.write(|work| {
        let selection = &command.selection;
        let scope = format!("bulk {} {}", selection.action, selection.module_uuid);
        let receipt = engine.receipt(scope, key, command);
        let mut is_replay = true;
        let result = work.once(&receipt, |work| {
            is_replay = false;
            work.run_bulk(command)
        })?;
        if is_replay {
            work.authorise_bulk_replay(selection, &result)?;
        }
        Ok(result)
    });
}
