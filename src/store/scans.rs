//! The last scan of each repository.

use super::Tx;
use super::cell::{Cell, Row, cells};
use crate::domain::environments::NewScan;
use crate::domain::evidence::Evidence;
use crate::domain::versions::{CallSite, Scan};
use crate::domain::{OrgId, Storable};
use crate::error::Result;

pub struct SourceRow {
    pub repository: String,
    pub evidence: Option<Evidence>,
    pub problem: Option<String>,
    /// Most of a scan's bytes, so they are parsed only for a source that is wanted.
    sites: Vec<Cell>,
}

impl SourceRow {
    pub fn sites(&self) -> Result<Vec<CallSite>> {
        Row::new(self.sites.clone()).take_record()
    }
}

impl Tx<'_> {
    pub fn lock_scans(&mut self, org: &OrgId) -> Result<()> {
        self.lock(&format!("scans {org}"))
    }

    pub fn scans(&mut self, org: &OrgId) -> Result<Vec<Scan>> {
        let mut scans = self.all(
            "SELECT repository, roots, scanned_at FROM scans WHERE org = $1",
            cells![org],
            |row| Ok(Scan { repository: row.take()?, roots: row.take()?, scanned_at: row.take()? }),
        )?;
        scans.sort_by(|a, b| a.repository.cmp(&b.repository));
        Ok(scans)
    }

    pub fn delete_scan(&mut self, org: &OrgId, repository: &str) -> Result<()> {
        for table in ["scanned_sources", "scans"] {
            let sql = format!("DELETE FROM {table} WHERE org = $1 AND repository = $2");
            self.execute(&sql, cells![org, repository])?;
        }
        Ok(())
    }

    pub fn add_scan(&mut self, org: &OrgId, scan: &Scan, new: &NewScan) -> Result<()> {
        self.execute(
            "INSERT INTO scans VALUES ($1, $2, $3, $4)",
            cells![org, scan.repository, scan.roots, scan.scanned_at],
        )?;
        let mut rows = Vec::new();
        for (number, it) in new.sources.iter().enumerate() {
            let (evidence, sites) =
                (it.evidence.as_ref().map(Storable::stored_json), it.sites.stored_json());
            rows.push(cells![org, scan.repository, number, evidence, it.problem, sites].to_vec());
        }
        self.insert_new_rows("scanned_sources", rows)
    }

    pub fn scanned_sources(&mut self, org: &OrgId) -> Result<Vec<SourceRow>> {
        self.all(
            "SELECT repository, evidence, problem, sites FROM scanned_sources WHERE org = $1",
            cells![org],
            |row| {
                Ok(SourceRow {
                    repository: row.take()?,
                    evidence: row.take_record()?,
                    problem: row.take()?,
                    sites: row.rest(),
                })
            },
        )
    }
}
