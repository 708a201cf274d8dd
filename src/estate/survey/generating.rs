//! Writing the generated files of surveyed roots, or checking that they are current.

use super::{LiveSkips, Purpose, Survey, each};

use itertools::Itertools;

use super::check;
use super::safety::AtRisk;
use crate::error::Result;
use crate::estate::GeneratedFiles;
use crate::estate::render::write_carrier;
use crate::estate::roots::plan::Plan;
use crate::files;

/// Files to write, if the survey's findings hold no error.
pub struct Prepared {
    files: GeneratedFiles,
    /// The roots whose state can be read only once those files are there and installed.
    deferred: Vec<usize>,
}

impl Survey {
    pub fn check(&mut self, plan: Option<&Plan>, skips: LiveSkips) {
        for path in self.files().stale() {
            let problem =
                format!("{}: this is stale. Run `octl estate generate`.", files::shown(path));
            self.findings.errors.push(problem);
        }
        for (root, plan) in self.roots.iter().cartesian_product(plan) {
            check::planned(root, plan, &mut self.findings);
            if skips == LiveSkips::Refuse {
                root.check_skips_destroy_nothing(root.at_risk(Some(plan)), &mut self.findings);
            }
        }
    }

    /// `plan` is a saved plan that is about to be applied.
    pub fn prepare(&mut self, purpose: Purpose, plan: Option<&Plan>, skips: LiveSkips) -> Prepared {
        let to_apply = self.roots.iter().enumerate().filter(|_| purpose == Purpose::Apply);
        let deferred = each(to_apply.collect(), &mut self.findings, |(index, root), findings| {
            plan.iter().for_each(|plan| check::planned(root, plan, findings));
            if skips == LiveSkips::Destroy {
                return None;
            }
            match root.at_risk(plan) {
                // The CLIs will not read state while a call is new or renamed and not yet installed.
                AtRisk::Unreadable(_) => return Some(index),
                at_risk => root.check_skips_destroy_nothing(at_risk, findings),
            }
            None
        });
        Prepared { files: self.files(), deferred: deferred.into_iter().flatten().collect() }
    }

    /// Returns how many files changed. If a deferred check adds an error, they are put back.
    pub fn write(&mut self, Prepared { files, deferred }: Prepared) -> Result<usize> {
        if deferred.is_empty() {
            return files.apply();
        }
        let (unchecked, guards) = files.with_failing_guards();
        let (reversal, count) = (unchecked.reversal(), unchecked.apply()?);
        for root in deferred.into_iter().map(|index| &self.roots[index]) {
            // If this fails, the check says that the state cannot be read.
            _ = root.cli().install_modules();
            root.check_skips_destroy_nothing(root.at_risk(None), &mut self.findings);
        }
        if self.findings.errors.is_empty() { guards } else { reversal }.apply().map(|_| count)
    }

    /// In Terragrunt's copy, so that a plan that is saved there holds its own evidence.
    pub fn write_carrier(&self) -> Result<()> {
        let copies =
            self.roots.iter().zip(&self.loaded).filter(|(it, _)| it.paths.home != it.paths.work);
        copies.into_iter().try_for_each(|(root, loaded)| write_carrier(&root.paths.work, loaded))
    }

    fn files(&mut self) -> GeneratedFiles {
        let of_each = each(self.roots.iter().collect(), &mut self.findings, |root, findings| {
            GeneratedFiles::for_root(&self.estate, root, findings)
        });
        let mut all = GeneratedFiles::default();
        of_each.into_iter().for_each(|files| all.merge(files, &mut self.findings));
        all
    }
}
