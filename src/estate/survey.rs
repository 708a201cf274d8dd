//! Some roots of an estate, read once and then gated, checked or brought up to date.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;

use super::calls::RemoteCall;
use super::gate::GatedCall;
use super::installed::InstalledModules;
use super::marker::{Marker, PREFIX};
use super::plan::Plan;
use super::safety::AtRisk;
use super::terraform::TerraformCli;
use super::terragrunt::WrittenSource;
use super::unit::{CalledCode, UnitSource};
use super::{
    CatalogueGate, DirectoryCache, Estate, Findings, GateLevel, GeneratedFiles, Root, RootPaths,
    canonical, check,
};
use crate::error::{Error, Result};
use crate::files;
use crate::format::prose::first_few;

/// Called once for each item of a task, with the task's name and size.
pub type Progress<'a> = &'a (dyn Fn(&'static str, usize) + Sync);

/// What the generated files are about to be used for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// An init or a report, which changes no infrastructure.
    Inspect,
    Apply,
    Destroy,
}

/// What to do when a skipped module is in state.
#[derive(Clone, Copy, PartialEq)]
pub enum LiveSkips {
    Refuse,
    Destroy,
}

pub struct Survey {
    pub estate: Estate,
    pub roots: Vec<Root>,
    pub findings: Findings,
    /// For each root, its calls as they are written. Empty until the gate has judged them.
    pub gated: Vec<Vec<GatedCall>>,
    gate: Option<CatalogueGate>,
}

/// Files to write, if the survey's findings hold no error.
pub struct Prepared {
    files: GeneratedFiles,
    /// The roots whose state can be read only once those files are there and installed.
    deferred: Vec<usize>,
}

impl Survey {
    /// `local` is a working copy of the modules to use in place of any version.
    pub fn of_root(paths: RootPaths, local: Option<&Path>) -> Result<Self> {
        Ok(Self::of_roots(
            Estate::enclosing(&paths.home)?,
            &DirectoryCache::default(),
            vec![paths],
            local,
        ))
    }

    /// Of a unit whose source is `marker`, and of nothing else in it.
    pub fn of_marker(unit: PathBuf, marker: &str) -> Result<Self> {
        let (estate, mut findings) = (Estate::enclosing(&unit)?, Findings::default());
        let address = format!("{PREFIX}{marker}");
        let name = Marker::parse(&address).map_or(marker.into(), |it| it.name);
        estate.manifest.entry(&name).map_err(Error::invalid)?;
        let written = WrittenSource {
            place: marker.into(),
            address: Some(address),
            file: unit.clone(),
            span: 0..0,
        };
        let mut root = Root::without_calls(&estate, unit.into(), &mut findings);
        root.unit = UnitSource::of(
            &estate,
            &root.name,
            [&root.paths.home, &root.paths.work],
            written,
            &mut findings,
        );
        Ok(Self { estate, roots: vec![root], findings, gated: Vec::new(), gate: None })
    }

    pub fn of_all_below(dir: &Path, local: Option<&Path>, progress: Progress<'_>) -> Result<Self> {
        let dir = canonical(dir)?;
        let (estate, cache) = (Estate::enclosing(&dir)?, DirectoryCache::default());
        let roots = cache.roots(&estate, &dir, &|total| progress("Reading", total))?;
        // With no root, the directory itself is surveyed, which then says what it lacks.
        let all_paths = if roots.is_empty() { vec![dir] } else { roots };
        Ok(Self::of_roots(
            estate,
            &cache,
            all_paths.into_iter().map(RootPaths::from).collect(),
            local,
        ))
    }

    fn of_roots(
        estate: Estate,
        cache: &DirectoryCache,
        all_paths: Vec<RootPaths>,
        local: Option<&Path>,
    ) -> Self {
        let mut findings = Findings::default();
        let roots = each(all_paths, &mut findings, |paths, findings| {
            Root::survey(&estate, cache, paths, local, findings)
        });
        Self {
            roots: roots.into_iter().flatten().collect(),
            estate,
            findings,
            gated: Vec::new(),
            gate: None,
        }
    }

    /// With a skip, a plan that only deletes may be an accident, not a destroy.
    pub fn purpose_of(&self, plan: Option<&Plan>) -> Purpose {
        let skips = self.roots.iter().any(|root| root.skipped().next().is_some());
        if plan.is_some_and(Plan::destroys_everything) && !skips {
            Purpose::Destroy
        } else {
            Purpose::Apply
        }
    }

    /// Applies the estate's gate, which only warns unless something is to be applied.
    pub async fn gate(
        &mut self,
        purpose: Purpose,
        connect: impl FnOnce(GateLevel) -> Result<CatalogueGate>,
    ) -> Result<()> {
        let at_most = if purpose == Purpose::Apply { GateLevel::Enforce } else { GateLevel::Warn };
        let level = self.estate.settings.gate.min(at_most);
        if level == GateLevel::Off {
            return Ok(());
        }
        let asking = async {
            let gate = connect(level)?;
            let calls = self.roots.par_iter().map(Root::written_calls).collect();
            self.gated =
                gate.judge(&self.estate, &mut self.roots, calls, &mut self.findings).await?;
            self.gate = Some(gate);
            Ok(())
        };
        asking.await.or_else(|error| level.tolerate(error, &mut self.findings))
    }

    /// Gates what the files do not show: calls inside fetched modules, ranges, and moved tags.
    pub async fn gate_what_runs(&mut self, plan: Option<&Plan>) -> Result<()> {
        let Some(gate) = &self.gate else { return Ok(()) };
        let calls = each(
            self.roots.iter().zip(&self.gated).collect(),
            &mut self.findings,
            |(root, gated), findings| {
                let installed =
                    findings.attempt(InstalledModules::of(&root.paths.work)).unwrap_or_default();
                let mut calls = match plan {
                    Some(plan) => root.planned_calls(plan, &installed),
                    None if installed.by_key.is_empty() => Vec::new(),
                    None => root.installed_calls(&installed),
                };
                // A marker is judged already, and `check` refuses anything else in its place. But
                // one that stays on a tag may have been installed from any commit.
                for call in &mut calls {
                    let is_published =
                        gated.iter().any(|it| it.call.key == call.key && it.release().is_some());
                    call.slot.take_if(|slot| is_published && root.stays_on_tag(*slot));
                }
                let is_judged = |it: &RemoteCall| {
                    gated
                        .iter()
                        .any(|judged| (&judged.call.key, &judged.call.code) == (&it.key, &it.code))
                };
                calls.retain(|it| it.slot.is_none() && !is_judged(it));
                if root
                    .unit
                    .as_ref()
                    .is_some_and(|it| !it.is_fetched && it.code == CalledCode::Pending)
                {
                    findings.warnings.push(format!(
                        "{}: only Terragrunt can work out its source, so only the hooks gate it",
                        root.name
                    ));
                }
                calls
            },
        );
        let judged = gate.judge(&self.estate, &mut self.roots, calls, &mut self.findings).await;
        judged.map(drop).or_else(|error| gate.level.tolerate(error, &mut self.findings))
    }

    pub fn warn_of_units_without_hooks(&mut self) {
        let bare = self.roots.iter().filter(|it| it.lacks_hooks).map(|it| &it.name).collect_vec();
        if !bare.is_empty() && self.estate.settings.gate != GateLevel::Off {
            self.findings.warnings.push(format!(
                "Terragrunt neither gates nor records these units, as they lack the hooks of \
                 `octl estate init`: {}",
                first_few(&bare, 20)
            ));
        }
    }

    /// Whether what is installed is current, and takes the arguments that it is given.
    pub fn check_installed(&mut self, progress: Progress<'_>) {
        each(self.roots.iter().collect(), &mut self.findings, |root, findings| {
            check::installed(root, self.gate.is_some(), findings);
            progress("Checking", self.roots.len());
        });
    }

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
            _ = TerraformCli::at(&root.paths.work).install_modules();
            root.check_skips_destroy_nothing(root.at_risk(None), &mut self.findings);
        }
        if self.findings.errors.is_empty() { guards } else { reversal }.apply().map(|_| count)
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

/// Works on the items side by side, and keeps their findings in order.
fn each<T: Send, U: Send>(
    items: Vec<T>,
    all: &mut Findings,
    work: impl Fn(T, &mut Findings) -> U + Sync,
) -> Vec<U> {
    let one = |item| {
        let mut findings = Findings::default();
        (work(item, &mut findings), findings)
    };
    let (results, findings): (Vec<_>, Vec<_>) = items.into_par_iter().map(one).unzip();
    findings.into_iter().for_each(|findings| all.absorb(findings));
    results
}
