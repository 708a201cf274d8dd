//! Some roots of an estate, read once and then gated, checked or brought up to date.

pub mod check;
mod gating;
mod generating;
mod safety;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;

use super::gate::gated_call::GatedCall;
use super::manifest::marker::{Marker, PREFIX};
use super::roots::loaded::LoadedCall;
use super::roots::plan::Plan;
use super::roots::terragrunt::WrittenSource;
use super::roots::unit::UnitSource;
use super::{
    CatalogueGate, CliArguments, DirectoryCache, Estate, Findings, Root, RootPaths, canonical,
};
use crate::error::{Error, Result};
use crate::estate::roots::discovery::hidden_configuration;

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
    /// Each root or stack that could not be read at all, and why.
    pub unread: Vec<(PathBuf, String)>,
    pub findings: Findings,
    /// For each root, its calls as they are written, or later as they are loaded. Empty until the gate has checked them.
    pub gated: Vec<Vec<GatedCall>>,
    /// For each root, what its CLI will load. Empty until the gate has asked for that.
    pub loaded: Vec<Vec<LoadedCall>>,
    gate: Option<CatalogueGate>,
}

impl Survey {
    /// `local` is a working copy of the modules to use in place of any version.
    pub fn of_root(paths: RootPaths, local: Option<&Path>) -> Result<Self> {
        Ok(Self::of_roots(
            Estate::enclosing(&paths.named)?,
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
        let written =
            WrittenSource { place: marker.into(), ..WrittenSource::in_file(&unit, Some(address)) };
        let mut root = Root::without_calls(&estate, unit.into(), &mut findings);
        root.unit = UnitSource::of(
            &estate,
            &root.name,
            [&root.paths.home, &root.paths.work],
            written,
            &mut findings,
        );
        Ok(Self {
            estate,
            roots: vec![root],
            unread: Vec::new(),
            findings,
            gated: Vec::new(),
            loaded: Vec::new(),
            gate: None,
        })
    }

    pub fn of_all_below(dir: &Path, local: Option<&Path>, progress: Progress<'_>) -> Result<Self> {
        let dir = canonical(dir)?;
        let estate = Estate::enclosing(&dir)?;
        let survey = Self::of_estate(estate, &dir, local, progress)?;
        if !survey.roots.is_empty() || !survey.findings.errors.is_empty() {
            return Ok(survey);
        }
        // With no root, the directory itself is surveyed, which then says what it lacks.
        Self::of_root(RootPaths::of(&dir)?, local)
    }

    /// Of all roots in the estate that the process is in, or else in its repository.
    pub fn of_everything(progress: Progress<'_>) -> Result<Self> {
        let estate = Estate::or_repository(&canonical(Path::new("."))?)?;
        let top = estate.dir.clone();
        let mut survey = Self::of_estate(estate, &top, None, progress)?;
        let mut hidden = hidden_configuration(&survey.estate);
        let read = survey.roots.iter().flat_map(|it| &it.directories);
        hidden.retain(|dir| read.clone().all(|it| it.path != *dir));
        let why = "its directory is hidden; name that in `roots` of estate.toml";
        survey.unread.extend(hidden.into_iter().map(|dir| (dir, why.into())));
        Ok(survey)
    }

    fn of_estate(
        estate: Estate,
        within: &Path,
        local: Option<&Path>,
        progress: Progress<'_>,
    ) -> Result<Self> {
        let cache = DirectoryCache::default();
        let (roots, unread) = cache.roots(&estate, within, &|total| progress("Reading", total))?;
        let all_paths = roots.par_iter().map(|dir| RootPaths::of(dir)).collect::<Result<_>>()?;
        let mut survey = Self::of_roots(estate, &cache, all_paths, local);
        survey.unread.extend(unread);
        Ok(survey)
    }

    pub fn of_roots(
        estate: Estate,
        cache: &DirectoryCache,
        all_paths: Vec<RootPaths>,
        local: Option<&Path>,
    ) -> Self {
        let mut findings = Findings::default();
        let surveyed = each(all_paths, &mut findings, |paths, findings| {
            let dir = paths.named.clone();
            let root = Root::survey(&estate, cache, paths, local, findings);
            root.ok_or_else(|| (dir, findings.errors.join(" ")))
        });
        let (roots, unread) = surveyed.into_iter().partition_result();
        Self { roots, unread, estate, findings, gated: Vec::new(), loaded: Vec::new(), gate: None }
    }

    pub fn set_arguments(&mut self, arguments: &CliArguments, takes_over: bool) {
        for root in &mut self.roots {
            (root.arguments, root.takes_over) = (arguments.clone(), takes_over);
        }
    }

    pub fn purpose_of(&self, plan: Option<&Plan>) -> Purpose {
        let destroys = || self.roots.iter().any(|root| root.arguments.destroys);
        if plan.map_or_else(destroys, Plan::is_destroy) { Purpose::Destroy } else { Purpose::Apply }
    }

    /// Whether what is installed is current, and takes the arguments that it is given.
    pub fn check_installed(&mut self, has_plan: bool, progress: Progress<'_>) {
        let is_evidence =
            !has_plan && self.gate.as_ref().is_some_and(|it| it.level.refuses_anything());
        each(self.roots.iter().collect(), &mut self.findings, |root, findings| {
            check::installed(root, is_evidence, findings);
            progress("Checking", self.roots.len());
        });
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
