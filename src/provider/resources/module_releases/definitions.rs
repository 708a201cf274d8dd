//! The definitions behind the entries: derived for new versions, and compared for published ones.

use std::collections::HashMap;

use tokio::task::block_in_place;

use super::ModuleReleasesResource;
use super::entry::ReleaseEntry;
use crate::domain::versions::{
    Definition, ModuleReleases, PlannedStep, Publication, PublicationCheck, ReleasesQuery,
    Replaces, Version,
};
use crate::domain::{SemVer, Slug, Storable};
use crate::error::{Code, Error};
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::failure::{Failure, On, Outcome};
use crate::provider::preview;
use crate::provider::values::*;
use crate::release::{Allowed, Origin, TagReader, check_step};

/// Refuses an entry that is not what was published under its number.
pub async fn check_published(
    cx: &mut Context<'_>,
    module: &ModuleReleases,
    prior: Option<&ModuleReleasesResource>,
    config: &ModuleReleasesResource,
) -> Outcome<()> {
    let mut written = HashMap::new();
    for version in module.versions.iter().map(|record| &record.version) {
        let Some(number) = &version.semantic_version else { continue };
        let Some(entry) = config.entry(number) else { continue };
        let is_checked =
            prior.and_then(|it| it.entry(number)).is_some_and(|it| it.has_content_of(entry));
        if let Some(tag) = entry.get("tag").known() {
            let repository =
                cx.reads()?.repository(need("repo", config.repo.known())?).await.on("repo")?;
            // A shallow clone need not have old tags.
            if !is_checked || repository.has_tag(tag) {
                check_commit(version, tag, &repository.commit_of(tag).on("versions")?)?;
            }
        } else if !is_checked {
            let definition = entry.written_definition(config.output_schema.document());
            written.insert(version.uuid, (entry, need("versions", definition)?));
        }
    }
    if written.is_empty() {
        return Ok(());
    }

    let (orchestrator, slug) = (cx.orchestrator()?, &module.state.entry.slug);
    let query = ReleasesQuery { include_digests: true, ..Default::default() };
    for record in orchestrator.releases(&slug.into(), query).await?.versions {
        let Some((entry, mut configured)) = written.remove(&record.version.uuid) else { continue };
        if record.definition_digest != Some(configured.fingerprint()) {
            let published = orchestrator.definition_of(&record.version).await?;
            if entry.get("definition").is_null() {
                // `output_schema` is for new versions only.
                configured.content.output_schema = published.content.output_schema.clone();
            }
            preview::check_same_definition(
                cx,
                &record.version.to_string(),
                &published,
                &configured,
            )
            .map_err(|failure| Failure { attribute: Some("versions"), ..failure })?;
        }
    }
    Ok(())
}

fn check_commit(version: &Version, tag: &str, commit: &str) -> Outcome<()> {
    if version.source_revision == commit {
        return Ok(());
    }
    let published =
        Some(&*version.source_revision).filter(|it| !it.is_empty()).unwrap_or("inline code");
    let message =
        format!("{version} was published from {published}, but the tag {tag} is at {commit}");
    let error = Error::new(Code::Immutable, message).hint(
        "Move the tag back or leave this entry out, and release the change under a new number.",
    );
    Err(Failure::on("versions", error).titled("Published versions are immutable"))
}

/// What the `steps` publish, checked against the resource type and by SemVer.
pub async fn to_publish(
    cx: &mut Context<'_>,
    module: &ModuleReleases,
    config: &ModuleReleasesResource,
    steps: &[PlannedStep],
) -> Outcome<HashMap<SemVer, Definition>> {
    let entry = &module.state.entry;
    let interface = match &module.interface {
        Some(interface) => Some(interface.clone()),
        None => unless_forbidden(preview::interface(cx, &entry.slug, Some(entry)).await)?,
    };
    let mut definitions = HashMap::new();
    for step in steps.iter().filter(|step| step.from.is_none()) {
        let number = &step.number;
        let place = |Failure { error, summary, .. }| {
            let error = error.at(format_args!("{} {number}", entry.slug));
            Failure { summary, ..Failure::on("versions", error) }
        };
        let declared = config.entry(number).ok_or_else(|| {
            let message = format!("{number} is neither among the versions nor published");
            Failure::on("default_version", Error::invalid(message).hint("Add it to `versions`."))
        })?;
        let publication = match declared.written_definition(config.output_schema.document()) {
            Some(definition) => Publication { semantic_version: number.clone(), definition },
            None => derive(cx, &entry.slug, config, declared, step, &definitions)
                .await
                .map_err(place)?,
        };
        let check = PublicationCheck {
            publication: &publication,
            status: step.to,
            replaces: Replaces::Nothing,
            module: None,
            interface: interface.as_ref(),
            holder: None,
            missing: &cx.reads()?.missing_references(&publication.definition).await?,
        };
        preview::report_obstacles(cx, &check).map_err(place)?;
        definitions.insert(number.clone(), publication.definition);
    }
    Ok(definitions)
}

async fn derive(
    cx: &Context<'_>,
    module: &Slug,
    config: &ModuleReleasesResource,
    entry: &ReleaseEntry,
    step: &PlannedStep,
    earlier: &HashMap<SemVer, Definition>,
) -> Outcome<Publication> {
    let repository = cx.reads()?.repository(need("repo", config.repo.known())?).await?;
    let origin =
        Origin { repository: &repository, url: config.url.known(), path: config.path.known() };
    let pattern = config.tag_pattern.parsed();
    let tag = TagReader { module: Some(module), pattern: pattern.as_ref() }
        .read(need("versions", entry.get("tag").known())?)?;
    let tagged = block_in_place(|| origin.candidate(tag))?;
    let mut publication =
        block_in_place(|| tagged.publication(config.output_schema.document().as_ref()))?;

    let Some(floor) = step.floor.as_ref().filter(|_| !step.to.is_history()) else {
        return Ok(publication);
    };
    let since = match earlier.get(floor) {
        Some(definition) => definition.clone(),
        None => cx.orchestrator()?.version(&module.into(), &floor.into()).await?.to_definition(),
    };
    let changes = block_in_place(|| {
        origin.changes_since(
            module,
            floor,
            &since.content.module_source,
            &since.source_revision,
            &tagged.interface,
        )
    });
    let reason = entry.get("allow_breaking").known();
    check_step(
        changes,
        &mut publication,
        &reason.map_or(Allowed::Nothing, |_| Allowed::Everything),
        reason.unwrap_or_default().trim(),
        "give it allow_breaking = \"why\"",
    )?;
    Ok(publication)
}
