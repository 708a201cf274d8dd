//! Publishing some versions of a module in another registry, each with its package.

use std::collections::HashMap;

use super::checker::{KnownModule, VersionChecker};
use super::publisher::Arrival;
use super::waivers::Surface;
use super::{Mirror, Options, Origin, Publisher};
use crate::domain::versions::{
    Content, DeclaredReleases, DeclaredVersion, Definition, Publication, ReleasePlan, RemoteSource,
    Replaces, lifecycle,
};
use crate::domain::{SemVer, Slug};
use crate::error::Result;
use crate::orchestrator::Orchestrator;

/// `numbers` are in order, and the highest stable one becomes the Default unless an incident or a
/// higher Default stands against that. Returns how many were new.
pub async fn publish_mirrored(
    orchestrator: &Orchestrator,
    mirror: &mut Mirror,
    (slug, source): (&Slug, &RemoteSource),
    numbers: &[SemVer],
    options: &Options,
) -> Result<usize> {
    let found = KnownModule::load(orchestrator, slug).await?;
    let is_published =
        |number: &SemVer| found.as_ref().is_some_and(|it| it.simulation.version(number).is_some());
    let new: Vec<_> = numbers.iter().filter(|it| !is_published(it)).collect();
    if new.is_empty() || options.dry_run {
        return Ok(new.len());
    }
    let mut packages = Vec::new();
    for number in &new {
        let reference = Some(number.to_string());
        packages.push(mirror.fetch(&RemoteSource { reference, ..source.clone() }).await?);
    }

    let origin = Origin { repository: mirror.repository(), url: None, path: None };
    let publisher = Publisher { orchestrator, origin: &origin };
    let entry = found.as_ref().map(|it| &it.simulation.state().entry);
    let (interface, is_new_module) =
        (publisher.interface_for(slug, entry, options).await?, entry.is_none());
    let module = found.map_or_else(|| KnownModule::empty(slug, &interface.id), Ok)?;
    let before = module.simulation.clone();
    let reason = options.reason_or(format!("Imported from {source}"))?;

    let mut checker = VersionChecker::new(orchestrator, module, Surface::CommandLine);
    let (mut publications, mut wanted) = (HashMap::new(), DeclaredReleases::default());
    for (&number, package) in new.iter().zip(&packages) {
        let definition = Definition {
            content: Content { module_source: source.to_string(), ..Content::default() },
            source_revision: number.to_string(),
            artifact_digest: None,
            release_notes: String::new(),
        };
        let publication = Publication::new(number.clone(), definition);
        let mut checked = checker.check(publication, None, &options.waivers, &reason).await?;
        checked.publication.package_id = Some(package.id.clone());
        publications.insert(number.clone(), checked.publication);
        wanted.versions.insert(number.clone(), DeclaredVersion::default());
    }
    let highest = new.iter().rfind(|it| !it.is_prerelease());
    wanted.default = highest
        .filter(|it| lifecycle::check_above_floor(before.state(), it).is_ok())
        .map(|&it| it.clone());
    let plan = ReleasePlan::new(before, &wanted)?;

    orchestrator.upload_packages(&Vec::from_iter(&packages), mirror.repository()).await?;
    if is_new_module {
        publisher.create(slug, &interface).await?;
    }
    let mut count = 0;
    for step in &plan.steps {
        if let Some(publication) = publications.remove(&step.number) {
            let arrival =
                Arrival { status: step.to, replaces: Replaces::Nothing, reason: reason.clone() };
            publisher.send(slug, publication, arrival).await?;
            count += 1;
        }
    }
    Ok(count)
}
