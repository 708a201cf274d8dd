//! Publishing every tag of a repository.
//!
//! What is already done is skipped, and a module's Default moves last, so a run that was
//! interrupted resumes.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use jiff::Timestamp;
use serde::Serialize;

use super::checker::{KnownModule, VersionChecker, check_unmoved};
use super::publisher::{Arrival, PROMOTION, check_room, with_flags};
use super::tag::{LeftOutTag, TagProblem};
use super::waivers::Surface;
use super::{Options, Publisher, ReleaseReport, Tag, TagFilter, TagReader, add_package};
use crate::domain::SemVer;
use crate::domain::catalogue::TypeInterface;
use crate::domain::versions::{
    DeclaredReleases, DeclaredVersion, ModuleSimulation, PlannedStep, Publication, ReleasePlan,
    Replaces, Status, lifecycle,
};
use crate::error::{Code, Error, Result};
use crate::source::LocalPackage;

#[derive(Default, Serialize)]
pub struct Backfill {
    pub released: Vec<ReleaseReport>,
    pub skipped: Vec<Skipped>,
    /// How many of `released` this run published or promoted.
    #[serde(skip)]
    pub new_count: usize,
}

#[derive(Serialize)]
pub struct Skipped {
    pub tag: String,
    pub reason: String,
    /// Whether it should have been released, so that the run has failed.
    pub is_refused: bool,
}

impl Backfill {
    /// The tags that were taken although the SemVer check finds their numbers too small.
    pub fn too_small(&self) -> Vec<&str> {
        let fails = |it: &&ReleaseReport| {
            it.changes.as_ref().is_some_and(|changes| !changes.allow(&it.semantic_version))
        };
        self.released.iter().filter(fails).map(|it| it.tag.as_str()).collect()
    }

    /// An error that is not about the tag ends the run.
    fn skip(&mut self, tag: &str, error: Error, is_refused: bool) -> Result<()> {
        if error.code.is_fault() || matches!(error.code, Code::Forbidden | Code::Unauthenticated) {
            return Err(error.at(tag));
        }
        self.skipped.push(Skipped { tag: tag.into(), reason: error.sentences(), is_refused });
        Ok(())
    }
}

/// The tags of one module that have passed their checks.
#[derive(Default)]
struct AcceptedTags {
    reports: BTreeMap<semver::Version, ReleaseReport>,
    publications: HashMap<SemVer, Publication>,
    packages: HashMap<SemVer, LocalPackage>,
    wanted: DeclaredReleases,
}

impl Publisher<'_> {
    /// `progress` is told the total before each tag.
    pub async fn backfill(
        &self,
        reader: TagReader<'_>,
        filter: &TagFilter,
        options: &Options,
        progress: impl Fn(usize),
    ) -> Result<Backfill> {
        let mut outcome = Backfill::default();
        let (tags, left_out) = reader.all(self.origin.repository, filter);
        for LeftOutTag { name, error, problem } in left_out {
            outcome.skip(&name, error, problem == TagProblem::Conflict)?;
        }
        for of_module in tags.chunk_by(|a, b| a.slug == b.slug) {
            let progress = || progress(tags.len());
            match self.backfill_module(of_module, options, &mut outcome, progress).await {
                // In a repository that teams share, a token may be allowed only some of the modules.
                Err(error) if error.code == Code::Forbidden && of_module.len() < tags.len() => {
                    let Tag { slug, name, number, .. } = &of_module[0];
                    let pattern = name.replace(&number.to_string(), "[0-9]*");
                    let exclude =
                        format!("If {slug} is not yours, leave it out with --exclude '{pattern}'.");
                    let hint = error.hint.iter().chain([&exclude]).join(" ");
                    outcome.skipped.push(Skipped {
                        tag: of_module[of_module.len() - 1].name.clone(),
                        reason: error.hint(hint).sentences(),
                        is_refused: true,
                    });
                }
                other => other?,
            }
        }
        Ok(outcome)
    }

    async fn backfill_module(
        &self,
        tags: &[Tag],
        options: &Options,
        outcome: &mut Backfill,
        progress: impl Fn(),
    ) -> Result<()> {
        let slug = &tags[0].slug;
        let found = KnownModule::load(self.orchestrator, slug).await?;
        let entry = found.as_ref().map(|module| &module.simulation.state().entry);
        let is_new_module = entry.is_none();
        let interface = match self.interface_for(slug, entry, options).await {
            Ok(interface) => interface,
            Err(error) => {
                // Without --create, the tags of other modules are not asked for.
                let is_refused = error.code != Code::NotFound;
                return tags
                    .iter()
                    .try_for_each(|tag| outcome.skip(&tag.name, error.clone(), is_refused));
            }
        };
        let module = found.map_or_else(|| KnownModule::empty(slug, &interface.id), Ok)?;
        let before = module.simulation.clone();
        let mut accepted =
            self.check_tags(tags, module, &interface, options, outcome, progress).await?;

        let is_open = |number: &&SemVer| {
            before.version(number).is_none_or(|it| !it.lifecycle_status.is_history())
        };
        let stable = accepted.wanted.versions.keys().filter(|number| !number.is_prerelease());
        let highest = stable.filter(is_open).max_by_key(|number| number.parts());
        accepted.wanted.default =
            highest.filter(|it| lifecycle::check_above_floor(before.state(), it).is_ok()).cloned();
        // Only an earlier tag makes way; a version that somebody proposed by hand needs `--supersede`.
        let candidate =
            before.state().proposed.as_ref().and_then(|it| it.semantic_version.as_ref());
        accepted.wanted.owns_candidate = options.supersede
            || candidate.is_some_and(|it| accepted.wanted.versions.contains_key(it));

        match ReleasePlan::new(before.clone(), &accepted.wanted) {
            Ok(plan) => {
                let mut is_created = false;
                if is_new_module && let Some(first) = accepted.reports.values_mut().next() {
                    first.steps.push(format!("create module {slug} of type {}", interface.id));
                    if !options.dry_run {
                        self.create(slug, &interface).await?;
                        is_created = true;
                    }
                }
                match self.carry_out(&plan, &before, &mut accepted, options).await {
                    Err(error) if is_created => return Err(self.undo_creation(slug, error).await),
                    outcome => outcome?,
                }
                let is_release =
                    |step: &&PlannedStep| step.from.is_none() || step.to == Status::Default;
                outcome.new_count += plan.steps.iter().filter(is_release).count();
                accepted.skip_unpublished(
                    &Error::invalid("it is below a higher candidate")
                        .hint("It is published once a higher version is promoted."),
                    false,
                    outcome,
                )?;
            }
            Err(error) => accepted.skip_unpublished(&with_flags(error), true, outcome)?,
        }
        outcome.released.extend(accepted.reports.into_values());
        Ok(())
    }

    async fn check_tags(
        &self,
        tags: &[Tag],
        module: KnownModule,
        interface: &TypeInterface,
        options: &Options,
        outcome: &mut Backfill,
        progress: impl Fn(),
    ) -> Result<AcceptedTags> {
        let before = module.simulation.clone();
        let state = before.state();
        let derive = |tag: &Tag| {
            let tagged = self.origin.candidate(tag.clone())?;
            let publication = tagged.publication(options.output_schema.as_ref())?;
            check_room(state, interface, &publication, Status::Deprecated, Replaces::Nothing)?;
            Ok::<_, Error>((tagged, publication))
        };
        let mut checker = VersionChecker::new(self.orchestrator, module, Surface::CommandLine);
        let is_first_import = state.floor().is_none();
        if is_first_import
            && let Some((_, highest)) = tags.iter().rev().find_map(|tag| derive(tag).ok())
        {
            checker.import_up_to(&highest);
        }

        let mut accepted = AcceptedTags::default();
        for tag in tags {
            progress();
            if let Some(version) = before.version(&tag.number) {
                match check_unmoved(version, &tag.name, self.origin.repository) {
                    Ok(()) => {
                        let committed_at =
                            self.origin.repository.commit_time(&version.source_revision)?;
                        accepted.add(
                            ReleaseReport::new(tag, Some(version.clone())),
                            Some(committed_at),
                        );
                    }
                    Err(error) => outcome.skip(&tag.name, error, true)?,
                }
                continue;
            }
            let above_floor = lifecycle::check_above_floor(state, &tag.number);
            if let (Err(error), false) = (&above_floor, options.backport) {
                outcome.skip(&tag.name, with_flags(error.clone()), false)?;
                continue;
            }
            // An old tag that holds no usable module cannot be mended, so it fails no run.
            let (tagged, publication) = match derive(tag) {
                Ok(derived) => derived,
                Err(error) => {
                    outcome.skip(&tag.name, error, !is_first_import && above_floor.is_ok())?;
                    continue;
                }
            };
            let reason = options.reason_or(format!("Backfilled from {}", tag.name))?;
            match checker.check(publication, Some(&tagged), &options.waivers, &reason).await {
                Ok(checked) => {
                    let mut report = ReleaseReport::new(tag, None);
                    report.is_backport = above_floor.is_err();
                    let mut publication = report.absorb(checked);
                    let package = add_package(
                        self.orchestrator,
                        &tagged,
                        &mut publication,
                        &mut report.warnings,
                    )
                    .await?;
                    accepted.packages.extend(package.map(|package| (tag.number.clone(), package)));
                    accepted.add(report, publication.committed_at());
                    accepted.publications.insert(tag.number.clone(), publication);
                }
                Err(error) => outcome.skip(&tag.name, error, !is_first_import)?,
            }
        }
        Ok(accepted)
    }

    async fn carry_out(
        &self,
        plan: &ReleasePlan,
        before: &ModuleSimulation,
        accepted: &mut AcceptedTags,
        options: &Options,
    ) -> Result<()> {
        let slug = &before.state().entry.slug;
        if !options.dry_run {
            let packages = plan.steps.iter().filter_map(|step| accepted.packages.get(&step.number));
            self.orchestrator
                .upload_packages(&Vec::from_iter(packages), self.origin.repository)
                .await?;
        }
        for step in &plan.steps {
            let report = accepted.reports.get_mut(step.number.parts());
            let name = report.as_ref().map_or(step.number.to_string(), |it| it.tag.clone());
            let reason = options.reason_or(format!("Backfilled from {name}"))?;
            let moved = match (accepted.publications.remove(&step.number), step.action()) {
                _ if options.dry_run => None,
                (Some(publication), _) => {
                    let arrival = Arrival { status: step.to, replaces: Replaces::Nothing, reason };
                    Some(self.send(slug, publication, arrival).await)
                }
                (None, action) => match before.version(&step.number).zip(action) {
                    Some((version, action)) => Some(self.act(version, action, reason).await),
                    None => None,
                },
            };
            let moved = moved.transpose().map_err(|error| error.at(&name))?;
            if let Some(report) = report {
                report.describe(step);
                report.version = moved.or(report.version.take());
            }
        }
        if let Some(default) = &accepted.wanted.default
            && plan.proposed().as_ref() == Some(default)
            && let Some(report) = accepted.reports.get_mut(default.parts())
        {
            report.held_back_by = plan.held_back_by.clone();
        }
        Ok(())
    }
}

impl AcceptedTags {
    fn add(&mut self, report: ReleaseReport, committed_at: Option<Timestamp>) {
        let number = report.semantic_version.clone();
        self.reports.insert(number.parts().clone(), report);
        self.wanted.versions.insert(number, DeclaredVersion { defective: None, committed_at });
    }

    fn skip_unpublished(
        &mut self,
        why: &Error,
        is_refused: bool,
        outcome: &mut Backfill,
    ) -> Result<()> {
        let is_unpublished = |_: &_, report: &mut ReleaseReport| {
            self.publications.contains_key(&report.semantic_version)
        };
        for (_, report) in self.reports.extract_if(.., is_unpublished) {
            outcome.skip(&report.tag, why.clone(), is_refused)?;
        }
        Ok(())
    }
}

impl ReleaseReport {
    fn describe(&mut self, step: &PlannedStep) {
        let name = format!("{} {}", self.module_id, step.number);
        match (step.from, step.to) {
            (None, Status::Deprecated) => {
                let kind = if self.is_backport { "a backport" } else { "history" };
                self.steps.push(format!("publish {name} as {kind}, which is Deprecated"));
            }
            (None, _) => self.steps.push(format!("publish {name} as Proposed")),
            (Some(_), Status::Deprecated) => {
                self.steps.push(format!("deprecate the candidate {name}"))
            }
            (Some(_), _) => {}
        }
        if step.to == Status::Default {
            self.steps.push(PROMOTION.into());
        }
    }
}
