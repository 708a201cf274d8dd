//! The definitions behind the entries: derived for new versions, and compared for published ones.

use std::collections::HashMap;
use std::sync::Arc;

use super::ModuleReleasesResource;
use super::clone::LocalClone;
use super::entry::ReleaseEntry;
use crate::domain::catalogue::TypeInterface;
use crate::domain::versions::{
    ModuleReleases, PlannedStep, Publication, PublicationCheck, ReleasesQuery, Replaces, Status,
};
use crate::domain::{Reason, SemVer, Storable};
use crate::error::{Code, Error};
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::failure::{Failure, Outcome};
use crate::provider::preview;
use crate::provider::values::*;
use crate::release::{
    CheckedVersion, KnownModule, Surface, TaggedModule, VersionChecker, add_package, check_unmoved,
};
use crate::source::{Interface, LocalPackage};

const MOST_REFUSALS: usize = 20;

/// Refuses an entry that is not what was published under its number.
pub async fn check_published(
    cx: &mut Context<'_>,
    module: &ModuleReleases,
    prior: Option<&ModuleReleasesResource>,
    config: &ModuleReleasesResource,
    clone: Option<&LocalClone>,
) -> Outcome<()> {
    let mut written = HashMap::new();
    for version in module.versions.iter().map(|record| &record.version) {
        let Some(number) = &version.semantic_version else { continue };
        let Some(entry) = config.entry(number) else { continue };
        let is_checked =
            prior.and_then(|it| it.entry(number)).is_some_and(|it| it.has_content_of(entry));
        if let Some((tag, clone)) = entry.tag().zip(clone) {
            // A shallow clone need not have old tags.
            if !is_checked || clone.repository.has_tag(tag) {
                check_unmoved(version, tag, &clone.repository).map_err(as_moved_tag)?;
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

fn as_moved_tag(error: Error) -> Failure {
    if error.code != Code::Immutable {
        return Failure::on("versions", error);
    }
    let hint = format!(
        "{} Or leave the tag out of `versions` (module_tags has `exclude`).",
        error.hint.as_deref().unwrap_or_default()
    );
    Failure::on("versions", error.hint(hint)).titled("Published versions are immutable")
}

/// What a plan publishes.
#[derive(Default)]
pub struct NewVersions {
    pub checked: HashMap<SemVer, CheckedVersion>,
    /// Those that are published as Defective, which no check refuses.
    pub defective: HashMap<SemVer, Publication>,
    /// Old tags that cannot be published, lowest first.
    pub left_out: Vec<(SemVer, Error)>,
    pub packages: HashMap<SemVer, LocalPackage>,
    /// A sentence for each version from a tag that can have no package.
    pub unpackaged: Vec<String>,
    /// Of the one that becomes the Default.
    pub default_interface: Option<Arc<Interface>>,
}

impl NewVersions {
    pub fn publication(&self, number: &SemVer) -> Option<&Publication> {
        self.checked.get(number).map(|it| &it.publication).or(self.defective.get(number))
    }
}

/// The entries of one configuration, on their way to becoming publications.
pub struct EntryChecker<'a> {
    pub module: &'a ModuleReleases,
    pub config: &'a ModuleReleasesResource,
    /// What was last applied.
    pub prior: Option<&'a ModuleReleasesResource>,
    pub clone: Option<&'a LocalClone>,
    pub reason: &'a Reason,
}

impl EntryChecker<'_> {
    /// Checks what the `steps` publish, and reports every refusal. `known` is the module once its
    /// existing versions have moved.
    pub async fn check(
        &self,
        cx: &mut Context<'_>,
        known: KnownModule,
        steps: &[PlannedStep],
    ) -> Outcome<NewVersions> {
        let mut steps: Vec<_> = steps.iter().filter(|step| step.from.is_none()).collect();
        let mut new = NewVersions::default();
        if steps.is_empty() {
            return Ok(new);
        }
        steps.sort_by_key(|step| (step.to != Status::Defective, step.number.parts()));
        let entry = &self.module.state.entry;
        let interface = match &self.module.interface {
            Some(interface) => Some(interface.clone()),
            None => unless_forbidden(preview::interface(cx, &entry.slug, Some(entry)).await)?,
        };
        let mut checker = VersionChecker::new(cx.orchestrator()?, known, Surface::ReleasesEntry);
        if self.module.state.floor().is_none()
            && let Some(highest) = steps.last()
        {
            let (publication, _) = self
                .publication(&highest.number)
                .map_err(|it| self.refusal(&highest.number, it))?;
            checker.import_up_to(&publication);
        }

        let mut refusals = Vec::new();
        for step in steps {
            let Err(failure) =
                self.check_one(cx, step, interface.as_ref(), &mut checker, &mut new).await
            else {
                continue;
            };
            if !matches!(failure.error.code, Code::InvalidInput | Code::ReleaseRefused) {
                return Err(self.refusal(&step.number, failure));
            } else if self.is_old_tag(step) {
                new.left_out.push((step.number.clone(), *failure.error));
            } else {
                refusals.push(self.refusal(&step.number, failure));
            }
        }
        refusals.truncate(MOST_REFUSALS);
        let last = refusals.pop();
        for refusal in refusals {
            cx.report.fail(refusal);
        }
        last.map_or(Ok(new), Err)
    }

    async fn check_one(
        &self,
        cx: &mut Context<'_>,
        step: &PlannedStep,
        interface: Option<&TypeInterface>,
        checker: &mut VersionChecker<'_>,
        new: &mut NewVersions,
    ) -> Outcome<()> {
        let (number, entry) = (&step.number, self.entry(&step.number)?);
        let (mut publication, tagged) = self.publication(number)?;
        let check = PublicationCheck {
            publication: &publication,
            status: step.to,
            replaces: Replaces::Nothing,
            module: None,
            interface,
            holder: None,
            missing: &cx.reads()?.missing_references(&publication.definition).await?,
        };
        preview::report_obstacles(cx, &check)?;
        if let Some(tagged) = &tagged {
            let package =
                add_package(cx.orchestrator()?, tagged, &mut publication, &mut new.unpackaged)
                    .await?;
            new.packages.extend(package.map(|package| (number.clone(), package)));
            if step.to == Status::Default {
                new.default_interface = Some(Arc::clone(&tagged.interface));
            }
        }
        if step.to == Status::Defective {
            checker.note_defective(&publication);
            new.defective.insert(number.clone(), publication);
            return Ok(());
        }
        let reason = entry.get("allow_breaking").known().map_or(&**self.reason, str::trim);
        let checked = checker.check(publication, tagged.as_ref(), &entry.waivers(), reason).await?;
        new.checked.insert(number.clone(), checked);
        Ok(())
    }

    fn entry(&self, number: &SemVer) -> Outcome<&ReleaseEntry> {
        need("versions", self.config.entry(number))
    }

    fn publication(&self, number: &SemVer) -> Outcome<(Publication, Option<TaggedModule<'_>>)> {
        let (entry, output_schema) = (self.entry(number)?, self.config.output_schema.document());
        let Some((tag, clone)) = entry.tag().zip(self.clone) else {
            let definition = need("versions", entry.written_definition(output_schema))?;
            return Ok((Publication::new(number.clone(), definition), None));
        };
        let tagged = clone.source.module_at(&clone.repository, tag)?;
        let publication =
            tokio::task::block_in_place(|| tagged.publication(output_schema.as_ref()))?;
        Ok((publication, Some(tagged)))
    }

    /// A tag below the Default that was there before this change. History cannot be retagged, so
    /// one that cannot be published must not stop every release.
    fn is_old_tag(&self, step: &PlannedStep) -> bool {
        let Some(entry) = self.config.entry(&step.number).filter(|it| it.tag().is_some()) else {
            return false;
        };
        let is_below_default = self
            .config
            .default_version
            .parsed()
            .is_some_and(|it: SemVer| it.is_above(&step.number));
        let was_listed = match self.prior {
            Some(prior) if self.module.state.floor().is_some() => {
                prior.entry(&step.number).is_some_and(|before| before.is_like(entry))
            }
            _ => true,
        };
        is_below_default && was_listed
    }

    fn refusal(&self, number: &SemVer, Failure { error, summary, .. }: Failure) -> Failure {
        let mut error = error.at(format_args!("{} {number}", self.module.state.entry.slug));
        if let Some(tag) =
            self.config.entry(number).and_then(ReleaseEntry::tag).filter(|_| !error.code.is_fault())
        {
            let hint = error.hint.take().unwrap_or_default();
            let skip = format!(
                "To pass {tag} over, leave it out of `versions` (module_tags has `exclude`)."
            );
            error = error.hint(format!("{hint} {skip}").trim_start());
        }
        Failure { summary, ..Failure::on("versions", error) }
    }
}
