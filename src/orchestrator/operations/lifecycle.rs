//! Publishing versions, and changing their status.

use super::*;
use crate::domain::access::Permission::*;
use crate::domain::versions::{
    Action, Graduation, Launch, Publication, ReleaseBatch, ReleaseBatchResult, Rollback, Successor,
    Supersession, SupportChange, SupportLine, Transaction, TransactionReceipt, TransactionResult,
    Version,
};
use crate::domain::{Decision, ModuleRef, Slug, VersionRef};

const TRANSACTION_SCOPE: &str = "transaction";

operations! {
    struct PublishVersion "Publish a version": POST "/modules/{module}/versions" => CREATED
    fn publish(
        #[InPath] module: &ModuleRef,
        #[InBody] publication: &Publication,
        #[InHeader] key: &Key,
    ) -> Version;
    requires all([Publish]);
    locks [module];
    runs |engine| {
        let checked = engine.check_definition(module, publication)?;
        let receipt = engine.receipt(format!("publish {module}"), key, publication);
        engine.write_once(receipt, |work| work.publish(module, publication, None, &checked))
    };

    struct SupersedeCandidate "Publish in place of the Proposed version":
        POST "/modules/{module}/supersessions" => CREATED
    fn supersede(
        #[InPath] module: &ModuleRef,
        #[InBody] command: &Supersession,
        #[InHeader] key: &Key,
    ) -> Version;
    requires all([Publish, Deprecate]);
    locks [module];
    runs |engine| {
        let Supersession { version, reason } = command;
        let checked = engine.check_definition(module, version)?;
        let receipt = engine.receipt(format!("supersede {module}"), key, command);
        engine.write_once(receipt, |work| work.publish(module, version, Some(reason), &checked))
    };

    struct LaunchVersion "Publish and change the status at once": POST "/modules/{module}/launches" => CREATED
    fn launch(#[InPath] module: &ModuleRef, #[InBody] command: &Launch, #[InHeader] key: &Key) -> Version;
    requires all(command.permissions());
    locks [module];
    runs |engine| {
        let checked = engine.check_definition(module, &command.version)?;
        let receipt = engine.receipt(format!("launch {module}"), key, command);
        engine.write_once(receipt, |work| work.launch(module, command, &checked))
    };

    struct GraduatePrerelease "Graduate a prerelease":
        POST "/modules/{module}/versions/{version}/stable-successor" => CREATED
    fn graduate(
        #[InPath] module: &ModuleRef,
        #[InPath] version: &VersionRef,
        #[InBody] command: &Successor,
        #[InHeader] key: &Key,
    ) -> Graduation;
    requires all([Publish, Deprecate]);
    locks [module];
    runs |engine| {
        let checked = engine.check_definition(module, &command.version)?;
        let receipt = engine.receipt(format!("graduate {module} {version}"), key, command);
        engine.write_once(receipt, |work| work.graduate(module, version, command, &checked))
    };

    struct ChangeVersionStatus "Change the status of a version":
        POST "/modules/{module}/versions/{version}/actions/{action}" => OK
    fn transition(
        #[InPath] module: &ModuleRef,
        #[InPath] version: &VersionRef,
        #[InKeyword] action: Action,
        #[InBody] decision: &Decision,
        #[InHeader] key: &Key,
    ) -> Version;
    requires all([action.permission()]);
    locks [module];
    runs |engine| {
        let receipt = engine.receipt(format!("{action} {module} {version}"), key, decision);
        engine.write_once(receipt, |work| work.transition(module, version, *action, decision, None))
    };

    struct ApplyReleases "Publish and move several versions atomically": POST "/modules/{module}/releases" => OK
    fn apply_releases(
        #[InPath] module: &Slug,
        #[InBody] batch: &ReleaseBatch,
        #[InHeader] key: &Key,
    ) -> ReleaseBatchResult;
    requires all(batch.permissions());
    locks [module];
    runs |engine| {
        let checked = engine.check_definitions(&module.into(), batch.definitions())?;
        let receipt = engine.receipt(format!("releases {module}"), key, batch);
        engine.write_once(receipt, |work| work.apply_releases(module, batch, &checked))
    };

    struct RollBack "Restore the preceding Default and withdraw the latest":
        POST "/modules/{module}/rollbacks" => OK
    /// Returns the withdrawn version, and then the new Default.
    fn roll_back(
        #[InPath] module: &ModuleRef,
        #[InBody] command: &Rollback,
        #[InHeader] key: &Key,
    ) -> TransactionResult;
    requires all(command.permissions());
    locks [module];
    runs |engine| {
        let receipt = engine.receipt(format!("rollback {module}"), key, command);
        engine.write_once(receipt, |work| work.roll_back(module, command))
    };

    struct RunTransaction "Change several statuses atomically":
        POST "/module-version-lifecycle-transactions" => OK
    fn transact(#[InBody] transaction: &Transaction, #[InHeader] key: &Key) -> TransactionResult;
    requires all(transaction.transitions.iter().map(|step| step.action.permission()));
    locks transaction.transitions.iter().map(|step| &step.module_id);
    runs |engine| {
        let receipt = engine.receipt(TRANSACTION_SCOPE.into(), key, transaction);
        engine.write_once(receipt, |work| work.transact(transaction))
    };

    struct FindTransactionReceipt "Ask whether a transaction has run":
        POST "/module-version-lifecycle-transactions/receipt" => OK
    fn transaction_receipt(#[InBody] transaction: &Transaction, #[InHeader] key: &Key) -> TransactionReceipt;
    requires all([VersionRead]);
    runs |engine| {
        let receipt = engine.receipt(TRANSACTION_SCOPE.into(), key, transaction);
        let recorded = engine.read(|work| work.replay(&receipt))?;
        Ok(recorded.map_or(TransactionReceipt::Absent, TransactionReceipt::Recorded))
    };

    struct ChangeSupport "Start, change or end the support of a line":
        POST "/modules/{module}/support-lines" => OK
    /// Returns the line as it now is, or as it was before it ended.
    fn change_support(
        #[InPath] module: &ModuleRef,
        #[InBody] change: &SupportChange,
        #[InHeader] key: &Key,
    ) -> SupportLine;
    requires all([Deprecate]);
    locks [module];
    runs |engine| {
        let receipt = engine.receipt(format!("support {module}"), key, change);
        engine.write_once(receipt, |work| work.change_support(module, change))
    };
}
