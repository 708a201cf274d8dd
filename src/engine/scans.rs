//! Keeping scans, and identifying what they declare against today's catalogue.

use std::collections::HashMap;

use itertools::Itertools;

use super::UnitOfWork;
use crate::domain::environments::{EnvironmentOrigin, NewScan};
use crate::domain::evidence::{Evidence, Identification};
use crate::domain::versions::{
    Declarations, DeclaredCall, PossibleCalls, PossibleSource, Scan, Status,
};
use crate::domain::{ModuleRef, SemVer, Slug};
use crate::error::Result;
use crate::store::SourceRow;

/// What one source of a scan is.
#[derive(Default)]
struct DeclaredSource {
    module: Option<Slug>,
    /// The likeliest is first.
    versions: Vec<(SemVer, Status)>,
    problem: Option<String>,
}

impl UnitOfWork<'_, '_> {
    pub fn record_scan(&mut self, new: &NewScan) -> Result<Scan> {
        new.problems().into_result()?;
        for evidence in new.sources.iter().filter_map(|it| it.evidence.as_ref()) {
            evidence.problems().into_result()?;
        }
        let scan =
            Scan { repository: new.repository.clone(), roots: new.roots, scanned_at: self.now };
        self.tx.lock_scans(self.org)?;
        self.tx.delete_scan(self.org, &new.repository)?;
        if new.roots > 0 || !new.sources.is_empty() {
            self.tx.add_scan(self.org, &scan, new)?;
        }
        Ok(scan)
    }

    pub fn declarations(&mut self, module: Option<&ModuleRef>) -> Result<Declarations> {
        let module = module.map(|it| self.entry(it)).transpose()?.map(|it| it.slug);
        Ok(self.possible_calls(module.as_ref())?.all())
    }

    pub(super) fn possible_calls(&mut self, module: Option<&Slug>) -> Result<PossibleCalls> {
        let mut possible = PossibleCalls { scans: self.tx.scans(self.org)?, sources: Vec::new() };
        if possible.scans.is_empty() {
            return Ok(possible);
        }
        let rows = self.tx.scanned_sources(self.org)?;
        let evidence = rows.iter().filter_map(|it| it.evidence.clone()).unique().collect_vec();
        let identifications = self.identify_evidence(&evidence)?;
        let identified: HashMap<_, _> = evidence.iter().zip(identifications).collect();

        let mut statuses = HashMap::new();
        for row in rows {
            let Some(evidence) = &row.evidence else {
                let source = DeclaredSource { problem: row.problem.clone(), ..Default::default() };
                possible.sources.push(source.with_calls(&row, &possible.scans)?);
                continue;
            };
            let identification = &identified[evidence];
            for found in identification.modules() {
                if module.is_some_and(|wanted| wanted != found) {
                    continue;
                }
                if !statuses.contains_key(found) {
                    let uuid = self.entry(&found.into())?.uuid;
                    let all = self.tx.standings(uuid)?.into_iter();
                    statuses.insert(found, all.map(|it| (it.number, it.status)).collect());
                }
                let source = DeclaredSource::of(evidence, identification, found, &statuses[found]);
                possible.sources.push(source.with_calls(&row, &possible.scans)?);
            }
        }
        Ok(possible)
    }

    pub fn environment_origins(&mut self) -> Result<Vec<EnvironmentOrigin>> {
        let mut origins = Vec::new();
        for (project_id, environment_id, holdings) in self.tx.all_holdings(self.org)? {
            // Nobody can say that all of several states are gone.
            let [state] = &holdings.states[..] else { continue };
            let Some(origin) = &state.origin else { continue };
            origins.push(EnvironmentOrigin {
                project_id,
                environment_id,
                repository: origin.repository.clone(),
                root: origin.root.clone(),
                is_destroyed: origin.state.is_empty
                    && holdings.owner().is_none()
                    && holdings.succeeded_at.is_some(),
            });
        }
        origins.sort_by_cached_key(|it| (it.project_id.clone(), it.environment_id.clone()));
        Ok(origins)
    }
}

impl DeclaredSource {
    fn of(
        evidence: &Evidence,
        identification: &Identification,
        module: &Slug,
        statuses: &HashMap<SemVer, Status>,
    ) -> Self {
        let numbers = identification.numbers_of(module).into_iter();
        let mut versions =
            numbers.filter_map(|it| Some((it.clone(), *statuses.get(it)?))).collect_vec();
        // Our own registry offers a range nothing above the Default.
        if evidence.range.is_some() && evidence.is_our_registry == Some(true) {
            versions.sort_by_key(|(_, status)| {
                (*status != Status::Default, *status != Status::Deprecated)
            });
        }
        let problem = match identification {
            _ if !versions.is_empty() => None,
            Identification::Lookalike { .. } => Some("its registry may be this catalogue".into()),
            _ => {
                let reference = evidence.source.as_ref().and_then(|it| it.reference.as_deref());
                let asked = reference.or(evidence.range.as_deref()).unwrap_or("its default branch");
                Some(format!("{asked} is no published version"))
            }
        };
        Self { module: Some(module.clone()), versions, problem }
    }

    fn with_calls(self, row: &SourceRow, scans: &[Scan]) -> Result<PossibleSource> {
        let calls = self.calls(row, scans)?;
        let versions = self.versions.into_iter().map(|(number, _)| number).collect();
        Ok(PossibleSource { calls, versions })
    }

    fn calls(&self, row: &SourceRow, scans: &[Scan]) -> Result<Vec<DeclaredCall>> {
        let Some(scan) = scans.iter().find(|it| it.repository == row.repository) else {
            return Ok(Vec::new());
        };
        let range = row.evidence.as_ref().and_then(|it| it.range.clone());
        let (semantic_version, lifecycle_status) = self.versions.first().cloned().unzip();
        let call = |site| DeclaredCall {
            repository: scan.repository.clone(),
            site,
            scanned_at: scan.scanned_at,
            module_id: self.module.clone(),
            semantic_version: semantic_version.clone(),
            lifecycle_status,
            range: range.clone(),
            problem: self.problem.clone(),
        };
        Ok(row.sites()?.into_iter().map(call).collect())
    }
}
