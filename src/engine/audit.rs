//! Checks a whole store against its own history.

use super::packages::PackageAudit;
use crate::domain::audit;
use crate::domain::catalogue::CatalogueStatus;
use crate::domain::environments::PinFilter;
use crate::domain::overview::{Change, TimelineEntry};
use crate::domain::versions::VersionFilter;
use crate::error::Result;
use crate::store::{CatalogueSubject, ModuleRow, Store, Tx};

#[derive(Debug, Default, PartialEq)]
pub struct AuditReport {
    pub modules: usize,
    pub versions: usize,
    pub events: usize,
    pub problems: Vec<String>,
}

/// Reads one snapshot, so it can run beside writers.
pub fn check(store: &Store) -> Result<AuditReport> {
    store.read(|tx| {
        let mut report = AuditReport { problems: tx.self_check()?, ..AuditReport::default() };
        let mut packages = PackageAudit::default();
        for org in tx.organisations()? {
            for module in tx.modules(&org)? {
                let problems = check_module(tx, &module, &mut packages, &mut report)?;
                report.problems.extend(problems.iter().map(|problem| format!("{org}/{problem}")));
            }
        }
        Ok(report)
    })
}

fn check_module(
    tx: &mut Tx<'_>,
    module: &ModuleRow,
    packages: &mut PackageAudit,
    report: &mut AuditReport,
) -> Result<Vec<String>> {
    let entry = &module.entry;
    let (mut histories, mut problems) = (Vec::new(), Vec::new());
    for status in VersionFilter::ALL.statuses() {
        for (_, version) in tx.versions_with(entry, status, i64::MAX, i64::MAX)? {
            match tx.detail(entry, version.clone()) {
                Err(error) => {
                    problems.push(format!("{version}: its definition is unreadable: {error}"))
                }
                Ok(detail) => {
                    if let Err(error) = packages.check(tx, &version, &detail.to_definition()) {
                        problems.push(format!("{version}: in its package, {}", error.message));
                    }
                }
            }
            let events = tx.events(&version)?;
            report.events += events.len();
            histories.push((version, events));
        }
    }
    report.modules += 1;
    report.versions += histories.len();
    problems.extend(audit::discrepancies(entry, module.pointers(), &histories));

    let its_pins =
        PinFilter { module_uuid: Some(entry.uuid), environment_uuid: None, include_removed: true };
    for pin in tx.pins(&entry.org_id, its_pins)? {
        problems.extend(audit::pin_discrepancy(&pin, &tx.pin_events(pin.id)?));
    }

    let audited = match tx.catalogue_history(&entry.org_id, CatalogueSubject::Module(entry.uuid))?[..]
    {
        [TimelineEntry { change: Change::Catalogue(status), .. }, ..] => status,
        _ => CatalogueStatus::Active,
    };
    if audited != entry.status {
        problems.push(format!(
            "{}: it is {}, but history leaves it {audited}",
            entry.slug, entry.status
        ));
    }
    Ok(problems)
}
